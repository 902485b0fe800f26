"""Home edges and deployment zones."""

from functools import cache
from itertools import pairwise
from math import cos, inf, radians, sin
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
        far, nearest, least = 2 * self.centre[0] - inset, at, inf
        for (ax, ay), (bx, by) in pairwise(self.edge):
            foot = (_clamp(_clamp(at[0], ax, bx), inset, far), _clamp(_clamp(at[1], ay, by), inset, far))
            if (apart := distance(at, foot)) < least:
                nearest, least = foot, apart
        return nearest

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


def _clamp(value: float, a: float, b: float) -> float:
    low, high = (a, b) if a < b else (b, a)
    return low if value < low else high if value > high else value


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
