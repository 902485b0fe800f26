"""A battle with no board. No unit is near another, so the players tick whatever an aura would give."""

from math import inf
from typing import Annotated, Final

from msgspec import Meta, Struct

from wartable.engine.state import Seat
from wartable.games.wh40k import play, state
from wartable.games.wh40k.catalogue.layouts import TABLE
from wartable.games.wh40k.ground.survey import Survey
from wartable.games.wh40k.ground.terrain import Layout
from wartable.games.wh40k.state import Model, Tally, Unit

_WHOLE: Final = ((0.0, 0.0), (TABLE[0], 0.0), TABLE, (0.0, TABLE[1]))
_BARE: Final = Layout("bare", "", TABLE, (_WHOLE, _WHOLE), (_WHOLE, _WHOLE))


class Setup(state.Setup, frozen=True, kw_only=True):
    unlisted: Seat | None = None


class Claim(Struct, frozen=True):
    """How many times a clause of a mission was met in a turn."""

    seat: Seat
    turn: Tally
    mission: str
    clause: Tally  # its place in the mission
    times: Tally


class Sealed(Struct, frozen=True):
    """A secret choice that waits for the other side's."""

    topic: str
    seat: Seat
    value: str


class State(state.State, kw_only=True):
    claims: Annotated[tuple[Claim, ...], Meta(max_length=2000)] = ()
    held: tuple[tuple[Seat, Tally, str], ...] = ()  # the cards in hand as each turn ended
    banked: tuple[tuple[Seat, str], ...] = ()  # the cards that left a hand by being scored
    ruled_vp: tuple[int, int] = (0, 0)
    to_draw: Tally = 0  # cards, for the side whose turn it is
    drawn: tuple[str, ...] = ()  # in this phase
    put_back: tuple[str, ...] = ()  # exchanged, and not yet in the deck again
    has_discarded: bool = False  # in this turn
    sealed: tuple[Sealed, ...] = ()  # never between steps, so no record shows one
    revealed: tuple[str, ...] = ()  # topics

    def is_secret(self) -> bool:
        return not self.round


class _Apart(Survey):
    def gap(self, one: Unit | Model, other: Unit | Model) -> float:
        first, second = (each.id if isinstance(each, Unit) else each.unit for each in (one, other))
        return 0.0 if first == second else inf


class Play(play.Play):
    setup: Setup
    state: State

    @property
    def layout(self) -> Layout:
        return self.state.layout or _BARE

    @property
    def survey(self) -> Survey:
        return self.cached("survey", lambda: _Apart(self.space, (), set()))
