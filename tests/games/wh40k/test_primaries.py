"""The 25 primary missions, and their actions."""

import pytest

from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import area, unit
from tests.games.wh40k.mission_tables import (
    AREAS,
    act,
    actions,
    end_turn,
    gunner,
    marked,
    mission,
    shoot_dead,
    slain,
    vp,
)
from wartable.games.wh40k.state import Loss, Token

ALL = "home north centre south theirs"


def at_command(primary, ours, theirs="", **fields):
    return vp(mission(primary, ours, theirs, "command-end", **fields))


def at_turn(primary, ours="", theirs="", **fields):
    return vp(mission(primary, ours, theirs, **fields))


def at_end(primary, ours="", theirs="", **fields):
    return vp(mission(primary, ours, theirs, "round-end", round=5, **fields))


def shooting(primary, ours, theirs="", **fields):
    return mission(primary, ours, theirs, "shooting", **fields)


def marks(battle):
    return [token.on for token in battle.state.tokens if token.marker]


@pytest.mark.proves("immovable-object")
def test_immovable_object_pays_for_the_centre_and_each_objective_away_from_home():
    assert [at_turn("immovable-object", ours) for ours in ("centre", "north")] == [3, 0]
    assert at_command("immovable-object", "home north south") == 10


@pytest.mark.parametrize(("round", "command", "turn"), [(1, 0, 0), (2, 5, 0), (4, 5, 0), (5, 0, 5)])
def test_command_phase_scoring_starts_in_round_two_and_moves_to_the_end_of_the_last_turn(
    round, command, turn
):
    assert at_command("immovable-object", "north", round=round) == command
    assert at_turn("immovable-object", "north", round=round) == turn


def test_a_primary_does_not_score_in_the_enemys_turn():
    assert at_command("immovable-object", "centre", active=1) == 0
    assert vp(mission("immovable-object", "centre", active=1), round=2) == 0


@pytest.mark.proves("battlefield-dominance")
def test_battlefield_dominance_pays_for_a_majority_early_and_more_with_home_held():
    assert [at_turn("battlefield-dominance", "home north", "south", round=n) for n in (1, 2, 3)] == [2, 2, 0]
    assert at_turn("battlefield-dominance", "home", "south") == 0
    assert [at_command("battlefield-dominance", o) for o in ("north south", "home north south")] == [6, 13]


@pytest.mark.proves("determined-acquisition", "territories")
def test_determined_acquisition_pays_for_gains_and_for_objectives_in_enemy_territory():
    assert at_turn("determined-acquisition", "home north centre south", holders={"north": 0}) == 4
    assert [at_command("determined-acquisition", ours) for ours in ("north", "centre", "south")] == [3, 6, 6]


@pytest.mark.proves("purge-and-secure")
@pytest.mark.parametrize(
    ("stands", "began_in", "points"),
    [((20, 6), (), 3), ((20, 14), (), 0), ((20, 14), ("south",), 3), ((20, 6), ("south",), 3)],
)
def test_purge_and_secure_pays_once_for_a_kill_from_or_on_an_objective(stands, began_in, points):
    battle = shooting(
        "purge-and-secure", [gunner(stands)], [unit(None, (40, 14), began_in=began_in)], round=1
    )
    assert vp(end_turn(shoot_dead(battle, "a1", "b1"))) == points


def test_purge_and_secure_pays_for_gains_from_round_two():
    assert [at_turn("purge-and-secure", "north south", holders={}, round=n) for n in (1, 2)] == [0, 3]
    assert at_command("purge-and-secure", "home north south") == 8


@pytest.mark.proves("inescapable-dominion")
def test_inescapable_dominion_pays_for_numbers_of_objectives():
    assert [at_turn("inescapable-dominion", ours) for ours in ("home north", "home north south")] == [0, 4]
    assert [at_command("inescapable-dominion", "home north", t) for t in ("south", "south theirs")] == [9, 5]
    assert [at_end("inescapable-dominion", ours) for ours in ("theirs", "home")] == [5, 0]


@pytest.mark.proves("unstoppable-force")
def test_unstoppable_force_pays_for_a_kill_a_gain_and_the_centre_at_the_end():
    assert at_turn("unstoppable-force", "", [slain(), slain()]) == 3
    assert at_turn("unstoppable-force", "north", holders={}) == 3
    assert at_command("unstoppable-force", "north south") == 8
    assert at_end("unstoppable-force", "centre") == 5


@pytest.mark.proves("meatgrinder", "destroyers-wrath")
@pytest.mark.parametrize(("primary", "bonus"), [("meatgrinder", 5), ("destroyers-wrath", 4)])
def test_outkilling_compares_this_turns_kills_with_last_turns_losses(primary, bonus):
    assert at_turn(primary, [slain()], [slain()], losses=[Loss("a1", 2)]) == 3
    assert at_turn(primary, [slain()], [slain()], losses=[Loss("a1", 1)]) == 3 + bonus
    assert at_turn(primary, [slain()], [slain(), slain()], losses=[Loss("a1", 2)]) == 3 + bonus
    assert at_turn(primary, "", [slain()], round=1) == 3


def test_meatgrinder_and_destroyers_wrath_pay_for_ground_too():
    assert (at_turn("meatgrinder", "theirs"), at_command("meatgrinder", "north south")) == (5, 4)
    assert [at_command("destroyers-wrath", "north", theirs) for theirs in ("", "south")] == [10, 4]


def condemned(battle):
    return [token.on for token in battle.state.tokens]


@pytest.mark.proves("punishment")
def test_punishment_condemns_those_on_objectives_and_killers_and_pays_when_one_dies():
    theirs = ["south", (40, 14), (40, 18)]
    battle = mission(
        "punishment", [gunner((20, 14)), slain()], theirs, "turn", turn=2, losses=[Loss("a2", 2, "b2")]
    )
    assert sorted(condemned(battle)) == ["b1", "b2"]
    shoot_dead(battle.skip_to("shooting"), "a1", "b2")
    assert vp(end_turn(battle)) == 5


def test_punishment_condemns_any_one_unit_if_none_qualifies_and_at_most_three():
    battle = mission("punishment", "", [(40, 14)], "turn").do("by-hand").pick("b2")
    assert condemned(battle) == ["b2"]
    assert len(condemned(mission("punishment", "", "south theirs centre north", "turn").do("pass"))) == 3


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({}, 0),
        ({"place": "reserves"}, 5),
        ({"marks": ("set-up",)}, 5),
        ({"place": "reserves", "began_away": True}, 0),
        ({"marks": ("set-up",), "began_away": True}, 0),
    ],
)
def test_punishment_pays_in_either_turn_for_leaving_the_table_in_any_way(fields, points):
    tokens = (Token("punishment", 0, "b1"),)
    battle = mission("punishment", "", [unit(None, (40, 14), **fields)], active=1, tokens=tokens)
    assert vp(battle, round=2) == points


def test_punishment_pays_for_ground_too():
    assert (at_command("punishment", "north"), at_end("punishment", "theirs")) == (9, 8)


@pytest.mark.proves("consecrate")
def test_a_unit_that_has_killed_consecrates_one_objective():
    battle = shooting("consecrate", [gunner((20, 6)), "south"], [(40, 14)])
    shoot_dead(battle, "a1", "b1").skip_to("turn-end")
    assert list(battle.options) == ["place:north", "pass"]
    battle.do("place:north")
    assert (battle.state.tokens, vp(battle)) == (marked("consecrate", "north"), 3)


def test_consecrate_pays_by_tier_and_for_the_enemys_home():
    three = marked("consecrate", "north", "centre", "theirs")
    assert [at_turn("consecrate", tokens=three[:n]) for n in (0, 2, 3)] == [0, 3, 6]
    assert [at_end("consecrate", tokens=three[:n]) for n in (2, 3)] == [0, 5]
    assert at_command("consecrate", "north") == 8


@pytest.mark.proves("death-trap", "booby-trap")
def test_a_trap_is_laid_at_once_and_pays_more_on_an_objective():
    battle = shooting("death-trap", "near north near yard home")
    assert [actions(battle, id) for id in ("a4", "a5")] == [[], []]
    act(act(battle, "a1", "booby-trap", "NEAR"), "a2", "booby-trap", "NORTH")
    assert (marks(battle), actions(battle, "a3")) == (["NEAR", "NORTH"], [])
    assert vp(end_turn(battle)) == 2 + 5


def test_death_trap_pays_for_a_kill_in_an_old_trap_but_not_for_the_trap_again():
    trap = marked("booby-trap", "FAR")
    assert [at_turn("death-trap", "", [slain(place)], tokens=trap) for place in ("FAR", "NEAR")] == [3, 0]
    assert actions(shooting("death-trap", "far", tokens=trap), "a1") == []


@pytest.mark.proves("delaying-action")
def test_delaying_action_pays_for_each_kill_and_for_the_middle_ground():
    assert at_turn("delaying-action", "centre", [slain(), slain()]) == 4
    assert [at_turn("delaying-action", "centre north", round=n) for n in (1, 2)] == [0, 3]
    assert [at_command("delaying-action", ours) for ours in ("home theirs", "north")] == [0, 4]


@pytest.mark.proves("outmanoeuvre")
def test_outmanoeuvre_pays_more_for_each_objective_as_the_battle_goes_on():
    assert [at_turn("outmanoeuvre", "north south", round=n) for n in range(1, 6)] == [8, 0, 0, 12, 12]
    assert [at_command("outmanoeuvre", "north south", round=n) for n in range(1, 6)] == [0, 10, 10, 0, 0]
    assert at_turn("outmanoeuvre", "theirs") == 10


@pytest.mark.proves("smoke-and-mirrors", "decoy")
def test_each_decoy_pays_every_turn_and_double_in_enemy_territory():
    battle = shooting("smoke-and-mirrors", "south north home centre", tokens=marked("decoy", "north"))
    assert [actions(battle, id) for id in ("a2", "a3")] == [[], []]
    assert marks(act(battle, "a1", "decoy", "south")) == ["north"]
    assert (vp(end_turn(battle)), marks(battle)) == (6, ["north", "south"])
    four = marked("decoy", *ALL.split()[1:])
    assert [at_end("smoke-and-mirrors", tokens=four[:n]) for n in (3, 4)] == [0, 10]


@pytest.mark.proves("locate-and-deny")
def test_locate_and_deny_marks_five_areas_outside_its_zone():
    battle = mission("locate-and-deny", stage="battle", round=0).do("by-hand")
    assert {id.partition(":")[2] for id in battle.options} == {
        "NORTH",
        "NEAR",
        "CENTRE",
        "SOUTH",
        "FAR",
        "THEIRS",
    }
    chosen = ["THEIRS", "FAR", "SOUTH", "NEAR", "NORTH"]
    for place in chosen:
        battle.do(f"place:{place}")
    assert marks(battle) == chosen
    few = [*AREAS[:5], area("SHED", 1, 1, 3, 3)]
    assert len(marks(mission("locate-and-deny", stage="battle", round=0, areas=few))) == 4


@pytest.mark.parametrize(("primary", "seat", "kill"), [("locate-and-deny", 0, 4), ("extract-relic", 1, 3)])
def test_the_last_marker_pays_a_side_that_is_alone_with_it(primary, seat, kill):
    two = marked("locate-and-deny", "NEAR", "FAR", seat=seat)
    assert [at_turn(primary, "near", tokens=two[:n]) for n in (1, 2)] == [4, 0]
    assert at_turn(primary, "near", "near", tokens=two[:1]) == 0
    assert at_end(primary, "near", tokens=two[:1]) == 5
    assert at_turn(primary, "", [slain("south")]) == kill


@pytest.mark.proves("extract-relic", "sensor-sweep")
def test_a_sensor_sweep_removes_a_marker_but_never_the_last():
    two = marked("locate-and-deny", "NEAR", "FAR", seat=1)
    battle = act(shooting("extract-relic", "centre", tokens=two), "a1", "sensor-sweep", "centre")
    end_turn(battle).do("place:FAR")
    assert (marks(battle), vp(battle)) == (["NEAR"], 4)
    assert actions(shooting("extract-relic", "centre", tokens=two[:1]), "a1") == []


@pytest.mark.proves("reconnaissance-sweep")
@pytest.mark.parametrize(("last", "points"), [((40, 38), 6), ((40, 22.4), 3), ((34, 26), 3), ((41, 8), 3)])
def test_reconnaissance_sweep_counts_quarters_with_a_unit_wholly_inside_and_clear_of_the_centre(last, points):
    assert at_turn("reconnaissance-sweep", ["north", "near", "far", last]) == points


def test_reconnaissance_sweep_pays_a_little_for_kills_and_ground():
    assert at_turn("reconnaissance-sweep", "north near", [slain(), slain()]) == 2
    assert at_command("reconnaissance-sweep", "north") == 3


@pytest.mark.proves("triangulation", "triangulate")
@pytest.mark.parametrize(("before", "points"), [("", 3), ("north", 3), ("centre", 6), ("centre theirs", 10)])
def test_triangulation_pays_by_the_number_of_objectives_marked_one_a_turn(before, points):
    battle = shooting("triangulation", "north south", tokens=marked("triangulate", *before.split()))
    assert actions(act(battle, "a1", "triangulate", "north"), "a2") == []
    assert vp(end_turn(battle)) == points


def test_triangulation_starts_in_round_two_and_pays_for_four_objectives_at_the_end():
    assert actions(shooting("triangulation", "north", round=1), "a1") == []
    assert [at_end("triangulation", ALL.split()[:n]) for n in (3, 4)] == [0, 10]


@pytest.mark.proves("surveil-the-foe")
@pytest.mark.parametrize(("decoyed", "points"), [("south", 0), ("north", 4), ("", 9)])
def test_surveilling_pays_unless_the_unit_is_on_a_marked_objective(decoyed, points):
    tokens = marked("decoy", *decoyed.split(), seat=1)
    battle = shooting("surveil-the-foe", [(30, 38), (30, 40), (20, 38)], "south", tokens=tokens)
    assert [actions(battle, id) for id in ("a1", "a3")] == [["surveil-the-foe:b1"], []]
    assert actions(act(battle, "a1", "surveil-the-foe", "b1"), "a2") == []
    assert vp(end_turn(battle)) == points


@pytest.mark.proves("operation-markers")
def test_a_surveilling_side_clears_the_markers_on_an_objective_that_it_moves_to():
    tokens = marked("decoy", "north", "south", seat=1)
    battle = mission("surveil-the-foe", [(20, 12)], "", "movement", tokens=tokens)
    assert marks(battle.pick("a1").do("normal", (20, 7))) == ["south"]


@pytest.mark.proves("gather-intel", "extract-intelligence")
def test_gather_intel_pays_once_for_each_objective():
    battle = shooting("gather-intel", "north south centre", tokens=marked("extract-intelligence", "centre"))
    assert actions(battle, "a3") == []
    act(act(battle, "a1", "extract-intelligence", "north"), "a2", "extract-intelligence", "south")
    assert vp(end_turn(battle)) == 14
    assert [at_turn("gather-intel", "centre", round=n) for n in (1, 2)] == [6, 0]
    three = marked("extract-intelligence", "theirs", "north", "south")
    assert [at_end("gather-intel", tokens=tokens) for tokens in (three[1:], three[:1], three)] == [0, 5, 10]


@pytest.mark.proves("search-and-scour")
def test_search_and_scour_pays_for_kills_in_terrain_and_a_clear_territory():
    assert at_turn("search-and-scour", "centre", [slain("FAR")]) == 5
    assert at_turn("search-and-scour", "", [slain()]) == 0
    assert at_command("search-and-scour", "north south") == 8
    assert [at_end("search-and-scour", "", [(x, 12)]) for x in (29, 30)] == [0, 5]


@pytest.mark.proves("secure-asset")
def test_secure_asset_pays_for_one_action_a_turn():
    battle = act(shooting("secure-asset", "north south"), "a1", "secure-asset", "north")
    assert (actions(battle, "a2"), vp(end_turn(battle))) == ([], 4)
    assert [at_turn("secure-asset", "", [slain(place)]) for place in ("centre", "south")] == [2, 0]
    assert [at_command("secure-asset", ours) for ours in ("home north", "home north south")] == [4, 8]


@pytest.mark.proves("vital-link", "maintain-control")
def test_vital_link_pays_for_each_marker_on_a_centre_that_is_held():
    one = marked("maintain-control", "centre")
    battle = shooting("vital-link", "centre north", tokens=one)
    assert actions(battle, "a2") == []
    assert vp(end_turn(act(battle, "a1", "maintain-control", "centre"))) == 4
    assert at_turn("vital-link", "north", tokens=one) == 0
    assert [at_command("vital-link", ours) for ours in ("north", "centre")] == [4, 8]
    assert at_end("vital-link", "theirs") == 10


@pytest.mark.proves("vanguard-operation")
@pytest.mark.parametrize(("theirs", "points"), [("", 4), ("far", 0)])
def test_a_vanguard_operation_needs_an_area_in_enemy_territory_with_no_enemy(theirs, points):
    battle = shooting("vanguard-operation", "far near", theirs)
    assert actions(battle, "a2") == []
    assert vp(end_turn(act(battle, "a1", "vanguard-operation", "FAR"))) == points


def test_vanguard_operation_pays_for_a_kill_and_the_enemys_home():
    assert (at_turn("vanguard-operation", "", [slain()]), at_end("vanguard-operation", "theirs")) == (2, 10)


@pytest.mark.proves("sabotage")
def test_sabotage_pays_for_one_unit_on_each_objective_that_is_controlled():
    battle = shooting("sabotage", "north south centre north", [unit(model(oc=2), (32, 22))])
    for id, place in (("a1", "north"), ("a2", "south"), ("a3", "centre")):
        act(battle, id, "sabotage", place)
    assert (actions(battle, "a4"), vp(end_turn(battle))) == ([], 3 + 5)


@pytest.mark.parametrize(
    "primary",
    [
        "death-trap",
        "smoke-and-mirrors",
        "locate-and-deny",
        "triangulation",
        "surveil-the-foe",
        "gather-intel",
        "extract-relic",
        "vanguard-operation",
        "sabotage",
    ],
)
def test_most_primaries_pay_four_for_any_objective_away_from_home(primary):
    assert [at_command(primary, ours, "centre theirs") for ours in ("home", "north south")] == [0, 4]
