"""The stratagems and enhancements that every Boarding Patrol has."""

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import real, unit
from tests.games.wh40k.decks import DOOR, Aboard, hero, waiting
from tests.games.wh40k.plagued import FIGHTING, attack, badges, dummy, needed, trooper

COMMAND = "battlefield-command"


def commanding(leader, squad="Poxwalkers", cp=1, **more):
    ours = [leader, real(squad, (14, 2), **FIGHTING)]
    return Aboard(ours, unit(trooper(w=99), (12, 2), **FIGHTING), "fight-start", cp=(cp, 0), **more)


@pytest.mark.proves("battlefield-command", "unattached-leaders")
def test_battlefield_command_lends_a_leader_ability():
    battle = commanding(real("Typhus", (19, 3)), cp=2, active=1).use(COMMAND)
    assert "destroyer-hive" in badges(battle, "a2")
    attack(battle.skip_to("fight"), "b1", "a2", face=1)
    assert needed(battle) == "4+"


@pytest.mark.proves("battlefield-command")
def test_battlefield_command_needs_a_unit_that_the_leader_could_join_within_six_inches():
    assert not commanding(real("Typhus", (24, 3))).offers(COMMAND)
    assert not commanding(real("Typhus", (19, 3)), "Plague Marines").offers(COMMAND)


@pytest.mark.proves("battlefield-command")
def test_a_commanded_unit_is_not_commanded_again_that_round():
    ours = [real("Typhus", (19, 3)), real("Poxwalkers", (14, 2))]
    battle = Aboard(ours, stage="charge-start", cp=(2, 0)).use(COMMAND).do("pass")
    assert (battle.state.active, battle.state.stage) == (1, "movement")


@pytest.mark.proves("battlefield-command")
def test_a_surgeon_lends_his_narthecium():
    ours = [real("Plague Surgeon", (19, 3)), real("Plague Marines", (14, 2), wounds=(2, 2, 2, 2, 0))]
    battle = Aboard(ours, stage="command-start", cp=(1, 0)).use(COMMAND)
    assert battle.wounds("a2") == [2] * 5


@pytest.mark.proves("peerless-leader")
def test_a_peerless_leader_commands_for_nothing():
    battle = commanding(hero("Malignant Plaguecaster", "Peerless Leader", (19, 3)), cp=0).use(
        "peerless-leader"
    )
    assert "gift-of-contagion" in badges(battle, "a2")


@pytest.mark.proves("boarding-re-roll")
def test_a_die_is_re_rolled_once_in_a_phase():
    battle = Aboard(unit(model(gun()), (12, 3)), dummy((20, 3)), "shooting", cp=(2, 0))
    battle.pick("a1").do("shoot:b1").roll(1)
    assert not battle.offers("command-re-roll")
    battle.use("boarding-re-roll").roll(6)
    assert battle.asking == (0, "wound-rolls")
    assert not battle.roll(1).offers("boarding-re-roll")


@pytest.mark.proves("boarding-bravery")
def test_insane_bravery_overturns_a_failed_roll_even_for_the_shocked():
    def testing():
        return Aboard(unit(model(), (2, 2), shocked=True), stage="command")

    assert not testing().roll(11).use("boarding-bravery")["a1"].shocked
    assert testing().roll(11).do("pass")["a1"].shocked
    assert not testing().roll(66).offers("boarding-bravery")


@pytest.mark.proves("boarding-counter-offensive")
@pytest.mark.parametrize("cp", [1, 2])
def test_a_counter_offensive_strikes_before_the_second_charger(cp):
    ours = [unit(model(blade(), w=9), (12, y), **FIGHTING) for y in (2, 10)]
    theirs = [unit(model(blade(), w=9), (13.5, y), marks=("charged", "was-engaged")) for y in (2, 10)]
    battle = Aboard(ours, theirs, "fight", cp=(cp, 0), active=1)
    attack(battle, "b1", "a1", face=1)
    if cp == 2:
        assert battle.use("boarding-counter-offensive", "a2").asking == (0, "hit-rolls")
    else:
        assert battle.asking == (1, "hit-rolls")


@pytest.mark.proves("superior-boarding-tactics")
def test_superior_boarding_tactics_begins_with_two_cp():
    battle = Aboard(hero("Tallyman", "Superior Boarding Tactics", (2, 2)), stage="battle", round=0)
    assert [side.cp for side in battle.state.sides] == [3, 1]


@pytest.mark.proves("close-quarters-killer")
def test_a_close_quarters_killer_re_rolls_wounds():
    battle = Aboard(hero("Tallyman", "Close-Quarters Killer", (12, 3), **FIGHTING), dummy((14, 3)), "fight")
    assert "re-rolls" in attack(battle, face=5, wound_rolls=1)


@pytest.mark.proves("expert-breacher")
def test_an_expert_breacher_opens_a_hatchway_and_then_walks_through():
    battle = Aboard(hero("Tallyman", "Expert Breacher", (7.9, 6.75))).pick("a1").use("expert-breacher")
    battle.do("normal", models=battle.stances((10.2, 6.75)))
    assert (battle.state.opened, battle.state.phase) == ((DOOR,), "shooting")


@pytest.mark.proves("personal-teleporter")
def test_a_personal_teleporter_gives_deep_strike():
    ours = [waiting(hero("Tallyman", "Personal Teleporter")), waiting(real("Plague Surgeon"))]
    battle = Aboard(ours, stage="formations", round=0)
    assert (battle.asking[1], list(battle.options)) == ("boarding-deep-strike", ["unit:a1", "pass"])


@pytest.mark.proves("trademark-weapon")
def test_a_trademark_weapon_is_stronger():
    def shot(enhancement):
        battle = Aboard(hero("Icon Bearer", enhancement, (12, 3)), dummy((28, 3)), "formations", round=0)
        attack(battle.roll(6, 1).skip_to("shooting"), face=5, save_rolls=1)
        return needed(battle, "wound-rolls"), 99 - battle.wounds("b1")[0]

    assert (shot(""), shot("Trademark Weapon")) == (("4+", 2), ("3+", 4))


def test_a_counter_offensive_is_not_for_a_unit_that_has_fought_or_is_unengaged():
    ours = [unit(model(blade(), w=9), (12, 2), marks=("fought",)), unit(model(blade()), (12, 10), **FIGHTING)]
    theirs = [unit(model(blade(), w=9), (13.5, y), marks=("charged", "was-engaged")) for y in (1.4, 2.6)]
    battle = Aboard(ours, theirs, "fight", cp=(2, 0), active=1)
    attack(battle, "b1", "a1", face=1)
    assert not battle.offers("boarding-counter-offensive")
