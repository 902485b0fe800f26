"""Setting up: terrain, relics, sides and deployment."""

from itertools import islice, repeat
from math import dist
from random import Random
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.question import Question
from wartable.games.deadgods.deployment import Deploy, TakeSide
from wartable.games.deadgods.laying_out import PlaceTerrain
from wartable.games.deadgods.play import Play
from wartable.table import Pose

ELBOW_ROOM: Final = 1.4
NEAR_LEADER: Final = 4.5
LEADERS_CHOICES: Final = 6
ENOUGH_TERRAIN: Final = {24: 8, 36: 14}


def suggest(play: Play, question: Question, random: Random) -> Suggestion:
    offers = list(question.offers.values())
    if deployments := [offer for offer in offers if isinstance(offer, Deploy)]:
        return _deploy(play, max(deployments, key=lambda offer: offer.model.member.leader), random)
    if sides := [offer for offer in offers if isinstance(offer, TakeSide)]:
        nearest = min(
            sides, key=lambda side: sum(sorted(side.home.away(r.at) for r in play.state.relics)[:3])
        )
        return Suggestion(Answer(nearest.id), "No side has a shorter way to three relics.")
    if pieces := [offer for offer in offers if isinstance(offer, PlaceTerrain)]:
        enough = len(play.state.terrain) >= ENOUGH_TERRAIN[play.setup.size]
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
    return Suggestion(offer.complete(Answer(offer.id, pose=pose)), "It fills some open ground.")


def _deploy(play: Play, offer: Deploy, random: Random) -> Suggestion:
    friends = play.friends(offer.model)
    leader = next((friend.at for friend in friends if friend.member.leader), None)
    # The spots come nearest to the middle of the table first.
    spots = (spot for spot in offer.spots() if not offer.why_not(spot))
    if leader is None:
        pose = random.choice(list(islice(spots, LEADERS_CHOICES)))
        return Suggestion(Answer(offer.id, pose=pose), "At the front, for the rest to gather round.")

    others = [friend.at for friend in friends]
    close = (spot for spot in offer.spots() if dist((spot.x, spot.y), leader) <= NEAR_LEADER)
    roomy = (spot for spot in close if min(map(dist, repeat((spot.x, spot.y)), others)) >= ELBOW_ROOM)
    if near := next((spot for spot in roomy if not offer.why_not(spot)), None):
        return Suggestion(
            Answer(offer.id, pose=near), "Well forward, and near enough for the Leader to help."
        )
    return Suggestion(offer.complete(Answer(offer.id)), "As near to the middle as there is room.")
