"""What a unit can shoot with, and at what."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from wartable.engine.errors import Refusal
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.combat.targets import room_mates, why_indistinguishable, with_characters
from wartable.games.damocles.ground import (
    adjacent,
    base,
    blocker,
    elevation,
    engaged,
    gap,
    gaps,
    high_ground,
    in_rear,
    screen,
)
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.sites import BUILDINGS, COVERS, Site
from wartable.games.damocles.situation import advance, fighter, rules_of
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, clearance, distance, inches

THREAT_RANGE: Final = 24


def stock(weapon: Weapon) -> int:
    """In Skirmish Mode this is the halved Rg, which comes to the same."""
    return ceil(weapon.range / 2)


def shots_left(play: Play, unit: Unit, weapon: Weapon) -> int | None:
    return stock(weapon) - unit.shots.count(weapon.name) if play.house.munitions else None


def ranged(play: Play, unit: Unit) -> list[tuple[int, Weapon]]:
    """The weapons that it still has shots for, with their numbers."""
    weapons = enumerate(play.profile(unit).weapons, 1)
    return [(n, weapon) for n, weapon in weapons if weapon.range and shots_left(play, unit, weapon) != 0]


def why_not_shoot(play: Play, unit: Unit) -> Refusal | None:
    if unit.rallied == play.state.round - 1:
        return Refusal("regroup", f"{unit} rallied last round.")
    if unit.hidden or unit.busy:
        return Refusal("hide" if unit.hidden else "shooting", f"{unit} cannot attack this round.")
    if play.profile(unit).category == "artillery" and (unit.moved or adjacent(play, unit)):
        return Refusal("artillery", "Artillery cannot shoot after moving, nor with an enemy within 1″.")
    return None


def reach(play: Play, unit: Unit, weapon: Weapon) -> tuple[float, bool]:
    """Its Rg, and whether its advance adds to that."""
    held = {**rules_of(play, unit), **weapon.rules}
    may_modify = play.book.abilities.may_modify
    if not (play.state.effects or may_modify(v.Range, held) or may_modify(v.Thrown, held)):
        return weapon.range * play.scale, False
    own = fighter(play, unit)
    facts = frozenset([v.SHOOTING])
    more, thrown = (play.book.value(query, own, facts, weapon) for query in (v.Range, v.Thrown))
    return (weapon.range + more) * play.scale, thrown > 0


def why_unseen(play: Play, unit: Unit, target: Unit, all_round: bool = False) -> Refusal | None:
    if not all_round and in_rear(play, unit, target.at):
        return Refusal("arcs", f"{target} is in {unit}'s rear.")
    if site := screen(play, unit, target):
        return Refusal("line-of-sight", f"{site} blocks the line of sight to {target}.")
    return None


def sightings(play: Play, unit: Unit, weapon: Weapon, further: float = 0.0) -> dict[str, Refusal | None]:
    """For each enemy that might be in range, nearest first: why it cannot be shot at, if it cannot."""
    return play.cached(
        ("sightings", unit.id, weapon.name, further), lambda: _sightings(play, unit, weapon, further)
    )


def _sightings(play: Play, unit: Unit, weapon: Weapon, further: float) -> dict[str, Refusal | None]:
    limit, thrown = reach(play, unit, weapon)
    limit += further + TOLERANCE
    most = limit + distance(unit.start, unit.at) * thrown
    loose = "skirmisher" in play.profile(play.host(unit)).keywords
    found: dict[str, Refusal | None] = {}
    for apart, enemy in gaps(play, unit):
        if apart > most:
            break
        refusal = None
        if apart > limit and apart > (allowed := limit + advance(unit, enemy)):
            refusal = Refusal(
                "shooting", f"{enemy} is {inches(apart, 2)} away; the range is {inches(allowed)}."
            )
        refusal = refusal or why_unseen(play, unit, enemy, loose) or _why_not_from_floor(play, unit, enemy)
        found |= {target.id: refusal for target in with_characters(play, unit, [enemy])}
    _narrow(play, unit, found)
    return found


def _narrow(play: Play, unit: Unit, found: dict[str, Refusal | None]) -> None:
    if mates := room_mates(play, unit):
        refusal = Refusal("vacant-positions", f"{unit} must attack the enemies in its own Room.")
        found |= {id: found[id] or refusal for id in found if play.unit(id) not in mates}
    foes = engaged(play, unit)
    if foes and 2 * sum(map(play.worth, foes)) >= play.worth(unit):
        refusal = Refusal("priority-threat", f"{unit} is engaged, and must shoot at those engaged with it.")
        found |= {id: found[id] or refusal for id in found if play.host(play.unit(id)) not in foes}
    seen = [play.unit(id) for id, refusal in found.items() if not refusal]
    found |= {target.id: why_indistinguishable(play, unit, target, seen) for target in seen}


def _why_not_from_floor(play: Play, unit: Unit, target: Unit) -> Refusal | None:
    site = play.site_of(unit)
    if not site:
        return None
    if target.site == site.id:
        far = abs(unit.floor - target.floor) > 1
        return Refusal("floors", "There is a whole floor between them.") if far else None
    if gap(play, unit, target) <= play.engagement and (site.kind in BUILDINGS or len(site.rooms) > 1):
        neighbours = {other.id for other in play.occupants(site, unit.floor) if other is not play.host(unit)}
        if any(harm.by in neighbours and not harm.melee for harm in target.harm):
            return Refusal("floors", f"Another unit on this floor has already shot at {target}.")
    return None


def targets(play: Play, unit: Unit, weapon: Weapon, further: float = 0.0) -> list[Unit]:
    return [play.unit(id) for id, refusal in sightings(play, unit, weapon, further).items() if not refusal]


def has_target(play: Play, unit: Unit, weapon: Weapon) -> bool:
    """Every shooter is asked at each pick, and most can plainly shoot their nearest enemy."""
    if not (unit.site or adjacent(play, unit)):
        for apart, enemy in gaps(play, unit)[:1]:
            is_plain = apart <= reach(play, unit, weapon)[0] and not play.profile(enemy).is_character
            if is_plain and not why_unseen(play, unit, enemy):
                return True
    return bool(targets(play, unit, weapon))


def closest(play: Play, unit: Unit, among: list[Unit]) -> list[Unit]:
    least = min(gap(play, unit, target) for target in among)
    return [target for target in among if gap(play, unit, target) <= least + TOLERANCE]


def is_threatened(play: Play, unit: Unit) -> bool:
    near = gaps(play, unit)
    return bool(near) and near[0][0] <= THREAT_RANGE * play.scale + TOLERANCE


def covers_in_sight(play: Play, unit: Unit, weapon: Weapon) -> Iterator[Site]:
    """The Covers that it could shoot at. An engaged unit has other things on its mind."""
    if not play.state.sites or engaged(play, unit):
        return
    limit, own = reach(play, unit, weapon)[0] + TOLERANCE, base(play, unit)
    for site in play.state.sites:
        if site.kind not in COVERS or clearance(own, site.body) > limit or in_rear(play, unit, site.at):
            continue
        lowest = min(elevation(play, unit), high_ground(play, site))
        friendly = any(other.seat == unit.seat for other in play.occupants(site))
        if not friendly and not blocker(play, unit.at, site.at, lowest, (unit.site, site.id)):
            yield site
