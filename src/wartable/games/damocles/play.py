"""What the rules of Damocles Wars are handed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from msgspec import structs

from wartable.engine.declarations import Declared, compiled
from wartable.engine.play import BasePlay
from wartable.games.damocles.content import SPECIAL
from wartable.games.damocles.fighters import Book
from wartable.games.damocles.hook import Hook
from wartable.games.damocles.house import Ground
from wartable.games.damocles.profiles import Profile, Recruit
from wartable.games.damocles.sites import Site
from wartable.games.damocles.state import Setup, State, Unit
from wartable.games.damocles.terms import DEPTH, Area
from wartable.games.damocles.vocabulary import WORDS
from wartable.games.damocles.zones import Box, Zone
from wartable.table import TOLERANCE, Point, open_space

if TYPE_CHECKING:
    from wartable.table.space import Space

FRONTAGE: Final = 24  # inches for each step of battlefield size


class Play(BasePlay[Setup, State]):
    def __init__(self, setup: Setup, state: State, hook: Hook) -> None:
        super().__init__(setup, state)
        self.hook, self.house, self.terms = hook, setup.house, setup.terms
        self.special: Mapping[str, Declared] = SPECIAL | {rule.id: rule for rule in setup.declared}
        self.book = Book(setup.house, compiled(self.special, WORDS))
        self.skirmish = any(recruit.warband for recruit in setup.forces[0].recruits)
        # Every distance in the rules is multiplied by this.
        self.scale = 0.5 if self.skirmish else 1.0
        self.engagement = self.scale + TOLERANCE
        self.table = Box(0.0, 0.0, float(FRONTAGE * setup.size), DEPTH * self.scale)
        self.zones = (self._zone(0), self._zone(1))
        self.river = self._box(Area(setup.terms.river)) if setup.terms.river else None

    def _zone(self, seat: int) -> Zone:
        depth = self.house.zone_depth
        band = Area((DEPTH - depth, DEPTH) if seat else (0, depth))
        return tuple(map(self._box, (self.terms.second_zone if seat else self.terms.first_zone) or (band,)))

    def _box(self, area: Area) -> Box:
        left, right = (share * self.table.right for share in area.x)
        bottom, top = ((DEPTH - y) * self.scale for y in area.y)
        return Box(max(left, right - area.width) if area.width else left, top, right, bottom)

    @property
    def space(self) -> "Space":
        """Terrain here is round, and each unit treats it differently, so it reaches paths as obstacles."""
        return open_space(self.table.right, self.table.bottom, ())

    def unit(self, id: str) -> Unit:
        return self.cached("units", self._units)[id]

    def _units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self.state.units}

    def site(self, id: str) -> Site:
        return self.cached("sites", lambda: {site.id: site for site in self.state.sites})[id]

    def site_of(self, unit: Unit) -> Site | None:
        return self.site(unit.site) if unit.site else None

    def ground(self, site: Site) -> Ground:
        return self.house.terrain[site.kind]

    def recruit(self, unit: Unit) -> Recruit:
        return self.setup.forces[unit.seat].recruits[unit.recruit]

    def profile(self, unit: Unit) -> Profile:
        profile: Profile = getattr(self.setup.forces[unit.seat].recruits[unit.recruit], unit.form)
        return profile

    def most_wounds(self, unit: Unit) -> int:
        profile = self.profile(unit)
        return profile.wounds * profile.models * unit.groups

    def models(self, unit: Unit) -> int:
        """How many are alive."""
        return len(unit.large) or -(-unit.wounds // self.profile(unit).wounds)

    def army(self, seat: int) -> list[Unit]:
        return [unit for unit in self.state.units if unit.seat == seat and unit.where != "merged"]

    def present(self, seat: int) -> list[Unit]:
        """A side's units on the table, with the Characters inside squads."""
        return self.cached(("present", seat), self._present, seat)

    def _present(self, seat: int) -> list[Unit]:
        return [unit for unit in self.state.units if unit.where == "table" and unit.seat == seat]

    def bases(self, seat: int) -> list[Unit]:
        """Those that stand on a base of their own."""
        return self.cached(("bases", seat), self._bases, seat)

    def _bases(self, seat: int) -> list[Unit]:
        return [unit for unit in self.present(seat) if not unit.squad]

    def host(self, unit: Unit) -> Unit:
        """The unit whose base this one uses."""
        return self.unit(unit.squad) if unit.squad else unit

    def characters(self, squad: Unit) -> list[Unit]:
        return self.cached("joined", self._joined).get(squad.id, [])

    def _joined(self) -> dict[str, list[Unit]]:
        joined: dict[str, list[Unit]] = {}
        for unit in self.state.units:
            if unit.squad:
                joined.setdefault(unit.squad, []).append(unit)
        return joined

    def party(self, unit: Unit) -> list[Unit]:
        return [unit, *self.characters(unit)]

    def worth(self, unit: Unit) -> float:
        """The points of everything on its base."""
        return sum(member.points for member in self.party(self.host(unit)))

    def occupants(self, site: Site, floor: int | None = None) -> list[Unit]:
        inside = self.cached(
            ("occupants", site.id),
            lambda: [unit for seat in (0, 1) for unit in self.bases(seat) if unit.site == site.id],
        )
        return inside if floor is None else [unit for unit in inside if unit.floor == floor]

    def warband(self, unit: Unit) -> list[Unit]:
        number = self.recruit(unit).warband
        return [other for other in self.army(unit.seat) if self.recruit(other).warband == number]

    def put(
        self,
        unit: Unit,
        at: Point,
        facing: float | None = None,
        site: Site | None = None,
        floor: int = 0,
        room: int = 0,
    ) -> None:
        """Stands a unit and its Characters on the table, or in a Position."""
        inside = site.id if site else None
        for member in self.party(unit):
            if member.where != "table":
                member.start = site.at if site else at
            if (member.site, member.floor) != (inside, floor):
                member.entrenched, member.entered = False, self.state.round
            member.body = member.body.moved(site.at if site else at, facing)
            member.where, member.site, member.floor, member.room = "table", inside, floor, room
        self.changed()
        for other in self.occupants(site) if site else ():
            if other.seat != unit.seat:
                other.entrenched = False

    def turn(self, unit: Unit, facing: float) -> None:
        for member in self.party(unit):
            member.body = member.body.moved(member.at, facing)
        self.changed()

    def replace_site(self, site: Site, **changes: Any) -> Site:
        new = structs.replace(site, **changes)
        self.state.sites = tuple(new if other.id == site.id else other for other in self.state.sites)
        self.changed()
        return new

    def new_id(self, prefix: str) -> str:
        self.state.next_id += 1
        return f"{prefix}{self.state.next_id - 1}"

    def carries(self, unit: Unit) -> bool:
        treasure = self.state.treasure
        return treasure is not None and any(member.id == treasure.carrier for member in self.party(unit))
