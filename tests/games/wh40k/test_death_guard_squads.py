"""Plague Marines, Terminators, Poxwalkers and Chaos Spawn."""

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import Battle, real, unit
from tests.games.wh40k.plagued import (
    FIGHTING,
    GIFT,
    attack,
    carrying,
    dummy,
    is_afflicted,
    needed,
    nerve,
    roll_out,
)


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


@pytest.mark.proves("infused-with-the-blessings-of-nurgle")
@pytest.mark.parametrize(("hit", "afflicted"), [(1, False), (3, True)])
def test_an_enemy_that_plague_marines_hit_is_afflicted_until_their_next_turn(hit, afflicted):
    battle = Battle(real("Plague Marines", (10, 20)), dummy((30, 20)), "shooting", rules=GIFT)
    attack(battle, face=1, hit_rolls=hit)
    assert is_afflicted(battle.skip_to("movement"), "b1") == afflicted
    assert not is_afflicted(battle.do("pass").skip_to("movement"), "b1")


@pytest.mark.proves("infused-with-the-blessings-of-nurgle")
def test_a_hit_by_the_plague_marines_leader_afflicts_too():
    ours = real("Plague Marines", (10, 20), leaders=("Foul Blightspawn",))
    battle = Battle(ours, dummy((21, 20)), "shooting", rules=GIFT, round=1)
    attack(battle, face=1)  # so only his TORRENT weapon hits
    assert is_afflicted(battle, "b1")


@pytest.mark.proves("curse-of-the-walking-pox")
@pytest.mark.parametrize(("has", "living"), [("INFANTRY", 8), ("MONSTER", 6)])
def test_each_model_that_poxwalkers_slay_returns_one_of_them(has, living):
    ours = real("Poxwalkers", (10, 20), wounds=[1] * 6 + [0] * 4, **FIGHTING)
    battle = Battle(ours, [unit([model(sv=7, has=has)] * 2, (8.5, 20)), dummy((58, 42))], "fight").roll_all(6)
    roll_out(battle)
    assert sum(battle.wounds("a1")) == living


def test_the_victims_of_eater_plague_rise_as_poxwalkers_and_those_of_lakrimae_do_not():
    def typhus(**fields):
        places = [(10, y) for y in (20, 21.2, 22.4, 23.6, 24.8, 26, 27.2, 28.4, 29.6, 30.8)]
        return real("Poxwalkers", *places, (12, 20), leaders=["Typhus"], wounds=[1] * 6 + [0] * 4, **fields)

    battle = Battle(typhus(), unit([model()] * 5, (20, 20)), "shooting").pick("a1")
    assert sum(battle.do("use:eater-plague:a1").roll(2, 3).wounds("a1")[:10]) == 9
    battle = Battle(typhus(**FIGHTING), [dummy((14, 20), w=1), dummy((58, 42))], "fight")
    attack(battle)
    assert (battle["b1"].place, sum(battle.wounds("a1")[:10])) == ("gone", 6)


@pytest.mark.proves("lethal-ichor")
@pytest.mark.parametrize(
    ("weapon", "stage", "x", "left"),
    [
        (blade(a=2), "fight", 12, 7),
        (blade(a=9, ap=-4), "fight", 12, 3),
        (blade(a=6, ap=-4, d=6), "fight", 12, 7),
        (gun(a=2), "shooting", 20, 9),
    ],
)
def test_chaos_spawn_bleed_on_those_who_wound_them_in_melee_even_as_they_die(weapon, stage, x, left):
    ours = [real("Chaos Spawn", (10, 20)), dummy((2, 2))]
    battle = Battle(ours, unit(model(weapon, w=9), (x, 20), **FIGHTING), stage, active=1)
    attack(battle, "b1", "a1", 4, wound_rolls=6)
    assert battle.wounds("b1") == [left]


@pytest.mark.parametrize(
    ("carrier", "hint"), [(35, "6″ from Foe, 8″ from all other enemies"), (45, "8″ from all enemies")]
)
def test_the_deathshroud_are_told_how_near_they_may_arrive(carrier, hint):
    ours, theirs = [real("Deathshroud Terminators"), real("Typhus", (carrier, 20))], dummy((30, 20))
    theirs.fields["name"] = "Foe"
    assert Battle(ours, theirs, rules=GIFT).pick("a1").options["ingress"].detail == f"More than {hint}."
