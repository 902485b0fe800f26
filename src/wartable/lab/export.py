"""Results as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec import Struct, structs

from wartable.engine.game import load_game
from wartable.lab.journal import Journal
from wartable.lab.report import Report, Value

GAMES: Final = "games"  # the name of the table that lists every game
_MARK: Final = "\ufeff"  # without it, Excel takes UTF-8 for another encoding
_MAX_CELL: Final = 32_000  # characters, about all that Excel takes


class GameRow(Struct, frozen=True):
    number: int
    army: str
    opponent: str
    bot: str
    opponent_bot: str
    result: str  # for `army`: won, lost, drawn or failed
    went_first: str
    rounds: int
    ending: str
    seed: int
    swapped: bool


def game_rows(journal: Journal, first: int, last: int) -> Iterator[GameRow]:
    for place, fixture, result in journal.games(first, last):
        names, rules = [army.source for army in fixture.pairing.armies], load_game(fixture.pairing.game).rules
        yield GameRow(
            place,
            names[0],
            names[1],
            *fixture.pairing.bots,
            "failed" if result.error else {0: "won", 1: "lost", None: "drawn"}[result.winner],
            "" if result.first is None else names[result.first],
            result.rounds,
            rules[result.ending].name if result.ending in rules else result.error or result.ending,
            fixture.seed,
            fixture.swapped,
        )


def games_csv(journal: Journal, games: int) -> Iterator[bytes]:
    return _csv(GameRow.__struct_fields__, map(structs.astuple, game_rows(journal, 1, games)))


def table_csv(report: Report, name: str) -> Iterator[bytes]:
    """A table may travel alone, so each row names the bots and the rules that were not applied."""
    table = report.tables[name]
    keys = [key for column in table.columns for key in column.keys]
    manual = " | ".join(f"{army}: {'; '.join(rules)}" for army, rules in report.not_applied.items())
    about = (", ".join(report.bots), manual[:_MAX_CELL] or "none")
    return _csv((*keys, "bots", "not_applied"), ((*map(row.get, keys), *about) for row in table.rows))


def _csv(header: Sequence[str], lines: Iterable[Sequence[Value]]) -> Iterator[bytes]:
    text = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons could find a formula inside it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    text.write(_MARK)
    writer.writerow(map(_inert, header))
    for line in lines:
        writer.writerow(map(_inert, line))
        if text.tell() > 2**16:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _inert(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    opening = unicodedata.normalize("NFKC", value).lstrip()
    return f"'{value}" if opening.startswith(("=", "+", "-", "@")) or value[:1].isspace() else value
