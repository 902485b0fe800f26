"""The army builder."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from wartable.engine.declaring import several
from wartable.engine.files import Document
from wartable.engine.forms import Addition, Draft, Field, Form, Pick, Row, Rows, Select, Toggle, Total
from wartable.engine.scene import Label
from wartable.games.damocles.armies import dials
from wartable.games.damocles.armies.controls import folded, number, select, text, with_problems
from wartable.games.damocles.armies.editor import entry_card, own_profiles
from wartable.games.damocles.armies.edits import NEW_MODE, applied
from wartable.games.damocles.armies.entries import KINDS, Entry, Option
from wartable.games.damocles.armies.factions import listed
from wartable.games.damocles.armies.lists import (
    SERGEANT_POINTS,
    SKIRMISH,
    ArmyList,
    Unit,
    can_be_warlord,
    faction_points,
    generals,
    points,
    read_list,
    warband_keys,
    warbands,
    warlords,
    wounds,
)
from wartable.games.damocles.armies.restrictions import FULL_WARBAND, Breach, breaches, entities, most_allowed
from wartable.games.damocles.armies.sheets import MOST_UNITS, SUMMARY_LENGTH, UnitSheet, as_draft
from wartable.games.damocles.cards import profile_card
from wartable.games.damocles.content import GAME_ID
from wartable.games.damocles.house import House, read_house

SOURCE: Final = "The army"
MISTAKES_LISTED: Final = 5  # the rest are only on their fields

_MODES: Final = (Pick("", "Battle: squads"), Pick(SKIRMISH, "Skirmish: single models", rule="skirmish-mode"))


def army_form(draft: Draft) -> Form:
    """Raises `InputError` only for a key or a type that no army file has."""
    house = read_house(None)
    army = read_list(Document(applied(draft, SOURCE), SOURCE))
    sheet, wrong, broken = army.sheet, army.mistakes, breaches(army, house)
    units = Rows(
        key="units",
        label="Units",
        rule="recruitment",
        rows=tuple(_row(n, army, broken) for n in range(len(sheet.units))),
        additions=tuple(_additions(army)) if len(sheet.units) < MOST_UNITS else (),
        problems=wrong.at("units"),
    )
    own = [own_profiles(army), army.declarations.field("rules", "Your own special rules")]
    fields = (
        text(sheet, "name", "Name", wrong),
        _mode(army),
        structs.replace(number(sheet, dials.POINTS_LIMIT, wrong), step=100),
        units,
        folded("Your own factions, profiles and rules", own),
        folded("Summary", [text(sheet, "summary", "How it wins", wrong, SUMMARY_LENGTH)]),
    )
    # The stated points would be out of date after the first edit.
    tidy = as_draft(structs.replace(sheet, points=None, unfinished=bool(wrong)))
    return Form(
        {"game": GAME_ID, "name": "", **tidy},
        fields,
        tuple(_totals(army, house)),
        (
            *map(Label, wrong.listed()[:MISTAKES_LISTED]),
            *(Label(breach.reason, breach.rule) for breach in broken),
        ),
        own_rules=army.declarations.index(),
    )


def _mode(army: ArmyList) -> Select:
    value = army.sheet.mode if army.mistakes.at("mode") else SKIRMISH * army.skirmish
    field = select(structs.replace(army.sheet, mode=value), "mode", "Mode", _MODES, army.mistakes)
    return structs.replace(field, key=NEW_MODE)


def _totals(army: ArmyList, house: House) -> Iterator[Total]:
    total = points(army.units)
    yield Total(Label("Points", "recruitment"), total, army.points_limit or None)
    yield Total(Label("Size", "battlefield"), sum(unit.recruit.size for unit in army.units), None)
    for band, models in warbands(army.units).items():
        yield Total(Label(f"Warband {band} W", "warband"), wounds(models), FULL_WARBAND)
    for keyword, share in (("elite", house.elite_share), ("rare", house.rare_share)):
        if spent := points(tuple(unit for unit in army.units if unit.has(keyword))):
            yield Total(Label(keyword.capitalize(), keyword), spent, share * total // 100)


def _row(n: int, army: ArmyList, broken: list[Breach]) -> Row:
    sheet, wrong = army.sheet.units[n], army.mistakes / "units" / n
    unit = next((unit for unit in army.units if unit.row == n), None)
    if unit is None:
        picks = [Pick(name, name, entry.faction) for name, entry in army.entries.items()]
        return Row(None, (select(sheet, "profile", "Profile", picks, wrong),), sheet.profile or "No profile")
    recruit, leads = unit.recruit, generals(army.units).get(unit.entry.faction) is unit
    notes = [
        f"{sheet.count} × " * (sheet.count > 1) + f"{recruit.points} points",
        *["two groups"] * (recruit.groups == 2),
        *[f"warband {recruit.warband}"] * (len(warbands(army.units)) > 1),
        *["general"] * leads,
        *["Warlord"] * (warlords(army.units).get(recruit.warband) is unit),
        *([f"summons {recruit.summons.name}"] if recruit.summons else []),
        *(option.name for option in unit.options),
    ]
    profile = structs.replace(recruit.profile, name=unit.name)
    card = profile_card(f"unit-{n}", profile, " · ".join(notes), army.declarations.rules, recruit.groups)
    fields = (
        with_problems(field, [b.reason for b in broken if (b.row, b.key) == (n, field.key)])
        for field in _unit_fields(unit, leads, army)
    )
    return Row(card, tuple(fields))


def _unit_fields(unit: Unit, leads: bool, army: ArmyList) -> Iterator[Field]:
    sheet, wrong = army.sheet.units[unit.row], army.mistakes / "units" / unit.row
    if unit.recruit.profile.is_group or wrong.at("groups"):
        yield number(sheet, dials.GROUPS, wrong)
    if most_allowed(unit.entry, army.skirmish) != 1 or sheet.count != 1:
        yield number(sheet, dials.COUNT, wrong)
    if army.skirmish or warband_keys(sheet):
        yield from _warband_fields(unit, army)
    if unit.entry.options or sheet.options:
        by_kind = (option for kind in KINDS for option in unit.entry.options if option.kind == kind)
        picks = [_pick(option, _price(army, unit.entry, option)) for option in by_kind]
        options = several("options", "Options", sheet.options, picks, wrong.at("options"))
        yield structs.replace(options, rule="options")
    if unit.has("character") or sheet.general:
        label = "General, by default" if leads and not sheet.general else "General"
        # Each faction has a general, so one choice rules out the rest only in an army of one faction.
        alone = len(faction_points(army.units)) == 1
        yield Toggle(
            key="general", label=label, rule="general", value=leads or sheet.general, exclusive=alone
        )
    yield text(sheet, "name", "Own name", wrong)


def _warband_fields(unit: Unit, army: ArmyList) -> Iterator[Field]:
    sheet, wrong = army.sheet.units[unit.row], army.mistakes / "units" / unit.row
    yield number(sheet, dials.WARBAND, wrong)
    if unit.entry.entity.profile.is_group or sheet.sergeant:
        label, problems = f"Sergeant (+{SERGEANT_POINTS})", wrong.at("sergeant")
        yield Toggle(key="sergeant", label=label, rule="sergeant", value=sheet.sergeant, problems=problems)
    if can_be_warlord(unit) or sheet.warlord:
        leads = warlords(army.units).get(unit.recruit.warband) is unit
        yield Toggle(
            key="warlord",
            label="Warlord, by default" if leads and not sheet.warlord else "Warlord",
            rule="warlord",
            value=leads or sheet.warlord,
            exclusive=len(warbands(army.units)) == 1,
            problems=wrong.at("warlord"),
        )


def _price(army: ArmyList, entry: Entry, option: Option) -> int:
    return entry.share(option.points) if army.skirmish else option.points


def _pick(option: Option, price: int) -> Pick:
    label = f"{option.name}{' instead' * option.replaces} ({price:+})".replace("(-", "(−")
    return Pick(option.name, label, KINDS[option.kind], next(iter(option.rules), None))


def _additions(army: ArmyList) -> Iterator[Addition]:
    """The army's own factions come first, so that the next unit is near the top."""
    bought, factions = entities(army.units), faction_points(army.units)
    samples = {item.entry.faction for item in listed().values() if item.unofficial}
    offered = [entry for entry in army.entries.values() if entry in army.own or entry.faction in samples]
    for n, entry in enumerate(sorted(offered, key=lambda entry: entry.faction not in factions)):
        limit, barred = most_allowed(entry, army.skirmish), ""
        cost = entry.share(entry.points) if army.skirmish else entry.points
        if limit and bought[entry.name] >= limit:
            barred = f"An army may have only {limit}"
        elif army.points_limit and points(army.units) + cost > army.points_limit:
            barred = "Not enough points left"
        heading = entry.faction + " (unofficial)" * (entry.faction in samples)
        card = entry_card(f"entry-{n}", entry, army, army.skirmish)
        yield Addition(card, _new_row(entry, army), barred, heading=heading)


def _new_row(entry: Entry, army: ArmyList) -> Draft:
    """A new model joins the last warband, or begins the next if there is no room for it."""
    bands = warbands(army.units)
    last = max(bands, default=1)
    full = bool(bands) and wounds(bands[last]) + entry.entity.profile.wounds > FULL_WARBAND
    return as_draft(UnitSheet(entry.name, warband=dials.WARBAND.clamp(last + full)))
