"""Plague Marines, Terminators, Poxwalkers and Chaos Spawn."""

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, real, unit
from tests.games.wh40k.plagued import GIFT, attack, carrying, dummy, needed, nerve


@pytest.mark.proves("icon-of-despair", "despairing")
@pytest.mark.parametrize("squad", ["Plague Marines", "Deathshroud Terminators"])
@pytest.mark.parametrize(("place", "needs"), [((10, 13), "7+"), ((10, 12), "6+"), ((10, 29.5), "6+")])
def test_an_icon_of_despair_worsens_leadership_within_six_inches_of_its_bearer(squad, place, needs):
    assert nerve(real(carrying(squad, "Icon of Despair"), (10, 20)), dummy(place)) == needs


@pytest.mark.proves("blistering-fusillade")
@pytest.mark.parametrize(
    ("models", "leaders", "x", "strength", "save"),
    [(5, [], 16, 5, "4+"), (3, ["Typhus"], 16, 5, "4+"), (3, [], 16, 4, "3+"), (5, [], 26, 4, "3+")],
)
def test_blightlords_who_are_many_or_led_shoot_the_afflicted_harder(models, leaders, x, strength, save):
    ours = real({"profile": "Blightlord Terminators", "count": models}, (10, 20), leaders=leaders)
    battle = Battle(ours, dummy((x, 20), sv=3), "shooting", rules=GIFT)
    attack(battle, face=5)
    assert battle.events("wound-rolls")[0].working.base.startswith(f"S {strength} ")
    assert needed(battle, "save-rolls") == save


@pytest.mark.proves("silent-bodyguard")
@pytest.mark.parametrize(("answer", "wounds"), [("a1.4", (12, 5)), ("pass", (10, 6))])
def test_the_deathshroud_give_their_leader_alone_feel_no_pain(answer, wounds):
    ours = real("Deathshroud Terminators", (10, 20), leaders=["Typhus"])
    battle = Battle(ours, unit(model(gun("PRECISION", d=2)), (20, 24)), "shooting", active=1)
    battle.pick("b1").do("shoot:a1").roll(6, 6).do(answer).roll(1)
    if battle.asking[1] == "feel-no-pain":
        battle.roll(34)
    *squad, typhus = battle.wounds("a1")
    assert (sum(squad), typhus) == wounds


@pytest.mark.proves("death-approaches")
@pytest.mark.parametrize(
    ("squad", "carrier", "x", "allowed"),
    [
        ("Deathshroud Terminators", 35, 22.5, True),
        ("Deathshroud Terminators", 35, 23, False),
        ("Deathshroud Terminators", 45, 22.5, False),
        ("Blightlord Terminators", 35, 22.5, False),
    ],
)
def test_the_deathshroud_deep_strike_six_inches_from_the_afflicted(squad, carrier, x, allowed):
    battle = Battle([real(squad), real("Typhus", (carrier, 20))], dummy((30, 20)), rules=GIFT).pick("a1")
    assert battle.allows("ingress", models=battle.stances((x, 20), (x - 2, 20), (x - 4, 20))) == allowed
