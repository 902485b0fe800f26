"""The cheapest path to a place."""

from math import cos, inf, pi, sin, sqrt

import numpy as np

from wartable.table.compiling import kernel, leaf
from wartable.table.kernels.footprints import around, span, to_part
from wartable.table.kernels.heap import pop, push
from wartable.table.kernels.legs import leg_cost
from wartable.table.kernels.rows import (
    CLIMB_COST,
    CORNERS,
    COUNT,
    CX,
    CY,
    DEPTH,
    DROPS,
    ENEMY,
    FLOOR,
    HASTE,
    RADIUS,
    ROUGH,
    ROUGH_COST,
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
from wartable.table.kernels.standing import contact, contacts, footing
from wartable.table.shapes import TOLERANCE, Point

HOPE = 1.1  # a route is first sought within this many times the straight line
MOST_POINTS = 1 << 20  # so that one number can name a pair of turning points


@kernel
def _in_the_way(
    parts: Floats, crowd: Floats, mover: Floats, start: Point, goals: Floats, limit: float
) -> tuple[Floats, Floats]:
    """The parts and the models that a path within `limit` could meet, or turn at."""
    end, spread = (goals[0, 0], goals[0, 1]), 0.0
    for g in range(len(goals)):
        spread = max(spread, span(*end, goals[g, 0], goals[g, 1]))
    # A turning point is a little more than a radius from what it goes round.
    limit += spread + 3 * mover[RADIUS]
    widest = 0.0
    for j in range(len(crowd)):
        widest = max(widest, crowd[j, R])
    return around(parts, SPAN, start, end, limit), around(crowd, R, start, end, limit + widest)


@kernel
def _turning_points(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, limit: float) -> Floats:
    """The start, then the places within `limit` where a cheapest path may bend."""
    points = np.empty((1 + len(parts) * (parts.shape[1] // 2) + len(crowd) * 8, 2))
    points[0, 0], points[0, 1] = x, y
    count, radius = 1, mover[RADIUS]
    for i in range(len(parts)):
        slows = parts[i, SOLID] or (parts[i, ROUGH] and mover[ROUGH_COST] > 1)
        if not slows or span(x, y, parts[i, CX], parts[i, CY]) > limit + parts[i, SPAN] + radius:
            continue
        if parts[i, FLOOR]:  # so that steps are found
            points[count, 0], points[count, 1] = parts[i, CX], parts[i, CY]
            count += 1
        corners = int(parts[i, COUNT])
        for k in range(corners):
            before, a = CORNERS + 4 * ((k + corners - 1) % corners), CORNERS + 4 * k
            bx, by = parts[i, before + 2] + parts[i, a + 2], parts[i, before + 3] + parts[i, a + 3]
            size = span(0.0, 0.0, bx, by)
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
        if on_table and span(x, y, px, py) < limit:
            points[kept, 0], points[kept, 1] = px, py
            kept += 1
    return points[:kept]


@leaf
def _nearest(goals: Floats, x: float, y: float) -> float:
    square = inf
    for g in range(len(goals)):
        square = min(square, (x - goals[g, 0]) ** 2 + (y - goals[g, 1]) ** 2)
    return sqrt(square)


@leaf
def _level(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float) -> float:
    """The height of a model that passes through a point, which is infinite inside an enemy."""
    reach, height = mover[RADIUS] - TOLERANCE, 0.0
    for j in range(len(crowd)):
        if crowd[j, ENEMY] and (x - crowd[j, X]) ** 2 + (y - crowd[j, Y]) ** 2 < (crowd[j, R] + reach) ** 2:
            return inf
    for i in range(len(parts)):
        is_near = (x - parts[i, CX]) ** 2 + (y - parts[i, CY]) ** 2 < (parts[i, SPAN] + reach) ** 2
        if is_near and parts[i, SOLID] and parts[i, TOP] > height and to_part(parts, i, x, y) < reach:
            height = parts[i, TOP]
    return height


@leaf
def _finish(
    parts: Floats,
    crowd: Floats,
    mover: Floats,
    here: Point,
    so_far: float,
    goals: Floats,
    costs: Floats,
    limit: float,
    first: bool,
    tally: Floats,
    met: Floats,
) -> int:
    """Lowers `costs` where a straight leg from here does better. Returns the last goal lowered, or -1."""
    lowered = -1
    for g in range(len(goals)):
        goal, to_beat = (goals[g, 0], goals[g, 1]), min(limit, costs[g])
        if so_far + span(*here, *goal) < to_beat - 1e-9:
            cost = so_far + leg_cost(parts, crowd, mover, here, goal, tally, met, to_beat - so_far)
            if cost < to_beat:
                costs[g], lowered = cost, g
                limit = cost if first else limit
    return lowered


@kernel
def search(
    parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, goals: Floats, limit: float, first: bool
) -> tuple[Floats, Floats]:
    """A* over the turning points: each goal's cost (infinite beyond `limit`), and a path.

    With `first` the search stops once the cheapest goal is known, the path leads there, and the other costs
    mean nothing. Without it the path means nothing.
    """
    costs, tally, met = np.full(len(goals), inf), np.zeros(DROPS), np.empty((len(parts), 3))
    best_goal = _finish(parts, crowd, mover, (x, y), 0.0, goals, costs, limit, first, tally, met)
    best_turn = 0
    if first:
        limit = costs[best_goal] if best_goal >= 0 else limit
        if _nearest(goals, x, y) >= limit - 1e-9:  # no bend could help
            return costs, goals[max(best_goal, 0) : best_goal + 1].copy()
    if not len(goals):
        return costs, goals.copy()
    parts, crowd = _in_the_way(parts, crowd, mover, (x, y), goals, limit)
    points = _turning_points(parts, crowd, mover, x, y, limit)
    count, ahead, levels = 0, np.zeros(len(points)), np.zeros(len(points))
    for k in range(len(points)):
        px, py = points[k, 0], points[k, 1]
        left = mover[HASTE] * _nearest(goals, px, py) if first and k else 0.0
        if not k or span(x, y, px, py) + left < limit:
            points[count, 0], points[count, 1], ahead[count] = px, py, left
            levels[count] = _level(parts, crowd, mover, px, py)
            count += not k or levels[count] < inf
    spent, came_from = np.full(count, inf), np.zeros(count, np.int64)
    to_beat = np.full(count, inf)  # a little over the cheapest way to each point that has been measured
    # Legs wait in order of the least that a path through them could cost. Measuring one is the dear part,
    # so until it reaches the front only its ends count, and its cost so far is given as -1.
    legs, waiting = np.empty((count * count // 2 + 1, 3)), 1
    legs[0] = 0.0
    while waiting:
        waiting -= 1
        least, ends, so_far = pop(legs, waiting)
        at, before = int(ends) // MOST_POINTS, int(ends) % MOST_POINTS
        if at and least >= limit - 1e-9:
            break
        if spent[at] < inf:
            continue
        here = (points[at, 0], points[at, 1])
        if so_far < 0:
            start = (points[before, 0], points[before, 1])
            budget = min(limit - ahead[at], to_beat[at]) - spent[before]
            so_far = spent[before] + leg_cost(parts, crowd, mover, start, here, tally, met, budget)
            if so_far + ahead[at] > least + 1e-9:
                if so_far < to_beat[at]:
                    to_beat[at] = min(to_beat[at], so_far + 1e-6)
                    push(legs, waiting, (so_far + ahead[at], ends, so_far))
                    waiting += 1
                continue
        spent[at], came_from[at] = so_far, before
        found = (
            _finish(parts, crowd, mover, here, so_far, goals, costs, limit, first, tally, met) if at else -1
        )
        if first and found >= 0:
            best_goal, best_turn, limit = found, at, costs[found]
        for k in range(count):
            if spent[k] == inf:
                climb = max(levels[k] - levels[at] - 1e-6, 0.0) * mover[CLIMB_COST]
                there = so_far + span(*here, points[k, 0], points[k, 1]) + climb
                if (there + ahead[k] < limit - 1e-9) & (there < to_beat[k]):
                    push(legs, waiting, (there + ahead[k], float(k * MOST_POINTS + at), -1.0))
                    waiting += 1
    if best_goal < 0:
        return costs, np.empty((0, 2))
    path, index = np.empty((count, 2)), count - 1
    path[index, 0], path[index, 1] = goals[best_goal, 0], goals[best_goal, 1]
    while best_turn:
        index -= 1
        path[index, 0], path[index, 1] = points[best_turn, 0], points[best_turn, 1]
        best_turn = came_from[best_turn]
    return costs, path[index:]


@kernel
def route(
    parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, goals: Floats, limit: float
) -> list[Point]:
    """The path to the cheapest goal. Most are nearly straight, and a low limit finds those sooner."""
    hope = HOPE * mover[HASTE] * _nearest(goals, x, y) + 1
    while True:
        path = search(parts, crowd, mover, x, y, goals, min(hope, limit), True)[1]
        if len(path) or hope >= limit:
            return [(path[n, 0], path[n, 1]) for n in range(len(path))]
        hope = limit


@kernel
def approach(
    parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, target: Prism, limit: float
) -> list[Point]:
    """The path to the cheapest place in base contact with `target`."""
    # Often the nearest place is free and the way to it is open, and then no other could be cheaper.
    end = contact(mover, x, y, target, 0)
    length = span(x, y, *end)
    if length < limit - 1e-9 and abs(footing(parts, crowd, mover, *end) - target[Z]) < TOLERANCE:
        tally, met = np.zeros(DROPS), np.empty((len(parts), 3))
        if leg_cost(parts, crowd, mover, (x, y), end, tally, met, length) == length:
            return [end]
    return route(parts, crowd, mover, x, y, contacts(parts, crowd, mover, x, y, target), limit)
