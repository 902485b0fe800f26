"""Getting into transports, and out of them (18)."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import Final, Literal

from msgspec.structs import replace

from wartable.engine.decisions import Answer
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has
from wartable.games.wh40k.attacks.wounds import hazard_rolls
from wartable.games.wh40k.ground.formations import SLACK, Formation, Terms
from wartable.games.wh40k.keywords import fits, fits_any
from wartable.games.wh40k.morale import shock
from wartable.games.wh40k.moves import ENGAGEMENT, Manoeuvre, bystanders, middle, mover, put, set_up
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Capacity
from wartable.games.wh40k.repositioning import Repositioning, reposition
from wartable.games.wh40k.reserves import FROM_EDGE, arrival_gaps, arrival_terms
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Body, Point, along, bearing, clearance

NEAR: Final = 3.0
FAR: Final = 6.0
Mode = Literal["rapid", "tactical", "combat", "assault", "shock"]
_AFTERWARDS: Final = {
    "tactical": "It then moves or advances, and may charge.",
    "combat": "It is battle-shocked, and cannot charge.",
    "assault": "It may charge.",
}
COMBAT: Final = Choice(
    "combat",
    "Disembark within 6″",
    "disembark",
    _AFTERWARDS["combat"],
    "Each model first makes a hazard roll.",
)


def capacity_of(play: Play, unit: Unit) -> Capacity | None:
    return play.recruits(unit)[0].capacity


def room(play: Play, transport: Unit, models: Sequence[Model]) -> int:
    """The places left if these got in too. It is negative if they cannot."""
    if not (capacity := capacity_of(play, transport)):
        return -1
    kinds = [play.miniature(model).keywords for model in models]
    if not all(fits_any(each, capacity.needs) and not fits_any(each, capacity.bars) for each in kinds):
        return -1
    kinds += (play.miniature(m).keywords for unit in play.passengers(transport) for m in play.models(unit))
    return capacity.models - sum(
        next((n for bulky, n in capacity.bulky if fits(each, bulky)), 1) for each in kinds
    )


def with_room_for(play: Play, unit: Unit) -> list[Unit]:
    if unit.has("set-up") or capacity_of(play, unit):
        return []
    carriers = (other for other in play.on_table(unit.seat) if capacity_of(play, other))
    return [other for other in carriers if room(play, other, play.models(unit)) >= 0]


def embark(play: Play, unit: Unit, transport: Unit) -> None:
    unit.place, unit.transport, unit.action = "embarked", transport.id, None
    unit.mark("boarded")
    play.changed()
    play.report("embark", "{} embarks in {}.", unit, transport, seat=unit.seat)


def _around(play: Play, transport: Unit) -> Iterator[Point]:
    """Its side towards the nearest enemy first."""
    body, enemies = play.models(transport)[0].body, play.on_table(1 - transport.seat)
    nearest = min(enemies, key=lambda enemy: play.survey.gap(transport, enemy), default=None)
    ahead = bearing(body.at, middle(play, nearest)) if nearest else 0
    for turn in (0, 45, -45, 90, -90, 180):
        yield along(body.at, ahead + turn, body.radius + body.stretch + 1)


def exit_by(play: Play, unit: Unit, mode: Mode) -> Manoeuvre:
    """The offer's id is the mode."""
    transport = play.unit(unit.transport)

    def keep(enemy: Unit) -> float:
        if transport.has("set-up"):  # the limits of its own arrival bind its passengers too
            return arrival_gaps(play, transport)(enemy)
        return 0 if mode == "combat" and enemy in play.survey.foes(transport) else ENGAGEMENT

    def formation() -> Formation:
        terms = Terms(near=FAR if mode == "combat" else NEAR)
        if transport.has("set-up"):
            arrival = arrival_terms(play, transport)
            terms = Terms(near=NEAR, outside=arrival.outside, edge=FROM_EDGE if arrival.edge else 0)
        others = bystanders(play, unit, "disembark", keep, first=transport)
        return set_up(play, unit, "disembark", others, terms)

    detail = _AFTERWARDS.get(mode, "It cannot charge this turn.")
    goals = partial(_around, play, transport)
    return Manoeuvre(play, unit, "disembark", formation, goals, id=mode, label="Disembark", detail=detail)


def may_disembark(play: Play, unit: Unit) -> bool:
    transport = play.unit(unit.transport)
    if transport.place != "table" or unit.has("boarded") or transport.has("fell-back"):
        return False
    return not transport.has("advanced") or any_has(play, transport, permits.SHOCK_DISEMBARK)


def _modes(play: Play, transport: Unit) -> tuple[Mode, ...]:
    if transport.has("advanced"):
        return ("shock",)
    if not transport.has("moved"):
        return ("tactical", "combat")
    if not transport.has("set-up") and any_has(play, transport, permits.ASSAULT_DISEMBARK):
        return ("assault",)
    return ("rapid",)


def way_out(play: Play, unit: Unit) -> Manoeuvre | None:
    """In the first mode that fits."""
    if not may_disembark(play, unit):
        return None
    offers = (exit_by(play, unit, mode) for mode in _modes(play, play.unit(unit.transport)))
    return next((offer for offer in offers if offer.usual), None)


def disembark(play: Play, way: Manoeuvre, answer: Answer) -> Flow[None]:
    yield from way.carry_out(answer, "disembarks")
    if way.id in ("rapid", "combat", "shock"):
        way.unit.mark("no-charge")
    if way.id == "combat":
        shock(play, way.unit)


def _escapes(play: Play, unit: Unit, transport: Unit, models: list[Model]) -> list[Body | None]:
    """A place for each by the wreck. It is engaged only if it has no other, and None if it has none."""
    own = [mover(play, model, "disembark", inf) for model in models]
    free, engaged = (
        Formation(
            play.space, own, bystanders(play, unit, "disembark", keep, first=transport), Terms(near=FAR)
        )
        for keep in (lambda enemy: ENGAGEMENT, lambda enemy: 0.0)
    )
    tries = []
    for side in reversed(list(_around(play, transport))):
        if all(found := free.hugging(side)):
            return found
        tries.append(engaged.hugging(side, found))
    return min(tries, key=lambda bodies: bodies.count(None))


def bail_out(play: Play, unit: Unit, transport: Unit) -> Flow[None]:
    """18.05. Those that die are left dying at the wreck, for the caller to remove."""
    yield from hazard_rolls(play, unit, len(play.living(unit)), "emergency-disembark")
    living = play.living(unit)
    is_on_table = transport.place == "table"
    places = _escapes(play, unit, transport, living) if living and is_on_table else [None] * len(living)
    for model, body in zip(living, places, strict=True):
        if body:
            model.body = body
        else:
            model.life, model.wounds = "dying", 0
    if not is_on_table:
        return
    for model in play.models(unit):
        if model.life != "alive":
            model.body = replace(model.body.moved(middle(play, transport)), z=0.0)
    put(play, unit, [], [])
    if play.living(unit):
        unit.mark("no-charge", "set-up")
        play.report(
            "emergency-disembark", "{} scrambles out of {}.", unit, transport, seat=unit.seat, tone="warn"
        )
        shock(play, unit)
        yield from reposition(_other_escapes(play, unit, transport), f"Set {unit} up by the wreck.")


def _other_escapes(play: Play, unit: Unit, transport: Unit) -> Repositioning:
    rule, living, hull = "emergency-disembark", play.living(unit), play.models(transport)[0].body
    nearest = sorted(clearance(model.body, hull) for model in living)

    def hangs_back(bodies: list[Body]) -> Refusal | None:
        gaps = sorted(clearance(body, hull) for body in bodies)
        if any(gap > least + SLACK for gap, least in zip(gaps, nearest, strict=True)):
            return Refusal(rule, f"Each model must be as near {transport} as it can be.")
        return None

    others = bystanders(play, unit, "disembark", first=transport)
    return Repositioning(play, unit, rule, living, living, others, Terms(near=FAR), hangs_back)
