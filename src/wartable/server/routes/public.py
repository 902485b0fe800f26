"""The two routes that users' scripts may rely on."""

from litestar import Router, get, post
from litestar.params import RawBody

from wartable.engine import api, files
from wartable.engine.game import Odds
from wartable.server.guards import COSTLY


@get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@post("/odds", status_code=200, sync_to_thread=True, opt=COSTLY)
def odds(body: RawBody) -> Odds:
    return api.odds(files.parse(body, "The query"))


ROUTER = Router("/api/v1", route_handlers=[health, odds])
