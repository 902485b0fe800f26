"""Bots. Each is built as `Class(seed=int)` and answers from a seat's view."""

from wartable.bots.builtin import Bot
from wartable.bots.finding import BUILT_IN, bot, bot_class

__all__ = ["BUILT_IN", "Bot", "bot", "bot_class"]
