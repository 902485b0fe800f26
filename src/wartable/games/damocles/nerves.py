"""What control and rout rolls need. Like attacks, these take fighters and no positions."""

from fractions import Fraction
from functools import cache
from typing import Final

from msgspec import Struct

from wartable.engine.events import Modifier, Working
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.fighters import Book, Fighter

_HEART: Final = {
    v.IN_LINE: Modifier("line", 1),
    v.LED: Modifier("leader", 1),
    v.FAR_FROM_WARLORD: Modifier("warlord", -2),
    v.WARLORD_ENGAGED: Modifier("warlord", 2),
}


class Nerve(Struct, frozen=True):
    """A roll of `dice` that a unit survives, or passes, with a total under its Bravery."""

    rule: str
    dice: int
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def bravery(self) -> int:
        return self.base + sum(modifier.value for modifier in self.modifiers)

    def holds(self, total: int) -> bool:
        all_ones = self.rule == "rout-roll" and total == self.dice
        return total < self.bravery or all_ones or not self.dice

    @property
    def chance(self) -> Fraction:
        """Of holding."""
        return _chance(Nerve(self.rule, self.dice, self.bravery))

    def working(self) -> Working:
        return Working(
            self.rule, f"Bravery {self.base}", self.modifiers, f"needs under {self.bravery} in all"
        )


@cache
def _chance(nerve: Nerve) -> Fraction:
    ways = [1]  # by total
    for _ in range(nerve.dice):
        ways = [sum(ways[max(0, total - 6) : total]) for total in range(len(ways) + 6)]
    return Fraction(sum(count for total, count in enumerate(ways) if nerve.holds(total)), 6**nerve.dice)


def control(book: Book, unit: Fighter, hard: bool = False) -> Nerve:
    profile = unit.profile
    dice = book.house.control_dice[unit.condition] + book.house.hard_control_dice * hard
    dice += len(unit.facts & {v.NIGHT, v.SURPRISED, v.CONFUSED})
    rookie = [Modifier("rookie", -1)] * ("rookie" in profile.keywords)
    base = profile.bravery if profile.control is None else profile.control
    return Nerve("control-roll", dice, base, (*rookie, *_bravery(book, unit, v.CONTROL)))


def rout(book: Book, unit: Fighter, terror: tuple[Modifier, ...] = ()) -> Nerve:
    """`terror` is the Terror of whoever has wounded it most this round."""
    dice = max(
        0, book.house.rout_dice[unit.condition] + (v.SURPRISED in unit.facts) - (v.SQUARE in unit.facts)
    )
    dread = (Modifier(modifier.rule, -modifier.value) for modifier in terror)
    return Nerve("rout-roll", dice, unit.profile.bravery, (*_bravery(book, unit, v.ROUT), *dread))


def _bravery(book: Book, unit: Fighter, roll: str) -> list[Modifier]:
    core = [modifier for fact, modifier in _HEART.items() if fact in unit.facts]
    # Two Leaders give no more than one.
    core += [Modifier("sergeant", 1)] * (v.SERGEANT_NEAR in unit.facts and v.LED not in unit.facts)
    return core + book.modifiers(v.Bravery, unit, frozenset([roll]))
