"""What a rule is worth, in army points, from what its declared changes would do.

A measure says how well things stand for a unit. A rule's worth is the measure with the rule, less the measure
without it.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from math import inf
from typing import Any, Final

from wartable.games.wh40k import objectives, sight
from wartable.games.wh40k.abilities.holding import control_of, leadership_of, move_of
from wartable.games.wh40k.abilities.moments import Moment, Targeted
from wartable.games.wh40k.attacks import aiming
from wartable.games.wh40k.attacks.changes import Situation, reroll_of
from wartable.games.wh40k.attacks.defences import defence_of
from wartable.games.wh40k.attacks.estimates import chosen_weapons
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.volleys import best_together, harm_of
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.moves import LOW_WALL, can_fly, middle
from wartable.games.wh40k.phases import charge, fight
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Miniature, WeaponProfile
from wartable.games.wh40k.state import Unit
from wartable.table import between_segments, distance, toward

Measure = Callable[[Play, Unit, Any], float]

OBJECTIVE: Final = 40  # to hold one for a turn
FOCUS: Final = 3  # how many units are likely to attack one enemy
FOLLOWS: Final = 0.5  # the chance that a unit attacks the same target as its friend, if it can
IN_SIGHT: Final = 0.7  # the chance of a clear shot after a move


def value(play: Play, unit: Unit) -> float:
    """Of what it has left."""
    return sum(model.wounds * wound_worth(play, model) for model in play.living(unit))


def cost_of_wounds(play: Play, unit: Unit, wounds: float) -> float:
    living = play.living(unit)
    if not living:
        return 0.0
    return min(wounds, sum(model.wounds for model in living)) * wound_worth(play, living[0])


def _wounds(play: Play, shot: Shot) -> float:
    wounds, dice = harm_of(play, shot), shot.profile.attacks
    if dice.count and reroll_of("attacks", shot.situation(play).changes):
        kept = sum(float(chance) * max(rolled, dice.mean) for rolled, chance in enumerate(dice.chances))
        return wounds * kept / dice.mean
    return wounds


def _cost_of_shots(play: Play, target: Unit, shots: Iterable[Shot]) -> float:
    return cost_of_wounds(play, target, sum(_wounds(play, shot) for shot in shots))


@lru_cache(maxsize=20_000)
def _weapons(model: Miniature, melee: bool, target: Miniature) -> list[tuple[int, WeaponProfile]]:
    return chosen_weapons(model, melee, Situation(), [defence_of(target, True)])


def harm(play: Play, unit: Unit, target: Unit, melee: bool, closer: float = 0.0) -> float:
    """What all of its attacks would cost a target, with every rule but without regard to sight."""
    if not (victims := play.living(target)):
        return 0.0
    gap = 0.0 if melee or closer == inf else play.survey.gap(unit, target) - closer
    shots = (
        Shot(model, place, profile, target)
        for model in play.living(unit)
        for place, profile in _weapons(play.miniature(model), melee, play.miniature(victims[0]))
        if profile.range >= gap
    )
    return _cost_of_shots(play, target, shots)


def charge_harm(play: Play, unit: Unit, target: Unit, closer: float = 0.0) -> float:
    """The same in melee, for as likely as it is to get there."""
    is_engaged = target in play.survey.foes(unit)
    chance = 1.0 if is_engaged else charge.chance_of(play.survey.gap(unit, target) - closer)
    return chance and chance * harm(play, unit, target, melee=True)


def threat_now(play: Play, unit: Unit, target: Unit) -> float:
    """What it may still do to a target in this phase."""
    state = play.state
    if state.phase == "fight" and not unit.has("fought") and target in play.survey.foes(unit):
        return harm(play, unit, target, melee=True)
    if state.phase == "shooting" and unit.seat == state.active and aiming.kind_for(play, unit):
        found = harm(play, unit, target, melee=False)
        return found if found and sight.sees(play, unit, target) else 0.0
    return 0.0


def threat_soon(play: Play, unit: Unit, target: Unit) -> float:
    """What it may do to a target in a turn."""
    if not (living := play.living(unit)):
        return 0.0
    move = 0 if play.survey.foes(unit) else move_of(play, living[0])
    return IN_SIGHT * harm(play, unit, target, False, move) + charge_harm(play, unit, target, move)


def pressure(play: Play, enemy: Unit, lasting: bool = False) -> float:
    """What its enemies can do to it, less what it can do to them: in this phase, or else in a turn."""
    others = sorted(play.on_table(1 - enemy.seat), key=lambda unit: play.survey.gap(unit, enemy))
    threat = threat_soon if lasting else threat_now
    taken = sorted(threat(play, unit, enemy) for unit in (others[:FOCUS] if lasting else others))
    dealt = max((threat(play, enemy, unit) for unit in others[:FOCUS]), default=0.0)
    return sum(taken[-FOCUS:]) - dealt


def curse_worth(play: Play, enemy: Unit, *rules: str, lasting: bool = False) -> float:
    """Of giving rules to an enemy."""

    def work_out() -> float:
        twin = play
        for rule in rules:
            twin = twin.supposing(rule, enemy)
        return max(0.0, pressure(twin, enemy, lasting) - pressure(play, enemy, lasting))

    return play.cached(("curse", enemy.id, rules, lasting), work_out)


def army_curse_worth(play: Play, seat: int, rule: str) -> float:
    """Of giving a rule to a seat's enemies wherever they are, judged by the dearest units of each side."""
    ours, theirs = (sorted(play.units(s), key=play.points)[-FOCUS:] for s in (seat, 1 - seat))

    def standing(now: Play) -> float:
        duels = product(ours, theirs, (True, False))
        lead = sum(harm(now, a, b, melee, inf) - harm(now, b, a, melee, inf) for a, b, melee in duels)
        return lead / FOCUS - sum(control_of(now, model) for enemy in theirs for model in now.living(enemy))

    return standing(play.supposing(rule, *theirs)) - standing(play)


def shock_worth(play: Play, enemy: Unit, modifier: int = 0) -> float:
    """Of making it take a battle-shock roll."""
    if enemy.shocked or not play.living(enemy):
        return 0.0
    fails = 1 - charge.chance_of(leadership_of(play, enemy) - modifier)
    is_posted = any(objectives.in_range(play, enemy, site) for site in play.layout.sites)
    return fails * (value(play, enemy) / 4 + (OBJECTIVE if is_posted else 0))


def detour_worth(play: Play, unit: Unit, moment: Moment) -> float:
    """Of going through a wall that stands between it and the nearest enemy."""
    enemies = play.on_table(1 - unit.seat)
    if not enemies or can_fly(play, unit) or play.survey.foes(unit):
        return 0.0
    nearest = min(enemies, key=lambda enemy: play.survey.gap(unit, enemy))
    is_charge, first = play.state.phase == "charge", play.models(unit)[0]
    start, goal = middle(play, unit), middle(play, nearest)
    end = goal if is_charge else toward(start, goal, min(distance(start, goal), move_of(play, first)))
    walls = (
        wall for area in play.layout.areas for wall in area.walls if wall.dense and wall.height > LOW_WALL
    )
    if all(between_segments(start, end, wall.a, wall.b) >= first.body.radius for wall in walls):
        return 0.0
    if is_charge:
        return charge_harm(play, unit, nearest) if charge.may_charge(play, unit) else 0.0
    return threat_soon(play, unit, nearest) / 3


def its_attacks(play: Play, unit: Unit, moment: Moment) -> float:
    """A measure: the best that it can do now, by the real rules for range and sight."""

    def work_out() -> float:
        if play.state.phase == "fight":
            options = [(foe, fight.blows_at(play, unit, foe)) for foe in play.survey.foes(unit)]
        elif kind := aiming.kind_for(play, unit):
            options = [(e, aiming.shots_at(play, unit, e, kind)) for e in play.on_table(1 - unit.seat)]
        else:
            options = []
        costs = (_cost_of_shots(play, enemy, best_together(play, shots)) for enemy, shots in options if shots)
        return max(costs, default=0.0)

    return play.cached(("its-attacks", unit.id, unit.marks), work_out)


def its_safety(play: Play, unit: Unit, moment: Targeted) -> float:
    """A measure: what it is about to lose, and may yet lose in this phase, as a negative number."""
    others = (e for e in play.on_table(1 - unit.seat) if e is not moment.unit and not e.has("picked"))
    nearest = sorted(others, key=lambda enemy: play.survey.gap(enemy, unit))[:FOCUS]
    later = FOLLOWS * sum(threat_now(play, enemy, unit) for enemy in nearest)
    return -min(value(play, unit), harm(play, moment.unit, unit, moment.melee) / len(moment.targets) + later)


def its_turn(play: Play, unit: Unit, moment: Moment) -> float:
    """A measure: the best that it can do in the turn to come."""
    enemies = play.on_table(1 - unit.seat) if unit.place == "table" else ()
    return max((threat_soon(play, unit, enemy) for enemy in enemies), default=0.0)


def its_ground(play: Play, unit: Unit, moment: Moment) -> float:
    """A measure: the objectives that it is on, for whoever has the greater control of each."""
    sites = (site for site in play.layout.sites if objectives.in_range(play, unit, site))
    leads = (
        objectives.control(play, unit.seat, s) - objectives.control(play, 1 - unit.seat, s) for s in sites
    )
    return OBJECTIVE * sum(max(-1, min(1, lead)) for lead in leads)
