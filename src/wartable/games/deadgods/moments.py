"""The queries, facts and moments that special rules attach to."""

from typing import Final

from wartable.engine.abilities import Moment, Query
from wartable.games.deadgods.state import Model

CARRYING: Final = "carrying"
CONCEALED: Final = "concealed"
FIRST_ACTION: Final = "first-action"
FULL_FIRE: Final = "full-fire"
MOVING: Final = "moving"
NEAR_RELIC: Final = "near-relic"  # within 3″
SECOND_SHOT: Final = "second-shot"


class ActivationRoll(Query, frozen=True):
    pass


class BattleRoll(Query, frozen=True):
    pass


class FireRoll(Query, frozen=True):
    pass


class DefenceRoll(Query, frozen=True):
    pass


class RoughCost(Query, frozen=True):
    """What an inch of rough terrain costs."""


class DeploymentDepth(Query, frozen=True):
    pass


class Sighting(Query, frozen=True):
    """Any modifier means that the target cannot be seen."""


class ActivationEnded(Moment, frozen=True):
    model: Model


class WentOutOfAction(Moment, frozen=True):
    model: Model
