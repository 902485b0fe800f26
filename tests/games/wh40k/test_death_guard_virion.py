"""The characters who lead Plague Marines and Poxwalkers."""

from random import Random

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, real, site, unit
from tests.games.wh40k.plagued import (
    FIGHTING,
    GIFT,
    GUARD,
    attack,
    close_in,
    dummy,
    led_by,
    needed,
    reach,
    roll_out,
    trooper,
)
from wartable.games.wh40k import objectives

FIELD = site("field", 10, 20)


def control(battle):
    return objectives.control(battle.play, 0, FIELD)


@pytest.mark.proves("foul-infusion")
@pytest.mark.parametrize(("face", "rolls_to_wound"), [(4, True), (5, False)])
def test_a_putrifiers_unit_has_lethal_hits_on_a_five(face, rolls_to_wound):
    battle = Battle(led_by("Biologus Putrifier", trooper(), (10, 20)), dummy((30, 20)), "shooting")
    assert ("wound-rolls" in attack(battle, face=face)) == rolls_to_wound


@pytest.mark.proves("extraction-of-fresh-disease", "fresh-disease")
@pytest.mark.parametrize(
    ("stage", "x", "wounds", "level"), [("fight", 12, 1, 8), ("fight", 12, 99, 2), ("shooting", 30, 1, 2)]
)
def test_a_putrifier_gains_six_control_when_his_unit_destroys_another_in_melee(stage, x, wounds, level):
    ours = led_by("Biologus Putrifier", trooper(), (10, 20), **FIGHTING)
    battle = Battle(ours, [dummy((x, 20), w=wounds), dummy((58, 42))], stage, sites=[FIELD])
    attack(battle)
    assert control(battle) == level


@pytest.mark.proves("blinding-spray", "spraying")
@pytest.mark.parametrize(("answer", "first"), [("use:blinding-spray:a1", 0), ("pass", 1)])
def test_blinding_spray_lets_a_unit_fight_first(answer, first):
    ours = [led_by("Foul Blightspawn", trooper(), (10, 20)), real("Foul Blightspawn", (10, 30))]
    theirs = [unit(trooper(), (11, 20)), unit(trooper(), (11.4, 30))]
    battle = Battle(ours, theirs, "fight-start", active=1)
    assert "use:blinding-spray:a3" in battle.options
    close_in(battle.do(answer))
    assert (battle.state.stage, battle.asking[0]) == ("fight", first)


@pytest.mark.proves("unclean-icon")
@pytest.mark.parametrize(
    ("ours", "level"),
    [(led_by("Icon Bearer", [model()] * 2, (10, 19)), 6), (real("Icon Bearer", (10, 20)), 1)],
)
def test_an_icon_bearer_adds_to_the_control_of_the_unit_that_he_leads(ours, level):
    assert control(Battle(ours, sites=[FIELD])) == level


@pytest.mark.proves("blessed-icon-of-disease")
def test_the_blessed_icon_ends_one_battle_shock_within_twelve_inches_once():
    shaken = [unit(model(has=GUARD), (x, 20), shocked=True) for x in (15, 23, 24)]
    battle = Battle([real("Icon Bearer", (10, 20)), *shaken], None, "movement-start")
    assert set(battle.do("use:blessed-icon-of-disease:a1").options) == {"unit:a2", "unit:a3"}
    battle.pick("a3").do("pass")
    assert [battle[id].shocked for id in ("a2", "a3", "a4")] == [True, False, True]
    assert "use:blessed-icon-of-disease:a1" not in battle.options


@pytest.mark.proves("gift-of-contagion")
@pytest.mark.parametrize(("x", "hits"), [(15, 2), (30, 1)])
def test_a_plaguecasters_unit_has_sustained_hits_against_the_afflicted(x, hits):
    ours = led_by("Malignant Plaguecaster", trooper(), (10, 20))
    assert attack(Battle(ours, dummy((x, 20)), "shooting", rules=GIFT))["wound-rolls"] == hits


@pytest.mark.proves("sickening-vitality")
def test_a_blightbringers_unit_moves_further_and_rerolls_advances_and_charges():
    ours = led_by("Noxious Blightbringer", trooper(), (10, 20))
    battle = Battle(ours)
    assert reach(battle, "a1") == "Move up to 7″"
    assert battle.do("advance").roll(1).do("re-roll").roll(5).options["advance"].label == "Advance up to 12″"
    assert Battle(ours, dummy((20, 20)), "charge").pick("a1").roll(11).asking == (0, "re-rolls")


@pytest.mark.proves("sickening-vitality")
@pytest.mark.parametrize(("face", "advised"), [(3, "re-roll"), (4, "pass")])
def test_a_free_reroll_of_an_advance_is_a_choice_and_no_cp_is_asked_for_it(face, advised):
    ours = led_by("Noxious Blightbringer", trooper(), (10, 20))
    battle = Battle(ours, cp=(1, 0)).pick("a1").do("advance").roll(face)
    assert list(battle.options) == ["pass", "re-roll"]
    assert battle.match.view().suggest(Random(0)).answer.option == advised
    assert battle.do("pass").options["advance"].label == f"Advance up to {7 + face}″"


@pytest.mark.proves("tocsin-of-misery")
@pytest.mark.parametrize(
    ("x", "wounds", "has", "needs"),
    [
        (20, 8, "INFANTRY", ["6+"]),
        (20, 8, "PSYKER", ["7+"]),
        (20, 2, "PSYKER", ["7+"]),
        (20, 9, "INFANTRY", []),
        (21, 8, "INFANTRY", []),
    ],
)
def test_the_tocsin_makes_weakened_enemies_within_nine_inches_roll_once(x, wounds, has, needs):
    theirs = unit(model(w=9, has=has), (x, 20), wounds=[wounds])
    battle = Battle(real("Noxious Blightbringer", (10, 20)), theirs, "command", active=1)
    if battle.asking[1] == "insane-bravery":
        battle.do("pass")
    roll_out(battle)
    assert [event.working.needs for event in battle.events("battle-shock")] == needs


@pytest.mark.proves("tainted-narthecium")
def test_a_plague_surgeon_returns_one_bodyguard_of_his_choice():
    squad = [model(w=2)] * 3 + [model(gun(), name="Gunner", w=2)]
    battle = Battle(led_by("Plague Surgeon", squad, (10, 20), wounds=[2, 2, 0, 0]), None, "command")
    assert battle.do("a1.4").wounds("a1") == [2, 2, 0, 2, 4]


@pytest.mark.proves("inflamed-infections", "inflamed")
@pytest.mark.parametrize(("wounds", "target", "lethal"), [(99, "b1", 2), (40, "b1", 3), (99, "b2", 1)])
def test_a_plague_surgeon_scores_criticals_more_easily_on_the_foe_that_he_picks(wounds, target, lethal):
    theirs = [unit(model(w=99), (11.4, 20), wounds=[wounds]), dummy((8.6, 20))]
    battle = close_in(Battle(real("Plague Surgeon", (10, 20)), theirs, "fight-start").pick("b1"))
    assert battle.do(f"fight:{target}").roll(3456).dice == 4 - lethal


@pytest.mark.proves("malicious-calculations")
@pytest.mark.parametrize(("leader", "needs"), [("Tallyman", "3+"), ("Foul Blightspawn", "4+")])
def test_a_tallymans_unit_ignores_penalties_to_its_skill_and_to_hit(leader, needs):
    shooting = Battle(led_by(leader, trooper(), (10, 20)), dummy((30, 20), stealth=True), "shooting")
    fight = Battle(
        led_by(leader, trooper(), (10, 20), **FIGHTING),
        led_by("Typhus", model(), (12, 20), (14, 20)),
        "fight",
    )
    for battle in (shooting, fight):
        attack(battle, face=1)
        assert needed(battle) == needs


@pytest.mark.proves("sevenfold-chant")
@pytest.mark.parametrize(
    ("places", "rolls", "cp"), [([(10, 20)], [34], 2), ([(10, 20)], [33], 1), ([], [], 1)]
)
def test_a_tallyman_on_the_table_gains_a_command_point_on_a_seven(places, rolls, cp):
    battle = Battle([real("Tallyman", *places), dummy((2, 2))], None, "command").roll(*rolls)
    assert (battle.state.stage, battle.state.sides[0].cp) == ("movement", cp)


@pytest.mark.proves("putrefying-stink")
def test_no_enemy_begins_or_ends_an_advance_within_nine_inches_of_a_blightspawn():
    ours = led_by("Foul Blightspawn", trooper(), (12, 20), (10, 20))
    assert not Battle(ours, dummy((20, 20)), active=1).pick("b1").allows("advance")
    battle = Battle(ours, dummy((21, 20)), active=1).pick("b1")
    assert battle.allows("normal", models=battle.stances((20, 20)))
    battle.do("advance").roll(6)
    assert [battle.allows("advance", models=battle.stances((x, 20))) for x in (20, 20.5)] == [False, True]


@pytest.mark.proves("pestilent-fallout", "enfeebled")
@pytest.mark.parametrize(("x", "has", "move"), [(20, "INFANTRY", 4), (20, "BEAST", 6), (30, "INFANTRY", 6)])
def test_infantry_that_the_plague_wind_hits_is_slower_in_its_next_turn(x, has, move):
    battle = Battle(
        led_by("Malignant Plaguecaster", trooper(), (10, 20)), dummy((x, 20), has=has), "shooting"
    )
    attack(battle)
    assert reach(battle.skip_to("movement"), "b1") == f"Move up to {move}″"
