"""Compiled sight and path kernels.

They share a file because numba's cache misses a change to a callee in another one.

A model is at the height of the tallest solid that its base overlaps. So it climbs as its base meets a wall
and comes down as its base clears one, and it can stop only where its centre is over the surface it is on.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from math import cos, inf, pi, sin, sqrt
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from wartable.table.shapes import TOLERANCE
from wartable.table.travel import Footing

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., object])

# A row of `parts`: these columns, then x, y and the next edge's outward normal for each corner.
CX, CY, SPAN, TOP, PIECE, COUNT, SOLID, FLOOR, SHEER, ROUGH, SCREENS, CORNERS = range(12)
# A row of `crowd`: another model.
X, Y, Z, R, ENEMY = range(5)
# The items of `mover`: its radius, the fields of its `Gait`, and the table's size.
RADIUS, ROUGH_COST, CLIMB_COST, FREE_DROP, CLEARANCE, HASTE, WIDTH, DEPTH = range(8)
# The items of `tally`, which the heights of the drops follow.
LENGTH, IN_ROUGH, CLIMBED, MET_ENEMY, MET_SHEER, DROP_COUNT, DROPS = range(7)

OFF_TABLE, ON_A_WALL, ON_A_MODEL, NEAR_ENEMY = (float(code) for code in Footing)
SIGHT_LINES = 33
ANKLE = 0.1  # terrain lower than this hides nothing
CONTACT_POINTS = 36


def kernel(function: F) -> F:
    return cast(F, numba.njit(cache=True, nogil=True)(function))


@kernel
def _span(ax: float, ay: float, bx: float, by: float) -> float:
    return sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by))


@kernel
def _to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    square = dx * dx + dy * dy
    t = min(1.0, max(0.0, ((px - ax) * dx + (py - ay) * dy) / square)) if square > 0 else 0.0
    return _span(px, py, ax + t * dx, ay + t * dy)


@kernel
def _to_part(parts: Floats, i: int, x: float, y: float) -> float:
    """The distance from a point to a part's footprint: 0 inside it."""
    count = int(parts[i, COUNT])
    nearest = inf
    for k in range(count):
        a, b = CORNERS + 4 * k, CORNERS + 4 * ((k + 1) % count)
        if (x - parts[i, a]) * parts[i, a + 2] + (y - parts[i, a + 1]) * parts[i, a + 3] > 0:
            edge = _to_segment(x, y, parts[i, a], parts[i, a + 1], parts[i, b], parts[i, b + 1])
            nearest = min(nearest, edge)
    return 0.0 if nearest == inf else nearest


@kernel
def _crossing(
    parts: Floats, i: int, x: float, y: float, ux: float, uy: float, margin: float
) -> tuple[float, float]:
    """How far along a line it comes within `margin` of a part, and leaves. Enter > leave is a miss."""
    count = int(parts[i, COUNT])
    enter, leave = inf, -inf
    for k in range(count):
        a, b = CORNERS + 4 * k, CORNERS + 4 * ((k + 1) % count)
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
def sight(parts: Floats, eye: Floats, target: Floats) -> int:
    """How many pieces hide part of a target, or -1 if all of it is hidden.

    `eye` and `target` are x, y, z, radius and height. Prisms rise from the table, so a line to the top of
    the target settles whether it is seen, and a line to its ankle whether it is partly hidden.
    """
    ex, ey, ez = eye[0], eye[1], eye[2] + eye[4]
    tx, ty, radius = target[0], target[1], target[3] - TOLERANCE
    head, ankle = target[2] + target[4], target[2] + ANKLE
    apart = _span(ex, ey, tx, ty)
    if apart < TOLERANCE:
        return 0
    blocked = hiding = 0  # `blocked` has a bit for each line
    counted = -1.0
    for i in range(len(parts)):
        if not (parts[i, SOLID] or parts[i, SCREENS]):
            continue
        if _to_segment(parts[i, CX], parts[i, CY], ex, ey, tx, ty) > parts[i, SPAN] + radius:
            continue
        if _to_part(parts, i, ex, ey) == 0:  # what the model stands on or in
            continue
        # Every line stays within the target's radius of the middle one.
        enter, leave = _crossing(parts, i, ex, ey, (tx - ex) / apart, (ty - ey) / apart, radius + TOLERANCE)
        if max(enter, 0.0) > min(leave, apart):
            continue
        for line in range(SIGHT_LINES):
            if counted == parts[i, PIECE] and (not parts[i, SOLID] or blocked >> line & 1):
                continue  # this line can tell nothing new
            aside = radius * (2 * line / (SIGHT_LINES - 1) - 1) / apart
            px, py = tx - (ty - ey) * aside, ty + (tx - ex) * aside
            length = _span(ex, ey, px, py)
            enter, leave = _crossing(parts, i, ex, ey, (px - ex) / length, (py - ey) / length, 0.0)
            enter, leave = max(enter / length, 0.0), min(leave / length, 1.0)
            if enter >= leave:
                continue
            if parts[i, SOLID] and ez + min((head - ez) * enter, (head - ez) * leave) < parts[i, TOP]:
                blocked |= 1 << line
            hides = ez + min((ankle - ez) * enter, (ankle - ez) * leave) < parts[i, TOP]
            if hides and counted != parts[i, PIECE]:  # a piece's parts are neighbouring rows
                hiding, counted = hiding + 1, parts[i, PIECE]
        if blocked == (1 << SIGHT_LINES) - 1:
            return -1
    return hiding


@kernel
def sights(parts: Floats, eyes: Floats, targets: Floats, within: float) -> Ints:
    """`sight` for every pair. Pairs whose bases are further apart than `within` count as hidden."""
    seen = np.empty((len(eyes), len(targets)), np.int64)
    for a in range(len(eyes)):
        for b in range(len(targets)):
            flat = _span(eyes[a, 0], eyes[a, 1], targets[b, 0], targets[b, 1]) - eyes[a, 3] - targets[b, 3]
            near = _span(max(flat, 0.0), eyes[a, 2], 0.0, targets[b, 2]) <= within + TOLERANCE
            seen[a, b] = sight(parts, eyes[a], targets[b]) if near else -1
    return seen


@kernel
def footing(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float) -> float:
    """The height at which a model stands at a point, or a negative `Footing`."""
    reach = mover[RADIUS] - TOLERANCE
    if not (reach <= x <= mover[WIDTH] - reach and reach <= y <= mover[DEPTH] - reach):
        return OFF_TABLE
    overlapped = underfoot = 0.0
    for i in range(len(parts)):
        if parts[i, SOLID] and _span(x, y, parts[i, CX], parts[i, CY]) < parts[i, SPAN] + reach:
            apart = _to_part(parts, i, x, y)
            if apart < reach:
                overlapped = max(overlapped, parts[i, TOP])
            if apart == 0 and parts[i, FLOOR]:
                underfoot = max(underfoot, parts[i, TOP])
    if overlapped > underfoot:
        return ON_A_WALL
    for j in range(len(crowd)):
        apart = _span(x, y, crowd[j, X], crowd[j, Y]) - crowd[j, R] - mover[RADIUS]
        if apart < -TOLERANCE:
            return ON_A_MODEL
        if crowd[j, ENEMY] and _span(max(apart, 0.0), underfoot, 0.0, crowd[j, Z]) < mover[CLEARANCE]:
            return NEAR_ENEMY
    return underfoot


@kernel
def footings(parts: Floats, crowd: Floats, mover: Floats, points: Floats) -> Floats:
    heights = np.empty(len(points))
    for k in range(len(points)):
        heights[k] = footing(parts, crowd, mover, points[k, 0], points[k, 1])
    return heights


@kernel
def _leg(
    parts: Floats, crowd: Floats, mover: Floats, a: tuple[float, float], b: tuple[float, float], tally: Floats
) -> float:
    """The cost of one straight leg, infinite if it is barred. What it meets is added to `tally`."""
    length = _span(a[0], a[1], b[0], b[1])
    if length == 0:
        return 0.0
    tally[LENGTH] += length
    reach = mover[RADIUS] - TOLERANCE
    for j in range(len(crowd)):
        if crowd[j, ENEMY] and _to_segment(crowd[j, X], crowd[j, Y], *a, *b) < crowd[j, R] + reach:
            tally[MET_ENEMY] = 1
            return inf
    ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    cost = done = level = 0.0
    first = True
    while done <= length:  # one stretch of like ground at a time
        height, rough, until = 0.0, False, inf
        for i in range(len(parts)):
            if not (parts[i, SOLID] or parts[i, ROUGH]):
                continue
            dx, dy = parts[i, CX] - a[0], parts[i, CY] - a[1]
            near, along = parts[i, SPAN] + reach, dx * ux + dy * uy
            if abs(dx * uy - dy * ux) > near or not done - near < along < length + near:
                continue
            enter, leave = _crossing(parts, i, a[0], a[1], ux, uy, reach if parts[i, SOLID] else 0.0)
            if leave <= done + 1e-9:
                continue
            if enter > done + 1e-9:
                until = min(until, enter)
                continue
            until = min(until, leave)
            if parts[i, SHEER]:
                tally[MET_SHEER] = 1
                return inf
            if parts[i, SOLID]:
                height = max(height, parts[i, TOP])
            else:
                rough = True
        rise = 0.0 if first else height - level
        if rise > 0:
            tally[CLIMBED] += rise
        elif rise < 0 and DROPS + tally[DROP_COUNT] < len(tally):
            tally[DROPS + int(tally[DROP_COUNT])] = -rise
            tally[DROP_COUNT] += 1
        if rise > 0 or -rise >= mover[FREE_DROP]:
            cost += abs(rise) * mover[CLIMB_COST]
        stretch = min(until, length) - done
        if rough and height == 0:
            tally[IN_ROUGH] += stretch
            stretch *= mover[ROUGH_COST]
        cost += stretch
        first, level, done = False, height, until
    return cost


@kernel
def measure(parts: Floats, crowd: Floats, mover: Floats, path: Floats) -> Floats:
    tally = np.zeros(DROPS + len(parts) * len(path))
    for k in range(len(path) - 1):
        _leg(parts, crowd, mover, (path[k, 0], path[k, 1]), (path[k + 1, 0], path[k + 1, 1]), tally)
    return tally[: DROPS + int(tally[DROP_COUNT])]


@kernel
def furthest(
    parts: Floats, crowd: Floats, mover: Floats, path: Floats, limit: float
) -> tuple[int, float, float]:
    """The last place on a path where a model can stop within `limit`: the legs it completes, then x and y."""
    tally = np.zeros(DROPS)
    legs, stop = 0, (path[0, 0], path[0, 1])
    for k in range(len(path) - 1):
        a, dx, dy = (path[k, 0], path[k, 1]), path[k + 1, 0] - path[k, 0], path[k + 1, 1] - path[k, 1]
        cost = _leg(parts, crowd, mover, a, (path[k + 1, 0], path[k + 1, 1]), tally)
        share, beyond = (1.0, 1.0) if cost <= limit else (0.0, 1.0)
        while beyond - share > 1e-4:
            middle = (share + beyond) / 2
            if _leg(parts, crowd, mover, a, (a[0] + dx * middle, a[1] + dy * middle), tally) <= limit:
                share = middle
            else:
                beyond = middle
        while share > 0:
            if footing(parts, crowd, mover, a[0] + dx * share, a[1] + dy * share) >= 0:
                legs, stop = k, (a[0] + dx * share, a[1] + dy * share)
                break
            share -= 0.05 / max(_span(0.0, 0.0, dx, dy), 0.05)
        limit -= cost
        if limit <= 0:
            break
    return legs, stop[0], stop[1]


@kernel
def contacts(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, target: Floats) -> Floats:
    """Places to stand in base contact with `target` (x, y, z, radius), from the one facing (x, y) round."""
    apart = _span(x, y, target[X], target[Y])
    ux, uy = ((x - target[X]) / apart, (y - target[Y]) / apart) if apart > 0 else (1.0, 0.0)
    ring = mover[RADIUS] + target[R]
    points, count = np.empty((CONTACT_POINTS, 2)), 0
    for k in range(CONTACT_POINTS):
        c, s = cos(2 * pi * k / CONTACT_POINTS), sin(2 * pi * k / CONTACT_POINTS)
        px, py = target[X] + ring * (ux * c - uy * s), target[Y] + ring * (ux * s + uy * c)
        if abs(footing(parts, crowd, mover, px, py) - target[Z]) < TOLERANCE:
            points[count, 0], points[count, 1] = px, py
            count += 1
    return points[:count]


@kernel
def _turning_points(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, limit: float) -> Floats:
    """The start, then the places within `limit` where a cheapest path may bend."""
    points = np.empty((1 + len(parts) * (parts.shape[1] // 2) + len(crowd) * 8, 2))
    points[0, 0], points[0, 1] = x, y
    count, radius = 1, mover[RADIUS]
    for i in range(len(parts)):
        slows = parts[i, SOLID] or (parts[i, ROUGH] and mover[ROUGH_COST] > 1)
        if not slows or _span(x, y, parts[i, CX], parts[i, CY]) > limit + parts[i, SPAN] + radius:
            continue
        if parts[i, FLOOR]:  # so that steps are found
            points[count, 0], points[count, 1] = parts[i, CX], parts[i, CY]
            count += 1
        corners = int(parts[i, COUNT])
        for k in range(corners):
            before, a = CORNERS + 4 * ((k + corners - 1) % corners), CORNERS + 4 * k
            bx, by = parts[i, before + 2] + parts[i, a + 2], parts[i, before + 3] + parts[i, a + 3]
            size = _span(0.0, 0.0, bx, by)
            # Two points box in the arc that a base sweeps round a solid corner. Rough ground needs one.
            for side in range(2 if parts[i, SOLID] else 1):
                edge = before if side else a
                nx, ny = parts[i, edge + 2], parts[i, edge + 3]
                dx, dy = nx + bx / size, ny + by / size
                scale = (radius if parts[i, SOLID] else TOLERANCE) / (dx * nx + dy * ny)
                points[count, 0], points[count, 1] = parts[i, a] + dx * scale, parts[i, a + 1] + dy * scale
                count += 1
    for j in range(len(crowd)):
        if crowd[j, ENEMY]:
            ring = (crowd[j, R] + radius) / cos(pi / 8)
            for k in range(8):
                points[count, 0] = crowd[j, X] + ring * cos(k * pi / 4)
                points[count, 1] = crowd[j, Y] + ring * sin(k * pi / 4)
                count += 1
    kept = 1
    for k in range(1, count):
        px, py = points[k, 0], points[k, 1]
        on_table = radius <= px <= mover[WIDTH] - radius and radius <= py <= mover[DEPTH] - radius
        if on_table and _span(x, y, px, py) < limit:
            points[kept, 0], points[kept, 1] = px, py
            kept += 1
    return points[:kept]


@kernel
def search(
    parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, goals: Floats, limit: float, first: bool
) -> tuple[Floats, Floats]:
    """A* over the turning points: each goal's cost (infinite beyond `limit`), and a path to the cheapest.

    With `first` the search stops once the cheapest goal is known, and the other costs mean nothing.
    """
    points = _turning_points(parts, crowd, mover, x, y, limit)
    count, tally = len(points), np.zeros(DROPS)
    ahead, spent, came_from = np.zeros(count), np.full(count, inf), np.zeros(count, np.int64)
    costs = np.full(len(goals), inf)
    if first:
        for k in range(1, count):
            square = inf
            for g in range(len(goals)):
                square = min(square, (points[k, 0] - goals[g, 0]) ** 2 + (points[k, 1] - goals[g, 1]) ** 2)
            ahead[k] = mover[HASTE] * sqrt(square)
    best, best_goal, best_turn = inf, -1, 0
    # Legs wait in order of the least that a path through them could cost. Measuring one is the dear part,
    # so until it reaches the front it is taken to be clear, and its cost so far is given as -1.
    legs = [(0.0, 0, 0, 0.0)]
    while legs:
        least, at, before, so_far = heappop(legs)
        if at and least >= limit - 1e-9:
            break
        if spent[at] < inf:
            continue
        here = (points[at, 0], points[at, 1])
        if so_far < 0:
            start = (points[before, 0], points[before, 1])
            so_far = spent[before] + _leg(parts, crowd, mover, start, here, tally)
            if so_far + ahead[at] > least + 1e-9:
                if so_far < inf:
                    heappush(legs, (so_far + ahead[at], at, before, so_far))
                continue
        spent[at], came_from[at] = so_far, before
        for g in range(len(goals)):
            goal = (goals[g, 0], goals[g, 1])
            if so_far + _span(*here, *goal) < min(limit, costs[g]) - 1e-9:
                cost = so_far + _leg(parts, crowd, mover, here, goal, tally)
                if cost < min(limit, costs[g]):
                    costs[g] = cost
                    if cost < best:
                        best, best_goal, best_turn = cost, g, at
                        limit = cost if first else limit
        for k in range(count):
            if spent[k] == inf:
                least = so_far + _span(*here, points[k, 0], points[k, 1]) + ahead[k]
                if least < limit - 1e-9:
                    heappush(legs, (least, k, at, -1.0))
    if best_goal < 0:
        return costs, np.empty((0, 2))
    path, index = np.empty((count, 2)), count - 1
    path[index, 0], path[index, 1] = goals[best_goal, 0], goals[best_goal, 1]
    while best_turn:
        index -= 1
        path[index, 0], path[index, 1] = points[best_turn, 0], points[best_turn, 1]
        best_turn = came_from[best_turn]
    return costs, path[index:]
