"""Whole routes to an enemy, a relic or the home edge, which may take several moves."""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from wartable.games.deadgods.play import Play
from wartable.games.deadgods.relics import rim_of
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, RELIC_RADIUS
from wartable.games.deadgods.tactics.errands import Errand
from wartable.games.deadgods.tactics.rows import Row, Rows, apart
from wartable.games.deadgods.travel import DOUBLE, mover_for
from wartable.table import TOLERANCE, Point, distance, toward
from wartable.table.compiling import kernel
from wartable.table.kernels import contacts, furthest, measure, path_cost, route
from wartable.table.kernels.rows import CLIMB_COST, CLIMBED, HASTE, Floats, World

INCHES_PER_PRIZE: Final = 4.0  # how much further a model goes for a better target
QUARRIES: Final = 2
A_WALL: Final = 3 * BASE_RADIUS  # the inches from touching one side of a wall to clearing the other
NEVER_CLIMB: Final = 50.0
HURRY: Final = 1.12  # proving that a long route is the very cheapest takes far longer than finding it
NO_QUARRY: Final = -1
_ALONG_THE_EDGE: Final = (0, -1.5, 1.5, -4, 4)


class Way(NamedTuple):
    quarry: int
    cost: float
    move: Floats  # the path of the first move along it, with its start
    left: float  # the cost after that move
    second: Point  # where a second move ends
    end: Point


def ring(points: int, radius: float, turned: float = 0.0) -> Floats:
    angles = (np.arange(points) + turned) * 2 * np.pi / points
    return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=1)


_TOUCHING: Final = BASE_RADIUS + RELIC_RADIUS - 0.05
_ROUND_A_RELIC: Final = ring(8, _TOUCHING)


def goals_of(play: Play, errand: Errand) -> Floats:
    """The places from which a model could claim its relic, or carry it off."""
    model, relic = errand.model, errand.relic
    if relic:
        rim = toward(relic.at, model.at, _TOUCHING)
        guarded = any(distance(m.at, relic.at) < BASE_RADIUS for m in play.on_table())
        around = np.array(rim_of(relic)) if guarded else _ROUND_A_RELIC + relic.at
        goals, height = np.concatenate([[rim, relic.at], around]), relic.z
    else:
        home = play.home(model.seat)
        goals = np.array([home.nearest((model.x + n, model.y + n), BASE_RADIUS) for n in _ALONG_THE_EDGE])
        height = 0.0
    return goals[np.abs(mover_for(play, model, TOLERANCE).footings(goals) - height) < TOLERANCE]


@kernel
def quarries(model: Row, enemies: Rows, inches_per_stake: float) -> list[int]:
    """The most tempting enemies, best first."""
    drawbacks = [apart(model.x, model.y, e.x, e.y) - inches_per_stake * e.unsaved * e.stake for e in enemies]
    found = []
    for _ in range(min(QUARRIES, len(enemies))):
        best = 0
        for n, drawback in enumerate(drawbacks):
            best = n if drawback < drawbacks[best] else best
        found.append(best)
        drawbacks[best] = inf
    return found


@kernel
def beside(world: World, model: Row, enemy: Row) -> Floats:
    """A few of the places in base contact with an enemy."""
    target = (enemy.x, enemy.y, enemy.z, BASE_RADIUS, MODEL_HEIGHT)
    return contacts(*world, model.x, model.y, target)[::4].copy()


@kernel
def _from(x: float, y: float, path: list[Point]) -> Floats:
    points = np.empty((len(path) + 1, 2))
    points[0, 0], points[0, 1] = x, y
    for n, point in enumerate(path):
        points[n + 1, 0], points[n + 1, 1] = point
    return points


@kernel
def path_to(world: World, model: Row, goals: Floats, limit: float) -> Floats:
    """With its start, which is all that it holds if there is no path within `limit`."""
    parts, crowd, gait = world[0], world[1], world[2].copy()
    if limit == inf:
        gait[HASTE] = HURRY
    path = _from(model.x, model.y, route(parts, crowd, gait, model.x, model.y, goals, limit + TOLERANCE))
    # A move cannot end mid-climb, so the cheapest way may cross a wall that this model never could.
    climbed = measure(*world, path)[CLIMBED]
    if climbed and DOUBLE * climbed + A_WALL > model.stride:
        gait[CLIMB_COST] = NEVER_CLIMB
        level = route(parts, crowd, gait, model.x, model.y, goals, limit + TOLERANCE)
        if len(level):
            return _from(model.x, model.y, level)
    return path


@kernel
def way_along(world: World, path: Floats, stride: float, quarry: int) -> Way:
    """`world` is that of a Full Movement, which stops clear of enemies."""
    legs, x, y = furthest(*world, path, stride)
    move = path[: legs + 2].copy()
    move[-1, 0], move[-1, 1] = x, y
    whole = path_cost(*world, path)
    second = furthest(*world, path, 2 * stride)[1:]
    return Way(quarry, whole, move, whole - path_cost(*world, move), second, (path[-1, 0], path[-1, 1]))
