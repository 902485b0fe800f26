"""The builder's controls that do something, such as taking a wargear option, and are not kept in the file."""

from collections import Counter
from typing import Any, Final

from msgspec import to_builtins
from msgspec.structs import replace

from wartable.engine.forms import Draft
from wartable.engine.schema import convert, overlaid
from wartable.games.wh40k.armies import loadouts, naming
from wartable.games.wh40k.armies.lists import MOST_MODELS, ArmyFile, Entry, Models, written
from wartable.games.wh40k.armies.loadouts import Group, Way
from wartable.games.wh40k.armies.pricing import Prices
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue import Datasheet, Kind, Loadout
from wartable.games.wh40k.content import GAME_ID

FIRST_FACTION: Final = "Death Guard"
NEW: Final = {"name": "New army", "faction": FIRST_FACTION, "size": "Strike Force"}
# Each control's key starts with this.
EDIT: Final = "edit-"
SIZE: Final = EDIT + "size"
COMPARE: Final = EDIT + "compare"
SPLIT: Final = EDIT + "split"
RESET: Final = EDIT + "reset"
OPTION: Final = EDIT + "option-"  # then the swap's index, and which of its uses
TEXT: Final = EDIT + "text-"  # then the rule's name
DROP: Final = EDIT + "keep"


def edited(draft: Draft) -> Roster:
    """The roster that a draft makes, with every unit's models spelt out."""
    plain = overlaid({"faction": FIRST_FACTION} if draft else NEW, _without_edits(draft))
    roster = Roster(convert(plain, ArmyFile, "The army"), Prices(), "The army")
    sent: list[Draft] = next((rows for key, rows in draft.items() if key.casefold() == "units"), [])
    taken = {unit.entry.id for unit in roster.units}
    free = (id for n in range(1, 1000) if (id := f"unit-{n}") not in taken)
    ids = {unit: unit.entry.id or next(free) for unit in roster.units}
    keeps_points = draft.get(COMPARE) is not False
    entries = []
    for unit, row in zip(roster.units, sent, strict=True):
        entry = _entry(unit, row)
        points = entry.points if keeps_points or not unit.priced else None
        entries.append(
            replace(
                entry, id=ids[unit], attached_to=ids[unit.bodyguard] if unit.bodyguard else "", points=points
            )
        )
    rows = (draft, *sent)
    texts = roster.file.texts | {
        k.removeprefix(TEXT): str(v)[:2000] for row in rows for k, v in row.items() if k.startswith(TEXT)
    }
    known = naming.detachments(roster.faction)
    file = replace(
        roster.file,
        game=GAME_ID,
        faction=roster.faction.name,
        # With no units yet, a change of faction starts afresh.
        detachments=tuple(
            found.name if (found := known.get(name)) else name
            for name in roster.file.detachments
            if entries or known.get(name)
        ),
        points=roster.file.points if keeps_points else None,
        texts={name: text for name, text in texts.items() if text.strip()},
        units=tuple(entries),
    )
    return Roster(file, Prices(), "The army")


def as_draft(file: ArmyFile) -> Draft:
    draft: Draft = _as_lists(to_builtins(file))
    return {"name": ""} | draft


def _as_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    return [_as_lists(item) for item in value] if isinstance(value, list | tuple) else value


def _without_edits(value: Any, depth: int = 0) -> Any:
    if isinstance(value, dict) and depth < 5:
        return {
            key: _without_edits(item, depth + 1) for key, item in value.items() if not key.startswith(EDIT)
        }
    return (
        [_without_edits(item, depth + 1) for item in value]
        if isinstance(value, list) and depth < 5
        else value
    )


def _entry(unit: Selection, row: Draft) -> Entry:
    if not (sheet := unit.sheet):
        return unit.entry
    entry, groups = unit.entry, list(unit.groups)
    rows = row.get("models") or []
    if len(rows) == len(groups):
        groups = [_changed(sheet, group, sent) for group, sent in zip(groups, rows, strict=True)]
        if rows and rows[-1].get(SPLIT):
            groups = _taken_from_the_rest(groups)
    if isinstance(size := row.get(SIZE), int) and 0 < size <= MOST_MODELS:
        groups = _resized(sheet, groups, size)
    names = [m.name if not naming.find_kind(sheet, m.name) else "" for m in entry.models]
    names = names if len(names) == len(groups) else [""] * len(groups)
    models = tuple(
        Models(name or g.kind.name, g.count, written(g.loadout))
        for name, g in zip(names, groups, strict=True)
    )
    enhancement = unit.enhancement.name if unit.enhancement else entry.enhancement
    points = entry.points if groups == unit.groups else None
    return replace(entry, profile=sheet.name, count=0, models=models, enhancement=enhancement, points=points)


def _changed(sheet: Datasheet, group: Group, sent: Draft) -> Group:
    if sent.get(RESET):
        return Group(group.kind, group.count, group.kind.standards[-1])
    loadout = group.loadout
    if isinstance(kept := sent.get(DROP), list):
        loadout = tuple(item for item in loadout if naming.wargear(sheet).get(item) or item in kept)
    for key, value in sent.items():
        if key.startswith(OPTION) and (found := loadouts.ways(sheet, group.kind, loadout)):
            loadout = _with_option(sheet, group.kind, loadout, found[0], key, str(value))
    return Group(group.kind, group.count, loadout)


def option_slots(sheet: Datasheet, kind: Kind, way: Way) -> dict[str, tuple[int, int | None]]:
    """For each control: its swap, and the choice taken.

    A swap that can be taken again has one more control.
    """
    slots = {}
    for n, swap in enumerate(sheet.swaps):
        if kind.name in swap.kinds:
            taken: list[int | None] = [choice for used, choice in way if used == n]
            for use, choice in enumerate([*taken, None][: swap.per_model]):
                slots[f"{OPTION}{n}-{use}"] = (n, choice)
    return slots


def _with_option(sheet: Datasheet, kind: Kind, loadout: Loadout, way: Way, key: str, value: str) -> Loadout:
    slots = option_slots(sheet, kind, way)
    if key not in slots:
        return loadout
    swap, was = slots[key]
    wanted = [(swap, int(value))] if value.isdecimal() and int(value) < len(sheet.swaps[swap].choices) else []
    others = [(n, choice) for other, (n, choice) in slots.items() if other != key and choice is not None]
    if [(swap, was)] == wanted or (was is None and not wanted):
        return loadout
    # The new choice comes first, so an older one that needs the same weapon is given up.
    pending, now = (
        [*wanted, *others],
        next((each for each in kind.standards if not way and each == loadout), kind.standards[-1]),
    )
    done: Way = ()
    for _ in range(2):
        for n, choice in list(pending):
            after = loadouts.swapped(now, sheet.swaps[n].replaces, sheet.swaps[n].choices[choice])
            if after is not None and loadouts.keeps_enough(sheet, (*done, (n, choice)), after):
                now, done = after, (*done, (n, choice))
                pending.remove((n, choice))
    return now


def _taken_from_the_rest(groups: list[Group]) -> list[Group]:
    """A new row, for a model with other wargear, does not make the unit bigger."""
    alike = [n for n, group in enumerate(groups[:-1]) if group.kind is groups[-1].kind and group.count > 1]
    if alike:
        n = max(alike, key=lambda n: groups[n].count)
        groups[n] = Group(groups[n].kind, groups[n].count - 1, groups[n].loadout)
    return groups


def _resized(sheet: Datasheet, groups: list[Group], models: int) -> list[Group]:
    """Models with standard wargear are added, and are the first to go."""
    had = sum(group.count for group in groups)
    legal = sorted(
        {n for size in sheet.sizes for n in range(sum(a for a, _ in size), sum(b for _, b in size) + 1)}
    )
    further = (
        [n for n in legal if n >= models] if models > had else [n for n in reversed(legal) if n <= models]
    )
    wanted = Counter(
        {kind.name: n for kind, n in loadouts.composed(sheet, further[0] if further else models)}
    )
    kept = []
    for group in sorted(groups, key=lambda group: group.loadout in group.kind.standards):
        kept.append(Group(group.kind, min(group.count, wanted[group.kind.name]), group.loadout))
        wanted[group.kind.name] -= kept[-1].count
    kept += (Group(kind, wanted[kind.name], kind.standards[-1]) for kind in sheet.kinds)
    order = [kind.name for kind in sheet.kinds]
    return loadouts.merged(sorted(kept, key=lambda group: order.index(group.kind.name)))
