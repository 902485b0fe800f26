"""Conditions that many rules share."""

from typing import Final

from wartable.games.wh40k.abilities.declaring import Known, Scope, Seen
from wartable.games.wh40k.attacks import changes
from wartable.games.wh40k.keywords import fits_any

MELEE: Final = Known(lambda clash: clash.profile and clash.profile.is_melee)
RANGED: Final = Known(lambda clash: clash.profile and not clash.profile.is_melee)
# A leader that began attached keeps its "while leading" rules after its bodyguard has gone (19.04).
LEADING: Final = Known(lambda clash: clash.led)
HALF_RANGE: Final = Known(lambda clash: changes.HALF_RANGE in clash.facts)
CHARGED: Final = Known(lambda clash: changes.CHARGED in clash.facts)


def is_a(*phrases: str) -> Known:
    return Known(lambda clash: fits_any(clash.own, phrases))


def against(*phrases: str) -> Known:
    return Known(lambda clash: fits_any(clash.other, phrases))


def not_against(*phrases: str) -> Known:
    return Known(lambda clash: not fits_any(clash.other, phrases))


def with_weapon(name: str) -> Known:
    return Known(lambda clash: clash.weapon.casefold() == name.casefold())


def _is_weakened(scope: Scope) -> bool:
    left, full = scope.play.strength(scope.other or scope.unit)
    return left < full


TARGET_WEAKENED: Final = Seen("The target is below its starting strength", _is_weakened)
# 07.02.01: a rule for your Shooting phase does nothing during Fire Overwatch.
OWN_SHOOTING: Final = Known(
    lambda clash: clash.profile and not clash.profile.is_melee and changes.SNAP not in clash.facts
)
