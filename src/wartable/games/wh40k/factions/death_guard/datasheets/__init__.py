"""The abilities of datasheets and of their wargear."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.factions.death_guard.datasheets.typhus import TYPHUS

DATASHEETS: Final[tuple[Declaration, ...]] = (*TYPHUS,)
