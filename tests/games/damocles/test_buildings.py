"""Destroying Covers, and fighting on the floors of Buildings."""

import pytest

from tests.games.damocles.arrange import HERO, Battle, site, unit
from tests.games.damocles.probes import FAR, RAM, archers, barred, misses, shot
from wartable.games.damocles.game import GAME
from wartable.games.damocles.ground import encircled
from wartable.games.damocles.profiles import Weapon
from wartable.table import Pose

GUNS = Weapon("Guns", 1, strength=-4, range=18)
TOWER = [site("heavy-cover", rooms=(2, 2, 2))]
SEEN = {"now": {"last_active": 1}}


def on(floor, site="t1", **more):
    return unit(inside=(site, floor), **SEEN, **more)


def batter(cover, theirs=()):
    battle = Battle(unit(24, 32, weapons=(GUNS,)), [*theirs, unit(36, 30)], "shooting", sites=[cover])
    return battle.pick("a1").do("batter:1:t1")


def left(battle):
    cover = battle.play.site("t1")
    return cover.kind, cover.rooms, cover.wounds


@pytest.mark.proves("cover-damage", "light-cover", "basic-cover", "heavy-cover")
@pytest.mark.parametrize(
    ("kind", "rooms", "wounds"),
    [("light-cover", (1,), 3), ("basic-cover", (2,), 21), ("heavy-cover", (1,), 16)],
)
def test_a_cover_is_shot_at_against_its_t_and_has_w_for_each_room(kind, rooms, wounds):
    assert left(batter(site(kind, rooms=rooms)).roll(1, 2, 3, 4))[2] == wounds


@pytest.mark.proves("cover-damage")
@pytest.mark.parametrize(("kind", "offered"), [("basic-cover", True), ("heavy-cover", False)])
def test_rolls_against_a_cover_cannot_be_improved(kind, offered):
    battle = Battle(archers(24, 32), unit(inside="t1"), "shooting", sites=[site(kind)]).pick("a1")
    assert ("batter:1:t1" in battle.options) == offered


@pytest.mark.proves("cover-damage", "fortified-cover")
def test_a_fortified_cover_saves_shots_on_a_4_but_not_blows():
    fort = site("fortified-cover")
    assert left(batter(fort).roll(3, 4, 5, 6).roll(3, 4, 6))[2] == 23
    battle = Battle(unit(24, 28.5, weapons=(RAM,)), on(0), "melee", sites=[fort]).do("batter:t1")
    assert left(battle.roll(1, 1, 1, 1).roll(3, 4, 5, 6))[2] == 21


@pytest.mark.proves("cover-damage")
@pytest.mark.parametrize(("face", "falls"), [(1, True), (2, False)])
def test_a_building_takes_a_critical_damage_roll_when_its_condition_worsens(face, falls):
    battle = batter(site("heavy-cover", wounds=14)).roll(6, 1, 1, 1)  # 13 of 18 is under three quarters
    assert (battle.roll(face).decision.rule == "cover-destruction") == falls
    assert batter(site("basic-cover", wounds=10)).roll(6, 1, 1, 1).state.round == 2


@pytest.mark.proves("cover-destruction")
@pytest.mark.parametrize(
    ("kind", "face", "ruin", "wounds"),
    [
        ("heavy-cover", 3, "basic-cover", 12),
        ("heavy-cover", 4, "light-cover", 6),
        ("heavy-cover", 6, "dangerous-area", 0),
        ("light-cover", 5, "rough-area", 0),
    ],
)
def test_a_destroyed_cover_is_replaced_by_a_lesser_one_with_its_full_w(kind, face, ruin, wounds):
    assert left(batter(site(kind, wounds=1)).roll(6, 1, 1, 1).roll(face)) == (ruin, (1,), wounds)


@pytest.mark.proves("cover-destruction")
def test_each_model_in_a_falling_cover_takes_a_critical_roll_and_survivors_stand_in_the_ruins():
    theirs = [unit(inside="t1", now={"entrenched": True}), unit(like=HERO, joins="b1")]
    battle = batter(site("light-cover", wounds=1), theirs).roll(6, 1, 1, 1).roll(1).roll(1, 2, 3, 4).roll(2)
    squad = battle["b1"]
    assert (squad.wounds, squad.site, squad.entrenched, battle["b2"].where) == (18, None, False, "table")
    assert GAME.faults(battle.play) == []


@pytest.mark.proves("pyramidal-destruction")
def test_each_floor_of_a_fallen_building_loses_a_room_more_and_lots_decide_who_no_longer_fits():
    cover = site("heavy-cover", rooms=(2, 2, 2), wounds=1)
    battle = batter(cover, [on(0), on(1), on(1), on(2)]).roll(6, 1, 1, 1).roll(1)
    while battle.decision.rule == "critical-damage":
        battle.roll(2, 2, 2, 2)
    battle.roll(2)
    assert left(battle) == ("basic-cover", (2, 1), 24)
    assert [battle[f"b{n}"].where for n in (1, 2, 3, 4)] == ["table", "table", "destroyed", "destroyed"]


@pytest.mark.proves("floors", "high-ground")
@pytest.mark.parametrize(("floor", "seen"), [(1, False), (2, True)])
def test_each_floor_is_3_inches_higher_for_lines_of_sight(floor, seen):
    sites = [site("heavy-cover", 24, 33, (1, 1, 1)), site("heavy-cover", 24, 15, (1, 1, 1))]
    theirs = [on(2, "t2"), unit(36, 33)]
    battle = Battle(archers(inside=("t1", floor)), theirs, "shooting", sites=[*sites, site("heavy-cover")])
    assert ("shoot:1:b1" in battle.pick("a1").options) == seen


@pytest.mark.proves("floors")
def test_shots_from_an_upper_floor_are_measured_on_the_ground():
    assert shot(archers(inside=("t1", 2)), unit(24, 12.5), sites=TOWER) == "3+"  # at 6″, from high ground


@pytest.mark.proves("floors")
def test_a_move_may_go_to_another_floor():
    assert Battle(on(0), FAR, sites=TOWER).pick("a1").do("enter:t1:2")["a1"].floor == 2


@pytest.mark.proves("floors")
@pytest.mark.parametrize(("rooms", "floor"), [((2, 2), 1), ((2,), 0)])
def test_two_units_on_one_floor_cannot_shoot_at_the_same_enemy_within_1_inch(rooms, floor):
    ours, theirs = [archers(inside=("t1", floor))] * 2, [unit(24, 18.5), unit(24, 29.5, 270)]
    battle = Battle(ours, theirs, "shooting", sites=[site("heavy-cover", rooms=rooms)])
    battle.pick("a1").do("shoot:1:b1").roll(1, 1, 1, 1).pick("a2")
    assert (barred(battle)["shoot:1:b1"], "shoot:1:b2" in battle.options) == ("floors", True)


@pytest.mark.proves("floors")
def test_inside_a_building_shots_reach_only_the_next_floor():
    battle = Battle(archers(inside="t1"), [on(1), on(2)], "shooting", sites=TOWER).pick("a1")
    assert ("shoot:1:b1" in battle.options, barred(battle)["shoot:1:b2"]) == (True, "floors")


@pytest.mark.proves("floors")
@pytest.mark.parametrize(
    ("ours", "theirs", "strikers"),
    [
        ([unit(24, 29.5)], [on(1)], set()),
        ([on(0)], [on(1)], {"a1", "b1"}),
        ([on(0)], [on(2)], set()),
        ([on(1, "t2")], [on(1)], {"a1", "b1"}),
        ([on(0, "t2")], [on(1)], set()),
    ],
    ids=["closed doors", "next floor", "two floors up", "next door", "next door and a floor up"],
)
def test_units_fight_across_one_floor_or_on_the_same_floor_next_door(ours, theirs, strikers):
    sites = [*TOWER, site("heavy-cover", 30.5, 24, (1, 1))]
    assert set(misses(Battle(ours, theirs, "melee", sites=sites))) == strikers


@pytest.mark.proves("floors")
def test_floors_that_are_both_contested_do_not_fight_each_other():
    battle = Battle([on(0), on(1, toughness=5)], [on(0), on(1, toughness=5)], "melee", sites=TOWER, asks=True)
    assert set(battle.options) == {"melee:a1", "melee:a2"}


@pytest.mark.proves("secure-floor")
def test_units_above_a_floor_that_only_their_enemies_hold_are_encircled():
    battle = Battle(on(0), on(1, has=18), "melee", sites=TOWER)
    assert encircled(battle.play, battle["b1"]) == "secure-floor"
    assert misses(battle)["b1"][0] == 2  # Shaken, and so treated as Destabilized
    battle = Battle(on(0), [on(1, has=18), on(0)], "melee", sites=TOWER)
    assert misses(battle)["b1"][0] == 4


@pytest.mark.proves("infiltration", "floors")
def test_from_a_secure_floor_a_unit_may_infiltrate_the_next_floor_or_the_same_floor_next_door():
    sites, theirs = [*TOWER, site("heavy-cover", 31.5, 24, (2, 2))], [on(2), on(1, "t2")]
    battle = Battle(on(1), theirs, "consolidation", sites=sites).pick("a1")
    assert set(battle.options) == {"infiltrate:t1:0", "infiltrate:t1:2", "infiltrate:t2:1", "stay"}
    assert Battle(on(1), [*theirs, on(1)], "consolidation", sites=sites).state.round == 2


@pytest.mark.proves("stealth-infiltration")
def test_a_unit_that_can_deploy_in_a_vacant_position_may_take_an_empty_floor():
    ours = [unit(rules={"ambushers": 1}, now={"where": "reserve"}), unit(44, 44)]
    battle = Battle(ours, [on(0), on(2)], "tactical", sites=TOWER, round=2)
    battle.pick("a1").do("arrive:1").roll(3).do("place:a1", pose=Pose(24, 24))
    assert (battle["a1"].site, battle["a1"].floor) == ("t1", 1)


@pytest.mark.parametrize(("face", "ruin"), [(1, "basic-cover"), (4, "light-cover"), (6, "light-cover")])
def test_a_scenarios_own_cover_can_be_shot_down_but_leaves_one_to_hold(face, ruin):
    battle = batter(site("heavy-cover", wounds=1, role="objective")).roll(6, 1, 1, 1).roll(face)
    assert (left(battle)[0], battle.play.site("t1").role) == (ruin, "objective")


def test_a_scenarios_own_cover_can_be_struck():
    fort = site("fortified-cover", role="objective")
    assert "batter:t1" in Battle(unit(24, 28.5, weapons=(RAM,)), on(0), "melee", sites=[fort]).options


def test_only_one_group_of_a_squad_strikes_a_cover():
    battle = Battle(unit(24, 29.3, weapons=(RAM,), groups=2), on(0), "melee", sites=[site("heavy-cover")])
    assert battle.options["batter:t1"].detail == "Ram: 4 dice, needs 3+"


def test_a_cover_that_friends_have_got_into_cannot_be_struck():
    battle = Battle([unit(24, 29.5, weapons=(RAM,)), on(2)], on(0, weapons=()), "melee", sites=TOWER)
    assert battle.decision.rule == "attack-roll"
