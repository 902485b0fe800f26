from itertools import combinations
from math import dist
from random import Random

import pytest
import shapely

import wartable
from tests.games.deadgods.arrange import Table, model
from wartable import Pose
from wartable.games.deadgods import tables
from wartable.games.deadgods.laying_out import ground
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT
from wartable.table import Body, Footing, Gait, open_space

SCOUT = "deploy:a4"  # the Skirmisher


def by_hand(size="standard"):
    """Seat 0 is to place the first piece."""
    match = wartable.new_match(
        "deadgods", ("long-dusk", "barefoot-host"), f"{size}-by-hand", 1, dice="manual"
    )
    return Table.of(match).roll(6).roll(1)


def placing_relics(size="standard"):
    return by_hand(size).do("pass").do("pass").roll(6).roll(1)


def choosing_edges(size="standard"):
    return placing_relics(size).do("relic").do("relic").do("relic").do("relic")


def deploying(size="standard"):
    side = "side:south" if size == "standard" else "side:south-west"
    return choosing_edges(size).roll(6).roll(1).do(side).roll(6).roll(1)


def deploy_all(table):
    seats = []
    while table.decision.rule == "deployment":
        seats.append(table.decision.seat)
        table.do(table.decision.options[0].id)
    return seats


@pytest.mark.proves("roll-off")
def test_a_tied_roll_off_is_rolled_again_and_the_higher_die_starts():
    table = choosing_edges().roll(3).roll(3)
    assert table.asking == (0, "roll-off")
    assert table.roll(2).roll(5).asking == (1, "home-edge")


@pytest.mark.proves("terrain")
def test_players_alternate_and_place_the_same_number_of_pieces():
    table = by_hand().do("terrain:ruin", pose=Pose(12, 12))
    assert (table.decision.seat, table.refusal("pass")) == (1, "terrain")
    table.do("terrain:mire", pose=Pose(24, 24)).do("pass").do("terrain:idol", pose=Pose(12, 24))
    assert (table.decision.seat, table.refusal("pass")) == (0, "terrain")
    table.do("terrain:idol").do("pass").do("pass")
    assert (len(table.state.terrain), table.state.phase) == (4, "relics")


@pytest.mark.proves("terrain")
@pytest.mark.parametrize(
    ("piece", "pose"),
    [("mire", Pose(13, 12)), ("mire", Pose(1, 18)), ("idol", Pose(4, 18)), ("idol", Pose(18, 18))],
    ids=["overlapping", "off the table", "solid by an edge", "on the central relic"],
)
def test_a_piece_that_would_spoil_the_table_is_refused(piece, pose):
    table = by_hand().do("terrain:ruin", pose=Pose(12, 12))
    assert table.refusal(f"terrain:{piece}", pose=pose) == "terrain"


@pytest.mark.proves("terrain")
def test_a_piece_may_be_turned():
    (piece,) = by_hand().do("terrain:tomb", pose=Pose(12, 12, 90)).state.terrain
    assert shapely.MultiPoint(piece.corners).bounds == pytest.approx((11.1, 10.3, 12.9, 13.7))


@pytest.mark.proves("terrain")
@pytest.mark.parametrize("size", ["standard", "small"])
def test_players_who_never_pass_end_with_equal_counts_and_room_for_the_relics(size):
    table, random, placed = by_hand(size), Random(1), [0, 0]
    while table.decision.rule == "terrain":
        pieces = [id for id in table.options if id != "pass"]
        placed[table.decision.seat] += bool(pieces)
        table.do(random.choice(pieces or ["pass"]))
    assert placed[0] == placed[1] > 3
    assert len(table.roll(6).roll(1).do("relic").do("relic").do("relic").do("relic").state.relics) == 5


@pytest.mark.proves("relic-placement")
@pytest.mark.parametrize(("size", "centre"), [("standard", 18), ("small", 12)])
def test_the_central_relic_goes_first_and_then_each_player_places_two(size, centre):
    table, seats = placing_relics(size), []
    assert [relic.at for relic in table.state.relics] == [(centre, centre)]
    while table.decision.rule == "relic-placement":
        seats.append(table.decision.seat)
        table.do("relic")
    assert (seats, len(table.state.relics)) == ([0, 1, 0, 1], 5)


@pytest.mark.proves("relic-placement")
@pytest.mark.parametrize(("legal", "illegal"), [(6.5, 6.4), (11, 11.1), (29.5, 29.6)])
def test_a_relics_rim_is_six_inches_from_edges_and_other_relics(legal, illegal):
    table = placing_relics()
    assert table.allows("relic", pose=Pose(legal, 18))
    assert table.refusal("relic", pose=Pose(illegal, 18)) == "relic-placement"


@pytest.mark.proves("relic-placement")
def test_a_relic_lies_where_a_model_could_stand():
    table = by_hand().do("terrain:idol", pose=Pose(10, 18)).do("terrain:dais", pose=Pose(26, 18))
    table.do("pass").do("pass").roll(6).roll(1)
    assert table.refusal("relic", pose=Pose(10, 18)) == "relic-placement"
    assert table.do("relic", pose=Pose(26, 18)).state.relics[-1].z == 1.5


@pytest.mark.proves("home-edge")
def test_the_roll_off_winner_picks_an_edge_and_the_other_side_has_the_opposite_one():
    scene = choosing_edges().roll(1).roll(6).do("side:west").match.scene()
    edges = {zone.seat: {x for x, _ in zone.outline} for zone in scene.zones if zone.kind == "edge"}
    assert edges == {1: {0}, 0: {36}}


@pytest.mark.proves("deployment", "scout")
@pytest.mark.parametrize(("option", "depth"), [("deploy:a1", 3), (SCOUT, 6)])
def test_a_base_deploys_within_three_inches_of_its_edge_or_six_for_a_scout(option, depth):
    table = deploying()
    assert table.allows(option, pose=Pose(2, 35.5 - depth))
    for y in (35.4 - depth, 1, 36):
        assert table.refusal(option, pose=Pose(2, y)) == "deployment"


@pytest.mark.proves("deployment", "scout")
@pytest.mark.parametrize(("option", "depth"), [("deploy:a1", 3), (SCOUT, 6)])
def test_on_the_small_table_deployment_is_measured_from_the_corner(option, depth):
    def out(length):
        return Pose(0.6 * length, 24 - 0.8 * length)

    table = deploying("small")
    assert table.allows(option, pose=out(depth + 0.5))
    assert table.refusal(option, pose=out(depth + 0.6)) == "deployment"


@pytest.mark.proves("deployment")
@pytest.mark.parametrize("size", ["standard", "small"])
def test_players_deploy_one_model_at_a_time_until_all_are_down(size):
    assert deploy_all(deploying(size)) == [0, 1] * 5 + [1]


@pytest.mark.proves("deployment")
def test_a_crowded_corner_zone_grows_an_inch_at_a_time():
    def crowded_by(*places):
        ours = [model("Peasant", where="reserve"), *(model("Peasant", *at) for at in places)]
        return Table(ours, size=24, phase="deployment", round=0)

    loose = [(1.1, 22.9), (2.8, 23.1), (0.9, 21.2), (2.3, 21.7)]
    assert crowded_by(*loose[:3]).refusal("deploy:a1", pose=Pose(4.2, 23.4)) == "deployment"
    full = crowded_by(*loose)
    assert full.options["deploy:a1"].detail == "Within 4″ of your corner"
    assert full.refusal("deploy:a1", pose=Pose(4.6, 23.4)) == "deployment"
    assert full.do("deploy:a1", pose=Pose(4.2, 23.4))["a1"].where == "table"


@pytest.mark.proves("initiative")
@pytest.mark.parametrize(("dice", "first"), [((5, 2), 0), ((2, 5), 1), ((4, 4, 1, 2), 1)])
def test_initiative_is_rolled_last_and_the_higher_die_goes_first(dice, first):
    deploy_all(table := deploying())
    for face in dice:
        assert table.decision.rule == "initiative"
        table.roll(face)
    assert (table.asking, table.state.round) == ((first, "turn"), 1)


@pytest.fixture(scope="module", params=[24, 36])
def generated(request):
    return request.param, [tables.generate(request.param, seed) for seed in range(60)]


def test_a_generated_table_is_the_same_turned_half_round(generated):
    size, layouts = generated
    for terrain, relics in layouts:
        points = [(x, y, part.height) for piece in terrain for part in piece.parts for x, y in part.outline]
        points += [(x, y, -1) for x, y in relics]
        assert all(any(dist((size - x, size - y, z), p) < 0.001 for p in points) for x, y, z in points)


@pytest.mark.proves("relic-placement")
def test_generated_relics_are_legal(generated):
    size, layouts = generated
    for terrain, relics in layouts:
        assert (len(relics), relics[0]) == (5, (size / 2, size / 2))
        assert min(dist(a, b) for a, b in combinations(relics, 2)) >= 6.99
        assert all(6.49 <= number <= size - 6.49 for relic in relics for number in relic)
        assert not any(isinstance(ground(size, terrain, at), Footing) for at in relics)


@pytest.mark.proves("terrain")
def test_generated_terrain_is_plentiful_apart_and_clear_of_the_edges(generated):
    size, layouts = generated
    for terrain, _ in layouts:
        shapes = [shapely.MultiPoint(piece.corners).convex_hull for piece in terrain]
        assert len(shapes) >= 4
        assert not any(a.intersects(b) for a, b in combinations(shapes, 2))
        for piece, shape in zip(terrain, shapes, strict=True):
            margin = 2.99 if any(part.solid for part in piece.parts) else 0
            assert shapely.box(margin, margin, size - margin, size - margin).covers(shape)


def test_every_generated_relic_can_be_walked_to(generated):
    size, layouts = generated
    for terrain, relics in layouts[:10]:
        body = Body(1, size - 1, 0, BASE_RADIUS, MODEL_HEIGHT)
        walker = open_space(size, size, terrain).mover(body, Gait())
        assert all(walker.route([at]) for at in relics)


def test_a_seed_gives_one_table_and_seeds_differ(generated):
    size, layouts = generated
    assert tables.generate(size, 0) == layouts[0]
    assert len(set(layouts)) == len(layouts)
