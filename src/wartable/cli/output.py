"""Printing, for people and for scripts."""

import json
from collections.abc import Iterable
from typing import Final

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table

NEGATIVE_VERDICT: Final = 1
UNUSABLE_INPUT: Final = 2
BAR_WIDTH: Final = 30


def console(*, stderr: bool = False) -> Console:
    # No markup, so that brackets in a user's names stay text.
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str, style: str = "") -> None:
    console().print(text, style=style, soft_wrap=True)


def complain(text: str) -> None:
    console(stderr=True).print(text, style="red", soft_wrap=True)


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value)))


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        # An id is there to be copied, so it stays on one line.
        table.add_column(heading, overflow="fold", no_wrap=heading == "Id")
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table)


def bar(share: float) -> str:
    return "█" * round(share * BAR_WIDTH)
