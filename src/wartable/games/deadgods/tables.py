"""Generates a table. Turned half round it is the same, so neither side is favoured."""

from math import cos, dist, inf, sin, tau
from operator import itemgetter
from random import Random
from typing import Final

from wartable.games.deadgods.content import TERRAIN
from wartable.games.deadgods.homes import SMALL_TABLE
from wartable.games.deadgods.laying_out import RELIC_INSET, SOLID_MARGIN, why_not_relic
from wartable.table import Point, Pose, Terrain, distance

LANE: Final = 1.3  # between pieces, so that a base fits through
TRIES: Final = 200  # a piece that finds no room in this many is left out

# One pair of pieces is drawn from each group, big ones first.
_LARGE: Final = (
    ("tower",),
    ("ruin",),
    ("ruin", "high-wall"),
    ("thicket",),
    ("mire", "thicket"),
    ("high-wall", "tomb"),
    ("low-wall",),
    ("idol", "low-wall"),
)
_SMALL: Final = (
    ("tower", "ruin"),
    ("thicket", "high-wall", "mire"),
    ("low-wall", "tomb"),
    ("low-wall", "high-wall"),
    ("idol",),
)
# Small pieces, for a table where more than one pair found no room.
_SPARE: Final = (("idol",), ("idol",))


def generate(size: int, seed: int) -> tuple[tuple[Terrain, ...], tuple[Point, ...]]:
    """Terrain, and the places of the five relics."""
    random, centre = Random(seed), (size / 2, size / 2)
    relics = [centre]
    while len(relics) < 5:
        spot = _relic_spot(size, random)
        if not why_not_relic(size, relics, spot):
            relics += [spot, _opposite(size, spot)]
    pieces: list[Terrain] = []
    if random.random() < 0.5:
        pieces.append(TERRAIN["dais"].placed("terrain-1", Pose(*centre)))
    # Everything already down, as circles that new pieces keep clear of.
    taken = [(centre, 2.2 if pieces else 0.5), *((spot, -0.4) for spot in relics[1:])]
    groups = _SMALL if size == SMALL_TABLE else _LARGE
    for number, group in enumerate(groups + _SPARE):
        if number >= len(groups) and len(pieces) >= 2 * (len(groups) - 1):
            break
        piece = TERRAIN[random.choice(group)]
        if found := _find_room(size, piece, taken, random):
            pose, circles = found
            for turned in (pose, Pose(*_opposite(size, (pose.x, pose.y)), pose.facing + 180)):
                pieces.append(piece.placed(f"terrain-{len(pieces) + 1}", turned))
            taken += [*circles, *((_opposite(size, at), radius) for at, radius in circles)]
            taken.sort(key=itemgetter(1), reverse=True)  # the biggest are the likeliest to be in the way
    return tuple(pieces), tuple(relics)


Circle = tuple[Point, float]


def _find_room(
    size: int, piece: Terrain, taken: list[Circle], random: Random
) -> tuple[Pose, list[Circle]] | None:
    """The roomiest of a few places that fit, which spreads pieces evenly."""
    length, width = (max(abs(corner[axis]) for corner in piece.corners) for axis in (0, 1))
    # A long piece is three circles in a row, so that it can lie closer to its neighbours.
    offset = max(length - width, 0.0)
    radius = max(distance((max(abs(x) - offset, 0), y), (0, 0)) for x, y in piece.corners)
    radius = max(radius, offset / 2)
    solid = any(part.solid for part in piece.parts)
    margin = radius + (SOLID_MARGIN if solid else 1.5)
    fits: list[tuple[float, Pose, list[Circle]]] = []
    half, across = size / 2, size - margin - margin
    for _ in range(TRIES):
        x, y = margin + across * random.random(), margin + across * random.random()
        turn = random.randrange(24)
        dx, dy = offset * cos(turn * tau / 24), offset * sin(turn * tau / 24)
        if abs(x - half) + abs(dx) > half - margin or abs(y - half) + abs(dy) > half - margin:
            continue
        centres = [(x, y), (x - dx, y - dy), (x + dx, y + dy)] if offset else [(x, y)]
        if not (room := _room(centres, radius, taken)):
            continue
        twin = [(_opposite(size, at), radius) for at in centres]
        if room := min(room, _room(centres, radius, twin)):
            fits.append((room, Pose(x, y, turn * 15), [(at, radius) for at in centres]))
            if len(fits) == 2:
                break
    return max(fits, key=lambda fit: fit[0])[1:] if fits else None


def _room(centres: list[Point], radius: float, others: list[Circle]) -> float:
    """The narrowest gap to the other circles, or 0 as soon as one is under a lane."""
    nearest = inf
    for at in reversed(centres):  # a long piece's ends are the likeliest to meet something
        for other, span in others:
            if (apart := dist(at, other) - span) < nearest:
                if apart - radius < LANE:
                    return 0.0
                nearest = apart
    return nearest - radius


def _relic_spot(size: int, random: Random) -> Point:
    low, high = RELIC_INSET, size - RELIC_INSET
    if size == SMALL_TABLE:  # only the four corners of the allowed square are far enough from the centre
        return (random.choice((low, high)), random.choice((low, high)))
    return (round(random.uniform(low, high), 2), round(random.uniform(low + 4, high - 4), 2))


def _opposite(size: int, at: Point) -> Point:
    return (size - at[0], size - at[1])
