"""Setting up: the scenario's map and terms, and the terrain rolls."""

from functools import partial
from typing import Final, cast

from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.engine.forms import Pick
from wartable.engine.names import count
from wartable.engine.scene import Item, Label, Scene
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.content import RULES
from wartable.games.damocles.display.briefing import briefing
from wartable.games.damocles.display.scene import _zones
from wartable.games.damocles.display.terrain import feature, river
from wartable.games.damocles.setup import scenery
from wartable.games.damocles.setup.landmarks import landmarks
from wartable.games.damocles.setup.pieces import rate
from wartable.games.damocles.sites import BLOCKERS, KINDS, Kind, name_of, sizes
from wartable.games.damocles.state import with_seat
from wartable.games.damocles.terms import Method
from wartable.table import inches

MOST_SCENERY: Final = 600
OFF_THE_TABLE: Final = (-1.0, -1.0)  # and so outside both zones


def lay_out(play: Play) -> None:
    play.state.sites = tuple(site for _, site in landmarks(play))
    if play.terms.night == "always":
        play.state.night_until = play.house.round_limit


def plan(play: Play) -> Scene:
    items: list[Item] = [*river(play), *(feature(play, site) for site in play.state.sites)]
    items += (zone for seat in (0, 1) for zone in _zones(play, seat))
    return Scene((play.table.right, play.table.bottom), tuple(items))


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    panel = pad.panel("setup", "terms", Label(play.terms.name, "battlefield"))
    panel.note(*(notice.label for notice in briefing(play)))
    if play.setup.unlisted is not None:
        panel.note(Label("The table is sized as if both armies were like yours", "battlefield", tone="warn"))
    if play.terms.night == "rolled":
        faces = [Pick(str(face), str(face)) for face in range(1, 7)]
        label = Label("Night lasts to round (a d6)", "night")
        panel.one_of("night", label, str(state.night_until), faces, partial(_set_night, play))
        if state.round >= 0 and state.night_until < 0:
            owed = pad.panel("owed", "nightfall", Label("Roll a d6: night lasts to that round", "night"))
            owed.one_of("night", Label("The die"), "", faces, partial(_set_night, play))
    if state.round >= 0:
        return
    # `state.purchase` counts those that have been opened.
    if state.purchase < len(play.terms.terrain):
        method = play.terms.terrain[state.purchase].method
        label = Label(f"Start the terrain: {RULES[method].name}", method)
        panel.press(f"open-{state.purchase}", label, partial(_open, play), primary=not any(state.scenery))
    if state.purchase:
        method = play.terms.terrain[state.purchase - 1].method
        for seat in (0, 1):
            if scenery._BUYER.get(method, seat) == seat:
                _terrain(pad.panel("setup", f"terrain-{seat}", play.side(seat), seat), play, seat, method)


def _set_night(play: Play, face: str) -> None:
    play.state.night_until = int(face)


def _open(play: Play) -> Flow[None]:
    yield from scenery._open(play, play.terms.terrain[play.state.purchase])
    play.state.purchase += 1
    play.state.drawn = (None, None)


def _terrain(panel: Filling, play: Play, seat: int, method: Method) -> None:
    state = play.state
    points, kind = state.scenery[seat], state.drawn[seat]
    placed = [name_of(each) for owner, each in state.pieces if owner == seat]
    if state.turn == seat and points:
        panel.note(Label("Places next", method, tone="good"))
    if placed:
        panel.note(Label(f"Placed: {', '.join(placed)}", "terrain-placement"))
    label = Label("Scenery points", method)
    panel.dial("points", label, points, (0, MOST_SCENERY), partial(_set_points, play, seat))
    if not points:
        return
    is_rolled = method not in scenery._BUYER
    if is_rolled:
        panel.press("roll", Label("Roll for a piece", "terrain-roll"), partial(_roll, play, seat))
    picks = [
        Pick(each, f"{face}: {name_of(each)}" if is_rolled else name_of(each), rule=each)
        for face, each in enumerate(KINDS[: _sides(play)] if is_rolled else KINDS, 1)
        if _may_place(play, seat, each)
    ]
    label = Label(f"Or your own d{_sides(play)}" if is_rolled else "Buy", "terrain-roll")
    panel.one_of("kind", label, kind or "", picks, lambda picked: _draw(play, seat, cast(Kind, picked)))
    if kind:
        _placings(panel, play, seat, method, kind)


def _placings(panel: Filling, play: Play, seat: int, method: Method, kind: Kind) -> None:
    home, away = (rate(play, method, seat, at) for at in (play.zones[seat][0].centre, OFF_THE_TABLE))
    places = {home: ""} if home == away else {home: " in your zone", away: " outside it"}
    costs = [
        (rooms, times, play.house.terrain[kind].cost * rooms * times)
        for rooms in sizes(kind)
        for times in places
    ]
    affordable = [each for each in costs if each[2] <= play.state.scenery[seat]]
    for rooms, times, cost in affordable:
        text = f"{name_of(kind)}, {inches(play.house.terrain_widths[rooms - 1])}{places[times]}: {cost} scp"
        place = partial(_place, play, seat, kind, cost)
        panel.press(f"place-{kind}-{rooms}-{times}", Label(text, kind), place, primary=True)
    if method == "disputed-land" and KINDS.index(kind) < scenery.REROLL_UP_TO:
        panel.note(Label("You may roll again, once", "terrain-reroll"))
    if not affordable and method not in scenery._BUYER:
        text = f"Too dear: lose {count(play.state.scenery[seat], 'point')}"
        panel.press("forfeit", Label(text, "terrain-roll"), partial(_set_points, play, seat, 0))


def _sides(play: Play) -> int:
    return len(KINDS) // 2 if play.house.beginners_terrain else len(KINDS)


def _may_place(play: Play, seat: int, kind: Kind) -> bool:
    blockers = sum(owner == seat and each in BLOCKERS for owner, each in play.state.pieces)
    return kind not in BLOCKERS or blockers < play.setup.size


def _roll(play: Play, seat: int) -> Flow[None]:
    while True:
        (face,) = yield from roll(seat, "terrain-roll", "The terrain roll", sides=_sides(play))
        kind = KINDS[face - 1]
        text = "{} rolls for terrain: {}."
        play.report("terrain-roll", text, play.side(seat), name_of(kind), seat=seat, dice=(Die(face),))
        if _may_place(play, seat, kind):
            return _draw(play, seat, kind)
        play.report("blockers", "It has placed all the Blockers that it may, and rolls again.", seat=seat)


def _draw(play: Play, seat: int, kind: Kind | None) -> None:
    first, second = play.state.drawn
    play.state.drawn = (first, kind) if seat else (kind, second)


def _set_points(play: Play, seat: int, points: int) -> None:
    play.state.scenery = with_seat(play.state.scenery, seat, points)
    if not play.state.scenery[play.state.turn or 0]:
        play.state.turn = 1 - (play.state.turn or 0)


def _place(play: Play, seat: int, kind: Kind, cost: int) -> None:
    play.state.pieces += ((seat, kind),)
    play.state.turn = 1 - seat
    _draw(play, seat, None)
    _set_points(play, seat, play.state.scenery[seat] - cost)
