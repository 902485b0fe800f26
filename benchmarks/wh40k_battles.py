"""Whole battles of Warhammer 40,000: `uv run python -m benchmarks.wh40k_battles [LIST ...]`.

The armies are the ready ones and any list files given. The battles go through all 25 pairings of Force
Dispositions, and so all 25 primaries. In half of them `quick` plays `random`, and in the rest itself.
"""

import argparse
import resource
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import product
from random import Random

import wartable
from benchmarks.damocles_battles import rate
from wartable.engine.api import check_army
from wartable.engine.files import Document
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.game import GAME

MOST_DECISIONS = 20_000


@dataclass(frozen=True)
class Fixture:
    armies: tuple[str | Document, str]
    bots: tuple[str, str]
    seed: int
    house: dict[str, str] = field(default_factory=dict)
    scenario: str = "strike-force"


@dataclass
class Result:
    fixture: Fixture
    winner: int | None = None
    seconds: float = 0.0
    megabytes: float = 0.0
    factions: tuple[str, ...] = ()
    primaries: tuple[str, ...] = ()
    rules: Counter[str] = field(default_factory=Counter)
    error: str = ""


def play(fixture: Fixture) -> Result:
    GAME.warm_up()
    result, began = Result(fixture), time.process_time()
    try:
        match = wartable.new_match(
            GAME.id, fixture.armies, fixture.scenario, fixture.seed, house_rules=fixture.house
        )
        bots = [wartable.bot(name, fixture.seed) for name in fixture.bots]
        for _ in range(MOST_DECISIONS):
            if match.over:
                break
            view = match.view()
            match.apply(bots[view.seat].answer(view))
        result.seconds = time.process_time() - began
        faults = (fault for step in match.steps for fault in GAME.faults(match.origin.at(step.start)))
        result.error = next(faults, "") if match.over else "It did not end."
        result.winner, result.rules = match.winner, match.rules_used()
        result.factions = tuple(army.faction for army in match.origin.setup.armies)
        result.primaries = tuple(side.primary for side in match.run.start.sides)
    except Exception:
        result.error = traceback.format_exc(limit=-4)
    result.megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    if result.error:
        print(f"{fixture}: {result.error}", flush=True)
    return result


def play_all(fixtures: list[Fixture], jobs: int) -> list[Result]:
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(play, fixtures))


def fixtures(armies: list[str], battles: int, seed: int) -> list[Fixture]:
    """Each army meets one of about its own points."""
    random, pairings = Random(seed), list(product(dispositions(), repeat=2))
    points = {army: check_army(army, GAME.id).points for army in armies}
    found = []
    for number in range(battles):
        first = armies[number % len(armies)]
        second = random.choice([army for army in armies if abs(points[army] - points[first]) < 300])
        own, other = pairings[number // 2 % len(pairings)]
        bots = [("quick", "random"), ("quick", "quick"), ("random", "quick"), ("quick", "quick")][number % 4]
        house = {"first_disposition": own, "second_disposition": other}
        found.append(Fixture((first, second), bots, random.getrandbits(32), house))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*")
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    ready = [id for id in GAME.armies if id.endswith("000")]
    results = play_all(fixtures([*args.lists, *ready], args.battles, args.seed), args.jobs)
    easy = [result for result in results if "random" in result.fixture.bots]
    wins = sum(each.winner == each.fixture.bots.index("quick") for each in easy)
    print(f"quick beats random in {rate(wins, len(easy))}")
    print(f"{len({id for each in results for id in each.factions})} factions")
    print(f"{len({id for each in results for id in each.primaries})} primaries")
    print(f"The slowest took {max(each.seconds for each in results):.1f} s")
    print(f"A process held at most {max(each.megabytes for each in results):.0f} MB")
    errors = sum(bool(result.error) for result in results)
    print(f"{len(results)} battles, {errors} errors")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
