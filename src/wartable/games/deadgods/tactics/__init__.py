"""How `quick` plays, and what "suggest" says."""

from itertools import islice
from random import Random
from typing import Final

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.flow import Spatial
from wartable.engine.question import Question
from wartable.games.deadgods.movement import FullMovement
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.tactics import arranging, momentum, order
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.planner import Planner

DESTINATIONS: Final = 6


def suggest(play: Play, question: Question, random: Random, judging: type[Judge] = Judge) -> Suggestion:
    ask = question.ask
    if ask.window:
        return momentum.suggest(play, question, judging)
    if ask.setup:
        return arranging.suggest(play, question, random)
    if ask.piece is None:
        return order.suggest(play, question)
    return Planner(judging(play, ask.seat), question).best()


def candidates(play: Play, question: Question) -> list[Answer]:
    """What `quick` would do, then every option, with a few destinations for each move."""
    random = Random(0)
    found = [suggest(play, question, random).answer]
    for offer in question.offers.values():
        if isinstance(offer, FullMovement):
            paths = Planner(Judge(play, question.ask.seat), question, offer).destinations()
            found += (Answer(offer.id, path) for path in islice(paths, DESTINATIONS))
        found.append(offer.sample(random) if isinstance(offer, Spatial) else Answer(offer.id))
    return list(dict.fromkeys(found))
