"""The five stratagems of Boarding Actions, which take the place of the core ones."""

from dataclasses import replace
from typing import Final

from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Usable, declare, having, may
from wartable.games.wh40k.abilities.moments import Attacked, Faltering, Moment
from wartable.games.wh40k.abilities.weighing import OBJECTIVE, value
from wartable.games.wh40k.boarding.firing import EXPLOSIVE_CLEARANCE
from wartable.games.wh40k.boarding.leaders import BATTLEFIELD_COMMAND
from wartable.games.wh40k.core_stratagems import fighting, itself, rolling
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

BRAVERY: Final = "boarding-bravery"
COUNTER: Final = "boarding-counter-offensive"


def _stand_firm(play: Play, unit: Unit, moment: Faltering) -> None:
    moment.verdict.passed = True


def _bravery_worth(play: Play, unit: Unit, moment: Moment) -> float:
    return OBJECTIVE if objectives.sites_of(play, unit) else value(play, unit) / 20


def _counterers(play: Play, seat: int, moment: Attacked) -> list[Unit]:
    return [unit for unit in fighting.COUNTEROFFENSIVE.targets(play, seat, moment) if play.survey.foes(unit)]


STRATAGEMS: Final = declare(
    BATTLEFIELD_COMMAND,
    replace(rolling.COMMAND_RE_ROLL, rule="boarding-re-roll"),
    Usable(
        rule=BRAVERY,
        cost=1,
        moment=Faltering,
        phases=("command",),
        turn="own",
        targets=itself,
        effect=_stand_firm,
        worth=_bravery_worth,
    ),
    EXPLOSIVE_CLEARANCE,
    replace(
        fighting.COUNTEROFFENSIVE,
        rule=COUNTER,
        turn="either",
        targets=_counterers,
        effect=lambda play, unit, moment: play.grant(COUNTER, unit),
    ),
    having(COUNTER, may("fights-first"), may(permits.MUST_FIGHT_NEXT)),
)
