"""What `quick` answers to each question."""

from random import Random

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k.abilities.announcing import Use
from wartable.games.wh40k.actions import Start
from wartable.games.wh40k.attacks.volleys import Volley
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.picking import Picked
from wartable.games.wh40k.play import Play
from wartable.table import distance

CP_WORTH = 20


def candidates(play: Play, question: Question) -> list[Answer]:
    offers = question.offers.values()
    return [
        offer.answer_for(offer.usual) if isinstance(offer, Manoeuvre) else Answer(offer.id)
        for offer in offers
    ]


def suggest(play: Play, question: Question, random: Random) -> Suggestion:
    if advised := prospects.advice(play, question):
        return advised
    offers = list(question.offers.values())
    start = max((offer for offer in offers if isinstance(offer, Start)), key=Start.worth, default=None)
    if start and start.worth() > 0:
        return Suggestion(Answer(start.id), "It scores VP.")
    for offer in offers:
        if isinstance(offer, Use) and offer.worth() > CP_WORTH * (offer.cost or 0):
            return Suggestion(Answer(offer.id), "It is worth its cost.")
    if volleys := [offer for offer in offers if isinstance(offer, Volley)]:
        return Suggestion(
            Answer(max(volleys, key=lambda v: v.odds[0].mean_wounds_lost).id), "It does most harm."
        )
    first = offers[0]
    if isinstance(first, Manoeuvre):
        goal = min(
            (s.at for s in play.layout.sites if s.home is None),
            key=lambda at: distance(at, first.formation.centre),
        )
        return Suggestion(
            first.answer_for((first.kind == "normal" and first.toward(goal)) or first.usual),
            "It gains ground.",
        )
    is_pick = isinstance(first, Picked) and question.ask.rule != "strategic-reserves"
    return Suggestion(
        Answer(first.id if is_pick or PASS not in question.offers else PASS), "It is the usual choice."
    )
