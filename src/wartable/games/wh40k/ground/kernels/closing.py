"""Finding places against the enemy: for charges, pile-ins, consolidations and surges."""

from math import atan2, cos, degrees, inf, pi, sin

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.detours import coherent
from wartable.games.wh40k.ground.kernels.endings import aim_gap, engages, fault, has_moved
from wartable.games.wh40k.ground.kernels.forming import ANY_FACING, copy, fits_in, place, put
from wartable.games.wh40k.ground.kernels.geometry import clearance, gap, length
from wartable.games.wh40k.ground.kernels.paths import obstacles, travelled
from wartable.games.wh40k.ground.kernels.rows import (
    AIM,
    CHARGE,
    CLOSEST,
    ENGAGEMENT,
    PILE_IN,
    PINNED,
    REACH,
    SX,
    SY,
    R,
    World,
    X,
    Y,
    Z,
)
from wartable.table.kernels import Floats, Ints
from wartable.table.shapes import TOLERANCE

# How well a model has closed. The best is within 1″ for a charge, and otherwise engaged.
BEST, ENGAGED, UNENGAGED = range(3)
CLOSE = 1.0
# What a model needs of the others in its unit.
ALONE, A_NEIGHBOUR, ALL_COHERENT = range(3)
# The places tried round each enemy model.
GAPS, BEARINGS = (0.03, 0.9, 1.45, 1.9), 24
HEADING, PRICE = 2, 3
MOST_ROUTES = 12


@leaf
def _tier(world: World, m: Floats, aim: float) -> int:
    bits = engages(world.maze, world.crowd, m)
    if not (bits >> int(aim) & 1 if aim else bits):
        return UNENGAGED
    return (
        ENGAGED
        if world.closing == CHARGE and aim_gap(world.maze, world.crowd, m, aim) > CLOSE + TOLERANCE
        else BEST
    )


@kernel
def _spots(crowd: Floats, start: Floats, aim: float, steer: Floats) -> Floats:
    """Places within reach that face a target, as rows of X, Y, HEADING and PRICE."""
    spots, count = np.empty((len(crowd) * len(GAPS) * BEARINGS, 4)), 0
    for n in range(len(crowd)):
        c = crowd[n]
        if not c[AIM] or (aim and c[AIM] != aim) or clearance(start, c) > start[REACH] + ENGAGEMENT:
            continue
        for k in range(BEARINGS):
            angle = atan2(start[Y] - c[Y], start[X] - c[X]) + k * 2 * pi / BEARINGS
            ux, uy = cos(angle), sin(angle)
            for space in GAPS:
                away = c[R] + start[R] + space
                along = 2 * away * (ux * c[SX] + uy * c[SY]) / (c[SX] ** 2 + c[SY] ** 2 + 1e-9)
                along = max(-1.0, min(1.0, along))
                away += length(start[SX], start[SY])
                x, y = c[X] + along * c[SX] + away * ux, c[Y] + along * c[SY] + away * uy
                far = length(x - start[X], y - start[Y])
                if far <= start[REACH]:
                    pull = 0.3 * length(x - steer[X], y - steer[Y]) if len(steer) else 0.05 * far
                    spot = spots[count]
                    spot[X], spot[Y], spot[HEADING] = x, y, degrees(angle) + 180
                    spot[PRICE] = space + pull + (100 if space > CLOSE else 0)
                    count += 1
    return spots[:count]


@kernel
def _at_enemy(
    world: World, steer: Floats, start: Floats, out: Floats, placed: Ints, i: int,
    aim: float, worst: int, needs: int,
) -> bool:  # fmt: skip
    """Puts model `i` as near a target as it can be, in a tier no worse than `worst`, or else leaves it."""
    m, was = out[i], out[i].copy()
    spots, things = _spots(world.crowd, start, aim, steer), obstacles(world, start, start[REACH])
    routes = 0
    for n in np.argsort(spots[:, PRICE], kind="mergesort"):
        for level in range(2 if start[Z] else 1):
            put(m, spots[n, X], spots[n, Y], 0.0 if level else start[Z], spots[n, HEADING])
            if not fits_in(world.maze, out, placed, i, needs != ALONE) or fault(world, start, m):
                continue
            if _tier(world, m, aim) <= worst and (needs != ALL_COHERENT or coherent(world.maze, out)):
                if travelled(world, things, start, m, routes < MOST_ROUTES) < inf:
                    return True
                routes += 1
    copy(m, was)
    return False


@leaf
def engaged_targets(world: World, out: Floats) -> int:
    found = 0
    for i in range(len(out)):
        found |= engages(world.maze, world.crowd, out[i])
    return found


@kernel
def shirker(world: World, starts: Floats, out: Floats) -> int:
    """A model that must end nearer a target and could, with the others as they are, or else -1.

    It is moved there.
    """
    placed = np.ones(len(out), np.int64)
    for i in range(len(out)):
        aim = starts[i, CLOSEST]
        tier = _tier(world, out[i], aim)
        if tier == BEST or (world.closing == PILE_IN and not has_moved(starts[i], out[i])):
            continue
        was, engaged = out[i].copy(), engaged_targets(world, out)
        if _at_enemy(world, was[:0], starts[i], out, placed, i, aim, tier - 1, int(ALL_COHERENT)):
            if not engaged & ~engaged_targets(world, out):
                return i
            copy(out[i], was)
    return -1


@leaf
def _nearest(crowd: Floats, m: Floats, aim: float) -> int:
    found, least = 0, inf
    for n in range(len(crowd)):
        if crowd[n, AIM] and (not aim or crowd[n, AIM] == aim) and gap(m, crowd[n]) < least:
            found, least = n, gap(m, crowd[n])
    return found


@leaf
def _next_in(world: World, starts: Floats, placed: Ints, aim: float) -> int:
    """The nearest to a target of those that are yet to be placed, or else -1."""
    found, least = -1, inf
    for n in range(len(starts)):
        away = inf if placed[n] else aim_gap(world.maze, world.crowd, starts[n], aim)
        if away < least:
            found, least = n, away
    return found


@kernel
def close_in(world: World, spiral: Floats, steer: Floats, starts: Floats, out: Floats, targets: int) -> bool:
    """Takes a unit into its targets, and says whether every model found a place.

    `steer` is a point on the side to take, or is empty.
    """
    placed, engaged = np.zeros(len(starts), np.int64), 0
    for i in range(len(starts)):
        if starts[i, PINNED]:
            placed[i] = 1
            engaged |= engages(world.maze, world.crowd, starts[i])
    for _ in range(len(starts)):
        missed = 0.0  # the first target that is not yet engaged
        for target in range(targets, 0, -1):
            if not engaged >> target & 1:
                missed = target
        i = _next_in(world, starts, placed, missed)
        if i < 0:
            break
        start = starts[i]
        aim, needs = start[CLOSEST] or missed, ALONE if missed else A_NEIGHBOUR
        if not _at_enemy(world, steer, start, out, placed, i, aim, int(ENGAGED), needs):
            foe = world.crowd[_nearest(world.crowd, start, aim)]
            if not place(world, spiral, start, out, placed, i, foe[X], foe[Y], ANY_FACING):
                return False
        placed[i] = 1
        engaged |= engages(world.maze, world.crowd, out[i])
    return True
