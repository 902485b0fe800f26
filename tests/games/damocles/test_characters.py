"""Characters: leading, joining and hiding in squads, and who can pick them out."""

import pytest

from tests.games.damocles.arrange import BOWS, SOUTH, Battle, unit
from tests.games.damocles.heroes import (
    SMALL,
    barred,
    bravery,
    hero,
    leader,
    offered,
    sword,
    use,
    wait_until,
)
from wartable import Pose
from wartable.games.damocles.ground import engaged, gap
from wartable.games.damocles.profiles import Weapon
from wartable.table import distance

FAR = unit(44, 4)
VOLLEY = (Weapon("Bows", 1, range=18, rules={"crushing": 6}),)  # each success costs a squad a step
WAITING = {"where": "waiting"}


@pytest.mark.proves("leader")
@pytest.mark.parametrize(
    ("joined", "bonus"), [([hero], {}), ([leader], {"leader": 1}), ([leader, leader], {"leader": 1})]
)
def test_a_leader_gives_its_squad_one_bravery(joined, bonus):
    battle = Battle([unit(), *(each(joins="a1") for each in joined), unit(29, 24)], FAR)
    assert bravery(battle, "a1") == bonus
    assert bravery(battle, "a2") == bravery(battle, f"a{len(joined) + 2}") == {}


@pytest.mark.proves("rookie")
@pytest.mark.parametrize(("keywords", "reacts"), [((), True), (("rookie",), False)])
def test_a_rookie_has_one_less_bravery_on_control_rolls(keywords, reacts):
    battle = Battle(
        unit(24, 32, weapons=(BOWS,)), unit(weapons=(BOWS,), bravery=6, keywords=keywords), "shooting"
    )
    battle.pick("a1").do("shoot:1:b1").do("shoot:1:a1").roll(5).roll(1, 1, 1, 1)
    assert (battle.asking == (1, "attack-roll")) == reacts


def shaken_by_a_volley(*more, character=leader):
    """Their squad, of B 4, owes a rout roll of one die."""
    theirs = [
        unit(24, 20, bravery=4, weapons=(BOWS, *sword(1)), now={"activated": True}),
        character(joins="b1"),
    ]
    battle = Battle([unit(24, 28, weapons=VOLLEY), *more], theirs, "shooting")
    return battle.pick("a1").do("shoot:1:b1").roll(6, 1, 1, 1)


@pytest.mark.proves("regroup", "leader")
def test_a_led_squad_that_fails_a_rout_roll_rolls_again_and_falls_back_three_inches():
    battle = shaken_by_a_volley().roll(5).roll(4)
    assert battle["b1"].at == battle["b2"].at == pytest.approx((24, 17))
    assert battle.events("regroup")[0].working.needs == "needs under 5 in all"


@pytest.mark.proves("regroup", "character-and-squad")
def test_a_squad_that_fails_to_rally_flees_with_its_characters():
    battle = shaken_by_a_volley().roll(5).roll(5)
    assert (battle["b1"].where, battle["b2"].where) == ("fled", "fled")


@pytest.mark.proves("regroup")
def test_a_squad_with_no_leader_cannot_rally():
    assert shaken_by_a_volley(character=hero).roll(4)["b1"].where == "fled"


@pytest.mark.proves("regroup")
def test_an_encircled_squad_cannot_rally():
    battle = shaken_by_a_volley(unit(24, 15.5, SOUTH))
    assert battle.roll(3, 2)["b1"].where == "fled"


@pytest.mark.proves("regroup")
def test_a_squad_that_has_rallied_cannot_charge_or_shoot_during_the_next_round_only():
    battle = wait_until(shaken_by_a_volley().roll(5).roll(4), 2, "movement")
    assert offered(battle.hold().pick("b1"), "charge") == set()
    wait_until(battle, 2, "shooting").hold()
    assert battle.state.phase != "shooting"
    assert offered(wait_until(battle, 3, "movement").hold().pick("b1"), "charge") == {"a1"}


@pytest.mark.proves("regroup")
def test_a_squad_that_has_rallied_cannot_attack_during_the_next_round():
    battle = Battle(unit(24, 28.5, now={"rallied": 0}), unit(), "melee")
    assert battle.asking == (1, "attack-roll")
    assert battle.roll(1, 1, 1, 1).state.phase != "melee"


@pytest.mark.proves("character-and-squad")
def test_a_character_in_a_squad_uses_the_squads_base():
    battle = Battle(
        [unit(24, 30), hero(joins="a1", weapons=(Weapon("Pistol", 1, range=6),))], unit(24, 20), "shooting"
    )
    assert gap(battle.play, battle["a2"], battle["b1"]) == 6
    assert offered(battle.pick("a2"), "shoot") == {"b1"}


@pytest.mark.proves("character-and-squad")
def test_a_squad_and_its_character_move_as_one_at_the_lower_movement():
    battle = Battle([unit(), hero(joins="a1", move=4)], FAR)
    assert offered(battle, "unit") == {"a1"}
    assert not battle.pick("a1").allows("move", (24, 19.9))
    assert battle.do("move", (24, 20))["a2"].at == (24, 20)


@pytest.mark.proves("character-and-squad")
@pytest.mark.parametrize(("shooter", "targets"), [(unit, {"b1"}), (hero, {"b1", "b2"})])
def test_only_a_character_can_pick_out_one_in_a_squad(shooter, targets):
    battle = Battle(shooter(24, 32, weapons=(BOWS,)), [unit(), hero(joins="b1")], "shooting")
    assert offered(battle.pick("a1"), "shoot") == targets


@pytest.mark.proves("character-and-squad")
def test_a_character_strikes_at_its_own_rank_and_keeps_its_own_wounds():
    battle = Battle([unit(24, 28.5), hero(joins="a1", weapons=sword(3, rank=1))], unit(), "melee")
    assert (battle.asking, battle.dice) == ((0, "attack-roll"), 3)
    battle.roll(1, 1, 1).roll(1, 1, 1, 1).roll(4, 4, 4, 4)
    assert (battle["a1"].wounds, battle["a2"].wounds) == (20, 8)


@pytest.mark.proves("character-and-squad")
@pytest.mark.parametrize(("target", "reacts"), [("b1", False), ("b2", True)])
def test_a_character_can_shoot_back_only_if_it_is_personally_targeted(target, reacts):
    battle = Battle(hero(24, 30, weapons=(BOWS,)), [unit(), hero(joins="b1", weapons=(BOWS,))], "shooting")
    assert (battle.pick("a1").do(f"shoot:1:{target}").asking == (1, "exchange-of-fire")) == reacts


@pytest.mark.proves("left-alone")
@pytest.mark.parametrize(("dice", "where"), [((3, 4), "table"), ((4, 4), "fled")])
def test_a_character_left_alone_takes_the_excess_wounds_and_a_rout_roll_on_two_dice(dice, where):
    theirs = [unit(has=1, weapons=()), hero(joins="b1", weapons=())]
    battle = Battle(unit(24, 28.5), theirs, "melee").roll(6, 6, 1, 1)
    assert (battle["b1"].where, battle["b2"].wounds, battle["b2"].squad) == ("destroyed", 7, None)
    assert distance(battle["b2"].at, (24, 24)) <= 2 - SMALL / 2 + 0.01
    assert engaged(battle.play, battle["b2"]) == [battle["a1"]]
    assert battle.roll(*dice)["b2"].where == where


@pytest.mark.proves("left-alone")
def test_the_owner_picks_which_character_takes_the_excess_wounds():
    theirs = [unit(has=1), hero(joins="b1"), hero(joins="b1")]
    battle = Battle(unit(24, 32, weapons=(BOWS,)), theirs, "shooting")
    battle.pick("a1").do("shoot:1:b1").roll(6, 6, 1, 1)
    assert battle.asking == (1, "left-alone")
    battle.pick("b3").roll(1, 1).roll(1, 1)
    assert [(battle[id].wounds, battle[id].where) for id in ("b2", "b3")] == [(8, "table"), (7, "table")]
    assert battle.match.game.faults(battle.play) == []


BESIDE = 24 + 2 + SMALL / 2 + 1  # 1″ from a tray in the middle


@pytest.mark.proves("join-in")
@pytest.mark.parametrize("phase", ["tactical", "movement"])
@pytest.mark.parametrize(("active", "other"), [("a1", "a2"), ("a2", "a1")])
def test_a_character_joins_a_squad_within_an_inch_when_either_is_activated(phase, active, other):
    battle = Battle([unit(), hero(BESIDE, 24)], FAR, phase).pick(active).do(f"join:{other}")
    assert (battle["a2"].squad, battle["a2"].at) == ("a1", (24, 24))


@pytest.mark.proves("join-in")
@pytest.mark.parametrize(
    "ours",
    [
        [hero(BESIDE + 0.1, 24), unit()],
        [hero(BESIDE, 24, category="rider"), unit()],
        [hero(BESIDE, 24, base=(32, 32)), unit()],
        [hero(BESIDE, 24), unit(), hero(joins="a2"), hero(joins="a2")],
        [hero(BESIDE, 24, base=(32, 32)), unit(base=(32, 32)), hero(joins="a2", base=(32, 32))],
    ],
    ids=["too far", "another category", "another base", "two on small bases", "one on larger bases"],
)
def test_a_character_cannot_join_a_squad_that_is_far_unlike_it_or_full(ours):
    assert offered(Battle(ours, FAR).pick("a1"), "join") == set()


@pytest.mark.proves("join-in")
def test_each_group_of_a_squad_has_room_for_its_own_characters():
    ours = [hero(BESIDE + 0.8, 24), unit(groups=2), *[hero(joins="a2")] * 3]
    assert offered(Battle(ours, FAR).pick("a1"), "join") == {"a2"}


@pytest.mark.proves("join-in")
@pytest.mark.parametrize(("enemy", "squads"), [((26.7, 20.6), {"a2"}), ((30.4, 24), set())])
def test_an_engaged_character_cannot_leave_its_melee_by_joining(enemy, squads):
    battle = Battle([hero(BESIDE, 24), unit()], unit(*enemy))
    assert engaged(battle.play, battle["a1"])
    assert offered(battle.pick("a1"), "join") == squads


@pytest.mark.proves("join-in")
@pytest.mark.parametrize(("phase", "at_once"), [("tactical", {"leader": 1}), ("movement", {})])
def test_a_character_that_joins_on_the_move_gives_its_bonuses_from_the_next_round(phase, at_once):
    battle = Battle([unit(), leader(BESIDE, 24)], FAR, phase).pick("a2").do("join:a1")
    assert bravery(battle, "a1") == at_once
    assert bravery(wait_until(battle, 2, "movement"), "a1") == {"leader": 1}


@pytest.mark.proves("hide")
@pytest.mark.parametrize(
    ("character", "hides"),
    [
        (hero(joins="a1"), True),
        (leader(joins="a1", has=7), True),
        (leader(joins="a1"), False),
        (hero(9, 9), False),
    ],
)
def test_a_character_in_a_squad_may_hide_if_it_is_wounded_or_no_leader(character, hides):
    battle = Battle([unit(), character], FAR, "tactical")
    assert (battle.state.phase == "tactical" and "hide" in battle.pick("a2").options) == hides


@pytest.mark.proves("hide")
def test_a_hidden_character_cannot_be_targeted_and_has_no_attacks_until_its_next_activation():
    ours = [unit(24, 27, weapons=()), hero(joins="a1", weapons=(*sword(), BOWS))]
    battle = Battle(ours, hero(), "tactical").pick("a2").do("hide")
    wait_until(battle, 2, "tactical")
    assert [(event.seat, battle["a1"].name in event.text) for event in battle.events("melee")] == [(1, True)]
    assert battle["a2"].shots == ()
    wait_until(battle.pick("a2").do("reveal"), 2, "melee")
    battle.hold()  # their Character refuses our duel
    assert offered(battle, "strike") == {"a1", "a2"}


@pytest.mark.proves("character-deployment")
def test_a_character_must_be_deployed_in_a_like_squad_and_both_count_as_one_unit():
    ours = [hero(4, 4, now=WAITING), unit(10, 4, now=WAITING), unit(16, 4, now=WAITING)]
    ours += [unit(22, 4, category="rider", now=WAITING), unit(28, 4, base=(32, 32), now=WAITING)]
    battle = Battle(ours, unit(now=WAITING), "muster", turn=None, round=-1)
    assert set(battle.options) == {"unit:a2", "unit:a3"}
    battle.pick("a3").roll(6).roll(1)
    assert offered(battle, "place") == {"a2", "a3", "a4", "a5"}
    battle.do("place:a3", pose=Pose(24, 42, 270))
    assert (battle["a1"].where, battle["a1"].at) == ("table", (24, 42))


@pytest.mark.proves("character-deployment")
@pytest.mark.parametrize(
    ("like", "joined"),
    [
        ({"base": (20, 20)}, 2),
        ({}, 2),
        ({"base": (32, 32)}, 1),
        ({"category": "monster"}, 2),
        ({"category": "vehicle"}, 0),
    ],
)
def test_characters_that_no_squad_can_take_are_deployed_as_individual_models(like, joined):
    ours = [unit(now=WAITING, **like), *(hero(x, 4, now=WAITING, **like) for x in (4, 8, 12))]
    battle = Battle(ours, unit(44, 4, now=WAITING), "muster", turn=None, round=-1).roll(6).roll(1)
    assert len(offered(battle, "place")) == 4 - joined


def in_reserve(squad=(), character=()):
    reserve = {"where": "reserve"}
    ours = [unit(rules=dict.fromkeys(squad, 1), now=reserve), hero(joins="a1", skills=character, now=reserve)]
    return Battle([*ours, unit(4, 44)], FAR, "tactical", round=2).pick("a1")


@pytest.mark.proves("delayed-characters", "ambushers")
@pytest.mark.parametrize(("character", "anywhere"), [((), False), (("ambushers",), True)])
def test_a_character_arrives_outside_its_zone_only_if_it_has_its_squads_rule(character, anywhere):
    battle = in_reserve(["ambushers"], character).do("arrive:1").roll(3)
    assert battle.allows("place:a1", pose=Pose(24, 42))
    assert battle.allows("place:a1", pose=Pose(24, 24)) == anywhere
    assert not battle.allows("place:a1", pose=Pose(44, 16.9))


@pytest.mark.proves("delayed-characters")
@pytest.mark.parametrize(("face", "acts"), [(2, False), (3, True)])
def test_a_character_shares_its_squads_arrival_roll(face, acts):
    battle = in_reserve(character=["killing-calm"]).do("arrive:1").roll(face)
    battle.do("place:a1", pose=Pose(24, 42))
    assert (battle["a2"].where, "unit:a2" in battle.options) == ("table", acts)


def redeployed(*skills):
    ours = [unit(), hero(joins="a1", skills=skills), hero(30, 24, skills=["feigned-flight"])]
    return use(Battle(ours, FAR, "tactical"), "a3", "feigned-flight", "a1").roll(3)


@pytest.mark.proves("delayed-characters")
def test_a_character_may_stay_where_its_redeployed_squad_stood():
    battle = redeployed().hold().roll(3).do("place:a1", pose=Pose(10, 10))
    assert (battle["a1"].at, battle["a2"].squad, battle["a2"].where) == ((10, 10), None, "table")
    assert distance(battle["a2"].at, (24, 24)) < 1


@pytest.mark.proves("delayed-characters")
@pytest.mark.parametrize(("skills", "anywhere"), [((), False), (("feigned-flight",), True)])
def test_a_character_follows_a_redeployed_squad_with_the_same_rule_or_into_its_zone(skills, anywhere):
    battle = redeployed(*skills).do("follow").roll(3)
    assert battle.allows("place:a1", pose=Pose(10, 10)) == anywhere
    assert battle.do("place:a1", pose=Pose(10, 42))["a2"].at == (10, 42)


def screened(closer, **squad):
    """Our squad has theirs 4″ away, and their Character `closer` than that."""
    away = 2 + 4 - closer + SMALL / 2
    return [hero(24 + 0.8 * away, 32 - 0.6 * away), unit(24, 24, **squad)]


@pytest.mark.proves("indistinguishable")
@pytest.mark.parametrize(
    ("closer", "category", "refusal"),
    [(0.9, "infantry", "indistinguishable"), (1, "infantry", None), (-1, "rider", None)],
)
def test_a_character_cannot_be_targeted_unless_an_inch_closer_than_others_of_its_category(
    closer, category, refusal
):
    ours, theirs = unit(24, 32, weapons=(BOWS,)), screened(closer, category=category)
    for phase, option in (("shooting", "shoot:1:b1"), ("movement", "charge:b1")):
        battle = Battle(ours, theirs, phase).pick("a1")
        assert (barred(battle).get(option), option in battle.options) == (refusal, not refusal)


@pytest.mark.proves("indistinguishable")
@pytest.mark.parametrize(("closer", "targets"), [(0, {"b2"}), (2.6, {"b1", "b2"})])
def test_a_hostile_skill_cannot_tell_a_character_from_its_troops_either(closer, targets):
    battle = Battle(unit(24, 32, rules={"dread-howl": 1}), screened(closer), "tactical")
    assert offered(battle.pick("a1"), "skill") == targets


@pytest.mark.proves("indistinguishable")
@pytest.mark.parametrize(("other", "targets"), [(unit, {"b2", "b3"}), (hero, {"b1", "b2", "b3"})])
def test_before_deployment_a_character_is_a_target_only_if_there_is_no_other(other, targets):
    curse = {"curse": {"modifies": "move", "by": -1, "duration": "anticipatory", "target": "enemy"}}
    theirs = [hero(4, 4), other(10, 4, category="rider"), other(16, 4)]
    battle = Battle(hero(skills=["curse"]), theirs, "anticipation", declared=curse)
    assert offered(battle.pick("a1"), "skill") == targets


@pytest.mark.proves("dragon-slayer")
@pytest.mark.parametrize(("keywords", "rolls"), [((), 1), (("character",), 2)])
def test_any_character_causes_one_more_critical_damage_roll_on_a_model_of_twelve_wounds(keywords, rolls):
    ours = hero(24, 25.5, keywords=keywords, weapons=sword(3))
    battle = Battle(ours, unit(models=1, wounds=12, weapons=()), "melee").roll(4, 4, 4)
    assert (battle.asking, battle.dice) == ((0, "critical-damage"), rolls)
