"""Points, poses and the bodies of models."""

from math import sqrt
from typing import Final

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


class Body(Struct, frozen=True, gc=False):
    """An upright cylinder whose base is at height `z`."""

    x: float
    y: float
    z: float
    radius: float
    height: float

    @property
    def at(self) -> Point:
        return (self.x, self.y)


def distance(a: Point, b: Point) -> float:
    # Not math.hypot, whose last digit differs between CPython and the kernels.
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def gap(a: Body, b: Body) -> float:
    """The distance between the nearest points of two bases, in three dimensions."""
    dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
    flat = sqrt(dx * dx + dy * dy) - a.radius - b.radius
    return sqrt(flat * flat + dz * dz) if flat > 0 else abs(dz)


def toward(start: Point, goal: Point, length: float) -> Point:
    """The point `length` from `start` on the line to `goal`. A negative length leads away."""
    share = length / (distance(start, goal) or 1.0)
    return (start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share)


def inches(length: float, places: int = 1) -> str:
    return f"{round(length, places):g}″"
