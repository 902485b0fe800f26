"""Setting up: a plan of the table, and who goes first."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from wartable.engine.companion import sides
from wartable.engine.companion_panels import Pad
from wartable.engine.flow import Flow, roll
from wartable.engine.rolloff import roll_off
from wartable.engine.scene import Item, Label, Scene, Zone
from wartable.games.deadgods import tables
from wartable.games.deadgods.companion.state import Play
from wartable.games.deadgods.deployment import DEPTH
from wartable.games.deadgods.features import feature, relic_marker
from wartable.games.deadgods.state import Relic
from wartable.table import Point, inches

LAYOUTS: Final = 10_000  # the seeds that a roll chooses among


def relics_at(points: Iterable[Point]) -> tuple[Relic, ...]:
    return tuple(Relic(f"relic-{n}", x, y, 0.0) for n, (x, y) in enumerate(points, 1))


def plan(play: Play) -> Scene:
    items: list[Item] = [*map(feature, play.state.terrain), *map(relic_marker, play.state.relics)]
    for seat in (0, 1):
        zone = play.home(seat).zone(DEPTH)
        items.append(Zone(f"zone-{seat}", "area", zone, Label(play.side(seat), "deployment"), seat))
    return Scene((float(play.setup.size), float(play.setup.size)), tuple(items))


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    panel = pad.panel("setup", "table", Label("The table", "terrain"))
    corner = "corner" if play.home(0).corner else "edge"
    panel.note(
        Label("Use this plan, or take turns to place terrain", "terrain"),
        Label("Five relics, one at the centre", "relic-placement", "relic"),
        Label(f"Deploy within {inches(DEPTH)} of your {corner}", "deployment"),
    )
    if state.round:
        return
    panel.press("lay-out", Label("Roll another table", "terrain"), partial(_lay_out, play))
    panel = pad.panel("setup", "initiative", Label("Initiative", "initiative"))
    panel.one_of("first", Label("Goes first"), str(state.last_to_activate), sides(play), partial(_lead, play))
    panel.press("roll", Label("Roll off for us"), partial(_roll_off, play))


def _lay_out(play: Play) -> Flow[None]:
    (seed,) = yield from roll(0, "terrain", "The table is laid out", sides=LAYOUTS)
    play.state.terrain, relics = tables.generate(play.setup.size, seed)
    play.state.relics = relics_at(relics)


def _lead(play: Play, seat: str) -> None:
    play.state.last_to_activate = int(seat)


def _roll_off(play: Play) -> Flow[None]:
    play.state.last_to_activate = yield from roll_off(play, "initiative", "has the initiative")
