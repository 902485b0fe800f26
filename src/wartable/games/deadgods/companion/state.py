"""A game with no board. Its models are all at the origin, and nothing measures them."""

from wartable.engine.state import Seat
from wartable.games.deadgods import play, state


class Setup(state.Setup, frozen=True, kw_only=True):
    unlisted: Seat | None = None


class Play(play.Play):
    setup: Setup
