"""Lets a player move the models that the referee has just had to put down (01.02.03, 18.05)."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import inf
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.ground.formations import Bystander, Formation, Terms
from wartable.games.wh40k.ground.kernels.rows import SPREAD
from wartable.games.wh40k.moves import Manoeuvre, middle, mover, put
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Body, Outline, Point, distance, toward

WINDOW: Final = "repositioning"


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
        super().__init__(play, unit, "deploy", formation, goals, id="set-up", label="Set up", also=why_not)
        self.rule, self.models = rule, list(models)
        self._settled = [None if model in loose else model.body for model in models]

    @cached_property
    def usual(self) -> list[Body] | None:
        return self._if_legal([model.body for model in self.models])

    def toward(self, goal: Point | None, facing: float | None = None) -> list[Body] | None:
        if not goal:
            return self.usual
        if self.formation.terms.near:
            return self._if_legal(self.formation.hugging(goal))
        # Models that string out towards a goal may stray from the rest, so nearer ones are tried too.
        start = middle(self.play, self.unit)
        reach = min(distance(start, goal), SPREAD)
        goals = (toward(start, goal, reach * share) for share in (1, 0.75, 0.5, 0.25, 0))
        tries = (self._if_legal(self.formation.as_many_as_fit(each, self._settled)) for each in goals)
        return next(filter(None, tries), None)

    def region(self) -> tuple[Outline, ...]:
        """A formation's own knows nothing of the models that stay."""
        return () if any(self._settled) else super().region()

    def _if_legal(self, places: Sequence[Body | None]) -> list[Body] | None:
        bodies = [body for body in places if body]
        is_legal = len(bodies) == len(places) and not (self.formation.fault(bodies) or self._also(bodies))
        return bodies if is_legal else None


def reposition(offer: Repositioning, prompt: str) -> Flow[None]:
    if not offer.usual:  # the unit is out of coherency as it stands, or is hemmed in
        return
    unit, offers = offer.unit, [offer, Choice(PASS, "As the referee proposes", offer.rule)]
    taken, answer = yield from ask(
        unit.seat, offer.rule, prompt.__str__, offers.copy, piece=unit.id, window=WINDOW
    )
    if taken is offer:
        put(offer.play, unit, offer.models, offer.bodies(answer))
