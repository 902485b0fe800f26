"""Rapid Ingress (15.07)."""

from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import reserves
from wartable.games.wh40k.abilities.announcing import Use, uses
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.abilities.moments import Choosing, Moment, PhaseEnds
from wartable.games.wh40k.moves import Manoeuvre, is_aircraft
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.worth import melee_worth


def _waiting(play: Play, seat: int, moment: Moment) -> list[Unit]:
    if play.state.round == 1:
        return []
    waiting = (unit for unit in play.units(seat) if unit.place == "reserves" and not is_aircraft(play, unit))
    return [unit for unit in waiting if reserves.ingress(play, unit).usual]


def _arrive(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    def offers() -> list[Offer]:
        offer = reserves.ingress(play, unit)
        usual = offer if offer.usual else Choice(PASS, "It has no room", "ingress")
        return [usual, *uses(play, unit.seat, Choosing(unit))]

    while unit.place == "reserves":
        taken, answer = yield from ask(
            unit.seat, "ingress", lambda: f"Where does {unit} arrive?", offers, piece=unit.id
        )
        if isinstance(taken, Use):
            yield from taken.carry_out()
            continue
        if isinstance(taken, Manoeuvre):
            yield from taken.carry_out(answer, "arrives")
            reserves.after_arriving(play, unit)
        return


def _worth(play: Play, unit: Unit, moment: Moment) -> float:
    """It then has a whole turn to close in."""
    return max((melee_worth(play, unit, enemy) for enemy in play.on_table(1 - unit.seat)), default=0) / 3


RAPID_INGRESS: Final = Usable(
    rule="rapid-ingress",
    cost=1,
    moment=PhaseEnds,
    phases=("movement",),
    turn="enemy",
    targets=_waiting,
    effect=_arrive,
    worth=_worth,
    window="reactions",
)
