"""Where a unit moves to, or comes aboard."""

from collections.abc import Iterator
from itertools import product
from typing import Final

import numpy as np

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k import objectives
from wartable.games.wh40k.boarding.ship import ship
from wartable.games.wh40k.boarding.tactics.routes import doorsteps
from wartable.games.wh40k.boarding.tactics.weighing import bodies_of, guess, judge
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.ground import pace
from wartable.games.wh40k.tactics.places import MEAN_ADVANCE, MOST_OPENINGS, Spot
from wartable.games.wh40k.tactics.worth import melee_worth
from wartable.table import Body, Point, distance

GRID: Final = 1.5
MOST_TRIES: Final = 4
INERTIA: Final = 0.3  # a move must be better by this than staying


def _within(play: Play, unit: Unit, reach: float) -> list[Point]:
    """Places worth a look that one of its models can walk to."""
    deck, starts = ship(play), [body.at for body in bodies_of(play, unit)]
    xs, ys = (np.arange(GRID / 2, side, GRID).tolist() for side in play.layout.size)
    points = [*(site.at for site in play.layout.sites), *doorsteps(deck.closed), *product(xs, ys)]
    points = [at for at in points if any(distance(at, start) <= reach + 0.5 for start in starts)]
    away = deck.ways(starts, points).min(axis=0)
    return [at for at, inches in zip(points, away, strict=True) if inches <= reach + 0.5]


def _guesses(play: Play, unit: Unit, points: list[Point], attacks: bool) -> list[tuple[float, Point]]:
    """The best first."""
    first = bodies_of(play, unit)[0]
    worths = guess(play, unit, [first.moved(at) for at in points], attacks).tolist() if points else []
    return sorted(zip(worths, points, strict=True), key=lambda each: -each[0])


def _best_spot(play: Play, offer: Manoeuvre, attacks: bool) -> Spot | None:
    unit, formation = offer.unit, offer.formation
    if formation.is_set_up:
        points = list(formation.open_points(GRID))
        points = points[:: len(points) // MOST_OPENINGS + 1]
    else:
        points = _within(play, unit, min(each.reach for each in formation.movers))
    tried: list[Point] = []
    spots = []
    for _, goal in _guesses(play, unit, points, attacks):
        if all(distance(goal, other) > GRID for other in tried):
            tried.append(goal)
            if bodies := offer.toward(goal):
                spots.append(Spot(judge(play, unit, bodies, attacks), goal, bodies))
        if len(tried) == MOST_TRIES:
            break
    if not spots and (bodies := offer.usual):
        spots.append(Spot(judge(play, unit, bodies, attacks), bodies[0].at, bodies))
    return max(spots, key=lambda spot: spot.worth, default=None)


def _reason(play: Play, bodies: list[Body]) -> str:
    deck = ship(play)
    for site in play.layout.sites:
        if any(deck.in_range(body, site) for body in bodies):
            return f"It stands on {site.name}."
    for hatchway in deck.closed:
        if any(deck.is_by(body, hatchway) for body in bodies):
            return f"From there it can open {hatchway.name}, or hold it shut."
    return "It balances the markers and targets in reach against the risk."


def _should_advance(play: Play, unit: Unit) -> bool:
    def best(reach: float, attacks: bool) -> float:
        return max(
            (worth for worth, _ in _guesses(play, unit, _within(play, unit, reach), attacks)), default=0
        )

    step = pace(play, unit)
    return best(step + MEAN_ADVANCE - 1, False) > best(step, True) + 2 * INERTIA


def _is_losing(play: Play, unit: Unit) -> bool:
    foes = play.survey.foes(unit)
    dealt = max(melee_worth(play, unit, foe) for foe in foes)
    return (
        not objectives.sites_of(play, unit)
        and sum(melee_worth(play, foe, unit) for foe in foes) > 1.5 * dealt
    )


def _ways(play: Play, question: Question, unit: Unit) -> Iterator[tuple[float, Suggestion]]:
    is_own_move = (play.state.phase, play.state.active) == ("movement", unit.seat)
    attacks = is_own_move and not unit.has("advanced")
    for offer in question.offers.values():
        if isinstance(offer, Manoeuvre):
            is_retreat = offer.kind == "fall-back"  # by now it has chosen to
            if (spot := _best_spot(play, offer, attacks and not is_retreat)) and spot.bodies:
                answer = offer.answer_for(spot.bodies, spot.goal)
                yield np.inf if is_retreat else spot.worth, Suggestion(answer, _reason(play, spot.bodies))
    if PASS in question.offers and unit.place == "table":
        worth = judge(play, unit, bodies_of(play, unit), attacks) + INERTIA
        yield worth, Suggestion(Answer(PASS), "It is well placed.")


def move(play: Play, question: Question, unit: Unit) -> Suggestion:
    if "retreat" in question.offers and _is_losing(play, unit):
        return Suggestion(Answer("retreat"), "It is losing this fight.")
    if question.offers.keys() >= {"normal", "advance"} and _should_advance(play, unit):
        return Suggestion(Answer("advance"), "It has further to go than anything to shoot.")
    ways = list(_ways(play, question, unit))
    return max(ways, key=lambda way: way[0])[1] if ways else Suggestion(Answer(PASS), "It has nowhere to go.")
