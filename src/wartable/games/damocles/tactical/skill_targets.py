"""Whom a skill can be used on, and whom it then acts on."""

from typing import Final

from wartable.engine.declarations import Declared
from wartable.games.damocles.combat.targets import why_indistinguishable
from wartable.games.damocles.ground import gap
from wartable.games.damocles.play import Play
from wartable.games.damocles.situation import COMMAND_RANGE
from wartable.games.damocles.state import LOST, Unit
from wartable.games.damocles.vocabulary import FALLEN
from wartable.table import TOLERANCE

LONE_RANGE: Final = 6
_LEADS_FROM_OUTSIDE: Final = ("monster", "vehicle", "artillery")


def targets_of(play: Play, unit: Unit, rule: Declared) -> list[Unit]:
    """In Skirmish Mode a skill acts on a whole warband, which one model stands for."""
    if rule.target == "self":
        return [unit]
    if rule.target == "enemy":
        return _enemies(play, unit, rule)
    if rule.target in FALLEN:
        return _fallen(play, unit, rule)
    if play.skirmish:
        return [unit] if _soldiers(play, unit, rule) else []
    friends = (other for other in play.army(unit.seat) if _is_led_by(play, other, unit))
    if rule.target == "friend":
        return [other for other in friends if _reaches(play, unit, rule, other, rule.within)]
    if unit.squad:
        return [play.host(unit)] if unit.leads_from <= play.state.round else []
    if play.profile(unit).is_group:
        return [unit]
    if play.profile(unit).category in _LEADS_FROM_OUTSIDE or rule.duration == "anticipatory":
        return [other for other in friends if _reaches(play, unit, rule, other, LONE_RANGE)]
    return []


def affected(play: Play, unit: Unit, rule: Declared, target: Unit) -> list[Unit]:
    if rule.target == "self" or rule.target in FALLEN:
        return [target]
    if not play.skirmish:
        # A squad goes at the pace of its slowest, so its Characters must be hastened too.
        effect = play.special[rule.grants] if rule.grants else rule
        return play.party(target) if effect.modifies == "move" and effect.by > 0 else [target]
    if rule.target == "enemy":
        return [model for model in play.warband(target) if model.where not in LOST]
    return _soldiers(play, unit, rule)


def _reaches(play: Play, unit: Unit, rule: Declared, other: Unit, reach: float) -> bool:
    if rule.duration == "anticipatory":
        return True
    return other.where == "table" and gap(play, unit, other) <= reach * play.scale + TOLERANCE


def _enemies(play: Play, unit: Unit, rule: Declared) -> list[Unit]:
    enemies = (other for other in play.army(1 - unit.seat) if not other.squad)
    found = [other for other in enemies if _reaches(play, unit, rule, other, rule.within)]
    if play.skirmish:
        return list({play.recruit(other).warband: other for other in reversed(found)}.values())
    if rule.duration == "anticipatory":
        # With no distances yet, a Character is a target only if there is no other.
        return [other for other in found if not play.profile(other).is_character] or found
    return [other for other in found if not why_indistinguishable(play, unit, other, found)]


def _fallen(play: Play, unit: Unit, rule: Declared) -> list[Unit]:
    own = play.warband(unit) if play.skirmish else play.army(unit.seat)
    lost = (other for other in own if other.where in LOST and other.form != "summons")
    if rule.target == "fallen":
        return [other for other in lost if _is_led_by(play, other, unit)]
    return [other for other in lost if play.profile(other).is_character]


def _is_led_by(play: Play, other: Unit, unit: Unit) -> bool:
    own, theirs = play.profile(unit), play.profile(other)
    whole = theirs.is_group or play.skirmish or (own.category in _LEADS_FROM_OUTSIDE and not unit.squad)
    return whole and not theirs.is_character and theirs.category in ("infantry", own.category)


def _soldiers(play: Play, unit: Unit, rule: Declared) -> list[Unit]:
    """Those of its warband that stand for its squad."""
    led = (model for model in play.warband(unit) if _is_led_by(play, model, unit))
    return [model for model in led if _reaches(play, unit, rule, model, COMMAND_RANGE)]
