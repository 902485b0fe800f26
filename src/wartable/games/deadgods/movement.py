"""Full Movement, and carrying a relic off."""

from collections.abc import Iterator
from math import cos, inf, sin, sqrt, tau
from random import Random

from wartable.engine.decisions import Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.actions import Activation
from wartable.games.deadgods.moments import WentOutOfAction
from wartable.games.deadgods.outlook import outlook
from wartable.games.deadgods.relics import rim_of
from wartable.games.deadgods.state import BASE_RADIUS, RELIC_RADIUS
from wartable.games.deadgods.travel import Travel, allowance
from wartable.games.deadgods.victory import loses_by_leaving, set_score
from wartable.table import TOLERANCE, Footing, Outline, Path, Point, Pose, distance, inches, toward


def moves(activation: Activation, stride: float) -> list[Travel]:
    if activation.planted:
        return []
    found: list[Travel] = [FullMovement(activation, "move", stride, False)]
    if activation.model.momentum:
        found.append(FullMovement(activation, "move", stride, True))
    return [*_ways_off(activation), *found] if activation.model.relic else found


def barred_moves(activation: Activation) -> Iterator[Barred]:
    model = activation.model
    if activation.planted:
        reason = f"{model} used Full Fire without the +1 for moving, and so gave up Full Movement."
        yield Barred("move", "Move", Refusal("moving-fire", reason))
        return
    if model.relic and not _ways_off(activation):
        left = inches(activation.play.home(model.seat).away(model.at) - BASE_RADIUS)
        reason = f"Its home edge is {left} away, which is more than one move."
        yield Barred("carry-off", "Carry the relic off", Refusal("carry-off", reason))
    if not model.momentum:
        yield Barred("move+momentum", "Move 3″ more", Refusal("extra-move", f"{model} has no Momentum left."))


def _ways_off(activation: Activation) -> list["CarryOff"]:
    boosts = (False, True) if activation.model.momentum else (False,)
    reachable = [way for boosted in boosts if (way := CarryOff(activation, boosted)).default]
    for way in reachable[1:]:
        way.minor = True
    return reachable


class FullMovement(Travel):
    rule, group = "full-movement", "move"

    def describe(self) -> Option:
        return Option(
            self.id,
            f"Move {inches(self.limit)}",
            "extra-move" if self.boosted else self.rule,
            "move",
            ready=False,
            piece=self.model.id,
            detail="Costs 1 Momentum" if self.boosted else "",
            icon="momentum" if self.boosted else "move",
            spends=self.boosted,
        )

    def perform(self, answer: Answer) -> Flow[None]:
        self.activation.spend()
        self.activation.moved = True
        yield from self.go(answer.path, "{} moves {}.")

    def towards(self, goal: Point, via: Path = ()) -> Path:
        """As far as the model can get along the way to `goal`."""
        mover = self.mover
        path: Path = ()
        for point in (*via, mover.nearest_footing(goal)):
            start = path[-1] if path else None
            path += self.route([point], start) or mover.route([point], start=start) or (point,)
        if self.check(Answer(self.id, path)) is None:
            return path
        # A model on a height is better served by a jump than by stopping at the ledge.
        jumping = mover.but(free_drop=inf).furthest(path, self.limit)
        return jumping if self.check(Answer(self.id, jumping)) is None else (self.model.at,)

    def fit(self, at: Pose, via: Path) -> Answer:
        return Answer(self.id, self.towards(self._meant((at.x, at.y)), via))

    def _meant(self, at: Point) -> Point:
        """A drop on a relic that has a model on it means touching it, where there is barely room."""
        if isinstance(self.mover.footing(at), Footing):
            aim = toward(at, self.model.at, TOLERANCE)  # so that a drop on its centre means the near side
            for relic in self.play.state.relics:
                if distance(at, relic.at) <= BASE_RADIUS + RELIC_RADIUS:
                    free = [p for p in rim_of(relic) if not isinstance(self.mover.footing(p), Footing)]
                    return min(free, key=lambda p: distance(p, aim), default=at)
        return at

    def sample(self, random: Random) -> Answer:
        for _ in range(20):
            length, angle = self.limit * sqrt(random.random()), random.random() * tau
            goal = (self.model.x + length * cos(angle), self.model.y + length * sin(angle))
            if not isinstance(self.mover.footing(goal), Footing) and (path := self.route([goal])):
                return Answer(self.id, path)
        return Answer(self.id, (self.model.at,))

    def preview(self, answer: Answer) -> Preview:
        end = answer.path[-1]
        labels, marks = outlook(self.activation, end, self.mover.but(clearance=0.0).footing(end))
        return Preview((*self.explain(answer.path), *labels), (self.trace(answer.path), *marks))

    def region(self) -> tuple[Outline, ...]:
        return self.mover.but(free_drop=inf).reach(self.limit)


class CarryOff(Travel):
    """A Full Movement that reaches the home edge, and leaves."""

    rule = group = "carry-off"
    minor = False

    def __init__(self, activation: Activation, boosted: bool) -> None:
        super().__init__(activation, "carry-off", allowance(activation.play, activation.model), boosted)
        self.home, (x, y) = self.play.home(self.model.seat), self.model.at
        if self.home.away((x, y)) <= self.limit + BASE_RADIUS + TOLERANCE:
            beside = [(x + n / 4, y) for n in range(-24, 25)] + [(x, y + n / 4) for n in range(-24, 25)]
            exits = dict.fromkeys(self.home.nearest(point, BASE_RADIUS) for point in beside)
            free = [point for point in exits if not isinstance(self.mover.footing(point), Footing)]
            self.default = ((x, y),) if self._at_edge((x, y)) else self.route(free)

    def describe(self) -> Option:
        loses = loses_by_leaving(self.play, self.model)
        return Option(
            self.id,
            "Carry the relic off",
            self.rule,
            "move",
            piece=self.model.id,
            detail="Scores it, and the model leaves" + ". Costs 1 Momentum" * self.boosted,
            warning="This is your last model: leaving loses the game."
            if loses
            else self.fall_warning(self.default),
            icon="relic",
            minor=self.minor,
            spends=self.boosted,
            marks=(self.trace(self.default),),
        )

    def check(self, answer: Answer) -> Refusal | None:
        if refusal := super().check(answer):
            return refusal
        if not self._at_edge(answer.path[-1]):
            short = inches(self.home.away(answer.path[-1]) - BASE_RADIUS, 2)
            return Refusal(self.rule, f"This path ends {short} short of the home edge.")
        return None

    def perform(self, answer: Answer) -> Flow[None]:
        play, model = self.play, self.model
        self.activation.spend(last=True)
        yield from self.go(answer.path, "{} moves {} to the edge.")
        model.relic = None
        set_score(play, model.seat, play.state.scored[model.seat] + 1)
        play.lift(model, scored=True)
        text = "{} carries a relic off. The score is {}–{}."
        play.report(self.rule, text, model, *play.state.scored, seat=model.seat, tone="good")
        yield from ABILITIES.announce(play, WentOutOfAction(model), play.rules(model))

    def fit(self, at: Pose, via: Path) -> Answer | None:
        # Not for a model that would lose by it: that takes the button, with its warning.
        size = self.play.setup.size
        point = (min(max(at.x, 0), size), min(max(at.y, 0), size))
        meant = self.home.away(point) < BASE_RADIUS and not loses_by_leaving(self.play, self.model)
        return Answer(self.id, self.default) if meant else None

    def preview(self, answer: Answer) -> Preview:
        scores = Label("Carries the relic off", self.rule, "relic", "good")
        return Preview((scores, *self.explain(answer.path)), (self.trace(answer.path),))

    def _at_edge(self, at: Point) -> bool:
        return self.home.away(at) <= BASE_RADIUS + TOLERANCE
