"""A battle of Warhammer 40,000, as plain data."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from wartable.engine.state import BaseSetup, BaseState, Ruling, Seat
from wartable.games.wh40k.ground.terrain import Layout
from wartable.games.wh40k.profiles import Army
from wartable.table import Body

ROUNDS: Final = 5

Tally = Annotated[int, Meta(ge=0, le=100_000)]
# A dying model takes no more wounds, and goes once its attacker has finished. A lingering one fights first.
Life = Literal["alive", "dying", "lingering", "dead"]
Place = Literal["waiting", "table", "reserves", "embarked", "gone"]
Phase = Literal["setup", "round", "command", "movement", "shooting", "charge", "fight", "end"]
Mark = Literal[
    "picked",  # it has had its go in this step of the phase
    "stationary",
    "moved",  # in this phase
    "advanced",
    "fell-back",
    "set-up",
    "boarded",
    "no-charge",
    "no-shooting",
    "acted",
    "charged",
    "shot",
    "was-engaged",  # as the Fight step began
    "fought",
    "may-consolidate",
    "shock-rolled",
    "operated",  # it has tried a hatchway
]
PHASE_MARKS: Final = ("picked", "moved", "boarded", "shock-rolled")


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the scenario and the house rules fix before the battle."""

    event: bool = False  # each list's own disposition, its pairing's layouts, and a cap on CP
    lesson: bool = False
    board: str = ""  # a Boarding Action's
    twist: str = ""
    mission: str = ""  # the one that Mirrored World shares, if it is agreed
    layout: str = ""
    dispositions: tuple[str, str] | None = None  # an empty one is picked as usual
    painted: tuple[bool, bool] = (True, True)


class Setup(BaseSetup, frozen=True, kw_only=True):
    armies: tuple[Army, Army]
    terms: Terms = Terms()


class Model(Struct, gc=False, omit_defaults=True):
    id: str
    unit: str
    seat: Seat
    recruit: Tally  # its place in its army
    number: Tally  # its place in that recruit
    wounds: Tally  # those that it has left
    body: Body
    life: Life = "alive"
    spent: tuple[int, ...] = ()  # the places of the ONE SHOT weapons that it has used
    slayer: str = ""  # the unit that destroyed it


class Unit(Struct, gc=False, omit_defaults=True):
    """A bodyguard and those attached to it are one unit."""

    id: str
    seat: Seat
    name: str
    models: tuple[str, ...]  # the dead too, so their number is its starting strength
    place: Place = "waiting"
    transport: str = ""
    arrived: bool = False  # it has been on the table
    shocked: bool = False
    marks: tuple[Mark, ...] = ()  # until the turn ends
    travelled: float = 0.0  # the furthest that a model of it has moved this turn
    last_shot: int = -9  # the turn in which it last made a ranged attack
    last_return: int = -1  # the round in which a model last came back to it
    returned: tuple[str, ...] = ()  # the models that have come back in this phase
    began_in: tuple[str, ...] = ()  # the terrain areas and objectives that it began this turn in
    began_away: bool = False  # it began this turn off the table
    action: tuple[str, str] | None = None  # what it is doing, and where

    def __str__(self) -> str:
        return self.name

    def has(self, *marks: Mark) -> bool:
        """Whether it has any of them."""
        return bool(self.marks) and not set(marks).isdisjoint(self.marks)

    @property
    def has_left(self) -> bool:
        """Whether it has left the table this turn, even if it is back."""
        times_there = int(not self.began_away) + int(self.has("set-up"))
        return times_there > int(self.place == "table")

    def mark(self, *marks: Mark) -> None:
        self.marks += tuple(mark for mark in marks if mark not in self.marks)

    def unmark(self, *marks: Mark) -> None:
        self.marks = tuple(mark for mark in self.marks if mark not in marks)


class Score(Struct, frozen=True):
    rule: str
    kind: Literal["primary", "secondary", "other"]
    round: Tally
    points: Annotated[int, Meta(ge=-1000, le=1000)]


class Side(Struct, gc=False, omit_defaults=True):
    seat: Seat
    cp: Tally = 0
    gained: Tally = 0  # CP this round, other than Core CP
    disposition: str = ""
    primary: str = ""
    fixed: bool = False  # its secondaries
    deck: tuple[str, ...] = ()  # in alphabetical order, as a roll picks each card that is drawn
    hand: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    rules: tuple[str, ...] = ()  # those that its army has gained, such as a chosen Plague
    used: tuple[tuple[str, str], ...] = ()  # this phase's stratagems and abilities, each with its unit
    spent: tuple[str, ...] = ()  # those that are once in a battle

    @property
    def vp(self) -> int:
        return sum(score.points for score in self.scores)


class Objective(Struct, gc=False, omit_defaults=True):
    id: str
    holder: Seat | None = None
    secured: bool = False
    began: Seat | None = None  # its holder as this turn began


class Token(Struct, frozen=True):
    """Something that a mission has put on an objective, an area or a unit."""

    rule: str
    seat: Seat
    on: str
    note: str = ""  # the objective that a unit guards
    marker: bool = False  # it is an operation marker


class Deed(Struct, frozen=True):
    """Something that a unit has started or done this turn, such as an action, and where or to whom."""

    rule: str
    unit: str
    on: str
    done: bool = False


class Loss(Struct, frozen=True):
    """A destroyed unit, or if `model` is set one model."""

    unit: str
    turn: Tally  # 0 if it was in nobody's turn
    by: str = ""
    model: str = ""


class State(BaseState, kw_only=True):
    units: Annotated[list[Unit], Meta(max_length=300)]
    models: Annotated[list[Model], Meta(max_length=3000)]
    sides: Annotated[list[Side], Meta(min_length=2, max_length=2)]
    objectives: list[Objective] = field(default_factory=list)
    layout: Layout | None = None
    opened: Annotated[tuple[str, ...], Meta(max_length=40)] = ()  # the hatchways that stand open
    stage: str = "dispositions"  # the key of the next step, among the variant's stages
    phase: Phase = "setup"
    round: Tally = 0
    turn: Tally = 0  # counts both players' turns, from 1
    active: Seat = 0  # whose turn it is
    first: Seat = 0
    defender: Seat = 0
    picker: Seat = 0  # who is next to deploy, pile in or fight
    tokens: tuple[Token, ...] = ()
    deeds: tuple[Deed, ...] = ()
    losses: tuple[Loss, ...] = ()
    owed: tuple[Ruling, ...] = ()  # table rulings that need dice or decisions, each in a step of its own

    def is_secret(self) -> bool:
        return self.stage in ("dispositions", "secondaries", "formations") and not self.owed

    @property
    def is_last_turn(self) -> bool:
        return self.round == ROUNDS and self.active != self.first
