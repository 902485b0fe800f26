"""Exact odds: of a query, of a shot and of a whole melee exchange."""

from wartable.games.damocles.odds.exchange import Outcome, melee, shot
from wartable.games.damocles.odds.page import odds_form
from wartable.games.damocles.odds.query import RoutOdds, odds
from wartable.games.damocles.odds.sides import Side
from wartable.games.damocles.odds.wounds import wounds_dealt

__all__ = ["Outcome", "RoutOdds", "Side", "melee", "odds", "odds_form", "shot", "wounds_dealt"]
