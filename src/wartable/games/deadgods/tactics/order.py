"""Which model to activate next."""

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.activation import Activate, needs
from wartable.games.deadgods.checks import action_chances
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.judge import Judge
from wartable.table import distance


def suggest(judge: Judge, question: Question) -> Suggestion:
    play = judge.play

    def acts(model: Model) -> float:
        return 1 - float(action_chances(needs(play, model))[0])

    def urgency(offer: Activate) -> float:
        model = offer.model
        engaged = any(distance(model.at, enemy.at) < 9 for enemy in play.enemies(model))
        # The Leader waits, so that its friends roll inside its aura.
        return acts(model) + 0.15 * engaged - 0.2 * model.member.leader

    best = max((offer for offer in question.offers.values() if isinstance(offer, Activate)), key=urgency)
    reason = (
        f"{best.model} is {acts(best.model):.0%} to act, and you keep the turn for as long as your models do."
    )
    return Suggestion(Answer(best.id), reason)
