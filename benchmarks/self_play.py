"""Games between two `quick` bots whose weights differ, for `tune_quick` and `train_evaluation`."""

import argparse
import multiprocessing
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random
from typing import Final, NamedTuple, TypeVar

import wartable

T = TypeVar("T")

# How often a bot takes one of search's alternatives, so that the evaluation sees what comes of them.
EXPLORING: Final = 0.1
SPREAD: Final = 1.6  # one side has each weight times this, and the other has it divided by this


class Ground(NamedTuple):
    """`weights` are constants of the game's tactics that no cache holds for longer than a step."""

    armies: tuple[str, ...]
    scenarios: tuple[str | None, ...]
    weights: str


GROUNDS: Final = {
    "deadgods": Ground(
        ("ashen-hand", "hollow-choir", "iron-tithe", "long-dusk", "barefoot-host"),
        ("standard", "standard", "small"),
        """ground.CAUTION ground.ALREADY_ACTED ground.FORESIGHT ground.COMPANY ground.YET_TO_MOVE
        places.ADVANCE places.RUN places.STAND_OFF judge.MOMENTUM_PRICE judge.SPARE_MOMENTUM
        momentum.THE_TURN order.ENGAGED_FIRST order.LEADER_WAITS errands.MARGIN errands.WAYLAID
        ways.INCHES_PER_PRIZE""",
    ),
    "damocles": Ground(
        ("brasswall-small", "saltwind-small", "mirebrood-small", "cairn-small"),
        (None,) * 20 + tuple(f"a{n}" for n in range(2, 12)),
        """field.OPENING field.THREAT field.BARE_REAR field.OUT_OF_LINE judge.A_GENERAL judge.URGE
        moving.LOSING moving.ZEAL""",
    ),
    "wh40k": Ground(
        ("death-guard-1000", "space-marines-1000", "tyranids-1000", "necrons-1000"),
        (None,),
        """ground.LEAST_VP ground.APPROACH ground.SUPPORT ground.REINFORCING ground.DENYING
        exchanges.ATTENTION exchanges.NEXT_TURN exchanges.BLOWS_BACK exchanges.SHOOTING
        places.HOLDING_FIRE""",
    ),
}


class Played(NamedTuple):
    match: wartable.Match
    armies: list[str]
    signs: dict[str, int]  # 1 where the first seat had the greater weight, and -1 where the second had


@contextmanager
def scaled(game: str, factors: dict[str, float]) -> Iterator[None]:
    kept = []
    for weight, factor in factors.items():
        file, name = weight.split(".")
        module = import_module(f"wartable.games.{game}.tactics.{file}")
        kept.append((module, name, getattr(module, name)))
        setattr(module, name, factor * getattr(module, name))
    try:
        yield
    finally:
        for module, name, value in kept:
            setattr(module, name, value)


def play(game: str, seed: int) -> Played:
    ground, random = GROUNDS[game], Random(seed)
    armies = random.choices(ground.armies, k=2)
    signs = {weight: random.choice((-1, 1)) for weight in ground.weights.split()}
    match = wartable.new_match(game, armies, random.choice(ground.scenarios), seed)
    while not match.over:
        seat = match.view().seat
        with scaled(game, {weight: SPREAD ** (-sign if seat else sign) for weight, sign in signs.items()}):
            while not match.over and (view := match.view()).seat == seat:
                others = list(islice(view.alternatives(), 6)) if random.random() < EXPLORING else []
                match.apply((random.choice(others) if others else view.suggest(random)).answer)
    return Played(match, armies, signs)


def _reading(read: Callable[[Played], T], game: str, keep: Path | None, seed: int) -> T:
    kept = keep / f"{game}-{seed}.pickle" if keep else None
    if kept and kept.exists():
        return read(Played(*pickle.loads(kept.read_bytes())))
    played = play(game, seed)
    if kept:
        kept.write_bytes(pickle.dumps(tuple(played)))
    return read(played)


def arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("game", choices=GROUNDS)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the games, so that each is played only once")
    return parser.parse_args()


def readings(read: Callable[[Played], T], options: argparse.Namespace) -> list[T]:
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(partial(_reading, read, options.game, options.keep), seeds, chunksize=5))
