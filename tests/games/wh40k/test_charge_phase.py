"""Charging (11)."""

import pytest

from tests.games.wh40k.attacking import blade, model
from tests.games.wh40k.battles import Battle, area, real, unit, wall
from tests.games.wh40k.moving import barrier, tank
from tests.games.wh40k.skirmishing import declare, fighter, foes, gap, offered, pickable
from wartable.games.wh40k.abilities.declaring import attacked, having, plus, rerolls

OMEN = {"rules": ("omen",)}


def away(inches, **fields):
    """To the east of a model at (10, 20)."""
    return unit(None, (11 + inches, 20), **fields)


def charging(theirs, ours=None, **more):
    """A second unit of ours, which could charge too, keeps the phase open."""
    theirs = theirs if isinstance(theirs, list) else [theirs]
    ours = [ours or fighter((10, 20)), fighter((50, 40))]
    return Battle(ours, [*theirs, unit(None, (55, 40))], "charge", **more)


def reached(battle):
    return offered(battle, "charge:")


@pytest.mark.proves("charge")
@pytest.mark.parametrize(
    ("inches", "fields", "able"),
    [
        (12, {}, True),
        (12.1, {}, False),
        (2, {}, False),
        (5, {"marks": ("advanced",)}, False),
        (5, {"marks": ("fell-back",)}, False),
        (5, {"marks": ("no-charge",)}, False),
        (5, {"has": "AIRCRAFT, FLY"}, False),
        (5, {"shocked": True}, True),
    ],
)
def test_11_02_who_may_declare_a_charge(inches, fields, able):
    assert ("a1" in pickable(charging(away(inches), fighter((10, 20), **fields)), "charge")) == able


@pytest.mark.proves("charge")
def test_11_02_the_roll_comes_before_any_target_and_a_unit_may_then_decline_but_not_try_again():
    battle = charging(away(5)).pick("a1")
    assert (battle.asking, battle.dice) == ((0, "charge"), 2)
    battle.roll(66).do("pass")
    assert (gap(battle, "a1", "b1"), pickable(battle, "charge")) == (5, {"a2"})


def test_11_02_a_charge_needs_no_sight():
    ruin = area("ruin", 12, 10, 13, 30, wall(12.5, 10, 30))
    assert reached(charging(away(5), areas=[ruin]).pick("a1").roll(33)) == {"b1"}


@pytest.mark.proves("charge-move")
@pytest.mark.parametrize(("inches", "dice", "found"), [(7, 34, {"b1"}), (8, 34, set()), (2.05, 11, set())])
def test_11_04_the_roll_must_cover_the_whole_gap_so_a_double_one_always_fails(inches, dice, found):
    assert reached(charging(away(inches)).pick("a1").roll(dice)) == found


@pytest.mark.parametrize(("dice", "found"), [(44, set()), (45, {"b1"})])
def test_11_04_typhus_needs_a_nine_after_a_deep_strike(dice, found):
    radius = 25 / 25.4
    typhus = real("Typhus", (10.5 - radius, 20), marks=("set-up",))
    assert reached(charging(away(8.1), typhus).pick("a1").roll(dice)) == found


@pytest.mark.parametrize(("bonus", "dice", "prompt"), [(1, 34, "8″"), (1, 66, "12″")])
def test_11_02_faq_modifiers_change_the_reach_up_to_twelve(monkeypatch, bonus, dice, prompt):
    declare(monkeypatch, having("omen", plus("charge", bonus)))
    battle = charging(away(8), fighter((10, 20), **OMEN)).pick("a1").roll(dice)
    assert (reached(battle), f"may charge {prompt}" in battle.decision.prompt) == ({"b1"}, True)


def test_11_04_faq_a_penalty_against_one_target_leaves_the_others_to_pick(monkeypatch):
    declare(monkeypatch, attacked("omen", plus("charge", -2)))
    assert reached(charging([away(6, **OMEN), unit(None, (10, 27))]).pick("a1").roll(34)) == {"b2"}


def test_02_02_01_the_limit_of_twelve_comes_after_every_modifier(monkeypatch):
    declare(monkeypatch, attacked("omen", plus("charge", -2)), having("luck", plus("charge", 2)))
    battle = charging(away(12, **OMEN), fighter((10, 20), rules=("luck",)))
    assert reached(battle.pick("a1").roll(66)) == {"b1"}


@pytest.mark.parametrize(("inches", "found"), [(7, {"b1"}), (7.1, set())])
def test_21_03_faq_taking_to_the_skies_is_declared_first_and_costs_two_inches(inches, found):
    battle = charging(away(inches), fighter((10, 20), has="FLY")).pick("a1")
    assert reached(battle.do("skies").roll(45)) == found


def test_01_05_02_a_free_re_roll_is_taken_on_a_failure_and_offered_for_a_further_target(monkeypatch):
    declare(monkeypatch, having("omen", rerolls("charge")))

    def rolled(dice):
        return charging([away(4), unit(None, (10, 30))], fighter((10, 20), **OMEN)).pick("a1").roll(dice)

    assert reached(rolled(12).roll(22)) == {"b1"}
    assert reached(rolled(22).do("pass")) == {"b1"}
    assert reached(rolled(22).do("re-roll").roll(55)) >= {"b1", "b2"}
    assert reached(rolled(55)) >= {"b1", "b2"}


def test_11_04_a_target_in_reach_is_barred_if_the_way_round_is_too_long():
    ruin = area("ruin", 12, 10, 13, 30, wall(12.5, 10, 30))
    tank = fighter((10, 20), has="VEHICLE")
    battle = charging([away(6), unit(None, (4, 20))], tank, areas=[ruin]).pick("a1").roll(34)
    assert (reached(battle), battle.refusal("charge:b1")) == ({"b2"}, "charge-move")


PAIR = unit([model(blade())] * 2, (10, 20), (10, 22))


@pytest.mark.proves("charge-move")
def test_11_04_a_unit_ends_engaged_with_all_its_targets():
    battle = charging([away(5), unit(None, (16, 24))], PAIR).pick("a1").roll(34)
    assert battle.refusal("charge:b1+b2", models=battle.stances((15, 20), (16, 18.9))) == "charge-move"
    assert foes(battle.do("charge:b1+b2"), "a1") == {"b1", "b2"}


@pytest.mark.proves("charge-move")
def test_11_04_it_ends_engaged_with_nobody_else():
    battle = charging([away(5), unit(None, (16, 23))]).pick("a1").roll(34)
    assert battle.refusal("charge:b1", models=battle.stances((15.2, 20.8))) == "charge-move"
    assert foes(battle.do("charge:b1"), "a1") == {"b1"}


@pytest.mark.proves("charge-move")
@pytest.mark.parametrize(
    ("second", "legal"), [((14.8, 21.2), True), ((13.8, 21.5), False), ((12.5, 21), False), ((10, 22), False)]
)
def test_11_04_every_model_ends_within_an_inch_if_it_can(second, legal):
    battle = charging(away(5), PAIR).pick("a1").roll(44)
    assert battle.allows("charge:b1", models=battle.stances((14.2, 20), second)) == legal


def test_11_04_any_enemy_in_reach_can_be_the_target_however_many_are_nearer():
    places = [(16, 20), (4, 20), (10, 14), (14.5, 15.5), (5.5, 15.5), (10, 28)]
    assert "b6" in reached(charging([unit(None, place) for place in places]).pick("a1").roll(44))


@pytest.mark.proves("charge-move", "lance")
def test_11_04_a_unit_that_charged_fights_first_and_its_lances_wound_more_easily():
    battle = Battle(unit(model(blade("LANCE")), (10, 20)), fighter((16, 20), fights_first=True), "charge")
    battle.pick("a1").roll(44).do("charge:b1", models=battle.stances((15, 20)))
    assert battle.asking == (0, "hit-rolls")
    assert battle.roll(6, 1).events("wound-rolls")[0].working.needs == "3+"


def behind_a_wall(ours, **more):
    """A roll of 6 covers the gap, and not the climb."""
    return (
        Battle(ours, unit(None, (17, 20)), "charge", areas=(barrier(3.5, x=13),), **more).pick("a1").roll(33)
    )


@pytest.mark.proves("command-re-roll")
def test_a_roll_that_covers_the_gap_but_allows_no_move_is_worth_a_cp():
    battle = behind_a_wall(unit(tank(), (10, 20)), cp=(1, 0))
    assert battle.match.run.question.offers["use:command-re-roll:a1"].worth() > 0
    assert "charge:b1" in battle.do("use:command-re-roll:a1").roll(66).options


@pytest.mark.proves("re-rolls")
def test_such_a_roll_has_its_free_reroll():
    battle = behind_a_wall(unit(tank(), (10, 20), rules=("karnivore",)))
    assert battle.asking == (0, "re-rolls")
    assert "charge:b1" in battle.roll(66).options
