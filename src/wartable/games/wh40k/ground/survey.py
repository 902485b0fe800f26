"""Distances and sight between the units on the table, as they stand."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf

import numpy as np

from wartable.engine.lazy import cached_property
from wartable.games.wh40k.ground.kernels import detours, geometry, sight
from wartable.games.wh40k.ground.kernels import rows as k
from wartable.games.wh40k.ground.placement import Placement
from wartable.games.wh40k.ground.space import Space
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE, Body
from wartable.table.kernels import Floats


class Survey:
    """A unit that is off the table is endlessly far from every other (01.02.04)."""

    def __init__(self, space: Space, standing: Sequence[tuple[Unit, Placement]], smoking: set[str]) -> None:
        self.space = space
        self._units = [unit for unit, _ in standing]
        self._placements = [placement for _, placement in standing]
        self._places = {unit.id: n for n, unit in enumerate(self._units)}
        counts = [len(placement.ids) for placement in self._placements]
        ends = pairwise(accumulate(counts, initial=0))
        self._spans = {id: slice(*span) for id, span in zip(self._places, ends, strict=True)}
        self.rows = np.concatenate([np.empty((0, k.KEEP)), *[each.rows for each in self._placements]])
        self.rows[:, k.UNIT] = np.arange(len(counts)).repeat(counts)
        for id in smoking & self._spans.keys():
            self.rows[self._spans[id], k.SMOKE] = 1

    @cached_property
    def _rows_of(self) -> dict[str, int]:
        return {id: n for n, id in enumerate([id for placement in self._placements for id in placement.ids])}

    @cached_property
    def _all_gaps(self) -> Floats:
        return geometry.unit_gaps(self.rows, len(self._units))

    @cached_property
    def _gaps(self) -> list[list[float]]:
        found: list[list[float]] = self._all_gaps[0].tolist()
        return found

    def _model_gaps(self, one: Unit | Model, other: Unit | Model) -> Floats:
        return geometry.model_gaps(self.of(one), self.of(other))

    def of(self, who: Unit | Model | Sequence[Model]) -> Floats:
        if isinstance(who, Unit):
            return self.rows[self._spans.get(who.id, slice(0))]
        places = [
            self._rows_of[m.id] for m in ([who] if isinstance(who, Model) else who) if m.id in self._rows_of
        ]
        return self.rows[places]

    def posed(self, unit: Unit, bodies: Sequence[Body]) -> Floats:
        """Rows for one of a unit's models, were it standing as each of these."""
        return self.space.rows(bodies, self._places.get(unit.id, -1))

    def gap(self, one: Unit | Model, other: Unit | Model) -> float:
        if isinstance(one, Unit) and isinstance(other, Unit):
            if one.id not in self._places or other.id not in self._places:
                return inf if one is not other else 0.0
            return 0.0 if one is other else self._gaps[self._places[one.id]][self._places[other.id]]
        return float(self._model_gaps(one, other)[0].min(initial=inf))

    def within(self, one: Unit | Model, other: Unit | Model, inches: float) -> bool:
        return self.gap(one, other) <= inches + TOLERANCE

    def near(self, unit: Unit | Model, inches: float, seat: int) -> list[Unit]:
        """That seat's units, which may include its own."""
        if isinstance(unit, Unit) and unit.id in self._places:
            gaps = zip(self._units, self._gaps[self._places[unit.id]], strict=True)
            return [o for o, gap in gaps if o.seat == seat and (gap <= inches + TOLERANCE or o is unit)]
        return [other for other in self._units if other.seat == seat and self.within(unit, other, inches)]

    def foes(self, unit: Unit) -> list[Unit]:
        """The units that it is engaged with."""
        if unit.id not in self._places:
            return []
        return list(self._foes[self._places[unit.id]])

    @cached_property
    def _foes(self) -> list[list[Unit]]:
        found: list[list[Unit]] = [[] for _ in self._units]
        ones, others = (self._all_gaps[1] <= k.ENGAGEMENT + TOLERANCE).nonzero()
        for n, m in zip(ones.tolist(), others.tolist(), strict=True):
            if self._units[n].seat != self._units[m].seat:
                found[n].append(self._units[m])
        return found

    def gaps(self, unit: Unit, other: Unit) -> list[float]:
        """From each of a unit's models that has not been removed."""
        found: list[float] = self._model_gaps(unit, other)[0].tolist()
        return found

    def engaged(self, unit: Unit, other: Unit) -> list[bool]:
        """The same, of whether each is engaged with the other unit."""
        return [gap <= k.ENGAGEMENT + TOLERANCE for gap in self._model_gaps(unit, other)[1].tolist()]

    def is_coherent(self, models: Sequence[Model]) -> bool:
        return detours.coherent(self.space.maze, self.of(models))

    def look(self, eyes: Floats, targets: Floats, traits: Floats, limit: float = inf) -> list[int]:
        space = self.space
        found: list[int] = sight.look(
            space.walls, space.veils, space.boxes, self.rows, eyes, targets, traits, float(limit)
        ).tolist()
        return found
