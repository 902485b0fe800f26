"""The datasheets of the Chaos Knights, which any CHAOS army may take as allies."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Confers,
    Declaration,
    Fact,
    Gives,
    Holder,
    Known,
    Role,
    Scope,
    Seen,
    Shown,
    Triggers,
    alters,
    attacked,
    attacking,
    declare,
    gains,
    having,
    ignores,
    may,
    needs,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import mend, pick, shake
from wartable.games.wh40k.abilities.facts import (
    CHARGED,
    CLOSEST_TARGET,
    MELEE,
    RANGED,
    TARGET_BELOW_HALF,
    TARGET_ON_OBJECTIVE,
    against,
    is_a,
    not_against,
)
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.abilities.moments import (
    Destroyed,
    Fell,
    Moment,
    PhaseBegins,
    PhaseEnds,
    RoundBegins,
)
from wartable.games.wh40k.abilities.notes import forget, note, noted
from wartable.games.wh40k.abilities.patterns import (
    after_shooting,
    friendly_aura,
    leaves,
    mortal_wounds_on,
    picks,
    slain_by,
    slayer_of,
    within,
)
from wartable.games.wh40k.abilities.reach import bearers_near, holders
from wartable.games.wh40k.attacks.changes import Change
from wartable.games.wh40k.core_stratagems.rolling import one_reroll
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

WAR_DOG: Final = "WAR DOG"
BIG: Final = ("MONSTER", "VEHICLE")
HUGE: Final = ("TITANIC", "TOWERING")
TERROR: Final = "unrestrained-terror"
BOLTS: Final = "storm-of-bolts"
STORMS: Final = "warp-storms"
METHOD: Final = "methodical-destruction"
EXECUTIONER: Final = "executioner"


def _pack(
    rule: str, inches: int, role: Role, *changes: Change, when: tuple[Fact, ...] = ()
) -> Iterator[Declaration]:
    """An aura for the WAR DOGs near a Knight."""
    yield friendly_aura(rule, inches, WAR_DOG)
    yield alters(role)(rule, *changes, when=(is_a(WAR_DOG), *when))


def _terrify(play: Play, holder: Holder, moment: PhaseBegins) -> Flow[None]:
    dogs = (u for u in play.on_table(holder.seat) if play.is_a(u, WAR_DOG) and holds(play, u, TERROR))
    for foe in {foe.id: foe for dog in dogs for foe in play.survey.foes(dog)}.values():
        yield from shake(play, foe, TERROR)


def _suppress(play: Play, rule: str, knight: Unit, enemy: Unit) -> None:
    note(play, BOLTS, knight, enemy.id, durations.next_turn(knight.seat))
    play.report(rule, "{} is suppressed.", enemy, seat=knight.seat)


def _is_suppressed(play: Play, seat: int, unit: Unit) -> bool:
    return any(unit.id in noted(play, BOLTS, knight) for knight in holders(play, seat, BOLTS))


def _storm(play: Play, holder: Holder, moment: PhaseEnds) -> Flow[None]:
    lash = mortal_wounds_on(lambda play, enemy: 3, "D3", psychic=True)
    for enemy in play.on_table(1 - holder.seat):
        if near := bearers_near(play, holder.seat, STORMS, enemy, 9):
            yield from lash(play, STORMS, play.unit(near[0].unit), enemy) or ()


def _hunt(play: Play, knight: Unit, moment: Moment) -> Flow[None] | None:
    victims = noted(play, METHOD, knight)
    is_due = moment.unit.id in victims if isinstance(moment, Destroyed) else play.state.round == 1
    return _pick_victim(play, knight) if is_due else None


def _pick_victim(play: Play, knight: Unit) -> Flow[None]:
    forget(play, METHOD, knight)
    if victim := (yield from pick(play, knight.seat, METHOD, lambda: play.units(1 - knight.seat))):
        note(play, METHOD, knight, victim.id, durations.BATTLE)
        play.report(METHOD, "{} picks {} as its victim.", knight, victim, seat=knight.seat)


def _is_a_victim(play: Play, seat: int, unit: Unit) -> bool:
    return any(unit.id in noted(play, METHOD, knight) for knight in holders(play, seat, METHOD))


def _execute(play: Play, holder: Holder, moment: Fell) -> Flow[None]:
    dog = slayer_of(play, moment, holder.seat, EXECUTIONER)
    if dog and play.living(dog):  # or else it was the blast of its own death
        for witness in play.survey.near(moment.model, 3, moment.unit.seat):
            yield from shake(play, witness, EXECUTIONER)


def _is_alone(scope: Scope) -> bool:
    target = scope.other
    return target is not None and all(u is target for u in scope.play.survey.near(target, 6, target.seat))


STATIONARY: Final = Seen("The Knight remained stationary this turn", lambda s: s.unit.has("stationary"))
VICTIM: Final = Seen(
    "The target is the Ruinator's victim", lambda s: s.other and s.other.id in noted(s.play, METHOD, s.unit)
)
FAR_OFF: Final = Seen(
    "The target is over 18″ away", lambda s: s.other and not s.play.survey.within(s.unit, s.other, 18)
)
ALONE: Final = Seen("No other enemy unit is within 6″ of the target", _is_alone)
CONVERSION_BEAM: Final = Known(lambda clash: "conversion beam" in clash.weapon.casefold())

CHAOS_KNIGHTS: Final = declare(
    # Acastus Knights
    attacking(
        "sunderer-of-fortresses",
        plus("strength", 1),
        plus("damage", 1),
        when=(against("VEHICLE"), not_against("FORTIFICATION")),
    ),
    attacking(
        "sunderer-of-fortresses", plus("strength", 2), plus("damage", 2), when=against("FORTIFICATION")
    ),
    attacking("conversion", needs("critical-if-hit", 4), when=(CONVERSION_BEAM, FAR_OFF)),
    attacking("bastion-of-firepower", gains("LETHAL HITS"), when=(RANGED, STATIONARY)),
    # Cerastus Knight Acheron
    after_shooting("searing-flames", leaves("seared"), weapon="Acheron flame cannon"),
    attacked("seared", gains("IGNORES COVER"), when=RANGED),
    friendly_aura(TERROR, 6, WAR_DOG),
    Triggers(TERROR, PhaseBegins, _terrify, on="army", phases=("fight",)),
    # Cerastus Knight Atrapos
    attacking("macro-extinction-protocols", plus("hit", 1), when=against(*BIG)),
    attacking("macro-extinction-protocols", plus("wound", 1), when=(against(*BIG), against(*HUGE))),
    _pack("consumed-with-hunger", 6, "attacking", rerolls("hit"), when=(against(*HUGE),)),
    # Cerastus Knight Castigator
    after_shooting(BOLTS, _suppress, unless=BIG),
    Confers(BOLTS, "suppressed", _is_suppressed, Gives(BOLTS, "suppressed", "enemy", unless=BIG)),
    Shown(BOLTS, "suppressed", "shoot"),
    attacking("suppressed", plus("hit", -1)),
    _pack("offerings-for-the-dark-gods", 6, "attacking", gains("SUSTAINED HITS 1"), when=(RANGED,)),
    # Cerastus Knight Lancer
    having("shock-charge", may(permits.FREE + "crushing-impact"), may(permits.AGAIN + "crushing-impact")),
    _pack("dark-fervour", 6, "attacking", gains("ASSAULT"), when=(RANGED,)),
    # Questoris Knights
    _pack("huntmaster", 6, "attacking", gains("ASSAULT"), when=(RANGED,)),
    triggered(
        "repair-auto-simulacra",
        PhaseEnds,
        lambda play, unit, _: mend(play, unit, "repair-auto-simulacra", "D3"),
        on="each",
        phases=("command",),
        turn="own",
    ),
    _pack("preysight", 6, "attacking", gains("IGNORES COVER"), when=(RANGED,)),
    after_shooting(
        "grav-pinned",
        leaves("weighed-down", durations.next_turn),
        only=("INFANTRY",),
        weapon="Graviton crusher",
    ),
    having("weighed-down", plus("move", -2), plus("charge", -2)),
    # Knight Abominant
    picks(
        "vortex-terrors",
        PhaseBegins,
        within(24, visible=True),
        lambda play, rule, _, enemy: shake(play, enemy, rule),
        "shooting",
    ),
    Triggers(STORMS, PhaseEnds, _storm, on="army", phases=("movement",), turn="own"),
    # Knight Desecrator
    attacking(
        "obsessive-ruthlessness",
        ignores("skill"),
        ignores("hit"),
        ignores("wound"),
        when=(RANGED, against(*BIG)),
    ),
    _pack("taskmaster", 9, "attacking", rerolls("hit", "ones"), when=(RANGED,)),
    # Knight Despoiler
    _pack("dread-dominion", 9, "having", plus("leadership", 1), plus("control", 1)),
    one_reroll("seething-hatred", "hit", "wound"),
    # Knight Rampager
    attacking("bloodlust", gains("DEVASTATING WOUNDS"), when=(MELEE, CHARGED)),
    _pack("frenzied-rampage", 9, "attacking", rerolls("hit", "ones"), when=(MELEE,)),
    # Knight Ruinator
    (triggered(METHOD, moment, _hunt, on="each") for moment in (RoundBegins, Destroyed)),
    Confers(METHOD, "victim", _is_a_victim),
    Shown(METHOD, "victim", "shoot"),
    attacking(METHOD, rerolls("wound"), when=VICTIM),
    _pack("close-range-killers", 9, "attacking", plus("ap", 1), when=(CLOSEST_TARGET,)),
    # Knight Tyrant
    _pack("infernal-aegis", 6, "attacked", plus("cover", 0), when=(RANGED,)),
    having("bastion-of-corruption", may(permits.NO_ARRIVAL_WITHIN, 12)),
    # War Dogs
    attacking("brigand", gains("IGNORES COVER"), when=(RANGED, TARGET_ON_OBJECTIVE)),
    attacking(EXECUTIONER, plus("hit", 1), when=TARGET_BELOW_HALF),
    # In the Charge phase it can kill only by Crushing Impact, which is no attack.
    Triggers(
        EXECUTIONER,
        Fell,
        _execute,
        on="army",
        phases=("movement", "shooting", "fight"),
        only=slain_by(EXECUTIONER),
    ),
    attacking("huntsman", rerolls("wound"), when=against(*BIG)),
    having("karnivore", rerolls("advance"), rerolls("charge")),
    having(
        "protection-protocols",
        *(may(permit + "heroic-intervention") for permit in (permits.FREE, permits.AGAIN, permits.UNCOUNTED)),
    ),
    attacking("stalker", plus("wound", 1), when=ALONE),
)
