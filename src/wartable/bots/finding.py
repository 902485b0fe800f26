"""Finds a bot by name."""

import importlib
import inspect
import secrets
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Final

from wartable.bots.builtin import Bot, QuickBot, RandomBot
from wartable.bots.search import SearchBot
from wartable.engine.errors import InputError
from wartable.engine.names import find, quote
from wartable.engine.schema import check_seed

BUILT_IN: Final[Mapping[str, Callable[..., Bot]]] = {
    "quick": QuickBot,
    "search-light": partial(SearchBot, effort=0.4),
    "search": SearchBot,
    "search-deep": partial(SearchBot, effort=4.0),
    "random": RandomBot,
}


def bot(name: str, seed: int | None = None) -> Bot:
    """Builds `random`, `quick`, a level of `search`, or `module:Class`."""
    return bot_class(name)(seed=secrets.randbits(64) if seed is None else check_seed(seed))


def bot_class(name: str) -> Callable[..., Bot]:
    """This imports what it is told to, so never pass it a name from the network."""
    name = str(name)
    if ":" not in name:
        return find(name, BUILT_IN, "bot")
    module, _, attribute = name.partition(":")
    if module.endswith(".py") or Path(module).name != module:
        hint = f"{Path(module).stem}:{attribute}"
        raise InputError(
            f"Name a bot by its module, not its file: {quote(hint)}, from the folder that holds it."
        )
    # An installed command does not search the current folder, where people keep their bots.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found: type[Bot] = getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise InputError(f"The bot {quote(name)} cannot be loaded: {type(error).__name__}: {error}") from None
    if not callable(getattr(found, "answer", None)):
        raise InputError(f"The bot {quote(name)} has no answer(view) method.")
    try:
        inspect.signature(found).bind(seed=0)
    except (TypeError, ValueError):
        raise InputError(f"The bot {quote(name)} cannot be built as Class(seed=int).") from None
    return found
