"""Scenery points: rolling for terrain, choosing it, paying for it and placing it."""

import pytest

from tests.games.damocles.arrange import Battle, site, unit
from tests.games.damocles.probes import WAITING
from wartable.games.damocles.sites import KINDS
from wartable.games.damocles.terms import Purchase
from wartable.table import Pose

HOME, MIDDLE, THEIRS = Pose(24, 42), Pose(24, 24), Pose(24, 6)


def buying(method, points, *, house=None, sites=()):
    """The battlefield's size is 2. Where both sides buy, we have won the roll-off."""
    terms = {"terrain": (Purchase(method, points),)}
    armies = (unit(4, 44, now=WAITING), unit(4, 4, now=WAITING))
    battle = Battle(*armies, "terrain", terms=terms, house=house, sites=sites, turn=None, round=-1)
    return battle.roll(6).roll(1) if battle.decision.rule == "terrain-roll" else battle


def build(battle, kind, pose, rooms=1):
    if f"kind:{kind}" in battle.options:
        battle.do(f"kind:{kind}")
    return battle.do(f"build:{kind}:{rooms}", pose=pose)


@pytest.mark.proves("terrain-roll")
@pytest.mark.parametrize(
    ("face", "kind", "cost"), list(zip(range(1, 11), KINDS, (1, 2, 1, 1, 1, 2, 1, 2, 3, 4), strict=True))
)
def test_a_d10_says_which_piece_is_placed_and_a_large_one_costs_double(face, kind, cost):
    for rooms in (1, 2):
        battle = build(buying("random", 5).roll(face), kind, MIDDLE, rooms)
        assert (battle.state.sites[0].kind, battle.state.scenery) == (kind, (10 - rooms * cost, 10))


@pytest.mark.proves("terrain-roll")
@pytest.mark.parametrize(("beginners", "sides"), [(False, 10), (True, 5)])
def test_beginners_may_roll_a_d5(beginners, sides):
    assert buying("random", 2, house={"beginners_terrain": beginners}).options["dice"].dice == (sides,)


@pytest.mark.proves("terrain-roll")
def test_a_player_who_cannot_pay_for_the_piece_rolled_loses_all_their_scenery_points():
    battle = buying("random", 1).roll(9)
    assert (battle.state.scenery, battle.state.sites, battle.asking) == ((0, 2), (), (1, "terrain-roll"))


@pytest.mark.proves("random")
def test_players_alternate_until_neither_has_scenery_points_left():
    battle, seats = buying("random", 1), []
    for x, rooms in ((8, 1), (20, 2), (32, 1)):
        seats.append(battle.decision.seat)
        build(battle.roll(3), "rough-area", Pose(x, 24), rooms).hold()
    assert (seats, battle.state.phase) == ([0, 1, 0], "deployment")


@pytest.mark.proves("no-mans-land", "disputed-land")
@pytest.mark.parametrize(
    ("method", "pose", "cost"),
    [
        ("no-mans-land", HOME, 2),
        ("no-mans-land", MIDDLE, 4),
        ("no-mans-land", THEIRS, 4),
        ("disputed-land", HOME, 4),
        ("disputed-land", MIDDLE, 2),
        ("disputed-land", THEIRS, 2),
    ],
)
def test_a_piece_costs_double_outside_your_zone_in_no_mans_land_and_inside_it_in_disputed_land(
    method, pose, cost
):
    assert build(buying(method, 3).roll(8), "basic-cover", pose).state.scenery == (6 - cost, 6)


@pytest.mark.proves("no-mans-land")
def test_a_piece_cannot_go_where_it_would_cost_more_than_is_left():
    assert buying("no-mans-land", 1).roll(8).refusal("build:basic-cover:1", pose=MIDDLE) == "no-mans-land"


@pytest.mark.proves("terrain-reroll")
def test_a_terrain_roll_of_5_or_less_may_be_rolled_again_once():
    assert "reroll" not in buying("disputed-land", 3).roll(6).options
    battle = buying("disputed-land", 3).roll(5).do("reroll").roll(3)
    assert set(battle.options) == {"build:rough-area:1", "build:rough-area:2"}


@pytest.mark.proves("blockers")
def test_a_player_with_as_many_blockers_as_the_battlefields_size_rolls_a_1_or_2_again():
    placed = [site("low-blocker", x, 12, seat=0) for x in (10, 30)]
    assert "build:tall-blocker:1" in buying("random", 3, sites=placed[:1]).roll(2).options
    assert buying("random", 3, sites=placed).roll(2).roll(1).asking == (0, "terrain-roll")
    assert "kind:low-blocker" not in buying("defensive", 3, sites=placed).options


@pytest.mark.proves("defensive", "offensive")
@pytest.mark.parametrize(
    ("method", "seat", "scenery"), [("defensive", 0, (10, 0)), ("offensive", 1, (0, 10))]
)
def test_the_defender_or_the_attacker_chooses_its_terrain_freely(method, seat, scenery):
    battle = buying(method, 5)
    assert (battle.asking, battle.state.scenery) == ((seat, method), scenery)
    assert set(battle.options) == {f"kind:{kind}" for kind in KINDS} | {"pass"}
    assert build(battle, "fortified-cover", THEIRS).hold().state.scenery[seat] == 6


@pytest.mark.proves("offensive")
def test_the_attacker_places_nothing_in_the_defenders_zone():
    battle = buying("offensive", 5).do("kind:rough-area")
    assert battle.refusal("build:rough-area:1", pose=Pose(24, 34)) == "offensive"
    assert battle.allows("build:rough-area:1", pose=Pose(24, 33.5))


@pytest.mark.proves("terrain-placement")
@pytest.mark.parametrize(
    ("kind", "legal", "illegal"),
    [
        ("light-cover", Pose(2.5, 40), Pose(2.4, 40)),
        ("light-cover", Pose(29, 24), Pose(28.9, 24)),
        ("low-blocker", Pose(8.5, 10), Pose(8.4, 10)),
        ("low-blocker", Pose(35, 24), Pose(34.9, 24)),
    ],
)
def test_a_piece_is_on_the_table_and_on_no_other_and_a_blocker_is_6_inches_from_both(kind, legal, illegal):
    battle = buying("defensive", 5, sites=[site("smooth-hill")]).do(f"kind:{kind}")
    assert battle.refusal(f"build:{kind}:1", pose=illegal) == "terrain-placement"
    assert battle.allows(f"build:{kind}:1", pose=legal)


@pytest.mark.proves("floors")
def test_a_building_of_2_rooms_and_3_floors_costs_10_and_only_its_top_floor_is_ever_smaller():
    battle, shapes = build(buying("defensive", 5), "heavy-cover", MIDDLE, 2), []
    for _ in range(4):
        shapes.append(battle.do("room").state.sites[0].rooms)
    assert shapes == [(2, 1), (2, 2), (2, 2, 1), (2, 2, 2)]
    assert (battle.state.scenery, battle.state.sites[0].wounds) == ((0, 0), 36)


@pytest.mark.proves("floors")
def test_a_building_has_at_most_4_ground_rooms():
    options = buying("defensive", 15).do("kind:heavy-cover").options
    assert set(options) == {f"build:heavy-cover:{rooms}" for rooms in (1, 2, 3, 4)}


@pytest.mark.proves("high-ground")
def test_a_position_is_raised_1_inch_for_1_scenery_point_a_room():
    battle = build(buying("defensive", 5), "light-cover", MIDDLE, 2).do("raise")
    assert (battle.state.sites[0].raised, battle.state.scenery[0], "raise" in battle.options) == (
        True,
        6,
        False,
    )


@pytest.mark.proves("elements")
def test_whoever_places_a_piece_picks_its_element():
    battle = build(buying("defensive", 5), "smooth-hill", MIDDLE)
    assert battle.do("element:urban").state.sites[0].element == "urban"
