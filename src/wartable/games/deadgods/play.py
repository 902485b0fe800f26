"""What the rules of Dead Gods are handed."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from wartable.engine.abilities import Held
from wartable.engine.play import BasePlay
from wartable.games.deadgods.cards import rules_of
from wartable.games.deadgods.content import Profile
from wartable.games.deadgods.homes import Home, home
from wartable.games.deadgods.state import Model, Setup, State, Where
from wartable.table import Point, Terrain, open_space

if TYPE_CHECKING:
    from wartable.games.deadgods.checks import Fighter
    from wartable.table.space import Space


class Play(BasePlay[Setup, State]):
    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        self.house = setup.house
        # The latest, with the terrain that it was made from. Every state of the match shares the list.
        self._space: list[tuple[tuple[Terrain, ...], Space] | None] = [None]
        self._own_rules = {model.id: rules_of(model.member, self.house) for model in state.models}
        self.fighters: dict[Hashable, Fighter] = {}  # see `situation.fighter`
        self.numbers = {model.id: number for number, model in enumerate(state.models)}

    def _begin(self, state: State) -> None:
        super()._begin(state)
        self._muster()

    def _muster(self) -> None:
        """`sides` holds each seat's models on the table. Its lists are replaced, and never changed."""
        sides: tuple[list[Model], list[Model]] = ([], [])
        for model in self.state.models:
            if model.where == "table":
                sides[model.seat].append(model)
        self.sides = sides

    @property
    def space(self) -> "Space":
        if (latest := self._space[0]) is None or latest[0] is not self.state.terrain:
            size, terrain = self.setup.size, self.state.terrain
            latest = self._space[0] = (terrain, open_space(size, size, terrain))
        return latest[1]

    def home(self, seat: int) -> Home:
        assert self.state.homes
        return home(self.setup.size, self.state.homes[seat])

    def model(self, id: str) -> Model:
        return self.state.models[self.numbers[id]]

    def on_table(self, seat: int | None = None) -> list[Model]:
        return self.sides[0] + self.sides[1] if seat is None else self.sides[seat]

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
        if at != (model.x, model.y):
            self._clear_push_markers(model)
        (model.x, model.y), model.z = at, z
        if model.where != "table":
            self.send(model, "table")
        self.changed()

    def lift(self, model: Model, *, scored: bool = False) -> None:
        self._clear_push_markers(model)
        self.send(model, "scored" if scored else "fallen")

    def send(self, model: Model, where: Where) -> None:
        """The one way to change whether a model is on the table."""
        model.where = where
        self._muster()
        self.changed()

    def _clear_push_markers(self, moved: Model) -> None:
        for model in self.state.models:
            if model.pushed_by and (model is moved or model.pushed_by == moved.id):
                model.pushed_by = None
