"""The special rules and skills of the sample factions. Without them, four dice need 4+ and deal 1 W each."""

import pytest

from tests.games.damocles.arrange import BOWS, SWORDS, Battle, site, unit
from tests.games.damocles.heroes import bravery, hero, numbers, offered, use, wait_until
from wartable import Pose

FAR = unit(44, 4)


def attack(ours=(), theirs=(), *, melee=False, **defender):
    """Our squad is about to roll. Only it has a weapon."""
    attacker = {"weapons": (SWORDS if melee else BOWS,)} | dict(ours)
    target = unit(rules=dict(theirs), weapons=(), **defender)
    battle = Battle(unit(24, 28.5 if melee else 32, **attacker), target, "melee" if melee else "shooting")
    return battle if melee else battle.pick("a1").do("shoot:1:b1")


def lost(battle, *rolls):
    for faces in rolls:
        battle.roll(*faces)
    return 24 - battle["b1"].wounds


@pytest.mark.proves("drilled")
@pytest.mark.parametrize(
    ("state", "rerolls"), [({}, True), ({"has": 18}, False), ({"now": {"moved": True}}, False)]
)
def test_drilled_troops_reroll_failures_while_stable_and_still(state, rerolls):
    battle = attack({"rules": {"drilled": 1}, **state}).roll(4, 1, 1, 1)
    assert lost(battle, *[(4, 4, 1)] * rerolls) == (3 if rerolls else 1)


@pytest.mark.proves("elusive")
def test_successful_shots_at_an_elusive_unit_are_rerolled_but_blows_are_not():
    assert lost(attack(theirs={"elusive": 1}), (4, 4, 4, 1), (4, 3, 3)) == 1
    assert lost(attack(theirs={"elusive": 1}, melee=True), (4, 4, 4, 1)) == 3


@pytest.mark.proves("crushing", "devastating", "venom")
@pytest.mark.parametrize(
    ("rules", "more", "wounds"),
    [
        ({"crushing": 2}, (), 4),
        ({"devastating": 3}, [(3, 2)], 5),
        ({"venom": 1}, (), 4),
        ({"crushing": 2, "venom": 1}, (), 6),
    ],
)
def test_a_success_can_deal_several_wounds(rules, more, wounds):
    assert lost(attack({"rules": rules}), (4, 4, 1, 1), *more) == wounds


@pytest.mark.proves("piercing", "shielded")
@pytest.mark.parametrize(
    ("ours", "theirs", "wounds"), [({}, {}, 2), ({"piercing": 1}, {}, 3), ({}, {"shielded": 1}, 1)]
)
def test_piercing_lowers_a_save_and_shielded_raises_it(ours, theirs, wounds):
    assert lost(attack({"rules": ours}, theirs, save=2), (4, 4, 4, 4), (3, 4, 5, 6)) == wounds


@pytest.mark.proves("ward")
def test_a_ward_saves_after_the_others_and_cannot_be_pierced():
    battle = attack({"rules": {"piercing": 2}}, {"ward": 5}, save=3)
    assert lost(battle, (4, 4, 4, 4), (6, 5, 5, 5), (5, 4, 4)) == 2


@pytest.mark.proves("terrifying")
@pytest.mark.parametrize(("face", "where"), [(5, "table"), (6, "fled")])
def test_terror_lowers_its_targets_bravery_on_rout_rolls(face, where):
    assert attack({"rules": {"terrifying": 2}}, has=19).roll(4, 1, 1, 1).roll(face)["b1"].where == where


@pytest.mark.proves("volatile")
def test_a_volatile_unit_is_a_hazard_to_all_within_its_blast():
    theirs = [unit(has=1, rules={"volatile": 2}), unit(30, 24), unit(17.9, 24)]
    battle = Battle([unit(24, 32, weapons=(BOWS,)), unit(24, 18)], theirs, "shooting")
    battle.pick("a1").do("shoot:1:b1").roll(6, 1, 1, 1).roll(2, 2, 2, 2).roll(1, 2, 2, 2)
    assert [battle[id].wounds for id in ("a1", "a2", "b2", "b3")] == [24, 24, 18, 24]
    assert len(battle.events("hazard")) == 2


@pytest.mark.proves("regeneration")
@pytest.mark.parametrize(("has", "face", "after"), [(20, 3, 20), (20, 4, 22), (23, 4, 24)])
def test_regeneration_recovers_wounds_on_a_four(has, face, after):
    battle = Battle(unit(has=has, rules={"regeneration": 2}), FAR, "tactical")
    assert use(battle, "a1", "regeneration").roll(face)["a1"].wounds == after


@pytest.mark.proves("leechcraft")
def test_leechcraft_heals_a_hurt_friendly_squad_by_three():
    battle = Battle([hero(30, 24, skills=["leechcraft"]), unit(has=20), unit(36, 24)], FAR, "tactical").pick(
        "a1"
    )
    assert offered(battle, "skill") == {"a2"}
    assert battle.do("skill:leechcraft:a2").roll(3)["a2"].wounds == 23


@pytest.mark.proves("rapid-volley")
def test_a_rapid_volley_lets_a_unit_shoot_twice_in_one_round_of_a_battle():
    battle = Battle(unit(24, 32, weapons=(BOWS,), rules={"rapid-volley": 1}), unit(), "tactical")
    wait_until(use(battle, "a1", "rapid-volley"), 1, "shooting")
    for round, volleys in ((1, 2), (2, 1)):
        wait_until(battle, round, "shooting")
        for _ in range(volleys):
            battle.pick("a1").do("shoot:1:b1").roll(1, 1, 1, 1)
        assert battle.state.phase not in ("tactical", "shooting")


@pytest.mark.proves("fen-born", "woodcraft", "crag-born", "streetwise")
@pytest.mark.parametrize("element", ["water", "wood", "stone", "urban"])
def test_each_affinity_is_with_its_own_element(element):
    rules = {"water": "fen-born", "wood": "woodcraft", "stone": "crag-born", "urban": "streetwise"}
    for own, rule in rules.items():
        rough = site("rough-area", element=element)
        battle = Battle(unit(24, 32, weapons=(BOWS,)), unit(rules={rule: 1}), "shooting", sites=[rough])
        assert battle.pick("a1").needs("shoot:1:b1") == ("6+" if own == element else "5+")


def skilled(skill, target, roll=None, *, weapon=SWORDS):
    """Our Character, a2, uses a skill. Its squad is 4″ from theirs, and both have `weapon`."""
    ours = [unit(24, 32, weapons=(weapon,)), hero(joins="a1", skills=[skill], weapons=(weapon,))]
    battle = Battle(ours, unit(weapons=(weapon,)), "tactical")
    use(battle, "a2", skill, target)
    if roll:
        assert Battle.of(battle.match.fork()).roll(roll - 1).events(skill) == []
        battle.roll(roll)
    assert len(battle.events(skill)) == 1
    return battle


@pytest.mark.proves("hold-the-line", "dust-screen", "take-aim", "ranging-mark", "killing-calm")
@pytest.mark.parametrize(
    ("skill", "target", "roll", "attack", "melee", "shots", "lasts"),
    [
        ("hold-the-line", "a1", None, ("b1", "a1"), 5, 4, True),
        ("dust-screen", "a1", None, ("b1", "a1"), 4, 5, True),
        ("take-aim", "a1", None, ("a1", "b1"), 4, 3, False),
        ("ranging-mark", "b1", 4, ("a1", "b1"), 4, 3, False),
        ("killing-calm", "a2", None, ("a2", "b1"), 3, 3, False),
    ],
)
def test_a_skill_changes_the_score_needed_for_as_long_as_it_says(
    skill, target, roll, attack, melee, shots, lasts
):
    for weapon, needed in ((SWORDS, melee), (BOWS, shots)):
        battle = skilled(skill, target, roll, weapon=weapon)
        assert numbers(battle, *attack).guard.needed == needed
        assert numbers(wait_until(battle, 2, "movement"), *attack).guard.needed == (needed if lasts else 4)


@pytest.mark.proves("hold-the-line")
def test_a_squad_that_moves_does_not_hold_the_line():
    battle = skilled("hold-the-line", "a1").pick("a1").do("move", (24, 31))
    assert numbers(battle, "b1", "a1").guard.needed == 4


@pytest.mark.proves("forced-pace")
def test_a_forced_pace_adds_two_inches_for_a_squad_and_its_characters():
    battle = skilled("forced-pace", "a1").pick("a1")
    assert (battle.allows("move", (32, 32)), battle.allows("move", (32.1, 32))) == (True, False)


@pytest.mark.proves("name-the-quarry")
def test_a_named_quarry_has_one_less_toughness_for_the_rest_of_the_battle():
    battle = wait_until(skilled("name-the-quarry", "b1"), 2, "tactical")
    blow = numbers(battle, "a1", "b1")
    assert (blow.dodge.needed, blow.block.needed, offered(battle.pick("a2"), "skill")) == (4, 3, set())


@pytest.mark.proves("war-cry")
def test_a_war_cry_gives_each_group_one_more_attack_in_melee():
    ours = [unit(groups=2), hero(joins="a1", skills=["war-cry"])]
    assert numbers(use(Battle(ours, FAR, "tactical"), "a2", "war-cry", "a1"), "a1", "b1").halves == 2 * 10
    assert numbers(skilled("war-cry", "a1", weapon=BOWS), "a1", "b1").halves == 2 * 4


@pytest.mark.proves("blood-frenzy")
@pytest.mark.parametrize(("weapon", "reroll"), [(SWORDS, "failed"), (BOWS, "none")])
def test_a_blood_frenzy_rerolls_failures_in_melee(weapon, reroll):
    assert numbers(skilled("blood-frenzy", "a1", 4, weapon=weapon), "a1", "b1").reroll == reroll


@pytest.mark.proves("sworn-grudge")
def test_a_sworn_grudge_gives_rage_for_the_rest_of_the_battle():
    battle = wait_until(skilled("sworn-grudge", "a1"), 2, "movement")
    assert numbers(battle, "a1", "b1").reroll == "none"
    wait_until(battle.pick("a1").do("charge:b1"), 2, "melee")
    assert numbers(battle, "a1", "b1").reroll == "failed"


@pytest.mark.proves("dread-howl")
def test_a_dread_howl_takes_one_bravery_for_a_round():
    battle = skilled("dread-howl", "b1")
    assert bravery(battle, "b1") == {"dread-howl": -1}
    assert bravery(wait_until(battle, 2, "tactical"), "b1") == {}


@pytest.mark.proves("shield-wall", "warding-rune")
@pytest.mark.parametrize(
    ("skill", "roll", "unsaved"), [("shield-wall", None, 5 / 6), ("warding-rune", 3, 4 / 6)]
)
def test_a_skill_gives_a_save(skill, roll, unsaved):
    assert numbers(skilled(skill, "a1", roll), "b1", "a1").saves.unsaved == pytest.approx(unsaved)


def anticipated(skill, enemy, phase, **squad):
    ours = [unit(24, 44, **squad), hero(4, 44, category="rider", skills=[skill])]
    battle = Battle(ours, enemy, "anticipation", round=1).pick("a2")
    return wait_until(battle, 2, phase)


@pytest.mark.proves("graven-blades")
@pytest.mark.parametrize(("weapon", "saves"), [(SWORDS, (6,)), (BOWS, (4,))])
def test_graven_blades_take_two_from_saves_in_melee(weapon, saves):
    battle = anticipated("graven-blades", unit(save=3), "movement", weapons=(weapon,))
    assert numbers(battle, "a1", "b1").saves.ordinary == saves


@pytest.mark.proves("fine-powder")
def test_fine_powder_adds_four_inches_of_range():
    theirs = [unit(24, 18), unit(24 + 0.6 * 26.1, 44 - 0.8 * 26.1)]
    battle = anticipated("fine-powder", theirs, "shooting", weapons=(BOWS,))
    assert offered(battle.pick("a1"), "shoot") == {"b1"}


@pytest.mark.proves("hidden-paths", "ambushers")
def test_hidden_paths_let_a_squad_arrive_anywhere_over_nine_inches_from_enemies():
    ours = [unit(now={"where": "reserve"}), hero(4, 44, category="rider", skills=["hidden-paths"])]
    battle = wait_until(Battle(ours, FAR, "anticipation").pick("a2"), 2, "tactical")
    battle.pick("a1").do("arrive:1").roll(3)
    assert [battle.allows("place:a1", pose=Pose(44, y)) for y in (16.9, 17.1)] == [False, True]
