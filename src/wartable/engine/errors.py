"""The two ways that input is turned down."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct


class InputError(ValueError):
    """A file, name or argument cannot be used. The message gives the place and the cause."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in front of the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class Refusal(Struct, frozen=True):
    """Why an answer is illegal. `rule` is an id in the game's rules index."""

    rule: str
    reason: str

    def __str__(self) -> str:
        return self.reason


class IllegalAnswer(ValueError):
    """The referee refused an answer, and nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.rule, self.reason = refusal.rule, refusal.reason

    def __str__(self) -> str:
        return f"{self.reason} (rule: {self.rule})"
