"""The legs that wait in a search, cheapest first. numba's own heap is several times slower."""

from wartable.table.compiling import leaf
from wartable.table.kernels.rows import Floats

# The least that a path through a leg could cost, its two ends, and the cost so far.
Waiting = tuple[float, float, float]


@leaf
def _waiting(legs: Floats, n: int) -> Waiting:
    return legs[n, 0], legs[n, 1], legs[n, 2]


@leaf
def _precedes(a: Waiting, b: Waiting) -> bool:
    return (a[0] < b[0]) | ((a[0] == b[0]) & (a[1] < b[1]))


@leaf
def push(legs: Floats, n: int, leg: Waiting) -> None:
    """Adds to a heap whose row `n` is free."""
    while n and _precedes(leg, _waiting(legs, (n - 1) // 2)):
        legs[n, 0], legs[n, 1], legs[n, 2] = _waiting(legs, (n - 1) // 2)
        n = (n - 1) // 2
    legs[n, 0], legs[n, 1], legs[n, 2] = leg


@leaf
def pop(legs: Floats, last: int) -> Waiting:
    first, n = _waiting(legs, 0), 0
    while 2 * n + 2 <= last:
        below = 2 * n + 1 + _precedes(_waiting(legs, 2 * n + 2), _waiting(legs, 2 * n + 1))
        legs[n, 0], legs[n, 1], legs[n, 2] = _waiting(legs, below)
        n = below
    if n < last:
        push(legs, n, _waiting(legs, last))
    return first
