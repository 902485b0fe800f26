"""Which drawing stands for a unit."""

from functools import lru_cache
from typing import Final

from wartable.engine.schema import packaged
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.keywords import Keywords, fits

ART: Final = packaged(PACKAGE, "art.toml", dict[str, str])

_BY_KEYWORDS: Final = (
    ("AIRCRAFT", "aircraft"),
    ("FORTIFICATION", "fortification"),
    ("WALKER", "walker"),
    ("TRANSPORT", "transport"),
    ("VEHICLE FLY", "skimmer"),
    ("VEHICLE", "tank"),
    ("MONSTER", "monster"),
    ("PSYKER CHARACTER", "psyker"),
    ("CHARACTER", "character"),
    ("MOUNTED", "mounted"),
    ("BEAST", "beast"),
    ("SWARM", "beast"),
    ("TERMINATOR", "heavy"),
    ("FLY", "jump"),
    ("BATTLELINE", "battleline"),
)


@lru_cache(maxsize=2000)
def icon_for(keywords: Keywords) -> str:
    return next((icon for phrase, icon in _BY_KEYWORDS if fits(keywords, phrase)), "infantry")
