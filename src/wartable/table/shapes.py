"""Points, poses and the bodies of models."""

from math import atan2, cos, degrees, radians, sin, sqrt
from typing import Final, Protocol

from msgspec import Struct

# Two things this close are touching, and a limit missed by this much is met.
TOLERANCE: Final = 0.01

Point = tuple[float, float]
Path = tuple[Point, ...]
Outline = tuple[Point, ...]


class Pose(Struct, frozen=True):
    """Where something is put down. `facing` is in degrees, clockwise on the screen."""

    x: float
    y: float
    facing: float = 0.0


class Disc(Protocol):
    """Whatever stands as a round `Body` does."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def z(self) -> float: ...
    @property
    def radius(self) -> float: ...
    @property
    def height(self) -> float: ...


class Body(Struct, frozen=True, gc=False):
    """An upright prism with its base at height `z`. An oval is a circle `stretch` longer at each end."""

    x: float
    y: float
    z: float
    radius: float
    height: float
    facing: float = 0.0
    stretch: float = 0.0

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def spine(self) -> tuple[Point, Point]:
        """The base is everything within `radius` of this line."""
        angle = radians(self.facing)
        dx, dy = self.stretch * cos(angle), self.stretch * sin(angle)
        return (self.x - dx, self.y - dy), (self.x + dx, self.y + dy)

    def moved(self, to: Point, facing: float | None = None) -> "Body":
        turned = self.facing if facing is None else facing % 360
        return Body(to[0], to[1], self.z, self.radius, self.height, turned, self.stretch)


def distance(a: Point, b: Point) -> float:
    # Not math.hypot, whose last digit differs between CPython and the kernels.
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def gap(a: Body, b: Body) -> float:
    """The distance between the nearest points of two bases, in three dimensions."""
    flat, dz = clearance(a, b), a.z - b.z
    return sqrt(flat * flat + dz * dz) if flat > 0 else abs(dz)


def gap_between(a: Disc, b: Disc) -> float:
    """The `gap` between two round bases."""
    dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
    flat = sqrt(dx * dx + dy * dy) - a.radius - b.radius
    return sqrt(flat * flat + dz * dz) if flat > 0 else abs(dz)


def clearance(a: Body, b: Body) -> float:
    """The distance between two bases seen from above, which is negative where they overlap."""
    if a.stretch and b.stretch:
        return between_segments(*a.spine, *b.spine) - a.radius - b.radius
    if a.stretch or b.stretch:
        oval, circle = (a, b) if a.stretch else (b, a)
        return to_segment((circle.x, circle.y), *oval.spine) - a.radius - b.radius
    dx, dy = a.x - b.x, a.y - b.y
    return sqrt(dx * dx + dy * dy) - a.radius - b.radius


def to_segment(point: Point, a: Point, b: Point) -> float:
    (x, y), (ax, ay) = point, a
    dx, dy = b[0] - ax, b[1] - ay
    share = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    dx, dy = x - (ax + share * dx), y - (ay + share * dy)
    return sqrt(dx * dx + dy * dy)


def between_segments(a: Point, b: Point, c: Point, d: Point) -> float:
    def side(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    if side(a, b, c) * side(a, b, d) < -1e-12 and side(c, d, a) * side(c, d, b) < -1e-12:
        return 0.0
    return min(to_segment(a, c, d), to_segment(b, c, d), to_segment(c, a, b), to_segment(d, a, b))


def bearing(start: Point, goal: Point) -> float:
    """The facing that looks from `start` at `goal`."""
    return degrees(atan2(goal[1] - start[1], goal[0] - start[0])) % 360


def along(start: Point, facing: float, length: float) -> Point:
    return (start[0] + length * cos(radians(facing)), start[1] + length * sin(radians(facing)))


def ahead(body: Body, point: Point) -> float:
    """How far a point lies in front of the line across a body's centre. Behind it is negative."""
    angle = radians(body.facing)
    return (point[0] - body.x) * cos(angle) + (point[1] - body.y) * sin(angle)


def toward(start: Point, goal: Point, length: float) -> Point:
    """The point `length` from `start` on the line to `goal`. A negative length leads away."""
    share = length / (distance(start, goal) or 1.0)
    return (start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share)


def inches(length: float, places: int = 1) -> str:
    return f"{round(length, places):g}″"
