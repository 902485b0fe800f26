"""Steps 7 to 11 of the mission sequence: formations, deployment, the first turn and Scouts."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.rolloff import roll_off
from wartable.games.wh40k import transports
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import all_have, number
from wartable.games.wh40k.abilities.moments import Formations
from wartable.games.wh40k.armies.lists import SIZES
from wartable.games.wh40k.deaths import strike_off
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.moves import (
    ENGAGEMENT,
    Manoeuvre,
    bystanders,
    is_aircraft,
    middle,
    mover,
    set_up,
    spread_out,
)
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.reserves import FROM_ENEMIES, TOUCHING
from wartable.games.wh40k.state import Unit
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

    def may_board(self, transport: Unit) -> Iterator[Unit]:
        play = self.play
        inside = [model for unit in self.passengers(transport) for model in play.models(unit)]
        for unit in play.units(self.seat):
            is_free = (
                unit.id not in self.aboard
                and not transports.capacity_of(play, unit)
                and unit.place == "waiting"
            )
            if is_free and transports.room(play, transport, [*inside, *play.models(unit)]) >= 0:
                yield unit

    def may_wait(self) -> Iterator[Unit]:
        play = self.play
        left = SIZES[play.setup.armies[self.seat].size].points // 2 - self.cost(self.reserves)
        for unit in play.units(self.seat):
            is_free = unit.id not in self.aboard and unit not in self.reserves and unit.place == "waiting"
            if is_free and self.cost([unit]) <= left and "FORTIFICATION" not in play.keywords(unit):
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
        for unit in play.units(plan.seat):
            if "DEDICATED TRANSPORT" in play.keywords(unit) and not play.passengers(unit):
                play.report(
                    "transports", "{} has no passengers, and is lost.", unit, seat=unit.seat, tone="bad"
                )
                strike_off(play, unit, play.models(unit))


def _plan(play: Play, plan: Plan) -> Flow[None]:
    for transport in (unit for unit in play.units(plan.seat) if transports.capacity_of(play, unit)):
        while True:
            is_lost = "DEDICATED TRANSPORT" in play.keywords(transport) and not plan.passengers(transport)
            decline = (
                "Nobody: it is lost" if is_lost else "Nobody else" if plan.passengers(transport) else "Nobody"
            )
            prompt, units = f"Who starts in {transport}?", list(plan.may_board(transport))
            if not (
                unit := (
                    yield from pick_unit(
                        play, plan.seat, "transports", prompt, units.copy, decline=decline, setup=True
                    )
                )
            ):
                break
            plan.aboard[unit.id] = transport
    while unit := (
        yield from pick_unit(
            play,
            plan.seat,
            "strategic-reserves",
            "Hold a unit in reserves? It can arrive from round 2.",
            plan.may_wait,
            decline="Deploy the rest",
            detail=lambda unit: "Deep Strike" * all_have(play, unit, "deep-strike"),
            setup=True,
        )
    ):
        plan.reserves.append(unit)


def zone_of(play: Play, seat: int) -> Outline:
    return play.layout.zones[play.half(seat)]


def _centre(play: Play) -> Point:
    return play.space.width / 2, play.space.depth / 2


def _placings(play: Play, unit: Unit) -> Iterator[Manoeuvre]:
    def placing(id: str, label: str, terms: Terms, gap: float) -> Manoeuvre:
        def formation() -> Formation:
            return set_up(play, unit, "deploy", bystanders(play, unit, "deploy", lambda enemy: gap), terms)

        offer: Manoeuvre = Manoeuvre(
            play,
            unit,
            "deploy",
            formation,
            lambda: spread_out(offer.formation, _centre(play)),
            id=id,
            label=label,
        )
        return offer

    zone, ways = zone_of(play, unit.seat), []
    if all_have(play, unit, "infiltrators"):
        ways.append(
            placing(
                "infiltrate",
                "Infiltrate",
                Terms(outside=zone_of(play, 1 - unit.seat), margin=FROM_ENEMIES),
                FROM_ENEMIES,
            )
        )
    ways.append(placing("deploy", "Deploy", Terms(inside=zone), ENGAGEMENT))
    if not (found := [offer for offer in ways if offer.usual]) and len(unit.models) == 1:
        found = [
            offer
            for offer in [
                placing("oversized", "Deploy at the edge", Terms(inside=zone, edge=TOUCHING), ENGAGEMENT)
            ]
            if offer.usual
        ]
    return iter(found)


def deploy(play: Play, unit: Unit) -> Flow[None]:
    def offers() -> list[Offer]:
        return [*_placings(play, unit)] or [Choice(PASS, "There is no room", "deployment")]

    taken, answer = yield from ask(
        unit.seat, "deployment", lambda: f"Place {unit}.", offers, piece=unit.id, setup=True, stage=STAGE
    )
    if isinstance(taken, Manoeuvre):
        play.cited += ["infiltrators"] * (taken.id == "infiltrate")
        yield from taken.carry_out(answer, "deploys")
        for passenger in play.passengers(unit):
            passenger.arrived = True
        if taken.id == "oversized":
            play.grant("oversized", unit, "round", "set-up")
    else:
        unit.place = "reserves"
        play.report(
            "deployment",
            "{} has no room to deploy, and goes into reserves.",
            unit,
            seat=unit.seat,
            tone="warn",
        )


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


def scout_range(play: Play, unit: Unit) -> int:
    """A DEDICATED TRANSPORT has its passengers'."""
    carried = play.passengers(unit) if "DEDICATED TRANSPORT" in play.keywords(unit) else []
    own = min(number(play, model, "scouts") for model in play.models(unit))
    return max(
        own, min((number(play, m, "scouts") for each in carried for m in play.models(each)), default=0)
    )


def _may_scout(play: Play, unit: Unit) -> bool:
    if unit.has("picked") or not scout_range(play, unit):
        return False
    zone = zone_of(play, unit.seat)
    return unit.place == "reserves" or (
        unit.place == "table" and all(play.space.within(m.body, zone, True) for m in play.models(unit))
    )


def scout_step(play: Play) -> Flow[bool]:
    state = play.state
    able = (
        unit
        for seat in (state.picker, 1 - state.picker)
        for unit in play.units(seat)
        if _may_scout(play, unit)
    )
    if not (unit := next(able, None)):
        return False
    unit.mark("picked")
    state.picker, reach = 1 - unit.seat, scout_range(play, unit)

    def formation() -> Formation:
        own = [mover(play, model, "normal", reach) for model in play.models(unit)]
        return Formation(
            play.space, own, bystanders(play, unit, "normal", lambda enemy: FROM_ENEMIES), Terms()
        )

    def offers() -> Iterator[Offer]:
        scouting = Manoeuvre(
            play, unit, "scout", formation, lambda: [middle(play, unit)], label=f"Scout up to {reach}″"
        )
        ways = (
            [scouting]
            if unit.place == "table"
            else [offer for offer in _placings(play, unit) if offer.id == "deploy"]
        )
        yield from (offer for offer in ways if offer.usual)
        yield Choice(PASS, "Stay", "scouts")

    taken, answer = yield from ask(
        unit.seat, "scouts", lambda: f"Does {unit} scout ahead?", offers, piece=unit.id, setup=True
    )
    if isinstance(taken, Manoeuvre):
        yield from taken.carry_out(answer, "scouts" if taken.kind == "scout" else "deploys")
    return True
