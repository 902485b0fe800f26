"""Moves, charges, swaps and opportunity attacks."""

import pytest

from tests.games.damocles.arrange import BOWS, EAST, NORTH, POST, SOUTH, SWORDS, Battle, unit
from wartable.games.damocles.ground import gap

FAR = unit(4, 4, like=POST)
BUSY = {"activated": True}  # so it cannot react


def moving(ours, theirs=FAR, **options):
    return Battle(ours, theirs, **options).pick("a1")


def apart(battle, other="b1"):
    return pytest.approx(gap(battle.play, battle["a1"], battle[other]), abs=0.05)


@pytest.mark.proves("move")
def test_a_unit_moves_up_to_its_m_along_any_path_and_ends_facing_as_it_likes():
    battle = moving(unit())
    assert battle.refusal("move", (24, 21), (27.1, 21)) == "move"
    battle.do("move", (24, 21), (27, 21), facing=EAST)
    assert (battle["a1"].at, battle["a1"].body.facing) == ((27, 21), EAST)


@pytest.mark.proves("backward-move")
@pytest.mark.parametrize(
    ("groups", "way", "facing", "reach"),
    [(1, 1, SOUTH, 5), (1, 1, NORTH, 4), (1, -1, SOUTH, 5), (2, 1, SOUTH, 4), (2, 1, NORTH, 2)],
)
def test_going_to_the_rear_and_ending_faced_to_the_start_each_cost_1_m_for_each_group(
    groups, way, facing, reach
):
    battle = moving(unit(groups=groups))
    assert battle.allows("move", (24, 24 + way * reach), facing=facing)
    assert battle.refusal("move", (24, 24 + way * (reach + 0.1)), facing=facing) == "backward-move"


@pytest.mark.proves("passing-through", "infantry", "rider")
def test_crossing_friendly_infantry_and_riders_costs_an_inch_however_many_are_crossed():
    battle = moving([unit(move=14), unit(24, 20), unit(24, 16, category="rider")])
    assert battle.allows("move", (24, 11))
    assert battle.refusal("move", (24, 10.9)) == battle.refusal("move", (24, 13)) == "passing-through"


@pytest.mark.proves("passing-through", "vehicle", "monster")
@pytest.mark.parametrize("category", ["vehicle", "monster", "artillery", "titan"])
def test_no_other_friend_can_be_passed_through(category):
    battle = moving([unit(move=12), unit(24, 20, category=category, models=1)])
    assert battle.refusal("move", (24, 16)) == "passing-through"


@pytest.mark.proves("engagement-range")
def test_a_move_stays_over_an_inch_from_enemies_all_the_way():
    battle = moving(unit(move=14), unit(28.9, 18))
    assert battle.refusal("move", (24, 12)) == battle.refusal("move", (24, 18)) == "engagement-range"
    assert battle.allows("move", (23.8, 23), (23.8, 12))


@pytest.mark.proves("engagement-range")
def test_a_charge_may_come_within_an_inch_of_another_enemy_only_if_it_ends_there():
    beside = moving(
        unit(), [unit(24, 14, now=BUSY), unit(28.5, 17, now=BUSY, like=POST, models=1, base=(100, 100))]
    )
    assert beside.do("charge:b1").roll(1, 1)["a1"].at == pytest.approx((24, 18))
    gate = [unit(24, 12), unit(19.5, 21), unit(28.5, 21)]
    assert moving(unit(), gate).refusal("charge:b1") == "charge"


@pytest.mark.proves("opportunity-attack")
def test_one_enemy_strikes_a_unit_before_it_moves_off_with_the_defence_1_better_and_at_no_cost():
    theirs = [unit(24, 20, weapons=(BOWS, SWORDS)), unit(28, 23)]
    battle = moving(unit(), theirs).do("move", (22, 27))
    assert set(battle.options) == {"opportunity:b1:1", "opportunity:b2:1", "pass"}
    assert (battle.do("opportunity:b1:1")["a1"].at, battle.dice) == ((24, 24), 4)
    battle.roll(5, 5, 4, 4)
    assert (battle["a1"].wounds, battle["a1"].at, battle.asking) == (22, (22, 27), (1, "move"))
    assert "unit:b1" in battle.options and "unit:b1" in battle.skip_to(1, "shooting").options


@pytest.mark.proves("opportunity-attack")
def test_a_unit_that_an_opportunity_attack_routs_does_not_move():
    battle = moving([unit(has=19, bravery=3), unit(8, 40)], unit(24, 20, points=90)).do("move", (24, 27))
    assert battle.do("opportunity:b1:1").hit(1).roll(3)["a1"].where == "fled"
    assert battle.events("move") == []


@pytest.mark.proves("charge")
@pytest.mark.parametrize(("y", "reaches"), [(12, True), (11.9, False)])
def test_a_charge_reaches_m_plus_2_and_ends_in_contact(y, reaches):
    battle = moving(unit(), unit(24, y, now=BUSY))
    assert battle.allows("charge:b1") == reaches
    if reaches:
        assert apart(battle.do("charge:b1")) == 0


@pytest.mark.proves("charge")
def test_an_engaged_unit_cannot_charge():
    assert moving(unit(), [unit(29, 24), unit(24, 14)]).refusal("charge:b2") == "charge"


@pytest.mark.proves("charge")
@pytest.mark.parametrize(("move", "reaches"), [(6, False), (7, True)])
def test_a_charge_takes_the_shortest_way_round_what_is_in_it(move, reaches):
    """The gap is 8″, and the friendly vehicle adds about half an inch."""
    ours = [unit(move=move), unit(25, 20, category="vehicle", models=1)]
    battle = moving(ours, unit(24, 12, now=BUSY))
    assert battle.allows("charge:b1") == reaches
    if reaches:
        assert apart(battle.do("charge:b1")) == 0


@pytest.mark.proves("charge")
@pytest.mark.parametrize(("facing", "pinned", "then"), [(45, False, 90), (225, False, 225), (45, True, 45)])
def test_the_charger_faces_its_target_which_turns_too_if_it_was_free_and_is_met_in_front(
    facing, pinned, then
):
    ours = [unit(facing=300), unit(28 if pinned else 40, 14)]
    battle = moving(ours, unit(24, 14, facing, now=BUSY)).do("charge:b1")
    assert (battle["a1"].body.facing, battle["b1"].body.facing) == pytest.approx((NORTH, then))


@pytest.mark.proves("hard-target")
@pytest.mark.parametrize(("faces", "charged"), [((3, 4), "b2"), ((4, 4), "b1")])
def test_a_charge_past_the_closest_target_takes_a_hard_control_roll_or_goes_to_the_closest(faces, charged):
    battle = moving(unit(), [unit(18, 18, now=BUSY), unit(31, 17, now=BUSY)]).do("charge:b2")
    assert apart(battle.roll(*faces), charged) == 0


@pytest.mark.proves("overpowered-opponent")
@pytest.mark.parametrize(("points", "faces", "left"), [(299, (), 0), (300, (3, 4), 0), (300, (4, 4), 3)])
def test_a_charge_at_three_times_its_worth_takes_a_hard_control_roll_or_stops_3_inches_off(
    points, faces, left
):
    battle = moving(unit(), unit(24, 13, points=points, now=BUSY)).do("charge:b1")
    assert apart(battle.roll(*faces) if faces else battle) == left


@pytest.mark.proves("double-charge", "charging")
def test_two_units_that_charge_each_other_meet_halfway_and_both_are_charging():
    battle = (
        moving(unit(rules={"rage": 1}), unit(24, 14, rules={"rage": 1})).do("charge:b1").do("counter").roll(6)
    )
    assert (battle["a1"].at, battle["b1"].at) == (pytest.approx((24, 21)), pytest.approx((24, 17)))
    assert len(battle.skip_to(2, "tactical").events("rage")) == 2


@pytest.mark.proves("reaction")
def test_a_unit_too_slow_to_charge_back_has_no_reaction_to_a_charge():
    assert moving(unit(), unit(24, 13, move=4)).do("charge:b1").asking == (1, "move")


@pytest.mark.proves("swap")
@pytest.mark.parametrize(
    ("partner", "may"),
    [
        (unit(24, 29, move=5), True),
        (unit(24, 29.1), False),
        (unit(24, 28, move=4), False),
        (unit(24, 29, groups=2), False),
        (unit(24, 28, now={"activations": 1}), False),
        (unit(27.5, 22), False),
    ],
)
def test_a_swap_needs_a_free_and_unused_squad_of_one_group_with_m_5_within_an_inch(partner, may):
    assert moving([unit(), partner], unit(24, 19)).allows("swap:a2") == may


@pytest.mark.proves("swap")
def test_a_swap_spends_both_squads_and_the_one_that_steps_up_faces_the_enemy_and_is_not_charging():
    battle = moving([unit(), unit(24, 28, EAST, rules={"rage": 1})], unit(24, 20), held=(False, True))
    battle.do("swap:a2").hold().do("turn", facing=SOUTH)
    assert [(u.at, u.body.facing) for u in battle.play.army(0)] == [((24, 28), SOUTH), ((24, 24), NORTH)]
    assert battle.state.phase == "melee"
    assert battle.miss().asking == (1, "attack-roll")


@pytest.mark.proves("swap")
def test_a_swap_is_completed_even_if_the_opportunity_attack_removes_the_first_squad():
    battle = (
        moving([unit(has=1, points=50), unit(24, 28)], unit(24, 20))
        .do("swap:a2")
        .do("opportunity:b1:1")
        .hit(1)
    )
    assert (battle["a1"].where, battle["a2"].at) == ("destroyed", (24, 24))
