"""Pile-in and consolidation moves (12.03, 12.08)."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from statistics import fmean
from typing import Final, Literal

from msgspec.structs import replace

from wartable.engine.decisions import PASS
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has, own_changes
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.moves import ENGAGEMENT, Manoeuvre, bystanders, can_fly, is_aircraft, middle, mover
from wartable.games.wh40k.picking import SEVERAL, names_of, pick_targets, several
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import TOLERANCE, Body, Point, toward

STEP: Final = 3
PILE_IN_RANGE: Final = 5
CONSOLIDATION_RANGE: Final = 3
# Bases this near count as touching, as a hand cannot do better.
CONTACT: Final = 0.05
Closing = Literal["pile-in", "consolidate"]


class Onset(Manoeuvre):
    """A move into enemies. Where the direct way is not legal, the referee steers for each goal in turn."""

    @cached_property
    def usual(self) -> list[Body] | None:
        return self.toward(None) or next(filter(None, map(self.toward, self.goals())), None)


def between(play: Play, targets: Sequence[Unit]) -> list[Point]:
    """The goal for a unit that must stay coherent while it reaches several targets."""
    if len(targets) < 2:
        return []
    xs, ys = zip(*(middle(play, target) for target in targets), strict=True)
    return [(fmean(xs), fmean(ys))]


def within(play: Play, unit: Unit, inches: float) -> list[Unit]:
    """The enemies that it could close with, nearest first."""
    near = approachable(play, unit, play.survey.near(unit, inches, 1 - unit.seat))
    return sorted(near, key=partial(play.survey.gap, unit))


def approachable(play: Play, unit: Unit, enemies: list[Unit]) -> list[Unit]:
    """Those of them that it may move to engage."""
    level = (enemy for enemy in enemies if can_fly(play, unit) or not is_aircraft(play, enemy))
    return [enemy for enemy in level if play.variant.may_close_with(play, unit, enemy)]


def reach_of(play: Play, unit: Unit, kind: Closing) -> int:
    return STEP + net(on(kind, own_changes(play, play.models(unit)[0], kind)))


def _into(play: Play, unit: Unit, kind: Closing, targets: list[Unit], id: str) -> Manoeuvre:
    def keep(enemy: Unit) -> float:
        return 0 if play.variant.may_close_with(play, unit, enemy) else ENGAGEMENT

    def formation() -> Formation:
        reach = reach_of(play, unit, kind)
        gaps = [play.survey.gaps(unit, target) for target in targets]
        engaged = [play.survey.engaged(unit, target) for target in targets]
        own = []
        for n, model in enumerate(play.models(unit)):
            nearest = min(range(len(targets)), key=lambda t: gaps[t][n])
            holds = tuple(t + 1 for t in range(len(targets)) if engaged[t][n])
            own.append(
                replace(
                    mover(play, model, kind, reach),
                    pinned=gaps[nearest][n] <= CONTACT,
                    holds=holds,
                    closest=nearest + 1,
                )
            )
        others = bystanders(play, unit, kind, keep, targets)
        must: Literal["any", "all"] = "any" if kind == "pile-in" else "all"
        return Formation(play.space, own, others, Terms(closing="pile-in", must_engage=must))

    label, detail = "Pile in" if kind == "pile-in" else "Consolidate", ""
    is_fresh = not play.survey.foes(unit)
    if is_fresh:
        label += (" to " if kind == "pile-in" else " into ") + names_of(targets)
    if is_fresh and kind == "consolidate" and not all(target.has("fought") for target in targets):
        detail = "An enemy that has not fought this phase then fights at once."
    return Onset(
        play,
        unit,
        kind,
        formation,
        partial(between, play, targets),
        id=id,
        label=label,
        ready=True,
        detail=detail,
        target=targets[0] if is_fresh else None,
    )


def _onto(play: Play, unit: Unit, site: Site) -> Manoeuvre:
    space, models = play.space, play.models(unit)

    def formation() -> Formation:
        own = [mover(play, model, "consolidate", reach_of(play, unit, "consolidate")) for model in models]
        return Formation(space, own, bystanders(play, unit, "consolidate"), Terms())

    def also(bodies: list[Body]) -> Refusal | None:
        if not any(space.in_range(body, site) for body in bodies):
            return Refusal("consolidation", f"The unit must end in range of {site.name}.")
        moved = ((model.body, body) for model, body in zip(models, bodies, strict=True) if body != model.body)
        if all(
            space.in_range(end, site) or space.to_site(end, site) < space.to_site(start, site)
            for start, end in moved
        ):
            return None
        return Refusal(
            "consolidation", f"Each model that moves must end in range of {site.name}, or nearer to it."
        )

    goals = [site.at, toward(middle(play, unit), site.at, 3)]
    return Manoeuvre(
        play,
        unit,
        "consolidate",
        formation,
        goals.copy,
        id=f"onto:{site.id}",
        label=f"Consolidate onto {site.name}",
        ready=True,
        also=also,
    )


def anywhere(play: Play, unit: Unit) -> Manoeuvre:
    """A consolidation in any direction, for a rule that allows one."""
    reach = reach_of(play, unit, "consolidate")

    def formation() -> Formation:
        own = [mover(play, model, "consolidate", reach) for model in play.models(unit)]
        return Formation(play.space, own, bystanders(play, unit, "consolidate"), Terms())

    label = f"Consolidate up to {reach}″"
    return Manoeuvre(
        play, unit, "consolidate", formation, [middle(play, unit)].copy, id=permits.ROAM, label=label
    )


def onto_objectives(play: Play, unit: Unit) -> Iterator[Manoeuvre]:
    for site in play.layout.sites:
        if any(
            play.space.to_site(m.body, site) <= CONSOLIDATION_RANGE + TOLERANCE for m in play.models(unit)
        ):
            yield _onto(play, unit, site)


def _range(play: Play, unit: Unit, kind: Closing) -> float:
    """How near an enemy must be, for a unit that is not engaged."""
    if kind == "pile-in":
        return PILE_IN_RANGE
    return (
        reach_of(play, unit, kind) + ENGAGEMENT if any_has(play, unit, permits.ROAM) else CONSOLIDATION_RANGE
    )


def _choosable(play: Play, unit: Unit, kind: Closing) -> list[Unit]:
    """The enemies among which it picks its targets. An engaged unit has no choice."""
    is_engaged = approachable(play, unit, play.survey.foes(unit))
    return [] if is_engaged else within(play, unit, _range(play, unit, kind))


def _onsets(play: Play, unit: Unit, kind: Closing) -> Iterator[Manoeuvre]:
    if foes := approachable(play, unit, play.survey.foes(unit)):
        yield _into(play, unit, kind, foes, kind)
    elif near := _choosable(play, unit, kind):
        yield from (_into(play, unit, kind, [enemy], f"{kind}:{enemy.id}") for enemy in near)
        if len(near) > 1:
            yield _into(play, unit, kind, near, f"{kind}:all")


def _options(play: Play, unit: Unit, kind: Closing) -> Iterator[Manoeuvre]:
    """In the first mode that fits."""
    if is_aircraft(play, unit):
        return
    onsets = list(_onsets(play, unit, kind))
    yield from onsets
    if kind == "consolidate":
        yield from play.variant.other_consolidations(play, unit, onsets)


def close_in(play: Play, unit: Unit, kind: Closing) -> Flow[None]:
    """Asks only if some model can move."""

    def offers() -> Iterator[Offer]:
        now = [model.body for model in play.models(unit)]
        options = [move_to(picked)] if picked else _options(play, unit, kind)
        moves = [each for each in options if each.usual and (each.usual != now or each.id == permits.ROAM)]
        yield from moves
        if moves and picked is None and len(_choosable(play, unit, kind)) > 2:
            yield several(rule)
        yield Choice(PASS, "Stay", rule)

    def move_to(targets: list[Unit]) -> Manoeuvre:
        return _into(play, unit, kind, targets, f"{kind}:picked")

    rule, verb = ("pile-in", "pile in") if kind == "pile-in" else ("consolidation", "consolidate")
    # Moving into a new fight is a real choice, and closing up in an old one seldom is.
    window = "closing" if kind == "pile-in" or play.survey.foes(unit) else "consolidation"
    picked: list[Unit] | None = None
    prompt = f"Does {unit} {verb}?"
    taken, answer = yield from ask(unit.seat, rule, prompt.__str__, offers, piece=unit.id, window=window)
    if taken.id == SEVERAL:
        enemies = _choosable(play, unit, kind)
        picked = yield from pick_targets(play, unit, rule, enemies, lambda some: move_to(some).usual)
        taken, answer = yield from ask(unit.seat, rule, prompt.__str__, offers, piece=unit.id)
    if isinstance(taken, Manoeuvre):
        yield from taken.carry_out(answer, "piles in" if kind == "pile-in" else "consolidates")
