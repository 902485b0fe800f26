"""Matches, their chat and armies, in the database."""

import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from wartable.engine.errors import InputError
from wartable.engine.forms import Draft
from wartable.engine.record import Entry, Header, Position, Record, assemble
from wartable.server.access import Access, grant, seats_of
from wartable.server.database import Database, NotFound, StoreError, decode
from wartable.server.keys import Rights, new_id
from wartable.server.messages import Plea, Said, Seat, Summary

MAX_MATCHES: Final = 10_000
MAX_ARMIES: Final = 10_000
MAX_EACH: Final = 1_000  # matches and armies that one browser may hold
MAX_CHAT: Final = 200  # lines kept for a match


class Company(Struct):
    """What is kept about a match's players, besides their settings and outside its record."""

    shared: bool = False  # each seat has a browser of its own
    plea: Plea | None = None
    delegated: dict[int, str] = {}  # the stage of set-up that a seat has handed over, or "" for all
    serials: tuple[int, int, int] = (0, 0, 0)  # as each seat counts the changes, and as a spectator does


class Saving(Struct):
    """A match as it now stands. Its stored steps from number `kept` on give way to `steps`."""

    id: str
    summary: Summary | None  # None after a secret answer, as even its time would tell something
    serial: int
    seats: tuple[Seat, Seat]
    company: Company
    position: bytes
    kept: int
    is_shorter: bool  # some stored steps have been taken back
    steps: Sequence[Entry]
    opening: tuple[Header, Rights] | None = None  # given once, for a new match


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.access = Access(self.database)
        self.path = self.database.path

    def close(self) -> None:
        self.database.close()

    def save_match(self, saving: Saving) -> Future[None]:
        id, summary, encode = saving.id, saving.summary, msgspec.json.encode
        row = (
            summary and summary.updated,
            saving.serial,
            summary and encode(summary),
            encode(saving.seats),
            saving.position,
            encode(saving.company),
        )
        steps = [(id, number, encode(entry)) for number, entry in enumerate(saving.steps, saving.kept)]

        def write(db: sqlite3.Connection) -> None:
            if saving.opening:
                header, rights = saving.opening
                _check_room(db, rights.holder, "SELECT count(*) FROM matches", MAX_MATCHES, "games")
                db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)", (id, *row))
                db.execute("INSERT INTO headers VALUES (?, ?)", (id, encode(header)))
                grant(db, rights.holder, id, rights.seats)
            elif not db.execute(
                "UPDATE matches SET updated = coalesce(?, updated), serial = ?,"
                " summary = coalesce(?, summary), seats = ?, position = ?, company = ?"
                " WHERE id = ? AND serial = ?",
                (*row, id, saving.serial - 1),
            ).rowcount:
                raise StoreError("This game was changed or deleted elsewhere. Reload the page.")
            # Each statement gives up the interpreter's lock, and waits for it with every other write behind.
            if saving.is_shorter:
                db.execute("DELETE FROM steps WHERE match = ? AND number >= ?", (id, saving.kept))
            if steps:
                db.executemany("INSERT INTO steps VALUES (?, ?, ?)", steps)

        return self.database.write(write)

    def load_match(self, id: str) -> tuple[Record, tuple[Seat, Seat], Company, int]:
        """The last of these is the serial number."""
        query = (
            "SELECT header, position, seats, company, serial FROM matches JOIN headers ON match = id"
            " WHERE id = ?"
        )
        with self.database.transaction() as db:
            row = db.execute(query, (id,)).fetchone()
            steps = db.execute("SELECT entry FROM steps WHERE match = ? ORDER BY number", (id,)).fetchall()
        if row is None:
            raise NotFound("There is no such game. It may have been deleted.")
        header, position, seats, company, serial = row
        entries = tuple(decode(entry, Entry) for (entry,) in steps)
        record = assemble(decode(header, Header), entries, decode(position, Position))
        return record, decode(seats, tuple[Seat, Seat]), decode(company, Company), serial

    def summaries(self, holder: str) -> list[Summary]:
        return self._summaries(
            "SELECT summary, h.seats FROM holdings h JOIN matches ON id = item WHERE holder = ?"
            " ORDER BY updated DESC",
            holder,
        )

    def every_summary(self) -> list[Summary]:
        """For the host."""
        return self._summaries("SELECT summary, 0 FROM matches ORDER BY updated DESC")

    def _summaries(self, query: str, *values: str) -> list[Summary]:
        with self.database.transaction() as db:
            rows = db.execute(query, values).fetchall()
        found = []
        for summary, bits in rows:
            with suppress(StoreError):  # one damaged match must not hide the rest
                found.append(msgspec.structs.replace(decode(summary, Summary), yours=seats_of(bits)))
        return found

    def chat(self, match: str) -> list[Said]:
        query = "SELECT number, seat, text FROM chat WHERE match = ? ORDER BY number"
        with self.database.transaction() as db:
            return [Said(*row) for row in db.execute(query, (match,))]

    def say(self, match: str, seat: int | None, text: str) -> Said:
        with self.database.transaction() as db:
            number = db.execute("INSERT INTO chat VALUES (NULL, ?, ?, ?)", (match, seat, text)).lastrowid
            db.execute(
                "DELETE FROM chat WHERE number IN"
                " (SELECT number FROM chat WHERE match = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
                (match, MAX_CHAT),
            )
        assert number
        return Said(number, seat, text)

    def armies(self, holder: str, game: str) -> dict[str, Draft]:
        return self._armies(
            "SELECT id, draft FROM holdings JOIN armies ON id = item WHERE holder = ? AND game = ?"
            " ORDER BY updated DESC",
            holder,
            game,
        )

    def every_army(self, game: str) -> dict[str, Draft]:
        """For the host."""
        return self._armies("SELECT id, draft FROM armies WHERE game = ? ORDER BY updated DESC", game)

    def _armies(self, query: str, *values: str) -> dict[str, Draft]:
        with self.database.transaction() as db:
            rows = db.execute(query, values).fetchall()
        found = {}
        for id, draft in rows:
            with suppress(StoreError):
                found[id] = decode(draft, Draft)
        return found

    def add_army(self, holder: str, game: str, draft: Draft) -> str:
        id = new_id()
        with self.database.transaction() as db:
            _check_room(db, holder, "SELECT count(*) FROM armies", MAX_ARMIES, "armies")
            db.execute(
                "INSERT INTO armies VALUES (?, ?, ?, ?)", (id, game, time.time(), msgspec.json.encode(draft))
            )
            grant(db, holder, id)
        return id

    def change_army(self, id: str, draft: Draft) -> None:
        row = (time.time(), msgspec.json.encode(draft), id)
        with self.database.transaction() as db:
            db.execute("UPDATE armies SET updated = ?, draft = ? WHERE id = ?", row)

    def release_army(self, holder: str, id: str) -> None:
        """The army goes when nobody holds it."""
        with self.database.transaction() as db:
            db.execute("DELETE FROM holdings WHERE holder = ? AND item = ?", (holder, id))
            if not db.execute("SELECT 1 FROM holdings WHERE item = ?", (id,)).fetchall():
                db.execute("DELETE FROM armies WHERE id = ?", (id,))


def _check_room(db: sqlite3.Connection, holder: str, query: str, most: int, what: str) -> None:
    if db.execute(query).fetchone()[0] >= most:
        raise InputError(f"The server's limit of {most:,} stored {what} is reached. Delete one first.")
    if db.execute("SELECT count(*) FROM holdings WHERE holder = ?", (holder,)).fetchone()[0] >= MAX_EACH:
        raise InputError(f"One browser may keep {MAX_EACH:,} games and armies. Delete one first.")
