"""One unit in an exchange, and what a rank of attacks does to it."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
from msgspec import Struct, structs

from wartable.engine.abilities import Query
from wartable.engine.events import Modifier
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import Attack, attack, saves
from wartable.games.damocles.fighters import DESTABILIZED, Book, Facts, Fighter
from wartable.games.damocles.nerves import rout
from wartable.games.damocles.odds.track import GONE, Criticals, Track, Whole
from wartable.games.damocles.odds.wounds import Chances, wounds_dealt
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.sites import POSITIONS

DISORGANIZED_RANK: Final = 3


class Side(Struct, frozen=True):
    """`weapons` are those that it attacks with, and `facts` are those of its attacks."""

    fighter: Fighter
    weapons: tuple[Weapon, ...] = ()
    facts: Facts = frozenset()
    saves_once: bool = False  # against each success, rather than each of its wounds
    terrain: str = "open"  # or the kind that it is in

    @property
    def category(self) -> str:
        return self.fighter.profile.category

    @property
    def in_position(self) -> bool:
        return self.terrain in POSITIONS

    @property
    def is_disorganized(self) -> bool:
        return not self.fighter.facts.isdisjoint((v.ENCIRCLED, v.DISORGANIZED))

    @property
    def regroups(self) -> bool:
        return v.LED in self.fighter.facts and v.ENCIRCLED not in self.fighter.facts

    def also(self, *more: str) -> "Side":
        """With more facts about the unit."""
        facts = self.fighter.facts.union(more)
        fighter = structs.replace(self.fighter, facts=facts - {v.STILL} if v.MOVED in facts else facts)
        return structs.replace(self, fighter=fighter)

    def rank(self, weapon: Weapon) -> int:
        return max(weapon.rank, DISORGANIZED_RANK) if self.is_disorganized else weapon.rank

    def at(self, wounds: int, despairing: bool = False) -> Fighter:
        """The unit later in the exchange. It is `despairing` once it has held its nerve while encircled."""
        facts = self.fighter.facts | {v.EXALTED} if despairing else self.fighter.facts
        unit = structs.replace(self.fighter, wounds=wounds, facts=facts)
        if unit.condition >= DESTABILIZED or self.is_disorganized:
            return structs.replace(unit, facts=facts - {v.ON_THE_CHARGE})
        return unit


class Blow(Struct, frozen=True):
    """The attacks that one unit makes at one moment."""

    attacks: tuple[Attack, ...]
    criticals: Criticals
    terror: tuple[Modifier, ...]


def blow(
    book: Book,
    attacker: Fighter,
    weapons: Sequence[Weapon],
    target: Fighter,
    facts: Facts,
    earlier: Sequence[Weapon] = (),
) -> Blow:
    """What the `earlier` weapons do to rout and critical damage rolls lasts for the round."""

    def latest(query: type[Query]) -> tuple[Modifier, ...]:
        found = (book.modifiers(query, attacker, facts, weapon) for weapon in reversed([*earlier, *weapons]))
        return tuple(next(filter(None, found), ()))

    extra = sum(modifier.value for modifier in latest(v.ExtraCriticals))
    return Blow(
        tuple(attack(book, attacker, weapon, target, facts) for weapon in weapons),
        Criticals(max(extra, 0), float(saves(book, target).unsaved)),
        latest(v.Terror),
    )


class Harm(Struct, frozen=True):
    """What a blow does. The arrays are by the state that the unit ends in."""

    after: Chances  # a row for each state that it began in
    owed: Whole  # rout rolls
    flees: Chances  # if it takes them
    leaves: Chances  # that it rallies, and falls back out of the melee
    bravery: int


class Target:
    """A side as it takes wounds."""

    def __init__(self, book: Book, side: Side, melee: bool = False) -> None:
        self.book, self.side, self.track = book, side, Track(side.fighter)
        self.encircled = v.ENCIRCLED in side.fighter.facts
        self.falls_back = melee and not side.in_position and v.SQUARE not in side.fighter.facts

    def by_condition(self, chances: Chances) -> Iterator[Whole]:
        """The possible states, in sets of one condition. The dice can tell no two of a set apart."""
        states = np.flatnonzero(chances)
        conditions = self.track.conditions[states]
        return (states[conditions == condition] for condition in np.unique(conditions))

    def at(self, states: Whole, despairing: bool = False) -> Fighter:
        return self.side.at(int(self.track.wounds[states[0]]), despairing)

    def harm(self, starts: Whole, blow: Blow, despairing: bool = False) -> Harm:
        track = self.track
        dealt = wounds_dealt(blow.attacks, self.side.fighter.wounds, self.side.saves_once)
        owed = np.maximum(track.conditions - track.conditions[starts[0]], 0) * (not despairing)
        owed[GONE] = 0
        flees, leaves, bravery = np.zeros(track.size), np.zeros(track.size), 0
        for states in self.by_condition(owed.astype(float)):
            nerve = rout(self.book, self.at(states), blow.terror)
            rolls = 1 if self.encircled else int(owed[states[0]])
            flees[states], leaves[states] = self._fates(float(nerve.chance), rolls)
            # No unit that owes a roll is Stable, so its Bravery is the same in each condition.
            bravery = nerve.bravery
        return Harm(track.after(starts, dealt, blow.criticals), owed, flees, leaves, bravery)

    def _fates(self, holds: float, rolls: int) -> tuple[float, float]:
        """Its chances of fleeing, and of standing only by rallying and falling back."""
        stands = (1 - (1 - holds) ** 2 if self.side.regroups else holds) ** rolls
        return 1 - stands, (stands - holds**rolls) * self.falls_back
