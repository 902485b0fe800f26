"""Making links to matches and armies, and following them."""

from typing import Any

import segno
from litestar import Request, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from wartable.engine.game import load_game
from wartable.server.hall import Hall
from wartable.server.keys import SPECTATOR, Forbidden, Rights
from wartable.server.messages import Claimed, Claiming, Inviting, Link
from wartable.server.routes.games import check_owns
from wartable.server.site import LOOPBACK, Site, hostname, link


@post("/links", status_code=200, sync_to_thread=True)
def claim(hall: NamedDependency[Hall], holder: NamedDependency[str], data: JSONBody[Claiming]) -> Claimed:
    return hall.store.access.claim(holder, data.token)


@post("/matches/{id:str}/links", sync_to_thread=True)
def link_match(
    request: Request[Any, Any, Any],
    hall: NamedDependency[Hall],
    site: NamedDependency[Site],
    rights: NamedDependency[Rights],
    data: JSONBody[Inviting],
) -> Link:
    if not rights.seats:
        raise Forbidden("Only a player can make links to a game.")
    access = hall.store.access
    with access.seating:
        seats = {"friend": access.vacant(rights.match), "own": rights.seats}.get(data.to, SPECTATOR)
        if data.to == "friend" and not seats:
            raise Forbidden("The other seat is taken.")
        token = access.issue({rights.match: seats})
    return _link(request, site, token)


@post("/games/{game:str}/armies/{id:str}/links", sync_to_thread=True)
def link_army(
    request: Request[Any, Any, Any],
    hall: NamedDependency[Hall],
    site: NamedDependency[Site],
    holder: NamedDependency[str],
    game: FromPath[str],
    id: FromPath[str],
) -> Link:
    check_owns(hall, holder, load_game(game), id)
    return _link(request, site, hall.store.access.issue({id: SPECTATOR}))


def _link(request: Request[Any, Any, Any], site: Site, token: str) -> Link:
    """By the address that the caller uses, unless that is good only on the server's own machine."""
    host = request.headers.get("host", "")
    origin = request.headers.get("origin", f"http://{host}")
    url = link(site.address or origin if hostname(host) in LOOPBACK else origin, token)
    picture = segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    return Link(url, picture, is_local=not site.address)


ROUTES = [claim, link_match, link_army]
