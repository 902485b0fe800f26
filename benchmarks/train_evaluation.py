"""Fits a game's evaluation to self-play, and writes it to the game's data/evaluation.json."""

from importlib.resources import files
from pathlib import Path
from typing import Final, NamedTuple

import msgspec
import numpy as np

from benchmarks.network import Network
from benchmarks.self_play import Played, arguments, readings
from wartable.engine.evaluation import FURTHEST, Weights
from wartable.engine.game import load_game

HELD_OUT: Final = 8  # one game in this many


class Course(NamedTuple):
    """`stride` is the steps between positions, and `memory` is λ from one position to the next."""

    stride: int
    memory: float
    hidden: int
    decay: float
    # Only these reach the hidden layer. Search would steer a measure of position into the layer's errors.
    material: str
    # Self-play shows what goes with winning, not what causes it, so the other measures are held to a sign.
    drawbacks: str
    # What a measure is worth at least, in log odds, where games are too dear to play enough to show it.
    floors: tuple[tuple[str, float], ...] = ()


COURSES: Final = {
    "deadgods": Course(
        stride=2,
        memory=0.6,
        hidden=8,
        decay=1e-4,
        material="attrition, models, endurance, attack, worth, life, blows, shooting, armour, wounded, led, "
        "round, scored, carriers",
        drawbacks="losses to come, losses next round, losses here, losses here next round, straggling now, "
        "straggling, horrifying this round, horrifying next round, horrifying close now, horrifying close",
    ),
    "damocles": Course(
        stride=5,
        memory=0.7,
        hidden=6,
        decay=3e-4,
        material="round, strength, points lost, lead, counted lead, general, general lost, defends",
        drawbacks="out of reach, general alone, general in melee, general in reach, general in danger",
    ),
    "wh40k": Course(
        stride=9,
        memory=0.83,
        hidden=4,
        decay=1e-4,
        material="turn, strength",
        drawbacks="shocked",
        floors=(
            ("cp", 0.012),
            ("cards", 0.015),
            ("safe objectives", 0.005),
            ("objectives in reach", 0.004),
            ("objectives to come", 0.001),
        ),
    ),
}


class Game(NamedTuple):
    names: list[str]
    positions: np.ndarray  # by position, side and measure
    result: float
    armies: list[str]


def measure(played: Played) -> Game:
    match = played.match
    foresight, stride = match.game.foresight(), COURSES[match.game.id].stride
    plays = (match.origin.at(step.start) for step in match.steps[len(match.steps) % stride :: stride])
    found = [sides for each in plays if (sides := foresight.measures(each))]
    positions = np.array([[list(side.values()) for side in sides] for sides in found], np.float32)
    return Game(list(found[0][0]), positions, foresight.result(match.run.play), played.armies)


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
    floors = [dict(course.floors).get(name, 0.0) for name in names] * spreads
    more = [0] * len(armies)
    network = Network(seen + [False] * len(armies), signs + more, course.hidden, [*floors, *more])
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
    options = arguments(__doc__)
    games = readings(measure, options)
    path = files(load_game(options.game).foresight().package) / "data" / "evaluation.json"
    Path(str(path)).write_bytes(msgspec.json.encode(fit(COURSES[options.game], games)) + b"\n")


if __name__ == "__main__":
    main()
