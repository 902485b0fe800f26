"""Reads an army list: its own rules and profiles, and then the units that it buys."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from msgspec import Struct, structs

from wartable.engine.declarations import Declared
from wartable.engine.declaring import Declarations
from wartable.engine.files import Document
from wartable.engine.names import fold, quote
from wartable.engine.schema import convert
from wartable.games.damocles.armies import dials
from wartable.games.damocles.armies.entries import Entry, Option, equipped, one_model, promoted
from wartable.games.damocles.armies.factions import listed
from wartable.games.damocles.armies.mistakes import Mistakes
from wartable.games.damocles.armies.reading import Reader, note_repeats
from wartable.games.damocles.armies.sheets import (
    MOST_UNITS,
    MOST_WEAPONS,
    NAME_LENGTH,
    SUMMARY_LENGTH,
    WARBAND_KEYS,
    ArmySheet,
    UnitSheet,
)
from wartable.games.damocles.content import GAME_ID, SPECIAL
from wartable.games.damocles.profiles import Recruit
from wartable.games.damocles.vocabulary import WORDS

SKIRMISH: Final = "skirmish"
MODES: Final = {"battle": False, SKIRMISH: True}
SERGEANT_POINTS: Final = 5


class Unit(Struct, frozen=True):
    """One unit bought. Its recruit is a general or a Warlord only if the list says so."""

    row: int  # of the file's units
    entry: Entry
    options: tuple[Option, ...]
    recruit: Recruit

    @property
    def name(self) -> str:
        return self.recruit.name or self.entry.name

    def has(self, keyword: str) -> bool:
        return keyword in self.recruit.profile.keywords


class ArmyList(Struct, frozen=True):
    sheet: ArmySheet
    name: str
    summary: str
    points_limit: int
    skirmish: bool
    declarations: Declarations
    reader: Reader
    own: tuple[Entry, ...]
    entries: Mapping[str, Entry]  # all that it can buy, by name
    units: tuple[Unit, ...]
    mistakes: Mistakes


def read_list(document: Document, taken: Mapping[str, Declared] | None = None) -> ArmyList:
    """Raises `InputError` only for a wrong key or type. `taken` holds the opponent's own rules."""
    sheet, wrong = convert(document.data, ArmySheet, document.source), Mistakes()
    if sheet.game and fold(sheet.game) != GAME_ID:
        wrong.add("game", f"This is an army for {quote(sheet.game)}, not for {GAME_ID}.")
    name, summary = wrong.text("name", sheet.name), wrong.text("summary", sheet.summary, SUMMARY_LENGTH)
    limit = wrong.number(sheet, dials.POINTS_LIMIT)
    declarations = Declarations(sheet.rules, WORDS, SPECIAL, taken)
    for n, reading in enumerate(declarations.readings):
        for key, problem in reading.problems.items():
            (wrong / "rules" / n).add(key, problem)
    reader = Reader(declarations.rules)
    own = _one_spelling_a_faction(
        [reader.entry(p, wrong / "profiles" / n) for n, p in enumerate(sheet.profiles)]
    )
    note_repeats([profile.name for profile in sheet.profiles], wrong / "profiles", "profiles")
    plain = _on_sale(own)
    own = tuple(
        reader.summoning(profile, own[n], plain, wrong / "profiles" / n)
        for n, profile in enumerate(sheet.profiles)
    )
    entries, skirmish = _on_sale(own), bool(sheet.mode and wrong.word("mode", sheet.mode, MODES, "mode"))
    units = tuple(
        unit
        for n, row in enumerate(sheet.units)
        for unit in units_of(n, row, entries, skirmish, wrong / "units" / n)
    )
    if len(units) > MOST_UNITS:
        wrong.add("units", f"It has {len(units)} units; the limit is {MOST_UNITS}.")
    return ArmyList(sheet, name, summary, limit, skirmish, declarations, reader, own, entries, units, wrong)


def _on_sale(own: Sequence[Entry]) -> dict[str, Entry]:
    """A player's profile hides ours of the same name, so that adding to our factions breaks no file."""
    by_name: dict[str, Entry] = {}
    for entry in (*own, *(item.entry for item in listed().values())):
        by_name.setdefault(fold(entry.name), entry)
    return {entry.name: entry for entry in by_name.values()}


def points(units: tuple[Unit, ...]) -> int:
    return sum(unit.recruit.points for unit in units)


def faction_points(units: tuple[Unit, ...]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for unit in units:
        totals[unit.entry.faction] += unit.recruit.points
    return totals


def generals(units: tuple[Unit, ...]) -> dict[str, Unit]:
    """By faction: the one chosen, or else its Faction leader, its dearest Leader or its dearest Character."""

    def claim(unit: Unit) -> tuple[bool, bool, bool, int]:
        return unit.recruit.general, unit.has("faction-leader"), unit.has("leader"), unit.recruit.points

    found: dict[str, Unit] = {}
    for unit in sorted(units, key=claim, reverse=True):
        if unit.has("character") and not unit.has("rookie"):
            found.setdefault(unit.entry.faction, unit)
    return found


def warbands(units: tuple[Unit, ...]) -> dict[int, tuple[Unit, ...]]:
    numbers = sorted({unit.recruit.warband for unit in units} - {0})
    return {n: tuple(unit for unit in units if unit.recruit.warband == n) for n in numbers}


def wounds(models: tuple[Unit, ...]) -> int:
    return sum(model.recruit.profile.wounds for model in models)


def can_be_warlord(unit: Unit) -> bool:
    return unit.has("character") and unit.has("leader") and not unit.has("rookie")


def warlords(units: tuple[Unit, ...]) -> dict[int, Unit]:
    """By warband: the one chosen, or else its dearest Leader, and a Sergeant only if it has no other."""

    def claim(unit: Unit) -> tuple[bool, bool, int]:
        return unit.recruit.warlord, not unit.recruit.sergeant_of, unit.recruit.points

    able = {n: list(filter(can_be_warlord, models)) for n, models in warbands(units).items()}
    return {n: max(leaders, key=claim) for n, leaders in able.items() if leaders}


def _one_spelling_a_faction(own: list[Entry]) -> tuple[Entry, ...]:
    spelt = {fold(item.entry.faction): item.entry.faction for item in listed().values()}
    return tuple(structs.replace(e, faction=spelt.setdefault(fold(e.faction), e.faction)) for e in own)


def units_of(
    row: int, sheet: UnitSheet, entries: Mapping[str, Entry], skirmish: bool, wrong: Mistakes
) -> Iterator[Unit]:
    name = wrong.text("name", sheet.name)
    groups, count = wrong.number(sheet, dials.GROUPS), wrong.number(sheet, dials.COUNT)
    if not (entry := wrong.word("profile", sheet.profile, entries, "profile")):
        return
    if groups > 1 and skirmish:
        wrong.add("groups", "Skirmish Mode has no groups. Give the number of models as its count.")
        groups = 1
    elif groups > 1 and not entry.entity.profile.is_group:
        wrong.add("groups", f"{entry.name} is a single model, and only groups pair up in a squad.")
        groups = 1
    offered = {option.name: option for option in entry.options}
    options = tuple(o for word in sheet.options if (o := wrong.word("options", word, offered, "option")))
    entity = equipped(entry.entity, {option.name: option for option in options}.values())
    for profile in filter(None, (entity.profile, entity.on_foot)):
        if len(profile.weapons) > MOST_WEAPONS:
            wrong.add("options", f"They give it more than the limit of {MOST_WEAPONS} weapons.")
        elif options and len({fold(weapon.name) for weapon in profile.weapons}) < len(profile.weapons):
            wrong.add("options", f"They give {profile.name} two weapons with one name.")
    prices = (entry.points, *(option.points for option in options))
    cost = max(0, sum(prices))
    sergeant = skirmish and sheet.sergeant and entry.entity.profile.is_group
    if skirmish:
        entity = promoted(one_model(entity)) if sergeant else one_model(entity)
        cost = max(0, sum(map(entry.share, prices))) + SERGEANT_POINTS * sergeant
    recruit = Recruit(
        entity.profile,
        entry.faction,
        groups * min(cost, 50_000),
        groups=2 if groups == 2 else 1,
        general=sheet.general,
        name=name,
        on_foot=entity.on_foot,
        mount=entity.mount,
        summons=entity.summons,
    )
    if skirmish:
        recruit = _enlisted(recruit, sheet, entry, wrong)
    else:
        for key in warband_keys(sheet):
            wrong.add(key, f'Only an army with mode = "{SKIRMISH}" has {key}s.')
    yield Unit(row, entry, options, recruit)
    for _ in range(count - 1):
        yield Unit(row, entry, options, structs.replace(recruit, general=False, warlord=False))


def warband_keys(sheet: UnitSheet) -> list[str]:
    """Those that it gives, of the keys that only Skirmish Mode has."""
    return [key for key in WARBAND_KEYS if getattr(sheet, key) != getattr(UnitSheet(), key)]


def _enlisted(recruit: Recruit, sheet: UnitSheet, entry: Entry, wrong: Mistakes) -> Recruit:
    plain, ranks = entry.share(entry.points), entry.entity.profile.is_group
    if sheet.sergeant and not ranks:
        wrong.add("sergeant", f"A Sergeant comes from a group, and {entry.name} is a single model.")
    sergeant = sheet.sergeant and ranks
    return structs.replace(
        recruit,
        name=recruit.name or f"{entry.name[: NAME_LENGTH - 9]} Sergeant" * sergeant,
        warband=wrong.number(sheet, dials.WARBAND),
        warlord=sheet.warlord,
        sergeant_of=max(plain, 1) * sergeant,
        base_points=plain * (plain != recruit.points),
    )
