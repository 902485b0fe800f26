"""Claiming and dropping relics."""

from math import cos, sin, tau
from typing import Final

from wartable.engine.decisions import Answer, Barred, Option
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.games.deadgods.actions import Action, Activation
from wartable.games.deadgods.checks import claim_check
from wartable.games.deadgods.rolls import Check, roll_under
from wartable.games.deadgods.situation import fighter
from wartable.games.deadgods.state import BASE_RADIUS, RELIC_RADIUS, Relic
from wartable.games.deadgods.wounds import let_go
from wartable.table import Point, inches

# More than the gap that a move must leave, or an enemy standing right on a relic would keep it from everyone.
TOUCHING: Final = 0.05


def claim_on(activation: Activation, relic: Relic) -> "Claim | Barred":
    model = activation.model
    apart = activation.play.space.gap(model.body, relic.body)
    if not model.relic and apart <= TOUCHING:
        return Claim(activation, relic)
    reason = "already carries one" if model.relic else f"is {inches(apart, 2)} from touching it"
    return Barred(f"claim:{relic.id}", "Claim", Refusal("claim", f"{model} {reason}."), relic.id)


def rim_of(relic: Relic) -> list[Point]:
    """Places that touch a relic, and are clear of a model standing right on it."""
    radius, angles = BASE_RADIUS + RELIC_RADIUS + TOUCHING / 2, (n * tau / 24 for n in range(24))
    return [(relic.x + radius * cos(angle), relic.y + radius * sin(angle)) for angle in angles]


class Claim(Action):
    group = "claim"

    def __init__(self, activation: Activation, relic: Relic) -> None:
        super().__init__(activation, f"claim:{relic.id}")
        self.relic = relic

    def needs(self) -> Check:
        return claim_check(fighter(self.play, self.model))

    def describe(self) -> Option:
        check = self.needs()
        return Option(
            self.id,
            "Claim the relic",
            "claim",
            piece=self.model.id,
            target=self.relic.id,
            chance=float(check.chance),
            chance_of="to pick up",
            detail="Carrying it halves Move",
            icon="relic",
            working=(check.working(),),
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, model = self.play, self.model
        self.activation.spend()
        if (yield from roll_under(play, model, self.needs, "to claim the relic")):
            play.state.relics = tuple(relic for relic in play.state.relics if relic.id != self.relic.id)
            model.relic = self.relic.id
            cue = Cue("pulse", model.id)
            play.report("carrying", "{} picks up the relic.", model, seat=model.seat, tone="good", cue=cue)
        else:
            play.report("claim", "The relic stays where it is.", seat=model.seat)


class Drop(Action):
    group = "drop"

    def __init__(self, activation: Activation) -> None:
        super().__init__(activation, "drop")

    def describe(self) -> Option:
        return Option(self.id, "Drop the relic", "drop", detail="Free", icon="relic")

    def perform(self, answer: Answer) -> Flow[None]:
        let_go(self.play, self.model)
        yield from ()
