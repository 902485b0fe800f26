"""Kills the server with SIGKILL while friends play each game, and fails if an acknowledged answer is lost."""

import argparse
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.server.killing import kill_during_play


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    with TemporaryDirectory() as data:
        for done, answers in enumerate(kill_during_play(Path(data), kills, Random(1)), 1):
            if done % 10 == 0 or done == kills:
                print(f"{done} kills, {answers} acknowledged answers, none lost.", flush=True)


if __name__ == "__main__":
    main()
