"""How far it is to walk somewhere, opening hatchways on the way."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from wartable.games.wh40k.boarding.ship import Ship, off
from wartable.games.wh40k.ground.terrain import Hatchway
from wartable.table import Body, Point
from wartable.table.kernels import Floats

DOORSTEP: Final = 1.0  # from a hatchway, to where a model stands to open it
# A closed hatchway ends a move, which wastes about this many inches. One who is already at it loses few.
WAIT, SHORT_WAIT = 4.5, 1.0


def doorsteps(hatchways: Sequence[Hatchway]) -> list[Point]:
    """Two for each."""
    middles = ((each, ((each.a[0] + each.b[0]) / 2, (each.a[1] + each.b[1]) / 2)) for each in hatchways)
    return [off(each, middle, side * DOORSTEP) for each, middle in middles for side in (-1, 1)]


def _through(first: Floats, second: Floats) -> Floats:
    """The shortest ways by any of the places where one table ends and the other starts."""
    found: Floats = (first[:, :, None] + second[None]).min(axis=1, initial=np.inf)
    return found


@lru_cache(maxsize=256)
def _between_doorsteps(ship: Ship) -> Floats:
    steps = doorsteps(ship.closed)
    table = ship.ways(steps, steps)
    for n in range(len(steps)):
        table[n, n ^ 1] = min(table[n, n ^ 1], 2 * DOORSTEP + WAIT)
    for n in range(len(steps)):
        table = np.minimum(table, table[:, n, None] + table[n])
    return table


def walks(ship: Ship, bodies: Sequence[Body], goals: Sequence[Point], may_open: bool = False) -> Floats:
    """A row for each body, and a column for each goal. With `may_open`, each can try a hatchway beside it."""
    steps, points = doorsteps(ship.closed), [body.at for body in bodies]
    table = ship.ways(points, [*steps, *goals])
    first, direct = table[:, : len(steps)], table[:, len(steps) :]
    if may_open:
        for row, n in np.argwhere(first < 3 * DOORSTEP).tolist():
            if ship.is_by(bodies[row], ship.closed[n // 2]):
                first[row, n ^ 1] = min(first[row, n ^ 1], first[row, n] + 2 * DOORSTEP + SHORT_WAIT)
    onward = _through(_between_doorsteps(ship), ship.ways(steps, goals))
    found: Floats = np.minimum(direct, _through(first, onward))
    return found
