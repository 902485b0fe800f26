"""Typhus."""

from typing import Final

from wartable.dice import Dice
from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.games.wh40k import sight
from wartable.games.wh40k.abilities.declaring import Declaration, Usable, attacked, plus
from wartable.games.wh40k.abilities.facts import LEADING, MELEE
from wartable.games.wh40k.abilities.holding import held
from wartable.games.wh40k.abilities.moments import Choosing
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

EATER_PLAGUE: Final = "eater-plague"


def _victims(play: Play, unit: Unit) -> list[Unit]:
    psykers = held(play, unit).get(EATER_PLAGUE, ())
    return [
        e
        for typhus in psykers
        for e in play.survey.near(typhus, 18, 1 - unit.seat)
        if sight.sees(play, typhus, e)
    ]


def _eat(play: Play, unit: Unit, moment: Choosing) -> Flow[None]:
    if victim := (
        yield from pick_unit(
            play, unit.seat, EATER_PLAGUE, "Whom does it strike?", lambda: _victims(play, unit)
        )
    ):
        (face,) = yield from roll(unit.seat, EATER_PLAGUE, "Eater Plague")
        text = "It turns on his own unit." if face == 1 else "It takes hold."
        play.report(EATER_PLAGUE, text, seat=unit.seat, dice=(Die(face, face > 1),))
        wounds = Dice.parse({1: "D3", 6: "D3+3"}.get(face, "D6"))
        yield from suffer(play, unit if face == 1 else victim, wounds, EATER_PLAGUE, unit)


TYPHUS: Final[tuple[Declaration, ...]] = (
    attacked("destroyer-hive", plus("hit", -1), when=(MELEE, LEADING)),
    Usable(
        rule=EATER_PLAGUE,
        cost=None,
        moment=Choosing,
        phases=("shooting",),
        turn="own",
        targets=lambda play, seat, moment: [moment.unit] * bool(_victims(play, moment.unit)),
        effect=_eat,
        worth=lambda play, unit, moment: 40,
    ),
)
