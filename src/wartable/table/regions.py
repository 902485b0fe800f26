"""Areas of the table, for overlays and for laying out terrain."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from wartable.table.shapes import Outline, Point
from wartable.table.terrain import Terrain

# Rings, filled by the even-odd rule.
Region = tuple[Outline, ...]
Field = Callable[[NDArray[np.float64]], NDArray[np.float64]]


def contour(field: Field, low: Point, high: Point, step: float, roughness: float = 0.1) -> Region:
    """The region in a box where `field`, a function of an array of points, is positive."""
    xs, ys = (np.arange(a - 2 * step, b + 3 * step, step) for a, b in zip(low, high, strict=True))
    values = field(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(len(ys), len(xs))
    values[[0, -1], :] = values[:, [0, -1]] = -1  # so that every ring closes
    rings = (np.asarray(line) for line in contour_generator(xs, ys, values).lines(0))
    simple = (shapely.LineString(ring).simplify(step * roughness) for ring in rings if len(ring) > 3)
    return tuple(outline(ring) for ring in simple)


def area_where(holds: Callable[[float, float], bool], low: Point, high: Point, step: float) -> Region:
    return contour(
        lambda points: np.array([holds(x, y) - 0.5 for x, y in points.tolist()]), low, high, step, 0.6
    )


def outline(shape: shapely.Geometry) -> Outline:
    return tuple((x, y) for x, y in shapely.get_coordinates(shape).round(2).tolist())


@lru_cache(maxsize=512)
def footprint(piece: Terrain) -> BaseGeometry:
    """The ground that a piece takes up, with the inside of a ruin."""
    return shapely.multipoints(piece.corners).convex_hull
