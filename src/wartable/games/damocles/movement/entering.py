"""Moving into Positions and between floors, and fighting a way out."""

from collections.abc import Iterator
from random import Random
from typing import Final

from wartable.engine.decisions import Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow, Spatial
from wartable.engine.scene import Label, Mark
from wartable.games.damocles.actions import Action, pick
from wartable.games.damocles.areas import patches
from wartable.games.damocles.combat.aiming import closest, why_unseen
from wartable.games.damocles.combat.blows import UNSHELTERED, Blow, summary
from wartable.games.damocles.combat.melee import can_strike, choose_weapon, main_weapons
from wartable.games.damocles.combat.resolving import resolve
from wartable.games.damocles.ground import engaged, gaps, in_rear
from wartable.games.damocles.movement.allowance import charge_allowance, move_allowance
from wartable.games.damocles.movement.charges import (
    Charge,
    charge_routes,
    chargeable,
    is_overpowered,
    why_not_charge,
)
from wartable.games.damocles.movement.travel import opportunity_attack, scramble, sets_off, travel
from wartable.games.damocles.movement.ways import Route, Toll, Ways
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import cannot_charge, floors_with_room, place_name, why_not_enter
from wartable.games.damocles.rolls import control_roll
from wartable.games.damocles.sites import POSITIONS, Site
from wartable.games.damocles.standing import why_not_stand
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, Path, Pose, along, bearing, clearance, distance, inches

SALLY_RANGE: Final = 5.6


def entrances(play: Play, unit: Unit) -> Iterator["Enter | Barred"]:
    home, ways = play.site_of(unit), Ways(play, unit, move_allowance(play, unit))
    storming = None if why_not_charge(play, unit) else Ways(play, unit, charge_allowance(play, unit))
    for site in play.state.sites:
        apart = clearance(home.body if home else unit.body, site.body)
        if site.kind not in POSITIONS or apart > (play.engagement if home else (storming or ways).span + 3):
            continue
        refusal = _why_not(play, unit, site)
        route = None if refusal else _route(ways, site)
        if route:
            floors = (
                floor for floor in floors_with_room(play, unit, site) if (site, floor) != (home, unit.floor)
            )
            yield from (Enter(play, unit, site, floor, route) for floor in floors)
        elif site is not home:
            far = Refusal("enter", f"{unit} cannot reach {site}: it moves {inches(ways.allowance)}.")
            yield Barred(f"enter:{site.id}:0", "Enter", refusal or far, site.id)
        if storming and not refusal and site is not home:
            yield from _burst_in(play, storming, site)


def _burst_in(play: Play, ways: Ways, site: Site) -> Iterator["Enter"]:
    unit = ways.unit
    defenders = (enemy for enemy in play.bases(1 - unit.seat) if not enemy.floor)
    beside = tuple(enemy for enemy in defenders if _can_burst_on(play, unit, site, enemy))
    if beside and 0 in floors_with_room(play, unit, site) and (route := _route(ways, site)):
        yield Enter(play, unit, site, 0, route, beside)


def _can_burst_on(play: Play, unit: Unit, site: Site, enemy: Unit) -> bool:
    held = play.site_of(enemy)
    if not held or clearance(site.body, held.body) > play.engagement:
        return False
    return not (cannot_charge(play.profile(unit), held) or in_rear(play, unit, held.at))


def _why_not(play: Play, unit: Unit, site: Site) -> Refusal | None:
    if unit.site not in (None, site.id) and play.occupants(site):
        return Refusal("leave", f"From a Position it can only enter a vacant one, and {site} is not.")
    return why_not_enter(play, unit, site)


def _route(ways: Ways, site: Site) -> Route | None:
    if ways.home:
        return Route((), ways.body.facing, Toll(0.0, float("inf")))
    return ways.approach(site.body, site)


class Enter(Action, Spatial):
    """With `charged` enemies next door, it is a charge."""

    def __init__(
        self, play: Play, unit: Unit, site: Site, floor: int, route: Route, charged: tuple[Unit, ...] = ()
    ) -> None:
        super().__init__(play, unit, f"burst:{site.id}" if charged else f"enter:{site.id}:{floor}")
        self.site, self.floor, self.route, self.charged = site, floor, route, charged
        self.rule = "bursting-in" if charged else "floors" if unit.site == site.id else "enter"

    @property
    def falls_short(self) -> bool:
        """Whether it has too little M to get its whole base inside."""
        toll, unit = self.route.toll, self.unit
        sure = unit.stumbled == (self.site.id, self.play.state.round - 1)
        return not sure and toll.length + 2 * unit.body.radius > toll.limit + TOLERANCE

    def hurdles(self) -> list[str]:
        """Bursting in is a charge, so the same rules may ask for a Hard control roll."""
        play, unit = self.play, self.unit
        if not self.charged:
            return []
        nearest = closest(play, unit, [*self.charged, *chargeable(play, unit)])
        found = ["hard-target"] * (not any(enemy in nearest for enemy in self.charged))
        return found + ["overpowered-opponent"] * all(is_overpowered(play, unit, e) for e in self.charged)

    def describe(self) -> Option:
        place = place_name(self.site, self.floor)
        warning = "It needs a Hard control roll first." if self.hurdles() else ""
        return Option(
            self.id,
            f"Charge into {place}"
            if self.charged
            else f"{'Go to' if self.rule == 'floors' else 'Enter'} {place}",
            self.rule,
            "move",
            piece=self.unit.id,
            target=self.site.id,
            chance=0.5 if self.falls_short else None,
            chance_of="to get in" * self.falls_short,
            warning="An enemy may strike it as it leaves." if engaged(self.play, self.unit) else warning,
            icon="charge" if self.charged else "move",
            marks=(Mark("path", (self.unit.at, *self.route.path, self.site.at)),),
        )

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id)

    def check(self, answer: Answer) -> Refusal | None:
        return None

    def sample(self, random: Random) -> Answer:
        return Answer(self.id)

    def fit(self, at: Pose, via: Path) -> Answer | None:
        inside = distance((at.x, at.y), self.site.at) < self.site.radius and self.rule != "floors"
        return Answer(self.id) if inside else None

    def preview(self, answer: Answer) -> Preview:
        option = self.describe()
        risk = [Label("Too little M: it gets in on a 4+", "safe", tone="warn")] * self.falls_short
        return Preview(
            (Label(option.label, self.rule, tone="good"), *self.route.toll.notes, *risk), option.marks
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, route, site = self.play, self.unit, self.route, self.site
        if not (yield from sets_off(play, unit)) or why_not_enter(play, unit, play.site(site.id)):
            return
        for rule in self.hurdles():
            if not (yield from control_roll(play, unit, rule, f"to charge into {site}", hard=True)):
                yield from _charge_the_closest(play, unit) if rule == "hard-target" else ()
                return
        if self.falls_short and not (yield from scramble(play, unit, site, "safe", "enter")):
            if not why_not_stand(play, unit, unit.body.moved(route.path[-1], route.facing), play.scale):
                yield from travel(play, unit, route, "safe", "{} stops at the edge of {}.", site)
                unit.stumbled = (site.id, play.state.round)
            return
        for member in play.party(unit):
            member.charged += tuple(enemy.id for enemy in self.charged)
        play.cited.append("capacity")
        yield from travel(
            play,
            unit,
            route,
            self.rule,
            "{} enters {}.",
            place_name(site, self.floor),
            into=(site, self.floor),
        )


def _charge_the_closest(play: Play, unit: Unit) -> Flow[None]:
    if targets := chargeable(play, unit):
        prompt = f"{unit} must charge the closest. Which?"
        target = yield from pick(play, unit.seat, "hard-target", prompt, closest(play, unit, targets))
        if isinstance(route := charge_routes(play, unit).get(target.id), Route):
            charge = Charge(play, unit, target, route, declared=True)
            yield from charge.perform(Answer(charge.id))


def sallies(play: Play, unit: Unit) -> Iterator["Sally"]:
    if (
        not unit.site
        or unit.floor
        or why_not_charge(play, unit)
        or not (can_strike(play, unit) and main_weapons(play, unit))
    ):
        return
    for apart, enemy in gaps(play, unit):
        too_close = play.engagement < apart <= min(SALLY_RANGE * play.scale, 2 * unit.body.radius)
        no_charge = not isinstance(charge_routes(play, unit).get(enemy.id), Route)
        if too_close and no_charge and not enemy.site and not why_unseen(play, unit, enemy):
            yield Sally(play, unit, enemy)


class Sally(Action):
    def __init__(self, play: Play, unit: Unit, target: Unit) -> None:
        super().__init__(play, unit, f"sally:{target.id}")
        self.target = target

    def describe(self) -> Option:
        play, unit = self.play, self.unit
        numbers = Blow(unit, main_weapons(play, unit)[0], self.target, True).attack(play)
        warning = "If the enemy survives, it strikes back past the cover."
        return Option(
            self.id,
            "Make an exit",
            "make-an-exit",
            piece=unit.id,
            target=self.target.id,
            detail=summary(numbers),
            warning=warning,
            icon="melee",
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, target, site = self.play, self.unit, self.target, self.play.site_of(self.unit)
        assert site
        weapon = yield from choose_weapon(play, unit, target)
        play.report("make-an-exit", "{} sallies out of {}.", unit, site, seat=unit.seat)
        yield from resolve(play, [Blow(unit, weapon, target, True)])
        unit.fresh = False
        for member in play.party(unit):
            member.busy = True
        play.changed()
        if unit.where != "table" or play.state.outcome:
            return
        if target.where == "table":
            yield from opportunity_attack(play, unit, [target], UNSHELTERED)
            return
        way, apart = bearing(site.at, target.at), site.radius + unit.body.radius + unit.body.stretch
        angles = (way + side * turn for turn in range(0, 181, 10) for side in (1, -1))
        ends = (unit.body.moved(along(site.at, angle, apart), angle) for angle in angles)
        if end := next((end for end in ends if not why_not_stand(play, unit, end, None)), None):
            route = Route((end.at,), end.facing, Toll(0.0, 0.0, patches=tuple(patches(play, end))))
            yield from travel(play, unit, route, "make-an-exit", "{} comes out.")
