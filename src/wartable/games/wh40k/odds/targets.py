"""A unit's possible states: how many wounds its CHARACTERs have lost, and how many its other models have."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Final, TypeVar

import numpy as np
from msgspec import Struct

from wartable.games.wh40k.attacks.defences import Defence, allocation_groups, toughness_of
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.odds.kernels import Floats, Ints

K = TypeVar("K", bound=Hashable)
NO_MARK: Final = -1


class Standing(Struct, frozen=True):
    """What an attack's numbers depend on, with some of the models slain."""

    toughness: int
    keywords: Keywords
    models: int
    character: int  # the place of the first living one among the CHARACTERs, or NO_MARK
    first: Defence
    marked: Defence  # who takes the first save under PRECISION


class _Line:
    """Models that take wounds one after another. Each array has an item for each number of wounds lost."""

    def __init__(self, models: list[Defence], kinds: dict[Defence, int]) -> None:
        self.models = models
        self.slain = np.array([n for n, m in enumerate(models) for _ in range(m.wounds)] + [len(models)])
        self.room = np.array([left for m in models for left in range(m.wounds, 0, -1)] + [0])
        # Dice left over once all are slain count against the last, as waste.
        self.kind = np.array([kinds[m] for m in (*models, *models[-1:])] or [0])[self.slain]


_NOBODY: Final = _Line([], {})


class Target:
    """Only PRECISION can hurt a CHARACTER early.

    Without it one line holds every model, and states are far fewer.
    """

    def __init__(self, models: Sequence[Defence], precise: bool) -> None:
        ordered = [models[n] for tier in allocation_groups(models) for group in tier for n in group]
        kinds = {model: n for n, model in enumerate(dict.fromkeys(ordered))}
        self.kinds, self.models = list(kinds), ordered
        apart = [model for model in ordered if model.character] if precise else []
        self._squad = _Line(ordered[: len(ordered) - len(apart)], kinds)
        self._heroes = _Line(apart, kinds) if apart else _NOBODY
        self._width = len(self._heroes.room)
        self._by_squad, self._by_heroes = np.divmod(
            np.arange(len(self._squad.room) * self._width), self._width
        )
        self.wounds_lost: Ints = self._by_squad + self._by_heroes
        self.slain: Ints = self._squad.slain[self._by_squad] + self._heroes.slain[self._by_heroes]
        self._lines: dict[int, Ints] = {}

    def unhurt(self) -> Floats:
        state = np.zeros(len(self.slain))
        state[0] = 1
        return state

    def line(self, mark: int) -> Ints:
        """Who takes the next wound in each state, while PRECISION has picked the CHARACTER `mark`."""
        if mark not in self._lines:
            squad, heroes, s, h = self._squad, self._heroes, self._by_squad, self._by_heroes
            line = np.array([squad.kind[s], squad.room[s], np.full(len(s), self._width)])
            if heroes.models:
                is_heroes_turn = (heroes.slain[h] == mark) | (squad.room[s] == 0)
                line = np.where(
                    is_heroes_turn, np.array([heroes.kind[h], heroes.room[h], np.ones_like(h)]), line
                )
            self._lines[mark] = np.ascontiguousarray(line)
        return self._lines[mark]

    def character_slain(self, state: Floats) -> float | None:
        """The chance that the first CHARACTER is slain, in a unit that has one and other models."""
        first = next((n for n, model in enumerate(self.models) if model.character), None)
        if first is None or len(self.models) == 1:
            return None
        is_slain = self._heroes.slain[self._by_heroes] > 0 if self._heroes.models else self.slain > first
        return float(state[is_slain].sum())

    def parts(self, state: Floats, key: Callable[[Standing], K]) -> Iterator[tuple[K, Floats]]:
        """Cuts a state where `key` differs, so that each part can be attacked with one set of numbers."""
        if not state[1:].any():
            yield key(self._standing(0, 0)), state
            return
        keys: dict[K, int] = {}
        which = np.array([keys.setdefault(key(standing), len(keys)) for standing in self._standings])[
            self._place
        ]
        for found, n in keys.items():
            if (part := state * (which == n)).any():
                yield found, part

    @cached_property
    def _standings(self) -> list[Standing]:
        squad, heroes = len(self._squad.models), len(self._heroes.models)
        return [self._standing(s, h) for s in range(squad + 1) for h in range(heroes + 1)]

    @cached_property
    def _place(self) -> Ints:
        squad, heroes = self._squad.slain[self._by_squad], self._heroes.slain[self._by_heroes]
        return np.array(squad * (len(self._heroes.models) + 1) + heroes)

    def _standing(self, squad_slain: int, heroes_slain: int) -> Standing:
        living = [*self._squad.models[squad_slain:], *self._heroes.models[heroes_slain:]]
        kinds = dict.fromkeys(living or self.models[-1:])
        mark = heroes_slain if heroes_slain < len(self._heroes.models) else NO_MARK
        keywords = frozenset().union(*(model.keywords for model in kinds))
        first = next(iter(kinds))
        marked = first if mark == NO_MARK else self._heroes.models[mark]
        return Standing(toughness_of(kinds), keywords, len(living), mark, first, marked)
