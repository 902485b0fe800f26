"""Puts the web application together."""

from importlib.metadata import version
from pathlib import Path
from typing import Final

from litestar import Litestar, MediaType, Response, Router, get
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.static_files import create_static_files_router

from wartable.engine import files
from wartable.server import problems
from wartable.server.guards import SECURITY_HEADERS, Doorkeeper
from wartable.server.hall import Hall
from wartable.server.routes import games, matches, public
from wartable.server.store import Store

STATIC: Final = Path(__file__).with_name("static")


@get("/", include_in_schema=False, sync_to_thread=True)
def client() -> Response[bytes]:
    page = STATIC / "index.html"
    if not page.exists():
        advice = b"The browser client is not built. In the checkout, run: make client"
        return Response(advice, status_code=503, media_type=MediaType.TEXT)
    return Response(page.read_bytes(), media_type=MediaType.HTML, headers={"Cache-Control": "no-cache"})


def create_app(store: Store, *, loopback_only: bool = True) -> Litestar:
    hall = Hall(store)

    async def provide_hall() -> Hall:
        return hall

    return Litestar(
        [
            client,
            public.ROUTER,
            Router("/api/internal", route_handlers=[games.ROUTER, matches.ROUTER]),
            create_static_files_router("/assets", [STATIC / "assets"]),
        ],
        dependencies={"hall": Provide(provide_hall)},
        guards=[Doorkeeper(loopback_only)],
        response_headers=SECURITY_HEADERS,
        exception_handlers={Exception: problems.respond},
        request_max_body_size=files.MAX_BYTES,
        logging_config=None,
        # JSON alone: the other viewers load scripts from another host.
        openapi_config=OpenAPIConfig(
            "Wartable", version("wartable"), path="/api/internal/schema", render_plugins=[JsonRenderPlugin()]
        ),
        on_shutdown=[store.close],
    )
