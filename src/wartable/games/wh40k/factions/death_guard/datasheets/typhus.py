"""Typhus."""

from typing import Final

from wartable.dice import Dice
from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.games.wh40k.abilities.declaring import Declaration, attacked, plus
from wartable.games.wh40k.abilities.effects import pick
from wartable.games.wh40k.abilities.facts import LEADING, MELEE
from wartable.games.wh40k.abilities.moments import Moment
from wartable.games.wh40k.abilities.patterns import within
from wartable.games.wh40k.abilities.reach import bearers
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import DURING_YOUR_SHOOTING
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.datasheets.squads import raise_poxwalkers
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

EATER_PLAGUE: Final = "eater-plague"
# The mean mortal wounds that it deals, and that it costs.
DEALT: Final = (4 * 3.5 + 5) / 6
SUFFERED: Final = 2 / 6


def _victims(play: Play, unit: Unit) -> list[Unit]:
    """Sight already leaves out a Lone Operative who is over 12″ away."""
    return list(within(18, visible=True)(play, bearers(play, unit, EATER_PLAGUE), None))


def _eat(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    if victim := (yield from pick(play, unit.seat, EATER_PLAGUE, lambda: _victims(play, unit))):
        (face,) = yield from roll(unit.seat, EATER_PLAGUE, "Eater Plague")
        text = "It turns on his own unit." if face == 1 else "It takes hold."
        play.report(EATER_PLAGUE, text, seat=unit.seat, dice=(Die(face, face > 1),))
        wounds = Dice.parse({1: "D3", 6: "D3+3"}.get(face, "D6"))
        harm = yield from suffer(
            play, unit if face == 1 else victim, wounds, EATER_PLAGUE, unit, psychic=True
        )
        if harm.unit is victim:
            yield from raise_poxwalkers(play, unit, harm.slain)


def _worth(play: Play, unit: Unit, moment: Moment) -> float:
    best = max(wound_worth(play, play.models(victim)[0]) for victim in _victims(play, unit))
    return max(0, DEALT * best - SUFFERED * wound_worth(play, play.models(unit)[0]))


TYPHUS: Final[tuple[Declaration, ...]] = (
    attacked("destroyer-hive", plus("hit", -1), when=(MELEE, LEADING)),
    *stratagem(EATER_PLAGUE, None, DURING_YOUR_SHOOTING, _victims, effect=_eat, worth=_worth),
)
