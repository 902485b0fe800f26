"""Ranks, charging, encirclement, the order of rout rolls, and consolidation."""

import pytest

from tests.games.damocles.arrange import EAST, HERO, NORTH, POST, SOUTH, SWORDS, Battle, arms, unit
from wartable.games.damocles.profiles import Weapon
from wartable.table import along

SPARE = unit(4, 4, like=POST, points=200)  # so that the battle goes on, and nobody is Glorious
ENGAGED = {"began_engaged": True, "was_engaged": True, "cannot_charge": True}


def post(x=24, y=20, **more):
    return unit(x, y, like=POST, **more)


def brawl(ours, theirs, **options):
    """Both strike at once with 24 dice. Each of `ours` and `theirs` is the W that the unit has, and its B."""
    (a, own), (b, other) = ours, theirs
    one, two = (
        unit(has=a, bravery=own, weapons=arms(24)),
        unit(24, 20, has=b, bravery=other, weapons=arms(24)),
    )
    return Battle([one, unit(44, 44, points=200)], [two, SPARE], "melee", **options)


@pytest.mark.proves("melee")
@pytest.mark.parametrize(("rank", "answers"), [(2, False), (3, True)])
def test_a_lower_rank_strikes_first_and_equal_ranks_strike_at_the_same_moment(rank, answers):
    battle = Battle(unit(weapons=arms(24, rank=rank)), [unit(24, 20), SPARE], "melee").hit(24)
    assert (battle.asking == (1, "attack-roll") and battle.dice == 4) == answers


@pytest.mark.proves("melee")
def test_rout_rolls_come_before_the_next_rank():
    battle = Battle(unit(weapons=arms(6, rank=1)), [unit(24, 20, bravery=6), SPARE], "melee").hit(6).roll(6)
    assert (battle["b1"].where, battle.asking) == ("fled", (0, "consolidation"))


@pytest.mark.proves("melee")
def test_the_players_take_turns_to_pick_a_melee_and_whoever_picked_it_assigns_first():
    sides = [[unit(x, y) for x in (8, 24, 40)] for y in (24, 20)]
    battle = Battle(*sides, "melee").do("melee:a2")
    assert battle.asking == (0, "attack-roll")
    assert battle.miss().miss().asking == (1, "melee")
    assert battle.do("melee:a3").asking == (1, "attack-roll")


@pytest.mark.proves("melee")
@pytest.mark.parametrize(("y", "fights"), [(19, True), (18.9, False)])
def test_a_unit_strikes_enemies_within_an_inch(y, fights):
    assert (Battle(unit(), post(24, y), "melee").state.phase == "melee") == fights


@pytest.mark.proves("melee")
@pytest.mark.parametrize(("y", "struck"), [(20, "b2"), (10, "b1")])
def test_a_unit_strikes_to_its_rear_only_with_no_enemy_in_its_front(y, struck):
    assert Battle(unit(), [post(24, 28), post(24, y)], "melee").hit(1)[struck].wounds == 23


@pytest.mark.proves("splitting-dice")
def test_melee_dice_may_be_shared_among_targets_before_any_is_rolled():
    battle = Battle(unit(), [post(21.5, 20.5), post(26.5, 20.5)], "melee")
    battle.do("split", shares=(("b1", 1), ("b2", 3))).roll(6).roll(6, 6, 1)
    assert (battle["b1"].wounds, battle["b2"].wounds) == (23, 22)


@pytest.mark.proves("melee-weapons")
def test_a_squad_strikes_with_one_main_weapon_and_with_a_secondary_one_at_its_own_rank():
    weapons = (SWORDS, Weapon("Axes", 2, rank=2), Weapon("Hooves", 3, rank=4, secondary=True))
    battle, order = Battle(unit(weapons=weapons), unit(24, 20), "melee").do("weapon:2"), []
    while battle.state.phase == "melee":
        order.append((battle.asking[0], battle.dice))
        battle.miss()
    assert order == [(0, 8), (1, 4), (0, 12)]


@pytest.mark.proves("charging")
@pytest.mark.parametrize(
    ("ours", "charging"), [({}, True), ({"has": 13}, True), ({"has": 12}, False), ({"now": ENGAGED}, False)]
)
def test_a_charger_is_not_charging_if_it_is_destabilized_or_began_the_round_engaged(ours, charging):
    battle = Battle(
        unit(rules={"rage": 1}, **ours), post(24, 14, now={"activated": True}), held=(False, True)
    )
    assert bool(battle.pick("a1").do("charge:b1").skip_to(2, "tactical").events("rage")) == charging


@pytest.mark.proves("charging")
@pytest.mark.parametrize(("y", "charging"), [(23, True), (25, False)])
def test_a_unit_that_moved_towards_the_enemy_that_then_engages_it_is_charging(y, charging):
    battle = Battle(unit(rules={"rage": 1}), post(24, 14)).pick("a1").do("move", (24, y))
    assert bool(battle.pick("b1").do("charge:a1").skip_to(2, "tactical").events("rage")) == charging


@pytest.mark.proves("better-condition")
@pytest.mark.parametrize(("ours", "theirs", "needs"), [(24, 18, "3+"), (18, 18, "4+"), (18, 24, "4+")])
def test_the_defence_is_1_worse_against_an_attacker_in_a_better_condition(ours, theirs, needs):
    assert Battle(unit(has=ours), post(has=theirs), "melee").miss().needed() == needs


@pytest.mark.proves("encircled")
def test_an_enemy_in_its_rear_makes_a_shaken_unit_count_as_destabilized():
    battle = Battle(unit(has=18), [post(), post(24, 28, facing=NORTH)], "melee")
    assert (battle.dice, len(battle.events("encircled"))) == (2, 1)


@pytest.mark.proves("encircled", "disorganized")
def test_an_encircled_unit_strikes_no_sooner_than_rank_3_and_loses_its_stable_bonuses():
    theirs = [unit(24, 20, has=6, weapons=arms(8, rank=2)), post(24, 28, facing=NORTH)]
    battle = Battle(unit(weapons=arms(4, rank=1)), theirs, "melee")
    assert battle.asking == (1, "attack-roll")
    assert (battle.miss().miss().needed(), len(battle.events("disorganized"))) == ("4+", 1)


@pytest.mark.proves("disorganized")
def test_a_charger_that_is_then_encircled_loses_its_charge_bonuses():
    battle = Battle(
        unit(rules={"rage": 1}), [post(24, 15, now={"activated": True}), post(24, 30, facing=NORTH)]
    )
    battle.pick("a1").do("charge:b1").pick("b2").do("charge:a1").skip_to(2, "tactical")
    assert battle.events("attack-roll") and not battle.events("rage")


@pytest.mark.proves("encircled")
@pytest.mark.parametrize(("y", "escapes"), [(20, False), (10, True)])
def test_an_encircled_unit_cannot_move_with_several_enemies_within_an_inch(y, escapes):
    assert Battle([unit(), unit(44, 44)], [post(24, 28), post(24, y)]).allows("unit:a1") == escapes


@pytest.mark.proves("under-siege")
@pytest.mark.parametrize(
    ("angles", "besieged"), [((0, 120, 240), True), ((0, 85, 170), False), ((90, 270), False)]
)
def test_a_unit_with_no_rear_is_encircled_if_every_line_through_it_has_enemies_on_both_sides(
    angles, besieged
):
    theirs = [post(*along((24, 24), angle, 5)) for angle in angles]
    battle = Battle(unit(groups=2, has=36, now={"formation": "square"}), theirs, "melee").do("strike:b1")
    assert (battle.dice, bool(battle.events("under-siege"))) == (4 if besieged else 8, besieged)


@pytest.mark.proves("energy-of-despair")
def test_an_encircled_unit_that_holds_takes_no_more_rout_rolls_and_is_exalted_until_it_is_freed():
    theirs = [unit(24, 28, NORTH, weapons=arms(12, rank=1)), SPARE]
    battle = Battle(unit(weapons=arms(8)), theirs, "melee").hit(12).roll(1, 2, 2)
    assert (battle.asking, battle.dice) == ((0, "attack-roll"), 8 / 2 * 1.5)
    battle.miss().pick("a1").do("face:b1").skip_to(2, "melee")
    assert battle.miss().dice == 8 / 2


@pytest.mark.proves("rout-order")
@pytest.mark.parametrize(
    ("ours", "dealt", "taken", "first"),
    [(24, 12, 6, "b1"), (24, 6, 12, "a1"), (24, 7, 6, "b1"), (24, 6, 7, "a1"), (13, 12, 2, "b1")],
)
def test_the_unit_that_owes_more_rout_rolls_goes_first_and_then_the_one_with_fewer_w(
    ours, dealt, taken, first
):
    assert brawl((ours, 8), (24, 8)).hit(dealt).hit(taken).decision.piece == first


@pytest.mark.proves("rout-order", "superiority-roll")
@pytest.mark.parametrize(("rolls", "first"), [([(1, 4)], "a1"), ([(1, 2)], "b1"), ([(1, 3), (6, 6)], "b1")])
def test_between_equals_the_loser_of_a_superiority_roll_on_b_goes_first(rolls, first):
    battle = brawl((24, 8), (24, 6)).hit(6).hit(6)
    for by_seat in rolls:
        assert battle.asking[1] == "superiority-roll"
        battle.roll(by_seat[battle.asking[0]]).roll(by_seat[battle.asking[0]])
    assert (battle.asking[1], battle.decision.piece) == ("rout-roll", first)


@pytest.mark.proves("victorious")
@pytest.mark.parametrize("dealt", [7, 24])
def test_a_unit_whose_enemies_have_all_fled_or_been_destroyed_takes_no_rout_roll(dealt):
    battle = brawl((24, 8), (24, 6)).hit(dealt).hit(6)
    assert (battle.roll(6) if dealt == 7 else battle).asking == (0, "consolidation")
    assert battle.events("victorious")


@pytest.mark.proves("victorious")
def test_neither_side_is_victorious_because_one_has_regrouped_out_of_the_melee():
    leader = unit(like=HERO, joins="b1", weapons=(), keywords=("character", "leader"))
    battle = Battle(unit(weapons=arms(12)), [unit(24, 20, weapons=arms(6)), leader], "melee").hit(12).hit(6)
    battle.roll(6, 6).roll(1, 2)
    assert (battle["b1"].at, battle.asking) == (pytest.approx((24, 17)), (0, "rout-roll"))
    assert battle.roll(1, 2).asking == (1, "rout-roll")


def freed(**ours):
    return Battle(unit(**ours), [post(has=1), SPARE], "melee").hit(1)


@pytest.mark.proves("consolidation")
def test_a_freed_unit_may_go_3_inches_towards_its_fallen_enemy_and_face_any_way():
    battle = freed().pick("a1")
    assert (
        battle.refusal("consolidation", (24, 20.9))
        == battle.refusal("consolidation", (26, 23))
        == "consolidation"
    )
    battle.do("consolidation", (24, 21), facing=SOUTH)
    assert (battle["a1"].at, battle["a1"].body.facing) == ((24, 21), SOUTH)


@pytest.mark.proves("consolidation")
@pytest.mark.parametrize(("move", "may"), [(3, True), (2, False)])
def test_consolidating_needs_m_3(move, may):
    assert (freed(move=move).state.phase == "consolidation") == may


@pytest.mark.proves("consolidation")
def test_a_unit_whose_enemy_has_moved_away_may_turn_and_the_one_that_left_may_not():
    battle = Battle(unit(now=ENGAGED), post(now=ENGAGED), held=(False, True))
    battle.pick("a1").do("move", (24, 29), facing=SOUTH)
    assert battle.asking == (1, "consolidation")
    assert (battle.pick("b1").do("turn", facing=EAST)["b1"].body.facing, battle.state.round) == (EAST, 2)


@pytest.mark.proves("reorientation")
@pytest.mark.parametrize(("base", "may"), [((50, 50), True), ((35, 50), False)])
def test_a_unit_on_a_round_base_with_no_enemy_in_front_may_turn_to_one_within_an_inch(base, may):
    battle = Battle(unit(models=1, base=base, weapons=()), post(24, 27.5, facing=NORTH), "melee")
    assert (battle.state.phase == "consolidation") == may
    if may:
        assert battle.pick("a1").do("face:b1")["a1"].body.facing == SOUTH
