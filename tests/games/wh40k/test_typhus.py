"""Typhus, and Nurgle's Gift."""

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, area, listed, real, unit, wall
from tests.games.wh40k.plagued import FIGHTING, attack, badges, dummy, led_by, needed, roll_out, trooper
from wartable.games.wh40k.factions.death_guard.gift import contagion_range
from wartable.games.wh40k.printed import printed
from wartable.games.wh40k.profiles import Characteristics

GUARD = listed("Typhus")


def test_typhus_is_as_his_datasheet_prints_him():
    (recruit,) = GUARD.recruits
    (typhus,) = recruit.models
    assert (recruit.points, recruit.manual) == (100, ())
    assert typhus.characteristics == Characteristics(5, 7, 2, 6, 6, 1, 4, 4)
    assert [printed(ability) for ability in typhus.abilities] == ["Deep Strike"]
    words = "INFANTRY, CHARACTER, PSYKER, EPIC HERO, CHAOS, NURGLE, TERMINATOR, TYPHUS, DEATH GUARD"
    assert typhus.keywords == set(words.split(", "))


@pytest.mark.parametrize(
    ("enemy", "attacks", "strength", "save", "lost"),
    [
        ([model(w=99, t=8)], 6, "S 9 against T 8: 3+", "5+", 18),
        ([model(t=3, sv=5)] * 20, 12, "S 6 against T 3: 2+", "6+", 12),
    ],
    ids=["strike", "sweep"],
)
def test_lakrimae_strikes_a_monster_and_sweeps_a_horde(enemy, attacks, strength, save, lost):
    battle = Battle(real("Typhus", (10, 20), **FIGHTING), unit(enemy, (12, 20)), "fight")
    before = sum(battle.wounds("b1"))
    battle.do("fight:b1").roll("6" + "2" * (attacks - 1))
    assert battle.dice == attacks - 1  # the 6 is a lethal hit
    roll_out(battle, 3, save_rolls=1)
    assert (needed(battle), needed(battle, "save-rolls")) == ("2+", save)
    assert battle.events("wound-rolls")[0].working.base == strength
    assert before - sum(battle.wounds("b1")) == lost


@pytest.mark.proves("destroyer-hive")
@pytest.mark.parametrize(
    ("ours", "stage", "needs"),
    [
        (led_by("Typhus", model(), (10, 20)), "fight", "4+"),
        (led_by("Typhus", model(), (10, 18), (10, 20), wounds=[0]), "fight", "4+"),
        (led_by("Typhus", model(), (10, 20), wounds=[1, 0]), "fight", "3+"),
        (real("Typhus", (10, 20)), "fight", "3+"),
        (led_by("Typhus", model(), (10, 20)), "shooting", "3+"),
    ],
    ids=["leading", "his-bodyguard-dead", "himself-dead", "alone", "shot"],
)
def test_the_destroyer_hive_spoils_melee_attacks_on_the_unit_that_he_leads(ours, stage, needs):
    theirs = unit(trooper(), (12 if stage == "fight" else 20, 20), **FIGHTING)
    battle = Battle(ours, theirs, stage, active=1)
    attack(battle, "b1", "a1", 1)
    assert needed(battle) == needs


@pytest.mark.proves("eater-plague")
@pytest.mark.parametrize(
    ("rolls", "ours", "theirs"), [((1, 6), 3, 20), ((2, 4), 6, 16), ((5, 1), 6, 19), ((6, 6), 6, 14)]
)
def test_eater_plague_hurts_its_target_or_on_a_one_his_own_unit(rolls, ours, theirs):
    battle = Battle(real("Typhus", (10, 20)), unit(model(w=20), (28, 20)), "shooting").pick("a1")
    battle.do("use:eater-plague:a1").roll(*rolls)
    assert (battle.wounds("a1"), battle.wounds("b1")) == ([ours], [theirs])
    assert "use:eater-plague:a1" not in battle.options


@pytest.mark.parametrize(
    ("enemy", "areas", "allowed"),
    [
        (dummy((29.4, 20)), (), True),
        (dummy((29.6, 20)), (), False),
        (dummy((12, 20)), (), True),
        (dummy((23.4, 20), lone_operative=True), (), True),
        (dummy((23.6, 20), lone_operative=True), (), False),
        (dummy((20, 20)), [area("ruin", 14, 10, 16, 30, wall(15, 10, 30))], False),
    ],
    ids=["in-range", "too-far", "engaged", "lone-and-near", "lone-and-far", "unseen"],
)
def test_eater_plague_needs_a_visible_enemy_within_eighteen_inches(enemy, areas, allowed):
    battle = Battle(real("Typhus", (10, 20)), enemy, "shooting", areas=areas)
    assert (battle.state.stage == "shooting" and "unit:a1" in battle.options) == allowed


@pytest.mark.proves("nurgles-gift", "afflicted")
@pytest.mark.parametrize(
    ("round", "gap", "needs"), [(1, 3, 3), (1, 4, 4), (2, 6, 3), (2, 7, 4), (3, 9, 3), (5, 10, 4)]
)
def test_an_enemy_in_contagion_range_loses_a_point_of_toughness(round, gap, needs):
    carrier = unit(model(gun(), has="INFANTRY, DEATH GUARD"), (10, 20))
    battle = Battle(carrier, unit(model(), (11 + gap, 20)), "shooting", rules=(GUARD, ()), round=round)
    battle.pick("a1").do("shoot:b1").roll(6, 1)
    assert battle.events("wound-rolls")[0].working.needs == f"{needs}+"


def plagued_by(plague):
    return {"rules": (GUARD, ()), "sides": ({"rules": (f"chosen:{plague}",)}, {})}


@pytest.mark.parametrize(("x", "shown"), [(15, ["afflicted", "rattlejoint-ague"]), (25, [])])
def test_an_afflicted_units_card_names_its_plague(x, shown):
    battle = Battle(real("Typhus", (10, 20)), dummy((x, 20)), **plagued_by("rattlejoint-ague"))
    assert badges(battle, "b1")[1:3] == shown


def swing(profile, enemy, **more):
    battle = Battle(real("Typhus", (10, 20), **FIGHTING), enemy, "fight", **more)
    (id,) = (id for id, option in battle.options.items() if profile in (option.detail or ""))
    return battle.do(id)


@pytest.mark.parametrize(
    ("profile", "afflicted", "toughness", "needs"),
    [
        *(("strike", False, t, n) for t, n in ((4, "2+"), (5, "3+"), (9, "4+"), (10, "5+"), (18, "6+"))),
        ("strike", True, 5, "2+"),
        ("strike", True, 10, "4+"),
        ("sweep", True, 4, "2+"),
        ("sweep", True, 7, "4+"),
    ],
)
def test_what_lakrimae_needs_to_wound(profile, afflicted, toughness, needs):
    battle = swing(profile, dummy((12, 20), t=toughness), rules=(GUARD if afflicted else (), ()))
    roll_out(battle, 2)
    assert needed(battle, "wound-rolls") == needs


def test_a_strike_wounds_on_its_sixes_and_under_the_ague_only_a_six_saves_power_armour():
    battle = swing("strike", dummy((12, 20), sv=3), **plagued_by("rattlejoint-ague")).roll(123466)
    assert battle.dice == 3
    battle.roll(111, 56)
    assert (needed(battle, "save-rolls"), battle.wounds("b1")) == ("6+", [96])


def test_skullsquirm_blight_and_the_destroyer_hive_make_only_minus_one():
    ours, theirs = led_by("Typhus", model(), (10, 20)), unit(trooper(), (12, 20), **FIGHTING)
    battle = Battle(ours, theirs, "fight", active=1, **plagued_by("skullsquirm-blight"))
    attack(battle, "b1", "a1", 1)
    assert needed(battle) == "4+"


def test_skullsquirm_blight_adds_nothing_to_cover():
    ruin = area("ruin", 8, 18, 12, 22)
    ours, theirs = real("Typhus", (10, 20)), unit(trooper(), (16, 20))
    battle = Battle(ours, theirs, "shooting", active=1, areas=[ruin], **plagued_by("skullsquirm-blight"))
    attack(battle, "b1", "a1", 1)
    assert needed(battle) == "4+"


@pytest.mark.parametrize(("alive", "toughness"), [(1, 4), (0, 7)])
def test_typhus_defends_at_his_poxwalkers_toughness_while_one_lives(alive, toughness):
    ours = real("Poxwalkers", (10, 20), leaders=["Typhus"], wounds=[alive] + [0] * 9)
    battle = Battle(ours, unit(trooper(), (22, 20)), "shooting", active=1)
    attack(battle, "b1", "a1", 1, hit_rolls=5)
    assert f"against T {toughness}:" in battle.events("wound-rolls")[0].working.base


def test_eater_plague_turns_on_his_poxwalkers_who_may_feel_no_pain():
    battle = Battle(real("Poxwalkers", (10, 20), leaders=["Typhus"]), dummy((24, 20)), "shooting").pick("a1")
    battle.do("use:eater-plague:a1").roll(1, 3, 5, 4)
    assert sorted(battle.wounds("a1")) == [0, *[1] * 9, 6]


@pytest.mark.parametrize(("round", "inches"), [(1, 9), (3, 12)])
def test_bonuses_to_contagion_range_add_up_to_twelve_inches_at_most(round, inches):
    rules = ("nurgles-gift", "hypervirulent-strains", "blooming-pestilence")
    battle = Battle(
        real("Typhus", (10, 20)), None, "movement-start", rules=(rules, ()), cp=(1, 0), round=round
    )
    battle.do("use:blooming-pestilence:a1")
    assert contagion_range(battle.play, battle["a1.1"]) == inches


@pytest.mark.parametrize("shooter", ["a1", "a2"], ids=["his-own-unit", "the-whole-army"])
def test_eater_plague_may_follow_the_shooting_once(shooter):
    ours = [led_by("Typhus", trooper(), (10, 20), (10, 22)), unit(trooper(), (10, 30))]
    battle = Battle(ours, dummy((20, 24)), "shooting")
    attack(battle, shooter, face=1)
    if shooter == "a2":
        battle.do("pass")
    battle.do("use:eater-plague:a1").roll(2, 4)
    assert battle.wounds("b1") == [95]
    while battle.state.phase == "shooting":
        assert "use:eater-plague:a1" not in battle.options
        battle.do("pass")
