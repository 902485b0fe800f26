"""Turns a roster into the army that the rules play with."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from wartable.engine.errors import InputError
from wartable.engine.names import fold
from wartable.games.wh40k.armies.lists import Entry
from wartable.games.wh40k.armies.loadouts import Group
from wartable.games.wh40k.armies.naming import key
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue import DATA_VERSION, Datasheet
from wartable.games.wh40k.catalogue.corrections import corrections
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.catalogue.factions import faction_of
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.display.icons import icon_for
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.own.reading import OwnRules
from wartable.games.wh40k.own.words import ARMY, STRATAGEM
from wartable.games.wh40k.profiles import Army, Manual, Miniature, OwnRule, Recruit


def army_of(roster: Roster) -> Army:
    """A unit that the data lacks is left out."""
    known = [unit for unit in roster.units if unit.sheet]
    if not known:
        raise InputError(f"{roster.name} has no unit that is in the data.")
    own, recruits = OwnRules(roster), []
    for unit in known:
        made = declared_for(recruit_of(unit, roster.file.texts), own)
        is_attached = unit.bodyguard in known and unit.bodyguard and not unit.bodyguard.bodyguard
        place = known.index(unit.bodyguard) if unit.bodyguard and is_attached else None
        recruits.append(replace(made, attached_to=place))
    manual, declared = _shared_out(printed_rules(roster), own, ARMY, STRATAGEM)
    return Army(
        name=roster.name,
        faction=roster.faction.id,
        size=roster.size,
        recruits=(*recruits, *(declared_for(each, own) for each in _summoned(roster))),
        detachments=tuple(each.id for each in roster.detachments),
        dispositions=roster.dispositions,
        disposition=roster.disposition,
        rules=(*_enforced(roster.faction.id, _army_rules(roster)), *(rule.id for rule in declared)),
        manual=manual,
        declared=declared,
        data_version=DATA_VERSION,
    )


def _summoned(roster: Roster) -> Iterator[Recruit]:
    """The units that its detachments add during the battle."""
    for detachment in roster.detachments:
        for id, models in corrections().summons.get(detachment.id, {}).items():
            entry = Entry(datasheet(roster.faction.id, id).name, count=models)
            (unit,) = Roster(replace(roster.file, units=(entry,)), roster.prices, roster.name).units
            yield replace(recruit_of(unit, roster.file.texts), summoned=True)


def army_rules(roster: Roster) -> tuple[Manual, ...]:
    """Those that the players must apply."""
    return _shared_out(printed_rules(roster), OwnRules(roster))[0]


def printed_rules(roster: Roster) -> tuple[Manual, ...]:
    """The army's rules and stratagems that are manual until a player declares them."""
    return _with_texts(_manual(roster.faction.id, _army_rules(roster)), roster.file.texts)


def _army_rules(roster: Roster) -> tuple[Manual, ...]:
    return (*roster.faction.rules, *(rule for each in roster.detachments for rule in each.rules))


def _enforced(faction: str, rules: Iterable[Manual]) -> tuple[str, ...]:
    return tuple(id for rule in rules if (id := enforced(faction, rule.name)))


def _manual(faction: str, rules: Iterable[Manual]) -> Iterator[Manual]:
    return (rule for rule in rules if not enforced(faction, rule.name))


def recruit_of(unit: Selection, texts: Mapping[str, str] | None = None) -> Recruit:
    sheet = unit.sheet
    assert sheet
    enhancement = unit.enhancement
    abilities = list(_abilities(sheet, unit.groups))
    rules = _enforced(sheet.faction, (rule for rule in abilities if rule.kind != "wargear"))
    manual = list(_manual(sheet.faction, abilities))
    if enhancement:
        owner = faction_of(enhancement.detachment) if unit.alliance else sheet.faction
        rules += _enforced(owner, [enhancement.rule])
        manual += _manual(owner, [enhancement.rule])
    return Recruit(
        faction=sheet.faction,
        datasheet=sheet.id,
        name=sheet.name,
        points=unit.points,
        models=tuple(
            each
            for group in unit.groups
            for each in [miniature(group, unit.gained, sheet.faction)] * group.count
        ),
        warlord=unit.entry.warlord,
        enhancement=enhancement.name if enhancement else "",
        rules=rules,
        manual=_with_texts(manual, texts or {}),
        capacity=sheet.capacity,
        icon=icon_for(unit.keywords),
    )


def declared_for(recruit: Recruit, own: OwnRules) -> Recruit:
    """With the player's own rules, in place of the manual ones that have their names."""
    manual, declared = _shared_out(recruit.manual, own, recruit.name)
    if not declared:
        return recruit
    # A wargear ability is borne by the models that carry the item.
    gear = {key(rule.name) for rule in recruit.manual if rule.kind == "wargear"}
    borne = {key(rule.name): rule.id for rule in declared if key(rule.name) in gear}

    def equipped(model: Miniature) -> Miniature:
        ids = dict.fromkeys(borne[key(item)] for item in model.wargear if key(item) in borne)
        return replace(model, rules=(*model.rules, *ids)) if ids else model

    return replace(
        recruit,
        models=tuple(map(equipped, recruit.models)),
        rules=(*recruit.rules, *(rule.id for rule in declared if key(rule.name) not in borne)),
        manual=manual,
        declared=declared,
    )


def _shared_out(
    rules: tuple[Manual, ...], own: OwnRules, *holders: str
) -> tuple[tuple[Manual, ...], tuple[OwnRule, ...]]:
    """Those that stay manual, and those that are declared, with any new ones that `holders` have."""
    declared = (*filter(None, map(own.in_place_of, rules)), *own.held_by(*holders))
    return tuple(rule for rule in rules if not own.in_place_of(rule)), tuple(dict.fromkeys(declared))


def miniature(group: Group, gained: Keywords, faction: str) -> Miniature:
    bare, weapons = group.kind.bare, group.kind.weapons
    wounds = bare.characteristics.wounds + sum(corrections().wounds.get(item, 0) for item in group.loadout)
    return replace(
        bare,
        characteristics=replace(bare.characteristics, wounds=wounds),
        keywords=bare.keywords | gained,
        weapons=tuple(weapons[item] for item in group.loadout if item in weapons),
        wargear=tuple(item for item in group.loadout if item not in weapons),
        rules=tuple(id for item in group.loadout if item not in weapons and (id := enforced(faction, item))),
    )


def _abilities(sheet: Datasheet, groups: list[Group]) -> Iterator[Manual]:
    yield from (each for each in sheet.abilities if each.kind == "ability")
    named = {each.id: each for each in sheet.abilities}
    carried = (item for group in groups for item in group.loadout if item not in group.kind.weapons)
    for item in dict.fromkeys(carried):
        rule = named.get(fold(item), Manual(fold(item), item, "wargear"))
        if rule.kind == "wargear" and item not in corrections().wounds:
            yield rule


def _with_texts(rules: Iterable[Manual], texts: Mapping[str, str]) -> tuple[Manual, ...]:
    by_name = {key(name): text for name, text in texts.items()}
    return tuple(replace(rule, text=by_name.get(key(rule.name), "")) for rule in rules)
