"""Where a base can stand."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from wartable.engine.errors import Refusal
from wartable.games.damocles.ground import base, bases_near
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import AREAS, BLOCKERS
from wartable.games.damocles.state import Unit
from wartable.games.damocles.zones import Box, around
from wartable.table import TOLERANCE, Body, Gait, Point, clearance, distance, inches


def why_not_stand(
    play: Play,
    unit: Unit,
    body: Body,
    keep_away: float | None,
    ignoring: Sequence[Unit] = (),
    among: Sequence[tuple[Unit, Body]] = (),
) -> Refusal | None:
    """For a base outside any Position. It must be over `keep_away` from enemies, if that is given.

    A caller that tries many places may find the `bases_near` them all once, and pass those as `among`.
    """
    if not play.table.holds(body):
        return Refusal("move", "The base must stay on the table.")
    for site in play.state.sites:
        if site.kind not in AREAS and clearance(body, site.body) < -TOLERANCE:
            return Refusal(site.kind if site.kind in BLOCKERS else "enter", f"The base would overlap {site}.")
    for other, its in among or bases_near(play, body, max(keep_away or 0.0, 0.0)):
        if other is unit or (ignoring and any(other is each for each in ignoring)):
            continue
        apart = clearance(body, its)
        if apart < -TOLERANCE:
            return Refusal("passing-through", f"The base would overlap {other}.")
        if keep_away is not None and other.seat != unit.seat and apart <= keep_away + TOLERANCE:
            reason = f"That is {inches(apart, 2)} from {other}; it must be over {inches(keep_away)}."
            return Refusal("engagement-range", reason)
    return None


def circles(body: Body, margin: float = 0.0) -> list[Body]:
    """A base as the circles that paths go round."""
    radius = body.radius + margin
    if not body.stretch:
        return [Body(body.x, body.y, 0.0, radius, 0.0)]
    (ax, ay), (bx, by) = body.spine
    count = ceil(4 * body.stretch / body.radius)
    centres = ((ax + (bx - ax) * n / count, ay + (by - ay) * n / count) for n in range(count + 1))
    return [Body(x, y, 0.0, radius, 0.0) for x, y in centres]


def free_spots(
    play: Play, unit: Unit, boxes: Iterable[Box], near: Point, keep_away: float | None, step: float = 0.5
) -> list[Point]:
    """Places in the boxes where its base clears everything whichever way it faces, nearest first."""
    return list(each_point(free_points(play, unit, boxes, near, keep_away, step)))


def each_point(points: NDArray[np.float64]) -> Iterator[Point]:
    """There are thousands, and often only the first is wanted."""
    for batch in (points[:16], points[16:]):
        yield from zip(*batch.T.tolist(), strict=True)


def free_points(
    play: Play, unit: Unit, boxes: Iterable[Box], near: Point, keep_away: float | None, step: float
) -> NDArray[np.float64]:
    """`free_spots`, as rows."""
    radius = unit.body.radius + unit.body.stretch
    solid = [site.body for site in play.state.sites if site.kind not in AREAS]
    for other in (*play.bases(0), *play.bases(1)):
        wary = keep_away is not None and other.seat != unit.seat
        if other is not unit:
            solid += circles(base(play, other), keep_away + 0.1 if wary and keep_away is not None else 0.0)
    grids = [np.empty((0, 2))]
    for box in boxes:
        xs, ys = _lines(box.left, box.right, radius, step), _lines(box.top, box.bottom, radius, step)
        grids.append(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    points = np.concatenate(grids)
    mover = play.space.mover(Body(*near, 0.0, radius, 0.0), Gait(), solid)
    points = points[mover.footings(points) >= 0]
    order = np.argsort(((points - near) ** 2).sum(axis=1), kind="stable")
    return points[order]


def _lines(low: float, high: float, radius: float, step: float) -> list[float]:
    """Evenly spaced, and touching both sides."""
    length = high - low - 2 * radius
    count = max(1, round(length / step))
    return [low + radius + length * n / count for n in range(count + 1)] if length >= -TOLERANCE else []


def nearest_spot(play: Play, unit: Unit, near: Point, keep_away: float | None) -> Point | None:
    """For a unit that the rules put down, and that must go somewhere."""
    if not why_not_stand(play, unit, unit.body.moved(near), keep_away):
        return near
    reach = unit.body.radius + unit.body.stretch + 4
    for box, step in ((around(near, reach), 0.2), (play.table, 0.5)):
        spots = free_spots(play, unit, [box], near, keep_away, step)
        legal = (spot for spot in spots if not why_not_stand(play, unit, unit.body.moved(spot), keep_away))
        if spot := next(legal, None):
            return spot
    return None


def edges_near(play: Play, body: Body) -> tuple[int, ...]:
    """The table edges within 1″: 0 is the left one, and on clockwise."""
    return tuple(n for n, margin in enumerate(play.table.margins(body)) if margin <= play.engagement)


def is_touching(body: Body, point: Point, radius: float) -> bool:
    return distance(body.at, point) <= body.radius + body.stretch + radius + TOLERANCE
