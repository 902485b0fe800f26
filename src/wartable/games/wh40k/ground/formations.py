"""Where a unit's models may end a move or be set up, and good places for them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from typing import Final, Literal

import numpy as np
from msgspec import Struct

from wartable.engine.lazy import cached_property
from wartable.games.wh40k.ground.kernels import closing, detours, endings, forming, geometry, paths
from wartable.games.wh40k.ground.kernels import rows as k
from wartable.games.wh40k.ground.space import Space, polygon
from wartable.table import TOLERANCE, Body, Outline, Path, Point, along, distance, toward
from wartable.table.kernels import Floats, Ints
from wartable.table.regions import Region, contour

_STEPS: Final = range(-28, 29)
# Offsets of up to 7″, nearest first. Past 2.5″ they thin out.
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
_CLOSINGS: Final = {"": k.OPEN, "charge": k.CHARGE, "pile-in": k.PILE_IN, "surge": k.SURGE}
SLACK: Final = 0.5  # a place this much worse than the best is as good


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
    closing: Literal["", "charge", "pile-in", "surge"] = ""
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
        self._world = k.World(
            float(space.width),
            float(space.depth),
            space.walls,
            space.floors,
            space.maze,
            self._crowd(others),
            polygon(terms.inside),
            polygon(terms.outside),
            float(terms.margin),
            float(terms.edge),
            float(terms.near),
            _CLOSINGS[terms.closing],
            terms.upstairs,
        )

    @cached_property
    def centre(self) -> Point:
        x, y = self._starts[:, :2].mean(axis=0).tolist()
        return x, y

    @property
    def is_set_up(self) -> bool:
        return self.movers[0].reach == inf

    def fault(self, bodies: Sequence[Body]) -> Fault | None:
        out = self._rows(bodies)
        return self._fault(out) or (self._laggard(out) if self.terms.closing == "surge" else None)

    def around(self, goal: Point, facing: float | None = None) -> list[Body] | None:
        """The unit as near a place as it can be."""
        turned = forming.ANY_FACING if facing is None else float(facing % 360)
        out = self._set_up(goal, turned) if self.is_set_up else self._moved(goal, turned)
        return None if out is None else self._bodies(out)

    def hugging(self, side: Point, settled: Sequence[Body | None] = ()) -> list[Body | None]:
        """Each model set up as near the first bystander as it can be, if it has a place.

        Those that are `settled` stay where they are.
        """
        return self._filled(_rings(self._world.crowd[0], self.terms.near, side), (0.0, 0.0), settled)

    def as_many_as_fit(self, goal: Point, settled: Sequence[Body | None] = ()) -> list[Body | None]:
        """Each model that is not `settled` set up as near a place as it can be, if it has room."""
        return self._filled(_SPIRAL, goal, settled)

    def joining(self, goal: Point) -> Body | None:
        """A place for the last model, beside the others."""
        return self._filled(_SPIRAL, goal, [mover.body for mover in self.movers[:-1]])[-1]

    def closed_in(self, goal: Point | None = None) -> list[Body] | None:
        """The unit taken into its targets, on the side of `goal` if one is given."""
        out = self._closed_in(goal) if goal and self.terms.closing != "surge" else None
        if out is None:
            out = self._closest
        return None if out is None else self._bodies(out)

    def costs(self, bodies: Sequence[Body]) -> list[float]:
        pairs = zip(self._starts, self._rows(bodies), strict=True)
        return [endings.cost_of(self._world, start, end) for start, end in pairs]

    def path(self, n: int, end: Body) -> Path:
        start, reach = self._starts[n], float(min(self.movers[n].reach, 99))
        things = paths.obstacles(self._world, start, reach)
        way = paths.route(self._world, things, start, float(end.x), float(end.y), reach)
        return tuple((round(x, 2), round(y, 2)) for x, y, _ in way.tolist())

    def open_points(self, step: float) -> Iterator[Point]:
        """Where the biggest model could be set up."""
        points = _grid((step / 2, step / 2), (self.space.width, self.space.depth), step)
        return ((x, y) for x, y in points[self._openings(points) > 0].tolist())

    def region(self) -> Region:
        """Where a drag may end. For drawing: a squad's is only a guide."""
        if self.is_set_up:
            return contour(self._openings, (0, 0), (self.space.width, self.space.depth), 0.5, 0.4)
        x, y = self.centre
        reach = max(mover.reach for mover in self.movers)
        box = (x - reach, y - reach), (x + reach, y + reach)
        if len(self.movers) == 1:
            return contour(self._openings, *box, max(0.25, reach / 24), 0.6)
        starts = [(x, y) for x, y in self._starts[:, :2].tolist()]
        return contour(
            lambda points: np.maximum(reach - self.space.ways_from(starts, points), -1), *box, 0.25
        )

    def _moved(self, goal: Point, facing: float) -> Floats | None:
        """It keeps its shape unless something breaks that up, and then it bunches. Or else it stops short."""
        reach = min(distance(self.centre, goal), *(mover.reach for mover in self.movers))
        for aim in (goal, *(toward(self.centre, goal, share * reach) for share in (0.7, 0.35, 0))):
            found = []
            for order, goals in self._plans(aim):
                if (out := self._gathered(order, goals, facing)) is None:
                    continue
                if np.ptp(out[:, :2] - self._starts[:, :2], axis=0).max() <= 2 * SLACK:
                    return out
                found.append(out)
            if found:
                return min(found, key=lambda out: np.hypot(*(out[:, :2] - goal).T).sum())
        return None

    def _plans(self, goal: Point) -> Iterator[tuple[Ints, Floats]]:
        """Orders in which to move the models, each with every model's own goal."""
        places, point = self._starts[:, :2], np.array(goal, np.float64)
        away = np.hypot(*(places - point).T)
        # Those with least to spare go first, so that the rest can stay by them.
        rear_first = np.argsort(self._starts[:, k.REACH] - away, kind="stable")
        yield forming.outward(self._starts, int(rear_first[0])), places + (point - self.centre)
        if len(places) > 1:
            together = np.tile(point, (len(places), 1))
            yield np.argsort(away, kind="stable"), together
            yield rear_first, together

    def _set_up(self, goal: Point, facing: float) -> Floats | None:
        for place in self._places_near(goal):
            goals = np.tile(np.array(place, np.float64), (len(self.movers), 1))
            if (out := self._gathered(self._biggest_first, goals, facing)) is not None:
                return out
        if self.terms.near:  # a ring round a transport holds more than a huddle beside it
            bodies = [body for body in self.hugging(goal) if body]
            if len(bodies) == len(self.movers) and not self.fault(bodies):
                return self._rows(bodies)
        return None

    def _places_near(self, goal: Point) -> Iterator[Point]:
        yield goal
        if not self.terms.near:
            nearest = sorted(self._roomy, key=lambda point: distance(point, goal))
            yield from islice(nearest, 0, 48, 12)

    @cached_property
    def _roomy(self) -> list[Point]:
        return list(self.open_points(1.0))

    @cached_property
    def _biggest_first(self) -> Ints:
        return np.argsort(-self._starts[:, k.R], kind="stable")

    def _gathered(self, order: Ints, goals: Floats, facing: float) -> Floats | None:
        out = self._starts.copy()
        fits = forming.gather(self._world, _SPIRAL, self._starts, out, order, goals, facing)
        return out if fits and not self._fault(out) else None

    def _filled(self, spiral: Floats, goal: Point, settled: Sequence[Body | None]) -> list[Body | None]:
        known = [*settled, *[None] * (len(self.movers) - len(settled))]
        out = self._rows([body or mover.body for body, mover in zip(known, self.movers, strict=True)])
        placed = np.array([body is not None for body in known], np.int64)
        x, y = map(float, goal)
        for n in self._biggest_first.tolist():
            placed[n] = placed[n] or forming.place(
                self._world, spiral, self._starts[n], out, placed, n, x, y, forming.ANY_FACING
            )
        return [
            body if is_placed else None for body, is_placed in zip(self._bodies(out), placed, strict=True)
        ]

    @cached_property
    def _closest(self) -> Floats | None:
        out = self._closed_in(None)
        if out is None and self.targets == 1 and self.terms.closing != "pile-in" and len(self.movers) > 1:
            out = next((each for each in self._other_ways_in() if each is not None), None)
        return out

    def _other_ways_in(self) -> Iterator[Floats | None]:
        """For a strung-out unit, whose tail cannot follow if its head takes the shortest way."""
        foes = self._world.crowd[self._world.crowd[:, k.AIM] > 0]
        x, y = foes[np.argmin(geometry.model_gaps(foes, self._starts)[0]), :2].tolist()
        for order, goals in self._plans((x, y)):
            out = self._starts.copy()
            if forming.gather(self._world, _SPIRAL, self._starts, out, order, goals, forming.ANY_FACING):
                yield self._tightened(out)
        for turn in range(0, 360, 90):
            yield self._closed_in(along((x, y), turn, 6))

    def _closed_in(self, goal: Point | None) -> Floats | None:
        out, steer = self._starts.copy(), np.array(goal or (), np.float64)
        fits = closing.close_in(self._world, _SPIRAL, steer, self._starts, out, self.targets)
        return self._tightened(out) if fits and detours.coherent(self.space.maze, out) else None

    def _tightened(self, out: Floats) -> Floats | None:
        """With each model as close as it must be, if that is legal."""
        for _ in range(3 * len(out)):
            if closing.shirker(self._world, self._starts, out) < 0:
                break
        return None if self._fault(out) else out

    def _fault(self, out: Floats) -> Fault | None:
        code, n = endings.unit_fault(self._world, self._starts, out)
        if code:
            return Fault(code, n)
        if not self.terms.closing:
            return None
        needed = {"all": self.targets, "any": 1, "none": 0}[self.terms.must_engage]
        if closing.engaged_targets(self._world, out).bit_count() < needed:
            return Fault(endings.MISSES_TARGET)
        n = closing.shirker(self._world, self._starts, out.copy())
        return Fault(endings.SHIRKS, n) if n >= 0 else None

    def _laggard(self, out: Floats) -> Fault | None:
        """Surging models that do not engage must get about as near as the referee would take them."""
        if self._closest is None:
            return None
        crowd = self._world.crowd
        own, best = (
            np.maximum(geometry.model_gaps(rows, crowd[crowd[:, k.AIM] > 0])[0], k.ENGAGEMENT)
            for rows in (out, self._closest)
        )
        return Fault(endings.SHIRKS, int(np.argmax(own - best))) if (own - best).mean() > SLACK else None

    def _openings(self, points: Floats) -> Floats:
        biggest = self._starts[self._biggest_first[0]]
        return forming.openings(self._world, biggest, np.ascontiguousarray(points, np.float64))

    def _crowd(self, others: Sequence[Bystander]) -> Floats:
        """The other models that could matter."""
        if not others:
            return np.empty((0, k.AIM + 1))
        terms = np.array([(other.keep, other.bars, other.target) for other in others], np.float64)
        rows = [other.rows for other in others]
        crowd = np.hstack((np.concatenate(rows), terms.repeat(list(map(len, rows)), axis=0)))
        if self.is_set_up or self.terms.near:
            return crowd
        starts = self._starts
        room = starts[:, k.REACH].max() + _extents(starts).max() + _extents(crowd) + crowd[:, k.KEEP]
        low, high = starts[:, :2].min(axis=0), starts[:, :2].max(axis=0)
        away = np.maximum(low - crowd[:, :2], crowd[:, :2] - high).max(axis=1)
        return np.ascontiguousarray(crowd[(away <= room + 3 * TOLERANCE) | (crowd[:, k.AIM] > 0)])

    def _rows(self, bodies: Sequence[Body]) -> Floats:
        rows = np.zeros((len(bodies), k.CLOSEST + 1))
        for row, body, m in zip(rows, bodies, self.movers, strict=True):
            holds = sum(1 << n for n in m.holds)
            row[: k.UNIT] = self.space.row(body)[: k.UNIT]
            row[k.REACH :] = (m.reach, m.step, m.flies, m.climbs, m.pinned, holds, m.closest)
        return rows

    def _bodies(self, rows: Floats) -> list[Body]:
        places = rows[:, [k.X, k.Y, k.Z, k.FACING]].tolist()
        return [
            Body(x, y, z, m.body.radius, m.body.height, facing, m.body.stretch)
            for m, (x, y, z, facing) in zip(self.movers, places, strict=True)
        ]


def _extents(rows: Floats) -> Floats:
    """From each base's centre to its furthest point."""
    return rows[:, k.R] + np.hypot(rows[:, k.SX], rows[:, k.SY])


def _grid(low: Point, high: Point, step: float) -> Floats:
    xs, ys = np.meshgrid(np.arange(low[0], high[0], step), np.arange(low[1], high[1], step))
    return np.stack([xs.ravel(), ys.ravel()], axis=1)


def _rings(hull: Floats, within: float, side: Point) -> Floats:
    """The points round a hull: ring after ring, and in each the nearest to `side` first."""
    step, spine = 0.2, hull[k.SX : k.SY + 1]
    span = float(hull[k.R] + np.hypot(*spine)) + within
    points = _grid((-span, -span), (span, span), step)
    along = np.clip(points @ spine / (spine @ spine or 1), -1, 1)
    gaps = np.hypot(*(points - np.outer(along, spine)).T) - hull[k.R]
    points += hull[:2]
    order = np.lexsort((np.hypot(*(points - side).T).round(6), (gaps / step).round(6) // 1))
    found: Floats = points[order[(gaps[order] > 0) & (gaps[order] < within)]]
    return found
