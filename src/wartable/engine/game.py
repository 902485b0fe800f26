"""What a game gives the engine, and how games are found."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from random import Random
from typing import TYPE_CHECKING, Any, Final, Literal, Protocol, TypeVar

from msgspec import Struct

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.flow import Flow
from wartable.engine.forms import Draft, Form, FormKind
from wartable.engine.lists import Reading
from wartable.engine.names import find
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question
from wartable.engine.rules import RulesIndex
from wartable.engine.rulings import Kinds
from wartable.engine.scene import Label, Scene
from wartable.engine.state import BaseSetup, BaseState

if TYPE_CHECKING:
    from wartable.engine.companion import Companion
    from wartable.engine.foresight import Foresight
    from wartable.engine.studying import Subject

P = TypeVar("P", bound=AnyPlay)

COMPANION: Final = "-companion"  # after a game's id, it names that game's table companion

# "advised" asks only when the game's tactics would take the window.
Order = Literal["ask", "advised", "always", "never"]


class Versions(Struct, frozen=True):
    """Raise `rules` when the same inputs would play differently, and `state` when its fields change."""

    rules: int
    data: int
    state: int


class Scenario(Struct, frozen=True):
    id: str
    name: str
    summary: str
    armies: tuple[str, str]
    lesson: bool = False  # a tutorial, for a person with the first army against a bot with the second
    roles: tuple[str, str] | None = None  # where the two sides have different parts to play
    terms: Draft = {}  # the keys of its file, in a game whose scenarios are files
    primer: tuple[Label, ...] = ()  # in place of its game's, for another way of playing
    has_companion: bool = True


class Window(Struct, frozen=True):
    """A kind of optional decision that a standing order can answer."""

    id: str
    label: str
    rule: str
    default: Order
    orders: dict[Order, str] = {}  # where only some orders make sense: those, with their labels


class UnitRow(Struct, frozen=True):
    name: str
    models: int
    points: int
    attached_to: int | None = None
    icon: str = ""
    leader: bool = False


class ArmyCheck(Struct, frozen=True):
    game: str
    name: str
    summary: str
    legal: bool
    points: int
    stated_points: int | None
    units: tuple[UnitRow, ...]
    problems: tuple[str, ...]
    unread: tuple[str, ...]
    mode: str = ""  # such as "Skirmish Mode": only armies of one mode can meet
    notes: tuple[str, ...] = ()  # worth knowing, and no fault
    priced_by: str = ""  # where its points come from, in a game whose points change
    leader_title: str = "Leader"
    manual: tuple[str, ...] = ()  # the names of its rules that the referee does not apply


class Odds(Struct, frozen=True):
    """Item n of `wounds_lost` is the chance of losing exactly n. A game may add fields."""

    wounds_lost: list[float]
    mean_wounds_lost: float


class Credit(Struct, frozen=True):
    """What a licence asks to have shown."""

    text: str
    url: str


class Game(Protocol[P]):
    id: str
    name: str
    summary: str
    primer: Sequence[Label]  # enough for a newcomer to play
    versions: Versions
    rules: RulesIndex
    art: Mapping[str, str]  # icons, as SVG path data in a box of 24 by 24
    armies: Mapping[str, Document]
    scenarios: Sequence[Scenario]  # the first is the default
    course: Sequence[str] = ()  # the ids of the scenarios to learn the game by, in order
    windows: Sequence[Window]
    rulings: Kinds
    credits: Sequence[Credit] = ()
    list_makers: str = ""  # the programs whose army lists it reads, if any

    @property
    def setup_type(self) -> type[BaseSetup]: ...

    @property
    def state_type(self) -> type[BaseState]: ...

    def check_army(self, army: Document, house: Document | None) -> ArmyCheck: ...

    def form(self, kind: FormKind, draft: Draft) -> Form: ...

    def odds(self, query: Document) -> Odds: ...

    def odds_form(self, draft: Draft, armies: Mapping[str, Document]) -> Form:
        """`armies` are the player's own and the built-in ones, by id."""
        return self.form("odds", draft)

    def read_list(self, text: str, source: str) -> Reading | None:
        """None if the text is no army list of this game."""
        return None

    def write_list(self, army: Document) -> str:
        raise InputError(f"{self.name} has no lists as text.")

    def read_scenario(self, document: Document) -> Scenario:
        """One that a player has written."""
        raise InputError(f"{self.name} has no scenario files.")

    def companion(self) -> "Companion[Any]":
        """The same game with no board, for a real table."""
        raise InputError(f"{self.name} has no table companion.")

    def lab(self) -> "Subject[P]":
        """What the lab's studies need to know of its units and lists."""
        raise InputError(f"{self.name} cannot be studied in the lab.")

    def foresight(self) -> "Foresight[P]":
        """What `search` and the review of a game need."""
        raise InputError(f"{self.name} has no search.")

    def set_up(
        self, scenario: Scenario, armies: tuple[Document, Document], house: Document | None, seed: int
    ) -> BaseSetup:
        """Raises `InputError` for an illegal army."""

    def warm_up(self) -> None:
        """Compiles its kernels, or loads them from numba's cache, so that no decision waits for that."""
        from wartable.table.space import warm_up  # loads numba

        warm_up()

    def begin(self, setup: Any) -> P:
        """The match before its first step."""

    def step(self, play: P) -> Flow[None]:
        """About one unit's activation."""

    def settle(self, play: P) -> None:
        """Sets the outcome if a table ruling has ended the game."""

    def faults(self, play: P) -> list[str]:
        """The game's invariants that this state breaks."""

    def scene(self, play: P, seat: int | None) -> Scene: ...

    def candidates(self, play: P, question: Question) -> list[Answer]:
        """Legal answers worth considering, never none."""

    def suggest(self, play: P, question: Question, random: Random) -> Suggestion:
        """What the game's tactics would answer."""


AnyGame = Game[Any]


@cache
def game_ids() -> tuple[str, ...]:
    return tuple(sorted({entry.name for entry in entry_points(group="wartable.games")}))


def load_game(name: str) -> AnyGame:
    if (id := str(name).removesuffix(COMPANION)) != name and id in game_ids():
        return _load(id).companion()
    return _load(find(str(name), {id: id for id in game_ids()}, "game"))


@cache
def _load(id: str) -> AnyGame:
    game: AnyGame = entry_points(group="wartable.games")[id].load()
    return game
