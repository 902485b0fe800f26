"""One reader for every exporter's text.

They differ in marks and order, and the data says what each name is.
"""

import re
from collections.abc import Iterator
from typing import Final

import msgspec

from wartable.engine.errors import InputError
from wartable.engine.lists import Reading
from wartable.engine.names import fold, quote
from wartable.games.wh40k.armies import naming
from wartable.games.wh40k.armies.importing.doubts import doubt
from wartable.games.wh40k.armies.importing.header import Header, faction_of_units, named_faction
from wartable.games.wh40k.armies.importing.lines import PRICE, WORDS, Line, number, split_lines
from wartable.games.wh40k.armies.importing.units import Listed
from wartable.games.wh40k.armies.lists import MOST_UNITS, ArmyFile, counted
from wartable.games.wh40k.content import GAME_ID

MOST_DOUBTS: Final = 200
TENTH_EDITION: Final = (
    "This is a 10th-edition list, and Wartable plays 11th edition. Export it from an up-to-date app."
)

_FOOTER: Final = re.compile(
    r"(?i)export(?:ed|é|iert) (?:with|from|avec|mit) |created with |end of roster|this datasheet also "
)
_OLD_APP: Final = re.compile(r"(?i)(?:app[- ]version|version de l.appli) ?:? ?v?1\.\d")
_PARTY: Final = re.compile(r"(?i)attached unit \d+|unit. (?:\d+ attach.e|attach.e \d+)|ange\w+ einheit \d+")
_TAG: Final = re.compile(r"(?i)([a-z]{3,5}\d{1,3}): ")
_NICKNAME: Final = re.compile(r" \[[^\[\]]+\] ?$")
_HEADINGS: Final = naming.Names("heading", zip(WORDS.headings, WORDS.headings, strict=True))
_BODYGUARD: Final = frozenset(map(fold, WORDS.bodyguard))


def read_text(text: str, texts: dict[str, str]) -> Reading | None:
    lines = split_lines(text)
    if any(_FOOTER.match(line.text) and _OLD_APP.search(line.text) for line in lines):
        raise InputError(TENTH_EDITION)
    lines = [line for line in lines if not _FOOTER.match(line.text)]
    named = named_faction(lines)
    faction = named[0] if named else faction_of_units(lines)
    if not faction:
        return None
    reader = _Reader(Header(faction), lines, named[1] if named else -1)
    if not reader.units:
        return None
    notes = reader.header.notes(len(reader.units))
    notes += [] if named else [f"The list names no faction. Its units are those of {faction.name}."]
    draft = msgspec.json.decode(msgspec.json.encode(reader.file(texts)))
    doubts = sorted(dict.fromkeys(reader.header.doubts), key=lambda each: each.line)
    return Reading(text, draft, tuple(doubts), tuple(notes))


class _Reader:
    def __init__(self, header: Header, lines: list[Line], faction_at: int) -> None:
        self.header = header
        self.units: list[Listed] = []
        # A heading, whether it says that its units are attached, and those units.
        self._parties: list[tuple[Line, bool, list[Listed]]] = []
        self._sheets = naming.datasheets(header.faction)
        self._unit: Listed | None = None
        self._party: list[Listed] | None = None
        for n, line in enumerate(lines):
            following = lines[n + 1] if n + 1 < len(lines) else None
            if n <= faction_at:
                header.read(line, may_be_title=True)
            else:
                self._read(line, following)
            if len(header.doubts) > MOST_DOUBTS:
                raise InputError(
                    f"More than {MOST_DOUBTS} lines were not understood, so this does not look like a list."
                )
        self._attach_parties()
        self._attach_links()
        self._find_warlord()

    def _read(self, line: Line, following: Line | None) -> None:
        is_parent = bool(following and following.depth > line.depth)
        bare = PRICE.sub("", line.text).strip(" :")
        holds_units = bool(
            is_parent and following and following.price and not following.bulleted and not line.bulleted
        )
        if self._party and self._party[0].line.depth > line.depth and not line.bulleted and line.price:
            self._party = None
        if (not line.bulleted and _PARTY.fullmatch(bare)) or (holds_units and " + " in bare):
            self._open_party(line, attached=True)
        elif not line.bulleted and _HEADINGS.get(bare) and not self._sheets.get(bare):
            self._unit = self._party = None
        elif not self.units and self.header.knows(line):
            self.header.read(line)
        elif self._begins_unit(line, following):
            self._add_unit(line)
        elif holds_units and not line.label:
            self._open_party(line, attached=False)
        elif self._unit and (line.bulleted or self._unit.claims(line, following)):
            # Without its indent, a line that carries on a bullet looks like the parent of the next bullet.
            self._unit.read(line, is_parent and (line.bulleted or line.depth > self._unit.line.depth))
        elif not self.units:
            self.header.read(line)
        else:
            self._unit = self._party = None
            self._not_understood(line)

    def _begins_unit(self, line: Line, following: Line | None) -> bool:
        price, is_known = line.price, self._sheets.get(self._name(line)[1])
        if line.label or (price and price[1]):
            return False
        if self._unit and (line.bulleted or not price):
            name = self._name(line)[1]
            is_its_own = (
                line.depth > self._unit.line.depth
                or self._unit.has_model(name)
                or (not price and self._unit.means(name))
            )
            return bool(is_known and not is_its_own and (price or not line.bulleted))
        if not self.units and not is_known:  # it may be the title
            has_details = (
                line.text[price.end() :].strip(" *") or (following and following.bulleted) if price else False
            )
            return bool(price and (has_details or self.header.points is not None))
        return bool(price or is_known)

    def _name(self, line: Line) -> tuple[int, str]:
        text = line.text[: price.start()] if (price := line.price) else line.text
        text = text[tag.end() :] if (tag := _TAG.match(text)) else text
        text = _NICKNAME.sub("", text)
        n, name = counted(text if price else text.partition(":")[0])
        return n if name != text.strip() and text[:1].isdigit() else 0, name

    def _add_unit(self, line: Line) -> None:
        if len(self.units) == MOST_UNITS:
            raise InputError(f"It has more than the limit of {MOST_UNITS} units.")
        header, price, tag = self.header, line.price, _TAG.match(line.text)
        n, name = self._name(line)
        # New Recruit puts a unit's own name before its datasheet's.
        sheet = self._sheets.get(name) or self._sheets.get(name.rpartition(": ")[2])
        if not sheet:
            header.doubts.append(doubt(line, name, self._sheets))
        bought = tuple(filter(None, map(naming.detachments(header.faction).get, header.detachments)))
        enhancements = naming.enhancements(header.faction, bought)
        points = number(price[2]) if price else None
        unit = self._unit = Listed(
            line, name, sheet, n, points, tag[1] if tag else "", enhancements, header.doubts
        )
        self.units.append(unit)
        if self._party is not None:
            self._party.append(unit)
        rest = line.text[price.end() :] if price else line.text.partition(":")[2]
        unit.read_wargear(line, rest.strip(" :*"), unit.loose, each=True)

    def _open_party(self, line: Line, attached: bool) -> None:
        self._unit, self._party = None, []
        self._parties.append((line, attached, self._party))

    def _not_understood(self, line: Line, reason: str = "This line was not understood.") -> None:
        self.header.unread.append(line)
        self.header.doubts.append(doubt(line, self._name(line)[1], self._sheets, reason))

    def _attach_parties(self) -> None:
        for heading, is_stated, party in self._parties:
            while party and party[0].role and not party[-1].role and len(party) > 2:
                party.pop()  # no heading ended the attached unit
            squads = [unit for unit in party if fold(unit.role) in _BODYGUARD]
            squads = squads or [unit for unit in party if not (unit.sheet and unit.sheet.role)]
            # WarOrgan gives each attached unit a made-up name.
            if len(squads) == 1 and (is_stated or 1 < len(party) <= 3):
                for unit in party:
                    unit.bodyguard = None if unit is squads[0] else squads[0]
            elif is_stated:
                self._not_understood(heading, "An attached unit needs exactly one bodyguard.")
            else:
                self._not_understood(heading)

    def _attach_links(self) -> None:
        links = [(unit, *link) for unit in self.units for link in unit.links]
        stuck = []
        for unit, line, leads, names in links:
            for name in [names] if self._called(names) else re.split(", | and ", names):
                others = [other for other in self._called(name) if other is not unit]
                if len(others) != 1:
                    stuck.append((unit, line, name))
                elif leads or (
                    unit.sheet and unit.sheet.role and not (others[0].sheet and others[0].sheet.role)
                ):
                    unit.bodyguard = others[0]
                else:
                    others[0].bodyguard = unit
        for unit, line, name in stuck:  # the other end of a link may have made it clear
            if not unit.bodyguard and all(other.bodyguard is not unit for other in self.units):
                self._not_understood(line, f"The list has no one unit called {quote(name)}.")

    def _called(self, name: str) -> list[Listed]:
        """New Recruit tells copies apart as "Boyz[1]" and "Boyz[2]"."""
        found = re.fullmatch(r"(.*?) ?(?:\[(\d{1,3})])?", name)
        assert found
        same = [unit for unit in self.units if naming.key(unit.name) == naming.key(found[1])]
        return same[int(found[2]) - 1 :][:1] if found[2] else same

    def _find_warlord(self) -> None:
        tag, _, name = self.header.warlord.rpartition(": ")
        named = [unit for unit in self._called(name) if fold(unit.tag) in ("", fold(tag))]
        if named and not any(unit.warlord for unit in self.units):
            named[0].warlord = True

    def file(self, texts: dict[str, str]) -> ArmyFile:
        header = self.header
        ids = dict(self._ids())
        dispositions = set(header.dispositions)
        # New Recruit can leave out the wargear that a model has no choice about.
        only_choices = any(unit.leaves_wargear_out for unit in self.units)
        return ArmyFile(
            game=GAME_ID,
            name=(header.name or next((line.text for line in header.titles), header.faction.name))[:200],
            faction=header.faction.name,
            size=header.size,
            detachments=tuple(header.detachments),
            disposition=dispositions.pop() if len(dispositions) == 1 else "",
            points=header.points,
            unread=tuple(line.text[:200] for line in dict.fromkeys(header.unread)),
            texts=texts,
            units=tuple(
                unit.entry(ids.get(unit, ""), ids[unit.bodyguard] if unit.bodyguard else "", only_choices)
                for unit in self.units
            ),
        )

    def _ids(self) -> Iterator[tuple[Listed, str]]:
        led = {unit.bodyguard for unit in self.units}
        return ((unit, f"unit-{n}") for n, unit in enumerate(self.units, 1) if unit in led)
