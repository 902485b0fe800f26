"""A battlefield, as plain data."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from wartable.engine.state import Seat
from wartable.table import Outline, Point

Polygon = Annotated[Outline, Meta(min_length=3, max_length=64)]
STOREY: Final = 3.0


class Wall(Struct, frozen=True):
    """A terrain feature, or a straight part of one: everything within `thickness` / 2 of a line."""

    a: Point
    b: Point
    thickness: float
    height: float
    dense: bool
    windows: bool = False  # it has openings, which the Solid rule closes on the ground floor


class Area(Struct, frozen=True):
    id: str
    name: str
    outline: Polygon
    walls: Annotated[tuple[Wall, ...], Meta(max_length=40)] = ()
    floors: Annotated[tuple[Polygon, ...], Meta(max_length=8)] = ()  # each is one storey up

    @property
    def obscuring(self) -> bool:
        """An area with only Exposed features has no walls."""
        return bool(self.walls)


class Site(Struct, frozen=True):
    """An objective. With no `areas` it is a marker at `at`. `home` is whose it is: 0 for the Defender."""

    id: str
    name: str
    role: Literal["home", "central", "expansion"]
    at: Point
    areas: tuple[str, ...] = ()
    home: Seat | None = None


class Hatchway(Struct, frozen=True):
    """A door in a bulkhead, from `a` to `b`."""

    id: str
    name: str
    a: Point
    b: Point
    starts_open: bool = False


class EntryZone(Struct, frozen=True):
    """`half` is whose it is: 0 for the Defender."""

    id: str
    name: str
    half: Annotated[int, Meta(ge=0, le=1)]
    outline: Polygon


class Deck(Struct, frozen=True):
    """The inside of a ship. Its bulkheads and hatchways all run along or across it."""

    bulkheads: Annotated[tuple[tuple[Point, Point], ...], Meta(max_length=200)]
    hatchways: Annotated[tuple[Hatchway, ...], Meta(max_length=40)]
    entries: Annotated[tuple[EntryZone, ...], Meta(max_length=12)]


class Layout(Struct, frozen=True, cache_hash=True):
    """`zones` and `territories` have the Defender's first."""

    id: str
    deployment: str
    size: tuple[Annotated[float, Meta(ge=10, le=120)], Annotated[float, Meta(ge=10, le=120)]]
    zones: tuple[Polygon, Polygon]
    territories: tuple[Polygon, Polygon]
    areas: Annotated[tuple[Area, ...], Meta(max_length=40)] = ()
    sites: Annotated[tuple[Site, ...], Meta(max_length=12)] = ()
    deck: Deck | None = None
