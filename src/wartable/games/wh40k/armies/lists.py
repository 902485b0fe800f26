"""An army file, with its names as the player wrote them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta, Struct

from wartable.engine.declaring import MOST_RULES
from wartable.games.wh40k.profiles import BattleSize, Wording

MOST_UNITS: Final = 100
MOST_MODELS: Final = 60  # in a unit
MOST_OF_AN_ITEM: Final = 20  # on a model

Name = Annotated[str, Meta(max_length=200)]
Points = Annotated[int, Meta(ge=0, le=100_000)]


class Size(Struct, frozen=True):
    name: str
    points: int
    detachment_points: int
    enhancements: int
    copies: int


SIZES: Final[dict[BattleSize, Size]] = {
    "incursion": Size("Incursion", 1000, 2, 2, 2),
    "strike-force": Size("Strike Force", 2000, 3, 4, 3),
    "onslaught": Size("Onslaught", 3000, 3, 4, 3),
    "boarding-patrol": Size("Boarding Patrol", 500, 0, 2, 3),
}


class Models(Struct, frozen=True, omit_defaults=True):
    """Models that are alike. `wargear` is what each carries, and without it they have the standard."""

    name: Name = ""
    count: Annotated[int, Meta(ge=1, le=MOST_MODELS)] = 1
    wargear: Annotated[tuple[Name, ...], Meta(max_length=60)] | None = None


class Entry(Struct, frozen=True, omit_defaults=True):
    profile: Name
    id: Name = ""
    count: Annotated[int, Meta(ge=0, le=MOST_MODELS)] = 0  # of standard models, where `models` is not given
    points: Points | None = None
    warlord: bool = False
    enhancement: Name = ""
    attached_to: Name = ""  # its bodyguard's id, or its profile if only one unit has that
    keywords: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()
    models: Annotated[tuple[Models, ...], Meta(max_length=MOST_MODELS)] = ()


class ArmyFile(Struct, frozen=True, omit_defaults=True, kw_only=True):
    game: str = ""
    name: Name = ""
    summary: Annotated[str, Meta(max_length=400)] = ""
    faction: Name
    size: Name = ""
    detachments: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()
    disposition: Name = ""
    points: Points | None = None
    unread: Annotated[
        tuple[Name, ...], Meta(max_length=200)
    ] = ()  # lines of a pasted list, kept until dealt with
    texts: Annotated[dict[Name, Annotated[str, Meta(max_length=2000)]], Meta(max_length=300)] = {}
    rules: Annotated[tuple[Wording, ...], Meta(max_length=MOST_RULES)] = ()
    units: Annotated[tuple[Entry, ...], Meta(max_length=MOST_UNITS)] = ()


def counted(text: str) -> tuple[int, str]:
    """Reads "2x Bolt pistol" or "2 Bolt pistols". With no number it is one."""
    found = re.match(r"(?i)(\d{1,4})\s*(?:[x×]\s+|×|\s)", text)
    return (int(found[1]), text[found.end() :].strip()) if found else (1, text.strip())


def written(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{n}x {name}" if n > 1 else name for name, n in Counter(items).items())
