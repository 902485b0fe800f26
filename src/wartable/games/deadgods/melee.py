"""Charges, melee attacks and push-back."""

from collections.abc import Iterator
from math import dist
from typing import Final

from msgspec import structs

from wartable.engine.decisions import Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.actions import Activation
from wartable.games.deadgods.checks import battle_check, defence_check, to_wound
from wartable.games.deadgods.moments import FIRST_ACTION, NEAR_RELIC
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Check, roll_under
from wartable.games.deadgods.situation import fighter, near_relic
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.travel import Travel, allowance, mover_for, route
from wartable.games.deadgods.victory import wipe_out_warning
from wartable.games.deadgods.wounds import defend, fall, fall_dice
from wartable.table import TOLERANCE, Body, Footing, Gait, Path, Point, Pose, distance, inches, toward

PUSH: Final = 1.0
TOPPLE: Final = 1.0  # how much further a model may go to clear a ledge


def charges_at(activation: Activation, target: Model, explain: bool) -> Iterator["Charge | Barred"]:
    play, model = activation.play, activation.model
    stride, longest = allowance(play, model), allowance(play, model, boosted=model.momentum > 0)
    plain = way_to_charge(play, model, target, stride)
    if plain:
        yield Charge(activation, target, plain, boosted=False)
    if model.momentum and (path := plain or way_to_charge(play, model, target, longest)):
        yield Charge(activation, target, path, boosted=True, minor=bool(plain))
    if explain and not plain:
        reason = f"No path of {inches(stride)} or less brings {model} into contact with {target}."
        if (apart := distance(model.at, target.at) - 2 * BASE_RADIUS) > longest + TOLERANCE:
            reason = f"{target} is {inches(apart)} away; {model} can charge {inches(longest)}."
        yield Barred(f"charge:{target.id}", "Charge", Refusal("charge", reason), target.id)


def way_to_charge(play: Play, model: Model, target: Model, limit: float) -> Path:
    """Empty if there is none within `limit`."""
    apart = distance((model.x, model.y), (target.x, target.y)) - 2 * BASE_RADIUS
    if apart > limit + TOLERANCE:
        return ()
    if apart <= 2 * TOLERANCE and play.space.within(model.body, target.body, 0):
        return (model.at,)
    mover = mover_for(play, model)
    return route(mover, mover.contacts(target.body), limit)


class Charge(Travel):
    rule = "charge"
    clearance = 0.0

    def __init__(
        self, activation: Activation, target: Model, path: Path, boosted: bool, minor: bool = False
    ) -> None:
        super().__init__(activation, f"charge:{target.id}", "charge", boosted)
        self.target, self.default, self.minor = target, path, minor

    def battle(self, at: Point) -> Check:
        """The roll to hit, if the Charge ends `at`."""
        return _battle(self.play, self.model, self.target, self._body(at), self.activation.taken == 0)

    def chance(self, at: Point) -> float:
        return to_wound(self.battle(at), defence_check(fighter(self.play, self.target)))

    def describe(self) -> Option:
        end = self.default[-1]
        cost = inches(self.journey(self.default).cost)
        return Option(
            self.id,
            "Charge",
            self.rule,
            "move",
            piece=self.model.id,
            target=self.target.id,
            chance=self.chance(end),
            chance_of="to wound",
            detail=f"{cost}, costs 1 Momentum" if self.boosted else f"{cost}, ends activation",
            warning=f"{wipe_out_warning(self.play, self.target)} {self.fall_warning(self.default)}".strip(),
            icon="momentum" if self.boosted else "charge",
            minor=self.minor,
            spends=self.boosted,
            working=(self.battle(end).working(), defence_check(fighter(self.play, self.target)).working()),
            marks=(self.trace(self.default),),
        )

    def check(self, answer: Answer) -> Refusal | None:
        if refusal := super().check(answer):
            return refusal
        end = structs.replace(self._body(answer.path[-1]), z=self.mover.footing(answer.path[-1]))
        if (short := self.play.space.gap(end, self.target.body)) > TOLERANCE:
            reason = (
                f"A Charge must end in base contact; this one ends {inches(short, 2)} from {self.target}."
            )
            return Refusal(self.rule, reason)
        return None

    def perform(self, answer: Answer) -> Flow[None]:
        first = self.activation.taken == 0
        self.activation.spend(last=True)
        yield from self.go(answer.path, "{} charges {} into {}.", self.target)
        yield from strike(self.play, self.model, self.target, first)

    def fit(self, at: Pose, via: Path) -> Answer | None:
        if distance((at.x, at.y), self.target.at) > 2.5 * BASE_RADIUS:
            return None
        # Dropped on the target itself, the model takes the shortest way; beside it, that side.
        beside = distance((at.x, at.y), self.target.at) > BASE_RADIUS
        side = self.mover.contacts(self.target.body, facing=(at.x, at.y))[:1]
        return Answer(self.id, (beside and self.route(side)) or self.default)

    def preview(self, answer: Answer) -> Preview:
        end = answer.path[-1]
        labels = [Label(f"Charge: {self.chance(end):.0%} to wound", "melee", "charge", "good")]
        landing = pushed_to(self.play, self.target, self.model, end)
        if landing and fall_dice(drop := self.target.z - landing.z):
            labels.append(Label(f"Pushes it off, to fall {inches(drop)}", "push", tone="good"))
        return Preview((*labels, *self.explain(answer.path)), (self.trace(answer.path),))

    def _body(self, at: Point) -> Body:
        return Body(at[0], at[1], self.target.z, BASE_RADIUS, MODEL_HEIGHT)


def strike(play: Play, attacker: Model, target: Model, first_action: bool) -> Flow[None]:
    def check() -> Check:
        return _battle(play, attacker, target, attacker.body, first_action)

    hit = yield from roll_under(play, attacker, check, "to hit", against=target)
    cue, text = (
        Cue("strike", attacker.id, (attacker.at, target.at)),
        "{} hits {}." if hit else "{} misses {}.",
    )
    play.report("melee", text, attacker, target, seat=attacker.seat, cue=cue)
    drop = push_back(play, target, attacker)
    if hit:
        yield from defend(play, target)
    yield from fall(play, target, drop)


def push_back(play: Play, target: Model, attacker: Model) -> float:
    """Returns how far the target drops."""
    landing = pushed_to(play, target, attacker, attacker.at)
    if landing is None:
        target.pushed_by = attacker.id
        play.report("push", "{} has no room to be pushed back, and is marked.", target, seat=target.seat)
        return 0.0
    cue, drop = Cue("move", target.id, (target.at, landing.at)), target.z - landing.z
    play.put(target, landing.at, landing.z)
    play.report("push", "{} is pushed back.", target, seat=target.seat, cue=cue)
    return drop


def pushed_to(play: Play, target: Model, attacker: Model, attacker_at: Point) -> Body | None:
    """Where a push would leave the target, or None if something stops it."""
    at, near = target.at, PUSH + TOPPLE + 2 * BASE_RADIUS  # no other could be in the way
    others = [
        m.body
        for m in play.on_table()
        if m is not target and m is not attacker and dist(at, (m.x, m.y)) <= near
    ]
    mover = play.space.mover(target.body, Gait(), enemies=others)
    # Past a ledge it topples on until its base is clear of the wall.
    for extra in range(21):
        end = toward(target.at, attacker_at, -PUSH - TOPPLE * extra / 20)
        trek, footing = mover.measure((end,)), mover.footing(end)
        if trek.climbed or trek.meets_enemy or trek.meets_sheer:
            return None
        if footing is not Footing.ON_A_WALL:
            return (
                None
                if isinstance(footing, Footing)
                else structs.replace(target.body, x=end[0], y=end[1], z=footing)
            )
    return None


def _battle(play: Play, attacker: Model, target: Model, standing: Body, first_action: bool) -> Check:
    own, other = fighter(play, attacker), fighter(play, target)
    matters = ABILITIES.reads(NEAR_RELIC, own.rules) or ABILITIES.reads(NEAR_RELIC, other.rules)
    near = matters and (own.carrying or near_relic(play, standing))
    facts = frozenset([FIRST_ACTION] * first_action + [NEAR_RELIC] * near)
    return battle_check(own, other, facts)
