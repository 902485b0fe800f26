"""Where a unit moves to, or is set up."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np
from msgspec import Struct

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k.moves import Manoeuvre, middle
from wartable.games.wh40k.phases.move_types import manoeuvres
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics import exchanges, ground
from wartable.games.wh40k.tactics.worth import melee_worth
from wartable.table import Body, Point, along, distance, toward
from wartable.table.kernels import Floats

MEAN_ADVANCE: Final = 3.5
# A guess at a place ignores walls and crowds, so the best few are formed up and judged again.
MOST_TRIES: Final = 3
MOST_OPENINGS: Final = 60
# A move must be better by this than staying, so that units do not shuffle about.
INERTIA: Final = 2.0
HOLDING_FIRE: Final = 4.0  # and an advance by this, as its roll may be low
CLOSE: Final = 30.0
UNLIKE: Final = 4.5  # the inches between two places that are worth weighing apart
_ADVANCE: Final = Suggestion(Answer("advance"), "It has further to go than anything to shoot.")


class Spot(Struct, frozen=True):
    worth: float
    goal: Point
    bodies: list[Body] | None = None


def _spread(play: Play, unit: Unit) -> float:
    """About how far a gathered unit reaches from its middle."""
    bodies = [model.body for model in play.models(unit)]
    return float(1.1 * sum((body.radius + body.stretch / 2) ** 2 for body in bodies) ** 0.5)


def guess(play: Play, unit: Unit, points: list[Point], attacks: bool = True) -> Floats:
    """What it is worth to have the unit gathered round each point."""
    first = play.models(unit)[0].body
    bodies = [first.moved(point) for point in points]
    return _worth(play, unit, bodies, play.space.on_sites(bodies), _spread(play, unit), attacks)


def judge(play: Play, unit: Unit, formations: list[list[Body]], attacks: bool = True) -> list[float]:
    """The same, of each formation."""
    if unit.place != "table" and len(formations) > 1:
        # With nowhere to start from, its way to each objective is taken from the nearest of those judged.
        return [judge(play, unit, [bodies], attacks)[0] for bodies in formations]
    on_sites = np.array([play.space.on_sites(bodies).max(axis=0) for bodies in formations])
    centrals = [_central(bodies) for bodies in formations]
    found: list[float] = _worth(play, unit, centrals, on_sites, _spread(play, unit), attacks).tolist()
    return found


def _central(bodies: list[Body]) -> Body:
    x, y = (sum(each) / len(bodies) for each in zip(*(body.at for body in bodies), strict=True))
    return min(bodies, key=lambda body: distance(body.at, (x, y)))


def _worth(
    play: Play, unit: Unit, bodies: list[Body], on_sites: Floats, spread: float, attacks: bool
) -> Floats:
    points, start = (
        np.array([body.at for body in bodies]),
        middle(play, unit) if unit.place == "table" else None,
    )
    found: Floats = ground.worth_of(play, unit, points, on_sites, start, attacks) + exchanges.worth_of(
        play, unit, bodies, spread, attacks
    )
    return found


def within(play: Play, unit: Unit, here: Point, reach: float) -> list[Point]:
    """Places worth a look that are no further than this."""
    space, spread = play.space, _spread(play, unit)
    lures = [site.at for site in play.layout.sites]
    lures += (errand.point for errand in ground.errands_of(play, unit))
    enemies = sorted(
        (middle(play, e) for e in play.on_table(1 - unit.seat)), key=lambda at: distance(at, here)
    )
    lures += (toward(at, here, min(distance(at, here), spread + 4)) for at in enemies[:3])
    points = [toward(here, lure, min(reach, distance(here, lure))) for lure in lures]
    points += (along(here, angle, reach) for angle in range(0, 360, 30))
    points += (along(here, angle, reach / 2) for angle in range(15, 360, 60))
    clamped = (
        (
            round(min(max(x, spread), space.width - spread), 1),
            round(min(max(y, spread), space.depth - spread), 1),
        )
        for x, y in points
    )
    return list(dict.fromkeys(clamped))


def _points(play: Play, offer: Manoeuvre) -> list[Point]:
    unit, formation = offer.unit, offer.formation
    if formation.is_set_up:
        points = list(formation.open_points(2.0)) or list(offer.goals())
        return points[:: len(points) // MOST_OPENINGS + 1]
    return within(play, unit, middle(play, unit), min(each.reach for each in formation.movers))


def best_spot(play: Play, offer: Manoeuvre, attacks: bool = True) -> Spot | None:
    unit, points = offer.unit, _points(play, offer)
    likeliest = (
        np.argsort(-guess(play, unit, points, attacks), kind="stable")[: 2 * MOST_TRIES] if points else ()
    )
    formed = ((points[n], bodies) for n in likeliest if (bodies := offer.toward(points[n])))
    if not (tried := list(islice(formed, MOST_TRIES))):
        if not offer.usual:
            return None
        tried = [(offer.usual[0].at, offer.usual)]
    worths = judge(play, unit, [bodies for _, bodies in tried], attacks)
    return Spot(max(worths), *tried[worths.index(max(worths))])


def _reason(play: Play, unit: Unit, bodies: list[Body]) -> str:
    for site in play.layout.sites:
        if any(play.space.in_range(body, site) for body in bodies):
            return f"It stands on {site.name}."
    if any(play.space.areas_of(body) for body in bodies):
        return "It gains ground, and has cover."
    return "It balances the ground and targets in reach against the risk."


def _go(play: Play, offer: Manoeuvre, spot: Spot) -> Suggestion:
    assert spot.bodies
    return Suggestion(offer.answer_for(spot.bodies, spot.goal), _reason(play, offer.unit, spot.bodies))


def _staying(play: Play, unit: Unit, attacks: bool = True) -> float:
    return judge(play, unit, [[model.body for model in play.models(unit)]], attacks)[0]


def _ways(play: Play, question: Question, unit: Unit) -> Iterator[tuple[float, Suggestion]]:
    attacks = not unit.has("advanced") and play.state.round > 0
    for offer in question.offers.values():
        if isinstance(offer, Manoeuvre) and (offer.id == offer.kind or offer.formation.is_set_up):
            is_retreat = offer.kind == "fall-back"
            if spot := best_spot(play, offer, attacks and not is_retreat):
                # By now it has chosen to fall back.
                yield np.inf if is_retreat else spot.worth, _go(play, offer, spot)
        elif offer.id == "advance":
            points = within(play, unit, middle(play, unit), ground.pace(play, unit) + MEAN_ADVANCE - 1)
            yield float(guess(play, unit, points, False).max()) - HOLDING_FIRE, _ADVANCE
    if PASS in question.offers and unit.place == "table":
        yield _staying(play, unit, attacks) + INERTIA, Suggestion(Answer(PASS), "It is well placed.")


def choices(play: Play, question: Question, unit: Unit) -> Iterator[Suggestion]:
    """Each way to move at its best, and then other places well apart, if they are close to the best."""
    ranked = sorted(_ways(play, question, unit), key=lambda way: -way[0])
    ways = [way for worth, way in ranked if worth >= ranked[0][0] - CLOSE]
    yield from ways
    if "retreat" in question.offers:
        yield Suggestion(Answer("retreat"), "It gets out of the fight.")
    taken = {way.answer.option for way in ways}
    offer = next((o for o in question.offers.values() if isinstance(o, Manoeuvre) and o.id in taken), None)
    if not offer or not (points := _points(play, offer)):
        return
    ends = [(way.answer.models[0].x, way.answer.models[0].y) for way in ways if way.answer.models]
    worths = guess(play, unit, points, not unit.has("advanced"))
    for n in np.argsort(-worths, kind="stable")[: np.sum(worths >= worths.max() - CLOSE)]:
        if all(distance(points[n], end) > UNLIKE for end in ends) and (bodies := offer.toward(points[n])):
            ends.append(points[n])
            yield _go(play, offer, Spot(0.0, points[n], bodies))


def _falls_back(play: Play, unit: Unit) -> bool:
    """Out of a fight that it is losing, unless it is holding an objective by being there."""
    foes = play.survey.foes(unit)
    dealt = max(melee_worth(play, unit, foe) for foe in foes)
    taken = sum(melee_worth(play, foe, unit) for foe in foes)
    away = float(
        guess(play, unit, within(play, unit, middle(play, unit), ground.pace(play, unit)), False).max()
    )
    return away > _staying(play, unit, False) + 2 * dealt - 1.5 * taken + 10


def wants_out(play: Play, unit: Unit) -> bool:
    """Whether passengers would do better on foot than riding on."""
    if play.state.round > 2:
        return True
    transport = play.unit(unit.transport)
    reach = 3 + (0 if transport.has("moved") else ground.pace(play, unit))
    best = float(guess(play, unit, within(play, unit, middle(play, transport), reach)).max())
    if not transport.has("picked") and play.state.round < 2:
        ride = ground.pace(play, transport) + 3
        best -= float(guess(play, unit, within(play, unit, middle(play, transport), ride), False).max()) / 2
    return best > exchanges.left_of(play, unit) * (0.35 if play.state.round < 2 else 0.15)


def move(play: Play, question: Question, unit: Unit) -> Suggestion:
    if "retreat" in question.offers and _falls_back(play, unit):
        return Suggestion(Answer("retreat"), "It is losing this fight.")
    may_ride_on = unit.place == "embarked" and PASS in question.offers
    if may_ride_on and ("combat" in question.offers or not wants_out(play, unit)):
        return Suggestion(Answer(PASS), "It is safer aboard, and gets further.")
    ways = sorted(_ways(play, question, unit), key=lambda way: -way[0])
    if len(ways) > 1 and ways[0][1] is _ADVANCE and _advancing(play, unit) <= ways[1][0]:
        return ways[1][1]
    return ways[0][1] if ways else Suggestion(Answer(PASS), "It has nowhere to go.")


def _advancing(play: Play, unit: Unit) -> float:
    """What a middling roll would really be worth, as the place that it guessed at may be blocked."""
    offer = next(manoeuvres(play, unit, "advance", int(MEAN_ADVANCE)), None)
    spot = best_spot(play, offer, False) if offer else None
    return spot.worth if spot else -np.inf
