"""How a `quick` battle's time grows with its points: `uv run python -m benchmarks.wh40k_scaling`.

It also times a fork between steps. A fork takes up its step when it is first used, so that is timed too.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice
from statistics import mean, median
from typing import Any, Final, NamedTuple

import wartable
from benchmarks.speed import machine
from wartable.engine.api import check_army
from wartable.games.wh40k.game import GAME

SIZES: Final = {500: "Incursion", 1000: "Incursion", 2000: "Strike Force", 3000: "Onslaught"}
# The first pairing is of elite armies, and the second of hordes.
PAIRINGS: Final = (("death-guard", "space-marines"), ("tyranids", "necrons"))
FORK_EVERY: Final = 10  # steps
FORKS: Final = 100

Army = dict[str, Any]


class Battle(NamedTuple):
    seconds: float
    models: int
    decisions: int
    forks: list[float]
    first_uses: list[float]


def army(faction: str, points: int) -> Army:
    """The ready list of that size, or else one cut down or filled out to it."""
    ready = dict(GAME.armies[f"{faction}-{min(max(points, 1000), 2000)}"].data)
    if points in (1000, 2000):
        return ready
    warlord = next(_unattached(unit) for unit in ready["units"] if unit.get("warlord"))
    squads = [_unattached(unit) for unit in ready["units"] if not unit.get("warlord")]
    built = {**ready, "size": SIZES[points], "units": ready["units"] if points > 2000 else [warlord]}
    for unit in chain(squads, squads):
        larger = {**built, "units": [*built["units"], unit]}
        verdict = check_army(larger, GAME.id)
        if verdict.legal and verdict.points <= points:
            built = larger
    return built


def _unattached(unit: Army) -> Army:
    return {key: value for key, value in unit.items() if key not in ("id", "attached_to", "enhancement")}


def _timed(work: Callable[[], object], times: int = 1) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def play(armies: list[Army], scenario: str, seed: int) -> Battle:
    began = time.process_time()
    match, bot = wartable.new_match(GAME.id, armies, scenario, seed), wartable.bot("quick", seed)
    between_steps = []
    while not match.over:
        if not match.run.inputs:
            between_steps.append(match.fork())
        match.apply(bot.answer(match.view()))
    seconds = time.process_time() - began
    sample = between_steps[::FORK_EVERY]
    first_uses = [_timed(each.fork().view) for each in sample]
    forks = [_timed(each.fork, FORKS) for each in sample if each.view()]
    return Battle(seconds, len(match.origin.state.models), match.decisions, forks, first_uses)


def rows(sizes: list[int], battles: int, seed: int) -> Iterator[str]:
    yield "Points  Fielded  Models  Decisions  Mean s  Slowest s  Fork µs  First use µs (median)"
    for points in sizes:
        pairs = [[army(faction, points) for faction in pairing] for pairing in PAIRINGS]
        fielded = mean(check_army(each, GAME.id).points for pair in pairs for each in pair)
        scenario = "incursion" if points <= 1000 else "strike-force"
        played = [play(pair, scenario, seed + n) for n, pair in enumerate(islice(cycle(pairs), battles))]
        seconds = [each.seconds for each in played]
        yield (
            f"{points:6,}{fielded:9,.0f}{mean(each.models for each in played):8.0f}"
            f"{mean(each.decisions for each in played):11.0f}{mean(seconds):8.2f}{max(seconds):11.2f}"
            f"{1e6 * median(t for each in played for t in each.forks):9.1f}"
            f"{1e6 * median(t for each in played for t in each.first_uses):14.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", choices=list(SIZES), default=list(SIZES))
    parser.add_argument("--battles", type=int, default=6, help="at each size")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.battles < 1:
        parser.error("--battles must be at least 1")
    print(machine())
    GAME.warm_up()  # loading the kernels is start-up, not play
    for row in rows(args.points, args.battles, args.seed):
        print(row, flush=True)


if __name__ == "__main__":
    main()
