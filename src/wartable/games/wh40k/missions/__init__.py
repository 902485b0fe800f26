"""Missions: dispositions, primaries, secondaries, their actions, and twists."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration

# Each works for a side whose primary or hand names its rule.
MISSIONS: Final[tuple[Declaration, ...]] = ()
