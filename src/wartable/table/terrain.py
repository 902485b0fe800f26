"""Terrain: pieces made of convex prisms that rise from the table."""

from math import cos, radians, sin
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, structs

from wartable.table.shapes import Point, Pose

MAX_CORNERS: Final = 8

Look = Literal[
    "stone", "steps", "wall", "pillar", "rubble", "water", "trees", "hill", "crag", "fence", "roof", "thorns"
]


class Part(Struct, frozen=True, omit_defaults=True):
    """One convex prism. `look` picks its art and has no effect on play."""

    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=MAX_CORNERS)]
    look: Look
    height: float = 0.0
    solid: bool = False  # blocks sight, and must be climbed or gone round
    floor: bool = False  # a solid that models can stand on
    sheer: bool = False  # a solid that cannot be climbed
    rough: bool = False
    screens: bool = False  # hides part of what is behind it, but never all
    round: bool = False  # drawn as the circle through its corners


class Terrain(Struct, frozen=True, cache_hash=True):
    id: str
    name: str
    parts: tuple[Part, ...]

    def placed(self, id: str, pose: Pose) -> "Terrain":
        """A copy of this piece, which is drawn round the origin, turned and moved to `pose`."""
        c, s = cos(radians(pose.facing)), sin(radians(pose.facing))

        def move(x: float, y: float) -> Point:
            return (round(pose.x + x * c - y * s, 4), round(pose.y + x * s + y * c, 4))

        parts = (structs.replace(part, outline=tuple(move(*p) for p in part.outline)) for part in self.parts)
        return Terrain(id, self.name, tuple(parts))

    @property
    def corners(self) -> list[Point]:
        return [corner for part in self.parts for corner in part.outline]
