"""What several datasheets do with Nurgle's Gift."""

from collections.abc import Callable
from typing import Final

from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.abilities.patterns import YOUR_NEXT_TURN, leaves
from wartable.games.wh40k.factions.death_guard.gift import AFFLICTED
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

afflict: Final = leaves(AFFLICTED, YOUR_NEXT_TURN)


def easier_if_afflicted(needs: int) -> Callable[[Play, Unit], int]:
    """A roll that has +1 against an Afflicted unit."""
    return lambda play, enemy: needs - 1 if holds(play, enemy, AFFLICTED) else needs
