"""What a rule may yield: a question for a player, or a call for dice."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable
from random import Random
from typing import Any, Final, TypeAlias, TypeVar, final

from msgspec import Struct

from wartable.engine.decisions import Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.table import Outline, Path, Pose

T = TypeVar("T")
Flow: TypeAlias = Generator["Ask | Roll", Any, T]

ROLL_FOR_ME: Final = "roll"
TYPED_DICE: Final = "dice"


class Offer:
    """A live option. Its text and odds are worked out only if somebody looks.

    mypy checks the abstract methods. Deriving from `ABC` would slow every `isinstance` of an offer.
    """

    id: str
    group: str  # its kind of action
    forced_alone = True  # with no other offer, there is nothing to ask

    @abstractmethod
    def describe(self) -> Option: ...

    def complete(self, answer: Answer) -> Answer:
        """`answer` as it will be checked and logged."""
        return Answer(self.id)

    def check(self, answer: Answer) -> Refusal | None:
        return None

    def sample(self, random: Random) -> Answer:
        """Any legal answer."""
        return Answer(self.id)


class Spatial(Offer):
    """An offer whose answer is a path or a place. `check` is the only statement of what is legal."""

    forced_alone = False

    @abstractmethod
    def complete(self, answer: Answer) -> Answer: ...

    @abstractmethod
    def check(self, answer: Answer) -> Refusal | None: ...

    @abstractmethod
    def sample(self, random: Random) -> Answer: ...

    @abstractmethod
    def fit(self, at: Pose, via: Path) -> Answer | None:
        """The answer that a drag to `at` means, or None if it does not mean this offer."""

    @abstractmethod
    def preview(self, answer: Answer) -> Preview: ...

    def nudge(self, answer: Answer, model: str, at: Pose) -> Answer:
        """A squad's `answer`, with one of its models moved."""
        return answer

    def region(self) -> tuple[Outline, ...]:
        """Where a drag may end."""
        return ()


class Choice(Offer):
    """An offer that needs no class of its own."""

    def __init__(
        self, id: str, label: str, rule: str, detail: str = "", warning: str = "", minor: bool = False
    ) -> None:
        self.id = self.group = id
        self._minor = minor
        self._texts = (label, rule, detail, warning)

    def describe(self) -> Option:
        label, rule, detail, warning = self._texts
        return Option(self.id, label, rule, detail=detail, warning=warning, minor=self._minor)


Taken = TypeVar("Taken", bound=Offer)


class Ask(Struct, frozen=True):
    """A question. `offers` is called afresh whenever a table ruling may have changed them.

    `remote` is for entries that are plainly barred, such as targets far out of range. It is called only when
    somebody wants the reasons.
    """

    seat: int
    rule: str
    prompt: Callable[[], str]
    offers: Callable[[], Iterable[Offer | Barred]]
    piece: str | None = None
    window: str | None = None
    setup: bool = False
    remote: Callable[[], Iterable[Offer | Barred]] = tuple
    stage: str = ""


@final
class Roll(Struct, frozen=True):
    """A pool of dice, rolled together by one seat."""

    seat: int
    rule: str
    purpose: str
    count: int = 1
    sides: int = 6
    piece: str | None = None
    # If all that matters is how many dice show this or less, a look-ahead weighs each outcome exactly.
    at_most: int | None = None


def ask(
    seat: int,
    rule: str,
    prompt: Callable[[], str],
    offers: Callable[[], Iterable[Taken | Barred]],
    *,
    piece: str | None = None,
    window: str | None = None,
    setup: bool = False,
    remote: Callable[[], Iterable[Offer | Barred]] = tuple,
    stage: str = "",
) -> Flow[tuple[Taken, Answer]]:
    """Returns the offer that was taken, and its answer, which has been checked."""
    taken: tuple[Taken, Answer] = yield Ask(seat, rule, prompt, offers, piece, window, setup, remote, stage)
    return taken


def roll(
    seat: int, rule: str, purpose: str, count: int = 1, piece: str | None = None, sides: int = 6
) -> Flow[tuple[int, ...]]:
    faces: tuple[int, ...] = (yield Roll(seat, rule, purpose, count, sides, piece)) if count else ()
    return faces
