"""How far a unit may go, before the ground takes its toll."""

from typing import Final

from wartable.engine.errors import Refusal
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.ground import adjacent, encircled
from wartable.games.damocles.play import Play
from wartable.games.damocles.situation import is_exalted, value
from wartable.games.damocles.state import Unit

CHARGE_BONUS: Final = 2
COLUMN_BONUS: Final = 3


def speed(play: Play, unit: Unit, bonus: int = 0) -> float:
    """Its M in inches. A squad and its Characters go at the pace of the slowest."""

    def own(member: Unit) -> float:
        move: float = play.profile(member).move + value(play, v.Move, member)
        return move * 1.5 if not member.moved_last_round and is_exalted(play, member) else move

    move = min(map(own, play.party(unit))) + bonus + sum(modifier.value for modifier in unit.slowed)
    most = play.hook.most_move(play, unit)
    return max(0.0, move if most is None else min(move, most)) * play.scale


def move_allowance(play: Play, unit: Unit) -> float:
    return speed(play, unit, COLUMN_BONUS * (unit.formation == "column"))


def charge_allowance(play: Play, unit: Unit) -> float:
    move = speed(play, unit)
    return 2 * move if play.profile(unit).category == "rider" else move + CHARGE_BONUS * play.scale


def why_immobile(play: Play, unit: Unit) -> Refusal | None:
    if unit.formation == "square":
        return Refusal("square", f"{unit} is in a square, and cannot move.")
    if unit.immobilised:
        return Refusal("vehicle-terrain", f"{unit} is stuck for good.")
    if not play.profile(unit).move:
        return Refusal("move", f"{unit} has no M.")
    if len(adjacent(play, unit)) > 1 and encircled(play, unit):
        return Refusal("encircled", f"{unit} is encircled, and has no escape.")
    return None
