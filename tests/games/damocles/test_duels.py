"""Duels. Our Character challenges theirs, and each die needs 4+ unless a test says otherwise."""

import pytest

from tests.games.damocles.arrange import BOWS, NORTH, Battle, unit
from tests.games.damocles.heroes import hero, offered, sword
from wartable.games.damocles.profiles import Weapon

OURS, THEIRS = (0, "attack-roll"), (1, "attack-roll")


def challenge(ours=(), theirs=()):
    """We have the lower Rk."""
    return Battle(
        hero(24, 25.5, **{"weapons": sword(rank=2), "bravery": 20} | dict(ours)),
        hero(**{"bravery": 20} | dict(theirs)),
        "melee",
    )


def duel(ours=(), theirs=()):
    return challenge(ours, theirs).do("duel")


def rollers(battle, *faces):
    """Rolls single attack dice, and gives the seat that rolled each."""
    seats = []
    for face in faces:
        assert (battle.asking[1], battle.dice) == ("attack-roll", 1)
        seats.append(battle.asking[0])
        battle.roll(face)
    return seats


def needed(battle):
    return [event.working.needs.removeprefix("needs ") for event in battle.events("attack-roll")]


@pytest.mark.proves("duel")
def test_a_character_that_refuses_a_duel_strikes_at_its_own_rank():
    battle = challenge()
    assert battle.asking == (1, "duel")
    assert (battle.hold().asking, battle.dice) == (OURS, 2)
    assert (battle.roll(1, 1).asking, battle.dice) == (THEIRS, 2)


@pytest.mark.proves("duel")
def test_only_a_character_can_challenge_and_only_a_character_can_answer():
    assert challenge({"keywords": ()}).asking == challenge(theirs={"keywords": ()}).asking == OURS


@pytest.mark.proves("duel")
def test_a_character_that_has_attacked_this_round_cannot_fight_back():
    theirs = [hero(weapons=sword(rank=1))]
    battle = Battle([hero(24, 25.5), unit(21.6, 26.2, category="rider", weapons=())], theirs, "melee")
    assert battle.do("strike:a2").roll(1, 1).asking == OURS


@pytest.mark.proves("duel")
def test_a_character_that_has_shot_this_round_cannot_fight_back():
    theirs = hero(weapons=(*sword(), BOWS))
    battle = Battle(hero(24, 25.5, weapons=sword(rank=2)), theirs, "shooting", turn=1)
    assert battle.pick("b1").do("shoot:2:a1").roll(1).asking == OURS


@pytest.mark.proves("duel")
def test_a_character_fights_back_alone_and_cannot_attack_again_that_round():
    battle = Battle(hero(24, 27, weapons=sword(rank=2)), [unit(), hero(joins="b1")], "melee")
    assert offered(battle, "strike") == {"b1", "b2"}
    assert rollers(battle.do("strike:b2").do("duel"), 1, 1, 1, 1) == [0, 1, 0, 1]
    assert (battle.asking, battle.dice) == (THEIRS, 4)
    assert battle.roll(1, 1, 1, 1).state.phase != "melee"


@pytest.mark.proves("duel")
def test_sharing_the_dice_out_does_not_avoid_a_duel():
    battle = Battle(hero(24, 27, weapons=sword(3, rank=2)), [unit(weapons=()), hero(joins="b1")], "melee")
    battle.do("split", shares=(("b1", 2), ("b2", 1))).do("duel")
    assert rollers(battle, 1, 1, 1) == [0, 1, 1]
    assert (battle.asking, battle.dice) == (OURS, 2)


@pytest.mark.proves("duel")
def test_duellists_roll_all_their_attacks_with_those_of_secondary_weapons():
    dagger = Weapon("Dagger", 1, -1, -1, rank=5, secondary=True)
    battle = duel({"weapons": (*sword(1, rank=2), dagger)}, {"weapons": (*sword(1), dagger)})
    assert rollers(battle, 1, 1, 1, 1) == [0, 1, 0, 1]
    assert (needed(battle), battle.state.phase != "melee") == (["4+", "4+", "3+", "3+"], True)


@pytest.mark.proves("duel")
@pytest.mark.parametrize(("dice", "opener"), [((5, 2), OURS), ((2, 5), THEIRS)])
def test_characters_that_would_attack_at_once_roll_for_who_is_active_first(dice, opener):
    assert duel({"weapons": sword()}).roll(dice[0]).roll(dice[1]).asking == opener


@pytest.mark.proves("duel")
def test_the_one_who_would_attack_first_is_active_until_a_die_fails():
    battle = duel({"weapons": sword(4, rank=2)}, {"wounds": 11})
    assert rollers(battle, 4, 3, 3, 4, 3, 3) == [0, 0, 1, 0, 0, 1]
    assert (battle["a1"].wounds, battle["b1"].wounds) == (8, 9)


@pytest.mark.proves("duel")
def test_a_half_attack_is_a_last_die_that_needs_two_more():
    battle = duel({"weapons": sword(1.5, rank=2)}, {"weapons": sword(1)}).roll(1).roll(1)
    assert Battle.of(battle.match.fork()).roll(5)["b1"].wounds == 8
    assert battle.roll(6)["b1"].wounds == 7


@pytest.mark.proves("duel")
def test_there_is_no_rear_attack_in_a_duel():
    # It is encircled all the same, so our condition is the better.
    assert needed(challenge(theirs={"facing": NORTH}).hold().roll(1, 1)) == ["2+"]
    assert needed(duel(theirs={"facing": NORTH}).roll(1)) == ["3+"]


@pytest.mark.proves("duel")
@pytest.mark.parametrize(("reply", "dice", "needs"), [("pass", (1, 1), "3+"), ("duel", (1,), "4+")])
def test_a_duellist_has_no_bonus_from_its_squad(reply, dice, needs):
    charging = {"charged": ("b1",), "moved": True}
    wedge = unit(24, 27.8, category="rider", groups=2, weapons=(), now={"formation": "triangle", **charging})
    rider = hero(joins="a1", category="rider", weapons=sword(1, rank=2), now=charging)
    assert needed(Battle([wedge, rider], hero(), "melee").do(reply).roll(*dice)) == [needs]


@pytest.mark.proves("blood-calls-to-blood")
@pytest.mark.parametrize(("first", "second", "again"), [(4, 4, True), (4, 1, False), (1, 4, False)])
def test_duellists_that_have_wounded_each_other_attack_a_second_time_and_no_more(first, second, again):
    battle = duel({"weapons": sword(1, rank=2), "wounds": 11}, {"weapons": sword(1), "wounds": 11})
    assert rollers(battle, first, second, *(4, 4) * again) == [0, 1] * (1 + again)
    assert (bool(battle.events("blood-calls-to-blood")), battle.state.phase != "melee") == (again, True)


@pytest.mark.proves("blood-calls-to-blood")
def test_there_are_no_charge_bonuses_the_second_time():
    lancer = {
        "weapons": sword(1, rank=2, impact=-2, precision=-2),
        "now": {"charged": ("b1",), "moved": True},
    }
    battle = duel(lancer, {"weapons": sword(1)}).roll(2).roll(4).roll(2)
    assert needed(battle) == ["2+", "4+", "4+"]


@pytest.mark.proves("duel")
def test_each_die_takes_account_of_the_targets_condition_at_that_moment():
    battle = duel({"weapons": sword(3, rank=2)}).roll(4).roll(4).roll(3)
    assert (needed(battle), battle["b1"].wounds) == (["4+", "4+", "3+"], 5)


@pytest.mark.proves("duel")
def test_a_duellist_that_is_destabilized_loses_its_remaining_attacks():
    battle = duel({"weapons": sword(4, rank=2)}, {"weapons": sword(2), "has": 5})
    assert rollers(battle, 1, 1, 4, 1, 1) == [0, 1, 0, 0, 0]
    assert (battle.asking, battle.dice) == ((0, "rout-roll"), 2)


@pytest.mark.proves("not-today")
@pytest.mark.parametrize(("faces", "victor", "loser"), [((4,), "a1", "b1"), ((1, 4), "b1", "a1")])
def test_a_character_that_knocks_out_its_opponent_is_exalted_for_the_next_round(faces, victor, loser):
    battle = duel({"wounds": 1}, {"wounds": 1})
    rollers(battle, *faces)
    assert (battle[loser].where, battle[victor].exalted) == ("destroyed", (2,))
    assert len(battle.events("not-today")) == 1


@pytest.mark.proves("not-today")
def test_a_duel_that_both_survive_exalts_neither():
    battle = duel()
    rollers(battle, 4, 1, 1, 1)
    assert (battle["a1"].exalted, battle["b1"].exalted, battle.state.duel) == ((), (), None)
