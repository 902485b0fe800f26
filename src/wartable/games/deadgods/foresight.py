"""What `search` weighs and measures in Dead Gods."""

from collections.abc import Iterator
from itertools import islice
from math import log
from typing import Final

import numpy as np

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.foresight import Foresight, Measures
from wartable.engine.question import Question
from wartable.games.deadgods.activation import Activate
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Reroll
from wartable.games.deadgods.shooting import RANGES
from wartable.games.deadgods.situation import auras
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.tactics.attrition import band, fight
from wartable.games.deadgods.tactics.form import (
    FURTHEST,
    MOST_CONCEALMENT,
    ONE_ACTION,
    TWO_ACTIONS,
    attack_table,
)
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.planner import Plan, Planner
from wartable.table import distance

APART: Final = 1.5  # two moves that end nearer than this are much the same
CLOSE: Final = 1.0  # a plan that the tactics put further than this behind their best is not weighed
NEAR: Final = 8.0


class DeadGodsForesight(Foresight[Play]):
    package = "wartable.games.deadgods"
    simulations = 150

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

    def measures(self, play: Play) -> tuple[Measures, Measures] | None:
        if play.state.phase != "battle":
            return None
        judge = Judge(play, 0)
        bodies = np.array([(m.x, m.y, m.z, BASE_RADIUS, MODEL_HEIGHT) for m in judge.own + judge.enemies])
        first, second = bodies[: len(judge.own)], bodies[len(judge.own) :]
        reach, scored = RANGES["full-fire"], play.state.scored
        bands = [band(judge.values[model.id].combatant for model in side) for side in judge.sides]
        chance = fight(*bands).chance_to_win(play.house.survivor_always_wins, *scored)
        odds = log((chance + 0.01) / (1.01 - chance))
        return (
            {"attrition": odds, **_side(judge, play.space.sights(first, second, reach).tolist())},
            {"attrition": -odds, **_side(Judge(play, 1), play.space.sights(second, first, reach).tolist())},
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
    standing, moves = Planner(Judge(play, question.ask.seat), question).plans()
    unlike: list[Plan] = []
    for plan in islice(moves, 10):
        if all(distance(plan.answer.path[-1], other.answer.path[-1]) >= APART for other in unlike):
            unlike.append(plan)
    plans = sorted(standing + unlike[:3], key=lambda plan: -plan.worth)
    return (Suggestion(plan.answer, plan.reason) for plan in plans[:5] if plan.worth > plans[0].worth - CLOSE)


def _side(judge: Judge, seen: list[list[int]]) -> Measures:
    """`seen` is how each of its models sees each enemy. Sums are shares of all that is on the table."""
    play, state, seat, own = judge.play, judge.play.state, judge.seat, judge.own
    total = 10 + sum([value.worth * value.life for value in judge.values.values()])
    sums: dict[str, float] = {}
    endurance = attack = greatest = 0.0
    for model, row in zip(own, seen, strict=True):
        value, ready = judge.values[model.id], not model.activated
        threat, gap = _threat(judge, model, row)
        helped = sum([value.aura_worths[rule] for rule in auras(play, model)])
        endurance, attack = endurance + value.combatant.endurance, attack + value.combatant.attack
        greatest = max(greatest, threat * ready)
        for name, amount in {
            "worth": value.worth * value.life,
            "shooting": value.form.shot,
            "momentum": model.momentum,
            "last momentum": model.momentum > 0,
            "wounds": model.wounds,
            "led": value.form.leads * (len(own) - 1),
            "actions to come": ready * value.vigour.actions,
            "losses to come": ready * (1 - value.vigour.survives) * value.worth,
            "threat this round": ready * threat,
            "threat next round": threat * value.vigour.survives,
            "straggling": max(gap - NEAR, 0),
            "auras": helped,
            "auras this round": ready * helped,
        }.items():
            sums[name] = sums.get(name, 0.0) + amount / total
    carriers = judge.errands.carried() if any(model.relic for model in own) else []
    acts = _acts_next(judge)
    return sums | {
        "round": min(state.round, 8),
        "scored": state.scored[seat],
        "models": log(1 + len(own)),
        "endurance": log(1 + endurance),
        "attack": log(0.1 + attack),
        "to act": acts / total,
        "threat at once": acts * greatest / total,
        "carriers": len(carriers),
        "relics to come": sum(errand.success for errand in carriers) * (1 + state.scored[seat]),
    }


def _acts_next(judge: Judge) -> bool:
    state = judge.play.state
    own, theirs = (any(not model.activated for model in side) for side in (judge.own, judge.enemies))
    if own != theirs:
        return own
    return (state.turn if own else state.last_to_activate) == judge.seat


def _threat(judge: Judge, model: Model, seen: list[int]) -> tuple[float, float]:
    """What its next activation could cost the enemy as they stand, and how far off the nearest is."""
    own, once, twice, nearest = judge.values[model.id], 0.0, 0.0, float(FURTHEST)
    for enemy, sight in zip(judge.enemies, seen, strict=True):
        other = judge.values[enemy.id]
        gap = min(max(distance(model.at, enemy.at) - 2 * BASE_RADIUS, 0.0), FURTHEST - 1)
        table = attack_table(own.unhurt, other.unhurt, own.stride)
        row, inches, prize = (
            min(sight, MOST_CONCEALMENT) + 1,
            int(gap + 0.99),
            other.form.unsaved * other.stake,
        )
        once = max(once, prize * table.item(ONE_ACTION, row, inches))
        twice = max(twice, prize * table.item(TWO_ACTIONS, row, inches))
        nearest = min(nearest, gap)
    return own.vigour.once * once + own.vigour.twice * twice, nearest


FORESIGHT: Final = DeadGodsForesight()
