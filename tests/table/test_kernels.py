"""The kernels against shapely, on random convex terrain."""

from itertools import pairwise
from math import cos, dist, inf, sin, tau

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wartable.table import TOLERANCE, Body, Footing, Gait, Part, Pose, Terrain, gap, kernels
from wartable.table.space import Space, bodies

SIZE, RADIUS = 16, 0.5
REACH = RADIUS - TOLERANCE
FUZZ = 0.005  # shapely's circles are polygons, so cases this close to a boundary prove nothing

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
coordinates = st.integers(50, 100 * SIZE - 50).map(lambda n: n / 100)
points = st.tuples(coordinates, coordinates)


@st.composite
def outlines(draw):
    x, y = draw(st.tuples(st.integers(4, 12), st.integers(4, 12)))
    wide, deep = draw(st.tuples(st.integers(1, 12), st.integers(1, 12)))
    steps = sorted(draw(st.sets(st.integers(0, 11), min_size=3, max_size=8)), reverse=draw(st.booleans()))
    return tuple((x + wide / 4 * cos(n * tau / 12), y + deep / 4 * sin(n * tau / 12)) for n in steps)


layouts = st.lists(outlines(), min_size=1, max_size=4)


def space_of(layout, **traits):
    pieces = (Terrain(str(n), "", (Part(outline, "stone", **traits),)) for n, outline in enumerate(layout))
    return Space(SIZE, SIZE, tuple(pieces))


def union(layout):
    return shapely.union_all([shapely.Polygon(outline) for outline in layout])


def body(at, z=0.0, radius=RADIUS, height=1.25):
    return Body(*map(float, at), z, radius, height)


def cost(mover, path):
    return kernels.path_cost(*mover.world, np.array([mover.body.at, *path]))


def rectangle(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


@seeded
@given(points, points, st.integers(0, 6))
def test_a_gap_is_the_distance_between_two_discs(a, b, z):
    flat = shapely.Point(a).buffer(RADIUS, 64).distance(shapely.Point(b).buffer(1, 64))
    pair = (body(a), body(b, z, radius=1))
    assert Space.gap_between(*pair) == gap(*pair) == pytest.approx(dist((flat, z), (0, 0)), abs=1e-3)


@seeded
@given(layouts, points)
def test_a_model_can_stand_wherever_its_base_is_clear_of_walls(layout, at):
    apart = union(layout).distance(shapely.Point(at))
    assume(abs(apart - REACH) > 1e-6)
    mover = space_of(layout, solid=True, height=2).mover(body(at), Gait())
    assert mover.footing(at) == (0 if apart > REACH else Footing.ON_A_WALL)
    assert mover.footings(np.array([at]))[0] == mover.footing(at)


@seeded
@given(outlines(), points)
def test_a_model_stands_on_a_floor_only_if_its_centre_is_over_it(outline, at):
    shape, point = shapely.Polygon(outline), shapely.Point(at)
    assume(shape.exterior.distance(point) > 1e-6)
    mover = space_of([outline], solid=True, floor=True, height=2).mover(body(at), Gait())
    assert (mover.footing(at) == 2) == shape.contains(point)


@seeded
@given(layouts, st.lists(points, min_size=2, max_size=4, unique=True))
def test_the_rough_part_of_a_path_is_its_length_inside_rough_terrain(layout, path):
    mover, rough = space_of(layout, rough=True).mover(body(path[0]), Gait(rough=2)), union(layout)
    legs, trek = [shapely.LineString(leg) for leg in pairwise(path)], mover.measure(tuple(path[1:]))
    least, most = (sum(leg.intersection(rough.buffer(by)).length for leg in legs) for by in (-1e-6, 1e-6))
    assert least - 1e-4 <= trek.rough <= most + 1e-4
    assert cost(mover, tuple(path[1:])) == pytest.approx(sum(leg.length for leg in legs) + trek.rough)


@seeded
@given(outlines(), points, points)
def test_a_model_climbs_a_wall_if_its_base_sweeps_it(outline, a, b):
    shape = shapely.Polygon(outline)
    assume(a != b and shapely.MultiPoint([a, b]).distance(shape) > RADIUS)
    apart = shapely.LineString([a, b]).distance(shape)
    assume(abs(apart - REACH) > 1e-6)
    trek = space_of([outline], solid=True, height=2).mover(body(a), Gait()).measure((b,))
    assert (trek.climbed, trek.drops) == ((2, (2,)) if apart < REACH else (0, ()))


@seeded
@given(layouts, points, points)
def test_a_tall_wall_blocks_or_conceals_by_how_much_of_the_target_it_covers(layout, a, b):
    walls, apart = union(layout), dist(a, b)
    assume(apart > 1 and shapely.MultiPoint([a, b]).distance(walls) > RADIUS)
    dx, dy = (b[1] - a[1]) * REACH / apart, (a[0] - b[0]) * REACH / apart
    rays = [shapely.LineString([a, (b[0] + dx * n / 16, b[1] + dy * n / 16)]) for n in range(-16, 17)]
    space = space_of(layout, solid=True, height=9)
    seen = space.sight(body(a), body(b))
    grown, shrunk = ([shapely.Polygon(outline).buffer(by) for outline in layout] for by in (1e-6, -1e-6))
    if seen is None:
        assert shapely.intersects(rays, shapely.union_all(grown)).all()
    else:
        assert not shapely.intersects(rays, shapely.union_all(shrunk)).all()
        least, most = (sum(shapely.intersects(rays, s).any() for s in shapes) for shapes in (shrunk, grown))
        assert least <= seen <= most
    assert space.sights(bodies([body(a)]), bodies([body(b)]), 99)[0, 0] == (-1 if seen is None else seen)


@seeded
@given(layouts, points, points, points)
def test_a_route_keeps_clear_of_sheer_terrain_and_enemies_and_is_found_if_there_is_room(layout, a, b, enemy):
    blocks = union(layout).union(shapely.Point(enemy).buffer(RADIUS, 32))
    assume(a != b and shapely.MultiPoint([a, b]).distance(blocks) > RADIUS)
    space = space_of(layout, solid=True, sheer=True, height=2)
    mover = space.mover(body(a), Gait(), enemies=[body(enemy)])
    path = mover.route([b])
    roomy = shapely.box(0.8, 0.8, SIZE - 0.8, SIZE - 0.8).difference(blocks.buffer(0.8))
    if any(area.contains(shapely.MultiPoint([a, b])) for area in shapely.get_parts(roomy)):
        assert path
    if path:
        line = shapely.LineString([a, *path])
        assert path[-1] == b
        assert line.distance(blocks) > REACH - FUZZ
        assert mover.costs(np.array([b]))[0] == pytest.approx(line.length)
    if shapely.LineString([a, b]).distance(blocks) > RADIUS:
        assert cost(mover, path) == pytest.approx(dist(a, b))


@seeded
@given(outlines(), st.integers(-10, 10))
def test_a_route_round_one_obstacle_is_close_to_the_taut_string(outline, slant):
    y = shapely.Polygon(outline).centroid.y
    a, b = (0.5, y - slant / 10), (SIZE - 0.5, y + slant / 10)
    grown = shapely.Polygon(outline).buffer(REACH, 32)
    assume(grown.distance(shapely.MultiPoint([a, b])) > 0.1 and shapely.box(1, 1, 15, 15).contains(grown))
    assume(grown.intersects(shapely.LineString([a, b])))
    ring = list(shapely.union_all([grown, shapely.MultiPoint([a, b])]).convex_hull.exterior.coords)
    first, second = sorted((ring.index(a), ring.index(b)))
    one_way = shapely.LineString(ring[first : second + 1]).length
    taut = min(one_way, shapely.LineString(ring).length - one_way)
    mover = space_of([outline], solid=True, sheer=True, height=2).mover(body(a), Gait())
    assert taut - FUZZ <= cost(mover, mover.route([b])) <= taut + 0.4


@seeded
@given(layouts, points, points, st.integers(1, 12))
def test_the_furthest_point_of_a_path_is_affordable_and_can_be_stood_on(layout, a, b, limit):
    mover = space_of(layout, solid=True, height=1).mover(body(a), Gait(climb=2))
    assume(mover.footing(a) == 0)
    path = mover.furthest((b,), limit)
    assert mover.footing(path[-1]) == 0
    assert cost(mover, path) <= limit + TOLERANCE
    if mover.footing(b) == 0 and cost(mover, (b,)) < limit:
        assert path[-1] == pytest.approx(b)


@seeded
@given(layouts, points)
def test_every_contact_point_touches_the_target_and_is_clear_of_walls(layout, at):
    mover = space_of(layout, solid=True, height=1).mover(body((0.5, 0.5)), Gait(), enemies=[body(at)])
    contacts = mover.contacts(body(at)).tolist()
    assume(contacts)
    assert [dist(point, at) for point in contacts] == pytest.approx([2 * RADIUS] * len(contacts))
    assert union(layout).distance(shapely.MultiPoint(contacts)) > REACH - 1e-6


@seeded
@given(layouts, points, points, st.integers(1, 12))
def test_an_approach_is_the_route_to_a_contact_point(layout, a, b, limit):
    mover = space_of(layout, solid=True, height=1).mover(body(a), Gait(climb=2), enemies=[body(b)])
    assert mover.approach(body(b), limit) == mover.route(mover.contacts(body(b)), limit)


@pytest.mark.parametrize("wall_height", [0.5, 1.3, 1.9, 2.1, 3.5])
def test_sight_between_a_tall_and_a_short_model_over_a_wall_is_mutual(wall_height):
    space = space_of([rectangle(8, 2, 8.5, 14)], solid=True, height=wall_height)
    short, tall = body((4, 8), height=1), body((12, 8), height=3)
    # The line between their heads is 2″ up where it meets the wall.
    assert [space.sight(*pair) is not None for pair in ((short, tall), (tall, short))] == [
        wall_height < 2
    ] * 2


def test_a_large_model_never_blocks_itself():
    assert space_of([]).sight(body((5, 5), radius=3, height=6), body((8.5, 5))) == 0


@pytest.mark.parametrize("limit", [20, inf])
def test_a_move_stopped_by_an_enemy_ends_in_contact_with_no_overlap(limit):
    enemy = body((8, 8))
    path = space_of([]).mover(body((2, 8)), Gait(), enemies=[enemy]).furthest(((14, 8),), limit)
    assert dist(path[-1], enemy.at) == pytest.approx(2 * RADIUS, abs=TOLERANCE)


def test_the_reach_on_open_ground_is_a_disc():
    (ring,) = space_of([]).mover(body((8, 8)), Gait()).reach(4)
    assert shapely.Polygon(ring).hausdorff_distance(shapely.Point(8, 8).buffer(4)) < 0.1


def test_a_piece_turns_clockwise_on_the_screen():
    piece = Terrain("a", "", (Part(((2, 0), (0, 1), (0, 0)), "stone"),)).placed("b", Pose(5, 5, 90))
    assert piece.corners == [(5, 7), (4, 5), (5, 5)]
