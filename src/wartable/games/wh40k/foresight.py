"""What `search` weighs and measures in Warhammer 40,000."""

from collections.abc import Iterator
from math import exp, sqrt
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.foresight import Foresight, Horizon, Measures, this_step
from wartable.engine.question import Question
from wartable.games.wh40k.attacks.volleys import Volley
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.picking import Picked
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.tactics import places, targets
from wartable.games.wh40k.tactics.measures import measures, rounds_ahead

WIDE_MARGIN: Final = 30  # VP
SWING: Final = 10  # the standard deviation of the VP that a round adds to a margin


class Wh40kForesight(Foresight[Play]):
    package = "wartable.games.wh40k"
    simulations = 24
    margin = 0.01

    def alternatives(self, play: Play, question: Question) -> Iterator[Suggestion]:
        ask, offers = question.ask, list(question.offers.values())
        if not play.state.round or ask.window:
            return
        if ask.rule == "charge" and any(isinstance(offer, Picked) for offer in offers):
            picks = (offer for offer in offers if isinstance(offer, Picked))
            yield from (Suggestion(Answer(pick.id), f"{pick.unit} can reach the enemy.") for pick in picks)
            yield Suggestion(Answer(PASS), "The rest hold their ground.")
        elif ask.piece and any(isinstance(offer, Volley) for offer in offers):
            yield from targets.choices(play, question)
        elif moves := [offer for offer in offers if isinstance(offer, Manoeuvre)]:
            if moves[0].kind in targets.CLOSING:
                yield from targets.closings(question)
            elif play.state.phase == "movement":
                yield from places.choices(play, question, moves[0].unit)

    def horizon(self, play: Play, question: Question) -> Horizon:
        """A place or a charge shows its worth as the turn plays out. A target's would drown in other dice."""
        if any(isinstance(offer, Volley) for offer in question.offers.values()):
            return this_step
        turn = play.state.turn
        # The enemy's Command phase scores the objectives that this turn has left it.
        return lambda state, steps: state.turn > turn and state.phase == "movement"

    def measures(self, play: Play) -> tuple[Measures, Measures] | None:
        return measures(play) if play.state.round else None

    def result(self, play: Play) -> float:
        first, second = play.state.sides
        return 1 / (1 + exp((second.vp - first.vp) / WIDE_MARGIN))

    def certainty(self, play: Play) -> float:
        # A normal curve is close to a logistic of 1.7 times its standard score.
        return 1.7 * WIDE_MARGIN / (SWING * sqrt(rounds_ahead(play)))

    def round(self, play: Play) -> int:
        return play.state.round


FORESIGHT: Final = Wh40kForesight()
