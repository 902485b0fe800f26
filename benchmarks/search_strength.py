"""`search` against `quick`. Both have the same army, and each seed is played from both sides."""

import argparse
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Final, NamedTuple

import wartable
from benchmarks.damocles_battles import rate
from benchmarks.self_play import GROUNDS
from wartable.bots.search import SearchBot

GAMES: Final = {"deadgods": 300, "damocles": 80, "wh40k": 40}
FIRST_SEED: Final = 1_000_000  # clear of the seeds that the evaluations were fitted to


class Result(NamedTuple):
    match: wartable.Match
    seat: int
    thoughts: list[float]  # search's CPU seconds for each decision


def play(game: str, effort: float, seed: int, number: int) -> Result:
    armies, (pair, seat) = GROUNDS[game].armies, divmod(number, 2)
    army, seed = armies[pair % len(armies)], seed + pair
    match = wartable.new_match(game, (army, army), seed=seed)
    match.game.warm_up()
    search, quick, thoughts = SearchBot(seed, effort), wartable.bot("quick", seed), []
    while not match.over:
        view, began = match.view(), time.process_time()
        answer = (search if view.seat == seat else quick).answer(view)
        if view.seat == seat:
            thoughts.append(time.process_time() - began)
        match.apply(answer)
    return Result(match, seat, thoughts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int)
    parser.add_argument("--effort", type=float, default=1.0, help="times the default budget")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    wins, draws, thoughts = 0, 0, []
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        each = partial(play, options.game, options.effort, options.seed)
        for games, result in enumerate(pool.map(each, range(options.games or GAMES[options.game])), 1):
            wins += result.match.winner == result.seat
            draws += result.match.winner is None
            thoughts += result.thoughts
            thinking = f"{sum(thoughts) / len(thoughts):.3f} s a decision, and {max(thoughts):.1f} s at most"
            print(f"{games} games: search wins {rate(wins, games)}, {draws} drawn; {thinking}", flush=True)


if __name__ == "__main__":
    main()
