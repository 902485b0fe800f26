"""What a given path costs.

A model is at the height of the tallest solid that its base overlaps. So it climbs as its base meets a wall
and comes down as its base clears one, and it can stop only where its centre is over the surface it is on.
"""

from math import inf

import numpy as np

from wartable.table.compiling import kernel, leaf
from wartable.table.kernels.footprints import crossing, span, to_segment
from wartable.table.kernels.rows import (
    CLIMB_COST,
    CLIMBED,
    CX,
    CY,
    DROP_COUNT,
    DROPS,
    ENEMY,
    FREE_DROP,
    IN_ROUGH,
    LENGTH,
    MET_ENEMY,
    MET_SHEER,
    RADIUS,
    ROUGH,
    ROUGH_COST,
    SHEER,
    SOLID,
    SPAN,
    TOP,
    Floats,
    R,
    X,
    Y,
)
from wartable.table.kernels.standing import footing
from wartable.table.shapes import TOLERANCE, Point

# A row of `met`, which is working space with a row for each part: one that a leg crosses.
ENTER, LEAVE, PART = range(3)


@leaf
def leg_cost(
    parts: Floats, crowd: Floats, mover: Floats, a: Point, b: Point, tally: Floats, met: Floats, budget: float
) -> float:
    """The cost of one straight leg, infinite if it is barred or is found to be over `budget`.

    What it meets is added to `tally`.
    """
    length = span(a[0], a[1], b[0], b[1])
    if length == 0:
        return 0.0
    tally[LENGTH] += length
    reach = mover[RADIUS] - TOLERANCE
    ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    for j in range(len(crowd)):
        x, y, near = crowd[j, X], crowd[j, Y], crowd[j, R] + reach
        in_line = crowd[j, ENEMY] and abs((x - a[0]) * uy - (y - a[1]) * ux) <= near
        if in_line and to_segment(x, y, *a, *b) < near:
            tally[MET_ENEMY] = 1
            return inf
    crossed = 0
    for i in range(len(parts)):
        dx, dy = parts[i, CX] - a[0], parts[i, CY] - a[1]
        near, along = parts[i, SPAN] + reach, dx * ux + dy * uy
        # Most parts are nowhere near, and a branch for each would cost more than the sums.
        met[crossed, PART] = i
        crossed += (abs(dx * uy - dy * ux) <= near) & (-near < along) & (along < length + near)
    for k in range(crossed):
        i, enter, leave = int(met[k, PART]), inf, -inf
        if parts[i, SOLID] or parts[i, ROUGH]:
            enter, leave = crossing(parts, i, a[0], a[1], ux, uy, reach if parts[i, SOLID] else 0.0)
        met[k, ENTER], met[k, LEAVE] = enter, leave
    cost = done = level = 0.0
    first = True
    while done <= length:  # one stretch of like ground at a time
        height, rough, until = 0.0, False, inf
        for k in range(crossed):
            enter, leave, i = met[k, ENTER], met[k, LEAVE], int(met[k, PART])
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
        if cost + max(length - done, 0.0) > budget + 1e-6:
            return inf
    return cost


@kernel
def measure(parts: Floats, crowd: Floats, mover: Floats, path: Floats) -> list[float]:
    """The path's `tally`."""
    tally, met = np.zeros(DROPS + len(parts) * len(path)), np.empty((len(parts), 3))
    for k in range(len(path) - 1):
        a, b = (path[k, 0], path[k, 1]), (path[k + 1, 0], path[k + 1, 1])
        leg_cost(parts, crowd, mover, a, b, tally, met, inf)
    return [tally[n] for n in range(DROPS + int(tally[DROP_COUNT]))]


@kernel
def path_cost(parts: Floats, crowd: Floats, mover: Floats, path: Floats) -> float:
    """What a path costs if the model climbs down every drop that is not free."""
    tally = measure(parts, crowd, mover, path)
    down = 0.0
    for k in range(DROPS, len(tally)):
        down += tally[k] if tally[k] >= mover[FREE_DROP] else 0.0
    rough = tally[IN_ROUGH] * (mover[ROUGH_COST] - 1)
    return float(tally[LENGTH] + rough + (tally[CLIMBED] + down) * mover[CLIMB_COST])


@kernel
def furthest(
    parts: Floats, crowd: Floats, mover: Floats, path: Floats, limit: float
) -> tuple[int, float, float]:
    """The last place on a path where a model can stop within `limit`: the legs it completes, then x and y."""
    tally, met = np.zeros(DROPS), np.empty((len(parts), 3))
    legs, stop = 0, (path[0, 0], path[0, 1])
    for k in range(len(path) - 1):
        a, dx, dy = (path[k, 0], path[k, 1]), path[k + 1, 0] - path[k, 0], path[k + 1, 1] - path[k, 1]
        cost = leg_cost(parts, crowd, mover, a, (path[k + 1, 0], path[k + 1, 1]), tally, met, inf)
        share, beyond = (1.0, 1.0) if cost <= limit else (0.0, 1.0)
        is_open = cost == span(*a, path[k + 1, 0], path[k + 1, 1])  # so any part of it costs its length
        while beyond - share > 1e-4:
            middle = (share + beyond) / 2
            b = (a[0] + dx * middle, a[1] + dy * middle)
            part = span(*a, *b)
            if not is_open and part <= limit + 1e-6:
                part = leg_cost(parts, crowd, mover, a, b, tally, met, inf)
            if part <= limit:
                share = middle
            else:
                beyond = middle
        while share > 0:
            if footing(parts, crowd, mover, a[0] + dx * share, a[1] + dy * share) >= 0:
                legs, stop = k, (a[0] + dx * share, a[1] + dy * share)
                break
            share -= 0.05 / max(span(0.0, 0.0, dx, dy), 0.05)
        limit -= cost
        if limit <= 0:
            break
    return legs, stop[0], stop[1]
