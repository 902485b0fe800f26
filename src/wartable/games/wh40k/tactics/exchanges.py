"""What a unit would deal and take if it stood somewhere, in points."""

from typing import Final

import numpy as np

from wartable.games.wh40k import objectives, sight
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.phases.charge import CHARGE_RANGE, chance_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.games.wh40k.tactics.ground import pace, stake
from wartable.games.wh40k.tactics.worth import melee_worth, shooting_worth
from wartable.table import Body
from wartable.table.kernels import Floats

_CHARGE_CHANCES: Final = np.array([chance_of(inches) for inches in range(CHARGE_RANGE + 2)])
# Of a volley's worth, by how its target is seen.
_BY_VIEW: Final = np.array([0.0, 0.75, 1.0])
# An enemy moves before it shoots, so it may find a view that it lacks now.
_BY_VIEW_LATER: Final = np.array([0.3, 0.8, 1.0])
# Of what each enemy could do to a unit: it has other targets too.
ATTENTION: Final = 0.2
NEXT_TURN: Final = 0.3


def left_of(play: Play, unit: Unit) -> float:
    """Its points, less its losses."""
    full = sum(play.miniature(play.model(id)).characteristics.wounds for id in unit.models)
    return play.points(unit) * sum(model.wounds for model in play.living(unit)) / full


def prize(play: Play, seat: int, target: Unit) -> float:
    """What destroying it is worth, beyond its points."""

    def work_out() -> float:
        held = (site for site in play.layout.sites if objectives.in_range(play, target, site))
        ground = max((stake(play, seat, site) for site in held), default=0)
        return prospects.POINTS_PER_VP * prospects.bounty(play, seat, target) + ground / 2

    return play.cached(("prize", target.id), work_out)


def _priority(play: Play, seat: int, target: Unit) -> float:
    def work_out() -> float:
        return 1 + min(1, prize(play, seat, target) / max(left_of(play, target), 30))

    return play.cached(("priority", target.id), work_out)


def melee_gain(play: Play, unit: Unit, enemy: Unit) -> float:
    """Of a fight in which the unit strikes first."""
    return play.cached(("gain", unit.id, enemy.id), lambda: _melee_gain(play, unit, enemy))


def _melee_gain(play: Play, unit: Unit, enemy: Unit) -> float:
    dealt, theirs = melee_worth(play, unit, enemy), left_of(play, enemy)
    survivors = max(0, 1 - dealt / theirs) if theirs else 0
    return dealt * _priority(play, unit.seat, enemy) - 0.7 * survivors * melee_worth(play, enemy, unit)


def guns(play: Play, unit: Unit, target: Unit, gaps: Floats) -> Floats:
    """What its shooting is worth at each distance."""

    def work_out() -> tuple[Floats, Floats]:
        kinds = {play.miniature(model) for model in play.living(unit)}
        ranges = sorted({p.range for kind in kinds for w in kind.weapons for p in w.profiles if p.range})
        return np.array(ranges), np.array([*(shooting_worth(play, unit, target, each) for each in ranges), 0])

    ranges, worths = play.cached(("guns", unit.id, target.id), work_out)
    found: Floats = worths[np.searchsorted(ranges, gaps)]
    return found


def charging(gaps: Floats) -> Floats:
    """The chance of a charge over each distance."""
    found: Floats = _CHARGE_CHANCES[np.clip(np.ceil(gaps), 0, CHARGE_RANGE + 1).astype(int)]
    return found


def worth_of(play: Play, unit: Unit, bodies: list[Body], spread: float, attacks: Floats) -> Floats:
    """Of one model of the unit standing as each body, with the rest within `spread` of it.

    `attacks` is 1 where it could still shoot and charge this turn, and otherwise 0.
    """
    state, survey, space = play.state, play.survey, play.space
    eyes, points = survey.posed(unit, bodies), np.array([body.at for body in bodies])
    shots, blows, later, danger = (np.zeros(len(bodies)) for _ in range(4))
    is_nimble = sight.is_nimble(play, play.models(unit)[0])
    sheltered = np.array([is_nimble and bool(space.areas_of(body)) for body in bodies])
    step, fighters = pace(play, unit), [unit, *play.passengers(unit)]
    for enemy in play.on_table(1 - unit.seat):
        others = np.array([(*model.body.at, model.body.radius) for model in play.models(enemy)])
        apart = np.hypot(points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1]) - others[:, 2]
        gaps, their_step = np.maximum(apart.min(axis=1) - spread, 0), pace(play, enemy)
        views = np.array(sight.glimpses(play, eyes, enemy))
        priority, is_free = _priority(play, unit.seat, enemy), not survey.foes(enemy)
        if is_free:
            shots = np.maximum(shots, guns(play, unit, enemy, gaps + spread / 2) * _BY_VIEW[views] * priority)
        blows = np.maximum(blows, charging(gaps) * melee_gain(play, unit, enemy))
        for each in fighters:
            far = np.array([0.0])
            best = max(melee_gain(play, each, enemy), float(guns(play, each, enemy, far)[0]) / 2)
            later = np.maximum(later, best * 0.5 ** (gaps / (step + 4)))
        if is_free:
            theirs = guns(play, enemy, unit, np.maximum(gaps - their_step, 0)) * _BY_VIEW_LATER[views]
            danger += theirs * np.where(sheltered, 0.7, 1)
            danger += charging(gaps - their_step) * max(0, melee_gain(play, enemy, unit))
    found: Floats = attacks * (shots + blows)
    if state.round < ROUNDS:
        found += NEXT_TURN * later
    if state.round < ROUNDS or unit.seat == state.first:
        found -= np.minimum(ATTENTION * danger, left_of(play, unit) / 2)
    return found
