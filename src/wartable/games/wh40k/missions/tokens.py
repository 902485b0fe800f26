"""Putting operation markers and other tokens down, and taking them away."""

from wartable.engine.names import count
from wartable.games.wh40k.missions.regions import regions_of
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Token, Unit
from wartable.table import distance


def name_of(play: Play, id: str) -> str:
    """Of an objective, a terrain area or a unit."""
    return regions_of(play.layout).names.get(id) or play.unit(id).name


def to_place(play: Play, unit: Unit, place: str) -> float:
    """Roughly: from the middle of each."""
    return distance(middle(play, unit), regions_of(play.layout).middles[place])


def put_marker(play: Play, rule: str, seat: int, place: str) -> None:
    play.state.tokens += (Token(rule, seat, place, marker=True),)
    play.changed()
    play.cited.append("operation-markers")
    play.report(rule, "{} puts a marker on {}.", play.side(seat), name_of(play, place), seat=seat)


def remove_markers(play: Play, rule: str, unit: Unit, markers: list[Token]) -> None:
    """They are all in one place."""
    play.state.tokens = tuple(token for token in play.state.tokens if token not in markers)
    play.changed()
    place = name_of(play, markers[0].on)
    play.report(rule, "{} removes {} from {}.", unit, count(len(markers), "marker"), place, seat=unit.seat)


def name(play: Play, rule: str, seat: int, on: str, note: str = "") -> None:
    play.state.tokens += (Token(rule, seat, on, note),)
    play.changed()


def forget(play: Play, rule: str, seat: int, on: str | None = None) -> None:
    """What a side has named for a mission. Its markers stay."""
    play.state.tokens = tuple(
        token
        for token in play.state.tokens
        if token.marker or token.rule != rule or token.seat != seat or on not in (None, token.on)
    )
    play.changed()
