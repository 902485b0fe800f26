"""The data files that the rules read."""

from typing import Final

from wartable.engine.rules import RulesIndex

GAME_ID: Final = "wh40k"
PACKAGE: Final = "wartable.games.wh40k"

RULES: Final = RulesIndex.of(PACKAGE)
