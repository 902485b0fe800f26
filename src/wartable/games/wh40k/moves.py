"""Moving and setting up a whole unit (03)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from math import inf, isfinite
from random import Random
from typing import Final

from msgspec.structs import replace

from wartable.engine.decisions import Answer, Option, Preview, Stance
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow, Spatial
from wartable.engine.scene import Label, Mark
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import ability, all_have, any_has, move_of, number
from wartable.games.wh40k.abilities.moments import Moved, MoveKind
from wartable.games.wh40k.display.pieces import piece_of
from wartable.games.wh40k.ground.formations import Bystander, Fault, Formation, Mover, Terms
from wartable.games.wh40k.ground.kernels import endings, rows
from wartable.games.wh40k.ground.terrain import STOREY
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.sight import is_nimble
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Body, Outline, Path, Point, Pose, distance, inches

ENGAGEMENT: Final = rows.ENGAGEMENT
LOW_WALL: Final = 2.0
WALKER_STEP: Final = 4.0
SKIES_COST: Final = 2
OVERSIZED: Final = "oversized"  # held by a unit that was too big for its deployment zone (03.02.02)
SET_UPS: Final = ("deploy", "ingress", "disembark")
_WARDS: Final = {"advance": permits.NO_ADVANCE_WITHIN, "ingress": permits.NO_ARRIVAL_WITHIN}
_RULES: Final = {
    "normal": "normal-move",
    "advance": "advance",
    "fall-back": "fall-back",
    "charge": "charge-move",
    "pile-in": "pile-in",
    "consolidate": "consolidation",
    "surge": "surge",
    "scout": "scouts",
    "ingress": "ingress",
    "disembark": "disembark",
    "deploy": "deployment",
}
# With no rule of its own, a fault cites the move's.
_FAULTS: Final = {
    endings.OFF_TABLE: ("moving", "{} would be off the table."),
    endings.IN_A_WALL: ("terrain-movement", "{} would end inside a terrain feature."),
    endings.NO_FLOOR: ("terrain-movement", "{} has no floor there that it may stand on."),
    endings.ON_A_MODEL: ("moving", "{} would end on another model."),
    endings.TOO_NEAR: ("", "{} would end too near an enemy."),
    endings.OUTSIDE: ("", "{} would not be wholly in the zone."),
    endings.FORBIDDEN: ("", "{} would be too near the enemy's deployment zone."),
    endings.FAR_FROM_EDGE: ("", "{} would be too far from the table's edge."),
    endings.ADRIFT: ("", "{} would be too far from the transport."),
    endings.TOO_FAR: ("", "{} cannot get there: it may move {reach}."),
    endings.IS_PINNED: ("", "{} touches an enemy, and so cannot move."),
    endings.NO_NEARER: ("", "{} must end nearer its target."),
    endings.LEAVES_FIGHT: ("", "{} must stay engaged with each unit that it is engaged with."),
    endings.INCOHERENT: ("coherency", "The unit would not be in coherency."),
    endings.SHIRKS: ("", "{} could get closer to its target, and so it must."),
    endings.MISSES_TARGET: ("", "The unit must end engaged with each of its targets."),
}


def is_aircraft(play: Play, unit: Unit) -> bool:
    return "AIRCRAFT" in play.keywords(unit)


def can_fly(play: Play, unit: Unit) -> bool:
    return "FLY" in play.keywords(unit)


def skies_cost(play: Play, unit: Unit) -> int:
    return 0 if all_have(play, unit, "hover") else SKIES_COST


def middle(play: Play, unit: Unit) -> Point:
    bodies = [model.body for model in play.models(unit)] or [play.model(unit.models[0]).body]
    return sum(body.x for body in bodies) / len(bodies), sum(body.y for body in bodies) / len(bodies)


def mover(
    play: Play, model: Model, kind: MoveKind, reach: float, skies: bool = False, mobile: bool = False
) -> Mover:
    miniature = play.miniature(model)
    if kind not in SET_UPS and not miniature.characteristics.move:
        reach = 0
    flies = skies and "FLY" in miniature.keywords
    step = inf if mobile else _step(play, model, kind)
    return Mover(model.body, max(0.0, reach), step, flies, may_climb(play, model))


def may_climb(play: Play, model: Model) -> bool:
    """Whether it may stand above the ground (13.06)."""
    return is_nimble(play, model) or not play.miniature(model).keywords.isdisjoint(("FLY", "MONSTER"))


def _step(play: Play, model: Model, kind: MoveKind) -> float:
    """The tallest dense feature that it passes through (13.06, 24.35)."""
    if (
        is_nimble(play, model)
        or "MOBILE" in play.miniature(model).keywords
        or ability(play, model, permits.MOBILE)
    ):
        return inf
    if kind in ("normal", "advance", "charge") and ability(play, model, permits.THROUGH_TERRAIN):
        return inf
    if kind in ("normal", "advance", "fall-back") and ability(play, model, "super-heavy-walker"):
        return WALKER_STEP
    return LOW_WALL


def movers(
    play: Play,
    unit: Unit,
    kind: MoveKind,
    extra: float = 0,
    skies: bool = False,
    reach: int | None = None,
    mobile: bool = False,
) -> list[Mover]:
    """Each with its own M (03.01.01), unless a rule gives the `reach`."""
    if skies:
        extra -= skies_cost(play, unit)
    return [
        mover(play, model, kind, (move_of(play, model) if reach is None else reach) + extra, skies, mobile)
        for model in play.models(unit)
    ]


def bystanders(
    play: Play,
    unit: Unit,
    kind: MoveKind,
    keep: Callable[[Unit], float] = lambda enemy: ENGAGEMENT,
    targets: Sequence[Unit] = (),
    first: Unit | None = None,
    crossing: bool = False,
) -> list[Bystander]:
    """`keep` is how far to end from each enemy that is not a target.

    With `crossing`, no model bars the way.
    """
    models = play.models(unit)
    strides = kind in ("normal", "advance") and all(is_big(play.miniature(m).keywords) for m in models)
    walks = kind in ("normal", "advance", "fall-back") and all_have(play, unit, "super-heavy-walker")
    crossing = crossing or all_have(play, unit, permits.THROUGH_MODELS)

    def bars(other: Unit) -> bool:
        """03.01, 17.01, 23 and 24.35."""
        keywords = play.keywords(other)
        if crossing or "AIRCRAFT" in keywords or (walks and "TITANIC" not in keywords):
            return False
        return is_big(keywords) if strides else other.seat != unit.seat or not play.variant.passes_friends

    others = [other for other in play.state.units if other.place == "table" and other is not unit]
    numbers = {target.id: n for n, target in enumerate(targets, 1)}
    found = []
    for other in sorted(others, key=lambda other: other is not first):
        target = numbers.get(other.id, 0)
        gap = keep(other) if other.seat != unit.seat and not target else 0.0
        found.append(Bystander(play.survey.of(other), gap, bars(other), target))
    found += (Bystander(play.survey.of(model), gap) for model, gap in wards(play, unit, kind))
    return found


def wards(play: Play, unit: Unit, kind: MoveKind) -> list[tuple[Model, int]]:
    """The enemy models that keep this kind of move at a distance, and how far."""
    if not (permit := _WARDS.get(kind)):
        return []
    enemies = (enemy for enemy in play.on_table(1 - unit.seat) if any_has(play, enemy, permit))
    return [(m, gap) for enemy in enemies for m in play.models(enemy) if (gap := number(play, m, permit))]


class Manoeuvre(Spatial):
    """An answer gives each model's place, or else a goal that the referee forms the unit up round.

    `goals` are where the referee would try, best first. With `ready`, naming the option takes the first that
    works.
    """

    def __init__(
        self,
        play: Play,
        unit: Unit,
        kind: MoveKind,
        formation: Callable[[], Formation],
        goals: Callable[[], Iterable[Point]] = tuple,
        *,
        id: str = "",
        label: str = "",
        detail: str = "",
        ready: bool = False,
        minor: bool = False,
        target: Unit | None = None,
        also: Callable[[list[Body]], Refusal | None] = lambda bodies: None,
    ) -> None:
        self.id = id or kind
        self.group = kind
        self.kind: MoveKind = kind
        self.rule = _RULES[kind]
        self.play, self.unit, self.target = play, unit, target
        self.models = play.models(unit)
        self._formation, self.goals, self._also = formation, goals, also
        self._label, self._detail, self._ready, self._minor = label, detail, ready, minor

    @cached_property
    def formation(self) -> Formation:
        return self._formation()

    @cached_property
    def usual(self) -> list[Body] | None:
        """The referee's own proposal. None means that the move cannot be made."""
        if self.formation.terms.closing:
            return self.toward(None)
        return next(filter(None, map(self.toward, self.goals())), None)

    def toward(self, goal: Point | None, facing: float | None = None) -> list[Body] | None:
        formation = self.formation
        bodies = (
            formation.closed_in(goal)
            if formation.terms.closing or not goal
            else formation.around(goal, facing)
        )
        return None if not bodies or self._also(bodies) else bodies

    def describe(self) -> Option:
        return Option(
            self.id,
            self._label,
            self.rule,
            "place" if self.kind in SET_UPS else "move",
            ready=self._ready or self.kind in SET_UPS,
            piece=self.unit.id,
            target=self.target.id if self.target else None,
            detail=self._detail,
            icon={"normal": "move", "advance": "advance", "fall-back": "retreat", "charge": "charge"}.get(
                self.kind
            ),
            minor=self._minor,
            squad=True,
        )

    def answer_for(self, bodies: list[Body] | None, goal: Point | None = None) -> Answer:
        stances = tuple(
            Stance(m.id, b.x, b.y, b.z, b.facing) for m, b in zip(self.models, bodies or (), strict=False)
        )
        if not goal:
            return Answer(self.id, models=stances)
        if self.kind in SET_UPS:
            return Answer(self.id, pose=Pose(*goal), models=stances)
        return Answer(self.id, path=(goal,), models=stances)

    def complete(self, answer: Answer) -> Answer:
        is_set_up = self.kind in SET_UPS
        path, pose = (() if is_set_up else answer.path[-1:]), (answer.pose if is_set_up else None)
        goal = (pose.x, pose.y) if pose else path[0] if path else None
        models = answer.models
        if not models and (not goal or self._is_on_table(goal)):
            facing = pose.facing or None if pose else answer.facing
            models = self.answer_for(self.toward(goal, facing) if goal else self.usual).models
        return Answer(self.id, path, pose, facing=None if is_set_up else answer.facing, models=models)

    def check(self, answer: Answer) -> Refusal | None:
        if not answer.models:
            return Refusal(self.rule, f"{self.unit} has no legal place there.")
        if sorted(stance.model for stance in answer.models) != sorted(model.id for model in self.models):
            return Refusal(self.rule, f"Give one place to each model of {self.unit}.")
        if not all(isfinite(each.x + each.y + each.z + each.facing) for each in answer.models):
            return Refusal(self.rule, "Give each place as numbers of inches.")
        bodies = self.bodies(answer)
        return self._refusal(fault) if (fault := self._fault(bodies)) else self._also(bodies)

    def _fault(self, bodies: list[Body]) -> Fault | None:
        return self.formation.fault(bodies)

    def bodies(self, answer: Answer) -> list[Body]:
        stances = {stance.model: stance for stance in answer.models}
        pairs = ((model.body, stances.get(model.id)) for model in self.models)
        return [replace(body, x=s.x, y=s.y, z=s.z, facing=s.facing) if s else body for body, s in pairs]

    def sample(self, random: Random) -> Answer:
        formation, space = self.formation, self.play.space
        for _ in range(3):
            x, y = formation.centre
            spread = min(formation.movers[0].reach + 3, 99)
            goal = (x + random.uniform(-spread, spread), y + random.uniform(-spread, spread))
            if formation.is_set_up:
                goal = random.choice(list(self.goals()) or [goal])
            goal = (min(max(goal[0], 0), space.width), min(max(goal[1], 0), space.depth))
            if bodies := self.toward(goal):
                return self.answer_for(bodies)
        return self.answer_for(self.usual)

    def fit(self, at: Pose, via: Path) -> Answer | None:
        space = self.play.space
        goal = (min(max(at.x, 0), space.width), min(max(at.y, 0), space.depth))
        if self.target and all(
            space.to_point(m.body, goal) > self._grasp() for m in self.play.models(self.target)
        ):
            return None
        return self.answer_for(self.toward(goal), goal)

    def _grasp(self) -> float:
        """How near its target a drag must end to mean this option."""
        return 0.0 if self.target and self.target.seat == self.unit.seat else 4.0

    def nudge(self, answer: Answer, model: str, at: Pose) -> Answer:
        def moved(z: float) -> Answer:
            spot = (round(at.x, 2), round(at.y, 2), z)
            stances = (
                Stance(model, *spot, each.facing) if each.model == model else each for each in answer.models
            )
            return replace(answer, models=tuple(stances))

        # It stays upstairs only while there is a floor under it.
        wants_height = self.formation.terms.upstairs or any(each.z for each in answer.models)
        return moved(STOREY) if wants_height and not self.check(moved(STOREY)) else moved(0.0)

    def preview(self, answer: Answer) -> Preview:
        if not answer.models:
            return Preview()
        bodies = self.bodies(answer)
        ghosts = tuple(
            piece_of(self.play, model, body) for model, body in zip(self.models, bodies, strict=True)
        )
        if self.formation.is_set_up:
            return Preview(ghosts=ghosts)
        costs = self.formation.costs(bodies)
        n = costs.index(max(costs))
        cost = inches(costs[n]) if costs[n] < inf else "Too far"
        label = Label(f"{cost} of {inches(self.formation.movers[n].reach)}", self.rule)
        path = self.formation.path(n, bodies[n]) or (self.models[n].body.at, bodies[n].at)
        return Preview((label,), (Mark("path", path),), ghosts)

    def region(self) -> tuple[Outline, ...]:
        return self.formation.region()

    def _is_on_table(self, point: Point) -> bool:
        return 0 <= point[0] <= self.play.space.width and 0 <= point[1] <= self.play.space.depth

    def _refusal(self, fault: Fault) -> Refusal:
        rule, text = _FAULTS[fault.code]
        name = self.play.miniature(self.models[fault.model]).name
        reach = self.formation.movers[fault.model].reach
        return Refusal(rule or self.rule, text.format(name, reach=inches(min(reach, 999))))

    def carry_out(self, answer: Answer, verb: str) -> Flow[None]:
        play, unit, bodies = self.play, self.unit, self.bodies(answer)
        is_set_up, start = self.formation.is_set_up, middle(play, unit)
        foes = () if is_set_up else tuple(play.survey.foes(unit))
        furthest = 0.0 if is_set_up else max(self.formation.costs(bodies))
        unit.travelled += furthest
        put(play, unit, self.models, bodies)
        if self.kind not in ("pile-in", "consolidate"):
            unit.action = None
            unit.mark("moved")
        if is_set_up and self.kind != "deploy":
            unit.mark("set-up")
        end = middle(play, unit)
        cue = Cue("pulse", unit.id) if is_set_up else Cue("move", unit.id, (start, end))
        length = "" if is_set_up else f" {inches(furthest)}"
        play.report(self.rule, "{} {}{}.", unit, verb, length, seat=unit.seat, cue=cue)
        yield from announce(play, Moved(unit, self.kind, foes))


def put(play: Play, unit: Unit, models: Sequence[Model], bodies: Sequence[Body]) -> None:
    for model, body in zip(models, bodies, strict=True):
        model.body = body
    unit.place, unit.transport = "table", ""
    for each in (unit, *play.passengers(unit)):
        each.arrived = True
    play.changed()


def lift(play: Play, unit: Unit) -> None:
    """Into strategic reserves."""
    unit.place, unit.transport, unit.action = "reserves", "", None
    play.changed()


def set_up(play: Play, unit: Unit, kind: MoveKind, others: list[Bystander], terms: Terms) -> Formation:
    return Formation(
        play.space, [mover(play, model, kind, inf) for model in play.models(unit)], others, terms
    )


def spread_out(formation: Formation, best: Point, most: int = 24) -> Iterator[Point]:
    """Open places to set up at, the nearest to `best` first, and each a fair way from the last."""
    points = sorted(formation.open_points(2.0), key=lambda point: distance(point, best))
    points = points or sorted(formation.open_points(0.5), key=lambda point: distance(point, best))
    return iter(points[:: max(1, len(points) // most)])
