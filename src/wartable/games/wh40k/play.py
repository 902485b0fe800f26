"""What the rules of Warhammer 40,000 are handed."""

from wartable.engine.play import BasePlay
from wartable.games.wh40k.profiles import Keywords, Miniature, Recruit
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

    def keywords(self, unit: Unit) -> Keywords:
        return frozenset().union(*(self.miniature(model).keywords for model in self.models(unit)))
