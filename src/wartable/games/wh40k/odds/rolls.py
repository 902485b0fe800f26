"""The chances of single rolls, with their re-rolls."""

from functools import lru_cache

import numpy as np

from wartable.dice import Dice
from wartable.games.wh40k.attacks.changes import Change, Reroll, modified
from wartable.games.wh40k.attacks.numbers import Check, Gathering, is_low
from wartable.games.wh40k.odds.kernels import Floats


@lru_cache(maxsize=1000)
def chances(dice: Dice) -> Floats:
    return np.array(dice.chances, dtype=float)


def outcomes(check: Check | None) -> Floats:
    """The chances to fail, to pass and to be critical."""
    if not check:
        return np.array([0.0, 1.0, 0.0])
    again = sum(map(check.rerolls, range(1, 7))) / 6 if check.reroll != "none" else 0
    found = [0.0, 0.0, 0.0]
    for face in range(1, 7):
        found[(face >= check.needs) + (face >= check.critical)] += (
            again + (not again or not check.rerolls(face))
        ) / 6
    return np.array(found)


def kept_and_rerolled(dice: Dice, reroll: Reroll) -> tuple[Floats, Floats]:
    """Two parts that add up to the roll: where the first result stands, and where the second does."""
    plain = chances(dice)
    low = np.array([is_low(dice, rolled, reroll) for rolled in range(len(plain))])
    return plain * ~low, plain * plain[low].sum()


def changed(rolled: Floats, changes: list[Change] | tuple[Change, ...]) -> Floats:
    if not changes:
        return rolled
    return np.bincount([modified(n, changes) for n in range(len(rolled))], rolled).astype(float)


def attack_dice(gathering: Gathering, weapons: int) -> Floats:
    """The chances of each size of pool."""
    dice, reroll = gathering.attacks, gathering.reroll
    if not dice.count:
        total = np.zeros(gathering.after(dice.plus) * weapons + 1)
        total[-1] = 1
    elif reroll == "one":
        total = _with_the_lowest_rerolled(gathering, weapons)
    else:
        total = _sum_of(changed(np.add(*kept_and_rerolled(dice, reroll)), gathering.changes), weapons)
    for _, extra in gathering.extra:
        total = np.convolve(total, _sum_of(chances(extra), weapons))
    return total


def _sum_of(each: Floats, times: int) -> Floats:
    total = np.ones(1)
    while times:
        total = np.convolve(total, each) if times % 2 else total
        times //= 2
        each = np.convolve(each, each) if times else each
    return total


def _with_the_lowest_rerolled(gathering: Gathering, weapons: int) -> Floats:
    dice, plain = gathering.attacks, chances(gathering.attacks)
    fresh = changed(plain, gathering.changes)

    def none_below(least: int) -> Floats:
        return _sum_of(changed(plain * (np.arange(len(plain)) >= least), gathering.changes), weapons)

    lows = [rolled for rolled in range(dice.plus + dice.count, len(plain)) if is_low(dice, rolled, "one")]
    total = none_below(lows[-1] + 1)
    for lowest in lows:
        others = (none_below(lowest) - none_below(lowest + 1))[gathering.after(lowest) :]
        total = total + np.convolve(others, fresh)[: len(total)]
    return np.maximum(total, 0)
