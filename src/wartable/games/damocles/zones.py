"""Deployment zones, and other boxes on the table."""

from msgspec import Struct, structs

from wartable.table import TOLERANCE, Body, Outline, Point, distance


class Box(Struct, frozen=True):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def outline(self) -> Outline:
        return (
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        )

    @property
    def centre(self) -> Point:
        return ((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def away(self, at: Point) -> float:
        """0 inside it."""
        nearest = (min(max(at[0], self.left), self.right), min(max(at[1], self.top), self.bottom))
        return distance(at, nearest)

    def margins(self, body: Body) -> tuple[float, float, float, float]:
        """The room between a base and the left, top, right and bottom sides."""
        (ax, ay), (bx, by) = body.spine if body.stretch else (body.at, body.at)
        radius = body.radius
        return (
            min(ax, bx) - radius - self.left,
            min(ay, by) - radius - self.top,
            self.right - max(ax, bx) - radius,
            self.bottom - max(ay, by) - radius,
        )

    def holds(self, body: Body) -> bool:
        x, y, reach = body.x, body.y, body.radius + body.stretch
        if self.left + reach < x < self.right - reach and self.top + reach < y < self.bottom - reach:
            return True  # whichever way it faces
        return min(self.margins(body)) >= -TOLERANCE

    def is_touched_by(self, inner: "Box") -> bool:
        return any(a == b for a, b in zip(structs.astuple(self), structs.astuple(inner), strict=True))

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def within(self, other: "Box") -> "Box":
        """What they share. If that is nothing, its sides are crossed, and it holds no base."""
        low = (max(self.left, other.left), max(self.top, other.top))
        return Box(*low, min(self.right, other.right), min(self.bottom, other.bottom))

    def overlaps(self, other: "Box") -> bool:
        shared = self.within(other)
        return min(shared.right - shared.left, shared.bottom - shared.top) > TOLERANCE

    def at_least(self, size: float, table: "Box") -> "Box":
        """Grown, within the table, until it is `size` each way."""

        def span(low: float, high: float, most: float) -> tuple[float, float]:
            length = min(max(high - low, size), most)
            start = min(max((low + high - length) / 2, 0.0), most - length)
            return start, start + length

        (left, right), (top, bottom) = (
            span(self.left, self.right, table.right),
            span(self.top, self.bottom, table.bottom),
        )
        return Box(left, top, right, bottom)


Zone = tuple[Box, ...]


def away_from(zone: Zone, at: Point) -> float:
    return min(box.away(at) for box in zone)


def around(at: Point, reach: float) -> Box:
    return Box(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach)
