"""The battle round (07), objectives (14), actions (16) and victory points."""

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, site, unit
from tests.games.wh40k.mission_tables import act, actions, end_turn, holding, mission, slain, vp
from wartable.games.wh40k import objectives
from wartable.games.wh40k.state import Score, Terms


def holder(battle, id="centre"):
    return battle.play.objective(id).holder


@pytest.mark.proves("battle-round")
def test_the_same_player_goes_first_in_each_of_five_rounds():
    battle, turns = Battle(stage="round", round=0, first=1), []
    while not battle.match.over:
        turns.append((battle.state.round, battle.state.active))
        battle.do("pass")
    assert list(dict.fromkeys(turns)) == [(round, seat) for round in range(1, 6) for seat in (1, 0)]


def test_a_turn_has_its_phases_in_order():
    battle = Battle(unit(model(gun()), (10, 20)), unit(None, (16, 20)), "turn")
    phases = []
    while battle.state.active == 0:
        phases.append(battle.state.phase)
        battle.do("pass")
    assert phases == ["movement", "shooting", "charge"]


@pytest.mark.proves("objective-control")
def test_the_rulebooks_example_of_control():
    vehicles = [unit(model(oc=3, base=2), (26.2, 20)), unit(model(oc=2, base=2), (28.2, 23.5))]
    shaken = unit([model(oc=2)] * 2, (29, 19.6), (30.2, 19.6), shocked=True)
    six = unit([model()] * 6, (31.5, 19.6))
    battle = mission("", [*vehicles, shaken], [six], "movement").do("pass")
    centre = objectives.site(battle.play, "centre")
    assert ([objectives.control(battle.play, seat, centre) for seat in (0, 1)], holder(battle)) == ([5, 6], 1)


def test_control_changes_only_as_a_phase_ends_and_a_tie_gives_it_to_nobody():
    battle = mission("", [(24, 22)], "centre", "movement").pick("a1").do("normal", (28, 22))
    assert holder(battle) == 1
    assert holder(battle.do("pass")) is None


def test_one_model_counts_for_each_marker_within_three_inches():
    sites = [site("one", 20, 20), site("two", 28, 20), site("three", 24, 25)]
    battle = Battle(unit(None, (24, 20)), stage="movement-end", sites=sites)
    assert [each.holder for each in battle.state.objectives] == [0, 0, None]


@pytest.mark.proves("secured")
@pytest.mark.parametrize(
    ("ours", "theirs", "kept"), [("", "", True), ("centre", "centre", True), ("", "centre", False)]
)
def test_a_secured_objective_is_kept_until_the_enemy_has_more_control(ours, theirs, kept):
    battle = mission("", ours, theirs, "movement", holders={"centre": 0})
    objectives.secure(battle.play, objectives.site(battle.play, "centre"), "secured")
    battle.do("pass")
    assert (holder(battle), battle.play.objective("centre").secured) == (0 if kept else 1, kept)


def sabotage(ours, theirs="", **fields):
    return mission("sabotage", [ours], theirs, "shooting", **fields)


@pytest.mark.proves("actions")
@pytest.mark.parametrize(
    ("numbers", "fields", "can"),
    [
        ({}, {}, True),
        ({"oc": 0}, {}, False),
        ({"has": "AIRCRAFT"}, {}, False),
        ({"has": "FORTIFICATION"}, {}, False),
        ({}, {"shocked": True}, False),
        *(({}, {"marks": (mark,)}, False) for mark in ("advanced", "fell-back", "shot", "acted")),
    ],
)
def test_who_may_start_an_action(numbers, fields, can):
    assert bool(actions(sabotage(unit(model(**numbers), (20, 6), **fields)), "a1")) == can


@pytest.mark.parametrize(("has", "can"), [("VEHICLE", False), ("VEHICLE, TITANIC", True)])
def test_only_a_titanic_unit_may_act_while_engaged_or_shoot_afterwards(has, can):
    actor = unit(model(gun(), has=has), (20, 6))
    assert bool(actions(sabotage(actor, [(22, 6)]), "a1")) == can
    battle = act(sabotage(actor, [(26, 6)]), "a1", "sabotage", "north")
    assert ("shoot:b1" in battle.options) == can


def test_a_unit_that_has_started_an_action_cannot_charge():
    def may_charge(battle):
        return battle.state.phase == "charge" and "unit:a1" in battle.options

    assert may_charge(sabotage("north", [(26, 6)]).do("pass"))
    assert not may_charge(act(sabotage("north", [(26, 6)]), "a1", "sabotage", "north"))


def test_an_action_fails_if_its_unit_moves():
    def acting(stage):
        return mission("sabotage", [unit(None, (20, 6), action=("sabotage", "north"))], "", stage)

    assert vp(acting("turn-end")) == 3
    assert vp(end_turn(acting("movement").pick("a1").do("normal", (21, 6)))) == 0


def earlier(kind, *points):
    """A score for each round from the first."""
    rule = "meatgrinder" if kind == "primary" else "outflank"
    return {"scores": tuple(Score(rule, kind, round, each) for round, each in enumerate(points, 1))}


@pytest.mark.proves("victory-points")
def test_a_primary_gives_at_most_15_a_round_and_45_in_all():
    four = "north centre south theirs"
    assert vp(mission("immovable-object", four, "", "command-end")) == 15
    assert (
        vp(mission("immovable-object", four, "", "command-end", round=4, side=earlier("primary", 15, 15, 13)))
        == 45
    )


def test_the_end_of_the_battle_is_outside_the_rounds_cap_but_not_the_games():
    def final(*points):
        battle = mission("vital-link", "theirs", "", "round-end", round=5, side=earlier("primary", *points))
        return vp(battle, round=0)

    assert (final(0, 0, 0, 0, 15), final(0, 0, 10, 15, 15)) == (10, 5)


def test_secondaries_have_caps_of_their_own_and_a_card_worth_nothing_is_kept():
    def scoring(kind, points):
        return holding("no-prisoners", "", [slain()] * 3, side=earlier(kind, 0, points)).do("pass")

    assert (vp(scoring("primary", 15)), vp(scoring("secondary", 12))) == (20, 15)
    assert scoring("secondary", 15).state.sides[0].hand == ("no-prisoners",)


@pytest.mark.parametrize(
    ("painted", "winner"), [((True, True), None), ((False, True), 1), ((True, False), 0)]
)
def test_a_painted_army_scores_ten_and_the_higher_total_wins(painted, winner):
    battle = Battle(stage="round-end", round=5, terms=Terms(painted=painted))
    assert [side.vp for side in battle.state.sides] == [10 if each else 0 for each in painted]
    assert battle.state.outcome.winner == winner


def test_reserves_that_never_arrive_are_not_a_turns_losses():
    battle = mission("meatgrinder", [unit()], "", "round-end", round=3, turn=6)
    assert (battle["a1"].place, {loss.turn for loss in battle.state.losses}) == ("gone", {0})


@pytest.mark.proves("objective-control")
def test_control_is_settled_before_a_straggler_is_removed():
    ours = unit([model()] * 3, (10, 20), (11.2, 20), (20, 20))
    battle = Battle(
        ours, None, "turn-end", sites=(site("x", 20, 20),), sides=({"primary": "immovable-object"}, {})
    )
    assert battle.wounds("a1") == [1, 1, 0]
    assert battle.state.sides[0].vp == 3
