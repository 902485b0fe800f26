"""Tanks, daemon engines, the Helbrute and the Miasmic Malignifier."""

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, area, real, unit, wall
from tests.games.wh40k.plagued import (
    FIGHTING,
    GIFT,
    GUARD,
    attack,
    carrying,
    dummy,
    is_afflicted,
    needed,
    trooper,
)

LAUNCHER = "Foetid Bloat-Drone with Heavy Blight Launcher"


@pytest.mark.proves("assault-ramp")
@pytest.mark.parametrize(("transport", "charges"), [("Chaos Land Raider", True), ("Chaos Rhino", False)])
def test_a_land_raiders_passengers_may_charge_after_it_has_moved(transport, charges):
    battle = Battle([real(transport, (10, 20)), unit(trooper(has=GUARD), transport="a1")], dummy((26, 20)))
    battle.pick("a1").do("normal", (15, 20)).pick("a2")
    battle.do(next(iter(battle.options))).skip_to("charge")
    assert ("unit:a2" in battle.options) == charges


@pytest.mark.proves("hovering-death")
@pytest.mark.parametrize("stage", ["shooting", "charge"])
@pytest.mark.parametrize(
    ("drone", "allowed"),
    [(carrying("Foetid Bloat-Drone", "2 Plaguespitter", "Plague probe"), True), (LAUNCHER, False)],
)
def test_a_bloat_drone_shoots_and_charges_after_falling_back(stage, drone, allowed):
    battle = Battle(real(drone, (10, 20), marks=("fell-back",)), dummy((16, 20)), stage)
    assert (battle.state.stage == stage) == allowed


@pytest.mark.proves("explosive-blight")
@pytest.mark.parametrize(("carrier", "face", "spreads"), [(2, 4, False), (2, 5, True), (25, 4, True)])
def test_a_unit_that_the_blight_launcher_destroys_may_afflict_those_within_six_inches(carrier, face, spreads):
    ours = [real(LAUNCHER, (10, 20)), dummy((carrier, 24), has=GUARD)]
    battle = Battle(ours, [dummy((30, 20), w=1), dummy((37, 20)), dummy((30, 12))], "shooting", rules=GIFT)
    attack(battle, explosive_blight=face)
    assert (is_afflicted(battle, "b2"), is_afflicted(battle, "b3")) == (spreads, False)


@pytest.mark.proves("diseased-malice")
@pytest.mark.parametrize(("x", "needs"), [(16, "3+"), (20, "4+")])
def test_a_helbrute_wounds_the_afflicted_more_easily(x, needs):
    toughness = 10 if x == 16 else 9  # so that each is T 9 to the multi-melta
    battle = Battle(real("Helbrute", (10, 20)), dummy((x, 20), t=toughness), "shooting", rules=GIFT)
    attack(battle, face=5)
    assert needed(battle, "wound-rolls") == needs


@pytest.mark.proves("froth-spattered-frenzy")
@pytest.mark.parametrize(("other_arm", "attacks"), [("Helbrute fist", 7), ("Multi-melta", 5)])
def test_a_helbrute_with_two_melee_arms_has_two_more_attacks(other_arm, attacks):
    helbrute = carrying("Helbrute", "Close combat weapon", "Helbrute fist", other_arm)
    battle = Battle(real(helbrute, (10, 20), **FIGHTING), dummy((12, 20)), "fight")
    assert attack(battle, face=1)["hit-rolls"] == attacks


@pytest.mark.proves("tank-hunters")
@pytest.mark.parametrize(("has", "needs"), [("VEHICLE", ("2+", "3+")), ("INFANTRY", ("3+", "4+"))])
def test_blight_haulers_hit_and_wound_monsters_and_vehicles_more_easily(has, needs):
    battle = Battle(
        real("Myphitic Blight-haulers", (10, 20)), dummy((40, 20), t=9, sv=3, has=has), "shooting"
    )
    attack(battle, face=5)
    assert (needed(battle), needed(battle, "wound-rolls")) == needs


@pytest.mark.proves("metalophagic-infection")
@pytest.mark.parametrize(
    ("has", "x", "hit", "face", "left"),
    [
        ("VEHICLE", 40, 3, 5, 96),
        ("VEHICLE", 40, 3, 4, 99),
        ("VEHICLE", 17, 3, 4, 97),
        ("VEHICLE", 40, 1, 5, 99),
        ("INFANTRY", 40, 3, 5, 99),
    ],
)
def test_a_vehicle_that_an_annihilator_hits_may_suffer_mortal_wounds(has, x, hit, face, left):
    battle = Battle(
        real("Chaos Predator Annihilator", (10, 20)), dummy((x, 20), has=has), "shooting", rules=GIFT
    )
    attack(battle, face=1, hit_rolls=hit, metalophagic_infection=face)
    assert battle.wounds("b1") == [left]


def follow_up(first, target, friend=GUARD):
    """A vehicle hits an enemy to no effect, and then a friend shoots it."""
    battle = Battle([real(first, (10, 20)), unit(trooper(has=friend), (20, 30))], target, "shooting")
    attack(battle, face=1, hit_rolls=5)
    attack(battle, "a2")
    return battle


@pytest.mark.proves("hail-of-corrosive-disease", "corroded")
@pytest.mark.parametrize(
    ("has", "friend", "save"),
    [("INFANTRY", GUARD, "4+"), ("MONSTER", GUARD, "3+"), ("INFANTRY", "INFANTRY", "3+")],
)
def test_death_guard_shots_have_better_ap_against_what_a_destructor_hit(has, friend, save):
    battle = follow_up("Chaos Predator Destructor", dummy((36, 20), sv=3, has=has), friend)
    assert needed(battle, "save-rolls") == save


@pytest.mark.proves("barrage-of-filth", "flushed-out")
@pytest.mark.parametrize(("first", "needs"), [("Defiler", "3+"), ("Chaos Predator Annihilator", "4+")])
def test_an_enemy_that_a_defiler_hit_has_no_cover(first, needs):
    battle = follow_up(first, dummy((36, 20), stealth=True))
    assert battle.events("hit-rolls")[-1].working.needs == needs


@pytest.mark.proves("fire-support", "under-fire")
@pytest.mark.parametrize(("shooter", "rerolls"), [("a2", True), ("a3", False)])
def test_those_who_left_a_rhino_reroll_wounds_against_what_it_hit(shooter, rerolls):
    ours = [
        real("Chaos Rhino", (10, 20)),
        unit(trooper(has=GUARD), transport="a1"),
        unit(trooper(), (20, 30)),
    ]
    battle = Battle(ours, dummy((30, 20)), "movement-start").pick("a2").do("tactical").skip_to("shooting")
    attack(battle, face=1, hit_rolls=5)
    assert ("re-rolls" in attack(battle, shooter, face=1, hit_rolls=5)) == rerolls


@pytest.mark.proves("scuttling-walker")
@pytest.mark.parametrize(("has", "allowed"), [("VEHICLE", True), ("VEHICLE, TITANIC", False)])
def test_a_defiler_walks_through_walls_and_all_but_titanic_models(has, allowed):
    ruin = area("ruin", 13, 5, 15, 35, wall(14, 5, 35, height=9))
    battle = Battle(real("Defiler", (10, 20)), dummy((16, 20), has=has), areas=[ruin]).pick("a1")
    assert battle.allows("normal", models=battle.stances((22, 20))) == allowed
    assert "stride" not in battle.options


def test_a_defiler_passes_a_desperate_escape():
    battle = Battle(real("Defiler", (10, 20), shocked=True), dummy((15, 20))).pick("a1")
    assert battle.do("escape").roll(1).wounds("a1") == [18]


@pytest.mark.proves("spore-laced-shock-waves", "struck-by-spores")
@pytest.mark.parametrize(("carrier", "face", "left"), [(2, 6, 96), (2, 5, 99), (46, 5, 96)])
def test_the_mortar_spreads_spores_within_three_inches_of_its_target(carrier, face, left):
    ours = [real("Plagueburst Crawler", (10, 20)), dummy((carrier, 22), has=GUARD)]
    battle = Battle(ours, [dummy((42, 20)), dummy((42, 24)), dummy((42, 15))], "shooting", rules=GIFT)
    attack(battle, face=1, spore_laced_shock_waves=face)
    assert [battle.wounds(id) for id in ("b1", "b2", "b3")] == [[left], [left], [99]]


MALIGNIFIER = real("Miasmic Malignifier", (20, 20))


@pytest.mark.proves("putrescent-fog")
@pytest.mark.parametrize(("x", "allowed"), [(33, False), (36, True)])
def test_no_enemy_arrives_within_twelve_inches_of_a_malignifier(x, allowed):
    battle = Battle(MALIGNIFIER, [unit(model(deep_strike=True)), dummy((58, 42))], active=1).pick("b1")
    assert battle.allows("ingress", models=battle.stances((x, 20))) == allowed


@pytest.mark.proves("diseased-cover", "screening")
@pytest.mark.parametrize(("wall_of", "needs"), [("Miasmic Malignifier", "4+"), ("Chaos Rhino", "3+")])
def test_a_model_that_a_malignifier_partly_hides_has_cover(wall_of, needs):
    ours = [real(wall_of, (20, 20)), dummy((12, 20), height=12)]
    battle = Battle(ours, unit(trooper(), (34, 20)), "battle", round=0, first=1).skip_to("shooting")
    attack(battle, "b1", "a2")
    assert needed(battle) == needs


@pytest.mark.proves("fortification")
@pytest.mark.parametrize(("weapon", "needs"), [(gun(), "4+"), (gun("CLOSE-QUARTERS"), "3+")])
def test_an_enemy_that_is_engaged_only_with_a_malignifier_can_be_shot(weapon, needs):
    battle = Battle([MALIGNIFIER, unit(model(weapon), (30, 30))], dummy((24, 20)), "shooting")
    attack(battle, "a2")
    assert needed(battle) == needs


def test_a_shocked_enemy_leaves_a_malignifier_with_no_desperate_escape():
    assert Battle(MALIGNIFIER, unit(model(), (24, 20), shocked=True), active=1).pick("b1").allows("retreat")
