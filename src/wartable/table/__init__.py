"""Geometry: bases, terrain, distance, sight and paths. Distances are inches, and y runs down the screen."""

from functools import lru_cache
from typing import TYPE_CHECKING

from wartable.table.shapes import (
    TOLERANCE,
    Body,
    Outline,
    Path,
    Point,
    Pose,
    ahead,
    along,
    bearing,
    between_segments,
    clearance,
    distance,
    gap,
    inches,
    to_segment,
    toward,
)
from wartable.table.terrain import Part, Terrain
from wartable.table.travel import Footing, Gait, Trek

if TYPE_CHECKING:
    from wartable.table.space import Space

__all__ = [
    "TOLERANCE",
    "Body",
    "Footing",
    "Gait",
    "Outline",
    "Part",
    "Path",
    "Point",
    "Pose",
    "Terrain",
    "Trek",
    "ahead",
    "along",
    "bearing",
    "between_segments",
    "clearance",
    "distance",
    "gap",
    "inches",
    "open_space",
    "to_segment",
    "toward",
]


@lru_cache(maxsize=256)
def open_space(width: float, depth: float, terrain: tuple[Terrain, ...]) -> "Space":
    # Imported here so that commands which measure nothing never load numba.
    from wartable.table.space import Space

    return Space(width, depth, terrain)
