"""A whole data folder as one file: a copy of the database, with each study's journal packed inside it."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from wartable.engine.errors import InputError
from wartable.server.database import FILE_NAME, Database
from wartable.server.studies import journal_path

_ID: Final = re.compile(r"[\w-]+")


def back_up(folder: Path, target: Path) -> None:
    """Copies one moment of the database, even while it is written to. Never replaces a file."""
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            _pack_journals(folder, copy)
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError("the database is damaged")
    except sqlite3.Error as error:
        with suppress(OSError):
            target.unlink()
        raise InputError(f"{folder / FILE_NAME} cannot be copied to {target}: {error}.") from None


def _pack_journals(folder: Path, copy: sqlite3.Connection) -> None:
    """They are read after the database, so each has every game that its report counts."""
    if not _has_table(copy, "studies"):
        return
    with copy:
        copy.execute(
            "CREATE TABLE IF NOT EXISTS packed_journals (study TEXT PRIMARY KEY, file BLOB NOT NULL)"
        )
        for (id,) in copy.execute("SELECT id FROM studies").fetchall():
            if file := _image(journal_path(folder, id)):
                copy.execute("INSERT OR REPLACE INTO packed_journals VALUES (?, ?)", (id, file))


def _image(path: Path) -> bytes:
    """Empty if it is missing or damaged, which must not cost the backup of everything else."""
    if path.is_file():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as journal:
            return journal.serialize()
    return b""


def unpack_journals(database: Database) -> None:
    """If it was restored from a backup."""
    with database.transaction() as db:
        if not _has_table(db, "packed_journals"):
            return
        for id, file in db.execute("SELECT study, file FROM packed_journals"):
            if not _ID.fullmatch(id):  # a backup may come from anyone, and this names a folder
                continue
            path = journal_path(database.path.parent, id)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file)
            except OSError as error:
                raise InputError(f"{path}: cannot be written: {error.strerror}.") from None
        db.execute("DROP TABLE packed_journals")


def _has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())
