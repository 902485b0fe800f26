"""Ways to read a Battle that the tests of terrain and scenarios share."""

from msgspec import structs

from tests.games.damocles.arrange import BOWS, SQUAD, SWORDS, Battle, unit
from wartable.games.damocles.profiles import Weapon

ARCHERS = structs.replace(SQUAD, weapons=(BOWS, SWORDS))
FAR = unit(4, 4)  # an enemy that takes no part
RAM = Weapon("Ram", 1, precision=-4, strength=-4)
WAITING = {"where": "waiting"}
DEAD = {"where": "destroyed", "falls": 1}


def archers(*at, **changes):
    return unit(*at, like=ARCHERS, **changes)


def shot(ours, theirs, **more):
    """What a1's bows need against b1."""
    return Battle(ours, theirs, "shooting", **more).pick("a1").needs("shoot:1:b1")


def barred(battle):
    """The rule that bars each option of the pending decision."""
    return {option.id: option.refusal.rule for option in battle.decision.barred}


def misses(battle):
    """Fights the Melee phase out with every die a 1. Gives each striker's dice and what they needed."""
    struck = {}
    while battle.state.phase == "melee":
        if "dice" in battle.options:
            striker, dice = battle.decision.piece, battle.dice
            working = battle.roll(*[1] * dice).events("attack-roll")[-1].working
            struck[striker] = (dice, working.needs.removeprefix("needs "))
        else:
            battle.do(next(iter(battle.options)))
    return struck


def idle(battle, round, phase):
    """Everybody holds and misses, and we win each roll-off, until the first question of a phase."""
    while not battle.match.over and (battle.state.round, battle.state.phase) != (round, phase):
        assert battle.state.round <= round
        if "dice" not in battle.options:
            battle.do("pass" if "pass" in battle.options else next(iter(battle.options)))
        elif battle.asking == (0, "initiative"):
            battle.roll(6)
        else:
            battle.roll(*[1] * battle.dice)
    return battle
