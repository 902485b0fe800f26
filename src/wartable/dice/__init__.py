"""Seeded dice and exact chances."""

from wartable.dice.chances import at_most, successes
from wartable.dice.stream import DiceStream, derive

__all__ = ["DiceStream", "at_most", "derive", "successes"]
