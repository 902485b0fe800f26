"""The Death Guard."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.factions.death_guard.gift import NURGLES_GIFT
from wartable.games.wh40k.factions.death_guard.typhus import TYPHUS

DEATH_GUARD: Final[tuple[Declaration, ...]] = (*NURGLES_GIFT, *TYPHUS)
