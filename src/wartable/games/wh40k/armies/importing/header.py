"""What a list says above its units."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Final

from wartable.engine.errors import InputError
from wartable.engine.lists import Doubt
from wartable.engine.names import fold, quote
from wartable.games.wh40k.armies import naming
from wartable.games.wh40k.armies.importing.doubts import doubt
from wartable.games.wh40k.armies.importing.lines import (
    DETACHMENT_POINTS,
    NUMBER,
    PRICE,
    WORDS,
    Line,
    number,
    pieces,
)
from wartable.games.wh40k.armies.lists import SIZES, counted
from wartable.games.wh40k.armies.naming import Names
from wartable.games.wh40k.catalogue import Faction, faction, faction_names, faction_titles
from wartable.games.wh40k.catalogue.source import grouped

_PARTS: Final = re.compile(" [-–] ")
_SIZES: Final = Names(
    "battle size", ((word, SIZES[id].name) for id, words in WORDS.sizes.items() for word in words)
)
_DISPOSITIONS: Final = Names(
    "Force Disposition",
    ((word, name) for name, words in WORDS.dispositions.items() for word in (name, *words)),
)


@cache
def _factions() -> Names[str]:
    ids = faction_names()
    return Names(
        "faction", (*ids.items(), *((w, ids[name]) for name, words in WORDS.factions.items() for w in words))
    )


def factions_in(line: Line) -> list[str]:
    """As in "Orks", "Xenos - Orks" or "My list - Orks - War Horde (2000 points)"."""
    parts = _PARTS.split(line.value)
    if line.bulleted or line.label not in ("", "faction") or (line.price and len(parts) == 1):
        return []
    return [id for part in parts if (id := _factions().get(PRICE.sub("", part)))]


def named_faction(lines: list[Line]) -> tuple[Faction, int] | None:
    """The faction, and the place of the last line that names it. Those above the units count."""
    details = (n for n, line in enumerate(lines) if n > 8 and line.bulleted and lines[n - 1].price)
    top = lines[: next(details, len(lines))]
    named = [(n, id) for n, line in enumerate(top) for id in factions_in(line)]
    if not named:
        return None
    # A title may name another faction. A chapter comes after its parent, so the last of equals wins.
    wanted = _unit_names(lines)
    place, id = max(reversed(named), key=lambda each: _owned(faction(each[1]), wanted))
    return faction(id), place


def _unit_names(lines: list[Line]) -> set[str]:
    priced = (line.text[: price.start()] for line in lines if (price := line.price))
    return {fold(counted(text.split(": ")[-1])[1]) for text in priced}


def _owned(army: Faction, names: set[str]) -> int:
    return sum(fold(sheet.name) in names for sheet in army.datasheets)


def faction_of_units(lines: list[Line]) -> Faction | None:
    """The one faction that has the most of the list's units."""
    wanted = _unit_names(lines)
    owners = {
        id: sum(fold(unit["name"]) in wanted for unit in units)
        for (id,), units in grouped("units", "faction_id").items()
    }
    best = [id for id, had in owners.items() if had == max(owners.values()) and had]
    if len(best) > 1:
        names = " or ".join(faction_titles()[id] for id in best)
        raise InputError(f"It names no faction, and could be {names}. Add a line with the faction's name.")
    return faction(best[0]) if best else None


@dataclass
class Header:
    faction: Faction
    name: str = ""
    size: str = ""
    points: int | None = None
    units: int | None = None
    warlord: str = ""
    detachments: list[str] = field(default_factory=list)
    dispositions: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    titles: list[Line] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    detachment_points: int = 0
    begun: bool = False  # past any titles
    _in_errors: bool = False

    def knows(self, line: Line) -> bool:
        """Whether a line is the header's even though it has a price."""
        return bool(line.label or _SIZES.get(PRICE.sub("", line.text)) or factions_in(line))

    def read(self, line: Line, may_be_title: bool = False) -> None:
        value, price = PRICE.sub("", line.value).strip(), line.price
        begun, self.begun = self.begun, True
        if line.label in ("total", "count") and (found := re.search(NUMBER, line.value)):
            setattr(self, "points" if line.label == "total" else "units", number(found[0]))
        elif line.label in ("warlord", "name"):
            setattr(self, line.label, value)
        elif line.label in ("remark", "enhancement") or (begun and line.text.startswith("& ")):
            pass  # each unit gives its own enhancement again
        elif any(faction(id).keywords <= self.faction.keywords for id in factions_in(line)):
            self._read_faction_line(line, value)
        elif size := _SIZES.get(re.sub(r"^\d\. ", "", value)):
            self.size = size
        elif self._read_choices(line, value):
            pass
        elif price and self.points is None:
            self.name, self.points = self.name or value, number(price[2])
        elif line.bulleted and self._in_errors:
            self.remarks.append(f"The app says: {line.text[:200]}")
        elif fold(line.text) in map(fold, WORDS.errors):
            self._in_errors = True
        elif may_be_title or not begun:
            self.begun = False
            self.titles.append(line)
        else:
            names = (
                *(each.name for each in self.faction.detachments),
                *WORDS.dispositions,
                *(s.name for s in SIZES.values()),
            )
            self.unread.append(line)
            self.doubts.append(
                doubt(line, value, Names("", zip(names, names, strict=True)), "This line was not understood.")
            )

    def _read_faction_line(self, line: Line, value: str) -> None:
        parts = [part for part in _PARTS.split(value.strip(" -")) if not _factions().get(part)]
        if price := line.price:
            self.points = number(price[2])
            names = [part for part in parts if not self._read_choices(line, part)]
            # New Recruit starts with the side, such as Xenos, and ListForge with the list's name.
            is_recruit = price[0].startswith("[")
            self.name = self.name or (names[-1 if is_recruit else 0] if names else "")
            for part in [] if is_recruit else names[1:]:
                self._add_detachments(line, part)

    def _read_choices(self, line: Line, value: str) -> bool:
        dispositions = [name.strip() for name in value.split(",") if name.strip()]
        if line.label == "disposition" or (dispositions and all(map(_DISPOSITIONS.get, dispositions))):
            for name in dispositions:
                if found := _DISPOSITIONS.get(name):
                    self.dispositions.append(found)
                else:
                    self.unread.append(line)
                    self.doubts.append(doubt(line, name, _DISPOSITIONS))
            return True
        known = naming.detachments(self.faction)
        # The brackets at the end hold the Detachment Points, or the name of a rule.
        text = re.sub(r" ?[(\[][^()]*[)\]]$", "", DETACHMENT_POINTS.sub("", value).strip())
        is_marked = line.label == "detachments" or DETACHMENT_POINTS.search(value)
        if not is_marked and not any(known.get(name) for _, name in pieces(text, known.get)):
            return False
        if not is_marked and line.price and not factions_in(line):
            return False  # a list named after its detachment
        self.detachment_points += sum(
            number(found[0].partition("/")[0])
            for found in DETACHMENT_POINTS.finditer(value)
            if found[0][1].isdigit() and len(found[0]) < 40
        )
        self._add_detachments(line, text)
        return True

    def _add_detachments(self, line: Line, text: str) -> None:
        known = naming.detachments(self.faction)
        for _, name in pieces(text, known.get):
            found = known.get(name)
            if not found:
                self.doubts.append(doubt(line, name, known))
            if (name := found.name if found else name) not in self.detachments:
                self.detachments.append(name)

    def notes(self, units: int) -> list[str]:
        titles = self.titles[0 if self.name else 1 :]
        notes = [f"Line {line.number}, {quote(line.text)}, was taken for a title." for line in titles]
        if self.units not in (None, units):
            notes.append(f"The list says that it has {self.units} units, and {units} were found.")
        bought = [naming.detachments(self.faction).get(name) for name in self.detachments]
        now = sum(each.points for each in bought if each)
        if all(bought) and self.detachment_points not in (0, now):
            notes.append(f"Detachment Points: {self.detachment_points} in the list, and {now} in the data.")
        return notes + self.remarks
