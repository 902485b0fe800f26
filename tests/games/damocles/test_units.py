"""Squads, bases, arcs, reforming and splitting."""

import pytest

from tests.games.damocles.arrange import BOWS, EAST, HERO, POST, Battle, arms, unit

FAR = unit(8, 4)


def tactical(theirs=FAR, **ours):
    return Battle(unit(groups=2, **ours), theirs, "tactical")


def split(first, second, **ours):
    battle = tactical(**ours).pick("a1").do("split")
    return (
        battle.do("wounds", shares=(("first", first), ("second", second)))
        if "wounds" in battle.options
        else battle
    )


@pytest.mark.proves("wounds")
@pytest.mark.parametrize(("models", "full"), [(4, 24), (1, 6)])
def test_a_unit_has_one_pool_of_w_and_is_removed_when_that_is_gone(models, full):
    battle = Battle(
        unit(weapons=arms(30)), unit(24, 21.5 - (models > 1) * 1.5, like=POST, models=models), "melee"
    )
    assert battle["b1"].wounds == full
    assert battle.hit(full)["b1"].where == "destroyed"


@pytest.mark.proves("wounds", "squad")
@pytest.mark.parametrize(("groups", "has", "dice"), [(1, 13, 4), (2, 48, 8), (2, 25, 8)])
def test_both_groups_attack_and_dead_models_take_no_dice_away(groups, has, dice):
    assert Battle(unit(groups=groups, has=has), unit(24, 19, like=POST), "melee").dice == dice


@pytest.mark.proves("measuring")
@pytest.mark.parametrize(("y", "in_range"), [(14, True), (13.9, False)])
def test_distance_is_the_gap_between_two_bases(y, in_range):
    battle = Battle(unit(weapons=arms(4, range=6)), unit(24, y), "shooting")
    assert (battle.state.phase == "shooting") == in_range


@pytest.mark.proves("measuring")
@pytest.mark.parametrize(("facing", "in_range"), [(None, True), (EAST, False)])
def test_an_oval_faces_along_its_length(facing, in_range):
    """It is 2″ by 5″, so its front is 2.5″ from its centre and its side 1″."""
    oval = unit(24, 14, facing, category="vehicle", models=1, base=(51, 127))
    assert (Battle(unit(weapons=arms(4, range=6)), oval, "shooting").state.phase == "shooting") == in_range


@pytest.mark.proves("arcs")
def test_a_unit_can_shoot_and_charge_only_what_is_on_or_before_its_front_line():
    theirs = [unit(32, 24), unit(16, 24.5)]
    for phase, action in (("shooting", "shoot:1"), ("movement", "charge")):
        battle = Battle(unit(weapons=(BOWS,)), theirs, phase).pick("a1")
        assert (battle.allows(f"{action}:b1"), battle.refusal(f"{action}:b2")) == (True, "arcs")


@pytest.mark.proves("reform")
@pytest.mark.parametrize(("has", "y", "may"), [(24, 4, True), (25, 4, False), (24, 19, False)])
def test_a_squad_may_reform_at_half_its_w_if_no_enemy_is_within_an_inch(has, y, may):
    battle = tactical(unit(24, y), has=has)
    assert (battle.state.phase == "tactical" and battle.pick("a1").allows("reform")) == may


@pytest.mark.proves("reform")
def test_a_reformed_squad_keeps_its_w_and_characters_and_takes_its_rout_rolls_anew():
    ours = [
        unit(groups=2, has=20, now={"routs": 2}),
        unit(like=HERO, joins="a1"),
        unit(like=HERO, joins="a1"),
    ]
    battle = Battle(ours, unit(24, 16, weapons=(BOWS,)), "tactical").pick("a1").do("reform")
    assert (battle["a1"].groups, battle["a1"].wounds, battle["a2"].squad, battle["a3"].squad) == (
        1,
        20,
        "a1",
        "a1",
    )
    battle.skip_to(1, "shooting").shoot("b1", "a1").hit(2)
    assert (battle.asking, battle.dice) == ((1, "rout-roll"), 1)


@pytest.mark.proves("split")
def test_a_split_shares_out_the_w_and_both_squads_touch_the_old_centre_and_face_any_way():
    battle = split(24, 20, has=44).do("turn", facing=EAST).do("turn")
    halves = [(half.at, half.wounds, half.groups, half.body.facing) for half in battle.play.army(0)]
    assert halves == [(pytest.approx((22, 24)), 24, 1, EAST), (pytest.approx((26, 24)), 20, 1, 270)]


@pytest.mark.proves("split")
def test_a_new_squad_takes_a_rout_roll_for_each_step_that_it_is_worse_off():
    battle = split(24, 12, has=36)
    assert (battle.asking, battle.dice) == ((1, "rout-roll"), 2)
    assert [half.where for half in battle.roll(4, 4).play.army(0)] == ["table", "fled"]


@pytest.mark.proves("split")
@pytest.mark.parametrize(("faces", "y"), [((3, 4), 21), ((4, 4), 24)])
def test_a_new_squad_has_3_m_less_and_moves_only_on_a_hard_control_roll(faces, y):
    battle = split(24, 24).do("turn").do("turn").pick("a1")
    x = battle["a1"].at[0]
    assert not battle.allows("move", (x, 20.9))
    assert battle.do("move", (x, 21)).roll(*faces)["a1"].at[1] == pytest.approx(y)


@pytest.mark.proves("split")
def test_each_new_squad_takes_one_character_at_most():
    ours = [unit(groups=2), unit(like=HERO, joins="a1"), unit(like=HERO, joins="a1")]
    battle = Battle(ours, FAR, "tactical").pick("a1").do("split").pick("a2")
    assert (battle["a2"].squad, battle["a3"].squad) == ("u1", "a1")
    assert not Battle([*ours, unit(like=HERO, joins="a1")], FAR, "tactical").pick("a1").allows("split")
