"""Turns a file's keys and values into typed data, with errors that a player can act on."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from numbers import Integral
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from wartable.engine.errors import InputError
from wartable.engine.files import Document, check_limits, where
from wartable.engine.names import find, fold, quote

T = TypeVar("T")

_SETTING = re.compile(r'(line \d+): "([\w -]*\w) ?([:=])')
_TITLES = {"name", "summary", "game"}
_LISTS = (inspect.VarTupleType, inspect.ListType)
_OR_NOTHING = (inspect.NoneType(),)
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table of keys",
    "`null`": "nothing",
    "Object missing required field": "Missing the key",
    ">=": "of at least",
    "<=": "of at most",
    "of length of": "with a length of",
}


class _Overlaid(dict[str, Any]):
    typed: tuple[str, ...]  # the keys that are not defaults


def convert(data: object, kind: type[T], source: str) -> T:
    """Keys match whatever their case, and an unknown one is an error."""
    check_limits(data, source)
    try:
        return msgspec.convert(_tidy(data, _type_info(kind), ()), kind, strict=False)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{source}: {explain(error)}") from None


def convert_file(document: Document, kind: type[T]) -> T:
    refuse_skipped_keys(document, kind)
    return convert(document.data, kind, document.source)


def refuse_skipped_keys(document: Document, kind: type) -> None:
    """A line such as `round_limit: 10` above the data looks like a title, and would be passed over."""
    for found in filter(None, map(_SETTING.match, document.unread)):
        keys = set(map(fold, _fields(kind))) - _TITLES
        if fold(found[2]) in keys - {fold(key) for key in document.data}:
            how = f'Put "=" after the key {quote(found[2])}, and not a colon'
            if found[3] == "=":
                how = f"Move the key {quote(found[2])} inside the code fence"
            raise InputError(f"{document.source}: {found[1]}: {how}.")


def explain(error: msgspec.ValidationError) -> str:
    cause, _, path = str(error).partition(" - at ")
    cause = re.sub(r" \| null`", "`", cause)
    for jargon, words in _PLAIN_WORDS.items():
        cause = cause.replace(jargon, words)
    place = tuple(int(index) if index else key for key, index in re.findall(r"\.(\w+)|\[(\d+)]", path))
    return _at(place, cause[:200].replace("`", '"') + ".")


def overlaid(defaults: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`defaults`, less the keys that `changes` gives in any letter case, and then `changes`."""
    changed = {fold(str(key)) for key in changes}
    kept = {key: value for key, value in defaults.items() if fold(key) not in changed}
    table = _Overlaid(kept | changes)
    table.typed = tuple(changes)
    return table


def game_named(data: dict[str, Any]) -> str | None:
    """The value of a file's `game` key."""
    return next((str(value) for key, value in data.items() if fold(str(key)) == "game"), None)


def check_seed(seed: int) -> int:
    if not isinstance(seed, Integral) or abs(int(seed)) >= 2**128:
        raise InputError("A seed must be a whole number of at most 38 digits.")
    return int(seed)


def check_count(number: int, most: int, of: str) -> int:
    if not isinstance(number, Integral) or not 1 <= int(number) <= most:
        raise InputError(f"The number of {of} must be from 1 to {most:,}.")
    return int(number)


def packaged(package: str, name: str, kind: type[T]) -> T:
    """One of a game's own data files."""
    return msgspec.toml.decode((files(package) / "data" / name).read_bytes(), type=kind)


_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


@cache
def _fields(struct: type) -> dict[str, inspect.Field]:
    return {field.encode_name: field for field in cast(inspect.StructType, _type_info(struct)).fields}


def _at(place: tuple[str | int, ...], message: str) -> str:
    return f"{where(place)}: {message}" if place else message


def _given(table: dict[str, Any], known: Iterable[str]) -> set[str]:
    """The known keys that the player has already used in a table."""
    typed = {fold(str(key)) for key in (table.typed if isinstance(table, _Overlaid) else table)}
    return {key for key in known if fold(key) in typed}


def _tidy(value: object, kind: inspect.Type, place: tuple[str | int, ...]) -> object:
    """It runs for each value of an odds query, and a `match` would cost several times as much."""
    if isinstance(value, int):
        return value
    if isinstance(kind, inspect.UnionType) and kind.types[1:] == _OR_NOTHING:
        kind = kind.types[0]
    if isinstance(value, str):
        return _tidy_text(value, kind)
    if isinstance(value, dict) and isinstance(kind, inspect.StructType):
        return _tidy_keys(value, kind, place)
    if isinstance(value, dict) and isinstance(kind, inspect.DictType):
        return {key: _tidy(item, kind.value_type, (*place, key)) for key, item in value.items()}
    if isinstance(value, list) and isinstance(kind, _LISTS):
        return [_tidy(item, kind.item_type, (*place, n)) for n, item in enumerate(value)]
    return value


def _tidy_keys(table: dict[str, Any], kind: inspect.StructType, place: tuple[str | int, ...]) -> object:
    known, tidied = _fields(kind.cls), {}
    for key, item in table.items():
        try:
            field = known.get(key) or find(str(key), known, "key", _given(table, known))
        except InputError as error:
            raise InputError(_at(place, str(error))) from None
        if field.encode_name in tidied:
            raise InputError(_at(place, f"The key {quote(key)} appears twice."))
        tidied[field.encode_name] = _tidy(item, field.type, (*place, field.encode_name))
    return tidied


def _tidy_text(text: str, kind: inspect.Type) -> object:
    if isinstance(kind, inspect.BoolType):
        return {"yes": True, "no": False}.get(fold(text), text.strip())
    if isinstance(kind, inspect.IntType):
        return text.strip().removeprefix("+").removesuffix("+")  # a modifier, or a roll needed
    return text.strip()
