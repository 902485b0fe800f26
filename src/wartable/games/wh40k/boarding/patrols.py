"""Mustering a Boarding Patrol, and what its models lose aboard a ship."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from wartable.engine.names import count
from wartable.engine.scene import Label
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue.types import Datasheet, Detachment, Places
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.profiles import Army, Miniature, Weapon

RULE: Final = "boarding-patrol"
WIDEST_BASE: Final = 2.0  # 50 mm, which every hatchway lets through
FASTEST: Final = 9


def _detachment(roster: Roster) -> Detachment | None:
    return next((each for each in roster.detachments if each.places), None)


def _places_for(roster: Roster, detachment: Detachment, sheet: Datasheet) -> Places | None:
    is_too_big = any(kind.bare.shape.length > WIDEST_BASE for kind in sheet.kinds)
    if is_too_big or sheet not in roster.faction.datasheets:
        return None
    fitting = (each for each in detachment.places if fits_any(sheet.keywords, each.units))
    return next((each for each in fitting if not fits_any(sheet.keywords, each.barred)), None)


def most_copies(roster: Roster, sheet: Datasheet) -> int:
    """Until the detachment is chosen, it is the most that any would allow."""
    chosen = _detachment(roster)
    found = (
        _places_for(roster, each, sheet) for each in ([chosen] if chosen else roster.faction.detachments)
    )
    most = max((places.copies for places in found if places), default=0)
    return min(most, 1) if "EPIC HERO" in sheet.keywords else most


def places_for(roster: Roster, sheet: Datasheet, models: int) -> Places | None:
    detachment = _detachment(roster)
    places = _places_for(roster, detachment, sheet) if detachment else None
    return places if places and models in (places.sizes or (models,)) else None


def problems(roster: Roster) -> Iterator[Label]:
    detachment = _detachment(roster)
    if not detachment or len(roster.detachments) > 1:
        names = " or ".join(each.name for each in roster.faction.detachments if each.places)
        yield Label(f"A Boarding Patrol needs one detachment, which is {names}.", RULE)
    if detachment:
        yield from (Label(fault, RULE) for fault in _faults(roster, detachment))


def _faults(roster: Roster, detachment: Detachment) -> Iterator[str]:
    taken: dict[str, list[Selection]] = {places.name: [] for places in detachment.places}
    for unit in roster.units:
        if unit.sheet and (places := _places_for(roster, detachment, unit.sheet)):
            taken[places.name].append(unit)
        elif unit.sheet:
            yield f"{detachment.name} has no place for {unit.name}."
    for places in detachment.places:
        units = taken[places.name]
        if len(units) > places.most:
            yield f"Of {places.name} it has {len(units)}, and may have {places.most}."
        elif places.no_more_than and len(units) > len(taken[places.no_more_than]):
            yield f"It has more units of {places.name} than of {places.no_more_than}."
        else:
            for sheet, had in Counter(unit.sheet for unit in units).items():
                if sheet and had > (allowed := most_copies(roster, sheet)):
                    yield f"It has {had} units of {sheet.name}, and may have {allowed}."
        for unit in units:
            if places.sizes and unit.models not in places.sizes:
                sizes = " or ".join(map(str, places.sizes))
                yield f"{unit.name}: it has {count(unit.models, 'model')}, and here needs {sizes}."


def aboard(army: Army) -> Army:
    """Nothing flies, fires indirectly or moves very fast, and nobody is attached."""
    recruits = (
        replace(recruit, attached_to=None, models=tuple(map(_confined, recruit.models)))
        for recruit in army.recruits
    )
    return replace(army, recruits=tuple(recruits))


def _confined(model: Miniature) -> Miniature:
    return replace(
        model,
        characteristics=replace(model.characteristics, move=min(model.characteristics.move, FASTEST)),
        keywords=model.keywords - {"FLY"},
        weapons=tuple(map(_direct, model.weapons)),
    )


def _direct(weapon: Weapon) -> Weapon:
    profiles = (
        replace(profile, abilities=tuple(each for each in profile.abilities if each.rule != "indirect-fire"))
        for profile in weapon.profiles
    )
    return replace(weapon, profiles=tuple(profiles))
