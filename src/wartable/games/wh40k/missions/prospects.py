"""What a bot needs to know of its missions. None of it rolls a die or changes the state."""

from wartable.games.wh40k.missions.advising import advice
from wartable.games.wh40k.missions.errands import Errand, errands
from wartable.games.wh40k.missions.valuing import POINTS_PER_VP, bounty, holding_worth, income

__all__ = ["POINTS_PER_VP", "Errand", "advice", "bounty", "errands", "holding_worth", "income"]
