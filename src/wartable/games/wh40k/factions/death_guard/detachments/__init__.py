"""Each detachment's rule, stratagems and enhancements."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration

DETACHMENTS: Final[tuple[Declaration, ...]] = ()
