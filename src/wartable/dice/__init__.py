"""Seeded dice, dice expressions and exact chances."""

from wartable.dice.chances import at_most, successes
from wartable.dice.expressions import Dice
from wartable.dice.stream import DiceStream, derive

__all__ = ["Dice", "DiceStream", "at_most", "derive", "successes"]
