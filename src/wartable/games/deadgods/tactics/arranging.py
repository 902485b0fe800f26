"""Setting up: terrain, relics, sides and deployment."""

from itertools import islice
from random import Random

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.deployment import Deploy, TakeSide
from wartable.games.deadgods.homes import SMALL_TABLE
from wartable.games.deadgods.laying_out import PlaceTerrain
from wartable.games.deadgods.play import Play
from wartable.table import Pose, distance

ELBOW_ROOM = 1.5


def suggest(play: Play, question: Question, random: Random) -> Suggestion:
    offers = list(question.offers.values())
    if deployments := [offer for offer in offers if isinstance(offer, Deploy)]:
        return _deploy(play, max(deployments, key=lambda offer: offer.model.member.leader), random)
    if sides := [offer for offer in offers if isinstance(offer, TakeSide)]:
        nearest = min(
            sides, key=lambda side: sum(sorted(side.home.away(r.at) for r in play.state.relics)[:3])
        )
        return Suggestion(Answer(nearest.id), "This side is nearest to three of the relics.")
    if pieces := [offer for offer in offers if isinstance(offer, PlaceTerrain)]:
        enough = len(play.state.terrain) >= (8 if play.setup.size == SMALL_TABLE else 14)
        if enough and PASS in question.offers:
            return Suggestion(Answer(PASS), "The table has enough terrain.")
        return _terrain(random.choice(pieces), random)
    return Suggestion(
        offers[0].sample(random), "Sides are not chosen yet, so one place is as good as another."
    )


def _terrain(offer: PlaceTerrain, random: Random) -> Suggestion:
    size = offer.play.setup.size
    inland = (spot for spot in offer.spots() if all(6 <= n <= size - 6 for n in (spot.x, spot.y)))
    turned = (Pose(spot.x, spot.y, 15 * random.randrange(24)) for spot in islice(inland, 30))
    pose = next((pose for pose in turned if not offer.why_not(pose)), None)
    return Suggestion(offer.complete(Answer(offer.id, pose=pose)), "It fills the most open ground.")


def _deploy(play: Play, offer: Deploy, random: Random) -> Suggestion:
    friends, home = play.friends(offer.model), offer.home
    leader = next((friend.at for friend in friends if friend.member.leader), None)
    sway = 1.0 if home.corner else 5.0
    aim = (home.centre[0] + random.uniform(-sway, sway), home.centre[1] + random.uniform(-sway, sway))

    def drawback(pose: Pose) -> float:
        at = (pose.x, pose.y)
        if leader is None:
            return distance(at, aim)
        crowding = sum(max(0.0, ELBOW_ROOM - distance(at, friend.at)) for friend in friends)
        apart = distance(at, leader)
        return 3 * crowding + 0.3 * apart + 5 * (apart > 5) - home.depth_of(at)

    near = (pose for pose in offer.spots() if leader is None or distance((pose.x, pose.y), leader) < 6)
    pose = next((pose for pose in sorted(near, key=drawback) if not offer.why_not(pose)), None)
    reason = (
        "Forward, and near the Leader."
        if leader
        else "The Leader goes at the front, for the rest to gather round."
    )
    return Suggestion(offer.complete(Answer(offer.id, pose=pose)), reason)
