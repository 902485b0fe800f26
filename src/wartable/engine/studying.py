"""What a game gives the lab: how each unit fared, and how its lists are put together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from wartable.engine.files import Document
from wartable.engine.forms import Draft
from wartable.engine.play import AnyPlay

P_contra = TypeVar("P_contra", bound=AnyPlay, contravariant=True)


class Fielded(Struct, frozen=True):
    """A unit as it starts a game."""

    name: str
    points: int


class Part(Struct, frozen=True):
    """Something that `play.dealt` may name, and that belongs to a fielded unit."""

    id: str
    seat: int
    unit: int  # its place among that seat's fielded units
    points: float
    left: float  # the share of it that is not lost


class Purchase(Struct, frozen=True):
    """One unit that a list has, or could buy."""

    profile: str
    label: str  # tells it from other ways to buy the profile
    points: int
    row: Draft  # in a list's `units`
    plain: bool = True  # it has no options
    most: int = 0  # units of the profile that a list may have; 0 if no such limit is known
    quota: tuple[str, int] | None = None  # a limit that it shares with other profiles, by name


class Subject(Protocol[P_contra]):
    def fielded(self, origin: P_contra, seat: int) -> list[Fielded]:
        """The same for an army in either seat."""

    def parts(self, play: P_contra) -> Iterable[Part]: ...

    def round(self, state: Any) -> tuple[int, int | None]:
        """Its number, from 1, and the seat that goes first. That counts only as round 1 opens."""

    def budget(self, army: Document, house: Document | None) -> int:
        """The points that its purchases may add up to."""

    def bought(self, army: Document, house: Document | None) -> list[Purchase]: ...

    def market(self, army: Document, house: Document | None) -> list[Purchase]:
        """What an army of its faction and mode could buy."""

    def rebuilt(self, army: Document, house: Document | None, units: Sequence[Purchase]) -> Draft:
        """The army with other units, and with a leader if it can have one. It need not be legal."""

    def repriced(
        self, armies: Sequence[Document], house: Document | None, costs: Mapping[str, int]
    ) -> tuple[list[Document], Document | None]:
        """The armies and house rules under which profiles from the armies' markets have other costs."""


AnySubject = Subject[Any]
