"""The way from one place to another (03.01, 13.06). A hull goes lengthways, so only its width counts.

Obstacles are rows like a wall's, whose TOP is what it costs to cross them.
"""

from math import atan2, cos, inf, pi, sin

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.geometry import clearance, contains, length, passes, to_segment
from wartable.games.wh40k.ground.kernels.rows import (
    AX,
    AY,
    BARS,
    BX,
    BY,
    DENSE,
    FLIES,
    HALF,
    REACH,
    STEP,
    SX,
    SY,
    TOP,
    R,
    World,
    X,
    Y,
    Z,
)
from wartable.table.kernels import Floats
from wartable.table.shapes import TOLERANCE

# A node's columns, after X and Y: the cost to it, the distance left, the node before, and if it is done with.
COST, LEFT, BEFORE, DONE = range(2, 6)
MOST_NODES = 160
# Towards a place out of reach, a model looks this much further ahead, and goes this far out of its way.
FORESIGHT, DETOUR = 10.0, 14.0


@kernel
def obstacles(world: World, m: Floats, horizon: float) -> Floats:
    """The walls within `horizon` that a model must climb, and the models within its reach that bar it."""
    things, count = np.empty((len(world.walls) + len(world.crowd), 6)), 0
    if m[FLIES] or m[REACH] == inf:
        return things[:0]
    for n in range(len(world.walls)):
        w, t = world.walls[n], things[count]
        is_tall = w[DENSE] and (w[TOP] > m[STEP] or w[TOP] == inf)
        if is_tall and to_segment(m[X], m[Y], w[AX], w[AY], w[BX], w[BY]) <= horizon + m[R] + w[HALF]:
            t[AX], t[AY], t[BX], t[BY] = w[AX], w[AY], w[BX], w[BY]
            t[HALF], t[TOP] = w[HALF], 2 * w[TOP]
            count += 1
    for n in range(len(world.crowd)):
        c, t = world.crowd[n], things[count]
        # From upstairs it must still get past those on the ground, other than any right below.
        if c[BARS] and c[Z] <= m[Z] and -2 * TOLERANCE <= clearance(m, c) <= m[REACH]:
            t[AX], t[AY], t[BX], t[BY] = c[X] - c[SX], c[Y] - c[SY], c[X] + c[SX], c[Y] + c[SY]
            t[HALF], t[TOP] = c[R], inf
            count += 1
    return things[:count]


@leaf
def _toll(things: Floats, radius: float, ax: float, ay: float, bx: float, by: float) -> float:
    """What obstacles add to one straight leg."""
    toll = 0.0
    for n in range(len(things)):
        t = things[n]
        room = radius + t[HALF] - 2 * TOLERANCE
        if min(t[AX], t[BX]) - room > max(ax, bx) or max(t[AX], t[BX]) + room < min(ax, bx):
            continue
        if min(t[AY], t[BY]) - room > max(ay, by) or max(t[AY], t[BY]) + room < min(ay, by):
            continue
        if passes(ax, ay, bx, by, t, room):
            toll += t[TOP]
            if toll == inf:
                break
    return toll


@leaf
def _has_room(world: World, things: Floats, radius: float, x: float, y: float) -> bool:
    is_on_table = min(x, y, world.width - x, world.depth - y) >= radius - TOLERANCE
    return is_on_table and not _toll(things, radius, x, y, x, y)


@kernel
def _nodes(world: World, things: Floats, m: Floats, gx: float, gy: float, limit: float) -> Floats:
    """The start, the goal, and the open corners of an octagon round each end of each obstacle."""
    nodes, count = np.zeros((MOST_NODES, 6)), 2
    nodes[0, X], nodes[0, Y] = m[X], m[Y]
    nodes[1, X], nodes[1, Y], nodes[1, COST] = gx, gy, inf
    for n in range(2 * len(things)):
        t = things[n // 2]
        if n % 2 and t[AX] == t[BX] and t[AY] == t[BY]:
            continue
        cx, cy = (t[BX], t[BY]) if n % 2 else (t[AX], t[AY])
        away = (m[R] + t[HALF]) / cos(pi / 8)
        if length(cx - m[X], cy - m[Y]) + length(gx - cx, gy - cy) > limit + 2 * away:
            continue
        turn = atan2(t[BY] - t[AY], t[BX] - t[AX]) + pi / 8
        for k in range(8):
            x, y = cx + away * cos(turn + k * pi / 4), cy + away * sin(turn + k * pi / 4)
            left = length(gx - x, gy - y)
            is_worthwhile = count < MOST_NODES and left + length(x - m[X], y - m[Y]) <= limit
            if is_worthwhile and _has_room(world, things, m[R], x, y):
                node = nodes[count]
                node[X], node[Y], node[COST], node[LEFT] = x, y, inf, left
                count += 1
    return nodes[:count]


@kernel
def route(world: World, things: Floats, m: Floats, gx: float, gy: float, limit: float) -> Floats:
    """The cheapest way found within `limit`, as rows of X, Y and COST. It is empty if there is none."""
    limit += TOLERANCE
    nodes, at = _nodes(world, things, m, gx, gy, limit), 0
    while at != 1:
        here, best, least = nodes[at], -1, limit
        here[DONE] = 1
        for n in range(1, len(nodes)):
            node = nodes[n]
            if node[DONE]:
                continue
            cost = here[COST] + length(node[X] - here[X], node[Y] - here[Y])
            if cost < node[COST] and cost + node[LEFT] <= limit:
                cost += _toll(things, m[R], here[X], here[Y], node[X], node[Y])
                if cost < node[COST]:
                    node[COST], node[BEFORE] = cost, at
            if node[COST] + node[LEFT] <= least:
                best, least = n, node[COST] + node[LEFT]
        if best < 0:
            return np.empty((0, 3))
        at = best
    steps = 1
    while at:
        at = int(nodes[at, BEFORE])
        steps += 1
    way, at = np.empty((steps, 3)), 1
    for n in range(steps - 1, -1, -1):
        way[n, X], way[n, Y], way[n, COST] = nodes[at, X], nodes[at, Y], nodes[at, COST]
        at = int(nodes[at, BEFORE])
    return way


@leaf
def _climb(floors: Floats, start: Floats, end: Floats) -> float:
    """To reach another building's floor, a model goes down and up again."""
    if start[FLIES]:
        return 0.0
    if start[Z] and end[Z]:
        for n in range(len(floors)):
            if contains(floors[n], start[X], start[Y]) and contains(floors[n], end[X], end[Y]):
                return 0.0
    return float(start[Z] + end[Z])


@kernel
def travelled(world: World, things: Floats, start: Floats, end: Floats, may_turn: bool) -> float:
    """What it costs to get there, or infinity if that is past its reach."""
    straight = length(end[X] - start[X], end[Y] - start[Y])
    if start[REACH] == inf or (straight == 0 and start[Z] == end[Z]):
        return 0.0
    climb = _climb(world.floors, start, end)
    if straight + climb > start[REACH] + TOLERANCE:
        return inf
    if not _toll(things, start[R], start[X], start[Y], end[X], end[Y]):
        return straight + climb
    if not may_turn:
        return inf
    way = route(world, things, start, end[X], end[Y], start[REACH] - climb)
    return float(way[-1, COST]) + climb if len(way) else inf


@leaf
def _open_near(world: World, things: Floats, m: Floats, gx: float, gy: float) -> tuple[float, float]:
    """The nearest place to a goal that has room for the model, looking first on the side that it is on."""
    back = atan2(m[Y] - gy, m[X] - gx)
    for ring in range(32):
        for k in range(16 if ring else 1):
            angle = back + (k + 1) // 2 * (1 if k % 2 else -1) * pi / 8
            x, y = gx + ring / 4 * cos(angle), gy + ring / 4 * sin(angle)
            if _has_room(world, things, m[R], x, y):
                return x, y
    return gx, gy


@kernel
def toward(world: World, m: Floats, gx: float, gy: float) -> tuple[float, float]:
    """As far as a model gets along its way to a place that may be out of its reach."""
    if m[REACH] == inf or (gx == m[X] and gy == m[Y]):
        return gx, gy
    share = min(1.0, (m[REACH] + FORESIGHT) / length(gx - m[X], gy - m[Y]))
    things = obstacles(world, m, m[REACH] + FORESIGHT + DETOUR / 2)
    gx, gy = _open_near(world, things, m, m[X] + share * (gx - m[X]), m[Y] + share * (gy - m[Y]))
    far = length(gx - m[X], gy - m[Y])
    if _toll(things, m[R], m[X], m[Y], gx, gy):
        if far <= m[REACH] and len(route(world, things, m, gx, gy, m[REACH])):
            return gx, gy
        for n in range(len(things)):
            things[n, TOP] = inf  # it cannot stop half way over a wall
        way = route(world, things, m, gx, gy, far + DETOUR)
        for n in range(1, len(way)):
            last, node = way[n - 1], way[n]
            if node[COST] > m[REACH]:
                share = (m[REACH] - last[COST]) / (node[COST] - last[COST])
                return last[X] + share * (node[X] - last[X]), last[Y] + share * (node[Y] - last[Y])
    share = m[REACH] / far if far > m[REACH] else 1.0
    return m[X] + share * (gx - m[X]), m[Y] + share * (gy - m[Y])
