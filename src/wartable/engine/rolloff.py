"""Who goes first."""

from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.engine.play import AnyPlay


def roll_off(play: AnyPlay, rule: str, prize: str) -> Flow[int]:
    """Returns the seat that rolls higher."""
    while True:
        (first,) = yield from roll(0, rule, f"{play.side(0)} rolls off")
        (second,) = yield from roll(1, rule, f"{play.side(1)} rolls off")
        dice = (Die(first, seat=0), Die(second, seat=1))
        if first != second:
            winner = int(second > first)
            play.report(rule, "{} rolls higher, and {}.", play.side(winner), prize, seat=winner, dice=dice)
            return winner
        play.report(rule, "The roll-off is tied.", dice=dice)
