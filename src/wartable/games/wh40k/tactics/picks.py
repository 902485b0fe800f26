"""Which unit is picked: to ride, to wait in reserves, to go next, or for a rule."""

from collections.abc import Callable
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k.abilities.holding import all_have
from wartable.games.wh40k.picking import Picked
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics import ground, places, targets
from wartable.games.wh40k.tactics.exchanges import left_of, prize
from wartable.games.wh40k.tactics.worth import melee_worth

# A unit is kept back only if it is slower than this, or cheap enough to be sent on errands.
SLOW, CHEAP = 6, 90
MOST_IN_RESERVE: Final = 2


def _reach(play: Play, unit: Unit) -> int:
    weapons = (weapon for model in play.models(unit) for weapon in play.miniature(model).weapons)
    return max((profile.range for weapon in weapons for profile in weapon.profiles), default=0)


def _passenger(play: Play, unit: Unit) -> float:
    """The dearest unit that needs to get close."""
    return play.points(unit) / (2 if _reach(play, unit) > 24 or all_have(play, unit, "deep-strike") else 1)


def _reserve(play: Play, unit: Unit) -> float:
    strikers = [
        each
        for each in play.units(unit.seat)
        if all_have(play, each, "deep-strike")
        and not play.is_a(each, "TRANSPORT")
        and (ground.pace(play, each) < SLOW or play.points(each) <= CHEAP)
    ]
    return float(unit in sorted(strikers, key=play.points, reverse=True)[:MOST_IN_RESERVE])


def _halved(play: Play, unit: Unit) -> float:
    """A leader does most for a whole squad."""
    return float(not play.is_attached(unit))


def _deployer(play: Play, unit: Unit) -> float:
    """Infiltrators claim ground early, and the dearest units wait to see the enemy's."""
    return (2 if all_have(play, unit, "infiltrators") else 0) + 1 / (1 + play.points(unit))


def _mover(play: Play, unit: Unit) -> float:
    """Passengers get out before their transport moves, or else wait to see where it stops."""
    if unit.place == "embarked":
        return 3 if places.wants_out(play, unit) else 0.2
    if unit.place == "reserves":
        return 0.1
    # One that a rule lures waits to see where its friends have gone.
    return 0.5 if ground.lures_of(play, unit) else 1 + 1 / (1 + play.points(unit))


def _fighter(play: Play, unit: Unit) -> float:
    """The one with most at stake in striking first."""
    foes = play.survey.foes(unit)
    waiting = (
        min(melee_worth(play, unit, f), melee_worth(play, f, unit)) for f in foes if not f.has("fought")
    )
    return 1 + max(waiting, default=0)


def _for_a_rule(play: Play, seat: int, unit: Unit) -> float:
    if unit.seat == seat:
        return 1 + left_of(play, unit)
    wounds = sum(model.wounds for model in play.living(unit))
    return 1 + (left_of(play, unit) + prize(play, seat, unit)) / max(wounds, 3)


_RANKS: Final[dict[str, tuple[Callable[[Play, Unit], float], str]]] = {
    "transports": (_passenger, "It needs to get close."),
    "strategic-reserves": (_reserve, "It can arrive where it is needed."),
    "splitting": (_halved, "Two small units can hold more ground."),
    "redeploying": (lambda play, unit: 0, ""),
    "deployment": (_deployer, "The dearer units wait to see the enemy's."),
    "movement-phase": (_mover, "The cheaper units go first, and the rest then choose."),
    "shooting-phase": (lambda play, unit: 1 + play.points(unit), "The dearest units go first."),
    "charge": (lambda play, unit: targets.charge_worth(play, unit) - 1, "It should gain by a charge."),
    "fight-order": (_fighter, "It has most to gain by striking first."),
    "consolidation": (_fighter, "It has most to gain by striking first."),
}


def pick(play: Play, question: Question) -> Suggestion:
    """A unit that ranks at 0 or less is picked only if one must be."""
    ask = question.ask
    rank, reason = _RANKS.get(ask.rule) or (
        lambda play, unit: _for_a_rule(play, ask.seat, unit),
        "It makes the most difference there.",
    )
    ranked = [
        (rank(play, each.unit), each.id) for each in question.offers.values() if isinstance(each, Picked)
    ]
    worth, id = max(ranked, key=lambda each: each[0])
    if worth <= 0 and PASS in question.offers:
        return Suggestion(Answer(PASS), "None of them would gain by it.")
    return Suggestion(Answer(id), reason)
