"""Lines of sight (06.01), and what terrain does to them (13.08 to 13.11).

A line is six numbers: x, y and height at the eye, and then the same at the target.
"""

from math import inf

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel
from wartable.games.wh40k.ground.kernels.geometry import between, crossing, gap, length, to_line, to_segment
from wartable.games.wh40k.ground.kernels.rows import (
    AREAS,
    AX,
    AY,
    BX,
    BY,
    DENSE,
    HALF,
    HEIGHT,
    SMOKE,
    SOLID,
    SX,
    SY,
    TOP,
    UNIT,
    R,
    X,
    Y,
    Z,
)
from wartable.table.kernels import Floats, Ints
from wartable.table.shapes import TOLERANCE

# Bits that say what is in the way: of all of a model, of a part of it, and whether that is a dense feature.
BLOCKED, SCREENED, BEHIND_DENSE = 1, 2, 4
# The columns of a target's traits: how far off it can be seen, what going to ground takes off that, and
# whether it has cover wherever it is seen from.
DETECTED, GONE_TO_GROUND, SHELTERED = range(3)
UNSEEN, IN_COVER, EXPOSED = range(3)
ANKLE = 0.1


@kernel
def _behind_walls(walls: Floats, near: Ints, line: Floats) -> int:
    found = 0
    for n in near:
        w = walls[n]
        if between(line[0], line[1], line[3], line[4], w[AX], w[AY], w[BX], w[BY]) >= w[HALF]:
            continue
        share = crossing(line[0], line[1], line[3], line[4], w[AX], w[AY], w[BX], w[BY])
        if share < 0:  # it clips an end
            before = to_segment(line[0], line[1], w[AX], w[AY], w[BX], w[BY])
            share = before / (before + to_segment(line[3], line[4], w[AX], w[AY], w[BX], w[BY]) + 1e-9)
        height = line[2] + share * (line[5] - line[2])
        if height <= w[TOP] + 1e-6:
            found |= SCREENED | BEHIND_DENSE if w[DENSE] else SCREENED
        if height <= w[SOLID] + 1e-6:
            found |= BLOCKED
    return found


@kernel
def _is_obscured(veils: Floats, near: Ints, line: Floats) -> bool:
    for n in near:
        for k in range(veils.shape[1] - 1):
            ax, ay, bx, by = veils[n, k, 0], veils[n, k, 1], veils[n, k + 1, 0], veils[n, k + 1, 1]
            if crossing(line[0], line[1], line[3], line[4], ax, ay, bx, by) >= 0:
                return True
    return False


@kernel
def _is_masked(rows: Floats, near: Ints, line: Floats, by_smoke: bool) -> bool:
    square = (line[3] - line[0]) ** 2 + (line[4] - line[1]) ** 2 + 1e-9
    for n in near:
        m = rows[n]
        if (m[SMOKE] or not by_smoke) and to_line(m, line[0], line[1], line[3], line[4]) < 0:
            share = ((m[X] - line[0]) * (line[3] - line[0]) + (m[Y] - line[1]) * (line[4] - line[1])) / square
            if m[Z] <= line[2] + share * (line[5] - line[2]) <= m[Z] + m[HEIGHT] + 1e-6:
                return True
    return False


@kernel
def _points_of(m: Floats) -> int:
    return 9 if m[SX] or m[SY] else 5 if m[R] > 1 else 3


@kernel
def _point(m: Floats, n: int, nx: float, ny: float) -> tuple[float, float]:
    """One of the points across a base, seen along a line whose normal is given. A hull has three rows."""
    along, across = 0.0, 2 * n / (_points_of(m) - 1) - 1
    if m[SX] or m[SY]:
        along, across = n // 3 - 1.0, n % 3 - 1.0
    across *= 0.98 * m[R]
    return m[X] + along * m[SX] + across * nx, m[Y] + along * m[SY] + across * ny


@kernel
def _in_the_way(
    walls: Floats, boxes: Floats, rows: Floats, a: Floats, b: Floats, near: Ints
) -> tuple[int, int, int]:
    """Lists in `near` the areas, walls and models that may matter, and says where each list ends."""
    wide = max(a[R] + length(a[SX], a[SY]), b[R] + length(b[SX], b[SY]))
    left, right = min(a[X], b[X]) - wide, max(a[X], b[X]) + wide
    low, high = min(a[Y], b[Y]) - wide, max(a[Y], b[Y]) + wide
    count, entered = 0, int(a[AREAS]) | int(b[AREAS])
    for n in range(len(boxes)):
        overlaps = boxes[n, 0] <= right and boxes[n, 2] >= left and boxes[n, 1] <= high and boxes[n, 3] >= low
        if boxes[n, 4] and overlaps and not entered >> n & 1:
            near[count] = n
            count += 1
    areas = count
    for n in range(len(walls)):
        w = walls[n]
        is_by = max(w[AX], w[BX]) + w[HALF] >= left and min(w[AX], w[BX]) - w[HALF] <= right
        if is_by and between(a[X], a[Y], b[X], b[Y], w[AX], w[AY], w[BX], w[BY]) < wide + w[HALF]:
            near[count] = n
            count += 1
    features = count
    for n in range(len(rows)):
        m = rows[n]
        span = wide + m[R] + abs(m[SX]) + abs(m[SY])
        if (
            m[UNIT] != a[UNIT]
            and m[UNIT] != b[UNIT]
            and to_segment(m[X], m[Y], a[X], a[Y], b[X], b[Y]) < span
        ):
            near[count] = n
            count += 1
    return areas, features, count


@kernel
def view(walls: Floats, veils: Floats, boxes: Floats, rows: Floats, a: Floats, b: Floats) -> int:
    """What is in the way of `b`, from `a`. `veils` are the obscuring areas, and `rows` all the models.

    It is seen if a line joins their tops, so plain sight is mutual. It is fully seen if all of its foot is.
    """
    near = np.empty(len(walls) + len(veils) + len(rows), np.int64)
    areas_end, features_end, end = _in_the_way(walls, boxes, rows, a, b, near)
    if not end:
        return 0
    areas, features, models = near[:areas_end], near[areas_end:features_end], near[features_end:end]
    span = length(b[X] - a[X], b[Y] - a[Y]) + 1e-9
    nx, ny = (a[Y] - b[Y]) / span, (b[X] - a[X]) / span
    line = np.empty(6)
    line[2] = a[Z] + a[HEIGHT]
    is_seen, found = False, 0
    for t in range(_points_of(b)):
        line[3], line[4] = _point(b, t, nx, ny)
        always = SCREENED | BEHIND_DENSE
        for e in range(_points_of(a)):
            line[0], line[1] = _point(a, e, nx, ny)
            is_obscured = _is_obscured(veils, areas, line)
            if not is_seen and not is_obscured:
                line[5] = b[Z] + b[HEIGHT]
                is_seen = not (
                    _behind_walls(walls, features, line) & BLOCKED or _is_masked(rows, models, line, False)
                )
            line[5] = b[Z] + ANKLE
            foot = _behind_walls(walls, features, line)
            # Other models give no cover, unless they are putting out smoke.
            if is_obscured or (not foot and _is_masked(rows, models, line, True)):
                foot |= SCREENED
            always &= foot
            if is_seen and not always:
                break
        found |= always
        if is_seen and found & BEHIND_DENSE:
            break
    return found if is_seen else found | BLOCKED


@kernel
def look(
    walls: Floats, veils: Floats, boxes: Floats, rows: Floats,
    eyes: Floats, targets: Floats, traits: Floats, limit: float,
) -> Ints:  # fmt: skip
    """How each of `eyes` sees a unit, which cannot be seen at all from beyond `limit`."""
    out = np.zeros(len(eyes), np.int64)
    for i in range(len(eyes)):
        is_seen = is_exposed = False
        nearest = inf
        for j in range(len(targets)):
            away = gap(eyes[i], targets[j]) - TOLERANCE
            nearest = min(nearest, away)
            if (is_seen or away > traits[j, DETECTED]) and (is_exposed or traits[j, SHELTERED]):
                continue
            found = view(walls, veils, boxes, rows, eyes[i], targets[j])
            less = traits[j, GONE_TO_GROUND] if found & BEHIND_DENSE else 0.0
            if not found & BLOCKED and away <= traits[j, DETECTED] - less:
                is_seen = True
            if not found & SCREENED and not traits[j, SHELTERED]:
                is_exposed = True
        if is_seen and nearest <= limit:
            out[i] = EXPOSED if is_exposed else IN_COVER
    return out
