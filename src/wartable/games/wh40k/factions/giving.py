"""Who could be given the rules that are passed on by code of their own, which the odds cannot run.

Auras, `leaves` and plain stratagems say so by themselves.
"""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Gives
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.factions.death_guard.datasheets.mortarion import LORD, REPRISAL
from wartable.games.wh40k.factions.death_guard.datasheets.vehicles import SUPPORT, UNDER_FIRE
from wartable.games.wh40k.factions.death_guard.detachments.champions_of_contagion import HEADS
from wartable.games.wh40k.factions.death_guard.detachments.virulent_vectorium import GENEROSITY
from wartable.games.wh40k.factions.death_guard.gift import AFFLICTED, GIFT, PLAGUES
from wartable.games.wh40k.keywords import Keywords, fits_any


def _fits_in_a_rhino(held: Keywords) -> bool:
    room = datasheet("death-guard", "chaos-rhino").capacity
    return room is not None and fits_any(held, room.needs) and not fits_any(held, room.bars)


GIVING: Final = (
    Gives(
        "epic-challenge",
        "epic-challenge",
        "friend",
        ("CHARACTER",),
        facing=lambda foe: "CHARACTER" in foe,
        bearer="CHARACTER",
    ),
    # Death Guard
    Gives(GIFT, AFFLICTED, "enemy"),
    *(Gives(GIFT, plague, "enemy", needs=AFFLICTED) for plague in PLAGUES),
    *(Gives(HEADS, plague, "enemy", unless=("VEHICLE",)) for plague in PLAGUES),
    Gives(GENEROSITY, GENEROSITY, "enemy", phase="shooting"),
    Gives(LORD, REPRISAL, "friend", ("DEATH GUARD",), out_of_phase=True),
    Gives(SUPPORT, UNDER_FIRE, "enemy", facing=_fits_in_a_rhino, phase="shooting"),
    Gives("mischief-makers", "pestered", "enemy", unless=("TITANIC",)),
)
