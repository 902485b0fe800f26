"""Taps as a match's inputs. Each has an id that its phone made, so it counts once however often it is sent.

A tap is logged as the answer "tap", with two shares: its key with its amount, and its id with its seat.
"""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Annotated, Final

from msgspec import Meta, Struct

from wartable.dice import DiceStream, derive
from wartable.engine.companion_panels import Pad
from wartable.engine.decisions import Answer, Option
from wartable.engine.errors import InputError, Refusal
from wartable.engine.flow import Flow, Offer
from wartable.engine.rulings import TABLE_RULING

if TYPE_CHECKING:
    from wartable.engine.match import Match

MOST_TAPS: Final = 10_000  # well within the steps that a record may hold


class Tap(Struct, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=40)]
    key: Annotated[str, Meta(max_length=200)]
    amount: Annotated[int, Meta(ge=-1000, le=1000)] = 1


class Tapping(Offer):
    id = group = "tap"

    def __init__(self, pad: Callable[[], Pad]) -> None:
        self._build = pad

    @cached_property
    def _pad(self) -> Pad:
        return self._build()

    def describe(self) -> Option:
        return Option(self.id, "Tap", TABLE_RULING, ready=False)

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, shares=answer.shares)

    def check(self, answer: Answer) -> Refusal | None:
        if len(answer.shares) != 2:
            return Refusal(TABLE_RULING, "A tap needs a key, an amount and an id.")
        if answer.shares[0][0] not in self._pad.actions:
            return Refusal(TABLE_RULING, "The game has moved on, and that is no longer there to tap.")
        return None

    def sample(self, random: Random) -> Answer:
        key, action = random.choice(list(self._pad.actions.items()))
        return _answer(Tap(f"{random.getrandbits(48):x}", key, random.choice(action.amounts)), 0)

    def perform(self, answer: Answer) -> Flow[None]:
        key, amount = answer.shares[0]
        return self._pad.actions[key].act(amount)


class Forgetting(Offer):
    """Keeps the ids of taps that were taken back, or a phone that had not heard would make them again."""

    id = group = "taken-back"

    def describe(self) -> Option:
        return Option(self.id, "Take back", TABLE_RULING, ready=False, minor=True)

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, shares=answer.shares)


def _answer(tap: Tap, seat: int) -> Answer:
    return Answer(Tapping.id, shares=((tap.key, tap.amount), (tap.id, seat)))


def _ids(answer: Answer | None) -> list[str]:
    if not answer:
        return []
    return [id for id, _ in (answer.shares[1:] if answer.option == Tapping.id else answer.shares)]


def known_taps(match: "Match") -> list[str]:
    """The ids of all that it has taken, in order, with those since taken back."""
    return [id for entry in match.inputs() for id in _ids(entry.answer)]


def last_tap(match: "Match") -> str | None:
    """The id of the one that undo would take back."""
    made = [entry.answer for entry in match.inputs() if entry.answer and entry.answer.option == Tapping.id]
    return _ids(made[-1])[0] if made else None


def make_tap(match: "Match", tap: Tap, seat: int = 0) -> None:
    """Does nothing if it has been made. Raises `IllegalAnswer`, and changes nothing, if it cannot be."""
    known = known_taps(match)
    if tap.id in known:
        return
    if len(known) >= MOST_TAPS:
        raise InputError(f"This game has reached the limit of {MOST_TAPS:,} taps.")
    match.apply(_answer(tap, seat))


def undo_tap(match: "Match", id: str) -> None:
    """It must be the last, so that nobody takes back a tap that they have not seen."""
    if id != last_tap(match):
        raise InputError("That is no longer the last tap, so it was not taken back.")
    removed = match.take_back(lambda entry: entry.answer is not None and entry.answer.option == Tapping.id)
    if any(entry.dice for entry in removed):  # dice that have been seen are not rolled again
        match.dice = DiceStream.seeded(derive(match.dice.key, id))
    ids = tuple((each, 0) for entry in removed for each in _ids(entry.answer))
    match.take(Answer(Forgetting.id, shares=ids), "proxy")


def version(match: "Match") -> int:
    """It goes up with each tap, and again when one is taken back."""
    return len(known_taps(match)) + sum(
        len(entry.answer.shares)
        for entry in match.inputs()
        if entry.answer and entry.answer.option == Forgetting.id
    )
