"""Keeps other web pages from using a server that runs on the player's own machine."""

from time import monotonic
from typing import Any, Final
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection
from litestar.exceptions import PermissionDeniedException, TooManyRequestsException

LOOPBACK: Final = ("localhost", "127.0.0.1", "::1")
REQUESTS_A_SECOND: Final = 500

SECURITY_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Doorkeeper:
    def __init__(self, loopback_only: bool) -> None:
        self._loopback_only = loopback_only
        self._second = 0
        self._requests: dict[str, int] = {}

    async def __call__(self, connection: ASGIConnection[Any, Any, Any, Any], _: object) -> None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        # A hostile site can point its own name at 127.0.0.1, and the Host header gives that away.
        if self._loopback_only and _hostname(host) not in LOOPBACK:
            raise PermissionDeniedException("This server answers only at localhost.")
        if origin is not None and origin.partition("://")[2] != host:
            raise PermissionDeniedException("Requests from other sites are refused.")
        self._count(connection.client.host if connection.client else "")

    def _count(self, client: str) -> None:
        if (second := int(monotonic())) != self._second:
            self._second, self._requests = second, {}
        self._requests[client] = self._requests.get(client, 0) + 1
        if self._requests[client] > REQUESTS_A_SECOND:
            raise TooManyRequestsException(f"The limit is {REQUESTS_A_SECOND} requests a second.")


def _hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
