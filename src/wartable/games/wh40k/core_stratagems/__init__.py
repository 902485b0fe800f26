"""The ten core stratagems (15). `CORE` is what every army may use, and `LASTING` what they leave behind."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.core_stratagems import charging, fighting, ingress, rolling, shooting
from wartable.games.wh40k.core_stratagems.shared import itself

__all__ = ["CORE", "LASTING", "itself"]

CORE: Final[tuple[Declaration, ...]] = (
    rolling.COMMAND_RE_ROLL,
    fighting.EPIC_CHALLENGE,
    rolling.INSANE_BRAVERY,
    shooting.EXPLOSIVES,
    charging.CRUSHING_IMPACT,
    ingress.RAPID_INGRESS,
    shooting.FIRE_OVERWATCH,
    shooting.SMOKESCREEN,
    charging.LEAP_TO_DEFEND,
    charging.INTO_THE_FRAY,
    fighting.COUNTEROFFENSIVE,
)
LASTING: Final[tuple[Declaration, ...]] = (fighting.CHALLENGING, shooting.IN_SMOKE, fighting.COUNTERING)
