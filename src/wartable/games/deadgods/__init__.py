"""Dead Gods: two warcults fight over the relics of fallen gods."""

from wartable.games.deadgods.game import GAME

__all__ = ["GAME"]
