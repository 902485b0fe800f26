"""What a rule can reach: its bearers, and the enemies, objectives and terrain that are in sight."""

from collections.abc import Iterator
from math import cos, inf, sin, tau
from typing import Final

import numpy as np

from wartable.games.wh40k import sight
from wartable.games.wh40k.abilities.holding import held
from wartable.games.wh40k.ground import kernels
from wartable.games.wh40k.ground.space import MARKER_RADIUS
from wartable.games.wh40k.ground.terrain import Area, Site
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE, Body, Outline, Point, along, bearing

CIRCLE_SIDES: Final = 48
# A spot of ground is looked at as a model of this radius and height would be.
SPOT: Final = 0.3


def bearers(play: Play, unit: Unit, rule: str) -> tuple[Model, ...]:
    return held(play, unit).get(rule, ())


def holders(play: Play, seat: int, rule: str) -> list[Unit]:
    """Those on the table."""
    return play.cached(
        ("holders", seat, rule), lambda: [unit for unit in play.on_table(seat) if rule in held(play, unit)]
    )


def all_bearers(play: Play, seat: int, rule: str) -> list[Model]:
    """The models on the table that have a rule of their own, or that were granted it."""
    return [model for unit in holders(play, seat, rule) for model in bearers(play, unit, rule)]


def around(play: Play, models: tuple[Model, ...], inches: float, seat: int) -> list[Unit]:
    """That seat's units within range of any of these models of one unit."""
    if not models:
        return []
    survey, unit = play.survey, play.unit(models[0].unit)
    near = survey.near(unit, inches, seat)  # the gaps between whole units are already known
    if len(models) == len(play.models(unit)):
        return near
    return [other for other in near if any(survey.within(model, other, inches) for model in models)]


def bearers_near(play: Play, seat: int, rule: str, unit: Unit, inches: float) -> list[Model]:
    survey = play.survey
    return [
        model
        for model in all_bearers(play, seat, rule)
        if survey.within(play.unit(model.unit), unit, inches) and survey.within(model, unit, inches)
    ]


def is_near_a(play: Play, who: Unit | Model, inches: float, phrase: str) -> bool:
    """Of its own side."""
    return any(play.is_a(unit, phrase) for unit in play.survey.near(who, inches, who.seat))


def foes(play: Play, unit: Unit) -> list[Unit]:
    return play.survey.foes(unit)


def visible_enemies(play: Play, unit: Unit, inches: float = inf) -> Iterator[Unit]:
    return (enemy for enemy in play.survey.near(unit, inches, 1 - unit.seat) if sight.sees(play, unit, enemy))


def visible_objectives(play: Play, models: list[Model], inches: float = inf) -> list[Site]:
    def is_seen(site: Site) -> bool:
        marker = tuple(along(site.at, angle, MARKER_RADIUS) for angle in range(0, 360, 90))
        outlines = play.space.outlines(site) or [marker]
        return _sees_any(play, models, [spot for outline in outlines for spot in _spots(outline)])

    return [
        site
        for site in play.layout.sites
        if any(play.space.to_site(model.body, site) <= inches + TOLERANCE for model in models)
        and is_seen(site)
    ]


def visible_terrain(play: Play, unit: Unit, inches: float) -> Iterator[Area]:
    near = (area for area in play.layout.areas if is_near_terrain(play, unit, area, inches))
    return (area for area in near if _sees_any(play, play.models(unit), _spots(area.outline)))


def is_near_terrain(play: Play, unit: Unit, area: Area, inches: float) -> bool:
    if unit.place != "table":
        return False
    left, top, right, bottom, _ = play.space.boxes[play.layout.areas.index(area)].tolist()

    def is_near(body: Body) -> bool:
        least = max(left - body.x, body.x - right, top - body.y, body.y - bottom) - body.radius - body.stretch
        return least <= inches and play.space.to_polygon(body, area.outline) <= inches + TOLERANCE

    return any(is_near(model.body) for model in play.models(unit))


def circle(model: Model, inches: float) -> Outline:
    """The ground that is within a distance of a model."""
    (x, y), radius = model.body.at, model.body.radius + inches
    angles = (tau * n / CIRCLE_SIDES for n in range(CIRCLE_SIDES))
    return tuple((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)


def _spots(outline: Outline) -> list[Point]:
    """Just inside each corner, and inside the middle of each side."""
    centre = (sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline))
    sides = zip(outline, (*outline[1:], outline[0]), strict=True)
    middles = (((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in sides)
    return [along(point, bearing(point, centre), SPOT) for point in (*outline, *middles)]


def _sees_any(play: Play, models: list[Model], spots: list[Point]) -> bool:
    rows = (play.space.row(Body(x, y, 0.0, SPOT, SPOT, 0.0, 0.0)) for x, y in spots)
    targets = np.array([(*row[: kernels.UNIT], -1, row[-1], 0) for row in rows], np.float64)
    traits = np.array([(inf, 0, 1)] * len(spots), np.float64)
    return any(play.survey.look(play.survey.of(models), targets, traits))
