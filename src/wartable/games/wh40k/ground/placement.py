"""Where one unit's models stand."""

from functools import reduce
from math import hypot
from operator import or_

from wartable.engine.lazy import cached_property
from wartable.games.wh40k.ground.space import Space
from wartable.games.wh40k.ground.terrain import Site
from wartable.table import Body, Outline
from wartable.table.kernels import Floats


class Placement:
    """It holds nothing of a state, so it serves from step to step until one of them moves or is removed."""

    def __init__(self, space: Space, bodies: dict[str, Body]) -> None:
        self._space, self.ids, self._bodies = space, list(bodies), list(bodies.values())
        self.areas = [space.areas_of(body) for body in self._bodies]
        self._within: dict[tuple[Outline, bool], bool] = {}

    @cached_property
    def rows(self) -> Floats:
        """UNIT and SMOKE are left for a survey to fill in."""
        return self._space.rows(self._bodies, -1)

    @cached_property
    def on_sites(self) -> dict[str, list[str]]:
        """The objectives that it is in range of, each with the ids of the models that are."""
        found = {site.id: self._in_range(site) for site in self._space.layout.sites}
        return {site: ids for site, ids in found.items() if ids}

    def _in_range(self, site: Site) -> list[str]:
        if bits := self._space.site_bits[site.id]:
            return [id for id, areas in zip(self.ids, self.areas, strict=True) if areas & bits]
        models = zip(self.ids, self._bodies, strict=True)
        return [id for id, body in models if self._space.in_range(body, site)]

    @cached_property
    def places(self) -> tuple[str, ...]:
        """The terrain areas that it is within, and then those objectives."""
        bits = reduce(or_, self.areas, 0)
        return (*[id for id, bit in self._space.bits.items() if bits & bit], *self.on_sites)

    def is_within(self, region: Outline, wholly: bool) -> bool:
        if (found := self._within.get((region, wholly))) is None:
            each = (self._space.within(body, region, wholly) for body in self._bodies)
            found = self._within[region, wholly] = all(each) if wholly else any(each)
        return found

    @cached_property
    def to_centre(self) -> float:
        """Of the table."""
        centre = (self._space.width / 2, self._space.depth / 2)
        return min(hypot(self._space.to_point(body, centre), body.z) for body in self._bodies)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The west, north, east and south limits of its bases."""
        ends = [(x, y, body.radius) for body in self._bodies for x, y in body.spine]
        return (
            min(x - radius for x, _, radius in ends),
            min(y - radius for _, y, radius in ends),
            max(x + radius for x, _, radius in ends),
            max(y + radius for _, y, radius in ends),
        )
