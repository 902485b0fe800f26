"""A rough model of a fight to the end, to judge whether a relic is worth the model that carries it off."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from wartable.games.deadgods import victory
from wartable.games.deadgods.state import RELICS_TO_WIN
from wartable.games.deadgods.tactics.rows import Rows
from wartable.table.compiling import kernel, leaf
from wartable.table.kernels import Floats

# A band has a row for each model, hardiest first.
ENDURANCE, ATTACK = range(2)
# For each side, the chance that it is left alone on the table with each number of models.
Ending = tuple[Floats, Floats]

_outlasts: Final = leaf(victory.outlasts)


@leaf
def _member(side: Floats, n: int) -> tuple[float, float]:
    return side[n, ENDURANCE], side[n, ATTACK]


@kernel
def band(models: Rows, fighting: NDArray[np.bool_]) -> Floats:
    ranks, count = np.empty((len(models), 2)), 0
    for n, model in enumerate(models):
        if fighting[n]:
            rank, own = count, (model.endurance, model.attack)
            while rank and _member(ranks, rank - 1) < own:
                ranks[rank, ENDURANCE], ranks[rank, ATTACK] = _member(ranks, rank - 1)
                rank -= 1
            ranks[rank, ENDURANCE], ranks[rank, ATTACK] = own
            count += 1
    return ranks[:count]


@leaf
def _attacks(side: Floats, left: int) -> float:
    total = 0.0
    for n in range(left):
        total += side[n, ATTACK]
    return total


@kernel
def fight(own: Floats, theirs: Floats) -> Ending:
    """Each side loses its frailest model next, at a rate set by the other side's attacks."""
    # reached[b] is the chance that the fight comes to `a` of our models against b of theirs.
    ours, reached = np.zeros(len(own) + 1), np.zeros(len(theirs) + 1)
    reached[-1] = 1.0
    for a in range(len(own), 0, -1):
        attacks = _attacks(own, a)
        for b in range(len(theirs), 0, -1):
            kill = attacks / theirs[b - 1, ENDURANCE]
            lose = _attacks(theirs, b) / own[a - 1, ENDURANCE]
            killed = reached[b] * kill / (kill + lose)
            reached[b - 1] += killed
            reached[b] -= killed
        ours[a], reached[0] = reached[0], 0.0
    return ours, reached


@leaf
def chance_to_win(ending: Ending, survivor_always_wins: bool, scored: int, against: int) -> float:
    if scored >= RELICS_TO_WIN or against >= RELICS_TO_WIN:
        return 0.5 if scored == against else 1.0 * (scored > against)
    total, (ours, theirs) = 0.0, ending
    for left in range(len(ours) - 1, 0, -1):
        if survivor_always_wins or _outlasts(left, scored, against):
            total += ours[left]
    for left in range(len(theirs)):
        if not (survivor_always_wins or _outlasts(left, against, scored)):
            total += theirs[left]
    return total
