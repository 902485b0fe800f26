"""Models and shortcuts for the tests of movement, terrain and sight."""

from msgspec.structs import replace

from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import Battle, area, box, unit, wall
from wartable import Answer, Match
from wartable.dice import DiceStream
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.profiles import Capacity

# A wall down x = 20, with a floor to its east.
RUIN = area("ruin", 19, 10, 26, 30, wall(20, 10, 30, windows=True), floors=(box(20, 16, 24, 24),))
# A second unit, which keeps the Movement phase open.
IDLE = unit(None, (2, 42))


def tank(*weapons, has="VEHICLE", m=10, base=3.0, w=10, **more):
    return model(*weapons, name="Tank", has=has, m=m, base=base, w=w, **more)


def carrier(*places, seats=12, has="VEHICLE, TRANSPORT", hull=None, **fields):
    return unit(hull or tank(has=has), *places, capacity=Capacity(seats, ("INFANTRY",)), **fields)


def squad(size, *weapons, **numbers):
    return [model(*weapons, **numbers)] * size


def barrier(height=5.0, dense=True, x=20):
    """Right across the table."""
    return area("barrier", x - 0.2, 0, x + 0.2, 44, wall(x, 0, 44, height, dense))


def refused(battle, option, *places):
    """The rule that forbids the models to end exactly there, or None."""
    refusal = battle.match.view().check(Answer(option, models=battle.stances(*places)))
    return refusal and refusal.rule


def send(battle, option, *places):
    return battle.do(option, models=battle.stances(*places))


def moving(ours, theirs=None, **more):
    """With our first unit selected in our Movement phase."""
    return Battle(ours, theirs, **more).pick("a1")


class _Granting(type(GAME)):
    def __init__(self, rule):
        self.rule = rule

    def step(self, play):
        if play.state.stage != "battle":
            return (yield from super().step(play))
        play.state.stage, play.state.phase = "movement", "movement"
        return (yield from self.rule(play, play.unit("a1")))


def granted(rule, ours, theirs=None, **more):
    """Our Movement phase, which begins with `rule(play, unit)` for our first unit."""
    battle = Battle(ours, theirs, **more)
    origin = battle.match.origin
    state = replace(origin.state.copy(), stage="battle")
    battle.match = Match(_Granting(rule), origin.at(state), DiceStream.seeded(0), manual=True)
    return battle
