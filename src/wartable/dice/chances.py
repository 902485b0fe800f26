"""Exact chances, as fractions."""

from fractions import Fraction
from functools import cache
from math import comb


@cache
def at_most(face: int, sides: int = 6) -> Fraction:
    """The chance that one die shows `face` or less."""
    return Fraction(min(max(face, 0), sides), sides)


@cache
def successes(count: int, chance: Fraction) -> tuple[Fraction, ...]:
    """Item n is the chance that exactly n of `count` independent tries succeed."""
    return tuple(comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1))
