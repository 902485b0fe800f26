"""What `quick` does in positions where a good player would not hesitate."""

from random import Random

import pytest

import wartable
from tests.games.damocles.arrange import BOWS, NORTH, SOUTH, Battle, arms, site, unit
from tests.games.damocles.heroes import leader
from wartable.games.damocles.ground import in_rear


def advice(battle):
    return battle.match.view().suggest(Random(0))


def follow(battle):
    answer = advice(battle).answer
    battle.match.apply(answer)
    return answer


def test_it_charges_the_enemy_that_it_can_beat():
    weak, strong = unit(20, 16, weapons=arms(2)), unit(28, 16, weapons=arms(24), dodge=7, toughness=7)
    battle = Battle(unit(weapons=arms(8)), [weak, strong]).pick("a1")
    assert {"charge:b1", "charge:b2"} <= set(battle.options)
    assert advice(battle).answer.option == "charge:b1"


def test_it_does_not_charge_what_would_destroy_it():
    battle = Battle(unit(weapons=arms(2)), unit(24, 16, weapons=arms(24), dodge=7, toughness=7)).pick("a1")
    assert "charge:b1" in battle.options
    assert advice(battle).answer.option != "charge:b1"


def test_of_two_like_enemies_it_charges_the_one_whose_back_is_turned():
    battle = Battle(unit(), [unit(20, 16, SOUTH), unit(28, 16, NORTH)]).pick("a1")
    assert advice(battle).answer.option == "charge:b2"


def test_it_turns_to_keep_an_enemy_out_of_its_rear():
    battle = Battle(unit(24, 24, NORTH), unit(24, 35, NORTH, weapons=arms(12))).pick("a1")
    assert in_rear(battle.play, battle["a1"], battle["b1"].at)
    follow(battle)
    assert not in_rear(battle.play, battle["a1"], battle["b1"].at)


def test_a_fast_unit_keeps_in_step_with_the_line():
    def advance(friends):
        battle = Battle([unit(24, 44, move=10), *friends], unit(24, 3, move=3)).pick("a1")
        follow(battle)
        return 44 - battle["a1"].at[1]

    assert advance([]) == pytest.approx(10)
    assert 0 < advance([unit(14, 44, move=3), unit(34, 44, move=3)]) <= 6


def test_it_shoots_at_the_softer_of_two_targets():
    hard, soft = unit(20, 14, dodge=12, toughness=12), unit(29, 14, dodge=2, toughness=2)
    battle = Battle(unit(weapons=(BOWS,), bravery=12), [hard, soft], "shooting").pick("a1")
    assert advice(battle).answer.option == "shoot:1:b2"


def test_skirmishers_run_from_a_charge_that_would_break_them():
    skirmishers = unit(24, 16, keywords=("skirmisher",), weapons=arms(1), move=8)
    battle = Battle(unit(weapons=arms(16)), skirmishers, asks=True).pick("a1").do("charge:b1")
    assert advice(battle).answer.option == "run"


def test_it_storms_a_position_that_is_weakly_held():
    defender = unit(inside="t1", weapons=arms(1), dodge=2, toughness=2)
    battle = Battle(unit(24, 31, weapons=arms(16)), defender, sites=[site("basic-cover")]).pick("a1")
    assert "storms" in advice(battle).reason


def test_a_lone_character_takes_shelter_in_a_squad():
    battle = Battle([leader(24, 36), unit(26.5, 37.5)], unit(24, 4)).pick("a1")
    assert advice(battle).answer.option == "join:a2"


def test_it_uses_a_skill_that_helps_in_a_melee():
    ours = [unit(24, 24), leader(joins="a1", skills=["war-cry"])]
    battle = Battle(ours, unit(24, 19.5), "tactical")
    chosen = [follow(battle).option for _ in range(2)]
    assert chosen == ["unit:a2", "skill:war-cry:a1"]


@pytest.mark.parametrize(
    ("scenario", "army", "seat", "rule"),
    [("a8", "saltwind-small", 1, "profanation"), ("c2", "cairn-small", 0, "convoy")],
)
def test_it_plays_for_the_scenarios_own_goal(scenario, army, seat, rule):
    def outcome(seed):
        match = wartable.new_match("damocles", (army, army), scenario, seed)
        bots = [wartable.bot("quick" if side == seat else "random", 1) for side in (0, 1)]
        while not match.over:
            match.apply(bots[match.decision.seat].answer(match.view()))
        return match.winner, match.outcome.rule

    # It may wipe the enemy out on the way.
    assert any(outcome(seed) == (seat, rule) for seed in range(4))
