"""How studies scale, and that workers change nothing: `uv run python -m benchmarks.scaling`.

It times one job against two. Then it runs one study in one process, on a pool and on a two-worker Dask
cluster on loopback, with and without a worker being killed, and compares the reports.
"""

import argparse
import logging
import multiprocessing
import os
import signal
import sys
from statistics import median

import msgspec

import wartable

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)


def untimed(plan, victim=None, **where):
    """Kills the process `victim()` a fifth of the way through."""
    killed = []

    def progress(done, most):
        if victim and not killed and done >= most / 5:
            killed.append(victim())
            os.kill(killed[0], KILL)

    report = wartable.study(plan, progress=progress, **where)
    assert killed or not victim
    return msgspec.structs.replace(report, seconds=0)


def on_a_pool(plan, kill=False):
    others = set(multiprocessing.active_children())

    def victim():
        return (set(multiprocessing.active_children()) - others).pop().pid

    return untimed(plan, victim if kill else None, jobs=2)


def on_a_cluster(plan, kill=False):
    from distributed import LocalCluster

    quiet = {"dashboard_address": None, "silence_logs": logging.CRITICAL}
    loopback = {
        "host": "127.0.0.1",
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **quiet, **loopback) as cluster:
        victim = (lambda: cluster.workers[0].pid) if kill else None
        return untimed(plan, victim, cluster=cluster.scheduler_address)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="deadgods")
    parser.add_argument("--games", type=int, default=400, help="in each timed run")
    parser.add_argument("--repeats", type=int, default=3, help="timed runs; 0 only compares")
    parser.add_argument("--compared", type=int, default=100, help="games in each compared run")
    args = parser.parse_args()

    plan, ratios = {"game": args.game, "games": args.games}, []
    for _ in range(args.repeats):
        one, two = (args.games / wartable.study(plan, jobs=jobs).seconds for jobs in (1, 2))
        ratios.append(two / one)
        print(
            f"{one:.1f} games a second with one job, and {two:.1f} with two: {two / one:.2f} times",
            flush=True,
        )
    if ratios:
        print(f"The median is {median(ratios):.2f} times")

    plan["games"] = args.compared
    alone, differences = untimed(plan), 0
    for name, run in (("A pool", on_a_pool), ("A cluster", on_a_cluster)):
        for kill in (False, True):
            is_same = run(plan, kill) == alone
            differences += not is_same
            print(
                f"{name}{', with a worker killed' * kill}: {'identical' if is_same else 'DIFFERENT'}",
                flush=True,
            )
    sys.exit(bool(differences or alone.errors))


if __name__ == "__main__":
    main()
