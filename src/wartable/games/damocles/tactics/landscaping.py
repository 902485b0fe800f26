"""Buying and placing terrain, so that it helps its owner and leaves room to manoeuvre."""

from collections import Counter
from random import Random
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.damocles.setup.pieces import Build
from wartable.games.damocles.sites import AREAS, BLOCKERS, BUILDINGS, ELEMENTS
from wartable.games.damocles.situation import at_home
from wartable.games.damocles.tactics.judge import Judge
from wartable.games.damocles.zones import away_from
from wartable.table import Pose, distance

LANE: Final = 6  # a tray of two groups passes through this
TRIES: Final = 60
# How often each kind is bought, by a defender and by an attacker.
_TASTES: Final = {
    "defensive": {
        "fortified-cover": 3,
        "heavy-cover": 4,
        "basic-cover": 2,
        "steep-hill": 2,
        "dangerous-area": 1,
        "rough-area": 1,
    },
    "offensive": {
        "light-cover": 1,
        "heavy-cover": 2,
        "steep-hill": 2,
        "smooth-hill": 1,
        "rough-area": 2,
        "dangerous-area": 1,
    },
}


def buy(judge: Judge, question: Question, random: Random) -> Suggestion:
    offers = question.offers
    if builds := [offer for offer in offers.values() if isinstance(offer, Build)]:
        if "reroll" in offers and builds[0].kind in BLOCKERS:
            return Suggestion(Answer("reroll"), "A Position would be more use.")
        return _build(judge, builds, random)
    tastes = _TASTES.get(question.ask.rule, {})
    if kinds := [kind for kind in tastes if f"kind:{kind}" in offers]:
        (kind,) = random.choices(kinds, [tastes[kind] for kind in kinds])
        return Suggestion(Answer(f"kind:{kind}"), "It suits your side's part in this battle.")
    return Suggestion(Answer(next(iter(offers))), "It is what your points will buy.")


def _build(judge: Judge, builds: list[Build], random: Random) -> Suggestion:
    # Two Rooms take a squad of two groups, and leave fewer pieces to get in the way.
    roomy = len(builds) > 1 and random.random() < _large_share(judge, builds[0])
    build, table = builds[roomy], judge.play.table
    poses = (Pose(random.uniform(0, table.right), random.uniform(0, table.bottom)) for _ in range(TRIES * 5))
    legal = [pose for pose, _ in zip((p for p in poses if not build.why_not(p)), range(TRIES), strict=False)]
    pose = min(legal, key=lambda pose: _drawbacks(judge, build, pose), default=None)
    reason = "It hampers the enemy there." if build.kind in AREAS else "Your units can reach it first there."
    return Suggestion(build.complete(Answer(build.id, pose=pose)), reason)


def _large_share(judge: Judge, build: Build) -> float:
    if build.kind in AREAS or build.kind in BLOCKERS:
        return 0.25 * (judge.play.setup.size - 1)
    return 1.0 if build.method in _TASTES else 0.5


def _drawbacks(judge: Judge, build: Build, pose: Pose) -> float:
    play, site, scale = judge.play, build.site(pose), judge.play.scale
    own, theirs = (away_from(play.zones[seat], site.at) for seat in (judge.seat, 1 - judge.seat))
    front = min(away_from(play.zones[1 - judge.seat], box.centre) for box in play.zones[judge.seat])
    if site.role:
        cost = 3 * own
    elif build.kind in AREAS or build.kind in BLOCKERS:
        cost = abs(own - (7 * scale if build.method == "defensive" else theirs)) / 2 + 20 * (not own)
    else:
        # At the front of its own zone, or just before it.
        cost = abs(theirs - front + (7 if build.method == "defensive" else 12) * scale) / 2 + 20 * (
            not theirs
        )
    for other in play.state.sites:
        gap = distance(site.at, other.at) - site.radius - other.radius
        solid = site.kind not in AREAS and other.kind not in AREAS
        cost += max(0.0, LANE * scale - gap) * (2.0 if solid else 1.5)
    return cost + 4 * (build.cost(pose) > build.base_cost)


def fit_out(judge: Judge, question: Question) -> Suggestion:
    play, offers, site = judge.play, question.offers, judge.play.state.sites[-1]
    army = play.army(judge.seat)
    shooters = sum(judge.troop(unit).kit.is_shooter for unit in army)
    if "room" in offers and site.kind in BUILDINGS and sum(site.rooms[1:]) < site.rooms[0] and shooters:
        return Suggestion(Answer("room"), "Shooters upstairs have the high ground, and cannot be charged.")
    if "raise" in offers and (site.role or play.state.scenery[judge.seat] <= site.rooms[0]):
        return Suggestion(Answer("raise"), "High ground helps those who hold it.")
    homes = Counter(element for unit in army for element in ELEMENTS if at_home(play, unit, element))
    if homes and (id := f"element:{homes.most_common(1)[0][0]}") in offers:
        return Suggestion(Answer(id), "Some of your units have an affinity with it.")
    return Suggestion(Answer(PASS), "It will do as it is.")
