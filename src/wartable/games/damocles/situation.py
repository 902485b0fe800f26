"""Turns the table into the named facts that the dice depend on."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.abilities import Held, Query
from wartable.engine.declarations import in_use
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.areas import standing_in
from wartable.games.damocles.fighters import DESTABILIZED, Facts, Fighter
from wartable.games.damocles.ground import (
    adjacent,
    elevation,
    encircled,
    engaged,
    gap,
    in_rear,
    is_indirect,
)
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import COVERS, Element
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, distance

COMMAND_RANGE: Final = 12
MEDIUM_RANGE: Final = 6
LONG_RANGE: Final = 24


def rules_of(play: Play, unit: Unit) -> Held:
    own = play.profile(unit).rules
    if not unit.boons and not play.state.effects:
        return own
    granted = {effect.name: effect.value for effect in play.effects(unit.id, "ability")}
    return granted | own | {boon.rule: boon.x for boon in unit.boons}


def bare(play: Play, unit: Unit) -> Fighter:
    """A unit with its rules, and no facts from the table. It need not be on it."""
    if not unit.boons and not play.state.effects:
        profile = play.profile(unit)
        return Fighter(profile, profile.rules, unit.wounds, unit.groups)
    effects = tuple(e for e in play.state.effects if e.target == unit.id and e.kind != "ability")
    using = frozenset(in_use(boon.rule) for boon in unit.boons)
    return Fighter(play.profile(unit), rules_of(play, unit), unit.wounds, unit.groups, using, effects)


def fighter(play: Play, unit: Unit) -> Fighter:
    on_table = unit.where == "table"
    return play.cached(("fighter", unit.id), _situated, play, unit) if on_table else bare(play, unit)


def _situated(play: Play, unit: Unit) -> Fighter:
    own = bare(play, unit)
    facts = own.facts.union(_facts(play, unit), _terrain(play, unit), _command(play, unit))
    return Fighter(own.profile, own.rules, own.wounds, own.groups, facts, own.effects)


def value(play: Play, query: type[Query], unit: Unit) -> int:
    own = bare(play, unit)
    return play.book.value(query, fighter(play, unit)) if play.book.may_modify(query, own) else 0


def is_titan(play: Play, unit: Unit) -> bool:
    return play.profile(unit).category == "titan"


def at_home(play: Play, unit: Unit, element: Element) -> bool:
    return bool(play.book.modifiers(v.Affinity, bare(play, play.host(unit)), frozenset([element])))


def ignores(play: Play, unit: Unit, element: Element) -> bool:
    """Whether an Area of this element neither slows nor endangers it."""
    return is_titan(play, unit) or at_home(play, unit, element)


def is_exalted(play: Play, unit: Unit) -> bool:
    if unit.always_exalted or play.state.round in unit.exalted:
        return True
    return unit.despairing and encircled(play, unit) is not None


def is_hiding(play: Play, unit: Unit) -> bool:
    return play.host(unit).last_active < play.state.round - 1


def advance(unit: Unit, target: Unit) -> float:
    """How much closer to a target this round's movement has brought it."""
    return max(0.0, distance(unit.start, target.at) - distance(unit.at, target.at)) if unit.moved else 0.0


def is_charging(play: Play, unit: Unit, target: Unit) -> bool:
    """By its movement. Its condition may still deny it the benefit."""
    if unit.cannot_charge or unit.activations > 1:
        return False
    return (target.squad or target.id) in unit.charged or advance(unit, target) > TOLERANCE


def _facts(play: Play, unit: Unit) -> Iterator[str]:
    host, state = play.host(unit), play.state
    yield v.MOVED if unit.moved else v.STILL
    foes = engaged(play, unit)
    surrounded = (foes or host.formation or unit.floor) and encircled(play, unit)
    facts = (
        (v.FRESH, unit.fresh and unit.activations < 2),
        (v.ENGAGED, foes),
        (v.ENCIRCLED, surrounded),
        (v.DISORGANIZED, surrounded),
        (v.EXALTED, is_exalted(play, unit)),
        (v.SQUARE, host.formation == "square"),
        (v.TRIANGLE, host.formation == "triangle"),
        (v.IN_LINE, host.formation == "line" and _lines_beside(play, host) >= 2),
        (v.NIGHT, state.round <= state.night_until),
        (v.SURPRISED, play.terms.surprise and state.round < 2),
        (v.CONFUSED, play.terms.confusion),
    )
    yield from [fact for fact, holds in facts if holds]
    if host.formation == "triangle" and not surrounded and bare(play, unit).condition < DESTABILIZED:
        yield from (v.ON_THE_CHARGE for foe in foes if is_charging(play, unit, foe))


def _lines_beside(play: Play, unit: Unit) -> int:
    lines = (other for other in play.bases(unit.seat) if other.formation == "line" and other is not unit)
    return sum(gap(play, unit, other) <= play.engagement for other in lines)


def _terrain(play: Play, unit: Unit) -> Iterator[str]:
    if not (play.state.sites or play.river) or is_titan(play, unit):
        return
    site, patches = play.site_of(unit), standing_in(play, unit)
    if site and site.kind in COVERS:
        yield v.IN_COVER
        yield from [v.HIDING] * is_hiding(play, unit) + [v.ENTRENCHED] * play.host(unit).entrenched
    for element in [site.element] if site else [patch.element for patch in patches if patch.underfoot]:
        yield element
        yield from [v.AT_HOME] * at_home(play, unit, element)
    if any(not at_home(play, unit, patch.element) for patch in patches):
        yield v.DISORGANIZED


def _command(play: Play, unit: Unit) -> Iterator[str]:
    if not play.skirmish:
        leaders = (c for c in play.characters(unit) if play.profile(c).is_leader)
        yield from (v.LED for leader in leaders if leader.leads_from <= play.state.round)
        return
    soldier = not play.profile(unit).is_character
    for chief in _chiefs(play, unit):
        recruit, near = play.recruit(chief), gap(play, unit, chief) <= COMMAND_RANGE * play.scale + TOLERANCE
        if soldier and near and not recruit.sergeant_of:
            yield v.LED
        elif soldier and near and (play.recruit(unit).base_points or unit.points) < recruit.sergeant_of:
            yield v.SERGEANT_NEAR
        if recruit.warlord:
            yield from [v.FAR_FROM_WARLORD] * (soldier and not near)
            yield from [v.WARLORD_ENGAGED] * bool(adjacent(play, chief))


def _chiefs(play: Play, unit: Unit) -> list[Unit]:
    """The Leaders of its warband that are on the table."""

    def find() -> list[Unit]:
        return [u for u in play.warband(unit) if u.where == "table" and play.profile(u).is_leader]

    return play.cached(("chiefs", unit.seat, play.recruit(unit).warband), find)


def attack_facts(play: Play, attacker: Unit, target: Unit, melee: bool) -> Facts:
    apart = gap(play, attacker, target) - TOLERANCE
    facts = [v.MELEE if melee else v.SHOOTING, *_shelter(play, attacker, target)]
    facts += [v.CHARGING] * is_charging(play, attacker, target)
    facts += [v.REAR] * in_rear(play, target, attacker.at)
    if melee:
        through_a_door = (attacker.site or target.site) and attacker.site != target.site
        return frozenset(facts + [v.NARROW_PASS] * bool(through_a_door))
    ranges = ((v.DISTANT, 1), (v.MEDIUM_RANGE, MEDIUM_RANGE), (v.LONG_RANGE, LONG_RANGE))
    facts += (fact for fact, beyond in ranges if apart > beyond * play.scale)
    facts += [v.INTO_MELEE] * bool(engaged(play, target))
    facts += [v.INDIRECT] * is_indirect(play, attacker, target)
    facts += [v.BACKWARDS] * in_rear(play, attacker, target.at)
    return frozenset(facts)


def _shelter(play: Play, attacker: Unit, target: Unit) -> Iterator[str]:
    if not play.state.sites:
        return
    titans = is_titan(play, attacker), is_titan(play, target)
    if not any(titans) and elevation(play, attacker) >= elevation(play, target) + 1:
        yield v.HIGH_GROUND
    site = play.site_of(target)
    if site and not any(titans):
        yield site.kind
        yield from [v.SAME_COVER] * (site.id == attacker.site and site.kind in COVERS)
    elif not site and not titans[1]:
        here = [patch.kind for patch in standing_in(play, target) if patch.underfoot]
        yield from here + [s.kind for s in play.state.sites if s.id in play.host(target).crossed]
