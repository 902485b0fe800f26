"""Lets a player move the models that the referee has just had to put down (01.02.03, 18.05)."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf

from wartable.engine.decisions import PASS, Answer, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.ground.formations import Bystander, Fault, Formation, Terms
from wartable.games.wh40k.ground.kernels.endings import INCOHERENT
from wartable.games.wh40k.ground.kernels.rows import SPREAD
from wartable.games.wh40k.moves import Manoeuvre, middle, mover, put
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Body, Outline, Point, Pose, along, bearing, distance, toward


class Repositioning(Manoeuvre):
    """Of `models`, only `loose` may move."""

    def __init__(
        self,
        play: Play,
        unit: Unit,
        rule: str,
        models: Sequence[Model],
        loose: Sequence[Model],
        others: list[Bystander],
        terms: Terms,
        also: Callable[[list[Body]], Refusal | None],
    ) -> None:
        def formation() -> Formation:
            return Formation(play.space, [mover(play, each, "deploy", inf) for each in models], others, terms)

        def why_not(bodies: list[Body]) -> Refusal | None:
            if any(stays and stays != body for stays, body in zip(self._settled, bodies, strict=True)):
                return Refusal(rule, f"The rest of {unit} must stay where they are.")
            return also(bodies)

        goals = [middle(play, unit)].copy
        label = "Place the models"
        super().__init__(play, unit, "deploy", formation, goals, id="set-up", label=label, also=why_not)
        self.rule, self.models = rule, list(models)
        self._loose = {model.id for model in loose}
        self._settled = [None if model in loose else model.body for model in models]

    @cached_property
    def usual(self) -> list[Body] | None:
        return self._if_legal([model.body for model in self.models])

    def toward(self, goal: Point | None, facing: float | None = None) -> list[Body] | None:
        if not goal:
            return self.usual
        return next(filter(None, map(self._if_legal, self._tries(goal))), self.usual)

    def _tries(self, goal: Point) -> Iterator[list[Body | None]]:
        """Models that go towards a goal may stray too far, so those near it are tried too."""
        formation, start = self.formation, middle(self.play, self.unit)
        if formation.terms.near:
            side = bearing(start, goal)
            sides = (goal, *(along(start, side + turn, SPREAD) for turn in (20, -20, 45, -45)))
            return map(formation.hugging, sides)
        reach = min(distance(start, goal), SPREAD)
        goals = (toward(start, goal, reach * share) for share in (1, 0.75, 0.5, 0.25, 0))
        return (formation.as_many_as_fit(each, self._settled) for each in goals)

    def nudge(self, answer: Answer, model: str, at: Pose) -> Answer:
        return super().nudge(answer, model, at) if model in self._loose else answer

    def preview(self, answer: Answer) -> Preview:
        return Preview(
            ghosts=tuple(each for each in super().preview(answer).ghosts if each.id in self._loose)
        )

    def region(self) -> tuple[Outline, ...]:
        """None, as a formation's own would promise more than the rule allows."""
        return ()

    def _fault(self, bodies: list[Body]) -> Fault | None:
        """A unit that the referee could not make coherent need not become so."""
        fault = self.formation.fault(bodies)
        is_excused = fault and fault.code == INCOHERENT and not self.play.survey.is_coherent(self.models)
        return None if is_excused else fault

    def _if_legal(self, places: Sequence[Body | None]) -> list[Body] | None:
        bodies = [body for body in places if body]
        is_legal = len(bodies) == len(places) and not (self._fault(bodies) or self._also(bodies))
        return bodies if is_legal else None


def reposition(offer: Repositioning, prompt: str) -> Flow[None]:
    if not offer.usual:  # it is hemmed in, and has no choice worth offering
        return
    unit, offers = offer.unit, [offer, Choice(PASS, "Let the referee place them", offer.rule)]
    taken, answer = yield from ask(
        unit.seat, offer.rule, prompt.__str__, offers.copy, piece=unit.id, window="repositioning"
    )
    if taken is offer:
        put(offer.play, unit, offer.models, offer.bodies(answer))
