"""Damocles Wars, as the lab sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from wartable.engine.files import Document
from wartable.engine.forms import Draft
from wartable.engine.names import fold
from wartable.engine.studying import Fielded, Part, Purchase, Subject
from wartable.games.damocles.armies.entries import Entry
from wartable.games.damocles.armies.factions import listed
from wartable.games.damocles.armies.lists import ArmyList, Unit, points, read_list, units_of, warbands
from wartable.games.damocles.armies.mistakes import Mistakes
from wartable.games.damocles.armies.restrictions import most_allowed
from wartable.games.damocles.armies.sheets import UnitSheet, as_draft
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import State


class Lab(Subject[Play]):
    def fielded(self, origin: Play, seat: int) -> list[Fielded]:
        return [Fielded(unit.name, round(unit.points)) for unit in origin.army(seat)]

    def parts(self, play: Play) -> Iterator[Part]:
        """A unit that has fled is lost, and one that has retreated is not."""
        for unit in play.state.units:
            left = 0 if unit.where in ("destroyed", "fled") else unit.wounds / play.most_wounds(unit)
            yield Part(unit.id, unit.seat, unit.recruit, unit.points * (unit.where != "merged"), left)

    def round(self, state: State) -> tuple[int, int | None]:
        return state.round, state.first

    def budget(self, army: Document, house: Document | None) -> int:
        read = read_list(army)
        return read.points_limit or points(read.units)

    def bought(self, army: Document, house: Document | None) -> list[Purchase]:
        read = read_list(army)
        return [
            _purchase(read, unit, replace(read.sheet.units[unit.row], count=1, **_offices(unit)))
            for unit in read.units
        ]

    def market(self, army: Document, house: Document | None) -> list[Purchase]:
        read = read_list(army)
        factions = {unit.entry.faction for unit in read.units}
        entries = (entry for entry in read.entries.values() if entry.faction in factions)
        return [
            _purchase(read, unit, row)
            for entry in entries
            for row in _ways_to_buy(read, entry)
            for unit in units_of(0, row, read.entries, read.skirmish, Mistakes())
        ]

    def rebuilt(self, army: Document, house: Document | None, units: Sequence[Purchase]) -> Draft:
        """Generals and Warlords that the list does not name are chosen as it is read."""
        sheet = replace(read_list(army).sheet, summary="", points=None, units=())
        return as_draft(sheet) | {"units": [unit.row for unit in units]}

    def repriced(
        self, armies: Sequence[Document], house: Document | None, costs: Mapping[str, int]
    ) -> tuple[list[Document], Document | None]:
        return [_repriced(army, costs) for army in armies], house


def _offices(unit: Unit) -> dict[str, bool]:
    """Of a row's copies, only the first holds them."""
    return {"general": unit.recruit.general, "warlord": unit.recruit.warlord}


def _ways_to_buy(army: ArmyList, entry: Entry) -> Iterator[UnitSheet]:
    """Each size, with no option or with one."""
    sizes = (1, 2) if entry.entity.profile.is_group and not army.skirmish else (1,)
    for warband in warbands(army.units) or (1,):
        for groups in sizes:
            for options in ((), *((option.name,) for option in entry.options)):
                yield UnitSheet(entry.name, groups=groups, options=options, warband=warband)


def _purchase(army: ArmyList, unit: Unit, row: UnitSheet) -> Purchase:
    label = unit.entry.name + " Sergeant" * row.sergeant + " (2 groups)" * (row.groups == 2)
    label += f" with {', '.join(option.name for option in unit.options)}" if unit.options else ""
    label += f", warband {row.warband}" if row.warband > 1 else ""
    most = most_allowed(unit.entry, army.skirmish)
    return Purchase(unit.entry.name, label, unit.recruit.points, as_draft(row), not row.options, most)


def _repriced(army: Document, costs: Mapping[str, int]) -> Document:
    """An army's own profile hides ours of the same name. In Skirmish Mode a cost is for one model."""
    read = read_list(army)
    factions = {unit.entry.faction for unit in read.units}
    sheets = {fold(sheet.name): sheet for sheet in read.sheet.profiles}
    for name, cost in costs.items():
        if (entry := read.entries.get(name)) and entry.faction in factions:
            sheet = sheets.get(fold(name)) or listed()[name].sheet
            models = entry.entity.profile.models if read.skirmish else 1
            sheets[fold(name)] = replace(sheet, points=cost * models)
    return Document(as_draft(replace(read.sheet, points=None, profiles=tuple(sheets.values()))), army.source)


LAB: Final = Lab()
