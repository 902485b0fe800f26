"""Where units start or arrive, whom Characters join, and what is named for an objective."""

from random import Random
from typing import Final

import numpy as np

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.damocles.actions import Pick
from wartable.games.damocles.scenarios.treasure import Convoy
from wartable.games.damocles.setting_down import SetDown
from wartable.games.damocles.setup.goals import Name
from wartable.games.damocles.sites import AREAS, POSITIONS, Site
from wartable.games.damocles.tactics.judge import Judge
from wartable.games.damocles.terms import DEFENDER
from wartable.games.damocles.zones import away_from
from wartable.table import Point, Pose, bearing, distance

WING_SPEED: Final = 8


def place(judge: Judge, question: Question, random: Random) -> Suggestion:
    offers = [offer for offer in question.offers.values() if isinstance(offer, SetDown)]
    offer = max(offers, key=lambda offer: _precedence(judge, offer))
    for site, reason in _garrisons(judge, offer):
        if not offer.why_not(pose := offer.pose(site.at)):
            return Suggestion(offer.complete(Answer(offer.id, pose=pose)), reason)
    places, reason = _open_ground(judge, offer, random)
    for at in places:
        if not offer.why_not(pose := _pose(judge, offer, at)):
            return Suggestion(offer.complete(Answer(offer.id, pose=pose)), reason)
    return Suggestion(offer.complete(Answer(offer.id)), "It is the only room left.")


def _precedence(judge: Judge, offer: SetDown) -> tuple[float, ...]:
    """The front goes down before the rear, and big bases while there is room."""
    play, troop = judge.play, judge.troop(offer.unit)
    if isinstance(play.hook, Convoy) and judge.seat == DEFENDER and not play.state.treasure:
        return (min(troop.kit.move, play.hook.carrier_move), troop.points)
    return (troop.bounty >= 2, not troop.kit.is_artillery, offer.unit.body.radius, troop.points)


def _garrisons(judge: Judge, offer: SetDown) -> list[tuple[Site, str]]:
    play, troop = judge.play, judge.troop(offer.unit)
    positions = [site for site in play.state.sites if site.kind in POSITIONS]
    posts = [
        (site, f"{site} must be held.")
        for site in positions
        if site.role == "objective" and not troop.kit.is_artillery
    ]
    if (troop.kit.is_shooter or judge.holds) and not isinstance(play.hook, Convoy):
        # A shooter stays only where the enemy will come within range.
        reach = float("inf") if judge.holds else troop.kit.range + 8 * play.scale
        useful = (s for s in positions if away_from(play.zones[1 - judge.seat], s.at) - s.radius <= reach)
        best = sorted(useful, key=lambda site: -play.ground(site).shots - play.ground(site).melee)
        if troop.kit.is_shooter or troop.kit.move < WING_SPEED * play.scale:
            posts += ((site, f"{site} shelters it.") for site in best if not site.role)
    return posts


def _open_ground(judge: Judge, offer: SetDown, random: Random) -> tuple[list[Point], str]:
    play, troop = judge.play, judge.troop(offer.unit)
    if not offer.open_ground:
        return [], ""
    spots, (middle, _) = np.array(offer.open_ground), play.table.centre
    x, y = spots[:, 0], spots[:, 1]
    if (play.state.phase == "deployment" and not play.terms.surprise) or not judge.enemies:
        boxes = play.zones[1 - judge.seat]
        away = np.min([np.maximum(box.top - y, y - box.bottom) for box in boxes], axis=0)
    else:
        away = np.min([np.hypot(x - e.at[0], y - e.at[1]) - e.radius for e in judge.enemies], axis=0)
    if troop.bounty >= 2:
        cost, reason = -away, "It must be kept from the enemy."
    elif troop.kit.is_artillery:
        cost, reason = np.abs(away - troop.kit.range * 0.8), "Artillery stands back, within its range."
    elif troop.kit.move >= WING_SPEED * play.scale:
        wing = random.choice((-1, 1)) * min(middle, 4 + 1.2 * len(play.army(judge.seat)) * play.scale)
        cost, reason = 3 * away + np.abs(x - middle - wing), "Fast units take a wing."
    else:
        cost, reason = (
            2 * away + np.abs(x - middle + random.uniform(-3, 3)),
            "It takes its place in the line.",
        )
    if isinstance(play.hook, Convoy):
        cost, reason = _convoy_cost(judge, x, y, away), "The treasure goes to the right-hand edge."
    for site in play.state.sites:
        span = site.radius + troop.radius
        if site.kind in AREAS:
            cost = cost + 12 * (np.hypot(x - site.x, y - site.y) < span)
        else:
            before = (site.y - y) * np.sign(play.table.centre[1] - y)
            cost = cost + 6 * ((np.abs(x - site.x) < 0.8 * span) & (before > 0) & (before < span + 4))
    return [offer.open_ground[n] for n in np.argsort(cost, kind="stable")], reason


def _convoy_cost(judge: Judge, x: np.ndarray, y: np.ndarray, away: np.ndarray) -> np.ndarray:
    """The escort goes ahead of the carrier, and the attackers wait along its road."""
    table = judge.play.table
    if judge.seat == DEFENDER:
        return np.asarray(np.abs(y - table.centre[1]) + 0.3 * np.abs(x - table.right / 4))
    return np.asarray(3 * np.abs(y - table.centre[1]) + np.abs(x - table.right / 3))


def _pose(judge: Judge, offer: SetDown, at: Point) -> Pose:
    if judge.play.state.phase == "deployment" or not judge.enemies:
        return offer.pose(at)
    return Pose(*at, bearing(at, min((e.at for e in judge.enemies), key=lambda there: distance(at, there))))


def squad_to_join(judge: Judge, question: Question) -> Suggestion:
    def appeal(pick: Pick) -> tuple[int, float]:
        return -len(judge.play.characters(pick.unit)), pick.unit.points

    picks = (offer for offer in question.offers.values() if isinstance(offer, Pick))
    return Suggestion(Answer(max(picks, key=appeal).id), "It is the strongest squad with room.")


def floor_to_take(judge: Judge, question: Question) -> Suggestion:
    return Suggestion(Answer(next(iter(question.offers))), "The lowest floor keeps the enemy out.")


def name_target(judge: Judge, question: Question) -> Suggestion:
    play = judge.play

    def effort(name: Name) -> float:
        if not name.goal.target:
            return 0.0
        if name.goal.objective == "strategic-position":
            return away_from(play.zones[judge.seat], play.site(name.goal.target).at)
        unit = play.unit(name.goal.target)
        troop, profile = judge.troop(unit), play.profile(unit)
        shy = troop.kit.is_shooter + profile.is_character
        return unit.wounds * max(profile.dodge, profile.toughness) * (1 + 2 * shy)

    names = (offer for offer in question.offers.values() if isinstance(offer, Name))
    return Suggestion(Answer(min(names, key=effort).id), "It is the easiest to get at.")
