"""Warhammer 40,000, as the lab sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Final

import msgspec
from msgspec.structs import replace

from wartable.engine.files import Document
from wartable.engine.forms import Draft
from wartable.engine.names import fold
from wartable.engine.studying import Fielded, Part, Purchase, Subject
from wartable.games.wh40k.armies.edits import as_draft
from wartable.games.wh40k.armies.legality import may_join, most_copies, why_not_warlord
from wartable.games.wh40k.armies.lists import SIZES, Entry
from wartable.games.wh40k.armies.loadouts import size_range, standard_unit
from wartable.games.wh40k.armies.pricing import Prices
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.boarding import patrols
from wartable.games.wh40k.catalogue import Datasheet
from wartable.games.wh40k.state import State

if TYPE_CHECKING:
    from wartable.games.wh40k.play import Play  # it loads numba


class Lab(Subject["Play"]):
    def fielded(self, origin: "Play", seat: int) -> list[Fielded]:
        """A bodyguard and those attached to it are one unit."""
        return [Fielded(unit.name, origin.points(unit)) for unit in origin.units(seat)]

    def parts(self, play: "Play") -> Iterator[Part]:
        """Units deal wounds and models take them. A unit that a rule has added is nobody's."""
        places = [_places(play, seat) for seat in (0, 1)]
        for unit in play.state.units:
            if (place := places[unit.seat].get(play.model(unit.models[0]).recruit)) is not None:
                yield Part(unit.id, unit.seat, place, 0, 0)
        for model in play.state.models:
            if (place := places[model.seat].get(model.recruit)) is not None:
                recruit, most = play.recruit(model), play.miniature(model).characteristics.wounds
                share = recruit.points / len(recruit.models)
                yield Part(model.id, model.seat, place, share, model.wounds / most)

    def round(self, state: State) -> tuple[int, int | None]:
        return state.round, state.first

    def budget(self, army: Document, house: Document | None) -> int:
        return SIZES[Roster.read(army, house).size].points

    def bought(self, army: Document, house: Document | None) -> list[Purchase]:
        roster = Roster.read(army, house)
        ids = {unit: f"unit {n}" for n, unit in enumerate(roster.units, 1)}
        found = []
        for unit, id in ids.items():
            joins = ids[unit.bodyguard] if unit.bodyguard else ""
            row = _row(replace(unit.entry, id=id, attached_to=joins))
            label = _label(unit.sheet, unit.models) if unit.sheet else unit.name
            found.append(Purchase(unit.name, label, unit.points, row, plain=False))
        return found

    def market(self, army: Document, house: Document | None) -> list[Purchase]:
        """Its faction's datasheets and the allies that it has, with their standard wargear."""
        roster = Roster.read(army, house)
        held = [unit.sheet for unit in roster.units if unit.sheet]
        # A Space Marine of another Chapter would make the list illegal.
        words = roster.faction.keywords.union(*(sheet.faction_keywords for sheet in held))
        sheets = dict.fromkeys(
            (*(s for s in roster.faction.datasheets if s.faction_keywords <= words), *held)
        )
        return [
            Purchase(
                sheet.name,
                _label(sheet, models),
                cost,
                _row(Entry(sheet.name, count=models)),
                most=most_copies(roster, sheet),
                quota=(places.name, places.most) if places else None,
            )
            for sheet in sheets
            for models, cost in _costs(roster, sheet).items()
            if (places := patrols.places_for(roster, sheet, models)) or not roster.is_patrol
        ]

    def rebuilt(self, army: Document, house: Document | None, units: Sequence[Purchase]) -> Draft:
        old = Roster.read(army, house)
        entries = tuple(msgspec.convert(unit.row, Entry) for unit in units)
        file = replace(old.file, summary="", size=SIZES[old.size].name, points=None, unread=(), units=entries)
        roster = Roster(file, old.prices, army.source)
        if not roster.is_patrol:
            _attach(roster)
        able = [unit for unit in roster.units if unit.sheet and not why_not_warlord(unit)]
        warlord = max(able, key=_claim, default=None)
        ids = {unit: f"unit {n}" for n, unit in enumerate(roster.units, 1) if roster.attached(unit)}
        entries = tuple(
            replace(
                unit.entry,
                id=ids.get(unit, ""),
                attached_to=ids[unit.bodyguard] if unit.bodyguard else "",
                warlord=unit is warlord,
            )
            for unit in roster.units
        )
        return as_draft(replace(file, units=entries))

    def repriced(
        self, armies: Sequence[Document], house: Document | None, costs: Mapping[str, int]
    ) -> tuple[list[Document], Document | None]:
        """A cost is for a datasheet's smallest size, and larger ones change in proportion."""
        rules = Prices(house).house
        changed = {fold(name) for name in costs}
        units = {name: cost for name, cost in rules.units.items() if fold(name) not in changed}
        for roster in (Roster.read(army, house) for army in armies):
            for sheet in roster.faction.with_allies:
                if sheet.name in costs and (sizes := _costs(roster, sheet)):
                    scale = costs[sheet.name] / max(sizes[min(sizes)], 1)
                    units[sheet.name] = {models: round(cost * scale) for models, cost in sizes.items()}
        data = msgspec.json.decode(msgspec.json.encode(replace(rules, units=units)))
        return list(armies), Document(data, "The changed costs")


def _places(play: "Play", seat: int) -> dict[int, int]:
    """The place of each recruit's unit among those that the army starts with."""
    recruits = play.setup.armies[seat].recruits
    own = [n for n, recruit in enumerate(recruits) if not recruit.summoned]
    bodyguards = [n for n in own if recruits[n].attached_to is None]
    return {n: bodyguards.index(n if (host := recruits[n].attached_to) is None else host) for n in own}


def _costs(roster: Roster, sheet: Datasheet) -> dict[int, int]:
    """By the number of models, for the largest unit that each price buys."""
    least, most = size_range(sheet)
    sizes = sorted({min(max(price.models[1], least), most) for price in sheet.prices})
    costs = {n: roster.prices.unit(sheet, standard_unit(sheet, n), 1, roster.faction.id) for n in sizes}
    return {models: cost for models, cost in costs.items() if cost}


def _attach(roster: Roster) -> None:
    """Each Leader or Support unit that is new, or has lost its bodyguard, joins the dearest that has room."""

    def has_room(bodyguard: Selection, role: str) -> bool:
        return not any(other.sheet and other.sheet.role == role for other in roster.attached(bodyguard))

    for unit in roster.units:
        is_alone_by_choice = unit.entry.id and not unit.entry.attached_to
        if unit.sheet and unit.sheet.role and not (unit.bodyguard or is_alone_by_choice):
            free = (u for u in roster.units if u is not unit and has_room(u, unit.sheet.role))
            unit.bodyguard = max((u for u in free if may_join(unit, u)), key=lambda u: u.points, default=None)


def _claim(unit: Selection) -> tuple[bool, bool, int]:
    return bool(unit.sheet and unit.sheet.warlord == "must"), unit.entry.warlord, unit.points


def _label(sheet: Datasheet, models: int) -> str:
    return sheet.name if size_range(sheet) == (models, models) else f"{sheet.name} ({models} models)"


def _row(entry: Entry) -> Draft:
    return msgspec.json.decode(msgspec.json.encode(entry), type=Draft)


LAB: Final = Lab()
