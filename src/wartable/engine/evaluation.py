"""The chance of winning, from what a game measures of each side. benchmarks/train_evaluation.py fits it."""

from collections.abc import Sequence
from math import exp
from typing import Final, Self

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Further from the training games than this, in standard deviations, a measure counts for no more.
FURTHEST: Final = 6.0


class Weights(Struct, frozen=True):
    """A side's standing is linear in its own measures, plus one hidden layer that sees both sides'."""

    measures: list[str]
    means: list[float]
    spreads: list[float]
    linear: list[float]
    hidden: list[list[float]]  # a row for each measure of the side, and then of its opponent
    biases: list[float]
    outputs: list[float]


class Evaluation:
    def __init__(self, weights: Weights) -> None:
        self.measures = weights.measures
        self._means, self._spreads = np.array(weights.means), np.array(weights.spreads)
        self._linear, self._hidden = np.array(weights.linear), np.array(weights.hidden)
        self._biases, self._outputs = np.array(weights.biases), np.array(weights.outputs)

    @classmethod
    def read(cls, text: bytes) -> Self:
        return cls(msgspec.json.decode(text, type=Weights))

    def chance(self, sides: Sequence[Sequence[float]], certainty: float = 1.0) -> float:
        """That the first side wins. Swapping the sides gives the rest, so no seat is favoured."""
        own = ((np.array(sides) - self._means) / self._spreads).clip(-FURTHEST, FURTHEST)
        both = np.concatenate([own, own[::-1]], axis=1)
        first, second = own @ self._linear + np.tanh(both @ self._hidden + self._biases) @ self._outputs
        return 1 / (1 + exp(certainty * (second - first)))
