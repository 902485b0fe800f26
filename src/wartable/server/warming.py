"""Compiles a game's kernels while its players are still picking their armies."""

import gc
import threading
from functools import cache

from wartable.engine.game import load_game

_warm: set[str] = set()


def is_warm(game: str) -> bool:
    return game in _warm


@cache
def warm_up_once(game: str) -> None:
    threading.Thread(target=_warm_up, args=(game,), daemon=True).start()


def _warm_up(game: str) -> None:
    load_game(game).warm_up()
    _warm.add(game)
    gc.freeze()  # or each full collection walks numba and the game's data, and an answer waits for that
