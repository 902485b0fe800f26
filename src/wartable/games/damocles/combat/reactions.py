"""When a unit may react, and trying to."""

from wartable.engine.flow import Flow
from wartable.games.damocles.actions import spend
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import control_roll
from wartable.games.damocles.state import Unit
from wartable.games.damocles.terms import DEFENDER


def is_surprised(play: Play, seat: int) -> bool:
    return play.terms.surprise and seat == DEFENDER and play.state.round < 2


def may_react(play: Play, unit: Unit) -> bool:
    state = play.state
    if is_surprised(play, unit.seat) and (state.round, state.phase) != (1, "shooting"):
        return False
    return not (unit.activated or unit.busy or state.sole == 1 - unit.seat)


def react(play: Play, unit: Unit, rule: str, purpose: str, hard: bool = False) -> Flow[bool]:
    """A reaction is the unit's activation, and the active player then goes again."""
    if not (yield from control_roll(play, unit, rule, purpose, hard)):
        return False
    spend(play, unit, together=play.state.phase == "movement")
    play.state.turn = 1 - unit.seat
    play.report(
        "reaction", "{} reacts, and {} then goes again.", unit, play.side(1 - unit.seat), seat=unit.seat
    )
    return True
