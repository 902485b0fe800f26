"""What the scenario itself puts on the table, and whether its map fits this battlefield."""

from collections.abc import Iterator
from itertools import product

from msgspec import structs

from wartable.engine.errors import InputError
from wartable.games.damocles.play import FRONTAGE, Play
from wartable.games.damocles.setup.pieces import new_site, why_not_place
from wartable.games.damocles.sites import Site
from wartable.games.damocles.terms import DEPTH
from wartable.table import inches


def landmarks(play: Play) -> Iterator[tuple[int, Site]]:
    """Each piece, with the number of its entry in the file."""
    spread = [(n + 0.5) * FRONTAGE for n in range(play.setup.size)]
    for number, mark in enumerate(play.terms.landmarks, 1):
        for x in spread if mark.x is None else [mark.x * play.table.right]:
            at, floors = (x, (DEPTH - mark.y) * play.scale), play.setup.size if mark.tall else 1
            site = new_site(play, play.new_id("t"), mark.kind, mark.rooms, at, role=mark.role)
            yield number, structs.replace(site, rooms=site.rooms * floors)


def check_map(play: Play) -> None:
    """Give it a battle that will be thrown away, as it places the landmarks."""
    name = play.terms.name
    table = f"On this {inches(play.table.right)} by {inches(play.table.bottom)} table"
    for (m, ours), (n, theirs) in product(*(enumerate(zone, 1) for zone in play.zones)):
        if ours.overlaps(theirs):
            raise InputError(f"{name}: first_zone #{m}: {table}, it overlaps second_zone #{n}.")
    for number, site in landmarks(play):
        if refusal := why_not_place(play, site):
            raise InputError(f"{name}: landmarks #{number}: {table}, {site} does not fit. {refusal.reason}")
        play.state.sites += (site,)
        play.changed()
