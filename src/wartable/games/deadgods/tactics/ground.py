"""How good each of many places is for one model: what it could hit from there, and what could hit it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wartable.games.deadgods.checks import Fighter, battle_check, fire_check, hidden_by
from wartable.games.deadgods.moments import FIRST_ACTION
from wartable.games.deadgods.shooting import RANGES, shot_facts
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.travel import allowance

Floats = NDArray[np.float64]

CAUTION = 0.3  # an enemy has other targets
BOLD_BY_ROUND = 14  # caution fades, so that two careful sides still meet
IN_AURA = 0.35
AURA = 4.0 + 2 * BASE_RADIUS


class Ground:
    """Arrays have a row for each place and a column for each enemy."""

    def __init__(self, judge: Judge, model: Model, places: Floats) -> None:
        """`places` has rows of x, y and z."""
        self.judge, self.model, self.places = judge, model, places
        self.enemies = judge.play.enemies(model)
        self._own = judge.fighters[model.id]
        self._theirs = [judge.fighters[enemy.id] for enemy in self.enemies]
        self._here, self._there = _bodies(places), _bodies(np.array([(e.x, e.y, e.z) for e in self.enemies]))
        self.gaps = self.distances(self._there) - 2 * BASE_RADIUS

    def distances(self, points: Floats) -> Floats:
        offsets = self.places[:, None, :2] - points[None, :, :2]
        lengths: Floats = np.sqrt((offsets * offsets).sum(axis=2))
        return lengths

    @cached_property
    def prizes(self) -> Floats:
        """What a hit on each enemy is worth."""
        return np.array([self.judge.unsaved(enemy) * self.judge.prize(enemy) for enemy in self.enemies])

    @cached_property
    def _seen(self) -> NDArray[np.int64]:
        return self.judge.play.space.sights(self._here, self._there, RANGES["full-fire"])

    def shots(self, moved: bool, second: bool) -> Floats:
        """The worth of the best shot from each place."""
        pairs = [(self._own, target) for target in self._theirs]
        worth: Floats = (_hit_chances(pairs, self.gaps, self._seen, moved, second) * self.prizes).max(axis=1)
        return np.maximum(worth, 0.0)

    def safety(self) -> Floats:
        """The worth of ending an activation at each place."""
        judge, play, model = self.judge, self.judge.play, self.model
        seen = play.space.sights(self._there, self._here, RANGES["full-fire"]).T
        shot = _hit_chances([(enemy, self._own) for enemy in self._theirs], self.gaps, seen, False, False)
        first = frozenset([FIRST_ACTION])
        blow = np.array([float(battle_check(enemy, self._own, first).chance) for enemy in self._theirs])
        stride = np.array([allowance(play, enemy) for enemy in self.enemies])
        climb = 2 * np.maximum(self.places[:, 2:] - self._there[:, 2], 0)
        charge = blow * np.where(self.gaps + climb <= stride, 1.0, 0.4 * (self.gaps + climb <= 2 * stride))
        keen = np.array([min(judge.life(enemy), 1.0) for enemy in self.enemies])
        hits = ((np.maximum(shot, charge) + 0.3 * shot) * keen).sum(axis=1)
        caution = CAUTION * max(0.0, 1 - play.state.round / BOLD_BY_ROUND)
        worth: Floats = self._company() - caution * hits * judge.unsaved(model) * judge.stake(model)
        return worth

    def _company(self) -> Floats:
        model, friends = self.model, self.judge.play.friends(self.model)
        others = friends if model.member.leader else [friend for friend in friends if friend.member.leader]
        if not others:
            return np.zeros(len(self.places))
        # One that has yet to activate may move, so it counts for less.
        weights = [
            IN_AURA * (1 + bool(o.wounds or model.wounds)) * (1.0 if o.activated else 0.4) for o in others
        ]
        worth: Floats = (self.distances(np.array([other.at for other in others])) <= AURA) @ np.array(weights)
        return worth


def _bodies(places: Floats) -> Floats:
    rows = np.empty((len(places), 5))
    rows[:, :3], rows[:, 3:] = places, (BASE_RADIUS, MODEL_HEIGHT)
    return rows


def _hit_chances(
    pairs: list[tuple[Fighter, Fighter]], gaps: Floats, seen: NDArray[np.int64], moved: bool, second: bool
) -> Floats:
    """For each place and each pair of shooter and target, the better shot's chance to hit."""
    focused, full = (
        np.array([fire_check(a, b, facts).highest if a.profile.fire else -9 for a, b in pairs])
        for facts in (shot_facts(kind, moved, second) for kind in RANGES)
    )
    shy = np.array([hidden_by(a, b, 1) is not None for a, b in pairs])
    highest = np.where(gaps <= RANGES["focused-shot"], np.maximum(focused, full), full) - seen
    return np.where((seen < 0) | (shy & (seen > 0)), 0.0, np.clip(highest, 0, 6) / 6)
