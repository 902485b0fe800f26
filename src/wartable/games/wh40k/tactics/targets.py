"""Whom a unit shoots, charges and strikes."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k import objectives
from wartable.games.wh40k.actions import Start
from wartable.games.wh40k.attacks.volleys import Volley, harm_of
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.phases import charge
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.exchanges import guns, left_of, melee_gain, prize
from wartable.games.wh40k.tactics.ground import holding_gain

# The exact odds are worked out for this many targets, picked by a quick mean.
MOST_WEIGHED: Final = 3
# A unit that is wiped out can no longer act, which is worth this share of its points again.
FINISHING: Final = 0.2
CLOSING: Final = ("charge", "pile-in", "consolidate", "surge")


def _wound_worth(play: Play, target: Unit) -> float:
    return left_of(play, target) / sum(model.wounds for model in play.living(target))


def _roughly(play: Play, volley: Volley) -> float:
    target = volley.target
    wounds = sum(model.wounds for model in play.living(target))
    share = min(1, sum(harm_of(play, shot) for shot in volley.shots) / wounds)
    return share * (left_of(play, target) + prize(play, volley.unit.seat, target))


def _exactly(play: Play, volley: Volley) -> float:
    (found, wounds), target = volley.odds, volley.target
    extra = prize(play, volley.unit.seat, target) + FINISHING * play.points(target)
    # Others may finish what it starts.
    return (
        found.mean_wounds_lost * _wound_worth(play, target)
        + extra * (found.wiped + found.mean_wounds_lost / wounds) / 2
    )


def attack(play: Play, question: Question, unit: Unit) -> Suggestion:
    offers = question.offers.values()
    volleys = [offer for offer in offers if isinstance(offer, Volley)]
    starts = [(offer.worth(), offer) for offer in offers if isinstance(offer, Start)]
    if len(volleys) > MOST_WEIGHED:
        volleys = sorted(volleys, key=lambda volley: -_roughly(play, volley))[:MOST_WEIGHED]
    weigh = _exactly if len(volleys) > 1 else _roughly
    worth, best = max(
        ((weigh(play, each), each) for each in volleys), key=lambda e: e[0], default=(0.0, None)
    )
    if starts:
        scored, start = max(starts, key=lambda each: each[0])
        if scored > worth + (charge_worth(play, unit) if charge.may_charge(play, unit) else 0):
            return Suggestion(Answer(start.id), "The mission pays more for this than its attacks would gain.")
    if best:
        return Suggestion(Answer(best.id), f"Of its targets, {best.target} stands to lose the most.")
    return Suggestion(Answer(PASS), "It has nothing worth doing.")


def choices(play: Play, question: Question) -> Iterator[Suggestion]:
    """Its likeliest targets, and any action that it could start."""
    offers = question.offers.values()
    for start in (offer for offer in offers if isinstance(offer, Start) and offer.worth() > 0):
        yield Suggestion(Answer(start.id), "It gives up its attacks for the mission.")
    volleys = [offer for offer in offers if isinstance(offer, Volley)]
    for volley in sorted(volleys, key=lambda volley: -_roughly(play, volley))[:MOST_WEIGHED]:
        harm = sum(harm_of(play, shot) for shot in volley.shots)
        yield Suggestion(Answer(volley.id), f"{volley.target} would lose about {harm:.1f} wounds.")


def _gain(play: Play, unit: Unit, enemy: Unit) -> float:
    """Of being engaged with it: the fight, the ground won or left, and the guns silenced on each side."""

    def ground(holder: Unit) -> float:
        held = (site for site in play.layout.sites if objectives.in_range(play, holder, site))
        return max((holding_gain(play, unit, site) for site in held), default=0)

    close = np.array([6.0])
    silenced = float(guns(play, enemy, unit, close)[0] - guns(play, unit, enemy, close)[0]) / 3
    is_near = play.survey.within(unit, enemy, 3)
    moved = ground(enemy) - ground(unit)
    return melee_gain(play, unit, enemy) + silenced + (max(0, moved) if is_near else moved) * 0.7


def charge_worth(play: Play, unit: Unit) -> float:
    chances = ((charge.chance_of(play.survey.gap(unit, e)), e) for e in charge.in_reach(play, unit))
    return max((chance * max(0, _gain(play, unit, enemy)) for chance, enemy in chances), default=0)


def closings(question: Question) -> Iterator[Suggestion]:
    """Each of the `CLOSING` moves on offer, as the referee proposes it. A pile-in is always worth making."""
    moves = [offer for offer in question.offers.values() if isinstance(offer, Manoeuvre)]
    for offer in moves:
        reason = f"It closes with {offer.target}." if offer.target else "It gains ground."
        yield Suggestion(offer.answer_for(offer.usual), reason)
    if PASS in question.offers and moves[0].kind != "pile-in":
        yield Suggestion(Answer(PASS), "It is better off where it is.")


def close_with(play: Play, question: Question, unit: Unit) -> Suggestion:
    """A charge, a surge, a pile-in or a consolidation."""

    def worth(offer: Manoeuvre) -> float:
        if not offer.target:
            return 1.0
        gain = _gain(play, unit, offer.target) - 5 * offer.id.count("+")
        # A unit that consolidates into a new fight does not strike first, if at all.
        return gain - max(0, melee_gain(play, offer.target, unit)) if offer.kind == "consolidate" else gain

    moves = [offer for offer in question.offers.values() if isinstance(offer, Manoeuvre)]
    best = max(moves, key=worth, default=None)
    if best and (best.kind == "pile-in" or worth(best) > 0 or PASS not in question.offers):
        reason = f"It should get the better of {best.target}." if best.target else "It gains ground."
        return Suggestion(best.answer_for(best.usual), reason)
    return Suggestion(Answer(PASS), "It would lose more than it gained.")
