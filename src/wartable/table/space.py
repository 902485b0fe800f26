"""The one place where rules ask about distance, sight and paths."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf

import numpy as np
from msgspec import structs

from wartable.table import kernels
from wartable.table.kernels.rows import CORNERS, Floats, Ints, Prism, World
from wartable.table.regions import Region, contour
from wartable.table.shapes import TOLERANCE, Body, Disc, Path, Point, distance, gap, gap_between
from wartable.table.terrain import MAX_CORNERS, Part, Terrain
from wartable.table.travel import Footing, Gait, Trek

_FLOAT = np.dtype(np.float64)
# Offsets of up to 2″, nearest first.
_SPIRAL = np.array(
    sorted(
        ((x / 10, y / 10) for x in range(-20, 21) for y in range(-20, 21)), key=lambda p: distance(p, (0, 0))
    )
)


class Space:
    """A table and its terrain. It never changes, so forks share it."""

    gap, gap_between = staticmethod(gap), staticmethod(gap_between)

    def __init__(self, width: float, depth: float, terrain: tuple[Terrain, ...]) -> None:
        self.width, self.depth, self.terrain = width, depth, terrain
        rows = [_row(part, number) for number, piece in enumerate(terrain) for part in piece.parts]
        self.parts = np.array(rows, np.float64).reshape(-1, CORNERS + 4 * MAX_CORNERS)

    def within(self, a: Body, b: Body, limit: float) -> bool:
        return self.gap(a, b) <= limit + TOLERANCE

    def sight(self, eye: Disc, target: Disc) -> int | None:
        """How many pieces hide part of `target` from the top of `eye`, or None if all of it is hidden."""
        hiding = kernels.sight(self.parts, _prism(eye), _prism(target))
        return None if hiding < 0 else hiding

    def sights(self, eyes: Floats, targets: Floats, within: float) -> Ints:
        """`sight` for every pair of rows from `bodies`, with -1 for hidden or out of range."""
        return kernels.sights(self.parts, eyes, targets, float(within))

    def mover(
        self, body: Body, gait: Gait, friends: Iterable[Disc] = (), enemies: Iterable[Disc] = ()
    ) -> "Mover":
        rows: list[float] = []
        for other in friends:
            rows += (other.x, other.y, other.z, other.radius, 0.0)
        for other in enemies:
            rows += (other.x, other.y, other.z, other.radius, 1.0)
        return Mover(self, body, gait, as_array(rows, 5))


class Mover:
    """One model about to move. It may pass through friends, and not through enemies.

    Paths list the points after the start.
    """

    def __init__(self, space: Space, body: Body, gait: Gait, crowd: Floats) -> None:
        self.space, self.body, self.gait, self._crowd = space, body, gait, crowd
        self.world: World = (space.parts, crowd, _traits(body.radius, gait, space.width, space.depth))
        self._treks: dict[Path, Trek] = {}

    def but(self, **changes: float) -> "Mover":
        return self.going(structs.replace(self.gait, **changes))

    def going(self, gait: Gait) -> "Mover":
        """The same model with another gait."""
        return Mover(self.space, self.body, gait, self._crowd)

    def footing(self, at: Point) -> float | Footing:
        """The height at which the model would stand, or why it cannot stop there."""
        height = kernels.footing(*self.world, float(at[0]), float(at[1]))
        return height if height >= 0 else Footing(int(height))

    def is_on_table(self, at: Point) -> bool:
        reach = self.body.radius - TOLERANCE
        return reach <= at[0] <= self.space.width - reach and reach <= at[1] <= self.space.depth - reach

    def footings(self, points: Floats) -> Floats:
        """`footing` for many points, negative where it cannot stop."""
        return kernels.footings(*self.world, points)

    def nearest_footing(self, at: Point) -> Point:
        """`at`, or the nearest place round it where the model can stop. Failing that, `at` on the table."""
        edge = self.body.radius
        start = (
            min(max(at[0], edge), self.space.width - edge),
            min(max(at[1], edge), self.space.depth - edge),
        )
        if not isinstance(self.footing(start), Footing):
            return start
        points = _SPIRAL + start
        x, y = points[np.argmax(self.footings(points) >= 0)].tolist()
        return (x, y)

    def measure(self, path: Path) -> Trek:
        """A path is measured when it is chosen, checked and taken, so the answer is kept."""
        if (trek := self._treks.get(path)) is None:
            tally = kernels.measure(*self.world, self._points(path))
            length, rough, climbed, enemy, sheer, _, *drops = tally
            trek = Trek(length, rough, climbed, tuple(drops), bool(enemy), bool(sheer))
            self._treks = {path: trek}
        return trek

    def route(self, goals: Sequence[Point] | Floats, limit: float = inf, start: Point | None = None) -> Path:
        """The cheapest path found to any of `goals`. Empty if there is none within `limit`."""
        x, y = start or self.body.at
        path = kernels.route(*self.world, float(x), float(y), _array(goals), limit + TOLERANCE)
        return tuple(path)

    def approach(self, target: Disc, limit: float) -> Path:
        """The `route` to any of the `contacts`."""
        x, y = float(self.body.x), float(self.body.y)
        return tuple(kernels.approach(*self.world, x, y, _prism(target), limit + TOLERANCE))

    def costs(self, points: Floats, limit: float = inf) -> Floats:
        """The cost of the cheapest path to each point, infinite beyond `limit`."""
        x, y = self.body.at
        return kernels.search(*self.world, float(x), float(y), points, limit + TOLERANCE, False)[0]

    def contacts(self, target: Disc, facing: Point | None = None) -> Floats:
        """Places to stand in base contact with `target`, starting on the side towards `facing`."""
        x, y = facing or self.body.at
        return kernels.contacts(*self.world, float(x), float(y), _prism(target))

    def furthest(self, path: Path, limit: float) -> Path:
        """As much of `path` as the model can travel within `limit` and stop at the end of."""
        # A barred leg costs infinity, which an infinite limit would allow.
        legs, x, y = kernels.furthest(*self.world, self._points(path), min(float(limit), 1e9))
        return (*path[:legs], (x, y))

    def reach(self, limit: float) -> Region:
        """Where the model's centre can end a move of `limit`. For drawing: it is true to about 0.1″."""

        def spare(points: Floats) -> Floats:
            left = np.maximum(limit - self.costs(points, limit + 0.5), -0.5)
            return np.where(self.footings(points) >= 0, np.minimum(left, 0.5), -0.5)

        x, y = self.body.at
        return contour(spare, (x - limit, y - limit), (x + limit, y + limit), step=max(limit / 50, 0.1))

    def _points(self, path: Path) -> Floats:
        flat = [self.body.x, self.body.y]
        for point in path:
            flat += point
        return as_array(flat, 2)


def bodies(of: Iterable[Body]) -> Floats:
    return np.array([(b.x, b.y, b.z, b.radius, b.height) for b in of], np.float64).reshape(-1, 5)


def as_array(numbers: Sequence[float], columns: int) -> Floats:
    return np.fromiter(numbers, _FLOAT, len(numbers)).reshape(-1, columns)


def _prism(body: Disc) -> Prism:
    return (float(body.x), float(body.y), float(body.z), float(body.radius), float(body.height))


@lru_cache(maxsize=256)
def _traits(radius: float, gait: Gait, width: float, depth: float) -> Floats:
    return np.array((radius, *structs.astuple(gait), width, depth), np.float64)


def warm_up() -> None:
    """Compiles every kernel, or loads it from numba's cache."""
    space, body = Space(10, 10, ()), Body(1, 1, 0, 0.5, 1)
    mover = space.mover(body, Gait())
    mover.measure(mover.furthest(mover.route(mover.contacts(Body(5, 5, 0, 0.5, 1))), 2))
    mover.approach(body, 1)
    mover.footing(body.at)
    mover.costs(_array([body.at]))
    mover.footings(_array([body.at]))
    space.sight(body, body)
    space.sights(bodies([body]), bodies([body]), 1)


def _array(points: Sequence[Point] | Floats) -> Floats:
    if isinstance(points, np.ndarray):
        return np.ascontiguousarray(points, np.float64).reshape(-1, 2)
    return as_array([number for point in points for number in point], 2)


def _row(part: Part, piece: int) -> list[float]:
    edges = pairwise((*part.outline, part.outline[0]))
    anticlockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in edges) > 0
    corners = part.outline if anticlockwise else part.outline[::-1]
    cx, cy = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    span = max(distance((cx, cy), corner) for corner in corners)
    row = [cx, cy, span, part.height, piece, len(corners)]
    row += [part.solid, part.floor, part.sheer, part.rough, part.screens]
    for a, b in zip(corners, (*corners[1:], corners[0]), strict=True):
        length = distance(a, b)
        row += [*a, (b[1] - a[1]) / length, (a[0] - b[0]) / length]
    return row + [0.0] * 4 * (MAX_CORNERS - len(corners))
