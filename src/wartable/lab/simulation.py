"""Plays two armies against each other many times."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Final

from msgspec import Struct

from wartable.bots import bot_class
from wartable.engine.api import Source, find_army, find_house_rules, find_scenario, new_match
from wartable.engine.errors import InputError
from wartable.engine.files import FilePath, as_path, cause_of
from wartable.engine.game import load_game
from wartable.engine.schema import check_seed
from wartable.lab.batch import Failure, Pairing, Tally, play_batch

MAX_GAMES: Final = 10_000_000
MAX_JOBS: Final = 256
MAX_BATCHES: Final = 2_000


class Simulation(Struct, frozen=True):
    """`wins` is in the order that the armies were given."""

    games: int
    wins: list[int]
    draws: int
    errors: int
    decisions: int
    seconds: float
    rules_used: dict[str, int]
    failures: list[Failure]
    not_applied: list[list[str]]  # each army's manual rules, which no bot uses


def simulate(
    game: str,
    armies: Sequence[Source] | None = None,
    *,
    scenario: Source | None = None,
    bots: Sequence[str] = ("quick", "quick"),
    games: int = 100,
    seed: int = 0,
    jobs: int = 1,
    records: FilePath | None = None,
    house_rules: Source | None = None,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """The first bot plays the first army, and the armies swap seats from game to game.

    `progress` is called with the number of games finished so far.
    """
    rules = load_game(game)
    chosen = find_scenario(rules, scenario)
    # Anything wrong with the arguments is found here, once, and not in every game.
    new_match(game, armies, chosen, 0, house_rules=house_rules)
    first, second = (find_army(rules, army) for army in armies or chosen.armies)
    _check_range("games", games, MAX_GAMES)
    _check_range("jobs", jobs, MAX_JOBS)
    house = find_house_rules(rules, house_rules)
    pairing = Pairing(
        rules.id, (first, second), _two(bots), chosen, house, check_seed(seed), _folder(records)
    )
    total = Tally()
    for tally in _play(pairing, games, jobs):
        total.add(tally)
        if progress:
            progress(total.games)
    return Simulation(
        games=total.games,
        wins=total.wins,
        draws=total.draws,
        errors=len(total.failures),
        decisions=total.decisions,
        seconds=total.ended - total.began,
        rules_used=dict(sorted(total.rules_used.items())),
        failures=total.failures,
        not_applied=[list(rules.check_army(army, house).manual) for army in (first, second)],
    )


def _play(pairing: Pairing, games: int, jobs: int) -> Iterator[Tally]:
    size = max(min(10, games // (4 * jobs)), 1, games // MAX_BATCHES)
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    if min(jobs, len(batches)) == 1:
        yield from map(partial(play_batch, pairing), batches)
        return
    # Forking a process that has threads can deadlock.
    pool = ProcessPoolExecutor(min(jobs, len(batches)), multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(partial(play_batch, pairing), batches)
    except BrokenProcessPool:
        advice = 'A script that uses several jobs must call simulate under `if __name__ == "__main__":`.'
        raise InputError(f"A worker process died. {advice}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _check_range(name: str, number: int, most: int) -> None:
    if not isinstance(number, int) or not 1 <= number <= most:
        raise InputError(f"The number of {name} must be from 1 to {most:,}.")


def _two(bots: Sequence[str]) -> tuple[str, str]:
    names = [str(name).strip() for name in (bots.split(",") if isinstance(bots, str) else bots)]
    if len(names) not in (1, 2):
        raise InputError("Name one bot for both armies, or one for each, as in quick,random.")
    for name in names:
        bot_class(name)
    return (names[0], names[-1])


def _folder(records: FilePath | None) -> str | None:
    if records is None:
        return None
    folder = as_path(records)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(records)}: cannot hold records: {cause_of(error)}.") from None
    return os.fspath(records)
