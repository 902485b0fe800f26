"""Compiles a game's kernels while its players are still picking their armies."""

import threading
from functools import cache

from wartable.engine.game import load_game


@cache
def warm_up_once(game: str) -> None:
    threading.Thread(target=load_game(game).warm_up, daemon=True).start()
