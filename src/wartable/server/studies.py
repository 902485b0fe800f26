"""Studies in the database. Each has its games in a file of its own, so that no match waits for them."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct
from msgspec.json import encode

from wartable.engine.errors import InputError
from wartable.lab.journal import FILE_NAME
from wartable.lab.plan import Plan
from wartable.lab.report import Kind, Report
from wartable.server.database import Database, NotFound, StoreError, decode

MAX_STUDIES: Final = 500
MAX_STUDIES_EACH: Final = 50


class StudyStanding(Struct, frozen=True):
    """One that is waiting or running is stored as stopped, which it is if the server ends."""

    id: str
    kind: Kind
    title: str
    created: float
    planned: int
    games: int = 0
    state: Literal["waiting", "running", "stopped", "done"] = "stopped"
    notice: str = ""  # why it stopped, if nobody asked it to
    more: int = 0  # the games by which it can be extended, once it is done


class ShownStudy(Struct, frozen=True):
    standing: StudyStanding
    report: Report | None = None


def journal_path(folder: Path, id: str) -> Path:
    return folder / "studies" / id / FILE_NAME


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def journal_path(self, id: str) -> Path:
        """For an id that is known to be a study's."""
        return journal_path(self._database.path.parent, id)

    def add(self, holder: str, plan: Plan, standing: StudyStanding) -> None:
        with self._database.transaction() as db:
            stored, own = db.execute("SELECT count(*), total(holder = ?) FROM studies", (holder,)).fetchone()
            if stored >= MAX_STUDIES:
                raise InputError(f"The server's limit of {MAX_STUDIES} stored studies is reached.")
            if own >= MAX_STUDIES_EACH:
                raise InputError(f"One browser may keep {MAX_STUDIES_EACH} studies. Delete one first.")
            row = (standing.id, holder, plan.game, encode(plan), encode(standing), encode(None))
            db.execute("INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?)", row)

    def save(self, study: ShownStudy) -> None:
        row = (encode(study.standing), encode(study.report), study.standing.id)
        with self._database.transaction() as db:
            db.execute("UPDATE studies SET standing = ?, report = ? WHERE id = ?", row)

    def replan(self, plan: Plan, standing: StudyStanding) -> None:
        row = (encode(plan), encode(standing), standing.id)
        with self._database.transaction() as db:
            db.execute("UPDATE studies SET plan = ?, standing = ? WHERE id = ?", row)

    def load(self, holder: str, id: str) -> ShownStudy:
        standing, report = self._row("standing, report", holder, id)
        return ShownStudy(
            decode(standing, StudyStanding), None if report == b"null" else decode(report, Report)
        )

    def plan(self, holder: str, id: str) -> Plan:
        return decode(self._row("plan", holder, id)[0], Plan)

    def standings(self, holder: str, game: str) -> list[StudyStanding]:
        query = "SELECT standing FROM studies WHERE holder = ? AND game = ? ORDER BY rowid DESC"
        with self._database.transaction() as db:
            rows = db.execute(query, (holder, game)).fetchall()
        found = []
        for (standing,) in rows:
            with suppress(StoreError):  # one damaged study must not hide the rest
                found.append(decode(standing, StudyStanding))
        return found

    def delete(self, holder: str, id: str) -> None:
        self._row("id", holder, id)
        with self._database.transaction() as db:
            db.execute("DELETE FROM studies WHERE id = ?", (id,))
        shutil.rmtree(self.journal_path(id).parent, ignore_errors=True)

    def _row(self, columns: str, holder: str, id: str) -> tuple[bytes, ...]:
        with self._database.transaction() as db:
            row = db.execute(
                f"SELECT {columns} FROM studies WHERE holder = ? AND id = ?", (holder, id)
            ).fetchone()
        if row is None:
            raise NotFound("This browser has no such study. It may have been deleted.")
        return tuple(row)
