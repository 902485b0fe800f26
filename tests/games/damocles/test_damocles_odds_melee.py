"""The exact melee exchange: cases worked by hand, and seeded ones against a slow second working."""

from fractions import Fraction as F
from random import Random

import pytest

from tests.games.damocles.odds_oracle import BOOK, exchange, fighter, steps_lost
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.odds import Side, melee, shot
from wartable.games.damocles.profiles import Weapon

HIT = F(5, 6)


def exactly(value):
    return pytest.approx(value, rel=1e-10, abs=1e-13)


def maul(wounds, rank=3, dice=1, **rules):
    """With one model and against a defence of 0, each die deals `wounds` unless it shows a 1."""
    return Weapon("Maul", dice, rank=rank, rules={"crushing": wounds, **rules})


def hero(*weapons, each=8, **more):
    return Side(fighter(1, each, **{"defence": 0, "bravery": 30, **more}), weapons)


@pytest.mark.proves("melee")
def test_a_lower_rank_strikes_first_and_equal_ranks_strike_at_once():
    quick, slow = melee(BOOK, hero(maul(8, rank=1)), hero(maul(8, rank=2)))
    assert (quick.wiped_out, slow.wiped_out) == exactly((HIT / 6, HIT))
    one, other = melee(BOOK, hero(maul(8)), hero(maul(8)))
    assert (one.wiped_out, other.wiped_out, one.victorious) == exactly((HIT, HIT, HIT / 6))


@pytest.mark.proves("melee", "rout-roll")
def test_a_unit_that_routs_after_one_rank_does_not_strike_in_the_next():
    ours, theirs = melee(BOOK, hero(maul(2, rank=1)), hero(maul(1, rank=2), bravery=5))
    assert theirs.routed == exactly(HIT / 3)
    assert ours.wounds_lost[1] == exactly((1 - HIT / 3) * HIT)


@pytest.mark.proves("melee-weapons")
def test_a_secondary_weapon_strikes_at_its_own_rank():
    _, theirs = melee(BOOK, hero(maul(1, rank=1), maul(2, rank=5)), hero(maul(8, rank=3)))
    assert theirs.mean_wounds_lost == exactly(HIT + F(1, 6) * HIT * 2)


@pytest.mark.proves("top-wounder", "terrifying")
def test_one_weapons_terror_lasts_into_the_next_rank():
    _, theirs = melee(BOOK, hero(maul(1, rank=1, terrifying=2), maul(1, rank=2)), hero(bravery=7))
    assert theirs.routed == exactly(HIT * HIT * F(1, 3))


@pytest.mark.proves("decimated", "better-condition")
def test_an_earlier_rank_halves_the_answer_and_earns_the_better_condition():
    first = hero(maul(4, rank=1), maul(1, rank=5), each=11, defence=4)
    second = hero(Weapon("Club", 2), defence=4)
    ours, theirs = melee(BOOK, first, second)
    assert ours.mean_wounds_lost == exactly(F(1, 2) * F(1, 2) + F(1, 2) * 1)
    assert theirs.wounds_lost[5] == exactly(F(1, 2) * F(2, 3))
    assert theirs.wounds_lost[1] == exactly(F(1, 2) * F(1, 2))


@pytest.mark.proves("rout-order", "victorious")
def test_the_side_that_owes_more_rolls_goes_first_and_may_spare_the_other():
    ours, _ = melee(BOOK, hero(maul(4), bravery=5), hero(maul(2), bravery=7))
    assert ours.routed == exactly(HIT * F(1, 3) * (F(1, 6) + HIT * F(5, 12) ** 2))


@pytest.mark.proves("rout-order")
def test_the_weaker_side_rolls_first():
    weak, strong = melee(BOOK, hero(maul(3), bravery=5), hero(maul(2), each=11, bravery=5))
    assert weak.routed == exactly(HIT / 3)
    assert strong.routed == exactly(HIT / 3 * (1 - HIT / 3))


@pytest.mark.proves("rout-order", "superiority-roll")
def test_the_loser_of_a_superiority_roll_goes_first():
    bold, _ = melee(BOOK, hero(maul(2), bravery=6), hero(maul(2), bravery=5))
    second = F(21, 31)
    assert bold.routed == exactly(HIT / 6 * (1 - HIT * second / 3))


@pytest.mark.proves("victorious")
def test_a_side_that_wipes_out_its_enemy_takes_no_rout_roll():
    ours, _ = melee(BOOK, hero(maul(8), bravery=5), hero(maul(2)))
    assert ours.routed == exactly(F(1, 6) * HIT * F(1, 3))


@pytest.mark.proves("encircled", "energy-of-despair")
def test_an_encircled_unit_strikes_late_rolls_once_and_is_then_exalted():
    ringed = hero(maul(1, rank=0, dice=4), bravery=10, facts=[v.ENCIRCLED])
    ours, theirs = melee(BOOK, hero(maul(4, rank=2), each=11), ringed)
    assert theirs.routed == exactly(HIT * F(5, 8))
    assert ours.mean_wounds_lost == exactly(HIT * (F(1, 6) * 4 + HIT * F(3, 8) * 3))


@pytest.mark.proves("large-model", "critical-damage", "dragon-slayer")
@pytest.mark.parametrize(
    ("wounds", "slayer", "lives"),
    [(2, 0, 1), (3, 0, F(5, 6)), (6, 0, F(5, 6) ** 3), (9, 0, F(5, 6) ** 6), (6, 1, F(5, 6) ** 5)],
)
def test_a_large_model_takes_critical_damage_rolls_at_each_quarter(wounds, slayer, lives):
    weapon = maul(wounds, **{"dragon-slayer": 1} if slayer else {})
    assert shot(BOOK, hero(weapon), hero(each=12)).wiped_out == exactly(HIT * (1 - lives))


@pytest.mark.proves("save-timing", "critical-damage")
def test_one_save_may_stand_against_all_of_a_success_and_one_against_a_critical_result():
    target = Side(hero(each=12, save=3).fighter, saves_once=True)
    lost = shot(BOOK, hero(maul(3)), target).wounds_lost
    assert (lost[0], lost[3], lost[12]) == exactly((1 - HIT / 2, HIT / 2 * F(11, 12), HIT / 2 / 12))


@pytest.mark.proves("large-model")
def test_large_models_in_a_squad_share_wounds_and_die_alone():
    lost = shot(BOOK, hero(maul(5)), Side(fighter(2, 12, defence=0))).wounds_lost
    assert (lost[5], lost[14]) == exactly((HIT * F(5, 6), HIT * F(1, 6)))


def any_side(random):
    models, each = random.choice(((1, 1), (1, 9), (3, 2), (4, 3), (1, 12), (2, 13)))
    unit = fighter(
        models,
        each,
        left=random.choice((None, random.randint(1, models * each))),
        defence=random.randint(3, 7),
        bravery=random.randint(4, 9),
        save=random.choice((0, 0, 3)),
        facts=[v.ENCIRCLED] * (random.random() < 0.3),
    )
    edges = [-random.randint(0, 2) for _ in range(random.randint(1, 2))]
    dice = (0.5, 1, 1.5) if models > 2 else (2, 3)
    return Side(unit, tuple(Weapon("W", random.choice(dice), e, e, rank=random.randint(2, 4)) for e in edges))


@pytest.mark.proves("melee", "large-model", "rout-order", "energy-of-despair")
@pytest.mark.parametrize("seed", range(40))
def test_seeded_exchanges_agree_with_a_model_by_model_working(seed):
    random = Random(seed)
    sides = (any_side(random), any_side(random))
    ends = exchange(sides)
    for n, found in enumerate(melee(BOOK, *sides)):
        unit = sides[n].fighter
        lost, conditions = [0] * (unit.wounds + 1), [0] * 4
        for (left, fled), chance in ends.items():
            lost[unit.wounds - left[n]] += chance
            conditions[steps_lost(left[n], unit.most_wounds)] += chance * (left[n] > 0 and fled != n)
        wins = sum(p for (left, fled), p in ends.items() if left[n] and (fled == 1 - n or not left[1 - n]))
        assert found.wounds_lost == exactly(lost)
        assert found.conditions == exactly(conditions)
        assert found.routed == exactly(sum(p for (_, fled), p in ends.items() if fled == n))
        assert found.victorious == exactly(wins)
        assert sum(found.conditions) + found.routed + found.wiped_out == exactly(1)
        assert melee(BOOK, *sides[::-1])[1 - n].routed == exactly(found.routed)
