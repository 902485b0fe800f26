"""Runs the server."""

import errno
import gc
import io
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

import segno
import uvicorn
from litestar.concurrency import set_asyncio_executor

from wartable.engine.errors import InputError
from wartable.engine.game import game_ids, load_game
from wartable.server import guards
from wartable.server.app import create_app
from wartable.server.database import StoreError, folder_for
from wartable.server.site import (
    DEFAULT_PORT,
    LOOPBACK,
    Site,
    address_of,
    checked_address,
    link,
    network_addresses,
)
from wartable.server.store import Store

EVERYWHERE: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# More than costly requests can fill, so that an answer always finds one.
THREADS: Final = guards.COSTLY_AT_ONCE + 8

Say = Callable[[str], None]


def serve(host: str, port: int | None, data: Path | None, url: str | None, browser: bool, say: Say) -> None:
    url = url and checked_address(url)
    store = Store(folder_for(data))
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    here = address_of(EVERYWHERE.get(host, host), port)
    site = site_of(host, port, url)
    app = create_app(store, site)
    say(f"Wartable is at {here}/\nGames are saved in {store.path}. Press Ctrl+C to stop.")
    if site.address:
        say(f"Other devices find it at {site.address}/\n{qr_code(site.address)}")
    first_page = _adoption(store, here, say) or here
    # Compiling holds the interpreter's lock, so requests need a turn at it more often.
    sys.setswitchinterval(0.0005)
    # Answers wait while garbage is collected. So young collections are kept small, and a full one, which
    # walks every open match, is made rare.
    gc.set_threshold(5_000, 2, 400)
    set_asyncio_executor(ThreadPoolExecutor(THREADS))
    for id in game_ids():
        load_game(id)
    if browser:
        # The socket is already listening, so the page waits and never fails to connect.
        threading.Thread(target=webbrowser.open, args=(first_page,), daemon=True).start()
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws="websockets-sansio",
        ws_max_size=guards.MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])


def site_of(host: str, port: int, url: str | None) -> Site:
    if host in LOOPBACK:
        return Site(url)
    machine = socket.gethostname().lower()
    reached_at = next(iter(network_addresses()), machine) if host in EVERYWHERE else host
    return Site(url or address_of(reached_at, port), (host.lower(), machine, f"{machine}.local"))


def qr_code(text: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


def _adoption(store: Store, here: str, say: Say) -> str | None:
    """A link to what was stored before there were keys. It is never printed, as output may be logged."""
    try:
        unheld = store.access.unheld()
        if not unheld:
            return None
        say("Some games or armies belong to no browser yet. `wartable link --all` gives them to one.")
        return link(here, store.access.issue(unheld))
    except StoreError as error:
        say(str(error))
        return None


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if port is None and getattr(error, "errno", None) == errno.EADDRINUSE:
            return _listen(host, 0)
        raise InputError(f"Cannot listen at {host}, port {port or DEFAULT_PORT}: {error}.") from None
    # Without this, a reply sent in two parts waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
