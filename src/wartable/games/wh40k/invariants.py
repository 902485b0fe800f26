"""What must hold between steps."""

from collections.abc import Iterator

import numpy as np
import shapely

from wartable.games.wh40k import transports
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model
from wartable.table import TOLERANCE, clearance


def faults(play: Play) -> Iterator[str]:
    for unit in play.state.units:
        models = play.models(unit)
        if bool(models) == (unit.place == "gone"):
            yield f"{unit} is {unit.place}, with {len(models)} models"
        if unit.place == "embarked":
            transport = play.unit(unit.transport)
            if transport.place == "gone" or transports.room(play, transport, []) < 0:
                yield f"{unit} has no place in its transport"
        for model in models:
            most = play.miniature(model).characteristics.wounds
            least = 1 if model.life == "alive" else 0
            if model.life == "dying" or not least <= model.wounds <= most:
                yield f"{model.id} is {model.life}, with {model.wounds} wounds"
    standing = [m for seat in (0, 1) for unit in play.on_table(seat) for m in play.models(unit)]
    for model in standing:
        width, depth = play.layout.size
        body = model.body
        ends = body.spine if body.stretch else [body.at]
        if any(min(x, y, width - x, depth - y) < body.radius - 2 * TOLERANCE for x, y in ends):
            yield f"{model.id} is off the table"
    for one, other in _neighbours(standing):
        if one.body.z == other.body.z and clearance(one.body, other.body) < -2 * TOLERANCE:
            yield f"{one.id} overlaps {other.id}"


def _neighbours(models: list[Model]) -> list[tuple[Model, Model]]:
    """Each pair whose bounding squares meet, in the models' order."""
    bodies = np.array([(m.body.x, m.body.y, m.body.radius + m.body.stretch) for m in models]).reshape(-1, 3)
    x, y, reach = bodies.T
    squares = shapely.box(x - reach, y - reach, x + reach, y + reach)
    pairs = sorted(shapely.STRtree(squares).query(squares).T.tolist())
    return [(models[a], models[b]) for a, b in pairs if a < b]
