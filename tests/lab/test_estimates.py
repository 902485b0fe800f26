from math import log10
from random import Random

import pytest

from wartable.lab.fitting import ratings
from wartable.lab.statistics import Differences, Mean, gap, rate


def test_the_gap_between_two_rates_is_that_of_newcombes_example():
    assert gap(rate(56, 70), rate(48, 80)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_mean_has_students_interval():
    mean = Mean()
    for number in (1, 2, 3, 4, 5):
        mean.add(number)
    assert (mean.value, mean.margin) == pytest.approx((3, 2.776 * 0.5**0.5), abs=0.002)


def test_ratings_are_on_the_elo_scale_about_1500():
    strong, weak = ratings(2, {(0, 1): (7500, 10_000)})
    assert strong.value - weak.value == pytest.approx(400 * log10(3), abs=0.1)
    assert strong.value + weak.value == pytest.approx(3000)
    # The log odds have a standard error of 1 / sqrt(n p q), and each rating has half of that.
    assert strong.high - strong.value == pytest.approx(1.96 * 173.72 / 1875**0.5 / 2, abs=0.01)


def test_an_unbeaten_entrant_and_one_that_has_not_played_have_finite_ratings():
    best, worst, idle = ratings(3, {(0, 1): (500, 500)})
    assert 1000 < worst.high < idle.value < best.low < 2000
    assert best.high < 3000


def test_looking_again_and_again_seldom_finds_an_effect_that_is_not_there():
    random, fooled, naive = Random(1), 0, 0
    for _ in range(60):
        differences, looks = Differences(), []
        for _ in range(30):
            differences.seen.update(random.choices((-1, 0, 0, 1), k=20))
            end = differences.at_the_end()
            is_apart = not end.low <= 0 <= end.high
            looks.append((is_apart, is_apart and differences.at_any_time()))
        naive += any(is_apart for is_apart, _ in looks)
        fooled += any(always and not always.low <= 0 <= always.high for _, always in looks)
    assert fooled <= 3 < 10 <= naive


def test_pairs_that_all_agree_still_leave_some_doubt():
    differences = Differences()
    differences.seen[0] = 10
    for estimate in (differences.at_the_end(), differences.at_any_time()):
        assert estimate.low < -0.1 < 0.1 < estimate.high
