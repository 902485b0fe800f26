"""Compiled sight and path kernels.

A model is at the height of the tallest solid that its base overlaps. So it climbs as its base meets a wall
and comes down as its base clears one, and it can stop only where its centre is over the surface it is on.
"""

from math import cos, inf, pi, sin, sqrt

import numpy as np
from numpy.typing import NDArray

from wartable.table.compiling import kernel, leaf
from wartable.table.shapes import TOLERANCE, Point
from wartable.table.travel import Footing

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Prism = tuple[float, float, float, float, float]  # x, y, z, radius and height
World = tuple[Floats, Floats, Floats]  # `parts`, `crowd` and `mover`
# A leg in a search: the least that a path through it could cost, its two ends, and the cost so far.
Waiting = tuple[float, float, float]

# A row of `parts`: these columns, then x, y and the next edge's outward normal for each corner.
CX, CY, SPAN, TOP, PIECE, COUNT, SOLID, FLOOR, SHEER, ROUGH, SCREENS, CORNERS = range(12)
# A row of `crowd`: another model.
X, Y, Z, R, ENEMY = range(5)
# The items of `mover`: its radius, the fields of its `Gait`, and the table's size.
RADIUS, ROUGH_COST, CLIMB_COST, FREE_DROP, CLEARANCE, HASTE, WIDTH, DEPTH = range(8)
# The items of `tally`, which the heights of the drops follow.
LENGTH, IN_ROUGH, CLIMBED, MET_ENEMY, MET_SHEER, DROP_COUNT, DROPS = range(7)
# A row of `met`, which is working space with a row for each part: one that a leg crosses.
ENTER, LEAVE, PART = range(3)

OFF_TABLE, ON_A_WALL, ON_A_MODEL, NEAR_ENEMY = (float(code) for code in Footing)
SIGHT_LINES = 33
ALL_LINES = (1 << SIGHT_LINES) - 1
ANKLE = 0.1  # terrain lower than this hides nothing
HOPE = 1.1  # a route is first sought within this many times the straight line
MOST_POINTS = 1 << 20  # so that one number can name a pair of turning points
CONTACT_POINTS = 36
_ROUND = np.array([(cos(a), sin(a)) for a in (2 * pi * k / CONTACT_POINTS for k in range(CONTACT_POINTS))])


@leaf
def _span(ax: float, ay: float, bx: float, by: float) -> float:
    return sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by))


@leaf
def _to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    square = dx * dx + dy * dy
    t = min(1.0, max(0.0, ((px - ax) * dx + (py - ay) * dy) / square)) if square > 0 else 0.0
    return _span(px, py, ax + t * dx, ay + t * dy)


@leaf
def _to_part(parts: Floats, i: int, x: float, y: float) -> float:
    """The distance from a point to a part's footprint: 0 inside it."""
    count = int(parts[i, COUNT])
    nearest = inf
    for k in range(count):
        a, b = CORNERS + 4 * k, CORNERS + 4 * (k + 1 if k + 1 < count else 0)
        if (x - parts[i, a]) * parts[i, a + 2] + (y - parts[i, a + 1]) * parts[i, a + 3] > 0:
            edge = _to_segment(x, y, parts[i, a], parts[i, a + 1], parts[i, b], parts[i, b + 1])
            nearest = min(nearest, edge)
    return 0.0 if nearest == inf else nearest


@leaf
def _covers(parts: Floats, i: int, x: float, y: float) -> bool:
    """Whether a point is inside a part's footprint."""
    inside = True
    for a in range(CORNERS, CORNERS + 4 * int(parts[i, COUNT]), 4):
        inside &= (x - parts[i, a]) * parts[i, a + 2] + (y - parts[i, a + 1]) * parts[i, a + 3] <= 0
    return inside


@leaf
def _crossing(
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


@leaf
def _is_clear_of(
    parts: Floats, i: int, eye: Prism, target: Prism, ux: float, uy: float, length: float
) -> bool:
    """Whether a part lies wholly outside one face of the wedge that holds every line from eye to target."""
    x, y, z, flare = eye[0], eye[1], eye[2] + eye[4], target[3] - TOLERANCE
    headroom, dip = z - parts[i, TOP] - 1e-9, z - target[2] - min(target[4], ANKLE)
    left = right = behind = beyond = below = True
    for a in range(CORNERS, CORNERS + 4 * int(parts[i, COUNT]), 4):
        dx, dy = parts[i, a] - x, parts[i, a + 1] - y
        along, aside = dx * ux + dy * uy, (dx * uy - dy * ux) * length
        left &= aside > along * flare
        right &= aside < -along * flare
        behind &= along < 0
        beyond &= along > length
        below &= along * dip < headroom * length
    return left or right or behind or beyond or below


@leaf
def _screening(parts: Floats, i: int, eye: Prism, target: Prism, line: int) -> tuple[bool, bool]:
    """Whether a part stands in the way of one line to the target's top, and of that line to its ankle."""
    ex, ey, ez, tx, ty = eye[0], eye[1], eye[2] + eye[4], target[0], target[1]
    aside = (target[3] - TOLERANCE) * (2 * line / (SIGHT_LINES - 1) - 1) / _span(ex, ey, tx, ty)
    px, py = tx - (ty - ey) * aside, ty + (tx - ex) * aside
    enter, leave = 0.0, 1.0
    for a in range(CORNERS, CORNERS + 4 * int(parts[i, COUNT]), 4):  # clips the line to each edge in turn
        outside = (ex - parts[i, a]) * parts[i, a + 2] + (ey - parts[i, a + 1]) * parts[i, a + 3]
        outwards = (px - ex) * parts[i, a + 2] + (py - ey) * parts[i, a + 3]
        if outwards < 0:
            enter = max(enter, -outside / outwards)
        elif outwards > 0:
            leave = min(leave, -outside / outwards)
        elif outside >= 0:
            return False, False
    if enter >= leave:
        return False, False
    head, ankle, top = target[2] + target[4] - ez, target[2] + ANKLE - ez, parts[i, TOP]
    return ez + min(head * enter, head * leave) < top, ez + min(ankle * enter, ankle * leave) < top


@leaf
def _shadow(parts: Floats, i: int, eye: Prism, target: Prism) -> tuple[int, bool]:
    """The lines that a part blocks, as bits, and whether it hides any of the target."""
    may_block = parts[i, SOLID] and parts[i, TOP] > min(eye[2] + eye[4], target[2] + target[4])
    last = SIGHT_LINES - 1
    first_blocked, first_hides = _screening(parts, i, eye, target, 0)
    last_blocked, last_hides = _screening(parts, i, eye, target, last)
    hides = first_hides or last_hides
    if may_block and (first_blocked or last_blocked):
        # The part is convex, so it blocks a run of lines. This finds the run's other end.
        if first_blocked and last_blocked:
            return ALL_LINES, hides
        low, high = 0, last
        while high - low > 1:
            middle = (low + high) // 2
            if _screening(parts, i, eye, target, middle)[0] == first_blocked:
                low = middle
            else:
                high = middle
        before = (1 << high) - 1
        return before if first_blocked else ALL_LINES ^ before, hides
    blocked = 0
    for line in range(1, last):
        if hides and not may_block:
            break
        blocks, screens = _screening(parts, i, eye, target, line)
        hides |= screens
        if may_block and blocks:
            blocked |= 1 << line
    return blocked, hides


@leaf
def sight(parts: Floats, eye: Prism, target: Prism) -> int:
    """How many pieces hide part of a target, or -1 if all of it is hidden.

    Prisms rise from the table, so a line to the top of the target settles whether it is seen, and a line to
    its ankle whether it is partly hidden.
    """
    ex, ey, tx, ty, radius = eye[0], eye[1], target[0], target[1], target[3] - TOLERANCE
    apart = _span(ex, ey, tx, ty)
    if apart < TOLERANCE:
        return 0
    ux, uy = (tx - ex) / apart, (ty - ey) / apart
    blocked = hiding = 0  # `blocked` has a bit for each line
    counted = -1.0
    for i in range(len(parts)):
        dx, dy, near = parts[i, CX] - ex, parts[i, CY] - ey, parts[i, SPAN] + radius
        along = dx * ux + dy * uy
        if (abs(dx * uy - dy * ux) > near) | (along < -near) | (along > apart + near):
            continue
        if not (parts[i, SOLID] or (parts[i, SCREENS] and counted != parts[i, PIECE])):
            continue
        if _is_clear_of(parts, i, eye, target, ux, uy, apart):
            continue
        if _covers(parts, i, ex, ey):  # what the model stands on or in
            continue
        lines, hides = _shadow(parts, i, eye, target)
        blocked |= lines
        if blocked == ALL_LINES:
            return -1
        if hides and counted != parts[i, PIECE]:  # a piece's parts are neighbouring rows
            hiding, counted = hiding + 1, parts[i, PIECE]
    return hiding


@leaf
def sight_within(parts: Floats, eye: Prism, target: Prism, within: float) -> int:
    """As `sight`, but a target whose base is further away than `within` counts as hidden."""
    flat = _span(eye[X], eye[Y], target[X], target[Y]) - eye[R] - target[R]
    near = _span(max(flat, 0.0), eye[Z], 0.0, target[Z]) <= within + TOLERANCE
    return sight(parts, eye, target) if near else -1


@leaf
def _prism(rows: Floats, n: int) -> Prism:
    return rows[n, 0], rows[n, 1], rows[n, 2], rows[n, 3], rows[n, 4]


@kernel
def sights(parts: Floats, eyes: Floats, targets: Floats, within: float) -> Ints:
    seen = np.empty((len(eyes), len(targets)), np.int64)
    for a in range(len(eyes)):
        for b in range(len(targets)):
            seen[a, b] = sight_within(parts, _prism(eyes, a), _prism(targets, b), within)
    return seen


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
            apart = _to_part(parts, i, x, y)
            if apart < reach:
                overlapped = max(overlapped, parts[i, TOP])
            if apart == 0 and parts[i, FLOOR]:
                underfoot = max(underfoot, parts[i, TOP])
    if overlapped > underfoot:
        return ON_A_WALL
    for j in range(len(crowd)):
        if abs(x - crowd[j, X]) > crowd[j, R] + mover[RADIUS] + mover[CLEARANCE]:
            continue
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


@leaf
def _leg(
    parts: Floats, crowd: Floats, mover: Floats, a: Point, b: Point, tally: Floats, met: Floats, budget: float
) -> float:
    """The cost of one straight leg, infinite if it is barred or is found to be over `budget`.

    What it meets is added to `tally`.
    """
    length = _span(a[0], a[1], b[0], b[1])
    if length == 0:
        return 0.0
    tally[LENGTH] += length
    reach = mover[RADIUS] - TOLERANCE
    ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    for j in range(len(crowd)):
        x, y, near = crowd[j, X], crowd[j, Y], crowd[j, R] + reach
        in_line = crowd[j, ENEMY] and abs((x - a[0]) * uy - (y - a[1]) * ux) <= near
        if in_line and _to_segment(x, y, *a, *b) < near:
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
            enter, leave = _crossing(parts, i, a[0], a[1], ux, uy, reach if parts[i, SOLID] else 0.0)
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
        _leg(parts, crowd, mover, a, b, tally, met, inf)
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
        cost = _leg(parts, crowd, mover, a, (path[k + 1, 0], path[k + 1, 1]), tally, met, inf)
        share, beyond = (1.0, 1.0) if cost <= limit else (0.0, 1.0)
        is_open = cost == _span(*a, path[k + 1, 0], path[k + 1, 1])  # so any part of it costs its length
        while beyond - share > 1e-4:
            middle = (share + beyond) / 2
            b = (a[0] + dx * middle, a[1] + dy * middle)
            part = _span(*a, *b)
            if not is_open and part <= limit + 1e-6:
                part = _leg(parts, crowd, mover, a, b, tally, met, inf)
            if part <= limit:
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
def _around(rows: Floats, size: int, a: Point, b: Point, limit: float) -> Floats:
    """The parts or models that a detour of at most `limit` from `a` to `b` could touch."""
    found, count = np.empty_like(rows), 0
    for i in range(len(rows)):
        x, y = rows[i, X], rows[i, Y]
        if _span(x, y, *a) + _span(x, y, *b) - 2 * rows[i, size] <= limit:
            for column in range(rows.shape[1]):
                found[count, column] = rows[i, column]
            count += 1
    return found[:count]


@leaf
def _contact(mover: Floats, x: float, y: float, target: Prism, k: int) -> Point:
    """One of the places round `target`. The first faces (x, y)."""
    apart, ring = _span(x, y, target[X], target[Y]), mover[RADIUS] + target[R]
    ux, uy = ((x - target[X]) / apart, (y - target[Y]) / apart) if apart > 0 else (1.0, 0.0)
    c, s = _ROUND[k, 0], _ROUND[k, 1]
    return target[X] + ring * (ux * c - uy * s), target[Y] + ring * (ux * s + uy * c)


@kernel
def contacts(parts: Floats, crowd: Floats, mover: Floats, x: float, y: float, target: Prism) -> Floats:
    """Places to stand in base contact with `target`, from the one facing (x, y) round."""
    ring = mover[RADIUS] + target[R]
    centre, across = (target[X], target[Y]), 2 * (ring + mover[RADIUS] + mover[CLEARANCE] + TOLERANCE)
    parts, crowd = _around(parts, SPAN, centre, centre, across), _around(crowd, R, centre, centre, across)
    points, count = np.empty((CONTACT_POINTS, 2)), 0
    for k in range(CONTACT_POINTS):
        px, py = _contact(mover, x, y, target, k)
        if abs(footing(parts, crowd, mover, px, py) - target[Z]) < TOLERANCE:
            points[count, 0], points[count, 1] = px, py
            count += 1
    return points[:count]


@kernel
def _in_the_way(
    parts: Floats, crowd: Floats, mover: Floats, start: Point, goals: Floats, limit: float
) -> tuple[Floats, Floats]:
    """The parts and the models that a path within `limit` could meet, or turn at."""
    end, spread = (goals[0, 0], goals[0, 1]), 0.0
    for g in range(len(goals)):
        spread = max(spread, _span(*end, goals[g, 0], goals[g, 1]))
    # A turning point is a little more than a radius from what it goes round.
    limit += spread + 3 * mover[RADIUS]
    widest = 0.0
    for j in range(len(crowd)):
        widest = max(widest, crowd[j, R])
    return _around(parts, SPAN, start, end, limit), _around(crowd, R, start, end, limit + widest)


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
        if is_near and parts[i, SOLID] and parts[i, TOP] > height and _to_part(parts, i, x, y) < reach:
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
        if so_far + _span(*here, *goal) < to_beat - 1e-9:
            cost = so_far + _leg(parts, crowd, mover, here, goal, tally, met, to_beat - so_far)
            if cost < to_beat:
                costs[g], lowered = cost, g
                limit = cost if first else limit
    return lowered


@leaf
def _waiting(legs: Floats, n: int) -> Waiting:
    return legs[n, 0], legs[n, 1], legs[n, 2]


@leaf
def _precedes(a: Waiting, b: Waiting) -> bool:
    return (a[0] < b[0]) | ((a[0] == b[0]) & (a[1] < b[1]))


@leaf
def _push(legs: Floats, n: int, leg: Waiting) -> None:
    """Adds to a heap whose row `n` is free. numba's own heap is several times slower."""
    while n and _precedes(leg, _waiting(legs, (n - 1) // 2)):
        legs[n, 0], legs[n, 1], legs[n, 2] = _waiting(legs, (n - 1) // 2)
        n = (n - 1) // 2
    legs[n, 0], legs[n, 1], legs[n, 2] = leg


@leaf
def _pop(legs: Floats, last: int) -> Waiting:
    first, n = _waiting(legs, 0), 0
    while 2 * n + 2 <= last:
        below = 2 * n + 1 + _precedes(_waiting(legs, 2 * n + 2), _waiting(legs, 2 * n + 1))
        legs[n, 0], legs[n, 1], legs[n, 2] = _waiting(legs, below)
        n = below
    if n < last:
        _push(legs, n, _waiting(legs, last))
    return first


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
        if not k or _span(x, y, px, py) + left < limit:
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
        least, ends, so_far = _pop(legs, waiting)
        at, before = int(ends) // MOST_POINTS, int(ends) % MOST_POINTS
        if at and least >= limit - 1e-9:
            break
        if spent[at] < inf:
            continue
        here = (points[at, 0], points[at, 1])
        if so_far < 0:
            start = (points[before, 0], points[before, 1])
            budget = min(limit - ahead[at], to_beat[at]) - spent[before]
            so_far = spent[before] + _leg(parts, crowd, mover, start, here, tally, met, budget)
            if so_far + ahead[at] > least + 1e-9:
                if so_far < to_beat[at]:
                    to_beat[at] = min(to_beat[at], so_far + 1e-6)
                    _push(legs, waiting, (so_far + ahead[at], ends, so_far))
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
                there = so_far + _span(*here, points[k, 0], points[k, 1]) + climb
                if (there + ahead[k] < limit - 1e-9) & (there < to_beat[k]):
                    _push(legs, waiting, (there + ahead[k], float(k * MOST_POINTS + at), -1.0))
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
    end = _contact(mover, x, y, target, 0)
    length = _span(x, y, *end)
    if length < limit - 1e-9 and abs(footing(parts, crowd, mover, *end) - target[Z]) < TOLERANCE:
        tally, met = np.zeros(DROPS), np.empty((len(parts), 3))
        if _leg(parts, crowd, mover, (x, y), end, tally, met, length) == length:
            return [end]
    return route(parts, crowd, mover, x, y, contacts(parts, crowd, mover, x, y, target), limit)
