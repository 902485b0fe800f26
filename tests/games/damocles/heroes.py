"""Characters and warbands for the Battle harness, and what their tests read back."""

from tests.games.damocles.arrange import HERO, unit
from wartable.games.damocles.combat.blows import Blow
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.rolls import control_of

LEADER = ("character", "leader")
SMALL = 25 / 25.4  # inches across one model's base


def hero(x=24, y=24, facing=None, *, skills=(), **changes):
    """G 4, T 4, 8 W and B 8, with two dice in melee."""
    return unit(x, y, facing, like=HERO, rules=dict.fromkeys(skills, 1), **changes)


def leader(x=24, y=24, facing=None, **changes):
    return hero(x, y, facing, keywords=LEADER, **changes)


def model(x, y, facing=None, *, warband=1, **changes):
    """A soldier of a warband: 6 W and B 8, with one die. Its table is 24″ deep."""
    return unit(x, y, facing, **{"models": 1, "points": 10, "warband": warband} | changes)


def warlord(x, y, facing=None, **changes):
    return leader(x, y, facing, **{"warband": 1, "warlord": True} | changes)


def sword(attacks=2, rank=3, **more):
    return (Weapon("Sword", attacks, rank=rank, **more),)


def bravery(battle, id):
    """What the unit has added to its B, by rule."""
    return {m.rule: m.value for m in control_of(battle.play, battle[id]).modifiers}


def numbers(battle, attacker, target):
    """Of an attack with the attacker's first weapon."""
    weapon = battle.play.profile(battle[attacker]).weapons[0]
    return Blow(battle[attacker], weapon, battle[target], not weapon.range).attack(battle.play)


def offered(battle, kind):
    """What the options of one kind name last."""
    return {id.rpartition(":")[2] for id in battle.options if id.startswith(f"{kind}:")}


def barred(battle):
    return {option.id: option.refusal.rule for option in battle.decision.barred}


def use(battle, id, skill, target=None):
    return battle.pick(id).do(f"skill:{skill}:{target or id}")


def boons(battle, id):
    return {boon.rule for boon in battle[id].boons}


def wait_until(battle, round, phase):
    """Both sides pass, and every attack fails."""
    while (battle.state.round, battle.state.phase) != (round, phase):
        assert battle.state.round <= round, "nobody had anything to do in that phase"
        if "dice" not in battle.options:
            battle.do("pass" if "pass" in battle.options else next(iter(battle.options)))
        elif battle.asking[1] in ("initiative", "deployment"):
            battle.roll(2).roll(1)
        else:
            battle.roll(*[1] * battle.dice)
    return battle
