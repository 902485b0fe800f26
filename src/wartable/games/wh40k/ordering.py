"""Letting a player put things in order. A standing order usually leaves them as they are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, Generic, TypeVar

from msgspec.structs import replace

from wartable.engine.decisions import PASS, Option
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.state import Unit

T = TypeVar("T")
WINDOW: Final = "order"


class _Next(Choice):
    def __init__(self, place: int, thing: object, name: str, rule: str) -> None:
        super().__init__(f"next:{place}", f"{name} next", rule)
        self._piece = thing.id if isinstance(thing, Unit) else None

    def describe(self) -> Option:
        return replace(super().describe(), piece=self._piece)


def choose_next(
    seat: int, rule: str, prompt: str, things: Sequence[T], name: Callable[[T], str] = str
) -> Flow[T | None]:
    """None is for the usual order. Nothing is asked about one thing."""

    def offers() -> Iterator[Choice]:
        yield Choice(PASS, "In the usual order", rule, ", then ".join(map(name, things)))
        yield from (_Next(n, thing, name(thing), rule) for n, thing in enumerate(things))

    if len(things) < 2:
        return None
    taken, _ = yield from ask(seat, rule, prompt.__str__, offers, window=WINDOW)
    return None if taken.id == PASS else things[int(taken.id.removeprefix("next:"))]


class Agenda(Generic[T]):
    """What a player has yet to resolve. Once they take the usual order, they are not asked again."""

    def __init__(
        self, seat: int, rule: str, prompt: str, things: Iterable[T], name: Callable[[T], str] = str
    ) -> None:
        self.left = list(things)
        self._seat, self._rule, self._prompt, self._name = seat, rule, prompt, name
        self._is_delegated = False

    def take(self) -> Flow[T]:
        chosen = None
        if not self._is_delegated:
            chosen = yield from choose_next(self._seat, self._rule, self._prompt, self.left, self._name)
        self._is_delegated = chosen is None
        return self.left.pop(0 if chosen is None else self.left.index(chosen))
