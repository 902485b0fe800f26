"""What a study found, in one shape that the terminal, CSV files and the browser all show."""

from collections.abc import Iterable, Sequence
from typing import Final, Literal

from msgspec import Struct

from wartable.engine.forms import Draft
from wartable.engine.game import ArmyCheck
from wartable.lab.batch import Failure
from wartable.lab.statistics import Estimate

Kind = Literal["matchup", "round-robin", "what-if", "better-list", "fair-costs"]
Value = str | int | float | None

DECIMALS: Final = 6  # few enough that results are the same on every machine


class Heading(Struct, frozen=True):
    """A column. If it has an `interval`, a row also holds that under KEY_low and KEY_high."""

    key: str
    label: str
    style: Literal["text", "whole", "decimal", "share", "change"] = "text"
    interval: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, f"{self.key}_low", f"{self.key}_high") if self.interval else (self.key,)


class Sheet(Struct, frozen=True):
    """A table. A chart of it draws the column `plot` against a line at `par`, or with `heat` shades all."""

    title: str
    columns: tuple[Heading, ...]
    rows: list[dict[str, Value]]
    note: str = ""
    plot: str = ""
    par: float | None = None
    heat: bool = False
    group: str = ""  # a column whose values can be shown as headings over their rows


class Findings(Struct, frozen=True):
    verdict: list[str]
    tables: dict[str, Sheet]
    army: Draft | None = None  # the list that a search found


class Report(Struct, frozen=True):
    game: str
    kind: Kind
    title: str
    verdict: list[str]
    tables: dict[str, Sheet]
    army: Draft | None
    games: int
    errors: int
    failures: list[Failure]
    seconds: float
    bots: list[str]
    not_applied: dict[str, list[str]]  # each army's manual rules, which no bot uses
    setting: str = ""  # the scenario, house rules and seed, in a sentence
    warnings: list[str] = []


def warnings_of(name: str, check: ArmyCheck) -> list[str]:
    """A game may let a list play that is illegal, or was only partly understood."""
    found = [f"{name} played without a line that was not understood: {line}" for line in check.unread]
    return found + [f"{name} is not legal. {problem}" for problem in check.problems]


def rows(columns: Sequence[Heading], lines: Iterable[Sequence[Value | Estimate]]) -> list[dict[str, Value]]:
    found = []
    for line in lines:
        row: dict[str, Value] = {}
        for column, cell in zip(columns, line, strict=True):
            values = cell if isinstance(cell, Estimate) else (cell,) * len(column.keys)
            row |= dict(zip(column.keys, map(_rounded, values), strict=True))
        found.append(row)
    return found


def _rounded(value: Value) -> Value:
    return round(value, DECIMALS) + 0.0 if isinstance(value, float) else value


def shown(value: Value, style: str) -> str:
    if value is None or isinstance(value, str):
        return value or "–"
    formats = {"whole": ",.0f", "decimal": ",.2f" if abs(value) < 10 else ",.1f", "change": "+.1%"}
    # A half goes up, as it does in the browser's tables, and not to the even digit.
    return format(value * (1 + 1e-12), formats.get(style, ".1%"))


def in_words(estimate: Estimate, style: str = "share") -> str:
    value, low, high = (shown(each, style) for each in estimate)
    return f"{value} ({low} to {high})"
