"""The way round the terrain to somewhere that is several moves off."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from wartable.games.damocles.ground import crosses
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import AREAS, Site
from wartable.games.damocles.situation import ignores
from wartable.games.damocles.state import Unit
from wartable.table import Body, Gait, Path, Point, along, clearance, distance, toward

DETOUR: Final = 1.4  # how much longer a way may be, to keep off dangerous ground


class Road(NamedTuple):
    heading: Point  # walking straight at this keeps to the road for one move
    is_dangerous: bool = False


def road(play: Play, unit: Unit, goal: Point, move: float) -> Road:
    """Units are left out of it, as they will have moved. No tray is fast enough to cross a Position."""
    body = Body(*unit.at, 0.0, unit.body.radius, 0.0)
    others = [s for s in play.state.sites if s.id != unit.site and distance(s.at, goal) > s.radius]
    solid = [site for site in others if site.kind not in AREAS]
    perils = [s for s in others if s.kind == "dangerous-area" and not ignores(play, unit, s.element)]
    if not any(crosses(site.body, body.at, goal, body.radius) for site in solid + perils):
        return Road(goal)
    path, clear_of = _path(play, body, goal, solid), [s for s in perils if clearance(body, s.body) > 0]
    safe = _path(play, body, goal, solid + clear_of) if clear_of else ()
    if safe and _length(body.at, safe) <= DETOUR * _length(body.at, path):
        return Road(_heading(body.at, safe, move))
    return Road(_heading(body.at, path, move) if path else goal, bool(perils))


def _path(play: Play, body: Body, goal: Point, walls: Sequence[Site]) -> Path:
    """To the goal, or to beside it, as there may be no room on the spot."""
    near = [goal, *(along(goal, angle, body.radius + 1) for angle in range(0, 360, 45))]
    return play.space.mover(body, Gait(), (), [site.body for site in walls]).route(near)


def _length(start: Point, path: Path) -> float:
    return sum(distance(a, b) for a, b in pairwise((start, *path)))


def _heading(start: Point, path: Path, move: float) -> Point:
    left = move + 1
    for a, b in pairwise((start, *path)):
        if distance(a, b) >= left:
            return toward(a, b, left)
        left -= distance(a, b)
    return path[-1]
