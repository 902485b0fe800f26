"""The builder's controls for one unit."""

from collections.abc import Iterator

from wartable.engine.forms import Addition, Field, Number, Pick, Row, Rows, Select, Several, Toggle
from wartable.engine.forms import Group as Section
from wartable.games.wh40k.armies import edits, legality, loadouts, naming
from wartable.games.wh40k.armies.lists import MOST_MODELS, Models, written
from wartable.games.wh40k.armies.loadouts import Group
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue import Datasheet, Loadout
from wartable.games.wh40k.own.editing import rule_fields
from wartable.games.wh40k.own.reading import OwnRules
from wartable.games.wh40k.profiles import Recruit


def unit_fields(roster: Roster, unit: Selection, recruit: Recruit | None, own: OwnRules) -> Iterator[Field]:
    sheet, entry = unit.sheet, unit.entry
    if not (sheet and recruit):
        yield _datasheet_choice(roster, unit)
        return
    least, most = loadouts.size_range(sheet)
    if least < most:
        yield Number(
            key=edits.SIZE, label="Models", rule="unit-size", value=unit.models, low=least, high=most
        )
    if entry.warlord or not legality.why_not_warlord(unit):
        yield Toggle(key="warlord", label="Warlord", rule="warlord", value=entry.warlord, exclusive=True)
    yield from _enhancement(roster, unit)
    yield from _attachment(roster, unit)
    if offered := sorted({*(each.title() for each in legality.offered(roster, sheet)), *entry.keywords}):
        picks = tuple(Pick(each, each) for each in offered)
        yield Several(key="keywords", label="Extra keywords", value=entry.keywords, picks=picks)
    problems = (
        *(each.text[0].upper() + each.text[1:] for each in legality.unit_problems(roster, unit)),
        *unit.unknown,
    )
    rows = tuple(
        _models_row(sheet, group, models) for group, models in zip(unit.groups, entry.models, strict=True)
    )
    varied = (
        kind
        for n, kind in enumerate(sheet.kinds)
        if max(size[n][1] for size in sheet.sizes) > 1 or all(g.kind is not kind for g in unit.groups)
    )
    additions = tuple(
        Addition(None, {"name": kind.name, edits.SPLIT: True}, title=kind.name) for kind in varied
    )
    yield Rows(
        key="models", label="Wargear", rule="wargear", rows=rows, additions=additions, problems=problems
    )
    if texts := rule_fields(recruit.manual, own):
        yield Section(
            key="", label="Wording of its abilities", rule="manual-rules", fields=texts, folded=True
        )


def _datasheet_choice(roster: Roster, unit: Selection) -> Select:
    near = naming.datasheets(roster.faction).suggestions(unit.entry.profile)
    picks = (
        Pick(unit.entry.profile, f"{unit.name} (unknown)"),
        *(Pick(name, name, "Did you mean") for name in near),
        *(
            Pick(name, name, "All")
            for name in dict.fromkeys(s.name for s in roster.faction.with_allies)
            if name not in near
        ),
    )
    return Select(
        key="profile", label="Datasheet", value=unit.entry.profile, picks=picks, problems=tuple(unit.unknown)
    )


def _enhancement(roster: Roster, unit: Selection) -> Iterator[Select]:
    every = (each for detachment in roster.detachments for each in detachment.enhancements)
    allowed = {
        e.name: f"{e.name} (+{e.points})" for e in every if not legality.why_not_enhanced(roster, unit, e)
    }
    taken = unit.entry.enhancement
    if allowed or taken:
        picks = tuple(
            Pick(*each) for each in ({"": "None"} | ({taken: taken} if taken else {}) | allowed).items()
        )
        yield Select(key="enhancement", label="Enhancement", rule="enhancements", value=taken, picks=picks)


def _attachment(roster: Roster, unit: Selection) -> Iterator[Select]:
    if not (unit.bodyguard or (unit.sheet and unit.sheet.role)):
        return
    picks = [Pick("", "Nobody")]
    for other in roster.units:
        if other is unit.bodyguard or (other is not unit and legality.may_join(unit, other)):
            same = [each for each in roster.units if each.name == other.name]
            number = f" {same.index(other) + 1}" * (len(same) > 1)
            picks.append(Pick(other.entry.id, f"{other.name}{number} ({other.models} models)"))
    yield Select(
        key="attached_to",
        label="Attached to",
        rule="attached-units",
        value=unit.entry.attached_to,
        picks=tuple(picks),
    )


def _models_row(sheet: Datasheet, group: Group, models: Models) -> Row:
    fields: list[Field] = []
    if models.name != group.kind.name:
        picks = (
            Pick(models.name, f"{models.name} (unknown)"),
            *(Pick(kind.name, kind.name) for kind in sheet.kinds),
        )
        fields.append(Select(key="name", label="Model", value=models.name, picks=picks))
    most = max(size[sheet.kinds.index(group.kind)][1] for size in sheet.sizes)
    if max(most, group.count) > 1:
        fields.append(Number(key="count", label="How many", value=group.count, low=1, high=MOST_MODELS))
    if strangers := tuple(
        dict.fromkeys(item for item in group.loadout if not naming.wargear(sheet).get(item))
    ):
        picks = tuple(Pick(item, item) for item in strangers)
        fields.append(
            Several(
                key=edits.DROP, label="Unknown wargear. Untick it to drop it", value=strangers, picks=picks
            )
        )
    if ways := loadouts.ways(sheet, group.kind, group.loadout):
        for key, (n, choice) in edits.option_slots(sheet, group.kind, ways[0]).items():
            swap = sheet.swaps[n]
            picks = (
                Pick("", "Keep" if swap.replaces else "None"),
                *(Pick(str(m), _listed(sheet, c)) for m, c in enumerate(swap.choices)),
            )
            label = f"Replace {_listed(sheet, swap.replaces)}" if swap.replaces else "Add"
            label += f" ({swap.times} in {swap.every} models)" * bool(swap.every)
            label += f" (only in a unit of {swap.largest})" * bool(swap.largest)
            fields.append(
                Select(key=key, label=label, value="" if choice is None else str(choice), picks=picks)
            )
    else:
        fields.append(Toggle(key=edits.RESET, label="Go back to the standard wargear", value=False))
    return Row(
        None,
        tuple(fields),
        f"{group.count} × {group.kind.name}: {', '.join(written(group.loadout)) or 'no wargear'}",
    )


def _listed(sheet: Datasheet, items: Loadout) -> str:
    cost = sum(sheet.wargear_costs.get(item, 0) for item in items)
    return " and ".join(written(items)) + f" (+{cost})" * bool(cost)
