"""The sample factions, the tutorial's squads, and the ready armies."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from msgspec import Struct

from wartable.engine.files import Document
from wartable.engine.schema import packaged
from wartable.games.damocles.armies.entries import Entry
from wartable.games.damocles.armies.mistakes import Mistakes
from wartable.games.damocles.armies.reading import Reader
from wartable.games.damocles.armies.sheets import ProfileSheet
from wartable.games.damocles.content import GAME_ID, PACKAGE, SPECIAL
from wartable.games.damocles.profiles import Profile

SAMPLES: Final = ("brasswall", "saltwind", "mirebrood", "cairn")
TUTORIAL: Final = "tutorial"

BUILT_IN: Final[Mapping[str, Document]] = {
    id: Document({"game": GAME_ID, **data}, id)
    for id, data in packaged(PACKAGE, "armies.toml", dict[str, dict[str, Any]]).items()
}


class Listed(Struct, frozen=True):
    """A built-in entry, with the sheet that a player's copy starts from."""

    entry: Entry
    sheet: ProfileSheet
    unofficial: bool  # of a sample faction, and not from the book's tutorial


class _File(Struct):
    profiles: tuple[ProfileSheet, ...]


@cache
def listed() -> Mapping[str, Listed]:
    reader, found = Reader(SPECIAL), {}
    for id in (*SAMPLES, TUTORIAL):
        wrong = Mistakes()
        sheets = packaged(PACKAGE, f"factions/{id}.toml", _File).profiles
        plain = {sheet.name: reader.entry(sheet, wrong / "profiles" / n) for n, sheet in enumerate(sheets)}
        for n, sheet in enumerate(sheets):
            entry = reader.summoning(sheet, plain[sheet.name], plain, wrong / "profiles" / n)
            found[sheet.name] = Listed(entry, sheet, id != TUTORIAL)
        if wrong:
            raise ValueError(f"factions/{id}.toml: {wrong.listed()[0]}")
    return found


def catalogue() -> Mapping[str, Mapping[str, Profile]]:
    """Each built-in faction's entries by name, with no options."""
    factions: dict[str, dict[str, Profile]] = {}
    for name, item in listed().items():
        factions.setdefault(item.entry.faction, {})[name] = item.entry.entity.profile
    return factions
