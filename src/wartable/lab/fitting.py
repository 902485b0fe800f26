"""Logistic models of who wins: ratings, and what each profile is worth."""

from collections.abc import Mapping, Sequence
from math import log
from typing import Final

import numpy as np
from numpy.typing import NDArray

from wartable.lab.statistics import Z_95, Estimate

Array = NDArray[np.float64]

AVERAGE_RATING: Final = 1500
ELO: Final = 400 / log(10)  # rating points for each unit of log odds
RATING_SPREAD: Final = 600  # the prior's standard deviation, which keeps an unbeaten rating finite
COST_SPREAD: Final = 0.5  # the prior's, as a share of a listed cost
SHARE_SPREAD: Final = 2  # the prior's, in log odds for a whole list of one profile


def ratings(entrants: int, meetings: Mapping[tuple[int, int], tuple[float, int]]) -> list[Estimate]:
    """Bradley and Terry's, on the Elo scale. A meeting has the first entrant's score, and the games."""
    design = np.zeros((len(meetings), entrants))
    for row, (one, other) in enumerate(meetings):
        design[row, one], design[row, other] = 1, -1
    scores, games = np.array(list(meetings.values()), dtype=float).reshape(-1, 2).T
    strengths, covariance = _fit(design, scores, games, np.eye(entrants) * (ELO / RATING_SPREAD) ** 2)
    centring = np.eye(entrants) - 1 / entrants
    values = AVERAGE_RATING + ELO * centring @ strengths
    return _estimates(values, ELO**2 * centring @ covariance @ centring)


def worths(
    spent: Sequence[Sequence[float]], scores: Sequence[float], games: Sequence[int], weights: Sequence[float]
) -> list[Estimate] | None:
    """What a point spent on each profile buys, where the average by `weights` is 1.

    A row of `spent` has what one list spent on each profile, less what its opponent did, as shares of the
    budget. There is no answer until the games show that points win at all.
    """
    design, shares = np.array(spent), np.array(weights) / sum(weights)
    won, played, size = np.array(scores, dtype=float), np.array(games, dtype=float), len(weights)
    (slope,), _ = _fit(design.sum(axis=1, keepdims=True), won, played, np.eye(1) / 100)
    # Each profile is drawn towards the average, which is left nearly free.
    spread = (COST_SPREAD * max(slope, 1)) ** 2 * np.eye(size) + 100
    values, covariance = _fit(design, won, played, np.linalg.inv(spread).astype(float))
    # The same two lists may meet often, and a list is more than the sum of its units.
    chances = _chances(design @ values)
    misfit = ((won - played * chances) ** 2 / (played * chances * (1 - chances))).sum()
    covariance *= max(misfit / max(len(won) - size, 1), 1) if played.max() > 1 else 1
    average = shares @ values
    if average <= Z_95 * np.sqrt(shares @ covariance @ shares):
        return None
    slopes = (np.eye(size) - np.outer(values / average, shares)) / average
    return _estimates(values / average, slopes @ covariance @ slopes.T)


def promise(
    played: Sequence[Sequence[float]],
    results: Sequence[tuple[float, int]],
    unplayed: Sequence[Sequence[float]],
) -> list[float]:
    """Ranks lists by how others have done, where a list is the share of its budget spent on each profile."""
    design = np.column_stack([np.array(played), np.ones(len(played))])
    scores, games = np.array(results, dtype=float).T
    values, _ = _fit(design, scores, games, np.eye(design.shape[1]) / SHARE_SPREAD**2)
    return [round(each, 6) for each in (np.array(unplayed) @ values[:-1]).tolist()]


def _fit(design: Array, scores: Array, games: Array, precision: Array) -> tuple[Array, Array]:
    """The likeliest coefficients under a normal prior, by Newton's method, and their covariance."""
    values = np.zeros(design.shape[1])
    for _ in range(100):
        chances = _chances(design @ values)
        curvature = (design.T * (games * chances * (1 - chances))) @ design + precision
        step = np.linalg.solve(curvature, design.T @ (scores - games * chances) - precision @ values)
        # A long step can overshoot.
        values += step / max(np.abs(design @ step).max(initial=0) / 2, 1)
        if np.abs(step).max() < 1e-9:
            break
    return values, np.linalg.inv(curvature).astype(float)


def _chances(log_odds: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chances


def _estimates(values: Array, covariance: Array) -> list[Estimate]:
    margins = Z_95 * np.sqrt(np.maximum(np.diag(covariance), 0))
    return [Estimate(v, v - m, v + m) for v, m in zip(values.tolist(), margins.tolist(), strict=True)]
