"""Command Re-roll (15.02) and Insane Bravery (15.04)."""

from dataclasses import replace
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.abilities.moments import Moment, Shaking, Tested, Threw
from wartable.games.wh40k.attacks.changes import RollKind
from wartable.games.wh40k.core_stratagems.shared import itself
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

# About what keeping an objective for a turn is worth, in points.
GROUND_WORTH: Final = 30


def _places(moment: Threw) -> list[int]:
    """Those of the dice to roll again: all of a summed roll, and otherwise the lowest poor one."""
    rolled = moment.rolled
    fresh = [n for n in moment.poor if n not in rolled.was]
    return fresh if moment.whole else sorted(fresh, key=rolled.faces.__getitem__)[:1]


def _which(play: Play, unit: Unit, moment: Threw) -> str:
    faces = " and the ".join(str(moment.rolled.faces[n]) for n in _places(moment))
    return f"Roll the {faces} again. The new result stands."


COMMAND_RE_ROLL: Final = Usable(
    rule="command-re-roll",
    cost=1,
    moment=Threw,
    targets=lambda play, seat, moment: [moment.unit] if _places(moment) else [],
    effect=lambda play, unit, moment: moment.rolled.again(_places(moment)),
    worth=lambda play, unit, moment: moment.stake,
    detail=_which,
    window="re-roll",
)


def one_reroll(rule: str, *kinds: RollKind) -> Usable:
    """An ability: once in a phase, its holder may re-roll one die of those kinds."""

    def roller(play: Play, seat: int, moment: Threw) -> list[Unit]:
        return [moment.unit] if moment.kind in kinds and _places(moment) else []

    return replace(COMMAND_RE_ROLL, rule=rule, cost=None, targets=roller)


def _be_brave(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    unit.mark("shock-rolled")
    play.report("insane-bravery", "{} keeps its nerve, with no roll.", unit, seat=unit.seat)
    yield from announce(play, Tested(unit, True))


def _bravery_worth(play: Play, unit: Unit, moment: Moment) -> float:
    holds_ground = any(objectives.is_controlling(play, unit, site) for site in play.layout.sites)
    return GROUND_WORTH if holds_ground else 0


INSANE_BRAVERY: Final = Usable(
    rule="insane-bravery",
    cost=1,
    moment=Shaking,
    turn="own",
    targets=itself,
    effect=_be_brave,
    worth=_bravery_worth,
    once=True,
)
