"""Matching the names that people type."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process

from wartable.engine.errors import InputError

T = TypeVar("T")


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_\u02bc]", "", unicodedata.normalize("NFKD", name).casefold())


def find(name: str, among: Mapping[str, T], what: str) -> T:
    if name in among:
        return among[name]
    folded = fold(name)
    for key, value in among.items():
        if fold(key) == folded:
            return value
    raise InputError(unknown(name, among, what))


def unknown(name: str, known: Iterable[str], what: str) -> str:
    """Says that `name` is no `what`, with the nearest of `known`, or else a list of them."""
    names = list(known)
    message = f"There is no {what} {quote(name)}."
    # A slip in a whole name comes before a match with part of one.
    for scorer in (fuzz.ratio, fuzz.WRatio):
        if near := process.extractOne(name[:80], names, scorer=scorer, processor=fold, score_cutoff=70):
            return f"{message} Did you mean {quote(near[0])}?"
    return f"{message} Choose from: {', '.join(names)}." if 0 < len(names) <= 16 else message


def quote(text: object) -> str:
    """Someone's own text for a message: cut short, and with no control characters."""
    whole = str(text)
    shown = "".join(c if c.isprintable() else "?" for c in whole[:60])
    return f'"{shown}…"' if len(whole) > 60 else f'"{shown}"'


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
