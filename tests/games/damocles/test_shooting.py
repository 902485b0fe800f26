"""Shooting, its modifiers, return fire, bombardment and munitions."""

import pytest

from tests.games.damocles.arrange import BOWS, NORTH, POST, SWORDS, Battle, arms, site, unit
from wartable.games.damocles.profiles import Weapon

ENGAGED = {"began_engaged": True}
TANK = {"category": "vehicle", "models": 1, "weapons": (Weapon("Gun", 4, range=18),)}


def archers(x=24, y=24, **more):
    return unit(x, y, **{"weapons": (BOWS, SWORDS), **more})


def post(x=24, y=16, facing=None, **more):
    return unit(x, y, facing, like=POST, **more)


def aiming(ours, theirs, **options):
    return Battle(ours, theirs, "shooting", **options).pick("a1")


def bombarding(*ranges, theirs=None):
    weapons = tuple(Weapon(f"Gun {n}", 1, range=n) for n in ranges)
    return Battle(unit(24, 44, weapons=weapons), theirs or post(24, 20), "bombardment", round=0)


@pytest.mark.proves("shooting")
def test_a_unit_shoots_one_weapon_at_a_target_in_range_and_turns_to_face_it():
    battle = aiming(unit(weapons=(BOWS, Weapon("Darts", 2, range=4))), post(32, 16))
    assert battle.refusal("shoot:2:b1") == "shooting"
    assert battle.do("shoot:1:b1").dice == 4
    assert (battle.miss()["a1"].body.facing, battle.state.round) == (315, 2)


@pytest.mark.proves("shooting")
def test_a_unit_may_shoot_after_moving_at_no_penalty():
    battle = Battle(archers(), post(), held=(False, True)).pick("a1").do("move", (24, 23))
    assert battle.pick("a1").needs("shoot:1:b1") == "4+"


@pytest.mark.proves("shooting", "melee")
@pytest.mark.parametrize(("now", "fights"), [({}, True), (ENGAGED, False)])
def test_a_unit_that_has_shot_does_not_fight_unless_that_was_a_last_shot_at_a_charger(now, fights):
    battle = aiming(archers(now=now), post(24, 20)).do("shoot:1:b1").miss()
    assert (battle.state.phase == "melee") == fights


@pytest.mark.proves("line-of-sight")
@pytest.mark.parametrize("kind", ["low-blocker", "light-cover"])
@pytest.mark.parametrize(("x", "blocked"), [(26.4, True), (26.6, False)])
def test_a_blocker_or_a_position_on_the_line_between_the_centres_stops_the_shot(kind, x, blocked):
    battle = aiming(archers(), [post(24, 10), post(4, 24)], sites=[site(kind, x, 17)])
    assert battle.refusal("shoot:1:b1") == "line-of-sight" if blocked else battle.allows("shoot:1:b1")


@pytest.mark.proves("splitting-dice")
def test_a_single_model_shares_its_dice_out_before_rolling_but_a_squad_shoots_one_target():
    theirs = [post(20, 18), post(28, 18)]
    assert not aiming(archers(groups=2), theirs).allows("split:1")
    battle = aiming(unit(**TANK), theirs).do("split:1", shares=(("b1", 3), ("b2", 1))).roll(6, 6, 6).roll(6)
    assert (battle["b1"].wounds, battle["b2"].wounds) == (21, 23)


@pytest.mark.proves("priority-threat")
def test_the_closest_visible_target_needs_no_control_roll_and_any_other_does():
    theirs = [post(24, 30), post(24, 14), post(34, 14)]
    assert aiming(archers(), theirs).do("shoot:1:b2").asking == (0, "attack-roll")
    assert aiming(archers(), theirs).do("shoot:1:b3").asking == (0, "control-roll")


@pytest.mark.proves("priority-threat")
@pytest.mark.parametrize(("points", "free"), [(50, False), (49, True)])
def test_an_engaged_unit_must_shoot_those_on_it_unless_they_are_worth_under_half_of_it(points, free):
    battle = aiming(archers(), [post(24, 20, points=points), post(34, 16)])
    assert battle.allows("shoot:1:b2") if free else battle.refusal("shoot:1:b2") == "priority-threat"


@pytest.mark.proves("range")
@pytest.mark.parametrize(("apart", "needs"), [(6, "4+"), (6.1, "5+"), (24, "5+"), (24.1, "6+")])
def test_the_defence_is_1_better_beyond_6_inches_and_2_better_beyond_24(apart, needs):
    assert aiming(unit(24, 44, weapons=arms(4, range=30)), post(24, 40 - apart)).needs("shoot:1:b1") == needs


@pytest.mark.proves("into-melee")
@pytest.mark.parametrize("ours", [archers(24, 20), [archers(), unit(28, 16)]])
def test_the_defence_is_2_better_against_a_shot_into_a_melee(ours):
    assert aiming(ours, post()).needs("shoot:1:b1") == "6+"


@pytest.mark.proves("indirect-shot")
@pytest.mark.parametrize(("x", "needs"), [(25.9, "6+"), (26.1, "5+")])
def test_a_unit_on_the_line_of_sight_makes_the_defence_1_better_and_does_not_block_it(x, needs):
    assert aiming([archers(), unit(x, 18)], post(24, 10)).needs("shoot:1:b1") == needs


@pytest.mark.proves("rear-attack")
def test_from_the_rear_the_defence_is_1_worse_and_the_lower_of_two_values():
    assert aiming(archers(), post(24, 16, NORTH, far_dodge=6)).needs("shoot:1:b1") == "3+"


@pytest.mark.proves("exchange-of-fire")
def test_a_target_shoots_back_at_full_strength_even_if_the_shot_destroys_it():
    battle = (
        aiming(unit(weapons=arms(24, range=12)), archers(24, 16)).do("shoot:1:b1").do("shoot:1:a1").roll(1)
    )
    assert (battle.hit(24).asking, battle.dice) == ((1, "attack-roll"), 4)
    assert (battle.hit(4)["a1"].wounds, battle["b1"].where) == (20, "destroyed")


@pytest.mark.proves("max-range")
@pytest.mark.parametrize(("reach", "apart", "dice"), [(18, 18, 4), (18, 24, 2), (18, 24.1, 0), (17, 18, 0)])
def test_a_weapon_of_18_inches_or_more_can_react_from_6_further_with_half_its_a(reach, apart, dice):
    ours, theirs = unit(24, 44, weapons=arms(4, range=30)), unit(24, 40 - apart, weapons=arms(4, range=reach))
    battle = aiming(ours, theirs).do("shoot:1:b1")
    assert battle.allows("shoot:1:a1") == bool(dice)
    if dice:
        assert battle.do("shoot:1:a1").roll(1).miss().dice == dice
        assert bool(battle.events("max-range")) == (dice == 2)


@pytest.mark.proves("bombardment")
@pytest.mark.parametrize(("reach", "salvoes"), [(30, 0), (36, 1), (60, 3)])
def test_a_weapon_of_over_30_inches_bombards_with_no_reaction_and_can_then_still_shoot(reach, salvoes):
    battle = bombarding(reach, theirs=unit(24, 20, weapons=arms(4, range=30)))
    for _ in range(salvoes):
        assert (battle.state.phase, battle.shoot("a1", "b1").asking) == ("bombardment", (0, "attack-roll"))
        battle.miss()
    assert (battle.state.phase, battle["a1"].exhausted, battle.allows("unit:a1")) == ("shooting", False, True)


@pytest.mark.proves("bombardment")
def test_of_three_bombardments_with_weapons_of_60_and_36_inches_only_the_last_is_open_to_the_shorter():
    battle, open_to = bombarding(60, 36), []
    while battle.state.phase == "bombardment":
        open_to.append(battle.pick("a1").allows("shoot:2:b1"))
        battle.do("shoot:1:b1").miss()
    assert open_to == [False, False, True]


@pytest.mark.proves("bombardment")
def test_only_round_0_has_a_bombardment():
    assert bombarding(60).skip_to(1, "tactical").hold().hold().state.phase == "shooting"


@pytest.mark.proves("velocity-save")
@pytest.mark.parametrize(
    ("move", "face", "lands"), [(6, 0, True), (7, 5, True), (7, 6, False), (11, 4, False)]
)
def test_a_target_with_m_over_6_may_roll_to_escape_a_bombardment_altogether(move, face, lands):
    battle = bombarding(36, theirs=post(24, 20, move=move)).shoot("a1", "b1")
    assert ((battle.roll(face) if face else battle).asking[1] == "attack-roll") == lands


@pytest.mark.proves("munitions")
@pytest.mark.parametrize(("munitions", "rounds"), [(True, [1, 2]), (False, [1, 2, 3])])
def test_a_weapon_is_used_half_its_rg_times_unless_the_players_agree_to_ignore_that(munitions, rounds):
    battle, shot = Battle(unit(weapons=arms(4, range=4)), post(), house={"munitions": munitions}), []
    for number in (1, 2, 3):
        if battle.skip_to(number, "shooting").state.phase == "shooting":
            shot.append(number)
            battle.shoot("a1", "b1").miss()
    assert shot == rounds


@pytest.mark.proves("reload")
def test_a_weapon_of_half_an_a_may_reload_which_exhausts_and_gives_its_next_shot_1_a_a_model():
    battle = aiming(unit(weapons=(*arms(2, range=12), SWORDS)), post(24, 20)).do("reload:1")
    assert battle.state.round == 2
    assert battle.skip_to(2, "shooting").shoot("a1", "b1").dice == 4
    assert battle.skip_to(3, "shooting").shoot("a1", "b1").dice == 2
