"""The places where a model might end its next action or two, and what each is worth."""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from wartable.games.deadgods.state import BASE_RADIUS
from wartable.games.deadgods.tactics.ground import PLACE, Weights, weigh_attacks, weigh_company, weigh_danger
from wartable.games.deadgods.tactics.moves import HERE, ranked_moves
from wartable.games.deadgods.tactics.rows import Row, Rows, apart
from wartable.games.deadgods.tactics.ways import NO_QUARRY, Way, beside, path_to, quarries, ring, way_along
from wartable.table import TOLERANCE
from wartable.table.compiling import kernel, leaf
from wartable.table.kernels import footing
from wartable.table.kernels.rows import CLEARANCE, Floats, World

ADVANCE: Final = 0.09  # the worth of an inch towards the enemy
RUN: Final = 0.7  # and of an inch on a relic run
ARRIVING: Final = 3.0  # the inches that it is worth to reach a relic, and not stop just short
STAND_OFF: Final = 9.0  # an archer wants to be no nearer
NO_SHOT: Final = 2.0  # and would give this many inches for a target

_FAN: Final = np.concatenate([ring(10, 0.97), ring(7, 0.6, turned=0.5), ring(3, 0.3)])


class Aim(NamedTuple):
    """What a model is about."""

    stride: float  # 0 if it cannot move
    twice: bool  # it has two actions
    running: bool  # it is on a relic run
    prize: float  # a wound on an enemy is worth this times its stake
    per_inch: float
    stand_off: float
    inches_per_prize: float


@leaf
def _weigh_progress(places: Rows, model: Row, way: Way, stop: int, fan: int, aim: Aim) -> None:
    """Less than zero by the distance still to go along a way, whose places begin at `stop`."""
    # Off the route, assume that the detour ahead is as long as it is from here.
    detour = way.cost - apart(model.x, model.y, *way.end)
    for n, place in enumerate(places):
        left = apart(place.x, place.y, *way.end) + detour
        if n == stop:
            left = way.left - ARRIVING * (aim.running and way.left < TOLERANCE)
        elif n == stop + 1:
            left = max(way.left - aim.stride, 0.0) - ARRIVING * (aim.running and way.left < aim.stride)
        elif n == stop + 2:
            left = 0.0
        elif n >= fan or (n > stop and (n - stop) % 3 == 0):  # no move does better than the way's own
            left = max(left, way.left)
        if model.is_archer and not aim.running:
            left = max(left, aim.stand_off) + NO_SHOT * (place.first_shot == 0)
        place.progress = left * -aim.per_inch


@kernel
def _lay_out(
    model: Row, contacts: Floats, ways: list[Way], stride: float, touching: World, moving: World
) -> Rows:
    """`HERE`, the contacts, three places for each way (after one move, two and all), and a fan of others."""
    points = [(model.x, model.y)]
    for n in range(len(contacts)):
        points.append((contacts[n, 0], contacts[n, 1]))
    for way in ways:
        for point in ((way.move[-1, 0], way.move[-1, 1]), way.second, way.end):
            points.append(point)
    places, count = np.zeros(len(points) + len(_FAN), PLACE), len(points)
    for n, (x, y) in enumerate(points):
        place = places[n]
        place.x, place.y, place.z = x, y, max(footing(*touching, x, y), 0.0)
    for n in range(len(_FAN) if stride else 0):
        x, y = _FAN[n, 0] * stride + model.x, _FAN[n, 1] * stride + model.y
        z = footing(*moving, x, y)
        if z >= 0:
            place, count = places[count], count + 1
            place.x, place.y, place.z = x, y, z
    return places[:count]


@kernel
def weigh(
    touching: World,
    own: Rows,
    enemies: Rows,
    mover: int,
    tables: Floats,
    contacts: Floats,
    goals: Floats,
    aiming: tuple[float, bool, bool, float, float, float, float],
    weighing: tuple[float, float, float, float, float],
) -> tuple[list[float], float, float, Floats]:
    """The worth of ending `HERE` and at each contact, of a second shot, of the best stop, and of each move.

    `touching` is the world of a Charge, and `goals` are those of a relic run. An `Aim` and `Weights` come as
    plain tuples, which numba takes far sooner.
    """
    aim, weights = Aim(*aiming), Weights(*weighing)
    model, parts, gait = own[mover], touching[0], touching[2].copy()
    gait[CLEARANCE] = TOLERANCE
    moving = (parts, touching[1], gait)

    ways: list[Way] = []
    for quarry in [NO_QUARRY] if aim.running else quarries(model, enemies, aim.inches_per_prize * aim.prize):
        # A second quarry is of use only for a Charge in this activation.
        limit = 2 * aim.stride * aim.twice if ways else inf
        if quarry != NO_QUARRY:
            enemy = enemies[quarry]
            if apart(model.x, model.y, enemy.x, enemy.y) - 2 * BASE_RADIUS > limit:
                continue
            goals = beside(touching, model, enemy)
        if aim.stride and len(goals):
            path = path_to(touching, model, goals, limit)
            if len(path) > 1:
                ways.append(way_along(moving, path, aim.stride, quarry))

    places, stop = _lay_out(model, contacts, ways, aim.stride, touching, moving), 1 + len(contacts)
    weigh_attacks(places, model, enemies, aim.prize, parts, tables, weights)
    weigh_danger(places, model, own, enemies, parts, tables, weights)
    weigh_company(places, model, own, enemies, weights)
    if ways:
        _weigh_progress(places, model, ways[0], stop, stop + 3 * len(ways), aim)
    for place in places:
        place.standing = place.progress + place.company - place.danger + place.prospects * (not aim.running)
    best, moves = ranked_moves(places, model, enemies, ways, stop, tables, aim.stride, aim.twice, aim.prize)
    return [places[n].standing for n in range(stop)], places[HERE].second_shot, best, moves
