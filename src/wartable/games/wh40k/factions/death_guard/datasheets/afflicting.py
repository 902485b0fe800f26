"""What several datasheets do with Nurgle's Gift."""

from collections.abc import Callable
from typing import Final

from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.patterns import leaves
from wartable.games.wh40k.factions.death_guard.gift import AFFLICTED, is_afflicted
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

afflict: Final = leaves(AFFLICTED, durations.next_turn)


def easier_if_afflicted(needs: int) -> Callable[[Play, Unit], int]:
    """A roll that has +1 against an Afflicted unit."""
    return lambda play, enemy: needs - 1 if is_afflicted(play, enemy) else needs
