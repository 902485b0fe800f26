"""Retreating in good order, at the end of a round."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow
from wartable.games.damocles.actions import Deed, act, next_unit
from wartable.games.damocles.combat.reactions import is_surprised
from wartable.games.damocles.combat.removal import lift_party
from wartable.games.damocles.combat.resolving import sequels
from wartable.games.damocles.combat.wounds import condition
from wartable.games.damocles.ground import base
from wartable.games.damocles.play import Play
from wartable.games.damocles.standing import edges_near
from wartable.games.damocles.state import Unit

AWAY_FOR: Final = 3
_DONE: Final = Choice(PASS, "Nobody retreats", "retreat")


def retreat_step(play: Play) -> Flow[bool]:
    def eligible(seat: int) -> list[Unit]:
        return [unit for unit in play.bases(seat) if not unit.activations and any(retreats(play, unit))]

    prompt = "Does any unit retreat in good order?"
    goes_on, unit = yield from next_unit(
        play, "retreat", prompt, eligible, stop=_DONE, window=lambda _: "retreat"
    )
    if unit:
        unit.activations, stay = 1, Choice("stay", "Stay", "retreat")
        yield from act(unit, "retreat", f"Does {unit} retreat?", lambda: [*retreats(play, unit), stay])
        yield from sequels(play)
    return goes_on


def retreats(play: Play, unit: Unit) -> Iterator[Deed]:
    if play.carries(unit) or is_surprised(play, unit.seat):
        return
    if edges := edges_near(play, base(play, unit)):
        detail = f"It can return from round {play.state.round + AWAY_FOR}"
        yield Deed(
            play,
            unit,
            "withdraw",
            "Go into reserve",
            "retreat",
            partial(_withdraw, play, unit, edges),
            detail=detail,
            icon="reserve",
        )
    if condition(play, unit):
        run = partial(lift_party, play, unit, "retreated")
        yield Deed(
            play,
            unit,
            "retreat",
            "Leave the battle",
            "retreat",
            run,
            warning="It counts as lost.",
            icon="fallen",
        )


def _withdraw(play: Play, unit: Unit, edges: tuple[int, ...]) -> None:
    for member in play.party(unit):
        member.where, member.site, member.floor = "reserve", None, 0
        member.edges, member.due = edges, play.state.round + AWAY_FOR
    play.changed()
    play.report("retreat", "{} withdraws into reserve.", unit, seat=unit.seat)
