"""The Death Guard's detachments in bot battles: `uv run python -m benchmarks.wh40k_death_guard`.

Each ready army plays the others in turn. Then each plays its mirror, with its rules and with none.
"""

import argparse
import sys
import time
from collections import Counter

from msgspec.structs import replace

import wartable
from benchmarks.wh40k_battles import Fixture, play_all
from wartable.dice import DiceStream
from wartable.engine.game import Scenario
from wartable.games.wh40k.abilities.book import rules_of
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.profiles import Army

ARMIES = [id for id in GAME.armies if id.startswith("death-guard-") and not id.endswith("000")]


def scenario_for(army: str, number: int) -> Scenario:
    mode = GAME.check_army(GAME.armies[army], None).mode
    suitable = [each for each in GAME.scenarios if each.id.startswith("boarding" if mode else "strike-force")]
    return suitable[number % len(suitable)]


def fixtures(battles: int) -> list[Fixture]:
    foes = ("space-marines-2000", "tyranids-2000", "necrons-2000", "death-guard-2000")
    found = []
    for army in ARMIES:
        for number in range(battles):
            scenario = scenario_for(army, number)
            foe = scenario.armies[1] if scenario.id.startswith("boarding") else foes[number % len(foes)]
            found.append(Fixture((army, foe), ("quick", "quick"), number, scenario=scenario.id))
    return found


def without_rules(army: Army) -> Army:
    bare = (replace(r, rules=(), models=tuple(replace(m, rules=()) for m in r.models)) for r in army.recruits)
    return replace(army, rules=(), recruits=tuple(bare))


def mirror_seconds(army: str, seed: int, with_rules: bool) -> float:
    setup = wartable.new_match(GAME.id, (army, army), scenario_for(army, seed), seed).origin.setup
    if not with_rules:
        setup = replace(setup, armies=tuple(map(without_rules, setup.armies)))
    began, bot = time.process_time(), wartable.bot("quick", seed)
    match = wartable.Match(GAME, GAME.begin(setup), DiceStream.seeded(seed))
    while not match.over:
        match.apply(bot.answer(match.view()))
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=20, help="for each detachment")
    parser.add_argument("--mirrors", type=int, default=2, help="for each detachment")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    results = play_all(fixtures(args.battles), args.jobs)
    used = sum((result.rules for result in results), Counter[str]())
    setups = (wartable.new_match(GAME.id, (id, id), scenario_for(id, 0)).origin.setup for id in ARMIES)
    brought = {rule for setup in setups for rule in rules_of(setup.armies[0])}
    stratagems = {
        each.rule for each in FACTIONS if isinstance(each, Usable) and each.cost is not None
    } & brought
    errors = sum(bool(result.error) for result in results)
    print(f"{len(results)} battles, {errors} errors")
    print(f"Of {len(stratagems)} stratagems, never used: {sorted(stratagems - set(used)) or 'none'}")
    if args.mirrors:
        GAME.warm_up()
        mirrors = [(army, seed) for army in ARMIES for seed in range(args.mirrors)]
        on, off = map(
            sum, zip(*([mirror_seconds(*m, rules) for rules in (True, False)] for m in mirrors), strict=True)
        )
        print(f"{len(mirrors)} mirrors: {on:.0f} s with the rules, {off:.0f} s without: {on / off:.2f} times")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
