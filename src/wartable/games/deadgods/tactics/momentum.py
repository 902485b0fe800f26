"""Whether to take an optional window: a re-roll, Self-Flagellation or a late drop."""

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.rolls import Attempt, Reroll
from wartable.games.deadgods.tactics.judge import Judge

AN_ACTION = 0.7
THE_TURN = 0.4


def suggest(judge: Judge, question: Question) -> Suggestion:
    first = next(iter(question.offers.values()))
    if isinstance(first, Reroll):
        return _reroll(judge, first)
    if first.id == "flagellate":
        model = judge.play.model(question.ask.piece or "")
        if judge.stake(model) < judge.price(model):
            return Suggestion(Answer(first.id), f"{model} has little left to lose from another wound.")
        return Suggestion(Answer(PASS), "A wound costs more than a point of Momentum is worth.")
    return Suggestion(Answer(PASS), "Keep the relic.")


def _reroll(judge: Judge, offer: Reroll) -> Suggestion:
    attempt, check = offer.attempt, offer.attempt.check
    chance = float(check.chance)
    if attempt.faces[offer.die] <= check.highest:
        return Suggestion(Answer(PASS), "There is no failed die to re-roll.")
    if not chance:
        return Suggestion(Answer(PASS), "No roll can succeed.")
    if attempt.fatal and not attempt.successes():
        return Suggestion(Answer(offer.id), f"Otherwise {attempt.model} is lost, and its Momentum with it.")
    if attempt.is_free() or chance * _at_stake(judge, attempt) > judge.price(attempt.model):
        return Suggestion(Answer(offer.id), f"A {chance:.0%} chance to turn this roll round is worth it.")
    return Suggestion(Answer(PASS), "Save the Momentum for a roll that matters more.")


def _at_stake(judge: Judge, attempt: Attempt) -> float:
    if attempt.against:
        return judge.unsaved(attempt.against) * judge.prize(attempt.against)
    match attempt.check.rule:
        case "defence":
            return judge.stake(attempt.model)
        case "claim":
            return 3 * AN_ACTION
    return AN_ACTION * (1 + 2 * bool(attempt.model.relic)) + THE_TURN * (not attempt.successes())
