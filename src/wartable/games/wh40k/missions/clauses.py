"""A mission is a table of clauses. Each says when it scores, how much, and for what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Final, Literal, Self

from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.state import ROUNDS, State

Time = Literal["command", "turn", "battle"]


@dataclass(frozen=True)
class When:
    text: str
    at: Time
    turn: Literal["own", "enemy", "either"] = "own"
    first: int = 1
    last: int = ROUNDS
    or_at_the_end: bool = False  # of the last round, if that comes first
    first_is_prompt: bool = False  # whoever goes first scores in the Command phase even in the last round

    def rounds(self, first: int, last: int = ROUNDS) -> Self:
        span = f"in round {first}" if first == last else f"in rounds {first} to {last}"
        return replace(self, text=f"{self.text}, {span}", first=first, last=last)

    def is_now(self, state: State, seat: int, at: Time) -> bool:
        # What scores in the Command phase waits for the end of the turn in the last round.
        waits = state.round == ROUNDS and not (self.first_is_prompt and seat == state.first)
        due = "turn" if self.at == "command" and waits else self.at
        if at != due or not self.first <= state.round <= self.last:
            return False
        if self.turn == "either" or (self.or_at_the_end and state.is_last_turn):
            return True
        return (self.turn == "own") == (state.active == seat)


TURN: Final = When("End of your turn", "turn")
LATER_TURNS: Final = TURN.rounds(2)
EITHER_TURN: Final = When("End of either turn", "turn", "either")
ENEMY_TURN: Final = When("End of the enemy's turn", "turn", "enemy")
ENEMY_TURN_OR_LAST: Final = When("End of the enemy's turn or of round 5", "turn", "enemy", or_at_the_end=True)
COMMAND: Final = When("End of your Command phase from round 2 (of your turn in round 5)", "command", first=2)
EARLY_COMMAND: Final = When("End of your Command phase", "command").rounds(2, 3)
BATTLE: Final = When("End of the battle", "battle", "either")


@dataclass(frozen=True)
class Condition:
    """`text` reads on from "for". With `each` it scores once for each thing counted, and otherwise once."""

    text: str
    test: Callable[[Reckoning], int]
    each: bool = False
    settled: bool = False  # it reads only the units, and no holder, loss, token or deed

    def times(self, now: Reckoning) -> int:
        counts = now.settled if self.settled else now.counts
        if (found := counts.get(self.test)) is None:
            found = counts[self.test] = self.test(now)
        return found if self.each or found < 1 else 1


@dataclass(frozen=True)
class Clause:
    when: When
    vp: int
    condition: Condition
    instead: bool = False  # of the clause before it, if this one is met
    most: int | None = None

    @property
    def text(self) -> str:
        limit = f", up to {self.most} VP" if self.most else ""
        return f"{self.vp} VP for {self.condition.text}{limit}"

    def points(self, now: Reckoning) -> int:
        points = self.vp * self.condition.times(now)
        return min(points, self.most) if self.most else points


def awards(clauses: Iterable[Clause], now: Reckoning) -> list[tuple[Clause, int]]:
    """The clauses that are met, with their VP. The caller has left out those that are not due."""
    groups: list[list[tuple[Clause, int]]] = []
    for clause in clauses:
        if not clause.instead:
            groups.append([])
        if points := clause.points(now):
            groups[-1].append((clause, points))
    return [group[-1] for group in groups if group]


def total(clauses: Iterable[Clause], now: Reckoning) -> int:
    """The VP of the `awards`."""
    found = last = 0
    for clause in clauses:
        if not clause.instead:
            found, last = found + last, 0
        last = clause.points(now) or last
    return found + last


def due(clauses: Iterable[Clause], now: Reckoning, at: Time) -> list[Clause]:
    return [clause for clause in clauses if clause.when.is_now(now.play.state, now.seat, at)]
