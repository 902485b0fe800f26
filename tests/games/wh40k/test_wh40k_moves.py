"""Measuring, moving, coherency and the Movement phase (01.04, 03, 09, 17.01)."""

from functools import partial
from math import nan

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, area, unit, wall
from tests.games.wh40k.moving import IDLE, granted, moving, refused, send, squad, tank
from wartable import Stance
from wartable.games.wh40k.phases.move_types import make_move
from wartable.games.wh40k.profiles import Shape

LINE = [(14, 10 + 1.2 * n) for n in range(7)]


def locked(ours=None, **fields):
    return moving(unit(ours, (10, 20), **fields), unit(None, (12, 20)))


@pytest.mark.proves("measuring")
@pytest.mark.parametrize(("x", "reaches"), [(24, True), (24.1, False)])
def test_01_04_range_is_between_base_edges_and_includes_its_limit(x, reaches):
    shooter = unit(model(gun(range=12), gun(range=48)), (10, 20))
    battle = Battle(shooter, unit(tank(), (x, 20)), "shooting").pick("a1").do("shoot:b1")
    assert battle.dice == (2 if reaches else 1)


@pytest.mark.proves("measuring")
def test_17_02_a_hull_is_measured_from_its_nearest_point_and_turns_for_free():
    hull = replace(tank(m=6), shape=Shape(width=2, length=6, height=2))
    battle = moving(unit(hull, (10, 20)), unit(None, (20, 20)))
    assert not battle.allows("normal", models=(Stance("a1.1", 16, 20, 0, 0),))
    battle.do("normal", models=(Stance("a1.1", 16, 20, 0, 90),))
    assert battle.play.survey.gap(battle["a1"], battle["b1"]) == pytest.approx(2.5)


@pytest.mark.proves("normal-move", "moving")
def test_09_05_a_normal_move_goes_up_to_m_and_a_longer_drag_stops_there():
    battle = moving(unit(None, (10, 20)))
    assert refused(battle, "normal", (16.1, 20)) == "normal-move"
    assert battle.do("normal", (30, 20))["a1.1"].body.at == (16, 20)


@pytest.mark.proves("moving")
def test_03_01_the_legs_of_a_way_round_are_added_up():
    corner = area("corner", 12, 0, 14, 20, wall(13, 0, 20))
    battle = moving([unit(tank(m=6, base=1), (11, 18)), IDLE], areas=[corner])
    assert refused(battle, "normal", (15, 17)) == "normal-move"
    shortest = 5.7  # two tangents, and an arc round the wall's end
    assert shortest <= send(battle, "normal", (15, 19.5))["a1"].travelled <= 1.05 * shortest


def test_03_01_01_each_model_has_its_own_m():
    battle = moving(unit([model(m=9), model()], (9, 20), (10, 21.2)))
    assert refused(battle, "normal", (18, 20), (17, 21.2)) == "normal-move"
    assert not refused(battle, "normal", (18, 20), (16, 21.2))


@pytest.mark.proves("moving", "engagement")
def test_03_01_a_model_passes_friends_and_engagement_range_but_not_enemy_bases():
    runner = unit(model(m=8), (10, 13.6))
    assert not refused(moving([runner, unit(squad(7), *LINE)]), "normal", (18, 13.6))
    assert refused(moving(runner, unit(squad(7), *LINE)), "normal", (18, 13.6)) == "normal-move"
    battle = send(moving(runner, unit(None, (14, 14.7))), "normal", (18, 13.6))
    assert not battle.play.survey.foes(battle["a1"])


@pytest.mark.parametrize(("half", "fits"), [(1.0, True), (0.95, False)])
def test_03_01_a_model_passes_any_gap_that_its_base_fits(half, fits):
    gate = unit(squad(2), (14, 20 - half), (14, 20 + half))
    assert (refused(moving(unit(model(m=8), (10, 20)), gate), "normal", (18, 20)) is None) == fits


@pytest.mark.parametrize(("top", "fits"), [(2.4, True), (1.0, False)])
def test_03_01_no_way_leads_over_the_edge_of_the_table(top, fits):
    ruin = area("ruin", 13, top, 15, 30, wall(14, top, 30))
    battle = moving(unit(tank(base=2, m=11), (11, 2)), areas=[ruin])
    assert (refused(battle, "normal", (17, 2)) is None) == fits


@pytest.mark.parametrize("place", [(0.4, 20), (5, 22.5), (8, 20), (nan, 20)])
def test_03_01_no_model_ends_off_the_table_on_a_model_or_in_a_wall(place):
    fence = area("fence", 7, 15, 9, 25, wall(8, 15, 25, 1, dense=False))
    battle = moving([unit(None, (4, 20)), unit(None, (5, 23))], areas=[fence])
    assert refused(battle, "normal", place)


@pytest.mark.proves("coherency")
@pytest.mark.parametrize(
    ("xs", "is_coherent"),
    [
        ((10, 13, 16, 19), True),
        ((10, 13, 16, 19.1), False),
        ((10, 12, 16, 18), False),  # FAQ: each has a neighbour, but there are two groups
        ((10, 12.5, 15, 17.5, 20), True),
        ((10, 12.5, 15, 17.5, 20.1), False),
    ],
)
def test_03_03_a_move_ends_in_one_group_no_more_than_nine_inches_across(xs, is_coherent):
    battle = moving(unit(squad(len(xs), m=12), (15, 20)))
    assert refused(battle, "normal", *((x, 20) for x in xs)) == (None if is_coherent else "coherency")


@pytest.mark.proves("coherency")
def test_03_03_both_sides_lose_stragglers_as_a_turn_ends_with_no_rule_set_off():
    ours, theirs = (unit(squad(3, deadly_demise=1), (x, 20), (x, 22), (x, 30)) for x in (10, 40))
    battle = Battle(ours, theirs, "turn-end")._settled()
    assert battle.wounds("a1") == battle.wounds("b1") == [1, 1, 0]
    assert [loss.model for loss in battle.state.losses] == ["a1.3", "b1.3"]
    assert not battle.events("deadly-demise")


@pytest.mark.proves("engagement")
@pytest.mark.parametrize(
    ("place", "is_engaged"), [((13, 20), True), ((13.1, 20), False), ((13, 20, 3), True)]
)
def test_03_04_one_model_within_two_inches_engages_its_whole_unit(place, is_engaged):
    options = moving(unit(squad(2), (10, 20), (8, 20)), unit(None, place)).options
    assert ("retreat" in options, "normal" in options, "advance" in options) == (
        is_engaged,
        *[not is_engaged] * 2,
    )


def test_09_05_a_normal_move_ends_unengaged():
    battle = moving(unit(None, (10, 20)), unit(None, (17, 20)))
    assert refused(battle, "normal", (14, 20)) == "normal-move"
    assert not refused(battle, "normal", (13.9, 20))


@pytest.mark.proves("movement-phase", "remain-stationary")
def test_09_02_each_unit_is_selected_once_and_the_rest_remain_stationary():
    battle = moving([unit(model(gun(range=72)), (10, y)) for y in (10, 20, 30)] + [unit()]).do(
        "normal", (12, 10)
    )
    assert set(battle.options) == {"unit:a2", "unit:a3", "unit:a4", "pass"}
    battle.pick("a2").do("pass").do("pass")
    assert [battle[id].has("stationary") for id in ("a1", "a2", "a3")] == [False, True, True]
    assert battle["a2.1"].body.at == (10, 20)


def test_02_a_model_with_no_m_is_never_offered_a_move():
    assert "unit:a1" not in Battle([unit(model(m=0), (10, 10)), unit(None, (10, 20))]).options


@pytest.mark.proves("advance")
def test_09_06_an_advance_adds_a_die_and_gives_up_shooting_and_charging():
    battle = moving(unit(model(gun()), (10, 20)), unit(None, (26, 20))).do("advance").roll(4)
    assert refused(battle, "advance", (20.1, 20)) == "advance"
    assert send(battle, "advance", (20, 20)).state.active == 1


@pytest.mark.proves("fall-back")
def test_09_07_an_ordered_retreat_rolls_nothing_ends_unengaged_and_gives_up_the_turn():
    battle = locked(model(gun())).do("retreat")
    assert refused(battle, "fall-back", (9.5, 20)) == refused(battle, "fall-back", (16, 20)) == "fall-back"
    assert send(battle, "fall-back", (4, 20)).state.active == 1


@pytest.mark.proves("desperate-escape")
def test_09_07_a_desperate_escape_rolls_for_each_model_crosses_enemies_and_then_tests_nerve():
    battle = locked(squad(3)).do("escape").roll(236)
    assert len(battle.play.models(battle["a1"])) == 2
    send(battle, "fall-back", *((16, each.body.y) for each in battle.play.models(battle["a1"])))
    assert battle.asking == (0, "battle-shock")
    assert battle.roll(11)["a1"].shocked


@pytest.mark.proves("desperate-escape")
def test_09_07_a_shocked_unit_must_escape_and_makes_no_further_roll():
    battle = locked(shocked=True)
    assert "retreat" not in battle.options
    assert send(battle.do("escape").roll(3), "fall-back", (4, 20)).state.active == 1


def test_09_02_02_a_surrounded_unit_can_only_escape():
    ring = unit(squad(4), (11.2, 20), (8.8, 20), (10, 21.2), (10, 18.8))
    assert set(moving(unit(None, (10, 20)), ring).options) == {"escape", "pass"}


@pytest.mark.proves("moving")
@pytest.mark.parametrize(
    ("has", "is_ours", "crosses"),
    [("INFANTRY", False, True), ("MONSTER", False, False), ("VEHICLE", True, False)],
)
def test_17_01_a_vehicle_crosses_all_but_monsters_and_vehicles(has, is_ours, crosses):
    ours, other = unit(tank(), (10, 20)), unit(model(has=has), (15, 20))
    battle = moving([ours, other]) if is_ours else moving(ours, other)
    assert (refused(battle, "normal", (20, 20)) is None) == crosses


def test_17_01_faq_falling_back_a_vehicle_crosses_friendly_vehicles_and_no_enemy():
    battle = moving([unit(tank(), (20, 20)), unit(tank(), (15, 20))], unit(None, (23, 20))).do("retreat")
    assert not refused(battle, "fall-back", (10, 20))
    assert refused(battle, "fall-back", (30, 20))


def test_09_05_01_a_granted_move_has_its_own_distance_and_is_the_only_one_of_its_phase():
    battle = granted(partial(make_move, kind="normal", reach=3), [unit(None, (10, 20)), unit(None, (10, 30))])
    assert battle.do("normal", (30, 20))["a1.1"].body.at == (13, 20)
    assert "unit:a1" not in battle.options


def test_09_05_no_rule_gives_an_engaged_unit_a_normal_move():
    battle = granted(partial(make_move, kind="normal", reach=6), unit(None, (10, 20)), unit(None, (12, 20)))
    assert "unit:a1" in battle.options


@pytest.mark.proves("desperate-escape")
def test_a_unit_may_think_again_about_falling_back_only_until_it_has_rolled():
    def engaged():
        return moving([unit(model(w=3), (10, 20)), IDLE], unit(None, (12, 20)))

    assert "pass" in engaged().do("retreat").options
    assert list(engaged().do("escape").roll(6).options) == ["fall-back"]
