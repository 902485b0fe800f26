"""Places that a side's missions make it worth standing in this turn, apart from holding objectives."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Final

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from wartable.games.wh40k.missions.positions import NEAR_AN_EDGE, fit_units
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.scoring import missions_of, room
from wartable.games.wh40k.missions.tasks import TASKS, has_task, open_places
from wartable.games.wh40k.missions.valuing import task_worth
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import Point, distance

ELBOW_ROOM: Final = 4.0  # a squad this far inside a region is wholly within it
SPOT: Final = 1.5
QUARTER_OFFSET: Final = 12.0


class Errand(Struct, frozen=True):
    """One unit with its middle within `radius` of `point` earns about `vp` from the mission `rule`.

    An errand is listed whether or not a unit is already there.
    """

    point: Point
    radius: float
    vp: float
    rule: str
    unit: str = ""  # the only one that can run it
    action: str = ""  # what it must start there, so it must not advance or fall back


def errands(play: Play, seat: int) -> list[Errand]:
    def work_out() -> list[Errand]:
        now = Reckoning.of(play, seat)
        missions = [rule for rule in missions_of(play.state.sides[seat]) if room(play, seat, rule)]
        found = [errand for rule in missions if rule in _PLACES for errand in _PLACES[rule](now, rule)]
        return found + [errand for errand in _actions(now) if errand.rule in missions]

    return play.cached(("errands", seat), work_out)


def _at(now: Reckoning, place: str, vp: float, rule: str, unit: str = "", action: str = "") -> Errand:
    return Errand(now.regions.middles[place], max(SPOT, now.regions.radii[place]), vp, rule, unit, action)


def _actions(now: Reckoning) -> Iterator[Errand]:
    play, side = now.play, now.play.state.sides[now.seat]
    for rule, task in TASKS.items():
        if has_task(rule, play, now.seat) and not task.sight and (units := play.units(now.seat)):
            mission = next(each for each in task.missions if each in missions_of(side))
            for place in open_places(now, rule):
                if vp := task_worth(now, rule, units[0], place):
                    yield _at(now, place, vp, mission, action=rule)


def _nearest(now: Reckoning, region: BaseGeometry, units: list[Unit], most: int) -> list[Point]:
    """The points of a region that units are nearest to, each with room for a unit of its own."""
    if region.is_empty:
        return []
    starts = [shapely.Point(middle(now.play, unit)) for unit in units]
    found: list[Point] = []
    for start in sorted(starts, key=region.distance):
        point = nearest_points(region, start)[0]
        if len(found) < most and all(distance((point.x, point.y), other) > ELBOW_ROOM for other in found):
            found.append((point.x, point.y))
    return found


def _quarters(now: Reckoning, rule: str) -> Iterator[Errand]:
    x, y = now.regions.centre
    vp = missions_of(now.play.state.sides[now.seat])[rule][1].vp / 3
    for dx, dy in product((-QUARTER_OFFSET, QUARTER_OFFSET), repeat=2):
        yield Errand((x + dx, y + dy), QUARTER_OFFSET - ELBOW_ROOM - 1, vp, rule)


def _centre(now: Reckoning, rule: str) -> Iterator[Errand]:
    yield Errand(now.regions.centre, 3.0, 4.0, rule)


def _enemy_zone(now: Reckoning, rule: str) -> Iterator[Errand]:
    zone = now.regions.zones[now.enemy_half].buffer(-ELBOW_ROOM)
    points = _nearest(now, zone, fit_units(now.play, now.seat), 2)
    for point, vp in zip(points, (3.0, 2.0), strict=False):
        yield Errand(point, SPOT, vp, rule)


def _no_mans_land(now: Reckoning, rule: str) -> Iterator[Errand]:
    middle_ground = now.regions.no_mans_land.buffer(-ELBOW_ROOM)
    for point in _nearest(now, middle_ground, fit_units(now.play, now.seat), 4):
        yield Errand(point, SPOT, 1.0, rule)


def _flanks(now: Reckoning, rule: str) -> Iterator[Errand]:
    """The nearest edge outside the side's territory, and the edge opposite."""
    regions, units = now.regions, fit_units(now.play, now.seat)
    width, depth = now.play.layout.size
    rim = regions.table.difference(regions.table.buffer(SPOT - NEAR_AN_EDGE))
    abroad = rim.difference(regions.territories[now.half].buffer(ELBOW_ROOM))
    for x, y in _nearest(now, abroad, units, 1):
        yield Errand((x, y), SPOT, 3.0, rule)
        is_east_or_west = min(x, width - x) < min(y, depth - y)
        ends = (
            [(width - x, 0), (width - x, depth)] if is_east_or_west else [(0, depth - y), (width, depth - y)]
        )
        for point in _nearest(now, shapely.LineString(ends), units, 1):
            yield Errand(point, SPOT, 2.0, rule)


def _beacon(now: Reckoning, rule: str) -> Iterator[Errand]:
    regions = now.regions
    for token in now.named(rule):
        unit = now.play.unit(token.on)
        for region, vp in ((regions.zones[now.half], 3.0), (regions.territories[now.half], 5.0)):
            outside = regions.table.difference(region.buffer(ELBOW_ROOM))
            for point in _nearest(now, outside, [unit], 1) if unit.place == "table" else ():
                yield Errand(point, SPOT, vp, rule, unit.id)


def _guard_posts(now: Reckoning, rule: str) -> Iterator[Errand]:
    return (_at(now, token.note, 2.0, rule, token.on) for token in now.named(rule))


def _altars(now: Reckoning, rule: str) -> Iterator[Errand]:
    sites = [site for site in now.play.layout.sites if site.home != now.half and site.id not in now.marked]
    return (_at(now, site.id, 3.0, rule, token.on) for token in now.named(rule) for site in sites)


def _last_marker(now: Reckoning, rule: str) -> Iterator[Errand]:
    if len(now.relics) == 1:
        yield _at(now, now.relics[0], 4.0, rule)


def _enemy_markers(now: Reckoning, rule: str) -> Iterator[Errand]:
    places = dict.fromkeys(now.markers(now.enemy))
    return (_at(now, place, 5 / len(places), rule) for place in places)


_PLACES: Final[dict[str, Callable[[Reckoning, str], Iterator[Errand]]]] = {
    "reconnaissance-sweep": _quarters,
    "engage-on-all-fronts": _quarters,
    "centre-ground": _centre,
    "behind-enemy-lines": _enemy_zone,
    "display-of-might": _no_mans_land,
    "outflank": _flanks,
    "beacon": _beacon,
    "burden-of-trust": _guard_posts,
    "consecrate": _altars,
    "locate-and-deny": _last_marker,
    "extract-relic": _last_marker,
    "surveil-the-foe": _enemy_markers,
}
