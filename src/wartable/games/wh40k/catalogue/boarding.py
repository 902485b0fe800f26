"""The detachments for Boarding Actions."""

from functools import cache

from msgspec import Struct

from wartable.engine.names import fold
from wartable.engine.schema import packaged
from wartable.games.wh40k.catalogue.types import Detachment, Enhancement, Places
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.profiles import Manual


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    places: tuple[Places, ...]
    faction: str = ""
    rule: str = ""
    stratagems: dict[str, int] = {}  # with their CP
    enhancements: tuple[str, ...] = ()


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    enhancements: tuple[str, ...]
    detachments: dict[str, _Entry]


@cache
def _file() -> _File:
    return packaged(PACKAGE, "boarding-detachments.toml", _File)


def boarding_faction(detachment: str) -> str:
    """Empty for the one that belongs to no faction."""
    return _file().detachments[detachment].faction


def boarding_detachments(faction: str) -> tuple[Detachment, ...]:
    entries = _file().detachments
    owner = faction if any(entry.faction == faction for entry in entries.values()) else ""
    return tuple(_detachment(id, entry) for id, entry in entries.items() if entry.faction == owner)


def _detachment(id: str, entry: _Entry) -> Detachment:
    rules = [Manual(fold(entry.rule), entry.rule, "detachment")] if entry.rule else []
    rules += (Manual(fold(name), name, "stratagem", cost=cost) for name, cost in entry.stratagems.items())
    return Detachment(
        id=id,
        name=entry.name,
        points=0,
        dispositions=(),
        tags=frozenset(),
        needs=(),
        enhancements=tuple(_enhancement(name, id) for name in (*entry.enhancements, *_file().enhancements)),
        rules=tuple(rules),
        offers=(),
        minimums=(),
        places=entry.places,
    )


def _enhancement(name: str, detachment: str) -> Enhancement:
    return Enhancement(
        name=name,
        detachment=detachment,
        points=0,
        upgrade=False,
        bearers=((),),
        barred=(),
        joins=frozenset(),
        rule=Manual(fold(name), name, "enhancement"),
    )
