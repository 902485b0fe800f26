"""Moving through terrain, and seeing past it (06.01, 13, 24.24)."""

import pytest

from tests.games.wh40k.attacking import gun, hero, model
from tests.games.wh40k.battles import Battle, area, box, unit, wall
from tests.games.wh40k.moving import IDLE, RUIN, barrier, moving, refused, send, squad, tank
from wartable.games.wh40k import sight
from wartable.games.wh40k.catalogue.layouts import layout
from wartable.games.wh40k.state import Terms

RIFLE = model(gun(range=48))
# Its one feature is out of the way.
THICKET = area("thicket", 20, 10, 26, 30, wall(21, 10, 11, 1, dense=False))
CRATER = area("crater", 20, 10, 26, 30)


def shot(theirs, *areas, ours=None, **more):
    """What a BS 3+ shot at their first unit needs to hit, or None if it cannot be taken."""
    battle = Battle(ours or unit(RIFLE, (10, 20)), theirs, "shooting", areas=areas, **more)
    origin = battle.match.origin
    is_seen = sight.sees(origin, origin.unit("a1"), origin.unit("b1"))
    can_shoot = battle.state.stage == "shooting" and "shoot:b1" in battle.pick("a1").options
    assert can_shoot == is_seen
    if not can_shoot:
        return None
    return int(battle.do("shoot:b1").roll_all(1).events("hit-rolls")[0].working.needs[0])


@pytest.mark.proves("terrain-movement")
@pytest.mark.parametrize(
    ("has", "feature", "cost"),
    [
        ("VEHICLE", barrier(dense=False), 4),
        ("VEHICLE", barrier(2), 4),
        ("VEHICLE", barrier(2.5), 9),
        ("MONSTER", barrier(5), 14),
        ("VEHICLE, FLY", barrier(5), 14),
        *((has, barrier(5), 4) for has in ("INFANTRY", "BEASTS", "SWARM", "VEHICLE, MOBILE")),
    ],
)
def test_13_06_who_passes_through_a_feature_and_who_pays_to_climb_it(has, feature, cost):
    battle = moving([unit(model(has=has, m=14), (18, 20)), IDLE], areas=[feature])
    assert send(battle, "normal", (22, 20))["a1"].travelled == pytest.approx(cost)


@pytest.mark.proves("terrain-movement")
@pytest.mark.parametrize(
    ("has", "rule"),
    [("INFANTRY", None), ("MONSTER", None), ("VEHICLE, FLY", None), ("VEHICLE", "terrain-movement")],
)
def test_13_06_who_may_stand_upstairs(has, rule):
    battle = moving(unit(model(has=has), (25, 20)), areas=[RUIN])
    assert refused(battle, "normal", (22, 20, 3)) == rule
    assert ("upstairs" in battle.options) == (rule is None)


def test_13_06_going_upstairs_costs_its_height_and_no_base_may_overhang():
    battle = moving([unit(None, (25, 20)), IDLE], areas=[RUIN])
    assert refused(battle, "normal", (21.9, 20, 3)) == "normal-move"
    assert refused(battle, "normal", (23.8, 20, 3)) == "terrain-movement"
    assert battle.do("upstairs", (23, 20))["a1.1"].body.z == 3
    assert battle["a1"].travelled == 5


def test_13_06_a_drag_along_a_floor_stays_on_it_and_one_beyond_it_comes_down():
    ends = [
        moving(unit(None, (22, 20, 3)), areas=[RUIN]).do("normal", to)["a1.1"].body
        for to in ((22, 23), (30, 20))
    ]
    assert [(end.at, end.z) for end in ends] == [((22, 23), 3), ((25, 20), 0)]


def test_13_06_no_model_walks_through_the_air_to_another_floor():
    annex = area("annex", 26, 16, 30, 24, floors=(box(26, 16, 30, 24),))
    assert refused(moving(unit(None, (23, 20, 3)), areas=[RUIN, annex]), "normal", (27, 20, 3))
    assert not refused(moving(unit(model(m=10), (23, 20, 3)), areas=[RUIN, annex]), "normal", (27, 20, 3))


@pytest.mark.parametrize(("height", "rule"), [(2.5, None), (4, "terrain-movement")])
def test_13_06_a_model_ends_under_a_floor_only_if_it_fits(height, rule):
    assert refused(moving(unit(tank(height=height), (30, 20)), areas=[RUIN]), "normal", (23, 20)) == rule


def test_13_06_01_no_model_ends_through_a_wall():
    assert refused(moving(unit(None, (17, 20)), areas=[RUIN]), "normal", (20.5, 20)) == "terrain-movement"


@pytest.mark.proves("visibility")
@pytest.mark.parametrize(
    ("blocker", "y", "needs"),
    [(tank(height=3), 20, None), (tank(height=3), 21.4, 3), (tank(height=1), 20, 3)],
)
def test_06_01_another_units_model_blocks_sight_but_gives_no_cover(blocker, y, needs):
    assert shot([unit(None, (30, 20)), unit(blocker, (20, y))]) == needs
    assert shot(unit(None, (30, 20)), ours=[unit(RIFLE, (10, 20)), unit(blocker, (20, y))]) == needs


def test_06_01_a_models_own_unit_and_its_own_bulk_never_block_it():
    assert shot(unit(None, (30, 20)), ours=unit([RIFLE, tank(height=5)], (10, 20), (13, 20))) == 3
    assert shot(unit(None, (30, 20)), ours=unit(tank(gun(), base=6, height=8), (10, 20))) == 3


@pytest.mark.proves("terrain-areas")
@pytest.mark.parametrize(("xs", "needs"), [((17, 19), 3), ((19, 21), 3), ((19.6, 21), 4)])
def test_13_08_infantry_have_cover_if_every_base_is_partly_in_an_area(xs, needs):
    assert shot(unit(squad(2), *((x, 20) for x in xs)), CRATER) == needs


@pytest.mark.proves("terrain-areas")
def test_13_01_faq_a_model_upstairs_is_within_the_area():
    gantry = area("gantry", 20, 10, 26, 30, floors=(box(20, 16, 24, 24),))
    assert shot(unit(None, (22, 20, 3)), gantry) == 4


@pytest.mark.proves("visibility")
def test_13_08_a_vehicle_has_cover_only_if_terrain_hides_part_of_it():
    assert shot(unit(tank(), (23, 20)), CRATER) == 3
    assert shot(unit(tank(), (23, 20)), area("wall", 20, 10, 26, 30, wall(21, 10, 30, 1, dense=False))) == 4


@pytest.mark.proves("obscuring")
@pytest.mark.parametrize(("y", "needs"), [(20, None), (30, 4), (33, 3)])
def test_13_10_an_obscuring_area_hides_all_or_part_of_what_is_behind_it(y, needs):
    assert shot(unit(tank(), (30, y)), THICKET, ours=unit(RIFLE, (10, y))) == needs


@pytest.mark.proves("obscuring")
def test_13_10_a_toe_in_the_area_sees_through_it_and_no_height_sees_over_it():
    assert shot(unit(None, (30, 20)), THICKET, ours=unit(RIFLE, (19.6, 20))) == 3
    assert shot(unit(tank(height=12, has="VEHICLE, TOWERING"), (30, 20)), THICKET) is None
    assert shot(unit(None, (30, 20)), CRATER) == 3


@pytest.mark.proves("solid")
def test_13_11_windows_are_shut_on_the_ground_floor_and_open_above_it():
    assert shot(unit(None, (22, 20)), RUIN) is None
    assert shot(unit(None, (22, 20, 3)), RUIN) == 4
    assert shot(unit(None, (22, 20)), RUIN, terms=Terms(twist="nowhere-to-hide")) == 4


@pytest.mark.proves("hidden")
@pytest.mark.parametrize(
    ("gap", "last_shot", "needs"), [(15, -9, 4), (15.1, -9, None), (15.1, 2, 4), (15.1, 1, None)]
)
def test_13_09_infantry_that_held_fire_this_turn_and_last_are_seen_only_within_15(gap, last_shot, needs):
    assert shot(unit(None, (24, 20), last_shot=last_shot), THICKET, ours=unit(RIFLE, (23 - gap, 20))) == needs


def test_13_09_hiding_needs_infantry_and_a_feature_and_works_on_the_first_turn():
    far = unit(RIFLE, (2, 20))
    assert shot(unit(None, (24, 20)), THICKET, ours=far, round=1) is None
    assert shot(unit(None, (24, 20)), CRATER, ours=far) == 4
    assert shot(unit(tank(), (24, 20)), THICKET, ours=far) == 3


def test_13_09_a_hidden_unit_sees_out_and_its_own_side_sees_it():
    battle = Battle(
        [unit(RIFLE, (24, 20)), unit(None, (2, 24))], unit(None, (2, 20)), "shooting", areas=[THICKET]
    )
    assert "shoot:b1" in battle.pick("a1").options
    assert sight.sees(battle.play, battle["a2"], battle["a1"])
    assert not sight.sees(battle.play, battle["b1"], battle["a1"])


@pytest.mark.proves("hidden")
@pytest.mark.parametrize(("gap", "dense", "needs"), [(12, True, 4), (12.1, True, None), (12.1, False, 4)])
def test_13_11_01_a_hidden_model_behind_a_dense_feature_has_gone_to_ground(gap, dense, needs):
    pipes = area("pipes", 20, 10, 26, 30, wall(22, 10, 30, 1, dense))
    assert shot(unit(None, (24, 20)), pipes, ours=unit(RIFLE, (23 - gap, 20))) == needs


@pytest.mark.proves("lone-operative")
@pytest.mark.parametrize(
    ("bodyguard", "wounds", "limit"),
    [(None, (), 12), (model(lone_operative=15), (), 15), (model(), (), 48), (model(), (0,), 12)],
)
def test_24_24_a_lone_operative_is_seen_only_nearby_unless_it_has_a_plain_bodyguard(bodyguard, wounds, limit):
    def target(gap):
        agent, places = hero(lone_operative=True), [(11 + gap, 20)]
        if not bodyguard:
            return unit(agent, *places)
        return unit(bodyguard, (11 + gap, 21.1), *places, leaders=[agent], wounds=wounds)

    assert shot(target(min(limit, 30))) == 3
    if limit < 30:
        assert shot(target(limit + 0.1)) is None


@pytest.mark.proves("lone-operative")
def test_24_24_indirect_fire_cannot_reach_a_far_lone_operative():
    theirs = [unit(hero(lone_operative=True), (30, 20)), unit(None, (30, 24))]
    battle = Battle(unit(model(gun("INDIRECT FIRE")), (10, 20)), theirs, "shooting", areas=[THICKET]).pick(
        "a1"
    )
    assert {option.target for option in battle.decision.options} - {None} == {"b2"}


@pytest.mark.proves("terrain-areas")
def test_a_model_on_an_objective_of_two_pieces_sees_out_across_both():
    areas = layout("bm-assets-vs-assets-01").areas
    battle = Battle(unit(None, (31, 24)), unit(None, (22, 27)), areas=areas)
    assert len(areas) == 15
    assert sight.sees(battle.play, battle["a1"], battle["b1"])
