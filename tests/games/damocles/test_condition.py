"""Condition, critical damage, Exalted and Glorious."""

import pytest

from tests.games.damocles.arrange import BOWS, POST, SWORDS, Battle, arms, site, unit
from wartable.games.damocles.profiles import Weapon

SPARE = unit(4, 4, like=POST, points=200)  # so that the battle goes on, and nobody is Glorious
MEND = {"mend": {"modifies": "recovery", "by": 20, "duration": "round"}}
ENGAGED = {"began_engaged": True, "was_engaged": True, "cannot_charge": True}


def beset(dice=30, y=20, **theirs):
    """Our squad strikes with plenty of dice, and nothing strikes back."""
    return Battle(unit(weapons=arms(dice)), [unit(24, y, like=POST, **theirs), SPARE], "melee", declared=MEND)


def beast(**theirs):
    return beset(y=21.5, category="monster", models=1, **{"wounds": 12, **theirs})


def is_exalted_next_round(battle, id="a1"):
    return 2 in battle[id].exalted


@pytest.mark.proves("condition")
@pytest.mark.parametrize(
    ("left", "condition"),
    [(19, None), (18, "Shaken"), (13, "Shaken"), (12, "Destabilized"), (7, "Destabilized"), (6, "Destroyed")],
)
def test_condition_worsens_at_each_quarter_of_its_w(left, condition):
    texts = [event.text for event in beset().hit(24 - left).events("condition")]
    assert texts == [f"Post 1 is {condition}."] * bool(condition)


@pytest.mark.proves("condition")
def test_a_unit_with_1_w_left_is_destroyed_whatever_share_that_is():
    assert beast(wounds=2).hit(1).events("condition")[0].text == "Post 1 is Destroyed."


@pytest.mark.proves("decimated")
@pytest.mark.parametrize(("has", "dice"), [(13, 4), (12, 2), (1, 2)])
def test_a_destabilized_or_destroyed_unit_has_half_the_a_of_every_weapon(has, dice):
    shot = Battle(unit(has=has, weapons=(BOWS,)), unit(24, 16), "shooting").shoot("a1", "b1")
    assert Battle(unit(has=has), unit(24, 20, like=POST), "melee").dice == shot.dice == dice
    assert bool(shot.events("decimated")) == (dice == 2)


@pytest.mark.proves("large-model")
@pytest.mark.parametrize(
    ("full", "wounds", "rolls"), [(12, 2, []), (12, 3, [1]), (12, 6, [1, 2]), (12, 9, [1, 2, 3]), (11, 9, [])]
)
def test_a_model_of_12_w_takes_1_2_and_3_critical_rolls_at_its_quarters_before_any_rout_roll(
    full, wounds, rolls
):
    battle = beast(wounds=full).hit(wounds)
    for dice in rolls:
        assert (battle.asking, battle.dice) == ((0, "critical-damage"), dice)
        battle.roll(*[2] * dice)
    assert (battle.asking[1] == "critical-damage", battle["b1"].wounds) == (False, full - wounds)


@pytest.mark.proves("critical-damage", "exalted")
@pytest.mark.parametrize(("wounds", "exalted"), [(3, False), (4, True)])
def test_a_critical_1_removes_a_lone_model_and_wounds_still_to_come_are_excess(wounds, exalted):
    battle = beast().hit(wounds).roll(1)
    assert (battle["b1"].where, is_exalted_next_round(battle)) == ("destroyed", exalted)


@pytest.mark.proves("critical-damage", "save-roll")
def test_a_save_can_cancel_a_critical_result():
    assert beast(save=3).hit(3).roll(1, 1, 1).roll(1).roll(4)["b1"].wounds == 9


@pytest.mark.proves("large-model")
def test_a_model_that_has_recovered_takes_no_second_critical_roll_for_the_same_quarter():
    battle = (
        beast(rules={"mend": 1}).hit(3).roll(2).roll(1).skip_to(2, "tactical").pick("b1").do("skill:mend:b1")
    )
    battle.skip_to(2, "melee").hit(6)
    assert (battle.asking[1], battle.dice) == ("critical-damage", 2)


@pytest.mark.proves("large-model")
def test_large_models_share_wounds_evenly_and_one_that_dies_of_a_critical_takes_only_its_own_w_for_good():
    """The seventh wound is the first model's third. The eighth and ninth then fall on the other two."""
    battle = beset(category="monster", models=3, wounds=12, rules={"mend": 1}).hit(9).roll(1).roll(2).roll(2)
    assert ([left for left, _ in battle["b1"].large], battle.asking[1]) == ([9, 9], "rout-roll")
    assert battle.skip_to(2, "tactical").pick("b1").do("skill:mend:b1")["b1"].wounds == 24


@pytest.mark.proves("hazard", "critical-damage")
@pytest.mark.parametrize(
    ("has", "faces", "left"), [(24, (1, 1, 2, 6), 12), (14, (1, 2, 2), 12), (24, (2,) * 4, 24)]
)
def test_a_hazard_is_a_critical_roll_for_each_model_and_each_1_takes_what_is_left_of_a_model(
    has, faces, left
):
    battle = Battle(unit(24, 28, has=has), unit(24, 4), sites=[site("dangerous-area", 24, 23)])
    battle.pick("a1").do("move", (24, 25)).roll(*faces)
    assert (battle["a1"].wounds, battle.asking) == (left, (1, "move"))


@pytest.mark.proves("exalted")
@pytest.mark.parametrize(("wounds", "exalted"), [(24, False), (25, True)])
def test_a_unit_that_destroys_another_with_wounds_to_spare_is_exalted_next_round(wounds, exalted):
    assert is_exalted_next_round(beset().hit(wounds)) == exalted


@pytest.mark.proves("exalted")
@pytest.mark.parametrize(("rolls", "exalted"), [([(6, 6)], True), ([(1, 1), (6, 6)], False)])
def test_a_unit_whose_enemy_flees_with_rout_rolls_to_spare_is_exalted_next_round(rolls, exalted):
    battle = beset(bravery=8).hit(12)
    for faces in rolls:
        battle.roll(*faces)
    assert (battle["b1"].where, is_exalted_next_round(battle)) == ("fled", exalted)


@pytest.mark.proves("exalted")
def test_a_unit_that_had_a_melee_weapon_left_unused_is_exalted_next_round():
    ours = unit(weapons=(SWORDS, Weapon("Tails", 1, rank=5, secondary=True)))
    assert is_exalted_next_round(Battle(ours, [unit(24, 20, like=POST, has=4), SPARE], "melee").hit(4))


@pytest.mark.proves("exalted")
@pytest.mark.parametrize("strikes", [False, True])
def test_a_unit_whose_enemy_walks_away_is_exalted_unless_it_used_its_weapons_on_it(strikes):
    battle = Battle(unit(now=ENGAGED), unit(24, 20, now=ENGAGED), turn=1, held=(True, False))
    battle.pick("b1").do("move", (24, 17))
    battle = battle.do("opportunity:a1:1").miss() if strikes else battle.hold()
    assert (is_exalted_next_round(battle), is_exalted_next_round(battle, "b1")) == (not strikes, False)


@pytest.mark.proves("exalted")
def test_an_exalted_unit_has_half_as_many_a_again_for_that_round_only():
    battle = Battle(unit(now={"exalted": (1,)}), unit(24, 20, like=POST), "melee")
    assert (battle.dice, battle.skip_to(2, "melee").dice, len(battle.events("exalted"))) == (6, 4, 1)


@pytest.mark.proves("exalted")
@pytest.mark.parametrize(("moved", "reach"), [(False, 9), (True, 6)])
def test_an_exalted_unit_has_half_as_much_m_again_if_it_did_not_move_last_round(moved, reach):
    battle = Battle(unit(now={"exalted": (1,), "moved_last_round": moved}), unit(4, 4)).pick("a1")
    assert battle.allows("move", (24, 24 - reach))
    assert not battle.allows("move", (24, 23.9 - reach))


@pytest.mark.proves("glorious")
def test_the_first_unit_to_knock_out_the_dearest_enemy_chooses_a_bonus_for_the_whole_battle():
    theirs = [unit(24, 20, like=POST, has=1), unit(28, 24, like=POST, points=100), unit(4, 4, points=50)]
    battle = Battle(unit(weapons=arms(30)), theirs, "melee").do("strike:b1").hit(1)
    assert battle.asking == (0, "glorious")
    battle.do("attack").skip_to(3, "melee").hit(24)
    assert (battle.needed(), battle["b2"].where, len(battle.events("glorious"))) == ("3+", "destroyed", 1)
    assert battle.asking[1] != "glorious"


@pytest.mark.proves("glorious")
def test_knocking_out_a_cheaper_unit_is_not_glorious():
    assert beset().hit(24).asking[1] == "consolidation"
