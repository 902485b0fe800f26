"""The Death Guard."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.factions.death_guard.datasheets import DATASHEETS
from wartable.games.wh40k.factions.death_guard.detachments import DETACHMENTS
from wartable.games.wh40k.factions.death_guard.gift import NURGLES_GIFT

DEATH_GUARD: Final[tuple[Declaration, ...]] = (*NURGLES_GIFT, *DATASHEETS, *DETACHMENTS)
