"""What `search` weighs and measures in Dead Gods."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.foresight import Foresight, Measures
from wartable.engine.question import Question
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Reroll
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.measures import measures
from wartable.games.deadgods.tactics.planner import Plan, Planner
from wartable.table import distance

MOST_PLACES: Final = 16
APART: Final = 1.5  # two moves that end nearer than this are much the same
CLOSE: Final = 2.0  # a plan that the tactics put further than this behind their best is not weighed


class DeadGodsForesight(Foresight[Play]):
    package = "wartable.games.deadgods"
    simulations = 8  # every roll is weighed exactly, so an answer needs only one

    def alternatives(self, play: Play, question: Question) -> Iterator[Suggestion]:
        ask = question.ask
        if ask.setup:
            return
        if ask.window:
            yield from _windows(question)
        elif ask.piece:  # who activates first matters less than the evaluation errs
            yield from _actions(play, question)

    def measures(self, play: Play) -> tuple[Measures, Measures] | None:
        return measures(play) if play.state.phase == "battle" else None

    def round(self, play: Play) -> int:
        return play.state.round


def _windows(question: Question) -> Iterator[Suggestion]:
    offer = next(iter(question.offers.values()))
    if isinstance(offer, Reroll) and question.ask.window not in ("reroll-success", "reroll-fatal"):
        chance = float(offer.attempt.check.chance)
        yield Suggestion(Answer(offer.id), f"A re-roll succeeds {chance:.0%} of the time.")
        yield Suggestion(Answer(PASS), "The Momentum is kept for later.")


def _actions(play: Play, question: Question) -> Iterator[Suggestion]:
    planner = Planner(Judge(play, question.ask.seat), question)
    if planner.errand and not planner.model.relic:
        return iter(())  # the evaluation does not see a relic run until the relic is claimed
    standing, moves = planner.plans()
    unlike: list[Plan] = []
    for plan in islice(moves, MOST_PLACES):
        if all(distance(plan.answer.path[-1], other.answer.path[-1]) >= APART for other in unlike):
            unlike.append(plan)
    plans = sorted(standing + unlike, key=lambda plan: -plan.worth)
    return (Suggestion(plan.answer, plan.reason) for plan in plans if plan.worth > plans[0].worth - CLOSE)


FORESIGHT: Final = DeadGodsForesight()
