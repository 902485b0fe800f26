"""Tanks, daemon engines, the Helbrute and the Miasmic Malignifier."""

import pytest

from tests.games.wh40k.battles import Battle, real, unit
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
