from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.companion.tapping import Phone
from wartable.engine import record
from wartable.engine.companion_taps import Tap, known_taps, last_tap, make_tap, undo_tap, version
from wartable.engine.errors import IllegalAnswer, InputError
from wartable.engine.game import load_game


def warcults():
    return Phone("deadgods", "ashen-hand", "hollow-choir")


def test_a_tap_counts_once_even_after_a_reload_or_an_undo(tmp_path):
    phone, tap = warcults(), Tap("one", "a1/wounds", 2)
    make_tap(phone.match, tap)
    phone.match.save(tmp_path / "game.json")
    phone.match = wartable.load(tmp_path / "game.json")
    make_tap(phone.match, tap)
    assert phone.value("a1/wounds") == 2
    phone.tap("a2/wounds")
    versions = [version(phone.match)]
    for _ in range(2):
        phone.undo()
        versions.append(version(phone.match))
    make_tap(phone.match, tap)
    assert (phone.value("a1/wounds"), phone.value("a2/wounds"), last_tap(phone.match)) == (0, 0, None)
    assert versions == sorted(set(versions))
    assert phone.log() == ["Taken back: 2 taps."]


def test_only_the_last_tap_can_be_taken_back():
    phone = warcults()
    phone.tap("a1/wounds")
    phone.tap("a2/wounds")
    with pytest.raises(InputError, match="no longer the last"):
        undo_tap(phone.match, known_taps(phone.match)[0])


def test_two_phones_that_both_move_on_move_on_once():
    phone = warcults()
    phone.tap("round-0/next")
    with pytest.raises(IllegalAnswer, match="moved on"):
        phone.tap("round-0/next")
    assert phone.title() == "Round 1"


def test_taps_on_one_unit_commute_with_the_rolls_that_they_bring():
    def after(amounts):
        phone = Phone("damocles", *load_game("damocles").scenarios[0].armies)
        unit = max(phone.state.units, key=lambda unit: unit.wounds)
        phone.tap(f"{unit.id}/wounds", -2)
        for amount in amounts:
            phone.tap(f"{unit.id}/wounds", amount)
        return phone.state, phone.owed()

    first, *rest = map(after, permutations((-9, 2, -3)))
    assert first[1]
    assert all(other == first for other in rest)


@pytest.mark.parametrize("has_list", [True, False], ids=["both lists", "one list"])
@pytest.mark.parametrize(
    ("game", "scenario", "taps"),
    [("deadgods", "small", 80), ("damocles", "a5", 80), ("wh40k", "tutorial", 90)],
)
def test_random_taps_end_in_a_record_that_verifies(game, scenario, taps, has_list):
    own, other = next(each.armies for each in load_game(game).scenarios if each.id == scenario)
    phone, random = Phone(game, own, other if has_list else None, scenario, seat=int(not has_list)), Random(4)
    rules = {None, *(rule.id for rule in (*phone.match.game.rules, *phone.match.origin.setup.own_rules))}
    for number in range(taps):
        if phone.match.over or number % 13 == 12:
            phone.undo()
        elif not phone.panels("bar")[0].controls:  # it waits for the other side's secret choice
            controls = (each for panel in phone.panels("setup") for each in panel.controls)
            choice = next(each for each in controls if getattr(each, "secret", False))
            phone.tap(f"{choice.key}={choice.picks[0].value}")
        elif number > 10 and number % 3 == 0:
            phone.go_on()
        else:
            phone.match.apply(phone.match.view().suggest(random).answer)
        if number % 10 == 0:
            labels = [
                (panel.title, *panel.notes, *(c.label for c in panel.controls)) for panel in phone.panels()
            ]
            assert {label.rule for some in labels for label in some} <= rules
    saved = record.decode(record.encode(record.record_of(phone.match)), "The record")
    assert phone.state.round > 1
    assert record.verify(saved, "The record") is None
    assert record.resume(saved, "The record").run.start == phone.match.run.start


def test_the_sample_record_goes_on_opening_and_replays():
    """It is as users have them, so never regenerate it."""
    sample = Path(__file__).parents[1] / "samples" / "companion.json"
    saved, phone = record.read(sample), Phone.at(wartable.load(sample))
    assert not record.same_rules(saved) or record.verify(saved, "The sample") is None
    assert (phone.title(), phone.value("b2/wounds"), phone.value("side-0/relics")) == ("Round 2", 2, 1)
