"""Turns the JSON of New Recruit and ListForge into text, so that one reader and one way to mend a list serve
all.
"""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct, field

from wartable.engine.errors import InputError
from wartable.engine.lists import MAX_LIST_BYTES
from wartable.engine.names import fold, one_line
from wartable.engine.schema import explain
from wartable.games.wh40k.armies.importing.reader import TENTH_EDITION

MOST_TEXTS: Final = 300
# A ListForge link holds the JSON, packed with gzip.
_PACKED: Final = re.compile(r"(?:^|/)(H4sIA[\w+/=-]{20,})\s*$")
_OPENS: Final = re.compile(r"(?m)^\s*+\{")
_SETTINGS: Final = {
    "battlesize": "Battle Size",
    "detachment": "Detachment",
    "detachments": "Detachment",
    "forcedisposition": "Force Disposition",
}


class _Named(Struct):
    name: str = ""
    value: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0
    description: str = ""
    text: str = field(default="", name="$text")


class _Profile(Struct, rename="camel"):
    name: str = ""
    type_name: str = ""
    characteristics: list[_Named] = []


class _Link(Struct, rename="camel"):
    to: str = ""
    name: str = ""


class _Selection(Struct, rename="camel"):
    id: str = ""
    name: str = ""
    type: str = ""
    group: str = ""
    number: Annotated[int, Meta(ge=0, le=9999)] = 1
    catalogue_name: str = ""
    costs: list[_Named] = []
    categories: list[_Named] = []
    rules: list[_Named] = []
    profiles: list[_Profile] = []
    associations: list[_Link] = []
    selections: list["_Selection"] = []
    forces: list["_Selection"] = []

    def descendants(self) -> Iterator["_Selection"]:
        yield self
        for child in (*self.selections, *self.forces):
            yield from child.descendants()

    @property
    def points(self) -> int:
        return round(sum(cost.value for cost in self.costs if fold(cost.name) in ("pts", "points")))


class _Roster(_Selection, rename="camel"):
    game_system_name: str = ""


class _File(Struct):
    roster: _Roster
    name: str = ""


def from_json(text: str) -> tuple[str, dict[str, str]] | None:
    """The list as text, and the wording of the rules that it carries. None if it is not such JSON."""
    if packed := _PACKED.search(text.strip()) if "H4sIA" in text[:300] else None:
        text = _unpacked(packed[1])
    if not (opens := _OPENS.search(text[:2000])) or '"roster"' not in text:
        return None
    try:
        file = msgspec.json.decode(text[opens.start() : text.rfind("}") + 1], type=_File)
        if "10th" in file.roster.game_system_name:
            raise InputError(TENTH_EDITION)
        return "\n".join(_lines(file)) + "\n", _texts(file.roster)
    except msgspec.ValidationError as error:
        raise InputError(
            f"It is not a roster as New Recruit or ListForge saves one: {explain(error)}"
        ) from None
    except msgspec.DecodeError as error:
        raise InputError(f"It is not valid JSON, and may have been cut short: {error}.") from None
    except RecursionError:
        raise InputError("It is nested too deeply.") from None


def _unpacked(packed: str) -> str:
    try:
        raw = base64.urlsafe_b64decode(packed + "==")
        return zlib.decompressobj(wbits=31).decompress(raw, MAX_LIST_BYTES).decode()
    except (binascii.Error, zlib.error, UnicodeDecodeError):
        raise InputError("The ListForge link is damaged. Copy the whole of it again.") from None


def _lines(file: _File) -> Iterator[str]:
    forces = [each for force in file.roster.forces for each in (force, *force.forces)]
    tops = [selection for force in forces for selection in force.selections]
    units = [selection for selection in tops if selection.type in ("unit", "model") or selection.points]
    total = file.roster.points or sum(each.points for unit in units for each in unit.descendants())
    yield f"List name: {one_line(file.roster.name or file.name)}"
    yield f"Total points: {total}"
    keywords = (
        c.name.removeprefix("Faction: ")
        for unit in units
        for c in unit.categories
        if c.name.startswith("Faction: ")
    )
    catalogues = (force.catalogue_name for force in forces if force.catalogue_name)
    yield f"Faction: {one_line(next(catalogues, None) or next(keywords, ''))}"
    for setting in tops:
        if label := _SETTINGS.get(fold(setting.name)):
            yield from (f"{label}: {one_line(choice.name)}" for choice in setting.selections)
    for unit in units:
        yield from ("", f"{one_line(unit.name)} ({sum(each.points for each in unit.descendants())} points)")
        for other in (other for link in unit.associations for other in units if other.id == link.to):
            copy = [same.id for same in units if same.name == other.name].index(other.id) + 1
            yield f"  • Attached to {one_line(other.name)}[{copy}]"
        if unit.type == "model" and unit.number > 1:
            yield f"  • {unit.number}x {one_line(unit.name)}"
        yield from _details(unit, "    " if unit.type == "model" else "  ")


def _details(parent: _Selection, indent: str) -> Iterator[str]:
    for each in sorted(parent.selections, key=lambda each: each.type == "model"):
        name = one_line(each.name)
        if each.group.startswith(("Enhancement", "Upgrades")):
            yield f"{indent}• Enhancement: {name}"
        elif each.type == "model":
            yield f"{indent}• {each.number}x {name}"
            yield from _details(each, indent + "  ")
        else:
            # An option that only gathers others, such as "2 pistols", is no wargear of its own.
            yield from [f"{indent}• {each.number}x {name}"] * bool(each.profiles or not each.selections)
            yield from _details(each, indent)


def _texts(roster: _Roster) -> dict[str, str]:
    texts: dict[str, str] = {}
    for each in roster.descendants():
        texts |= {rule.name: rule.description for rule in each.rules}
        abilities = (profile for profile in each.profiles if profile.type_name == "Abilities")
        texts |= {
            profile.name: " ".join(part.text for part in profile.characteristics) for profile in abilities
        }
    tidy = (
        (one_line(name)[:200], re.sub(r"\*\*|\^\^", "", text).strip()[:2000]) for name, text in texts.items()
    )
    return dict([(name, text) for name, text in tidy if name and text][:MOST_TEXTS])
