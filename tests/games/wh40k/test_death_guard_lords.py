"""Mortarion, the Daemon Princes and the Lords."""

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import Battle, listed, real, unit
from tests.games.wh40k.plagued import FIGHTING, GIFT, GUARD, attack, dummy, led_by, needed, roll_out, trooper
from wartable.games.wh40k.game import GAME

LORD = "use:lord-of-the-death-guard:a1"
MORTARION = real("Mortarion", (10, 20))
PRINCE = real("Daemon Prince of Nurgle", (10, 20))
WINGED = "Daemon Prince of Nurgle with Wings"


@pytest.mark.proves("host-of-plagues")
@pytest.mark.parametrize(("rules", "face", "left"), [(((), ()), 2, 99), (((), ()), 3, 97), (GIFT, 2, 98)])
def test_host_of_plagues_sickens_each_enemy_within_six_inches(rules, face, left):
    enemies = [dummy((18, 20)), dummy((10, 28)), dummy((10, 11))]
    battle = Battle(MORTARION, enemies, "movement-end", rules=rules)
    roll_out(battle, face)
    assert [battle.wounds(id) for id in ("b1", "b2", "b3")] == [[left], [left], [99]]


def approached(friend_x=16, has=GUARD, to=24):
    theirs = [unit(trooper(), (27, 20)), unit(trooper(), (25, 24))]
    battle = Battle([MORTARION, unit(trooper(has=has), (friend_x, 20))], theirs, active=1)
    return battle.pick("b1").do("normal", (to, 20))


@pytest.mark.proves("lord-of-the-death-guard", "diseased-influence")
def test_diseased_influence_moves_a_friend_five_inches_once_in_a_turn():
    battle = approached().do(LORD)
    assert battle.options["normal"].label == "Move up to 5″"
    battle.do("normal", (16, 24))
    assert battle["a2.1"].body.at == (16, 24)
    assert LORD not in battle.pick("b2").do("normal", (22, 24)).options


@pytest.mark.parametrize("how", [{"friend_x": 19}, {"has": "INFANTRY"}, {"to": 26}])
def test_diseased_influence_needs_death_guard_near_both_mortarion_and_the_enemy(how):
    assert LORD not in approached(**how).options


@pytest.mark.proves("boon-of-death")
@pytest.mark.parametrize(("face", "left"), [(1, 9), (2, 8)])
def test_boon_of_death_lets_the_slain_fight(face, left):
    ours = [MORTARION, unit(trooper(has=GUARD), (16, 20), **FIGHTING)]
    battle = Battle(ours, unit(trooper(w=9), (18, 20), **FIGHTING), "fight", active=1).do(LORD)
    battle.roll(6, 6, 1, face)
    attack(battle, "a2", save_rolls=1)
    assert (battle.wounds("b1"), battle["a2"].place) == ([left], "gone")


@pytest.mark.proves("inflamed-reprisal")
def test_inflamed_reprisal_shoots_back_once_at_that_enemy_with_worse_aim():
    theirs = [unit(trooper(), (26, 20)), unit(trooper(), (26, 24))]
    battle = Battle([MORTARION, unit(trooper(has=GUARD), (16, 20))], theirs, "shooting", active=1)
    battle.pick("b1").do("shoot:a2").do(LORD).roll(1)
    assert set(battle.options) == {"shoot:b1", "pass"}
    battle.do("shoot:b1").roll(3)
    assert battle.events("hit-rolls")[1].working.needs == "4+"
    battle.pick("b2").do("shoot:a2").roll(1)
    assert battle.state.stage != "shooting"


@pytest.mark.proves("death-guard-defenders")
@pytest.mark.parametrize(
    ("y", "has", "seen"), [(24, GUARD, False), (25, GUARD, True), (24, "INFANTRY", True)]
)
def test_a_daemon_prince_beside_infantry_is_a_lone_operative(y, has, seen):
    battle = Battle([PRINCE, dummy((10, y), has=has)], unit(trooper(), (26, 20)), "shooting", active=1)
    assert battle.pick("b1").allows("shoot:a1") == seen


@pytest.mark.proves("miasma-of-pestilence")
@pytest.mark.parametrize(
    ("y", "has", "needs"), [(27, GUARD, "4+"), (28, GUARD, "3+"), (27, "INFANTRY", "3+")]
)
def test_miasma_of_pestilence_covers_death_guard_within_six_inches(y, has, needs):
    battle = Battle([PRINCE, dummy((10, y), has=has)], unit(trooper(), (26, y)), "shooting", active=1)
    attack(battle, "b1", "a2", 1)
    assert needed(battle) == needs


@pytest.mark.proves("horrifying-visage")
def test_a_winged_princes_charge_forces_a_battle_shock_roll_at_minus_one():
    battle = Battle(real(WINGED, (10, 20)), dummy((16, 20)), "charge").pick("a1")
    while "dice" not in battle.options:
        battle.do(next(iter(battle.options)))
    battle.roll(66).do(next(iter(battle.options))).roll(33)
    assert battle["b1"].shocked


@pytest.mark.proves("vector-of-disease")
def test_a_lord_of_contagions_unit_has_sustained_hits_and_lance_in_melee():
    ours = led_by("Lord of Contagion", trooper(), (10, 20), (7, 20), marks=("was-engaged", "charged"))
    battle = Battle(ours, dummy((12, 20)), "fight")
    assert attack(battle)["wound-rolls"] == 2
    assert needed(battle, "wound-rolls") == "3+"


def slain(ours, *rolls):
    sniper = unit(model(gun("PRECISION", ap=-4, d=9)), (24, 20))
    battle = (
        Battle(ours, [sniper, dummy((58, 42))], "shooting", active=1).pick("b1").do("shoot:a1").roll(6, 6)
    )
    if battle.asking[1] == "precision":
        battle.do("a1.2")
    return battle.roll(1, *rolls)


@pytest.mark.proves("unholy-resilience")
@pytest.mark.parametrize(("face", "wounds", "place"), [(1, [0], "gone"), (2, [3], "table")])
def test_a_lord_of_contagion_gets_up_where_he_fell_on_a_two(face, wounds, place):
    battle = slain([real("Lord of Contagion", (10, 20)), dummy((2, 2))], face)
    assert (battle.wounds("a1"), battle["a1"].place, battle["a1.1"].body.at) == (wounds, place, (10, 20))
    assert GAME.faults(battle.play) == []


def test_a_lord_of_contagion_rejoins_his_unit_and_gets_up_only_once():
    battle = slain(led_by("Lord of Contagion", model(), (10, 20)), 2)
    assert battle.wounds("a1") == [1, 3]
    while (battle.state.stage, battle.state.round, battle.state.active) != ("shooting", 3, 1):
        battle.roll_all(6) if "dice" in battle.options else battle.do("pass")
    battle.pick("b1").do("shoot:a1").roll(6, 6).do("a1.2").roll(1).do("pass")  # no Command Re-roll
    assert battle.wounds("a1") == [1, 0]
    assert battle.asking[1] != "unholy-resilience"


def test_a_lord_of_contagion_gets_up_clear_of_his_killer():
    killer = unit(model(blade(ap=-4, d=9)), (11.5, 20), **FIGHTING)
    battle = Battle(real("Lord of Contagion", (10, 20)), killer, "fight", active=1).roll(6, 6, 1)
    battle.skip_to("fight-end").roll(2)
    assert 2 < battle.play.survey.gap(battle["a1"], battle["b1"]) < 3


@pytest.mark.proves("gift-of-poxes")
@pytest.mark.parametrize(("x", "needs"), [(20, "3+"), (21, "4+")])
def test_a_lord_of_poxes_has_three_inches_more_contagion_range(x, needs):
    ours = [unit(trooper(), (10, 30)), real("Lord of Poxes", (10, 20))]
    battle = Battle(ours, dummy((x, 20)), "shooting", rules=GIFT)
    attack(battle)
    assert needed(battle, "wound-rolls") == needs


@pytest.mark.proves("shroud-of-disease")
@pytest.mark.parametrize(("x", "allowed"), [(29, True), (30, False)])
def test_a_lord_of_poxes_unit_is_shot_only_from_within_eighteen_inches(x, allowed):
    ours = [led_by("Lord of Poxes", model(), (10, 20), (8, 20)), dummy((20, 30))]
    assert (
        Battle(ours, unit(trooper(), (x, 20)), "shooting", active=1).pick("b1").allows("shoot:a1") == allowed
    )


@pytest.mark.proves("virulent-aura")
def test_a_lord_of_virulences_unit_rerolls_wounds_when_it_shoots():
    battle = Battle(led_by("Lord of Virulence", trooper(), (10, 20)), dummy((30, 20)), "shooting")
    assert attack(battle, wound_rolls=3)["re-rolls"] == 1


@pytest.mark.proves("blight-bombardment", "bombarded")
@pytest.mark.parametrize(
    ("weapon", "has", "target", "again"),
    [
        (gun(a=3), GUARD, "b1", 1),
        (gun("BLAST", a=3), GUARD, "b1", 2),
        (gun(a=3), "INFANTRY", "b1", 0),
        (gun(a=3), GUARD, "b2", 0),
    ],
)
def test_blight_bombardment_rerolls_hits_on_the_unit_that_was_picked(weapon, has, target, again):
    ours = [unit(model(weapon, has=has), (20, 24)), real("Lord of Virulence", (10, 20))]
    battle = Battle(ours, [dummy((40, 20)), dummy((40, 24)), dummy((43, 12))], "shooting-start")
    assert set(battle.options) == {"unit:b1", "unit:b2"}
    battle.pick("b1").pick("a1").do(f"shoot:{target}").roll(123)
    assert (battle.dice if battle.asking[1] == "re-rolls" else 0) == again


@pytest.mark.proves("fevered-strategist")
@pytest.mark.parametrize(
    ("y", "has", "costs"), [(33, GUARD, [0, 1]), (34, GUARD, [1, 0]), (33, "INFANTRY", [1, 0])]
)
def test_one_stratagem_a_round_is_cheaper_within_twelve_inches_of_a_daemon_prince(y, has, costs):
    battle = Battle([PRINCE, unit(trooper(has=has), (10, y))], dummy((30, y)), cp=(5, 0))
    battle.pick("a2").do("advance").roll(1).do("use:command-re-roll:a2").roll(1)
    first = 5 - battle.state.sides[0].cp
    battle.do("pass").skip_to("shooting")
    attack(battle, face=1)
    battle.do("use:command-re-roll:a1")  # the Prince has it himself, if it is still unused
    assert [first, 5 - first - battle.state.sides[0].cp] == costs


@pytest.mark.proves("enfeebling-miasma", "choking")
@pytest.mark.parametrize(
    ("has", "shocked", "left"), [("INFANTRY", False, 9), ("INFANTRY", True, 8), ("MONSTER", True, 9)]
)
def test_infantry_can_leave_a_winged_prince_only_by_desperate_escape(has, shocked, left):
    battle = Battle(
        real(WINGED, (10, 20)), unit(model(w=9, has=has), (13, 20), shocked=shocked), active=1
    ).pick("b1")
    assert not battle.allows("retreat")
    assert battle.do("escape").roll(3).wounds("b1") == [left]


def test_a_stratagem_on_a_destroyed_unit_is_offered_at_its_full_cost():
    ours = [PRINCE, real("Poxwalkers", (16, 20), wounds=[1] + [0] * 9)]
    rules = (listed("Poxwalkers", detachment="Shamblerot Vectorium"), ())
    battle = Battle(ours, unit(trooper(), (18, 20), **FIGHTING), "fight", cp=(1, 0), rules=rules, active=1)
    while "use:smeared-with-filth:a2" not in battle.options:
        if "dice" in battle.options:
            battle.roll_all(1 if battle.asking[0] == 0 else 6)
        else:
            battle.do("pass")
    assert battle.options["use:smeared-with-filth:a2"].label.startswith("Smeared with Filth (1 CP)")


def test_the_strategists_discount_can_be_kept_for_later():
    battle = Battle([PRINCE, unit(trooper(has=GUARD), (10, 30))], dummy((30, 30)), cp=(1, 0))
    battle.pick("a2").do("advance").roll(1)
    assert "(0 CP, by Fevered Strategist)" in battle.options["use:command-re-roll:a2"].label
    battle.do("use:command-re-roll:a2:in-full").roll(1).do("pass").skip_to("shooting")
    attack(battle, face=1)
    assert (battle.state.sides[0].cp, list(battle.options)) == (0, ["use:command-re-roll:a1", "pass"])
