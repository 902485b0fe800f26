"""Arch-Contaminators, for Boarding Actions."""

from dataclasses import replace
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Triggers,
    attacked,
    declare,
    having,
    may,
    plus,
    triggered,
)
from wartable.games.wh40k.abilities.effects import successes, wounds_lost
from wartable.games.wh40k.abilities.moments import Attacked, Commanding, Moment
from wartable.games.wh40k.abilities.reach import visible_objectives
from wartable.games.wh40k.abilities.stratagems import aimed, fights_on_death, is_unengaged, stratagem
from wartable.games.wh40k.abilities.timings import TARGETED_BY_GUNS, start_of
from wartable.games.wh40k.abilities.weighing import OBJECTIVE, its_attacks
from wartable.games.wh40k.boarding import manoeuvres, markers
from wartable.games.wh40k.boarding.moments import Manoeuvring
from wartable.games.wh40k.boarding.tactics.weighing import manoeuvre_worth
from wartable.games.wh40k.factions.death_guard.gift import reaches_marker, spreads_to
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.morale import leadership_roll
from wartable.games.wh40k.objectives import control
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.returning import heal_model
from wartable.games.wh40k.state import Unit

CORRUPTION: Final = "inescapable-corruption"
CURSE: Final = "corrosive-curse"
SEED: Final = "seed-of-corruption"
REINVIGORATION: Final = "disgusting-reinvigoration"
TERMINATOR: Final = "DEATH GUARD TERMINATOR"
START_OF_SHOOTING: Final = start_of("shooting", turn="own")


def _unnerve(play: Play, holder: Holder, moment: Manoeuvring) -> Flow[None]:
    enemy = moment.unit
    if enemy.seat != holder.seat and spreads_to(play, holder.seat, enemy):
        moment.verdict.passed = yield from leadership_roll(play, enemy, CORRUPTION)


def _corrupt(play: Play, holder: Holder, moment: Moment) -> Flow[None]:
    seat = holder.seat
    for site in play.layout.sites:
        is_theirs = markers.is_secured_by(play, 1 - seat, site)
        is_reached = is_theirs and any(reaches_marker(play, unit, site) for unit in play.on_table(seat))
        if is_reached and (yield from successes(play, seat, CORRUPTION, 1, 5)):
            markers.unsecure(play, site, CORRUPTION)


def _cursable(play: Play, unit: Unit) -> list[Site]:
    near = [site for site in play.layout.sites if reaches_marker(play, unit, site)]
    seen = visible_objectives(play, play.models(unit)) if near else []
    return [site for site in near if site in seen and not markers.is_secured_by(play, unit.seat, site)]


def _curse(play: Play, unit: Unit, site: Site) -> None:
    unit.mark("no-shooting", "no-charge")
    markers.secure_for(play, unit.seat, site, CURSE)


def _curse_worth(play: Play, unit: Unit, site: Site) -> float:
    """It is no use where the enemy would take it straight back."""
    is_safe = control(play, 1 - unit.seat, site) <= control(play, unit.seat, site)
    return OBJECTIVE - its_attacks(play, unit, Moment()) if is_safe else 0.0


def _has_just_arrived(play: Play, unit: Unit) -> bool:
    return unit.has("set-up") and manoeuvres.is_ready(play, unit)


def _feed(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    """A unit fights once in a phase, so this is all that it regains in one."""
    kills = sum(len(strike.slain) for strike in moment.strikes)
    for bearer in play.living(unit):
        if moment.melee and kills and wounds_lost(play, bearer):
            healed = yield from successes(play, unit.seat, REINVIGORATION, kills, 5)
            heal_model(play, bearer, min(2, healed), REINVIGORATION)


_CURSE: Final = aimed(
    CURSE, 1, START_OF_SHOOTING, TERMINATOR, is_unengaged, at=_cursable, effect=_curse, worth=_curse_worth
)

ARCH_CONTAMINATORS: Final = declare(
    Triggers(CORRUPTION, Manoeuvring, _unnerve, on="army"),
    Triggers(CORRUPTION, Commanding, _corrupt, on="army", turn="own"),
    # Stratagems
    fights_on_death("allies-of-entropy", 1, 4, "DEATH GUARD"),
    stratagem("cloud-of-flies", 1, TARGETED_BY_GUNS, "DEATH GUARD", until=durations.TURN),
    attacked("cloud-of-flies", plus("hit", -1)),
    (replace(each, once=True) for each in _CURSE),
    stratagem(
        SEED,
        1,
        START_OF_SHOOTING,
        TERMINATOR,
        _has_just_arrived,
        worth=lambda play, unit, _: manoeuvre_worth(play, unit),
    ),
    having(SEED, may(manoeuvres.DUG_IN)),
    # Enhancements
    having("miasmic-odour", plus("contagion", 3), bearer=True),
    triggered(REINVIGORATION, Attacked, _feed),
)
