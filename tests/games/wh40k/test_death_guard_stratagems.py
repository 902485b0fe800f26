"""The stratagems of the Death Guard's detachments."""

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import area, real, site, unit, wall
from tests.games.wh40k.plague_scenes import (
    DAEMONS,
    GUARD,
    LED,
    POX,
    SCENES,
    TANK,
    arrange,
    attack,
    champion,
    used,
    worth,
)
from wartable import bot
from wartable.games.wh40k.abilities.holding import holds, move_of
from wartable.games.wh40k.factions.death_guard.gift import PLAGUES, is_afflicted
from wartable.games.wh40k.game import GAME

CP_WORTH = 20
BLIND = {"areas": (area("ruin", 12, 0, 14, 44, wall(13, 0, 44)),)}
NO_GUN = {"weapons": (blade(),)}


def afflicted(battle, id="b1"):
    return is_afflicted(battle.play, battle[id])


@pytest.mark.parametrize("rule", SCENES)
def test_each_is_worth_its_cost_somewhere_and_is_paid_for(rule):
    battle = arrange(rule)
    cp = battle.state.sides[0].cp
    assert worth(battle, rule) > CP_WORTH * cp > 0
    battle.do(f"use:{rule}:a1")
    assert f"for {cp} CP" in next(event.text for event in battle.events(rule) if " uses " in event.text)


@pytest.mark.parametrize("rule", [rule for rule in SCENES if rule != "mobile-vector"])
def test_none_is_for_a_unit_without_its_keywords(rule):
    assert f"use:{rule}:a1" not in arrange(rule, has="INFANTRY, CHARACTER").options


@pytest.mark.parametrize(
    ("rule", "changes"),
    [
        ("creeping-blight", {"has": TANK}),
        ("creeping-blight", {"stage": "fight", "gap": 1}),
        ("creeping-blight", {"ours": {"shocked": True}}),
        ("disgustingly-resilient", {"cp": 1}),
        ("leechspore-eruption", {"gap": 3.5}),
        ("leechspore-eruption", {"ours": {}, "steps": ()}),
        ("overwhelming-generosity", {"table": BLIND}),
        ("overwhelming-generosity", {"active": 1}),
        ("plaguesurge", {"ours": {}}),
        ("putrid-detonation", {"ours": {}}),
        ("putrid-detonation", {"has": GUARD}),
        ("blighted-land", {"table": {"areas": (area("mud", 35, 18, 39, 22),)}}),
        ("drawn-to-despair", {"stage": "fight", "gap": 1}),
        ("eyestinger-storm", {"active": 0}),
        ("eyestinger-storm", {"table": {**BLIND, "sites": (site("theirs", 18, 20),)}}),
        ("font-of-filth", {"has": GUARD}),
        ("relentless-grind", {"stage": "charge-start", "active": 1}),
        ("stinking-mire", {"active": 0}),
        ("blessings-of-filth", {"ours": {}}),
        ("deaths-heads-stratagem", {"gap": 1}),
        ("deaths-heads-stratagem", {"gap": 8.5}),
        ("deaths-heads-stratagem", {"enemy": "VEHICLE"}),
        ("grotesque-fortitude", {"ours": {}}),
        ("malignance-magnified", {"ours": {}}),
        ("mobile-vector", {"friends": (real("Plague Marines", (6, 20)),)}),
        ("mobile-vector", {"friends": (real("Poxwalkers", (6.5, 20)),)}),
        ("mobile-vector", {"friends": (real("Plague Marines", (7, 20), shocked=True),)}),
        ("mobile-vector", {"friends": (real("Plague Marines", (7, 20), (5, 20), leaders=["Tallyman"]),)}),
        (
            "mobile-vector",
            {
                "friends": (
                    real("Plague Marines", (7, 20), (3, 20), leaders=["Icon Bearer", "Plague Surgeon"]),
                )
            },
        ),
        ("rabid-infusion", {"ours": LED}),
        ("all-is-rot", {"gap": 3}),
        ("avatars-of-decay", {"active": 1}),
        ("clutching-corruption", {"has": DAEMONS}),
        ("fleshy-avalanche", {"has": DAEMONS}),
        ("mireslick", {"enemy": "MONSTER"}),
        ("persistent-pests", {"table": {"sides": ({"spent": ("persistent-pests",)}, {})}}),
        ("gnawing-hunger", {"active": 1}),
        ("grip-of-the-walking-pox", {"stage": "shooting", "gap": 6, "steps": ("unit:b1", "shoot:a1")}),
        ("hidden-amongst-the-dead", {"ours": LED}),
        ("shambling-wall", {"friends": (unit(model(has=POX), (10, 24.5)),)}),
        ("shambling-wall", {"friends": (unit(model(has=POX), (10, 23), shocked=True),)}),
        ("shock-and-horror", {"steps": ("unit:a1", 66, "pass")}),
        ("smeared-with-filth", {"stage": "shooting", "gap": 6, "steps": ("unit:b1", "shoot:a1")}),
        ("blooming-pestilence", {"stage": "shooting", "steps": ("unit:a1",)}),
        ("grim-reapers", {"stage": "shooting", "gap": 6, "steps": ("unit:a1",)}),
        ("mortarions-teachings", {"stage": "fight", "gap": 1}),
        ("sickening-impact", {"stage": "movement", "steps": ("unit:a1", "normal")}),
        ("signal-pox", {"table": {"sites": (site("far", 42, 20),)}}),
        ("undying-spite", {"stage": "shooting", "gap": 6, "steps": ("unit:b1", "shoot:a1")}),
        ("aggravus-spasms", {"at": ((9, 20),), "gap": 7}),
        ("simultaneous-contamination", {"steps": ("unit:a1",)}),
        ("territorial-infection", {"stage": "movement-start"}),
        ("droning-horror", {"stage": "fight", "gap": 1}),
        ("eye-of-the-swarm", {"cp": 0}),
        ("nauseating-paroxysms", {"gap": 3}),
        ("bloodrust-deluge", {"table": BLIND}),
        ("fresh-vectors", {"has": TANK}),
        ("soulrot-flux", {"steps": ("unit:b1",)}),
    ],
)
def test_each_has_its_own_timing_target_and_limits(rule, changes):
    assert f"use:{rule}:a1" not in arrange(rule, **changes).options


@pytest.mark.parametrize(
    ("rule", "changes"),
    [
        ("creeping-blight", {"gap": 7}),
        ("disgustingly-resilient", {"theirs": {}}),
        ("overwhelming-generosity", {"ours": {}}),
        ("plaguesurge", {"gap": 6}),
        ("putrid-detonation", {"gap": 7}),
        ("blighted-land", {"gap": 3}),
        ("drawn-to-despair", {"at": ((10, 20),)}),
        ("font-of-filth", {"ours": {}}),
        ("relentless-grind", {"table": {}}),
        ("stinking-mire", {"gap": 13}),
        ("blessings-of-filth", {"ours": LED}),
        ("malignance-magnified", {"theirs": {}}),
        ("rabid-infusion", {"gap": 6}),
        ("avatars-of-decay", {"rules": ("nurgles-gift",), "has": f"{DAEMONS}, DEATH GUARD"}),
        ("clutching-corruption", {"friends": ()}),
        ("gnawing-hunger", {"gap": 30}),
        ("hidden-amongst-the-dead", {"table": {}}),
        ("shock-and-horror", {"theirs": {"shocked": True}}),
        ("blooming-pestilence", {"gap": 10}),
        ("grim-reapers", {"enemy": "VEHICLE"}),
        ("signal-pox", {"gap": 20}),
        ("undying-spite", {"ours": {"marks": ("fought",)}}),
        ("aggravus-spasms", {"table": {}}),
        ("territorial-infection", {"table": {}}),
        ("eye-of-the-swarm", {"gap": 6}),
        ("bloodrust-deluge", {"rules": ("nurgles-gift",)}),
    ],
)
def test_one_that_would_do_nothing_is_worth_nothing(rule, changes):
    assert worth(arrange(rule, **changes), rule) == 0


@pytest.mark.proves(
    "creeping-blight",
    "drawn-to-despair",
    "blessings-of-filth",
    "malignance-magnified",
    "clutching-corruption",
    "grim-reapers",
    "mortarions-teachings",
    "droning-horror",
    "bloodrust-deluge",
    "fresh-vectors",
)
@pytest.mark.parametrize(
    ("rule", "changes", "faces", "kills"),
    [
        ("creeping-blight", {}, {"hit": 3, "wound": 2}, True),
        ("creeping-blight", {"gap": 7}, {"hit": 3}, False),
        ("drawn-to-despair", {}, {"hit": 3}, True),
        ("drawn-to-despair", {"gap": 4}, {"hit": 3}, False),
        ("drawn-to-despair", {"enemy": "AIRCRAFT", "theirs": {"own": {"m": 20}}}, {"hit": 3}, False),
        ("blessings-of-filth", {}, {"hit": 5}, True),
        (
            "blessings-of-filth",
            {"stage": "fight", "gap": 1, "active": 0, "ours": {**LED, "weapons": (blade(a=24, skill=6),)}},
            {"hit": 5},
            True,
        ),
        ("malignance-magnified", {}, {"hit": 3, "wound": 3}, True),
        ("malignance-magnified", {"theirs": {}}, {"hit": 3}, False),
        ("clutching-corruption", {}, {"hit": 3}, True),
        ("clutching-corruption", {"friends": ()}, {"hit": 3}, False),
        ("grim-reapers", {}, {"hit": 3}, True),
        ("grim-reapers", {"enemy": "MONSTER"}, {"hit": 3}, False),
        ("mortarions-teachings", {"ours": {}}, {"hit": 3}, True),
        ("droning-horror", {}, {"hit": 1, "wound": 1}, True),
        ("droning-horror", {}, {"hit": 2}, False),
        ("droning-horror", {"gap": 13}, {"wound": 1}, False),
        ("bloodrust-deluge", {}, {"wound": 3}, True),
        ("fresh-vectors", {}, {"wound": 1}, True),
        ("fresh-vectors", {"stage": "fight", "gap": 1}, {"wound": 1}, True),
        ("fresh-vectors", {}, {"wound": 2}, False),
    ],
)
def test_poor_dice_kill_only_with_a_stratagem_that_applies(rule, changes, faces, kills):
    assert attack(arrange(rule, cp=0, **changes), **faces).wounds("b1")[0]
    assert (attack(used(rule, **changes), **faces)["b1"].place == "gone") == kills


@pytest.mark.proves("font-of-filth", "mortarions-teachings", "eye-of-the-swarm", "simultaneous-contamination")
@pytest.mark.parametrize(
    "rule", ["font-of-filth", "mortarions-teachings", "eye-of-the-swarm", "simultaneous-contamination"]
)
def test_some_let_a_unit_shoot_that_could_not(rule):
    assert "shoot:b1" not in arrange(rule).options
    assert attack(used(rule))["b1"].place == "gone"


def test_quick_aims_a_stratagem_where_it_gains_most():
    battle = used("nauseating-paroxysms", others=(champion("INFANTRY", (8, 20), own={"ld": 8}),))
    assert bot("quick", 0).answer(battle.match.view()).option == "unit:b2"


@pytest.mark.proves("disgustingly-resilient")
@pytest.mark.parametrize(("damage", "left"), [(3, 8), (1, 10)])
def test_disgustingly_resilient_takes_one_off_the_damage_down_to_one(damage, left):
    battle = used("disgustingly-resilient", theirs={"weapons": (gun(a=2, d=damage),)})
    assert attack(battle).wounds("a1") == [left]


@pytest.mark.proves("disgustingly-resilient", "devastating-wounds")
@pytest.mark.parametrize(("wound", "left"), [(5, 10), (6, 9)])
def test_a_devastating_wound_is_never_allocated_so_it_keeps_its_damage(wound, left):
    battle = used("disgustingly-resilient", theirs={"weapons": (gun("DEVASTATING WOUNDS", d=3),)})
    assert attack(battle, wound=wound).wounds("a1") == [left]


@pytest.mark.proves("grotesque-fortitude")
def test_grotesque_fortitude_adds_two_to_toughness():
    battle = attack(used("grotesque-fortitude"), wound=4)
    assert battle.events("wound-rolls")[0].working.base == "S 4 against T 6: 5+"


@pytest.mark.proves("leechspore-eruption")
@pytest.mark.parametrize(("faces", "ours", "theirs"), [(56641111, 7, 9), (55555555, 10, 6)])
def test_leechspore_eruption_drains_up_to_six_wounds(faces, ours, theirs):
    battle = used("leechspore-eruption").roll(faces)
    assert (battle.wounds("a1"), battle.wounds("b1")) == ([ours], [theirs])


@pytest.mark.proves("overwhelming-generosity")
def test_overwhelming_generosity_re_rolls_the_number_of_attacks():
    battle = used("overwhelming-generosity").pick("a1").do("shoot:b1").roll(1, 5)
    assert (battle.asking, battle.dice) == ((0, "wound-rolls"), 5)


@pytest.mark.proves("plaguesurge", "blighted-land", "signal-pox", "putrid-detonation")
@pytest.mark.parametrize("rule", ["plaguesurge", "blighted-land", "signal-pox", "putrid-detonation"])
def test_some_afflict_an_enemy_until_our_next_turn(rule):
    battle = arrange(rule)
    assert not afflicted(battle)
    battle.do(f"use:{rule}:a1")
    if rule == "putrid-detonation":
        assert battle.roll(6).wounds("b1") == [9]
    assert afflicted(battle)
    battle.play.expire("phase")
    battle.play.expire("turn")
    battle.play.expire("turn-1")
    assert afflicted(battle)
    battle.play.expire("turn-0")
    assert not afflicted(battle)


@pytest.mark.proves("avatars-of-decay", "blooming-pestilence")
@pytest.mark.parametrize("rule", ["avatars-of-decay", "blooming-pestilence"])
def test_some_afflict_near_enemies_for_a_phase(rule):
    battle = used(rule, others=(champion("INFANTRY", (10, 30.5)),))
    assert (afflicted(battle), afflicted(battle, "b2")) == (True, False)
    assert not afflicted(battle.skip_to("charge"))


@pytest.mark.proves("bloodrust-deluge")
def test_bloodrust_deluge_ends_when_the_engine_has_attacked():
    battle = used("bloodrust-deluge", friends=(champion(GUARD, (10, 30)),))
    assert afflicted(battle)
    assert not afflicted(attack(battle, hit=1))
    assert battle.state.phase == "shooting"


def test_bloodrust_deluge_does_not_help_another_unit():
    battle = used("bloodrust-deluge", friends=(champion(GUARD, (10, 30)),)).do("pass").pick("a2")
    assert attack(battle, wound=3).wounds("b1") == [12]


@pytest.mark.proves("smeared-with-filth")
def test_smeared_with_filth_afflicts_the_killer_for_good():
    battle = used("smeared-with-filth")
    assert afflicted(battle.skip_to("movement").skip_to("shooting"))
    assert battle.state.round == 3


@pytest.mark.proves("deaths-heads-stratagem")
def test_deaths_heads_gives_all_three_plagues_without_afflicting():
    battle = used("deaths-heads-stratagem").skip_to("charge")
    assert all(holds(battle.play, battle["b1"], plague) for plague in PLAGUES)
    assert (move_of(battle.play, battle["b1.1"]), afflicted(battle)) == (5, False)


@pytest.mark.proves("eyestinger-storm")
def test_eyestinger_storm_forces_the_only_battle_shock_roll_of_the_phase():
    battle = used("eyestinger-storm", theirs={"wounds": (3,)}).do("pass").roll(23)
    assert battle["b1"].shocked
    assert battle.state.phase != "command"


@pytest.mark.proves("shock-and-horror", "nauseating-paroxysms")
@pytest.mark.parametrize("rule", ["shock-and-horror", "nauseating-paroxysms"])
@pytest.mark.parametrize(("faces", "shocked"), [(33, True), (34, False)])
def test_some_force_a_battle_shock_roll_at_minus_one(rule, faces, shocked):
    assert used(rule).roll(faces)["b1"].shocked == shocked


@pytest.mark.proves("relentless-grind", "fleshy-avalanche")
@pytest.mark.parametrize("rule", ["relentless-grind", "fleshy-avalanche"])
def test_some_let_a_big_model_through_a_wall(rule):
    for battle, allowed in ((arrange(rule), False), (used(rule), True)):
        assert battle.allows("normal", models=battle.stances((15.5, 20))) == allowed


@pytest.mark.parametrize("rule", ["relentless-grind", "fleshy-avalanche"])
def test_the_same_let_it_charge_through_one(rule):
    battle = used(rule, stage="charge-start", steps=()).pick("a1").roll(55)
    assert "charge:b1" in battle.options


@pytest.mark.proves("stinking-mire")
@pytest.mark.parametrize(("faces", "reaches"), [(34, False), (44, True)])
def test_stinking_mire_takes_two_inches_off_a_charge(faces, reaches):
    assert ("charge:a1" in used("stinking-mire").pick("b1").roll(faces).options) == reaches


@pytest.mark.proves("mobile-vector")
def test_mobile_vector_makes_one_unit_of_a_character_and_a_squad():
    battle = used("mobile-vector")
    assert [each.name for each in battle.play.units(0)] == ["Tallyman and Plague Marines"]
    assert (battle.play.strength(battle["a2"]), battle.state.losses) == ((6, 6), ())
    assert battle.play.is_attached(battle["a2"])
    battle.pick("a2").do("normal", (10, 24))
    assert battle["a1.1"].body.at != (10, 20)
    assert GAME.faults(battle.play) == []


@pytest.mark.proves("rabid-infusion")
def test_rabid_infusion_strikes_before_the_active_player():
    for battle, first in ((arrange("rabid-infusion").do("pass"), 1), (used("rabid-infusion"), 0)):
        while battle.state.stage == "pile_in":
            battle.do("pass")
        assert battle.decision.seat == first


@pytest.mark.proves("mireslick")
@pytest.mark.parametrize(("faces", "stuck"), [(23, True), (33, False)])
def test_mireslick_holds_an_enemy_that_fails_a_leadership_roll(faces, stuck):
    battle = used("mireslick").roll(faces)
    assert (battle["b1"].has("stationary"), "fall-back" in battle.options) == (stuck, not stuck)


def test_mireslick_tests_the_next_to_fall_back_too():
    battle = used("mireslick", others=(champion("INFANTRY", (8, 20)),)).roll(11)
    assert battle.pick("b2").do("retreat").asking == (1, "leadership")


@pytest.mark.proves("soulrot-flux")
@pytest.mark.parametrize(("rolls", "left"), [((1,), 11), ((2, 3), 10), ((6,), 9)])
def test_soulrot_flux_wounds_an_enemy_that_falls_back(rolls, left):
    assert used("soulrot-flux").roll(*rolls).wounds("b1") == [left]


@pytest.mark.proves("persistent-pests")
def test_persistent_pests_puts_a_fresh_copy_in_reserves():
    battle = used("persistent-pests")
    assert (battle["a1"].place, battle["a2"].place, battle.wounds("a2")) == ("gone", "reserves", [12])


@pytest.mark.proves("gnawing-hunger")
def test_gnawing_hunger_adds_move_attacks_and_strength_for_the_turn():
    battle = used("gnawing-hunger", gap=1)
    assert move_of(battle.play, battle["a1.1"]) == 7
    assert battle.skip_to("fight").dice == 13
    assert attack(battle, wound=3)["b1"].place == "gone"


@pytest.mark.proves("grip-of-the-walking-pox")
def test_grip_of_the_walking_pox_drags_attackers_down_and_raises_the_dead():
    theirs = {"count": 2, "own": {"w": 1}, "weapons": (blade(a=2),)}
    battle = attack(
        used(
            "grip-of-the-walking-pox",
            theirs=theirs,
        )
    )
    assert battle.asking == (0, "grip-of-the-walking-pox")
    fell = battle.dice
    assert battle.wounds("a1").count(0) == fell > 1
    battle.roll("6" + "5" * (fell - 1))
    assert (battle.wounds("b1").count(0), battle.wounds("a1").count(0)) == (1, fell - 1)


@pytest.mark.proves("hidden-amongst-the-dead")
def test_hidden_amongst_the_dead_brings_poxwalkers_up_far_from_an_edge():
    for battle, allowed in (
        (arrange("hidden-amongst-the-dead"), False),
        (used("hidden-amongst-the-dead"), True),
    ):
        assert battle.allows("ingress", models=battle.stances((35, 22))) == allowed


@pytest.mark.proves("sickening-impact")
@pytest.mark.parametrize(("face", "left"), [(1, 12), (2, 11)])
def test_sickening_impact_rolls_a_die_for_each_engaged_model(face, left):
    assert used("sickening-impact").roll(face).wounds("b1") == [left]


@pytest.mark.proves("undying-spite")
@pytest.mark.parametrize(("face", "theirs"), [(3, "table"), (4, "gone")])
def test_undying_spite_lets_the_fallen_fight_on_a_four(face, theirs):
    battle = attack(attack(used("undying-spite")).roll(face))
    assert (battle["a1"].place, battle["b1"].place) == ("gone", theirs)


@pytest.mark.proves("aggravus-spasms")
def test_aggravus_spasms_shows_a_hidden_enemy_to_guns_further_off():
    assert "unit:a2" not in arrange("aggravus-spasms").do("pass").options
    assert "shoot:b1" in used("aggravus-spasms").pick("a2").options


@pytest.mark.proves("territorial-infection")
@pytest.mark.parametrize("active", [0, 1])
def test_territorial_infection_tips_an_objective_in_either_turn(active):
    assert (
        arrange("territorial-infection", active=active).skip_to("movement").play.objective("middle").holder
        is None
    )
    assert (
        used("territorial-infection", active=active).skip_to("movement").play.objective("middle").holder == 0
    )


@pytest.mark.proves("shambling-wall")
@pytest.mark.parametrize(("attacks", "damage", "slain", "left"), [(2, 2, 4, 12), (5, 2, 5, 8)])
def test_a_shambling_wall_takes_the_wounds_while_it_stands(attacks, damage, slain, left):
    battle = attack(used("shambling-wall", theirs={"weapons": (gun(a=attacks, d=damage),)}))
    assert (battle.wounds("a2").count(0), battle.wounds("a1")) == (slain, [left])


def test_a_shambling_wall_that_is_out_of_range_takes_nothing():
    battle = attack(used("shambling-wall", theirs={"weapons": (gun(range=6),)}))
    assert (battle.wounds("a2").count(0), battle.wounds("a1")) == (0, [11])


@pytest.mark.proves("all-is-rot")
def test_all_is_rot_lets_friends_shoot_into_its_fight_at_a_price():
    assert "unit:a2" not in arrange("all-is-rot").do("pass").options
    battle = attack(used("all-is-rot").pick("a2")).roll(655444444444)
    assert (battle["b1"].place, battle.wounds("a1")) == ("gone", [9])


def test_stinking_mire_does_not_add_to_another_penalty():
    battle = used("stinking-mire").overrule("modifier", "b1", name="charge", value=-1, until="turn")
    assert "charge:a1" in battle.pick("b1").roll(44).options


@pytest.mark.parametrize(
    ("rule", "occasion"),
    [
        ("disgustingly-resilient", "{b1} shoots at {a1}."),
        ("undying-spite", "{b1} strikes {a1}."),
        ("soulrot-flux", "{b1} is about to fall back."),
        ("stinking-mire", "Start of the enemy's Charge phase."),
        ("blighted-land", "End of your Movement phase."),
    ],
)
def test_the_offer_of_a_stratagem_says_what_is_happening(rule, occasion):
    battle = arrange(rule, theirs={"name": "Foe"})
    assert battle.decision.prompt.startswith(occasion.format(a1=battle["a1"], b1="Foe") + " Use ")


@pytest.mark.parametrize(
    "changes", [{"gap": 1}, {"ours": {"marks": ("advanced",)}}], ids=["engaged", "advanced"]
)
@pytest.mark.parametrize("rule", ["creeping-blight", "drawn-to-despair", "droning-horror"])
def test_one_that_improves_shots_is_not_offered_to_a_unit_with_none(rule, changes):
    assert f"use:{rule}:a1" not in arrange(rule, **changes).options


@pytest.mark.parametrize(("x", "rolls"), [(8, True), (6, False)], ids=["its-foe", "another's"])
def test_soulrot_flux_lasts_for_the_phase(x, rolls):
    battle = used(
        "soulrot-flux", others=(champion("INFANTRY", (x, 20)),), friends=(champion(GUARD, (6, 22)),)
    )
    battle.roll(1).do("fall-back", (16, 20))
    assert (battle.pick("b2").do("retreat").asking == (0, "soulrot-flux")) == rolls


def test_grip_of_the_walking_pox_raises_nobody_once_the_unit_is_destroyed():
    theirs = {"count": 2, "own": {"w": 1}, "weapons": (blade(a=2),)}
    battle = attack(
        used("grip-of-the-walking-pox", at=((10, 20),), ours={"own": {"w": 1}}, theirs=theirs)
    ).roll(6)
    assert (battle["a1"].place, battle.wounds("b1").count(0)) == ("gone", 1)
    assert not [event for event in battle.events("grip-of-the-walking-pox") if "room" in event.text]


def test_a_defence_that_lasts_the_phase_counts_the_guns_yet_to_fire():
    rule, guns = "disgustingly-resilient", {"weapons": (gun(a=8, skill=4, d=2),)}
    alone = worth(arrange(rule, theirs=guns), rule)
    others = (champion("INFANTRY", (17, 24), **guns),)
    assert worth(arrange(rule, theirs=guns, others=others), rule) == pytest.approx(1.5 * alone, rel=0.05)


@pytest.mark.parametrize(("round", "spends"), [(2, False), (5, True)])
def test_quick_spends_cp_on_a_slight_gain_only_if_they_would_go_unspent(round, spends):
    ours, last = {"weapons": (blade(a=1, skill=4, s=2),)}, {"round": round, "first": 1}
    battle = arrange("grim-reapers", cp=3, ours=ours, table=last)
    assert 0 < worth(battle, "grim-reapers") < 2
    assert (bot("quick", 0).answer(battle.match.view()).option == "use:grim-reapers:a1") == spends


def test_a_stratagem_with_several_targets_is_explained_once():
    options = arrange("stinking-mire", friends=(champion(TANK, (10, 24)),)).options
    assert [bool(options[f"use:stinking-mire:{id}"].detail) for id in ("a1", "a2")] == [True, False]
