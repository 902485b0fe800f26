"""How good each of many places is for one model: what it could hit from there, and what could hit it."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from wartable.games.deadgods.shooting import RANGES
from wartable.games.deadgods.situation import AURAS
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.tactics.form import (
    FURTHEST,
    MOST_CONCEALMENT,
    ONE_ACTION,
    TWO_ACTIONS,
    Floats,
    attack_table,
)
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.travel import allowance
from wartable.table import TOLERANCE, distance

CAUTION: Final = 1.5
FADE: Final = 0.75  # caution shrinks to this each round, so that two careful sides soon meet
ALREADY_ACTED: Final = 0.7  # the model may act again before such an enemy does
ENGAGED: Final = 9.0  # an enemy this near to a friend has another target
FORESIGHT: Final = 0.4  # the weight of next round's attacks against this round's
COMPANY: Final = 1.0
YET_TO_MOVE: Final = 0.5  # the weight of an aura shared with a model that may move first


class Ground:
    """Each array has an item for each place."""

    def __init__(self, judge: Judge, model: Model, places: Floats) -> None:
        """`places` has rows of x, y and z."""
        self.judge, self.model, self.places = judge, model, places
        play, enemies, own = judge.play, judge.enemies, judge.forms[model.id]
        here, there = _bodies(places), _bodies(np.array([(e.x, e.y, e.z) for e in enemies]).reshape(-1, 3))
        gaps = self.distances(there) - (2 * BASE_RADIUS + TOLERANCE)
        self._inches = np.ceil(np.minimum(np.maximum(gaps, 0), FURTHEST)).astype(np.int64)

        reach, stride = RANGES["full-fire"], allowance(play, model)
        outgoing = [attack_table(own, judge.forms[enemy.id], stride) for enemy in enemies]
        incoming = [attack_table(judge.forms[enemy.id], own, allowance(play, enemy)) for enemy in enemies]
        prizes = np.array([judge.unsaved(enemy) * judge.prize(enemy) for enemy in enemies])
        hits = self._look_up(outgoing, play.space.sights(here, there, reach))
        # For each place and each row of an attack table, the worth of the best target.
        self.attacks: Floats = (hits * prizes[:, None]).max(axis=1, initial=0.0)

        vigour = judge.vigour(model)
        next_round = vigour.once * self.attacks[:, ONE_ACTION] + vigour.twice * self.attacks[:, TWO_ACTIONS]
        self.prospects: Floats = FORESIGHT * next_round
        self.danger = self._danger(self._look_up(incoming, play.space.sights(there, here, reach).T))
        self.company = self._company()

    def distances(self, points: Floats) -> Floats:
        across, down = self.places[:, :1] - points[:, 0], self.places[:, 1:2] - points[:, 1]
        lengths: Floats = np.sqrt(across * across + down * down)
        return lengths

    def _look_up(self, tables: list[Floats], seen: NDArray[np.int64]) -> Floats:
        """The hits to expect, by place, enemy and row of the table."""
        sight = np.minimum(seen, MOST_CONCEALMENT) + 1
        hits: Floats = np.array(tables)[np.arange(len(tables)), :, sight, self._inches]
        return hits

    def _danger(self, hits: Floats) -> Floats:
        judge, model = self.judge, self.model
        friends = [friend.at for friend in judge.own if friend is not model]
        weights = []
        for enemy in judge.enemies:
            targets = 1 + sum([distance(enemy.at, friend) < ENGAGED for friend in friends])
            share, vigour = (ALREADY_ACTED if enemy.activated else 1.0) / targets, judge.vigour(enemy)
            weights.append((share * vigour.once, share * vigour.twice))
        caution = CAUTION * FADE**judge.play.state.round
        taken: Floats = (hits[:, :, : TWO_ACTIONS + 1] * np.array(weights)).sum(axis=(1, 2))
        return caution * judge.unsaved(model) * judge.stake(model) * taken

    def _company(self) -> Floats:
        if not (links := list(self._aura_links())):
            return np.zeros(len(self.places))
        rows = np.array(links)
        worth: Floats = ((self.distances(rows) <= rows[:, 2]) * rows[:, 3]).sum(axis=1)
        return worth

    def _aura_links(self) -> Iterator[tuple[float, float, float, float]]:
        """Each model that an aura could link this one to: its x and y, the range, and the link's worth."""
        judge, model = self.judge, self.model
        for rule, aura in AURAS.items():
            allied, reach = aura.side == "allies", aura.within + 2 * BASE_RADIUS
            bears = rule in judge.forms[model.id].fighter.rules
            for other in judge.own if allied else judge.enemies:
                if other is model:
                    continue
                worth = 0.0
                if bears:
                    worth += judge.aura_worth(other, rule) * (1 if allied else -1)
                if rule in judge.forms[other.id].fighter.rules:
                    worth += judge.aura_worth(model, rule) * (1.0 if other.activated else YET_TO_MOVE)
                if worth:
                    yield (other.x, other.y, reach, COMPANY * worth)


def _bodies(places: Floats) -> Floats:
    rows = np.empty((len(places), 5))
    rows[:, :3], rows[:, 3:] = places, (BASE_RADIUS, MODEL_HEIGHT)
    return rows
