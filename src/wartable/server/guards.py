"""Keeps other web pages from using the server, and any one client from using it up."""

from collections import Counter
from time import monotonic
from typing import Any, Final

from litestar.connection import ASGIConnection
from litestar.exceptions import PermissionDeniedException, TooManyRequestsException
from litestar.types import ASGIApp, Receive, Scope, Send

from wartable.server.site import Site

REQUESTS_A_SECOND: Final = 500  # from one address
REMARKS_IN_TEN_SECONDS: Final = 20  # chat lines and pings, from one browser
OPENINGS_A_MINUTE: Final = 120  # new matches and armies, from one address
COSTLY_AT_ONCE: Final = 24
COSTLY_FROM_ONE_ADDRESS: Final = 8
MAX_SOCKET_MESSAGE: Final = 1024  # in bytes; a page has nothing to send on its socket

# As a route's `opt`: it thinks for a bot, works out odds or reads a file, and may also store something new.
COSTLY: Final = {"costly": True}
OPENING: Final = COSTLY | {"opening": True}

SECURITY_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Rate:
    """Counts in fixed windows of time. Use it only on the event loop."""

    def __init__(self, seconds: int, what: str) -> None:
        self._seconds, self._what = seconds, what
        self._window = 0
        self._counts: Counter[str] = Counter()

    def count(self, client: str, most: int) -> None:
        if (window := int(monotonic() / self._seconds)) != self._window:
            self._window = window
            self._counts.clear()
        self._counts[client] += 1
        if self._counts[client] > most:
            raise TooManyRequestsException(f"The limit is {most} {self._what}. Wait a little.")


class Doorkeeper:
    """Middleware for every route, sockets included."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._requests = Rate(1, "requests a second")
        self._openings = Rate(60, "new games and armies a minute")
        self._working: list[str] = []

    def __call__(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            connection = ASGIConnection[Any, Any, Any, Any](scope)
            client = connection.client.host if connection.client else ""
            self._check_site(connection)
            self._requests.count(client, REQUESTS_A_SECOND)
            if connection.route_handler.opt.get("opening"):
                self._openings.count(client, OPENINGS_A_MINUTE)
            if not connection.route_handler.opt.get("costly"):
                return await app(scope, receive, send)
            if len(self._working) >= COSTLY_AT_ONCE or self._working.count(client) >= COSTLY_FROM_ONE_ADDRESS:
                raise TooManyRequestsException(
                    "The server is busy with bots and odds. Try again in a moment."
                )
            self._working.append(client)
            try:
                return await app(scope, receive, send)
            finally:
                self._working.remove(client)

        return guarded

    def _check_site(self, connection: ASGIConnection[Any, Any, Any, Any]) -> None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._site.answers_to(host):
            raise PermissionDeniedException(
                "This server does not answer to that name. Its host can allow one with --url."
            )
        if origin is not None and not self._site.trusts(origin, host):
            raise PermissionDeniedException("Requests from other sites are refused.")
