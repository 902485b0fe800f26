"""Counting VP, panic, generals and retreat."""

import pytest

from tests.games.damocles.arrange import HERO, POST, Battle, arms, unit
from wartable import Pose

# With these off, only the VP that a test sets are scored.
NO_OBJECTIVES = {
    "objectives": dict.fromkeys(
        (
            "destruction",
            "they-have-fallen",
            "land-domination",
            "cut-retreat",
            "disorganization",
            "cut-the-head",
        ),
        0,
    )
}


def behind(gap, round=7, before=(0, 1), ours=None, **fields):
    """The end of a round, with our side that many VP behind."""
    ours, theirs = ours or unit(24, 40), unit(24, 8, points=500)
    return Battle(
        ours, theirs, "objective", terms=NO_OBJECTIVES, round=round, vp=before, ruled_vp=(0, gap), **fields
    )


def general(x=24, y=22, **more):
    return unit(x, y, like=HERO, general=True, has=1, points=10, weapons=(), **more)


def slain(*ours, gap=0):
    """The first of our units has 1 W, and is shot dead."""
    theirs = unit(24, 14, weapons=arms(4, range=12))
    battle = Battle(list(ours), theirs, "shooting", terms=NO_OBJECTIVES, ruled_vp=(0, gap))
    return battle.shoot("b1", "a1").hit(1)


def ending(ours, round=3):
    return Battle([ours, unit(24, 44, points=200)], unit(24, 8), "retreat", round=round)


@pytest.mark.proves("victory-points")
def test_vp_are_counted_from_round_6_and_afresh_each_round():
    battle = behind(2, round=5, before=(0, 0))
    assert battle.state.vp == (0, 0)
    assert battle.skip_to(7, "movement").state.vp == battle.skip_to(8, "movement").state.vp == (0, 2)


@pytest.mark.proves("panic")
@pytest.mark.parametrize(
    ("gap", "round", "before", "rolls"),
    [(3, 7, (0, 1), True), (2, 7, (0, 2), False), (3, 6, (0, 1), False), (3, 7, (1, 1), False)],
)
def test_from_round_7_a_side_3_vp_behind_that_was_behind_last_round_takes_a_panic_roll(
    gap, round, before, rolls
):
    assert (behind(gap, round, before).asking == (0, "panic")) == rolls


@pytest.mark.proves("panic")
@pytest.mark.parametrize(
    ("gap", "faces", "flees"),
    [
        (4, [4], False),
        (4, [3], True),
        (8, [5], True),
        (8, [6, 2], True),
        (8, [6, 3], False),
        (20, [6, 6], False),
    ],
)
def test_the_army_flees_unless_a_die_which_can_be_improved_makes_up_the_gap(gap, faces, flees):
    battle = behind(gap)
    for face in faces:
        battle.roll(face)
    assert (battle.match.over and battle.match.winner == 1) == flees


@pytest.mark.proves("heroic-resistance")
@pytest.mark.parametrize(("change", "rolls"), [(-1, False), (0, False), (1, True)])
def test_an_army_that_has_passed_a_panic_roll_takes_another_only_if_the_gap_grows(change, rolls):
    battle = behind(4).roll(4).overrule("score", "1", value=change).hold().hold()
    assert (battle.asking[1] == "panic", bool(battle.events("heroic-resistance"))) == (rolls, not rolls)


@pytest.mark.proves("warrior-king")
@pytest.mark.parametrize(("y", "rolls"), [(14, False), (14.1, True)])
def test_there_is_no_panic_while_the_generals_unit_is_within_2_inches_of_an_enemy(y, rolls):
    assert (behind(5, ours=[unit(24, y), general(joins="a1")]).asking[1] == "panic") == rolls


@pytest.mark.proves("headless", "panic")
@pytest.mark.parametrize(("gap", "face", "flees"), [(0, 1, True), (0, 2, False), (4, 3, True), (4, 4, False)])
def test_an_army_whose_general_falls_takes_a_panic_roll_at_once_which_a_1_always_fails(gap, face, flees):
    assert slain(general(), unit(8, 44), gap=gap).roll(face).match.over == flees


@pytest.mark.proves("headless")
@pytest.mark.parametrize(("face", "where"), [(3, "table"), (2, "fled")])
def test_for_a_minor_factions_general_the_roll_is_at_plus_1_and_only_that_faction_flees(face, where):
    squads = [unit(8, 44, faction="Allies"), unit(40, 44)]
    guests = [unit(like=HERO, joins="a2"), unit(like=HERO, joins="a3", faction="Allies")]
    battle = slain(general(faction="Allies"), *squads, *guests, gap=4).roll(face)
    assert [u.where for u in battle.play.army(0)] == ["destroyed", where, "table", "table", where]
    assert battle.match.game.faults(battle.play) == []


@pytest.mark.proves("retreat")
@pytest.mark.parametrize(("has", "may"), [(19, False), (18, True)])
def test_a_unit_that_is_not_stable_may_leave_at_the_end_of_a_round_and_counts_as_lost(has, may):
    battle = ending(unit(has=has), round=5)
    assert (battle.state.phase == "retreat") == may
    if may:
        battle.pick("a1").do("retreat").skip_to(7, "movement")
        assert (battle["a1"].where, battle.state.vp[1]) == ("retreated", 3 + 1)  # three tenths, and the land


@pytest.mark.proves("retreat")
@pytest.mark.parametrize(("x", "may"), [(3, True), (3.1, False)])
def test_any_unit_within_an_inch_of_an_edge_may_go_into_reserve(x, may):
    assert (ending(unit(x, 24)).state.phase == "retreat") == may


@pytest.mark.proves("retreat")
def test_a_unit_that_left_in_round_3_returns_in_round_6_at_that_edge_and_over_9_inches_from_enemies():
    battle = Battle([unit(3, 24), unit(24, 40, points=200)], unit(8, 8, like=POST), "retreat", round=3)
    assert battle.pick("a1").do("withdraw").skip_to(5, "tactical").state.phase == "movement"
    battle.skip_to(6, "tactical").pick("a1").do("arrive:1").roll(3)
    assert not any(battle.allows("place:a1", pose=Pose(x, y, 0)) for x, y in ((3.1, 30), (46, 30), (3, 20)))
    assert battle.do("place:a1", pose=Pose(3, 21, 0))["a1"].where == "table"
