"""Table rulings, and the manual rules that they apply."""

import pytest
from msgspec.structs import replace

import wartable
from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, listed, real, site, unit
from wartable import IllegalAnswer
from wartable.engine.api import check_army
from wartable.engine.scene import Notice
from wartable.games.wh40k.abilities.announcing import may_target
from wartable.games.wh40k.abilities.holding import move_of
from wartable.games.wh40k.catalogue import faction
from wartable.games.wh40k.profiles import Manual
from wartable.games.wh40k.state import Terms

STRATAGEM = Manual("brace", "Brace", "stratagem", phases=("shooting",), cost=2)
BRACE = "manual:brace"


def army(*manual):
    return replace(listed("Poxwalkers"), rules=(), manual=manual)


def firefight(*manual, theirs=(), cp=(0, 0), active=0):
    ours, enemy = unit(model(gun(), w=5), (10, 20)), unit(model(gun(), w=5), (20, 20))
    return Battle(ours, enemy, "shooting", rules=(army(*manual), army(*theirs)), cp=cp, active=active)


def reminders(battle):
    notices = (item for item in battle.match.scene().items if isinstance(item, Notice))
    return [(each.seat, each.label.text, each.label.tone) for each in notices if each.kind == "reminder"]


@pytest.mark.proves("table-ruling")
def test_a_ruling_gives_a_modifier_that_lasts_as_long_as_it_says():
    battle = firefight().overrule("modifier", "a1", name="hit", value=1, until="phase")
    battle.pick("a1").do("shoot:b1").roll(1)
    assert battle.events("hit-rolls")[0].working.needs == "2+"
    assert battle.state.effects == ()


@pytest.mark.parametrize(
    ("kind", "fields", "rule", "rolls", "needs"),
    [
        ("modifier", {"name": "against:hit", "value": -1}, "hit-rolls", (1,), "4+"),
        ("modifier", {"name": "toughness", "value": 1}, "wound-rolls", (6, 1), "5+"),
        ("ward", {"name": "invulnerable", "value": 2}, "save-rolls", (6, 6, 6), "2+"),
        ("ability", {"name": "stealth"}, "hit-rolls", (1,), "4+"),
    ],
)
def test_a_ruling_protects_a_target(kind, fields, rule, rolls, needs):
    battle = firefight().overrule(kind, "b1", until="turn", **fields)
    battle.pick("a1").do("shoot:b1").roll(*rolls)
    assert battle.events(rule)[0].working.needs == needs


def test_rulings_wound_heal_and_move_a_unit():
    battle = firefight().overrule("mortal-wounds", "a1", value=3).overrule("heal", "a1", value=1)
    battle.overrule("move", "a1", value=2).do("normal", (2, 20))
    assert (battle.wounds("a1"), battle["a1.1"].body.x) == ([3], 2)


def test_a_ruling_redeploys_a_unit_before_the_first_turn():
    battle = Battle(unit(None, (2, 2)), None, "first-turn", round=0).overrule("redeploy", "a1")
    assert battle.put("deploy", 6, 30)["a1.1"].body.at == (6, 30)


@pytest.mark.proves("manual-rules")
def test_a_manual_stratagem_spends_its_owners_cp_and_is_refused_without_them():
    battle = firefight(theirs=[STRATAGEM], cp=(3, 3)).overrule("rally", "a1", ground=BRACE)
    assert [side.cp for side in battle.state.sides] == [3, 1]
    with pytest.raises(IllegalAnswer, match="Brace costs 2 CP, and Theirs has 1"):
        firefight(theirs=[STRATAGEM], cp=(3, 1)).overrule("note", "1", ground=BRACE)
    with pytest.raises(IllegalAnswer, match="No army on the table has"):
        battle.overrule("note", "1", ground="manual:other")


@pytest.mark.parametrize(("kind", "cp"), [("heal", [2, 0]), ("mortal-wounds", [0, 2])])
def test_a_rule_that_both_sides_have_is_paid_for_by_the_side_that_gains(kind, cp):
    battle = firefight(STRATAGEM, theirs=[STRATAGEM], cp=(2, 2)).overrule(kind, "b1", value=1, ground=BRACE)
    assert [side.cp for side in battle.state.sides] == cp


@pytest.mark.parametrize(
    ("name", "value", "cp"),
    [("hit", 1, [2, 0]), ("hit", -1, [0, 2]), ("against:hit", -1, [2, 0]), ("against:hit", 1, [0, 2])],
)
def test_a_shared_rule_that_hampers_a_unit_is_paid_for_by_its_enemy(name, value, cp):
    battle = firefight(STRATAGEM, theirs=[STRATAGEM], cp=(2, 2))
    battle.overrule("modifier", "b1", name=name, value=value, until="phase", ground=BRACE)
    assert [side.cp for side in battle.state.sides] == cp


def test_one_ruling_reaches_a_whole_army():
    battle = Battle([unit(None, (10, 10)), unit(None, (10, 30))], unit(None, (50, 20)))
    battle.overrule("modifier", "0", name="move", value=2, until="round")
    assert [move_of(battle.play, battle[id]) for id in ("a1.1", "a2.1", "b1.1")] == [8, 8, 6]


@pytest.mark.parametrize(
    ("kind", "target", "name", "face", "rerolls"),
    [
        ("reroll", "a1", "hit", 2, True),
        ("reroll", "a1", "hit:ones", 2, False),
        ("reroll", "a1", "hit:ones", 1, True),
        ("quarry", "b1", "against:hit", 2, True),
        ("quarry", "b1", "against:hit:ones", 2, False),
        ("quarry", "a1", "against:hit", 2, False),
    ],
)
def test_a_ruling_gives_re_rolls_to_a_unit_or_against_one(kind, target, name, face, rerolls):
    battle = firefight().overrule(kind, target, name=name, until="turn")
    battle.pick("a1").do("shoot:b1").roll(face)
    assert (battle.asking == (0, "re-rolls")) == rerolls


def test_a_ruling_lasts_until_the_next_turn_of_the_side_that_gains():
    battle = firefight().overrule("quarry", "b1", name="against:hit", until="next-turn")
    assert battle.skip_to("movement").state.active == 1
    assert battle.state.effects
    assert battle.do("pass").skip_to("movement").state.active == 0
    assert not battle.state.effects


def test_a_ruling_secures_an_objective_that_its_unit_controls():
    ours = [unit(None, (10, 20)), unit(None, (10, 40))]
    battle = Battle(ours, sites=[site("A", 10, 22)], holders={"A": 0})
    with pytest.raises(IllegalAnswer):
        battle.overrule("secure", "a2")
    battle.overrule("secure", "a1").pick("a1").do("normal", (10, 14)).do("pass")
    assert (battle.state.active, battle.play.objective("A").holder) == (1, 0)


def test_a_reminder_names_the_unit_whose_ability_it_is():
    battle = Battle(real("Chaos Spawn", (10, 20), faction="World Eaters"))
    assert reminders(battle) == [(0, "To Slake its Rage (Chaos Spawn)", "plain")]


def test_a_ruling_that_waits_is_paid_for_once():
    battle = firefight(STRATAGEM, cp=(5, 0)).pick("a1").overrule("mortal-wounds", "b1", value=1, ground=BRACE)
    battle.do("pass")
    assert (battle.state.sides[0].cp, battle.wounds("b1")) == (3, [4])


def test_manual_rules_come_up_in_their_phase_if_they_can_be_paid_for():
    pasted = Manual("aim", "Aim", "enhancement", text="In your Shooting phase, re-roll a hit.")
    later = Manual("dash", "Dash", "ability", phases=("charge",))
    battle = firefight(STRATAGEM, pasted, later, theirs=[STRATAGEM], cp=(1, 2))
    assert reminders(battle) == [(0, "Aim", "warn"), (1, "Brace (2 CP)", "plain")]


@pytest.mark.parametrize(("text", "asking"), [("When shot at.", (1, "manual-rules")), ("", (0, "hit-rolls"))])
def test_an_attack_waits_for_a_stratagem_whose_text_was_pasted(text, asking):
    battle = firefight(theirs=[replace(STRATAGEM, text=text)], cp=(0, 2)).pick("a1").do("shoot:b1")
    assert battle.asking == asking


def test_a_check_and_a_simulation_name_the_rules_that_are_not_applied():
    armies = ("tutorial-death-guard", "tutorial-space-marines")
    result = wartable.simulate("wh40k", armies, scenario="tutorial", games=1)
    assert result.not_applied == [[], list(check_army(armies[1], "wh40k").manual)]
    assert "Intercessor Squad: Objective Secured" in result.not_applied[1]


@pytest.mark.proves("manual-rules", "stratagems")
def test_a_manual_stratagem_is_its_units_one_for_the_phase_and_is_paid_for_once():
    battle = firefight(STRATAGEM, cp=(4, 0))
    for name in ("hit", "wound"):
        battle.overrule("modifier", "a1", name=name, value=1, until="phase", ground=BRACE)
    assert (battle.state.sides[0].cp, len(battle.state.effects), reminders(battle)) == (2, 2, [])
    assert not may_target(battle.play, battle["a1"])


def test_a_discount_reaches_a_manual_stratagem():
    battle = firefight(STRATAGEM, cp=(1, 0)).overrule(
        "modifier", "a1", name="discount", value=1, until="phase"
    )
    assert battle.overrule("rally", "a1", ground=BRACE).state.sides[0].cp == 0


@pytest.mark.parametrize(("turn", "seats"), [("own", [0]), ("enemy", [1]), ("either", [0, 1])])
def test_a_stratagem_comes_up_only_in_its_turn(turn, seats):
    rule = replace(STRATAGEM, turn=turn)
    assert [seat for seat, *_ in reminders(firefight(rule, theirs=[rule], cp=(2, 2)))] == seats
    assert turn in {each.turn for detachment in faction("necrons").detachments for each in detachment.rules}


def test_until_next_turn_is_the_next_turn_of_the_side_whose_rule_it_is():
    battle = firefight(STRATAGEM, cp=(2, 0))
    battle.overrule("ability", "b1", name="HEAVY", until="next-turn", ground=BRACE)
    assert battle.skip_to("movement").state.active == 1
    assert battle.state.effects


def test_an_extra_move_that_is_declined_leaves_a_unit_as_having_moved():
    battle = Battle([unit(None, (10, 20)), unit(None, (10, 40))]).pick("a1").do("normal", (12, 20))
    assert battle.overrule("move", "a1").do("pass")["a1"].has("moved")


@pytest.mark.parametrize(("value", "gap", "reaches"), [(-2, 6, False), (2, 8, True)])
def test_a_modifier_that_comes_after_a_charge_roll_counts(value, gap, reaches):
    theirs = [unit(None, (21 + gap, 20)), unit(None, (15, 20))]
    battle = Battle(unit(None, (20, 20)), theirs, "charge").pick("a1").roll(43)
    assert ("charge:b1" in battle.options) != reaches
    battle.overrule("modifier", "a1", name="charge", value=value, until="phase")
    assert ("charge:b1" in battle.options) == reaches


def test_a_reroll_that_is_granted_after_a_failed_charge_roll_is_made():
    battle = Battle(unit(None, (20, 20)), unit(None, (29, 20)), "charge", cp=(1, 0)).pick("a1").roll(43)
    battle.overrule("reroll", "a1", name="charge", until="phase").do("pass")
    assert "charge:b1" in battle.roll(66).options


@pytest.mark.parametrize(("ground", "cp"), [("manual:omen", 0), ("", 1)])
def test_an_event_caps_a_manual_rules_cp_and_not_a_correction(ground, cp):
    rules = (army(Manual("omen", "Omen", "ability")), ())
    battle = Battle(rules=rules, terms=Terms(event=True), sides=({"gained": 1}, {}))
    assert battle.overrule("cp", "0", value=1, ground=ground).state.sides[0].cp == cp
