"""What wounds, Momentum and relic runs are worth to one side."""

from typing import Final

from wartable.engine.lazy import cached_property
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.errands import Errand, Errands
from wartable.games.deadgods.tactics.values import Value, values
from wartable.games.deadgods.victory import survivor_wins

MOMENTUM_PRICE: Final = 1.5
SPARE_MOMENTUM: Final = 0.9  # the share of that price for any point but the last
CARRIER_MOMENTUM: Final = 2.0  # the extra move is as good as a carrier's whole action


class Judge:
    """One side's opinion of one moment of the game."""

    def __init__(self, play: Play, seat: int) -> None:
        self.play, self.seat = play, seat
        self.sides = (play.on_table(0), play.on_table(1))
        self.own, self.enemies = self.sides[seat], self.sides[1 - seat]

    @cached_property
    def values(self) -> dict[str, Value]:
        return values(self.play)

    def stake(self, model: Model) -> float:
        return self.values[model.id].stake

    def price(self, model: Model) -> float:
        """Of a point of its Momentum, if that is kept."""
        price = CARRIER_MOMENTUM if model.relic else MOMENTUM_PRICE * min(self.values[model.id].life, 1.0)
        return price * (SPARE_MOMENTUM if model.momentum > 1 else 1.0)

    def unsaved(self, model: Model) -> float:
        return self.values[model.id].form.unsaved

    def prize(self, enemy: Model) -> float:
        """What wounding an enemy is worth. The last is spared while wiping them out would lose."""
        stake = self.values[enemy.id].stake
        if len(self.enemies) == 1 and not enemy.relic:
            scored = self.play.state.scored
            wins = survivor_wins(self.play.house, len(self.own), scored[self.seat], scored[enemy.seat])
            if not wins and any(self.errand(model) for model in self.own):
                return -stake
        return stake

    def errand(self, model: Model) -> Errand | None:
        """The relic run that a model should be making."""
        return self.errands.of(model)

    @cached_property
    def errands(self) -> Errands:
        return Errands(self.play, self.seat, self.values)
