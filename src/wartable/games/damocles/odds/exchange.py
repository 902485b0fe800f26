"""The exact results of a shot, and of a melee between two units."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
from msgspec import Struct

from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.fighters import CONDITIONS, Book, Fighter
from wartable.games.damocles.odds.sides import Blow, Harm, Side, Target, blow
from wartable.games.damocles.odds.track import GONE
from wartable.games.damocles.odds.wounds import Chances

# Whether each side has the energy of despair.
Despair = tuple[bool, bool]


class Outcome(Struct, frozen=True):
    """What becomes of one unit. `conditions`, `routed` and `wiped_out` add up to 1."""

    wounds_lost: tuple[float, ...]  # from none to all that it had, with those lost to critical damage
    conditions: tuple[float, ...]  # that it stays in play, in each of `CONDITIONS` by its W
    routed: float
    wiped_out: float
    victorious: float = 0.0

    @property
    def mean_wounds_lost(self) -> float:
        return sum(wounds * chance for wounds, chance in enumerate(self.wounds_lost))


def shot(book: Book, attacker: Side, target: Side) -> Outcome:
    """What becomes of a target that does not strike back."""
    unit = Target(book, target)
    start = np.array([unit.track.size - 1])
    harm = unit.harm(start, blow(book, attacker.fighter, attacker.weapons, unit.at(start), attacker.facts))
    return _outcome(unit, harm.after[0] * (1 - harm.flees), harm.after[0] * harm.flees, 0.0)


def melee(book: Book, first: Side, second: Side) -> tuple[Outcome, Outcome]:
    """One Melee phase. Which side is `first` makes no difference."""
    return _Melee(book, first, second).fight()


class _Melee:
    """Its tables have a row for each state of the first side, and a column for each of the second."""

    def __init__(self, book: Book, first: Side, second: Side) -> None:
        self.book, self.first, self.second = book, Target(book, first, True), Target(book, second, True)
        self.neither_fled, self.first_fled, self.second_fled = self._table(), self._table(), self._table()

    def fight(self) -> tuple[Outcome, Outcome]:
        fighting = {(False, False): self._table()}
        fighting[False, False][-1, -1] = 1
        sides = (self.first.side, self.second.side)
        for rank in sorted({side.rank(weapon) for side in sides for weapon in side.weapons}):
            following: dict[Despair, Chances] = defaultdict(self._table)
            for despair, table in fighting.items():
                for harms, after in self._strike(rank, table, despair):
                    for now, holding in self._rout(after, *harms, despair):
                        following[now] += holding
            fighting = following
        over = self.neither_fled + sum(fighting.values())
        first_wins = over[1:, GONE].sum() + self.second_fled.sum()
        second_wins = over[GONE, 1:].sum() + self.first_fled.sum()
        return (
            _outcome(self.first, (over + self.second_fled).sum(1), self.first_fled.sum(1), first_wins),
            _outcome(self.second, (over + self.first_fled).sum(0), self.second_fled.sum(0), second_wins),
        )

    def _table(self) -> Chances:
        return np.zeros((self.first.track.size, self.second.track.size))

    def _strike(
        self, rank: int, table: Chances, despair: Despair
    ) -> Iterator[tuple[tuple[Harm, Harm], Chances]]:
        """Both sides strike as they stood when the rank began."""
        for rows, columns in product(
            self.first.by_condition(table.sum(1)), self.second.by_condition(table.sum(0))
        ):
            if (block := table[np.ix_(rows, columns)]).any():
                one, other = self.first.at(rows, despair[0]), self.second.at(columns, despair[1])
                harms = (
                    self.first.harm(rows, self._blow(self.second.side, other, one, rank), despair[0]),
                    self.second.harm(columns, self._blow(self.first.side, one, other, rank), despair[1]),
                )
                yield harms, harms[0].after.T @ block @ harms[1].after

    def _blow(self, side: Side, attacker: Fighter, target: Fighter, rank: int) -> Blow:
        weapons = [weapon for weapon in side.weapons if side.rank(weapon) == rank]
        earlier = sorted((weapon for weapon in side.weapons if side.rank(weapon) < rank), key=side.rank)
        return blow(self.book, attacker, weapons, target, side.facts | {v.MELEE}, earlier)

    def _rout(
        self, after: Chances, one: Harm, other: Harm, despair: Despair
    ) -> Iterator[tuple[Despair, Chances]]:
        """Sets aside the ways that the melee ends, and gives those in which both sides hold."""
        # A side whose enemy is gone is Victorious, and takes no rout roll.
        for edge in (np.s_[GONE, :], np.s_[:, GONE]):
            self.neither_fled[edge] += after[edge]
            after[edge] = 0
        leads, breaks, other_breaks = self._rolls_first(one, other), one.flees[:, None], other.flees
        self.first_fled += after * breaks * (1 - (1 - leads) * other_breaks)
        self.second_fled += after * other_breaks * (1 - leads * breaks)
        # A side that rallies falls back, and no later rank strikes.
        leaves, stays = one.leaves[:, None], (1 - one.flees - one.leaves)[:, None]
        self.neither_fled += after * (leaves * (1 - other_breaks) + stays * other.leaves)
        for (mine, rows), (theirs, columns) in product(
            _holding(self.first, one, despair[0]), _holding(self.second, other, despair[1])
        ):
            yield (mine, theirs), after * rows[:, None] * columns

    def _rolls_first(self, one: Harm, other: Harm) -> Chances:
        """The chance that the first side takes its rout rolls before the second."""
        owed, wounds, other_wounds = (
            one.owed[:, None],
            self.first.track.wounds[:, None],
            self.second.track.wounds,
        )
        weaker = np.where(wounds == other_wounds, _loses(one.bravery - other.bravery), wounds < other_wounds)
        return np.where(owed == other.owed, weaker, owed > other.owed)


def _holding(unit: Target, harm: Harm, despairing: bool) -> list[tuple[bool, Chances]]:
    """Its chances of holding, without and with the energy of despair."""
    holds = 1 - harm.flees - harm.leaves
    if despairing or not unit.encircled:
        return [(despairing, holds)]
    return [(False, holds * (harm.owed == 0)), (True, holds * (harm.owed > 0))]


@cache
def _loses(lead: int) -> float:
    """The chance of losing a superiority roll with a stat `lead` higher. Ties are rolled again."""
    margins = [own + lead - other for own in range(6) for other in range(6)]
    return sum(margin < 0 for margin in margins) / sum(margin != 0 for margin in margins)


def _outcome(unit: Target, stays: Chances, flees: Chances, victorious: float) -> Outcome:
    track, wounds = unit.track, unit.side.fighter.wounds
    return Outcome(
        wounds_lost=tuple(np.bincount(wounds - track.wounds, stays + flees, wounds + 1).tolist()),
        conditions=tuple(np.bincount(track.conditions[1:], stays[1:], len(CONDITIONS)).tolist()),
        routed=float(flees.sum()),
        wiped_out=float(stays[GONE]),
        victorious=float(victorious),
    )
