"""The referee's geometry on the real layouts, checked against shapely."""

from itertools import combinations
from random import Random

import pytest
import shapely
from msgspec.structs import replace

from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import Battle, area, unit, wall
from tests.games.wh40k.moving import moving, squad, tank
from wartable.games.wh40k import invariants, sight
from wartable.games.wh40k.catalogue.layouts import layout, layout_ids
from wartable.games.wh40k.ground.formations import Bystander, Formation, Mover, Terms
from wartable.games.wh40k.ground.space import space_of
from wartable.games.wh40k.moves import bystanders, middle, movers, put, set_up
from wartable.games.wh40k.phases.move_types import manoeuvres
from wartable.games.wh40k.profiles import Shape
from wartable.table import Body, Pose, distance, gap

SLACK = 0.02
HULL = replace(tank(), shape=Shape(width=4.4, length=6.7, height=3))
UNITS = {
    "horde": squad(20, base=1.26),
    "elite": [*squad(10, base=1.57, m=5), model(base=1.97, m=4)],
    "bikes": [replace(model(has="MOUNTED", m=12), shape=Shape(width=2, length=3.5, height=2.2))] * 6,
    "monsters": squad(3, has="MONSTER", base=2.4, m=8, height=3.5),
    "hull": [HULL],
}


def spine(body):
    return shapely.LineString(body.spine) if body.stretch else shapely.Point(body.at)


def apart(one, other):
    return spine(one).distance(spine(other)) - one.radius - other.radius


def scattered(random, models, enemies):
    """A real layout, with our unit and theirs set down anywhere."""
    origin = Battle([unit(models), unit(None, (1, 1))], [unit(each) for each in enemies]).match.origin
    play = origin.at(origin.state.copy())
    play.state.layout = layout(random.choice(layout_ids()))
    play.unit("a2").place = "reserves"
    play.changed()
    for each in (play.unit("a1"), *play.units(1)):
        formation = set_up(play, each, "deploy", bystanders(play, each, "deploy"), Terms())
        put(play, each, play.models(each), formation.around((random.uniform(0, 60), random.uniform(0, 44))))
    return play


def assert_sound(play, bodies, keep):
    walls = [each for piece in play.layout.areas for each in piece.walls]
    lines = [shapely.LineString((each.a, each.b)) for each in walls]
    foes = [each.body for enemy in play.on_table(1) for each in play.models(enemy)]
    foe_spines = [spine(foe) for foe in foes]
    for body in bodies:
        own, room = spine(body), body.radius - SLACK
        assert shapely.box(room, room, 60 - room, 44 - room).covers(own)
        assert (shapely.distance(own, lines) >= [room + each.thickness / 2 for each in walls]).all()
        assert (shapely.distance(own, foe_spines) >= [room + foe.radius + keep for foe in foes]).all()
    assert all(-SLACK <= apart(*pair) <= 9 + SLACK for pair in combinations(bodies, 2))
    linked = shapely.union_all([spine(body).buffer(body.radius + 1 + SLACK) for body in bodies])
    assert linked.geom_type == "Polygon"


@pytest.mark.parametrize("kind", UNITS)
def test_every_drag_and_charge_on_a_real_layout_is_legal_and_drags_make_headway(kind):
    random, gained, wanted = Random(kind), 0, 0
    for _ in range(3):
        play = scattered(random, UNITS[kind], [squad(10, base=1.26)] * 3 + [[HULL]])
        ours = play.unit("a1")
        for _ in range(4):
            move, here = next(manoeuvres(play, ours, "normal")), middle(play, ours)
            goal = (random.uniform(4, 56), random.uniform(4, 40))
            bodies = move.toward(goal)
            assert move.check(move.answer_for(bodies)) is None
            assert_sound(play, bodies, keep=2)
            for mover, end in zip(move.formation.movers, bodies, strict=True):
                assert distance(mover.body.at, end.at) <= mover.reach + SLACK
            put(play, ours, move.models, bodies)
            gained += distance(here, goal) - distance(middle(play, ours), goal)
            wanted += min(distance(here, goal), move.formation.movers[0].reach)
            target = min(
                play.on_table(1), key=lambda enemy, play=play, ours=ours: play.survey.gap(ours, enemy)
            )
            others = bystanders(play, ours, "charge", targets=[target])
            charge = Formation(
                play.space, movers(play, ours, "charge", reach=9), others, Terms(closing="charge")
            )
            if bodies := charge.closed_in():
                assert_sound(play, bodies, keep=0)
    assert gained > 0.6 * wanted


def test_a_squad_keeps_its_shape_across_open_ground():
    places = [(10, 14 + 2.5 * n) for n in range(5)]
    battle = moving(unit(squad(5), *places)).do("normal", (40, 19))
    assert [each.body.at for each in battle.play.models(battle["a1"])] == [(16, y) for _, y in places]


def test_a_hull_dragged_behind_a_ruin_goes_round_it():
    ruin = area("ruin", 19, 14, 21, 40, wall(20, 14, 40))
    end = moving(unit(HULL, (15, 18)), areas=[ruin]).do("normal", (26, 18))["a1.1"].body
    assert end.x > 20
    assert end.y < 14


def test_a_squad_too_slow_to_pass_a_wall_stays_on_one_side_of_it():
    ruin = area("ruin", 19, 12, 21, 28, wall(20, 12, 28))
    battle = moving(unit(squad(3, has="MOUNTED", base=2), (17, 17.8)), areas=[ruin]).do("normal", (26, 20))
    assert all(each.body.x < 20 for each in battle.play.models(battle["a1"]))


def test_a_move_that_an_enemy_base_stops_ends_in_contact_with_no_overlap():
    battle = (
        Battle(unit(None, (10, 20)), unit(tank(), (17, 20)), "charge").pick("a1").roll(66).do("charge:b1")
    )
    assert 0 < gap(battle["a1.1"].body, battle["b1.1"].body) <= 0.05


def test_a_strung_out_unit_charges_with_its_tail_in_tow():
    file = [(20, 20), (18, 22), (20, 23), (18, 20), (20, 26), (20, 18)]
    battle = Battle(unit(squad(6), *file), unit(None, (21, 12)), "charge").pick("a1").roll(33).do("charge:b1")
    assert battle.play.survey.foes(battle["a1"])


def test_06_01_sight_is_mutual_between_models_of_any_height_that_are_not_hidden():
    random, verdicts = Random(6), set()
    kinds = [[HULL], [tank(height=7)], squad(3, has="MOUNTED", height=1), squad(2, has="MONSTER", height=2)]
    for _ in range(4):
        play = scattered(random, [HULL], kinds * 3)
        for one, other in combinations(play.on_table(1), 2):
            assert sight.sees(play, one, other) == sight.sees(play, other, one)
            verdicts.add(sight.sees(play, one, other))
    assert verdicts == {True, False}


@pytest.mark.parametrize("id", layout_ids())
def test_every_real_layout_is_sane_and_has_room_to_deploy(id):
    table, each = shapely.box(0, 0, 60, 44), layout(id)
    footprints = [shapely.Polygon(piece.outline) for piece in each.areas]
    assert len(footprints) in (15, 16)
    assert [len(site.areas) for site in each.sites] == [1] * len(each.sites)
    assert all(footprint.is_valid and table.buffer(0.3).covers(footprint) for footprint in footprints)
    ground = shapely.union_all(footprints).buffer(0.6)
    for piece in each.areas:
        assert all(ground.covers(shapely.LineString((one.a, one.b))) for one in piece.walls)
        assert all(ground.covers(shapely.Polygon(floor)) for floor in piece.floors)
    assert sorted(site.home for site in each.sites if site.role == "home") == [0, 1]
    assert {name for site in each.sites for name in site.areas} <= {piece.id for piece in each.areas}
    first, second = map(shapely.Polygon, each.zones)
    assert first.distance(second) > 12
    assert first.area == pytest.approx(second.area, rel=0.02)
    space = space_of(each)
    army = [[Body(0, 0, 0, 2.2, 3, 0, 1.15)]] * 3 + [[Body(0, 0, 0, 0.63, 1.6)] * 20] * 3
    for zone in each.zones:
        others = []
        for bodies in army:
            formation = Formation(space, [Mover(body) for body in bodies], others, Terms(inside=zone))
            placed = formation.around(shapely.Polygon(zone).centroid.coords[0])
            assert (
                shapely.Polygon(zone)
                .buffer(SLACK - placed[0].radius)
                .covers(shapely.MultiPoint([body.at for body in placed]))
            )
            others.append(Bystander([(*space.row(body), 0, 0) for body in placed]))


def test_a_drag_shows_its_region_its_way_and_its_cost_and_one_model_can_be_nudged():
    ruin = area("ruin", 19, 14, 21, 40, wall(20, 14, 40))
    battle = moving(unit(HULL, (15, 18)), areas=[ruin])
    move = battle.match.run.question.offers["normal"]
    reachable = shapely.Polygon(move.region()[0])
    assert reachable.contains(shapely.Point(8, 18))
    assert not reachable.contains(shapely.Point(24, 18))
    answer = move.fit(Pose(26, 18), ())
    preview = move.preview(answer)
    assert preview.labels[0].text in ("9.9″ of 10″", "10″ of 10″")
    assert len(move.formation.path(0, move.bodies(answer)[0])) > 2
    assert move.check(move.nudge(answer, "a1.1", Pose(10, 18))) is None
    assert move.check(move.nudge(answer, "a1.1", Pose(20, 18))).rule == "terrain-movement"


@pytest.mark.parametrize(
    ("at", "facing", "overlaps"),
    [((20.5, 20), 0, True), ((23.5, 20), 0, True), ((23.5, 20), 90, False), ((22.9, 22.6), 0, False)],
)
def test_the_invariants_find_a_base_under_any_part_of_a_hull(at, facing, overlaps):
    play = Battle(unit([HULL], (20, 20)), unit([model(base=1)], (40, 20))).play
    hull, other = play.state.models
    hull.body, other.body = hull.body.moved((20, 20), facing), other.body.moved(at)
    assert list(invariants.faults(play)) == [f"{hull.id} overlaps {other.id}"] * overlaps
