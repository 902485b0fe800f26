"""What each game tells the lab."""

from random import Random

import pytest

import wartable
from tests.lab.oracle import Oracle, run
from wartable.engine.game import load_game
from wartable.engine.history import Step
from wartable.lab.lists import Recruiter, changes, cost
from wartable.lab.showings import Showing, first_seat, last_round, showings

ARMIES = [
    ("deadgods", "hollow-choir"),
    ("damocles", "mirebrood-small"),
    ("damocles", "brasswall-warband-medium"),
    ("wh40k", "death-guard-1000"),
    ("wh40k", "space-marines-1000"),
]


def recruiter(game, army, house=None):
    rules = load_game(game)
    return Recruiter(rules, rules.armies[army] if isinstance(army, str) else army, house)


@pytest.mark.parametrize(("game", "army"), ARMIES)
def test_a_list_that_is_taken_apart_and_rebuilt_is_the_same(game, army):
    own = (made := recruiter(game, army)).own
    assert made.muster(own.units).check.units == own.check.units
    assert cost(own.units) <= made.budget


@pytest.mark.parametrize(("game", "army"), ARMIES)
def test_varied_and_random_lists_are_legal(game, army):
    made, random = recruiter(game, army), Random(1)
    profiles = {unit.profile for unit in made.own.units}
    varied, drawn = made.varied(made.own.units, random, "A"), made.at_random(profiles, 0.8, random, "B")
    assert all(changes(made.own.units, varied.units))
    assert {unit.profile for unit in drawn.units} <= profiles
    for each in (varied, drawn):
        check = load_game(game).check_army(each.army, None)
        assert (check.problems, check.unread, check.mode) == ((), (), made.own.check.mode)
        assert cost(each.units) <= made.budget


@pytest.mark.parametrize(("game", "army"), ARMIES)
def test_a_list_whose_units_cost_more_sheds_some(game, army):
    before = recruiter(game, army)
    profile = before.own.units[-1].profile
    usual = min(unit.points for unit in before.market if unit.profile == profile)
    price = usual + before.budget // 8
    (dearer,), house = load_game(game).lab().repriced([before.own.army], None, {profile: price})
    after = recruiter(game, dearer, house)
    assert min(unit.points for unit in after.market if unit.profile == profile) == price
    assert (after.own.check.legal, after.refitted(0).check.legal) == (False, True)


def test_a_new_leader_joins_a_bodyguard_and_a_list_that_loses_its_warlord_gets_another():
    made = recruiter("wh40k", "death-guard-1000")
    lord = next(unit for unit in made.market if unit.label == "Lord of Contagion")
    rows = made.muster([*made.own.units[1:], lord]).check.units
    assert (rows[rows[-1].attached_to].name, rows[-1].leader) == ("Deathshroud Terminators", True)


def test_the_points_that_a_model_loses_are_shared_by_the_wounds_that_its_enemies_dealt():
    match = wartable.new_match("deadgods", seed=1)
    match.run.play.model("b5").where = "fallen"  # a Golem, of 7 points
    dealt = (("a1", "b5", 3), ("a2", "b5", 1), ("a2", "b1", 2), ("b2", "b5", 9), ("", "b5", 9))
    match.steps += (Step((), dealt=dealt),)
    own, other = showings(match)
    assert own[:3] == (Showing(3, 5.25, 1), Showing(3, 1.75, 1), Showing(0, 0, 1))
    assert (other[1], other[4]) == (Showing(0, 0, 1), Showing(0, 0, 0))


@pytest.mark.parametrize(
    ("game", "scenario"), [("deadgods", "small"), ("damocles", "tutorial"), ("wh40k", "tutorial")]
)
def test_in_a_real_game_units_destroy_no_more_than_the_enemy_loses(game, scenario):
    match, bot = wartable.new_match(game, scenario=scenario, seed=2), wartable.bot("quick", 1)
    while not match.over:
        match.apply(bot.answer(match.view()))
    shown, subject = showings(match), match.game.lab()
    destroyed = [sum(showing.destroyed for showing in side) for side in shown]
    lost = [
        sum(
            unit.points * (1 - s.left)
            for unit, s in zip(subject.fielded(match.origin, seat), side, strict=True)
        )
        for seat, side in enumerate(shown)
    ]
    assert destroyed[0] <= lost[1] + 1
    assert destroyed[1] <= lost[0] + 1
    assert sum(destroyed) > sum(lost) / 2 > 0
    assert first_seat(match) in (0, 1)
    assert last_round(match) == match.run.start.round > 0


def test_a_result_names_its_bots_and_the_rules_that_were_not_applied():
    report = run(Oracle(lambda _: 1), game="wh40k", kind="round-robin", bots=["random"], games=12)
    marines = load_game("wh40k").check_army(load_game("wh40k").armies["space-marines-1000"], None)
    assert report.bots == ["random"]
    assert report.not_applied[marines.name] == list(marines.manual) != []


def test_a_damocles_army_owns_up_to_its_rules_that_are_applied_by_hand():
    army = load_game("damocles").armies["cairn-small"].data | {
        "rules": [{"name": "Grudge", "text": "Sulks."}]
    }
    report = run(
        Oracle(lambda _: 1), game="damocles", kind="round-robin", armies=[army, "saltwind-small"], games=2
    )
    assert report.not_applied == {"Cairn Watch": ["Grudge"]}
