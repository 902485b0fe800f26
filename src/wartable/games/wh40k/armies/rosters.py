"""An army file with its names looked up and its units priced."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from wartable.engine.errors import InputError, at
from wartable.engine.files import Document
from wartable.engine.names import find, fold, one_line, quote
from wartable.engine.schema import convert
from wartable.games.wh40k.armies import naming
from wartable.games.wh40k.armies.lists import (
    MOST_MODELS,
    MOST_OF_AN_ITEM,
    SIZES,
    ArmyFile,
    Entry,
    Models,
    counted,
)
from wartable.games.wh40k.armies.loadouts import Group, standard, standard_unit
from wartable.games.wh40k.armies.pricing import Prices
from wartable.games.wh40k.catalogue import (
    Alliance,
    Datasheet,
    Detachment,
    Enhancement,
    Faction,
    dispositions,
    find_faction,
)
from wartable.games.wh40k.keywords import Keywords, fits_any, keywords
from wartable.games.wh40k.profiles import BattleSize

# A list that is a little over a size's limit, as after a rise in points, is not meant for the next size.
OVERSPEND: Final = 1.05


@dataclass(eq=False)
class Selection:
    """One unit of a roster. `sheet` is None if the data has no such unit."""

    entry: Entry
    sheet: Datasheet | None
    groups: list[Group] = field(default_factory=list)
    enhancement: Enhancement | None = None
    alliance: Alliance | None = None
    gained: Keywords = frozenset()
    bodyguard: "Selection | None" = None
    priced: bool = False  # if not, `points` is what the list says
    points: int = 0
    unknown: list[str] = field(default_factory=list)  # a message for each name that means nothing

    @property
    def name(self) -> str:
        return self.sheet.name if self.sheet else one_line(self.entry.profile)

    @property
    def models(self) -> int:
        listed = self.groups or self.entry.models
        return sum(group.count for group in listed) or self.entry.count or 1

    @property
    def keywords(self) -> Keywords:
        return (self.sheet.keywords if self.sheet else frozenset()) | self.gained


class Roster:
    def __init__(self, file: ArmyFile, prices: Prices, source: str) -> None:
        self.file, self.prices = file, prices
        self.unknown: list[str] = []
        with at(source):
            self.faction: Faction = find_faction(file.faction)
            self.disposition = (
                find(file.disposition, dispositions(), "Force Disposition") if file.disposition else ""
            )
            stated = (
                find(file.size, {size.name: id for id, size in SIZES.items()}, "battle size")
                if file.size
                else None
            )
            self.detachments = tuple(filter(None, map(self._detachment, file.detachments)))
            self.units = [self._selection(entry) for entry in file.units]
        self._attach()
        self._price()
        total = self.points if file.points is None else file.points
        if not stated and any(each.places for each in self.detachments):
            stated = "boarding-patrol"
        fitting = (id for id in SIZES if total <= SIZES[id].points * OVERSPEND)
        self.size: BattleSize = stated or next(fitting, "onslaught")

    @classmethod
    def read(cls, army: Document, house: Document | None = None) -> "Roster":
        return cls(convert(army.data, ArmyFile, army.source), Prices(house), army.source)

    @property
    def name(self) -> str:
        return one_line(self.file.name) or self.faction.name

    @property
    def is_patrol(self) -> bool:
        return self.size == "boarding-patrol"

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    @property
    def detachment_points(self) -> int:
        return sum(map(self.prices.detachment, self.detachments))

    @property
    def dispositions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for each in self.detachments for id in each.dispositions))

    def attached(self, bodyguard: Selection) -> list[Selection]:
        return [unit for unit in self.units if unit.bodyguard is bodyguard]

    def alliance_for(self, sheet: Datasheet) -> Alliance | None:
        """The one that lets an ally in, or else one that would with another detachment."""
        offering = (
            []
            if sheet in self.faction.datasheets
            else [a for a in self.faction.alliances if sheet in a.datasheets]
        )
        return next((each for each in offering if self.is_open(each)), offering[0] if offering else None)

    def is_open(self, alliance: Alliance) -> bool:
        return not alliance.detachments or any(each.id in alliance.detachments for each in self.detachments)

    def gains(self, sheet: Datasheet) -> Keywords:
        ids = ("", *(each.id for each in self.detachments))
        given = (
            g.keyword
            for g in sheet.gains
            if g.detachment in ids and (not g.faction or g.faction in self.faction.keywords)
        )
        offers = (offer for each in self.detachments for offer in each.offers)
        return frozenset(
            (*given, *(o.keyword for o in offers if not o.most and fits_any(sheet.keywords, o.to)))
        )

    def _detachment(self, name: str) -> Detachment | None:
        names = naming.detachments(self.faction)
        if not (found := names.get(name)):
            self.unknown.append(names.unknown_with_hint(name))
        return found

    def _selection(self, entry: Entry) -> Selection:
        if sum(models.count for models in entry.models) > MOST_MODELS:
            raise InputError(f"{quote(entry.profile)} has more than the limit of {MOST_MODELS} models.")
        names = naming.datasheets(self.faction)
        unit = Selection(entry, sheet := names.get(entry.profile))
        if not sheet:
            unit.unknown.append(names.unknown_with_hint(entry.profile))
            return unit
        unit.groups = [group for models in entry.models for group in _groups(unit, sheet, models)]
        unit.groups = unit.groups or standard_unit(sheet, entry.count)
        unit.alliance, unit.gained = self.alliance_for(sheet), self.gains(sheet) | keywords(entry.keywords)
        if entry.enhancement:
            known = naming.enhancements(self.faction, self.detachments)
            unit.enhancement = known.get(entry.enhancement)
            unit.unknown += [] if unit.enhancement else [known.unknown_with_hint(entry.enhancement)]
        return unit

    def _attach(self) -> None:
        for unit in self.units:
            if wanted := fold(unit.entry.attached_to):
                others = [other for other in self.units if other is not unit]
                found = [o for o in others if fold(o.entry.id) == wanted] or [
                    o for o in others if fold(o.name) == wanted
                ]
                if len(found) == 1:
                    unit.bodyguard = found[0]
                else:
                    many = "Several units are" if found else "No unit is"
                    unit.unknown.append(
                        f"{many} called {quote(unit.entry.attached_to)}, for {unit.name} to join."
                    )

    def _price(self) -> None:
        copies = Counter[Datasheet]()
        for unit in self.units:
            cost = None
            if unit.sheet:
                copies[unit.sheet] += 1
                cost = self.prices.unit(unit.sheet, unit.groups, copies[unit.sheet], self.faction.id)
            unit.priced = cost is not None
            extra = self.prices.enhancement(unit.enhancement) if unit.enhancement else 0
            unit.points = unit.entry.points or 0 if cost is None else cost + extra


def _groups(unit: Selection, sheet: Datasheet, models: Models) -> list[Group]:
    kind = naming.find_kind(sheet, models.name)
    if not kind:
        unit.unknown.append(naming.kinds(sheet).unknown_with_hint(models.name))
        kind = naming.rank_and_file(sheet)
    if models.wargear is None:
        return standard(kind, models.count)
    items, known = [], naming.wargear(sheet)
    for n, name in map(counted, models.wargear):
        if n > MOST_OF_AN_ITEM:
            raise InputError(
                f"{sheet.name}: a model has {n} of {quote(name)}, and the limit is {MOST_OF_AN_ITEM}."
            )
        if not (found := known.get(name)):
            unit.unknown.append(known.unknown_with_hint(name))
        items += [found or one_line(name)] * n
    return [Group(kind, models.count, tuple(sorted(items)))]
