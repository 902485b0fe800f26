"""How `quick` plays in the open field: `uv run python -m benchmarks.damocles_strength`.

Battles are spread over every ordered pair of sample factions. Four in five have small armies.
"""

import sys
from collections import Counter

from benchmarks.damocles_battles import (
    FACTIONS,
    PAIRS,
    Fixture,
    Result,
    against_random,
    arguments,
    play_all,
    rate,
)
from wartable.dice import derive

SIZES = ("small", "small", "medium", "small", "small", "small", "small", "large", "small", "small")


def fixtures(battles: int, seed: int, mirror: bool) -> list[Fixture]:
    found = []
    for number in range(battles):
        (first, second), lap = PAIRS[number % len(PAIRS)], number // len(PAIRS)
        size, bots = SIZES[(number + lap) % len(SIZES)], ("quick", "quick") if mirror else against_random(lap)
        armies = (f"{first}-{size}", f"{second}-{size}")
        found.append(Fixture("open-field", armies, bots, derive(seed, mirror, number) % 2**32))
    return found


def report_factions(results: list[Result]) -> None:
    wins: Counter[str] = Counter()
    fought: Counter[str] = Counter()
    for result in results:
        factions = [army.partition("-")[0] for army in result.fixture.armies]
        for seat, faction in enumerate(factions if factions[0] != factions[1] else ()):
            wins[faction] += result.winner == seat
            fought[faction] += 1
    for faction in filter(fought.get, FACTIONS):
        print(f"  {faction:12}beats the others in {rate(wins[faction], fought[faction])}")


def main() -> None:
    args = arguments(__doc__, battles=250).parse_args()
    easy = play_all(fixtures(args.battles, args.seed, mirror=False), args.jobs)
    print(f"quick beats random in {rate(sum(result.quick_won for result in easy), len(easy))}", flush=True)
    even = play_all(fixtures(args.battles, args.seed, mirror=True), args.jobs)
    print(f"With quick on both sides a battle lasts {sum(r.rounds for r in even) / len(even):.1f} rounds")
    for ending, times in Counter(result.ending for result in even).most_common():
        print(f"  {ending:16}ends {rate(times, len(even))}")
    report_factions(even)
    errors = sum(bool(result.error) for result in easy + even)
    print(f"{len(easy + even)} battles, {errors} errors")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
