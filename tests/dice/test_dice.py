from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from icepool import d6

from wartable.dice import Dice, DiceStream, at_most, derive, successes


def test_a_seed_gives_the_same_dice_on_every_machine_and_in_every_version():
    assert DiceStream.seeded(1).faces(0, 10, 6) == (1, 6, 3, 6, 2, 1, 3, 3, 4, 3)


def test_any_stretch_of_a_stream_can_be_read_again():
    stream = DiceStream.seeded(7)
    assert stream.faces(0, 3, 6) + stream.faces(3, 5, 6) == stream.faces(0, 8, 6)


@pytest.mark.parametrize(("position", "count"), [(0, 0), (31, 2), (32, 32), (995, 100)])
def test_each_die_is_derived_from_the_key_and_its_position(position, count):
    stream = DiceStream("it's a key")
    alone = tuple(derive(stream.key, n) % 20 + 1 for n in range(position, position + count))
    assert stream.faces(position, count, 20) == alone


def test_other_seeds_and_unseeded_streams_give_other_dice():
    assert len({DiceStream.seeded(seed).faces(0, 30, 6) for seed in (0, 1, -1, None, None)}) == 5


def test_successive_dice_are_fair_and_independent():
    pairs = Counter(pairwise(DiceStream.seeded(1).faces(0, 18_001, 6)))
    assert set(pairs) == {(a, b) for a in range(1, 7) for b in range(1, 7)}
    assert sum((seen - 500) ** 2 / 500 for seen in pairs.values()) < 66.6  # chi-squared, 35 degrees, p 0.001


@pytest.mark.parametrize("face", range(-1, 9))
def test_chances_agree_with_icepool(face):
    assert at_most(face) == d6.probability("<=", face)
    pool = 4 @ (d6 <= face)
    assert successes(4, at_most(face)) == tuple(pool.probability(n) for n in range(5))


def test_no_tries_give_no_successes():
    assert successes(0, Fraction(1, 2)) == (1,)


@pytest.mark.parametrize(
    ("written", "shown", "mean"), [(3, "3", 3), ("d6", "D6", 3.5), (" 2D3 + 1", "2D3+1", 5), ("0", "0", 0)]
)
def test_a_dice_expression_reads_as_players_write_it(written, shown, mean):
    dice = Dice.parse(written)
    assert (str(dice), dice.mean) == (shown, mean)
    assert sum(total * chance for total, chance in enumerate(dice.chances)) == mean
    assert len(dice.chances) == dice.most + 1


@pytest.mark.parametrize("written", ["", "D", "D7", "-1", "1.5", "D6-1", "101D6", "9" * 30, "٣"])
def test_what_is_no_dice_expression_is_refused(written):
    with pytest.raises(ValueError, match=r"whole number|limit"):
        Dice.parse(written)
