"""Where a side's units stand, in the terms that missions use."""

from typing import Final

from wartable.games.wh40k import objectives
from wartable.games.wh40k.missions.regions import regions_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import TOLERANCE, Outline

CLEAR_OF_CENTRE: Final = 6
NEAR_AN_EDGE: Final = 6
HALF_A_LINE: Final = 0.5 / 25.4  # the quarters are parted by lines 1 mm wide (01.04.05)


def fit_units(play: Play, seat: int) -> list[Unit]:
    """Those on the table that are neither AIRCRAFT nor battle-shocked."""
    return [u for u in play.on_table(seat) if not u.shocked and "AIRCRAFT" not in play.keywords(u)]


def is_within(play: Play, unit: Unit, region: Outline, wholly: bool = False) -> bool:
    return unit.place == "table" and play.placement(unit).is_within(region, wholly)


def is_at(play: Play, unit: Unit, place: str) -> bool:
    """In range of an objective, or within a terrain area."""
    return place in objectives.places_of(play, unit)


def is_in_no_mans_land(play: Play, unit: Unit) -> bool:
    """Wholly."""
    return not any(is_within(play, unit, zone) for zone in play.layout.zones)


def to_centre(play: Play, unit: Unit) -> float:
    return play.placement(unit).to_centre


def is_near_centre(play: Play, unit: Unit, inches: float) -> bool:
    return to_centre(play, unit) <= inches + TOLERANCE


def quarters(play: Play, units: list[Unit]) -> int:
    """How many table quarters have one of them wholly inside, and clear of the centre."""
    x, y = regions_of(play.layout).centre
    found = set()
    for unit in units:
        west, north, east, south = play.placement(unit).bounds
        crosses = west - HALF_A_LINE < x < east + HALF_A_LINE or north - HALF_A_LINE < y < south + HALF_A_LINE
        if not crosses and not is_near_centre(play, unit, CLEAR_OF_CENTRE):
            found.add((west > x, north > y))
    return len(found)


def edges(play: Play, unit: Unit) -> set[int]:
    """The table edges that it is near, numbered clockwise from the west, so that opposites differ by 2."""
    width, depth = play.layout.size
    west, north, east, south = play.placement(unit).bounds
    gaps = (west, north, width - east, depth - south)
    return {edge for edge, gap in enumerate(gaps) if gap <= NEAR_AN_EDGE + TOLERANCE}
