"""Reads the lines of one unit, and gives each model its own wargear."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from wartable.engine.errors import InputError
from wartable.engine.lists import Doubt
from wartable.engine.names import fold, quote
from wartable.games.wh40k.armies import loadouts, naming
from wartable.games.wh40k.armies.importing.doubts import doubt
from wartable.games.wh40k.armies.importing.lines import PRICE, WORDS, Line, pieces
from wartable.games.wh40k.armies.legality import ALLEGIANCES
from wartable.games.wh40k.armies.lists import MOST_MODELS, MOST_OF_AN_ITEM, Entry, Models, counted, written
from wartable.games.wh40k.armies.loadouts import Group
from wartable.games.wh40k.armies.naming import Names
from wartable.games.wh40k.catalogue import Datasheet, Enhancement, Kind
from wartable.games.wh40k.catalogue.corrections import corrections
from wartable.games.wh40k.catalogue.datasheets import datasheet

_WARLORD: Final = frozenset(map(fold, WORDS.warlord))
_SOME_WITH: Final = re.compile(r"(?i)(?:^|, )(\d{1,4}) with ")
_LINK: Final = re.compile(r"(?i)(leading|supporting|attached to|led by|supported by):? (.+)")
_BRACKETED: Final = re.compile(r"(?i) ?\([^()]* upgrade\)")


@dataclass
class Rank:
    """Models of one name. `each` is wargear that so many of them have, and `pile` what they share."""

    name: str
    kind: Kind | None
    count: int
    depth: int = 0
    is_closed: bool = False  # a line no deeper than its own is no longer about it
    each: list[tuple[int, Counter[str]]] = field(default_factory=list)
    pile: Counter[str] = field(default_factory=Counter)


@dataclass(eq=False)
class Listed:
    line: Line
    name: str
    sheet: Datasheet | None
    count: int  # 0 if it is not given
    points: int | None
    tag: str
    enhancements: Names[Enhancement]
    doubts: list[Doubt]
    warlord: bool = False
    enhancement: str = ""
    role: str = ""
    last_read: int = 0
    keywords: list[str] = field(default_factory=list)
    links: list[tuple[Line, bool, str]] = field(default_factory=list)  # whether it leads, and whom it names
    bodyguard: "Listed | None" = None
    ranks: list[Rank] = field(default_factory=list)
    loose: Rank = field(default_factory=lambda: Rank("", None, 0))

    def claims(self, line: Line, following: Line | None) -> bool:
        """Whether a line with no bullet is more about this unit, and not a heading."""
        is_joined_on = line.number == self._last + 1 and not (
            following and following.price and following.number == line.number + 1
        )
        return bool(
            line.label
            or is_joined_on
            or line.depth > self.line.depth
            or counted(line.text)[1] != line.text
            or _LINK.match(line.text)
            or self.means(line.text)
        )

    @property
    def _last(self) -> int:
        return self.last_read or self.line.number

    def has_model(self, text: str) -> bool:
        return bool(self.sheet and naming.kinds(self.sheet).get(counted(text)[1]))

    def read(self, line: Line, has_children: bool) -> None:
        self.last_read = line.number
        if line.label == "role":
            self.role = line.value.partition("(")[0]
        elif line.label == "enhancement":
            self._enhance(line, PRICE.sub("", line.value).strip())
        elif line.label == "keyword":
            self.keywords += (name for _, name in pieces(line.value, lambda _: False))
        elif self._is_companions(line):
            pass
        elif link := _LINK.fullmatch(line.text):
            self.links.append((line, link[1].casefold().endswith("ing"), link[2]))
        elif not self._read_rank(line, has_children):
            rank = self.ranks[-1] if self.ranks else self.loose
            rank.is_closed |= line.depth > rank.depth
            is_outside = rank.is_closed and line.depth <= rank.depth and not _SOME_WITH.match(line.text)
            self.read_wargear(line, line.text, self.loose if is_outside else rank, each=False)

    def _is_companions(self, line: Line) -> bool:
        """Exporters list a pilot with his Knight, though he is a unit of his own."""
        id = self.sheet and corrections().companions.get(self.sheet.id)
        if not (self.sheet and id):
            return False
        other, name = datasheet(self.sheet.faction, id), counted(line.text.partition(":")[0])[1]
        return bool(naming.kinds(other).get(name) or naming.wargear(other).get(name))

    def read_wargear(self, line: Line, text: str, rank: Rank, each: bool) -> None:
        """With `each`, it is what every model has. "3 with…" is always what each of those three has."""
        first, *rest = _SOME_WITH.split(text)
        items = self._items(line, first)
        if each and not rest and items:
            rank.each.append((rank.count, items))
        else:
            rank.pile += items
        rank.each += (
            (int(n), self._items(line, some)) for n, some in zip(rest[::2], rest[1::2], strict=True)
        )

    def _read_rank(self, line: Line, has_children: bool) -> bool:
        if _SOME_WITH.match(line.text):
            return False
        head, colon, wargear = line.text.partition(":")
        n, name = counted(PRICE.sub("", head))
        if not colon and not has_children and name != head:
            name, wargear = self._before_with(name)
        kind = naming.find_kind(self.sheet, name) if self.sheet else None
        looks_it = bool(colon or has_children or wargear)
        # Where a list has lost its indents, only the data can tell models from wargear.
        is_wargear = self.means(name) and not (kind and (looks_it or self._awaits(kind, name)))
        is_nested = self.ranks and self.ranks[-1].is_closed and line.depth > self.ranks[-1].depth
        if is_wargear or is_nested or not (kind or looks_it):
            return False
        if self.sheet and not kind:
            self.doubts.append(doubt(line, name, naming.kinds(self.sheet)))
        self.ranks.append(rank := Rank(name, kind, n, line.depth, is_closed=bool(wargear)))
        self.read_wargear(line, wargear.strip(), rank, each=True)
        return True

    def _awaits(self, kind: Kind, name: str) -> bool:
        """Whether a name that is both a model's and wargear's is the model's here."""
        assert self.sheet
        is_own_gun = loadouts.size_range(self.sheet)[1] == 1 and fold(name) in map(fold, kind.weapons)
        return self.has_model(name) and not is_own_gun and all(rank.kind is not kind for rank in self.ranks)

    def _before_with(self, text: str) -> tuple[str, str]:
        """Cuts "Champion with Boltgun". A model's own name may hold "with"."""
        cuts = [(text[: found.start()], text[found.end() :]) for found in re.finditer("(?i) with ", text)]
        if self.has_model(text) or self.means(text) or not cuts:
            return text, ""
        return next((cut for cut in reversed(cuts) if self.has_model(cut[0])), cuts[0])

    def means(self, name: str) -> bool:
        is_wargear = self.sheet and (naming.wargear(self.sheet).get(name) or self._comes_with_another(name))
        return bool(is_wargear or fold(name) in _WARLORD or self.enhancements.get(name))

    def _comes_with_another(self, name: str) -> bool:
        """Some exporters list a drone's gun beside the drone."""
        assert self.sheet
        brought = (w.name for item, w in self.sheet.kinds[0].weapons.items() if w.name != item)
        return any(
            naming.key(name) in (naming.key(each), naming.key(each.removeprefix("Drone ")))
            for each in brought
        )

    def _items(self, line: Line, text: str) -> Counter[str]:
        items, priced = Counter[str](), [fold(text[: found.start()]) for found in PRICE.finditer(text)]
        for n, name in pieces(PRICE.sub("", _BRACKETED.sub("", text)), self.means):
            if found := self.sheet and naming.wargear(self.sheet).get(name):
                items[found] += n
            elif fold(name) in _WARLORD:
                self.warlord = True
            elif self.enhancements.get(name) or any(before.endswith(fold(name)) for before in priced):
                self._enhance(line, name)
            elif name.upper() in ALLEGIANCES:
                self.keywords.append(name)
            elif name.casefold().endswith(" character"):  # as in "Houndpack Lance Character"
                self.keywords.append("Character")
            elif not (self.sheet and self._comes_with_another(name)):
                items[name] += n
                if self.sheet:
                    self.doubts.append(doubt(line, name, naming.wargear(self.sheet)))
        if items.total() > MOST_MODELS * MOST_OF_AN_ITEM:
            raise InputError(f"Line {line.number} lists more wargear than any unit could carry.")
        return items

    def _enhance(self, line: Line, name: str) -> None:
        found = self.enhancements.get(name)
        if self.enhancement and fold(self.enhancement) != fold(found.name if found else name):
            self.doubts.append(Doubt(line.number, line.raw, f"{self.name} already has {self.enhancement}."))
            return
        self.enhancement = found.name if found else name
        if not found:
            self.doubts.append(doubt(line, name, self.enhancements))

    @property
    def leaves_wargear_out(self) -> bool:
        ranks = [rank for rank in self.ranks if rank.kind and rank.kind.standards[0]] or [self.loose]
        is_armed = self.sheet and self.sheet.kinds[0].standards[0]
        return bool(is_armed and any(not (rank.each or rank.pile) for rank in ranks))

    def entry(self, id: str, attached_to: str, only_choices: bool) -> Entry:
        ranks = [*self.ranks, self.loose]
        if (
            max(self.count, sum(rank.count for rank in ranks), *(n for r in ranks for n, _ in r.each))
            > MOST_MODELS
        ):
            raise InputError(
                f"Line {self.line.number}: {quote(self.name)} has more than the limit of"
                f" {MOST_MODELS} models."
            )
        return Entry(
            profile=self.sheet.name if self.sheet else self.name,
            id=id,
            points=self.points,
            warlord=self.warlord,
            enhancement=self.enhancement,
            attached_to=attached_to,
            keywords=tuple(dict.fromkeys(each.title() for each in self.keywords)),
            models=tuple(self._models(self.sheet, only_choices) if self.sheet else self._models_as_written()),
        )

    def _models(self, sheet: Datasheet, only_choices: bool) -> list[Models]:
        strangers: list[Models] = []
        groups: list[Group] = []
        for rank in (rank for rank in self.ranks if rank.count):
            some = _equipped(sheet, rank, [(rank.kind or naming.rank_and_file(sheet), rank.count)])
            groups += some if rank.kind else []
            strangers += [] if rank.kind else [Models(rank.name, g.count, written(g.loadout)) for g in some]
        if not groups and not strangers:
            size = self.count or sum(n for n, _ in self.loose.each) or _size_for(sheet, self.loose.pile)
            groups = _equipped(sheet, self.loose, loadouts.composed(sheet, min(size, MOST_MODELS)))
        elif groups:
            for item in (
                self.loose.pile + sum((items for _, items in self.loose.each), Counter())
            ).elements():
                groups = loadouts.handed_to_someone(sheet, groups, item)
        if only_choices:
            groups = [loadouts.with_fixed_wargear(sheet, group) for group in groups]
        return [Models(g.kind.name, g.count, written(g.loadout)) for g in loadouts.merged(groups)] + strangers

    def _models_as_written(self) -> list[Models]:
        """With no datasheet to go by, wargear is dealt out evenly."""
        found: list[Models] = []
        for rank in [rank for rank in self.ranks if rank.count] or [self.loose]:
            n = rank.count or self.count or 1
            pile = rank.pile + Counter(
                [item for k, items in rank.each for item in [*items.elements()] * (k or n)]
            )
            hands = Counter(tuple(sorted([*pile.elements()][k::n])) for k in range(n))
            found += (Models(rank.name, same, written(hand)) for hand, same in hands.items())
        return found


def _size_for(sheet: Datasheet, pile: Counter[str]) -> int:
    """Where only the wargear is listed: as many models as it takes to carry the standard weapons."""
    usual = Counter(naming.rank_and_file(sheet).standards[0])
    least, most = loadouts.size_range(sheet)
    return min(most, max([least, *(pile[item] // n for item, n in usual.items())]))


def _equipped(sheet: Datasheet, rank: Rank, models: list[tuple[Kind, int]]) -> list[Group]:
    total = sum(n for _, n in models)
    each = [(n or total, items) for n, items in rank.each]
    described = sum(n for n, _ in each)
    if len(models) > 1 or not 0 < described <= total:
        pile = sum((Counter({item: k * n for item, k in items.items()}) for n, items in each), rank.pile)
        return loadouts.shared_out(sheet, models, pile)
    kind = models[0][0]
    groups = [Group(kind, n, tuple(sorted(items.elements()))) for n, items in each]
    groups += loadouts.standard(kind, total - described)
    for item in rank.pile.elements():
        groups = loadouts.handed_to_someone(sheet, groups, item)
    return groups
