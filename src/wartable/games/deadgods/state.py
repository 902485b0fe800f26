"""A game of Dead Gods, as plain data."""

from typing import Annotated, Any, ClassVar, Final, Literal, Self

from msgspec import Meta, Struct, structs

from wartable.engine.state import BaseSetup, BaseState, Seat
from wartable.games.deadgods.house import House
from wartable.games.deadgods.warcults import Member, Warcult
from wartable.table import Body, Point, Terrain

BASE_RADIUS: Final = 0.5
MODEL_HEIGHT: Final = 1.25
RELIC_RADIUS: Final = 0.5
RELICS: Final = 5
RELICS_TO_WIN: Final = 3

Tally = Annotated[int, Meta(ge=0, le=1000)]
Side = Annotated[int, Meta(ge=0, le=3)]  # an edge or a corner, clockwise from the bottom
Where = Literal["reserve", "table", "fallen", "scored"]
Phase = Literal["terrain", "relics", "edges", "deployment", "initiative", "battle"]


class Setup(BaseSetup, frozen=True, kw_only=True):
    size: Literal[24, 36]
    house: House
    warcults: tuple[Warcult, Warcult]
    # A generated table. With no relics here, the players lay it out themselves.
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=40)] = ()
    relics: tuple[Point, ...] = ()


class Model(Struct, gc=False):
    id: str
    seat: Seat
    name: str
    member: Member
    momentum: Tally
    where: Where = "reserve"
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    wounds: Tally = 0
    activated: bool = False
    relic: str | None = None
    pushed_by: str | None = None

    # With these it is a `Disc`, which spares making its `body`.
    radius: ClassVar[float] = BASE_RADIUS
    height: ClassVar[float] = MODEL_HEIGHT

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def body(self) -> Body:
        return Body(self.x, self.y, self.z, BASE_RADIUS, MODEL_HEIGHT)

    def __str__(self) -> str:
        return self.name


class Relic(Struct, frozen=True):
    """A relic lying loose. One that is carried is its model's."""

    id: str
    x: float
    y: float
    z: float

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def body(self) -> Body:
        return Body(self.x, self.y, self.z, RELIC_RADIUS, 0.0)


class State(BaseState, kw_only=True):
    phase: Phase
    models: list[Model]
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=40)] = ()
    relics: tuple[Relic, ...] = ()
    homes: tuple[Side, Side] | None = None
    turn: Seat | None = None  # None until the phase's roll-off
    passes: Tally = 0  # in a row, while placing terrain
    owed: bool = False  # the player to place terrain is a piece behind
    round: Tally = 0
    last_to_activate: Seat = 0
    active: str | None = None
    actions: Tally = 0
    scored: tuple[Tally, Tally] = (0, 0)

    def copy(self) -> Self:
        models: list[Any] = self.models  # msgspec does not declare `__copy__`
        return structs.replace(self, models=[model.__copy__() for model in models])
