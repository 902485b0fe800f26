"""Where games are played: in this process, in a pool of others, or on a Dask cluster."""

import multiprocessing
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Final, Protocol, TypeVar

from wartable.engine.errors import InputError
from wartable.engine.names import quote
from wartable.engine.schema import check_count

T = TypeVar("T")

MAX_JOBS: Final = 256
GAMES_WORTH_A_PROCESS: Final = 10
CLUSTER_PATIENCE: Final = 15  # seconds
RECOUNT_SECONDS: Final = 2
# Dask starts a cluster of its own for an empty address, and hangs on a strange one.
_ADDRESS: Final = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\da-fA-F:]+]):\d{1,5}")


class Workers(Protocol):
    def room(self) -> int:
        """How many tasks to keep under way."""

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]: ...

    def has_died(self, error: BaseException) -> bool:
        """Whether a task's error means that its worker died, so that it is worth sending again."""

    def close(self) -> None:
        """Abandons what is under way."""


def hire(jobs: int | None, cluster: str | None, games: int) -> Workers:
    """With no number of jobs, it uses every core that the games are enough for."""
    jobs = None if jobs is None else check_count(jobs, MAX_JOBS, "jobs")
    if cluster is not None:
        return Cluster(cluster)
    jobs = min(jobs, games) if jobs else min(cores(), games // GAMES_WORTH_A_PROCESS)
    return Pool(jobs) if jobs > 1 else Here()


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, 61)  # the most that Windows can wait on


class Here:
    def room(self) -> int:
        return 1

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task(*arguments))
        return future

    def has_died(self, error: BaseException) -> bool:
        return False

    def close(self) -> None:
        pass


class Pool:
    """A `humble` pool gets only the processor time that nothing else wants."""

    def __init__(self, jobs: int, *, humble: bool = False) -> None:
        self._jobs, self._humble = jobs, humble
        # Forking a process that has threads can deadlock.
        self._context = multiprocessing.get_context("spawn")
        # Workers leave when this pipe closes, which it does even if this process is killed.
        self._lifeline, self._held = self._context.Pipe(duplex=False)
        self._executor = self._start()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, self._context, _begin_work, (self._lifeline, self._humble))

    def room(self) -> int:
        return 2 * self._jobs

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        with _deaf_to_interrupts():
            try:
                return self._executor.submit(task, *arguments)
            except BrokenProcessPool:
                self._executor.shutdown(wait=False)
                self._executor = self._start()
                return self._executor.submit(task, *arguments)

    def has_died(self, error: BaseException) -> bool:
        return isinstance(error, BrokenProcessPool)

    def close(self) -> None:
        self._held.close()
        self._executor.shutdown()
        self._lifeline.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl+C cannot catch it while it loads."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work(lifeline: Connection, humble: bool) -> None:
    def leave_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    sys.stdout = sys.stderr  # a bot may print, and the parent's output may be JSON
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    threading.Thread(target=leave_when_cut, daemon=True).start()
    if humble and hasattr(os, "nice"):
        os.nice(7)  # any lower, and on a busy machine a study would never move


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("A cluster needs Dask: pip install 'wartable[cluster]'.") from None
        self._dask: Any = distributed
        self._name = f"The cluster at {quote(address)}"
        if not (isinstance(address, str) and _ADDRESS.fullmatch(address)):
            raise InputError("A cluster's address is its scheduler's, such as tcp://127.0.0.1:8786.")
        try:
            self._client = self._dask.Client(address, timeout=CLUSTER_PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"{self._name} cannot be reached: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=CLUSTER_PATIENCE)
        except TimeoutError:
            self._client.close()
            raise InputError(f"{self._name} has no workers.") from None
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._recount_at = 1, 0.0

    def room(self) -> int:
        if time.monotonic() > self._recount_at:  # workers come and go
            self._threads = max(int(self._client.scheduler_info().get("total_threads", 0)), 1)
            self._recount_at = time.monotonic() + RECOUNT_SECONDS
        return 2 * self._threads

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        if self._client.status != "running":
            raise InputError(f"{self._name} has gone.")
        # Dask would look inside the arguments for tasks of its own.
        future: Future[T] = self._executor.submit(partial(task, *arguments))
        return future

    def has_died(self, error: BaseException) -> bool:
        """Dask itself sends a dead worker's tasks to another, and gives up only after several deaths."""
        return isinstance(error, self._dask.KilledWorker | CancelledError)

    def close(self) -> None:
        self._client.close()
