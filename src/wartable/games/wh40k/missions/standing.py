"""Missions, as the screen shows them."""

from collections import Counter
from typing import Final

from wartable.engine.scene import Label, Marker
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.missions.regions import regions_of
from wartable.games.wh40k.missions.scoring import earned, missions_of, room
from wartable.games.wh40k.missions.tasks import foreseen
from wartable.games.wh40k.missions.tokens import name_of
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Token
from wartable.table import Point, along

RADIUS: Final = 0.5
SPREAD: Final = 1.6  # tokens stand in a ring round their place, clear of an objective's own marker
_ON_UNITS: Final = {
    "punishment": "Condemned",
    "consecrate": "May consecrate",
    "beacon": "Beacon",
    "burden-of-trust": "Guard",
}


def standing(play: Play, seat: int) -> list[Label]:
    """The primary and each card, with what it has named and what it would score if the turn ended now."""
    missions = missions_of(play.state.sides[seat])
    if not (missions and play.state.round):
        return [Label(RULES[rule].name, rule, count=0) for rule in missions]
    now = foreseen(play, seat)
    labels = []
    for rule in missions:
        points = min(sum(vp for _, vp in earned(now, rule, "turn")), room(play, seat, rule))
        named = ", ".join(_named(play, token) for token in now.named(rule))
        text = f"{RULES[rule].name}: {named}" if named else RULES[rule].name
        labels.append(Label(text, rule, tone="good" if points else "plain", count=points))
    return labels


def _named(play: Play, token: Token) -> str:
    name = name_of(play, token.on)
    return f"{name} at {name_of(play, token.note)}" if token.note else name


def markers(play: Play) -> list[Marker]:
    """Operation markers, and a token by each objective or unit on the table that a mission has named."""
    found = []
    stacked = Counter[str]()
    for token in play.state.tokens:
        if point := _point_of(play, token):
            place = stacked[token.on]
            stacked[token.on] += 1
            x, y = along(point, 45 * place - 90, SPREAD)
            label = Label(f"{_title(play, token)} ({play.side(token.seat)})", token.rule, "action")
            found.append(Marker(f"token-{token.on}-{place}", label, round(x, 2), round(y, 2), 0.0, RADIUS))
    return found


def _title(play: Play, token: Token) -> str:
    if token.marker:
        return f"{RULES[token.rule].name} marker"
    title = _ON_UNITS.get(token.rule, RULES[token.rule].name)
    return f"{title} of {name_of(play, token.note)}" if token.note else title


def _point_of(play: Play, token: Token) -> Point | None:
    middles = regions_of(play.layout).middles
    if token.on in middles:
        return middles[token.on]
    unit = play.unit(token.on)
    return middle(play, unit) if unit.place == "table" else None
