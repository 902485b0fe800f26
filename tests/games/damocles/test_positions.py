"""Getting into and out of Positions, and fighting over them."""

import pytest

from tests.games.damocles.arrange import HERO, Battle, site, unit
from tests.games.damocles.probes import FAR, archers, barred, idle, misses, shot
from wartable.games.damocles.profiles import Weapon

HILL, COVER = [site("smooth-hill")], [site("basic-cover")]
WIDE = [site("heavy-cover", rooms=(2,))]
SEEN = {"now": {"last_active": 1}}  # so that it is not hiding
NEXT_DOOR = [site("light-cover"), site("light-cover", 24, 18.5)]


def model(*at, base=25, **more):
    return unit(*at, models=1, wounds=8, base=(base, base), **more)


@pytest.mark.proves("enter", "safe")
def test_a_unit_with_m_enough_for_its_whole_base_enters_with_no_roll():
    battle = Battle(unit(24, 30.5), FAR, sites=HILL).pick("a1").do("enter:t1:0")
    assert (battle["a1"].site, battle.asking) == ("t1", (1, "move"))


@pytest.mark.proves("enter")
@pytest.mark.parametrize(("ours", "theirs"), [(unit(24, 35), FAR), (unit(24, 31), model(inside="t1"))])
def test_a_position_cannot_be_entered_from_beyond_m_or_while_an_enemy_holds_it(ours, theirs):
    assert barred(Battle(ours, theirs, sites=HILL).pick("a1"))["enter:t1:0"] == "enter"


@pytest.mark.proves("safe")
def test_with_too_little_m_a_unit_enters_on_a_4_and_after_a_failure_with_no_roll():
    def attempt(face):
        return Battle(unit(24, 30, move=3), FAR, sites=HILL).pick("a1").do("enter:t1:0").roll(face)

    assert attempt(4)["a1"].site == "t1"
    battle = attempt(3)
    assert (battle["a1"].site, battle["a1"].moved) == (None, True)
    assert idle(battle, 2, "movement").pick("a1").do("enter:t1:0")["a1"].site == "t1"


@pytest.mark.proves("enter")
def test_those_inside_are_measured_from_the_positions_base():
    hill, theirs = [site("smooth-hill", rooms=(2,))], model(inside="t1")
    assert shot(archers(24, 35.5), theirs, sites=hill) == "4+"  # 6″ from the hill, and 9″ from the model
    assert set(misses(Battle(unit(24, 30.5), theirs, "melee", sites=hill))) == {"a1", "b1"}


@pytest.mark.proves("enter", "bursting-in")
def test_a_move_may_enter_a_position_beside_an_enemy_and_so_engages_it():
    battle = Battle(unit(24, 30), unit(24, 19), sites=HILL).pick("a1").do("enter:t1:0")
    assert set(misses(idle(battle, 1, "melee"))) == {"a1", "b1"}


@pytest.mark.proves("bursting-in")
def test_a_charge_may_end_in_a_position_next_to_its_targets():
    ours = unit(24, 32.5, weapons=(Weapon("Lances", 1, impact=-2),))  # 8″ takes its whole base inside
    battle = Battle(ours, unit(inside="t2", dodge=2, **SEEN), sites=NEXT_DOOR).pick("a1").do("burst:t1")
    assert battle["a1"].site == "t1"
    assert misses(idle(battle, 1, "melee"))["a1"] == (4, "2+")


@pytest.mark.proves("bursting-in")
def test_nobody_bursts_in_on_a_position_that_its_category_cannot_charge():
    sites = [site("light-cover"), site("heavy-cover", 24, 18.5)]
    options = Battle(unit(24, 30, category="rider"), unit(inside="t2"), sites=sites).pick("a1").options
    assert ("enter:t1:0" in options, "burst:t1" in options) == (True, False)


@pytest.mark.proves("bursting-in")
@pytest.mark.parametrize(("dice", "inside", "charged"), [((3, 4), "t1", ("b1",)), ((4, 4), None, ("b2",))])
def test_bursting_in_past_a_closer_enemy_takes_a_hard_control_roll(dice, inside, charged):
    theirs = [unit(inside="t2"), unit(32, 30, now={"activated": True})]
    battle = Battle(unit(24, 32), theirs, sites=NEXT_DOOR).pick("a1").do("burst:t1").roll(*dice)
    assert (battle["a1"].site, battle["a1"].charged) == (inside, charged)


@pytest.mark.proves("leave")
def test_a_unit_that_leaves_ends_wholly_outside():
    battle = Battle(unit(inside="t1"), FAR, sites=HILL).pick("a1")
    assert not battle.allows("move", (24, 20))
    assert battle.do("move", (24, 19.5))["a1"].site is None


@pytest.mark.proves("leave")
def test_a_unit_may_leave_by_charging():
    battle = Battle(unit(inside="t1"), unit(24, 13), sites=HILL).pick("a1").do("charge:b1")
    assert (battle["a1"].site, battle["a1"].at) == (None, pytest.approx((24, 17)))


@pytest.mark.proves("leave")
def test_a_unit_may_leave_for_an_adjacent_position_only_if_that_is_vacant():
    battle = Battle(model(inside="t1"), FAR, sites=NEXT_DOOR).pick("a1").do("enter:t2:0")
    assert battle["a1"].site == "t2"
    battle = Battle([model(inside="t1"), model(inside="t2")], FAR, sites=NEXT_DOOR).pick("a1")
    assert barred(battle)["enter:t2:0"] == "leave"


@pytest.mark.proves("clumsy-exit")
def test_with_less_m_than_its_base_is_wide_a_unit_leaves_on_a_4_and_after_a_failure_with_no_roll():
    def attempt(face):
        return Battle(unit(inside="t1", move=3), FAR, sites=HILL).pick("a1").do("move", (24, 19.5)).roll(face)

    assert attempt(4)["a1"].site is None
    battle = attempt(3)
    assert (battle["a1"].site, battle["a1"].moved) == ("t1", True)
    assert idle(battle, 2, "movement").pick("a1").do("move", (24, 19.5))["a1"].site is None


@pytest.mark.proves("cross")
@pytest.mark.parametrize("kind", ["smooth-hill", "light-cover"])
def test_a_smooth_hill_or_light_cover_is_crossed_for_1_m_and_without_stopping(kind):
    battle = Battle(unit(24, 29, move=11), FAR, sites=[site(kind)]).pick("a1")
    assert battle.allows("move", (24, 19))
    assert (battle.refusal("move", (24, 18.5)), battle.refusal("move", (24, 21))) == ("cross", "enter")


@pytest.mark.proves("cross")
@pytest.mark.parametrize(("kind", "theirs"), [("basic-cover", FAR), ("smooth-hill", model(inside="t1"))])
def test_no_other_position_can_be_crossed_nor_one_that_an_enemy_holds(kind, theirs):
    assert not Battle(unit(24, 31, move=20), theirs, sites=[site(kind)]).pick("a1").allows("move", (24, 17))


@pytest.mark.proves("capacity")
@pytest.mark.parametrize(
    ("rooms", "comer", "inside", "fits"),
    [
        (1, [unit(24, 30), unit(like=HERO, joins="a1")], [], True),
        (1, [unit(24, 30)], [model(inside="t1")], False),
        (1, [unit(24, 30, groups=2)], [], False),
        (2, [unit(24, 31, groups=2)], [], True),
        (2, [unit(24, 30)], [unit(inside="t1")], True),
        (1, [model(24, 30, base=50)], [model(inside="t1", base=60)], True),  # 40% and 60%
        (1, [model(24, 30, base=60)], [model(inside="t1", base=60)], False),
    ],
)
def test_each_room_holds_a_group_with_its_characters_or_a_mix_of_models(rooms, comer, inside, fits):
    battle = Battle(comer + inside, FAR, sites=[site("smooth-hill", rooms=(rooms,))]).pick("a1")
    assert "enter:t1:0" in battle.options if fits else barred(battle)["enter:t1:0"] == "capacity"


@pytest.mark.proves("infiltration")
def test_an_adjacent_enemy_may_enter_a_position_that_is_half_full_or_less():
    battle = Battle(unit(24, 29.5), unit(inside="t1"), "consolidation", sites=WIDE)
    assert battle.pick("a1").do("infiltrate:t1:0")["a1"].site == "t1"


@pytest.mark.proves("infiltration")
@pytest.mark.parametrize(
    "theirs",
    [[unit(inside="t1"), model(inside="t1")], [unit(inside="t1"), unit(27, 29)]],
    ids=["over half full", "engaged outside"],
)
def test_no_unit_infiltrates_a_fuller_position_or_while_engaged_with_an_enemy_outside(theirs):
    assert (
        Battle(model(24, 28.2), theirs, "consolidation", sites=WIDE).state.round == 2
    )  # it had nothing to do


@pytest.mark.proves("infiltration")
def test_infiltrators_may_fill_a_position_up_to_its_capacity():
    battle = Battle([model(24, 28), model(24, 20)], unit(inside="t1"), "consolidation", sites=WIDE)
    battle.pick("a1").do("infiltrate:t1:0").pick("a2").do("infiltrate:t1:0")
    assert (battle["a1"].site, battle["a2"].site) == ("t1", "t1")


@pytest.mark.proves("pragmatic-split")
def test_a_squad_of_two_groups_may_split_so_that_one_infiltrates():
    battle = Battle(unit(24, 30.3, groups=2), unit(inside="t1"), "consolidation", sites=WIDE).pick("a1")
    assert "infiltrate:t1:0" not in battle.options
    battle.do("split-in:t1")
    while battle.state.phase == "consolidation":
        battle.do(next(iter(battle.options)))
    halves = {(half.site, half.groups, half.wounds) for half in battle.play.present(0)}
    assert halves == {("t1", 1, 24), (None, 1, 24)}


@pytest.mark.proves("enemy-in-the-compound")
def test_between_enemies_in_one_cover_the_defence_is_only_1_better():
    fort = [site("fortified-cover", rooms=(2,))]
    battle = Battle(unit(inside="t1", **SEEN), unit(inside="t1", **SEEN), "melee", sites=fort)
    assert misses(battle) == {"a1": (4, "5+"), "b1": (4, "5+")}


@pytest.mark.proves("narrow-pass")
def test_only_one_group_of_a_squad_strikes_into_a_position():
    assert misses(Battle(unit(24, 29.3, groups=2), unit(inside="t1"), "melee", sites=HILL))["a1"][0] == 4


@pytest.mark.proves("narrow-pass")
def test_the_other_group_may_strike_another_unit():
    battle = Battle(unit(24, 29.3, groups=2), [unit(inside="t1"), unit(28.8, 28)], "melee", sites=HILL)
    bins = {bin.id: bin.high for bin in battle.options["split"].bins}
    assert (battle.options["split"].pool, bins) == (8, {"b1": 4, "b2": 8})


@pytest.mark.proves("narrow-pass")
def test_only_one_entity_of_a_position_strikes_each_unit_outside():
    ours = [unit(inside="t1"), unit(inside="t1")]
    assert set(misses(Battle(ours, unit(24, 18.5), "melee", sites=WIDE))) == {"a1", "b1"}
    assert misses(Battle(unit(inside="t1", groups=2), unit(24, 18.5), "melee", sites=WIDE))["a1"][0] == 4


@pytest.mark.proves("strongest-at-the-gates")
def test_the_defender_of_a_position_picks_who_meets_a_melee_attack():
    theirs = [unit(inside="t1", **SEEN), unit(inside="t1", toughness=5, **SEEN)]
    battle = Battle(unit(24, 29.5), theirs, "melee", sites=WIDE)
    assert battle.asking == (1, "strongest-at-the-gates")
    assert misses(battle.pick("b2"))["a1"] == (4, "6+")


@pytest.mark.proves("strongest-at-the-gates")
def test_a_shooter_picks_its_own_target_in_a_position():
    theirs = [unit(inside="t1", **SEEN), unit(inside="t1", **SEEN)]
    battle = Battle(archers(24, 33), theirs, "shooting", sites=WIDE).pick("a1").do("shoot:1:b2")
    assert battle.roll(6, 6, 1, 1)["b2"].wounds == 22


def sally(**theirs):
    """The enemy is 2″ away, and a charge of 3″ cannot get a tray out and round to it."""
    ours = archers(inside="t1", move=1, **SEEN)
    return Battle(ours, [unit(24, 17.5, **theirs), FAR], sites=COVER, asks=False).pick("a1")


@pytest.mark.proves("make-an-exit")
def test_a_unit_with_no_room_to_charge_out_strikes_from_inside_and_comes_out_if_its_target_falls():
    battle = sally(has=2, points=50)
    assert "charge:b1" not in battle.options
    battle.do("sally:b1").roll(6, 6, 1, 1)
    assert (battle["b1"].where, battle["a1"].site, battle["a1"].moved) == ("destroyed", None, True)
    assert battle["a1"].at == pytest.approx((24, 19.5))


@pytest.mark.proves("make-an-exit")
def test_a_target_that_survives_a_sally_strikes_back_past_the_cover_and_the_unit_does_no_more():
    battle = sally().do("sally:b1").roll(1, 1, 1, 1).do("opportunity:b1:1").roll(1, 1, 1, 1)
    assert battle.events("attack-roll")[-1].working.needs == "needs 5+"  # 4, and 1 for an opportunity attack
    assert (battle["a1"].site, battle.hold().state.round) == ("t1", 2)


@pytest.mark.proves("hiding")
@pytest.mark.parametrize(
    ("kind", "now", "needs"),
    [
        ("light-cover", {}, "5+"),
        ("light-cover", {"last_active": 1}, "5+"),
        ("light-cover", {"last_active": 2}, "3+"),
        ("light-cover", {"last_active": 3}, "3+"),
        ("smooth-hill", {}, "2+"),
    ],
)
def test_a_unit_in_a_cover_that_has_only_held_this_round_and_last_has_plus_2_defence(kind, now, needs):
    theirs = unit(inside="t1", dodge=2, toughness=2, now=now)
    assert shot(archers(24, 32), theirs, sites=[site(kind)], round=3) == needs


@pytest.mark.proves("hiding")
def test_a_unit_stops_hiding_when_it_acts():
    battle = Battle(archers(inside="t1"), archers(24, 16), "shooting", sites=[site("light-cover")])
    battle.pick("a1").do("shoot:1:b1").hold().roll(1, 1, 1, 1)
    assert battle.pick("b1").needs("shoot:1:a1") == "5+"


@pytest.mark.proves("entrenched")
def test_an_entrenched_unit_has_half_its_a_and_plus_1_defence():
    battle = Battle(unit(inside="t1"), unit(24, 19.5), "tactical", sites=COVER).pick("a1").do("entrench")
    assert misses(idle(battle, 1, "melee")) == {"a1": (2, "4+"), "b1": (4, "6+")}


@pytest.mark.proves("entrenched", "hiding")
def test_entrenching_adds_nothing_to_hiding():
    theirs = unit(inside="t1", dodge=2, toughness=2, now={"entrenched": True})
    assert shot(archers(24, 32), theirs, sites=COVER) == "5+"


@pytest.mark.proves("entrenched")
def test_an_enemy_that_gets_in_ends_the_entrenchment_and_nobody_entrenches_beside_it():
    theirs = unit(inside="t1", now={"entrenched": True})
    battle = Battle(unit(24, 29.5), theirs, "consolidation", sites=WIDE).pick("a1").do("infiltrate:t1:0")
    assert not battle["b1"].entrenched
    assert battle.roll(6).roll(1).state.phase == "movement"  # nobody had anything to do in the Tactical phase
