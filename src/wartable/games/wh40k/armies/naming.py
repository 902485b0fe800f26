"""Finding what a list's names mean. Nothing is guessed: a near miss is only ever a suggestion."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Final, Generic, TypeVar

from rapidfuzz import fuzz, process

from wartable.engine.names import fold, quote
from wartable.games.wh40k.catalogue import Datasheet, Detachment, Enhancement, Faction, Kind
from wartable.games.wh40k.catalogue.armoury import bare_name
from wartable.games.wh40k.catalogue.corrections import corrections

T = TypeVar("T")
MOST_SUGGESTIONS: Final = 3
_FILLERS: Final = frozenset(("", "and", "the"))


def _words(name: str) -> list[str]:
    folded = (fold(word) for word in bare_name(name).split())
    return [re.sub("(?:ie|[ey])?s$|[ey]$", "", word) for word in folded if word not in _FILLERS]


@lru_cache(maxsize=20_000)
def key(name: str) -> str:
    """Exporters differ in plurals, in "and" or "&", and in "the"."""
    return "".join(_words(name))


class Names(Generic[T]):
    def __init__(self, what: str, known: Iterable[tuple[str, T]]) -> None:
        self.what = what
        self._known: dict[str, T] = {}
        for name, value in known:
            self._known.setdefault(name, value)
        self._folded = {fold(name): value for name, value in reversed(self._known.items())}
        self._loose = {key(name): value for name, value in reversed(self._known.items())}

    def get(self, name: str) -> T | None:
        return self._folded.get(fold(name)) or self._loose.get(key(name))

    def suggestions(self, name: str) -> list[str]:
        for scorer, least in ((fuzz.ratio, 70), (fuzz.WRatio, 70), (fuzz.ratio, 50)):
            found = process.extract(
                name[:80],
                list(self._known),
                scorer=scorer,
                processor=fold,
                score_cutoff=least,
                limit=MOST_SUGGESTIONS,
            )
            if found:
                return [each for each, _, _ in found]
        return []

    def unknown(self, name: str) -> str:
        return f"There is no {self.what} {quote(name)}."

    def unknown_with_hint(self, name: str) -> str:
        return self.unknown(name) + "".join(
            f" Did you mean {quote(near)}?" for near in self.suggestions(name)[:1]
        )


def names_of(what: str, known: Mapping[str, T]) -> Names[T]:
    return Names(what, known.items())


@cache
def datasheets(faction: Faction) -> Names[Datasheet]:
    named = ((name, sheet) for sheet in faction.with_allies for name in (sheet.name, *sheet.aliases))
    return Names(f"{faction.name} datasheet", named)


@cache
def detachments(faction: Faction) -> Names[Detachment]:
    return Names(f"{faction.name} detachment", ((each.name, each) for each in faction.detachments))


@lru_cache(maxsize=500)
def enhancements(faction: Faction, bought: tuple[Detachment, ...]) -> Names[Enhancement]:
    """Those of the army's detachments come first, as a name can be in several."""
    every = (each for detachment in (*bought, *faction.detachments) for each in detachment.enhancements)
    return Names(f"{faction.name} enhancement", ((each.name, each) for each in every))


@cache
def wargear(sheet: Datasheet) -> Names[str]:
    """Lists also give some abilities as wargear, such as a surgeon's tools."""
    names = (*sheet.wargear, *(ability.name for ability in sheet.abilities))
    older = corrections().renamed.get(sheet.id, {}).items()
    return Names(f"{sheet.name} wargear", (*((name, name) for name in names), *older))


@cache
def kinds(sheet: Datasheet) -> Names[Kind]:
    return Names(f"{sheet.name} model", ((kind.name, kind) for kind in sheet.kinds))


def find_kind(sheet: Datasheet, name: str) -> Kind | None:
    """Exporters shorten a model's name, or add its weapon to it, or call the rank and file by the unit's
    name.
    """
    for text in (name, re.split(r"(?i)\s+(?:w/|with\b|\()", name)[0]):
        if kind := kinds(sheet).get(text):
            return kind
    words = set(_words(text))
    if not words or key(text) == key(sheet.name):
        return rank_and_file(sheet)
    if wargear(sheet).get(name):
        return None
    longer = [kind for kind in sheet.kinds if words < set(_words(kind.name))]
    shorter = [
        kind
        for kind in sheet.kinds
        if set(_words(kind.name)) < words <= set(_words(f"{kind.name} {sheet.name}"))
    ]
    return (longer or shorter)[0] if len(longer or shorter) == 1 else None


def rank_and_file(sheet: Datasheet) -> Kind:
    return max(zip(sheet.kinds, sheet.sizes[-1], strict=True), key=lambda pair: pair[1][1])[0]
