"""The bots that a person can play. Each stops thinking in time, however slow the machine."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from wartable.bots.builtin import Bot, QuickBot, RandomBot
from wartable.bots.search import SearchBot

LEVELS: Final[Mapping[str, Callable[[int], Bot]]] = {
    "quick": QuickBot,
    "search-light": partial(SearchBot, effort=0.4, seconds=0.5),
    "search": partial(SearchBot, seconds=1.5),
    "search-deep": partial(SearchBot, effort=4.0, seconds=4.0),
    "random": RandomBot,
}
