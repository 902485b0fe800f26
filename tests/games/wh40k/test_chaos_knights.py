"""The Chaos Knights, as a Death Guard army's allies."""

from copy import copy

import pytest

import wartable
from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import Battle, area, real, site, unit, wall
from tests.games.wh40k.plagued import (
    FIGHTING,
    attack,
    badges,
    carrying,
    dummy,
    needed,
    reach,
    roll_out,
    trooper,
)
from wartable.engine.state import Effect
from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.announcing import uses
from wartable.games.wh40k.abilities.holding import control_of
from wartable.games.wh40k.abilities.moments import PhaseEnds

DOG = "VEHICLE, WALKER, WAR DOG"
ASTERIUS, PORPHYRION = "Chaos Acastus Knight Asterius", "Chaos Acastus Knight Porphyrion"
ACHERON, ATRAPOS, CASTIGATOR, LANCER = (
    f"Chaos Cerastus Knight {name}" for name in ("Acheron", "Atrapos", "Castigator", "Lancer")
)
MAGAERA, STYRIX = "Chaos Questoris Knight Magaera", "Chaos Questoris Knight Styrix"
BUSH = area("bush", 28, 18, 32, 22)  # INFANTRY in it have cover


def armed(name, weapon, *places, **fields):
    return real(carrying(name, weapon), *(places or [(10, 20)]), **fields)


def beside(knight, gap, placed):
    """The Knight is a1, and `placed` is given the place that is `gap` to its south."""
    ours = real(knight, (20, 6))
    return [ours, placed((20, 6 + ours.recruits[0].models[0].shape.width / 2 + gap + 0.5))]


def dog(*weapons, has=DOG, **fields):
    return lambda place: unit(model(*(weapons or [gun()]), has=has, w=9, ld=7, oc=2), place, **fields)


@pytest.mark.proves("sunderer-of-fortresses")
@pytest.mark.parametrize(("has", "more"), [("MONSTER", 0), ("VEHICLE", 1), ("VEHICLE, FORTIFICATION", 2)])
def test_an_asterius_hits_vehicles_harder_and_fortifications_hardest(has, more):
    battle = Battle(armed(ASTERIUS, "Karacnos mortar battery"), dummy((30, 20), has=has), "shooting")
    attack(battle, random_values=1)
    assert battle.events("wound-rolls")[0].working.base.startswith(f"S {6 + more} ")
    assert battle.wounds("b1") == [99 - 4 * (1 + more)]


@pytest.mark.proves("conversion")
@pytest.mark.parametrize(
    ("x", "left", "face", "critical"),
    [(32, 14, 4, True), (28, 14, 4, False), (32, 5, 4, True), (32, 14, 3, False)],
)
def test_a_conversion_beam_scores_criticals_on_four_up_beyond_eighteen_inches(x, left, face, critical):
    ours = armed("War Dog Moirax", "Conversion beam cannon", wounds=[left])
    battle = Battle(ours, dummy((x, 20)), "shooting")
    assert ("sustained-hits" in attack(battle, hit_rolls=face)) == critical


def test_conversion_makes_no_miss_a_hit():
    ours = armed("War Dog Moirax", "Conversion beam cannon", (7, 20), wounds=[5])
    battle = Battle(ours, dummy((30, 20)), "shooting", areas=[BUSH])
    assert "wound-rolls" not in attack(battle, hit_rolls=4)
    assert needed(battle) == "5+"


@pytest.mark.proves("bastion-of-firepower")
@pytest.mark.parametrize("marks", [("stationary",), ()])
def test_a_porphyrion_that_stands_still_has_lethal_hits(marks):
    battle = Battle(armed(PORPHYRION, "Acastus autocannon", marks=marks), dummy((30, 20)), "shooting")
    assert ("wound-rolls" not in attack(battle)) == bool(marks)


@pytest.mark.proves("searing-flames", "seared")
@pytest.mark.parametrize(("weapon", "needs"), [("Acheron flame cannon", "3+"), ("Twin heavy bolter", "4+")])
def test_the_acherons_flames_strip_cover(weapon, needs):
    ours = [armed(ACHERON, weapon, (16, 20)), unit(trooper(), (30, 8))]
    battle = Battle(ours, dummy((30, 20)), "shooting", areas=[BUSH])
    attack(battle, face=1, hit_rolls=5)
    attack(battle, "a2", face=1)
    assert battle.events("hit-rolls")[-1].working.needs == needs


@pytest.mark.proves("unrestrained-terror")
@pytest.mark.parametrize(
    ("gap", "has", "tests"), [(5.9, DOG, True), (6.2, DOG, False), (5.9, "VEHICLE", False)]
)
def test_war_dogs_near_an_acheron_terrify_their_foes(gap, has, tests):
    ours = beside(ACHERON, gap, dog(has=has))
    x, y = ours[1].places[0]
    battle = Battle(ours, dummy((x, y + 2)), "fight-start", active=1)
    assert (battle.asking == (1, "battle-shock")) == tests


@pytest.mark.proves("macro-extinction-protocols")
@pytest.mark.parametrize(
    ("has", "modified"),
    [("INFANTRY", []), ("MONSTER", ["hit-rolls"]), ("VEHICLE, TITANIC", ["hit-rolls", "wound-rolls"])],
)
def test_an_atrapos_is_better_against_bigger_prey(has, modified):
    battle = Battle(armed(ATRAPOS, "Atrapos lascutter"), dummy((30, 20), has=has), "shooting")
    attack(battle, face=1, hit_rolls=5)
    found = [
        rule
        for rule in ("hit-rolls", "wound-rolls")
        for each in battle.events(rule)[0].working.modifiers
        if (each.rule, each.value) == ("macro-extinction-protocols", 1)
    ]
    assert found == modified


AURAS = {
    # The Knight, its range, the target's keywords, the face of every die, and what then shows in the log.
    "consumed-with-hunger": (ATRAPOS, 6, "TITANIC", 2, lambda b: b.events("hit-rolls")[0].dice[0].was == 2),
    "offerings-for-the-dark-gods": (CASTIGATOR, 6, "INFANTRY", 6, lambda b: b.events("sustained-hits")),
    "preysight": (STYRIX, 6, "INFANTRY", 1, lambda b: needed(b) == "3+"),
    "taskmaster": (
        "Knight Desecrator",
        9,
        "INFANTRY",
        1,
        lambda b: b.events("hit-rolls")[0].dice[0].was == 1,
    ),
    "close-range-killers": (
        "Knight Ruinator",
        9,
        "INFANTRY",
        6,
        lambda b: "AP -1" in b.events("save-rolls")[0].working.base,
    ),
}


@pytest.mark.proves(
    "consumed-with-hunger", "offerings-for-the-dark-gods", "preysight", "taskmaster", "close-range-killers"
)
@pytest.mark.parametrize("rule", AURAS)
@pytest.mark.parametrize(
    ("beyond", "has", "works"), [(-0.1, DOG, True), (0.2, DOG, False), (-1, "VEHICLE", False)]
)
def test_a_knight_improves_the_guns_of_war_dogs_near_it(rule, beyond, has, works):
    knight, inches, prey, face, shows = AURAS[rule]
    ours = beside(knight, inches + beyond, dog(has=has))
    battle = Battle(ours, dummy((30, 20), has=prey), "shooting", areas=[BUSH])
    attack(battle, "a2", face=face)
    assert bool(shows(battle)) == works


@pytest.mark.parametrize(("is_hidden", "ap"), [(False, "AP 0"), (True, "AP -1")])
def test_a_nearer_enemy_spoils_close_range_killers_only_if_it_could_be_shot(is_hidden, ap):
    ours = beside("Knight Ruinator", 5, dog())
    y = ours[1].places[0][1]
    ruin = area("ruin", 16, y - 4, 18, y + 4, wall(17, y - 4, y + 4))
    battle = Battle(ours, [dummy((32, y)), dummy((13, y))], "shooting", areas=[ruin] * is_hidden)
    attack(battle, "a2")
    assert ap in battle.events("save-rolls")[0].working.base


@pytest.mark.proves("dark-fervour", "huntmaster")
@pytest.mark.parametrize("knight", [LANCER, MAGAERA])
@pytest.mark.parametrize("gap", [5.9, 6.2])
def test_war_dogs_near_a_lancer_or_a_magaera_shoot_after_advancing(knight, gap):
    battle = Battle(beside(knight, gap, dog(marks=("advanced",))), dummy((30, 20)), "shooting")
    assert ("unit:a2" in battle.options) == (gap < 6)


@pytest.mark.proves("frenzied-rampage")
@pytest.mark.parametrize("gap", [8.9, 9.2])
def test_war_dogs_near_a_rampager_reroll_ones_in_melee(gap):
    ours = beside("Knight Rampager", gap, dog(blade(), **FIGHTING))
    x, y = ours[1].places[0]
    battle = Battle(ours, dummy((x, y + 2)), "fight")
    assert ("re-rolls" in attack(battle, "a2", face=1)) == (gap < 9)


@pytest.mark.proves("dread-dominion")
@pytest.mark.parametrize(("gap", "control", "needs"), [(8.9, 3, "6+"), (9.2, 2, "7+")])
def test_war_dogs_near_a_despoiler_are_steadier_and_hold_more(gap, control, needs):
    battle = Battle(beside("Knight Despoiler", gap, dog()))
    assert [control_of(battle.play, battle[id]) for id in ("a1.1", "a2.1")] == [10, control]
    battle = Battle(beside("Knight Despoiler", gap, dog(shocked=True)), None, "command").roll(11)
    assert needed(battle, "battle-shock") == needs


@pytest.mark.proves("infernal-aegis")
@pytest.mark.parametrize(("gap", "needs"), [(5.9, "4+"), (6.2, "3+")])
def test_a_tyrant_gives_cover_to_war_dogs(gap, needs):
    battle = Battle(beside("Knight Tyrant", gap, dog()), unit(trooper(), (20, 30)), "shooting", active=1)
    attack(battle, "b1", "a2", 1)
    assert needed(battle) == needs


@pytest.mark.proves("storm-of-bolts", "suppressed")
@pytest.mark.parametrize(
    ("has", "slain", "needs"), [("INFANTRY", False, "4+"), ("MONSTER", False, "3+"), ("INFANTRY", True, "3+")]
)
def test_a_castigator_suppresses_small_targets_while_it_stands(has, slain, needs):
    ours = [armed(CASTIGATOR, "Castigator bolt cannon"), dummy((40, 30))]
    battle = Battle(ours, unit(trooper(has=has), (30, 20)), "shooting")
    attack(battle, face=1, hit_rolls=5)
    assert ("suppressed" in badges(battle, "b1")) == (has == "INFANTRY")
    if slain:
        battle.overrule("reserves", "a1")
    battle.skip_to("shooting")
    attack(battle, "b1", "a2")
    assert battle.events("hit-rolls")[1].working.needs == needs


@pytest.mark.proves("shock-charge")
@pytest.mark.parametrize(("name", "offered"), [(LANCER, True), (ATRAPOS, False)])
def test_a_lancer_crushes_for_nothing_even_after_another_unit_has(name, offered):
    used = {"used": (("crushing-impact", "a2"),)}
    ours = [real(name, (10, 20)), dummy((2, 42))]
    battle = Battle(ours, dummy((20, 20)), "charge", cp=(int(not offered), 0), sides=(used, {}))
    battle.pick("a1").roll(66).do("charge:b1")
    assert ("use:crushing-impact:a1" in battle.options) == offered


@pytest.mark.proves("protection-protocols")
def test_a_moirax_intervenes_for_less_and_bars_nobody():
    def costs(battle):
        found = uses(battle.play, 0, PhaseEnds())
        return {(use.unit.id, use.usable.rule): use.cost for use in found}

    def arranged(**more):
        ours = [real("War Dog Moirax", (20, 14)), unit(trooper(), (20, 26))]
        theirs = unit(trooper(), (23, 21), marks=("charged",))
        return Battle(ours, theirs, "charge-end", cp=(2, 0), active=1, **more)

    battle = arranged()
    moirax = {("a1", "heroic-intervention"): 0, ("a1", "into-the-fray"): 1}
    other = {("a2", "heroic-intervention"): 1, ("a2", "into-the-fray"): 2}
    assert costs(battle) == moirax | other
    assert costs(battle.do("use:heroic-intervention:a1")) == other
    assert costs(arranged(sides=({"used": (("heroic-intervention", "a2"),)}, {}))) == moirax


@pytest.mark.proves("repair-auto-simulacra")
@pytest.mark.parametrize(("active", "left"), [(0, 23), (1, 20)])
def test_a_magaera_mends_itself_as_its_command_phase_ends(active, left):
    battle = Battle(real(MAGAERA, (10, 20), wounds=[20]), None, "command-end", active=active)
    roll_out(battle)
    assert battle.wounds("a1") == [left]


@pytest.mark.proves("grav-pinned", "weighed-down")
@pytest.mark.parametrize(("has", "move"), [("INFANTRY", 4), ("BEAST", 6)])
def test_a_graviton_crusher_slows_infantry_in_their_next_turn(has, move):
    battle = Battle(armed(STYRIX, "Graviton crusher"), dummy((26, 20), has=has), "shooting")
    attack(battle, face=1, hit_rolls=5)
    assert reach(battle.skip_to("movement"), "b1") == f"Move up to {move}″"


@pytest.mark.proves("vortex-terrors")
@pytest.mark.parametrize(("x", "tests"), [(36, True), (39, False)])
def test_an_abominant_shakes_an_enemy_within_twenty_four_inches(x, tests):
    battle = Battle(real("Knight Abominant", (10, 20)), dummy((x, 20)), "shooting-start")
    assert (battle.asking == (1, "battle-shock")) == tests


@pytest.mark.proves("warp-storms")
@pytest.mark.parametrize(("face", "left"), [(3, [97, 99]), (2, [99, 99])])
def test_warp_storms_lash_each_enemy_once_within_nine_inches_of_any_abominant(face, left):
    ours = [real("Knight Abominant", (10, 20)), real("Knight Abominant", (26, 20))]
    battle = Battle(ours, [dummy((18, 20)), dummy((45, 20))], "movement-end")
    roll_out(battle, face)
    assert battle.wounds("b1") + battle.wounds("b2") == left


@pytest.mark.proves("obsessive-ruthlessness")
@pytest.mark.parametrize(("has", "needs"), [("VEHICLE", "2+"), ("INFANTRY", "4+")])
def test_a_desecrator_ignores_penalties_against_big_targets(has, needs):
    ours = armed("Knight Desecrator", "Diabolus heavy stubber", wounds=[9])
    battle = Battle(ours, dummy((30, 20), has=has, stealth=True), "shooting")
    attack(battle, face=1)
    assert needed(battle) == needs


@pytest.mark.proves("seething-hatred")
def test_a_despoiler_rerolls_one_hit_or_one_wound():
    def fired():
        battle = Battle(armed("Knight Despoiler", "Diabolus heavy stubber"), dummy((36, 20)), "shooting")
        return battle.pick("a1").do("shoot:b1").roll(166)

    battle = fired().do("use:seething-hatred:a1").roll(6, 116)
    assert battle.asking == (1, "save-rolls")
    battle = fired().do("pass").roll(16).do("use:seething-hatred:a1").roll(6)
    assert (battle.asking, battle.dice) == ((1, "save-rolls"), 2)


@pytest.mark.proves("bloodlust")
@pytest.mark.parametrize("marks", [("charged",), ("was-engaged",)])
def test_a_rampager_that_has_charged_deals_devastating_wounds(marks):
    ours = armed("Knight Rampager", "Warpstrike claw", marks=marks)
    battle = Battle(ours, dummy((14.5, 20)), "fight")
    if "pile-in" in battle.options:
        battle.do("pass")
    assert ("save-rolls" not in attack(battle)) == ("charged" in marks)


@pytest.mark.proves("methodical-destruction", "victim")
def test_a_ruinator_rerolls_wounds_against_its_victim_and_then_picks_another():
    theirs = [dummy((22, 10), w=1), dummy((22, 30)), dummy((22, 20))]
    battle = Battle(armed("Knight Ruinator", "Terrorpulse missiles"), theirs, "round", round=0).pick("b1")
    assert ["victim" in badges(battle, id) for id in ("b1", "b2")] == [True, False]
    battle.skip_to("shooting")
    spared = copy(battle)
    spared.match = battle.match.fork()
    assert "re-rolls" not in attack(spared, target="b2", wound_rolls=1)
    assert "re-rolls" in attack(battle, wound_rolls=1, save_rolls=1)
    assert "victim" in badges(battle.pick("b2"), "b2")


def test_a_victim_that_never_arrives_is_replaced():
    theirs = [unit(None), dummy((40, 10)), dummy((40, 30))]
    note = Effect("methodical-destruction", "a1>b1", "ability", "methodical-destruction", 1, "battle")
    battle = Battle(real("Knight Ruinator", (10, 20)), theirs, "round-end", round=3, effects=(note,))
    assert battle.asking == (0, "methodical-destruction")


@pytest.mark.proves("bastion-of-corruption")
@pytest.mark.parametrize(("name", "gap"), [("Knight Tyrant", 12), ("Knight Rampager", 8)])
def test_nobody_arrives_within_twelve_inches_of_a_tyrant(name, gap):
    battle = Battle(real(name, (20, 20)), unit(model(deep_strike=True)), active=1).pick("b1")
    battle.put("ingress", 20, 28)
    assert gap < battle.play.survey.gap(battle["a1"], battle["b1"]) < gap + 1


@pytest.mark.proves("brigand")
@pytest.mark.parametrize(("y", "needs"), [(20, "3+"), (30, "4+")])
def test_a_brigand_ignores_the_cover_of_units_on_objectives(y, needs):
    ours = armed("War Dog Brigand", "Avenger chaincannon")
    battle = Battle(ours, dummy((30, 20)), "shooting", areas=[BUSH], sites=[site("here", 30, y)])
    attack(battle, face=1)
    assert needed(battle) == needs


@pytest.mark.proves("executioner")
@pytest.mark.parametrize(("left", "needs"), [(49, "2+"), (50, "3+")])
def test_an_executioner_is_surer_of_a_unit_below_half_strength(left, needs):
    theirs = unit(model(w=99), (30, 20), wounds=[left])
    battle = Battle(armed("War Dog Executioner", "War Dog autocannon"), theirs, "shooting")
    attack(battle, face=1)
    assert needed(battle) == needs


def test_an_execution_shakes_the_enemies_within_three_inches():
    theirs = [dummy((30, 20), w=1), dummy((30, 23.9)), dummy((30, 15.5))]
    battle = Battle(armed("War Dog Executioner", "War Dog autocannon"), theirs, "shooting")
    attack(battle, battle_shock=1, save_rolls=1)
    assert [battle[id].shocked for id in ("b1", "b2", "b3")] == [False, True, False]


@pytest.mark.proves("huntsman")
@pytest.mark.parametrize("has", ["MONSTER", "INFANTRY"])
def test_a_huntsman_rerolls_wounds_against_big_game(has):
    battle = Battle(armed("War Dog Huntsman", "Diabolus heavy stubber"), dummy((30, 20), has=has), "shooting")
    assert ("re-rolls" in attack(battle, wound_rolls=2)) == (has == "MONSTER")


@pytest.mark.proves("karnivore")
def test_a_karnivore_rerolls_advances_and_charges():
    ours = real("War Dog Karnivore", (10, 20))
    assert Battle(ours).pick("a1").do("advance").roll(1).do("re-roll").dice == 1
    assert Battle(ours, dummy((20, 20)), "charge").pick("a1").roll(11).asking == (0, "re-rolls")


@pytest.mark.proves("stalker")
@pytest.mark.parametrize(("y", "needs"), [(27.2, "2+"), (26.8, "3+")])
def test_a_stalker_wounds_a_lone_enemy_more_easily(y, needs):
    ours = armed("War Dog Stalker", "Diabolus heavy stubber")
    battle = Battle(ours, [dummy((30, 20)), dummy((30, y))], "shooting")
    attack(battle, wound_rolls=1)
    assert needed(battle, "wound-rolls") == needs


@pytest.mark.proves("damaged-control")
@pytest.mark.parametrize(
    ("name", "left", "control"),
    [("Knight Rampager", 10, 10), ("Knight Rampager", 9, 5), ("War Dog Stalker", 5, 3), ("Defiler", 1, 5)],
)
def test_a_damaged_knight_holds_less_ground(name, left, control):
    here = site("here", 10, 20)
    battle = Battle(real(name, (10, 20), wounds=[left]), sites=[here])
    assert objectives.control(battle.play, 0, here) == control


def test_a_knights_rules_are_toggles_in_the_odds():
    def ask(*active):
        attacker = {"unit": "War Dog Stalker", "faction": "Death Guard", "active": active}
        return wartable.odds(
            {
                "game": "wh40k",
                "attacker": attacker,
                "target": {"unit": "Chaos Rhino", "faction": "Death Guard"},
            }
        )

    alone = "No other enemy unit is within 6″ of the target"
    assert alone in ask().toggles["attacker"]
    assert ask(alone).mean_wounds_lost > ask().mean_wounds_lost
