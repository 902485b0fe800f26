"""A layout's terrain as the kernels read it. It never changes, so forks share it."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, inf, radians, sin
from typing import Final

import numpy as np
import shapely

from wartable.games.wh40k.ground.kernels import geometry
from wartable.games.wh40k.ground.kernels.rows import ENGAGEMENT_HEIGHT, KEEP, UNIT, WAYS
from wartable.games.wh40k.ground.terrain import STOREY, Layout, Site, Wall
from wartable.table import TOLERANCE, Body, Outline, Point, to_segment
from wartable.table.kernels import Floats
from wartable.table.regions import outline

# Neighbouring areas leave slits of up to a quarter of an inch, which are closed to sight.
SLIT: Final = 0.13
MARKER_RADIUS: Final = 20 / 25.4
MARKER_RANGE: Final = 3.0
MOST_REMEMBERED: Final = 1000  # rows: enough for the places that one move weighs

Row = tuple[float, ...]


def polygons(outlines: Sequence[Outline]) -> Floats:
    most = max(map(len, outlines), default=0) + 1
    closed = [[*each, *[each[0] if each else (0, 0)] * (most - len(each))] for each in outlines]
    return np.array(closed, np.float64).reshape(len(outlines), most, 2)


def _wall_row(wall: Wall, solid: bool) -> Row:
    closed = (STOREY if solid else 0.0) if wall.windows else wall.height
    return (*wall.a, *wall.b, wall.thickness / 2, wall.height, min(closed, wall.height), wall.dense)


class Space:
    def __init__(self, layout: Layout, solid: bool = True) -> None:
        self.layout, areas = layout, layout.areas
        self.width, self.depth = layout.size
        self.walls = np.array(
            [_wall_row(w, solid) for area in areas for w in area.walls], np.float64
        ).reshape(-1, 8)
        self.maze = np.empty((0, WAYS))  # nothing is measured round these walls
        self.floors = polygons([floor for area in areas for floor in area.floors])
        self._floor_lows, self._floor_highs = self.floors.min(axis=1), self.floors.max(axis=1)
        self.areas = polygons([area.outline for area in areas])
        grown = [shapely.Polygon(area.outline).buffer(SLIT, join_style="mitre") for area in areas]
        self.veils = polygons([outline(each)[:-1] for each in grown])
        boxes = [(*each.bounds, area.obscuring) for each, area in zip(grown, areas, strict=True)]
        self.boxes = np.array(boxes, np.float64).reshape(-1, 5)
        self.bits = {area.id: 1 << n for n, area in enumerate(areas)}
        self.site_bits = {site.id: sum(self.bits[id] for id in site.areas) for site in layout.sites}
        self.obscuring = sum(self.bits[area.id] for area in areas if area.obscuring)
        self._rows: dict[Body, Row] = {}

    def row(self, body: Body) -> Row:
        """A model's row up to its UNIT, and then its AREAS."""
        if (found := self._rows.get(body)) is None:
            if len(self._rows) > MOST_REMEMBERED:
                self._rows.clear()
            angle = radians(body.facing)
            start = (
                body.x,
                body.y,
                body.z,
                body.radius,
                body.height,
                body.stretch * cos(angle),
                body.stretch * sin(angle),
                body.facing,
            )
            found = self._rows[body] = (
                *start,
                geometry.areas_of(self.areas, self.boxes, np.array(start, np.float64)),
            )
        return found

    def rows(self, bodies: Sequence[Body], unit: int) -> Floats:
        """Whole rows, with no SMOKE."""
        flat: list[float] = []
        for row in map(self.row, bodies):
            flat += row[:UNIT]
            flat += (unit, row[-1], 0)
        return np.array(flat, np.float64).reshape(-1, KEEP)

    def areas_of(self, body: Body) -> int:
        """The bits of the areas that a model is within."""
        return int(self.row(body)[-1])

    def within(self, body: Body, corners: Outline, wholly: bool = False) -> bool:
        depth = geometry.depth(polygon(corners), np.array(self.row(body), np.float64))
        return depth >= (body.radius if wholly else -body.radius) - TOLERANCE

    def to_polygon(self, body: Body, corners: Outline) -> float:
        return max(0.0, -geometry.depth(polygon(corners), np.array(self.row(body), np.float64)) - body.radius)

    def to_floor(self, body: Body) -> float:
        """From its centre to the nearest upper floor, or a little less."""
        gaps = np.maximum(self._floor_lows - body.at, body.at - self._floor_highs)
        return float(gaps.max(axis=1).min(initial=inf))

    def to_point(self, body: Body, point: Point) -> float:
        return max(0.0, to_segment(point, *body.spine) - body.radius)

    def ways_from(self, starts: Sequence[Point], points: Floats) -> Floats:
        """About how far a squad that stands at `starts` has to go, to reach each point."""
        found: Floats = np.hypot(*(points - np.mean(starts, axis=0)).T)
        return found

    def outlines(self, site: Site) -> list[Outline]:
        return [area.outline for area in self.layout.areas if area.id in site.areas]

    def in_range(self, body: Body, site: Site) -> bool:
        """14.01."""
        if site.areas:
            return bool(self.areas_of(body) & self.site_bits[site.id])
        return self.to_site(body, site) <= MARKER_RANGE + TOLERANCE and body.z <= ENGAGEMENT_HEIGHT

    def on_sites(self, bodies: Sequence[Body]) -> Floats:
        """`in_range` as 1 or 0, with a row for each body and a column for each of the layout's sites."""
        within = [self.areas_of(body) for body in bodies]
        columns = []
        for site in self.layout.sites:
            if bits := self.site_bits[site.id]:
                columns.append([areas & bits > 0 for areas in within])
            else:
                columns.append([self.in_range(body, site) for body in bodies])
        return np.array(columns, np.float64).reshape(-1, len(bodies)).T

    def to_site(self, body: Body, site: Site) -> float:
        marker = max(0.0, self.to_point(body, site.at) - MARKER_RADIUS)
        return min((self.to_polygon(body, each) for each in self.outlines(site)), default=marker)


@lru_cache(maxsize=512)
def polygon(corners: Outline) -> Floats:
    found: Floats = polygons([corners])[0]
    return found


@lru_cache(maxsize=64)
def space_of(layout: Layout, solid: bool = True) -> Space:
    return Space(layout, solid)
