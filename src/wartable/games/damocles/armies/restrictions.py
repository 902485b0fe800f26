"""What an army may hold."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from msgspec import Struct

from wartable.engine.names import count
from wartable.games.damocles.armies.entries import KINDS, Entry
from wartable.games.damocles.armies.factions import listed
from wartable.games.damocles.armies.lists import (
    ArmyList,
    Unit,
    can_be_warlord,
    faction_points,
    generals,
    points,
    warbands,
    warlords,
    wounds,
)
from wartable.games.damocles.house import House

CREW: Final = 2  # infantry groups for each artillery unit
FULL_WARBAND: Final = 60  # W
FORMED_WARBAND: Final = 30  # W that it needs before another is begun

Units = tuple[Unit, ...]


class Breach(Struct, frozen=True):
    """A broken restriction. `row` and `key` say where, if one unit is to blame."""

    rule: str
    reason: str
    row: int | None = None
    key: str = ""

    def __str__(self) -> str:
        return f"{self.reason} (rule: {self.rule})"


def breaches(army: ArmyList, house: House) -> list[Breach]:
    units = army.units
    if not units:
        return [Breach("recruitment", "It has no units.")]
    found = [
        *_points_limit(units, army.points_limit),
        *_entry_limits(units),
        *_options(units),
        *_main_faction(units),
        *_characters(units),
        *_chosen_generals(units),
        *_missing_generals(units),
        *_faction_leaders(units),
        *_shares(units, house),
        *_artillery(units),
        *_warband_sizes(units),
        *_warlords(units),
    ]
    return list(dict.fromkeys(found))


def entities(units: Units) -> Counter[str]:
    """Groups and single models, by entry. In Skirmish Mode these are all models."""
    return Counter(unit.entry.name for unit in units for _ in range(unit.recruit.groups))


def most_allowed(entry: Entry, skirmish: bool) -> int:
    """Of what `entities` counts. 0 is no limit."""
    limit = 1 if "named" in entry.entity.profile.keywords else entry.limit
    return limit * entry.entity.profile.models if skirmish else limit


def _points_limit(units: Units, limit: int) -> Iterator[Breach]:
    if limit and points(units) > limit:
        yield Breach("recruitment", f"It costs {points(units)} points; its limit is {limit}.")


def _entry_limits(units: Units) -> Iterator[Breach]:
    bought = entities(units)
    for unit in units:
        name, limit = unit.entry.name, most_allowed(unit.entry, bool(unit.recruit.warband))
        if unit.has("named") and bought[name] > max(limit, 1):
            yield Breach("named", f"{name} is Named, so an army has only one; this has {bought[name]}.")
        elif limit and bought[name] > limit:
            has = count(bought[name], "group" if unit.recruit.profile.is_group else "model")
            yield Breach("recruitment", f"It has {has} of {name}; that entry allows {limit}.")


def _options(units: Units) -> Iterator[Breach]:
    for unit in units:
        for kind, heading in KINDS.items():
            names = [option.name for option in unit.options if option.kind == kind]
            if twice := next((name for name in names if names.count(name) > 1), None):
                yield Breach("options", f"{unit.name} takes {twice} twice.", unit.row, "options")
            elif len(names) > 1 and kind != "rule":
                reason = (
                    f"{unit.name} takes {' and '.join(names)}, but may have one option of {heading.lower()}."
                )
                yield Breach("options", reason, unit.row, "options")


def _main_faction(units: Units) -> Iterator[Breach]:
    totals = faction_points(units)
    faction, most = totals.most_common(1)[0]
    if len(totals) > 1 and 2 * most <= totals.total():
        has = f"{faction}, has {most} of its {totals.total()} points"
        yield Breach("factions", f"Its largest faction, {has}; the main faction needs more than half.")


def _characters(units: Units) -> Iterator[Breach]:
    squads = sum(unit.recruit.profile.is_group for unit in units)
    characters = sum(unit.has("character") for unit in units)
    if 0 < squads < characters:
        has = f"{count(characters, 'Character')} and {count(squads, 'squad')}"
        yield Breach("character", f"It has {has}; it may have no more Characters than squads.")


def _chosen_generals(units: Units) -> Iterator[Breach]:
    leading = generals(units)
    for unit in (unit for unit in units if unit.recruit.general):
        if not unit.has("character"):
            yield Breach(
                "general", f"{unit.name} is no Character, so cannot be a general.", unit.row, "general"
            )
        elif unit.has("rookie"):
            yield Breach("rookie", f"{unit.name} is a Rookie, so cannot be a general.", unit.row, "general")
        elif (other := leading[unit.entry.faction]) is not unit:
            reason = f"{unit.name} and {other.name} are both generals of {unit.entry.faction}; choose one."
            yield Breach("general", reason, unit.row, "general")


def _missing_generals(units: Units) -> Iterator[Breach]:
    tutorial = [item.entry for item in listed().values() if not item.unofficial]
    leading = generals(units)
    for faction in (faction for faction in faction_points(units) if faction not in leading):
        members = [unit for unit in units if unit.entry.faction == faction]
        if all(unit.entry in tutorial for unit in members):
            yield Breach(
                "general", f"The {faction} are for the tutorial. In any other battle they need a general."
            )
        elif any(unit.has("character") for unit in members):
            yield Breach("rookie", f"{faction} needs a general, and its only Characters are Rookies.")
        else:
            yield Breach("general", f"{faction} needs a Character as its general.")


def _faction_leaders(units: Units) -> Iterator[Breach]:
    leaders = [unit for unit in units if unit.has("faction-leader")]
    if len(leaders) > 1:
        yield Breach("faction-leader", f"It has {len(leaders)} Faction leaders; an army has one at most.")
    elif leaders and generals(units).get(leaders[0].entry.faction) is not leaders[0]:
        reason = (
            f"{leaders[0].name} is a Faction leader, so must be the general of {leaders[0].entry.faction}."
        )
        yield Breach("faction-leader", reason)


def _shares(units: Units, house: House) -> Iterator[Breach]:
    total = points(units)
    for keyword, share in (("elite", house.elite_share), ("rare", house.rare_share)):
        spent = points(tuple(unit for unit in units if unit.has(keyword)))
        if 100 * spent > share * total:
            most = f"{share}% of its {total} points, which is {share * total // 100}"
            yield Breach(keyword, f"Its {keyword.capitalize()} entities cost {spent}; they may cost {most}.")


def _artillery(units: Units) -> Iterator[Breach]:
    """In Skirmish Mode, models count as the groups that they would add up to."""
    pieces = sum(unit.recruit.profile.category == "artillery" for unit in units)
    foot = (u for u in units if u.recruit.profile.category == "infantry" and u.entry.entity.profile.is_group)
    groups = int(
        sum(
            Fraction(u.recruit.groups * u.recruit.profile.models, u.entry.entity.profile.models) for u in foot
        )
    )
    if groups < CREW * pieces:
        has = f"{count(pieces, 'artillery unit')} and {count(groups, 'infantry group')}"
        yield Breach("artillery", f"It has {has}; that much artillery needs {CREW * pieces}.")


def _warband_sizes(units: Units) -> Iterator[Breach]:
    sizes = {number: wounds(models) for number, models in warbands(units).items()}
    for number, size in sizes.items():
        if size > FULL_WARBAND:
            yield Breach("warband", f"Warband {number} has {size} W; a warband has {FULL_WARBAND} at most.")
    small = [f"warband {number} has {size}" for number, size in sizes.items() if size < FORMED_WARBAND]
    if len(small) > 1:
        reason = f"Only one warband may have under {FORMED_WARBAND} W, but {' and '.join(small)}."
        yield Breach("warband", reason)


def _warlords(units: Units) -> Iterator[Breach]:
    chiefs = warlords(units)
    for number, models in warbands(units).items():
        if number not in chiefs:
            yield Breach(
                "warlord", f"Warband {number} needs a Warlord: a Leader Character that is no Rookie."
            )
        for unit in (model for model in models if model.recruit.warlord):
            if not can_be_warlord(unit):
                what = "a Rookie" if unit.has("rookie") else "no Leader Character"
                yield Breach(
                    "warlord", f"{unit.name} is {what}, so cannot be a Warlord.", unit.row, "warlord"
                )
            elif (other := chiefs[number]) is not unit:
                reason = f"{unit.name} and {other.name} are both Warlords of warband {number}; choose one."
                yield Breach("warlord", reason, unit.row, "warlord")
