"""What must hold between steps."""

from collections.abc import Iterator
from itertools import combinations

from wartable.games.wh40k import transports
from wartable.games.wh40k.play import Play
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
        if any(min(x, y, width - x, depth - y) < body.radius - 2 * TOLERANCE for x, y in body.spine):
            yield f"{model.id} is off the table"
    for one, other in combinations(standing, 2):
        a, b = one.body, other.body
        if abs(a.x - b.x) < 20 and a.z == b.z and clearance(a, b) < -2 * TOLERANCE:
            yield f"{one.id} overlaps {other.id}"
