"""What `quick` answers aboard a ship, where that differs from the usual."""

from collections.abc import Callable
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.flow import Offer
from wartable.engine.question import Question
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.boarding import entering, hatchways, manoeuvres
from wartable.games.wh40k.boarding.ship import ship
from wartable.games.wh40k.boarding.tactics import places, weighing
from wartable.games.wh40k.boarding.tactics.routes import walks
from wartable.games.wh40k.picking import Picked
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics import advice, ground

# A patrol gains as many CP as an army, and has less to spend them on.
CP_WORTH: Final = (10, 7, 5, 3, 1)
SLIGHT: Final = 0.2  # a gain that is not worth the bother


def _lead(play: Play, unit: Unit) -> float:
    """How far it has come from its Entry Zones."""
    homes = [entering.middle_of(zone) for zone in entering.zones_of(play, unit.seat)]
    return 1 + min(weighing.FAR, float(walks(ship(play), weighing.bodies_of(play, unit), homes).min()))


_RANKS: Final[dict[str, tuple[Callable[[Play, Unit], float], str]]] = {
    entering.TELEPORTING: (lambda play, unit: play.points(unit), "It can arrive where it is needed."),
    entering.ENTRY_ZONES: (
        lambda play, unit: 1 + ground.control(play, unit),
        "It is best at holding markers.",
    ),
    "movement-phase": (_lead, "Those in front go first, to clear the way."),
    manoeuvres.MANOEUVRES: (weighing.manoeuvre_worth, "It gains more by this than by attacking."),
    hatchways.RESISTING: (lambda play, unit: 1, "What the enemy wants of a hatchway is seldom good for you."),
}


def _weighed(play: Play, rule: str, offer: Offer) -> tuple[float, str] | None:
    if isinstance(offer, hatchways.Operate):
        reason = "It opens the way to a marker or a target." if offer.opens else "It keeps the enemy out."
        return weighing.operating_worth(play, offer), reason
    if isinstance(offer, manoeuvres.Tactic):
        return weighing.tactic_worth(play, offer), "It does the most good."
    if isinstance(offer, Picked) and rule in _RANKS:
        rank, reason = _RANKS[rule]
        return rank(play, offer.unit), reason
    return None


def suggest(play: Play, question: Question) -> Suggestion:
    offers = question.offers
    weighed = {
        id: found for id, offer in offers.items() if (found := _weighed(play, question.ask.rule, offer))
    }
    if weighed:
        id = max(weighed, key=lambda id: weighed[id][0])
        worth, reason = weighed[id]
        if worth > SLIGHT or PASS not in offers:
            return Suggestion(Answer(id), reason)
        return Suggestion(Answer(PASS), "None of these would gain anything.")
    if permits.ROAM in offers and question.ask.piece:
        return places.move(play, question, play.unit(question.ask.piece))
    return advice.suggest(play, question, places.move, CP_WORTH)
