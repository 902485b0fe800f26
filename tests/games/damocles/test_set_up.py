"""The size of the battlefield, deployment and reserves."""

import pytest

from tests.games.damocles.arrange import HERO, Battle, unit
from wartable import Pose
from wartable.games.damocles.game import battlefield_size
from wartable.games.damocles.house import read_house
from wartable.games.damocles.profiles import Force
from wartable.games.damocles.terms import Area


def deploying(each, **options):
    armies = [[unit(now={"where": "waiting"})] * each] * 2
    return Battle(*armies, "deployment", turn=None, round=-1, **options)


def place_any(battle):
    return battle.do(next(id for id in battle.options if id.startswith("place")))


@pytest.mark.proves("battlefield")
@pytest.mark.parametrize(
    ("extra", "size"),
    [
        ([], 1),
        ([unit(like=HERO), unit(like=HERO, category="rider")], 1),
        ([unit(like=HERO, category="monster")], 2),
        ([unit()] * 24, 2),
        ([unit()] * 25, 3),
    ],
)
def test_both_armies_sizes_set_the_battlefield_and_two_groups_count_2_and_most_characters_nothing(
    extra, size
):
    armies = ([unit(groups=2)] * 6, [unit()] * 12 + extra)
    forces = tuple(Force("", "Host", tuple(recruit for recruit, _ in army)) for army in armies)
    assert battlefield_size(forces, read_house(None)) == size


@pytest.mark.proves("deployment")
def test_the_higher_roll_places_one_unit_the_other_two_and_then_the_first_three():
    battle, seats = deploying(5).roll(3).roll(3).roll(2).roll(5), []
    while battle.state.phase == "deployment":
        seats.append(battle.asking[0])
        place_any(battle)
    assert seats == [1, 0, 0, 1, 1, 1, 0, 0, 0, 1]


@pytest.mark.proves("deployment")
def test_a_unit_deploys_wholly_within_its_zone_facing_as_its_player_likes():
    battle = deploying(1).roll(6).roll(1)
    assert battle.refusal("place:a1", pose=Pose(24, 37.9, 45)) == "deployment"
    assert battle.do("place:a1", pose=Pose(24, 38, 45))["a1"].body.facing == 45


@pytest.mark.proves("reserve")
@pytest.mark.parametrize(("zone", "may"), [(Area((0, 12)), True), (Area((6, 18), (0.25, 0.75)), False)])
def test_a_unit_may_go_into_reserve_in_place_of_deploying_if_its_zone_is_on_an_edge(zone, may):
    battle = place_any(place_any(deploying(3, terms={"first_zone": (zone,)}).roll(1).roll(6)))
    assert battle.allows("reserve") == may
    if may:
        assert (battle.do("reserve").pick("a2")["a2"].where, battle.asking[0]) == ("reserve", 1)


@pytest.mark.proves("reserve")
def test_a_reserve_arrives_from_round_2_wholly_within_its_zone():
    battle = Battle([unit(now={"where": "reserve"}), unit(8, 40)], unit(24, 8), "tactical")
    assert battle.state.phase == "movement"
    battle.skip_to(2, "tactical").pick("a1").do("arrive:1").roll(3)
    assert battle.refusal("place:a1", pose=Pose(24, 37, 270)) == "reserve"
    assert battle.do("place:a1", pose=Pose(24, 38, 270))["a1"].where == "table"
