"""The scenarios that come with the game, and those that players write."""

from wartable.games.damocles.scenarios.hooks import HOOKS
from wartable.games.damocles.scenarios.reading import BUILT_IN, TUTORIAL, read_scenario, read_terms

__all__ = ["BUILT_IN", "HOOKS", "TUTORIAL", "read_scenario", "read_terms"]
