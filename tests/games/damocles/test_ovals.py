"""Oval bases and the paths round them, on seeded tables, with shapely as the judge."""

from random import Random

import pytest
import shapely

from tests.games.damocles.arrange import Battle, unit
from wartable import Pose
from wartable.games.damocles.ground import crosses, engaged
from wartable.table import Body, ahead, clearance, distance

FUZZ = 0.03  # the table's tolerance, and shapely's circles being polygons
BASES = ((25, 25), (50, 50), (35, 60), (25, 70), (52, 90), (20, 150))


def outline(body):
    return shapely.LineString(body.spine).buffer(body.radius, 32)


def any_body(random):
    x, y, radius, stretch = (random.uniform(*span) for span in ((0, 8), (0, 8), (0.3, 2), (0, 3)))
    return Body(x, y, 0, radius, 0, random.uniform(0, 360), random.choice((0, stretch)))


def crowd(seed):
    """Two vehicles against three. Our first is to move, and nobody can react."""
    random = Random(seed)
    while True:
        units = [
            unit(
                *(random.uniform(16, 32), random.uniform(16, 32), random.uniform(0, 360)),
                category="vehicle",
                models=1,
                base=random.choice(BASES),
                move=9,
                bravery=30,
                weapons=(),
                now={"activated": True},
            )
            for _ in range(5)
        ]
        try:
            battle = Battle(units[:2], units[2:]).pick("a1")
        except AssertionError:  # two of them overlap
            continue
        if not engaged(battle.play, battle["a1"]):
            return battle, random


def swept(body, path):
    """An oval travels lengthways, so it needs a lane as wide as itself."""
    return shapely.LineString([body.at, *path]).buffer(body.radius, 32)


def overlap(a, b):
    return a.buffer(-FUZZ).intersects(b)


def test_the_clearance_of_two_bases_is_the_distance_between_their_outlines():
    random = Random(1)
    for a, b in ((any_body(random), any_body(random)) for _ in range(300)):
        assert max(0, clearance(a, b)) == pytest.approx(outline(a).distance(outline(b)), abs=0.005)
        assert clearance(a, b) == pytest.approx(clearance(b, a))


def test_a_line_crosses_a_base_if_it_meets_its_outline():
    random = Random(2)
    for body, start, end in (
        (any_body(random), any_body(random).at, any_body(random).at) for _ in range(500)
    ):
        line, shape = shapely.LineString([start, end]), outline(body)
        if overlap(shape, line) or shape.distance(line) > FUZZ:
            assert crosses(body, start, end) == overlap(shape, line)


@pytest.mark.parametrize("seed", range(20))
def test_a_drag_that_is_accepted_is_within_m_crosses_nobody_and_keeps_clear_of_enemies(seed):
    battle, random = crowd(seed)
    start, offer = battle["a1"].body, battle.match.view().question.offers["move"]
    drags = (
        offer.fit(Pose(random.uniform(12, 36), random.uniform(12, 36), random.uniform(0, 360)), ())
        for _ in range(8)
    )
    answers = [answer for answer in drags if not battle.match.view().check(answer)]
    assert answers
    for answer in answers:
        covered = swept(start, answer.path) | outline(start.moved(answer.path[-1], answer.facing))
        assert shapely.LineString([start.at, *answer.path]).length <= 9 + FUZZ
        assert not overlap(covered, outline(battle["a2"].body))
        assert min(covered.distance(outline(enemy.body)) for enemy in battle.play.army(1)) > 1 - FUZZ


@pytest.mark.parametrize("seed", range(30))
def test_a_charge_ends_in_contact_facing_its_target_and_is_offered_whenever_the_way_is_plainly_open(seed):
    battle, _ = crowd(seed)
    start = battle["a1"].body
    for target in battle.play.army(1):
        others = [outline(u.body) for u in battle.state.units if u.id not in ("a1", target.id)]
        if not (offer := battle.match.view().question.offers.get(f"charge:{target.id}")):
            near = distance(start.at, target.at) <= 11 and ahead(start, target.at) > 0
            assert (
                not near
                or min(swept(start, [target.at]).distance(other) for other in others) < 1 + start.stretch
            )
            continue
        path, end = offer.route.path, start.moved(offer.route.path[-1], offer.route.facing)
        assert outline(end).distance(outline(target.body)) < FUZZ
        assert ahead(end, target.at) == pytest.approx(distance(end.at, target.at))
        assert shapely.LineString([start.at, *path]).length <= 11 + FUZZ
        assert not any(overlap(swept(start, path) | outline(end), o) for o in (*others, outline(target.body)))
