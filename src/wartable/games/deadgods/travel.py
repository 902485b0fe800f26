"""What a path costs a model, and when it is legal. Full Movement and Charges share this."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from random import Random
from typing import TYPE_CHECKING, Final

from msgspec import Struct

from wartable.engine.decisions import Answer
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow, Spatial
from wartable.engine.lazy import cached_property
from wartable.engine.names import count
from wartable.engine.scene import Label, Mark
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.actions import Action, Activation
from wartable.games.deadgods.checks import REMEMBERED, Fighter
from wartable.games.deadgods.moments import RoughCost
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.situation import fighter
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.wounds import FALL, fall, fall_dice
from wartable.table import TOLERANCE, Footing, Gait, Path, Point, Trek, inches

if TYPE_CHECKING:
    from wartable.table.kernels import Floats
    from wartable.table.space import Mover

EXTRA_MOVE: Final = 3.0
DOUBLE: Final = 2.0

NO_FOOTING: Final = {
    Footing.OFF_TABLE: Refusal("carry-off", "The base must stay on the table."),
    Footing.ON_A_WALL: Refusal(
        "climbing", "A model cannot stand there: its base would be on a wall or a ledge."
    ),
    Footing.ON_A_MODEL: Refusal("other-models", "Its base would overlap another model's."),
    Footing.NEAR_ENEMY: Refusal("other-models", "Only a Charge may end touching an enemy."),
}


def mover_for(play: Play, model: Model, clearance: float = 0.0) -> "Mover":
    return play.cached((model.id, clearance), _mover, play, model, clearance)


def _mover(play: Play, model: Model, clearance: float) -> "Mover":
    gait = _gait(fighter(play, model), clearance)
    if clearance:
        return mover_for(play, model).going(gait)
    friends = [other for other in play.sides[model.seat] if other is not model]
    return play.space.mover(model.body, gait, friends, play.sides[1 - model.seat])


@lru_cache(maxsize=REMEMBERED)
def _gait(model: Fighter, clearance: float) -> Gait:
    rough = max(1.0, ABILITIES.value(DOUBLE, RoughCost(model.rules)))
    return Gait(rough, DOUBLE, FALL - TOLERANCE, clearance)


def jumping(mover: "Mover") -> "Mover | None":
    """How a model on a height gets about if climbing down costs too much."""
    return mover.but(free_drop=inf) if mover.body.z >= FALL - TOLERANCE else None


def allowance(play: Play, model: Model, boosted: bool = False) -> float:
    return play.house.profiles[model.member.profile].move / (2 if model.relic else 1) + EXTRA_MOVE * boosted


class Journey(Struct, frozen=True):
    trek: Trek
    cost: float
    climbed: float  # up and down
    falls: tuple[float, ...]
    footing: float | Footing  # at its end


class Travel(Action, Spatial):
    """An action that moves the model. A `boosted` one spends Momentum to go further."""

    rule: str
    clearance = TOLERANCE
    default: Path = ()  # the referee's path, where the action has a goal of its own
    _latest: tuple[Path, Journey] | None = None

    def __init__(self, activation: Activation, id: str, stride: float, boosted: bool) -> None:
        """`stride` is the model's move without Momentum."""
        Action.__init__(self, activation, f"{id}+momentum" if boosted else id)
        self.boosted, self.limit = boosted, stride + EXTRA_MOVE if boosted else stride

    @cached_property
    def mover(self) -> "Mover":
        return mover_for(self.play, self.model, self.clearance)

    def route(self, goals: "Sequence[Point] | Floats", start: Point | None = None) -> Path:
        """A path within the limit, which jumps off a height only if it has to."""
        path = self.mover.route(goals, self.limit, start)
        if not path and (jumper := jumping(self.mover)):
            return jumper.route(goals, self.limit, start)
        return path

    def journey(self, path: Path) -> Journey:
        """A path is looked at when it is chosen, checked and taken, so the latest is kept."""
        if (latest := self._latest) is None or latest[0] != path:
            latest = self._latest = (path, self._journey(path))
        return latest[1]

    def _journey(self, path: Path) -> Journey:
        mover = self.mover
        trek = mover.measure(path)
        climbed, falls = trek.climbed, []
        cost = trek.length + trek.rough * (mover.gait.rough - 1) + climbed * DOUBLE
        for drop in sorted(filter(fall_dice, trek.drops), reverse=True) if trek.drops else ():
            if cost + drop * DOUBLE <= self.limit + TOLERANCE:
                cost, climbed = cost + drop * DOUBLE, climbed + drop
            else:
                falls.append(drop)
        return Journey(trek, cost, climbed, tuple(falls), mover.footing(path[-1]))

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, answer.path or self.default)

    def sample(self, random: Random) -> Answer:
        return Answer(self.id, self.default)

    def check(self, answer: Answer) -> Refusal | None:
        if not answer.path:
            return Refusal(self.rule, "This move needs a path.")
        journey = self.journey(answer.path)
        if journey.trek.meets_enemy:
            return Refusal("other-models", "This path goes through an enemy.")
        if journey.trek.meets_sheer:
            return Refusal("climbing", "This path crosses terrain that cannot be climbed.")
        if journey.cost > self.limit + TOLERANCE:
            mover = "a carrier" if self.model.relic else str(self.model)
            reason = f"This path costs {inches(journey.cost, 2)}; {mover} moves {inches(self.limit)}."
            return Refusal("carrying" if self.model.relic else self.rule, reason)
        # The table is convex, so a path stays on it if its points do.
        for point in answer.path[:-1]:
            if not self.mover.is_on_table(point):
                return NO_FOOTING[Footing.OFF_TABLE]
        footing = journey.footing
        if footing >= 0 or (footing is Footing.NEAR_ENEMY and answer.path == (self.model.at,)):
            return None  # one that is touching already may stay
        return NO_FOOTING[Footing(int(footing))]

    def go(self, path: Path, template: str, *values: object) -> Flow[None]:
        """Makes the move. `template` takes the model, the distance and then `values`."""
        play, model, journey = self.play, self.model, self.journey(path)
        if self.boosted:
            model.momentum -= 1
            play.report("extra-move", "{} spends 1 Momentum for 3″ more.", model, seat=model.seat)
        cue, slowed = Cue("move", model.id, ((model.x, model.y), *path)), self.slowed(journey)
        # The one legal end with no footing is where the model stands already.
        play.put(model, path[-1], model.z if journey.footing < 0 else journey.footing)
        length = inches(journey.trek.length) if play.narrator else ""
        play.report(self.rule, template, model, length, *values, seat=model.seat, cue=cue)
        for label in slowed:
            play.report(label.rule or self.rule, "{}.", label.text, seat=model.seat)
        for height in journey.falls:
            yield from fall(play, model, height)

    def slowed(self, journey: Journey) -> list[Label]:
        labels = []
        if (rough := journey.trek.rough) >= 0.05:
            if eased := ABILITIES.modifiers(RoughCost(self.play.rules(self.model))):
                labels.append(Label(f"{inches(rough)} of rough terrain costs nothing extra", eased[0].rule))
            else:
                labels.append(Label(f"{inches(rough)} of rough terrain costs double", "rough"))
        if journey.climbed:
            labels.append(Label(f"{inches(journey.climbed, 2)} of climbing costs double", "climbing"))
        return labels

    def explain(self, path: Path) -> list[Label]:
        journey = self.journey(path)
        rule = "carrying" if self.model.relic else self.rule
        labels = [Label(f"{inches(journey.cost)} of {inches(self.limit)}", rule), *self.slowed(journey)]
        if self.boosted:
            labels.append(Label("Spends 1 Momentum", "extra-move", "momentum", "warn"))
        if warning := self.fall_warning(path):
            labels.append(Label(warning, "falling", tone="bad"))
        return labels

    def fall_warning(self, path: Path) -> str:
        dice = sum(map(fall_dice, self.journey(path).falls))
        return f"Jumps down, for {count(dice, 'Defence roll')}." if dice else ""

    def trace(self, path: Path) -> Mark:
        return Mark("path", (self.model.at, *path))
