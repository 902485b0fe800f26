"""Conditions that many rules share."""

from typing import Final

from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities import holding
from wartable.games.wh40k.abilities.declaring import Known, Scope, Seen
from wartable.games.wh40k.attacks import aiming, changes
from wartable.games.wh40k.attacks.defences import toughness_of
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.morale import is_below_half
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import TOLERANCE

MELEE: Final = Known(lambda clash: clash.profile and clash.profile.is_melee)
RANGED: Final = Known(lambda clash: clash.profile and not clash.profile.is_melee)
# A leader that began attached keeps its "while leading" rules after its bodyguard has gone (19.04).
LEADING: Final = Known(lambda clash: clash.led)
HALF_RANGE: Final = Known(lambda clash: changes.HALF_RANGE in clash.facts)
CHARGED: Final = Known(lambda clash: changes.CHARGED in clash.facts)


def is_a(*phrases: str) -> Known:
    return Known(lambda clash: fits_any(clash.own, phrases))


def model_is(*phrases: str) -> Known:
    """For a rule that tells a unit's models apart."""
    return Known(lambda clash: fits_any(clash.model or clash.own, phrases))


def against(*phrases: str) -> Known:
    return Known(lambda clash: fits_any(clash.other, phrases))


def not_against(*phrases: str) -> Known:
    return Known(lambda clash: not fits_any(clash.other, phrases))


def with_weapon(name: str) -> Known:
    return Known(lambda clash: clash.weapon.casefold() == name.casefold())


def _is_weakened(scope: Scope) -> bool:
    left, full = scope.play.strength(scope.other or scope.unit)
    return left < full


def _is_outmatched(scope: Scope) -> bool:
    """For an attack on the holder, with every modifier to S and to T."""
    play, attacker, clash = scope.play, scope.other, scope.clash
    if not (attacker and clash.profile):
        return False
    armed = (
        m
        for m in play.models(attacker)
        if any(clash.profile in w.profiles for w in play.miniature(m).weapons)
    )
    weapon = (clash.weapon, clash.profile)
    own = holding.changes(
        play, "attacking", attacker, next(armed, None), scope.unit, weapon, clash.facts, "strength"
    )
    strength = changes.modified(clash.profile.strength, changes.on("strength", (*own, *play.given)))
    defenders = play.living(scope.unit) or play.models(scope.unit)
    return strength > toughness_of(defence(play, model).changed(play.given) for model in defenders)


def is_posted(play: Play, unit: Unit | None) -> bool:
    return unit is not None and any(objectives.in_range(play, unit, site) for site in play.layout.sites)


def _is_closest(scope: Scope) -> bool:
    play, unit, target, profile = scope.play, scope.unit, scope.other, scope.clash.profile
    if not (target and profile):
        return False
    nearer = play.survey.near(unit, play.survey.gap(unit, target) - 2 * TOLERANCE, target.seat)
    return not any(profile.is_melee or aiming.is_exposed(play, unit, enemy) for enemy in nearer)


STRONGER_THAN_TOUGH: Final = Seen(
    "The attack's S is greater than the target's T", _is_outmatched, settled=True
)
TARGET_WEAKENED: Final = Seen("The target is below its starting strength", _is_weakened)
TARGET_BELOW_HALF: Final = Seen(
    "The target is below half-strength", lambda s: s.other and is_below_half(s.play, s.other)
)
TARGET_ON_OBJECTIVE: Final = Seen(
    "The target is in range of an objective", lambda s: is_posted(s.play, s.other)
)
CLOSEST_TARGET: Final = Seen("The target is the closest eligible one", _is_closest)
# 07.02.01: a rule for your Shooting phase does nothing at any other time.
OWN_SHOOTING: Final = Known(
    lambda clash: clash.profile and not clash.profile.is_melee and changes.OUT_OF_PHASE not in clash.facts
)
