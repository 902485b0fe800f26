"""Tanks, daemon engines, the Helbrute and the Miasmic Malignifier."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Holder,
    Known,
    Scope,
    Seen,
    Triggers,
    attacking,
    having,
    may,
    plus,
)
from wartable.games.wh40k.abilities.facts import MELEE, OWN_SHOOTING, against
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.abilities.moments import Fell
from wartable.games.wh40k.abilities.patterns import passes
from wartable.games.wh40k.factions.death_guard.datasheets.afflicting import afflict, easier_if_afflicted
from wartable.games.wh40k.factions.death_guard.gift import TARGET_AFFLICTED
from wartable.games.wh40k.play import Play

BLIGHT: Final = "explosive-blight"
BARE_HANDS: Final = "Close combat weapon"


def _burst(play: Play, holder: Holder, moment: Fell) -> Flow[None]:
    victim, last = moment.unit, moment.model
    if (
        victim.seat == holder.seat
        or not last.slayer
        or play.living(victim)
        or last is not play.models(victim)[-1]
    ):
        return
    drone = play.unit(last.slayer)
    if not holds(play, drone, BLIGHT):
        return
    if (yield from passes(play, drone.seat, BLIGHT, victim, easier_if_afflicted(5)(play, victim))):
        for enemy in filter(play.living, play.survey.near(last, 6, victim.seat)):
            afflict(play, BLIGHT, drone, enemy)


def _has_two_arms(scope: Scope) -> bool:
    weapons = scope.play.miniature(scope.model).weapons if scope.model else ()
    return sum(weapon.profiles[0].is_melee and weapon.name != BARE_HANDS for weapon in weapons) == 2


TWO_ARMS: Final = Seen("The Helbrute has two melee weapons beside its close combat weapon", _has_two_arms)
WITH_AN_ARM: Final = Known(lambda clash: clash.weapon != BARE_HANDS)

VEHICLES: Final[tuple[Declaration, ...]] = (
    # Chaos Land Raider
    having("assault-ramp", may(permits.ASSAULT_DISEMBARK)),
    # Foetid Bloat-drones
    having("hovering-death", may(permits.SHOOT_AFTER_FALLING_BACK), may(permits.CHARGE_AFTER_FALLING_BACK)),
    Triggers(BLIGHT, Fell, _burst, on="army", phases=("shooting",), turn="own"),
    # Helbrute
    attacking("diseased-malice", plus("wound", 1), when=TARGET_AFFLICTED),
    attacking("froth-spattered-frenzy", plus("attacks", 2), when=(MELEE, WITH_AN_ARM, TWO_ARMS)),
    # Myphitic Blight-haulers
    attacking(
        "tank-hunters", plus("hit", 1), plus("wound", 1), when=(OWN_SHOOTING, against("MONSTER", "VEHICLE"))
    ),
)
