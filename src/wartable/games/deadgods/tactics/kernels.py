"""The sums behind `Ground`, compiled: they are too small for numpy to pay, and too many for Python."""

from math import ceil, sqrt

import numpy as np

from wartable.table.kernels import Floats, Ints, kernel

# A row of `enemies`: where it stands, the worth of a hit on it, and the chances of its one action and two.
X, Y, PRIZE, ONCE, TWICE = range(5)
# A row of `links`, after x and y: an aura's range, and the worth of being in it.
RANGE, WORTH = 2, 3


@kernel
def _apart(a: Floats, i: int, b: Floats, j: int) -> float:
    dx, dy = a[i, X] - b[j, X], a[i, Y] - b[j, Y]
    return sqrt(dx * dx + dy * dy)


@kernel
def best_attacks(places: Floats, enemies: Floats, tables: Floats, seen: Ints, bases: float) -> Floats:
    """For each place and each row of an attack table, the worth of the best target."""
    _, rows, sights, gaps = tables.shape
    attacks = np.zeros((len(places), rows))
    for p in range(len(places)):
        for e in range(len(enemies)):
            sight = min(seen[p, e] + 1, sights - 1)
            gap = min(max(ceil(_apart(places, p, enemies, e) - bases), 0), gaps - 1)
            for row in range(rows):
                attacks[p, row] = max(attacks[p, row], tables[e, row, sight, gap] * enemies[e, PRIZE])
    return attacks


@kernel
def hits_taken(
    places: Floats, enemies: Floats, tables: Floats, seen: Ints, bases: float, friends: Floats, engaged: float
) -> Floats:
    """For each place, the hits to expect. An enemy shares its attacks with the friends within `engaged`."""
    _, _, sights, gaps = tables.shape
    hits = np.zeros(len(places))
    for e in range(len(enemies)):
        targets = 1
        for f in range(len(friends)):
            targets += _apart(friends, f, enemies, e) < engaged
        for p in range(len(places)):
            sight = min(seen[e, p] + 1, sights - 1)
            gap = min(max(ceil(_apart(places, p, enemies, e) - bases), 0), gaps - 1)
            once, twice = tables[e, 0, sight, gap], tables[e, 1, sight, gap]
            hits[p] += (once * enemies[e, ONCE] + twice * enemies[e, TWICE]) / targets
    return hits


@kernel
def company(places: Floats, links: Floats) -> Floats:
    worths = np.zeros(len(places))
    for p in range(len(places)):
        for k in range(len(links)):
            if _apart(places, p, links, k) <= links[k, RANGE]:
                worths[p] += links[k, WORTH]
    return worths


def warm_up() -> None:
    rows, tables, seen = np.zeros((1, 5)), np.zeros((1, 2, 1, 1)), np.zeros((1, 1), np.int64)
    best_attacks(rows, rows, tables, seen, 1.0)
    hits_taken(rows, rows, tables, seen, 1.0, rows, 1.0)
    company(rows, rows)
