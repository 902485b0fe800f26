"""What the rules of Warhammer 40,000 are handed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from wartable.engine.play import BasePlay
from wartable.engine.state import Effect
from wartable.games.wh40k.abilities.permits import SCREENING
from wartable.games.wh40k.ground.placement import Placement
from wartable.games.wh40k.ground.space import Space
from wartable.games.wh40k.ground.survey import Survey
from wartable.games.wh40k.ground.terrain import Layout
from wartable.games.wh40k.keywords import Keywords, fits_any
from wartable.games.wh40k.profiles import Miniature, Recruit, Weapon
from wartable.games.wh40k.state import Model, Objective, Setup, State, Unit

if TYPE_CHECKING:
    from wartable.games.wh40k.abilities.book import Book
    from wartable.games.wh40k.abilities.moments import Moment
    from wartable.games.wh40k.attacks.changes import Change
    from wartable.games.wh40k.variant import Variant


@lru_cache(maxsize=4096)
def _shared(miniature: Miniature) -> Miniature:
    """One object for all that are equal. They key many caches, and are slow to compare."""
    return miniature


@lru_cache(maxsize=1024)
def _union(*kinds: Keywords) -> Keywords:
    return frozenset().union(*kinds)


class Play(BasePlay[Setup, State]):
    given: tuple["Change", ...] = ()  # the modifiers of an odds query, which no rule accounts for

    def __init__(self, setup: Setup, state: State, book: "Book", variant: "Variant") -> None:
        self.book = book
        self.variant = variant
        self._miniatures = [[tuple(map(_shared, r.models)) for r in army.recruits] for army in setup.armies]
        super().__init__(setup, state)

    def _begin(self, state: State) -> None:
        super()._begin(state)
        # For each timing that is being resolved, innermost last: the moments that wait for its end.
        self.queues: list[list[Moment]] = []
        self._units = {unit.id: unit for unit in state.units}
        self._models = {model.id: model for model in state.models}

    def add(self, unit: Unit, models: list[Model], after: Unit | None = None) -> None:
        units = self.state.units
        units.insert(units.index(after) + 1 if after else len(units), unit)
        self.state.models += models
        self._units[unit.id] = unit
        self._models |= {model.id: model for model in models}
        self.changed()

    def discard(self, unit: Unit) -> None:
        """For one whose models have joined another. It is not destroyed."""
        self.state.units.remove(unit)
        del self._units[unit.id]
        self.changed()

    def unit(self, id: str) -> Unit:
        return self._units[id]

    def model(self, id: str) -> Model:
        return self._models[id]

    def objective(self, id: str) -> Objective:
        return next(each for each in self.state.objectives if each.id == id)

    def units(self, seat: int) -> list[Unit]:
        """Those that are not destroyed, wherever they are."""
        return [unit for unit in self.state.units if unit.seat == seat and unit.place != "gone"]

    def on_table(self, seat: int) -> list[Unit]:
        return [unit for unit in self.state.units if unit.seat == seat and unit.place == "table"]

    def passengers(self, transport: Unit) -> list[Unit]:
        return [
            unit for unit in self.state.units if unit.place == "embarked" and unit.transport == transport.id
        ]

    def recruit(self, model: Model) -> Recruit:
        return self.setup.armies[model.seat].recruits[model.recruit]

    def recruits(self, unit: Unit) -> list[Recruit]:
        """Its bodyguard first, whether or not that still has models."""
        places = dict.fromkeys(self._models[id].recruit for id in unit.models)
        return [self.setup.armies[unit.seat].recruits[n] for n in places]

    def is_attached(self, unit: Unit) -> bool:
        """It stays so when its bodyguard or its leaders have gone (19.04)."""
        return self._models[unit.models[0]].recruit != self._models[unit.models[-1]].recruit

    def miniature(self, model: Model) -> Miniature:
        return self._miniatures[model.seat][model.recruit][model.number]

    def weapon(self, model: Model, place: int) -> Weapon:
        return self.miniature(model).weapons[place]

    def models(self, unit: Unit) -> list[Model]:
        """Those that have not been removed."""
        return [model for id in unit.models if (model := self._models[id]).life != "dead"]

    def living(self, unit: Unit) -> list[Model]:
        """Those that can still take wounds."""
        return [model for id in unit.models if (model := self._models[id]).life == "alive"]

    def keywords(self, unit: Unit) -> Keywords:
        """Those of its living models (19.03), or with none left those that it began with."""
        first = self._models[unit.models[0]]
        key = ("keywords", unit.models, first.seat, first.recruit)
        kinds = self.remembered(key, self._kinds, unit)
        if len(kinds) == 1:
            return kinds[0][0]
        models = self._models
        left = (
            # Most often the first model of each kind settles it.
            [keywords for keywords, ids in kinds if models[ids[0]].life == "alive" or self._has_living(ids)]
            or [keywords for keywords, ids in kinds if any(models[id].life != "dead" for id in ids)]
            or [keywords for keywords, _ in kinds]
        )
        return _union(*left)

    def _has_living(self, ids: list[str]) -> bool:
        return "alive" in [self._models[id].life for id in ids]

    def _kinds(self, unit: Unit) -> list[tuple[Keywords, list[str]]]:
        """Each set of keywords among its models, with the ids of those that have it."""
        found: dict[Keywords, list[str]] = {}
        for id in unit.models:
            found.setdefault(self.miniature(self._models[id]).keywords, []).append(id)
        return list(found.items())

    def is_a(self, unit: Unit, *phrases: str) -> bool:
        """Whether it fits any of them."""
        return fits_any(self.keywords(unit), phrases)

    def is_hurt(self, model: Model) -> bool:
        return model.wounds < self.miniature(model).characteristics.wounds

    def is_bodyguard(self, model: Model) -> bool:
        return model.recruit == self._models[self._units[model.unit].models[0]].recruit

    def strength(self, unit: Unit) -> tuple[int, int]:
        """What it has left, and what it began with: wounds for one model, and otherwise models (01.02.01)."""
        if len(unit.models) > 1:
            return len(self.living(unit)), len(unit.models)
        model = self._models[unit.models[0]]
        return model.wounds, self.miniature(model).characteristics.wounds

    def points(self, unit: Unit) -> int:
        """The parts of a unit that has split share its cost."""
        return self.remembered(
            ("points", unit.models, self._models[unit.models[0]].recruit), self._cost, unit
        )

    def _cost(self, unit: Unit) -> int:
        recruits = (self.recruit(self._models[id]) for id in unit.models)
        return round(sum(recruit.points / len(recruit.models) for recruit in recruits))

    @property
    def layout(self) -> Layout:
        assert self.state.layout
        return self.state.layout

    @property
    def space(self) -> Space:
        return self.variant.space(self)

    @property
    def survey(self) -> Survey:
        return self.cached("survey", self._survey)

    def _survey(self) -> Survey:
        standing = [(unit, self.placement(unit)) for unit in self.state.units if unit.place == "table"]
        smoking = {each.target for each in self.state.effects if each.name in ("smokescreen", SCREENING)}
        return self.variant.survey(self.space, standing, smoking)

    def placement(self, unit: Unit) -> Placement:
        """Of one that is on the table."""
        return self.cached(("placement", unit.id), self._placement, unit)

    def _placement(self, unit: Unit) -> Placement:
        space, models = self.cached("space", self.variant.space, self), self._models
        bodies = {id: model.body for id in unit.models if (model := models[id]).life != "dead"}
        return self.recalled(("placement", unit.id), (space, bodies), lambda: Placement(space, bodies))

    def half(self, seat: int) -> int:
        """Which of the layout's zones, territories and home objectives are a seat's."""
        return int(seat != self.state.defender)

    def grant(self, rule: str, to: Unit | Model | str, until: str = "phase", source: str = "") -> None:
        """Gives a rule to a unit, a model or anything else with an id.

        `durations` has the values of `until`.
        """
        self.state.effects += (
            Effect(source or rule, to if isinstance(to, str) else to.id, "ability", rule, 1, until),
        )
        self.changed()

    def granted(self, rule: str) -> Iterator[Effect]:
        return (effect for effect in self.state.effects if effect.name == rule and effect.kind == "ability")

    def supposing(self, rule: str, *units: Unit) -> Self:
        """The battle as it would be if these units held a rule. It shares the models, so only read it."""
        effects = (Effect(rule, unit.id, "ability", rule, 1, "phase") for unit in units)
        twin = self.at(replace(self.state, effects=(*self.state.effects, *effects)))
        twin.cached("survey", lambda: self.survey)
        return twin
