"""Home edges and deployment zones."""

from functools import cache
from math import cos, radians, sin
from typing import Final

from msgspec import Struct

from wartable.table import Outline, Path, Point, distance, toward

SMALL_TABLE: Final = 24
CORNER_EDGE: Final = 12.0


class Home(Struct, frozen=True):
    """`edge` is what a relic is carried off. Deployment is measured from `corner`, or else from the edge."""

    name: str
    edge: Path
    corner: Point | None
    centre: Point  # of the table

    def nearest(self, at: Point, inset: float = 0.0) -> Point:
        """The point nearest to `at` on the home edge, or on a line `inset` inside it."""
        far = 2 * self.centre[0] - inset
        feet = []
        for a, b in zip(self.edge, self.edge[1:], strict=False):
            x, y = (min(max(at[k], min(a[k], b[k])), max(a[k], b[k])) for k in (0, 1))
            feet.append((min(max(x, inset), far), min(max(y, inset), far)))
        return min(feet, key=lambda foot: distance(at, foot))

    def away(self, at: Point) -> float:
        return distance(at, self.nearest(at))

    def depth_of(self, at: Point) -> float:
        """How far a point is from what deployment is measured from."""
        return distance(at, self.corner) if self.corner else self.away(at)

    def zone(self, depth: float) -> Outline:
        if not self.corner:
            middle = self.nearest(self.centre)
            inner = toward(middle, self.centre, depth)
            dx, dy = inner[0] - middle[0], inner[1] - middle[1]
            return (*self.edge, *((x + dx, y + dy) for x, y in reversed(self.edge)))
        x, y = self.corner
        sx, sy = (depth if own == 0 else -depth for own in self.corner)
        return (self.corner, *((x + sx * cos(radians(a)), y + sy * sin(radians(a))) for a in range(0, 91, 6)))


@cache
def home(size: int, side: int) -> Home:
    far, centre = float(size), (size / 2, size / 2)
    corners = ((0.0, far), (0.0, 0.0), (far, 0.0), (far, far))
    corner, before, after = corners[side], corners[side - 1], corners[(side + 1) % 4]
    if size > SMALL_TABLE:
        return Home(f"{('south', 'west', 'north', 'east')[side]} edge", (before, corner), None, centre)
    edge = (toward(corner, before, CORNER_EDGE), corner, toward(corner, after, CORNER_EDGE))
    name = ("south-west", "north-west", "north-east", "south-east")[side]
    return Home(f"{name} corner", edge, corner, centre)
