"""Fits a game's evaluation to self-play, and writes it to the game's data/evaluation.json."""

import argparse
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.resources import files
from itertools import islice
from pathlib import Path
from random import Random
from typing import Final, NamedTuple

import msgspec
import numpy as np

import wartable
from benchmarks.network import Network
from wartable.engine.evaluation import FURTHEST, Weights
from wartable.engine.game import load_game

# How often a bot takes one of search's alternatives, so that the fit sees what comes of them.
EXPLORING: Final = 0.1
HELD_OUT: Final = 8  # one game in this many


class Course(NamedTuple):
    """`stride` is the steps between positions, and `memory` is λ from one position to the next."""

    armies: tuple[tuple[str, ...], ...]  # those that can meet
    scenarios: tuple[str | None, ...]
    stride: int
    memory: float
    hidden: int
    decay: float
    # Only these reach the hidden layer. Search would steer a measure of position into the layer's errors.
    material: str
    # Self-play shows what goes with winning, not what causes it, so the other measures are held to a sign.
    drawbacks: str


def _damocles(size: str) -> tuple[str, ...]:
    return tuple(f"{faction}-{size}" for faction in ("brasswall", "saltwind", "mirebrood", "cairn"))


COURSES: Final = {
    "deadgods": Course(
        (("ashen-hand", "hollow-choir", "iron-tithe", "long-dusk", "barefoot-host"),),
        ("standard", "standard", "small"),
        stride=2,
        memory=0.6,
        hidden=8,
        decay=1e-4,
        material="attrition, worth, shooting, round, scored, models, endurance, attack, carriers, led",
        drawbacks="wounds, losses to come, straggling",
    ),
    "damocles": Course(
        (_damocles("small"),),
        (None,) * 20 + tuple(f"a{n}" for n in range(2, 12)),
        stride=5,
        memory=0.7,
        hidden=6,
        decay=3e-4,
        material="round, strength, points lost, lead, counted lead, general, general lost, defends",
        drawbacks="out of reach, general alone, general in melee, general in reach, general in danger",
    ),
    "wh40k": Course(
        (tuple(f"{name}-1000" for name in ("death-guard", "space-marines", "tyranids", "necrons")),),
        (None,),
        stride=4,
        memory=0.92,
        hidden=4,
        decay=1e-4,
        material="turn, strength",
        drawbacks="shocked",
    ),
}


class Game(NamedTuple):
    names: list[str]
    positions: np.ndarray  # by position, side and measure
    result: float
    armies: list[str]


def armies_of(course: Course, random: Random) -> list[str]:
    return random.choices(random.choice(course.armies), k=2)


def play(game: str, seed: int) -> wartable.Match:
    course, random = COURSES[game], Random(seed)
    armies = armies_of(course, random)
    match = wartable.new_match(game, armies, random.choice(course.scenarios), seed)
    while not match.over:
        view = match.view()
        others = list(islice(view.alternatives(), 6)) if random.random() < EXPLORING else []
        match.apply((random.choice(others) if others else view.suggest(random)).answer)
    return match


def measure(game: str, keep: Path | None, seed: int) -> Game:
    kept = keep / f"{game}-{seed}.pickle" if keep else None
    if kept and kept.exists():
        match = pickle.loads(kept.read_bytes())
    else:
        match = play(game, seed)
        if kept:
            kept.write_bytes(pickle.dumps(match))
    foresight, stride = match.game.foresight(), COURSES[game].stride
    plays = (match.origin.at(step.start) for step in match.steps[seed % stride :: stride])
    found = [sides for each in plays if (sides := foresight.measures(each))]
    positions = np.array([[list(side.values()) for side in sides] for sides in found], np.float32)
    armies = armies_of(COURSES[game], Random(seed))
    return Game(list(found[0][0]), positions, foresight.result(match.run.play), armies)


def returns(network: Network, games: list[Game], memory: float) -> np.ndarray:
    """TD(λ) targets: each position learns from the next few, which is far less noisy than the result."""
    targets = []
    for game in games:
        chances, target = network.chances(game.positions).tolist(), game.result
        backwards = []
        for chance in reversed(chances):
            backwards.append(target)
            target = (1 - memory) * chance + memory * target
        targets += reversed(backwards)
    return np.array(targets)


def log_loss(network: Network, games: list[Game]) -> float:
    losses = []
    for game in games:
        chances = network.chances(game.positions).clip(1e-4, 1 - 1e-4)
        losses.append(-np.mean(game.result * np.log(chances) + (1 - game.result) * np.log(1 - chances)))
    return float(np.mean(losses))


def with_handicaps(game: Game, armies: list[str]) -> Game:
    """Adds a fading measure for each army, or whatever marks out a weak one would be learnt as a fault."""
    marks = np.array([[army == each for each in armies] for army in game.armies])
    handicaps = 2 * 0.5 ** (np.arange(len(game.positions)) / 40)[:, None, None] * marks
    return game._replace(positions=np.concatenate([game.positions, handicaps], axis=2))


def fit(course: Course, games: list[Game], passes: int = 40) -> Weights:
    names = games[0].names
    everything = np.concatenate([game.positions for game in games]).reshape(-1, len(names))
    means, spreads = everything.mean(axis=0, dtype=float), everything.std(axis=0, dtype=float) + 1e-6
    games = [g._replace(positions=((g.positions - means) / spreads).clip(-FURTHEST, FURTHEST)) for g in games]
    armies = sorted({army for game in games for army in game.armies})
    games = [with_handicaps(game, armies) for game in games]
    tests, lessons = games[::HELD_OUT], [game for n, game in enumerate(games) if n % HELD_OUT]
    positions = np.concatenate([game.positions for game in lessons])
    seen = [name in course.material.split(", ") for name in names]
    signs = [
        -1 if name in course.drawbacks.split(", ") else int(not each)
        for name, each in zip(names, seen, strict=True)
    ]
    network = Network(seen + [False] * len(armies), signs + [0] * len(armies), course.hidden)
    for n in range(passes):
        # The first passes learn from results, as there is no evaluation yet to learn from.
        targets = returns(network, lessons, 1.0 if n < 2 else course.memory)
        network.learn(positions, targets, rate=0.01 * 0.9**n, decay=course.decay)
    print(f"{len(games)} games, {len(everything) // 2} positions")
    print(f"Log loss: {log_loss(network, tests):.4f} held out, {log_loss(network, lessons):.4f} fitted")
    linear, hidden, *rest = network.parameters
    own, theirs = (rows[: len(names)] for rows in np.split(hidden, 2))
    numbers = [means, spreads, linear[: len(names)], np.concatenate([own, theirs]), *rest]
    return Weights(names, *(np.round(each, 6).tolist() for each in numbers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--keep", type=Path, help="a folder for the games, so that a refit need not play them"
    )
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        games = list(
            pool.map(partial(measure, options.game, options.keep), range(options.games), chunksize=5)
        )
    path = files(load_game(options.game).foresight().package) / "data" / "evaluation.json"
    Path(str(path)).write_bytes(msgspec.json.encode(fit(COURSES[options.game], games)) + b"\n")


if __name__ == "__main__":
    main()
