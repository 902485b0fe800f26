"""Which of `quick`'s weights should rise or fall. Every game of self-play tests all of them at once."""

from collections import Counter
from typing import Final

import numpy as np

from benchmarks.self_play import GROUNDS, SPREAD, Played, arguments, readings

GAMES_PER_CAUSE: Final = 12  # a roll that is rarer than the rest explains less than it costs to fit


def causes(played: Played) -> tuple[float, dict[str, float]]:
    """The first seat's result, and what may explain it: the weights, the armies, and each kind of roll."""
    match, found = played.match, Counter[str](played.signs)
    for seat, army in enumerate(played.armies):
        found[army] += 1 - 2 * seat
    found[f"scenario {match.origin.setup.scenario}"] = 1
    for entry in match.inputs():
        if entry.dice and max(entry.dice) <= 6:
            found[f"dice {entry.rule}"] += (1 - 2 * entry.seat) * (sum(entry.dice) - 3.5 * len(entry.dice))
    return match.game.foresight().result(match.run.play), dict(found)


def main() -> None:
    options = arguments(__doc__)
    results, games = zip(*readings(causes, options), strict=True)
    weights = GROUNDS[options.game].weights.split()
    others = Counter(name for game in games for name in game if name not in weights)
    names = weights + [name for name, _ in others.most_common(len(games) // GAMES_PER_CAUSE)]
    table = np.array([[game.get(name, 0) for name in names] for game in games])
    inverse = np.linalg.pinv(table.T @ table)
    slopes = inverse @ table.T @ (np.array(results) - 0.5)
    noise = np.var(np.array(results) - table @ slopes) * len(games) / (len(games) - len(names))
    print(f"What a weight times {SPREAD} gains over it divided by {SPREAD}, in {len(games)} games:")
    for n, weight in enumerate(weights):
        print(f"{weight:28}{slopes[n]:+7.1%} ± {1.96 * np.sqrt(noise * inverse[n, n]):.1%}")


if __name__ == "__main__":
    main()
