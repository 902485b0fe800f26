"""Plays battles of Damocles Wars with each army in a fixed seat, as its scenarios give the seats roles."""

import argparse
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import Final, NamedTuple

import wartable
from wartable.lab.statistics import wilson_interval

FACTIONS: Final = ("brasswall", "saltwind", "mirebrood", "cairn")
PAIRS: Final = tuple(product(FACTIONS, FACTIONS))
SIZES: Final = ("small", "medium", "large")


class Fixture(NamedTuple):
    scenario: str
    armies: tuple[str, str]
    bots: tuple[str, str]
    seed: int


class Result(NamedTuple):
    fixture: Fixture
    winner: int | None = None
    size: int = 0
    rounds: int = 0
    ending: str = ""
    cited: frozenset[str] = frozenset()
    error: str = ""

    @property
    def quick_won(self) -> bool:
        return self.winner is not None and self.fixture.bots[self.winner] == "quick"


def play(fixture: Fixture) -> Result:
    try:
        match = wartable.new_match("damocles", fixture.armies, fixture.scenario, fixture.seed)
        bots = [wartable.bot(name, fixture.seed + seat) for seat, name in enumerate(fixture.bots)]
        while not match.over:
            view = match.view()
            match.apply(bots[view.seat].answer(view))
    except Exception as error:
        return Result(fixture, error=f"{type(error).__name__}: {error}")
    last = match.run.play
    cited = frozenset(match.rules_used())
    return Result(fixture, match.winner, last.setup.size, last.state.round, last.state.outcome.rule, cited)


def play_all(fixtures: Sequence[Fixture], jobs: int) -> list[Result]:
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        results = list(pool.map(play, fixtures))
    for result in results:
        if result.error:
            print(f"failed: {result.fixture}: {result.error}")
    return results


def rate(successes: int, trials: int) -> str:
    low, high = wilson_interval(successes, trials)
    return f"{successes / trials:6.1%} ({low:.1%} to {high:.1%})"


def against_random(number: int) -> tuple[str, str]:
    return ("quick", "random") if number % 2 else ("random", "quick")


def arguments(description: str | None, battles: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--battles", type=_positive, default=battles)
    parser.add_argument("--jobs", type=_positive, default=1)
    parser.add_argument("--seed", type=int, default=0)
    return parser


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)
