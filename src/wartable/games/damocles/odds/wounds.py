"""How many wounds attacks deal. Item n of an array is the chance of n, and the last takes in any excess."""

from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from wartable.games.damocles.attacks import Attack, chances

Chances = NDArray[np.float64]

_NONE: Final = np.ones(1)


def wounds_dealt(attacks: Iterable[Attack], most: int, saves_once: bool = False) -> Chances:
    """From 0 to `most`, against the better defence. Saves are against each wound by default."""
    total = _NONE
    for attack in attacks:
        for dice, needed in attack.pools(attack.guard):
            total = _plus(total, _times(_one_die(attack, needed, most, saves_once), dice, most), most)
    return _padded(total, most)


def _one_die(attack: Attack, needed: int, most: int, saves_once: bool) -> Chances:
    plain, perfect = chances(needed, attack.reroll, attack.armored)
    unsaved, sides = attack.saves.unsaved, max(attack.wound_die, 1)
    if saves_once:
        plain, perfect = plain * unsaved, perfect * unsaved
    through = 1 if saves_once else unsaved
    one_wound = np.array([float(1 - through), float(through)])
    dealt = _padded(_NONE * float(1 - plain - perfect), most)
    for chance, factor in ((plain, 1), (perfect, attack.perfect_multiplier)):
        for face in range(1, sides + 1):
            wounds = _times(one_wound, face * factor * attack.multiplier + attack.extra_wounds, most)
            dealt[: len(wounds)] += wounds * float(chance / sides)
    return np.trim_zeros(dealt, "b")


def _times(one: Chances, count: int, most: int) -> Chances:
    """The sum of `count` of `one`, by doubling."""
    if not count:
        return _NONE
    half = _times(one, count // 2, most)
    even = _plus(half, half, most)
    return _plus(even, one, most) if count % 2 else even


def _plus(first: Chances, second: Chances, most: int) -> Chances:
    total: Chances = np.convolve(first, second)
    if len(total) > most + 1:
        total[most] = total[most:].sum()
    return total[: most + 1]


def _padded(wounds: Chances, most: int) -> Chances:
    padded = np.zeros(most + 1)
    padded[: len(wounds)] = wounds
    return padded
