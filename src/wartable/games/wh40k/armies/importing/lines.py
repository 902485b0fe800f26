"""The lines of a list, without their bullets, prices and languages."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import Final

from msgspec import Struct

from wartable.engine.errors import InputError
from wartable.engine.names import fold, one_line
from wartable.engine.schema import packaged
from wartable.games.wh40k.armies.lists import counted
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.profiles import BattleSize

MOST_LINES: Final = 3000
LONGEST_LINE: Final = 1000
LONGEST_NAME: Final = 5  # in the parts that "and", "with" and commas cut it into

NUMBER: Final = r"\d{1,3}(?:[,. ']\d{3})+|\d{1,6}"
_UNIT: Final = r"(?:points?|pts?|punkte?)\b"
PRICE: Final = re.compile(rf"(?i)[(\[] ?(\+?)({NUMBER}) ?{_UNIT}(?! de d)[^()\[\]]*[)\]]")
_BARE_PRICE: Final = re.compile(rf"(?i) [-–—:] ({NUMBER}) ?{_UNIT}$")
DETACHMENT_POINTS: Final = re.compile(
    r"(?i)\([\d/ ]+(?:detachment points?|points? de d.tachement|kontingents?punkte?|dp)\)"
)
_MARKS: Final = re.compile(r"([\s#>+]*)((?:[•◦▪■●○·‣*–—-]\s*)*)")
_JOINS: Final = re.compile(r"(?i)(,? (?:and|et|und|&|with) |, ?| ?[()] ?)")


class Words(Struct, frozen=True):
    warlord: tuple[str, ...]
    bodyguard: tuple[str, ...]
    headings: tuple[str, ...]
    errors: tuple[str, ...]
    labels: dict[str, tuple[str, ...]]
    sizes: dict[BattleSize, tuple[str, ...]]
    dispositions: dict[str, tuple[str, ...]]
    factions: dict[str, tuple[str, ...]]


WORDS: Final = packaged(PACKAGE, "languages.toml", Words)


class Line(Struct, frozen=True):
    number: int
    raw: str
    text: str
    depth: int  # the column that its words start at
    bulleted: bool
    label: str  # what the words before its colon mean, if anything
    value: str  # what follows them

    @property
    def price(self) -> re.Match[str] | None:
        return PRICE.search(self.text)


def number(written: str) -> int:
    return int(re.sub(r"\D", "", written))


def split_lines(text: str) -> list[Line]:
    raws = text.split("\n")
    if len(raws) > MOST_LINES:
        raise InputError(f"It has more than the limit of {MOST_LINES:,} lines.")
    lines = (_line(n, raw) for n, raw in enumerate(raws, 1))
    return [line for line in lines if fold(line.text) and not line.raw.lstrip().startswith("```")]


def _line(n: int, raw: str) -> Line:
    plain = unicodedata.normalize("NFKC", raw[:LONGEST_LINE]).expandtabs(4).replace("**", "")
    marks = _MARKS.match(plain)
    assert marks
    text = _BARE_PRICE.sub(r" (\1 points)", one_line(plain[marks.end() :]).replace("++", "").strip(" +"))
    before, colon, after = text.partition(":")
    is_keyword = before.casefold().rstrip("s ").endswith(" keyword")
    label = _labels().get(fold(before), "keyword" * is_keyword) if colon else ""
    return Line(
        n,
        raw,
        text,
        (0 if "#" in marks[1] else marks.end()) + ("◦" in marks[2]),
        bool(marks[2]),
        label,
        after.strip() if label else text,
    )


@cache
def _labels() -> dict[str, str]:
    return {fold(word): label for label, words in WORDS.labels.items() for word in words}


def pieces(text: str, is_known: Callable[[str], object]) -> Iterator[tuple[int, str]]:
    """Cuts "2x A, B and C" into counted names. A known name may itself hold "and"."""
    parts = _JOINS.split(text)
    start = 0
    while start < len(parts):
        ends = range(min(len(parts), start + 2 * LONGEST_NAME - 1), start, -2)
        joined = ((end, counted("".join(parts[start:end]))) for end in ends)
        known = ((end, piece) for end, piece in joined if fold(parts[end - 1]) and is_known(piece[1]))
        end, piece = (
            next(known, (start + 1, counted(parts[start]))) if fold(parts[start]) else (start + 1, (0, ""))
        )
        if fold(piece[1]):
            yield piece
        start = end + 1
