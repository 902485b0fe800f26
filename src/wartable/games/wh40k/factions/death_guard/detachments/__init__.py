"""Each detachment's rule, stratagems and enhancements."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import declare
from wartable.games.wh40k.factions.death_guard.detachments.arch_contaminators import ARCH_CONTAMINATORS
from wartable.games.wh40k.factions.death_guard.detachments.champions_of_contagion import (
    CHAMPIONS_OF_CONTAGION,
)
from wartable.games.wh40k.factions.death_guard.detachments.contagion_engines import CONTAGION_ENGINES
from wartable.games.wh40k.factions.death_guard.detachments.death_lords_chosen import DEATH_LORDS_CHOSEN
from wartable.games.wh40k.factions.death_guard.detachments.flyblown_host import FLYBLOWN_HOST
from wartable.games.wh40k.factions.death_guard.detachments.mortarions_hammer import MORTARIONS_HAMMER
from wartable.games.wh40k.factions.death_guard.detachments.paragons_of_putrescence import (
    PARAGONS_OF_PUTRESCENCE,
)
from wartable.games.wh40k.factions.death_guard.detachments.shamblerot_vectorium import SHAMBLEROT_VECTORIUM
from wartable.games.wh40k.factions.death_guard.detachments.tallyband_summoners import TALLYBAND_SUMMONERS
from wartable.games.wh40k.factions.death_guard.detachments.unclean_uprising import UNCLEAN_UPRISING
from wartable.games.wh40k.factions.death_guard.detachments.vectors_of_decay import VECTORS_OF_DECAY
from wartable.games.wh40k.factions.death_guard.detachments.virulent_vectorium import VIRULENT_VECTORIUM

DETACHMENTS: Final = declare(
    CHAMPIONS_OF_CONTAGION,
    CONTAGION_ENGINES,
    DEATH_LORDS_CHOSEN,
    FLYBLOWN_HOST,
    MORTARIONS_HAMMER,
    PARAGONS_OF_PUTRESCENCE,
    SHAMBLEROT_VECTORIUM,
    TALLYBAND_SUMMONERS,
    VIRULENT_VECTORIUM,
    # For Boarding Actions
    ARCH_CONTAMINATORS,
    UNCLEAN_UPRISING,
    VECTORS_OF_DECAY,
)
