"""The Death Guard's detachments in bot battles: `uv run python -m benchmarks.wh40k_death_guard [ARMY ...]`.

Each ready army plays other factions in turn. Then each plays its mirror, with its rules and with none.
With `--half`, an army of 2,000 points fields 1,000 of them, drawn anew for each battle.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random

from msgspec.structs import replace

import wartable
from benchmarks.wh40k_battles import Fixture, play_all
from wartable.dice import DiceStream
from wartable.engine.files import Document
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.armies.lists import SIZES
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.boarding.boards import BOARDS
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.profiles import Army

ARMIES = [id for id in GAME.armies if id.startswith("death-guard-") and not id.endswith("000")]
FOES = ("space-marines", "tyranids", "necrons", "death-guard")


def half_of(army: Document, seed: int) -> Document:
    """Its Warlord's unit, and then others at random. Leaders stay with their bodyguards."""
    roster, size = Roster.read(army, None), SIZES["incursion"]
    squads = [[unit, *roster.attached(unit)] for unit in roster.units if not unit.bodyguard]
    Random(seed).shuffle(squads)
    kept = []
    for squad in sorted(squads, key=lambda squad: not any(unit.entry.warlord for unit in squad)):
        if sum(unit.points for unit in (*kept, *squad)) <= size.points:
            kept += squad
    units = [row for row, unit in zip(army.data["units"], roster.units, strict=True) if unit in kept]
    return Document(army.data | {"size": size.name, "units": units}, army.source)


def fixture(id: str, number: int, half: bool) -> Fixture:
    army, bots = GAME.armies[id], ("quick", "quick")
    if Roster.read(army, None).is_patrol:
        patrols = [patrol for board in BOARDS.values() for patrol in board.armies]
        board = list(BOARDS)[number % len(BOARDS)]
        foe = patrols[number // len(BOARDS) % len(patrols)]
        return Fixture((army, foe), bots, number, scenario=f"boarding-{board}")
    faction = FOES[number % len(FOES)]
    if half:
        return Fixture((half_of(army, number), f"{faction}-1000"), bots, number, scenario="incursion")
    return Fixture((army, f"{faction}-2000"), bots, number)


def stratagems_of(id: str) -> set[str]:
    """Its detachment's, and those that any army has in that kind of battle."""
    each = fixture(id, 0, half=False)
    book = wartable.new_match(GAME.id, (id, id), each.scenario).origin.book
    usable: list[Usable] = [rule for some in book.usable.values() for _, rule in some]
    return {rule.rule for rule in usable if rule.cost is not None}


def without_rules(army: Army) -> Army:
    bare = (replace(r, rules=(), models=tuple(replace(m, rules=()) for m in r.models)) for r in army.recruits)
    return replace(army, rules=(), recruits=tuple(bare))


def mirror_seconds(each: Fixture, with_rules: bool) -> float:
    army = each.armies[0]
    setup = wartable.new_match(GAME.id, (army, army), each.scenario, each.seed).origin.setup
    if not with_rules:
        setup = replace(setup, armies=tuple(map(without_rules, setup.armies)))
    began, bot = time.process_time(), wartable.bot("quick", each.seed)
    match = wartable.Match(GAME, GAME.begin(setup), DiceStream.seeded(each.seed))
    while not match.over:
        match.apply(bot.answer(match.view()))
    return time.process_time() - began


def report_battles(armies: list[str], battles: int, half: bool, jobs: int) -> int:
    """Returns the number of errors."""
    errors, used, stratagems = 0, Counter[str](), set[str]()
    for id in armies:
        results = play_all([fixture(id, number, half) for number in range(battles)], jobs)
        failed, seconds = sum(bool(each.error) for each in results), sum(each.seconds for each in results)
        print(f"{id}: {battles} battles, {failed} errors, {seconds:.0f} s", flush=True)
        errors += failed
        used = sum((each.rules for each in results), used)
        stratagems |= stratagems_of(id)
        print("  " + ", ".join(f"{rule} {used[rule]}" for rule in sorted(stratagems_of(id))), flush=True)
    print(f"Of {len(stratagems)} stratagems, never used: {sorted(stratagems - set(used)) or 'none'}")
    return errors


def report_mirrors(armies: list[str], mirrors: int, half: bool) -> None:
    fixtures = [fixture(id, number, half) for id in armies for number in range(mirrors)]
    times = [[mirror_seconds(each, rules) for rules in (True, False)] for each in fixtures]
    on, off = map(sum, zip(*times, strict=True))
    print(f"{len(fixtures)} mirrors: {on:.1f} s with the rules, {off:.1f} s without: {on / off:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("armies", nargs="*", default=ARMIES, metavar="ARMY")
    parser.add_argument("--battles", type=int, default=20, help="for each detachment")
    parser.add_argument("--mirrors", type=int, default=2, help="for each detachment")
    parser.add_argument("--half", action="store_true")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    GAME.warm_up()
    errors = report_battles(args.armies, args.battles, args.half, args.jobs) if args.battles else 0
    if args.mirrors:
        report_mirrors(args.armies, args.mirrors, args.half)
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
