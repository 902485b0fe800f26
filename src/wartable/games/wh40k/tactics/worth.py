"""Quick estimates of what units can do to each other, in points."""

from collections import Counter
from functools import lru_cache
from math import ceil
from typing import Final

import numpy as np

from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.attacks.defences import Defence, defence_of
from wartable.games.wh40k.attacks.estimates import chosen_weapons, mean_wounds
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Miniature
from wartable.games.wh40k.state import Model, Unit
from wartable.table.kernels import Floats

FURTHEST: Final = 120  # inches: further than across any table, so out of every range

Muster = tuple[tuple[Miniature, int], ...]  # each kind of model, and how many


@lru_cache(maxsize=20_000)
def _wounds(model: Miniature, melee: bool, target: Miniature, crowd: int) -> tuple[tuple[int, float], ...]:
    """The range of each of its best weapons, and the wounds that it takes with no modifier."""
    first: Defence = defence_of(target, True)
    weapons = chosen_weapons(model, melee, Situation(), [first])
    return tuple(
        (p.range, mean_wounds(p, Situation(), first, first.toughness, target.keywords, crowd))
        for _, p in weapons
    )


@lru_cache(maxsize=4096)
def _by_gap(models: Muster, melee: bool, target: Miniature, crowd: int) -> Floats:
    """The wounds that they take at each gap in inches."""
    wounds = np.zeros(FURTHEST + 1)
    for model, count in models:
        for reach, harm in _wounds(model, melee, target, crowd):
            wounds[: 1 if melee else min(reach + 1, FURTHEST)] += count * harm
    return wounds


class _Standing:
    """A unit's living models, as attackers and as victims."""

    def __init__(self, play: Play, living: list[Model]) -> None:
        self.models: Muster = tuple(Counter(map(play.miniature, living)).items())
        first = living[len(living) // 3]
        self.typical, self.crowd = play.miniature(first), len(living) // 5 * 5
        self.wounds, self.wound_worth = sum(model.wounds for model in living), wound_worth(play, first)


def _standing(play: Play, unit: Unit) -> _Standing | None:
    living = play.living(unit)
    # Wounds are lost with no call to `changed`.
    key = ("standing", unit.id, sum([model.wounds for model in living]), len(living))
    return play.cached(key, _Standing, play, living) if living else None


def _worths(play: Play, unit: Unit, target: Unit, melee: bool) -> Floats:
    own, victims = _standing(play, unit), _standing(play, target)
    if not (own and victims):
        return np.zeros(FURTHEST + 1)
    wounds = _by_gap(own.models, melee, victims.typical, victims.crowd)
    return np.minimum(wounds, victims.wounds) * victims.wound_worth


def melee_worth(play: Play, unit: Unit, target: Unit) -> float:
    return play.cached(("melee", unit.id, target.id), lambda: float(_worths(play, unit, target, True)[0]))


def shooting_by_gap(play: Play, unit: Unit, target: Unit) -> Floats:
    return _worths(play, unit, target, False)


def shooting_worth(play: Play, unit: Unit, target: Unit, gap: float) -> float:
    return float(shooting_by_gap(play, unit, target)[ceil(min(gap, FURTHEST))])


def threatened_by_guns(play: Play, unit: Unit) -> float:
    """What the enemy's guns within range would cost it, if all could see it."""
    enemies = play.on_table(1 - unit.seat)
    return min(
        play.points(unit), sum(shooting_worth(play, e, unit, play.survey.gap(e, unit)) for e in enemies) / 2
    )
