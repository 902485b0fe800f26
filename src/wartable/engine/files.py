"""Reads the TOML and JSON that people bring, however it was saved."""

import codecs
import json
import os
import re
import secrets
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

from msgspec import Struct

from wartable.engine.errors import InputError
from wartable.engine.names import quote

MAX_BYTES: Final = 256 * 1024
MAX_DEPTH: Final = 24
MAX_NUMBER: Final = 10**9
MAX_TITLE_LINES: Final = 5

FilePath = str | os.PathLike[str]

_SIMPLE: Final = {int, float, str, bool}
_NESTED: Final = (dict, list, tuple)
# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " ", "−": "-"})
# These are possessive, or a long blank line would take hours to match.
_OPENS_DATA = re.compile(r"""\s*+([\[{]|["']?[\w .-]++["']?\s*+=)""")
_TAGGED_TITLE = re.compile(r"\s*+\[[\w ]++]\s*+[^#=][^=]*+$")  # "[Draft] My army"
# tomllib's memory grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")
_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)[^`]*+")
_OUR_KEYS = re.compile(rb"""(?im)^[ \t]*+(?:\[\[units|[\w"]++[ \t]*+=|[{\[]\s*+["{\[])""")
_OPENS_JSON = re.compile(r"""\s*(\{|\[\s*[\]{"\d])""")


class Document(Struct, frozen=True):
    """A file's contents. `unread` holds the lines around the data that were passed over."""

    data: dict[str, Any]
    source: str
    unread: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # how a list was read


def read(path: FilePath) -> Document:
    return parse(read_bytes(path, MAX_BYTES), os.fspath(path))


def read_bytes(path: FilePath, limit: int) -> bytes:
    """Up to one byte over `limit`, which is enough for `parse` to refuse the file."""
    source = as_path(path)
    try:
        with source.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(path)}: cannot be read: {cause_of(error)}.") from None


def write_bytes(path: FilePath, content: bytes) -> None:
    """Replaces a file in one step, so that a failure leaves the old one whole."""
    target = as_path(path)
    partial = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        partial.write_bytes(content)
        partial.replace(target)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            partial.unlink()
        raise InputError(f"{target}: cannot be written: {cause_of(error)}.") from None


def as_path(path: FilePath) -> Path:
    try:
        return Path(path)
    except TypeError:
        raise InputError(f"A path must be text or a Path, not {type(path).__name__}.") from None


def cause_of(error: OSError | ValueError) -> str:
    return getattr(error, "strerror", None) or str(error)


def parse(raw: bytes, source: str, limit: int = MAX_BYTES) -> Document:
    if len(raw) > limit:
        raise InputError(f"{source} is larger than the limit of {limit // 1024:,} KB.")
    text, remarks = _without_fences(decode(raw, source))
    text, titles = _without_titles(text)
    if not text.strip():
        raise InputError(f"{source} is empty.")
    try:
        data = _load(text, source)
    except InputError as error:
        # A word processor's quotes are mended only in a file that does not read as it stands.
        try:
            data = _load(text.translate(_TYPOGRAPHY), source)
        except InputError:
            raise error from None
    if not isinstance(data, dict):
        raise InputError(f"{source} must hold keys and values, not a list.")
    check_limits(data, source)
    return Document(data, source, titles + remarks)


def given(data: Mapping[str, Any], source: str) -> Document:
    """From a script, whose numbers and lists may be numpy's."""
    check_limits(table := dict(data), source)
    return Document(_plain(table), source)


def _plain(value: Any) -> Any:
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, _NESTED):
        return list(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def is_ours(raw: bytes) -> bool:
    """Whether a file that does not parse was meant as one of Wartable's own, and not as an exported list."""
    plain = raw[:MAX_BYTES].replace(b"\0", b"")
    return b'"roster"' not in plain and bool(_OUR_KEYS.search(plain))


def check_limits(value: object, source: str, place: tuple[str | int, ...] = ()) -> None:
    """Refuses deep nesting, broken text, and numbers that are not finite or are absurdly large."""
    if isinstance(value, _NESTED):
        if len(place) >= MAX_DEPTH:
            raise InputError(f"{source} is nested more than {MAX_DEPTH} levels deep.")
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isascii():
                check_limits(key, source, (*place, key))
            # Most values are plainly fine, and a call for each is slow.
            if not (item.isascii() if type(item) is str else type(item) is int and abs(item) <= MAX_NUMBER):
                check_limits(item, source, (*place, key))
    elif isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        raise InputError(f"{source}: {where(place)}: must be a finite number no larger than {MAX_NUMBER:,}.")
    elif isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise InputError(f"{source}: {where(place)}: holds a broken character.")


def where(place: tuple[str | int, ...]) -> str:
    """A place in a file as people count it: "units #2, profile"."""
    steps = (f" #{step + 1}" if isinstance(step, int) else f", {quote(step)[1:-1]}" for step in place)
    return "".join(steps).lstrip(", ")


def decode(raw: bytes, source: str) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        text = _decode_legacy(raw)
    if "\0" in text:
        raise InputError(f"{source} is not a text file.")
    return re.sub("\r+\n?", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


def _decode_legacy(raw: bytes) -> str:
    # A few accents are too little to guess from, and nearly always mean Windows-1252.
    if re.search(rb"[\x80-\xff]{4}", raw):
        from charset_normalizer import from_bytes

        if guess := from_bytes(raw).best():
            return str(guess)
    return raw.decode("cp1252", errors="replace")


def _without_fences(text: str) -> tuple[str, tuple[str, ...]]:
    """Blanks a Markdown code fence round the data, and gives any remarks that follow it."""
    lines = text.split("\n")
    opening = next((n for n, line in enumerate(lines) if _FENCE.fullmatch(line) or _opens_data(line)), 0)
    if not _FENCE.fullmatch(lines[opening]):
        return text, ()
    closing = next((n for n in range(len(lines) - 1, opening, -1) if _FENCE.fullmatch(lines[n])), len(lines))
    remarks = [(n, line.strip()) for n, line in enumerate(lines[closing + 1 :], closing + 2) if line.strip()]
    inside = "\n".join([*lines[:opening], "", *lines[opening + 1 : closing], ""])
    return inside, tuple(f"line {n}: {quote(remark)}" for n, remark in remarks[:MAX_TITLE_LINES])


def _without_titles(text: str) -> tuple[str, tuple[str, ...]]:
    """Blanks the lines above the data, so that errors keep their line numbers."""
    lines = text.split("\n")
    first = next((n for n, line in enumerate(lines) if _opens_data(line)), 0)
    titles = [(n, line.strip()) for n, line in enumerate(lines[:first], 1) if line.strip()[:1] not in "#"]
    if len(titles) > MAX_TITLE_LINES:
        return text, ()
    return "\n" * first + "\n".join(lines[first:]), tuple(f"line {n}: {quote(t)}" for n, t in titles)


def _opens_data(line: str) -> bool:
    return bool(_OPENS_DATA.match(line.translate(_TYPOGRAPHY))) and not _TAGGED_TITLE.match(line)


def _load(text: str, source: str) -> object:
    is_json = _OPENS_JSON.match(text)
    too_deep = InputError(f"{source} is nested more than {MAX_DEPTH} levels deep.")
    if not is_json and _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return json.loads(text, object_pairs_hook=_once_each) if is_json else tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        cause = f"{error.msg} (at line {error.lineno}, column {error.colno})"
    except ValueError as error:
        cause = "a number has too many digits" if "digits" in str(error) else str(error)
    raise InputError(f"{source} is not valid {'JSON' if is_json else 'TOML'}: {cause}.")


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(a for a, b in pairwise(keys) if a == b)
        raise ValueError(f"the key {quote(twice)} appears twice")
    return table
