"""Every faction's datasheets and detachments, converted from the `wh40kdc` package and corrected."""

from wartable.games.wh40k.catalogue.factions import faction, faction_names, faction_titles, find_faction
from wartable.games.wh40k.catalogue.source import DATA_VERSION, dispositions
from wartable.games.wh40k.catalogue.types import (
    Alliance,
    Datasheet,
    Detachment,
    Enhancement,
    Faction,
    Kind,
    Loadout,
    Swap,
)

__all__ = [
    "DATA_VERSION",
    "Alliance",
    "Datasheet",
    "Detachment",
    "Enhancement",
    "Faction",
    "Kind",
    "Loadout",
    "Swap",
    "dispositions",
    "faction",
    "faction_names",
    "faction_titles",
    "find_faction",
]
