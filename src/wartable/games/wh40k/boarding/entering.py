"""Setting up a Boarding Action, and coming aboard through Entry Zones or by Deep Strike.

A unit that has yet to come aboard is `waiting`, so the core rules for reserves leave it alone.
"""

from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import durations, reserves, rounds
from wartable.games.wh40k.abilities.announcing import announce, gain_cp
from wartable.games.wh40k.abilities.holding import all_have, holds
from wartable.games.wh40k.abilities.moments import Formations, MoveKind
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.boarding.boards import BOARDS, board_layout
from wartable.games.wh40k.boarding.moments import Reinforcing
from wartable.games.wh40k.boarding.ship import ship
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.deaths import strike_off
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.ground.terrain import EntryZone
from wartable.games.wh40k.moves import Manoeuvre, bystanders, set_up
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Objective, Unit
from wartable.table import Point

ENTRY_ZONES: Final = "entry-zones"
TELEPORTING: Final = "boarding-deep-strike"  # held by a unit that will arrive by Deep Strike
DEEP_STRIKE_ROUNDS: Final = (2, 3)
UNDERDOG_POINTS: Final = 30


def lay_board(play: Play) -> Flow[None]:
    state, id = play.state, play.setup.terms.board
    board = BOARDS[id]
    state.layout = board_layout(id)
    state.objectives = [Objective(site.id) for site in state.layout.sites]
    state.opened = tuple(sorted(each.id for each in ship(play).deck.hatchways if each.starts_open))
    for side in state.sides:
        side.primary = board.mission
    play.changed()
    play.report("boarding-actions", "The board is the {}.", board.name)
    play.report(board.mission, "The mission is {}.", RULES[board.mission].name)
    points = [sum(map(play.points, play.units(seat))) for seat in (0, 1)]
    for seat in (0, 1):
        if points[1 - seat] - points[seat] >= UNDERDOG_POINTS:
            play.report("underdog", "{} is the Underdog.", play.side(seat), seat=seat)
            gain_cp(play, seat, "underdog")
    yield from ()


def waiting(play: Play, seat: int) -> list[Unit]:
    return [unit for unit in play.units(seat) if unit.place == "waiting"]


def declare_formations(play: Play) -> Flow[None]:
    def able(seat: int) -> list[Unit]:
        units = play.units(seat)
        others = [unit for unit in units if not holds(play, unit, TELEPORTING)]
        has_room = len(units) - len(others) < len(units) // 2
        return [unit for unit in others if has_room and all_have(play, unit, "deep-strike")]

    yield from announce(play, Formations())
    prompt = "Hold a unit back to Deep Strike? It must arrive in round 2 or 3."
    for seat in (play.state.defender, 1 - play.state.defender):
        while unit := (
            yield from pick_unit(
                play, seat, TELEPORTING, prompt, partial(able, seat), decline="Deploy the rest", setup=True
            )
        ):
            play.grant(TELEPORTING, unit, TELEPORTING)
            play.report(TELEPORTING, "{} will arrive by Deep Strike.", unit, seat=seat)


def zones_of(play: Play, seat: int) -> list[EntryZone]:
    return [zone for zone in ship(play).deck.entries if zone.half == play.half(seat)]


def middle_of(zone: EntryZone) -> Point:
    xs, ys = zip(*zone.outline, strict=True)
    return fmean(xs), fmean(ys)


def _is_empty(play: Play, zone: EntryZone) -> bool:
    models = (model for seat in (0, 1) for unit in play.on_table(seat) for model in play.models(unit))
    return not any(play.space.within(model.body, zone.outline) for model in models)


def _entering(play: Play, unit: Unit, zone: EntryZone, kind: MoveKind) -> Manoeuvre:
    def formation() -> Formation:
        return set_up(play, unit, kind, bystanders(play, unit, kind), Terms(inside=zone.outline))

    offer = Manoeuvre(
        play, unit, kind, formation, [middle_of(zone)].copy, id=f"enter:{zone.id}", label=zone.name
    )
    offer.rule = ENTRY_ZONES
    return offer


def may_deep_strike(play: Play, seat: int) -> bool:
    return play.state.round in DEEP_STRIKE_ROUNDS and not is_spent(play, TELEPORTING, seat)


def _ways_in(play: Play, unit: Unit) -> Iterator[Manoeuvre]:
    if holds(play, unit, TELEPORTING):
        offers = [reserves.ingress(play, unit)] if may_deep_strike(play, unit.seat) else []
    else:
        kind: MoveKind = "ingress" if play.state.round else "deploy"
        empty = (zone for zone in zones_of(play, unit.seat) if _is_empty(play, zone))
        offers = [_entering(play, unit, zone, kind) for zone in empty]
    return (offer for offer in offers if offer.usual)


def _able(play: Play, seat: int) -> list[Unit]:
    return [unit for unit in waiting(play, seat) if not unit.has("picked") and any(_ways_in(play, unit))]


def come_aboard(play: Play, unit: Unit) -> Flow[None]:
    is_deploying = not play.state.round

    def offers() -> list[Offer]:
        ways: list[Offer] = list(_ways_in(play, unit))
        return ways if ways and is_deploying else [*ways, Choice(PASS, "Stay in reserves", ENTRY_ZONES)]

    prompt = f"Place {unit}." if is_deploying else f"Where does {unit} arrive?"
    stage = "the deployment" if is_deploying else ""
    taken, answer = yield from ask(
        unit.seat, ENTRY_ZONES, prompt.__str__, offers, piece=unit.id, setup=is_deploying, stage=stage
    )
    if not isinstance(taken, Manoeuvre):
        unit.mark("picked")
        return
    if holds(play, unit, TELEPORTING):
        spend(play, TELEPORTING, unit.seat, durations.ROUND)
        play.cited.append(TELEPORTING)
    yield from taken.carry_out(answer, "deploys" if is_deploying else "arrives")
    if not is_deploying:
        play.expire(TELEPORTING, unit.id)
        reserves.after_arriving(play, unit)


def deploy_step(play: Play) -> Flow[bool]:
    state = play.state
    seat = state.picker if _able(play, state.picker) else 1 - state.picker
    prompt = "Deploy a unit in an empty Entry Zone."
    if unit := (
        yield from pick_unit(play, seat, ENTRY_ZONES, prompt, partial(_able, play, seat), setup=True)
    ):
        yield from come_aboard(play, unit)
        state.picker = 1 - seat
    return bool(unit)


def begin_reinforcements(play: Play) -> Flow[None]:
    yield from announce(play, Reinforcing())


def arrival_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        ENTRY_ZONES,
        "Bring a unit aboard.",
        partial(_able, play, seat),
        decline="Keep the rest in reserves",
        detail=lambda unit: "Deep Strike" if holds(play, unit, TELEPORTING) else "",
    )
    if unit:
        yield from come_aboard(play, unit)
    return bool(unit)


def end_round(play: Play) -> Flow[bool | str | None]:
    if play.state.round == DEEP_STRIKE_ROUNDS[-1]:
        for unit in (*waiting(play, 0), *waiting(play, 1)):
            if holds(play, unit, TELEPORTING):
                play.report(TELEPORTING, "{} never arrived.", unit, seat=unit.seat, tone="bad")
                strike_off(play, unit, play.models(unit))
    return (yield from rounds.STAGES["round-end"](play))
