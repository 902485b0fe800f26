"""How good each of many places is for one model: what it could hit from there, and what could hit it."""

from typing import Final

import numpy as np

from wartable.games.deadgods.shooting import RANGES
from wartable.games.deadgods.situation import AURAS
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.tactics.form import (
    ONE_ACTION,
    TWO_ACTIONS,
    Floats,
    attack_table,
)
from wartable.games.deadgods.tactics.judge import Judge
from wartable.table import TOLERANCE

CAUTION: Final = 2.0
FADE: Final = 0.75  # caution shrinks to this each round, so that two careful sides soon meet
ALREADY_ACTED: Final = 0.5  # the model may act again before such an enemy does
ENGAGED: Final = 9.0  # an enemy this near to a friend has another target
FORESIGHT: Final = 0.35  # the weight of next round's attacks against this round's
COMPANY: Final = 1.3
YET_TO_MOVE: Final = 0.5  # the weight of an aura shared with a model that may move first

_SIZE: Final = np.array((BASE_RADIUS, MODEL_HEIGHT))
_BASES: Final = 2 * BASE_RADIUS + TOLERANCE


class Ground:
    """Each array has an item for each place."""

    def __init__(self, judge: Judge, model: Model, points: Floats, heights: Floats) -> None:
        from wartable.games.deadgods.tactics import kernels  # loads numba

        self.judge, self.model = judge, model
        space, own = judge.play.space, judge.values[model.id]
        here = np.empty((len(points), 5))
        here[:, :2], here[:, 2], here[:, 3:] = points, heights, _SIZE
        bodies: list[float] = []
        rows: list[float] = []
        outgoing, incoming = [], []
        for enemy in judge.enemies:
            other, ready = judge.values[enemy.id], ALREADY_ACTED if enemy.activated else 1.0
            bodies += (enemy.x, enemy.y, enemy.z, BASE_RADIUS, MODEL_HEIGHT)
            prize = other.form.unsaved * judge.prize(enemy)
            rows += (enemy.x, enemy.y, prize, ready * other.vigour.once, ready * other.vigour.twice)
            outgoing.append(attack_table(own.unhurt, other.unhurt, own.stride))
            incoming.append(attack_table(other.unhurt, own.unhurt, other.stride))
        there, enemies = _table(bodies, 5), _table(rows, 5)
        friends = _table([n for friend in judge.own if friend is not model for n in (friend.x, friend.y)], 2)

        # For each place and each row of an attack table, the worth of the best target.
        seen = space.sights(here, there, RANGES["full-fire"])
        self.attacks = kernels.best_attacks(here, enemies, np.array(outgoing), seen, _BASES)
        next_round = (
            own.vigour.once * self.attacks[:, ONE_ACTION] + own.vigour.twice * self.attacks[:, TWO_ACTIONS]
        )
        self.prospects: Floats = FORESIGHT * next_round

        seen = space.sights(there, here, RANGES["full-fire"])
        hits = kernels.hits_taken(here, enemies, np.array(incoming), seen, _BASES, friends, ENGAGED)
        self.danger: Floats = CAUTION * FADE**judge.play.state.round * own.form.unsaved * own.stake * hits
        self.company = kernels.company(here, _table(self._aura_links(), 4))

    def _aura_links(self) -> list[float]:
        """For each model that an aura could link this one to: x, y, the range, and the link's worth."""
        judge, model = self.judge, self.model
        links: list[float] = []
        own = judge.values[model.id]
        for rule, aura in AURAS.items():
            allied, reach = aura.side == "allies", aura.within + 2 * BASE_RADIUS
            bears = rule in own.form.fighter.rules
            for other in judge.own if allied else judge.enemies:
                value = judge.values[other.id]
                worth = value.aura_worths[rule] * (1 if allied else -1) if bears else 0.0
                if rule in value.form.fighter.rules:
                    worth += own.aura_worths[rule] * (1.0 if other.activated else YET_TO_MOVE)
                if worth and other is not model:
                    links += (other.x, other.y, reach, COMPANY * worth)
        return links


def _table(numbers: list[float], columns: int) -> Floats:
    return np.array(numbers, np.float64).reshape(-1, columns)
