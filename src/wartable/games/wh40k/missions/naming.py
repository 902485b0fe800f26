"""The cards that name an objective or a unit as they are drawn. The best choice is offered first."""

from collections.abc import Callable
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities.declaring import Triggers
from wartable.games.wh40k.abilities.moments import TurnBegins
from wartable.games.wh40k.missions import tokens
from wartable.games.wh40k.missions.asking import accepts, pick_place
from wartable.games.wh40k.missions.positions import is_at, to_centre
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.tokens import to_place
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

GUARD_REACH: Final = 14  # from further off, a unit is not proposed as a guard


def _name_target(play: Play, seat: int) -> Flow[None]:
    now = Reckoning.of(play, seat)

    def difficulty(site: str) -> tuple[bool, float]:
        gap = min((to_place(play, unit, site) for unit in play.on_table(seat)), default=0)
        return now.holders[site] != seat, gap

    sites = [s.id for s in play.layout.sites if s.role != "home" and s.id in now.regions.in_no_mans_land]
    sites.sort(key=difficulty, reverse=True)
    prompt = f"Name the objective that {play.side(seat)} must hold for A Tempting Target."
    if site := (yield from pick_place(play, now.enemy, "a-tempting-target", prompt, sites)):
        tokens.name(play, "a-tempting-target", seat, site)
        play.report("a-tempting-target", "The tempting target is {}.", now.regions.names[site], seat=seat)


def _carrier(play: Play, unit: Unit) -> Unit:
    return play.unit(unit.transport) if unit.place == "embarked" else unit


def _present(play: Play, seat: int) -> list[Unit]:
    """On the table, or in a transport there."""
    return [unit for unit in play.units(seat) if _carrier(play, unit).place == "table"]


def _name_beacon(play: Play, seat: int) -> Flow[None]:
    def promise(unit: Unit) -> float:
        toughness = sum(m.wounds * play.miniature(m).characteristics.toughness for m in play.models(unit))
        return toughness / (6 + to_centre(play, _carrier(play, unit)))

    units = sorted(_present(play, seat), key=promise, reverse=True)
    if unit := (yield from pick_unit(play, seat, "beacon", "Which unit is the beacon?", units.copy)):
        tokens.name(play, "beacon", seat, unit.id)
        play.report("beacon", "{} is the beacon.", unit, seat=seat)


def _nearest_first(play: Play, units: list[Unit], site: str) -> list[Unit]:
    return sorted(units, key=lambda unit: (not is_at(play, unit, site), to_place(play, unit, site)))


def _proposed_guards(play: Play, seat: int) -> dict[str, Unit]:
    """Objectives with a unit on them get theirs first, and the rest share out the other units."""
    free = play.on_table(seat)
    guards = {}
    sites = [site.id for site in play.layout.sites]
    for site in sorted(sites, key=lambda site: not any(is_at(play, unit, site) for unit in free)):
        for unit in _nearest_first(play, free, site)[:1]:
            if is_at(play, unit, site) or to_place(play, unit, site) <= GUARD_REACH:
                guards[site] = unit
                free.remove(unit)
    return guards


def _name_guards(play: Play, seat: int) -> Flow[None]:
    rule = "burden-of-trust"
    tokens.forget(play, rule, seat)
    guards = _proposed_guards(play, seat)
    proposal = (f"{tokens.name_of(play, site)}: {unit}" for site, unit in guards.items())
    if not (yield from accepts(seat, rule, "Name a guard for each objective.", proposal)):
        guards = {}
        for site in play.layout.sites:
            units = _nearest_first(play, play.on_table(seat), site.id)
            if unit := (
                yield from pick_unit(
                    play, seat, rule, f"Who guards {site.name}?", units.copy, decline="Nobody"
                )
            ):
                guards[site.id] = unit
    for id, unit in guards.items():
        tokens.name(play, rule, seat, unit.id, id)
        play.report(rule, "{} guards {}.", unit, tokens.name_of(play, id), seat=seat)


WHEN_DRAWN: Final[dict[str, Callable[[Play, int], Flow[None]]]] = {
    "a-tempting-target": _name_target,
    "beacon": _name_beacon,
    "burden-of-trust": _name_guards,
}
NEW_GUARDS: Final = Triggers(
    "burden-of-trust",
    TurnBegins,
    lambda play, holder, _: _name_guards(play, holder.seat),
    on="mission",
    turn="own",
)
