"""The abilities of datasheets and of their wargear."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.factions.death_guard.datasheets.lords import LORDS
from wartable.games.wh40k.factions.death_guard.datasheets.mortarion import MORTARION
from wartable.games.wh40k.factions.death_guard.datasheets.plague_legions import PLAGUE_LEGIONS
from wartable.games.wh40k.factions.death_guard.datasheets.squads import SQUADS
from wartable.games.wh40k.factions.death_guard.datasheets.typhus import TYPHUS
from wartable.games.wh40k.factions.death_guard.datasheets.vehicles import VEHICLES
from wartable.games.wh40k.factions.death_guard.datasheets.virion import VIRION

DATASHEETS: Final[tuple[Declaration, ...]] = (
    *MORTARION,
    *TYPHUS,
    *LORDS,
    *VIRION,
    *SQUADS,
    *VEHICLES,
    *PLAGUE_LEGIONS,
)
