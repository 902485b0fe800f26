"""A battle with no board. Its units stay "waiting" until they are lost, so no rule measures them."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.state import Seat
from wartable.games.damocles import play, state
from wartable.games.damocles.sites import Kind
from wartable.games.damocles.state import Tally


class Setup(state.Setup, frozen=True, kw_only=True):
    unlisted: Seat | None = None


class State(state.State, kw_only=True):
    facts: tuple[tuple[str, str], ...] = ()  # what the players have ticked of each unit
    claims: tuple[tuple[Seat, str, Tally], ...] = ()  # how many times they say that an objective is met
    drawn: tuple[Kind | None, Kind | None] = (None, None)  # the piece that each side is about to place
    pieces: Annotated[tuple[tuple[Seat, Kind], ...], Meta(max_length=10_000)] = ()
    panics: tuple[Seat, ...] = ()  # the sides that owe a roll for the last count
    mourned: tuple[str, ...] = ()  # the lost generals that have been rolled for


class Play(play.Play):
    setup: Setup
    state: State
