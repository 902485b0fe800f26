"""Pieces of terrain. All are round."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from wartable.table import Body, Point

# In the order of the terrain roll. Each is also the id of its rule.
Kind = Literal[
    "low-blocker",
    "tall-blocker",
    "rough-area",
    "dangerous-area",
    "smooth-hill",
    "steep-hill",
    "light-cover",
    "basic-cover",
    "heavy-cover",
    "fortified-cover",
]
Element = Literal["water", "wood", "stone", "urban"]
Role = Literal["", "objective", "hiding-place"]

KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
BLOCKERS: Final = KINDS[:2]
AREAS: Final = KINDS[2:4]
POSITIONS: Final = KINDS[4:]
COVERS: Final = KINDS[6:]
BUILDINGS: Final = KINDS[8:]
ELEMENTS: Final[tuple[Element, ...]] = get_args(Element)

MOST_FLOORS: Final = 5
FLOOR_HEIGHT: Final = 3
FLOOR_NAMES: Final = ("ground floor", "first floor", "second floor", "third floor", "fourth floor")

Rooms = Annotated[int, Meta(ge=1, le=4)]


class Site(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: Kind
    x: float
    y: float
    radius: Annotated[float, Meta(ge=1, le=6)]
    element: Element
    rooms: Annotated[tuple[Rooms, ...], Meta(min_length=1, max_length=MOST_FLOORS)]  # from the ground up
    wounds: Annotated[int, Meta(ge=0, le=1000)] = 0
    raised: bool = False  # 1″ of high ground was bought for it
    seat: int | None = None  # who placed it
    role: Role = ""

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def body(self) -> Body:
        return Body(self.x, self.y, 0.0, self.radius, 0.0)

    def __str__(self) -> str:
        return f"{name_of(self.kind)} {self.id[1:]}"


def name_of(kind: Kind) -> str:
    return kind.replace("-", " ").title()


def sizes(kind: Kind) -> range:
    """In ground Rooms."""
    return range(1, 5 if kind in BUILDINGS else 3)


def usual_element(kind: Kind) -> Element:
    if kind in BUILDINGS:
        return "urban"
    return "wood" if kind in ("rough-area", "light-cover") else "water" if kind in AREAS else "stone"
