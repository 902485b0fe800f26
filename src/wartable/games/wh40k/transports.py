"""Getting into transports, and out of them (18)."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Final, Literal

from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has
from wartable.games.wh40k.attacks.wounds import hazard_rolls
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.keywords import fits, fits_any
from wartable.games.wh40k.morale import shock
from wartable.games.wh40k.moves import ENGAGEMENT, Manoeuvre, bystanders, middle, mover, put, set_up
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Capacity
from wartable.games.wh40k.reserves import arrival_gaps, arrival_terms
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Body, Point, along, bearing

NEAR: Final = 3.0
FAR: Final = 6.0
Mode = Literal["rapid", "tactical", "combat", "assault", "shock"]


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


def _exit(play: Play, unit: Unit, transport: Unit, mode: Mode) -> Manoeuvre:
    def formation() -> Formation:
        foes = play.survey.foes(transport) if mode == "combat" else []
        terms, keep = Terms(near=FAR if mode == "combat" else NEAR), arrival_gaps(play, transport)
        if transport.has("set-up"):  # the limits of its own arrival bind its passengers too
            arrival = arrival_terms(play, transport)
            terms = Terms(near=NEAR, outside=arrival.outside, edge=arrival.edge)
        else:
            keep = lambda enemy: 0 if enemy in foes else ENGAGEMENT  # noqa: E731
        return set_up(
            play, unit, "disembark", bystanders(play, unit, "disembark", keep, first=transport), terms
        )

    detail = {
        "tactical": "It then moves or advances, and may charge.",
        "combat": "Each model makes a hazard roll. It is battle-shocked, and cannot charge.",
        "assault": "It may charge.",
    }.get(mode, "It cannot charge this turn.")
    return Manoeuvre(
        play,
        unit,
        "disembark",
        formation,
        lambda: _around(play, transport),
        id=mode,
        label="Disembark",
        detail=detail,
    )


def way_out(play: Play, unit: Unit) -> Manoeuvre | None:
    """In the first mode that fits. The offer's id is the mode."""
    transport = play.unit(unit.transport)
    is_shock = transport.has("advanced") and any_has(play, transport, permits.SHOCK_DISEMBARK)
    if (
        transport.place != "table"
        or unit.has("boarded")
        or (transport.has("advanced", "fell-back") and not is_shock)
    ):
        return None
    modes: tuple[Mode, ...] = ("tactical", "combat")
    if transport.has("moved"):
        is_assault = not transport.has("set-up") and any_has(play, transport, permits.ASSAULT_DISEMBARK)
        modes = ("shock" if is_shock else "assault" if is_assault else "rapid",)
    return next((offer for mode in modes if (offer := _exit(play, unit, transport, mode)).usual), None)


def after_disembarking(play: Play, unit: Unit, mode: str) -> None:
    if mode in ("rapid", "combat", "shock"):
        unit.mark("no-charge")
    if mode == "combat":
        shock(play, unit)


def bail_out(play: Play, unit: Unit, transport: Unit) -> Flow[None]:
    """18.05. A model with no place is destroyed."""
    yield from hazard_rolls(play, unit, len(play.models(unit)), "emergency-disembark")
    hull, living = play.models(transport)[0].body, play.living(unit)
    if transport.place != "table" or not living:
        for model in living:
            model.life, model.wounds = "dying", 0
        return
    best: list[Body | None] = []
    for gap in (ENGAGEMENT, 0.0):
        others = bystanders(play, unit, "disembark", lambda enemy, gap=gap: gap, first=transport)  # type: ignore[misc]
        formation = Formation(
            play.space, [mover(play, m, "disembark", inf) for m in living], others, Terms(near=FAR)
        )
        for goal in reversed(list(_around(play, transport))):
            found = formation.as_many_as_fit(goal)
            best = max(best, found, key=lambda bodies: sum(map(bool, bodies)))
        if best and all(best):
            break
    for model, body in zip(living, best or [None] * len(living), strict=True):
        model.body = body or model.body
        model.life, model.wounds = ("alive", model.wounds) if body else ("dying", 0)
    for model in play.models(unit):
        if model.life == "dying":  # it fell at the wreck
            model.body = model.body.moved(hull.at)
    put(play, unit, [], [])
    unit.mark("no-charge", "set-up")
    play.report(
        "emergency-disembark", "{} scrambles out of {}.", unit, transport, seat=unit.seat, tone="warn"
    )
    shock(play, unit)
