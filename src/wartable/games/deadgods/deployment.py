"""Choosing edges, deploying and rolling for initiative."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec import structs

from wartable.engine.decisions import Answer, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow, Offer, ask
from wartable.engine.lazy import cached_property
from wartable.engine.placing import Placing
from wartable.engine.rolloff import roll_off
from wartable.engine.scene import Mark
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.activation import next_round
from wartable.games.deadgods.features import piece
from wartable.games.deadgods.homes import Home, home
from wartable.games.deadgods.moments import DeploymentDepth
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, Model
from wartable.games.deadgods.travel import NO_FOOTING, mover_for
from wartable.table import TOLERANCE, Footing, Outline, Pose, distance, inches

DEPTH: Final = 3.0


def edge_step(play: Play) -> Flow[None]:
    state = play.state
    seat = yield from roll_off(play, "roll-off", "picks a side")
    offers = [TakeSide(play, side) for side in range(4)]
    taken, _ = yield from ask(
        seat, "home-edge", lambda: "Choose your side of the table.", lambda: offers, setup=True
    )
    opposite = (taken.side + 2) % 4
    state.homes = (opposite, taken.side) if seat else (taken.side, opposite)
    state.phase = "deployment"
    play.report("home-edge", "{} takes the {}.", play.side(seat), taken.home.name, seat=seat)


def deployment_step(play: Play) -> Flow[None]:
    state = play.state
    if state.turn is None:
        state.turn = yield from roll_off(play, "roll-off", "deploys first")
        return
    seat = state.turn if in_reserve(play, state.turn) else 1 - state.turn
    offer, answer = yield from ask(
        seat,
        "deployment",
        lambda: "Deploy a model in your zone.",
        lambda: [Deploy(play, model) for model in in_reserve(play, seat)],
        setup=True,
    )
    assert answer.pose
    model, at = offer.model, (answer.pose.x, answer.pose.y)
    forward = play.home(seat).depth_of(at) - BASE_RADIUS > DEPTH + TOLERANCE
    special = ABILITIES.modifiers(DeploymentDepth(play.rules(model))) if forward else []
    play.put(model, at, mover_for(play, model).footing(at))
    play.report(special[0].rule if special else "deployment", "{} deploys.", model, seat=seat)
    state.turn = 1 - seat
    if not in_reserve(play, 0) and not in_reserve(play, 1):
        state.phase, state.turn = "initiative", None


def initiative_step(play: Play) -> Flow[None]:
    play.state.last_to_activate = yield from roll_off(play, "initiative", "has the initiative")
    play.state.phase = "battle"
    next_round(play)


def in_reserve(play: Play, seat: int) -> list[Model]:
    return [model for model in play.state.models if model.seat == seat and model.where == "reserve"]


class TakeSide(Offer):
    group = "side"

    def __init__(self, play: Play, side: int) -> None:
        self.side, self.home = side, home(play.setup.size, side)
        self.id = f"side:{self.home.name.split()[0]}"

    def describe(self) -> Option:
        return Option(
            self.id, self.home.name.capitalize(), "home-edge", marks=(Mark("path", self.home.edge),)
        )


class Deploy(Placing):
    rule = "deployment"

    def __init__(self, play: Play, model: Model) -> None:
        self.id = self.group = f"deploy:{model.id}"
        self.play, self.model, self.home = play, model, play.home(model.seat)

    @cached_property
    def depth(self) -> float:
        depth = ABILITIES.value(DEPTH, DeploymentDepth(self.play.rules(self.model)))
        mover = mover_for(self.play, self.model)
        # Bases placed loosely can fill a corner.
        while all(isinstance(mover.footing((p.x, p.y)), Footing) for p in _grid(self.home, depth)):
            depth += 1
        return depth

    def describe(self) -> Option:
        detail = f"Within {inches(self.depth)} of your {'corner' if self.home.corner else 'edge'}"
        model = self.model
        return Option(
            self.id, model.name, self.rule, "place", piece=model.id, detail=detail, icon=model.member.profile
        )

    def spots(self) -> Iterator[Pose]:
        return iter(_grid(self.home, self.depth))

    def why_not(self, pose: Pose) -> Refusal | None:
        at = (pose.x, pose.y)
        footing = mover_for(self.play, self.model).footing(at)
        if footing is Footing.OFF_TABLE:
            return Refusal(self.rule, NO_FOOTING[footing].reason)
        if (away := self.home.depth_of(at) - BASE_RADIUS) > self.depth + TOLERANCE:
            reason = (
                f"That is {inches(away, 2)} from the {self.home.name}; the limit is {inches(self.depth)}."
            )
            return Refusal(self.rule, reason)
        return NO_FOOTING[footing] if isinstance(footing, Footing) else None

    def preview(self, answer: Answer) -> Preview:
        assert answer.pose
        ghost = structs.replace(self.model, x=answer.pose.x, y=answer.pose.y)
        return Preview(ghosts=(piece(self.play, ghost),))

    def region(self) -> tuple[Outline, ...]:
        xs, ys = zip(*self.home.zone(self.depth + BASE_RADIUS), strict=True)
        return self.legal_area(
            (min(xs), min(ys)), (max(xs), max(ys)), step=0.08 if self.home.corner else 0.16
        )


@lru_cache(maxsize=64)
def _grid(home: Home, depth: float) -> list[Pose]:
    """Places half an inch apart in a deployment zone, nearest to the middle of the table first."""
    steps = [n / 2 for n in range(1, int(home.centre[0] * 4))]
    inside = [(x, y) for x in steps for y in steps if home.depth_of((x, y)) - BASE_RADIUS <= depth]
    return [Pose(*point) for point in sorted(inside, key=lambda point: distance(point, home.centre))]
