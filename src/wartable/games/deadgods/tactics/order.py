"""Which model to activate next."""

from math import dist, inf
from typing import Final

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.activation import Activate
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.situation import auras, fighter, is_within
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.errands import a_move_from_home
from wartable.games.deadgods.tactics.form import FRIENDLY_AURAS, vigour_in
from wartable.games.deadgods.tactics.wording import percent
from wartable.games.deadgods.victory import verdict_on_leaving
from wartable.table import Point

ENGAGED: Final = 10.0
ENGAGED_FIRST: Final = 0.15
CARRIER_FIRST: Final = 0.2
LEADER_WAITS: Final = 0.5  # so that its friends roll inside its aura

_LEADING: Final = frozenset(FRIENDLY_AURAS)


def suggest(play: Play, question: Question) -> Suggestion:
    """Reliable models go first, because an Unruly one hands over the turn."""
    offers = [offer for offer in question.offers.values() if isinstance(offer, Activate)]
    enemies = [(enemy.x, enemy.y) for enemy in play.sides[1 - question.ask.seat]]
    waiting = []  # the models whose aura reaches a friend that has yet to roll
    best, best_acts, most = offers[0], 0.0, (False, -inf)
    for offer in offers:
        model = offer.model
        own = fighter(play, model)
        urgency = acts = vigour_in(own, auras(play, model)).acts
        if not (wins := own.carrying and _can_win(play, model)):
            carrier = CARRIER_FIRST * own.carrying
            could_lead = acts + (ENGAGED_FIRST + carrier) > most[1]
            urgency += ENGAGED_FIRST * (could_lead and _is_engaged(model.at, enemies)) + carrier
            if not _LEADING.isdisjoint(own.rules) and _helps(play, model, offers):
                waiting.append(model)
                urgency -= LEADER_WAITS
        if (wins, urgency) > most:
            best, best_acts, most = offer, acts, (wins, urgency)

    if most[0]:
        return Suggestion(Answer(best.id), f"{best.model} can carry off the relic that wins the game.")
    reason = f"{best.model} will act {percent(best_acts)} of the time."
    if leaders := [model for model in waiting if model is not best.model]:
        reason += f" {leaders[0]} waits, so that the models near it roll with its help."
    return Suggestion(Answer(best.id), reason)


def _is_engaged(at: Point, enemies: list[Point]) -> bool:
    for enemy in enemies:  # noqa: SIM110 (a generator costs more than the loop)
        if dist(at, enemy) < ENGAGED:
            return True
    return False


def _can_win(play: Play, model: Model) -> bool:
    outcome = verdict_on_leaving(play, model) if a_move_from_home(play, model) else None
    return outcome is not None and outcome.winner == model.seat


def _helps(play: Play, model: Model, ready: list[Activate]) -> bool:
    rules = play.rules(model)
    for rule, aura in FRIENDLY_AURAS.items():
        for offer in ready if rule in rules else ():
            if offer.model is not model and is_within(play, model, offer.model, aura.within):
                return True
    return False
