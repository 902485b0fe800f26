"""The first battle, in which the Obakinos play as the book has them."""

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.damocles.movement.charges import Charge
from wartable.games.damocles.movement.moves import Move
from wartable.games.damocles.tactics.judge import Judge
from wartable.table import bearing


def rush(judge: Judge, question: Question) -> Suggestion | None:
    """Straight at the enemy, and no leaving the melee, so that each piece of advice comes true."""
    for offer in question.offers.values():
        if isinstance(offer, Charge):
            return Suggestion(Answer(offer.id), "It hits hardest when it charges.")
        if isinstance(offer, Move) and not judge.troop(offer.unit).foes and judge.enemies:
            goal = judge.enemies[0].at
            if answer := offer.towards(goal, bearing(offer.unit.at, goal)):
                return Suggestion(answer, "It closes in.")
    return Suggestion(Answer("stay"), "It stands and fights.") if "stay" in question.offers else None
