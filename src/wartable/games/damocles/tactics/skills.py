"""What a skill is worth now. It is read from the declaration, so players' own skills are used too."""

from typing import Final

from wartable.engine.declarations import Declared
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.combat.wounds import healable
from wartable.games.damocles.state import LOST, Unit
from wartable.games.damocles.tactical.skills import Skill
from wartable.games.damocles.tactics.judge import Judge, apart
from wartable.games.damocles.tactics.troops import Troop

_GUARDS: Final = ("defence", "dodge", "toughness", "save", "ward", "armour", "bravery", "undying")
_FOR_SHOTS: Final = ("range", "extra-shots", "thrown")
# The share of a unit's worth that one step of each is worth, in a round in which it counts.
_STEP: Final = {"bravery": 0.03, "group-attacks": 0.03, "save": 0.03, "range": 0.015, "piercing": 0.025}


def skill_value(judge: Judge, skill: Skill) -> float:
    rule, play = skill.rule, judge.play
    if rule.is_manual:
        return 0.0
    # Using any skill ends the temporary one that it has at work.
    lost = sum(
        _effect(judge, play.special[boon.rule], boon.x, unit)
        for unit in play.state.units
        for boon in unit.boons
        if boon.source == skill.unit.id and play.special[boon.rule].duration == "temporary"
    )
    return skill.chance() * (_effect(judge, rule, skill.x, skill.target) - 1.2 * lost)


def _effect(judge: Judge, rule: Declared, x: int, target: Unit) -> float:
    play = judge.play
    if target.where in LOST:
        return target.points
    troop = judge.troop(target)
    if rule.modifies == "summoning":
        return troop.points / 2
    if rule.modifies == "recovery":
        return troop.toll(min(rule.by * x, healable(play, target)))
    if rule.modifies == "redeployment":
        idle = judge.nearest(troop)[0] > 2 * (troop.kit.reach + troop.kit.move) and not troop.kit.is_shooter
        return 0.1 * troop.worth * (idle and play.state.round >= 2 and not judge.holds)
    does = play.special[rule.grants] if rule.grants else rule
    step = 1 if does.rerolls or does.modifies == "ward" else does.by * x
    value = _STEP.get(does.modifies, 0.06) * step * troop.points * (1 if target.seat == judge.seat else -1)
    when = {*rule.when, *does.when}
    if rule.duration == "anticipatory":
        shooting = v.SHOOTING in when or does.modifies in _FOR_SHOTS
        return value * (1.0 if shooting == troop.kit.is_shooter else 0.2)
    need = _need(judge, troop, does, when)
    # A use that cannot be had again waits for the fighting.
    return 0.0 if rule.uses and need < 1 else value * need


def _need(judge: Judge, troop: Troop, does: Declared, when: set[str]) -> float:
    """How likely it is to count in this round, from 0 to 1."""
    others = judge.enemies if troop.unit.seat == judge.seat else judge.friends
    gaps = [(apart(troop, other), other.kit) for other in others]
    close = any(gap <= max(kit.reach, troop.kit.reach) for gap, kit in gaps)
    melee = 1.0 if troop.foes else 0.6 * close
    if does.modifies == "move":
        return 0.0 if troop.foes or troop.kit.is_shooter or not judge.play.state.round else 0.25
    if does.modifies in _GUARDS or does.rerolls == "successful":
        shots = float(any(kit.range and gap <= kit.range + kit.move for gap, kit in gaps))
    else:
        shots = float(any(gap <= troop.kit.range for gap, _ in gaps) and troop.kit.range > 0)
    shots *= 0.3 if troop.foes else 1.0
    if v.CHARGING in when:
        return float(bool(melee) and not troop.foes)
    if v.SHOOTING in when or does.modifies in _FOR_SHOTS:
        return shots
    return melee if v.MELEE in when else max(melee, 0.5 * shots)
