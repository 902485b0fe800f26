"""Charges, and the ways to answer one."""

from collections.abc import Iterator
from random import Random
from typing import Final

from wartable.engine.decisions import PASS, Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, Spatial, ask
from wartable.engine.scene import Label, Mark
from wartable.games.damocles.actions import Action, pick
from wartable.games.damocles.combat.aiming import closest, why_unseen
from wartable.games.damocles.combat.reactions import may_react, react
from wartable.games.damocles.combat.targets import why_indistinguishable
from wartable.games.damocles.display.pieces import ghost
from wartable.games.damocles.ground import base, crosses, engaged, face, footprints, gap, gaps, in_rear
from wartable.games.damocles.movement.allowance import charge_allowance, speed, why_immobile
from wartable.games.damocles.movement.travel import sets_off, travel
from wartable.games.damocles.movement.ways import Route, Ways
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import cannot_charge
from wartable.games.damocles.rolls import control_of, control_roll
from wartable.games.damocles.situation import is_titan
from wartable.games.damocles.standing import why_not_stand
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, Path, Pose, ahead, bearing, clearance, distance, inches, toward

OVERPOWERED: Final = 3  # times its worth
STOPS_SHORT: Final = 3


class ThinkAgain(Exception):
    """The charger has called its charge off, and chooses another action."""


def why_not_charge(play: Play, unit: Unit) -> Refusal | None:
    foes = engaged(play, unit)
    if [foe for foe in foes if is_titan(play, foe)] if is_titan(play, unit) else foes:
        return Refusal("charge", f"{unit} is engaged, and cannot charge.")
    if unit.rallied == play.state.round - 1:
        return Refusal("regroup", f"{unit} rallied last round.")
    return why_immobile(play, unit)


def charge_routes(play: Play, unit: Unit) -> dict[str, Route | Refusal]:
    """For each enemy that might be in reach, nearest first."""
    return play.cached(("charges", unit.id), lambda: _routes(play, unit))


def _routes(play: Play, unit: Unit) -> dict[str, Route | Refusal]:
    found: dict[str, Route | Refusal] = {}
    if why_not_charge(play, unit):
        return found
    ways, stormed = Ways(play, unit, charge_allowance(play, unit)), {unit.site} - {None}
    for apart, enemy in sorted(gaps(play, unit), key=lambda pair: (pair[0], pair[1].floor)):
        if apart > ways.allowance + TOLERANCE:
            break
        site = play.site_of(enemy)
        if apart <= play.engagement or enemy.site in stormed:
            continue
        stormed |= {enemy.site} - {None}
        refusal = why_unseen(play, unit, enemy) or (site and cannot_charge(play.profile(unit), site))
        found[enemy.id] = refusal or _way_to(ways, enemy)
    open_to = [play.unit(id) for id, route in found.items() if isinstance(route, Route)]
    return found | {t.id: why_indistinguishable(play, unit, t, open_to) or found[t.id] for t in open_to}


def _way_to(ways: Ways, enemy: Unit) -> Route | Refusal:
    """It is sought as the charge is offered and again as it is made, when most often nothing has moved."""
    play, unit = ways.play, ways.unit
    stances = [(u.id, u.recruit, u.form, u.body, u.site, u.floor) for u, _, _ in footprints(play)]
    basis = (unit.id, ways.allowance, unit.boons, play.state.effects, play.state.sites, stances)
    known: dict[str, Route | None] = play.recalled("charge-routes", basis, dict)
    if enemy.id not in known:
        known[enemy.id] = ways.approach(base(play, enemy), play.site_of(enemy), charging=True)
    return known[enemy.id] or Refusal(
        "charge", f"No path of {inches(ways.allowance)} or less brings {unit} into contact with {enemy}."
    )


def chargeable(play: Play, unit: Unit) -> list[Unit]:
    return [play.unit(id) for id, route in charge_routes(play, unit).items() if isinstance(route, Route)]


def charges(play: Play, unit: Unit, declared: bool = False) -> Iterator["Charge | Barred"]:
    for id, route in charge_routes(play, unit).items():
        if isinstance(route, Route):
            yield Charge(play, unit, play.unit(id), route, declared)
        else:
            yield Barred(f"charge:{id}", "Charge", route, id)


def out_of_reach(play: Play, unit: Unit) -> Iterator[Barred]:
    near, reach = charge_routes(play, unit), inches(charge_allowance(play, unit))
    for apart, enemy in gaps(play, unit):
        if enemy.id not in near:
            far = Refusal("charge", f"{enemy} is {inches(apart)} away; {unit} can charge {reach}.")
            yield Barred(f"charge:{enemy.id}", "Charge", why_not_charge(play, unit) or far, enemy.id)


def is_overpowered(play: Play, unit: Unit, target: Unit) -> bool:
    return play.worth(target) >= OVERPOWERED * play.worth(unit)


class Charge(Action, Spatial):
    """The referee finds the path, as it must be the shortest. A `declared` charger has already set off."""

    def __init__(self, play: Play, unit: Unit, target: Unit, route: Route, declared: bool = False) -> None:
        super().__init__(play, unit, f"charge:{target.id}")
        self.target, self.route, self.declared = target, route, declared

    def hurdles(self) -> list[str]:
        """The rules that ask for a Hard control roll."""
        play, unit, target = self.play, self.unit, self.target
        found = ["split"] * (unit.unsettled and not self.declared)
        found += ["hard-target"] * (target not in closest(play, unit, chargeable(play, unit)))
        return found + ["overpowered-opponent"] * is_overpowered(play, unit, target)

    def chance(self) -> float:
        return float(control_of(self.play, self.unit, hard=True).chance ** len(self.hurdles()))

    def from_behind(self) -> bool:
        return in_rear(self.play, self.target, self.route.path[-1])

    def describe(self) -> Option:
        hurdles, unit = self.hurdles(), self.unit
        why = {
            "split": "It has just split",
            "hard-target": "Not the closest",
            "overpowered-opponent": "It is overpowered",
        }
        return Option(
            self.id,
            "Charge",
            "charge",
            "move",
            piece=unit.id,
            target=self.target.id,
            chance=self.chance() if hurdles else None,
            chance_of="to go in" * bool(hurdles),
            detail=inches(self.route.toll.length) + ", into its rear" * self.from_behind(),
            warning=" ".join(f"{why[rule]}: a Hard control roll." for rule in hurdles),
            icon="charge",
            working=(control_of(self.play, unit, hard=True).working(),) * bool(hurdles),
            marks=(Mark("path", (unit.at, *self.route.path)),),
        )

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id)

    def check(self, answer: Answer) -> Refusal | None:
        return None

    def sample(self, random: Random) -> Answer:
        return Answer(self.id)

    def fit(self, at: Pose, via: Path) -> Answer | None:
        target = base(self.play, self.target)
        return (
            Answer(self.id)
            if crosses(target, (at.x, at.y), (at.x, at.y), self.unit.body.radius / 2)
            else None
        )

    def preview(self, answer: Answer) -> Preview:
        route, unit = self.route, self.unit
        labels = [
            Label(f"Charge {self.target}: {inches(route.toll.length)}", "charge", "charge", "good"),
            *route.toll.notes,
        ]
        labels += [Label("Into its rear", "encircled", "encircled", "good")] * self.from_behind()
        labels += (Label(f"{self.chance():.0%} to go in", rule, tone="warn") for rule in self.hurdles()[:1])
        end = ghost(self.play, unit, unit.body.moved(route.path[-1], route.facing))
        return Preview(tuple(labels), (Mark("path", (unit.at, *route.path)),), (end,))

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, target = self.play, self.unit, self.target
        if not self.declared and not (yield from sets_off(play, unit)):
            return
        if "hard-target" in self.hurdles() and not (
            yield from control_roll(play, unit, "hard-target", f"to charge {target}", True)
        ):
            nearest = closest(play, unit, chargeable(play, unit))
            target = yield from pick(
                play, unit.seat, "hard-target", f"{unit} must charge the closest. Which?", nearest
            )
        route = charge_routes(play, unit).get(target.id)
        if not isinstance(route, Route):
            return  # a table ruling has put it out of reach
        daunted = is_overpowered(play, unit, target)
        if daunted and not (
            yield from control_roll(play, unit, "overpowered-opponent", f"to face {target}", True)
        ):
            yield from _stop_short(play, unit, target, route)
        else:
            yield from _answer(play, unit, target, route)


def _stop_short(play: Play, unit: Unit, target: Unit, route: Route) -> Flow[None]:
    ways = Ways(play, unit, charge_allowance(play, unit))
    length = route.toll.length + ways.head_start - STOPS_SHORT * play.scale
    path = ways.mover().furthest(route.path, length) if length > 0 else ()
    if path and not ways.why_not(path, facing := bearing(path[-1], target.at)):
        yield from travel(
            play,
            unit,
            Route(path, facing, ways.toll(path)),
            "overpowered-opponent",
            "{} stops short of {}.",
            target,
        )


def close_in(play: Play, unit: Unit, target: Unit, route: Route, rule: str = "charge") -> Flow[None]:
    free = [enemy for enemy in play.bases(target.seat) if all(foe is unit for foe in engaged(play, enemy))]
    for member in play.party(unit):
        member.charged += (
            target.id,
            *(other.id for other in play.bases(target.seat) if target.site and other.site == target.site),
        )
    play.cited += ["charging"] + ["fierce-charge"] * (play.profile(unit).category == "rider")
    yield from travel(play, unit, route, rule, "{} charges {} into {}.", inches(route.toll.length), target)
    for enemy in engaged(play, unit) if unit.where == "table" else ():
        if enemy in free and not in_rear(play, enemy, unit.at):
            face(play, enemy, unit.at)


def _answer(play: Play, unit: Unit, target: Unit, route: Route) -> Flow[None]:
    """The target may charge back, or run."""
    meeting = _meeting(play, unit, target) if may_react(play, target) else None
    flight = _flight(play, unit, target) if may_react(play, target) else None

    def offers() -> Iterator[Offer]:
        for id, label, rule, way in (
            ("counter", "Charge back", "double-charge", meeting),
            ("run", "Run", "charge-and-retreat", flight),
        ):
            if way:
                yield Reply(play, target, unit, id, label, rule, way)
        yield Choice(PASS, "Stand", "reaction")

    prompt = f"{unit} charges {target}. Does it react?"
    taken, _ = yield from ask(
        target.seat, "reaction", lambda: prompt, offers, piece=target.id, window="charge-reaction"
    )
    if not isinstance(taken, Reply) or not (
        yield from react(play, target, taken.rule, taken.purpose, taken.id == "run")
    ):
        yield from close_in(play, unit, target, route)
    elif taken.id == "run":
        yield from travel(
            play,
            target,
            taken.route,
            taken.rule,
            "{} runs {} from the charge.",
            inches(taken.route.toll.length),
        )
        yield from _pursue(play, unit, target)
    else:
        for member in play.party(target):
            member.charged += (unit.id,)
        yield from travel(
            play,
            target,
            taken.route,
            taken.rule,
            "{} charges {} to meet it.",
            inches(taken.route.toll.length),
        )
        ways = Ways(play, unit, charge_allowance(play, unit))
        if unit.where == target.where == "table" and (met := ways.approach(target.body, charging=True)):
            yield from close_in(play, unit, target, met)


class Reply(Offer):
    def __init__(
        self, play: Play, unit: Unit, charger: Unit, id: str, label: str, rule: str, route: Route
    ) -> None:
        self.id = self.group = id
        self.charger = charger
        self.play, self.unit, self.label, self.rule, self.route = play, unit, label, rule, route
        self.purpose = f"to {label.lower()}"

    def describe(self) -> Option:
        nerve, unit = control_of(self.play, self.unit, hard=self.id == "run"), self.unit
        return Option(
            self.id,
            self.label,
            self.rule,
            piece=unit.id,
            target=self.charger.id,
            chance=float(nerve.chance),
            chance_of="to react",
            detail="It meets the charger halfway" if self.id == "counter" else "Out of the charger's reach",
            icon="charge" if self.id == "counter" else "move",
            working=(nerve.working(),),
            marks=(Mark("path", (unit.at, *self.route.path)),),
        )


def _meeting(play: Play, unit: Unit, target: Unit) -> Route | None:
    """The target's half of a double charge."""
    if unit.site or target.site or why_not_charge(play, target) or why_unseen(play, target, unit):
        return None
    ways = Ways(play, target, charge_allowance(play, target))
    if not (whole := ways.approach(unit.body, charging=True)):
        return None
    path = ways.mover(may_near=ways.enemies).furthest(whole.path, whole.toll.length / 2)
    end = target.body.moved(path[-1], bearing(path[-1], unit.at))
    clear = (
        not why_not_stand(play, target, end, play.scale, ignoring=[unit]) and clearance(end, unit.body) > 0
    )
    return Route(path, end.facing, ways.toll(path)) if clear else None


def _flight(play: Play, unit: Unit, target: Unit) -> Route | None:
    loose = "skirmisher" in play.profile(target).keywords
    if not loose or target.moved or target.site or engaged(play, target) or why_immobile(play, target):
        return None
    ways = Ways(play, target, speed(play, target))
    path = ways.straight(toward(target.at, unit.at, -ways.allowance))
    if (
        not path
        or clearance(target.body.moved(path[-1]), base(play, unit))
        <= charge_allowance(play, unit) + TOLERANCE
    ):
        return None
    return Route(path, target.body.facing, ways.toll(path))


def _pursue(play: Play, unit: Unit, quarry: Unit) -> Flow[None]:
    if unit.where != "table" or play.state.outcome:
        return
    chance = f"{float(control_of(play, unit, hard=True).chance):.0%} to pass a Hard control roll"
    follow = Choice("follow", "Follow", "charge-and-retreat", "It charges any enemy in its way")
    offers = (follow, Choice("call-off", "Do something else", "charge-and-retreat", chance))
    prompt = f"{quarry} has run from {unit}. What now?"
    taken, _ = yield from ask(unit.seat, "charge-and-retreat", lambda: prompt, lambda: offers, piece=unit.id)
    if taken is not follow and (
        yield from control_roll(play, unit, "charge-and-retreat", "to call off its charge", True)
    ):
        raise ThinkAgain
    ways = Ways(play, unit, charge_allowance(play, unit))
    goal, facing = toward(unit.at, quarry.at, ways.span), bearing(unit.at, quarry.at)
    for _, enemy in gaps(play, unit):
        in_the_way = crosses(base(play, enemy), unit.at, goal, unit.body.radius + play.engagement)
        if (
            in_the_way
            and ahead(unit.body.moved(unit.at, facing), enemy.at) > 0
            and gap(play, unit, enemy) > play.engagement
        ):
            site, further = play.site_of(enemy), Ways(play, unit, ways.allowance + play.scale)
            if not (site and cannot_charge(play.profile(unit), site)) and (
                route := further.approach(base(play, enemy), site, True)
            ):
                yield from close_in(play, unit, enemy, route, "charge-and-retreat")
                return
    if (path := ways.straight(goal, facing)) and distance(unit.at, path[-1]) > TOLERANCE:
        route = Route(path, facing, ways.toll(path))
        yield from travel(
            play, unit, route, "charge-and-retreat", "{} follows for {}.", inches(route.toll.length)
        )
