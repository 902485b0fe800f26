"""Transports (18)."""

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, unit
from tests.games.wh40k.moving import carrier, moving, refused, send, squad, tank
from wartable.games.wh40k.abilities.permits import SHOCK_DISEMBARK
from wartable.games.wh40k.profiles import Capacity
from wartable.table import Pose, along, gap

CANNON = model(gun("TORRENT", s=20, ap=-5, d=20))


def aboard(models=None, theirs=None, *, at=((20, 20),), **more):
    """a1 is in a2, whose hull is 3″ across."""
    return Battle([unit(models, transport="a2"), carrier(*at)], theirs, **more)


def wrecked(models, *others, hull=None, asks=()):
    """b1 was in b2, which has just been shot dead."""
    theirs = [unit(models, transport="b2"), carrier((30, 20), seats=200, hull=hull)]
    battle = Battle([unit(CANNON, (10, 20)), *others], theirs, "shooting", asks=asks)
    return battle.pick("a1").do("shoot:b2").roll(5, 1)


@pytest.mark.proves("embark")
def test_18_02_a_unit_embarks_if_its_move_leaves_every_model_within_three_inches():
    battle = moving([unit(squad(2), (10, 20)), carrier((20, 20))])
    assert refused(battle, "embark:a2", (16, 20), (14.9, 21)) == "normal-move"
    assert (battle.do("embark:a2")["a1"].place, battle["a1"].transport) == ("embarked", "a2")
    assert "unit:a1" not in battle.options


def test_18_02_a_unit_embarks_after_advancing_or_falling_back():
    battle = moving([unit(None, (6, 20)), carrier((20, 20))])
    assert "embark:a2" not in battle.options
    assert battle.do("advance").roll(3).do("embark:a2")["a1"].place == "embarked"
    battle = moving([unit(None, (14, 20)), carrier((20, 20))], unit(None, (12, 20))).do("retreat")
    assert battle.do("embark:a2")["a1"].place == "embarked"


@pytest.mark.proves("transports")
@pytest.mark.parametrize(
    ("models", "fits"),
    [
        (squad(4), True),
        (squad(5), False),
        (squad(2, has="INFANTRY, TERMINATOR"), True),
        (squad(3, has="INFANTRY, TERMINATOR"), False),
        (squad(1, has="MOUNTED"), False),
        (squad(1, has="INFANTRY, JUMP PACK"), False),
    ],
)
def test_18_01_units_share_the_room_that_the_datasheet_gives(models, fits):
    capacity = Capacity(6, ("INFANTRY",), ("JUMP PACK",), (("TERMINATOR", 2),))
    ours = [unit(models, (15, 18)), unit(tank(), (20, 20), capacity=capacity), unit(squad(2), transport="a2")]
    assert ("embark:a2" in moving(ours).options) == fits


@pytest.mark.proves("disembark")
def test_18_04_a_tactical_disembark_is_wholly_within_three_inches_then_moves_and_may_charge():
    battle = aboard(theirs=unit(None, (36, 20))).pick("a1")
    assert refused(battle, "tactical", (24.1, 20)) == "disembark"
    send(battle, "tactical", (24, 20))
    assert set(battle.options) == {"normal", "advance", "pass"}  # 18.02: it cannot get back in
    assert "unit:a1" in battle.do("normal", (30, 20)).skip_to("charge").options


@pytest.mark.proves("disembark")
def test_18_04_a_rapid_disembark_follows_a_normal_move_and_ends_the_units_moving():
    battle = aboard(theirs=unit(None, (36, 20))).pick("a2").do("normal", (26, 20)).pick("a1").do("rapid")
    assert set(battle.skip_to("charge").options) == {"unit:a2", "pass"}
    assert battle["a1"].place == "table"


def test_18_04_nobody_leaves_a_transport_that_advanced_or_fell_back():
    advanced = aboard().pick("a2").do("advance").roll(1).do("advance", (25, 20))
    retreated = aboard(theirs=unit(None, (23, 20))).pick("a2").do("retreat").do("fall-back", (12, 20))
    assert "unit:a1" not in {*advanced.options, *retreated.options}


def test_18_04_01_passengers_keep_to_the_limits_of_their_transports_ingress():
    battle = aboard(theirs=unit(None, (33, 4)), at=())
    assert "unit:a1" not in battle.options
    send(battle.pick("a2"), "ingress", (45, 4)).pick("a1")
    assert not refused(battle, "rapid", (42.1, 4))
    for place in ((42, 4), (48, 4), (45, 7)):  # near an enemy, in their zone, far from the edge
        assert refused(battle, "rapid", place) == "disembark"


@pytest.mark.proves("disembark")
def test_18_04_with_no_room_hazard_rolls_come_first_and_it_may_land_among_the_transports_foes():
    ring = unit(squad(4), (23, 20), (17, 20), (20, 23), (20, 17))
    battle = aboard(squad(3, base=2), ring).pick("a1")
    assert set(battle.options) == {"combat", "pass"}
    send(battle.do("combat").roll(166), "combat", (25, 22), (23, 23))
    assert battle["a1"].shocked
    assert battle["a1"].has("no-charge")
    assert battle.play.survey.foes(battle["a1"]) == [battle["b1"]]


def test_18_04_a_full_load_of_big_bases_rings_its_transport():
    battle = aboard(squad(12, base=1.57)).pick("a1").do("tactical")
    assert max(battle.play.survey.gaps(battle["a1"], battle["a2"])) <= 3 - 1.56


@pytest.mark.proves("oversized")
def test_03_02_02_a_base_too_big_to_disembark_is_set_up_within_one_inch():
    battle = aboard(model(base=4)).pick("a1")
    assert not refused(battle, "tactical", (24.5, 20))
    assert refused(battle, "tactical", (24.6, 20)) == "disembark"


@pytest.mark.proves("emergency-disembark")
def test_18_05_hazard_rolls_then_passengers_hug_the_wreck_then_it_explodes_and_is_removed():
    battle = wrecked(squad(6), hull=tank(deadly_demise=1))
    assert (battle.asking, battle["b1"].place) == ((1, "hazard-rolls"), "embarked")
    battle.roll(123456)._settled()
    assert (battle.asking, battle["b1"].place, battle["b2"].place) == ((1, "deadly-demise"), "table", "table")
    survivors = battle.play.living(battle["b1"])
    assert len(survivors) == 4
    assert all(0 <= gap(each.body, battle["b2.1"].body) < 0.3 for each in survivors)
    battle.roll(6)
    assert (sum(battle.wounds("b1")), battle["b1"].shocked, battle["b2"].place) == (3, True, "gone")


@pytest.mark.proves("emergency-disembark")
@pytest.mark.parametrize(
    ("size", "is_engaged", "all_live"), [(3, False, True), (12, True, True), (30, True, False)]
)
def test_18_05_a_model_is_engaged_only_if_it_must_be_and_dies_if_it_has_no_place(size, is_engaged, all_live):
    pickets = [unit(tank(), place) for place in ((30, 14.5), (30, 25.5), (36, 20))]
    battle = wrecked(squad(size, base=2), *pickets).roll_all(6)
    assert bool(battle.play.survey.foes(battle["b1"])) == is_engaged
    assert all(battle.wounds("b1")) == all_live
    assert battle.play.survey.is_coherent(battle.play.models(battle["b1"]))


@pytest.mark.proves("emergency-disembark")
def test_18_05_the_owner_picks_the_side_of_the_wreck_and_cannot_stray_from_it():
    battle = wrecked(squad(2), asks=["repositioning"]).roll(66)
    assert battle.asking == (1, "emergency-disembark")
    assert battle["b1.1"].body.x > 30
    assert "b2.1" in [piece.id for piece in battle.match.scene().pieces]
    assert battle.refusal("set-up", models=battle.stances((30, 16), (30, 17.2))) == "emergency-disembark"
    battle.put("set-up", 27, 20)
    assert all(27.9 < each.body.x < 29 for each in battle.play.living(battle["b1"]))
    assert (battle["b1"].shocked, battle["b2"].place) == (True, "gone")


def test_18_05_every_tap_round_a_wreck_has_a_legal_proposal():
    battle = wrecked(squad(10), unit(None, (25, 18)), asks=["repositioning"]).roll_all(6)
    assert all(battle.allows("set-up", pose=Pose(*along((30, 20), turn, 4))) for turn in range(0, 360, 15))


def test_18_05_passengers_who_all_fail_are_destroyed_at_the_wreck():
    battle = wrecked(squad(2)).roll(11)
    assert (battle["b1"].place, battle["b1.1"].body.at) == ("gone", (30, 20))


@pytest.mark.parametrize("granted", [True, False])
def test_18_07_a_shock_disembark_follows_an_advance_and_allows_no_charge(granted):
    battle = aboard(None, unit(None, (36, 20)))
    if granted:
        battle.overrule("ability", "a2", name=SHOCK_DISEMBARK, until="turn")
    battle.pick("a2").do("advance").roll(1).do("advance", (26, 20))
    assert ("unit:a1" in battle.options) == granted
    if granted:
        battle.pick("a1").put("shock", 29, 20)
        assert battle["a1"].place == "table"
        assert battle.state.active == 1, "it was offered no charge"
