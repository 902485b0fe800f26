"""What `quick` answers to each question."""

from collections.abc import Callable
from random import Random
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k.abilities.announcing import Use
from wartable.games.wh40k.actions import Start
from wartable.games.wh40k.attacks.volleys import Volley
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.picking import DONE, Picked, Weighed
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.repositioning import Repositioning
from wartable.games.wh40k.state import ROUNDS, State, Unit
from wartable.games.wh40k.tactics import picks, places, targets

# What a CP is worth, in points, by how many would be left after spending.
CP_WORTH: Final = (22, 17, 13, 9, 6)
LAST_ROUND: Final = 0.4  # the most of that worth that one has in it
# How much of a turn's chances to spend are still to come.
_TURN_LEFT: Final = {"movement": 0.8, "shooting": 0.5, "charge": 0.3, "fight": 0.1, "end": 0.0}


def candidates(play: Play, question: Question) -> list[Answer]:
    usual = (
        offer.answer_for(offer.usual) if isinstance(offer, Manoeuvre) else Answer(offer.id)
        for offer in question.offers.values()
        if not isinstance(offer, Manoeuvre) or offer.usual
    )
    return list(dict.fromkeys((play.variant.suggest(play, question, Random(0)).answer, *usual)))


def _turns_left_in_round(state: State) -> float:
    return _TURN_LEFT.get(state.phase, 1) + (state.active == state.first)


def _price(state: State, left: int, prices: tuple[int, ...]) -> float:
    """About one good use comes in a turn, so a CP that has too many ahead of it would never be spent."""
    turns = 2 * (ROUNDS - state.round) + _turns_left_in_round(state)
    needed = min(turns / (left + 2), LAST_ROUND if state.round == ROUNDS else 1)
    return prices[min(left, len(prices) - 1)] * needed


def _profit(play: Play, use: Use, prices: tuple[int, ...]) -> float:
    state, cost = play.state, use.cost or 0
    left = state.sides[use.unit.seat].cp - cost
    # A discount that is kept may yet save a CP in this round.
    kept = _turns_left_in_round(state) / 4 if use.discount else 0
    return use.worth() - _price(state, left, prices) * (cost + kept)


def suggest(
    play: Play,
    question: Question,
    move: Callable[[Play, Question, Unit], Suggestion] = places.move,
    prices: tuple[int, ...] = CP_WORTH,
) -> Suggestion:
    """A variant may find its own way about, and put its own prices on CP."""
    if advice := prospects.advice(play, question):
        return advice
    offers, piece = list(question.offers.values()), question.ask.piece
    uses = [(_profit(play, offer, prices), offer) for offer in offers if isinstance(offer, Use)]
    profit, use = max(uses, key=lambda each: each[0], default=(0.0, None))
    if use and profit > 0:
        return Suggestion(Answer(use.id), "It is worth its cost." if use.cost else "It costs nothing.")
    if DONE in question.offers:
        return Suggestion(Answer(DONE), "Each further target would strike back.")
    if any(isinstance(offer, Picked) for offer in offers):
        return picks.pick(play, question)
    if weighed := [offer for offer in offers if isinstance(offer, Weighed)]:
        return Suggestion(Answer(max(weighed, key=Weighed.worth).id), "It does the most good.")
    if piece and any(isinstance(offer, Volley | Start) for offer in offers):
        return targets.attack(play, question, play.unit(piece))
    moves = [offer for offer in offers if isinstance(offer, Manoeuvre)]
    if moves and isinstance(moves[0], Repositioning):
        return Suggestion(moves[0].answer_for(moves[0].usual), "It is the usual place.")
    if moves and moves[0].kind in targets.CLOSING:
        return targets.close_with(play, question, moves[0].unit)
    if moves or (piece and "retreat" in question.offers):
        return move(play, question, moves[0].unit if moves else play.unit(piece or ""))
    if question.ask.window == "precision" or PASS not in question.offers:
        return Suggestion(Answer(offers[0].id), "It is the usual choice.")
    return Suggestion(Answer(PASS), "The CP are better kept." if uses else "It is the usual choice.")
