"""Matching the names that people type."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Final, TypeVar

from rapidfuzz import fuzz, process

from wartable.engine.errors import InputError

T = TypeVar("T")

_JOINERS: Final = "\u200c\u200d"  # emoji and some scripts need them
_ESCAPES: Final = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]"  # colours and cursor moves
    r"|\x1b[\]PX^_][^\x07\x1b\x9c]*+(?:\x07|\x1b\\|\x9c)"  # titles and links
    r"|\x1b[ -/]*+[0-~]"
)


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_\u02bc]", "", unicodedata.normalize("NFKD", name).casefold())


def find(name: str, among: Mapping[str, T], what: str, taken: Container[str] = ()) -> T:
    """Names that are `taken` still match, but are never suggested."""
    if name in among:
        return among[name]
    folded = fold(name)
    for key, value in among.items():
        if fold(key) == folded:
            return value
    raise InputError(unknown(name, (key for key in among if key not in taken), what))


def unknown(name: str, known: Iterable[str], what: str) -> str:
    """Says that `name` is no `what`, with the nearest of `known`, or else a list of them."""
    names = list(known)
    message = f"There is no {what} {quote(name)}."
    if near := nearest(name, names):
        return f"{message} Did you mean {quote(near)}?"
    return f"{message} Choose from: {', '.join(names)}." if 0 < len(names) <= 16 else message


def nearest(name: str, known: Sequence[str]) -> str | None:
    # A slip in a whole name comes before a match with part of one.
    for scorer in (fuzz.ratio, fuzz.WRatio):
        if near := process.extractOne(name[:80], known, scorer=scorer, processor=fold, score_cutoff=70):
            return near[0]
    return None


def one_line(text: str) -> str:
    """Someone's own name for something, without line breaks, terminal escapes or other control characters."""
    words = "".join(c if _is_shown(c) else " " for c in _ESCAPES.sub("", text)).split()
    return " ".join(filter(None, (word.strip(_JOINERS) for word in words)))


def _is_shown(character: str) -> bool:
    # Tags spell out the flags of Scotland and Wales.
    return character.isprintable() or character in _JOINERS or "\U000e0020" <= character <= "\U000e007f"


def quote(text: object) -> str:
    """Someone's own text for a message: cut short, and with no control characters."""
    whole = str(text)
    shown = "".join(c if _is_shown(c) else "?" for c in whole[:60])
    return f'"{shown}…"' if len(whole) > 60 else f'"{shown}"'


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
