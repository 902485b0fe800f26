"""Workers that make results up from known chances, so that a study's answer can be checked."""

from concurrent.futures import Future
from random import Random

from wartable.engine.game import load_game
from wartable.lab.batch import Batch, Result
from wartable.lab.plan import read_plan
from wartable.lab.runner import Runner
from wartable.lab.studies import begin
from wartable.lab.workers import Here


class Oracle(Here):
    """`chance(fixture)` is that of a win for the first army. Games on one seed share their luck."""

    def __init__(self, chance):
        self.chance, self.played = chance, []

    def submit(self, task, fixtures):
        self.played += fixtures
        future = Future()
        future.set_result(Batch([self.result(fixture) for fixture in fixtures], 0.001))
        return future

    def result(self, fixture):
        return Result(winner=int(Random(fixture.seed).random() >= self.chance(fixture)))


def run(oracle, journal=None, watch=lambda: None, **plan):
    study = begin(read_plan({"game": "deadgods", **plan}))
    runner = Runner(oracle, journal, watch)
    study.run(runner)
    return study.report(runner)


def better_list(game):
    """A search in which any change wins."""
    oracle = Oracle(lambda fixture: fixture.pairing.armies[0].source.startswith("Trial"))
    armies = load_game(game).scenarios[0].armies
    return run(oracle, game=game, kind="better-list", armies=armies, games=24)


def profiles(army):
    return [row["profile"] for row in army.data["units"] for _ in range(row.get("count", 1))]
