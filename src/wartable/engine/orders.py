"""Standing orders, which answer optional windows for a player. They live outside the rules."""

from collections.abc import Mapping
from random import Random

from wartable.engine.decisions import PASS, Answer
from wartable.engine.game import AnyGame, Order
from wartable.engine.view import View


def default_orders(game: AnyGame) -> dict[str, Order]:
    return {window.id: window.default for window in game.windows}


def standing_answer(view: View, orders: Mapping[str, Order]) -> Answer | None:
    """The answer that a player's orders give, or None if the player must be asked."""
    match orders.get(view.question.ask.window or "", "ask"):
        case "never":
            return Answer(PASS)
        case "always":
            return Answer(next(id for id in view.question.offers if id != PASS))
        case "advised" if view.suggest(Random(0)).answer.option == PASS:
            return Answer(PASS)
    return None
