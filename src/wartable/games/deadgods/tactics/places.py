"""The places where a model might end its next action or two, and what each is worth."""

from math import dist
from typing import Final

import numpy as np
from msgspec import Struct

from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.form import FIRST_SHOT, Floats
from wartable.games.deadgods.tactics.ground import Ground
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.ways import Way, ring
from wartable.games.deadgods.travel import mover_for
from wartable.table import TOLERANCE, Path, Point, distance

ADVANCE: Final = 0.09  # the worth of an inch towards the enemy
RUN: Final = 0.7  # and of an inch on a relic run
ARRIVING: Final = 3.0  # the inches that it is worth to reach a relic, and not stop just short
STAND_OFF: Final = 9.0  # an archer wants to be no nearer
NO_SHOT: Final = 2.0  # and would give this many inches for a target

HERE: Final = 0
_FAN: Final = np.concatenate([ring(10, 0.97), ring(7, 0.6, turned=0.5), ring(3, 0.3)])


class Leg(Struct, frozen=True):
    """One move along a way. `stop`, `second` and `end` number places: after one move, two, and all."""

    way: Way
    path: Path
    left: float
    stop: int
    second: int
    end: int


class Places:
    """Places are numbered: `HERE`, the `contacts` given, three for each leg, and then a fan of others."""

    def __init__(
        self, judge: Judge, model: Model, ways: list[Way], stride: float, contacts: list[Point], running: bool
    ) -> None:
        self.judge, self.model, self.stride = judge, model, stride
        self.running = running
        mover = mover_for(judge.play, model, TOLERANCE)
        points = [model.at, *contacts]
        self.legs: list[Leg] = []
        for way in ways:
            path, n = mover.furthest(way.path, stride), len(points)
            self.legs.append(Leg(way, path, way.cost - mover.cost(path), n, n + 1, n + 2))
            points += [path[-1], mover.furthest(way.path, 2 * stride)[-1], way.path[-1]]
        fan = _FAN * stride + model.at
        fan = fan[mover.footings(fan) >= 0] if stride else fan[:0]
        # The places that one move may reach. Whether it does is found out only for the best.
        self.stops = [leg.stop for leg in self.legs] + list(range(len(points), len(points) + len(fan)))
        self.points = np.concatenate([points, fan])
        heights = np.maximum(mover_for(judge.play, model).footings(self.points), 0)
        self.ground = ground = Ground(judge, model, self.points, heights)
        self.progress = self._progress()
        # The worth of ending the activation at each place.
        self.standing: Floats = self.progress + ground.company - ground.danger
        if not self.running:
            self.standing += ground.prospects

    def point(self, place: int) -> Point:
        x, y = self.points[place].tolist()
        return (x, y)

    def is_nearer(self, place: int) -> bool:
        """Whether a place is on the first leg's route, or nearer than the model is to the end of it."""
        leg, goal = self.legs[0], self.legs[0].way.path[-1]
        return place == leg.stop or distance(self.point(place), goal) < distance(self.model.at, goal)

    def _progress(self) -> Floats:
        """Less than zero by the way still to go along the first leg's route."""
        if not self.legs:
            return np.zeros(len(self.points))
        leg, goal = self.legs[0], self.legs[0].way.path[-1]
        # Off the route, assume that the detour ahead is as long as it is from here.
        detour = leg.way.cost - distance(self.model.at, goal)
        left = [dist(point, goal) + detour for point in self.points.tolist()]
        for stop in self.stops:
            if left[stop] < leg.left:
                left[stop] = leg.left
        left[leg.stop], left[leg.end] = leg.left, 0.0
        left[leg.second] = max(leg.left - self.stride, 0.0)
        if self.running:
            left[leg.stop] -= ARRIVING * (leg.left < TOLERANCE)
            left[leg.second] -= ARRIVING * (leg.left < self.stride)
        inches: Floats = np.array(left)
        form = self.judge.values[self.model.id].form
        if form.shot > form.blow and not self.running:
            inches = np.maximum(inches, STAND_OFF) + NO_SHOT * (self.ground.attacks[:, FIRST_SHOT] == 0)
        return inches * (-RUN if self.running else -ADVANCE)
