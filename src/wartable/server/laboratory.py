"""Runs the browsers' studies, one at a time, in processes that give way to live matches."""

import logging
import threading
import time
from contextlib import closing, suppress
from typing import Final

from litestar.exceptions import TooManyRequestsException
from msgspec.structs import replace

from wartable.engine.errors import InputError
from wartable.lab import batch
from wartable.lab.journal import Journal
from wartable.lab.plan import Plan
from wartable.lab.runner import Runner
from wartable.lab.studies import begin
from wartable.lab.workers import Pool, cores
from wartable.server.backups import unpack_journals
from wartable.server.database import Database, StoreError
from wartable.server.keys import new_id
from wartable.server.studies import ShownStudy, Studies, StudyStanding

MAX_GAMES: Final = 10_000
MAX_QUEUE: Final = 8
MAX_MINUTES: Final = 30  # at a stretch, after which it has to be resumed
MAX_REPLAY_MINUTES: Final = 10
SHOW_EVERY: Final = 0.5  # seconds
SAVE_EVERY: Final = 10


class _Stopped(Exception):
    pass


class _Job:
    def __init__(self, holder: str, plan: Plan, shown: ShownStudy) -> None:
        self.holder, self.plan, self.shown, self.id = holder, plan, shown, shown.standing.id
        self.stop, self.ended = threading.Event(), threading.Event()
        self.update(state="waiting", notice="")

    def update(self, **changes: object) -> None:
        self.shown = replace(self.shown, standing=replace(self.shown.standing, **changes))

    def end(self, notice: str | None) -> None:
        if notice is not None:
            self.update(state="stopped", notice=notice)
            return
        games, planned = self.shown.standing.games, self.shown.standing.planned
        # One that stopped early has its answer, and a list search would have to begin again.
        can_grow = games == planned and self.plan.kind != "better-list" and 2 * games <= MAX_GAMES
        self.update(state="done", more=games if can_grow else 0)


class Laboratory:
    def __init__(self, database: Database) -> None:
        unpack_journals(database)
        self.studies = Studies(database)
        self._queue: list[_Job] = []  # the first is running
        self._lock = threading.RLock()
        self._replaying = threading.Lock()

    def start(self, holder: str, plan: Plan) -> ShownStudy:
        if plan.games > MAX_GAMES:
            raise InputError(f"A study here has up to {MAX_GAMES:,} games. `wartable study` can play more.")
        self._check_room(holder)
        study = begin(plan)
        standing = StudyStanding(new_id(), plan.kind, study.title, time.time(), study.planned)
        with self._lock:
            self._check_room(holder)
            self.studies.add(holder, plan, standing)
            return self.resume(holder, standing.id)

    def resume(self, holder: str, id: str) -> ShownStudy:
        with self._lock:
            shown = self.show(holder, id)
            if shown.standing.state != "stopped":
                return shown
            self._check_room(holder)
            self._queue.append(job := _Job(holder, self.studies.plan(holder, id), shown))
            if len(self._queue) == 1:
                threading.Thread(target=self._work, args=(job,), daemon=True).start()
            return job.shown

    def extend(self, holder: str, id: str) -> ShownStudy:
        standing = self.show(holder, id).standing
        if not standing.more:
            raise InputError("More games would not add to this study.")
        plan = replace(self.studies.plan(holder, id), games=standing.planned + standing.more)
        longer = replace(standing, planned=begin(plan).planned, state="stopped", more=0)
        with self._lock:
            self._check_room(holder)
            self.studies.replan(plan, longer)
            return self.resume(holder, id)

    def stop(self, holder: str, id: str) -> None:
        """Returns once it has stopped."""
        with self._lock:
            if not (job := self._job(holder, id)):
                return
            if job is not self._queue[0]:
                self._queue.remove(job)
                return
            job.stop.set()
        job.ended.wait()

    def delete(self, holder: str, id: str) -> None:
        self.stop(holder, id)
        self.studies.delete(holder, id)

    def close(self) -> None:
        for job in self._queue[::-1]:
            self.stop(job.holder, job.id)

    def show(self, holder: str, id: str) -> ShownStudy:
        job = self._job(holder, id)
        return job.shown if job else self.studies.load(holder, id)

    def standings(self, holder: str, game: str) -> list[StudyStanding]:
        active = {job.id: job.shown.standing for job in self._queue[:]}
        return [active.get(each.id, each) for each in self.studies.standings(holder, game)]

    def journal(self, holder: str, id: str) -> Journal:
        self.show(holder, id)
        if not (path := self.studies.journal_path(id)).is_file():
            raise InputError("None of this study's games is kept here.")
        return Journal(path, create=False)

    def replay(self, fixture: batch.Fixture, result: batch.Result) -> bytes:
        if not self._replaying.acquire(blocking=False):
            raise TooManyRequestsException("Another game is being played again. Try again in a moment.")
        try:
            with closing(Pool(1, humble=True)) as pool:
                return pool.submit(batch.replay, fixture, result).result(60 * MAX_REPLAY_MINUTES)
        except TimeoutError:
            raise InputError(
                f"That game takes more than {MAX_REPLAY_MINUTES} minutes to play again."
            ) from None
        finally:
            self._replaying.release()

    def _job(self, holder: str, id: str) -> _Job | None:
        return next((job for job in self._queue[:] if (job.holder, job.id) == (holder, id)), None)

    def _check_room(self, holder: str) -> None:
        with self._lock:
            holders = [job.holder for job in self._queue]
        if holder in holders:
            raise TooManyRequestsException("This browser has a study under way. Stop it, or let it finish.")
        if len(holders) >= MAX_QUEUE:
            raise TooManyRequestsException(f"{MAX_QUEUE} studies are already under way. Try again later.")

    def _work(self, job: _Job | None) -> None:
        while job:
            job.update(state="running")
            notice = self._attempt(job)
            with self._lock:  # so that whoever sees that it has ended can start another
                job.end(notice)
                with suppress(StoreError):  # its games are in its journal
                    self.studies.save(job.shown)
                self._queue.remove(job)
                job.ended.set()
                job = self._queue[0] if self._queue else None

    def _attempt(self, job: _Job) -> str | None:
        """Why it stopped, or None if it is done."""
        try:
            self._run(job)
        except (_Stopped, StoreError) as reason:
            return str(reason)
        except InputError as error:
            return str(error).replace(str(self.studies.journal_path(job.id)), "The server's disk")
        except Exception:
            logging.getLogger("wartable").exception("A study failed")
            return "Wartable hit a fault of its own."
        return None

    def _run(self, job: _Job) -> None:
        study = begin(job.plan)
        began = shown = saved = time.monotonic()

        def show() -> None:
            if runner.games >= job.shown.standing.games:  # a resumed study first catches up
                standing = replace(job.shown.standing, games=runner.games)
                job.shown = ShownStudy(standing, study.report(runner))

        def watch() -> None:
            nonlocal shown, saved
            if job.stop.is_set():
                raise _Stopped
            if (now := time.monotonic()) - began > 60 * MAX_MINUTES:
                raise _Stopped(f"It has had its {MAX_MINUTES} minutes. Resume it to go on.")
            if now - shown > SHOW_EVERY:
                show()
                shown = time.monotonic()
            if now - saved > SAVE_EVERY:
                self.studies.save(replace(job.shown, standing=replace(job.shown.standing, state="stopped")))
                saved = now

        with (
            closing(Journal(self.studies.journal_path(job.id))) as journal,
            closing(Pool(max(cores() - 1, 1), humble=True)) as pool,
        ):
            runner = Runner(pool, journal, watch)
            try:
                study.run(runner)
            finally:
                show()
