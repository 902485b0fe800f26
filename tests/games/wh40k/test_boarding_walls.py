"""Nobody moves, sees or is engaged through a wall or a closed hatchway. Shapely is the judge."""

from random import Random

import pytest
import shapely

from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import unit
from tests.games.wh40k.decks import Aboard
from wartable.games.wh40k import sight
from wartable.games.wh40k.boarding.boards import BOARDS, layout_of
from wartable.games.wh40k.boarding.ship import HALF, ship_with
from wartable.games.wh40k.phases.move_types import manoeuvres

LAYOUTS = [layout_of(id, board.name, board.plan) for id, board in BOARDS.items()]
RADIUS = 0.5


def spreads_to(start, goal, floor, inches):
    """Whether water poured at one place could have run to another, or a very little further."""
    wet, step = shapely.Point(start), 0.3  # a step is thinner than a wall
    floor = floor.intersection(wet.buffer(inches + 1))
    for _ in range(int(inches / step) + 2):
        wet = wet.buffer(step, quad_segs=4).intersection(floor).simplify(0.005)
    return wet.distance(shapely.Point(goal)) < 0.05


def near(random, floor, at, spread):
    while True:
        point = shapely.Point(*(each + random.uniform(-spread, spread) for each in at))
        if floor.contains(point):
            return point.x, point.y


@pytest.mark.proves("walls", "boarding-sight")
@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda each: each.id)
def test_nothing_passes_through_a_wall(layout):
    random, deck, seen = Random(layout.id), layout.deck, set()
    for _ in range(25):
        opened = tuple(sorted(each.id for each in deck.hatchways if random.random() < 0.5))
        doors = {each.id: (each.a, each.b) for each in deck.hatchways}
        walls = shapely.MultiLineString([*deck.bulkheads, *(doors[id] for id in doors if id not in opened)])
        table = shapely.box(0, 0, *layout.size)
        floor = table.difference(walls.buffer(HALF))
        standing = table.difference(shapely.MultiLineString([*deck.bulkheads, *doors.values()]).buffer(0.75))
        here = near(random, standing, random.choice(list(doors.values()))[0], 2)
        there = near(random, standing.difference(shapely.Point(here).buffer(1.1)), here, 3)
        battle = Aboard(unit(model(m=4), here), unit(model(), there), opened=opened, layout=layout)
        play, ours, theirs = battle.play, battle["a1"], battle["b1"]

        is_engaged, is_seen = bool(play.survey.foes(ours)), sight.sees(play, ours, theirs)
        if is_engaged:
            assert spreads_to(here, there, floor, 2 + 2 * RADIUS)
        if is_seen:
            between = shapely.LineString([here, there]).buffer(RADIUS).difference(walls.buffer(HALF))
            assert any(
                part.intersects(shapely.Point(here)) and part.intersects(shapely.Point(there))
                for part in shapely.get_parts(between)
            )
        if shapely.LineString([here, there]).distance(walls) > HALF:
            assert is_seen
            assert is_engaged == (shapely.Point(here).distance(shapely.Point(there)) <= 3.01)
        for move in manoeuvres(play, ours, "fall-back" if is_engaged else "normal"):
            for goal in (near(random, standing, here, 3) for _ in range(2)):
                if bodies := move.toward(goal):
                    assert spreads_to(here, bodies[0].at, floor, 4)
                    seen.add("moved")
        seen |= {("engaged", is_engaged), ("seen", is_seen)}
    assert len(seen) == 5


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda each: each.id)
def test_each_board_is_fair_and_every_marker_can_be_reached(layout):
    deck, markers = layout.deck, [site.at for site in layout.sites]
    ship = ship_with(layout, tuple(sorted(each.id for each in deck.hatchways)))

    def walks(half):
        homes = [
            shapely.Polygon(zone.outline).centroid.coords[0] for zone in deck.entries if zone.half == half
        ]
        return sorted(ship.ways(homes, markers).ravel().tolist())

    assert walks(0) == pytest.approx(walks(1))
    assert max(walks(0)) < 60
