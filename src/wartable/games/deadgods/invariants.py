"""What is true of every state. Records are checked against this as they load."""

from collections.abc import Iterator

import shapely

from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.scene import scene
from wartable.games.deadgods.state import RELICS
from wartable.games.deadgods.travel import NO_FOOTING, mover_for
from wartable.table import Footing, Outline


def faults(play: Play) -> Iterator[str]:
    state = play.state
    if not all(_is_convex(part.outline) for piece in state.terrain for part in piece.parts):
        yield "A piece of terrain has an impossible shape."
        return  # nothing can be measured on such a table
    members = [(seat, member) for seat in (0, 1) for member in play.setup.warcults[seat].members]
    if [(m.seat, m.member) for m in state.models] != members or len({m.id for m in state.models}) < len(
        members
    ):
        yield "The models are not those of the two warcults."
    if state.phase in ("deployment", "initiative", "battle") and state.homes is None:
        yield "The sides have no home edges."
    if state.phase == "battle" and state.turn is None:
        yield "It is nobody's turn."
    waiting = [model for model in state.models if model.where == "reserve"]
    if (state.phase in ("initiative", "battle")) == bool(waiting):
        yield "The models deployed do not fit the phase."
    relics = [relic.id for relic in state.relics] + [m.relic for m in state.models if m.relic]
    placed = state.phase not in ("terrain", "relics")
    if len(set(relics)) < len(relics) or len(relics) > (RELICS if placed else RELICS - 1):
        yield "There are too many relics."
    if state.phase == "relics" and (state.turn is None) == bool(relics):
        yield "The central relic is out of turn."
    for model in state.models:
        if model.relic and model.where != "table":
            yield f"{model} holds a relic off the table."
        if not set(play.rules(model)) <= set(ABILITIES.rules):
            yield f"{model} has an unknown special rule."
    for model in play.on_table():
        footing = mover_for(play, model).footing(model.at)
        if isinstance(footing, Footing):
            yield f"{model}: {NO_FOOTING[footing]}"
        elif footing != model.z:
            yield f"{model} is not standing on the ground."
    if len({item.id for item in scene(play).items}) < len(scene(play).items):
        yield "Two things on the table share an id."


def _is_convex(outline: Outline) -> bool:
    shape = shapely.Polygon(outline)
    return len(set(outline)) == len(outline) and shape.area > 0.999 * shape.convex_hull.area
