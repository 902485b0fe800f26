"""Points, from the data or from a player's own file."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.names import fold, unknown
from wartable.engine.schema import convert_file
from wartable.games.wh40k.armies.lists import MOST_MODELS, Name, Points
from wartable.games.wh40k.armies.loadouts import Group
from wartable.games.wh40k.catalogue import DATA_VERSION, Datasheet, Detachment, Enhancement
from wartable.games.wh40k.catalogue.armoury import bare_name
from wartable.games.wh40k.catalogue.source import records

_BySize = dict[Annotated[int, Meta(ge=1, le=MOST_MODELS)], Points]


class House(Struct, frozen=True, omit_defaults=True):
    """A house-rules file. A unit has one cost, or a cost for up to each number of models."""

    game: str = ""
    name: Name = ""
    units: dict[Name, Points | _BySize] = {}
    enhancements: dict[Name, Points] = {}
    detachments: dict[Name, Annotated[int, Meta(ge=0, le=9)]] = {}
    twist: Name = ""
    mission: Name = ""  # the one that Mirrored World shares, in place of a rolled one
    layout: Name = ""  # in place of a drawn one
    first_disposition: Name = ""  # in place of those that the army's detachments offer
    second_disposition: Name = ""
    first_painted: bool = True
    second_painted: bool = True


class Prices:
    def __init__(self, document: Document | None = None) -> None:
        self.house = convert_file(document, House) if document else House()
        self._source = document.source if document else ""
        self._check("units", "datasheet", self.house.units)
        self._check("enhancements", "enhancement", self.house.enhancements)
        self._check("detachments", "detachment", self.house.detachments)
        self._units = {fold(name): cost for name, cost in self.house.units.items()}

    @cached_property
    def name(self) -> str:
        changes = self.house.units or self.house.enhancements or self.house.detachments
        return f"{self.house.name or self._source}, over {DATA_VERSION}" if changes else DATA_VERSION

    def unit(self, sheet: Datasheet, groups: Sequence[Group], copy: int, host: str) -> int | None:
        """The cost of the army's nth unit of the datasheet, if it has one."""
        models = sum(group.count for group in groups)
        printed, first = _printed(sheet, models, copy, host), _printed(sheet, models, 1, host)
        own = self._units.get(fold(sheet.name))
        if isinstance(own, dict):
            own = next((cost for most, cost in sorted(own.items()) if models <= most), None)
        cost = printed if own is None else own + (printed or 0) - (first or 0)
        extras = sum(
            group.count * sheet.wargear_costs.get(item, 0) for group in groups for item in group.loadout
        )
        return None if cost is None else cost + extras

    def enhancement(self, enhancement: Enhancement) -> int:
        return _own(self.house.enhancements, enhancement.name, enhancement.points)

    def detachment(self, detachment: Detachment) -> int:
        return _own(self.house.detachments, detachment.name, detachment.points)

    def _check(self, collection: str, what: str, names: Iterable[str]) -> None:
        if names:
            known = {
                fold(name): name for name in (bare_name(record["name"]) for record in records(collection))
            }
            if stranger := next((name for name in names if fold(bare_name(name)) not in known), None):
                raise InputError(f"{self._source}: {collection}: {unknown(stranger, known.values(), what)}")


def _own(costs: dict[str, int], name: str, printed: int) -> int:
    return next((cost for other, cost in costs.items() if fold(bare_name(other)) == fold(name)), printed)


def _printed(sheet: Datasheet, models: int, copy: int, host: str) -> int | None:
    """A size between two prices pays the higher. One past the largest, which is illegal, pays the largest."""
    for only in (host, ""):
        prices = [p for p in sheet.prices if p.host == only and p.copies[0] <= copy <= p.copies[1]]
        if prices:
            prices.sort(key=lambda price: price.models[1])
            return next((price for price in prices if models <= price.models[1]), prices[-1]).points
    return None
