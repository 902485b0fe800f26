"""A study's finished games, in an SQLite file, so that it can resume and any game can be played again."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Final

import msgspec
from msgspec.structs import replace

from wartable.engine.errors import InputError
from wartable.lab.batch import Fixture, Pairing, Result
from wartable.lab.plan import Plan

FILE_NAME: Final = "games.sqlite3"
PAGE: Final = 500

_TABLES: Final = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS pairings (key BLOB PRIMARY KEY, pairing BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS study (key BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS games (
        place INTEGER PRIMARY KEY, pairing BLOB NOT NULL, number INTEGER NOT NULL, result BLOB NOT NULL
    );
"""


class Journal:
    """A study always asks for the same games in the same order, so each is kept under its place, from 1."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.path = path
        with self._explained():
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            elif not path.is_file():
                raise InputError(f"{path.parent} holds no study's games.")
            # One thread at a time uses it, but a download may be handed from one to another.
            self._db = sqlite3.connect(path, check_same_thread=False)
            try:
                self._db.executescript(_TABLES if create else "")
            except sqlite3.Error:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def claim(self, plan: Plan) -> None:
        """Another study may begin with the same games, as two what-ifs do, and would overwrite the rest."""
        key = _key(msgspec.json.encode(replace(plan, games=0, margin=0), order="sorted"))
        with self._explained(), self._db:
            other = self._db.execute("SELECT 1 FROM study, games WHERE key != ?", (key,)).fetchone()
            if other:
                raise InputError(f"{self.path.parent} holds the games of another study. Name a new folder.")
            self._db.execute("DELETE FROM study")
            self._db.execute("INSERT INTO study VALUES (?)", (key,))

    def recall(self, place: int, fixture: Fixture) -> Result | None:
        """A game that failed is not finished: the bot at fault may have been put right."""
        query = "SELECT pairing, number, result FROM games WHERE place = ?"
        with self._explained():
            if not (row := self._db.execute(query, (place,)).fetchone()):
                return None
            if row[:2] == (_key(_encoded(fixture.pairing)), fixture.number):
                result = msgspec.json.decode(row[2], type=Result)
                return None if result.error else result
        if place == 1:
            raise InputError("The games kept so far are of another study, or were played under other rules.")
        return None

    def keep(self, games: Iterable[tuple[int, Fixture, Result]]) -> None:
        with self._explained(), self._db:
            for place, fixture, result in games:
                key = _key(pairing := _encoded(fixture.pairing))
                if not self._db.execute("SELECT 1 FROM pairings WHERE key = ?", (key,)).fetchone():
                    self._db.execute("INSERT INTO pairings VALUES (?, ?)", (key, zlib.compress(pairing)))
                row = (place, key, fixture.number, msgspec.json.encode(result))
                self._db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", row)

    def game(self, place: int) -> tuple[Fixture, Result]:
        for _, fixture, result in self.games(place, place) if 0 < place < 2**62 else ():
            return fixture, result
        raise InputError(f"The study has no game {place:,}.")

    def games(self, first: int, last: int) -> Iterator[tuple[int, Fixture, Result]]:
        query = (
            "SELECT place, p.pairing, number, result FROM games g JOIN pairings p ON key = g.pairing"
            " WHERE place BETWEEN ? AND ? ORDER BY place"
        )
        with self._explained():
            for start in range(first, last + 1, PAGE):
                rows = self._db.execute(query, (start, min(start + PAGE - 1, last))).fetchall()
                for place, packed, number, result in rows:
                    pairing = msgspec.json.decode(zlib.decompress(packed), type=Pairing)
                    yield place, Fixture(pairing, number), msgspec.json.decode(result, type=Result)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (OSError, ValueError, TypeError, sqlite3.Error, zlib.error) as error:
            raise InputError(f"{self.path}: cannot hold a study's games: {error}.") from None


def _encoded(pairing: Pairing) -> bytes:
    return msgspec.json.encode(pairing)


def _key(encoded: bytes) -> bytes:
    return blake2b(encoded, digest_size=12).digest()
