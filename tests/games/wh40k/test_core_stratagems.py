"""The ten core stratagems (15): what each does, when, and when it is not allowed."""

import pytest

from tests.games.wh40k.attacking import blade, gun, hero, model
from tests.games.wh40k.battles import Battle, area, unit, wall
from tests.games.wh40k.skirmishing import declare, fighter, foes, offered, pickable, to_hit
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import attacking, having, may, needs, plus, rerolls
from wartable.games.wh40k.profiles import Capacity

OMEN = {"rules": ("omen",)}


def users(battle, rule):
    return offered(battle, f"use:{rule}:")


def cp(battle, seat=0):
    return battle.state.sides[seat].cp


def firing(*weapons, theirs=None, cp=(1, 0), **fields):
    """A second unit of ours, yet to shoot, keeps the phase open."""
    ours = [unit(model(*weapons, w=2), (10, 20), **fields), unit(model(gun()), (10, 25))]
    return Battle(ours, theirs or unit(model(w=20), (20, 20)), "shooting", cp=cp).pick("a1").do("shoot:b1")


RE_ROLL = "use:command-re-roll:a1"


@pytest.mark.proves("stratagems")
def test_15_01_a_stratagem_costs_its_cp_and_is_used_once_in_a_phase():
    battle = firing(gun(), cp=(3, 0)).roll(1).do(RE_ROLL).roll(1)
    assert cp(battle) == 2
    assert not users(battle.pick("a2").do("shoot:b1").roll(1), "command-re-roll")
    assert users(battle.pick("a1").roll(11), "command-re-roll") == {"a1"}  # for a charge


@pytest.mark.proves("stratagems")
@pytest.mark.parametrize("fields", [{"cp": (0, 5)}, {"shocked": True}])
def test_15_01_there_is_none_without_the_cp_or_for_a_shocked_unit(fields):
    assert firing(gun(), **fields).roll(1).decision.rule == "shooting-phase"


@pytest.mark.proves("stratagems")
def test_15_01_a_unit_is_the_target_of_one_stratagem_in_a_phase():
    battle = grenadiers(model(gun(), has="GRENADES"), cp=(5, 0)).do("use:explosives:a1").roll(111111)
    assert not users(battle.do("shoot:b1").roll(1), "command-re-roll")


def test_15_01_01_a_rule_can_lower_the_cost_for_one_unit(monkeypatch):
    declare(monkeypatch, having("omen", may(permits.FREE + "command-re-roll")))
    assert firing(gun(), cp=(0, 0), **OMEN).roll(1).do(RE_ROLL).dice == 1


@pytest.mark.proves("command-re-roll")
@pytest.mark.parametrize(
    ("weapon", "before", "after", "left"),
    [
        (gun(a=2), [12], [6, 6, 1], 19),
        (gun(a=2), [66, 12], [6, 1], 19),
        (gun(d="D6"), [6, 6, 1, 1], [5], 15),
        (gun(a="D6"), [1], [3, 666, 666, 111], 17),
    ],
    ids=["hit", "wound", "damage", "attacks"],
)
def test_15_02_command_re_roll_rolls_one_die_of_an_attack_again(weapon, before, after, left):
    assert firing(weapon).roll(*before).do(RE_ROLL).roll(*after).wounds("b1") == [left]


def test_15_02_the_defender_re_rolls_the_lowest_failed_save():
    battle = firing(gun(a=2), cp=(0, 1)).roll(66, 66, 21)
    assert "Roll the 1 again" in battle.options["use:command-re-roll:b1"].detail
    assert battle.do("use:command-re-roll:b1").roll(6).wounds("b1") == [19]


def test_15_02_a_save_is_offered_only_if_some_group_could_pass_it():
    def saving(*leaders):
        theirs = unit(model(sv=6), (20, 20), leaders=leaders)
        return users(firing(gun(a=2, ap=-1), theirs=theirs, cp=(0, 1)).roll(66, 66, 11), "command-re-roll")

    assert (saving(), saving(hero())) == (set(), {"b1"})


def test_15_02_a_hazard_roll_can_be_re_rolled():
    assert firing(gun("HAZARDOUS")).roll(1).do("pass").roll(2).do(RE_ROLL).roll(3).wounds("a1") == [2]


@pytest.mark.proves("command-re-roll")
def test_15_02_a_charge_is_re_rolled_in_full():
    battle = Battle(fighter((10, 20)), unit(None, (20, 20)), "charge", cp=(1, 0)).pick("a1").roll(61)
    assert offered(battle.do(RE_ROLL).roll(45), "charge:") == {"b1"}


def test_15_02_an_advance_can_be_re_rolled():
    battle = Battle(cp=(1, 0)).pick("a1").do("advance").roll(1).do(RE_ROLL).roll(6)
    assert battle.events("advance")[0].dice[0].face == 6


def test_15_02_a_die_that_has_been_re_rolled_is_not_re_rolled_again():
    assert firing(gun("TWIN-LINKED")).roll(6, 1, 1).decision.rule == "shooting-phase"


def test_15_02_it_is_not_for_feel_no_pain_or_battle_shock():
    theirs = unit(model(w=5, feel_no_pain=5), (20, 20))
    assert firing(gun(), theirs=theirs, cp=(0, 1)).roll(6, 6, 1).do("pass").roll(1).wounds("b1") == [4]
    assert Battle(WAVERING, stage="command").do("pass").roll(11).state.stage == "movement"


def duel(ours, theirs):
    ours.fields["marks"] = ("was-engaged",)
    return Battle(ours, theirs, "fight", cp=(1, 0))


def led(*leaders):
    return unit(model(blade()), (11, 20), (11, 21), leaders=leaders)


@pytest.mark.proves("epic-challenge")
def test_15_03_epic_challenge_gives_precision_to_one_character_and_not_to_its_unit():
    ours = unit(model(blade()), (10, 20), (10, 21), leaders=[hero(blade(d=2))])
    battle = duel(ours, led(hero())).do("use:epic-challenge:a1").roll(6, 6)
    assert battle.decision.rule == "save-rolls"
    assert battle.roll(6, 6, 6).do("b1.2").roll(1).wounds("b1") == [1, 2]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (fighter((10, 20)), led(hero())),
        (unit(hero(blade()), (10, 20)), led()),
        (unit(hero(blade()), (10, 20)), unit(hero(), (11, 20))),
        (unit(model(blade()), (10, 20), (7.5, 20), leaders=[hero(blade())]), led(hero())),
    ],
)
def test_15_03_it_needs_an_engaged_character_and_one_to_pick_out(ours, theirs):
    assert duel(ours, theirs).asking == (0, "hit-rolls")


WAVERING = unit([model()] * 2, (5, 5), wounds=[0])


@pytest.mark.proves("insane-bravery")
def test_15_04_insane_bravery_passes_with_no_roll_once_in_a_battle():
    battle = Battle(WAVERING, stage="command").do("use:insane-bravery:a1")
    assert (battle.state.stage, battle["a1"].shocked, cp(battle)) == ("movement", False, 0)
    battle.do("pass").do("pass")
    assert (battle.state.round, cp(battle), battle.asking) == (3, 2, (0, "battle-shock"))


def test_15_04_faq_it_is_not_for_a_unit_that_is_already_shocked():
    assert Battle(unit(None, (5, 5), shocked=True), stage="command").asking == (0, "battle-shock")


def test_15_04_it_is_not_for_a_roll_outside_the_battle_shock_step():
    assert Battle(WAVERING, cp=(1, 0)).overrule("shock-roll", "a1").asking == (0, "battle-shock")


def grenadiers(ours, x=19, friends=(), cp=(1, 0), areas=(), **fields):
    battle = Battle(
        [unit(ours, (10, 20), **fields), *friends], unit(model(w=9), (x, 20)), "shooting", cp=cp, areas=areas
    )
    return battle.pick("a1") if "a1" in pickable(battle, "shooting-phase") else battle


@pytest.mark.proves("explosives")
@pytest.mark.parametrize("keyword", ["GRENADES", "EXPLOSIVES"])
def test_15_05_explosives_deal_a_mortal_wound_for_each_four_up_and_the_unit_still_shoots(keyword):
    battle = grenadiers(model(gun(), has=keyword)).do("use:explosives:a1").roll(123456)
    assert (battle.wounds("b1"), offered(battle, "shoot:")) == ([6], {"b1"})


@pytest.mark.parametrize(
    ("has", "more"),
    [
        ("INFANTRY", {}),
        ("GRENADES", {"x": 19.1}),
        ("GRENADES", {"x": 12}),
        ("GRENADES", {"marks": ("advanced",)}),
        ("GRENADES", {"marks": ("fell-back",)}),
        ("GRENADES", {"marks": ("acted",)}),
        ("GRENADES", {"friends": [unit(None, (21, 20))]}),
        ("GRENADES", {"areas": [area("ruin", 14, 15, 16, 25, wall(15, 15, 25))]}),
        ("INFANTRY", {"x": 18.95, "leaders": [hero(has="GRENADES")]}),
    ],
)
def test_15_05_they_need_a_free_thrower_and_a_visible_unengaged_target_within_eight_inches(has, more):
    assert not users(grenadiers(model(gun("ASSAULT", "PISTOL"), has=has), **more), "explosives")


def rammed(has, t=9):
    ours = [unit(model(has=has, t=t, w=12), (10, 20)), fighter((16, 28))]
    battle = Battle(ours, unit(model(w=12), (16, 20)), "charge", cp=(1, 0))
    return battle.pick("a1").roll(66).do("charge:b1")


@pytest.mark.proves("crushing-impact")
@pytest.mark.parametrize(
    ("has", "dice", "ours", "theirs"),
    [("MONSTER", 112345566, 10, 8), ("VEHICLE", 555555555, 12, 6), ("VEHICLE", 111111111, 6, 12)],
)
def test_15_06_crushing_impact_rolls_its_toughness_and_hurts_each_side_six_at_most(has, dice, ours, theirs):
    battle = rammed(has).do("use:crushing-impact:a1").roll(dice)
    assert (battle.wounds("a1"), battle.wounds("b1")) == ([ours], [theirs])


def test_15_06_it_is_only_for_monsters_and_vehicles():
    assert pickable(rammed("INFANTRY"), "charge") == {"a2"}


def ending(phase, ours, theirs=None, cp=1, active=1, **more):
    """The end of the enemy's phase."""
    return Battle(ours, theirs or unit(None, (20, 20)), f"{phase}-end", active=active, cp=(cp, 0), **more)


@pytest.mark.proves("rapid-ingress")
def test_15_07_rapid_ingress_brings_a_unit_on_at_the_end_of_the_enemys_movement_phase():
    battle = ending("movement", unit(None), unit(model(gun()), (20, 20))).do("use:rapid-ingress:a1")
    assert not battle.allows("ingress", models=battle.stances((30, 30)))
    battle.do("ingress", models=battle.stances((2, 20)))
    assert (battle["a1"].place, battle.asking, cp(battle)) == ("table", (1, "shooting-phase"), 0)


@pytest.mark.parametrize(("has", "more"), [("AIRCRAFT", {}), ("INFANTRY", {"round": 1})])
def test_15_07_it_is_not_for_aircraft_or_the_first_round(has, more):
    assert not users(ending("movement", unit(model(has=has)), **more), "rapid-ingress")


def watcher(*weapons, has="INFANTRY", **fields):
    return unit(model(*weapons or [gun(range=48)], has=has), (10, 20), **fields)


OVERWATCH = "use:fire-overwatch:a1"


@pytest.mark.proves("fire-overwatch", "snap-shooting")
def test_15_08_overwatch_hits_only_on_a_six_whatever_the_modifiers_and_never_re_rolls(monkeypatch):
    declare(monkeypatch, attacking("omen", plus("hit", 1), needs("critical-hit", 4), rerolls("hit")))
    battle = ending("movement", watcher(gun("HEAVY", a=3, skill=2), **OMEN)).do(OVERWATCH).roll(456)
    assert (battle.asking, battle.dice) == ((0, "wound-rolls"), 1)


def test_15_09_a_torrent_still_hits():
    battle = ending("movement", watcher(gun("TORRENT", a=3))).do(OVERWATCH)
    assert (battle.asking, battle.dice) == ((0, "wound-rolls"), 3)


@pytest.mark.proves("snap-shooting")
def test_15_09_there_is_one_target_within_twenty_four_inches():
    theirs = [unit(None, (35, 20)), unit(None, (10, 25)), unit(None, (35, 22))]
    battle = ending("movement", watcher(gun(range=48), gun(range=6)), theirs).do(OVERWATCH)
    assert (set(battle.options), battle.refusal("shoot:b3")) == ({"shoot:b1", "shoot:b2"}, "snap-shooting")
    assert (battle.do("shoot:b1").decision.rule, battle.dice) == ("hit-rolls", 1)


def test_15_09_a_hazardous_weapon_can_be_left_out():
    battle = ending("movement", watcher(gun(), gun("HAZARDOUS", name="Plasma"))).do(OVERWATCH)
    assert battle.do("by-hand:b1").do("assign").do("assign", shares=(("hold", 1),)).dice == 1


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (watcher(has="TITANIC"), None),
        (watcher(gun("PISTOL")), [unit(None, (12, 20)), unit(None, (10, 30))]),
        ([watcher(), unit(None, (22, 20))], unit(model(has="VEHICLE"), (20, 20))),
        (watcher(gun("INDIRECT FIRE")), unit(model(lone_operative=True), (25, 20))),
        (
            [
                unit(model(has="VEHICLE", firing_deck=2), (10, 20), capacity=Capacity(2, ("INFANTRY",))),
                unit(model(gun()), transport="a1"),
            ],
            None,
        ),
    ],
    ids=["titanic", "engaged", "engaged vehicle", "unseen", "firing deck"],
)
def test_15_08_it_needs_an_unengaged_shooter_and_a_target_that_is_legal_out_of_phase(ours, theirs):
    assert not users(ending("movement", ours, theirs), "fire-overwatch")


@pytest.mark.parametrize(("phase", "active"), [("movement", 0), ("shooting", 1), ("charge", 1)])
def test_15_07_and_15_08_are_only_for_the_end_of_the_enemys_movement_phase(phase, active):
    battle = ending(phase, [watcher(), unit(None)], unit(None, (30, 20)), active=active)
    assert not users(battle, "fire-overwatch") | users(battle, "rapid-ingress")


def smoking(active=1):
    smoker = unit(model(gun(), has="VEHICLE, SMOKE", base=2.0, height=1.0), (15, 20))
    ours = [smoker, unit(None, (12, 20)), unit(None, (12, 30))]
    return Battle(ours, unit(model(gun(), blade()), (25, 20)), "shooting-start", active=active, cp=(1, 0))


@pytest.mark.proves("smokescreen")
@pytest.mark.parametrize(("target", "without", "with_it"), [("a1", 3, 4), ("a2", 3, 4), ("a3", 3, 3)])
def test_15_10_smokescreen_gives_cover_to_the_unit_and_to_those_behind_it(target, without, with_it):
    for answer, wanted in (("pass", without), ("use:smokescreen:a1", with_it)):
        battle = smoking().do(answer)
        assert to_hit(battle.pick("b1").do(f"shoot:{target}")) == wanted
        assert not any(battle.play.granted("smokescreen"))


def test_15_10_it_is_for_smoke_units_in_the_enemys_shooting_phase():
    assert (users(smoking(), "smokescreen"), users(smoking(active=0), "smokescreen")) == ({"a1"}, set())


def intervening(ours=None, cp=2, charger=(19, 20)):
    """b1 has charged a2, and b2 stands 5″ from a1."""
    theirs = [fighter(charger, marks=("charged",)), fighter((10, 26))]
    return ending("charge", [ours or fighter((10, 20)), fighter((charger[0] + 1, charger[1]))], theirs, cp)


@pytest.mark.proves("heroic-intervention")
def test_15_11_leap_to_defend_charges_only_a_unit_that_has_charged_and_then_fights_first():
    battle = intervening().do("use:heroic-intervention:a1").roll(66)
    assert (offered(battle, "charge:"), cp(battle)) == ({"b1"}, 1)
    battle.do("charge:b1", models=battle.stances((18, 20)))
    assert foes(battle, "a1") == {"b1"}
    battle.do("fight:a2").roll(1)
    assert (battle.asking, battle["a1"].has("fought"), battle["a2"].has("fought")) == (
        (0, "hit-rolls"),
        True,
        False,
    )


def test_15_11_it_is_not_for_a_unit_that_a_rapid_disembark_bars_from_charging():
    assert "a1" in users(intervening(), "heroic-intervention")
    barred = fighter((10, 20), marks=("set-up", "no-charge"))
    assert "a1" not in users(intervening(barred), "heroic-intervention")


@pytest.mark.proves("into-the-fray")
def test_15_11_into_the_fray_costs_two_and_charges_anybody_within_six_inches():
    battle = intervening().do("use:into-the-fray:a1").roll(66)
    assert (offered(battle, "charge:"), cp(battle)) == ({"b2"}, 0)
    assert not battle.allows("charge:b2", models=battle.stances((11.2, 26.2)))
    assert not users(intervening(cp=1), "into-the-fray")


def test_15_11_its_two_modes_are_one_stratagem():
    ours = [fighter((10, 20)), fighter((10, 30))]
    theirs = [fighter((16, 20), marks=("charged",)), fighter((16, 30))]
    battle = ending("charge", ours, theirs, cp=5)
    assert users(battle, "into-the-fray") == {"a1", "a2"}
    assert not users(battle.do("use:heroic-intervention:a1").roll(11), "into-the-fray")


@pytest.mark.parametrize(
    ("fields", "able"),
    [
        ({"has": "VEHICLE"}, False),
        ({"has": "VEHICLE, WALKER"}, True),
        ({"has": "VEHICLE, CHARACTER"}, True),
        ({"has": "MONSTER"}, True),
        ({"marks": ("no-charge",)}, False),
    ],
)
def test_15_11_a_vehicle_must_be_a_walker_or_a_character(fields, able):
    assert users(intervening(fighter((10, 20), **fields)), "heroic-intervention") == (
        {"a1"} if able else set()
    )


def test_15_11_an_engaged_unit_cannot_intervene():
    assert not users(intervening(fighter((10, 24))), "heroic-intervention")


def test_15_11_leap_to_defend_needs_a_charger_within_twelve_inches():
    assert not users(intervening(charger=(23.1, 20)), "heroic-intervention")


def test_15_06_crushing_impact_does_not_follow_an_intervention():
    battle = intervening(fighter((10, 20), has="MONSTER"), cp=5).do("use:heroic-intervention:a1").roll(66)
    assert not users(battle.do("charge:b1"), "crushing-impact")


def brawl(chargers, active=1, cp=2):
    """Three duels, after the first blow has missed."""
    lanes = (5, 15, 25)
    marks = [("charged",) if n < chargers else () for n in range(3)]
    ours = [fighter((10, y)) for y in lanes]
    theirs = [fighter((11, y), marks=own) for y, own in zip(lanes, marks, strict=True)]
    battle = Battle(ours, theirs, "pile_in", active=active, cp=(cp, 0))
    return (battle.pick("b1") if pickable(battle, "fight-order") else battle).roll(1)


@pytest.mark.proves("counteroffensive")
def test_15_12_counteroffensive_has_a_unit_fight_next_ahead_of_enemies_that_charged():
    battle = brawl(2).do("use:counteroffensive:a2")
    assert (battle.asking, battle["a2"].has("fought"), cp(battle)) == ((0, "hit-rolls"), True, 0)
    assert battle.roll(1).asking == (1, "hit-rolls")


@pytest.mark.parametrize("more", [{"chargers": 2, "active": 0}, {"chargers": 2, "cp": 1}, {"chargers": 1}])
def test_15_12_it_is_not_for_your_own_turn_or_one_cp_or_a_unit_that_could_be_next_anyway(more):
    assert not users(brawl(**more), "counteroffensive")


def test_15_02_the_offer_says_what_the_roll_is_against_and_needs():
    ours, theirs = unit(model(gun()), (10, 20), name="Guard"), unit(None, (20, 20), name="Foe")
    battle = Battle(ours, theirs, "shooting", cp=(1, 0)).pick("a1").do("shoot:b1").roll(2)
    assert battle.decision.prompt == "Guard rolls to hit Foe, needing 3+: 2. Re-roll?"
