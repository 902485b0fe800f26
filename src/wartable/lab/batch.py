"""Plays some of a simulation's games. This is what a worker process runs."""

import time
from collections import Counter
from pathlib import Path
from typing import Final

from msgspec import Struct, field

from wartable.bots import bot
from wartable.dice import derive
from wartable.engine.api import new_match
from wartable.engine.files import Document
from wartable.engine.game import Scenario, load_game
from wartable.engine.match import Match

MAX_DECISIONS: Final = 200_000


class Pairing(Struct, frozen=True):
    """What every game of a simulation shares. Armies are already read, so workers open no file."""

    game: str
    armies: tuple[Document, Document]
    bots: tuple[str, str]
    scenario: Scenario
    house_rules: Document | None
    seed: int
    records: str | None


class Failure(Struct, frozen=True):
    """A game that raised an error. `swapped` means that the second army had seat 0."""

    seed: int
    swapped: bool
    error: str


class Tally(Struct):
    games: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    decisions: int = 0
    rules_used: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = []
    # By the wall clock, which processes share.
    began: float = float("inf")
    ended: float = 0.0

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        self.draws += other.draws
        self.decisions += other.decisions
        self.rules_used += other.rules_used
        self.failures += other.failures
        self.began, self.ended = min(self.began, other.began), max(self.ended, other.ended)


def play_batch(pairing: Pairing, numbers: range) -> Tally:
    load_game(pairing.game).warm_up()
    tally = Tally(began=time.time())
    for number in numbers:
        seed, swapped = derive("game", pairing.seed, number) % 2**32, number % 2 == 1
        tally.games += 1
        try:
            match = _play(pairing, seed, swapped)
        except (Exception, SystemExit) as error:
            tally.failures.append(Failure(seed, swapped, f"{type(error).__name__}: {error}"))
            continue
        if pairing.records:
            match.save(Path(pairing.records) / f"{pairing.game}-{number + 1:05}-{seed}.json")
        if match.winner is None:
            tally.draws += 1
        else:
            tally.wins[match.winner ^ swapped] += 1
        tally.decisions += match.decisions
        tally.rules_used += match.rules_used()
    tally.ended = time.time()
    return tally


def _play(pairing: Pairing, seed: int, swapped: bool) -> Match:
    order = (1, 0) if swapped else (0, 1)
    armies = [pairing.armies[n] for n in order]
    match = new_match(pairing.game, armies, pairing.scenario, seed, house_rules=pairing.house_rules)
    bots = [bot(pairing.bots[n], seed + seat) for seat, n in enumerate(order)]
    for _ in range(MAX_DECISIONS):
        if match.over:
            return match
        view = match.view()
        match.apply(bots[view.seat].answer(view))
    raise RuntimeError(f"the game did not end in {MAX_DECISIONS:,} decisions")
