"""Plays many matches between friends at once on loopback, and times each answer.

Every match has a socket for each seat, and gets one answer a second. One in ten is Warhammer 40,000, and the
rest are split between the other games. The answers are worked out beforehand, from points spread over a game.
It needs Linux, where it reads the server's memory and CPU time.
"""

import argparse
import asyncio
import os
import re
import secrets
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import uvloop
from websockets.asyncio.client import connect

import wartable
from tests.serving import Server
from wartable.engine import record
from wartable.server.hall import Hall
from wartable.server.keys import BOTH, KEY_HEADER, Rights, holder_of
from wartable.server.messages import Answering, Seat
from wartable.server.sitting import Sitting
from wartable.server.store import Company, Store

MIX = ("wh40k", *("deadgods", "damocles") * 4, "deadgods")
PEOPLE = (Seat(), Seat())


@dataclass
class Table:
    game: str
    id: str
    keys: tuple[str, str]
    serials: list[int]
    script: list[tuple[int, wartable.Answer]]


def rehearse(game, answers):
    """The first seed's game that is long enough, as the match before each answer, the seat and the answer."""
    for seed in range(1, 100):
        match = wartable.new_match(game, seed=seed)
        sitting = Sitting(record.header_of(match), match, PEOPLE, Company())
        sitting.seat(PEOPLE)
        while match.decision.setup:
            sitting.finish_setup(BOTH)
        moves = []
        while not match.over:
            answer = match.view().suggest(sitting.random()).answer
            moves.append((match.fork(), sitting.asked, answer))
            sitting.answer(BOTH, answer)
        if len(moves) > answers:
            return moves
    raise SystemExit(f"No game of {game} lasts {answers} answers: ask for fewer seconds.")


def set_table(hall, game, moves, answers, random):
    start = random.randrange(len(moves) - answers)
    match = moves[start][0]
    keys = (secrets.token_hex(24), secrets.token_hex(24))
    id = hall.open(holder_of(keys[0]), match.fork(), PEOPLE, own_seat=0).id
    hall.store.access.claim(holder_of(keys[1]), hall.store.access.issue({id: (1,)}))
    serials = []
    for seat in BOTH:  # the script needs the dice that it was made with
        rights = Rights(id, holder_of(keys[seat]), (seat,))
        update = hall.change(rights, lambda sitting: setattr(sitting.match, "dice", match.dice))
        serials.append(update.serial)
    return Table(game, id, keys, serials, [move[1:] for move in moves[start : start + answers]])


async def post(stream, table, seat, answer):
    """A bare HTTP request, as a full client would take half of the machine."""
    reader, writer = stream
    body = msgspec.json.encode(Answering(table.serials[seat], answer))
    head = (
        f"POST /api/internal/matches/{table.id}/answer HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"{KEY_HEADER}: {table.keys[seat]}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    writer.write(head.encode() + body)
    reply = await reader.readuntil(b"\r\n\r\n")
    content = await reader.readexactly(int(re.search(rb"content-length: (\d+)", reply)[1]))
    if not reply.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(content)
    table.serials = [serial + 1 for serial in table.serials]


async def hear(socket, kind):
    while not (await socket.recv()).startswith(f'{{"type":"{kind}"'):
        pass


async def play(port, table, sockets, begins, times):
    """An answer is timed from when it is due until it is acknowledged and both seats have heard of it."""
    await asyncio.sleep(begins - time.perf_counter() - 1)
    stream = await asyncio.open_connection("127.0.0.1", port)
    for second, (seat, answer) in enumerate(table.script):
        await asyncio.sleep(begins + second - time.perf_counter())
        await post(stream, table, seat, answer)
        for socket in sockets:
            await hear(socket, "moved")
        times[table.game].append(1000 * (time.perf_counter() - begins - second))
    stream[1].close()


async def play_all(server, tables):
    """The times by game, and the server's seconds of CPU."""
    port, times = server.port, defaultdict(list)
    async with AsyncExitStack() as stack:
        sockets = defaultdict(list)
        for table in tables:
            for key in table.keys:
                address = f"ws://127.0.0.1:{port}/api/internal/matches/{table.id}/live"
                opening = connect(
                    address, subprotocols=["wartable", key], proxy=None, ping_interval=None, open_timeout=None
                )
                sockets[table.id].append(await stack.enter_async_context(opening))
                await hear(sockets[table.id][-1], "pulse")  # the match is now loaded
        await until_idle(server.process)
        begins, spent = time.perf_counter() + 1, cpu_seconds(server.process)
        await asyncio.gather(
            *(play(port, t, sockets[t.id], begins + n / len(tables), times) for n, t in enumerate(tables))
        )
        return times, cpu_seconds(server.process) - spent


async def until_idle(process):
    """The server loads its kernels in the background."""
    spent = -1
    while (now := cpu_seconds(process)) - spent > 0.15:
        spent = now
        await asyncio.sleep(2)


def cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument(
        "--stored", type=int, default=0, help="matches in the database, the live ones included"
    )
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    rehearsed = {game: rehearse(game, arguments.seconds) for game in dict.fromkeys(MIX)}
    random = Random(1)
    with TemporaryDirectory() as data:
        hall = Hall(Store(Path(data)))
        games = [MIX[n % len(MIX)] for n in range(max(arguments.matches, arguments.stored))]
        tables = [set_table(hall, game, rehearsed[game], arguments.seconds, random) for game in games]
        hall.store.close()
        size = hall.store.path.stat().st_size >> 20
        server = Server(data)
        try:
            times, spent = uvloop.run(play_all(server, tables[: arguments.matches]))
            memory = peak_megabytes(server.process)
        finally:
            server.kill()
    print(f"{arguments.matches} live of {len(tables)} stored matches ({size} MB). Peak memory: {memory} MB.")
    print(f"Server CPU: {1000 * spent / arguments.matches / arguments.seconds:.1f} ms an answer.")
    for name, each in {**times, "all": list(chain(*times.values()))}.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"{name}: {len(each)} answers, median {median:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
