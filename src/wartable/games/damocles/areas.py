"""Areas and the river: which of them a base or a path is over, and whom they trouble."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from msgspec import Struct

from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import AREAS, Element, Kind
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, Body, Path, Point, clearance, distance, to_segment, toward

RIVER: Final = "river"
_STRIDE: Final = 0.25


class Patch(Struct, frozen=True):
    """An Area that a base is partly over. It is `underfoot` if the centre is over it too."""

    id: str
    kind: Kind
    element: Element
    underfoot: bool


def patches(play: Play, body: Body, path: Path = ()) -> Iterator[Patch]:
    """The Areas that a base is over, where it stands or at any point of a path from there."""
    legs = list(pairwise((body.at, *path))) or [(body.at, body.at)]
    for site in play.state.sites:
        if site.kind in AREAS:
            apart = min(to_segment(site.at, a, b) for a, b in legs) - site.radius
            if apart < body.radius - TOLERANCE or (body.stretch and clearance(body, site.body) < -TOLERANCE):
                yield Patch(site.id, site.kind, site.element, apart < -TOLERANCE)
    if play.river:
        depths = [_depth(play, point) for a, b in legs for point in _strides(play, a, b, body.radius)]
        if depths and max(depths) > TOLERANCE - body.radius:
            yield Patch(RIVER, "dangerous-area", "water", max(depths) > TOLERANCE)


def _strides(play: Play, a: Point, b: Point, radius: float) -> Iterator[Point]:
    assert play.river
    if min(a[1], b[1]) - radius < play.river.bottom and max(a[1], b[1]) + radius > play.river.top:
        yield from (toward(a, b, n * _STRIDE) for n in range(int(distance(a, b) / _STRIDE) + 1))
        yield b


def _depth(play: Play, point: Point) -> float:
    """How far into the river a point is. Terrain placed on the river takes its place."""
    assert play.river
    depth = min(point[1] - play.river.top, play.river.bottom - point[1])
    if depth > 0 and any(distance(point, site.at) < site.radius for site in play.state.sites):
        return -1e9
    return depth


def standing_in(play: Play, unit: Unit) -> list[Patch]:
    if unit.site or not (play.state.sites or play.river):
        return []
    host = play.host(unit)
    return play.cached(("patches", host.id), lambda: list(patches(play, host.body)))
