"""What the rules of Warhammer 40,000 are handed."""

from wartable.engine.play import BasePlay
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.profiles import Ability, Miniature, Recruit, Weapon
from wartable.games.wh40k.state import Model, Setup, State, Unit


class Play(BasePlay[Setup, State]):
    def _begin(self, state: State) -> None:
        super()._begin(state)
        self._units = {unit.id: unit for unit in state.units}
        self._models = {model.id: model for model in state.models}

    def unit(self, id: str) -> Unit:
        return self._units[id]

    def model(self, id: str) -> Model:
        return self._models[id]

    def recruit(self, model: Model) -> Recruit:
        return self.setup.armies[model.seat].recruits[model.recruit]

    def miniature(self, model: Model) -> Miniature:
        return self.setup.armies[model.seat].recruits[model.recruit].models[model.number]

    def models(self, unit: Unit) -> list[Model]:
        """Those that have not been removed."""
        return [model for id in unit.models if (model := self._models[id]).life != "dead"]

    def living(self, unit: Unit) -> list[Model]:
        """Those that can still take wounds."""
        return [model for id in unit.models if (model := self._models[id]).life == "alive"]

    def weapon(self, model: Model, place: int) -> Weapon:
        return self.miniature(model).weapons[place]

    def ability(self, model: Model, rule: str) -> Ability | None:
        return next((ability for ability in self.miniature(model).abilities if ability.rule == rule), None)

    def all_have(self, unit: Unit, rule: str) -> bool:
        return all(self.ability(model, rule) for model in self.models(unit))

    def is_hurt(self, model: Model) -> bool:
        return model.wounds < self.miniature(model).characteristics.wounds

    def most_expendable(self, models: list[Model]) -> Model:
        return min(
            models,
            key=lambda model: (self.recruit(model).attached_to is not None, model.recruit, -model.number),
        )

    def fell(self, model: Model, cause: Unit | None) -> None:
        model.life = "dead"
        self.changed()

    def keywords(self, unit: Unit) -> Keywords:
        return frozenset().union(*(self.miniature(model).keywords for model in self.models(unit)))
