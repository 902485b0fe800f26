"""Setting up: dispositions, the battlefield, roles, secondaries and the Plague."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Final

from wartable.engine.companion import sides
from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.flow import Flow
from wartable.engine.forms import Pick
from wartable.engine.scene import Item, Label, Marker, Scene, Zone
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.catalogue.layouts import TABLE, layout, layout_ids
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.display.scene import _terrain
from wartable.games.wh40k.factions.death_guard.gift import CHOSEN, GIFT, PLAGUES
from wartable.games.wh40k.house import HOME_MADE, _layouts
from wartable.games.wh40k.missions.choosing import TACTICAL, _draw_layout, _twisted, primary_for
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.state import Side

_FIXED: Final = {
    "+".join(pair): pair for pair in combinations((id for id, card in SECONDARIES.items() if card.fixed), 2)
}
MARKER_RADIUS: Final = 0.9


def begin(play: Play) -> None:
    """Each side starts with its list's own disposition, and Tactical missions."""
    terms = play.setup.terms
    for side, army in zip(play.state.sides, play.setup.armies, strict=True):
        agreed = terms.dispositions[side.seat] if terms.dispositions else ""
        side.disposition = agreed or army.disposition or _dispositions(play, side.seat)[0].value
        _choose_secondaries(side, TACTICAL)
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
    for side in play.state.sides:
        _side(pad.panel("setup", f"mission-{side.seat}", play.side(side.seat), side.seat), play, side)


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


def _dispositions(play: Play, seat: int) -> list[Pick]:
    allowed = play.setup.armies[seat].dispositions
    return [Pick(id, name) for name, id in dispositions().items() if id in allowed or not allowed]


def _side(panel: Filling, play: Play, side: Side) -> None:
    state = play.state
    if side.primary:
        panel.note(Label(f"Primary: {RULES[side.primary].name}", side.primary))
    elif play.setup.terms.twist not in ("mirrored-world", "scrambled-communications"):
        primary = primary_for(side.disposition, state.sides[1 - side.seat].disposition)
        panel.note(Label(f"Primary: {RULES[primary].name}", primary))
    if not state.round:
        label = Label("Force Disposition", "force-disposition")
        choose = partial(setattr, side, "disposition")
        panel.one_of("disposition", label, side.disposition, _dispositions(play, side.seat), choose)
        picks = [Pick(TACTICAL, "Tactical")]
        picks += (Pick(id, " and ".join(RULES[c].name for c in pair), "Fixed") for id, pair in _FIXED.items())
        label = Label("Secondaries", "secondary-missions")
        chosen = "+".join(side.hand) or TACTICAL
        panel.one_of("secondaries", label, chosen, picks, partial(_choose_secondaries, side))
    if GIFT in play.setup.armies[side.seat].rules:
        picks = [Pick(id, RULES[id].name, rule=id) for id in PLAGUES]
        panel.one_of(
            "plague", Label("Plague", GIFT, "plague"), plague_of(side), picks, partial(_infect, side)
        )


def plague_of(side: Side) -> str:
    return next((plague for plague in PLAGUES if CHOSEN + plague in side.rules), "")


def _infect(side: Side, plague: str) -> None:
    side.rules = (CHOSEN + plague,)


def _choose_secondaries(side: Side, choice: str) -> None:
    side.hand = _FIXED.get(choice, ())
    side.fixed = bool(side.hand)
    side.deck = () if side.fixed else tuple(sorted(SECONDARIES))


def settle_primaries(play: Play) -> Flow[None]:
    """As the battle begins."""
    first, second = (side.disposition for side in play.state.sides)
    primaries = yield from _twisted(play, primary_for(first, second), primary_for(second, first))
    for side, primary in zip(play.state.sides, primaries, strict=True):
        side.primary = primary
        text = "The mission of {} is {}."
        play.report(primary, text, play.side(side.seat), RULES[primary].name, seat=side.seat)
