"""What bots and the screen are told of missions."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import hero, model
from tests.games.wh40k.battles import unit
from tests.games.wh40k.mission_tables import SITES, act, holding, marked, mission, vp
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.missions.primaries import PRIMARIES
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.missions.standing import markers, standing
from wartable.games.wh40k.state import Token


def worths(battle):
    return {site.id: prospects.holding_worth(battle.play, 0, site) for site in SITES}


def test_an_objective_is_worth_what_the_primary_and_cards_pay_for_it():
    target = (Token("a-tempting-target", 0, "south"),)
    battle = mission(
        "immovable-object", stage="movement", side={"hand": ("a-tempting-target",)}, tokens=target
    )
    assert worths(battle) == {"home": 0, "north": 5, "centre": 8, "south": 10, "theirs": 5}


def test_two_objectives_that_meet_one_clause_are_each_worth_something():
    found = worths(mission("sabotage", "north south", stage="movement"))
    assert 0 < found["south"] <= found["north"] < 4


def test_a_bounty_adds_up_what_destroying_a_unit_would_score():
    theirs = [unit(hero(), (44, 14)), unit(model(w=12), (44, 18)), unit(hero(), (44, 26))]
    play = mission(
        "delaying-action", "", theirs, "movement", side={"hand": ("assassination", "no-prisoners")}
    ).play
    assert [prospects.bounty(play, 0, play.unit(id)) for id in ("b1", "b2")] == [9, 4]


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("engage-on-all-fronts", 5),
        ("centre-ground", 5),
        ("behind-enemy-lines", 5),
        ("outflank", 5),
        ("display-of-might", 2),
    ],
)
def test_units_that_run_a_cards_errands_score_it(card, points):
    found = prospects.errands(holding(card, "home yard", "", "movement").play, 0)
    assert vp(holding(card, [errand.point for errand in found]).do("pass")) == points


def test_errands_name_the_action_or_the_unit_that_they_need():
    battle = holding("plunder beacon", "north", "", "movement", tokens=(Token("beacon", 0, "a1"),))
    found = prospects.errands(battle.play, 0)
    assert {(e.point, e.vp) for e in found if e.action == "plunder"} == {
        ((40, 38), 5),
        ((54, 22), 5),
        ((40, 6), 5),
    }
    assert [(e.unit, e.vp) for e in found if e.rule == "beacon"] == [("a1", 3), ("a1", 5)]


@pytest.mark.parametrize(("theirs", "worth"), [("", 5 * 12), ("south", 0)])
def test_an_action_is_worth_its_vp_if_it_would_complete_and_is_then_advised(theirs, worth):
    battle = mission("sabotage", "south", theirs, "shooting").pick("a1")
    view = battle.match.view()
    assert view.question.offers["action:sabotage:south"].worth() == worth
    assert (view.suggest(Random(0)).answer.option == "action:sabotage:south") == bool(worth)


def test_the_standing_counts_what_would_score_if_the_turn_ended_now():
    side = {"hand": ("a-tempting-target", "outflank")}
    target = (Token("a-tempting-target", 0, "north"),)
    battle = mission("sabotage", "north", "", "shooting", side=side, tokens=target, holders={})
    assert [(label.text, label.count) for label in standing(battle.play, 0)] == [
        ("Sabotage", 0),
        ("A Tempting Target: north", 5),
        ("Outflank", 0),
    ]
    battle = act(mission("sabotage", "north south", "", "shooting"), "a1", "sabotage", "north")
    assert standing(battle.play, 0)[0].count == 3


def test_each_token_on_the_table_has_a_marker_of_its_own():
    tokens = (
        *marked("maintain-control", "centre", "centre"),
        Token("beacon", 0, "a1"),
        Token("beacon", 1, "b1"),
    )
    found = markers(mission("", "north", [unit()], "movement", tokens=tokens).play)
    assert [each.label.text for each in found] == ["Maintain Control marker (Ours)"] * 2 + ["Beacon (Ours)"]
    assert len({each.id for each in found}) == len({(each.x, each.y) for each in found}) == 3


def test_an_objectives_worth_follows_its_guard_from_one_to_another():
    posts = (Token("burden-of-trust", 0, "a1", "north"), Token("burden-of-trust", 0, "a2", "south"))
    battle = holding("burden-of-trust", "north yard", "", "movement", tokens=posts)
    play, before = battle.play, worths(battle)
    assert before["north"] > before["south"]
    first, second = (play.models(play.unit(id))[0] for id in ("a1", "a2"))
    south = next(site for site in SITES if site.id == "south")
    first.body, second.body = second.body, second.body.moved(south.at)
    play.changed()
    after = worths(battle)
    assert (after["north"], after["south"]) == (before["south"], before["north"])


def test_a_settled_condition_reads_nothing_that_a_what_if_changes():
    play = mission("sabotage", "north south centre", "theirs", "movement").play
    now = Reckoning.of(play, 0)
    blank = replace(now, holders=None, losses=None, tokens=None, deeds=None)
    cards = (clauses for card in SECONDARIES.values() for clauses in (card.tactical, card.fixed))
    conditions = {clause.condition for clauses in (*PRIMARIES.values(), *cards) for clause in clauses}
    settled = [each for each in conditions if each.settled]
    assert settled
    assert [each.test(blank) for each in settled] == [each.test(now) for each in settled]
