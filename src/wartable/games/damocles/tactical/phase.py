"""The Tactical phase."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.events import Modifier
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.damocles.actions import Action, Deed, hold, next_unit, spend
from wartable.games.damocles.ground import engaged
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import COVERS
from wartable.games.damocles.state import Formation, Unit
from wartable.games.damocles.tactical.arrivals import arrivals
from wartable.games.damocles.tactical.joining import hidings, joinings
from wartable.games.damocles.tactical.mounts import mountings
from wartable.games.damocles.tactical.skills import skills
from wartable.games.damocles.tactical.splitting import regroupings
from wartable.games.damocles.units import formations

FORMATION_COST: Final = -2
DONE: Final = Choice(PASS, "Pass", "tactical-phase", "No more of your units act in this phase")
_FORMS: Final = {
    "line": "+1 B beside two other lines",
    "column": "+3 M, but it counts as encircled",
    "square": "No rear and a rout die fewer, but it cannot move",
    "triangle": "+1 when charging, and easier to hit when not",
}


def tactical_step(play: Play) -> Flow[bool]:
    def eligible(seat: int) -> list[Unit]:
        ready = (u for u in play.army(seat) if u.where in ("table", "reserve") and not u.activations)
        return [unit for unit in ready if any(tactics_of(play, unit))]

    def detail(unit: Unit) -> str:
        labels = [action.describe().label.partition(":")[0] for action in tactics_of(play, unit)]
        return ", ".join(dict.fromkeys(labels))

    prompt = "Use a skill, change a formation or bring on reserves."
    goes_on, unit = yield from next_unit(
        play, "tactical-phase", prompt, eligible, stop=DONE, detail=detail, window=lambda _: "tactical"
    )
    if unit:
        yield from _activate(play, unit)
    return goes_on


def _activate(play: Play, unit: Unit) -> Flow[None]:
    def offers() -> Iterator[Offer]:
        yield from tactics_of(play, unit)
        yield DONE

    action, answer = yield from ask(
        unit.seat, "tactical-phase", lambda: f"What does {unit} do?", offers, piece=unit.id
    )
    if not isinstance(action, Action):
        return hold(play, unit.seat, "tactical-phase")
    if action.group in ("dismount", "remount"):
        unit.activations += 1  # the book has this happen between phases, so the unit can still react
    else:
        spend(play, unit)
    return (yield from action.perform(answer))


def tactics_of(play: Play, unit: Unit) -> Iterator[Action]:
    if unit.where != "table":
        yield from arrivals(play, unit)
        return
    if not unit.site and unit.formation and not engaged(play, unit):
        for formation in formations(play.profile(unit), unit.groups):
            if formation != unit.formation:
                run, detail = (
                    partial(_form_up, play, unit, formation),
                    f"{_FORMS[formation]}. −2 M this round",
                )
                yield Deed(
                    play,
                    unit,
                    f"formation:{formation}",
                    f"Form {formation}",
                    formation,
                    run,
                    detail=detail,
                    icon=formation,
                )
    yield from skills(play, unit)
    yield from _entrenching(play, unit)
    yield from hidings(play, unit)
    yield from joinings(play, unit)
    yield from mountings(play, unit)
    yield from regroupings(play, unit)


def _form_up(play: Play, unit: Unit, formation: Formation) -> None:
    unit.formation, unit.slowed = formation, (*unit.slowed, Modifier("formation", FORMATION_COST))
    play.changed()
    play.cited.append(formation)
    play.report("formation", "{} forms a {}.", unit, formation, seat=unit.seat)


def _entrenching(play: Play, unit: Unit) -> Iterator[Deed]:
    site = play.site_of(unit)
    if (
        site
        and site.kind in COVERS
        and not unit.squad
        and all(u.seat == unit.seat for u in play.occupants(site))
    ):
        label, detail = (
            ("Stand to", "Its full A again")
            if unit.entrenched
            else ("Entrench", "+1 defence, but half its A")
        )
        yield Deed(
            play,
            unit,
            "entrench",
            label,
            "entrenched",
            partial(_entrench, play, unit),
            detail=detail,
            icon="square",
        )


def _entrench(play: Play, unit: Unit) -> None:
    unit.entrenched = not unit.entrenched
    play.changed()
    play.report(
        "entrenched", "{} entrenches." if unit.entrenched else "{} leaves its trenches.", unit, seat=unit.seat
    )
