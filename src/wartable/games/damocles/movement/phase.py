"""The Movement phase."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from wartable.engine.decisions import Barred
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.damocles.actions import Action, Deed, act, hold, next_unit, spend
from wartable.games.damocles.combat.reactions import is_surprised
from wartable.games.damocles.combat.shooting import HOLD
from wartable.games.damocles.ground import engaged, gaps
from wartable.games.damocles.movement.allowance import charge_allowance, move_allowance, speed, why_immobile
from wartable.games.damocles.movement.charges import (
    ThinkAgain,
    chargeable,
    charges,
    out_of_reach,
    why_not_charge,
)
from wartable.games.damocles.movement.entering import entrances, sallies
from wartable.games.damocles.movement.moves import Move, swaps
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import control_of, control_roll
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactical.joining import joinings
from wartable.table import inches

STAY = "stay"


def movement_step(play: Play) -> Flow[bool]:
    def eligible(seat: int) -> list[Unit]:
        ready = (u for u in play.bases(seat) if not (u.activations or u.idle or u.busy))
        return [] if is_surprised(play, seat) else [u for u in ready if not why_immobile(play, u) or u.site]

    def detail(unit: Unit) -> str:
        return "Engaged" if engaged(play, unit) else f"Moves {inches(move_allowance(play, unit))}"

    def why_not(unit: Unit) -> Refusal | None:
        if unit.idle:
            return Refusal("arrival-roll", f"{unit} has just arrived, and can only react this round.")
        return None if unit.squad else why_immobile(play, unit)

    goes_on, unit = yield from next_unit(
        play, "move", "Choose a unit to move.", eligible, stop=HOLD, detail=detail, why_not=why_not
    )
    while unit:
        with suppress(ThinkAgain):
            yield from _activate(play, unit)
            break
    return goes_on


def _activate(play: Play, unit: Unit) -> Flow[None]:
    action, answer = yield from ask(
        unit.seat,
        "move",
        lambda: f"What does {unit} do?",
        lambda: actions_of(play, unit),
        piece=unit.id,
        remote=lambda: out_of_reach(play, unit),
    )
    if action is HOLD:
        return hold(play, unit.seat, "hold")
    if not unit.activations:
        spend(play, unit, together=True)
    if isinstance(action, Action):
        return (yield from action.perform(answer))
    return play.report("move", "{} stays where it is.", unit, seat=unit.seat)


def actions_of(play: Play, unit: Unit) -> Iterator[Offer | Barred]:
    if refusal := why_immobile(play, unit):
        yield Barred("move", "Move", refusal)
    else:
        yield from charges(play, unit)
        if play.state.sites:
            yield from entrances(play, unit)
            yield from sallies(play, unit)
        move = Move(play, unit, move_allowance(play, unit))
        yield (
            move if move.has_room() else Barred("move", "Move", Refusal("move", f"{unit} has nowhere to go."))
        )
        yield from _manoeuvre(play, unit)
        yield from swaps(play, unit)
    yield from joinings(play, unit)
    yield from play.hook.actions(play, unit)
    # Only a hold keeps a unit unactivated, and a hold ends the player's phase. Staying is a Move of 0″.
    yield Choice(STAY, "Stay", "move", "Your other units can still move, but this one cannot react")
    yield HOLD


def _manoeuvre(play: Play, unit: Unit) -> Iterator[Deed]:
    profile, near = play.profile(unit), gaps(play, unit)
    if profile.category != "rider" or "skirmisher" not in profile.keywords or unit.site or unit.unsettled:
        return
    if (
        near
        and near[0][0] <= speed(play, unit) + charge_allowance(play, unit)
        and not why_not_charge(play, unit)
    ):
        chance = float(control_of(play, unit, hard=True).chance)
        run = partial(_manoeuvre_and_charge, play, unit)
        yield Deed(
            play,
            unit,
            "manoeuvre",
            "Move, then charge",
            "attack-manoeuvre",
            run,
            chance=chance,
            chance_of="to move first",
            icon="charge",
        )


def _manoeuvre_and_charge(play: Play, unit: Unit) -> Flow[None]:
    if (yield from control_roll(play, unit, "attack-manoeuvre", "to move before it charges", hard=True)):
        yield from act(
            unit,
            "attack-manoeuvre",
            f"Move {unit} before it charges.",
            lambda: [Move(play, unit, speed(play, unit), free=True)],
        )
    if unit.where == "table" and not play.state.outcome and chargeable(play, unit):
        # Having moved already, it has nothing else to turn to if its target runs.
        with suppress(ThinkAgain):
            stop = Choice(STAY, "Do not charge", "attack-manoeuvre")
            yield from act(
                unit,
                "attack-manoeuvre",
                f"Whom does {unit} charge?",
                lambda: [*charges(play, unit, declared=True), stop],
            )
