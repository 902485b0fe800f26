"""The players overrule the referee."""

import pytest

from tests.games.damocles.arrange import BOWS, EAST, HERO, POST, SWORDS, Battle, arms, site, unit
from wartable import IllegalAnswer


def standoff(phase="shooting", **options):
    ours = [unit(weapons=(BOWS, SWORDS)), unit(40, 40, points=200)]
    return Battle(ours, [unit(24, 16, like=POST), unit(4, 4, like=POST, points=300)], phase, **options)


@pytest.mark.proves("table-ruling")
def test_a_modifier_changes_the_pending_decision_at_once_and_lasts_as_long_as_it_says():
    battle = standoff().pick("a1").overrule("modifier", "a1", name="attack", value=1, until="round")
    assert battle.needs("shoot:1:b1") == "3+"
    assert battle.skip_to(2, "shooting").pick("a1").needs("shoot:1:b1") == "4+"


@pytest.mark.proves("table-ruling")
def test_a_ruling_that_removes_a_unit_waits_for_the_end_of_the_activation():
    battle = standoff().shoot("a1", "b1").overrule("remove", "b1")
    assert battle["b1"].where == "table"
    assert (battle.hit(2)["b1"].wounds, battle["b1"].where) == (22, "destroyed")


@pytest.mark.parametrize(
    ("kind", "fields", "asked"),
    [
        ("reroll", {"name": "failed"}, "reroll"),
        ("ability", {"name": "heavy-wound", "value": 1}, "improved-roll"),
    ],
)
def test_a_granted_reroll_or_special_rule_works_like_the_units_own(kind, fields, asked):
    battle = standoff().overrule(kind, "a1", until="battle", **fields)
    assert battle.shoot("a1", "b1").hit(1).asking == (0, asked)


@pytest.mark.parametrize(("change", "left"), [(-60, 1), (-10, 10), (60, 24)])
def test_wounding_and_healing_keep_a_unit_between_1_w_and_its_full_w_and_cause_no_roll(change, left):
    battle = Battle(unit(has=20), unit(24, 8)).overrule("wounds", "a1", value=change)
    assert (battle["a1"].wounds, battle.asking) == (left, (0, "move"))


def test_wounding_a_squad_of_large_models_does_not_bring_its_dead_back():
    theirs = unit(24, 20, like=POST, category="monster", models=2, wounds=12)
    battle = Battle(unit(weapons=arms(5)), theirs, "melee").hit(5).roll(1).skip_to(2, "movement")
    assert [left for left, _ in battle.overrule("wounds", "b1", value=-1)["b1"].large] == [9]
    assert [left for left, _ in battle.overrule("wounds", "b1", value=15)["b1"].large] == [12, 12]


def test_a_unit_made_ready_can_be_activated_again_and_one_marked_as_activated_cannot():
    battle = (
        standoff("movement", held=(False, True)).pick("a1").do("stay").overrule("status", "a1", name="ready")
    )
    assert set(battle.overrule("status", "a2", name="activated").options) == {"unit:a1", "pass"}


def test_a_unit_can_be_moved_into_contact_or_into_a_position_and_turned_but_not_onto_another():
    battle = standoff("movement", sites=[site("light-cover", 10, 30)])
    assert (
        battle.overrule("move", "a1", at=(24, 20)).overrule("turn", "a1", at=(40, 20))["a1"].body.facing
        == EAST
    )
    assert battle.overrule("move", "a2", at=(11, 30))["a2"].site == "t1"
    with pytest.raises(IllegalAnswer, match="overlap"):
        battle.overrule("move", "a1", at=(24, 17))


def test_a_ruling_cannot_overlap_two_bases_even_a_little():
    battle = standoff("movement")
    (x, y), touching = battle["b1"].at, battle["a1"].body.radius + battle["b1"].body.radius
    with pytest.raises(IllegalAnswer, match="overlap"):
        battle.overrule("move", "a1", at=(x, y + touching - 0.2))


def test_a_destroyed_unit_that_is_put_back_has_its_full_w():
    battle = Battle(unit(weapons=arms(24)), [unit(24, 20, like=POST), unit(4, 4, points=200)], "melee").hit(
        24
    )
    assert battle.overrule("return", "b1", at=(24, 8))["b1"].wounds == 24
    assert battle.match.game.faults(battle.play) == []


def test_removing_a_general_by_a_ruling_still_calls_for_a_panic_roll():
    battle = Battle([unit(like=HERO, general=True, points=10), unit(8, 40)], unit(24, 8))
    assert battle.overrule("remove", "a1").asking == (0, "panic")


def test_no_ruling_can_be_made_before_the_battle_begins():
    battle = Battle(unit(now={"where": "waiting"}), unit(now={"where": "waiting"}), "deployment", round=-1)
    with pytest.raises(IllegalAnswer, match="nothing"):
        battle.overrule("score", "0", value=1)
