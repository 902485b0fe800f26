"""How well `quick` plays Dead Gods: `uv run python -m benchmarks.deadgods_strength`.

Games are spread evenly over both tables and every ordered pair of built-in warcults, mirrors included,
and the seats swap from game to game.
"""

import argparse
import multiprocessing
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import ceil
from typing import Final, NamedTuple

import wartable
from wartable.dice import derive
from wartable.engine.game import load_game
from wartable.lab.simulation import Simulation
from wartable.lab.statistics import wilson_interval

OPPONENTS: Final = {
    "random": "random",
    "fighter": "benchmarks.deadgods_opponents:Fighter",
    "runner": "benchmarks.deadgods_opponents:Runner",
    "quick": "quick",
}
ENDINGS: Final = {"victory": "three relics", "wiped-out": "wipe-out", "round-limit": "round limit"}
TABLES: Final = ("standard", "small")
WARCULTS: Final = tuple(load_game("deadgods").armies)


class Fixture(NamedTuple):
    """`quick` plays the first warcult."""

    opponent: str
    table: str
    warcults: tuple[str, str]
    games: int
    seed: int


Results = dict[Fixture, Simulation]


def fixtures(opponent: str, games: int, seed: int) -> list[Fixture]:
    cells = list(product(TABLES, product(WARCULTS, WARCULTS)))
    each = 2 * ceil(games / len(cells) / 2)  # even, so that both have each seat as often
    return [
        Fixture(opponent, table, pair, each, derive(seed, opponent, table, pair)) for table, pair in cells
    ]


def play(fixture: Fixture) -> Simulation:
    bots = ("quick", OPPONENTS[fixture.opponent])
    return wartable.simulate(
        "deadgods",
        fixture.warcults,
        scenario=fixture.table,
        bots=bots,
        games=fixture.games,
        seed=fixture.seed,
    )


def play_all(wanted: list[Fixture], jobs: int) -> Results:
    if jobs == 1:
        return {fixture: play(fixture) for fixture in wanted}
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        return dict(zip(wanted, pool.map(play, wanted), strict=True))


def rate(successes: int, trials: int) -> str:
    low, high = wilson_interval(successes, trials)
    return f"{successes / trials:6.1%} ({low:.1%} to {high:.1%})"


def summary(label: str, results: Iterable[Simulation]) -> str:
    runs = list(results)
    games, wins = sum(run.games for run in runs), sum(run.wins[0] for run in runs)
    limited = sum(run.rules_used.get("round-limit", 0) for run in runs)
    errors = sum(run.errors for run in runs)
    figures = f"wins {rate(wins, games)}, round limit {rate(limited, games)}"
    return f"{label:18}{games:5} games: {figures}, {errors} errors"


def report(opponent: str, results: Results) -> None:
    print(summary(f"against {opponent}", results.values()))
    for table in TABLES:
        print(summary(f"  {table}", (run for fixture, run in results.items() if fixture.table == table)))
    for label, same in (("same warcult", True), ("mixed", False)):
        runs = (run for fixture, run in results.items() if (len(set(fixture.warcults)) == 1) == same)
        print(summary(f"  {label}", runs), flush=True)
    for fixture, run in results.items():
        for failure in run.failures:
            print(f"  failed: {fixture.table}, {fixture.warcults}, {failure}")


def report_endings(mirror: Results) -> None:
    games = sum(run.games for run in mirror.values())
    print("\nHow games end, with quick playing both")
    for rule, label in ENDINGS.items():
        print(f"{label:15}{rate(sum(run.rules_used.get(rule, 0) for run in mirror.values()), games)}")


def report_warcults(mirror: Results) -> None:
    wins: Counter[tuple[str, str]] = Counter()
    games: Counter[tuple[str, str]] = Counter()
    for fixture, run in mirror.items():
        for pair, won in zip((fixture.warcults, fixture.warcults[::-1]), run.wins, strict=True):
            wins[pair] += won
            games[pair] += run.games
    print("\nThe row's wins against the column, with quick playing both")
    print(" " * 15 + "".join(f"{name:>15}" for name in WARCULTS) + "  all")
    for own in WARCULTS:
        pairs = [(own, other) for other in WARCULTS if other != own]
        cells = (f"{wins[own, other] / games[own, other]:.0%}" if other != own else "-" for other in WARCULTS)
        overall = rate(sum(wins[pair] for pair in pairs), sum(games[pair] for pair in pairs))
        print(f"{own:15}{''.join(f'{cell:>15}' for cell in cells)} {overall}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=500, help="for each opponent, rounded up to share evenly"
    )
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--against", nargs="+", choices=OPPONENTS, default=list(OPPONENTS))
    args = parser.parse_args()
    if min(args.games, args.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    errors = 0
    for opponent in args.against:
        results = play_all(fixtures(opponent, args.games, args.seed), args.jobs)
        report(opponent, results)
        if opponent == "quick":
            report_endings(results)
            report_warcults(results)
        errors += sum(run.errors for run in results.values())
    sys.exit(1 if errors else 0)


if __name__ == "__main__":
    main()
