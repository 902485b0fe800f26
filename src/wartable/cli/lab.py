"""The lab's commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import groupby
from pathlib import Path
from textwrap import fill
from typing import Annotated, Final

import typer
from rich.progress import MofNCompleteColumn, Progress

from wartable.cli.output import NEGATIVE_VERDICT, bar, complain, console, print_json, print_table, say
from wartable.engine.names import count
from wartable.lab import study as lab
from wartable.lab.batch import Failure
from wartable.lab.report import Heading, Report, Sheet, Value, shown

Jobs = Annotated[int | None, typer.Option(help="How many processes to use. By default, one for each core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]

INTERRUPTED: Final = 130
MOST_COLUMNS_BESIDE_A_BAR: Final = 3
MOST_COLUMNS_ON_A_LINE: Final = 5  # with an interval, in a terminal 80 wide
NARROW: Final = 9


def study(
    file: Annotated[Path, typer.Argument(metavar="STUDY_FILE", help="TOML or JSON.")],
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep games here, to resume from, and write CSV files.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON value.")] = False,
) -> None:
    """Run a matchup, round robin, what-if, list search or estimate of fair costs."""
    try:
        with playing(json=json) as progress:
            task = progress.add_task("Playing", total=None)
            report = lab.study(
                file,
                folder=folder,
                jobs=jobs,
                cluster=cluster,
                progress=lambda done, most: progress.update(task, completed=done, total=most),
            )
    except KeyboardInterrupt:
        complain(
            "Stopped. " + ("The same command resumes." if folder else "With --folder a study can resume.")
        )
        raise typer.Exit(INTERRUPTED) from None
    tell_of(report.failures, report.errors)
    if json:
        print_json(report)
    else:
        _print(report)
        if folder:
            say(f"The tables are in {folder}. `wartable study-game` saves any game in games.csv as a record.")
        if report.army:
            say(f"The list found is {folder / lab.FOUND}." if folder else "--folder saves the list found.")
    raise typer.Exit(NEGATIVE_VERDICT if report.errors else 0)


def study_game(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A study's --folder.")],
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="As in its games.csv.")],
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="The file to write.")],
) -> None:
    """Save one of a study's games as a record."""
    lab.study_game(folder, number).save(record)
    say(f"Saved in {record}. Open it in the browser, or with `wartable replay`.")


@contextmanager
def playing(*, json: bool) -> Iterator[Progress]:
    """Shows a bar. For JSON there is none, and whatever a bot prints goes to standard error."""
    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=errors, transient=True, disable=json or not errors.is_terminal)
    with redirect_stdout(sys.stderr if json else sys.stdout), progress:
        yield progress


def tell_of(failures: list[Failure], errors: int) -> None:
    for failure in failures:
        seats = ", seats swapped," * failure.swapped
        complain(f"The game with seed {failure.seed}{seats} failed: {failure.error}")
    if errors > len(failures):
        complain(f"{errors - len(failures):,} more failed.")


def _print(report: Report) -> None:
    say(report.title, "bold")
    for table in report.tables.values():
        say(f"\n{table.title}", "bold")
        _print_sheet(table)
    say("")
    for line in report.verdict:
        say(line, "bold")
    played = f"{count(report.games, 'game')} and {count(report.errors, 'error')} in {report.seconds:.1f} s"
    say(f"{played}, played by {' and '.join(dict.fromkeys(report.bots))}. Intervals are 95%.")
    say(report.setting)
    for army, names in report.not_applied.items():
        say(f"Not applied for {army}: {'; '.join(names)}.", "yellow")
    if not report.not_applied:
        say("Every rule of these armies was applied.")
    for warning in report.warnings:
        say(warning, "yellow")


def _print_sheet(table: Sheet) -> None:
    columns = [column for column in table.columns if column.key != table.group]
    is_share = any(column.key == table.plot and column.style == "share" for column in columns)
    bars = [table.plot] * (is_share and len(columns) <= MOST_COLUMNS_BESIDE_A_BAR)
    is_crowded = len(columns) > MOST_COLUMNS_ON_A_LINE and any(column.interval for column in columns)
    names = [fill(column.label, NARROW) if is_crowded else column.label for column in columns]
    for heading, rows in groupby(table.rows, lambda row: row.get(table.group)):
        labels = [str(heading or names[0]), *names[1:]]
        lines = (
            [*(_cell(row, column, is_crowded) for column in columns), *(_bar(row[key]) for key in bars)]
            for row in rows
        )
        print_table([*labels, *[""] * len(bars)], lines)
    if table.note:
        say(table.note, "dim")


def _bar(share: Value) -> str:
    return bar(share / 2) if isinstance(share, float) else ""


def _cell(row: dict[str, Value], column: Heading, is_crowded: bool) -> str:
    value, *ends = (shown(row[key], column.style) for key in column.keys)
    if not ends or row[column.key] is None:
        return value
    return f"{value}\n{'–'.join(ends)}" if is_crowded else f"{value} ({' to '.join(ends)})"
