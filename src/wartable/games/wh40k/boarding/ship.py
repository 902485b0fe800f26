"""A deck with some of its hatchways open: how far things are round its walls, and what is in sight."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import inf
from typing import Final

import numpy as np

from wartable.games.wh40k.boarding import kernels
from wartable.games.wh40k.ground.kernels import detours, sight
from wartable.games.wh40k.ground.kernels import rows as k
from wartable.games.wh40k.ground.space import MARKER_RADIUS, Space
from wartable.games.wh40k.ground.survey import Survey
from wartable.games.wh40k.ground.terrain import Deck, Hatchway, Layout, Site
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE, Body, Point, between_segments, clearance, distance
from wartable.table.kernels import Floats

HALF: Final = 0.2  # of a wall's thickness
SILL: Final = 0.1  # an open hatchway is a wall so low that models cross it, but cannot stop on it
CLEAR: Final = HALF + 0.01
ARMS_LENGTH: Final = 1.0  # the range of a marker, and of a hatchway


def as_rows(points: Sequence[Point]) -> Floats:
    return np.array(points, np.float64).reshape(-1, 2)


def _corners(walls: list[tuple[Point, Point]], bare: Floats) -> Iterator[Point]:
    """Just off the end of each wall, wherever the floor goes more than half way round it."""
    for (x, y), dx, dy in product(sorted({end for wall in walls for end in wall}), (-1, 1), (-1, 1)):
        cx, cy = x + dx * CLEAR, y + dy * CLEAR
        if detours.is_clear(bare, cx, cy, cx + dx * HALF, cy - dy * HALF) and detours.is_clear(
            bare, cx, cy, cx - dx * HALF, cy + dy * HALF
        ):
            yield cx, cy


def _maze(walls: list[tuple[Point, Point]], size: Point) -> Floats:
    bare = np.array([(*a, *b, HALF) for a, b in walls], np.float64)
    corners = as_rows([(x, y) for x, y in _corners(walls, bare) if 0 < x < size[0] and 0 < y < size[1]])
    count = len(corners)
    maze = np.zeros((count + len(walls), k.WAYS + count))
    maze[:count, :2] = corners
    maze[count:, : k.WAYS] = bare
    between = kernels.legs(maze, corners)
    for n in range(count):
        between = np.minimum(between, between[:, n, None] + between[n])
    maze[:count, k.WAYS :] = between
    return maze


def nearest_point(hatchway: Hatchway, at: Point) -> Point:
    (ax, ay), (bx, by) = hatchway.a, hatchway.b
    return min(max(at[0], ax), bx), min(max(at[1], ay), by)


def side_of(hatchway: Hatchway, at: Point) -> int:
    """1 to its east or south, and -1 to its west or north."""
    across = 0 if hatchway.a[0] == hatchway.b[0] else 1
    return 1 if at[across] > hatchway.a[across] else -1


def off(hatchway: Hatchway, at: Point, inches: float) -> Point:
    """Straight out from a point of it, towards side 1."""
    return (at[0] + inches, at[1]) if hatchway.a[0] == hatchway.b[0] else (at[0], at[1] + inches)


def across(hatchway: Hatchway, one: Body, other: Body) -> bool:
    """Whether two models are on opposite sides of it, and within 1″ of each other were it open."""
    is_near = clearance(one, other) <= ARMS_LENGTH + TOLERANCE
    return is_near and between_segments(one.at, other.at, hatchway.a, hatchway.b) == 0


class Ship(Space):
    def __init__(self, layout: Layout, opened: tuple[str, ...]) -> None:
        super().__init__(layout)
        assert layout.deck
        self.deck: Deck = layout.deck
        self.closed = [each for each in self.deck.hatchways if each.id not in opened]
        solid = [*self.deck.bulkheads, *((each.a, each.b) for each in self.closed)]
        sills = [(*e.a, *e.b, HALF, SILL, 0, False) for e in self.deck.hatchways if e.id in opened]
        self.walls = np.array([*((*a, *b, HALF, inf, inf, True) for a, b in solid), *sills], np.float64)
        self.maze = _maze(solid, layout.size)

    def ways(self, starts: Sequence[Point], ends: Sequence[Point]) -> Floats:
        return kernels.ways(self.maze, as_rows(starts), as_rows(ends))

    def ways_from(self, starts: Sequence[Point], points: Floats) -> Floats:
        """From its most central model, as its very middle may be in a wall."""
        central = starts[int(super().ways_from(starts, as_rows(starts)).argmin())]
        found: Floats = kernels.ways(self.maze, as_rows([central]), np.ascontiguousarray(points))[0]
        return found

    def to_site(self, body: Body, site: Site) -> float:
        around = detours.detour(self.maze, np.array(body.at), np.array(site.at), inf)
        return max(0.0, self.to_point(body, site.at) + around - MARKER_RADIUS)

    def in_range(self, body: Body, site: Site) -> bool:
        most = ARMS_LENGTH + TOLERANCE
        return self.to_point(body, site.at) - MARKER_RADIUS <= most and self.to_site(body, site) <= most

    def is_by(self, body: Body, hatchway: Hatchway) -> bool:
        """Within 1″ of it, with no wall between."""
        point = nearest_point(hatchway, body.at)
        if distance(body.at, point) - body.radius - HALF > ARMS_LENGTH + TOLERANCE:
            return False
        x, y = off(hatchway, point, side_of(hatchway, body.at) * CLEAR)
        return detours.is_clear(self.maze, float(body.x), float(body.y), x, y)


@lru_cache(maxsize=256)
def ship_with(layout: Layout, opened: tuple[str, ...]) -> Ship:
    return Ship(layout, opened)


def ship(play: Play) -> Ship:
    return ship_with(play.layout, play.state.opened)


class ShipSurvey(Survey):
    """All stand on one floor, so the gap that engages is the same as any other."""

    @cached_property
    def _all_gaps(self) -> Floats:
        if not self._units:
            return np.empty((2, 0, 0))
        firsts = [span.start for span in self._spans.values()]
        every = kernels.gaps(self.space.maze, self.rows, self.rows)
        least = np.minimum.reduceat(np.minimum.reduceat(every, firsts), firsts, axis=1)
        return np.array([least, least])

    def _model_gaps(self, one: Unit | Model, other: Unit | Model) -> Floats:
        least = kernels.gaps(self.space.maze, self.of(one), self.of(other)).min(axis=1, initial=inf)
        return np.array([least, least])

    def views(self, eyes: Floats, targets: Floats, without: Unit | None = None) -> Floats:
        """A row for each of `eyes`, and a column for each target. The models of `without` hide nothing."""
        rows = self.rows[self.rows[:, k.UNIT] != self._places.get(without.id if without else "", -1)]
        return kernels.views(self.space.maze, rows, eyes, targets).astype(np.float64)

    def look(self, eyes: Floats, targets: Floats, traits: Floats, limit: float = inf) -> list[int]:
        """There is no cover from any of them if one of them sees all of one model."""
        best = self.views(eyes, targets).max(axis=1, initial=sight.UNSEEN)
        if limit < inf:
            best *= kernels.gaps(self.space.maze, eyes, targets).min(axis=1, initial=inf) <= limit + TOLERANCE
        return [int(best.max()) if view else sight.UNSEEN for view in best]


def survey(play: Play) -> ShipSurvey:
    found = play.survey
    assert isinstance(found, ShipSurvey)
    return found
