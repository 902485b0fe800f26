"""The evaluation's network (see engine/evaluation.py), with its gradients."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike

BATCHES: Final = 100  # in a pass


class Network:
    def __init__(self, seen: list[bool], signs: list[int], hidden: int, floors: ArrayLike = 0.0) -> None:
        """`seen` says which measures reach the hidden layer. A sign of 0 leaves a linear weight free.

        One with a sign is at least its floor in size.
        """
        self._signs, self._floors = np.array(signs), np.array(floors)
        self._random, measures = np.random.default_rng(0), len(seen)
        self._seen = np.array(seen * 2)[:, None]
        self.parameters = [
            np.zeros(measures),
            self._random.normal(0, 0.5 / np.sqrt(2 * measures), (2 * measures, hidden)) * self._seen,
            self._random.normal(0, 0.3, hidden),
            self._random.normal(0, 0.05, hidden),
        ]
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.parameters]
        self._steps = 0

    def chances(self, positions: np.ndarray) -> np.ndarray:
        return self._forward(positions)[0]

    def learn(self, positions: np.ndarray, targets: np.ndarray, rate: float, decay: float) -> None:
        """One pass of Adam on the log loss."""
        order = self._random.permutation(len(positions))
        for batch in np.array_split(order, min(BATCHES, len(order))):
            self._steps += 1
            gradients = self._gradients(positions[batch], targets[batch])
            for each, gradient, (mean, square) in zip(self.parameters, gradients, self._moments, strict=True):
                gradient = gradient + decay * each
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                step = mean / (1 - 0.9**self._steps) / (np.sqrt(square / (1 - 0.99**self._steps)) + 1e-8)
                each -= rate * step
            linear = self.parameters[0]
            linear += self._signs * np.maximum(self._floors - linear * self._signs, 0)

    def _forward(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        linear, hidden, biases, outputs = self.parameters
        both = np.concatenate([positions, positions[:, ::-1]], axis=2)
        units = np.tanh(both @ hidden + biases)
        standing = positions @ linear + units @ outputs
        return 1 / (1 + np.exp(standing[:, 1] - standing[:, 0])), both, units

    def _gradients(self, positions: np.ndarray, targets: np.ndarray) -> list[np.ndarray]:
        chances, both, units = self._forward(positions)
        errors = ((chances - targets) / len(targets))[:, None, None] * np.array([[1.0], [-1.0]])
        inner = (errors * self.parameters[3] * (1 - units**2)).reshape(2 * len(targets), -1)
        return [
            (errors * positions).sum(axis=(0, 1)),
            both.reshape(len(inner), -1).T @ inner * self._seen,
            inner.sum(axis=0),
            (errors * units).sum(axis=(0, 1)),
        ]
