"""The bots that a person can play. Each stops thinking in time, however slow the machine."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from wartable.bots.builtin import Bot
from wartable.bots.finding import BUILT_IN

_SECONDS: Final = {"search-light": 0.5, "search": 1.5, "search-deep": 4.0}

LEVELS: Final[Mapping[str, Callable[[int], Bot]]] = {
    name: partial(build, seconds=_SECONDS[name]) if name in _SECONDS else build
    for name, build in BUILT_IN.items()
}
