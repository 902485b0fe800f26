"""What is shown during a drag agrees with what then happens."""

from random import Random

import pytest
import shapely

from tests.games.deadgods.arrange import Table, box, duel, mire, model, platform, wall
from wartable import Answer


def cluttered():
    theirs = [model("Knight", 27, 18), model("Wytch", 23, 25), model("Peasant", 14, 10)]
    terrain = [
        wall(22, 3, 14, 18),
        wall(24, 0.75, 19, 23),
        mire(12, 15),
        box(16, 21, 20, 23, screens=True, height=2),
    ]
    return Table(model("Bowmaster"), theirs, terrain=terrain, relics=[(18, 15)]).activate()


def points(count):
    random = Random(1)
    return [(random.uniform(10, 26), random.uniform(10, 26)) for _ in range(count)]


def test_the_sight_lines_of_a_preview_are_the_shots_offered_after_the_move():
    table, seen = cluttered(), set()
    for point in points(60):
        answer, offer = table.drag("move", *point)
        shown = {m.points[1]: m.label for m in offer.preview(answer).marks if m.kind == "sight"}
        moved = Table.of(table.match.fork()).do("move", *answer.path)
        best = {}
        for shot in (o for o in moved.decision.options if o.rule in ("focused-shot", "full-fire")):
            best[moved[shot.target].at] = max(shot.chance, best.get(moved[shot.target].at, 0))
        assert shown == {at: f"{chance:.0%}" for at, chance in best.items()}
        seen.add(len(shown))
    assert len(seen) > 1


def test_the_reach_drawn_is_where_a_drag_arrives():
    table = cluttered()
    _, offer = table.drag("move", 18, 18)
    rings, verdicts = [shapely.Polygon(ring) for ring in offer.region()], set()
    for point in map(shapely.Point, points(200)):
        if min(ring.exterior.distance(point) for ring in rings) > 0.2:
            inside = sum(ring.contains(point) for ring in rings) % 2 == 1
            assert (table.drag("move", point.x, point.y)[0].path[-1] == (point.x, point.y)) == inside
            verdicts.add(inside)
    assert verdicts == {True, False}


def test_a_drag_beyond_the_move_stops_at_its_limit():
    answer, offer = Table().activate().drag("move", 30, 18)
    assert answer.path[-1] == pytest.approx((24, 18), abs=0.02)
    assert offer.preview(answer).labels[0].text == "6″ of 6″"


@pytest.mark.parametrize(("y", "touches"), [(16, True), (16.1, False)])
def test_a_preview_says_that_a_relic_is_touched_only_if_it_can_be_claimed(y, touches):
    table = cluttered()
    answer, offer = table.drag("move", 18, y)
    assert ("claim" in {label.rule for label in offer.preview(answer).labels}) == touches
    assert table.do("move", *answer.path).allows("claim:relic-1") == touches


def test_a_preview_warns_of_a_fall():
    table = Table(model("Peasant", 19, 18), terrain=[platform(6)]).activate()
    answer, offer = table.drag("move", 24, 18)
    assert "Jumps down, for 2 Defence rolls." in {label.text for label in offer.preview(answer).labels}
    assert table.do("move", *answer.path).options["dice"].dice == (6, 6)


def test_a_charge_dragged_beside_its_target_comes_from_that_side():
    table = duel()
    answer, _ = table.drag("charge:b1", 21, 19)
    assert table.do("charge:b1", *answer.path).roll(6)["b1"].at == pytest.approx((21, 17))


def test_a_drag_off_the_home_edge_carries_a_relic_off_unless_that_would_lose():
    def dragged(scored):
        table = Table(model("Peasant", 18, 34, carrying=True), scored=scored).activate()
        return table.drag("carry-off", 18, 37)[0]

    assert dragged((2, 0)) == Answer("carry-off", ((18, 35.5),))
    assert dragged((0, 2)) is None
