"""How fast the built-in bots play on one core: `uv run python -m benchmarks.speed deadgods`."""

import argparse
import os
import platform
import time
from pathlib import Path
from typing import Final

import wartable

BOTS: Final = ("random", "quick")


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def machine() -> str:
    return f"{processor()}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def measure(
    game: str, armies: list[str] | None, scenario: str | None, bot: str, games: int, seed: int
) -> str:
    # Loading the compiled kernels is start-up, not play.
    wartable.simulate(game, armies, scenario=scenario, bots=[bot], games=1, jobs=1, seed=seed + 1)
    # CPU time, so that other work on the machine counts for less.
    began = time.process_time()
    result = wartable.simulate(game, armies, scenario=scenario, bots=[bot], games=games, jobs=1, seed=seed)
    seconds = time.process_time() - began
    rates = f"{result.decisions / seconds:8,.0f} decisions/s {games / seconds:6.1f} games/s"
    rates += f" {seconds / games:6.2f} s a game"
    return f"{bot:8}{rates}  ({games} games, {result.errors} errors)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--scenario", help="by default, the game's first")
    parser.add_argument("--armies", nargs=2, help="by default, the scenario's")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(machine())
    try:
        for bot in BOTS:
            print(measure(args.game, args.armies, args.scenario, bot, args.games, args.seed), flush=True)
    except wartable.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
