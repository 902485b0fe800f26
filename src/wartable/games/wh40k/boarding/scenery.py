"""A ship as the client draws it. A sheer part with no height reaches from the deck to the ceiling."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from wartable.engine.scene import Feature, Item, Label, Zone
from wartable.games.wh40k.boarding.boards import SQUARE, Line, box
from wartable.games.wh40k.boarding.hatchways import OPERATING, is_open
from wartable.games.wh40k.boarding.ship import ARMS_LENGTH, HALF, ship
from wartable.games.wh40k.display.scene import objective_markers
from wartable.games.wh40k.ground.space import MARKER_RADIUS
from wartable.games.wh40k.ground.terrain import Hatchway, Layout
from wartable.games.wh40k.play import Play
from wartable.table import Outline, Part, along


def _rounded(outline: Outline) -> Outline:
    return tuple((round(x, 2), round(y, 2)) for x, y in outline)


def _slab(line: Line, half: float) -> Outline:
    (left, top), (right, bottom) = line
    return _rounded(box(left - half, top - half, right + half, bottom + half))


@lru_cache(maxsize=8)
def _hull(layout: Layout) -> tuple[Item, ...]:
    assert layout.deck
    columns, rows = (round(side / SQUARE) for side in layout.size)
    label = Label(layout.deployment, "boarding-actions")
    plates = (
        Zone(
            f"deck-{x}-{y}", "ground", box(x * SQUARE, y * SQUARE, (x + 1) * SQUARE, (y + 1) * SQUARE), label
        )
        for x, y in product(range(columns), range(rows))
    )
    walls = tuple(Part(_slab(line, HALF), "wall", solid=True, sheer=True) for line in layout.deck.bulkheads)
    return (*plates, Feature("bulkheads", "Bulkhead", walls, (Label("Impassable", "walls"),)))


def _hatchway(hatchway: Hatchway, stands_open: bool) -> Feature:
    part = Part(_slab((hatchway.a, hatchway.b), 1.6 * HALF), "fence", solid=not stands_open, sheer=True)
    return Feature(
        hatchway.id, hatchway.name, (part,), (Label("Open" if stands_open else "Closed", OPERATING),)
    )


def scenery(play: Play) -> Iterator[Item]:
    deck, state = ship(play).deck, play.state
    yield from _hull(play.layout)
    yield from (_hatchway(each, is_open(play, each)) for each in deck.hatchways)
    for zone in deck.entries:
        seat = None if state.stage == "battlefield" else (state.defender + zone.half) % 2
        yield Zone(f"entry-{zone.id}", "area", zone.outline, Label(zone.name, "entry-zones"), seat)
    for site in play.layout.sites:
        ring = _rounded(
            tuple(along(site.at, angle, MARKER_RADIUS + ARMS_LENGTH) for angle in range(0, 360, 10))
        )
        label = Label(f"In range of {site.name}", "boarding-markers")
        yield Zone(f"{site.id}-range", "objective", ring, label, play.objective(site.id).holder)
    yield from objective_markers(play)
