"""How `quick` plays."""

from random import Random

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.damocles.combat.shooting import Shot
from wartable.games.damocles.ground import engaged, gaps
from wartable.games.damocles.movement.moves import Move
from wartable.games.damocles.play import Play
from wartable.table import bearing


def candidates(play: Play, question: Question) -> list[Answer]:
    return [offer.sample(Random(0)) for offer in question.offers.values()]


def suggest(play: Play, question: Question, random: Random) -> Suggestion:
    offers, rule = list(question.offers.values()), question.ask.rule
    if rule in ("retreat", "dodge-or-block") or (
        rule == "tactical-phase" and play.setup.scenario != "tutorial"
    ):
        return Suggestion(Answer(PASS), "Nothing is worth doing.")
    for offer in offers:
        if isinstance(offer, Shot) or offer.group == "charge":
            return Suggestion(Answer(offer.id), "It is the closest target.")
        if isinstance(offer, Move) and (near := gaps(play, offer.unit)):
            goal = near[0][1].at
            answer = not engaged(play, offer.unit) and offer.towards(goal, bearing(offer.unit.at, goal))
            return Suggestion(
                answer or Answer("stay") if "stay" in question.offers else offer.sample(random), "Close in."
            )
    return Suggestion(offers[0].sample(random), "It is as good as any.")
