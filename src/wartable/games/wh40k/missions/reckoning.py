"""How the battle stands for one side, or how it would stand if something more happened."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from wartable.engine.lazy import cached_property
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.missions.regions import Regions, regions_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Deed, Loss, Model, Token, Unit


class Reckoning(Struct, frozen=True, dict=True, eq=False):
    """Conditions read holders, losses, tokens and deeds from here, and so answer "what if" as well."""

    play: Play
    seat: int
    regions: Regions
    holders: Mapping[str, int | None]
    losses: tuple[Loss, ...]
    tokens: tuple[Token, ...]
    deeds: tuple[Deed, ...]
    # The `counts` that no what-if changes, so all of them share these.
    settled: dict[object, int] = field(default_factory=dict)

    @classmethod
    def of(cls, play: Play, seat: int) -> Self:
        state = play.state
        holders = {objective.id: objective.holder for objective in state.objectives}
        return cls(play, seat, regions_of(play.layout), holders, state.losses, state.tokens, state.deeds)

    def if_held(self, sites: Iterable[str], holder: int | None) -> Self:
        return replace(self, holders={**self.holders, **dict.fromkeys(sites, holder)})

    def if_destroyed(self, *units: Unit) -> Self:
        turn, losses = self.play.state.turn, list(self.losses)
        for unit in units:
            losses += [Loss(unit.id, turn, "", model.id) for model in self.play.models(unit)]
            losses.append(Loss(unit.id, turn))
        return replace(self, losses=tuple(losses))

    @property
    def enemy(self) -> int:
        return 1 - self.seat

    @property
    def half(self) -> int:
        return self.play.half(self.seat)

    @property
    def enemy_half(self) -> int:
        return self.play.half(self.enemy)

    @cached_property
    def counts(self) -> dict[object, int]:
        """What each condition has found, as many what-ifs are compared with one reckoning."""
        return {}

    @cached_property
    def held(self) -> list[Site]:
        return [site for site in self.play.layout.sites if self.holders[site.id] == self.seat]

    @cached_property
    def away(self) -> list[Site]:
        """The objectives that it controls, other than its home."""
        half = self.half
        return [site for site in self.held if site.home != half]

    @property
    def central(self) -> list[Site]:
        return [site for site in self.held if site.role == "central"]

    @property
    def gained(self) -> list[Site]:
        return [site for site in self.away if self.play.objective(site.id).began != self.seat]

    def holds_home(self, half: int) -> bool:
        return any(site.home == half for site in self.held)

    def lost(self, seat: int, turn: int) -> list[Unit]:
        units = (self.play.unit(loss.unit) for loss in self.losses if loss.turn == turn and not loss.model)
        return [unit for unit in units if unit.seat == seat]

    @cached_property
    def slain(self) -> list[Unit]:
        """The enemy units that were destroyed this turn."""
        return self.lost(self.enemy, self.play.state.turn)

    @cached_property
    def fallen(self) -> list[Model]:
        """The enemy models that were destroyed this turn."""
        turn = self.play.state.turn
        models = (self.play.model(loss.model) for loss in self.losses if loss.turn == turn and loss.model)
        return [model for model in models if model.seat == self.enemy]

    def slain_from(self, places: Iterable[str]) -> int:
        """How many of those units began the turn at any of these places."""
        wanted = set(places)
        return sum(not wanted.isdisjoint(unit.began_in) for unit in self.slain)

    def markers(self, seat: int) -> list[str]:
        """The place of each of a side's operation markers."""
        return [token.on for token in self.tokens if token.marker and token.seat == seat]

    @property
    def marked(self) -> list[str]:
        """The places with any of its own operation markers."""
        return list(dict.fromkeys(self.markers(self.seat)))

    @property
    def relics(self) -> list[str]:
        """The terrain areas with a Locate and Deny marker, whoever put it there."""
        return [token.on for token in self.tokens if token.rule == "locate-and-deny"]

    def named(self, rule: str) -> list[Token]:
        return [t for t in self.tokens if t.rule == rule and t.seat == self.seat and not t.marker]

    def done(self, rule: str) -> list[Deed]:
        """This turn."""
        own = (deed for deed in self.deeds if self.play.unit(deed.unit).seat == self.seat)
        return [deed for deed in own if deed.rule == rule and deed.done]
