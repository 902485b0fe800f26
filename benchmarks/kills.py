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
        answers = kill_during_play(Path(data), kills, Random(1))
    print(f"{kills} kills, {answers} acknowledged answers, none lost.")


if __name__ == "__main__":
    main()
