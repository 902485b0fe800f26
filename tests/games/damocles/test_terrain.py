"""Blockers, Areas, high ground, elements, and what terrain does to each category."""

import pytest

from tests.games.damocles.arrange import BOWS, HERO, Battle, site, unit
from tests.games.damocles.probes import FAR, archers, barred, idle, misses, shot
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.sites import POSITIONS

QUICK = Weapon("Spears", 1, strength=0, impact=-2, precision=0, rank=1)
SINGLE = {"models": 1, "wounds": 10, "base": (40, 40)}
VEHICLE = {"category": "vehicle", **SINGLE}
MONSTER = {"category": "monster", **SINGLE}
TITAN = {"category": "titan", **SINGLE}
LARGE = MONSTER | {"base": (50, 50)}


def goes(battle, x, y):
    """Whether a1, at (x, y), can go north by each of 2″ to 6″. Gives the most."""
    return max(n for n in range(2, 7) if battle.allows("move", (x, y - n)))


@pytest.mark.proves("low-blocker", "tall-blocker")
@pytest.mark.parametrize("kind", ["low-blocker", "tall-blocker"])
def test_a_blocker_cannot_be_crossed_and_blocks_sight(kind):
    battle = Battle(unit(24, 29, move=12), FAR, sites=[site(kind)]).pick("a1")
    assert battle.refusal("move", (24, 19)) == kind
    battle = Battle(archers(24, 30), [unit(24, 18), unit(34, 24)], "shooting", sites=[site(kind)]).pick("a1")
    assert barred(battle)["shoot:1:b1"] == "line-of-sight"


@pytest.mark.proves("areas", "rough-area")
@pytest.mark.parametrize(("x", "most"), [(24, 3), (27.5, 5), (29, 6)])
def test_an_area_halves_m_under_the_centre_and_takes_1_under_the_rest_of_the_base(x, most):
    assert goes(Battle(unit(x, 27), FAR, sites=[site("rough-area")]).pick("a1"), x, 27) == most


@pytest.mark.proves("areas", "rough-area")
def test_a_unit_whose_centre_has_crossed_an_area_has_its_bonus_for_that_round():
    battle = Battle(unit(24, 25, move=12), archers(24, 10), sites=[site("rough-area")])
    battle.pick("a1").do("move", (24, 19)).hold()
    assert battle.pick("b1").needs("shoot:1:a1") == "5+"
    assert idle(battle, 2, "shooting").pick("b1").needs("shoot:1:a1") == "4+"


@pytest.mark.proves("areas")
@pytest.mark.parametrize(("sites", "order"), [([], "a1"), ([site("rough-area", 28, 28)], "b1")])
def test_a_unit_partly_on_a_slowing_area_strikes_no_sooner_than_rank_3(sites, order):
    theirs = unit(24, 24, weapons=(Weapon("Axes", 1, rank=2),))
    battle = Battle(unit(24, 28, weapons=(QUICK,)), theirs, "melee", sites=sites)
    assert next(iter(misses(battle))) == order


@pytest.mark.proves("areas")
@pytest.mark.parametrize(("sites", "needs"), [([], "2+"), ([site("rough-area", 28, 28)], "4+")])
def test_a_unit_partly_on_a_slowing_area_loses_its_charge_bonuses(sites, needs):
    ours = unit(24, 28, weapons=(QUICK,), now={"charged": ("b1",)})
    assert misses(Battle(ours, unit(24, 24, dodge=2), "melee", sites=sites))["a1"] == (4, needs)


@pytest.mark.proves("dangerous-area")
def test_a_dangerous_area_halves_m_and_makes_each_model_take_a_critical_roll():
    battle = Battle(unit(24, 28), FAR, sites=[site("dangerous-area")]).pick("a1")
    assert goes(battle, 24, 28) == 3
    assert battle.do("move", (24, 25)).dice == 4
    assert battle.roll(1, 2, 5, 6)["a1"].wounds == 18


@pytest.mark.proves("river")
def test_the_river_is_a_dangerous_area_and_terrain_on_it_takes_its_place():
    def crossing(x):
        ford = [site("rough-area", 36, 24, (2,))]
        battle = Battle(unit(x, 27), FAR, sites=ford, terms={"river": (22, 26)}).pick("a1")
        assert goes(battle, x, 27) == 3
        return battle.do("move", (x, 24)).asking

    assert crossing(12) == (1, "critical-damage")
    assert crossing(36) == (1, "move")


@pytest.mark.proves(
    "smooth-hill", "steep-hill", "light-cover", "basic-cover", "heavy-cover", "fortified-cover"
)
@pytest.mark.parametrize(
    ("kind", "shots", "blows"),
    [
        ("smooth-hill", "3+", "3+"),
        ("steep-hill", "3+", "4+"),
        ("light-cover", "4+", "3+"),
        ("basic-cover", "4+", "4+"),
        ("heavy-cover", "5+", "4+"),
        ("fortified-cover", "6+", "5+"),
    ],
)
def test_each_position_improves_the_defence_of_those_inside(kind, shots, blows):
    theirs = unit(inside="t1", dodge=3, toughness=3, now={"last_active": 1})
    assert shot(archers(24, 32), theirs, sites=[site(kind)]) == shots
    assert misses(Battle(unit(24, 28.5), theirs, "melee", sites=[site(kind)]))["a1"] == (4, blows)


@pytest.mark.proves("high-ground", "smooth-hill")
def test_a_higher_attacker_faces_the_lower_defence_value_less_1_in_shooting_and_melee():
    theirs, hill = {"dodge": 4, "far_dodge": 6, "toughness": 2}, [site("smooth-hill")]
    assert shot(archers(), unit(24, 16, **theirs)) == "6+"
    assert shot(archers(inside="t1"), unit(24, 16, **theirs), sites=hill) == "3+"
    struck = misses(Battle(unit(inside="t1"), unit(24, 19.5), "melee", sites=hill))
    assert struck == {"a1": (4, "3+"), "b1": (4, "4+")}


@pytest.mark.proves("high-ground")
def test_a_shot_at_a_higher_or_lower_target_is_never_indirect():
    between, hill = unit(24, 17), [site("smooth-hill")]
    assert shot([archers(), between], unit(24, 11)) == "6+"  # range, and the friend in the way
    assert shot([archers(inside="t1"), between], unit(24, 11), sites=hill) == "4+"  # range, and height


@pytest.mark.proves("high-ground", "steep-hill")
@pytest.mark.parametrize(
    ("theirs", "between", "seen"),
    [
        ("steep-hill", site("light-cover"), True),  # 1″ against 2″ and 2″
        ("steep-hill", site("light-cover", raised=True), False),
        ("smooth-hill", site("light-cover"), False),  # 1″ against 2″ and 1″
        ("light-cover", site("rough-area"), True),
    ],
)
def test_terrain_as_high_as_the_shooter_or_the_target_blocks_sight(theirs, between, seen):
    sites = [site("steep-hill", 24, 32), site(theirs, 24, 16), between]
    battle = Battle(archers(inside="t1"), [unit(inside="t2"), unit(36, 32)], "shooting", sites=sites)
    assert ("shoot:1:b1" in battle.pick("a1").options) == seen


@pytest.mark.proves("affinity", "elements")
@pytest.mark.parametrize(("element", "most", "needs"), [("water", 6, "5+"), ("wood", 3, "4+")])
def test_terrain_of_its_own_element_shelters_a_unit_and_neither_slows_nor_endangers_it(element, most, needs):
    marsh, born = [site("dangerous-area", element=element)], {"rules": {"fen-born": 1}}
    battle = Battle(unit(24, 28, **born), FAR, sites=marsh).pick("a1")
    assert goes(battle, 24, 28) == most
    assert ("dice" in battle.do("move", (24, 25)).options) == (element != "water")
    assert shot(archers(24, 32), unit(**born), sites=marsh) == needs


HILLS_AND_LIGHT = {"smooth-hill", "light-cover"}


@pytest.mark.proves("enter", "rider-terrain", "vehicle-terrain", "large-monster", "titan-terrain")
@pytest.mark.parametrize(
    ("who", "rule", "open_to"),
    [
        ({}, None, POSITIONS),
        ({"category": "artillery", **SINGLE}, None, POSITIONS),
        (MONSTER, None, POSITIONS),
        ({"category": "rider", "keywords": ("monster",)}, None, POSITIONS),
        ({"category": "rider"}, "rider-terrain", {*HILLS_AND_LIGHT, "basic-cover"}),
        (VEHICLE, "vehicle-terrain", HILLS_AND_LIGHT),
        (LARGE, "large-monster", {*HILLS_AND_LIGHT, "steep-hill", "basic-cover"}),
        (TITAN, "titan-terrain", {*HILLS_AND_LIGHT, "steep-hill", "basic-cover"}),
    ],
)
def test_each_category_may_enter_only_its_own_positions(who, rule, open_to):
    for kind in POSITIONS:
        battle = Battle(unit(24, 29, **who), FAR, sites=[site(kind)]).pick("a1")
        assert ("enter:t1:0" in battle.options) == (kind in open_to), kind
        assert barred(battle).get("enter:t1:0") == (None if kind in open_to else rule)


@pytest.mark.proves("large-monster")
def test_a_large_monster_may_enter_a_fortified_cover_that_is_not_small():
    battle = Battle(unit(24, 29, **LARGE), FAR, sites=[site("fortified-cover", rooms=(2,))])
    assert battle.pick("a1").do("enter:t1:0")["a1"].site == "t1"


@pytest.mark.proves("large-monster")
@pytest.mark.parametrize(("who", "shots", "blows"), [(MONSTER, "6+", "5+"), (LARGE, "5+", "4+")])
def test_a_large_monster_has_plus_1_against_those_in_a_heavy_cover(who, shots, blows):
    theirs, house = unit(inside="t1", now={"last_active": 1}), [site("heavy-cover")]
    assert misses(Battle(unit(24, 27.6, **who), theirs, "melee", sites=house))["a1"][1] == blows
    assert shot(archers(24, 31, **who), theirs, sites=house) == shots


@pytest.mark.proves("rider-terrain", "vehicle-terrain")
@pytest.mark.parametrize(
    ("who", "kind", "reach"),
    [
        ({"category": "rider"}, "smooth-hill", 12),
        ({"category": "rider"}, "light-cover", 6),
        ({"category": "rider"}, "basic-cover", 6),
        ({"category": "rider"}, "steep-hill", 0),
        ({"category": "rider"}, "heavy-cover", 0),
        ({"category": "rider"}, "fortified-cover", 0),
        ({"category": "vehicle"}, "smooth-hill", 8),
        ({"category": "vehicle"}, "light-cover", 4),
        ({"category": "vehicle"}, "basic-cover", 0),
    ],
)
def test_riders_and_vehicles_charge_some_positions_at_half_m_and_others_not_at_all(who, kind, reach):
    def charges(gap):
        battle = Battle(unit(24, 28.5 + gap, **who), unit(inside="t1"), sites=[site(kind)])
        return "charge:b1" in battle.pick("a1").options

    assert (charges(reach or 2), charges(reach + 1.5)) == (bool(reach), False)


@pytest.mark.proves("rider-terrain", "vehicle-terrain")
@pytest.mark.parametrize(("category", "leaves"), [("rider", 5), ("vehicle", 10)])
def test_m_is_halved_into_a_light_cover_and_for_riders_out_of_it_too(category, leaves):
    who, hedge = {"category": category, "move": 10}, [site("light-cover")]
    assert "enter:t1:0" in Battle(unit(24, 33.5, **who), FAR, sites=hedge).pick("a1").options
    assert "enter:t1:0" not in Battle(unit(24, 34, **who), FAR, sites=hedge).pick("a1").options
    battle = Battle(unit(inside="t1", **who), FAR, sites=hedge).pick("a1")
    # Its base starts half an inch north of the centre.
    assert [battle.allows("move", (24, 23.5 - far)) for far in (leaves, leaves + 0.2)] == [True, False]


@pytest.mark.proves("vehicle-terrain")
@pytest.mark.parametrize(("face", "needs", "moves"), [(1, "3+", False), (2, "4+", True)])
def test_a_vehicle_that_rolls_a_1_in_a_dangerous_area_never_moves_again_and_loses_1_g(face, needs, moves):
    ours = [unit(24, 28, toughness=2, **VEHICLE), unit(44, 44)]
    battle = Battle(ours, archers(24, 17), sites=[site("dangerous-area")])
    battle.pick("a1").do("move", (24, 25)).roll(face)
    assert idle(battle, 1, "shooting").pick("b1").needs("shoot:1:a1") == needs
    assert ("unit:a1" in idle(battle, 2, "movement").options) == moves


@pytest.mark.proves("concealment")
@pytest.mark.parametrize(
    ("who", "kind", "needs"),
    [
        ({}, "light-cover", "6+"),
        ({}, "smooth-hill", "4+"),
        ({"category": "rider"}, "light-cover", "5+"),
        ({"dodge": 2}, "light-cover", "5+"),  # it blocks
    ],
)
def test_skirmishers_on_foot_have_plus_1_g_against_shots_in_a_cover(who, kind, needs):
    theirs = unit(inside="t1", keywords=("skirmisher",), now={"last_active": 1}, **who)
    assert shot(archers(24, 32), theirs, sites=[site(kind)]) == needs


@pytest.mark.proves("drone")
@pytest.mark.parametrize(("kind", "needs"), [("heavy-cover", "5+"), ("smooth-hill", "4+")])
def test_a_drone_has_minus_1_defence_in_a_cover(kind, needs):
    theirs = unit(inside="t1", keywords=("drone",), now={"last_active": 1}, **MONSTER)
    assert shot(archers(24, 32), theirs, sites=[site(kind)]) == needs


@pytest.mark.proves("titan-terrain")
def test_terrain_neither_hinders_nor_helps_a_titan_and_no_position_shelters_its_targets():
    battle = Battle(unit(24, 28, **TITAN), FAR, sites=[site("dangerous-area")]).pick("a1")
    assert battle.do("move", (24, 22)).asking == (1, "move")
    assert shot(archers(24, 32), unit(inside="t1", **TITAN), sites=[site("basic-cover")]) == "4+"
    assert shot(archers(inside="t1", **TITAN), unit(24, 16), sites=[site("steep-hill")]) == "4+"
    hidden = unit(inside="t1", like=HERO)
    assert shot(unit(24, 31, weapons=(BOWS,), **TITAN), hidden, sites=[site("fortified-cover")]) == "4+"
