"""Where a unit's models may end a move or be set up, and good places for them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Final, Literal

import numpy as np
from msgspec import Struct

from wartable.games.wh40k.ground import kernels as k
from wartable.games.wh40k.ground.space import Space, polygons
from wartable.table import TOLERANCE, Body, Outline, Path, Point, clearance, distance
from wartable.table.kernels import Floats
from wartable.table.regions import Region, contour

_STEPS: Final = range(-28, 29)
# Offsets of up to 7″, nearest first. Past 2″ they thin out.
_SPIRAL: Final = np.array(
    sorted(
        (
            (x / 4, y / 4)
            for x in _STEPS
            for y in _STEPS
            if x * x + y * y <= 28**2 and (x * x + y * y <= 100 or (x + y) % 2 == 0)
        ),
        key=lambda offset: distance(offset, (0, 0)),
    )
)
INCOHERENT: Final = 20
SHIRKS: Final = 21  # it could end nearer a target
MISSES_TARGET: Final = 22


class Mover(Struct, frozen=True):
    """A model about to move. With an endless `reach` it is being set up."""

    body: Body
    reach: float = inf
    step: float = inf  # the tallest dense wall that it passes through
    flies: bool = False
    climbs: bool = False
    pinned: bool = False
    holds: tuple[int, ...] = ()  # the targets that it must stay engaged with
    closest: int = 0  # the target that it must end nearer to, or 0 for any


class Bystander(Struct, frozen=True):
    """Another unit's models, as rows. Targets are numbered from 1."""

    rows: Floats
    keep: float = 0.0  # a model must end further from it than this
    bars: bool = False
    target: int = 0


class Terms(Struct, frozen=True):
    inside: Outline = ()
    outside: Outline = ()
    margin: float = 0.0  # from `outside`
    edge: float = 0.0  # wholly within this of an edge or, if negative, partly
    near: float = 0.0  # the same, of the first bystander
    closing: Literal["", "charge", "pile-in"] = ""
    must_engage: Literal["all", "any", "none"] = "all"  # of the targets
    upstairs: bool = False


class Fault(Struct, frozen=True):
    code: int
    model: int = 0


class Formation:
    """One move of one unit. `fault` is the only statement of where it may end."""

    def __init__(
        self, space: Space, movers: Sequence[Mover], others: Sequence[Bystander], terms: Terms
    ) -> None:
        self.space, self.movers, self.terms = space, movers, terms
        self.targets = max((other.target for other in others), default=0)
        self._starts = self._rows([mover.body for mover in movers])
        crowd = np.zeros((sum(len(other.rows) for other in others), k.AIM + 1))
        at = 0
        for other in others:
            crowd[at : at + len(other.rows), : k.KEEP] = other.rows
            crowd[at : at + len(other.rows), k.KEEP :] = (other.keep, other.bars, other.target)
            at += len(other.rows)
        self._crowd = self._nearby(crowd)
        self._zones = polygons([terms.inside, terms.outside])

    @cached_property
    def centre(self) -> Point:
        x, y = self._starts[:, :2].mean(axis=0).tolist()
        return x, y

    @property
    def is_set_up(self) -> bool:
        return self.movers[0].reach == inf

    def around(self, goal: Point, facing: float | None = None) -> list[Body] | None:
        """The unit gathered as near a place as it can be."""
        tries = (
            [(goal, 1)]
            if self.is_set_up
            else [(goal, 1), (goal, 2), *((self._part_way(goal, share), 2) for share in (0.5, 0))]
        )
        for place, order in tries:
            out = self._starts.copy()
            world = self._world(place, order, facing)
            if not k.gather(*world, _SPIRAL, self._starts, out) and not self._fault(out):
                return self._bodies(out)
        return None

    def as_many_as_fit(self, goal: Point) -> list[Body | None]:
        out = self._starts.copy()
        left_out = k.gather(*self._world(goal), _SPIRAL, self._starts, out)
        return [None if left_out >> n & 1 else body for n, body in enumerate(self._bodies(out))]

    def joining(self, goal: Point) -> Body | None:
        """A place for the last model, beside the others."""
        out = self._starts.copy()
        return self._bodies(out)[-1] if k.join(*self._world(goal), _SPIRAL, self._starts, out) else None

    def closed_in(self, goal: Point | None = None) -> list[Body] | None:
        """The unit taken into its targets, on the side of `goal` if one is given."""
        world, out = self._world(goal), self._starts.copy()
        if not k.close_in(*world, _SPIRAL, self._starts, out, self.targets) or not k.coherent(out):
            return self.closed_in() if goal else None
        for _ in range(3 * len(out)):
            if k.shirker(*self._world(), self._starts, out) < 0:
                break
        return (self.closed_in() if goal else None) if self._fault(out) else self._bodies(out)

    def fault(self, bodies: Sequence[Body]) -> Fault | None:
        return self._fault(self._rows(bodies))

    def costs(self, bodies: Sequence[Body]) -> list[float]:
        pairs = zip(self._starts, self._rows(bodies), strict=True)
        return [k.travelled(self.space.walls, self._crowd, start, end) for start, end in pairs]

    def path(self, n: int, end: Body) -> Path:
        way = k.route(
            self.space.walls, self._crowd, self._starts[n], end.x, end.y, min(self.movers[n].reach, 99)
        )
        return tuple((round(x, 2), round(y, 2)) for x, y, _ in way.tolist())

    def open_points(self, step: float) -> Iterator[Point]:
        """Where the biggest model could be set up."""
        xs, ys = np.meshgrid(
            np.arange(step / 2, self.space.width, step), np.arange(step / 2, self.space.depth, step)
        )
        points = np.stack([xs.ravel(), ys.ravel()], axis=1)
        return ((x, y) for x, y in points[self._openings(points) > 0].tolist())

    def region(self) -> Region:
        """Where a drag may end. For drawing: a squad's is only a guide."""
        (x, y), reach = self.centre, max(mover.reach for mover in self.movers)
        if self.is_set_up:
            return contour(self._openings, (0, 0), (self.space.width, self.space.depth), 0.5, 0.6)
        box = (x - reach, y - reach), (x + reach, y + reach)
        if len(self.movers) == 1:
            return contour(self._openings, *box, max(0.25, reach / 24), 0.6)
        return contour(lambda points: reach - np.hypot(points[:, 0] - x, points[:, 1] - y), *box, 0.5)

    def _openings(self, points: Floats) -> Floats:
        biggest = self._starts[np.argmax(self._starts[:, k.R])]
        return k.openings(*self._world(), biggest, np.ascontiguousarray(points, np.float64))

    def _part_way(self, goal: Point, share: float) -> Point:
        reach, (x, y) = min(mover.reach for mover in self.movers), self.centre
        share *= min(1, reach / (distance(goal, self.centre) or 1))
        return x + share * (goal[0] - x), y + share * (goal[1] - y)

    def _world(
        self, goal: Point | None = None, order: int = 1, facing: float | None = None
    ) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        own, space = self.terms, self.space
        tight = ("", "charge", "pile-in").index(own.closing)
        steering = (*(goal or (0, 0)), order * bool(goal), -1 if facing is None else facing % 360)
        terms = np.array(
            (space.width, space.depth, own.edge, own.margin, 0, own.near, own.upstairs, tight, *steering),
            np.float64,
        )
        return space.walls, space.floors, self._zones, terms, self._crowd

    def _nearby(self, crowd: Floats) -> Floats:
        if self.is_set_up:
            return crowd
        starts = self._starts
        span = (
            starts[:, k.REACH].max() + starts[:, k.R].max() + np.abs(starts[:, k.SX : k.SY + 1]).max() * 2 + 3
        )
        room = span + crowd[:, k.KEEP] + crowd[:, k.R] + np.abs(crowd[:, k.SX : k.SY + 1]).sum(axis=1)
        low, high = starts[:, :2].min(axis=0), starts[:, :2].max(axis=0)
        away = np.maximum(np.maximum(low - crowd[:, :2], crowd[:, :2] - high), 0).max(axis=1)
        return np.ascontiguousarray(crowd[(away <= room) | (crowd[:, k.AIM] > 0)])

    def _rows(self, bodies: Sequence[Body]) -> Floats:
        rows = (
            (
                *self.space.row(body)[: k.UNIT],
                -1,
                0,
                0,
                m.reach,
                m.step,
                m.flies,
                m.climbs,
                m.pinned,
                sum(1 << n for n in m.holds),
                m.closest,
            )
            for body, m in zip(bodies, self.movers, strict=True)
        )
        return np.array(list(rows), np.float64)

    def _bodies(self, rows: Floats) -> list[Body]:
        return [
            Body(x, y, z, m.body.radius, m.body.height, facing, m.body.stretch)
            for m, (x, y, z, facing) in zip(
                self.movers, rows[:, [k.X, k.Y, k.Z, k.FACING]].tolist(), strict=True
            )
        ]

    def _fault(self, out: Floats) -> Fault | None:
        world, bodies = self._world(), self._bodies(out)
        for n, (start, end) in enumerate(zip(self._starts, out, strict=True)):
            if code := k.fault(*world, start, end):
                return Fault(code, n)
            if k.travelled(self.space.walls, self._crowd, start, end) == inf:
                return Fault(k.TOO_FAR, n)
            if any(
                clearance(bodies[n], other) < -TOLERANCE and other.z == bodies[n].z for other in bodies[:n]
            ):
                return Fault(k.ON_A_MODEL, n)
        if not k.coherent(out):
            return Fault(INCOHERENT)
        if not self.terms.closing:
            return None
        engaged = [
            k.model_gaps(out, self._crowd[self._crowd[:, k.AIM] == n + 1])[1].min()
            <= k.ENGAGEMENT + TOLERANCE
            for n in range(self.targets)
        ]
        if not {"all": all(engaged), "any": any(engaged), "none": True}[self.terms.must_engage]:
            return Fault(MISSES_TARGET)
        return Fault(SHIRKS, n) if (n := k.shirker(*world, self._starts, out.copy())) >= 0 else None
