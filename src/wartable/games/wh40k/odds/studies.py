"""Questions that take many odds: the best order to fire in, and each unit against each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Final, TypeVar

from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.odds.exact import Outcome, Pool, outcome

T = TypeVar("T")
# With more than this, an order is improved one move at a time, and may fall short of the very best.
ALL_ORDERS: Final = 4
MOST_TRIES: Final = 150


def merit(found: Outcome) -> tuple[float, float]:
    """Models slain, and then wounds. The rounding keeps the given order where there is nothing to choose."""
    return round(found.mean_slain, 9), round(found.mean_wounds_lost, 9)


def best_order(
    models: Sequence[Defence], units: list[list[tuple[str, Pool]]]
) -> list[list[tuple[str, Pool]]]:
    """Reorders the units, and then each one's weapons: a unit finishes before the next starts."""

    def score(order: list[list[tuple[str, Pool]]]) -> tuple[float, float]:
        return merit(outcome(models, [[pool for _, pool in pools] for pools in order]))

    order = _best(units, score)
    for n in range(len(order)):
        before, after = order[:n], order[n + 1 :]
        order[n] = _best(order[n], lambda pools: score([*before, pools, *after]))  # noqa: B023 (called at once)
    return order


def _best(items: list[T], score: Callable[[list[T]], tuple[float, float]]) -> list[T]:
    if len(items) <= ALL_ORDERS:
        return max(map(list, permutations(items)), key=score) if len(items) > 1 else list(items)
    best, tries = (score(items), items), 0
    while True:
        for order in _one_move_away(best[1]):
            if (tries := tries + 1) > MOST_TRIES:
                return best[1]
            if (found := score(order)) > best[0]:
                best = (found, order)
                break
        else:
            return best[1]


def _one_move_away(items: list[T]) -> Iterator[list[T]]:
    for n, item in enumerate(items):
        rest = items[:n] + items[n + 1 :]
        yield from ([*rest[:m], item, *rest[m:]] for m in range(len(items)) if m not in (n, n - 1))
