"""Tanks, daemon engines, the Helbrute and the Miasmic Malignifier."""

from typing import Final

from wartable.dice import Dice
from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Holder,
    Known,
    Scope,
    Seen,
    Triggers,
    attacked,
    attacking,
    gains,
    having,
    may,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import passes
from wartable.games.wh40k.abilities.facts import MELEE, OWN_SHOOTING, RANGED, against
from wartable.games.wh40k.abilities.moments import Attacked, BattleBegins, Fell, PhaseBegins, Targeted
from wartable.games.wh40k.abilities.notes import note, noted
from wartable.games.wh40k.abilities.patterns import (
    after_shooting,
    leaves,
    mortal_wounds_on,
    slain_by,
    slayer_of,
)
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.datasheets.afflicting import afflict, easier_if_afflicted
from wartable.games.wh40k.factions.death_guard.gift import TARGET_AFFLICTED
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

BIG: Final = ("MONSTER", "VEHICLE")
SUPPORT: Final = "fire-support"
UNDER_FIRE: Final = "under-fire"
SHOCK_WAVES: Final = "spore-laced-shock-waves"
STRUCK: Final = "struck-by-spores"
BLIGHT: Final = "explosive-blight"
BARE_HANDS: Final = "Close combat weapon"


def _count_passengers(play: Play, rhino: Unit, moment: PhaseBegins) -> None:
    for passenger in play.passengers(rhino):
        note(play, SUPPORT, rhino, passenger.id, durations.TURN)


def _support(play: Play, rule: str, rhino: Unit, enemy: Unit) -> None:
    leaves(UNDER_FIRE)(play, rule, rhino, enemy)
    for id in noted(play, SUPPORT, rhino):
        note(play, UNDER_FIRE, enemy, id)


def _seed(play: Play, holder: Holder, moment: Targeted) -> Flow[None]:
    for shot in moment.shots:
        if shot.name(play) == "Plagueburst mortar":
            for enemy in play.survey.near(shot.target, 3, shot.target.seat):
                if (
                    yield from passes(
                        play, holder.seat, SHOCK_WAVES, enemy, easier_if_afflicted(6)(play, enemy)
                    )
                ):
                    leaves(STRUCK, until=STRUCK)(play, SHOCK_WAVES, moment.unit, enemy)


def _sprout(play: Play, holder: Holder, moment: Attacked) -> Flow[None]:
    struck = [play.unit(effect.target) for effect in play.granted(STRUCK)]
    if struck:
        play.expire(STRUCK)
    for enemy in filter(play.living, struck):
        yield from suffer(play, enemy, Dice.parse("D3"), SHOCK_WAVES, moment.unit)


def _screen(play: Play, unit: Unit, moment: BattleBegins) -> None:
    play.grant(permits.SCREENING, unit, durations.BATTLE, "diseased-cover")


def _burst(play: Play, holder: Holder, moment: Fell) -> Flow[None]:
    victim, last = moment.unit, moment.model
    if not (drone := slayer_of(play, moment, holder.seat, BLIGHT)):
        return
    if (yield from passes(play, drone.seat, BLIGHT, victim, easier_if_afflicted(5)(play, victim))):
        for enemy in filter(play.living, play.survey.near(last, 6, victim.seat)):
            afflict(play, BLIGHT, drone, enemy)


def _has_two_arms(scope: Scope) -> bool:
    weapons = scope.play.miniature(scope.model).weapons if scope.model else ()
    return sum(weapon.profiles[0].is_melee and weapon.name != BARE_HANDS for weapon in weapons) == 2


SUPPORTED: Final = Seen(
    "The attacker left the Rhino this turn",
    lambda s: s.other and s.other.id in noted(s.play, UNDER_FIRE, s.unit),
)
MOVING: Final = Seen("It is the Movement phase", lambda s: s.play.state.phase == "movement")
TWO_ARMS: Final = Seen("The Helbrute has two melee weapons beside its close combat weapon", _has_two_arms)
WITH_AN_ARM: Final = Known(lambda clash: clash.weapon != BARE_HANDS)

VEHICLES: Final[tuple[Declaration, ...]] = (
    # Chaos Land Raider
    having("assault-ramp", may(permits.ASSAULT_DISEMBARK)),
    # Chaos Predators
    after_shooting("metalophagic-infection", mortal_wounds_on(easier_if_afflicted(5), "D3"), only=BIG),
    after_shooting("hail-of-corrosive-disease", leaves("corroded"), unless=BIG),
    attacked("corroded", plus("ap", 1), when=(RANGED, against("DEATH GUARD"))),
    # Chaos Rhino
    triggered(SUPPORT, PhaseBegins, _count_passengers, on="each", phases=("movement",), turn="own"),
    after_shooting(SUPPORT, _support),
    attacked(UNDER_FIRE, rerolls("wound"), when=SUPPORTED),
    # Defiler: a MOBILE Super-heavy Walker moves in just this way
    having(
        "scuttling-walker", may("super-heavy-walker"), may(permits.MOBILE), plus("escape", 6), when=MOVING
    ),
    after_shooting("barrage-of-filth", leaves("flushed-out")),
    attacked("flushed-out", gains("IGNORES COVER"), when=RANGED),
    # Foetid Bloat-drones
    having("hovering-death", may(permits.SHOOT_AFTER_FALLING_BACK), may(permits.CHARGE_AFTER_FALLING_BACK)),
    Triggers(BLIGHT, Fell, _burst, on="army", phases=("shooting",), turn="own", only=slain_by(BLIGHT)),
    # Helbrute
    attacking("diseased-malice", plus("wound", 1), when=TARGET_AFFLICTED),
    attacking("froth-spattered-frenzy", plus("attacks", 2), when=(MELEE, WITH_AN_ARM, TWO_ARMS)),
    # Myphitic Blight-haulers
    attacking("tank-hunters", plus("hit", 1), plus("wound", 1), when=(OWN_SHOOTING, against(*BIG))),
    # Plagueburst Crawler
    Triggers(SHOCK_WAVES, Targeted, _seed, phases=("shooting",), turn="own"),
    Triggers(SHOCK_WAVES, Attacked, _sprout, only=lambda play, *_: any(play.granted(STRUCK))),
    # Miasmic Malignifier
    having("putrescent-fog", may(permits.NO_ARRIVAL_WITHIN, 12)),
    triggered("diseased-cover", BattleBegins, _screen, on="each"),
    having("fortification", may(permits.PINS_NOBODY)),
)
