"""The boards, and reading a deck plan. data/boarding-boards.toml has the key to one."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Final, Literal

from msgspec import Struct

from wartable.engine.schema import packaged
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.ground.terrain import Deck, EntryZone, Hatchway, Layout, Site
from wartable.table import Outline, Point, distance, toward

SQUARE: Final = 4.5
JAMB: Final = 0.85  # the bulkhead at each side of a hatchway
CLOSED, OPEN = "#", ":"
_HALVES: Final = {"d": 0, "a": 1}

Line = tuple[Point, Point]


class Board(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    summary: str
    mission: str
    armies: tuple[str, str]
    plan: str


BOARDS: Final = packaged(PACKAGE, "boarding-boards.toml", dict[str, Board])


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def board_layout(id: str) -> Layout:
    return layout_of(id, BOARDS[id].name, BOARDS[id].plan)


@cache
def layout_of(id: str, name: str, plan: str) -> Layout:
    rows = plan.strip().splitlines()
    width, depth = len(rows[0]) // 4 * SQUARE, len(rows) // 2 * SQUARE
    squares = list(_squares(rows))
    entries = tuple(_entries(squares))
    first, second = (next(each.outline for each in entries if each.half == half) for half in (0, 1))
    bulkheads, hatchways = _walls(rows)
    return Layout(
        id=id,
        deployment=name,
        size=(width, depth),
        zones=(first, second),
        territories=(first, second),
        sites=tuple(_site(text, at, (width / 2, depth / 2)) for text, at in squares if text.isupper()),
        deck=Deck(bulkheads, hatchways, entries),
    )


def _squares(rows: list[str]) -> Iterator[tuple[str, Point]]:
    """What is written in each, and its middle."""
    for y, row in enumerate(rows[1::2]):
        for x in range(len(row) // 4):
            if text := row[4 * x + 1 : 4 * x + 4].strip():
                yield text, ((x + 0.5) * SQUARE, (y + 0.5) * SQUARE)


def _site(letter: str, at: Point, centre: Point) -> Site:
    role: Literal["central", "expansion"] = "central" if distance(at, centre) < 0.6 * SQUARE else "expansion"
    return Site(f"marker-{letter.lower()}", f"Marker {letter}", role, at)


def _entries(squares: list[tuple[str, Point]]) -> Iterator[EntryZone]:
    for id in sorted({text for text, _ in squares if text.islower()}):
        xs, ys = zip(*(at for text, at in squares if text == id), strict=True)
        half = SQUARE / 2
        outline = box(min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half)
        yield EntryZone(id, f"Entry Zone {id[1:]}", _HALVES[id[0]], outline)


def _sides(rows: list[str]) -> Iterator[tuple[str, Line]]:
    """The sign on each side of each square, in reading order."""
    for n, row in enumerate(rows):
        y = n // 2 * SQUARE
        if n % 2:
            for x, sign in enumerate(row[::4]):
                yield sign, ((x * SQUARE, y), (x * SQUARE, y + SQUARE))
        else:
            for x, sign in enumerate(row[2::4]):
                yield sign, ((x * SQUARE, y), ((x + 1) * SQUARE, y))


def _walls(rows: list[str]) -> tuple[tuple[Line, ...], tuple[Hatchway, ...]]:
    lines: list[Line] = []
    hatchways, numbers = [], count(1)
    for sign, (a, b) in _sides(rows):
        if sign in (CLOSED, OPEN):
            near, far, n = _rounded(toward(a, b, JAMB)), _rounded(toward(b, a, JAMB)), next(numbers)
            hatchways.append(Hatchway(f"hatchway-{n}", f"Hatchway {n}", near, far, sign == OPEN))
            lines += ((a, near), (far, b))
        elif sign != " ":
            lines.append((a, b))
    return _joined(lines), tuple(hatchways)


def _rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def _joined(lines: list[Line]) -> tuple[Line, ...]:
    """Each straight run is one line, so that there is less to look at."""
    starts: dict[tuple[Point, bool], Point] = {}  # by its end, and whether it runs south
    for a, b in lines:
        runs_south = a[0] == b[0]
        starts[b, runs_south] = starts.pop((a, runs_south), a)
    return tuple((start, end) for (end, _), start in starts.items())
