"""Measuring (01.04) and engagement (03.04).

A base is everything within R of a short line, its spine. A wall is the same, so one distance serves for both.
"""

from math import inf, sqrt

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.rows import (
    AX,
    AY,
    BX,
    BY,
    ENGAGEMENT,
    ENGAGEMENT_HEIGHT,
    SX,
    SY,
    UNIT,
    R,
    X,
    Y,
    Z,
)
from wartable.table.kernels import Floats
from wartable.table.shapes import TOLERANCE


@leaf
def length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


@leaf
def to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    square = dx * dx + dy * dy
    share = min(1.0, max(0.0, ((px - ax) * dx + (py - ay) * dy) / square)) if square > 0 else 0.0
    return length(px - ax - share * dx, py - ay - share * dy)


@leaf
def crossing(ax: float, ay: float, bx: float, by: float, cx: float, cy: float, dx: float, dy: float) -> float:
    """How far along the first line it crosses the second, from 0 to 1, or else -1."""
    across = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if abs(across) < 1e-12:
        return -1.0
    t = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / across
    u = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / across
    return t if 0 <= t <= 1 and 0 <= u <= 1 else -1.0


@leaf
def between(ax: float, ay: float, bx: float, by: float, cx: float, cy: float, dx: float, dy: float) -> float:
    if ax == bx and ay == by:
        return to_segment(ax, ay, cx, cy, dx, dy)
    if cx == dx and cy == dy:
        return to_segment(cx, cy, ax, ay, bx, by)
    if crossing(ax, ay, bx, by, cx, cy, dx, dy) >= 0:
        return 0.0
    first = min(to_segment(ax, ay, cx, cy, dx, dy), to_segment(bx, by, cx, cy, dx, dy))
    return min(first, to_segment(cx, cy, ax, ay, bx, by), to_segment(dx, dy, ax, ay, bx, by))


@leaf
def passes(ax: float, ay: float, bx: float, by: float, line: Floats, margin: float) -> bool:
    """Whether `between` this line and a wall's is under `margin`. Most walls are plainly to one side."""
    cx, cy, dx, dy = line[AX], line[AY], line[BX], line[BY]
    if _is_aside(ax, ay, bx, by, cx, cy, dx, dy, margin) or _is_aside(cx, cy, dx, dy, ax, ay, bx, by, margin):
        return False
    return between(ax, ay, bx, by, cx, cy, dx, dy) < margin


@leaf
def _is_aside(
    ax: float, ay: float, bx: float, by: float, cx: float, cy: float, dx: float, dy: float, margin: float
) -> bool:
    ex, ey = bx - ax, by - ay
    first, second = (cx - ax) * ey - (cy - ay) * ex, (dx - ax) * ey - (dy - ay) * ex
    return first * second > 0 and min(first**2, second**2) > (margin + 1e-9) ** 2 * (ex * ex + ey * ey)


@leaf
def to_line(m: Floats, ax: float, ay: float, bx: float, by: float) -> float:
    """From a base's edge."""
    return between(m[X] - m[SX], m[Y] - m[SY], m[X] + m[SX], m[Y] + m[SY], ax, ay, bx, by) - float(m[R])


@leaf
def clearance(a: Floats, b: Floats) -> float:
    """The gap between two bases seen from above, which is negative where they overlap."""
    if a[SX] == 0 and a[SY] == 0 and b[SX] == 0 and b[SY] == 0:
        return length(a[X] - b[X], a[Y] - b[Y]) - float(a[R] + b[R])
    return to_line(a, b[X] - b[SX], b[Y] - b[SY], b[X] + b[SX], b[Y] + b[SY]) - float(b[R])


@leaf
def gap(a: Floats, b: Floats) -> float:
    return length(max(0.0, clearance(a, b)), a[Z] - b[Z])


@leaf
def engaged(a: Floats, b: Floats) -> bool:
    return clearance(a, b) <= ENGAGEMENT + TOLERANCE and abs(a[Z] - b[Z]) <= ENGAGEMENT_HEIGHT


@leaf
def contains(polygon: Floats, x: float, y: float) -> bool:
    """A polygon's last corner repeats its first, as often as it takes to fill its array."""
    inside = False
    for n in range(len(polygon) - 1):
        ax, ay, bx, by = polygon[n, 0], polygon[n, 1], polygon[n + 1, 0], polygon[n + 1, 1]
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


@leaf
def is_boxed_with(polygon: Floats, m: Floats) -> bool:
    """Whether the bounding boxes of a polygon and a base meet."""
    across, down = m[R] + abs(m[SX]), m[R] + abs(m[SY])
    west = east = north = south = False
    for n in range(len(polygon) - 1):
        dx, dy = polygon[n, 0] - m[X], polygon[n, 1] - m[Y]
        west, east = west or dx <= across, east or dx >= -across
        north, south = north or dy <= down, south or dy >= -down
    return west and east and north and south


@leaf
def depth(polygon: Floats, m: Floats) -> float:
    """How far a base's spine is inside a polygon. It is wholly within at R, and within at -R."""
    nearest = inf
    for n in range(len(polygon) - 1):
        if n and polygon[n, 0] == polygon[n + 1, 0] and polygon[n, 1] == polygon[n + 1, 1]:
            continue  # filling
        nearest = min(nearest, to_line(m, polygon[n, 0], polygon[n, 1], polygon[n + 1, 0], polygon[n + 1, 1]))
    return (nearest + float(m[R])) * (1 if contains(polygon, m[X], m[Y]) else -1)


@leaf
def areas_of(areas: Floats, boxes: Floats, m: Floats) -> int:
    found, span = 0, m[R] + abs(m[SX]) + abs(m[SY]) + TOLERANCE
    for n in range(len(areas)):
        is_near = (
            boxes[n, 0] - span <= m[X] <= boxes[n, 2] + span
            and boxes[n, 1] - span <= m[Y] <= boxes[n, 3] + span
        )
        if is_near and depth(areas[n], m) >= -m[R] - TOLERANCE:
            found |= 1 << n
    return found


@leaf
def _is_beyond(rows: Floats, i: int, j: int, inches: float) -> bool:
    """Whether two bases are plainly further apart than this."""
    inches += (
        rows[i, R] + rows[j, R] + abs(rows[i, SX]) + abs(rows[i, SY]) + abs(rows[j, SX]) + abs(rows[j, SY])
    )
    return bool((rows[i, X] - rows[j, X]) ** 2 + (rows[i, Y] - rows[j, Y]) ** 2 > inches * inches)


@kernel
def unit_gaps(rows: Floats, units: int) -> Floats:
    """For each pair of units: the least gap, and the least from above among models that could engage."""
    out = np.full((2, units, units), inf)
    for i in range(len(rows)):
        u = int(rows[i, UNIT])
        for j in range(i):
            v = int(rows[j, UNIT])
            if u != v and not _is_beyond(rows, i, j, max(out[0, u, v], out[1, u, v])):
                flat, up = max(0.0, clearance(rows[i], rows[j])), abs(rows[i, Z] - rows[j, Z])
                out[0, u, v] = out[0, v, u] = min(out[0, u, v], length(flat, up))
                if up <= ENGAGEMENT_HEIGHT:
                    out[1, u, v] = out[1, v, u] = min(out[1, u, v], flat)
    return out


@kernel
def model_gaps(own: Floats, others: Floats) -> Floats:
    """For each of `own`, the same two gaps to the nearest of `others`."""
    out = np.full((2, len(own)), inf)
    for i in range(len(own)):
        for j in range(len(others)):
            flat, up = max(0.0, clearance(own[i], others[j])), abs(own[i, Z] - others[j, Z])
            out[0, i] = min(out[0, i], length(flat, up))
            if up <= ENGAGEMENT_HEIGHT:
                out[1, i] = min(out[1, i], flat)
    return out
