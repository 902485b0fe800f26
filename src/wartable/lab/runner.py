"""Hands games to workers, and gives their results in the order that they were asked for.

So nothing that is worked out from them depends on the workers, and only a few are ever held at once.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Final

from msgspec import Struct

from wartable.engine.errors import InputError
from wartable.lab.batch import Batch, Failure, Fixture, Result, play_batch
from wartable.lab.journal import Journal
from wartable.lab.workers import Workers

BATCH_SECONDS: Final = 0.2  # long enough to hide the cost of sending it, and little to lose
MAX_BATCH: Final = 50
LOOK_AHEAD: Final = 8  # batches held for each one under way, so that one slow game idles no worker
MAX_DEATHS: Final = 4  # under one batch
MAX_FAILURES: Final = 100  # that are described
WATCH_SECONDS: Final = 0.2


class _Task(Struct, eq=False):
    place: int  # of its first game
    fixtures: list[Fixture]
    results: list[Result] | None = None
    deaths: int = 0


class Runner:
    """`watch` is called after each game and while waiting for one, and may raise to stop the run."""

    def __init__(
        self, workers: Workers, journal: Journal | None = None, watch: Callable[[], None] = lambda: None
    ) -> None:
        self._workers, self._journal, self._watch = workers, journal, watch
        self.games = self.errors = 0
        self.failures: list[Failure] = []
        self._played, self._busy = 0, 0.0  # games that were not recalled, and their seconds
        self._began, self._ended = float("inf"), 0.0

    @property
    def seconds(self) -> float:
        """From the start of the first game to the end of the latest."""
        return max(self._ended - self._began, 0.0)

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[tuple[Fixture, Result]]:
        tasks = self._tasks(iter(fixtures), self.games + 1)
        queue: deque[_Task] = deque()
        under_way: dict[Future[Batch], _Task] = {}
        while True:
            room = self._workers.room()
            while len(under_way) < room and len(queue) < LOOK_AHEAD * room:
                if (queue and queue[0].results) or not (task := next(tasks, None)):
                    break
                queue.append(task)
                if not task.results:
                    under_way[self._workers.submit(play_batch, task.fixtures)] = task
            if not queue:
                return
            if results := queue[0].results:
                yield from self._counted(queue.popleft().fixtures, results)
            else:
                self._collect(under_way)

    def _tasks(self, fixtures: Iterator[Fixture], place: int) -> Iterator[_Task]:
        task = _Task(place, [])
        for fixture in fixtures:
            known = self._journal and self._journal.recall(place, fixture)
            if not known:
                task.fixtures.append(fixture)
            if task.fixtures and (known or len(task.fixtures) >= self._batch_size()):
                yield task
                task = _Task(place + 1, [])
            if known:
                yield _Task(place, [fixture], [known])
                task = _Task(place + 1, [])
            place += 1
        if task.fixtures:
            yield task

    def _batch_size(self) -> int:
        if not self._busy or self._workers.room() == 1:
            return 1
        return min(int(BATCH_SECONDS * self._played / self._busy), MAX_BATCH)

    def _collect(self, under_way: dict[Future[Batch], _Task]) -> None:
        done, _ = wait(under_way, WATCH_SECONDS, FIRST_COMPLETED)
        lost = []
        for future in done:
            task = under_way.pop(future)
            try:
                self._finish(task, future.result())
            except Exception as error:
                if not self._workers.has_died(error):
                    raise
                lost.append(task)
        for task in lost:
            task.deaths += 1
            if task.deaths >= MAX_DEATHS:
                raise InputError(
                    f"Workers keep dying, at about the game with seed {task.fixtures[0].seed}. A script that"
                    ' uses several jobs must start its games under `if __name__ == "__main__":`.'
                )
            under_way[self._workers.submit(play_batch, task.fixtures)] = task
        if not done:
            self._watch()

    def _finish(self, task: _Task, batch: Batch) -> None:
        task.results, self._ended = batch.results, time.perf_counter()
        self._began = min(self._began, self._ended - batch.seconds)
        self._played += len(batch.results)
        self._busy += batch.seconds
        if self._journal:
            places = range(task.place, task.place + len(task.fixtures))
            self._journal.keep(zip(places, task.fixtures, batch.results, strict=True))

    def _counted(self, fixtures: list[Fixture], results: list[Result]) -> Iterator[tuple[Fixture, Result]]:
        for fixture, result in zip(fixtures, results, strict=True):
            self.games += 1
            self.errors += bool(result.error)
            if result.error and len(self.failures) < MAX_FAILURES:
                self.failures.append(Failure(fixture.seed, fixture.swapped, result.error))
            yield fixture, result
            self._watch()
