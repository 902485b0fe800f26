"""A sensible answer to each question that missions ask."""

from collections.abc import Callable
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.flow import ROLL_FOR_ME
from wartable.engine.question import Question
from wartable.games.wh40k.abilities.announcing import cp_allowed
from wartable.games.wh40k.abilities.holding import move_of
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.missions.cards import KEEP, REDRAW
from wartable.games.wh40k.missions.choosing import TACTICAL
from wartable.games.wh40k.missions.clauses import total
from wartable.games.wh40k.missions.errands import errands
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.scoring import earned, room
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.table import Point, distance

STRETCH: Final = 4  # about what an advance adds to a move
GUN_RANGE: Final = 24
SPARE_CP: Final = 3
# Those whose primaries ask least of an army come first.
DISPOSITIONS: Final = ("take-and-hold", "purge-the-foe", "priority-assets", "disruption", "reconnaissance")


def _say(option: str, reason: str) -> Suggestion:
    return Suggestion(Answer(option), reason)


def _is_in_reach(play: Play, seat: int, card: str) -> bool:
    """Whether one good turn could score it."""

    def reachable(point: Point, radius: float, only: str = "") -> bool:
        units = (unit for unit in play.on_table(seat) if only in ("", unit.id))
        return any(distance(middle(play, unit), point) <= _pace(play, unit) + radius for unit in units)

    sites = [site.id for site in play.layout.sites if reachable(site.at, STRETCH)]
    hope = Reckoning.of(play, seat).if_held(sites, seat)
    for enemy in play.on_table(1 - seat):
        if play.survey.near(enemy, GUN_RANGE, seat):
            hope = hope.if_destroyed(enemy)
    run = (e.vp for e in errands(play, seat) if e.rule == card and reachable(e.point, e.radius, e.unit))
    clauses = SECONDARIES[card].tactical
    return total(clauses, hope) > 0 or sum(run) >= min(clause.vp for clause in clauses)


def _pace(play: Play, unit: Unit) -> int:
    return move_of(play, play.models(unit)[0]) + STRETCH


def _out_of_reach(play: Play, seat: int) -> str | None:
    return next((card for card in play.state.sides[seat].hand if not _is_in_reach(play, seat, card)), None)


def _redraw(play: Play, question: Question) -> Suggestion:
    if _is_in_reach(play, question.ask.seat, question.ask.rule):
        return _say(PASS, "It can be scored soon.")
    return _say(REDRAW, "It is out of reach for now.")


def _swap(play: Play, question: Question) -> Suggestion:
    seat = question.ask.seat
    can_pay = play.state.sides[seat].cp >= SPARE_CP or play.state.round == ROUNDS
    if can_pay and (card := _out_of_reach(play, seat)):
        return _say(card, f"{RULES[card].name} is out of reach, and you can spare the CP.")
    return _say(PASS, "No swap is worth the CP.")


def _discard(play: Play, question: Question) -> Suggestion:
    seat = question.ask.seat
    side = play.state.sides[seat]
    if question.ask.rule != "discarding-cards":
        return _say(PASS, "Discarding more gains nothing.")
    gains_cp = cp_allowed(play, side.seat) > 0
    if gains_cp and (card := _out_of_reach(play, seat)):
        return _say(card, f"{RULES[card].name} is out of reach, and discarding it gains 1 CP.")
    return _say(PASS, "Your cards may yet score.")


def _score(play: Play, question: Question) -> Suggestion:
    seat, card = question.ask.seat, question.ask.rule
    points = sum(points for _, points in earned(Reckoning.of(play, seat), card, "turn"))
    allowed = room(play, seat, card)
    if (
        card == "display-of-might"
        and play.state.active == seat
        and allowed > points
        and not play.state.is_last_turn
    ):
        return _say(KEEP, "It scores more at the end of the enemy's turn.")
    if play.state.round < ROUNDS and 2 * allowed < min(points, room(play, seat, card, this_round=False)):
        return _say(KEEP, "This round's cap would waste most of it.")
    return _say(PASS, "VP now are certain.")


def _disposition(play: Play, question: Question) -> Suggestion:
    own = play.setup.armies[question.ask.seat].disposition
    if own in question.offers:
        return _say(own, "It is the one on your list.")
    return _say(next(id for id in DISPOSITIONS if id in question.offers), "Its missions are the most direct.")


def _first(reason: str) -> Callable[[Play, Question], Suggestion]:
    return lambda play, question: _say(next(iter(question.offers)), reason)


_BY_WINDOW: Final[dict[str | None, Callable[[Play, Question], Suggestion]]] = {
    "redraw": _redraw,
    "swap": _swap,
    "discard": _discard,
    "scoring": _score,
    "proposals": _first("They are the nearest and likeliest."),
}
# These questions offer their best answer first.
_BY_RULE: Final[dict[str, Callable[[Play, Question], Suggestion]]] = {
    "force-disposition": _disposition,
    "secondary-missions": lambda play, question: _say(TACTICAL, "Two new cards a turn suit most armies."),
    "attacker-and-defender": lambda play, question: _say(
        "attack", "The enemy must show its first unit first."
    ),
    "home-made-layout": _first("It keeps the table fair."),
    "punishment": _first("It is the easiest to destroy."),
    "consecrate": _first("It scores from this turn on."),
    "locate-and-deny": _first("It is the nearest to your own side."),
    "sensor-sweep": _first("It is the furthest from your own side."),
    "a-tempting-target": _first("It is the hardest for them to take."),
    "beacon": _first("It is tough, and well forward."),
    "burden-of-trust": _first("It is the nearest."),
}


def advice(play: Play, question: Question) -> Suggestion | None:
    """None for a question that is not a mission's."""
    advise = _BY_WINDOW.get(question.ask.window) or _BY_RULE.get(question.ask.rule)
    return advise(play, question) if advise and ROLL_FOR_ME not in question.offers else None
