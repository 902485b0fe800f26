"""Puts the web application together."""

from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from litestar import Litestar, MediaType, Request, Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.params import FromPath
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from wartable.engine import files
from wartable.server import problems
from wartable.server.guards import SECURITY_HEADERS, Doorkeeper, Rate
from wartable.server.hall import Hall
from wartable.server.keys import KEY_HEADER, Rights, holder_of
from wartable.server.laboratory import Laboratory
from wartable.server.routes import analysis, companion, games, lab, links, live, matches, public
from wartable.server.site import Site
from wartable.server.store import Store

STATIC: Final = Path(__file__).with_name("static")


@get("/", include_in_schema=False, sync_to_thread=True)
def client() -> Response[bytes]:
    page = STATIC / "index.html"
    if not page.exists():
        advice = b"The browser client is not built. In the checkout, run: make client"
        return Response(advice, status_code=503, media_type=MediaType.TEXT)
    return Response(page.read_bytes(), media_type=MediaType.HTML, headers={"Cache-Control": "no-cache"})


async def _holder(request: Request[Any, Any, Any]) -> str:
    return holder_of(request.headers.get(KEY_HEADER, ""))


async def _rights(request: Request[Any, Any, Any], hall: NamedDependency[Hall], id: FromPath[str]) -> Rights:
    # With `holder` as a second dependency, Litestar would start a task for each on every answer.
    return hall.store.access.rights(await _holder(request), id)


def _given(value: object) -> Provide:
    return Provide(lambda: value, sync_to_thread=False)


def create_app(store: Store, site: Site | None = None) -> Litestar:
    site = site or Site()
    laboratory = Laboratory(store.database)
    internal: list[ControllerRouterHandler] = [
        games.ROUTER,
        matches.ROUTER,
        *lab.ROUTES,
        analysis.ROUTER,
        *links.ROUTES,
        *live.ROUTES,
        *companion.ROUTES,
    ]
    return Litestar(
        [
            client,
            companion.worker,
            public.ROUTER,
            Router("/api/internal", route_handlers=internal, response_headers={"Cache-Control": "no-store"}),
            create_static_files_router("/assets", [STATIC / "assets"]),
        ],
        dependencies={
            "hall": _given(Hall(store)),
            "laboratory": _given(laboratory),
            "site": _given(site),
            "remarks": _given(Rate(10, "chat lines and pings in ten seconds")),
            "holder": Provide(_holder),
            "rights": Provide(_rights),
        },
        middleware=[Doorkeeper(site)],
        response_headers=SECURITY_HEADERS,
        exception_handlers={Exception: problems.respond},
        request_max_body_size=files.MAX_BYTES,
        logging_config=None,
        # JSON alone: the other viewers load scripts from another host.
        openapi_config=OpenAPIConfig(
            "Wartable", version("wartable"), path="/api/internal/schema", render_plugins=[JsonRenderPlugin()]
        ),
        on_shutdown=[laboratory.close, store.close],
    )
