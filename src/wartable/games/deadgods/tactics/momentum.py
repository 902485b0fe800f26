"""Whether to take an optional window: a re-roll, a wound for Momentum, or a late drop."""

from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.relics import Drop
from wartable.games.deadgods.rolls import Attempt, Reroll
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.values import AN_ACTION
from wartable.games.deadgods.tactics.wording import percent

THE_TURN: Final = 0.4
A_RUNNERS_ACTION: Final = 2.1


def suggest(play: Play, question: Question, judging: type[Judge]) -> Suggestion:
    first = next(iter(question.offers.values()))
    if isinstance(first, Reroll):
        return _reroll(first, judging)
    if isinstance(first, Drop):
        return Suggestion(Answer(PASS), "Keep it: dropping it later is just as free.")
    judge, model = judging(play, question.ask.seat), play.model(question.ask.piece or "")
    if judge.stake(model) < judge.price(model) and not model.relic:
        return Suggestion(Answer(first.id), f"{model} has little left to lose from another wound.")
    return Suggestion(Answer(PASS), "A wound costs more than a point of Momentum is worth.")


def _reroll(offer: Reroll, judging: type[Judge]) -> Suggestion:
    attempt, check = offer.attempt, offer.attempt.check
    if attempt.faces[offer.die] <= check.highest:
        return Suggestion(Answer(PASS), "There is no failed die left to re-roll.")
    chance = check.successes / 6
    succeeds = f"A re-roll succeeds {percent(chance)} of the time"
    if attempt.fatal and not attempt.successes():
        return Suggestion(Answer(offer.id), f"{succeeds}, and without one {attempt.model} is lost.")
    if attempt.is_free():
        return Suggestion(Answer(offer.id), f"{succeeds}, and is free.")
    judge = judging(attempt.play, attempt.model.seat)
    if chance * _at_stake(judge, attempt) > judge.price(attempt.model):
        return Suggestion(Answer(offer.id), f"{succeeds}, which is worth the Momentum here.")
    return Suggestion(Answer(PASS), "Save the Momentum for something that matters more.")


def _at_stake(judge: Judge, attempt: Attempt) -> float:
    if attempt.against:
        return judge.unsaved(attempt.against) * judge.prize() * judge.stake(attempt.against)
    if attempt.check.rule == "defence":
        return judge.stake(attempt.model)
    if attempt.check.rule == "claim":
        return A_RUNNERS_ACTION
    action = A_RUNNERS_ACTION if attempt.model.relic else AN_ACTION
    return action + THE_TURN * (not attempt.successes())
