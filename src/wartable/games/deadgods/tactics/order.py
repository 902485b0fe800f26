"""Which model to activate next."""

from functools import lru_cache
from itertools import repeat
from math import dist
from typing import Final

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.activation import Activate, needs
from wartable.games.deadgods.checks import action_chances
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Check
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.errands import a_move_from_home
from wartable.games.deadgods.tactics.form import FRIENDLY_AURAS
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.victory import verdict_on_leaving

ENGAGED: Final = 10.0
ENGAGED_FIRST: Final = 0.15
CARRIER_FIRST: Final = 0.2
LEADER_WAITS: Final = 0.5  # so that its friends roll inside its aura


def suggest(judge: Judge, question: Question) -> Suggestion:
    """Reliable models go first, because an Unruly one hands over the turn."""
    offers = [offer for offer in question.offers.values() if isinstance(offer, Activate)]
    acts = {o.model.id: _acts(needs(judge.play, o.model)) for o in offers}

    if winners := [offer for offer in offers if _can_win(judge.play, offer.model)]:
        best = max(winners, key=lambda offer: acts[offer.model.id])
        return Suggestion(Answer(best.id), f"{best.model} can carry off the relic that wins the game.")

    # The models whose aura reaches a friend that has yet to roll.
    waiting = [
        o.model for o in offers if judge.values[o.model.id].form.leads and _helps(judge.play, o.model, offers)
    ]

    enemies = [enemy.at for enemy in judge.enemies]

    def urgency(offer: Activate) -> float:
        model = offer.model
        engaged = min(map(dist, repeat(model.at), enemies), default=ENGAGED) < ENGAGED
        pressing = ENGAGED_FIRST * engaged + CARRIER_FIRST * bool(model.relic)
        return acts[model.id] + pressing - LEADER_WAITS * (model in waiting)

    best = max(offers, key=urgency)
    reason = f"{best.model} will act {acts[best.model.id]:.0%} of the time."
    if leader := next((model for model in waiting if model is not best.model), None):
        reason += f" {leader} waits, so that the models near it roll with its help."
    return Suggestion(Answer(best.id), reason)


@lru_cache(maxsize=256)
def _acts(activation: Check) -> float:
    return 1 - float(action_chances(activation)[0])


def _can_win(play: Play, model: Model) -> bool:
    outcome = verdict_on_leaving(play, model) if model.relic and a_move_from_home(play, model) else None
    return outcome is not None and outcome.winner == model.seat


def _helps(play: Play, model: Model, ready: list[Activate]) -> bool:
    return any(
        offer.model is not model and play.space.within(model.body, offer.model.body, aura.within)
        for rule, aura in FRIENDLY_AURAS.items()
        if rule in play.rules(model)
        for offer in ready
    )
