"""Musters the real unit that a query names."""

from functools import lru_cache

from msgspec.structs import replace

from wartable.engine.errors import InputError
from wartable.engine.names import count, quote, unknown
from wartable.games.wh40k.armies import legality, loadouts, naming
from wartable.games.wh40k.armies.lists import ArmyFile, Entry
from wartable.games.wh40k.armies.pricing import Prices
from wartable.games.wh40k.armies.recruiting import army_of
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue import Datasheet, Detachment, Faction, faction_titles
from wartable.games.wh40k.catalogue.source import grouped
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.odds.queries import UnitQuery
from wartable.games.wh40k.odds.sides import Party, parties_of
from wartable.games.wh40k.own.reading import OwnRules


def party_of(query: UnitQuery) -> Party:
    """With no list to say, its army may have any of its faction's units and its detachments' enhancements."""
    roster = roster_of(query)
    OwnRules(roster).require_sound()
    (party,) = parties_of(army_of(roster), _could_bring(roster.faction, roster.detachments))
    return party


def roster_of(query: UnitQuery) -> Roster:
    """The unit, and then its leaders."""
    entries = [
        Entry(query.unit, "bodyguard", query.count, models=query.loadout),
        *(Entry(name, attached_to="bodyguard") for name in query.leaders),
    ]
    file = ArmyFile(
        faction=query.faction or _faction_of(query), detachments=query.detachments, rules=query.rules
    )

    def read() -> Roster:
        roster = Roster(replace(file, units=tuple(entries)), Prices(), "unit")
        if problem := next(
            iter((*roster.unknown, *(m for unit in roster.units for m in unit.unknown))), None
        ):
            raise InputError(problem)
        return roster

    roster = read()
    _check(roster)
    if query.enhancement:
        bearer = _bearer(roster, query.enhancement)
        entries[roster.units.index(bearer)] = replace(bearer.entry, enhancement=query.enhancement)
        return read()
    return roster


def _check(roster: Roster) -> None:
    """A unit may have lost models, and a Support unit its bodyguard."""
    unit, *leaders = roster.units
    assert unit.sheet
    most = loadouts.size_range(unit.sheet)[1]
    if max(unit.models, unit.entry.count) > most:
        raise InputError(f"{unit.name} has {count(most, 'model')} at most.")
    for each in (*leaders, unit) if leaders else ():
        for problem in legality.unit_problems(roster, each):
            if problem.rule == "attached-units":
                raise InputError(f"{each.name}: {problem.text}")


def _bearer(roster: Roster, name: str) -> Selection:
    """The first that may take it, leaders before the unit."""
    known = naming.enhancements(roster.faction, roster.detachments)
    if not (enhancement := known.get(name)):
        raise InputError(known.unknown_with_hint(name))
    units = (*roster.units[1:], roster.units[0])
    faults = [legality.why_not_enhanced(roster, unit, enhancement) for unit in units]
    if all(faults):
        raise InputError(f"{units[0].name}: {faults[0]}")
    return units[faults.index("")]


def fielded(faction: Faction, detachments: tuple[Detachment, ...]) -> list[Datasheet]:
    """Its own datasheets, and the allies that these detachments are for."""
    ids = {each.id for each in detachments}
    allies = (sheet for each in faction.alliances if each.detachments & ids for sheet in each.datasheets)
    return [*faction.datasheets, *allies]


@lru_cache(maxsize=200)
def _could_bring(faction: Faction, detachments: tuple[Detachment, ...]) -> frozenset[str]:
    sheets = fielded(faction, detachments)
    abilities = (enforced(sheet.faction, rule.name) for sheet in sheets for rule in sheet.abilities)
    enhancements = (enforced(faction.id, e.name) for each in detachments for e in each.enhancements)
    return frozenset(filter(None, (*abilities, *enhancements)))


def _faction_of(query: UnitQuery) -> str:
    units = [unit for some in grouped("units", "faction_id").values() for unit in some]
    owners = [
        {u["faction_id"] for u in units if naming.key(u["name"]) == naming.key(name)}
        for name in (query.unit, *query.leaders)
    ]
    if not owners[0]:
        raise InputError(unknown(query.unit, {unit["name"] for unit in units}, "unit"))
    shared = owners[0].intersection(*filter(None, owners[1:])) or owners[0]
    names = sorted(faction_titles()[id] for id in shared)
    if len(names) > 1:
        raise InputError(f'{quote(query.unit)} needs a "faction". Choose from: {", ".join(names)}.')
    return names[0]
