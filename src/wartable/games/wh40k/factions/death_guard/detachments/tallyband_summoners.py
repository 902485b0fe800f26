"""Tallyband Summoners."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import reserves
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Confers,
    Holder,
    Seen,
    Triggers,
    attacking,
    declare,
    having,
    may,
    plus,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import (
    mend,
    random_value,
    return_bodyguards,
    shake_in_step,
    successes,
    summon,
)
from wartable.games.wh40k.abilities.facts import MELEE, is_a
from wartable.games.wh40k.abilities.holding import all_have, leadership_of
from wartable.games.wh40k.abilities.moments import Attacked, FallingBack, Moment, ShockStep, Targeted, Tested
from wartable.games.wh40k.abilities.notes import forget, note, noted
from wartable.games.wh40k.abilities.patterns import friendly_aura
from wartable.games.wh40k.abilities.reach import all_bearers, circle, foes, is_near_a
from wartable.games.wh40k.abilities.stratagems import is_engaged, is_unengaged, stratagem, through_terrain
from wartable.games.wh40k.abilities.timings import (
    ARRIVING_RAPIDLY,
    DESTROYED,
    FOE_FALLS_BACK,
    SELECTED_TO_ARRIVE,
    SELECTED_TO_FIGHT,
    YOUR_SHOOTING,
)
from wartable.games.wh40k.abilities.weighing import FOCUS, cost_of_wounds, harm, threat_now, value
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.gift import afflicts, spreading
from wartable.games.wh40k.ground.formations import Terms
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.morale import leadership_roll
from wartable.games.wh40k.phases.charge import chance_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import fallen
from wartable.games.wh40k.state import ROUNDS, Model, Unit

RANCIDITY: Final = "reverberant-rancidity"
ALL_IS_ROT: Final = "all-is-rot"
AVATARS: Final = "avatars-of-decay"
MIRESLICK: Final = "mireslick"
PESTS: Final = "persistent-pests"
BECKONING: Final = "beckoning-blight"
KNELL: Final = "entropic-knell"
TOME: Final = "tome-of-bounteous-blessings"
LEGIONS: Final = "PLAGUE LEGIONS"

NEAR_LEGIONS: Final = Seen(
    "A PLAGUE LEGIONS unit is within 7″", lambda s: is_near_a(s.play, s.unit, 7, LEGIONS)
)
TARGET_CLUTCHED: Final = Seen(
    "The target is engaged with a PLAGUE LEGIONS unit",
    lambda s: s.other and any(s.play.is_a(foe, LEGIONS) for foe in foes(s.play, s.other)),
)


def _resonates(play: Play, seat: int, unit: Unit) -> bool:
    return unit.seat == seat and play.is_a(unit, LEGIONS) and is_near_a(play, unit, 7, "DEATH GUARD")


def _rot_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """A third of the wounds come back. A MONSTER or VEHICLE could be shot anyway."""

    def gain(foe: Unit) -> float:
        shots = sorted(
            threat_now(play, friend, foe) for friend in play.on_table(unit.seat) if is_unengaged(play, friend)
        )
        dealt = min(value(play, foe), sum(shots[-FOCUS:]))
        return dealt - cost_of_wounds(play, unit, dealt / max(1, cost_of_wounds(play, foe, 1)) / 3)

    freed = (foe for foe in foes(play, unit) if not is_big(play.keywords(foe)) and foes(play, foe) == [unit])
    return max([0.0, *map(gain, freed)])


def _note_melee(play: Play, unit: Unit, moment: Targeted) -> None:
    """Before the shots, which may end the engagement."""
    for target in moment.targets:
        if target in foes(play, unit):
            note(play, ALL_IS_ROT, unit, target.id)


def _splatter(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    lost = sum(each.lost for each in moment.harms if each.unit.id in noted(play, ALL_IS_ROT, unit))
    forget(play, ALL_IS_ROT, unit)
    if wounds := (yield from successes(play, unit.seat, ALL_IS_ROT, lost, 5)):
        yield from suffer(play, unit, wounds, ALL_IS_ROT)


def _near_an_avatar(play: Play, seat: int, enemy: Unit) -> bool:
    avatars = (play.unit(effect.target) for effect in play.granted(AVATARS))
    return any(avatar.seat == seat and play.survey.within(avatar, enemy, 6) for avatar in avatars)


def _mire(play: Play, unit: Unit, moment: FallingBack) -> Flow[None]:
    leaver = moment.unit
    if leaver in foes(play, unit) and not (yield from leadership_roll(play, leaver)):
        leaver.mark("stationary")
        play.report(MIRESLICK, "{} is stuck fast, and remains stationary.", leaver, seat=unit.seat)


def _slick(play: Play, unit: Unit, moment: FallingBack) -> Flow[None]:
    play.grant(MIRESLICK, unit)
    yield from _mire(play, unit, moment)


def _slick_worth(play: Play, unit: Unit, moment: FallingBack) -> float:
    """Holding the enemy earns another round of blows, and keeps the guns off."""
    fails = 1 - chance_of(leadership_of(play, moment.unit))
    return fails * (harm(play, unit, moment.unit, melee=True) + value(play, unit) / 2)


def _beckoners(play: Play, unit: Unit) -> list[Model]:
    is_due = reserves.may_arrive(play, unit) and all_have(play, unit, "deep-strike")
    return all_bearers(play, unit.seat, BECKONING) if is_due else []


def _beckon(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    yield from reserves.arrive(play, unit, BECKONING, Terms(inside=circle(_beckoners(play, unit)[0], 12)), 6)


def _beckoning_worth(play: Play, unit: Unit, moment: Moment) -> float:
    near = play.survey.near(_beckoners(play, unit)[0], 12 + 6, 1 - unit.seat)
    return (chance_of(7) - chance_of(9)) * max((harm(play, unit, e, melee=True) for e in near), default=0)


def _toll(play: Play, holder: Holder, moment: Moment) -> Flow[None]:
    for enemy in play.survey.near(holder.models[0], 6, 1 - holder.seat):
        left, full = play.strength(enemy)
        if left < full:
            yield from shake_in_step(play, enemy, KNELL, -1)


def _bless(play: Play, unit: Unit, moment: Tested) -> Flow[None]:
    if not (moment.passed and play.is_a(unit, LEGIONS)):
        return
    if play.is_a(unit, "BATTLELINE") and fallen(play, unit):
        yield from return_bodyguards(play, unit, (yield from random_value(play, unit, TOME, "D3")), TOME)
    else:
        yield from mend(play, unit, TOME, "D3")


TALLYBAND_SUMMONERS: Final = declare(
    Confers(RANCIDITY, "contagious", _resonates),
    having(RANCIDITY, plus("contagion", 3), when=(is_a("DEATH GUARD"), NEAR_LEGIONS)),
    # Stratagems
    stratagem(ALL_IS_ROT, 1, YOUR_SHOOTING, LEGIONS, is_engaged, worth=_rot_worth),
    having(ALL_IS_ROT, may(permits.NO_SHIELD)),
    triggered(ALL_IS_ROT, Targeted, _note_melee, on="each", phases=("shooting",), turn="own"),
    triggered(ALL_IS_ROT, Attacked, _splatter, on="each", phases=("shooting",), turn="own"),
    stratagem(
        AVATARS,
        1,
        YOUR_SHOOTING,
        LEGIONS,
        lambda play, unit: play.survey.near(unit, 6, 1 - unit.seat),
        worth=lambda play, unit, _: spreading(play, AVATARS, [unit]),
    ),
    afflicts(AVATARS, _near_an_avatar),
    stratagem("clutching-corruption", 1, SELECTED_TO_FIGHT, "DEATH GUARD"),
    attacking("clutching-corruption", rerolls("hit"), when=(MELEE, TARGET_CLUTCHED)),
    through_terrain("fleshy-avalanche", 1, "PLAGUE LEGIONS MONSTER"),
    stratagem(
        MIRESLICK,
        1,
        FOE_FALLS_BACK,
        LEGIONS,
        only=lambda play, unit, moment: not is_big(play.keywords(moment.unit)),
        effect=_slick,
        worth=_slick_worth,
    ),
    triggered(MIRESLICK, FallingBack, _mire, on="each", turn="enemy"),
    stratagem(
        PESTS,
        1,
        DESTROYED,
        "NURGLINGS",
        effect=lambda play, unit, _: summon(play, unit.seat, play.model(unit.models[0]).recruit, PESTS),
        worth=lambda play, unit, _: play.points(unit) if play.state.round < ROUNDS else 0,
        once=True,
    ),
    # Enhancements
    Confers(BECKONING, BECKONING, lambda play, seat, unit: unit.seat == seat and play.is_a(unit, LEGIONS)),
    stratagem(
        BECKONING,
        None,
        (SELECTED_TO_ARRIVE, ARRIVING_RAPIDLY),
        LEGIONS,
        _beckoners,
        effect=_beckon,
        worth=_beckoning_worth,
    ),
    Triggers(KNELL, ShockStep, _toll, on="each", turn="enemy"),
    attacking("fell-harvester", plus("attacks", 2), when=MELEE, bearer=True),
    friendly_aura(TOME, 12, LEGIONS),
    having(TOME, plus("battle-shock", 1), when=is_a(LEGIONS)),
    triggered(TOME, Tested, _bless),
)
