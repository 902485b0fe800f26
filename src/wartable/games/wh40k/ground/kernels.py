"""Compiled distance, sight, paths and formations. They share a file because of numba's cache.

A base is everything within R of a short line, its spine. A wall is the same, so one distance serves for both.
"""

from math import atan2, cos, degrees, inf, pi, radians, sin, sqrt

import numpy as np

from wartable.table.kernels import Floats, Ints, kernel
from wartable.table.shapes import TOLERANCE

# A model's row. SX and SY lead from its centre to one end of its spine, and AREAS has a bit for each it is
# in.
X, Y, Z, R, HEIGHT, SX, SY, FACING, UNIT, AREAS, SMOKE = range(11)
# More columns, for those around a move: the gap to leave it, whether it bars the way, and whether it is a
# target.
KEEP, BARS, AIM = range(11, 14)
# More columns, for those that move. STEP is the tallest wall that it ignores, and HOLDS has a bit for each
# target
# unit (by its AIM) that it must stay engaged with. CLOSEST is the AIM that it must end nearer to, or 0 for
# any.
REACH, STEP, FLIES, CLIMBS, PINNED, HOLDS, CLOSEST = range(11, 18)
# A wall's row. Between SOLID and TOP it hides part of a model, and never all.
AX, AY, BX, BY, HALF, TOP, SOLID, DENSE = range(8)
# The terms of a move.
WIDTH, DEPTH, EDGE, MARGIN, NEAR_ROW, NEAR, UPSTAIRS, TIGHT, GX, GY, STEERED, TURNED = range(12)
# Why a model cannot end somewhere.
OFF_TABLE, IN_A_WALL, NO_FLOOR, ON_A_MODEL, TOO_NEAR, OUTSIDE, FORBIDDEN, FAR_FROM_EDGE, ADRIFT = range(1, 10)
TOO_FAR, IS_PINNED, NO_NEARER, LEAVES_FIGHT = range(10, 14)
# How much of a model is seen.
UNSEEN, BEHIND_DENSE, SCREENED, CLEAR = range(4)

ENGAGEMENT, ENGAGEMENT_HEIGHT = 2.0, 5.0
NEIGHBOUR, SPREAD, COHERENT_HEIGHT = 2.0, 9.0, 5.0
STOREY = 3.0
GONE_TO_GROUND, LEAST_DETECTION = 3.0, 9.0
MOST_NODES, MOST_ROUTES = 160, 12


@kernel
def _to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    length = dx * dx + dy * dy
    share = min(1.0, max(0.0, ((px - ax) * dx + (py - ay) * dy) / length)) if length > 0 else 0.0
    ex, ey = px - ax - share * dx, py - ay - share * dy
    return sqrt(ex * ex + ey * ey)


@kernel
def _crossing(
    ax: float, ay: float, bx: float, by: float, cx: float, cy: float, dx: float, dy: float
) -> float:
    """How far along the first line it crosses the second, from 0 to 1, or else -1."""
    across = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if across == 0:
        return -1.0
    t = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / across
    u = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / across
    return t if 0 <= t <= 1 and 0 <= u <= 1 else -1.0


@kernel
def _between(ax: float, ay: float, bx: float, by: float, cx: float, cy: float, dx: float, dy: float) -> float:
    if ax == bx and ay == by:
        return _to_segment(ax, ay, cx, cy, dx, dy)
    if cx == dx and cy == dy:
        return _to_segment(cx, cy, ax, ay, bx, by)
    if _crossing(ax, ay, bx, by, cx, cy, dx, dy) >= 0:
        return 0.0
    first = min(_to_segment(ax, ay, cx, cy, dx, dy), _to_segment(bx, by, cx, cy, dx, dy))
    return min(first, _to_segment(cx, cy, ax, ay, bx, by), _to_segment(dx, dy, ax, ay, bx, by))


@kernel
def _to_line(m: Floats, ax: float, ay: float, bx: float, by: float) -> float:
    """From a base's edge."""
    return _between(m[X] - m[SX], m[Y] - m[SY], m[X] + m[SX], m[Y] + m[SY], ax, ay, bx, by) - float(m[R])


@kernel
def _clear(a: Floats, b: Floats) -> float:
    """The gap between two bases seen from above, which is negative where they overlap."""
    if a[SX] == 0 and a[SY] == 0 and b[SX] == 0 and b[SY] == 0:
        return sqrt((a[X] - b[X]) ** 2 + (a[Y] - b[Y]) ** 2) - float(a[R] + b[R])
    return _to_line(a, b[X] - b[SX], b[Y] - b[SY], b[X] + b[SX], b[Y] + b[SY]) - float(b[R])


@kernel
def _gap(a: Floats, b: Floats) -> float:
    return sqrt(max(0.0, _clear(a, b)) ** 2 + (a[Z] - b[Z]) ** 2)


@kernel
def _engaged(a: Floats, b: Floats) -> bool:
    return _clear(a, b) <= ENGAGEMENT + TOLERANCE and abs(a[Z] - b[Z]) <= ENGAGEMENT_HEIGHT


@kernel
def _contains(polygon: Floats, x: float, y: float) -> bool:
    """A polygon's last corner repeats its first, as often as it takes to fill its array."""
    inside = False
    for n in range(len(polygon) - 1):
        ax, ay, bx, by = polygon[n, 0], polygon[n, 1], polygon[n + 1, 0], polygon[n + 1, 1]
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


@kernel
def depth(polygon: Floats, m: Floats) -> float:
    """How far a base's spine is inside a polygon. It is wholly within at R, and within at -R."""
    nearest = inf
    for n in range(len(polygon) - 1):
        nearest = min(
            nearest, _to_line(m, polygon[n, 0], polygon[n, 1], polygon[n + 1, 0], polygon[n + 1, 1])
        )
    return (nearest + float(m[R])) * (1 if _contains(polygon, m[X], m[Y]) else -1)


@kernel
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


@kernel
def unit_gaps(rows: Floats, units: int) -> Floats:
    """For each pair of units: the least gap, and the least gap seen from above among models that could
    engage.
    """
    out = np.full((2, units, units), inf)
    for i in range(len(rows)):
        u = int(rows[i, UNIT])
        for j in range(i):
            v = int(rows[j, UNIT])
            if u != v:
                flat, up = max(0.0, _clear(rows[i], rows[j])), abs(rows[i, Z] - rows[j, Z])
                out[0, u, v] = out[0, v, u] = min(out[0, u, v], sqrt(flat * flat + up * up))
                if up <= ENGAGEMENT_HEIGHT:
                    out[1, u, v] = out[1, v, u] = min(out[1, u, v], flat)
    return out


@kernel
def model_gaps(own: Floats, others: Floats) -> Floats:
    """For each of `own`, the same two gaps to the nearest of `others`."""
    out = np.full((2, len(own)), inf)
    for i in range(len(own)):
        for j in range(len(others)):
            out[0, i] = min(out[0, i], _gap(own[i], others[j]))
            if abs(own[i, Z] - others[j, Z]) <= ENGAGEMENT_HEIGHT:
                out[1, i] = min(out[1, i], max(0.0, _clear(own[i], others[j])))
    return out


@kernel
def coherent(rows: Floats) -> bool:
    """03.03: one connected group, with no two too far apart."""
    joined, queue, size = np.zeros(len(rows), np.int64), np.zeros(len(rows) + 1, np.int64), 1
    if len(rows) < 2:
        return True
    joined[0] = 1
    for n in range(len(rows)):
        if n == size:
            return False
        i = queue[n]
        for j in range(len(rows)):
            flat = _clear(rows[i], rows[j])
            if flat > SPREAD + TOLERANCE or abs(rows[i, Z] - rows[j, Z]) > COHERENT_HEIGHT:
                return False
            if not joined[j] and flat <= NEIGHBOUR + TOLERANCE:
                joined[j], queue[size] = 1, j
                size += 1
    return True


@kernel
def _hides(walls: Floats, near: Ints, line: Floats) -> int:
    """What the walls leave of one line of sight, given as two points with their heights.

    -1 is behind a light one.
    """
    found = CLEAR
    for n in near:
        w = walls[n]
        if _between(line[0], line[1], line[3], line[4], w[AX], w[AY], w[BX], w[BY]) < w[HALF]:
            share = _crossing(line[0], line[1], line[3], line[4], w[AX], w[AY], w[BX], w[BY])
            if share < 0:
                before = _to_segment(line[0], line[1], w[AX], w[AY], w[BX], w[BY])
                share = before / (before + _to_segment(line[3], line[4], w[AX], w[AY], w[BX], w[BY]) + 1e-9)
            height = line[2] + share * (line[5] - line[2])
            if height <= w[SOLID]:
                return UNSEEN if w[DENSE] else -1
            if height <= w[TOP]:
                found = min(found, BEHIND_DENSE if w[DENSE] else SCREENED)
    return found


@kernel
def _obscured(veils: Floats, near: Ints, line: Floats) -> bool:
    for n in near:
        for k in range(veils.shape[1] - 1):
            a, b = veils[n, k], veils[n, k + 1]
            if _crossing(line[0], line[1], line[3], line[4], a[0], a[1], b[0], b[1]) >= 0:
                return True
    return False


@kernel
def _masked(rows: Floats, near: Ints, line: Floats, smoke_only: bool) -> bool:
    length = (line[3] - line[0]) ** 2 + (line[4] - line[1]) ** 2 + 1e-9
    for n in near:
        m = rows[n]
        if (m[SMOKE] or not smoke_only) and _to_line(m, line[0], line[1], line[3], line[4]) < 0:
            share = ((m[X] - line[0]) * (line[3] - line[0]) + (m[Y] - line[1]) * (line[4] - line[1])) / length
            if m[Z] <= line[2] + share * (line[5] - line[2]) < m[Z] + m[HEIGHT]:
                return True
    return False


@kernel
def sight(walls: Floats, veils: Floats, boxes: Floats, rows: Floats, a: Floats, b: Floats) -> int:
    """How much of `b` is seen from `a`.

    `veils` are the obscuring areas, and `rows` the models that may block.
    """
    length = sqrt((b[X] - a[X]) ** 2 + (b[Y] - a[Y]) ** 2) + 1e-9
    nx, ny = (a[Y] - b[Y]) / length, (b[X] - a[X]) / length
    own, other = a[R] + abs(a[SX] * nx + a[SY] * ny), b[R] + abs(b[SX] * nx + b[SY] * ny)
    wide, near = max(own, other), np.empty(len(walls) + len(veils) + len(rows), np.int64)
    left, right, low, high = (
        min(a[X], b[X]) - wide,
        max(a[X], b[X]) + wide,
        min(a[Y], b[Y]) - wide,
        max(a[Y], b[Y]) + wide,
    )
    count, inside = 0, int(a[AREAS]) | int(b[AREAS])
    for n in range(len(veils)):
        overlaps = boxes[n, 0] <= right and boxes[n, 2] >= left and boxes[n, 1] <= high and boxes[n, 3] >= low
        if boxes[n, 4] and overlaps and not inside >> n & 1:
            near[count] = n
            count += 1
    areas = count
    for n in range(len(walls)):
        w = walls[n]
        is_by = max(w[AX], w[BX]) + w[HALF] >= left and min(w[AX], w[BX]) - w[HALF] <= right
        if is_by and _between(a[X], a[Y], b[X], b[Y], w[AX], w[AY], w[BX], w[BY]) < wide + w[HALF]:
            near[count] = n
            count += 1
    features = count
    for n in range(len(rows)):
        m = rows[n]
        if (
            m[UNIT] != a[UNIT]
            and m[UNIT] != b[UNIT]
            and abs((m[X] - a[X]) * nx + (m[Y] - a[Y]) * ny) < wide + m[R] + abs(m[SX]) + abs(m[SY])
        ):
            near[count] = n
            count += 1
    if not count:
        return CLEAR
    # Both ends have the same points, so that plain sight is mutual.
    points, line = 5 if wide > 1 else 3, np.empty(6)
    seen, worst = False, CLEAR
    for t in range(points):
        across = 0.98 * other * (2 * t / (points - 1) - 1)
        line[3], line[4], best = b[X] + nx * across, b[Y] + ny * across, UNSEEN
        for e in range(points):
            across = 0.98 * own * (2 * e / (points - 1) - 1)
            line[0], line[1], line[2] = a[X] + nx * across, a[Y] + ny * across, a[Z] + a[HEIGHT]
            if _obscured(veils, near[:areas], line):
                foot = _hides(walls, near[areas:features], _to(line, b[Z] + 0.1))
                best = max(best, BEHIND_DENSE if UNSEEN <= foot <= BEHIND_DENSE else SCREENED)
                continue
            if not seen and _hides(walls, near[areas:features], _to(line, b[Z] + b[HEIGHT])) > UNSEEN:
                seen = not _masked(rows, near[features:count], line, False)
            foot = _hides(walls, near[areas:features], _to(line, b[Z] + 0.1))
            foot = (
                SCREENED
                if foot < 0 or (foot == CLEAR and _masked(rows, near[features:count], line, True))
                else foot
            )
            best = max(best, foot, BEHIND_DENSE)
            if seen and best == CLEAR:
                break
        worst = min(worst, max(best, BEHIND_DENSE))
    return worst if seen else UNSEEN


@kernel
def _to(line: Floats, height: float) -> Floats:
    line[5] = height
    return line


@kernel
def look(
    walls: Floats, veils: Floats, boxes: Floats, rows: Floats, eyes: Floats, targets: Floats, traits: Floats
) -> Ints:
    """For each of `eyes`: 0 if it sees no target, 1 if the targets have cover from it, and 2 if they have
    none.

    For each target `traits` has how far it can be detected, whether it can go to ground, and whether it is
    sheltered.
    """
    out = np.zeros(len(eyes), np.int64)
    for i in range(len(eyes)):
        seen = exposed = False
        for j in range(len(targets)):
            gap = _gap(eyes[i], targets[j])
            in_range = gap <= traits[j, 0] + TOLERANCE
            if (seen or not in_range) and (exposed or traits[j, 2]):
                continue
            view = sight(walls, veils, boxes, rows, eyes[i], targets[j])
            if view == BEHIND_DENSE and traits[j, 1]:
                in_range = gap <= max(LEAST_DETECTION, traits[j, 0] - GONE_TO_GROUND) + TOLERANCE
            seen = seen or (in_range and view != UNSEEN)
            if not traits[j, 2] and not exposed:
                # Only terrain gives cover, so a model that other models hide is looked at without them.
                exposed = view == CLEAR or (
                    view == UNSEEN and sight(walls, veils, boxes, rows[:0], eyes[i], targets[j]) == CLEAR
                )
        out[i] = seen * (1 + exposed)
    return out


@kernel
def _leg(things: Floats, radius: float, ax: float, ay: float, bx: float, by: float) -> float:
    """What one straight leg costs. `things` are like walls, and TOP is what crossing one adds."""
    cost = sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    for n in range(len(things)):
        t = things[n]
        if _between(ax, ay, bx, by, t[AX], t[AY], t[BX], t[BY]) < radius + t[HALF] - 2 * TOLERANCE:
            cost += t[TOP]
            if cost == inf:
                break
    return cost


@kernel
def _obstacles(walls: Floats, crowd: Floats, m: Floats, gx: float, gy: float, limit: float) -> Floats:
    things, count = np.empty((len(walls) + len(crowd), 6)), 0
    for n in range(0 if m[FLIES] else len(walls) + len(crowd)):
        t = things[count]
        if n < len(walls):
            w = walls[n]
            if not w[DENSE] or w[TOP] <= m[STEP]:
                continue
            t[AX], t[AY], t[BX], t[BY], t[HALF], t[TOP] = w[AX], w[AY], w[BX], w[BY], w[HALF], 2 * w[TOP]
        else:
            c = crowd[n - len(walls)]
            if not c[BARS] or abs(c[Z] - m[Z]) >= STOREY:
                continue
            t[AX], t[AY], t[BX], t[BY], t[HALF], t[TOP] = (
                c[X] - c[SX],
                c[Y] - c[SY],
                c[X] + c[SX],
                c[Y] + c[SY],
                c[R],
                inf,
            )
        detour = _to_segment(m[X], m[Y], t[AX], t[AY], t[BX], t[BY]) + _to_segment(
            gx, gy, t[AX], t[AY], t[BX], t[BY]
        )
        count += detour <= limit + 2 * (m[R] + t[HALF])
    return things[:count]


@kernel
def route(walls: Floats, crowd: Floats, m: Floats, gx: float, gy: float, limit: float) -> Floats:
    """The cheapest way found within `limit`, as rows of x, y and the cost so far.

    It is empty if there is none.
    """
    limit += TOLERANCE
    if (gx - m[X]) ** 2 + (gy - m[Y]) ** 2 > limit * limit:
        return np.empty((0, 3))
    things = _obstacles(walls, crowd, m, gx, gy, limit)
    # Each node has x, y, its cost, the distance left, the node before it, and whether it is done with.
    nodes, count = np.zeros((MOST_NODES, 6)), 2
    nodes[0, 0], nodes[0, 1], nodes[1, 0], nodes[1, 1] = m[X], m[Y], gx, gy
    straight = sqrt((gx - m[X]) ** 2 + (gy - m[Y]) ** 2)
    for n in range(0 if _leg(things, m[R], m[X], m[Y], gx, gy) <= straight else 2 * len(things)):
        t = things[n // 2]
        if n % 2 and t[AX] == t[BX] and t[AY] == t[BY]:
            continue
        # The corners of an octagon round each end.
        cx, cy, away = t[AX + 2 * (n % 2)], t[AY + 2 * (n % 2)], (m[R] + t[HALF]) * 1.09
        turn = atan2(t[BY] - t[AY], t[BX] - t[AX]) + pi / 8
        for k in range(8):
            x, y = cx + away * cos(turn + k * pi / 4), cy + away * sin(turn + k * pi / 4)
            left = sqrt((gx - x) ** 2 + (gy - y) ** 2)
            if (
                count < MOST_NODES
                and left + sqrt((x - m[X]) ** 2 + (y - m[Y]) ** 2) <= limit
                and _leg(things, m[R], x, y, x, y) == 0
            ):
                nodes[count, 0], nodes[count, 1], nodes[count, 3] = x, y, left
                count += 1
    for n in range(1, count):
        nodes[n, 2] = inf
    at = 0
    while at != 1:
        nodes[at, 5], best, least = 1, -1, limit
        for n in range(1, count):
            node = nodes[n]
            if not node[5]:
                hope = nodes[at, 2] + sqrt((node[0] - nodes[at, 0]) ** 2 + (node[1] - nodes[at, 1]) ** 2)
                if hope < node[2] and hope + node[3] <= limit:
                    cost = nodes[at, 2] + _leg(things, m[R], nodes[at, 0], nodes[at, 1], node[0], node[1])
                    if cost < node[2]:
                        node[2], node[4] = cost, at
                if node[2] + node[3] <= least:
                    best, least = n, node[2] + node[3]
        if best < 0:
            return np.empty((0, 3))
        at = best
    steps = 1
    while at:
        at, steps = int(nodes[at, 4]), steps + 1
    out, at = np.empty((steps, 3)), 1
    for n in range(steps - 1, -1, -1):
        out[n, 0], out[n, 1], out[n, 2], at = nodes[at, 0], nodes[at, 1], nodes[at, 2], int(nodes[at, 4])
    return out


@kernel
def travelled(walls: Floats, crowd: Floats, start: Floats, end: Floats) -> float:
    """What it costs to get there, or infinity if that is past its reach."""
    climb = 0.0 if start[FLIES] else abs(end[Z] - start[Z])
    if start[REACH] == inf or (start[X] == end[X] and start[Y] == end[Y] and climb == 0):
        return 0.0
    way = (
        route(walls, crowd, start, end[X], end[Y], start[REACH] - climb)
        if climb <= start[REACH]
        else np.empty((0, 3))
    )
    return way[-1, 2] + climb if len(way) else inf


@kernel
def _aim_gap(crowd: Floats, m: Floats, aim: float) -> float:
    """To the nearest model of one target unit, or with an `aim` of 0 of any."""
    nearest = inf
    for n in range(len(crowd)):
        if crowd[n, AIM] and (not aim or crowd[n, AIM] == aim):
            nearest = min(nearest, _gap(m, crowd[n]))
    return nearest


@kernel
def _engages(crowd: Floats, m: Floats) -> int:
    found = 0
    for n in range(len(crowd)):
        if crowd[n, AIM] and _engaged(m, crowd[n]):
            found |= 1 << int(crowd[n, AIM])
    return found


@kernel
def fault(
    walls: Floats, floors: Floats, zones: Floats, terms: Floats, crowd: Floats, start: Floats, m: Floats
) -> int:
    """Why a model cannot end as `m`, leaving aside its path and its own unit. 0 if it can.

    It must be wholly in `zones[0]` and clear of `zones[1]`, where those are not all zeros.
    """
    across, down = m[R] + abs(m[SX]), m[R] + abs(m[SY])
    margin = min(m[X] - across, m[Y] - down, terms[WIDTH] - m[X] - across, terms[DEPTH] - m[Y] - down)
    if margin < -TOLERANCE:
        return OFF_TABLE
    if (
        terms[EDGE] > 0
        and min(m[X] + across, m[Y] + down, terms[WIDTH] - m[X] + across, terms[DEPTH] - m[Y] + down)
        > terms[EDGE] + TOLERANCE
    ):
        return FAR_FROM_EDGE
    if terms[EDGE] < 0 and margin > -terms[EDGE]:  # a base too big for that must touch the edge
        return FAR_FROM_EDGE
    is_moved = m[X] != start[X] or m[Y] != start[Y] or m[Z] != start[Z] or start[REACH] == inf
    if start[PINNED] and (is_moved or m[FACING] != start[FACING]):
        return IS_PINNED
    for n in range(len(crowd)):
        c = crowd[n]
        span = c[KEEP] + c[R] + abs(c[SX]) + abs(c[SY]) + across + down
        if abs(c[X] - m[X]) <= span and abs(c[Y] - m[Y]) <= span:
            flat = _clear(m, c)
            if flat < -TOLERANCE and abs(c[Z] - m[Z]) < STOREY:
                return ON_A_MODEL
            if c[KEEP] and flat <= c[KEEP] + TOLERANCE:
                return TOO_NEAR
    for n in range(len(walls)):
        w = walls[n]
        is_by = min(w[AX], w[BX]) - w[HALF] <= m[X] + across and max(w[AX], w[BX]) + w[HALF] >= m[X] - across
        if is_by and m[Z] < w[TOP] and _to_line(m, w[AX], w[AY], w[BX], w[BY]) < w[HALF] - TOLERANCE:
            return IN_A_WALL
    if m[Z] != 0:
        is_held = False
        for n in range(len(floors) if start[CLIMBS] and m[Z] == STOREY else 0):
            is_held = is_held or depth(floors[n], m) >= m[R] - TOLERANCE
        if not is_held:
            return NO_FLOOR
    if zones[0].any() and depth(zones[0], m) < (m[R] if terms[EDGE] >= 0 else -m[R]) - TOLERANCE:
        return OUTSIDE
    if zones[1].any() and depth(zones[1], m) >= -m[R] - terms[MARGIN]:
        return FORBIDDEN
    if terms[NEAR]:  # wholly within that of a transport, or if negative just within
        hull = crowd[int(terms[NEAR_ROW])]
        far = 0.0
        for side in (-1, 1):
            x, y = m[X] + side * m[SX], m[Y] + side * m[SY]
            far = max(far, _to_line(hull, x, y, x, y) + m[R])
        if (far > terms[NEAR] + TOLERANCE) if terms[NEAR] > 0 else _clear(m, hull) > TOLERANCE - terms[NEAR]:
            return ADRIFT
    if terms[TIGHT]:
        if (is_moved or terms[TIGHT] == 1) and _aim_gap(crowd, m, start[CLOSEST]) >= _aim_gap(
            crowd, start, start[CLOSEST]
        ):
            return NO_NEARER
        if int(start[HOLDS]) & ~_engages(crowd, m):
            return LEAVES_FIGHT
    return 0


@kernel
def _fits_in(out: Floats, placed: Ints, i: int, must_join: bool) -> bool:
    """Whether model `i` is clear of those of its unit that are placed, and coherent with them."""
    has_neighbour, is_first = False, True
    for j in range(len(out)):
        if placed[j] and j != i:
            flat = _clear(out[i], out[j])
            if flat > SPREAD or (flat < 0.02 and abs(out[i, Z] - out[j, Z]) < STOREY):
                return False
            has_neighbour, is_first = has_neighbour or flat <= NEIGHBOUR - 0.05, False
    return has_neighbour or is_first or not must_join


@kernel
def _put(m: Floats, x: float, y: float, z: float, facing: float) -> None:
    stretch = sqrt(m[SX] ** 2 + m[SY] ** 2)
    m[X], m[Y], m[Z] = round(x * 100) / 100, round(y * 100) / 100, z
    if stretch:
        m[FACING] = round(facing) % 360
        m[SX], m[SY] = stretch * cos(radians(m[FACING])), stretch * sin(radians(m[FACING]))


@kernel
def _copy(target: Floats, source: Floats) -> None:
    for n in range(len(target)):
        target[n] = source[n]


@kernel
def _toward(walls: Floats, crowd: Floats, m: Floats, gx: float, gy: float) -> tuple[float, float]:
    """As far as a model gets along its way to a place that may be out of its reach."""
    straight = sqrt((gx - m[X]) ** 2 + (gy - m[Y]) ** 2)
    if m[REACH] == inf or straight == 0:
        return gx, gy
    if straight > m[REACH] + 10:
        gx, gy = (
            m[X] + (gx - m[X]) * (m[REACH] + 10) / straight,
            m[Y] + (gy - m[Y]) * (m[REACH] + 10) / straight,
        )
        straight = m[REACH] + 10
    way = route(walls, crowd, m, gx, gy, straight + 8)
    for n in range(1, len(way)):
        if way[n, 2] > m[REACH] or n == len(way) - 1:
            share = min(1.0, (m[REACH] - 0.02 - way[n - 1, 2]) / (way[n, 2] - way[n - 1, 2] + 1e-9))
            return way[n - 1, 0] + share * (way[n, 0] - way[n - 1, 0]), way[n - 1, 1] + share * (
                way[n, 1] - way[n - 1, 1]
            )
    share = min(1.0, (m[REACH] - 0.02) / straight)
    return m[X] + share * (gx - m[X]), m[Y] + share * (gy - m[Y])


@kernel
def _near_goal(
    walls: Floats, floors: Floats, zones: Floats, terms: Floats, crowd: Floats, spiral: Floats,
    start: Floats, out: Floats, placed: Ints, i: int, gx: float, gy: float,
) -> bool:  # fmt: skip
    """Puts model `i` in the first legal place round where it would like to be."""
    m, routes = out[i], 0
    cx, cy = _toward(walls, crowd, start, gx, gy)
    is_long = start[SX] != 0 or start[SY] != 0
    heading = (
        start[FACING]
        if start[REACH] == inf or (cx == start[X] and cy == start[Y])
        else degrees(atan2(cy - start[Y], cx - start[X]))
    )
    heading = terms[TURNED] if terms[TURNED] >= 0 else heading
    for level in range(1 if terms[UPSTAIRS] and start[CLIMBS] else 0, -1, -1):
        reach = start[REACH] - (0.0 if start[FLIES] else abs(level * STOREY - start[Z]))
        for n in range(len(spiral)):
            x, y = cx + spiral[n, 0], cy + spiral[n, 1]
            if reach < 0 or (x - start[X]) ** 2 + (y - start[Y]) ** 2 > reach * reach:
                continue
            for turn in range(3 if is_long and terms[TURNED] < 0 else 1):
                _put(m, x, y, level * STOREY, start[FACING] if turn == 2 else heading + 90 * turn)
                if _fits_in(out, placed, i, True) and not fault(walls, floors, zones, terms, crowd, start, m):
                    if travelled(walls, crowd, start, m) < inf:
                        return True
                    routes += 1
                    break
            if routes > 4 * MOST_ROUTES:
                break
    _copy(m, start)
    return (
        start[REACH] < inf
        and _fits_in(out, placed, i, True)
        and not fault(walls, floors, zones, terms, crowd, start, m)
    )


@kernel
def _tier(crowd: Floats, m: Floats, aim: float, close: bool) -> int:
    """0 is the best that the rules ask for: within 1″ for a charge, and otherwise engaged."""
    bits = _engages(crowd, m)
    if not (bits >> int(aim) & 1 if aim else bits):
        return 2
    return 0 if not close or _aim_gap(crowd, m, aim) <= 1 + TOLERANCE else 1


@kernel
def _at_enemy(
    walls: Floats, floors: Floats, zones: Floats, terms: Floats, crowd: Floats,
    start: Floats, out: Floats, placed: Ints, i: int, aim: float, worst: int, join: int,
) -> bool:  # fmt: skip
    """Puts model `i` as near a target as it can be, in a tier no worse than `worst`, or else leaves it.

    `join` is 0 to ignore its neighbours, 1 to need one, and 2 to keep its whole unit coherent.
    """
    m, was = out[i], out[i].copy()
    spots, count = np.empty((len(crowd) * 96, 5)), 0
    for n in range(len(crowd)):
        c = crowd[n]
        if not c[AIM] or (aim and c[AIM] != aim) or _clear(start, c) > start[REACH] + ENGAGEMENT:
            continue
        facing = atan2(start[Y] - c[Y], start[X] - c[X])
        for k in range(96):
            gap, angle = (0.03, 0.9, 1.45, 1.9)[k // 24], facing + (k % 24) * pi / 12
            ux, uy = cos(angle), sin(angle)
            along = (ux * c[SX] + uy * c[SY]) / (c[SX] ** 2 + c[SY] ** 2 + 1e-9) * (c[R] + m[R] + gap)
            along = max(-1.0, min(1.0, 2 * along))
            away = c[R] + m[R] + gap + sqrt(m[SX] ** 2 + m[SY] ** 2)
            x, y = c[X] + along * c[SX] + away * ux, c[Y] + along * c[SY] + away * uy
            far = sqrt((x - start[X]) ** 2 + (y - start[Y]) ** 2)
            if far <= start[REACH]:
                steer = (
                    0.3 * sqrt((x - terms[GX]) ** 2 + (y - terms[GY]) ** 2) if terms[STEERED] else 0.05 * far
                )
                spots[count, 0], spots[count, 1], spots[count, 2] = x, y, degrees(angle) + 180
                spots[count, 3] = gap + steer + 100 * (gap > 1)
                count += 1
    routes = 0
    for n in np.argsort(spots[:count, 3], kind="mergesort"):
        for level in range(2 if start[CLIMBS] and start[Z] else 1):
            _put(m, spots[n, 0], spots[n, 1], 0.0 if level else start[Z], spots[n, 2])
            if not _fits_in(out, placed, i, join > 0) or fault(walls, floors, zones, terms, crowd, start, m):
                continue
            if _tier(crowd, m, aim, terms[TIGHT] == 1) <= worst and (join < 2 or coherent(out)):
                if travelled(walls, crowd, start, m) < inf:
                    return True
                routes += 1
        if routes > MOST_ROUTES:
            break
    _copy(m, was)
    return False


@kernel
def shirker(
    walls: Floats, floors: Floats, zones: Floats, terms: Floats, crowd: Floats, starts: Floats, out: Floats
) -> int:
    """A model that must end nearer a target and could, with the others as they are.

    It is moved there. -1 if none.
    """
    placed = np.ones(len(out), np.int64)
    for i in range(len(out)):
        is_bound = terms[TIGHT] == 1 or out[i, X] != starts[i, X] or out[i, Y] != starts[i, Y]
        tier = _tier(crowd, out[i], starts[i, CLOSEST], terms[TIGHT] == 1)
        if not is_bound or not tier:
            continue
        was, engaged = out[i].copy(), 0
        for j in range(len(out)):
            engaged |= _engages(crowd, out[j])
        if _at_enemy(
            walls, floors, zones, terms, crowd, starts[i], out, placed, i, starts[i, CLOSEST], tier - 1, 2
        ):
            for j in range(len(out)):
                engaged &= ~_engages(crowd, out[j])
            if not engaged:
                return i
            _copy(out[i], was)
    return -1


@kernel
def gather(
    walls: Floats,
    floors: Floats,
    zones: Floats,
    terms: Floats,
    crowd: Floats,
    spiral: Floats,
    starts: Floats,
    out: Floats,
) -> int:
    """Forms a unit up round the goal, into `out`. Gives a bit for each model that has no place."""
    placed, order, left_out = np.zeros(len(starts), np.int64), np.zeros(len(starts)), 0
    for i in range(len(starts)):
        # Those with least to spare go first, so that the rest can stay by them.
        far = sqrt((starts[i, X] - terms[GX]) ** 2 + (starts[i, Y] - terms[GY]) ** 2)
        order[i] = (
            -starts[i, R]
            if starts[i, REACH] == inf
            else min(0.0, starts[i, REACH] - far - 3) * (terms[STEERED] == 2) + far * 0.01
        )
    gx, gy = terms[GX], terms[GY]
    for n, i in enumerate(np.argsort(order, kind="mergesort")):
        if _near_goal(walls, floors, zones, terms, crowd, spiral, starts[i], out, placed, i, gx, gy):
            placed[i] = 1
            if n == 0 and starts[i, REACH] == inf:
                gx, gy = out[i, X], out[i, Y]
        else:
            left_out |= 1 << i
            if n == 0:
                return -1
    return left_out


@kernel
def close_in(
    walls: Floats,
    floors: Floats,
    zones: Floats,
    terms: Floats,
    crowd: Floats,
    spiral: Floats,
    starts: Floats,
    out: Floats,
    targets: int,
) -> bool:
    """Takes a unit into its targets, whose AIMs run from 1, and says whether every model found a place."""
    placed, gaps = np.zeros(len(starts), np.int64), np.empty(len(starts))
    engaged = 0
    for i in range(len(starts)):
        if starts[i, PINNED]:
            placed[i], engaged = 1, engaged | _engages(crowd, starts[i])
    for _ in range(len(starts) - placed.sum()):
        aim = 0
        for target in range(targets, 0, -1):
            aim = target if not engaged >> target & 1 else aim
        for i in range(len(starts)):
            gaps[i] = inf if placed[i] else _aim_gap(crowd, starts[i], float(aim))
        i = int(np.argmin(gaps))
        start, wanted = starts[i], starts[i, CLOSEST] if starts[i, CLOSEST] else float(aim)
        if not _at_enemy(
            walls, floors, zones, terms, crowd, start, out, placed, i, wanted, 1, 0 if aim else 1
        ):
            nearest = 0
            for n in range(len(crowd)):
                is_aim = crowd[n, AIM] and (not wanted or crowd[n, AIM] == wanted)
                if is_aim and (
                    not crowd[nearest, AIM] or _gap(start, crowd[n]) < _gap(start, crowd[nearest])
                ):
                    nearest = n
            if not _near_goal(
                walls,
                floors,
                zones,
                terms,
                crowd,
                spiral,
                start,
                out,
                placed,
                i,
                crowd[nearest, X],
                crowd[nearest, Y],
            ):
                return False
        placed[i], engaged = 1, engaged | _engages(crowd, out[i])
    return True


@kernel
def openings(
    walls: Floats, floors: Floats, zones: Floats, terms: Floats, crowd: Floats, start: Floats, points: Floats
) -> Floats:
    """1 for each point where the model could end, and -1 for the rest."""
    out, m = np.full(len(points), -1.0), start.copy()
    for n in range(len(points)):
        for turn in range(2 if start[SX] or start[SY] else 1):
            _put(m, points[n, 0], points[n, 1], 0.0, start[FACING] + 90 * turn)
            if (
                not fault(walls, floors, zones, terms, crowd, start, m)
                and travelled(walls, crowd, start, m) < inf
            ):
                out[n] = 1
                break
    return out


@kernel
def join(
    walls: Floats,
    floors: Floats,
    zones: Floats,
    terms: Floats,
    crowd: Floats,
    spiral: Floats,
    starts: Floats,
    out: Floats,
) -> bool:
    """Sets the last model up in coherency with the others, which stay where they are."""
    placed, last = np.ones(len(starts), np.int64), len(starts) - 1
    return _near_goal(
        walls, floors, zones, terms, crowd, spiral, starts[last], out, placed, last, terms[GX], terms[GY]
    )
