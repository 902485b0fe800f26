"""Where a model may end a move or be set up (03.01, 03.02, 13.06)."""

from math import inf

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.detours import coherent, detour, is_within
from wartable.games.wh40k.ground.kernels.geometry import (
    clearance,
    contains,
    depth,
    engaged,
    gap,
    is_boxed_with,
    length,
    to_line,
)
from wartable.games.wh40k.ground.kernels.paths import obstacles, travelled
from wartable.games.wh40k.ground.kernels.rows import (
    AIM,
    AX,
    AY,
    BX,
    BY,
    CHARGE,
    CLIMBS,
    CLOSEST,
    ENGAGEMENT,
    FACING,
    HALF,
    HEIGHT,
    HOLDS,
    KEEP,
    PINNED,
    REACH,
    SX,
    SY,
    TOP,
    R,
    World,
    X,
    Y,
    Z,
)
from wartable.games.wh40k.ground.terrain import STOREY
from wartable.table.kernels import Floats
from wartable.table.shapes import TOLERANCE

# Why a model cannot end somewhere.
OFF_TABLE, IN_A_WALL, NO_FLOOR, ON_A_MODEL, TOO_NEAR, OUTSIDE, FORBIDDEN, FAR_FROM_EDGE, ADRIFT = range(1, 10)
TOO_FAR, IS_PINNED, NO_NEARER, LEAVES_FIGHT, SHIRKS = range(10, 15)
# Why its unit cannot.
INCOHERENT, MISSES_TARGET = range(15, 17)
BESIDE = 1.0  # how near its transport a base must be, if it is too big to be wholly within the usual distance


@leaf
def aim_gap(maze: Floats, crowd: Floats, m: Floats, aim: float) -> float:
    """To the nearest model of one target unit, or with an `aim` of 0 of any."""
    nearest = inf
    for n in range(len(crowd)):
        if crowd[n, AIM] and (not aim or crowd[n, AIM] == aim):
            away = gap(m, crowd[n])
            if len(maze) and away < nearest:
                away += detour(maze, m, crowd[n], nearest - away)
            nearest = min(nearest, away)
    return nearest


@leaf
def engages(maze: Floats, crowd: Floats, m: Floats) -> int:
    """A bit for each target that a model is engaged with."""
    found = 0
    for n in range(len(crowd)):
        is_near = crowd[n, AIM] and engaged(m, crowd[n])
        if is_near and (not len(maze) or is_within(maze, m, crowd[n], ENGAGEMENT + TOLERANCE)):
            found |= 1 << int(crowd[n, AIM])
    return found


@leaf
def has_moved(start: Floats, m: Floats) -> bool:
    return bool(m[X] != start[X] or m[Y] != start[Y] or m[Z] != start[Z])


@leaf
def _edge_fault(width: float, deep: float, edge: float, m: Floats) -> int:
    across, down = m[R] + abs(m[SX]), m[R] + abs(m[SY])
    near_side = min(m[X] - across, m[Y] - down, width - m[X] - across, deep - m[Y] - down)
    far_side = min(m[X] + across, m[Y] + down, width - m[X] + across, deep - m[Y] + down)
    if near_side < -TOLERANCE:
        return OFF_TABLE
    if edge and (far_side if edge > 0 else near_side) > abs(edge) + TOLERANCE:
        return FAR_FROM_EDGE
    return 0


@leaf
def _crowd_fault(maze: Floats, crowd: Floats, m: Floats) -> int:
    own = m[R] + abs(m[SX]) + abs(m[SY]) + TOLERANCE
    for n in range(len(crowd)):
        c = crowd[n]
        span = own + c[KEEP] + c[R] + abs(c[SX]) + abs(c[SY])
        if abs(c[X] - m[X]) <= span and abs(c[Y] - m[Y]) <= span:
            flat = clearance(m, c)
            if flat < -TOLERANCE and abs(c[Z] - m[Z]) < STOREY:
                return ON_A_MODEL
            if c[KEEP] and flat <= c[KEEP] + TOLERANCE:
                # The room that a Deep Strike must leave is measured straight through walls.
                is_straight = not len(maze) or (m[REACH] == inf and c[KEEP] > ENGAGEMENT)
                if is_straight or is_within(maze, m, c, c[KEEP] + TOLERANCE):
                    return TOO_NEAR
    return 0


@leaf
def _terrain_fault(walls: Floats, floors: Floats, m: Floats) -> int:
    across, down = m[R] + abs(m[SX]), m[R] + abs(m[SY])
    for n in range(len(walls)):
        w = walls[n]
        if min(w[AX], w[BX]) - w[HALF] > m[X] + across or max(w[AX], w[BX]) + w[HALF] < m[X] - across:
            continue
        if min(w[AY], w[BY]) - w[HALF] > m[Y] + down or max(w[AY], w[BY]) + w[HALF] < m[Y] - down:
            continue
        if m[Z] < w[TOP] and to_line(m, w[AX], w[AY], w[BX], w[BY]) < w[HALF] - TOLERANCE:
            return IN_A_WALL
    if m[Z]:
        for n in range(len(floors) if m[CLIMBS] and m[Z] == STOREY else 0):
            if contains(floors[n], m[X], m[Y]) and depth(floors[n], m) >= m[R] - TOLERANCE:
                return 0
        return NO_FLOOR
    if m[HEIGHT] > STOREY:
        for n in range(len(floors)):
            if is_boxed_with(floors[n], m) and depth(floors[n], m) > TOLERANCE - m[R]:
                return IN_A_WALL
    return 0


@leaf
def _is_adrift(hull: Floats, near: float, m: Floats) -> bool:
    if near < 0:
        return gap(m, hull) > TOLERANCE - near
    if 2 * m[R] > near:
        return gap(m, hull) > BESIDE + TOLERANCE
    for end in (-1, 1):
        x, y = m[X] + end * m[SX], m[Y] + end * m[SY]
        if length(to_line(hull, x, y, x, y) + m[R], m[Z] - hull[Z]) > near + TOLERANCE:
            return True
    return False


@leaf
def fault(world: World, start: Floats, m: Floats) -> int:
    """Why a model cannot end as `m`, leaving aside its path and its own unit. 0 if it can."""
    code = _edge_fault(world.width, world.depth, world.edge, m)
    if code:
        return code
    if start[PINNED] and (has_moved(start, m) or m[FACING] != start[FACING]):
        return IS_PINNED
    if len(world.inside) > 1 and world.edge >= 0 and not contains(world.inside, m[X], m[Y]):
        return OUTSIDE  # most are, and this is far quicker than `depth`
    # A base that is too big for its zone need only be partly in it.
    if len(world.inside) > 1 and depth(world.inside, m) < (m[R] if world.edge >= 0 else -m[R]) - TOLERANCE:
        return OUTSIDE
    if len(world.outside) > 1 and depth(world.outside, m) >= -m[R] - world.margin:
        return FORBIDDEN
    if world.near and _is_adrift(world.crowd[0], world.near, m):
        return ADRIFT
    code = _crowd_fault(world.maze, world.crowd, m)
    if code:
        return code
    code = _terrain_fault(world.walls, world.floors, m)
    if code:
        return code
    if world.closing:
        aim = start[CLOSEST]
        must_close = world.closing == CHARGE or has_moved(start, m)
        if must_close and aim_gap(world.maze, world.crowd, m, aim) >= aim_gap(
            world.maze, world.crowd, start, aim
        ):
            return NO_NEARER
        if int(start[HOLDS]) & ~engages(world.maze, world.crowd, m):
            return LEAVES_FIGHT
    return 0


@kernel
def cost_of(world: World, start: Floats, end: Floats) -> float:
    return travelled(world, obstacles(world, start, start[REACH]), start, end, start[REACH] > 0)


@leaf
def unit_fault(world: World, starts: Floats, ends: Floats) -> tuple[int, int]:
    """The first fault, and the model that has it."""
    for i in range(len(ends)):
        code = fault(world, starts[i], ends[i])
        if code:
            return code, i
        if cost_of(world, starts[i], ends[i]) == inf:
            return TOO_FAR, i
        for j in range(i):
            if ends[i, Z] == ends[j, Z] and clearance(ends[i], ends[j]) < -TOLERANCE:
                return ON_A_MODEL, i
    return 0 if coherent(world.maze, ends) else INCOHERENT, 0
