"""Missions: dispositions, primaries, secondaries, their actions, and twists."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.missions.acting import ACTIONS
from wartable.games.wh40k.missions.naming import NEW_GUARDS
from wartable.games.wh40k.missions.operations import OPERATIONS
from wartable.games.wh40k.missions.twists import TWISTS

# Each works for a side whose primary, hand or twist names its rule.
MISSIONS: Final[tuple[Declaration, ...]] = (*OPERATIONS, NEW_GUARDS, *ACTIONS, *TWISTS)
