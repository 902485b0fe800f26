"""What missions give VP for."""

from collections.abc import Callable
from functools import partial
from typing import Final

from wartable.games.wh40k.missions import positions
from wartable.games.wh40k.missions.clauses import Condition
from wartable.games.wh40k.missions.positions import fit_units, is_at, is_near_centre, is_within
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.state import Model, Unit

BIG_MODEL: Final = 10  # wounds
BIG_UNIT: Final = 13  # models
TOUGH_CHARACTER: Final = 4  # wounds

Test = Callable[[Reckoning], int]
each = partial(Condition, each=True)


def condition(text: str, each: bool = False, settled: bool = False) -> Callable[[Test], Condition]:
    return lambda test: Condition(text, test, each, settled)


# Objectives.

EACH_OBJECTIVE = each("each objective held", lambda now: len(now.held))
EACH_AWAY = each("each objective held away from home", lambda now: len(now.away))
AWAY = Condition("holding an objective away from home", lambda now: len(now.away))
EACH_GAIN = each("each objective taken this turn, away from home", lambda now: len(now.gained))
GAIN = Condition("taking an objective this turn, away from home", lambda now: len(now.gained))
CENTRE = Condition("holding a central objective", lambda now: len(now.central))
HOME = Condition("holding your home objective", lambda now: now.holds_home(now.half))
THEIR_HOME = Condition("holding the enemy's home objective", lambda now: now.holds_home(now.enemy_half))
NEITHER_HOME = Condition(
    "holding an objective that is nobody's home", lambda now: any(s.role != "home" for s in now.held)
)
MORE = Condition(
    "holding more objectives than the enemy",
    lambda now: len(now.held) > sum(holder == now.enemy for holder in now.holders.values()),
)
EACH_AWAY_WITH_HOME = each(
    "each other objective held along with your home", lambda now: len(now.away) if HOME.times(now) else 0
)
EACH_DEEP = each(
    "each objective held in enemy territory",
    lambda now: sum(site.id in now.regions.in_territory[now.enemy_half] for site in now.held),
)
CENTRE_AND_EXPANSION = Condition(
    "holding a central and an expansion objective",
    lambda now: {"central", "expansion"} <= {site.role for site in now.held},
)
NO_MANS_LAND = Condition(
    "holding two objectives in No Man's Land, away from home",
    lambda now: sum(site.id in now.regions.in_no_mans_land for site in now.away) >= 2,
)
TEMPTING_TARGET = Condition(
    "holding the named objective",
    lambda now: any(now.holders[token.on] == now.seat for token in now.named("a-tempting-target")),
)


def objectives(least: int) -> Condition:
    return Condition(f"holding {least} or more objectives", lambda now: len(now.held) >= least)


@condition("holding every expansion objective")
def expansions(now: Reckoning) -> bool:
    return {now.holders[site.id] for site in now.play.layout.sites if site.role == "expansion"} == {now.seat}


@condition("each objective held with its guard in range", each=True)
def each_guarded(now: Reckoning) -> int:
    guards = now.named("burden-of-trust")
    return sum(
        now.holders[t.note] == now.seat and is_at(now.play, now.play.unit(t.on), t.note) for t in guards
    )


# Enemies destroyed this turn.

KILL = Condition("destroying an enemy unit", lambda now: len(now.slain))
EACH_KILL = each("each enemy unit destroyed", KILL.test)
OUTKILL = Condition(
    "destroying more units than you lost last turn",
    lambda now: len(now.slain) > len(now.lost(now.seat, now.play.state.turn - 1)),
)
KILL_FROM_OBJECTIVE = Condition(
    "a kill by a unit on an objective", lambda now: len(now.done("purge-and-secure"))
)
KILL_ON_OBJECTIVE = Condition(
    "destroying a unit that began the turn on an objective", lambda now: now.slain_from(now.regions.sites)
)
EACH_KILL_ON_OBJECTIVE = each(
    "each unit destroyed that began the turn on an objective", KILL_ON_OBJECTIVE.test
)
KILL_ON_CENTRE = Condition(
    "destroying a unit that began the turn on a central objective",
    lambda now: now.slain_from(site.id for site in now.play.layout.sites if site.role == "central"),
)
KILL_IN_TERRAIN = Condition(
    "destroying a unit that began the turn in a terrain area", lambda now: now.slain_from(now.regions.areas)
)
KILL_IN_TRAP = Condition(
    "destroying a unit that began the turn in an area now trapped", lambda now: now.slain_from(now.marked)
)


def is_big_unit(unit: Unit) -> bool:
    return len(unit.models) >= BIG_UNIT


def has_wounds(now: Reckoning, model: Model, least: int) -> bool:
    return now.play.miniature(model).characteristics.wounds >= least


def _is_character(now: Reckoning, model: Model) -> bool:
    return "CHARACTER" in now.play.miniature(model).keywords


EACH_BIG_UNIT = each(
    f"each unit destroyed that started with {BIG_UNIT} or more models",
    lambda now: sum(map(is_big_unit, now.slain)),
)
BIG_UNIT_KILL = Condition(
    f"destroying a unit that started with {BIG_UNIT} or more models", EACH_BIG_UNIT.test
)
EACH_BIG_MODEL = each(
    f"each model destroyed of {BIG_MODEL} or more wounds",
    lambda now: sum(has_wounds(now, model, BIG_MODEL) for model in now.fallen),
)
BIG_MODEL_KILL = Condition(f"destroying a model of {BIG_MODEL} or more wounds", EACH_BIG_MODEL.test)
EACH_CHARACTER = each("each CHARACTER destroyed", lambda now: sum(_is_character(now, m) for m in now.fallen))
CHARACTER_KILL = Condition("destroying a CHARACTER", EACH_CHARACTER.test)
EACH_TOUGH_CHARACTER = each(
    f"each of those CHARACTERs with {TOUGH_CHARACTER} or more wounds",
    lambda now: sum(_is_character(now, m) and has_wounds(now, m, TOUGH_CHARACTER) for m in now.fallen),
)


@condition("every enemy CHARACTER being dead", settled=True)
def no_characters(now: Reckoning) -> bool:
    enemies = (model for model in now.play.state.models if model.seat == now.enemy)
    return not any(model.life != "dead" and _is_character(now, model) for model in enemies)


@condition("a condemned unit leaving the battlefield")
def punished(now: Reckoning) -> bool:
    condemned = (now.play.unit(token.on) for token in now.named("punishment"))
    return any(unit.has_left or unit in now.slain for unit in condemned)


# Actions and operation markers.


def done(rule: str, text: str, least: int = 1) -> Condition:
    return Condition(text, lambda now: len(now.done(rule)) >= least)


def each_done(rule: str, text: str) -> Condition:
    return each(text, lambda now: len(now.done(rule)))


def marked(least: int, how: str) -> Condition:
    return Condition(f"{least} or more objectives {how}", lambda now: len(now.marked) >= least)


def their_home_marked(how: str) -> Condition:
    return Condition(
        f"the enemy's home objective being {how}",
        lambda now: any(s.home == now.enemy_half and s.id in now.marked for s in now.play.layout.sites),
    )


EACH_DECOY = each("each objective decoyed", lambda now: len(now.marked))
EACH_DEEP_DECOY = each(
    "each objective decoyed in enemy territory",
    lambda now: len(now.regions.in_territory[now.enemy_half].intersection(now.marked)),
)
EACH_OBJECTIVE_TRAPPED = each(
    "each of those areas that is an objective",
    lambda now: sum(deed.on in now.regions.site_of for deed in now.done("booby-trap")),
)
EACH_LINK = each(
    "each of your markers on a central objective that you hold",
    lambda now: sum(now.markers(now.seat).count(site.id) for site in now.central),
)
NO_ENEMY_MARKERS = Condition("the enemy having no operation markers", lambda now: not now.markers(now.enemy))


@condition("each saboteur on an objective in enemy territory", each=True)
def each_deep_saboteur(now: Reckoning) -> int:
    deep = [site for site in now.regions.sites if site in now.regions.in_territory[now.enemy_half]]
    return sum(
        deed.on in deep or any(is_at(now.play, now.play.unit(deed.unit), site) for site in deep)
        for deed in now.done("sabotage")
    )


@condition("surveilling a unit that is not on a marked objective")
def surveilled(now: Reckoning) -> bool:
    places = [*now.markers(now.seat), *now.markers(now.enemy)]
    shielded = [now.regions.site_of.get(place, place) for place in places]
    targets = (now.play.unit(deed.on) for deed in now.done("surveil-the-foe"))
    return any(not any(is_at(now.play, unit, site) for site in shielded) for unit in targets)


@condition("having the area of the last marker to yourself")
def last_marker(now: Reckoning) -> bool:
    if len(now.relics) != 1:
        return False
    there = {unit.seat for unit in now.play.state.units if is_at(now.play, unit, now.relics[0])}
    return there == {now.seat}


# Where units stand. A fit one is neither AIRCRAFT nor battle-shocked.


def quarters(least: int, fit: bool = False) -> Condition:
    def test(now: Reckoning) -> bool:
        units = fit_units(now.play, now.seat) if fit else now.play.on_table(now.seat)
        return positions.quarters(now.play, units) >= least

    return Condition(
        f"{'fit units' if fit else 'units'} wholly in {least} quarters, over 6″ from the centre",
        test,
        settled=True,
    )


def centre_ground(clear: int) -> Condition:
    def test(now: Reckoning) -> bool:
        is_there = any(is_near_centre(now.play, unit, 3) for unit in fit_units(now.play, now.seat))
        return is_there and not any(is_near_centre(now.play, u, clear) for u in now.play.on_table(now.enemy))

    return Condition(
        f"a fit unit within 3″ of the centre, with no enemy within {clear}″ of the centre", test, settled=True
    )


def _is_abroad(now: Reckoning, unit: Unit) -> bool:
    return unit.place == "table" and not is_within(now.play, unit, now.play.layout.territories[now.half])


@condition("no enemy unit being wholly in your territory", settled=True)
def territory_clear(now: Reckoning) -> bool:
    territory = now.play.layout.territories[now.half]
    return not any(is_within(now.play, unit, territory, wholly=True) for unit in now.play.on_table(now.enemy))


@condition("holding your home with no enemy in your deployment zone")
def stronghold_clear(now: Reckoning) -> bool:
    zone = now.play.layout.zones[now.half]
    return now.holds_home(now.half) and not any(
        is_within(now.play, u, zone) for u in now.play.on_table(now.enemy)
    )


@condition("each fit unit wholly in the enemy's deployment zone", each=True, settled=True)
def each_behind_lines(now: Reckoning) -> int:
    zone = now.play.layout.zones[now.enemy_half]
    return sum(is_within(now.play, unit, zone, wholly=True) for unit in fit_units(now.play, now.seat))


@condition("having more fit units wholly in No Man's Land than the enemy", settled=True)
def might(now: Reckoning) -> bool:
    ours, theirs = (
        sum(positions.is_in_no_mans_land(now.play, unit) for unit in fit_units(now.play, seat))
        for seat in (now.seat, now.enemy)
    )
    return ours > theirs


@condition("a fit unit within 6″ of an edge, outside your territory", settled=True)
def one_flank(now: Reckoning) -> bool:
    return any(positions.edges(now.play, u) and _is_abroad(now, u) for u in fit_units(now.play, now.seat))


@condition("fit units within 6″ of opposite edges, one of them outside your territory", settled=True)
def both_flanks(now: Reckoning) -> bool:
    flanks = [(u, edge) for u in fit_units(now.play, now.seat) for edge in positions.edges(now.play, u)]
    return any(
        abs(edge - far_edge) == 2 and other is not unit and _is_abroad(now, unit)
        for unit, edge in flanks
        for other, far_edge in flanks
    )


def _beacons(now: Reckoning) -> list[Unit]:
    return [unit for token in now.named("beacon") if (unit := now.play.unit(token.on)).place == "table"]


BEACON_OUT = Condition(
    "the beacon standing outside your deployment zone",
    lambda now: any(not is_within(now.play, unit, now.play.layout.zones[now.half]) for unit in _beacons(now)),
)
BEACON_ABROAD = Condition(
    "the beacon standing outside your territory", lambda now: any(_is_abroad(now, u) for u in _beacons(now))
)
