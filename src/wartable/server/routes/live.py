"""A match's socket, its chat and its pings. The socket only tells: whatever a page does is a request."""

import asyncio
from contextlib import suppress
from typing import Any, Final

import msgspec
from litestar import WebSocket, get, post, websocket
from litestar.concurrency import sync_to_thread
from litestar.di import NamedDependency
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, JSONBody

from wartable.engine.errors import InputError
from wartable.server import guards
from wartable.server.database import NotFound, StoreError
from wartable.server.gallery import Crowded, Listener
from wartable.server.hall import Hall
from wartable.server.keys import NoKey, Rights, holder_of
from wartable.server.messages import Pinged, Pinging, Presence, Pulse, Said, Saying

PULSE_SECONDS: Final = 15
# A browser can set no header on a socket but its list of protocols, so its key comes second in that.
PROTOCOL: Final = "wartable"

Socket = WebSocket[Any, Any, Any]


@websocket("/matches/{id:str}/live")
async def listen(socket: Socket, hall: NamedDependency[Hall], id: FromPath[str]) -> None:
    key = socket.headers.get("sec-websocket-protocol", "").rpartition(",")[2].strip()
    try:
        rights = hall.store.access.rights(holder_of(key), id)
        with hall.gallery.listening(rights) as listener:
            await socket.accept(PROTOCOL)
            _tell_presence(hall, id)
            await _until_closed(socket, hall, listener)
    except (NoKey, NotFound, StoreError, InputError, Crowded):
        pass  # the page learns why from its next request
    finally:
        _tell_presence(hall, id)
    # It may have closed already.
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        await socket.close()


def _tell_presence(hall: Hall, id: str) -> None:
    hall.gallery.tell(id, lambda _: Presence(hall.gallery.present(id)))


async def _until_closed(socket: Socket, hall: Hall, listener: Listener) -> None:
    jobs = (socket.receive(), _relay(socket, listener), _pulse(hall, listener))
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in ended:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            task.result()


async def _relay(socket: Socket, listener: Listener) -> None:
    while True:
        await socket.send_text(await listener.messages.get())


async def _pulse(hall: Hall, listener: Listener) -> None:
    """Lets a page tell a quiet game from a dead connection, and notice what it has missed."""
    rights = listener.rights
    while hall.store.access.rights(rights.holder, rights.match) == rights:
        listener.send(msgspec.json.encode(Pulse(await hall.serial(rights))))
        await asyncio.sleep(PULSE_SECONDS)


@get("/matches/{id:str}/chat", sync_to_thread=True)
def read_chat(hall: NamedDependency[Hall], rights: NamedDependency[Rights]) -> list[Said]:
    return hall.store.chat(rights.match)


@post("/matches/{id:str}/chat")
async def say(
    hall: NamedDependency[Hall],
    remarks: NamedDependency[guards.Rate],
    rights: NamedDependency[Rights],
    data: JSONBody[Saying],
) -> Said:
    remarks.count(rights.holder, guards.REMARKS_IN_TEN_SECONDS)
    said = await sync_to_thread(hall.store.say, rights.match, _speaker(rights), data.text)
    hall.gallery.tell(rights.match, lambda _: said)
    return said


@post("/matches/{id:str}/ping", status_code=200)
async def ping(
    hall: NamedDependency[Hall],
    remarks: NamedDependency[guards.Rate],
    rights: NamedDependency[Rights],
    data: JSONBody[Pinging],
) -> Pinged:
    remarks.count(rights.holder, guards.REMARKS_IN_TEN_SECONDS)
    pinged = Pinged(_speaker(rights), data.x, data.y)
    hall.gallery.tell(rights.match, lambda _: pinged)
    return pinged


def _speaker(rights: Rights) -> int | None:
    return rights.seats[0] if rights.seats else None


ROUTES = [listen, read_chat, say, ping]
