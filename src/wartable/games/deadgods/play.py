"""What the rules of Dead Gods are handed."""

from typing import TYPE_CHECKING

from wartable.engine.abilities import Held
from wartable.engine.play import BasePlay
from wartable.games.deadgods.cards import rules_of
from wartable.games.deadgods.content import Profile
from wartable.games.deadgods.homes import Home, home
from wartable.games.deadgods.state import Model, Setup, State
from wartable.table import Point, Terrain, open_space

if TYPE_CHECKING:
    from wartable.table.space import Space


class Play(BasePlay[Setup, State]):
    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        self.house = setup.house
        self._terrain: tuple[Terrain, ...] | None = None  # what `_space` was made from
        self._own_rules = {model.id: rules_of(model.member, self.house) for model in state.models}
        self._numbers = {model.id: number for number, model in enumerate(state.models)}

    def _begin(self, state: State) -> None:
        super()._begin(state)
        self._sides = [[model for model in state.models if model.seat == seat] for seat in (0, 1)]

    @property
    def space(self) -> "Space":
        if self._terrain is not self.state.terrain:
            self._terrain = self.state.terrain
            self._space = open_space(self.setup.size, self.setup.size, self._terrain)
        return self._space

    def home(self, seat: int) -> Home:
        assert self.state.homes
        return home(self.setup.size, self.state.homes[seat])

    def model(self, id: str) -> Model:
        return self.state.models[self._numbers[id]]

    def on_table(self, seat: int | None = None) -> list[Model]:
        models = self.state.models if seat is None else self._sides[seat]
        return [model for model in models if model.where == "table"]

    def enemies(self, model: Model) -> list[Model]:
        return self.on_table(1 - model.seat)

    def friends(self, model: Model) -> list[Model]:
        return [other for other in self.on_table(model.seat) if other is not model]

    def profile(self, model: Model) -> Profile:
        return self.setup.house.profiles[model.member.profile]

    def rules(self, model: Model) -> Held:
        own = self._own_rules[model.id]
        if not self.state.effects:
            return own
        return {effect.name: effect.value for effect in self.effects(model.id, "ability")} | dict(own)

    def put(self, model: Model, at: Point, z: float) -> None:
        """Stands a model on the table."""
        if at != model.at:
            self._clear_push_markers(model)
        model.where, (model.x, model.y), model.z = "table", at, z
        self.changed()

    def lift(self, model: Model, *, scored: bool = False) -> None:
        self._clear_push_markers(model)
        model.where = "scored" if scored else "fallen"
        self.changed()

    def _clear_push_markers(self, moved: Model) -> None:
        for model in self.state.models:
            if model is moved or model.pushed_by == moved.id:
                model.pushed_by = None
