"""Which unit moves next, and what it does."""

from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

import numpy as np

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.flow import Offer
from wartable.engine.question import Question
from wartable.games.damocles.actions import Pick
from wartable.games.damocles.combat import aiming
from wartable.games.damocles.ground import has_arcs, in_rear
from wartable.games.damocles.movement.charges import Charge
from wartable.games.damocles.movement.entering import Enter, Sally
from wartable.games.damocles.movement.moves import Move, Swap
from wartable.games.damocles.rolls import control_of
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactics.errands import URGENT, Errands
from wartable.games.damocles.tactics.field import Field
from wartable.games.damocles.tactics.judge import Judge, apart
from wartable.games.damocles.tactics.troops import NO_FACTS, Troop, clash
from wartable.table import Point, ahead, along, bearing, distance

# From the way to its goal, with the share of its M.
_STEPS: Final = (
    *((turn, 1.0) for turn in (0, 20, -20, 45, -45, 70, -70, 100, -100, 140, -140, 180)),
    *((turn, 0.5) for turn in (0, 45, -45, 90, -90)),
    (0, 0.75),
    (0, 0.25),
)
TRIES: Final = 5
LOSING: Final = 0.35  # the share of its worth that a melee must cost before it thinks of leaving
ZEAL: Final = 1.6  # a charge counts as this many moves of ground gained


class Plan(NamedTuple):
    value: float
    answer: Answer
    reason: str


def next_to_move(judge: Judge, question: Question) -> Suggestion:
    """Good charges go first, and then the front, so that it is not in the way of the rest."""
    errands = Errands(judge).of

    def urgency(pick: Pick) -> tuple[float, float] | None:
        troop, errand = judge.troop(pick.unit), errands.get(pick.unit.id)
        if troop.foes:
            wants_out = _is_losing(judge, troop) or (errand and errand.pull > URGENT)
            return (0.0, 0.0) if wants_out else None
        if troop.kit.is_artillery and _has_a_shot(judge, pick.unit):
            return None
        if not errand and _is_on_guard(judge, troop):
            return None
        near = (e for e in judge.enemies if apart(troop, e) <= troop.kit.reach)
        gain = max((clash(troop, enemy, met=not enemy.foes) for enemy in near), default=0.0)
        return max(gain, errand.pull if errand else 0.0), -judge.nearest(troop)[0]

    picks = (offer for offer in question.offers.values() if isinstance(offer, Pick))
    ranked = [(rank, pick) for pick in picks if (rank := urgency(pick))]
    if not ranked:
        return Suggestion(Answer(PASS), "The rest of your units are where they should be.")
    (gain, _), pick = max(ranked, key=lambda pair: pair[0])
    why = "has the most to gain by going now" if gain > 0 else "is nearest the enemy"
    return Suggestion(Answer(pick.id), f"{pick.unit} {why}.")


def _is_on_guard(judge: Judge, troop: Troop) -> bool:
    """Left alone, it keeps its reaction and stays hidden."""
    gap, enemy = judge.nearest(troop)
    if not (judge.holds and enemy) or in_rear(judge.play, troop.unit, enemy.at):
        return False
    return gap > troop.kit.reach and not judge.intruders


def _has_a_shot(judge: Judge, unit: Unit) -> bool:
    return any(aiming.has_target(judge.play, unit, weapon) for _, weapon in aiming.ranged(judge.play, unit))


def _melee_value(judge: Judge, troop: Troop) -> float:
    return sum(clash(troop, judge.troop(foe), charges=False) for foe in troop.foes)


def _is_losing(judge: Judge, troop: Troop) -> bool:
    return _melee_value(judge, troop) < -LOSING * troop.worth


class Mover:
    """Weighs everything that one unit is offered in the Movement phase."""

    def __init__(self, judge: Judge, unit: Unit, question: Question) -> None:
        self.judge, self.play, self.unit, self.question = judge, judge.play, unit, question
        self.field = Field(judge, unit)
        self.own = own = self.field.own
        blows = (own.toll(judge.troop(foe).kit.blows(own.kit, NO_FACTS)) for foe in own.foes)
        self.parting_blow = 0.7 * max(blows, default=0.0)

    def best(self) -> Suggestion:
        plan = max(self.plans(), key=lambda plan: plan.value, default=None)
        if plan is None:
            answer = next(iter(self.question.offers.values())).sample(Random(0))
            return Suggestion(answer, "It has no better place to go.")
        return Suggestion(plan.answer, plan.reason)

    def plans(self) -> Iterator[Plan]:
        for offer in self.question.offers.values():
            if isinstance(offer, Move):
                yield from self._moves(offer)
            elif weighed := self._weigh(offer):
                yield Plan(weighed[0], Answer(offer.id), weighed[1])

    def choices(self) -> list[Plan]:
        """The best plans, and then moves unlike them: a short step, either flank, and back."""
        plans = sorted(self.plans(), key=lambda plan: -plan.value)[: TRIES - 1]
        move = next((offer for offer in self.question.offers.values() if type(offer) is Move), None)
        if not move:
            return plans
        ends = [self.unit.at, *(plan.answer.path[-1] for plan in plans if plan.answer.path)]
        for at in sorted(self._free_places(move), key=self.field.worth, reverse=True):
            answer = Answer(move.id, (at,), facing=self.field.facing(at))
            if all(distance(at, end) > 0.7 * self.own.kit.move for end in ends) and not move.check(answer):
                ends.append(at)
                plans.append(self._moved(answer))
        return plans

    def _weigh(self, offer: Offer) -> tuple[float, str] | None:
        own = self.own
        if isinstance(offer, Charge):
            return self._charge(offer)
        if isinstance(offer, Enter):
            return self._enter(offer)
        if isinstance(offer, Swap):
            relief = self.judge.troop(offer.partner)
            gain = sum(clash(relief, self.judge.troop(foe), charges=False) for foe in own.foes)
            return (gain - self.parting_blow, f"{relief.unit} will fare better here.") if own.foes else None
        if isinstance(offer, Sally):
            target = self.judge.troop(offer.target)
            falls = own.kit.blows(target.kit, NO_FACTS) >= target.stamina
            return (self._staying() + target.worth / 2, f"It should finish {target.unit}.") if falls else None
        match offer.group:
            case "stay":
                return self._staying(), "It is fighting." if own.foes else "It is best where it is."
            case "join":
                return self._staying() + own.worth, "A Character is safest inside a squad."
            case "search":
                return self._staying() + 2 * own.worth, "Finding the treasure can win the battle."
            case "manoeuvre":
                return self._manoeuvre()
        return None

    def _staying(self) -> float:
        field, unit = self.field, self.unit
        site = self.play.site_of(unit)
        if self.own.foes:
            on_post = field.errand and field.errand.site and field.errand.site.id == unit.site
            return _melee_value(self.judge, self.own) + (10 * self.own.worth if on_post else 0.0)
        if site:
            return field.worth(site.at, site, unit.floor)
        # Facing the wrong way, it can neither shoot nor charge.
        blind = field.quarry and has_arcs(self.play, unit) and ahead(unit.body, field.quarry.at) < 0
        value = field.worth(unit.at) - field.exposure(unit.at, unit.body.facing) + 0.002 * self.own.points
        return value - (field.shot(unit.at) + 0.05 * self.own.points if blind else 0.0)

    def _charge(self, charge: Charge) -> tuple[float, str]:
        field, own, target = self.field, self.own, self.judge.troop(charge.target)
        end, rear = charge.route.path[-1], charge.from_behind()
        gain = clash(own, target, met=not target.foes, rear=rear)
        if "hard-target" in charge.hurdles():
            # If its nerve fails it charges the closest, like it or not.
            others = (o for o in self.question.offers.values() if isinstance(o, Charge))
            closest = self.judge.troop(next(others).target)
            gain += (1 - charge.chance()) * (clash(own, closest, met=not closest.foes) - gain) - 1
        else:
            gain *= charge.chance()
        shot = target.toll(0.4 * own.kit.volley(target.kit, 0.0, target.shelter))
        behind = field.exposure(end, charge.route.facing)
        progress = field.progress(end) if field.errand else ZEAL * field.pull * own.kit.move
        value = gain + shot + progress - behind / 2 - field.peril(charge.route.path)
        if rear:
            return value, f"From the rear it encircles {target.unit}."
        if target.unit.site:
            return value, f"It storms {self.play.site(target.unit.site)}."
        why = (
            "is already fighting" if target.foes else "is a good match for it" if gain > 0 else "must be met"
        )
        return value, f"{target.unit} {why}."

    def _enter(self, enter: Enter) -> tuple[float, str]:
        field, site = self.field, enter.site
        value = field.worth(site.at, site, enter.floor) - self.parting_blow - field.peril((site.at,))
        value += max((clash(self.own, self.judge.troop(enemy)) for enemy in enter.charged), default=0.0)
        if field.errand and field.errand.site == site:
            return value, f"It moves to {field.errand.purpose}."
        return value - 0.01 * self.own.points, f"It is safer in {site}."

    def _manoeuvre(self) -> tuple[float, str] | None:
        own, can_charge = self.own, any(isinstance(o, Charge) for o in self.question.offers.values())
        near = (f.gain for f in self.field.foes if apart(own, f.troop) <= own.kit.move + own.kit.reach - 1)
        if can_charge or (gain := max(near, default=0.0)) <= 0:
            return None
        chance = float(control_of(self.play, self.unit, hard=True).chance)
        value = chance * (gain + self.field.pull * own.kit.move) + (1 - chance) * self._staying()
        return value, "An extra move brings a good charge within reach."

    def _moves(self, move: Move) -> Iterator[Plan]:
        field, unit, ways = self.field, self.unit, move.ways
        places = sorted(((field.worth(at), at) for at in self._free_places(move)), reverse=True)
        answers, clear = [], False
        for _, at in places[:TRIES]:
            answer = Answer(move.id, (at,), facing=field.facing(at))
            if not move.check(answer):
                answers.append(answer)
                clear = clear or at == places[0][1]
                if not field.peril(answer.path) + field.exposure(at, answer.facing or 0.0):
                    break
        if not clear:
            goals = [at for _, at in places[:1]] + [field.goal] * bool(field.pull)
            answers += filter(
                None, (move.towards(goal, field.facing(_short_of(unit, goal, ways.span))) for goal in goals)
            )
        if not unit.site and not move.check(
            turn := Answer(move.id, (unit.at,), facing=field.facing(unit.at))
        ):
            answers.append(turn)
        yield from map(self._moved, answers)

    def _free_places(self, move: Move) -> list[Point]:
        places = list(self._places(move))
        footings = move.ways.mover().footings(np.array(places).reshape(-1, 2))
        return [at for at, footing in zip(places, footings, strict=True) if footing >= 0]

    def _places(self, move: Move) -> Iterator[Point]:
        unit, field, ways, table = self.unit, self.field, move.ways, self.play.table
        way = bearing(unit.at, field.goal) if field.goal != unit.at else unit.body.facing
        radius, cost = unit.body.radius + unit.body.stretch, unit.groups * self.play.scale
        for turn, share in _STEPS:
            length = ways.span if unit.site else ways.allowance
            if has_arcs(self.play, unit):
                length -= cost * (ahead(unit.body, along(unit.at, way + turn, 1)) < 0)
                length -= cost * (abs(turn) >= 90 and not field.errand)
            if not turn and field.errand:
                length = min(length, distance(unit.at, field.goal))
            x, y = along(unit.at, way + turn, length * share)
            if length > 0:
                yield min(max(x, radius), table.right - radius), min(max(y, radius), table.bottom - radius)

    def _moved(self, answer: Answer) -> Plan:
        field, unit, end = self.field, self.unit, answer.path[-1]
        assert answer.facing is not None
        value = field.worth(end) - field.exposure(end, answer.facing) - self.parting_blow
        if end != unit.at:
            value -= field.peril(answer.path)
        if len(answer.path) > 1:
            # A way round an obstacle gains more ground than it seems to.
            value += max(0.0, 0.7 * field.pull * distance(unit.at, end) - field.progress(end))
        return Plan(value, answer, self._reason(end))

    def _reason(self, end: Point) -> str:
        field, quarry = self.field, self.field.quarry
        if distance(end, self.unit.at) < 0.1:
            return "It turns to keep the enemy out of its rear."
        if field.errand:
            return f"It moves to {field.errand.purpose}."
        if self.own.foes:
            return "It is losing this melee."
        if field.shot(end):
            return "It has a good shot from there."
        if quarry and field.progress(end) > 0:
            aim = "the rear of " * (field.aim != quarry.at)
            return (
                f"It makes for {aim}{quarry.unit}"
                + ", in step with the line" * (field.line is not None)
                + "."
            )
        return "It is in less danger there."


def _short_of(unit: Unit, goal: Point, most: float) -> Point:
    """About where a move towards `goal` ends."""
    return along(unit.at, bearing(unit.at, goal), min(most, distance(unit.at, goal)))
