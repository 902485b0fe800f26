"""Plays two armies against each other many times."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from wartable.bots import bot_class
from wartable.engine.api import Source, find_army, find_house_rules, find_scenario, new_match
from wartable.engine.errors import InputError
from wartable.engine.files import FilePath, as_path, cause_of, write_bytes
from wartable.engine.game import load_game
from wartable.engine.schema import check_count, check_seed
from wartable.lab.batch import Failure, Fixture, Pairing, edition_of
from wartable.lab.plan import MAX_GAMES
from wartable.lab.report import warnings_of
from wartable.lab.runner import Runner
from wartable.lab.workers import hire


class Simulation(Struct, frozen=True):
    """`wins` is in the order that the armies were given."""

    games: int
    wins: list[int]
    draws: int
    errors: int
    decisions: int
    seconds: float
    rules_used: dict[str, int]
    failures: list[Failure]
    not_applied: list[list[str]]  # each army's manual rules, which no bot uses
    bots: list[str] = []
    warnings: list[str] = []


def simulate(
    game: str,
    armies: Sequence[Source] | None = None,
    *,
    scenario: Source | None = None,
    bots: Sequence[str] = ("quick", "quick"),
    games: int = 100,
    seed: int = 0,
    jobs: int | None = 1,
    cluster: str | None = None,
    records: FilePath | None = None,
    house_rules: Source | None = None,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """The first bot plays the first army, and the armies swap seats from game to game.

    `progress` is called with the number of games finished so far.
    """
    rules = load_game(game)
    chosen = find_scenario(rules, scenario)
    # Anything wrong with the arguments is found here, once, and not in every game.
    new_match(game, armies, chosen, 0, house_rules=house_rules)
    first, second = (find_army(rules, army) for army in armies or chosen.armies)
    games = check_count(games, MAX_GAMES, "games")
    house, players, seed = find_house_rules(rules, house_rules), _two(bots), check_seed(seed)
    folder = _folder(records)
    pairing = Pairing(
        rules.id, edition_of(rules.id), (first, second), players, chosen, house, seed, recorded=bool(folder)
    )
    winners, rules_used, decisions = Counter[int | None](), Counter[str](), 0
    with closing(hire(jobs, cluster, games)) as workers:
        runner = Runner(workers)
        for fixture, result in runner.play(Fixture(pairing, number) for number in range(games)):
            winners[result.winner] += not result.error
            rules_used.update(result.rules_used)
            decisions += result.decisions
            if folder and result.record:
                write_bytes(folder / f"{rules.id}-{runner.games:05}-{fixture.seed}.json", result.record)
            if progress:
                progress(runner.games)
    checks = [rules.check_army(army, house) for army in (first, second)]
    return Simulation(
        games=games,
        wins=[winners[0], winners[1]],
        draws=winners[None],
        errors=runner.errors,
        decisions=decisions,
        seconds=runner.seconds,
        rules_used=dict(sorted(rules_used.items())),
        failures=runner.failures,
        not_applied=[list(check.manual) for check in checks],
        bots=list(players),
        warnings=list(dict.fromkeys(line for check in checks for line in warnings_of(check.name, check))),
    )


def _two(bots: Sequence[str]) -> tuple[str, str]:
    given = bots.split(",") if isinstance(bots, str) else bots if isinstance(bots, Iterable) else ()
    names = [str(name).strip() for name in given]
    if len(names) not in (1, 2):
        raise InputError("Name one bot for both armies, or one for each, as in quick,random.")
    for name in names:
        bot_class(name)
    return (names[0], names[-1])


def _folder(records: FilePath | None) -> Path | None:
    if records is None:
        return None
    folder = as_path(records)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(records)}: cannot hold records: {cause_of(error)}.") from None
    return folder
