"""A battle of Warhammer 40,000, as plain data."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.state import BaseSetup, BaseState
from wartable.games.wh40k.profiles import Army
from wartable.table import Body

Seat = Annotated[int, Meta(ge=0, le=1)]
Tally = Annotated[int, Meta(ge=0, le=100_000)]
# A dying model is still on the table, as it has something left to do, but takes no more wounds.
Life = Literal["alive", "dying", "dead"]


class Setup(BaseSetup, frozen=True, kw_only=True):
    armies: tuple[Army, Army]


class Model(Struct, gc=False, omit_defaults=True):
    id: str
    unit: str
    seat: Seat
    recruit: Tally  # its place in its army
    number: Tally  # its place in that recruit
    wounds: Tally  # those that it has left
    body: Body
    life: Life = "alive"
    spent: tuple[int, ...] = ()  # the places of the ONE SHOT weapons that it has used


class Unit(Struct, gc=False, omit_defaults=True):
    """A bodyguard and those attached to it are one unit."""

    id: str
    seat: Seat
    name: str
    models: tuple[str, ...]  # the dead too

    def __str__(self) -> str:
        return self.name


class State(BaseState, kw_only=True):
    units: Annotated[list[Unit], Meta(max_length=300)]
    models: Annotated[list[Model], Meta(max_length=1200)]
