"""Changes army lists, and makes them at random, within the army rules."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random
from typing import Final

from msgspec import Struct

from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.game import AnyGame, ArmyCheck
from wartable.engine.studying import Purchase

TRIES: Final = 300
MAX_UNITS: Final = 100

Units = tuple[Purchase, ...]


class Muster(Struct, frozen=True):
    units: Units
    army: Document
    check: ArmyCheck

    @property
    def labels(self) -> list[str]:
        return sorted(unit.label for unit in self.units)

    def spent(self, profiles: Iterable[str]) -> list[int]:
        return [cost(unit for unit in self.units if unit.profile == name) for name in profiles]


class Recruiter:
    """Makes lists of one army's faction, mode and size. The game's own check says which are legal."""

    def __init__(self, game: AnyGame, army: Document, house: Document | None) -> None:
        self._game, self._subject, self._house = game, game.lab(), house
        self.budget = self._subject.budget(army, house)
        self.market = self._subject.market(army, house)
        self.own = self._read(army)

    def _read(self, army: Document) -> Muster:
        units = tuple(self._subject.bought(army, self._house))
        return Muster(units, army, self._game.check_army(army, self._house))

    def muster(self, units: Sequence[Purchase], name: str = "") -> Muster:
        """It may be illegal."""
        name = name or self.own.army.source
        army = Document(self._subject.rebuilt(self.own.army, self._house, units) | {"name": name[:60]}, name)
        return self._read(army)

    def legal(self, units: Sequence[Purchase], name: str = "") -> Muster | None:
        if not 0 < len(units) <= MAX_UNITS or cost(units) > self.budget:
            return None
        try:
            made = self.muster(units, name)
        except InputError:  # past some limit of the game's files
            return None
        return made if made.check.legal else None

    def varied(self, units: Units, random: Random, name: str) -> Muster | None:
        """With one to three units given up, and the points spent again."""
        for _ in range(TRIES):
            gone = random.sample(range(len(units)), min(random.choice((1, 1, 2, 2, 3)), len(units)))
            kept = [unit for n, unit in enumerate(units) if n not in gone]
            filled = _filled(kept, self.market, self.budget, random)
            if (made := self.legal(filled, name)) and any(changes(units, made.units)):
                return made
        return None

    def at_random(self, profiles: Collection[str], share: float, random: Random, name: str) -> Muster | None:
        """Of these profiles with no options, for a share of the budget, or more if nothing less is legal."""
        market = [unit for unit in self.market if unit.plain and unit.profile in profiles]
        for tried in range(TRIES):
            budget = self.budget * min(share + tried / TRIES, 1)
            if made := self.legal(_filled([], market, budget, random), name):
                return made
        return None

    def refitted(self, spare: int) -> Muster:
        """After a change of costs, to a list that had `spare` points to spend before it.

        It sheds the least that makes it legal, or spends what it has newly come by on the dearest units.
        """
        if not self.own.check.legal:
            return self._trimmed()
        made = self.own
        dearest = sorted((unit for unit in self.market if unit.plain), key=lambda unit: -unit.points)
        while (room := self.budget - cost(made.units)) > spare:
            larger = (self.legal((*made.units, unit)) for unit in dearest if 0 < unit.points <= room)
            if not (found := next(filter(None, larger), None)):
                break
            made = found
        return made

    def _trimmed(self) -> Muster:
        if made := next(filter(None, map(self.legal, islice(self._affordable(), TRIES))), None):
            return made
        raise InputError(f"{self.own.army.source} cannot be made legal at those costs.")

    def _affordable(self) -> Iterator[Units]:
        """With as few units given up as may be, the dearest first. One cheaper unit may take their place."""
        units, extras = self.own.units, [(), *((unit,) for unit in self.market if unit.plain)]
        for size in range(1, len(units) + 1):
            ways = islice(
                combinations(sorted(range(len(units)), key=lambda n: -units[n].points), size), TRIES
            )
            rests = (tuple(unit for n, unit in enumerate(units) if n not in gone) for gone in ways)
            lists = (rest + extra for rest in rests if cost(rest) <= self.budget for extra in extras)
            yield from sorted((each for each in lists if cost(each) <= self.budget), key=cost, reverse=True)


def cost(units: Iterable[Purchase]) -> int:
    return sum(unit.points for unit in units)


def changes(old: Iterable[Purchase], new: Iterable[Purchase]) -> tuple[Counter[str], Counter[str]]:
    """The labels of the units that were given up, and of those that were bought."""
    before, after = (Counter(unit.label for unit in units) for units in (old, new))
    return before - after, after - before


def listed(labels: Counter[str]) -> str:
    return "; ".join(f"{n} × {label}" if n > 1 else label for label, n in labels.items())


def _filled(units: list[Purchase], market: Sequence[Purchase], budget: float, random: Random) -> Units:
    """Each profile is as likely as another, however many ways there are to buy it."""
    quotas = {unit.profile: unit.quota for unit in market}
    while len(units) < MAX_UNITS:
        room, had = budget - cost(units), Counter(unit.profile for unit in units)
        shared = Counter(quotas.get(unit.profile) for unit in units)
        ways: dict[str, list[Purchase]] = {}
        for unit in market:
            if unit.quota and shared[unit.quota] >= unit.quota[1]:
                continue
            if 0 < unit.points <= room and had[unit.profile] < (unit.most or MAX_UNITS):
                ways.setdefault(unit.profile, []).append(unit)
        if not ways:
            break
        units.append(random.choice(random.choice(list(ways.values()))))
    return tuple(units)
