"""Runs a study, and plays any of its games again."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from numbers import Integral
from pathlib import Path
from typing import Final

import msgspec

from wartable.engine import record
from wartable.engine.api import Source
from wartable.engine.errors import InputError
from wartable.engine.files import FilePath, as_path, cause_of
from wartable.engine.match import Match
from wartable.lab import batch, export
from wartable.lab.journal import FILE_NAME, Journal
from wartable.lab.plan import read_plan
from wartable.lab.report import Report
from wartable.lab.runner import Runner
from wartable.lab.workers import hire

FOUND: Final = "found.toml"


def study(
    plan: Source,
    *,
    folder: FilePath | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Runs the study in a file or a dict.

    `folder` keeps its finished games, so that running it again resumes, and gets its tables as CSV.
    `progress` is called with the number of games finished, and the most that there will be.
    """
    from wartable.lab.studies import begin  # loads numpy

    inquiry = begin(read_plan(plan))
    with ExitStack() as stack:
        workers = stack.enter_context(closing(hire(jobs, cluster, inquiry.planned)))
        journal = (
            None if folder is None else stack.enter_context(closing(Journal(as_path(folder) / FILE_NAME)))
        )
        if journal:
            journal.claim(inquiry.plan)
        runner: Runner = Runner(
            workers, journal, lambda: progress(runner.games, inquiry.planned) if progress else None
        )
        inquiry.run(runner)
        report = inquiry.report(runner)
        if journal:
            _write(report, journal)
    return report


def study_game(folder: FilePath, number: int) -> Match:
    """Plays game `number` of the study in a folder again. They count from 1, as in its games.csv."""
    if not isinstance(number, Integral):
        raise InputError("A game's number must be a whole number.")
    with closing(Journal(as_path(folder) / FILE_NAME, create=False)) as journal:
        played = journal.game(int(number))
    return record.resume(record.decode(batch.replay(*played), "The game"), "The game")


def _write(report: Report, journal: Journal) -> None:
    folder = journal.path.parent
    _save(folder / f"{export.GAMES}.csv", export.games_csv(journal, report.games))
    for name in report.tables:
        _save(folder / f"{name}.csv", export.table_csv(report, name))
    if report.army:
        _save(folder / FOUND, [msgspec.toml.encode(report.army)])
    elif report.kind == "better-list":  # an earlier run, of another length, may have found one
        for name in (FOUND, "list.csv", "scores.csv", "opponents.csv"):
            with suppress(OSError):
                (folder / name).unlink()


def _save(path: Path, chunks: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.writelines(chunks)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {cause_of(error)}.") from None
