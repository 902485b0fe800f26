"""Where a model can stand."""

from math import cos, pi, sin

import numpy as np

from wartable.table.compiling import kernel, leaf
from wartable.table.kernels.footprints import around, span, to_part
from wartable.table.kernels.rows import (
    CLEARANCE,
    CX,
    CY,
    DEPTH,
    ENEMY,
    FLOOR,
    RADIUS,
    SOLID,
    SPAN,
    TOP,
    WIDTH,
    Floats,
    Prism,
    R,
    X,
    Y,
    Z,
)
from wartable.table.shapes import TOLERANCE, Point
from wartable.table.travel import Footing

OFF_TABLE, ON_A_WALL, ON_A_MODEL, NEAR_ENEMY = (float(code) for code in Footing)
CONTACT_POINTS = 36
_ROUND = np.array([(cos(a), sin(a)) for a in (2 * pi * k / CONTACT_POINTS for k in range(CONTACT_POINTS))])


@leaf
def footing(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float) -> float:
    """The height at which a model stands at a point, or a negative `Footing`."""
    reach = mover[RADIUS] - TOLERANCE
    if not (reach <= x <= mover[WIDTH] - reach and reach <= y <= mover[DEPTH] - reach):
        return OFF_TABLE
    overlapped = underfoot = 0.0
    for i in range(len(parts)):
        near = parts[i, SPAN] + reach
        if (x - parts[i, CX]) ** 2 + (y - parts[i, CY]) ** 2 < near * near and parts[i, SOLID]:
            apart = to_part(parts, i, x, y)
            if apart < reach:
                overlapped = max(overlapped, parts[i, TOP])
            if apart == 0 and parts[i, FLOOR]:
                underfoot = max(underfoot, parts[i, TOP])
    if overlapped > underfoot:
        return ON_A_WALL
    for j in range(len(crowd)):
        if abs(x - crowd[j, X]) > crowd[j, R] + mover[RADIUS] + mover[CLEARANCE]:
            continue
        apart = span(x, y, crowd[j, X], crowd[j, Y]) - crowd[j, R] - mover[RADIUS]
        if apart < -TOLERANCE:
            return ON_A_MODEL
        if crowd[j, ENEMY] and span(max(apart, 0.0), underfoot, 0.0, crowd[j, Z]) < mover[CLEARANCE]:
            return NEAR_ENEMY
    return underfoot


@kernel
def footings(parts: Floats, crowd: Floats, mover: Floats, points: Floats) -> Floats:
    heights = np.empty(len(points))
    for k in range(len(points)):
        heights[k] = footing(parts, crowd, mover, points[k, 0], points[k, 1])
    return heights


@leaf
def contact(mover: Floats, x: float, y: float, target: Prism, k: int) -> Point:
    """One of the places round `target`. The first faces (x, y)."""
    apart, ring = span(x, y, target[X], target[Y]), mover[RADIUS] + target[R]
    ux, uy = ((x - target[X]) / apart, (y - target[Y]) / apart) if apart > 0 else (1.0, 0.0)
    c, s = _ROUND[k, 0], _ROUND[k, 1]
    return target[X] + ring * (ux * c - uy * s), target[Y] + ring * (ux * s + uy * c)


@kernel
def contacts(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, target: Prism) -> Floats:
    """Places to stand in base contact with `target`, from the one facing (x, y) round."""
    ring = mover[RADIUS] + target[R]
    centre, across = (target[X], target[Y]), 2 * (ring + mover[RADIUS] + mover[CLEARANCE] + TOLERANCE)
    parts, crowd = around(parts, SPAN, centre, centre, across), around(crowd, R, centre, centre, across)
    points, count = np.empty((CONTACT_POINTS, 2)), 0
    for k in range(CONTACT_POINTS):
        px, py = contact(mover, x, y, target, k)
        if abs(footing(parts, crowd, mover, px, py) - target[Z]) < TOLERANCE:
            points[count, 0], points[count, 1] = px, py
            count += 1
    return points[:count]
