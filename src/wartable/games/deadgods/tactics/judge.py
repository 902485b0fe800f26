"""What wounds, Momentum and relic runs are worth to one side."""

from typing import Final

from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.errands import Errand, Errands
from wartable.games.deadgods.tactics.rows import Rows, rows_of
from wartable.games.deadgods.tactics.values import values
from wartable.games.deadgods.victory import survivor_wins

MOMENTUM_PRICE: Final = 1.5
SPARE_MOMENTUM: Final = 0.9  # the share of that price for any point but the last
CARRIER_MOMENTUM: Final = 2.0  # the extra move is as good as a carrier's whole action


class Judge:
    """One side's opinion of one moment of the game."""

    def __init__(self, play: Play, seat: int) -> None:
        self.play, self.seat, self.values = play, seat, values(play)
        self.own, self.enemies = play.sides[seat], play.sides[1 - seat]
        self._rows: tuple[Rows, Rows] | None = None

    def stake(self, model: Model) -> float:
        return self.values[model.id].stake

    def price(self, model: Model) -> float:
        """Of a point of its Momentum, if that is kept."""
        price = CARRIER_MOMENTUM if model.relic else MOMENTUM_PRICE * min(self.values[model.id].life, 1.0)
        return price * (SPARE_MOMENTUM if model.momentum > 1 else 1.0)

    def unsaved(self, model: Model) -> float:
        return self.values[model.id].form.unsaved

    def prize(self) -> float:
        """A wound on an enemy is worth this times its stake. The last is spared if a wipe-out would lose."""
        if len(self.enemies) == 1 and not self.enemies[0].relic:
            scored = self.play.state.scored
            wins = survivor_wins(self.play.house, len(self.own), scored[self.seat], scored[1 - self.seat])
            if not wins and any(self.errand(model) for model in self.own):
                return -1.0
        return 1.0

    def errand(self, model: Model) -> Errand | None:
        """The relic run that a model should be making."""
        return self.errands.of(model)

    @property
    def errands(self) -> Errands:
        return Errands(self.play, self.seat, self.rows)

    @property
    def rows(self) -> tuple[Rows, Rows]:
        """Of its own models and of the enemy's."""
        if self._rows is None:
            numbers, values, split = self.play.numbers, self.values, len(self.own)
            fields: list[object] = []
            for m in self.own + self.enemies:
                fields += (numbers[m.id], m.activated, m.x, m.y, m.z, values[m.id].row)
            rows = rows_of(fields)
            self._rows = (rows[:split], rows[split:])
        return self._rows
