"""Ranks a model's Full Movements, each with its best sequel, and finds the reason for each."""

from math import inf
from typing import Final

import numpy as np

from wartable.games.deadgods.tactics.form import BLOW
from wartable.games.deadgods.tactics.rows import Row, Rows, apart
from wartable.games.deadgods.tactics.ways import NO_QUARRY, Way
from wartable.table.compiling import kernel, leaf
from wartable.table.kernels import Floats

SLACK: Final = 0.1  # the inches to keep in hand for a Charge after a move

HERE: Final = 0
# A row of `moves`: these columns, then x and y for each point of its path. With none, those of its end.
WORTH, WHY, QUARRY, POINTS, PATH = range(5)
OTHER_WAYS, SAFER, COMPANY, PROSPECTS, HEADING, SHOT, CHARGE = range(7)


@leaf
def _why(here: Row, there: Row, is_nearer: bool, twice: bool) -> int:
    """What a move gains most."""
    why, most = OTHER_WAYS, 0.0
    for reason, gain in (
        (SAFER, here.danger - there.danger),
        (COMPANY, there.company - here.company),
        (PROSPECTS, there.prospects - here.prospects),
        (HEADING, (there.progress - here.progress) * is_nearer),
        (SHOT, there.moved_shot * twice),
    ):
        if gain > most:
            why, most = reason, gain
    return why


@kernel
def ranked_moves(
    places: Rows,
    model: Row,
    enemies: Rows,
    ways: list[Way],
    first: int,
    tables: Floats,
    stride: float,
    twice: bool,
    prize: float,
) -> tuple[float, Floats]:
    """The worth of ending at the best stop, and the moves. The places of the ways begin at `first`.

    Whether a move can reach a place of the fan is left to be found out, and only for the best.
    """
    here, fan, best = places[HERE], first + 3 * len(ways), -inf
    options = []  # a worth, a stop, a reason and a quarry
    for stop in range(first, len(places)):
        if stop >= fan or (stop - first) % 3 == 0:
            there, is_nearer = places[stop], False
            if ways:
                goal = ways[0].end
                is_nearer = stop == first or apart(there.x, there.y, *goal) < apart(here.x, here.y, *goal)
            best, why = max(best, there.standing), _why(here, there, is_nearer, twice)
            quarry = ways[0].quarry if ways else NO_QUARRY
            options.append((there.standing + there.moved_shot * twice, stop, why, quarry))
    longest = 1
    for n, way in enumerate(ways):
        stop, longest = first + 3 * n, max(longest, len(way.move) - 1)
        if twice and way.left > SLACK:
            options.append((places[stop + 1].standing, stop, HEADING, way.quarry))
        if twice and way.quarry != NO_QUARRY and way.left <= stride - SLACK:
            enemy = enemies[way.quarry]
            blow = tables[model.number, enemy.number, 0, 0, BLOW] * enemy.unsaved * (prize * enemy.stake)
            options.append((blow + places[stop + 2].standing, stop, CHARGE, way.quarry))

    moves = np.zeros((len(options), PATH + 2 * longest))
    for n, (worth, stop, why, quarry) in enumerate(options):
        rank = 0
        for k, other in enumerate(options):
            rank += (other[0] > worth) | ((other[0] == worth) & (k < n))
        moves[rank, WORTH], moves[rank, WHY], moves[rank, QUARRY] = worth, why, quarry
        moves[rank, PATH], moves[rank, PATH + 1] = places[stop].x, places[stop].y
        if stop < fan:
            path = ways[(stop - first) // 3].move
            moves[rank, POINTS] = len(path) - 1
            for k in range(len(path) - 1):
                moves[rank, PATH + 2 * k], moves[rank, PATH + 2 * k + 1] = path[k + 1, 0], path[k + 1, 1]
    return best, moves
