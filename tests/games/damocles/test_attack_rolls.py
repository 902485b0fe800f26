"""Attack rolls, re-rolls, saves and the book's special rules, played on the table."""

import pytest

from tests.games.damocles.arrange import POST, Battle, arms, unit

REROLL = {"rerolls": "failed"}
DECLARED = {"keen": REROLL, "eager": REROLL, "double": {"modifies": "multiplier", "by": 2}}


def melee(dice=1, weapon=None, asks=False, **target):
    ours, theirs = unit(weapons=arms(dice, **(weapon or {}))), unit(24, 20, like=POST, **target)
    return Battle(ours, theirs, "melee", declared=DECLARED, asks=asks)


def lost(battle):
    return 24 - battle["b1"].wounds


@pytest.mark.proves("attack-roll", "wounds")
def test_each_a_is_a_die_and_each_die_that_reaches_the_defence_costs_1_w():
    battle = melee(6)
    assert (battle.asking, battle.dice) == ((0, "attack-roll"), 6)
    assert lost(battle.roll(1, 2, 3, 4, 5, 6)) == 3


@pytest.mark.proves("attack-roll")
def test_a_natural_1_fails_however_low_the_defence():
    assert lost(melee(2, dodge=0, toughness=0).roll(1, 2)) == 1


@pytest.mark.proves("dodge-or-block", "precision", "strength")
@pytest.mark.parametrize(
    ("precision", "strength", "defence", "needs"), [(-1, -2, "blocks", "5+"), (0, -4, "dodges", "4+")]
)
def test_the_nekhtou_block_cleavers_and_dodge_a_heavy_axe(precision, strength, defence, needs):
    battle = melee(1, {"precision": precision, "strength": strength}, dodge=4, toughness=7).miss()
    assert (battle.events("dodge-or-block")[0].text, battle.needed()) == (f"Post {defence}.", needs)


@pytest.mark.proves("dodge-or-block")
def test_the_defender_chooses_before_the_dice_and_may_choose_the_worse_defence():
    battle = melee(1, {"precision": -1, "strength": -2}, asks=True, dodge=4, toughness=7)
    assert battle.asking == (1, "dodge-or-block")
    assert lost(battle.do("dodge").roll(3)) == 1


@pytest.mark.proves("dodge-or-block")
def test_a_change_to_defence_shifts_dodging_and_blocking_alike():
    battle = melee(asks=True, dodge=3, toughness=4)
    battle.overrule("modifier", "b1", name="defence", value=2, until="battle")
    assert (battle.needs("dodge"), battle.needs("pass")) == ("5+", "6+")


@pytest.mark.proves("dodge-or-block")
@pytest.mark.parametrize(("apart", "needs"), [(1, "5+"), (1.5, "6+")])
def test_the_second_of_two_defence_values_is_for_attacks_from_beyond_an_inch(apart, needs):
    """At 1″ the first value, 3, also gains 2 for the melee."""
    theirs = unit(24, 20 - apart, dodge=3, toughness=3, far_dodge=6, far_toughness=6)
    assert Battle(unit(weapons=arms(1, range=12)), theirs, "shooting").pick("a1").needs("shoot:1:b1") == needs


@pytest.mark.proves("strength")
def test_the_second_of_two_strengths_is_for_the_round_of_a_charge():
    ours = unit(weapons=arms(1, strength=-1, impact=-3))
    battle = Battle(ours, unit(24, 16, like=POST, dodge=2, toughness=6), held=(False, True))
    assert battle.pick("a1").do("charge:b1").skip_to(1, "consolidation").needed() == "3+"
    assert battle.skip_to(2, "consolidation").needed() == "5+"


@pytest.mark.proves("improved-roll")
@pytest.mark.parametrize(("defence", "wounds"), [(7, 5), (8, 4), (10, 2), (11, 1), (20, 1)])
def test_beyond_6_only_sixes_roll_again_adding_5_and_a_second_six_always_succeeds(defence, wounds):
    battle = melee(7, dodge=defence).roll(5, 6, 6, 6, 6, 6, 6)
    assert (battle.asking, battle.dice) == ((0, "improved-roll"), 6)
    assert lost(battle.roll(1, 2, 3, 4, 5, 6)) == wounds


@pytest.mark.proves("armored")
@pytest.mark.parametrize(("defence", "wounds"), [(12, 5), (15, 2), (20, 1)])
def test_against_armour_a_third_die_adds_10_and_three_sixes_always_succeed(defence, wounds):
    battle = melee(7, dodge=defence, rules={"armored": 1}).hit(7).roll(5, 6, 6, 6, 6, 6, 6)
    assert lost(battle.roll(1, 2, 3, 4, 5, 6)) == wounds


@pytest.mark.proves("half-attack")
@pytest.mark.parametrize(("face", "wounds"), [(5, 2), (6, 3)])
def test_half_an_a_is_one_more_die_against_a_defence_2_better(face, wounds):
    battle = melee(2.5).roll(4, 4)
    assert (battle.asking, battle.dice) == ((0, "half-attack"), 1)
    assert lost(battle.roll(face)) == wounds
    assert [(m.rule, m.value) for m in battle.events("half-attack")[0].working.modifiers] == [
        ("half-attack", 2)
    ]


@pytest.mark.proves("reroll")
def test_a_failure_is_rerolled_once_and_from_its_first_die():
    battle = melee(2, {"rules": {"keen": 1}}, dodge=8).roll(6, 1).roll(2)
    assert (battle.asking, battle.dice) == ((0, "reroll"), 2)
    battle.roll(6, 5).roll(3)
    assert (lost(battle), len(battle.events("reroll"))) == (1, 1)


@pytest.mark.proves("reroll")
def test_a_saved_wound_is_not_rerolled():
    battle = melee(1, {"rules": {"keen": 1}}, save=3).roll(6).roll(4)
    assert (lost(battle), battle.events("reroll")) == (0, [])


@pytest.mark.proves("reroll")
def test_two_rerolls_give_each_failure_two_dice_at_plus_1():
    battle = melee(3, {"rules": {"keen": 1, "eager": 1}}).miss()
    assert lost(battle.roll(3, 1, 2, 2, 3, 3)) == 2


@pytest.mark.proves("reroll")
@pytest.mark.parametrize(("weapon", "rerolled"), [({}, 1), ({"keen": 1}, 0)])
def test_rerolling_successes_and_rerolling_failures_cancel(weapon, rerolled):
    battle = Battle(
        unit(weapons=arms(2, range=12, rules=weapon)),
        unit(24, 16, like=POST, rules={"elusive": 1}),
        "shooting",
        declared=DECLARED,
    )
    battle.shoot("a1", "b1").roll(4, 1)
    assert (battle.asking[1] == "reroll") == rerolled
    assert lost(battle.roll(3) if rerolled else battle) == 1 - rerolled


@pytest.mark.proves("wound-multiplier")
def test_multipliers_multiply_together_and_added_wounds_come_after():
    assert lost(melee(1, {"rules": {"crushing": 3, "double": 1, "venom": 1}}).hit(1)) == 3 * 2 + 1


@pytest.mark.proves("heavy-wound")
def test_a_heavy_wound_is_two_sixes_and_costs_2_w():
    assert lost(melee(3, {"rules": {"heavy-wound": 1}}).roll(6, 6, 4).roll(6, 1)) == 2 + 1 + 1


@pytest.mark.proves("save-roll")
@pytest.mark.parametrize(
    ("save", "shield", "piercing", "scores"),
    [(1, 0, 0, "6"), (1, 2, 0, "4"), (5, 0, 0, "45"), (8, 4, 0, "444"), (8, 4, 2, "446"), (2, 0, 2, "")],
)
def test_sv_adds_up_to_9_at_most_and_is_reduced_only_then(save, shield, piercing, scores):
    weapon, rules = {"piercing": piercing} if piercing else {}, {"shielded": shield} if shield else {}
    battle = melee(1, {"rules": weapon}, save=save, rules=rules).hit(1)
    for _ in scores:
        battle.roll(1)
    assert [event.working.needs for event in battle.events("save-roll")] == [f"needs {n}+" for n in scores]
    assert lost(battle) == 1


@pytest.mark.proves("save-roll")
def test_a_save_that_gives_no_sv_is_rolled_last_against_what_is_left():
    battle = melee(3, save=3, rules={"ward": 6}).hit(3).roll(4, 3, 3)
    assert (battle.asking, battle.dice) == ((1, "save-roll"), 2)
    assert lost(battle.roll(5, 6)) == 1


@pytest.mark.proves("save-timing")
def test_the_defender_chooses_beforehand_to_save_the_whole_attack_or_each_wound():
    once, each = (melee(1, {"rules": {"devastating": 6}}, asks=True, save=3) for _ in range(2))
    assert once.asking == (1, "save-timing")
    assert lost(once.do("once").hit(1).roll(4)) == 0
    assert lost(each.hold().hit(1).roll(3).roll(4, 1, 1)) == 2
    assert once.events("save-timing") and each.events("save-timing")


@pytest.mark.proves("rage")
def test_rage_rerolls_failures_only_in_the_round_of_a_charge():
    battle = Battle(unit(rules={"rage": 1}), unit(24, 16, like=POST), held=(False, True))
    battle.pick("a1").do("charge:b1").skip_to(1, "melee").hit(1)
    assert (battle.asking, battle.dice) == ((0, "reroll"), 3)
    assert len(battle.skip_to(3, "tactical").events("reroll")) == len(battle.events("rage")) == 1


@pytest.mark.proves("throwing-weapon")
@pytest.mark.parametrize(("advance", "reaches"), [(3, True), (2.5, False)])
def test_a_throwing_weapon_reaches_further_by_the_distance_advanced(advance, reaches):
    ours = unit(weapons=arms(4, range=6, rules={"throwing-weapon": 1}))
    battle = (
        Battle(ours, unit(24, 8, like=POST), held=(False, True)).pick("a1").do("move", (24, 24 - advance))
    )
    assert (battle.state.phase == "shooting") == reaches
    if reaches:
        assert battle.shoot("a1", "b1").events("throwing-weapon")
