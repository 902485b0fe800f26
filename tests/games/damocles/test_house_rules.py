"""A house-rules file replaces our numbers for the book's lost tables."""

import pytest

import wartable
from tests.games.damocles.arrange import NORTH, POST, Battle, arms, unit
from wartable import InputError


def start(tmp_path, text):
    (path := tmp_path / "house.toml").write_text(text, "utf-8")
    return wartable.new_match("damocles", scenario="tutorial", house_rules=path)


def test_a_file_changes_what_it_names_and_nothing_else(tmp_path):
    house = start(
        tmp_path, "round_limit = 9\n[modifiers]\nrear = -2\n[terrain.light-cover]\nshots = 2"
    ).run.play.house
    assert (house.round_limit, house.modifiers.rear, house.terrain["light-cover"].shots) == (9, -2, 2)
    assert (house.munitions, house.modifiers.indirect, house.terrain["light-cover"].wounds) == (True, 1, 6)


def test_its_modifiers_saves_and_rout_dice_are_the_ones_played():
    house = {"modifiers": {"rear": -2, "better-condition": 0}, "saves": [[2]] * 9, "rout_dice": [0, 4, 4, 4]}
    theirs = unit(24, 20, NORTH, like=POST, save=1, has=19)
    battle = Battle(unit(), theirs, "melee", house=house)
    battle.roll(2, 2, 1, 1).roll(1, 2)
    assert (battle["b1"].wounds, battle.asking[1], battle.dice) == (18, "rout-roll", 4)


def test_its_trays_and_bombardment_table_are_the_ones_played():
    house = {"trays": [3, 6], "bombardment": [[12, 1]]}
    battle = Battle(unit(weapons=arms(4, range=12)), unit(24, 16), "bombardment", round=0, house=house)
    assert (battle["a1"].body.radius, battle.asking) == (1.5, (0, "bombardment"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("munitons = false", "munitons.*munitions"),
        ("round_limit = 0", "round_limit"),
        ("control_dice = [1, 2]", "control_dice"),
        ("saves = [[6]]", "saves"),
        ('arrival = ["stays", "late", "ready"]', "late"),
        ("trays = [5.6, 4]", "trays must go from the smallest"),
        ("battlefields = [48, 24]", "battlefields must go from the smallest"),
        ("modifiers = 1", "modifiers"),
        ("[modifiers]\nreer = -2", "reer.*rear"),
        ("[terrain.swamp]\ncost = 1", "swamp"),
        ("[terrain.light-cover]\ncost = 0", "cost"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"house.toml.*{cause}"):
        start(tmp_path, text)
