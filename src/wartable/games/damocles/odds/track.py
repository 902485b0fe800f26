"""The states that a unit's W can fall through, and the critical damage rolls on the way."""

from typing import Final

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wartable.games.damocles.fighters import Fighter, condition_at, quarters_lost
from wartable.games.damocles.odds.wounds import Chances

Whole = NDArray[np.intp]
# W left, and the models that share it evenly. Models that are not large count as one pool.
State = tuple[int, int]
# Each way that a state can go: the wounds that it takes, the state that it reaches, and the chance.
Ways = tuple[Whole, Whole, Chances]

GONE: Final = 0  # the index of the state with no W


class Criticals(Struct, frozen=True):
    extra: int = 0  # rolls at each threshold
    unsaved: float = 1.0

    def kills(self, rolls: int) -> float:
        return 1 - (1 - self.unsaved / 6) ** (rolls + self.extra)


class Track:
    """States are indexed from the fewest W to the most, so the unit starts in the last."""

    def __init__(self, unit: Fighter) -> None:
        self._profile = profile = unit.profile
        sharing = min(profile.models * unit.groups, unit.wounds) if profile.is_large else 1
        self._steps: dict[State, tuple[State, int, State]] = {}
        waiting = [(unit.wounds, sharing)]
        while waiting:
            if (state := waiting.pop())[0] and state not in self._steps:
                hurt, rolls, killed = self._steps[state] = self._step(state)
                waiting += [hurt, killed] if rolls else [hurt]
        self._index = {state: n for n, state in enumerate([(0, 0), *sorted(self._steps)])}
        self.size = len(self._index)
        self.wounds: Whole = np.array([wounds for wounds, _ in self._index])
        self.conditions: Whole = np.array([condition_at(w, unit.most_wounds) for w, _ in self._index])
        self._ways: dict[Criticals, list[Ways]] = {}

    def after(self, starts: Whole, dealt: Chances, criticals: Criticals) -> Chances:
        """A row for each of `starts`: the chance of ending in each state."""
        if criticals not in self._ways:
            self._ways[criticals] = self._walk(criticals)
        at_least = dealt[::-1].cumsum()[::-1]
        rows = np.zeros((len(starts), self.size))
        for row, start in zip(rows, starts, strict=True):
            taken, ends, chance = self._ways[criticals][start]
            row += np.bincount(
                ends, chance * np.where(ends == GONE, at_least[taken], dealt[taken]), self.size
            )
        return rows

    def _step(self, state: State) -> tuple[State, int, State]:
        """One wound on the fittest model: the next state, its critical rolls, and the state if it dies."""
        wounds, models = state
        fittest, full = -(-wounds // models), self._profile.wounds
        killed = (wounds - fittest, models - 1)
        if fittest == 1:
            return killed, 0, killed
        quarters = quarters_lost(fittest - 1, full)
        crosses = self._profile.is_large and quarters > quarters_lost(fittest, full)
        return (wounds - 1, models), quarters * crosses, killed

    def _walk(self, criticals: Criticals) -> list[Ways]:
        ways: list[Ways] = []
        for state, index in self._index.items():
            parts: list[Ways] = [(np.array([0]), np.array([index]), np.ones(1))]
            if index != GONE:
                hurt, rolls, killed = self._steps[state]
                dies = criticals.kills(rolls) if rolls else 0.0
                for following, share in ((hurt, 1 - dies), (killed, dies)):
                    if share:
                        taken, ends, chance = ways[self._index[following]]
                        parts.append((taken + 1, ends, chance * share))
            taken, ends, chance = (np.concatenate(column) for column in zip(*parts, strict=True))
            if len(parts) > 2:
                keys, merged = np.unique(taken * self.size + ends, return_inverse=True)
                taken, ends = np.divmod(keys, self.size)
                chance = np.bincount(merged, chance).astype(float)
            ways.append((taken, ends, chance))
        return ways
