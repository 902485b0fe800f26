"""How `quick` plays, and what "suggest" says."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.flow import Spatial
from wartable.engine.question import Question
from wartable.games.damocles.movement.moves import Move
from wartable.games.damocles.play import Play
from wartable.games.damocles.scenarios import TUTORIAL
from wartable.games.damocles.setting_down import SetDown
from wartable.games.damocles.setup.goals import Name
from wartable.games.damocles.setup.scenery import STAGE
from wartable.games.damocles.tactics import deploying, fighting, landscaping, lesson
from wartable.games.damocles.tactics.drill import Drill
from wartable.games.damocles.tactics.judge import Judge
from wartable.games.damocles.tactics.moving import Mover, next_to_move

Tactic = Callable[[Judge, Question], Suggestion]


def _move(judge: Judge, question: Question) -> Suggestion:
    if not question.ask.piece:
        return next_to_move(judge, question)
    if judge.play.setup.scenario == TUTORIAL and (rush := lesson.rush(judge, question)):
        return rush
    return Mover(judge, judge.play.unit(question.ask.piece), question).best()


def _shoot(judge: Judge, question: Question) -> Suggestion:
    return (fighting.shoot if question.ask.piece else fighting.next_to_shoot)(judge, question)


def _strike(judge: Judge, question: Question) -> Suggestion:
    return (fighting.strike if question.ask.piece else _first("The order makes little difference."))(
        judge, question
    )


def _drill(judge: Judge, question: Question) -> Suggestion:
    return Drill(judge, question).best()


def _first(reason: str) -> Tactic:
    return lambda _, question: Suggestion(next(iter(question.offers.values())).sample(Random(0)), reason)


def _always(option: str, reason: str) -> Tactic:
    return lambda *_: Suggestion(Answer(option), reason)


# By the rule of the decision.
_TACTICS: Final[Mapping[str, Tactic]] = {
    "anticipatory-skills": _drill,
    "character-deployment": deploying.squad_to_join,
    "floors": deploying.floor_to_take,
    "terrain-placement": _first("It is the scenario's usual piece."),
    "elements": landscaping.fit_out,
    "tactical-phase": _drill,
    "attack-defense": _always("first", "The attacker shows its hand, or cannot answer your shots."),
    "move": _move,
    "attack-manoeuvre": _move,
    "reaction": fighting.answer_charge,
    "opportunity-attack": _first("The blow costs nothing."),
    "bombardment": _shoot,
    "shooting": _shoot,
    "exchange-of-fire": fighting.shoot,
    "melee": _strike,
    "melee-weapons": fighting.strike,
    "dodge-or-block": _always(PASS, "It is the harder score to roll."),
    "save-timing": _always(PASS, "It saves as much on average, with less risk."),
    "strongest-at-the-gates": fighting.sturdiest,
    "left-alone": fighting.sturdiest,
    "duel": fighting.answer_challenge,
    "consolidation": _drill,
    "retreat": _drill,
}


def suggest(play: Play, question: Question, random: Random) -> Suggestion:
    judge, rule, first = (
        Judge(play, question.ask.seat),
        question.ask.rule,
        next(iter(question.offers.values())),
    )
    if isinstance(first, SetDown):
        return deploying.place(judge, question, random)
    if isinstance(first, Name):
        return deploying.name_target(judge, question)
    if rule in _TACTICS:
        return _TACTICS[rule](judge, question)
    if question.ask.stage == STAGE:
        return landscaping.buy(judge, question, random)
    plain = Answer(first.id)
    return Suggestion(
        first.sample(random) if first.check(first.complete(plain)) else plain, "It is the usual choice."
    )


def candidates(play: Play, question: Question) -> list[Answer]:
    """What `quick` would do, then every option, with the destinations that it weighed for a move."""
    random = Random(0)
    found = [suggest(play, question, random).answer]
    for offer in question.offers.values():
        if type(offer) is Move:
            plans = Mover(Judge(play, question.ask.seat), offer.unit, question).plans()
            found += (plan.answer for plan in plans)
        found.append(offer.sample(random) if isinstance(offer, Spatial) else Answer(offer.id))
    return list(dict.fromkeys(found))
