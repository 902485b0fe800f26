"""The factions whose own rules the referee applies."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.factions.chaos_knights import CHAOS_KNIGHTS
from wartable.games.wh40k.factions.death_guard import DEATH_GUARD

FACTIONS: Final[tuple[Declaration, ...]] = (*DEATH_GUARD, *CHAOS_KNIGHTS)
