"""Runs the server."""

import errno
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Final

import uvicorn
from platformdirs import user_data_path

from wartable.engine.errors import InputError
from wartable.engine.game import game_ids, load_game
from wartable.server.app import create_app
from wartable.server.guards import LOOPBACK
from wartable.server.store import Store

DEFAULT_PORT: Final = 8040


def serve(host: str, port: int | None, data: Path | None, browser: bool, say: Callable[[str], None]) -> None:
    store = Store(data or user_data_path("wartable", appauthor=False))
    listener = _listen(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    app = create_app(store, loopback_only=host in LOOPBACK)
    say(f"Wartable is at {address}\nGames are saved in {store.path}. Press Ctrl+C to stop.")
    if host not in LOOPBACK:
        say("Anyone who can reach this address can open, play and delete every game here.")
    # Compiling holds the interpreter's lock, so requests need a turn at it more often.
    sys.setswitchinterval(0.0005)
    for id in game_ids():
        load_game(id)
    if browser:
        # The socket is already listening, so the page waits and never fails to connect.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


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
