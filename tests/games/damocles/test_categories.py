"""Formations, riders, skirmishers, artillery and Titans. Their terrain limits are tested with the terrain."""

import pytest
from msgspec import structs

from tests.games.damocles.arrange import BOWS, NORTH, POST, SOUTH, SQUAD, Battle, site, unit

FAR = unit(4, 4, like=POST)
BUSY = {"activated": True}  # so it cannot react
RIDERS = structs.replace(SQUAD, category="rider", models=3)  # 18 W
ON_FOOT = structs.replace(SQUAD, models=3, wounds=3)  # 9 W
BEASTS = structs.replace(SQUAD, name="Beasts", category="monster", models=3, wounds=9)  # 27 W
SKIRMISHERS = structs.replace(SQUAD, keywords=("skirmisher",))
TITAN = structs.replace(SQUAD, category="titan", models=1, wounds=10, base=(102, 102))


def formed(formation, x=24, y=24, **more):
    return unit(x, y, groups=2, now={"formation": formation}, **more)


def reaches(battle, inches):
    x, y = battle["a1"].at
    return battle.allows("move", (x, y - inches)) and not battle.allows("move", (x, y - inches - 0.1))


@pytest.mark.proves("formation", "infantry", "rider", "skirmisher")
@pytest.mark.parametrize(
    ("ours", "others"),
    [
        (unit(groups=2), {"column", "square"}),
        (unit(groups=2, like=RIDERS), {"column", "triangle"}),
        (unit(groups=2, like=SKIRMISHERS), set()),
        (unit(groups=2, category="monster"), set()),
    ],
)
def test_infantry_and_riders_of_two_groups_start_in_line_and_skirmishers_have_no_formation(ours, others):
    battle = Battle(ours, FAR, "tactical").pick("a1")
    assert {id.removeprefix("formation:") for id in battle.options if id.startswith("formation")} == others
    assert battle["a1"].formation == "line" * bool(others)


@pytest.mark.proves("formation")
def test_a_change_of_formation_costs_2_m_that_round_and_needs_the_squad_to_be_unengaged():
    battle = Battle(formed("square"), FAR, "tactical").pick("a1").do("formation:line")
    assert reaches(battle.pick("a1"), 4)
    assert reaches(battle.skip_to(2, "movement").pick("a1"), 6)
    assert Battle(formed("square"), unit(24, 19), "tactical").state.phase == "movement"


@pytest.mark.proves("line")
@pytest.mark.parametrize("category", ["infantry", "rider"])
@pytest.mark.parametrize(
    ("x", "formation", "where"), [(30.6, "line", "table"), (30.7, "line", "fled"), (30, "column", "fled")]
)
def test_a_line_within_an_inch_of_two_other_lines_has_1_more_b(category, x, formation, where):
    ours = [formed("line", has=37, bravery=5, category=category), formed("line", 18), formed(formation, x)]
    battle = Battle(ours, unit(24, 14, weapons=(BOWS,)), "shooting").shoot("b1", "a1").hit(1)
    assert battle.roll(5)["a1"].where == where


@pytest.mark.proves("column")
def test_a_column_has_3_more_m_except_to_charge():
    battle = Battle(formed("column"), unit(37, 22)).pick("a1")
    assert reaches(battle, 9)
    assert battle.refusal("charge:b1") == "charge"


@pytest.mark.proves("column")
def test_a_column_is_encircled():
    battle = Battle(formed("column", has=36), unit(24, 19, like=POST), "melee")
    assert (battle.dice, len(battle.events("column"))) == (4, 1)


@pytest.mark.proves("square")
def test_a_square_cannot_move_has_no_rear_and_takes_a_rout_die_fewer():
    battle = Battle(formed("square", has=25), unit(24, 34, NORTH, weapons=(BOWS,)))
    assert battle.asking == (1, "move")
    battle.hold().shoot("b1", "a1").hit(1)
    assert (battle.needed(), battle.asking[1], battle.dice) == ("4+", "rout-roll", 1)


@pytest.mark.proves("triangle")
def test_a_triangle_strikes_at_plus_1_while_charging_and_is_struck_at_plus_1_when_not():
    battle = Battle(formed("triangle", category="rider"), unit(24, 14, now=BUSY), held=(False, True))
    battle.pick("a1").do("charge:b1").skip_to(3, "tactical")
    needs = [(event.seat, event.working.needs[-2:]) for event in battle.events("attack-roll")]
    assert needs == [(0, "3+"), (1, "4+"), (0, "4+"), (1, "3+")]


@pytest.mark.proves("fierce-charge")
def test_riders_charge_twice_their_m_and_double_their_a_that_round():
    assert not Battle(unit(like=RIDERS), unit(24, 7.9)).pick("a1").allows("charge:b1")
    battle = Battle(unit(like=RIDERS), unit(24, 8, like=POST), held=(False, True)).pick("a1").do("charge:b1")
    assert (battle.dice, battle.skip_to(2, "melee").dice) == (6, 3)


def dismounted(theirs=FAR, **ours):
    return Battle(unit(like=RIDERS, on_foot=ON_FOOT, **ours), theirs, "tactical").pick("a1").do("dismount")


@pytest.mark.proves("dismount")
def test_riders_with_18_w_dismount_with_9_lose_4_and_remount_with_14_once_in_a_battle():
    battle = dismounted(unit(24, 16, weapons=(BOWS,)))
    assert (battle["a1"].wounds, battle.play.profile(battle["a1"]).category) == (9, "infantry")
    battle.skip_to(1, "shooting").shoot("b1", "a1").hit(4).skip_to(2, "tactical").pick("a1").do("remount")
    assert (battle["a1"].wounds, battle.play.profile(battle["a1"]).category) == (14, "rider")
    assert battle.skip_to(3, "tactical").state.phase == "movement"


@pytest.mark.proves("dismount")
@pytest.mark.parametrize(("has", "remounts"), [(10, True), (9, False)])
def test_riders_with_no_more_w_than_they_have_on_foot_cannot_remount(has, remounts):
    assert (dismounted(has=has).skip_to(2, "tactical").state.phase == "tactical") == remounts


@pytest.mark.proves("dismount")
def test_riders_cannot_dismount_beside_an_enemy_nor_remount_in_a_position_that_they_entered_earlier():
    assert Battle(unit(like=RIDERS, on_foot=ON_FOOT), unit(24, 19), "tactical").state.phase == "movement"
    ours = unit(like=RIDERS, on_foot=ON_FOOT, inside="t1")
    battle = Battle(ours, FAR, "tactical", sites=[site("light-cover")]).pick("a1").do("dismount")
    assert not battle.skip_to(2, "tactical").pick("a1").allows("remount")


@pytest.mark.proves("dismount")
def test_a_squad_that_splits_on_foot_remounts_with_no_more_w_than_it_had():
    battle = dismounted(groups=2, has=28).skip_to(2, "tactical").pick("a1").do("split").do("turn").do("turn")
    battle.skip_to(3, "tactical").pick("a1").do("remount").pick("u1").do("remount")
    assert [half.wounds for half in battle.play.army(0)] == [14, 14]


def unsaddled(has):
    ours = unit(like=RIDERS, wounds=12, has=has, on_foot=ON_FOOT, mount=BEASTS)
    return Battle(ours, FAR, "tactical").pick("a1").do("dismount")


@pytest.mark.proves("monstrous-mounts")
def test_riders_of_monsters_become_two_units_that_share_their_losses_and_are_slow_to_move():
    battle = unsaddled(28)
    parts = [(part.at, part.wounds) for part in battle.play.army(0)]
    assert parts == [(pytest.approx((22, 24)), 9 - 2), (pytest.approx((26, 24)), 27 - 6)]
    assert reaches(battle.pick("a1"), 3)
    assert (battle.do("move", (22, 22)).asking[1], battle.dice) == ("control-roll", 2)


@pytest.mark.proves("monstrous-mounts")
@pytest.mark.parametrize(("losses", "left", "asked"), [((0, 2), 34, "move"), ((2, 8), 26, "rout-roll")])
def test_riders_remount_their_monsters_adding_their_losses_and_test_if_worse_off_than_either(
    losses, left, asked
):
    battle = unsaddled(36)
    for id, wounds in zip(("a1", "u1"), losses, strict=True):
        battle.overrule("wounds", id, value=-wounds)
    battle.skip_to(2, "tactical").pick("a1").do("remount:u1")
    assert (battle["a1"].wounds, battle.asking[1], len(battle.play.army(0))) == (left, asked, 1)


@pytest.mark.proves("monstrous-mounts")
def test_riders_cannot_mount_a_different_number_of_monsters():
    battle = unsaddled(36).overrule("wounds", "u1", value=-9)
    assert battle.skip_to(2, "tactical").state.phase == "movement"


@pytest.mark.proves("harassment", "skirmisher")
def test_skirmishers_may_shoot_to_their_rear_with_the_defence_1_better_and_then_face_their_target():
    battle = Battle(unit(like=SKIRMISHERS, weapons=(BOWS,)), unit(24, 32, NORTH), "shooting").shoot(
        "a1", "b1"
    )
    assert (battle.miss().needed(), battle["a1"].body.facing) == ("5+", SOUTH)


def charged(y=14, others=(), **theirs):
    return Battle(unit(), [unit(24, y, like=SKIRMISHERS, **theirs), *others]).pick("a1").do("charge:b1")


@pytest.mark.proves("charge-and-retreat")
@pytest.mark.parametrize(
    ("y", "theirs", "may"), [(14, {}, True), (16, {}, False), (14, {"now": {"moved": True}}, False)]
)
def test_skirmishers_may_run_from_a_charge_if_they_have_not_moved_and_would_get_out_of_its_reach(
    y, theirs, may
):
    assert charged(y, move=4, **theirs).allows("run") == may


@pytest.mark.proves("charge-and-retreat")
def test_running_takes_a_hard_control_roll_and_the_charger_may_follow_its_full_distance():
    assert charged().do("run").roll(4, 4)["a1"].at == pytest.approx((24, 18))
    battle = charged().do("run").roll(3, 4).do("follow")
    assert (battle["b1"].at, battle["a1"].at) == (pytest.approx((24, 8)), pytest.approx((24, 16)))


@pytest.mark.proves("charge-and-retreat")
def test_a_follower_that_ends_within_an_inch_of_another_enemy_has_charged_it():
    battle = charged(others=[unit(28, 14)]).do("run").roll(3, 4).do("follow")
    assert battle.skip_to(1, "melee").events("charge-and-retreat")[-1].text.endswith("into Squad 2.")
    assert battle.state.phase == "melee"


@pytest.mark.proves("charge-and-retreat")
@pytest.mark.parametrize(("faces", "y"), [((3, 4), 24), ((4, 4), 16)])
def test_the_charger_may_do_something_else_on_a_hard_control_roll(faces, y):
    battle = charged().do("run").roll(3, 4).do("call-off").roll(*faces)
    assert (battle["a1"].at[1], battle["b1"].at[1]) == pytest.approx((y, 8))
    assert (battle.decision.piece == "a1") == (y == 24)


@pytest.mark.proves("attack-manoeuvre")
def test_mounted_skirmishers_may_move_their_m_before_they_charge_on_a_hard_control_roll():
    def tried(*faces):
        ours = unit(24, 40, like=SKIRMISHERS, category="rider")
        return Battle(ours, unit(24, 18, now=BUSY)).pick("a1").do("manoeuvre").roll(*faces)

    assert tried(3, 4).do("move", (24, 34)).do("charge:b1")["a1"].at == pytest.approx((24, 22))
    assert (tried(4, 4)["a1"].at, tried(4, 4).asking) == ((24, 40), (1, "move"))


@pytest.mark.proves("artillery")
@pytest.mark.parametrize(("y", "moves", "shoots"), [(16, False, True), (16, True, False), (21, False, False)])
def test_artillery_cannot_shoot_after_moving_nor_with_an_enemy_within_an_inch(y, moves, shoots):
    ours = unit(category="artillery", models=1, weapons=(BOWS,))
    battle = Battle(ours, unit(24, y, like=POST), held=(False, True)).pick("a1")
    assert ((battle.do("move", (24, 23)) if moves else battle.hold()).state.phase == "shooting") == shoots


@pytest.mark.proves("titan")
@pytest.mark.parametrize(("foe", "held"), [(SQUAD, False), (TITAN, True)])
def test_only_a_titan_can_stop_a_titan_charging_or_strike_it_as_it_moves(foe, held):
    battle = Battle(unit(like=TITAN), [unit(28.5, 24, like=foe), unit(22, 14)]).pick("a1")
    assert battle.allows("charge:b2") != held
    assert (battle.do("move", (20, 24)).asking[1] == "opportunity-attack") == held


@pytest.mark.proves("titanic-strikes")
def test_a_titan_strikes_at_plus_1():
    assert Battle(unit(like=TITAN), unit(24, 19.5, like=POST), "melee").miss().needed() == "3+"
