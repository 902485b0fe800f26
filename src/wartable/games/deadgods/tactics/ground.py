"""How good each of many places is for one model: what it could hit from there, and what could hit it."""

from math import ceil
from typing import Final, NamedTuple

import numpy as np

from wartable.games.deadgods.shooting import RANGES
from wartable.games.deadgods.situation import AURAS
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT
from wartable.games.deadgods.tactics.form import (
    FIRST_SHOT,
    FURTHEST,
    MOST_CONCEALMENT,
    MOVED_SHOT,
    ONE_ACTION,
    SECOND_SHOT,
    TWO_ACTIONS,
)
from wartable.games.deadgods.tactics.rows import Row, Rows, apart
from wartable.table import TOLERANCE
from wartable.table.compiling import leaf
from wartable.table.kernels import Floats, sight_within

CAUTION: Final = 2.0
FADE: Final = 0.75  # caution shrinks to this each round, so that two careful sides soon meet
ALREADY_ACTED: Final = 0.5  # the model may act again before such an enemy does
ENGAGED: Final = 9.0  # an enemy this near to a friend has another target
FORESIGHT: Final = 0.35  # the weight of next round's attacks against this round's
COMPANY: Final = 1.3
YET_TO_MOVE: Final = 0.5  # the weight of an aura shared with a model that may move first

# Each shot is the worth of the best target for it. `standing` is the worth of ending the activation there.
_FIELDS: Final = "x y z first_shot second_shot moved_shot prospects danger company progress standing"
PLACE: Final = np.dtype([(name, "f8") for name in _FIELDS.split()])

_BASES: Final = 2 * BASE_RADIUS + TOLERANCE
_RANGE: Final = RANGES["full-fire"]
_CLEAR: Final = 1  # the sight with nothing in the way, which is the best for every attack
_ALLIED: Final = np.array([aura.side == "allies" for aura in AURAS.values()])
_REACHES: Final = np.array([aura.within + 2 * BASE_RADIUS for aura in AURAS.values()])


class Weights(NamedTuple):
    caution: float
    already_acted: float
    foresight: float
    company: float
    yet_to_move: float


def weights(round: int) -> tuple[float, float, float, float, float]:
    """A kernel fixes the constants that it reads, so those that are tuned are passed to it."""
    return (CAUTION * FADE**round, ALREADY_ACTED, FORESIGHT, COMPANY, YET_TO_MOVE)


@leaf
def _gap(eye: Row, target: Row) -> int:
    return min(max(ceil(apart(eye.x, eye.y, target.x, target.y) - _BASES), 0), FURTHEST)


@leaf
def _sight(parts: Floats, tables: Floats, a: int, b: int, gap: int, eye: Row, target: Row) -> int:
    """The sight in the attack table of model `a` on `b`. It is found only where it matters."""
    for row in range(tables.shape[-1]):
        if tables[a, b, gap, 0, row] != tables[a, b, gap, _CLEAR, row]:
            start = (eye.x, eye.y, eye.z, BASE_RADIUS, MODEL_HEIGHT)
            end = (target.x, target.y, target.z, BASE_RADIUS, MODEL_HEIGHT)
            return min(sight_within(parts, start, end, _RANGE), MOST_CONCEALMENT) + 1
    return 0


@leaf
def weigh_attacks(
    places: Rows, model: Row, enemies: Rows, prize: float, parts: Floats, tables: Floats, weights: Weights
) -> None:
    """A wound on an enemy is worth `prize` times its stake."""
    for place in places:
        once = twice = 0.0
        for enemy in enemies:
            a, b, worth = model.number, enemy.number, enemy.unsaved * (prize * enemy.stake)
            gap = _gap(place, enemy)
            # Sight is dear, so an enemy is passed over if it would not be the best target even in the open.
            if not (
                (tables[a, b, gap, _CLEAR, ONE_ACTION] * worth > once)
                | (tables[a, b, gap, _CLEAR, TWO_ACTIONS] * worth > twice)
                | (tables[a, b, gap, _CLEAR, FIRST_SHOT] * worth > place.first_shot)
                | (tables[a, b, gap, _CLEAR, SECOND_SHOT] * worth > place.second_shot)
                | (tables[a, b, gap, _CLEAR, MOVED_SHOT] * worth > place.moved_shot)
            ):
                continue
            sight = _sight(parts, tables, a, b, gap, place, enemy)
            once = max(once, tables[a, b, gap, sight, ONE_ACTION] * worth)
            twice = max(twice, tables[a, b, gap, sight, TWO_ACTIONS] * worth)
            place.first_shot = max(place.first_shot, tables[a, b, gap, sight, FIRST_SHOT] * worth)
            place.second_shot = max(place.second_shot, tables[a, b, gap, sight, SECOND_SHOT] * worth)
            place.moved_shot = max(place.moved_shot, tables[a, b, gap, sight, MOVED_SHOT] * worth)
        place.prospects = weights.foresight * (model.once * once + model.twice * twice)


@leaf
def weigh_danger(
    places: Rows, model: Row, own: Rows, enemies: Rows, parts: Floats, tables: Floats, weights: Weights
) -> None:
    for enemy in enemies:
        a, b, ready = enemy.number, model.number, weights.already_acted if enemy.activated else 1.0
        targets = 1  # among which it shares its attacks
        for friend in own:
            targets += friend.number != b and apart(friend.x, friend.y, enemy.x, enemy.y) < ENGAGED
        for place in places:
            gap = _gap(enemy, place)
            sight = _sight(parts, tables, a, b, gap, enemy, place)
            once, twice = tables[a, b, gap, sight, ONE_ACTION], tables[a, b, gap, sight, TWO_ACTIONS]
            place.danger += (once * (ready * enemy.once) + twice * (ready * enemy.twice)) / targets
    for place in places:
        place.danger *= weights.caution * model.unsaved * model.stake


@leaf
def weigh_company(places: Rows, model: Row, own: Rows, enemies: Rows, weights: Weights) -> None:
    """What the model gains from others' auras, and what its side gains from its own."""
    for aura, allied in enumerate(_ALLIED):
        for other in own if allied else enemies:
            worth = other.aura_worths[aura] * (1 if allied else -1) if model.bears[aura] else 0.0
            if other.bears[aura]:
                worth += model.aura_worths[aura] * (1.0 if other.activated else weights.yet_to_move)
            if worth and other.number != model.number:
                for place in places:
                    if apart(place.x, place.y, other.x, other.y) <= _REACHES[aura]:
                        place.company += weights.company * worth
