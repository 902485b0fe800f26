"""Chooses an action by weighing whole activations: each first action with its best sequel."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.activation import END
from wartable.games.deadgods.checks import battle_check
from wartable.games.deadgods.melee import Charge
from wartable.games.deadgods.movement import CarryOff, FullMovement
from wartable.games.deadgods.relics import Claim
from wartable.games.deadgods.shooting import Shot
from wartable.games.deadgods.state import BASE_RADIUS, RELIC_RADIUS, Model
from wartable.games.deadgods.tactics.ground import Floats, Ground
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.travel import allowance, mover_for
from wartable.table import TOLERANCE, Path, Point, distance, toward

ADVANCE = 0.11  # the worth of an inch towards the enemy
RUN = 0.7  # and of an inch on a relic run
QUARRIES = 3

_ANGLES = np.arange(12) * np.pi / 6
_FAN = np.concatenate([np.stack([np.cos(_ANGLES + r), np.sin(_ANGLES + r)], axis=1) * r for r in (0.98, 0.5)])


class Plan(NamedTuple):
    worth: float
    answer: Answer
    reason: str


class Way(NamedTuple):
    """A whole route to something, which may take several moves."""

    path: Path
    cost: float
    quarry: Model | None = None


# A place, and the way that it lies on, if any.
Stop = tuple[Point, Way | None]


class Planner:
    def __init__(self, judge: Judge, question: Question) -> None:
        self.judge, self.play, self.offers = judge, judge.play, question.offers
        self.model = self.play.model(question.ask.piece or "")
        self.twice = self.play.state.actions > 1
        self.running = judge.runs_for_relic(self.model)
        self.mover = mover_for(self.play, self.model, TOLERANCE)
        self.moves = [offer for offer in self.offers.values() if isinstance(offer, FullMovement)]
        self.charges = [offer for offer in self.offers.values() if isinstance(offer, Charge)]

    def best(self) -> Suggestion:
        if errand := self._errand():
            return errand
        plan = max(self._plans(), key=lambda plan: plan.worth)
        return Suggestion(plan.answer, plan.reason)

    def destinations(self, move: FullMovement, most: int = 6) -> list[Answer]:
        stops = self._stops(move.limit)
        ground = self._ground(stops)
        ranked = np.argsort(-self._standing(ground, stops) - ground.shots(True, False), kind="stable")
        return [Answer(move.id, move.towards(stops[n][0])) for n in ranked[:most]]

    def _errand(self) -> Suggestion | None:
        """The actions of a relic run that need no weighing."""
        for offer in self.offers.values():
            if self.running and isinstance(offer, CarryOff) and not (offer.boosted and self.twice):
                return Suggestion(
                    Answer(offer.id, offer.default), "This relic is worth the model that takes it."
                )
            if self.running and isinstance(offer, Claim):
                return Suggestion(Answer(offer.id), "A relic carried off would now improve your chances.")
        if self.model.relic and not self.running and not any(c for c in self.charges if not c.boosted):
            return Suggestion(Answer("drop"), "This model is needed in the fight, and the relic slows it.")
        return None

    def _plans(self) -> Iterator[Plan]:
        judge, model = self.judge, self.model
        stops: list[Stop] = self._stops(allowance(self.play, model)) if self.moves else [(model.at, None)]
        contacts: list[Stop] = [(charge.default[-1], None) for charge in self.charges]
        ground = self._ground(stops + contacts)
        standing = self._standing(ground, stops + contacts)
        here, best_stop = float(standing[0]), float(standing[: len(stops)].max())
        yield Plan(here, Answer(END), f"{model} is best where it is.")

        best_charge = -inf
        for charge, after in zip(self.charges, standing[len(stops) :].tolist(), strict=True):
            chance = charge.chance(charge.default[-1])
            worth = chance * judge.prize(charge.target) + after - judge.price(model) * charge.boosted
            best_charge = max(best_charge, worth)
            yield Plan(worth, Answer(charge.id, charge.default), _attack("Charge", charge.target, chance))

        shots = [offer for offer in self.offers.values() if isinstance(offer, Shot)]
        again = here + float(ground.shots(False, True)[0]) if shots and self.twice else here
        for shot in shots:
            if chance := shot.chance():
                may_move = shot.will_move or shot.kind == "focused-shot"
                after = max(again, best_charge, best_stop if may_move else here) if self.twice else here
                worth = chance * judge.prize(shot.target) + after
                yield Plan(worth, Answer(shot.id), _attack("Shoot", shot.target, chance))

        if len(stops) > 1:
            yield self._best_move(ground, standing[: len(stops)], stops)

    def _best_move(self, ground: Ground, standing: Floats, stops: list[Stop]) -> Plan:
        move, worths = self.moves[0], standing.copy()
        reasons = [self._why_move(way) for _, way in stops]
        if self.twice:
            shots = ground.shots(True, False)[: len(stops)]
            worths += shots
            for n, (_, way) in enumerate(stops):
                if shots[n]:
                    reasons[n] = "Move here, for a shot with the second action."
                if way and (onward := self._onward(way, move.limit, float(standing[n]))) > worths[n]:
                    worths[n], reasons[n] = onward, self._why_move(way)
        best = 1 + int(np.argmax(worths[1:]))
        return Plan(float(worths[best]) - 0.01, Answer(move.id, move.towards(stops[best][0])), reasons[best])

    def _onward(self, way: Way, stride: float, standing: float) -> float:
        """The worth of going on along a way with the second action."""
        if way.quarry and way.cost <= 2 * stride - 0.2:
            fighters = self.judge.fighters
            end: list[Stop] = [(way.path[-1], None)]
            hit = float(battle_check(fighters[self.model.id], fighters[way.quarry.id]).chance)
            after = float(self._standing(self._ground(end), end)[0])
            return hit * self.judge.unsaved(way.quarry) * self.judge.prize(way.quarry) + after
        return standing + (RUN if self.running else ADVANCE / 2) * min(stride, max(way.cost - stride, 0))

    def _why_move(self, way: Way | None) -> str:
        if way and way.quarry:
            return f"Close in on {way.quarry}."
        if way:
            return (
                "Make for the home edge." if self.model.relic else "Make for a relic: one would now pay off."
            )
        return "This place gives the best mix of cover, company and ground gained."

    @cached_property
    def _ways(self) -> list[Way]:
        """Routes to the relic or the home edge on a run, and otherwise to the most tempting enemies."""
        play, model, mover = self.play, self.model, self.mover.but(clearance=0.0)
        goals: list[tuple[Floats | list[Point], Model | None]]
        if self.running and model.relic:
            home, sideways = play.home(model.seat), (-4, -2, -1, 0, 1, 2, 4)
            goals = [([home.nearest((model.x + n, model.y + n), BASE_RADIUS) for n in sideways], None)]
        elif self.running and play.state.relics:
            wanted = self.judge.errand(model)[0][1]
            relic = next(relic for relic in play.state.relics if relic.id == wanted)
            rim = toward(relic.at, model.at, BASE_RADIUS + RELIC_RADIUS - 0.05)
            round_it = np.concatenate([[rim, relic.at], _FAN * 0.95 + relic.at])
            goals = [(round_it[np.abs(self.mover.footings(round_it) - relic.z) < TOLERANCE], None)]
        else:
            tempting = sorted(
                play.enemies(model), key=lambda e: distance(model.at, e.at) - 1.5 * self.judge.prize(e)
            )
            goals = [(mover.contacts(enemy.body)[::3], enemy) for enemy in tempting[:QUARRIES]]
        routes = ((mover.route(points), quarry) for points, quarry in goals)
        return [Way(path, mover.cost(path), quarry) for path, quarry in routes if path]

    def _stops(self, limit: float) -> list[Stop]:
        """Where the model is, then places that it can move to, each with the way that it lies on."""
        fan = _FAN * limit + self.model.at
        fan = fan[self.mover.footings(fan) >= 0]
        reachable = fan[self.mover.costs(fan, limit) <= limit].tolist()
        along = [(self.mover.furthest(way.path, limit)[-1], way) for way in self._ways]
        return [(self.model.at, None), *along, *(((x, y), None) for x, y in reachable)]

    def _ground(self, stops: list[Stop]) -> Ground:
        points = np.array([point for point, _ in stops])
        heights = np.maximum(mover_for(self.play, self.model).footings(points), 0)
        return Ground(self.judge, self.model, np.column_stack([points, heights]))

    def _standing(self, ground: Ground, stops: list[Stop]) -> Floats:
        """The worth of ending the activation at each stop: its safety, less the way still to go."""
        if not self._ways:
            return ground.safety()
        goal = self._ways[0]
        # Off the route, assume that the detour ahead is as long as it is from here.
        detour = goal.cost - distance(self.model.at, goal.path[-1])
        left: Floats = ground.distances(np.array(goal.path[-1:]))[:, 0] + detour
        for n, (point, way) in enumerate(stops):
            if way is goal:
                left[n] = goal.cost - self.mover.cost(self.mover.route([point]))
        if self.running:
            return ground.safety() - RUN * left
        profile = self.play.profile(self.model)
        stand_off = 8.0 if profile.fire > profile.battle else 0.0
        # An archer that has its range wants a line of sight more than another inch.
        sighted = ground.shots(False, False)
        left = np.maximum(left, stand_off * (sighted > 0))
        return ground.safety() - ADVANCE * left + 0.15 * sighted


def _attack(verb: str, target: Model, chance: float) -> str:
    why = ", and it carries a relic" if target.relic else ""
    return f"{verb} {target}: {chance:.0%} to wound{why}."
