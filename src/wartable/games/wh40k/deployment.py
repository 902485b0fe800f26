"""Steps 7 to 11 of the mission sequence: formations, deployment, the first turn and Scouts."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.rolloff import roll_off
from wartable.games.wh40k import durations, transports
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import all_have, own_changes
from wartable.games.wh40k.abilities.moments import Formations
from wartable.games.wh40k.armies.lists import SIZES
from wartable.games.wh40k.deaths import strike_off
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.moves import (
    ENGAGEMENT,
    OVERSIZED,
    Manoeuvre,
    bystanders,
    is_aircraft,
    lift,
    may_climb,
    middle,
    movers,
    set_up,
    spread_out,
)
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.reserves import FROM_ENEMIES, TOUCHING
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Outline, Point

STAGE: Final = "the deployment"


class Plan:
    """One side's formations. They stay out of the state until both sides have chosen."""

    def __init__(self, play: Play, seat: int) -> None:
        self.play, self.seat = play, seat
        self.aboard: dict[str, Unit] = {}
        self.reserves = [unit for unit in play.units(seat) if is_aircraft(play, unit)]

    def passengers(self, transport: Unit) -> list[Unit]:
        return [self.play.unit(id) for id, carrier in self.aboard.items() if carrier is transport]

    def cost(self, units: list[Unit]) -> int:
        return sum(self.play.points(each) for unit in units for each in (unit, *self.passengers(unit)))

    def spare(self) -> int:
        """The points that may still go into reserves (20.01)."""
        return SIZES[self.play.setup.armies[self.seat].size].points // 2 - self.cost(self.reserves)

    def is_lost(self, unit: Unit) -> bool:
        return "DEDICATED TRANSPORT" in self.play.keywords(unit) and not self.passengers(unit)

    def _unassigned(self) -> Iterator[Unit]:
        for unit in self.play.units(self.seat):
            if unit.place == "waiting" and unit.id not in self.aboard and unit not in self.reserves:
                yield unit

    def may_board(self, transport: Unit) -> Iterator[Unit]:
        play = self.play
        inside = [model for unit in self.passengers(transport) for model in play.models(unit)]
        for unit in self._unassigned():
            if transports.capacity_of(play, unit) or (
                transport in self.reserves and play.points(unit) > self.spare()
            ):
                continue
            if transports.room(play, transport, [*inside, *play.models(unit)]) >= 0:
                yield unit

    def may_wait(self) -> Iterator[Unit]:
        spare = self.spare()
        for unit in self._unassigned():
            if (
                self.cost([unit]) <= spare
                and not self.is_lost(unit)
                and not self.play.is_a(unit, "FORTIFICATION")
            ):
                yield unit


def declare_formations(play: Play) -> Flow[None]:
    yield from announce(play, Formations())
    plans = [Plan(play, seat) for seat in (0, 1)]
    for plan in plans:
        yield from _plan(play, plan)
    for plan in plans:
        for id, transport in plan.aboard.items():
            transports.embark(play, play.unit(id), transport)
        for unit in plan.reserves:
            unit.place = "reserves"
            play.report("strategic-reserves", "{} starts in reserves.", unit, seat=unit.seat)
        for unit in filter(plan.is_lost, play.units(plan.seat)):
            play.report("transports", "{} has no passengers, and is lost.", unit, seat=unit.seat, tone="bad")
            strike_off(play, unit, play.models(unit))
    play.state.picker = play.state.defender
    play.changed()


def _pick_passengers(play: Play, plan: Plan, transport: Unit) -> Flow[Unit | None]:
    decline = "Nobody else" if plan.passengers(transport) else "Nobody"
    if plan.is_lost(transport):
        decline = "Nobody: it is lost"
    prompt, units = f"Who starts in {transport}?", partial(plan.may_board, transport)
    return pick_unit(play, plan.seat, "transports", prompt, units, decline=decline, setup=True)


def _plan(play: Play, plan: Plan) -> Flow[None]:
    for transport in (unit for unit in play.units(plan.seat) if transports.capacity_of(play, unit)):
        while unit := (yield from _pick_passengers(play, plan, transport)):
            plan.aboard[unit.id] = transport
    while unit := (
        yield from pick_unit(
            play,
            plan.seat,
            "strategic-reserves",
            "Hold a unit in reserves? It can arrive from round 2.",
            plan.may_wait,
            decline="Deploy the rest",
            detail=lambda unit: "Deep Strike" if all_have(play, unit, "deep-strike") else "",
            setup=True,
        )
    ):
        plan.reserves.append(unit)


def zone_of(play: Play, seat: int) -> Outline:
    return play.layout.zones[play.half(seat)]


def _placing(play: Play, unit: Unit, id: str, label: str, terms: Terms, gap: float = ENGAGEMENT) -> Manoeuvre:
    def formation() -> Formation:
        return set_up(play, unit, "deploy", bystanders(play, unit, "deploy", lambda enemy: gap), terms)

    def goals() -> Iterator[Point]:
        return spread_out(offer.formation, (play.space.width / 2, play.space.depth / 2))

    offer = Manoeuvre(play, unit, "deploy", formation, goals, id=id, label=label, minor=terms.upstairs)
    return offer


def _in_zone(play: Play, unit: Unit) -> Manoeuvre:
    return _placing(play, unit, "deploy", "Deploy", Terms(inside=zone_of(play, unit.seat)))


def _placings(play: Play, unit: Unit) -> Iterator[Manoeuvre]:
    zone = zone_of(play, unit.seat)
    if all_have(play, unit, "infiltrators"):
        terms = Terms(outside=zone_of(play, 1 - unit.seat), margin=FROM_ENEMIES)
        if (offer := _placing(play, unit, "infiltrate", "Infiltrate", terms, FROM_ENEMIES)).usual:
            yield offer
    if (offer := _in_zone(play, unit)).usual:
        yield offer
        if len(play.space.floors) and any(may_climb(play, model) for model in play.models(unit)):
            yield _placing(play, unit, "upstairs", "Deploy upstairs", Terms(inside=zone, upstairs=True))
    elif len(unit.models) == 1:
        terms = Terms(inside=zone, edge=TOUCHING)
        if (offer := _placing(play, unit, OVERSIZED, "Deploy at the edge", terms)).usual:
            yield offer


def deploy(play: Play, unit: Unit) -> Flow[None]:
    def offers() -> list[Offer]:
        return [*_placings(play, unit)] or [Choice(PASS, "There is no room", "deployment")]

    taken, answer = yield from ask(
        unit.seat, "deployment", lambda: f"Place {unit}.", offers, piece=unit.id, setup=True, stage=STAGE
    )
    if not isinstance(taken, Manoeuvre):
        lift(play, unit)
        text = "{} has no room to deploy, and goes into reserves."
        play.report("deployment", text, unit, seat=unit.seat, tone="warn")
        return
    if taken.id == "infiltrate":
        play.cited.append("infiltrators")
    yield from taken.carry_out(answer, "deploys")
    if taken.id == OVERSIZED:
        play.grant(OVERSIZED, unit, durations.ROUND)
        play.report(OVERSIZED, "{} is too big to move or shoot in its first turn.", unit, seat=unit.seat)


def deploy_step(play: Play) -> Flow[bool]:
    state = play.state
    waiting = {seat: [unit for unit in play.units(seat) if unit.place == "waiting"] for seat in (0, 1)}
    seat = state.picker if waiting[state.picker] else 1 - state.picker
    if any(effect.target == f"side-{seat}" for effect in play.granted("titanic")) and waiting[1 - seat]:
        play.expire("deployed", f"side-{seat}")
        state.picker = 1 - seat
        return True
    unit = yield from pick_unit(play, seat, "deployment", "Deploy a unit.", waiting[seat].copy, setup=True)
    if unit:
        yield from deploy(play, unit)
        state.picker = 1 - seat
        if "TITANIC" in play.keywords(unit):  # it costs its side the next placing
            play.grant("titanic", f"side-{seat}", "deployed", "deployment")
    return bool(unit)


def first_turn(play: Play) -> Flow[None]:
    state = play.state
    play.expire("deployed")
    state.first = state.active = state.picker = yield from roll_off(
        play, "first-turn", "takes the first turn"
    )


def _scouts(play: Play, model: Model) -> int:
    """The best of its values (24.02)."""
    granted = (change.ability for change in own_changes(play, model, "ability") if change.ability)
    held = (*play.miniature(model).abilities, *granted)
    return max((each.x.plus for each in held if each.rule == "scouts" and each.x), default=0)


def scout_range(play: Play, unit: Unit) -> int:
    """What all its models can match. A DEDICATED TRANSPORT on the table may use its passengers'."""
    own = min(_scouts(play, model) for model in play.models(unit))
    if unit.place != "table" or "DEDICATED TRANSPORT" not in play.keywords(unit):
        return own
    carried = (model for each in play.passengers(unit) for model in play.models(each))
    return max(own, min((_scouts(play, model) for model in carried), default=0))


def _may_scout(play: Play, unit: Unit) -> bool:
    if unit.has("picked") or not scout_range(play, unit) or is_aircraft(play, unit):
        return False
    zone = zone_of(play, unit.seat)
    return unit.place == "reserves" or (
        unit.place == "table" and all(play.space.within(m.body, zone, True) for m in play.models(unit))
    )


def _scouting(play: Play, unit: Unit) -> Manoeuvre:
    reach = scout_range(play, unit)

    def formation() -> Formation:
        others = bystanders(play, unit, "scout", lambda enemy: FROM_ENEMIES)
        return Formation(play.space, movers(play, unit, "scout", reach=reach), others, Terms())

    return Manoeuvre(play, unit, "scout", formation, [middle(play, unit)].copy, label=f"Scout up to {reach}″")


def scout_step(play: Play) -> Flow[bool]:
    state = play.state
    able = {seat: [unit for unit in play.units(seat) if _may_scout(play, unit)] for seat in (0, 1)}
    seat = state.picker if able[state.picker] else 1 - state.picker
    unit = yield from pick_unit(play, seat, "scouts", "Pick a unit to scout.", able[seat].copy, setup=True)
    if not unit:
        return False
    unit.mark("picked")
    state.picker = 1 - seat

    def offers() -> Iterator[Offer]:
        if (offer := _scouting(play, unit) if unit.place == "table" else _in_zone(play, unit)).usual:
            yield offer
        yield Choice(PASS, "Stay", "scouts")

    taken, answer = yield from ask(
        seat, "scouts", lambda: f"Does {unit} scout ahead?", offers, piece=unit.id, setup=True
    )
    if isinstance(taken, Manoeuvre):
        yield from taken.carry_out(answer, "scouts" if taken.kind == "scout" else "deploys")
    return True
