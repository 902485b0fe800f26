"""Matches and armies in SQLite. A write has reached the disk by the time that it returns."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from msgspec import Struct

from wartable.engine.errors import InputError
from wartable.engine.forms import Draft
from wartable.engine.record import Entry, Header, Position, Record, assemble
from wartable.server.messages import Seat, Summary

T = TypeVar("T")

MAX_MATCHES: Final = 10_000
MAX_ARMIES: Final = 1_000

# Item n takes a database from version n to n + 1. Add to the end, and never edit one.
_MIGRATIONS: Final = (
    """
    CREATE TABLE matches (
        id TEXT PRIMARY KEY, updated REAL NOT NULL, serial INTEGER NOT NULL,
        summary BLOB NOT NULL, seats BLOB NOT NULL, position BLOB NOT NULL
    );
    CREATE INDEX matches_by_age ON matches (updated);
    CREATE TABLE headers (match TEXT PRIMARY KEY REFERENCES matches ON DELETE CASCADE, header BLOB NOT NULL);
    CREATE TABLE steps (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (match, number)
    );
    CREATE TABLE armies (id TEXT PRIMARY KEY, game TEXT NOT NULL, updated REAL NOT NULL, draft BLOB NOT NULL);
    """,
)


class StoreError(Exception):
    """The database cannot be read or written."""


class NotFound(Exception):
    pass


class Saving(Struct):
    """A match as it now stands. Its stored steps from number `kept` on give way to `steps`."""

    summary: Summary
    serial: int
    seats: tuple[Seat, Seat]
    position: Position
    kept: int
    steps: Sequence[Entry]
    header: Header | None = None  # given once, for a new match


class Store:
    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / "wartable.sqlite3", threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{self.path}: cannot be opened: {error}.") from None

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(_MIGRATIONS):
            raise InputError(f"{self.path}: was written by a newer Wartable.")
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StoreError(f"The database failed ({error}). Nothing was changed.") from None

    def save_match(self, saving: Saving) -> None:
        id, encode = saving.summary.id, msgspec.json.encode
        row = (
            saving.summary.updated,
            saving.serial,
            *map(encode, (saving.summary, saving.seats, saving.position)),
        )
        with self._transaction() as db:
            if saving.header:
                _check_room(db, "SELECT count(*) FROM matches", MAX_MATCHES, "games")
                db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", (id, *row))
                db.execute("INSERT INTO headers VALUES (?, ?)", (id, encode(saving.header)))
            elif not db.execute(
                "UPDATE matches SET updated = ?, serial = ?, summary = ?, seats = ?, position = ?"
                " WHERE id = ? AND serial = ?",
                (*row, id, saving.serial - 1),
            ).rowcount:
                raise StoreError("This game was changed or deleted elsewhere. Reload the page.")
            db.execute("DELETE FROM steps WHERE match = ? AND number >= ?", (id, saving.kept))
            steps = ((id, number, encode(entry)) for number, entry in enumerate(saving.steps, saving.kept))
            db.executemany("INSERT INTO steps VALUES (?, ?, ?)", steps)

    def load_match(self, id: str) -> tuple[Record, tuple[Seat, Seat], int]:
        """The record, the seats and the serial number."""
        with self._transaction() as db:
            query = (
                "SELECT header, position, seats, serial FROM matches JOIN headers ON match = id WHERE id = ?"
            )
            row = db.execute(query, (id,)).fetchone()
            steps = db.execute("SELECT entry FROM steps WHERE match = ? ORDER BY number", (id,)).fetchall()
        if row is None:
            raise NotFound("There is no such game. It may have been deleted.")
        header, position, seats, serial = row
        entries = tuple(_decode(entry, Entry) for (entry,) in steps)
        record = assemble(_decode(header, Header), entries, _decode(position, Position))
        return record, _decode(seats, tuple[Seat, Seat]), serial

    def summaries(self, most: int) -> list[Summary]:
        with self._transaction() as db:
            rows = db.execute("SELECT summary FROM matches ORDER BY updated DESC LIMIT ?", (most,)).fetchall()
        found = []
        for (summary,) in rows:
            with suppress(StoreError):  # one damaged match must not hide the rest
                found.append(_decode(summary, Summary))
        return found

    def delete_match(self, id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM matches WHERE id = ?", (id,))

    def armies(self, game: str) -> dict[str, Draft]:
        with self._transaction() as db:
            rows = db.execute("SELECT id, draft FROM armies WHERE game = ? ORDER BY updated DESC", (game,))
            return {id: _decode(draft, Draft) for id, draft in rows}

    def save_army(self, game: str, id: str, draft: Draft) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM armies WHERE id = ?", (id,))
            _check_room(db, "SELECT count(*) FROM armies", MAX_ARMIES, "armies")
            db.execute(
                "INSERT INTO armies VALUES (?, ?, ?, ?)", (id, game, time.time(), msgspec.json.encode(draft))
            )

    def delete_army(self, game: str, id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM armies WHERE game = ? AND id = ?", (game, id))


def _check_room(db: sqlite3.Connection, query: str, most: int, what: str) -> None:
    if db.execute(query).fetchone()[0] >= most:
        raise InputError(f"The limit of {most:,} stored {what} is reached. Delete one first.")


def _decode(blob: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(blob, type=kind)
    except msgspec.DecodeError as error:
        raise StoreError(f"This entry in the database is damaged: {error}.") from None
