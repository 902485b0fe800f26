"""Whole routes to an enemy, a relic or the home edge, which may take several moves."""

from math import inf
from typing import Final

import numpy as np
from msgspec import Struct

from wartable.games.deadgods.relics import rim_of
from wartable.games.deadgods.state import BASE_RADIUS, RELIC_RADIUS, Model
from wartable.games.deadgods.tactics.errands import Errand
from wartable.games.deadgods.tactics.form import Floats
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.travel import DOUBLE, allowance, mover_for
from wartable.table import TOLERANCE, Path, distance, toward

INCHES_PER_PRIZE: Final = 4.0  # how much further a model goes for a better target
QUARRIES: Final = 2
A_WALL: Final = 3 * BASE_RADIUS  # the inches from touching one side of a wall to clearing the other
NEVER_CLIMB: Final = 50.0
HASTE: Final = 1.12  # proving that a long route is the very cheapest takes far longer than finding it
_ALONG_THE_EDGE: Final = (0, -1.5, 1.5, -4, 4)


class Way(Struct, frozen=True):
    path: Path
    cost: float
    quarry: Model | None = None


def ring(points: int, radius: float, turned: float = 0.0) -> Floats:
    angles = (np.arange(points) + turned) * 2 * np.pi / points
    return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=1)


_TOUCHING: Final = BASE_RADIUS + RELIC_RADIUS - 0.05
_ROUND_A_RELIC: Final = ring(8, _TOUCHING)


def on_errand(judge: Judge, errand: Errand) -> list[Way]:
    model, relic = errand.model, errand.relic
    if relic:
        rim = toward(relic.at, model.at, _TOUCHING)
        guarded = any(distance(m.at, relic.at) < BASE_RADIUS for m in judge.own + judge.enemies)
        around = np.array(rim_of(relic)) if guarded else _ROUND_A_RELIC + relic.at
        goals, height = np.concatenate([[rim, relic.at], around]), relic.z
    else:
        home = judge.play.home(model.seat)
        goals = np.array([home.nearest((model.x + n, model.y + n), BASE_RADIUS) for n in _ALONG_THE_EDGE])
        height = 0.0
    footings = mover_for(judge.play, model, TOLERANCE).footings(goals)
    way = _way(judge, model, goals[np.abs(footings - height) < TOLERANCE], inf)
    return [way] if way else []


def to_enemies(judge: Judge, model: Model, others_within: float) -> list[Way]:
    """A way to the most tempting enemy, then to the next if it is `others_within` reach."""

    def drawback(enemy: Model) -> float:
        return distance(model.at, enemy.at) - INCHES_PER_PRIZE * judge.unsaved(enemy) * judge.prize(enemy)

    ways: list[Way] = []
    for enemy in sorted(judge.enemies, key=drawback)[:QUARRIES]:
        limit = others_within if ways else inf
        if distance(model.at, enemy.at) - 2 * BASE_RADIUS <= limit:
            contacts = mover_for(judge.play, model).contacts(enemy.body)[::4]
            if way := _way(judge, model, contacts, limit, enemy):
                ways.append(way)
    return ways


def _way(judge: Judge, model: Model, goals: Floats, limit: float, quarry: Model | None = None) -> Way | None:
    mover = mover_for(judge.play, model)
    if limit == inf:
        mover = mover.but(haste=HASTE)
    if not len(goals) or not (path := mover.route(goals, limit)):
        return None
    # A move cannot end mid-climb, so the cheapest way may cross a wall that this model never could.
    if (climbed := mover.measure(path).climbed) and DOUBLE * climbed + A_WALL > allowance(judge.play, model):
        path = mover.but(climb=NEVER_CLIMB).route(goals, limit) or path
    return Way(path, mover.cost(path), quarry)
