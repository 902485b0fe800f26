"""Lines of sight (06.01), and what terrain does to them (13.08 to 13.11).

A line is six numbers: x, y and height at the eye, and then the same at the target.
"""

from math import inf

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.geometry import crossing, gap, length, passes, to_line, to_segment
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

Table = tuple[Floats, Floats, Floats, Floats]  # walls, veils, boxes and rows
Ends = tuple[int, int, int]  # of three lists that share an array: areas, walls and models


@leaf
def _behind_walls(walls: Floats, near: Ints, line: Floats) -> int:
    found = 0
    for n in near:
        w = walls[n]
        if not passes(line[0], line[1], line[3], line[4], w, w[HALF]):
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


@leaf
def _is_obscured(veils: Floats, near: Ints, line: Floats) -> bool:
    x, y, dx, dy = line[0], line[1], line[3] - line[0], line[4] - line[1]
    for n in near:
        for k in range(veils.shape[1] - 1):
            ax, ay, bx, by = veils[n, k, 0], veils[n, k, 1], veils[n, k + 1, 0], veils[n, k + 1, 1]
            is_aside = ((ax - x) * dy - (ay - y) * dx) * ((bx - x) * dy - (by - y) * dx) > 1e-6
            if not is_aside and crossing(x, y, line[3], line[4], ax, ay, bx, by) >= 0:
                return True
            if bx == veils[n, 0, 0] and by == veils[n, 0, 1]:
                break  # the rest is filling
    return False


@leaf
def _is_masked(rows: Floats, near: Ints, line: Floats, by_smoke: bool) -> bool:
    square = (line[3] - line[0]) ** 2 + (line[4] - line[1]) ** 2 + 1e-9
    for n in near:
        m = rows[n]
        if (m[SMOKE] or not by_smoke) and to_line(m, line[0], line[1], line[3], line[4]) < 0:
            share = ((m[X] - line[0]) * (line[3] - line[0]) + (m[Y] - line[1]) * (line[4] - line[1])) / square
            if m[Z] <= line[2] + share * (line[5] - line[2]) <= m[Z] + m[HEIGHT] + 1e-6:
                return True
    return False


@leaf
def _points_of(m: Floats) -> int:
    return 9 if m[SX] or m[SY] else 5 if m[R] > 1 else 3


@leaf
def _point(m: Floats, n: int, nx: float, ny: float) -> tuple[float, float]:
    """One of the points across a base, seen along a line whose normal is given. A hull has three rows."""
    along, across = 0.0, 2 * n / (_points_of(m) - 1) - 1
    if m[SX] or m[SY]:
        along, across = n // 3 - 1.0, n % 3 - 1.0
    across *= 0.98 * m[R]
    return m[X] + along * m[SX] + across * nx, m[Y] + along * m[SY] + across * ny


@leaf
def _width(m: Floats) -> float:
    return float(m[R]) + length(m[SX], m[SY])


@leaf
def _shortlist(walls: Floats, rows: Floats, a: Floats, targets: Floats, listed: Ints) -> tuple[int, int]:
    """Lists the walls and the models that could be between `a` and a unit. Says where each list ends."""
    x, y, wide, spread = 0.0, 0.0, _width(a), 0.0
    for j in range(len(targets)):
        b = targets[j]
        x, y, wide = x + b[X] / len(targets), y + b[Y] / len(targets), max(wide, _width(b))
    for j in range(len(targets)):
        spread = max(spread, length(targets[j, X] - x, targets[j, Y] - y))
    count, wide = 0, wide + spread + TOLERANCE
    for n in range(len(walls)):
        if passes(a[X], a[Y], x, y, walls[n], wide + walls[n, HALF]):
            listed[count] = n
            count += 1
    features = count
    for n in range(len(rows)):
        if rows[n, UNIT] != a[UNIT] and _is_by(rows[n], a[X], a[Y], x, y, wide):
            listed[count] = n
            count += 1
    return features, count


@leaf
def _is_by(m: Floats, ax: float, ay: float, bx: float, by: float, wide: float) -> bool:
    span, dx, dy = wide + m[R] + abs(m[SX]) + abs(m[SY]), bx - ax, by - ay
    is_aside = ((m[X] - ax) * dy - (m[Y] - ay) * dx) ** 2 > span * span * (dx * dx + dy * dy)
    return not is_aside and to_segment(m[X], m[Y], ax, ay, bx, by) < span


@leaf
def _straddles(box: Floats, a: Floats, b: Floats, wide: float) -> bool:
    """Whether a box comes within about `wide` of the endless line through two bases."""
    dx, dy = b[X] - a[X], b[Y] - a[Y]
    aside = ((box[0] + box[2]) / 2 - a[X]) * dy - ((box[1] + box[3]) / 2 - a[Y]) * dx
    across, down = (box[2] - box[0]) / 2 + wide, (box[3] - box[1]) / 2 + wide
    return bool(abs(aside) <= across * abs(dy) + down * abs(dx))


@leaf
def _areas_in_the_way(boxes: Floats, a: Floats, b: Floats, near: Ints) -> int:
    """Lists in `near` the obscuring areas that may matter, and says how many they are."""
    wide = max(_width(a), _width(b))
    left, right = min(a[X], b[X]) - wide, max(a[X], b[X]) + wide
    low, high = min(a[Y], b[Y]) - wide, max(a[Y], b[Y]) + wide
    count, entered = 0, int(a[AREAS]) | int(b[AREAS])
    for n in range(len(boxes)):
        overlaps = boxes[n, 0] <= right and boxes[n, 2] >= left and boxes[n, 1] <= high and boxes[n, 3] >= low
        if boxes[n, 4] and overlaps and not entered >> n & 1 and _straddles(boxes[n], a, b, wide):
            near[count] = n
            count += 1
    return count


@leaf
def _in_the_way(table: Table, listed: tuple[Ints, Ints], a: Floats, b: Floats, near: Ints) -> Ends:
    """Lists in `near` the areas, and those of the walls and models `listed`, that may matter."""
    walls, _, boxes, rows = table
    wide = max(_width(a), _width(b))
    areas = count = _areas_in_the_way(boxes, a, b, near)
    for n in listed[0]:
        if passes(a[X], a[Y], b[X], b[Y], walls[n], wide + walls[n, HALF]):
            near[count] = n
            count += 1
    features = count
    for n in listed[1]:
        if rows[n, UNIT] != b[UNIT] and _is_by(rows[n], a[X], a[Y], b[X], b[Y], wide):
            near[count] = n
            count += 1
    return areas, features, count


@leaf
def _draw(line: Floats, a: Floats, e: int, b: Floats, t: int, height: float) -> None:
    """From point `e` on top of `a` to point `t` of `b`, that far up it."""
    span = length(b[X] - a[X], b[Y] - a[Y]) + 1e-9
    nx, ny = (a[Y] - b[Y]) / span, (b[X] - a[X]) / span
    line[0], line[1] = _point(a, e, nx, ny)
    line[3], line[4] = _point(b, t, nx, ny)
    line[2], line[5] = a[Z] + a[HEIGHT], b[Z] + height


@leaf
def _is_veiled(table: Table, near: Ints, a: Floats, b: Floats, line: Floats) -> bool:
    """Whether obscuring areas alone hide one from the other."""
    areas = near[: _areas_in_the_way(table[2], a, b, near)]
    for t in range(_points_of(b)):
        for e in range(_points_of(a)):
            _draw(line, a, e, b, t, b[HEIGHT])
            if not _is_obscured(table[1], areas, line):
                return False
    return True


@leaf
def _is_seen(table: Table, near: Ints, ends: Ends, a: Floats, b: Floats, line: Floats) -> bool:
    """Whether a line joins their tops, so plain sight is mutual."""
    walls, veils, _, rows = table
    areas, features, models = near[: ends[0]], near[ends[0] : ends[1]], near[ends[1] : ends[2]]
    for t in range(_points_of(b)):
        for e in range(_points_of(a)):
            _draw(line, a, e, b, t, b[HEIGHT])
            is_hidden = _is_obscured(veils, areas, line) or _behind_walls(walls, features, line) & BLOCKED > 0
            if not is_hidden and not _is_masked(rows, models, line, False):
                return True
    return False


@leaf
def _is_screened(table: Table, near: Ints, ends: Ends, a: Floats, b: Floats, line: Floats, by: int) -> bool:
    """Whether some of the foot of `b` is SCREENED, or else BEHIND_DENSE, from all of `a`."""
    walls, veils, _, rows = table
    areas, features, models = near[: ends[0]], near[ends[0] : ends[1]], near[ends[1] : ends[2]]
    for t in range(_points_of(b)):
        for e in range(_points_of(a)):
            _draw(line, a, e, b, t, ANKLE)
            if _behind_walls(walls, features, line) & by:
                continue
            # Other models give no cover, unless they are putting out smoke.
            if by != SCREENED or not (
                _is_obscured(veils, areas, line) or _is_masked(rows, models, line, True)
            ):
                break
        else:
            return True
    return False


@leaf
def _view(
    table: Table, a: Floats, targets: Floats, traits: Floats, limit: float, lists: Ints, line: Floats
) -> int:
    """`lists` and `line` are room to work in."""
    nearest = inf
    for j in range(len(targets)):
        nearest = min(nearest, gap(a, targets[j]) - TOLERANCE)
    if nearest > limit:
        return UNSEEN
    # Most that cannot be seen are out of range or veiled, which needs no list of walls and models.
    for first in range(len(targets)):
        b = targets[first]
        if gap(a, b) - TOLERANCE <= traits[first, DETECTED] and not _is_veiled(table, lists[1], a, b, line):
            break
    else:
        return UNSEEN
    features, count = _shortlist(table[0], table[3], a, targets, lists[0])
    listed, near = (lists[0, :features], lists[0, features:count]), lists[1]
    for j in range(first, len(targets)):
        b = targets[j]
        away = gap(a, b) - TOLERANCE
        if away > traits[j, DETECTED]:
            continue
        ends = _in_the_way(table, listed, a, b, near)
        may_lie_low = away > traits[j, DETECTED] - traits[j, GONE_TO_GROUND]
        is_lying_low = may_lie_low and _is_screened(table, near, ends, a, b, line, int(BEHIND_DENSE))
        if not is_lying_low and _is_seen(table, near, ends, a, b, line):
            break
    else:
        return UNSEEN
    for j in range(len(targets)):
        if not traits[j, SHELTERED]:
            b = targets[j]
            ends = _in_the_way(table, listed, a, b, near)
            if not _is_screened(table, near, ends, a, b, line, int(SCREENED)):
                return EXPOSED
    return IN_COVER


@kernel
def look(
    walls: Floats, veils: Floats, boxes: Floats, rows: Floats,
    eyes: Floats, targets: Floats, traits: Floats, limit: float,
) -> Ints:  # fmt: skip
    """How each of `eyes` sees a unit, which cannot be seen at all from beyond `limit`.

    `veils` are the obscuring areas, and `rows` all the models.
    """
    out, line = np.empty(len(eyes), np.int64), np.empty(6)
    lists = np.empty((2, len(walls) + len(veils) + len(rows)), np.int64)
    for i in range(len(eyes)):
        out[i] = _view((walls, veils, boxes, rows), eyes[i], targets, traits, limit, lists, line)
    return out
