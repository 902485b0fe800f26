"""Charges, melee attacks and push-back."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import dist
from typing import Final

from wartable.engine.decisions import Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.actions import Activation
from wartable.games.deadgods.checks import (
    REMEMBERED,
    Facts,
    Fighter,
    battle_check,
    blow_chance,
    defence_check,
)
from wartable.games.deadgods.moments import FIRST_ACTION, NEAR_RELIC
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rolls import Check, roll_under
from wartable.games.deadgods.situation import fighter, near_relic
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.travel import EXTRA_MOVE, Travel, allowance, jumping, mover_for
from wartable.games.deadgods.victory import wipe_out_warning
from wartable.games.deadgods.wounds import defend, fall, fall_dice
from wartable.table import TOLERANCE, Body, Footing, Gait, Path, Point, Pose, distance, inches, toward

PUSH: Final = 1.0
TOPPLE: Final = 1.0  # how much further a model may go to clear a ledge
_PUSHED: Final = Gait()


def charges_at(activation: Activation, target: Model, stride: float) -> list["Charge"]:
    play, model = activation.play, activation.model
    plain = way_to_charge(play, model, target, stride)
    charges = [Charge(activation, target, plain, stride, False)] if plain else []
    if model.momentum and (path := plain or way_to_charge(play, model, target, stride + EXTRA_MOVE)):
        charges.append(Charge(activation, target, path, stride, True, bool(plain)))
    return charges


def barred_charge(play: Play, model: Model, target: Model) -> Iterator[Barred]:
    stride, longest = allowance(play, model), allowance(play, model, boosted=model.momentum > 0)
    if not way_to_charge(play, model, target, stride):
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
    path = mover.approach(target, limit)
    return jumper.approach(target, limit) if not path and (jumper := jumping(mover)) else path


class Charge(Travel):
    rule = group = "charge"
    clearance = 0.0

    def __init__(
        self,
        activation: Activation,
        target: Model,
        path: Path,
        stride: float,
        boosted: bool,
        minor: bool = False,
    ) -> None:
        Travel.__init__(self, activation, f"charge:{target.id}", stride, boosted)
        self.target, self.default, self.minor = target, path, minor

    def chance(self, at: Point | None = None) -> float:
        """To wound, if the Charge ends `at` or else where the referee would end it."""
        return blow_chance(*self._blow(at or self.default[-1]))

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
            chance=self.chance(),
            chance_of="to wound",
            detail=f"{cost}, costs 1 Momentum" if self.boosted else f"{cost}, ends activation",
            warning=f"{wipe_out_warning(self.play, self.target)} {self.fall_warning(self.default)}".strip(),
            icon="momentum" if self.boosted else "charge",
            minor=self.minor,
            spends=self.boosted,
            working=(
                battle_check(*self._blow(end)).working(),
                defence_check(fighter(self.play, self.target)).working(),
            ),
            marks=(self.trace(self.default),),
        )

    def check(self, answer: Answer) -> Refusal | None:
        if refusal := super().check(answer):
            return refusal
        end = Body(*answer.path[-1], self.journey(answer.path).footing, BASE_RADIUS, MODEL_HEIGHT)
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

    def _blow(self, at: Point) -> tuple[Fighter, Fighter, Facts]:
        return _blow(self.play, self.model, self.target, (*at, self.target.z), self.activation.taken == 0)


def strike(play: Play, attacker: Model, target: Model, first_action: bool) -> Flow[None]:
    def check() -> Check:
        return battle_check(
            *_blow(play, attacker, target, (attacker.x, attacker.y, attacker.z), first_action)
        )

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
        m for m in play.on_table() if dist(at, (m.x, m.y)) <= near and m is not target and m is not attacker
    ]
    mover = play.space.mover(target.body, _PUSHED, enemies=others)
    # Past a ledge it topples on until its base is clear of the wall.
    for extra in range(21):
        end = toward(at, attacker_at, -PUSH - TOPPLE * extra / 20)
        trek, footing = mover.measure((end,)), mover.footing(end)
        if trek.climbed or trek.meets_enemy or trek.meets_sheer:
            return None
        if footing is not Footing.ON_A_WALL:
            return None if footing < 0 else Body(*end, footing, BASE_RADIUS, MODEL_HEIGHT)
    return None


def _blow(
    play: Play, attacker: Model, target: Model, standing: tuple[float, float, float], first_action: bool
) -> tuple[Fighter, Fighter, Facts]:
    """What the checks take."""
    own, other = fighter(play, attacker), fighter(play, target)
    near = _minds_relics(own, other) and (
        own.carrying or near_relic(play, Body(*standing, BASE_RADIUS, MODEL_HEIGHT))
    )
    return own, other, _blow_facts(first_action, near)


@lru_cache(maxsize=REMEMBERED)
def _minds_relics(attacker: Fighter, target: Fighter) -> bool:
    return ABILITIES.reads(NEAR_RELIC, attacker.rules) or ABILITIES.reads(NEAR_RELIC, target.rules)


@cache
def _blow_facts(first_action: bool, near_relic: bool) -> Facts:
    return frozenset([FIRST_ACTION] * first_action + [NEAR_RELIC] * near_relic)
