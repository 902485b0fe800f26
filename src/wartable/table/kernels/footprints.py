"""Points and lines against the footprints of terrain."""

from math import inf, sqrt

import numpy as np

from wartable.table.compiling import kernel, leaf
from wartable.table.kernels.rows import CORNERS, COUNT, Floats, X, Y
from wartable.table.shapes import Point


@leaf
def span(ax: float, ay: float, bx: float, by: float) -> float:
    return sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by))


@leaf
def to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    square = dx * dx + dy * dy
    t = min(1.0, max(0.0, ((px - ax) * dx + (py - ay) * dy) / square)) if square > 0 else 0.0
    return span(px, py, ax + t * dx, ay + t * dy)


@leaf
def to_part(parts: Floats, i: int, x: float, y: float) -> float:
    """The distance from a point to a part's footprint: 0 inside it."""
    count = int(parts[i, COUNT])
    nearest = inf
    for k in range(count):
        a, b = CORNERS + 4 * k, CORNERS + 4 * (k + 1 if k + 1 < count else 0)
        if (x - parts[i, a]) * parts[i, a + 2] + (y - parts[i, a + 1]) * parts[i, a + 3] > 0:
            edge = to_segment(x, y, parts[i, a], parts[i, a + 1], parts[i, b], parts[i, b + 1])
            nearest = min(nearest, edge)
    return 0.0 if nearest == inf else nearest


@leaf
def covers(parts: Floats, i: int, x: float, y: float) -> bool:
    """Whether a point is inside a part's footprint."""
    inside = True
    for a in range(CORNERS, CORNERS + 4 * int(parts[i, COUNT]), 4):
        inside &= (x - parts[i, a]) * parts[i, a + 2] + (y - parts[i, a + 1]) * parts[i, a + 3] <= 0
    return inside


@leaf
def crossing(
    parts: Floats, i: int, x: float, y: float, ux: float, uy: float, margin: float
) -> tuple[float, float]:
    """How far along a line it comes within `margin` of a part, and leaves. Enter > leave is a miss."""
    count = int(parts[i, COUNT])
    enter, leave = inf, -inf
    for k in range(count):
        a, b = CORNERS + 4 * k, CORNERS + 4 * (k + 1 if k + 1 < count else 0)
        along_a = (parts[i, a] - x) * ux + (parts[i, a + 1] - y) * uy
        aside_a = (parts[i, a] - x) * uy - (parts[i, a + 1] - y) * ux
        if abs(aside_a) < margin:  # the rounded corner
            half = sqrt(margin * margin - aside_a * aside_a)
            enter, leave = min(enter, along_a - half), max(leave, along_a + half)
        shift = margin * (parts[i, a + 2] * uy - parts[i, a + 3] * ux)
        aside_a += shift
        aside_b = (parts[i, b] - x) * uy - (parts[i, b + 1] - y) * ux + shift
        if (aside_a > 0) != (aside_b > 0):  # the edge, pushed out
            along_b = (parts[i, b] - x) * ux + (parts[i, b + 1] - y) * uy
            along = along_a + (along_b - along_a) * aside_a / (aside_a - aside_b)
            along += margin * (parts[i, a + 2] * ux + parts[i, a + 3] * uy)
            enter, leave = min(enter, along), max(leave, along)
    return enter, leave


@kernel
def around(rows: Floats, size: int, a: Point, b: Point, limit: float) -> Floats:
    """The parts or models that a detour of at most `limit` from `a` to `b` could touch."""
    found, count = np.empty_like(rows), 0
    for i in range(len(rows)):
        x, y = rows[i, X], rows[i, Y]
        if span(x, y, *a) + span(x, y, *b) - 2 * rows[i, size] <= limit:
            for column in range(rows.shape[1]):
                found[count, column] = rows[i, column]
            count += 1
    return found[:count]
