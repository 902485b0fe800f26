"""How fast the Warhammer 40,000 odds are, beside icepool: `uv run python -m benchmarks.wh40k_odds`."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

import icepool
from icepool import d

import wartable
from wartable.engine.game import load_game

SQUAD = [{"count": 10, "toughness": 4, "save": 3, "wounds": 2, "feel_no_pain": 5}]
THREE_GROUPS = [
    {"count": 4, "toughness": 4, "save": 2, "wounds": 3, "invulnerable": 4},
    {"count": 10, "toughness": 4, "save": 4, "wounds": 2},
    {"count": 1, "toughness": 4, "save": 3, "wounds": 6, "feel_no_pain": 5, "character": True},
]


def ours(attacks: int, models: list[dict[str, object]]) -> float:
    weapon = {
        "count": attacks,
        "skill": 3,
        "strength": 5,
        "ap": -1,
        "damage": "D3",
        "abilities": ["SUSTAINED HITS 1"],
    }
    return wartable.odds(
        {"game": "wh40k", "weapons": [weapon], "target": {"models": models}}
    ).mean_wounds_lost


def _lose(lost: int, damage: int) -> int:
    return min(20, lost + min(damage, 2 - lost % 2))


def _parts() -> tuple[icepool.Die, icepool.Die]:
    """The attacks that get through from one attack, and the wounds that each costs."""
    through = d(6).map({1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2}) @ ((d(6) >= 3) & (d(6) < 4))
    return through, d(3) @ (d(6) < 5)


def chain_by_attack(attacks: int) -> float:
    through, damage = (die.simplify() for die in _parts())
    once = {lost: icepool.map(_lose, lost, damage) for lost in range(21)}
    step = {lost: through.map({0: lost, 1: once[lost], 2: once[lost].map(once)}).simplify() for lost in once}
    return float(icepool.Die([0]).map(step, repeat=attacks).mean())


def chain_by_failed_save(attacks: int) -> float:
    through, damage = _parts()
    failed, states = attacks @ through, [icepool.Die([0])]
    for _ in range(failed.max_outcome()):
        states.append(icepool.map(_lose, states[-1], damage).simplify())
    return float(failed.map(lambda n: states[n]).mean())


def milliseconds(work: Callable[[], object], runs: int) -> float:
    work()
    times = []
    for _ in range(runs):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return 1000 * median(times)


def main() -> None:
    for attacks in (20, 120):
        own, peers = milliseconds(lambda n=attacks: ours(n, SQUAD), 500), {}
        for method in (chain_by_attack, chain_by_failed_save):
            assert abs(method(attacks) - ours(attacks, SQUAD)) < 1e-9
            peers[method.__name__] = milliseconds(lambda n=attacks, run=method: run(n), 9)
        name, best = min(peers.items(), key=lambda each: each[1])
        print(
            f"{attacks} attacks: {own:.3f} ms; icepool's {name} {best:.1f} ms; {best / own:.0f} times as fast"
        )
    print(f"120 attacks into three groups: {milliseconds(lambda: ours(120, THREE_GROUPS), 100):.2f} ms")
    game = load_game("wh40k")
    draft = {"view": "lists", "attacking": "list:space-marines-2000", "defending": "list:death-guard-2000"}
    (grid,) = game.form("odds", draft).grids
    took = milliseconds(lambda: game.form("odds", draft), 5)
    print(f"A heat map of {len(grid.rows)} by {len(grid.columns)} units: {took:.0f} ms")


if __name__ == "__main__":
    main()
