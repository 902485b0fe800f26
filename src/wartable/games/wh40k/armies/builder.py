"""The army builder's form."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from wartable.engine.forms import (
    Addition,
    Draft,
    Field,
    Form,
    Group,
    Pick,
    Row,
    Rows,
    Select,
    Several,
    Text,
    Toggle,
    Total,
)
from wartable.engine.names import count
from wartable.engine.scene import Card, Label
from wartable.games.wh40k.armies import edits, legality, loadouts
from wartable.games.wh40k.armies.checking import price_notes
from wartable.games.wh40k.armies.lists import MOST_UNITS, SIZES, Entry
from wartable.games.wh40k.armies.pricing import Prices
from wartable.games.wh40k.armies.recruiting import declared_for, printed_rules, recruit_of
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.armies.unit_fields import unit_fields
from wartable.games.wh40k.catalogue import Datasheet, dispositions, faction_titles
from wartable.games.wh40k.display.cards import manual_entry, recruit_card
from wartable.games.wh40k.own import editing
from wartable.games.wh40k.own.reading import OwnRules, index_entry
from wartable.games.wh40k.profiles import Recruit

_HEADINGS: Final = {
    "EPIC HERO": "Epic Heroes",
    "CHARACTER": "Characters",
    "BATTLELINE": "Battleline",
    "DEDICATED TRANSPORT": "Dedicated Transports",
}
_OTHERS: Final = "Other datasheets"


def army_form(draft: Draft) -> Form:
    roster = edits.edited(draft)
    roster.file = editing.edited(roster.file, draft)
    own = OwnRules(roster)
    size, offered = SIZES[roster.size], list(_offered(roster))
    recruits = {unit: recruit_of(unit, roster.file.texts) for unit in roster.units if unit.sheet}
    rows = tuple(_row(roster, unit, recruits.get(unit), own) for unit in roster.units)
    additions = tuple(_addition(roster, sheet, heading) for heading, sheet in offered)
    shown = (*(_standard(sheet, roster.faction.id) for _, sheet in offered), *recruits.values())
    rules = (*printed_rules(roster), *(rule for recruit in shown for rule in recruit.manual))
    declared = (index_entry(each.rule()) for each in own.readings if not each.problems)
    boxed = (*printed_rules(roster), *(rule for recruit in recruits.values() for rule in recruit.manual))
    unknown = (*roster.unknown, *(message for unit in roster.units if unit.sheet for message in unit.unknown))
    return Form(
        draft=edits.as_draft(roster.file),
        fields=(
            *_army_fields(roster, own),
            editing.other_rules(own, boxed, dict.fromkeys(each.name for each in recruits.values())),
            Rows(key="units", label="Units", rule="muster", rows=rows, additions=additions),
        ),
        totals=(
            Total(Label("Points", "battle-size"), roster.points, size.points),
            Total(Label("DP", "detachments"), roster.detachment_points, legality.detachment_budget(roster)),
            Total(
                Label("Enhancements", "enhancements"), legality.enhancement_slots(roster), size.enhancements
            ),
        ),
        problems=(*legality.problems(roster), *map(Label, dict.fromkeys((*unknown, *own.problems())))),
        own_rules=tuple({rule.id: rule for rule in (*map(manual_entry, rules), *declared)}.values()),
        notes=tuple(Label(note, "points") for note in price_notes(roster)),
        lenient=bool(recruits) and not own.problems(),
    )


def _army_fields(roster: Roster, own: OwnRules) -> Iterator[Field]:
    file, names = roster.file, faction_titles().values()
    yield Text(key="name", label="Name", value=file.name, max_length=200)
    yield Select(key="faction", label="Faction", rule="army-faction", value=file.faction, picks=_picks(names))
    sizes = tuple(Pick(size.name, f"{size.name}: {size.points:,} points") for size in SIZES.values())
    yield Select(
        key="size", label="Battle size", rule="battle-size", value=SIZES[roster.size].name, picks=sizes
    )
    known = {each.name: f"{each.name} ({each.points} DP)" for each in roster.faction.detachments}
    picks = tuple(
        Pick(*each)
        for each in (
            known | {name: f"{name} (unknown)" for name in file.detachments if name not in known}
        ).items()
    )
    yield Several(
        key="detachments",
        label="Detachments",
        rule="detachments",
        value=file.detachments,
        picks=picks,
        problems=tuple(roster.unknown),
    )
    offered = {
        name: id for name, id in dispositions().items() if id in (*roster.dispositions, roster.disposition)
    }
    chosen = next((name for name, id in offered.items() if id == roster.disposition), "")
    picks = (Pick("", "Choose before each battle"), *_picks(offered))
    yield Select(
        key="disposition", label="Force Disposition", rule="force-disposition", value=chosen, picks=picks
    )
    if file.points is not None or any(unit.priced and unit.entry.points is not None for unit in roster.units):
        yield Toggle(
            key=edits.COMPARE, label="Compare with the points that the list gave", rule="points", value=True
        )
    if file.unread:
        lines = tuple(dict.fromkeys(file.unread))
        yield Several(
            key="unread",
            label="Lines that were not understood. Untick one to drop it",
            value=lines,
            picks=_picks(lines),
        )
    if texts := editing.rule_fields(printed_rules(roster), own):
        yield Group(
            key="",
            label="Wording of army rules and stratagems",
            rule="manual-rules",
            fields=texts,
            folded=True,
        )


def _picks(names: Iterable[str]) -> tuple[Pick, ...]:
    return tuple(Pick(name, name) for name in names)


def _row(roster: Roster, unit: Selection, recruit: Recruit | None, own: OwnRules) -> Row:
    parts = [f"{unit.points} points", count(unit.models, "model")]
    parts += ["Warlord"] * unit.entry.warlord + [unit.entry.enhancement] * bool(unit.entry.enhancement)
    parts += [f"with {unit.bodyguard.name}"] if unit.bodyguard else []
    subtitle = " · ".join(parts)
    card = (
        recruit_card(unit.entry.id, declared_for(recruit, own), subtitle)
        if recruit
        else Card(unit.entry.id, unit.name, "help", subtitle, ())
    )
    return Row(card, tuple(unit_fields(roster, unit, recruit, own)))


def _offered(roster: Roster) -> Iterator[tuple[str, Datasheet]]:
    headings = {
        sheet: next((h for k, h in _HEADINGS.items() if k in sheet.keywords), _OTHERS)
        for sheet in roster.faction.datasheets
    }
    for heading in (*_HEADINGS.values(), _OTHERS):
        yield from ((heading, sheet) for sheet, own in headings.items() if own == heading)
    for sheet in roster.faction.with_allies:
        if (alliance := roster.alliance_for(sheet)) and roster.is_open(alliance):
            yield f"Allies: {alliance.name.removesuffix(' Allies')}", sheet


@lru_cache(maxsize=2000)
def _standard(sheet: Datasheet, host: str) -> Recruit:
    groups = loadouts.standard_unit(sheet)
    return recruit_of(
        Selection(Entry(sheet.name), sheet, groups, points=Prices().unit(sheet, groups, 1, host) or 0)
    )


@lru_cache(maxsize=2000)
def _standard_card(sheet: Datasheet, host: str) -> Card:
    recruit = _standard(sheet, host)
    cost = f"{recruit.points} points" if sheet.prices else "No cost in the data"
    return recruit_card(sheet.id, recruit, f"{cost} · {count(len(recruit.models), 'model')}", weapons=False)


def _addition(roster: Roster, sheet: Datasheet, heading: str) -> Addition:
    most, barred = legality.most_copies(roster, sheet), ""
    if sum(unit.sheet is sheet for unit in roster.units) >= most:
        barred = f"The limit is {count(most, 'unit')}."
    elif (
        roster.points + _standard(sheet, roster.faction.id).points > SIZES[roster.size].points
        or len(roster.units) >= MOST_UNITS
    ):
        barred = "Over the points limit."
    # The first CHARACTER that may be the Warlord is.
    leads = not any(unit.entry.warlord for unit in roster.units)
    leads = leads and not legality.why_not_warlord(
        Selection(Entry(sheet.name), sheet, alliance=roster.alliance_for(sheet))
    )
    return Addition(
        _standard_card(sheet, roster.faction.id),
        {"profile": sheet.name, "warlord": leads},
        barred,
        heading=heading,
    )
