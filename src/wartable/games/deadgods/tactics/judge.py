"""What wounds, Momentum and auras are worth to one side. The unit is about one point of a warcult."""

from functools import cached_property
from typing import Final

from wartable.games.deadgods.play import Play
from wartable.games.deadgods.situation import fighter
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.attrition import Combatant
from wartable.games.deadgods.tactics.errands import Errand, Errands
from wartable.games.deadgods.tactics.form import Form, Vigour, form_of, with_wounds
from wartable.games.deadgods.victory import survivor_wins

A_BODY: Final = 2.5  # what any model is worth, before its skill
A_SURE_HIT: Final = 5.0
PER_FOLLOWER: Final = 0.7  # for the bearer of a friendly aura
CARRIER_BOUNTY: Final = 10.0
AN_ACTION: Final = 0.7
MOMENTUM_PRICE: Final = 1.1
SPARE_MOMENTUM: Final = 0.7  # the share of that price for any point but the last
CARRIER_MOMENTUM: Final = 2.0  # the extra move is as good as a carrier's whole action
MOMENTUM_ENDURANCE: Final = 0.25


class Judge:
    """One side's opinion of one moment of the game."""

    def __init__(self, play: Play, seat: int) -> None:
        self.play, self.seat = play, seat
        self.sides = (play.on_table(0), play.on_table(1))
        self.own, self.enemies = self.sides[seat], self.sides[1 - seat]
        self._stakes: dict[str, float] = {}

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {model.id: form_of(fighter(self.play, model)) for model in self.own + self.enemies}

    @cached_property
    def _led(self) -> list[bool]:
        return [any(self.forms[model.id].leads for model in side) for side in self.sides]

    def life(self, model: Model, form: Form | None = None) -> float:
        """The actions that a model can expect in each of the next few rounds."""
        form = form or self.forms[model.id]
        if not self._led[model.seat]:
            return form.alone.life
        # A follower is near its Leader about half the time.
        return form.supported.life if form.leads else (form.alone.life + form.supported.life) / 2

    def worth(self, model: Model) -> float:
        """What a model is worth for each unit of its life."""
        form = self.forms[model.id]
        worth = A_BODY + A_SURE_HIT * max(form.blow, form.shot)
        if form.leads:
            worth += PER_FOLLOWER * (len(self.sides[model.seat]) - 1)
        if model.relic:
            worth += CARRIER_BOUNTY * (1 + self.play.state.scored[model.seat])
        return worth

    def stake(self, model: Model) -> float:
        """What one more wound on a model is worth."""
        if model.id not in self._stakes:
            hurt = with_wounds(self.forms[model.id], model.wounds + 1)
            self._stakes[model.id] = self.worth(model) * (self.life(model) - self.life(model, hurt))
        return self._stakes[model.id]

    def prize(self, enemy: Model) -> float:
        """What wounding an enemy is worth. The last is spared while wiping them out would lose."""
        if len(self.enemies) == 1 and not enemy.relic and self.errands:
            scored = self.play.state.scored
            if not survivor_wins(self.play.house, len(self.own), scored[self.seat], scored[enemy.seat]):
                return -self.stake(enemy)
        return self.stake(enemy)

    def unsaved(self, model: Model) -> float:
        return self.forms[model.id].unsaved

    def aura_worth(self, model: Model, rule: str) -> float:
        """What it is worth to a model to make its next activation roll inside an aura."""
        form = self.forms[model.id]
        inside, outside = form.within[rule], form.alone
        saved = (inside.survives - outside.survives) * self.worth(model) * self.life(model)
        return saved + (inside.actions - outside.actions) * AN_ACTION

    def vigour(self, model: Model) -> Vigour:
        """A guess at its next activation roll."""
        form = self.forms[model.id]
        return form.supported if self._led[model.seat] else form.alone

    def price(self, model: Model) -> float:
        """What a point of this model's Momentum is worth if it is kept."""
        price = CARRIER_MOMENTUM if model.relic else MOMENTUM_PRICE * min(self.life(model), 1.0)
        return price * (SPARE_MOMENTUM if model.momentum > 1 else 1.0)

    def combatant(self, model: Model) -> Combatant:
        form, life = self.forms[model.id], self.life(model)
        # The small terms keep both numbers above zero.
        endurance = (life + 0.05) * (1 + MOMENTUM_ENDURANCE * model.momentum) / max(form.unsaved, 0.1)
        return Combatant(endurance, attack=max(form.blow, form.shot) * life + 0.01)

    @cached_property
    def errands(self) -> dict[str, Errand]:
        """The relic runs that this side should be making, by model id."""
        return {errand.model.id: errand for errand in self.choose_errands()}

    def choose_errands(self) -> list[Errand]:
        return Errands(self).worth_running()
