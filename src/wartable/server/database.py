"""The SQLite file. A write has reached the disk by the time that it is done."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from platformdirs import user_data_path

from wartable.engine.errors import InputError

T = TypeVar("T")
Write = Callable[[sqlite3.Connection], None]

FILE_NAME: Final = "wartable.sqlite3"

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
    # An item is a match or an army. `seats` has a bit for each seat, and none for a spectator or an army.
    """
    ALTER TABLE matches ADD COLUMN company BLOB NOT NULL DEFAULT '{}';
    CREATE TABLE holdings (
        holder TEXT NOT NULL, item TEXT NOT NULL, seats INTEGER NOT NULL, PRIMARY KEY (holder, item)
    ) WITHOUT ROWID;
    CREATE INDEX holdings_by_item ON holdings (item);
    CREATE TABLE links (
        token TEXT NOT NULL, item TEXT NOT NULL, seats INTEGER NOT NULL, spent INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (token, item)
    );
    CREATE INDEX links_by_item ON links (item);
    CREATE TABLE chat (
        number INTEGER PRIMARY KEY, match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER, text TEXT NOT NULL
    );
    CREATE INDEX chat_by_match ON chat (match);
    CREATE TRIGGER match_deleted AFTER DELETE ON matches BEGIN
        DELETE FROM holdings WHERE item = old.id; DELETE FROM links WHERE item = old.id;
    END;
    CREATE TRIGGER army_deleted AFTER DELETE ON armies BEGIN
        DELETE FROM holdings WHERE item = old.id; DELETE FROM links WHERE item = old.id;
    END;
    """,
    """
    CREATE TABLE studies (
        id TEXT PRIMARY KEY, holder TEXT NOT NULL, game TEXT NOT NULL, plan BLOB NOT NULL,
        standing BLOB NOT NULL, report BLOB NOT NULL
    );
    CREATE INDEX studies_by_holder ON studies (holder);
    """,
)


class StoreError(Exception):
    """The database cannot be read or written."""


class NotFound(Exception):
    """It does not exist, or is not the caller's to see. The two look alike."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.Lock()
        self._glance_lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1)
        self._waiting: deque[tuple[Write, Future[None]]] = deque()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            self._migrate()
            self._glancing = sqlite3.connect(self.path, check_same_thread=False)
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
        self._writer.shutdown()
        with self._lock, self._glance_lock:
            self._glancing.close()
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with _explained(), self._lock, self._db:
            yield self._db

    def write(self, write: Write) -> Future[None]:
        """As in a transaction of its own, but it shares the wait for the disk with any other that is due."""
        written: Future[None] = Future()
        written.set_running_or_notify_cancel()  # whoever stops waiting cannot call it off
        self._waiting.append((write, written))
        self._writer.submit(self._write_waiting)
        return written

    def _write_waiting(self) -> None:
        if batch := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._write_together(batch)

    def _write_together(self, batch: list[tuple[Write, Future[None]]]) -> None:
        try:
            with self.transaction() as db:
                for write, _ in batch:
                    write(db)
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:  # one match's fault must not fail another's answer
                for each in batch:
                    self._write_together([each])
        else:
            for _, written in batch:
                written.set_result(None)

    @contextmanager
    def glance(self) -> Iterator[sqlite3.Connection]:
        """For reading one row. It never waits for a write, so the event loop may use it."""
        with _explained(), self._glance_lock:
            yield self._glancing


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"The server's database failed: {error}. Nothing was changed.") from None


def decode(blob: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(blob, type=kind)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise StoreError(f"This entry in the database is damaged: {error}.") from None


def folder_for(data: Path | None) -> Path:
    return data or user_data_path("wartable", appauthor=False)


def existing(data: Path | None) -> Path:
    """The folder, for a command that must not start an empty database by a slip of the hand."""
    folder = folder_for(data)
    if not (folder / FILE_NAME).is_file():
        raise InputError(f"{folder} holds no games. Name the server's folder with --data.")
    return folder
