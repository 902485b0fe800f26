"""Nurgle's Gift, and the rules and enhancements of the Death Guard's detachments."""

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import blade, gun, hero, model
from tests.games.wh40k.battles import Battle, area, listed, real, site, unit, wall
from tests.games.wh40k.plague_scenes import (
    DAEMONS,
    ENGINE,
    FIGHTING,
    GIFT,
    GUARD,
    LORD,
    MARINES,
    POX,
    TANK,
    WALLED,
    attack,
    champion,
)
from tests.playing import play
from wartable import bot, new_match
from wartable.engine.state import Effect
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.abilities.holding import all_have, control_of, holds, leadership_of, move_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.catalogue import faction
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.factions.death_guard.gift import CHOSEN, PLAGUES, is_afflicted
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.odds.sides import parties_of

DETACHMENTS = [each for each in faction("death-guard").detachments if not each.places]
SKULLSQUIRM, RATTLEJOINT, SCABROUS = PLAGUES
WIND = gun(a=1, range=12, name="Plague Wind")


def enemy(gap=6, has="INFANTRY", **more):
    return champion(has, (11 + gap, 20), **more)


def bearing(rule, has=LORD, *places, **more):
    return champion(has, *places or [(10, 20)], rules=(rule,), **more)


def leading(rule, has=GUARD, *places, weapons=(), count=1, **fields):
    """A squad, and its leader, who bears the rule."""
    placed = unit([model(has=has, w=1)] * count, *places, leaders=(hero(*weapons, has=LORD),), **fields)
    squad, leader = placed.recruits
    placed.recruits = (squad, replace(leader, rules=(rule,)))
    return placed


def with_rules(ours, theirs, stage, *rules, plague=None, **more):
    sides = ({"rules": (CHOSEN + plague,)} if plague else {}, {})
    return Battle(ours, theirs, stage, rules=(rules, ()), sides=sides, **more)


def afflicted(battle):
    return [is_afflicted(battle.play, each) for each in battle.play.units(1)]


def plagues(battle, id="b1"):
    return [plague for plague in PLAGUES if holds(battle.play, battle[id], plague)]


@pytest.mark.parametrize("detachment", DETACHMENTS, ids=lambda each: each.id)
def test_no_detachment_leaves_a_rule_to_the_players(detachment):
    bearers = [
        {
            "profile": "Great Unclean One" if each.name == "Entropic Knell" else "Tallyman",
            "enhancement": each.name,
        }
        for each in detachment.enhancements
    ]
    army = listed(*bearers, detachment=detachment.name)
    enhancements = [rule for each in army.recruits for rule in each.manual if rule.kind == "enhancement"]
    assert (*army.manual, *enhancements) == ()
    assert len(army.rules) == 1 + len(detachment.rules)


@pytest.mark.parametrize("detachment", DETACHMENTS, ids=lambda each: each.id)
def test_each_detachment_has_a_full_ready_army_and_each_stratagem_its_printed_cost(detachment):
    roster = Roster.read(GAME.armies[f"death-guard-{detachment.id}"])
    assert (roster.detachments, 1975 <= roster.points <= 2000) == ((detachment,), True)
    printed = {enforced("death-guard", rule.name): rule.cost for rule in detachment.rules}
    declared = [each for each in FACTIONS if isinstance(each, Usable) and each.rule in printed]
    assert {each.rule: each.cost for each in declared} == {id: cp for id, cp in printed.items() if id and cp}


@pytest.mark.proves("nurgles-gift")
def test_the_plague_is_picked_with_the_formations():
    battle = with_rules(champion(GUARD, (10, 20)), enemy(3), "formations", GIFT, round=0)
    assert plagues(battle.do(RATTLEJOINT)) == [RATTLEJOINT]


@pytest.mark.parametrize(
    ("theirs", "plague"),
    [
        ({"weapons": (), "own": {"sv": 3}}, RATTLEJOINT),
        ({}, SKULLSQUIRM),
        ({"weapons": (), "own": {"oc": 2}}, SCABROUS),
    ],
)
def test_quick_picks_the_plague_that_suits_the_enemy(theirs, plague):
    ours, theirs = champion(GUARD, place="waiting"), champion("INFANTRY", place="waiting", **theirs)
    battle = with_rules(ours, theirs, "formations", GIFT, round=0)
    assert bot("quick", 0).answer(battle.match.view()).option == plague


@pytest.mark.proves("nurgles-gift", "afflicted")
def test_only_a_death_guard_army_spreads_the_gift_and_only_from_its_own_kind_to_enemies():
    ours = [champion(GUARD, (10, 20)), champion(DAEMONS, (10, 40))]
    battle = with_rules(ours, [enemy(has=GUARD), champion("INFANTRY", (14, 40))], "movement", GIFT)
    assert afflicted(battle) == [True, False]
    assert [defence(battle.play, battle[id]).toughness for id in ("a1.1", "b1.1", "b2.1")] == [4, 3, 4]


@pytest.mark.proves("skullsquirm-blight")
@pytest.mark.parametrize(
    ("stage", "gap", "needs"), [("shooting", 6, "5+"), ("shooting", 7, "4+"), ("fight", 1, "5+")]
)
def test_skullsquirm_blight_spoils_shots_and_blows(stage, gap, needs):
    battle = with_rules(
        champion(GUARD, (10, 20)), enemy(gap, marks=FIGHTING), stage, GIFT, plague=SKULLSQUIRM, active=1
    )
    attack(battle.pick("b1") if stage == "shooting" else battle, hit=1)
    assert battle.events("hit-rolls")[0].working.needs == needs


@pytest.mark.proves("rattlejoint-ague")
def test_rattlejoint_ague_worsens_the_save():
    battle = with_rules(champion(GUARD, (10, 20)), enemy(own={"sv": 3}), "shooting", GIFT, plague=RATTLEJOINT)
    assert attack(battle.pick("a1"), save=3)["b1"].place == "gone"


@pytest.mark.proves("scabrous-soulrot")
@pytest.mark.parametrize(
    ("own", "left"), [({"oc": 2}, (5, 7, 1)), ({"oc": 1, "ld": 8}, (5, 8, 1)), ({"oc": 0}, (5, 7, 0))]
)
def test_scabrous_soulrot_worsens_move_leadership_and_control(own, left):
    battle = with_rules(champion(GUARD, (10, 20)), enemy(own=own), "movement", GIFT, plague=SCABROUS)
    play, victim = battle.play, battle["b1.1"]
    assert (move_of(play, victim), leadership_of(play, battle["b1"]), control_of(play, victim)) == left


@pytest.mark.proves("worldblight")
@pytest.mark.parametrize(("has", "blighted"), [(GUARD, True), (DAEMONS, False)])
def test_worldblight_secures_an_objective_and_afflicts_enemies_on_it(has, blighted):
    ours = champion(has, (10, 20), own={"oc": 2})
    battle = with_rules(ours, enemy(4), "command-end", "worldblight", sites=[site("x", 12.5, 20)])
    assert (battle.play.objective("x").secured, afflicted(battle)) == (blighted, [blighted])
    battle.pick("a1").do("normal", (5, 20)).skip_to("shooting")
    assert (battle.play.objective("x").holder, afflicted(battle)) == (1, [False])


@pytest.mark.proves("miasmic-bombardment")
def test_miasmic_bombardment_afflicts_two_distant_units_in_a_strike_force():
    theirs = [enemy(12), enemy(14), enemy(16), enemy(18)]
    battle = with_rules(champion(GUARD, (10, 20)), theirs, "round", "miasmic-bombardment")
    assert "unit:b1" not in battle.options
    assert afflicted(battle.pick("b2").pick("b4")) == [False, True, False, True]
    assert battle.state.stage == "movement"
    while battle.state.round == 3:
        battle.do("pass")
    assert not any(afflicted(battle))


@pytest.mark.proves("manifold-maladies")
@pytest.mark.parametrize(("answer", "plague"), [("pass", SKULLSQUIRM), (SCABROUS, SCABROUS)])
def test_manifold_maladies_swaps_the_plague(answer, plague):
    battle = with_rules(
        champion(GUARD, (10, 20)), enemy(), "round", GIFT, "manifold-maladies", plague=SKULLSQUIRM
    )
    assert plagues(battle.do(answer)) == [plague]


@pytest.mark.proves("reverberant-rancidity")
@pytest.mark.parametrize(("apart", "resonates"), [(7, True), (7.5, False)])
def test_reverberant_rancidity_works_both_ways_within_seven_inches(apart, resonates):
    ours = [champion(GUARD, (10, 20)), champion(DAEMONS, (10, 21 + apart))]
    theirs = [enemy(9), champion("INFANTRY", (10, 28 + apart)), champion("INFANTRY", (2, 23 + apart))]
    battle = with_rules(ours, theirs, "movement", GIFT, "reverberant-rancidity")
    assert afflicted(battle) == [resonates, resonates, False]


def test_the_daemons_of_a_tallyband_are_plague_legions():
    (nurglings,) = listed("Nurglings", detachment="Tallyband Summoners").recruits
    assert "PLAGUE LEGIONS" in nurglings.models[0].keywords


@pytest.mark.proves("numberless-horde")
@pytest.mark.parametrize(
    ("size", "round", "active", "new"),
    [
        ("strike-force", 1, 0, 0),
        ("strike-force", 2, 0, 1),
        ("strike-force", 2, 1, 0),
        ("strike-force", 4, 0, 1),
        ("strike-force", 5, 0, 0),
        ("incursion", 4, 0, 0),
    ],
)
def test_numberless_horde_adds_ten_poxwalkers_in_some_rounds(size, round, active, new):
    army = replace(listed("Typhus", detachment="Shamblerot Vectorium"), size=size)
    battle = Battle(None, None, "command", rules=(army, ()), round=round, active=active)
    assert [(each.place, len(each.models)) for each in battle.play.units(0)[1:]] == [("reserves", 10)] * new
    assert all(battle.play.is_a(each, "BATTLELINE POXWALKERS") for each in battle.play.units(0)[1:])


@pytest.mark.proves("deadly-vectors")
@pytest.mark.parametrize(
    ("wounds", "rolls", "left"), [(12, (33, 6), 9), (12, (34,), 12), (5, (34, 1), 4), (5, (44,), 5)]
)
def test_deadly_vectors_wounds_the_afflicted_on_a_low_roll(wounds, rolls, left):
    theirs = [enemy(wounds=(wounds,)), enemy(20)]
    battle = with_rules(champion(GUARD, (10, 20)), theirs, "command", GIFT, "deadly-vectors", active=1)
    if wounds < 6:
        battle.do("pass").roll(66)  # its battle-shock roll
    assert (battle.roll(*rolls).wounds("b1"), battle.state.phase) == ([left], "movement")


@pytest.mark.proves("hypervirulent-strains")
@pytest.mark.parametrize(
    ("has", "round", "gap", "reaches"),
    [(LORD, 2, 9, True), (GUARD, 2, 9, False), (LORD, 3, 12, True), (LORD, 3, 13, False)],
)
def test_hypervirulent_strains_lengthen_a_characters_contagion_range(has, round, gap, reaches):
    battle = with_rules(
        champion(has, (10, 20)), enemy(gap), "movement", GIFT, "hypervirulent-strains", round=round
    )
    assert afflicted(battle) == [reaches]


@pytest.mark.proves("verminous-haze")
def test_verminous_haze_gives_two_squads_of_plague_marines_infiltrators():
    ours = [champion(has, place="waiting") for has in (MARINES, MARINES, MARINES, POX)]
    battle = with_rules(ours, None, "formations", "verminous-haze", round=0)
    assert "unit:a4" not in battle.options
    battle.pick("a1").pick("a3")
    assert battle.decision.rule != "verminous-haze"
    assert [all_have(battle.play, each, "infiltrators") for each in battle.play.units(0)] == [
        True,
        False,
        True,
        False,
    ]
    assert "infiltrate" in battle.skip_to("deployment").pick("a1").options


@pytest.mark.proves("warped-and-rusted-animus")
@pytest.mark.parametrize(("name", "shoots"), [("Helbrute", True), ("Chaos Predator Destructor", False)])
def test_contagion_engines_shoot_after_advancing(name, shoots):
    ours = real(name, (10, 20), detachment="Contagion Engines", marks=("advanced",))
    battle = with_rules(ours, enemy(12), "shooting", "warped-and-rusted-animus")
    assert (battle.state.phase == "shooting") == shoots


@pytest.mark.proves(
    "arch-contaminator",
    "daemon-weapon-of-nurgle",
    "furnace-of-plagues",
    "insectile-murmuration",
    "eye-of-affliction",
)
@pytest.mark.parametrize(
    ("rule", "stage", "gap", "table", "faces", "kills"),
    [
        (
            "arch-contaminator",
            "shooting",
            9,
            {"sites": [site("x", 8, 20)], "holders": {"x": 0}},
            {"wound": 2},
            True,
        ),
        (
            "arch-contaminator",
            "shooting",
            9,
            {"sites": [site("x", 8, 20)], "holders": {"x": 1}},
            {"wound": 2},
            False,
        ),
        ("daemon-weapon-of-nurgle", "fight", 1, {}, {"hit": 5}, True),
        ("daemon-weapon-of-nurgle", "shooting", 6, {}, {"hit": 5}, False),
        ("furnace-of-plagues", "fight", 1, {}, {"save": 6}, True),
        ("furnace-of-plagues", "shooting", 6, {}, {"save": 6}, False),
        ("insectile-murmuration", "shooting", 6, {}, {"wound": 1}, True),
        ("insectile-murmuration", "shooting", 7, {}, {"wound": 1}, False),
    ],
)
def test_poor_dice_kill_only_with_an_enhancement_that_applies(rule, stage, gap, table, faces, kills):
    weapons = (gun(a=12, skill=6), blade(a=12, skill=6))
    for rules, expected in (((), False), ((rule,), kills)):
        ours = champion(LORD, (10, 20), rules=rules, weapons=weapons, marks=FIGHTING)
        battle = with_rules(ours, enemy(gap, own={"sv": 3}), stage, GIFT, **table)
        attack(battle.pick("a1") if stage == "shooting" else battle, **faces)
        assert (battle["b1"].place == "gone") == expected


@pytest.mark.proves("furnace-of-plagues", "fell-harvester")
@pytest.mark.parametrize(
    ("rule", "attacks", "strength"), [("furnace-of-plagues", 25, 5), ("fell-harvester", 26, 4)]
)
def test_some_enhancements_add_to_the_bearers_blows(rule, attacks, strength):
    battle = Battle(bearing(rule, marks=FIGHTING), enemy(1), "fight")
    assert battle.dice == attacks
    assert attack(battle, wound=1).events("wound-rolls")[0].working.base.startswith(f"S {strength} ")


@pytest.mark.proves("eye-of-affliction")
@pytest.mark.parametrize(("gap", "needs"), [(6, "4+"), (7, "5+")])
def test_the_eye_of_affliction_ignores_an_afflicted_targets_cover(gap, needs):
    battle = with_rules(
        bearing("eye-of-affliction"), enemy(gap), "shooting", GIFT, areas=[area("mud", 16, 18, 20, 22)]
    )
    assert attack(battle.pick("a1"), hit=1).events("hit-rolls")[0].working.needs == needs


@pytest.mark.proves("revolting-regeneration")
def test_revolting_regeneration_is_for_the_bearer_alone():
    battle = Battle(
        leading("revolting-regeneration", GUARD, (10, 20)), enemy(weapons=(gun(a=3),)), "shooting", active=1
    )
    assert attack(battle.pick("b1")).roll(5, 4).wounds("a1") == [0, 3]


@pytest.mark.proves("bilemaw-blight")
@pytest.mark.parametrize(("gap", "reaches"), [(24, True), (25, False)])
def test_bilemaw_blight_lengthens_the_plague_wind(gap, reaches):
    ours = real(
        {"profile": "Malignant Plaguecaster", "enhancement": "Bilemaw Blight"},
        (9.87, 20),
        detachment="Mortarion’s Hammer",
    )
    assert (Battle(ours, enemy(gap - 0.01), "shooting").state.phase == "shooting") == reaches


@pytest.mark.proves("shriekworm-familiar")
def test_the_shriekworm_familiar_makes_overwatch_free():
    battle = Battle(
        [bearing("shriekworm-familiar"), champion(GUARD, (10, 25))], enemy(), "movement-end", active=1
    )
    assert list(battle.options) == ["use:fire-overwatch:a1", "pass"]


@pytest.mark.proves("tendrilous-emissions")
@pytest.mark.parametrize(("apart", "works"), [(3, True), (3.5, False)])
def test_tendrilous_emissions_hide_the_bearer_and_guide_the_vehicles_beside_him(apart, works):
    ours = [bearing("tendrilous-emissions", f"{LORD}, LORD OF VIRULENCE"), champion(TANK, (10, 21 + apart))]
    theirs = Battle(ours, enemy(15), "shooting", active=1).pick("b1")
    assert ("shoot:a1" in theirs.options, "shoot:a2" in theirs.options) == (not works, True)
    assert (attack(Battle(ours, enemy(15), "shooting").pick("a2"), wound=1)["b1"].place == "gone") == works
    assert attack(Battle(ours, enemy(15), "shooting").pick("a1"), wound=1)["b1"].place == "table"


@pytest.mark.proves("cornucophagus")
def test_cornucophagus_adds_a_plague_in_the_bearers_own_range():
    ours = [bearing("cornucophagus"), champion(GUARD, (10, 40))]
    battle = with_rules(ours, [enemy(3), champion("INFANTRY", (14, 40))], "formations", GIFT, round=0)
    battle.do(SKULLSQUIRM).do(SCABROUS)
    assert (plagues(battle), plagues(battle, "b2")) == ([SKULLSQUIRM, SCABROUS], [SKULLSQUIRM])


@pytest.mark.proves("host-of-the-hybridised-pox")
def test_the_hybridised_pox_adds_a_plague_round_the_bearers_unit_once():
    rule = "host-of-the-hybridised-pox"
    battle = with_rules(bearing(rule), [enemy(), enemy(12)], "command", GIFT, plague=SKULLSQUIRM)
    battle.do(f"use:{rule}:a1").do(RATTLEJOINT)
    assert (plagues(battle), plagues(battle, "b2")) == ([SKULLSQUIRM, RATTLEJOINT], [])
    while battle.state.round < 4:
        assert f"use:{rule}:a1" not in battle.options
        battle.do("pass")


@pytest.mark.proves("final-ingredient")
@pytest.mark.parametrize(("has", "distils"), [("CHARACTER", True), ("INFANTRY", False)])
def test_the_final_ingredient_is_a_slain_character(has, distils):
    theirs = [enemy(1, has), enemy(5)]
    battle = attack(
        with_rules(bearing("final-ingredient", marks=FIGHTING), theirs, "fight", GIFT, plague=SKULLSQUIRM)
    )
    assert (battle.decision.rule == "final-ingredient") == distils
    if distils:
        assert plagues(battle.do(SCABROUS), "b2") == [SKULLSQUIRM, SCABROUS]


@pytest.mark.proves("needle-of-nurgle")
@pytest.mark.parametrize(("face", "dead"), [(1, 2), (3, 1), (5, 0)])
def test_the_needle_of_nurgle_returns_d3_models(face, dead):
    surgeon = {"profile": "Plague Surgeon", "enhancement": "Needle of Nurgle"}
    squad = {"profile": "Plague Marines", "count": 7}
    ours = real(
        squad, (10, 20), leaders=[surgeon], detachment="Champions of Contagion", wounds=(2, 2, 0, 0, 0)
    )
    assert Battle(ours, None, "command").roll(face).wounds("a1").count(0) == dead


@pytest.mark.proves("beckoning-blight")
def test_beckoning_blight_lets_daemons_arrive_nearer_the_enemy_beside_its_bearer():
    ours = [bearing("beckoning-blight"), champion(DAEMONS, own={"deep_strike": True})]
    battle = Battle(ours, enemy(12), "movement").pick("a2")
    assert not battle.allows("ingress", models=battle.stances((15.5, 20)))
    battle.do("use:beckoning-blight:a2")
    assert not battle.allows("ingress", models=battle.stances((16.5, 20)))
    assert not battle.allows("ingress", models=battle.stances((30.5, 20)))
    assert battle.do("ingress", models=battle.stances((15.5, 20)))["a2"].place == "table"
    assert battle.decision.piece != "a2"


@pytest.mark.proves("beckoning-blight")
def test_beckoning_blight_is_offered_for_a_rapid_ingress():
    ours = [bearing("beckoning-blight"), champion(DAEMONS, own={"deep_strike": True})]
    battle = Battle(ours, enemy(12), "movement", active=1, cp=(1, 0)).do("pass").do("use:rapid-ingress:a2")
    assert not battle.allows("ingress", models=battle.stances((15.5, 20)))
    battle.do("use:beckoning-blight:a2").do("ingress", models=battle.stances((15.5, 20)))
    assert (battle["a2"].place, battle.state.sides[0].used) == ("table", ())


def test_quick_walks_a_lone_character_over_to_a_squad_and_joins_it():
    ours = [real("Tallyman", (10, 27)), real("Plague Marines", *((x, 20) for x in (7, 8.5, 10, 11.5, 13)))]
    match = Battle(ours, None, "movement", cp=(2, 0), rules=(("mobile-vector",), ())).match
    play(match, 40, "quick")
    assert match.rules_used()["mobile-vector"]


@pytest.mark.proves("entropic-knell")
def test_the_entropic_knell_shakes_weakened_enemies_within_six_inches():
    theirs = [enemy(2.5), enemy(6, wounds=(11,)), enemy(8, wounds=(11,))]
    battle = Battle(bearing("entropic-knell", DAEMONS), theirs, "command", active=1).do("pass").roll(33)
    assert ([each.shocked for each in battle.play.units(1)], battle.state.phase) == (
        [False, True, False],
        "movement",
    )


@pytest.mark.proves("tome-of-bounteous-blessings")
@pytest.mark.parametrize(
    ("has", "gap", "rolls", "wounds"),
    [
        (DAEMONS, 12, (23, 3), [3, 0, 0]),
        (f"{DAEMONS}, BATTLELINE", 12, (23, 3), [1, 12, 12]),
        (DAEMONS, 12, (22,), [1, 0, 0]),
        (DAEMONS, 13, (66,), [1, 0, 0]),
        (GUARD, 12, (66,), [1, 0, 0]),
    ],
)
def test_the_tome_steadies_and_heals_daemons_within_twelve_inches(has, gap, rolls, wounds):
    ours = [bearing("tome-of-bounteous-blessings"), champion(has, (11 + gap, 20), count=3, wounds=(1, 0, 0))]
    battle = Battle(ours, None, "command").do("pass").roll(*rolls)
    assert (battle.wounds("a2"), battle.state.phase) == (wounds, "movement")


@pytest.mark.proves("lord-of-the-walking-pox")
@pytest.mark.parametrize(("has", "arrives"), [(POX, True), (GUARD, False)])
def test_the_lord_of_the_walking_pox_arrives_in_round_one_and_in_the_enemys_zone(has, arrives):
    battle = Battle(
        [leading("lord-of-the-walking-pox", has), champion(GUARD, (5, 5))], None, "movement", round=1
    )
    assert ("unit:a1" in battle.options) == arrives
    if arrives:
        assert battle.pick("a1").allows("ingress", models=battle.stances((58, 10), (58, 12)))


@pytest.mark.proves("talisman-of-burgeoning")
def test_the_talisman_of_burgeoning_toughens_the_poxwalkers_and_not_their_leader():
    battle = Battle(leading("talisman-of-burgeoning", POX, (10, 20)), enemy(), "shooting", active=1)
    assert defence(battle.play, battle["a1.2"]).toughness == 4
    assert attack(battle.pick("b1"), wound=4).wounds("a1") == [1, 4]


@pytest.mark.proves("witherbone-pipes")
@pytest.mark.parametrize(("has", "control", "shocked"), [(POX, 2, False), (GUARD, 0, True)])
def test_the_witherbone_pipes_steady_poxwalkers(has, control, shocked):
    battle = Battle(leading("witherbone-pipes", has, (10, 20), shocked=True), None, "command").roll(23)
    assert (control_of(battle.play, battle["a1.1"]), battle["a1"].shocked) == (control, shocked)


@pytest.mark.proves("face-of-death")
def test_the_face_of_death_shakes_the_bearers_foes():
    battle = Battle(bearing("face-of-death"), [enemy(1), enemy(5)], "fight-start", active=1).roll(23)
    assert [each.shocked for each in battle.play.units(1)] == [True, False]
    assert battle.decision.rule != "battle-shock"


@pytest.mark.proves("helm-of-the-fly-king")
@pytest.mark.parametrize(("gap", "can_shoot"), [(18, True), (19, False)])
def test_the_helm_of_the_fly_king_stops_shots_from_afar(gap, can_shoot):
    battle = Battle(leading("helm-of-the-fly-king", GUARD, (10, 20)), enemy(gap), "shooting", active=1)
    assert (battle.state.phase == "shooting") == can_shoot


@pytest.mark.proves("vile-vigour")
def test_vile_vigour_adds_an_inch_and_re_rolls_an_advance():
    battle = Battle(leading("vile-vigour", GUARD, (10, 20)), None, "movement").pick("a1").do("advance")
    assert battle.roll(1).do("re-roll").roll(5).options["advance"].label == "Advance up to 12″"


@pytest.mark.proves("warprot-talisman")
def test_the_warprot_talisman_lifts_an_unengaged_unit_as_the_enemys_turn_ends():
    use = "use:warprot-talisman:a1"
    assert use not in Battle(bearing("warprot-talisman"), enemy(1), "turn-end", active=1).options
    assert use not in Battle(bearing("warprot-talisman"), enemy(), "turn-end").options
    assert (
        Battle(bearing("warprot-talisman"), enemy(), "turn-end", active=1).do(use)["a1"].place == "reserves"
    )


@pytest.mark.proves("rejuvenating-swarm")
@pytest.mark.parametrize(
    ("strength", "rules", "needs"),
    [(4, (), "4+"), (5, (), "4+"), (8, (), "3+"), (4, ("furnace-of-plagues",), "4+")],
)
def test_the_rejuvenating_swarm_blunts_attacks_that_are_stronger_than_its_toughness(strength, rules, needs):
    theirs = enemy(1, weapons=(blade(s=strength),), rules=rules, marks=FIGHTING)
    battle = attack(Battle(bearing("rejuvenating-swarm"), theirs, "fight", active=1), wound=1)
    assert battle.events("wound-rolls")[0].working.needs == needs


@pytest.mark.proves("plagueveil")
@pytest.mark.parametrize(("gap", "seen"), [(12, True), (13, False)])
def test_plagueveil_shortens_the_detection_range(gap, seen):
    ruin = area("ruin", 7, 18, 11, 22, wall(7.5, 18, 22))
    battle = Battle(bearing("plagueveil", MARINES), enemy(gap), "shooting", active=1, areas=[ruin])
    assert (battle.state.phase == "shooting") == seen


@pytest.mark.proves("lancet-of-the-worldsore")
@pytest.mark.parametrize("rules", [(), ("lancet-of-the-worldsore",)])
def test_the_lancet_of_the_worldsore_takes_an_engine_through_a_wall(rules):
    battle = Battle(champion(ENGINE, (10, 20), rules=rules), None, "movement", areas=[WALLED]).pick("a1")
    assert battle.allows("normal", models=battle.stances((15.5, 20))) == bool(rules)


@pytest.mark.proves("parasitic-woe-reaper")
def test_the_woe_reaper_heals_after_a_fight():
    battle = Battle(bearing("parasitic-woe-reaper", ENGINE, wounds=(5,), marks=FIGHTING), enemy(1), "fight")
    assert attack(battle, hit=1).roll(4).wounds("a1") == [7]


@pytest.mark.proves("sorrowsyphon")
@pytest.mark.parametrize(("has", "rolls", "ours", "theirs"), [(POX, (3,), 2, 10), (GUARD, (), 0, 11)])
def test_the_sorrowsyphon_feeds_poxwalkers_to_the_plague_wind(has, rolls, ours, theirs):
    squad = leading("sorrowsyphon", has, (10, 18), weapons=(gun(name="Plague Wind"),), count=3)
    battle = attack(Battle(squad, enemy(), "shooting").pick("a1")).roll(*rolls)
    assert (battle.wounds("a1").count(0), battle.wounds("b1")) == (ours, [theirs])


@pytest.mark.proves("visions-of-virulence")
@pytest.mark.parametrize(
    ("has", "hit", "sickens"), [("INFANTRY", 6, True), ("INFANTRY", 1, False), ("BEAST", 6, False)]
)
def test_visions_of_virulence_afflict_the_enfeebled(has, hit, sickens):
    rules = ("pestilent-fallout", "visions-of-virulence")
    caster = champion(LORD, (10, 20), rules=rules, weapons=(gun(name="Plague Wind"),))
    assert afflicted(attack(Battle(caster, enemy(8, has), "shooting").pick("a1"), hit=hit)) == [sickens]


def test_the_odds_of_a_list_leave_out_the_poxwalkers_that_have_yet_to_rise():
    army = listed("Typhus", detachment="Shamblerot Vectorium")
    assert [party.name for party in parties_of(army)] == ["Typhus"]


def test_insane_bravery_answers_the_entropic_knell():
    battle = Battle(
        bearing("entropic-knell", DAEMONS), enemy(6, wounds=(11,)), "command", active=1, cp=(0, 1)
    )
    battle.do("use:insane-bravery:b1")
    assert (battle["b1"].shocked, battle.state.phase) == (False, "movement")


def test_miasmic_bombardment_may_pick_a_unit_whose_affliction_is_about_to_end():
    effects = (Effect("explosive-blight", "b1", "ability", "afflicted", 1, "turn-0"),)
    battle = with_rules(champion(GUARD, (10, 20)), enemy(14), "round", "miasmic-bombardment", effects=effects)
    assert afflicted(battle.pick("b1")) == [True]
    assert battle.state.stage == "movement"


@pytest.mark.parametrize(("faces", "stuck"), [(22, True), (23, False)])
def test_the_witherbone_pipes_help_other_leadership_rolls_too(faces, stuck):
    ours, theirs = leading("witherbone-pipes", POX, (10, 20), (8, 20)), champion("PLAGUE LEGIONS", (12, 20))
    battle = Battle(ours, theirs, rules=((), ("mireslick",)), cp=(0, 1))
    battle.pick("a1").do("retreat").do("use:mireslick:b1").roll(faces)
    assert battle["a1"].has("stationary") == stuck


@pytest.mark.parametrize("detachment", DETACHMENTS, ids=lambda each: each.id)
def test_each_ready_army_can_be_shown_before_there_is_a_battlefield(detachment):
    origin = new_match(GAME.id, (f"death-guard-{detachment.id}",) * 2, "strike-force").origin
    shown = {item.id for item in GAME.scene(origin, None).items}
    assert origin.state.layout is None
    assert shown >= {f"card-{each.id}" for each in origin.state.units}
