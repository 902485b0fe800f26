"""Contagion Engines."""

from typing import Final

from wartable.dice import Dice
from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Holder,
    Triggers,
    attacking,
    declare,
    gains,
    having,
    may,
    rerolls,
    triggered,
)
from wartable.games.wh40k.abilities.effects import mend, random_value
from wartable.games.wh40k.abilities.facts import RANGED, is_a
from wartable.games.wh40k.abilities.moments import Attacked, FallingBack, Targeted
from wartable.games.wh40k.abilities.notes import forget, note, noted
from wartable.games.wh40k.abilities.reach import foes, visible_enemies
from wartable.games.wh40k.abilities.stratagems import aimed, stratagem
from wartable.games.wh40k.abilities.timings import ABOUT_TO_ATTACK, ABOUT_TO_SHOOT, FOE_FALLS_BACK
from wartable.games.wh40k.abilities.weighing import cost_of_wounds, harm
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.gift import AFFLICTED, afflicts, is_afflicted
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

DELUGE: Final = "bloodrust-deluge"
FLUX: Final = "soulrot-flux"
REAPER: Final = "parasitic-woe-reaper"
ENGINE: Final = "CONTAGION ENGINE"


def _is_deluged(play: Play, seat: int, enemy: Unit) -> bool:
    return any(play.granted(DELUGE)) and any(
        enemy.id in noted(play, DELUGE, unit) for unit in play.on_table(seat)
    )


def _dry_off(play: Play, holder: Holder, moment: Targeted | Attacked) -> None:
    """Once the engine has attacked or, if it held its fire, as another unit is about to."""
    for unit in play.on_table(holder.seat):
        if unit is not moment.unit or isinstance(moment, Attacked):
            forget(play, DELUGE, unit)


def _deluge_worth(play: Play, unit: Unit, enemy: Unit) -> float:
    if is_afflicted(play, enemy) or not (usual := harm(play, unit, enemy, melee=False)):
        return 0.0
    return harm(play.supposing(AFFLICTED, enemy), unit, enemy, melee=False) - usual


def _flux(play: Play, unit: Unit, moment: FallingBack) -> Flow[None]:
    if moment.unit in foes(play, unit):
        face = yield from random_value(play, unit, FLUX, "D6")
        yield from suffer(play, moment.unit, Dice.parse({1: "1", 6: "3"}.get(face, "D3")), FLUX, unit)


def _start_flux(play: Play, unit: Unit, moment: FallingBack) -> Flow[None]:
    play.grant(FLUX, unit)
    yield from _flux(play, unit, moment)


def _reap(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    if moment.melee:
        yield from mend(play, unit, REAPER, "D3")


CONTAGION_ENGINES: Final = declare(
    attacking("warped-and-rusted-animus", gains("ASSAULT"), when=(RANGED, is_a(ENGINE))),
    # Stratagems
    aimed(
        DELUGE,
        1,
        ABOUT_TO_SHOOT,
        ENGINE,
        at=visible_enemies,
        effect=lambda play, unit, enemy: note(play, DELUGE, unit, enemy.id),
        worth=_deluge_worth,
    ),
    afflicts(DELUGE, _is_deluged),
    (Triggers(DELUGE, moment, _dry_off, on="army", phases=("shooting",)) for moment in (Targeted, Attacked)),
    stratagem("fresh-vectors", 1, ABOUT_TO_ATTACK, ENGINE),
    attacking("fresh-vectors", rerolls("wound", "ones")),
    stratagem(
        FLUX,
        1,
        FOE_FALLS_BACK,
        ENGINE,
        effect=_start_flux,
        worth=lambda play, _, moment: cost_of_wounds(play, moment.unit, 2),
    ),
    triggered(FLUX, FallingBack, _flux, on="each", turn="enemy"),
    # Upgrades
    having("lancet-of-the-worldsore", may(permits.MOBILE)),
    triggered(REAPER, Attacked, _reap),
)
