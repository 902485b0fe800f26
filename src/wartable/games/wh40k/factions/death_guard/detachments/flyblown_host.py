"""Flyblown Host."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Triggers,
    attacking,
    declare,
    gains,
    having,
    may,
    plus,
    rerolls,
)
from wartable.games.wh40k.abilities.effects import shake
from wartable.games.wh40k.abilities.facts import HALF_RANGE, RANGED
from wartable.games.wh40k.abilities.holding import all_have
from wartable.games.wh40k.abilities.moments import Formations, Moment
from wartable.games.wh40k.abilities.reach import foes
from wartable.games.wh40k.abilities.stratagems import aimed, stratagem
from wartable.games.wh40k.abilities.timings import ABOUT_TO_SHOOT, SELECTED_TO_SHOOT, start_of
from wartable.games.wh40k.abilities.weighing import shock_worth
from wartable.games.wh40k.factions.death_guard.gift import TARGET_IN_CONTAGION_RANGE
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

HAZE: Final = "verminous-haze"
PAROXYSMS: Final = "nauseating-paroxysms"
MARINES: Final = "PLAGUE MARINES"


def _shroud(play: Play, holder: Holder, moment: Moment) -> Flow[None]:
    def squads() -> list[Unit]:
        marines = (unit for unit in play.units(holder.seat) if play.is_a(unit, MARINES))
        return [unit for unit in marines if not all_have(play, unit, "infiltrators")]

    for _ in range(2):
        prompt = "Verminous Haze: which unit gains Infiltrators?"
        unit = yield from pick_unit(play, holder.seat, HAZE, prompt, squads, decline="No more", setup=True)
        if not unit:
            return
        play.grant("infiltrators", unit, durations.BATTLE, HAZE)
        play.report(HAZE, "{} gains Infiltrators.", unit, seat=holder.seat)


FLYBLOWN_HOST: Final = declare(
    Triggers(HAZE, Formations, _shroud, on="army"),
    having("infiltrators", may("infiltrators")),
    # Stratagems
    stratagem("droning-horror", 1, ABOUT_TO_SHOOT, MARINES),
    attacking("droning-horror", rerolls("hit", "ones"), when=RANGED),
    attacking("droning-horror", rerolls("wound", "ones"), when=(RANGED, HALF_RANGE)),
    stratagem("eye-of-the-swarm", 1, SELECTED_TO_SHOOT, MARINES),
    attacking("eye-of-the-swarm", gains("CLOSE-QUARTERS"), when=RANGED),
    aimed(
        PAROXYSMS,
        1,
        start_of("fight"),
        MARINES,
        at=foes,
        effect=lambda play, unit, foe: shake(play, foe, PAROXYSMS, -1),
        worth=lambda play, unit, foe: shock_worth(play, foe, -1),
    ),
    # Upgrades
    attacking("insectile-murmuration", rerolls("wound", "ones"), when=TARGET_IN_CONTAGION_RANGE),
    having("plagueveil", plus("detection", -3)),
)
