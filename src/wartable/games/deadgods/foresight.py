"""What `search` weighs and measures in Dead Gods."""

from collections.abc import Iterator
from itertools import islice
from math import log
from typing import Final

import numpy as np

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.foresight import Foresight, Horizon, Measures, this_step
from wartable.engine.question import Question
from wartable.games.deadgods.activation import Activate
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Reroll
from wartable.games.deadgods.shooting import RANGES
from wartable.games.deadgods.situation import auras
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.tactics.attrition import band, fight
from wartable.games.deadgods.tactics.errands import Errands
from wartable.games.deadgods.tactics.form import (
    FURTHEST,
    MOST_CONCEALMENT,
    ONE_ACTION,
    TWO_ACTIONS,
    attack_table,
)
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.planner import Planner
from wartable.games.deadgods.travel import allowance
from wartable.table import distance

APART: Final = 1.5  # two moves that end nearer than this are much the same


class DeadGodsForesight(Foresight[Play]):
    package = "wartable.games.deadgods"
    simulations = 60

    def alternatives(self, play: Play, question: Question) -> Iterator[Suggestion]:
        ask = question.ask
        if ask.setup:
            return
        if ask.window:
            yield from _windows(question)
        elif ask.piece is None:
            yield from _activations(question)
        else:
            yield from _actions(play, question)

    def horizon(self, play: Play, question: Question) -> Horizon:
        return this_step

    def measures(self, play: Play) -> tuple[Measures, Measures] | None:
        if play.state.phase != "battle":
            return None
        judge = Judge(play, 0)
        bodies = np.array([(m.x, m.y, m.z, BASE_RADIUS, MODEL_HEIGHT) for m in judge.own + judge.enemies])
        first, second = bodies[: len(judge.own)], bodies[len(judge.own) :]
        reach, scored = RANGES["full-fire"], play.state.scored
        bands = [band(map(judge.combatant, side)) for side in judge.sides]
        chance = fight(*bands).chance_to_win(play.house, *scored)
        odds = log((chance + 0.01) / (1.01 - chance))
        return (
            {"attrition": odds, **_side(judge, 0, play.space.sights(first, second, reach).tolist())},
            {"attrition": -odds, **_side(judge, 1, play.space.sights(second, first, reach).tolist())},
        )

    def round(self, play: Play) -> int:
        return play.state.round


def _windows(question: Question) -> Iterator[Suggestion]:
    offer = next(iter(question.offers.values()))
    if isinstance(offer, Reroll) and question.ask.window not in ("reroll-success", "reroll-fatal"):
        chance = float(offer.attempt.check.chance)
        yield Suggestion(Answer(offer.id), f"A re-roll succeeds {chance:.0%} of the time.")
        yield Suggestion(Answer(PASS), "The Momentum is kept for later.")


def _activations(question: Question) -> Iterator[Suggestion]:
    for offer in question.offers.values():
        if isinstance(offer, Activate):
            yield Suggestion(Answer(offer.id), f"{offer.model} acts before the enemy can deal with it.")


def _actions(play: Play, question: Question) -> Iterator[Suggestion]:
    """Attacks and moves by turns, so that both kinds are weighed."""
    standing, moves = Planner(Judge(play, question.ask.seat), question).plans()
    ends: list[tuple[float, float]] = []
    for plan in islice(moves, 12):
        if all(distance(plan.answer.path[-1], end) >= APART for end in ends):
            ends.append(plan.answer.path[-1])
            yield from (Suggestion(each.answer, each.reason) for each in (*standing[:1], plan))
            del standing[:1]
    yield from (Suggestion(each.answer, each.reason) for each in standing)


def _side(judge: Judge, seat: int, seen: list[list[int]]) -> Measures:
    """`seen` is how each of its models sees each enemy."""
    play, own = judge.play, judge.sides[seat]
    state, forms = play.state, [judge.forms[model.id] for model in own]
    ready = [model for model in own if not model.activated]
    threats = [_threat(judge, model, row) for model, row in zip(own, seen, strict=True)]
    now = [harm for model, (harm, _) in zip(own, threats, strict=True) if not model.activated]
    combatants = [judge.combatant(model) for model in own]
    carriers = Errands(Judge(play, seat)).carried() if any(model.relic for model in own) else []
    helped = [sum(judge.aura_worth(model, rule) for rule in auras(play, model)) for model in own]
    to_act = bool(ready) and (state.turn == seat or all(m.activated for m in judge.sides[1 - seat]))
    if all(model.activated for side in judge.sides for model in side):
        to_act = state.last_to_activate == seat
    worth = sum(judge.worth(model) * judge.life(model) for model in own)
    scale = 1 / (10 + sum(judge.worth(m) * judge.life(m) for side in judge.sides for m in side))
    return {
        "round": min(state.round, 8),
        "scored": state.scored[seat],
        "models": log(1 + len(own)),
        "worth": worth * scale,
        "endurance": log(1 + sum(each.endurance for each in combatants)),
        "attack": log(0.1 + sum(each.attack for each in combatants)),
        "shooting": sum(form.shot for form in forms) * scale,
        "momentum": sum(model.momentum for model in own) * scale,
        "last momentum": sum(model.momentum > 0 for model in own) * scale,
        "wounds": sum(model.wounds for model in own) * scale,
        "led": sum(form.leads for form in forms) * (len(own) - 1) * scale,
        "to act": to_act * scale,
        "actions to come": sum(judge.vigour(model).actions for model in ready) * scale,
        "losses to come": sum((1 - judge.vigour(m).survives) * judge.worth(m) for m in ready) * scale,
        "threat this round": sum(now) * scale,
        "threat at once": to_act * max(now, default=0.0) * scale,
        "threat next round": sum(
            harm * judge.vigour(m).survives for m, (harm, _) in zip(own, threats, strict=True)
        )
        * scale,
        "straggling": sum(max(gap - 8, 0) for _, gap in threats) * scale,
        "auras": sum(helped) * scale,
        "auras this round": sum(h for model, h in zip(own, helped, strict=True) if not model.activated)
        * scale,
        "carriers": len(carriers),
        "relics to come": sum(errand.success for errand in carriers) * (1 + state.scored[seat]),
    }


def _threat(judge: Judge, model: Model, seen: list[int]) -> tuple[float, float]:
    """What its next activation could cost the enemy as they stand, and how far off the nearest is."""
    form, vigour, stride = judge.forms[model.id], judge.vigour(model), allowance(judge.play, model)
    once = twice = 0.0
    nearest = float(FURTHEST)
    for enemy, sight in zip(judge.sides[1 - model.seat], seen, strict=True):
        gap = min(max(distance(model.at, enemy.at) - 2 * BASE_RADIUS, 0.0), FURTHEST - 1)
        table = attack_table(form, judge.forms[enemy.id], stride)
        row, inches = min(sight, MOST_CONCEALMENT) + 1, int(gap + 0.99)
        prize = judge.unsaved(enemy) * judge.stake(enemy)
        once = max(once, prize * table.item(ONE_ACTION, row, inches))
        twice = max(twice, prize * table.item(TWO_ACTIONS, row, inches))
        nearest = min(nearest, gap)
    return vigour.once * once + vigour.twice * twice, nearest


FORESIGHT: Final = DeadGodsForesight()
