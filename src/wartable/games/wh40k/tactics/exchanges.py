"""What a unit would deal and take if it stood somewhere, in points."""

from typing import Final

import numpy as np

from wartable.games.wh40k import objectives, sight
from wartable.games.wh40k.ground.kernels import rows as k
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.phases.charge import CHARGE_RANGE, chance_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.games.wh40k.tactics.ground import pace, stake
from wartable.games.wh40k.tactics.worth import FURTHEST, melee_worth, shooting_by_gap
from wartable.table import Body
from wartable.table.kernels import Floats, Ints

_CHARGE_CHANCES: Final = np.array([chance_of(inches) for inches in range(CHARGE_RANGE + 2)])
# Of a volley's worth, by how its target is seen.
BY_VIEW: Final = np.array([0.0, 0.75, 1.0])
# An enemy moves before it shoots, so it may find a view that it lacks now.
BY_VIEW_LATER: Final = np.array([0.3, 0.8, 1.0])
# Of what each enemy could do to a unit: it has other targets too.
ATTENTION: Final = 0.14
NEXT_TURN: Final = 0.38
BLOWS_BACK: Final = 0.57  # the weight of what the survivors of a fight would deal
SHOOTING: Final = 1.0  # the weight of a shot that a place gives


def left_of(play: Play, unit: Unit) -> float:
    """Its points, less its losses."""
    full = play.cached(("full wounds", unit.id), _full_wounds, play, unit)
    return play.points(unit) * sum([model.wounds for model in play.living(unit)]) / full


def _full_wounds(play: Play, unit: Unit) -> int:
    return sum([play.miniature(play.model(id)).characteristics.wounds for id in unit.models])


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
    return dealt * _priority(play, unit.seat, enemy) - BLOWS_BACK * survivors * melee_worth(play, enemy, unit)


def guns(play: Play, unit: Unit, target: Unit, gaps: Floats) -> Floats:
    """What its shooting is worth at each distance."""
    return play.cached(("guns", unit.id, target.id), shooting_by_gap, play, unit, target)[_inches(gaps)]


def _inches(gaps: Floats, most: int = FURTHEST) -> Ints:
    """Rounded up, as ranges are whole."""
    found: Ints = np.minimum(np.maximum(np.ceil(gaps), 0), most).astype(np.int64)  # `clip` is slower
    return found


def charging(gaps: Floats) -> Floats:
    """The chance of a charge over each distance."""
    found: Floats = _CHARGE_CHANCES[_inches(gaps, CHARGE_RANGE + 1)]
    return found


class _Opposition:
    """All that a unit's exchanges depend on, wherever it stands. Each array has a row for each enemy."""

    def __init__(self, play: Play, unit: Unit) -> None:
        survey, passengers = play.survey, play.passengers(unit)
        self.enemies = enemies = play.on_table(1 - unit.seat)
        rows = [survey.of(enemy) for enemy in enemies]
        self.models, self.firsts = np.concatenate(rows), np.cumsum([0, *map(len, rows[:-1])])
        self.ours, self.theirs = np.zeros((2, len(enemies), FURTHEST + 1))  # shooting, by gap
        columns = []
        for n, enemy in enumerate(enemies):
            gain, shots, counter = melee_gain(play, unit, enemy), shooting_by_gap(play, unit, enemy), 0.0
            if not survey.foes(enemy):
                self.ours[n] = shots * _priority(play, unit.seat, enemy)
                self.theirs[n] = shooting_by_gap(play, enemy, unit)
                counter = max(0, melee_gain(play, enemy, unit))
            best = max(gain, shots[0] / 2)
            for each in passengers:
                best = max(best, melee_gain(play, each, enemy), shooting_by_gap(play, each, enemy)[0] / 2)
            columns.append((pace(play, enemy), gain, counter, best))
        self.steps, self.gains, self.counters, self.bests = np.array(columns).T[:, :, None]

    def gaps(self, eyes: Floats) -> Floats:
        """From each enemy to the centre of each of `eyes`."""
        across, down = (self.models[:, axis, None] - eyes[:, axis] for axis in (k.X, k.Y))
        apart = np.sqrt(across * across + down * down) - self.models[:, k.R, None]
        return np.minimum.reduceat(apart, self.firsts)


def worth_of(play: Play, unit: Unit, bodies: list[Body], spread: float, attacks: bool) -> Floats:
    """Of one model of the unit standing as each body, with the rest within `spread` of it.

    `attacks` says if it could still shoot and charge this turn.
    """
    state, found = play.state, np.zeros(len(bodies))
    if not play.on_table(1 - unit.seat):
        return found
    them, eyes = (
        play.cached(("opposition", unit.id), _Opposition, play, unit),
        play.survey.posed(unit, bodies),
    )
    gaps, each = np.maximum(them.gaps(eyes) - spread, 0), np.arange(len(them.enemies))[:, None]
    is_open_to_reply = state.round < ROUNDS or unit.seat == state.first
    shots = them.ours[each, _inches(gaps + spread / 2)] * attacks
    replies = them.theirs[each, _inches(gaps - them.steps)] * is_open_to_reply
    # Sight is the dear part, and matters only within range.
    views, in_range = np.zeros(gaps.shape, np.int64), shots + replies > 0
    for n in np.flatnonzero(in_range.any(axis=1)).tolist():
        views[n][in_range[n]] = sight.glimpses(play, eyes[in_range[n]], them.enemies[n])
    if attacks:
        found += SHOOTING * (shots * BY_VIEW[views]).max(axis=0)
        found += (charging(gaps) * them.gains).max(axis=0, initial=0)
    if state.round < ROUNDS:
        found += NEXT_TURN * (them.bests * 0.5 ** (gaps / (pace(play, unit) + 4))).max(axis=0, initial=0)
    if is_open_to_reply:
        sheltered = sight.is_nimble(play, play.models(unit)[0]) & (eyes[:, k.AREAS] > 0)
        danger = replies * BY_VIEW_LATER[views] * np.where(sheltered, 0.7, 1)
        danger += charging(gaps - them.steps) * them.counters
        found -= np.minimum(ATTENTION * danger.sum(axis=0), left_of(play, unit) / 2)
    return found
