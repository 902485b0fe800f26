"""Every scenario, played by bots: `uv run python -m benchmarks.damocles_scenarios`.

A scenario's battles go round the three sizes and the pairs of sample factions. `quick` plays both sides in
three of every four, and `random` in the fourth.
"""

import sys
import textwrap

from benchmarks.damocles_battles import (
    PAIRS,
    SIZES,
    Fixture,
    Result,
    against_random,
    arguments,
    play_all,
    rate,
)
from wartable.dice import derive
from wartable.engine.game import load_game

GAME = load_game("damocles")
SCENARIOS = [
    scenario.id for scenario in GAME.scenarios if not scenario.lesson and scenario.id != "open-field"
]
WARBANDS = ("warband", "warband-medium", "warband-large")
# The attacker of C1 is the stronger.
INVASIONS = (("small", "small"), ("small", "medium"), ("medium", "large"))


def fixture(scenario: str, number: int, seed: int) -> Fixture:
    size, pair = number % 3, PAIRS[derive(seed, scenario, "pair", number) % len(PAIRS)]
    kinds = (
        INVASIONS[size] if scenario == "c1" else ((WARBANDS if scenario == "skirmish" else SIZES)[size],) * 2
    )
    bots = against_random(number // 4) if number % 4 == 3 else ("quick", "quick")
    armies = (f"{pair[0]}-{kinds[0]}", f"{pair[1]}-{kinds[1]}")
    return Fixture(scenario, armies, bots, derive(seed, scenario, number) % 2**32)


def row(scenario: str, results: list[Result]) -> str:
    easy = [result for result in results if "random" in result.fixture.bots]
    even = [result for result in results if result not in easy and not result.error]
    first, second, draws = (sum(result.winner == seat for result in even) for seat in (0, 1, None))
    sizes = "/".join(str(sum(result.size == size for result in results)) for size in (1, 2, 3))
    rounds = sum(result.rounds for result in even) / (len(even) or 1)
    beaten, errors = sum(result.quick_won for result in easy), sum(bool(result.error) for result in results)
    wins = f"{first:6}{second:7}{draws:6}"
    return f"{scenario:9}{sizes:>9}{wins}{rounds:7.1f}{beaten:9} of {len(easy):<3}{errors:4}"


def main() -> None:
    parser = arguments(__doc__, battles=40)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    args = parser.parse_args()
    print("scenario     sizes first second draws rounds  beats random errors")
    everything: list[Result] = []
    for scenario in args.only:
        results = play_all([fixture(scenario, n, args.seed) for n in range(args.battles)], args.jobs)
        print(row(scenario, results), flush=True)
        everything += results
    if easy := [result for result in everything if "random" in result.fixture.bots]:
        print(f"quick beats random in {rate(sum(result.quick_won for result in easy), len(easy))}")
    cited = frozenset().union(*(result.cited for result in everything))
    silent = [rule.id for rule in GAME.rules if rule.status == "enforced" and rule.id not in cited]
    print(textwrap.fill(f"{len(silent)} enforced rules were never cited: {', '.join(silent)}", 110))
    sys.exit(any(result.error for result in everything))


if __name__ == "__main__":
    main()
