"""Numbers that may be rolled for, such as 3, D6 or 2D3+1."""

import re
from fractions import Fraction
from functools import cache
from typing import Annotated, Final

from msgspec import Meta, Struct

MOST_DICE: Final = 100
MOST_PLUS: Final = 1000
_WRITTEN: Final = re.compile(r"(?:([0-9]{0,9})d([36])(?:\+([0-9]{1,9}))?|([0-9]{1,9}))", re.IGNORECASE)


class Dice(Struct, frozen=True, array_like=True, gc=False):
    """`plus`, and the sum of `count` dice. `Dice(3)` is a plain 3."""

    plus: Annotated[int, Meta(ge=0, le=MOST_PLUS)] = 0
    count: Annotated[int, Meta(ge=0, le=MOST_DICE)] = 0
    sides: Annotated[int, Meta(ge=2, le=6)] = 6

    @classmethod
    def parse(cls, written: str | int) -> "Dice":
        """Raises `ValueError`, with a message for a player."""
        found = _WRITTEN.fullmatch("".join(str(written).split()))
        if not found:
            raise ValueError("Write a whole number, or dice such as D3, D6+1 or 2D6.")
        count, sides, plus, number = found.groups()
        dice = cls(int(number)) if number else cls(int(plus or 0), int(count or 1), int(sides))
        if dice.count > MOST_DICE or dice.plus > MOST_PLUS:
            raise ValueError(f"The limit is {MOST_DICE} dice, and {MOST_PLUS} for a plain number.")
        return dice

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count if self.count > 1 else ''}D{self.sides}" + f"+{self.plus}" * bool(self.plus)

    @property
    def mean(self) -> float:
        return self.plus + self.count * (self.sides + 1) / 2

    @property
    def most(self) -> int:
        return self.plus + self.count * self.sides

    @property
    def chances(self) -> tuple[Fraction, ...]:
        """Item n is the chance of exactly n."""
        return _chances(self)


@cache
def _chances(dice: Dice) -> tuple[Fraction, ...]:
    ways = [1]
    for _ in range(dice.count):
        ways = [sum(ways[max(0, total - dice.sides) : total]) for total in range(len(ways) + dice.sides)]
    return (Fraction(0),) * dice.plus + tuple(Fraction(n, dice.sides**dice.count) for n in ways)
