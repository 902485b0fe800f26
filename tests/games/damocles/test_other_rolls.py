"""Control, rout, skill and arrival rolls."""

import pytest

from tests.games.damocles.arrange import BOWS, POST, Battle, arms, unit


def past_the_closest(far=False, **ours):
    """Our unit shoots past the closest enemy, which takes a control roll, and a Hard one within 24″."""
    back = 25 * far
    theirs = [unit(24, 38 - back, like=POST), unit(30, 36 - back, like=POST)]
    return Battle(unit(24, 44, weapons=arms(4, range=30), **ours), theirs, "shooting").shoot("a1", "b2")


def shot(wounds, **theirs):
    battle = Battle(unit(weapons=arms(24, range=12)), [unit(24, 16, **theirs), unit(4, 4)], "shooting")
    return battle.shoot("a1", "b1").hit(wounds)


@pytest.mark.proves("control-roll")
@pytest.mark.parametrize(("has", "dice"), [(24, 1), (18, 2), (12, 3), (6, 4)])
def test_a_control_roll_has_a_die_for_each_step_of_condition_and_a_hard_one_a_die_more(has, dice):
    assert (past_the_closest(far=True, has=has).dice, past_the_closest(has=has).dice) == (dice, dice + 1)


@pytest.mark.proves("control-roll")
@pytest.mark.parametrize(
    ("second", "faces", "passes"), [(None, (3, 4), True), (None, (4, 4), False), (5, (2, 3), False)]
)
def test_a_control_roll_passes_under_b_and_uses_the_second_of_two(second, faces, passes):
    battle = past_the_closest(control=second).roll(*faces).hit(1)
    assert battle["b2" if passes else "b1"].wounds == 23


@pytest.mark.proves("rout-roll")
@pytest.mark.parametrize(
    ("bravery", "face", "where"), [(5, 4, "table"), (5, 5, "fled"), (1, 1, "table"), (1, 2, "fled")]
)
def test_the_opponent_rolls_and_the_unit_flees_on_its_first_b_or_more_but_never_on_all_ones(
    bravery, face, where
):
    battle = shot(6, bravery=bravery, control=12)
    assert battle.asking == (0, "rout-roll")
    assert battle.roll(face)["b1"].where == where


@pytest.mark.proves("rout-roll")
@pytest.mark.parametrize(("wounds", "rolls"), [(5, []), (6, [1]), (12, [2, 2]), (18, [3, 3, 3])])
def test_each_step_lost_is_a_rout_roll_with_the_dice_of_the_final_condition(wounds, rolls):
    battle = shot(wounds).skip_to(1, "melee")
    assert [len(event.dice) for event in battle.events("rout-roll")] == rolls


@pytest.mark.proves("rout-roll")
def test_a_unit_that_has_recovered_takes_no_second_rout_roll_for_the_same_step():
    healer = {"mend": {"modifies": "recovery", "by": 6, "duration": "round"}}
    battle = Battle(
        unit(weapons=arms(12)), unit(24, 20, like=POST, rules={"mend": 1}), "melee", declared=healer
    )
    battle.hit(6).roll(1).skip_to(2, "tactical").pick("b1").do("skill:mend:b1")
    assert battle["b1"].wounds == 24
    battle.skip_to(2, "melee").hit(12).skip_to(2, "objective")
    assert [len(event.dice) for event in battle.events("rout-roll")] == [1, 2]


@pytest.mark.proves("top-wounder")
@pytest.mark.parametrize(("fearsome", "plain", "where"), [(4, 2, "fled"), (2, 4, "table")])
def test_only_the_unit_that_has_wounded_it_most_this_round_lowers_its_b(fearsome, plain, where):
    ours = [unit(21, 24, weapons=(BOWS,), rules={"terrifying": 3}), unit(27, 24, weapons=(BOWS,))]
    battle = (
        Battle(ours, unit(24, 16), "shooting").shoot("a1", "b1").hit(fearsome).shoot("a2", "b1").hit(plain)
    )
    assert battle.roll(5)["b1"].where == where
    assert battle.events("top-wounder")


@pytest.mark.proves("top-wounder", "dragon-slayer")
@pytest.mark.parametrize(("slayer", "plain", "dice"), [(2, 1, 2), (1, 2, 1)])
def test_only_the_unit_that_has_wounded_it_most_this_round_adds_critical_damage_rolls(slayer, plain, dice):
    ours = [unit(22, 24, weapons=(BOWS,), rules={"dragon-slayer": 1}), unit(26, 24, weapons=(BOWS,))]
    battle = Battle(ours, unit(24, 18, like=POST, models=1, wounds=12), "shooting")
    battle.shoot("a1", "b1").hit(slayer).shoot("a2", "b1").hit(plain)
    assert (battle.asking[1], battle.dice) == ("critical-damage", dice)


def skilled(score):
    hardy = {"hardy": {"modifies": "defence", "duration": "round", "skill_roll": score, "uses": 1}}
    battle = Battle(unit(rules={"hardy": 1}), unit(24, 8), "tactical", declared=hardy)
    return battle.pick("a1").do("skill:hardy:a1")


@pytest.mark.proves("skill")
@pytest.mark.parametrize(
    ("score", "faces", "works"),
    [(4, [4], True), (4, [3], False), (8, [5], False), (8, [6, 2], False), (8, [6, 3], True)],
)
def test_a_skill_works_on_its_score_or_more_and_its_roll_can_be_improved(score, faces, works):
    battle = skilled(score)
    for face in faces:
        battle.roll(face)
    assert (bool(battle["a1"].boons), battle.state.phase) == (works, "movement")


@pytest.mark.proves("skill")
def test_a_once_per_battle_skill_is_not_restored_by_coming_back_to_the_table():
    hardy = {"hardy": {"modifies": "defence", "duration": "round", "uses": 1}}
    battle = Battle([unit(rules={"hardy": 1}), unit(8, 40)], unit(24, 8), "tactical", declared=hardy)
    battle.pick("a1").do("skill:hardy:a1").overrule("remove", "a1").overrule("return", "a1", at=(24, 40))
    assert battle.skip_to(2, "tactical").state.phase == "movement"


@pytest.mark.proves("arrival-roll")
@pytest.mark.parametrize(
    ("face", "where", "moves"), [(1, "reserve", False), (2, "table", False), (3, "table", True)]
)
def test_a_d3_says_whether_a_unit_arrives_and_whether_it_can_act(face, where, moves):
    battle = Battle([unit(now={"where": "reserve"}), unit(8, 40)], unit(24, 8), "tactical", round=2)
    battle.pick("a1").do("arrive:1").roll(face)
    if face > 1:
        battle.do("place:a1")
    assert (battle["a1"].where, battle.asking, "unit:a1" in battle.options) == (where, (0, "move"), moves)
