"""The open sockets of each match. Any thread may send to them."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

import msgspec
from msgspec import Struct

from wartable.server.keys import Rights, Seats

MAX_SOCKETS: Final = 2_000
MAX_SPECTATORS: Final = 50  # sockets of one match, so that they cannot crowd out its players
MAX_PER_SEAT: Final = 10
# A page that falls this many messages behind misses some, and catches up at the next pulse.
BACKLOG: Final = 64


class Crowded(Exception):
    pass


class Listener:
    def __init__(self, rights: Rights) -> None:
        self.rights = rights
        self.messages: asyncio.Queue[bytes] = asyncio.Queue(BACKLOG)
        self._loop = asyncio.get_running_loop()

    def send(self, message: bytes) -> None:
        with suppress(RuntimeError):  # the server is stopping
            self._loop.call_soon_threadsafe(self._put, message)

    def _put(self, message: bytes) -> None:
        with suppress(asyncio.QueueFull):
            self.messages.put_nowait(message)


class Gallery:
    def __init__(self) -> None:
        self._listeners: dict[str, tuple[Listener, ...]] = {}
        self._count = 0
        self._lock = threading.Lock()

    @contextmanager
    def listening(self, rights: Rights) -> Iterator[Listener]:
        listener = Listener(rights)
        with self._lock:
            others = self._listeners.get(rights.match, ())
            alike = sum(other.rights.seats == rights.seats for other in others)
            if self._count >= MAX_SOCKETS or alike >= (MAX_PER_SEAT if rights.seats else MAX_SPECTATORS):
                raise Crowded("Too many pages are open on this game or this server.")
            self._listeners[rights.match] = (*others, listener)
            self._count += 1
        try:
            yield listener
        finally:
            with self._lock:
                self._count -= 1
                if left := tuple(each for each in self._listeners.pop(rights.match) if each is not listener):
                    self._listeners[rights.match] = left

    def present(self, match: str) -> Seats:
        return tuple(sorted({seat for each in self._listeners.get(match, ()) for seat in each.rights.seats}))

    def tell(self, match: str, message_for: Callable[[Seats], Struct | None]) -> None:
        listeners = self._listeners.get(match, ())
        for held in {listener.rights.seats for listener in listeners}:
            if message := message_for(held):
                encoded = msgspec.json.encode(message)
                for listener in listeners:
                    if listener.rights.seats == held:
                        listener.send(encoded)
