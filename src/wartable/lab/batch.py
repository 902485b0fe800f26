"""Plays a few games. This is what a worker runs."""

import gc
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from msgspec import Struct

from wartable.bots import bot
from wartable.dice import derive
from wartable.engine import record
from wartable.engine.api import new_match
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.game import Scenario, load_game
from wartable.engine.match import Match
from wartable.lab.showings import Showing, first_seat, last_round, showings

MAX_DECISIONS: Final = 200_000
MAX_ERROR_LENGTH: Final = 500
YOUNG_OBJECTS: Final = 10_000


class Pairing(Struct, frozen=True):
    """What a series of games shares. Armies are already read, so workers open no file."""

    game: str
    edition: str
    armies: tuple[Document, Document]
    bots: tuple[str, str]
    scenario: Scenario
    house_rules: Document | None
    seed: int
    studied: bool = False  # its results tell of rounds and units, and not of the rules cited
    recorded: bool = False


class Fixture(Struct, frozen=True):
    """One game. Pairings with the same seed give the same table and dice to the same number."""

    pairing: Pairing
    number: int

    @property
    def seed(self) -> int:
        return derive("game", self.pairing.seed, self.number) % 2**32

    @property
    def swapped(self) -> bool:
        """Whether the second army has seat 0."""
        return self.number % 2 == 1


class Result(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Sides are numbered by the pairing's armies, and not by seat."""

    error: str = ""
    winner: int | None = None
    decisions: int = 0
    ending: str = ""  # a rule's id
    first: int | None = None
    rounds: int = 0
    units: tuple[tuple[Showing, ...], ...] = ()
    rules_used: dict[str, int] = {}
    record: bytes = b""

    @property
    def score(self) -> float:
        """The first army's. A draw is half a win."""
        return 0.5 if self.winner is None else 1 - self.winner


class Failure(Struct, frozen=True):
    """A game that raised an error. `swapped` means that the second army had seat 0."""

    seed: int
    swapped: bool
    error: str


class Batch(Struct, frozen=True):
    results: list[Result]
    seconds: float  # without start-up


@cache
def edition_of(game: str) -> str:
    """One seed gives one game only within an edition."""
    versions = load_game(game).versions
    return f"Wartable {version('wartable')}, rules {versions.rules}, data {versions.data}"


def play_batch(fixtures: Sequence[Fixture]) -> Batch:
    pairing = fixtures[0].pairing
    if pairing.edition != (own := edition_of(pairing.game)):
        raise InputError(f"A worker has {own}, and these games need {pairing.edition}.")
    _warm_up(pairing.game)
    began = time.perf_counter()
    with _collecting_seldom():
        results = [_result(fixture) for fixture in fixtures]
    return Batch(results, time.perf_counter() - began)


def play(fixture: Fixture) -> Match:
    pairing, seed = fixture.pairing, fixture.seed
    order = (1, 0) if fixture.swapped else (0, 1)
    armies = [pairing.armies[n] for n in order]
    match = new_match(pairing.game, armies, pairing.scenario, seed, house_rules=pairing.house_rules)
    bots = [bot(pairing.bots[n], seed + seat) for seat, n in enumerate(order)]
    for _ in range(MAX_DECISIONS):
        if match.over:
            return match
        view = match.view()
        match.apply(bots[view.seat].answer(view))
    raise RuntimeError(f"the game did not end in {MAX_DECISIONS:,} decisions")


def replay(fixture: Fixture, result: Result) -> bytes:
    """The record of a game that was played before."""
    if result.error:
        raise InputError(f"That game, with seed {fixture.seed}, failed: {result.error}")
    match = play(fixture)
    if (_army(fixture, match.winner), match.decisions) != (result.winner, result.decisions):
        raise InputError("That game now goes differently, so the rules or a bot must have changed.")
    return record.encode(record.record_of(match))


@cache
def _warm_up(game: str) -> None:
    load_game(game).warm_up()


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A match keeps its steps until it ends, so Python's usual collections walk them and free nothing."""
    young, *older = gc.get_threshold()
    gc.set_threshold(young and max(young, YOUNG_OBJECTS), *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)


def _result(fixture: Fixture) -> Result:
    try:
        match = play(fixture)
    except (Exception, SystemExit) as error:
        if _was_interrupted(error):
            raise KeyboardInterrupt from None
        return Result(f"{type(error).__name__}: {error}"[:MAX_ERROR_LENGTH] + _place_in_a_bot(error))
    assert match.outcome
    winner, ending = _army(fixture, match.winner), match.outcome.rule
    if not fixture.pairing.studied:
        saved = record.encode(record.record_of(match)) if fixture.pairing.recorded else b""
        return Result("", winner, match.decisions, ending, rules_used=dict(match.rules_used()), record=saved)
    units = showings(match)[:: -1 if fixture.swapped else 1]
    first = _army(fixture, first_seat(match))
    return Result("", winner, match.decisions, ending, first, last_round(match), units)


def _was_interrupted(error: BaseException | None) -> bool:
    """numba turns a Ctrl+C that comes during a kernel into the cause of a SystemError."""
    while isinstance(error, SystemError):
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


def _place_in_a_bot(error: BaseException) -> str:
    """The last line of the user's own code that led to it."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package != "wartable" and package not in sys.stdlib_module_names:
            return f" (at line {line} of {Path(frame.f_code.co_filename).name})"
    return ""


def _army(fixture: Fixture, seat: int | None) -> int | None:
    return None if seat is None else seat ^ fixture.swapped
