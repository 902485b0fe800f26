"""Setting up: the battlefield, the roles and the primaries."""

from collections.abc import Callable
from functools import partial
from typing import Final

from wartable.engine.companion import sides
from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.flow import Flow
from wartable.engine.scene import Item, Label, Marker, Scene, Zone
from wartable.games.wh40k.catalogue.layouts import TABLE, layout, layout_ids
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.display.scene import _terrain
from wartable.games.wh40k.house import HOME_MADE, _layouts
from wartable.games.wh40k.missions.choosing import _draw_layout, _twisted, primary_for

MARKER_RADIUS: Final = 0.9


def begin(play: Play) -> None:
    terms = play.setup.terms
    if terms.layout not in ("", HOME_MADE):
        play.state.layout = layout(terms.layout)


def plan(play: Play) -> Scene:
    if not (ground := play.state.layout):
        return Scene(TABLE, ())
    items: list[Item] = list(_terrain(ground))
    for seat in (0, 1):
        label = Label(play.side(seat), "deployment")
        items.append(Zone(f"deployment-{seat}", "area", ground.zones[play.half(seat)], label, seat))
    for site in ground.sites:
        label = Label(f"{site.name} ({site.role})", "objective-control", "objective")
        items.append(Marker(site.id, label, *site.at, 0.0, MARKER_RADIUS, site.name[-1]))
    return Scene(ground.size, tuple(items))


def fill(pad: Pad, play: Play) -> None:
    _battlefield(pad.panel("setup", "field", Label("The battlefield", "battlefield")), play)


def _battlefield(panel: Filling, play: Play) -> None:
    state, terms = play.state, play.setup.terms
    if state.layout:
        panel.note(Label(state.layout.deployment, "battlefield"))
    if terms.twist:
        panel.note(Label(RULES[terms.twist].name, terms.twist, tone="warn"))
    if state.round:
        panel.note(Label(f"{play.side(state.defender)} defends", "attacker-and-defender"))
        return

    def choose_layout(id: str) -> None:
        state.layout = layout(id)

    def seat_of(field: str) -> Callable[[str], None]:
        return lambda seat: setattr(state, field, int(seat))

    panel.press("draw", Label("Draw a battlefield"), partial(_draw_layout, play), primary=not state.layout)
    allowed = layout_ids(*(side.disposition for side in state.sides)) if terms.event else layout_ids()
    picks = [pick for pick in _layouts() if pick.value in allowed]
    chosen = state.layout.id if state.layout else ""
    panel.one_of("layout", Label("Or pick one", "battlefield"), chosen, picks, choose_layout)
    for field, label in (
        ("defender", Label("Defender", "attacker-and-defender")),
        ("first", Label("First turn", "first-turn")),
    ):
        panel.one_of(field, label, str(getattr(state, field)), sides(play), seat_of(field))


def settle_primaries(play: Play) -> Flow[None]:
    """As the battle begins."""
    first, second = (side.disposition for side in play.state.sides)
    primaries = yield from _twisted(play, primary_for(first, second), primary_for(second, first))
    for side, primary in zip(play.state.sides, primaries, strict=True):
        side.primary = primary
        text = "The mission of {} is {}."
        play.report(primary, text, play.side(side.seat), RULES[primary].name, seat=side.seat)
