"""Finding legal places for a unit's models, one model at a time.

`out` has a row for each, and `placed` is 1 for those whose place is settled. A `spiral` lists the offsets to
try from where a model would like to be, best first.
"""

from math import atan2, cos, degrees, inf, radians, sin

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.detours import detour
from wartable.games.wh40k.ground.kernels.endings import fault
from wartable.games.wh40k.ground.kernels.geometry import clearance, contains, length
from wartable.games.wh40k.ground.kernels.paths import obstacles, toward, travelled
from wartable.games.wh40k.ground.kernels.rows import (
    CLIMBS,
    FACING,
    FLIES,
    NEIGHBOUR,
    REACH,
    SPREAD,
    SX,
    SY,
    R,
    World,
    X,
    Y,
    Z,
)
from wartable.games.wh40k.ground.terrain import STOREY
from wartable.table.kernels import Floats, Ints
from wartable.table.shapes import TOLERANCE

ANY_FACING = -1.0
TURNS = (0.0, 90.0, 45.0, 135.0)
MOST_ROUTES = 32  # after so many vain searches for a way round, only straight lines are tried
NEARBY = 9  # the first offsets of a spiral


@leaf
def put(m: Floats, x: float, y: float, z: float, facing: float) -> None:
    m[X], m[Y], m[Z] = round(x * 100) / 100, round(y * 100) / 100, z
    stretch = length(m[SX], m[SY])
    if stretch:
        m[FACING] = round(facing) % 360
        m[SX], m[SY] = stretch * cos(radians(m[FACING])), stretch * sin(radians(m[FACING]))


@leaf
def copy(target: Floats, source: Floats) -> None:
    for n in range(len(target)):  # a slice assignment takes seconds to compile
        target[n] = source[n]


@leaf
def fits_in(maze: Floats, out: Floats, placed: Ints, i: int, must_join: bool) -> bool:
    """Whether model `i` is clear of those of its unit that are placed, and coherent with them."""
    has_neighbour, is_first = False, True
    for j in range(len(out)):
        if placed[j] and j != i:
            flat = clearance(out[i], out[j])
            if len(maze) and flat > 0:
                flat += detour(maze, out[i], out[j], SPREAD - flat)
            if flat > SPREAD or (flat < -1e-9 and out[i, Z] == out[j, Z]):
                return False
            has_neighbour = has_neighbour or flat <= NEIGHBOUR
            is_first = False
    return has_neighbour or is_first or not must_join


@leaf
def _is_taken(out: Floats, placed: Ints, i: int, x: float, y: float, z: float) -> bool:
    """Whether model `i` would plainly overlap one of its unit there, whichever way it faced."""
    for j in range(len(out)):
        room = out[i, R] + out[j, R] - TOLERANCE
        if (
            (x - out[j, X]) ** 2 + (y - out[j, Y]) ** 2 < room * room
            and placed[j]
            and j != i
            and out[j, Z] == z
        ):
            return True
    return False


@leaf
def _has_floor(floors: Floats, x: float, y: float) -> bool:
    for n in range(len(floors)):  # noqa: SIM110 (numba has no generator expressions)
        if contains(floors[n], x, y):
            return True
    return False


@leaf
def _first_fit(
    world: World, things: Floats, spiral: Floats, start: Floats, out: Floats, placed: Ints, i: int,
    centre: tuple[float, float, float], facing: float, turns: int,
) -> bool:  # fmt: skip
    m, z = out[i], centre[2]
    reach = start[REACH] + TOLERANCE - (0.0 if start[FLIES] else abs(z - start[Z]))
    routes = 0
    for n in range(len(spiral)):
        x, y = centre[0] + spiral[n, 0], centre[1] + spiral[n, 1]
        if length(x - start[X], y - start[Y]) > reach or _is_taken(out, placed, i, x, y, z):
            continue
        if z and not _has_floor(world.floors, x, y):  # most have none, and `fault` is slow to say so
            continue
        for turn in range(turns):
            put(m, x, y, z, facing + TURNS[turn] if turn < len(TURNS) else start[FACING])
            if fits_in(world.maze, out, placed, i, True) and not fault(world, start, m):
                if travelled(world, things, start, m, routes < MOST_ROUTES) < inf:
                    return True
                routes += 1
                break
    return False


@kernel
def place(
    world: World, spiral: Floats, start: Floats, out: Floats, placed: Ints, i: int,
    gx: float, gy: float, facing: float,
) -> bool:  # fmt: skip
    """Puts model `i` in the first legal place round the end of its way to a goal, or else leaves it be."""
    m, things = out[i], obstacles(world, start, start[REACH])
    cx, cy = toward(world, start, gx, gy)
    turns = len(TURNS) + 1 if (start[SX] or start[SY]) and facing == ANY_FACING else 1
    if facing == ANY_FACING:
        is_going = start[REACH] < inf and length(cx - start[X], cy - start[Y]) > TOLERANCE
        facing = degrees(atan2(cy - start[Y], cx - start[X])) if is_going else start[FACING]
    # One that is upstairs stays there, so long as there is a floor just where it is going.
    tries_above = len(spiral) if world.upstairs and start[CLIMBS] else NEARBY if start[Z] else 0
    for z, tries in ((STOREY, tries_above), (0.0, len(spiral))):
        if _first_fit(world, things, spiral[:tries], start, out, placed, i, (cx, cy, z), facing, turns):
            return True
    copy(m, start)
    return start[REACH] < inf and fits_in(world.maze, out, placed, i, True) and not fault(world, start, m)


@kernel
def gather(
    world: World, spiral: Floats, starts: Floats, out: Floats, order: Ints, goals: Floats, facing: float
) -> bool:
    """Takes each model towards its own goal, and says whether all found a place."""
    placed = np.zeros(len(starts), np.int64)
    for i in order:
        # A unit that is being set up gathers round its first model, wherever that found room.
        goal = out[order[0]] if starts[i, REACH] == inf and i != order[0] else goals[i]
        if not place(world, spiral, starts[i], out, placed, i, goal[X], goal[Y], facing):
            return False
        placed[i] = 1
    return True


@kernel
def outward(rows: Floats, first: int) -> Ints:
    """An order in which each model is as near as can be to one before it."""
    order, gaps = np.empty(len(rows), np.int64), np.full(len(rows), 1e9)
    for n in range(len(rows)):
        order[n] = last = first
        gaps[last] = inf
        for j in range(len(rows)):
            if gaps[j] < inf:
                gaps[j] = min(gaps[j], clearance(rows[last], rows[j]))
                if gaps[j] < gaps[first]:
                    first = j
    return order


@kernel
def openings(world: World, start: Floats, points: Floats) -> Floats:
    """1 for each point where the model could end, and -1 for the rest."""
    out, m = np.full(len(points), -1.0), start.copy()
    things = obstacles(world, start, start[REACH])
    for n in range(len(points)):
        for turn in range(len(TURNS) if start[SX] or start[SY] else 1):
            put(m, points[n, X], points[n, Y], 0.0, start[FACING] + TURNS[turn])
            if not fault(world, start, m):
                if travelled(world, things, start, m, len(things) > 0) < inf:
                    out[n] = 1
                break
    return out
