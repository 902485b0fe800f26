"""Some of the builder's fields have keys that no file has. This turns what they say into a file's keys."""

from collections.abc import Iterator
from typing import Any, Final

from wartable.engine.declaring import NEW_NAME, settled
from wartable.engine.files import check_limits
from wartable.engine.forms import Draft
from wartable.engine.names import fold
from wartable.games.damocles.armies.reading import name_and_x
from wartable.games.damocles.armies.sheets import WARBAND_KEYS

SUGGESTED: Final = "suggested"  # go back to the suggested cost
HAS: Final = "has_"  # and the key of a profile on foot, a mount or a rider
NEW_MODE: Final = "new_mode"  # a change of mode also drops the keys that only the old one has
X_OF: Final = "x:"  # and a rule's name

_PARTS: Final = ("on_foot", "mount", "rider")
_COPIED: Final = ("move", "dodge", "toughness", "wounds", "bravery", "weapons")


def applied(sent: Draft, source: str) -> Draft:
    check_limits(sent, source)
    draft: Draft = _without_nulls(sent)
    units, profiles, rules = (_rows(draft, key) for key in ("units", "profiles", "rules"))
    if NEW_MODE in draft:
        draft["mode"] = draft.pop(NEW_MODE)
        for unit in units:
            for key in ("groups",) if draft["mode"] else WARBAND_KEYS:
                unit.pop(key, None)
    for old, new in _renamed(rules):
        _follow_rule(draft, old, new)
    for rule in rules:
        tidied = settled(rule)
        rule.clear()
        rule.update(tidied)
    for old, new in _renamed(profiles):
        for unit in _buying(units, old):
            unit["profile"] = new
        for profile in profiles:
            if profile.get("summons") and _same(profile["summons"], old):
                profile["summons"] = new
    for profile in profiles:
        for old, new in _renamed(_rows(profile, "options")):
            for unit in _buying(units, profile.get("name", "")):
                if options := _words(unit, "options"):
                    unit["options"] = [new if _same(word, old) else word for word in options]
        for table in list(_tables(profile)):
            _settle(table, profile)
    return draft


def _settle(table: Draft, profile: Draft) -> None:
    if table.pop(SUGGESTED, False):
        table.pop("points", None)
    for key in _PARTS:
        wanted = table.pop(HAS + key, None)
        if wanted:
            table.setdefault(key, _without_nulls({stat: profile.get(stat) for stat in _COPIED}))
        elif wanted is not None:
            table.pop(key, None)
    for key in [key for key in table if str(key).startswith(X_OF)]:
        name, x = key.removeprefix(X_OF), table.pop(key)
        table["rules"] = [f"{name} {x}" if _cites(text, name) else text for text in _words(table, "rules")]


def _renamed(rows: list[Draft]) -> Iterator[tuple[str, str]]:
    """Renames rows, and gives each change that references can follow without two rows being confused."""
    for row in rows:
        if NEW_NAME in row:
            old, new = str(row.get("name", "")), row.pop(NEW_NAME)
            meant = next(other for other in rows if _same(other.get("name", ""), old)) is row
            taken = any(other is not row and _same(other.get("name", ""), new) for other in rows)
            row["name"] = new
            if meant and not taken:
                yield old, str(new).strip()


def _follow_rule(draft: Draft, old: str, new: str) -> None:
    names = {fold(str(rule.get("name", ""))) for rule in _rows(draft, "rules")}

    def cited(text: Any) -> Any:
        if _same(text, old):
            return new
        if fold(str(text)) in names:  # "Veteran 2" may be another rule, and not Veteran with an X
            return text
        return f"{new} {name_and_x(str(text))[1]}" if _cites(text, old) else text

    for table in _tables(_rows(draft, "profiles")):
        if texts := _words(table, "rules"):
            table["rules"] = [cited(text) for text in texts]
    for rule in _rows(draft, "rules"):
        if new and rule.get("grants") and _same(rule["grants"], old):
            rule["grants"] = new


def _buying(units: list[Draft], profile: object) -> list[Draft]:
    return [unit for unit in units if _same(unit.get("profile", ""), profile)]


def _cites(text: object, name: str) -> bool:
    return _same(text, name) or _same(name_and_x(str(text))[0], name)


def _same(first: object, second: object) -> bool:
    return fold(str(first)) == fold(str(second))


def _words(table: Draft, key: str) -> list[Any]:
    value = table.get(key)
    return value if isinstance(value, list) else []


def _rows(table: Draft, key: str) -> list[Draft]:
    return [row for row in _words(table, key) if isinstance(row, dict)]


def _tables(value: object) -> Iterator[Draft]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tables(item)


def _without_nulls(value: Any) -> Any:
    """A deep copy."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(item) for item in value if item is not None]
    return value
