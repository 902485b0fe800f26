"""Redeployed, summoned and returning units, and what they count for."""

import pytest

from tests.games.damocles.arrange import BOWS, SQUAD, Battle, unit
from tests.games.damocles.heroes import SMALL, hero, offered, sword, use, wait_until
from wartable import Pose
from wartable.games.damocles.state import Goal
from wartable.games.damocles.victory.objectives import scores

LOSSES = ("destruction", "they-have-fallen", "disorganization", "cut-the-head", "priority-target")
RAISE = {"raise": {"modifies": "redeployment", "duration": "round", "target": "fallen-character"}}


def their_vp(battle):
    """For the objectives that our losses give."""
    wanted = (*LOSSES, "symbolic-victory", "instill-fear")
    return {
        label.rule: label.count for label in scores(battle.play, 1) if label.count and label.rule in wanted
    }


def fallen(victim, *skills):
    """Our dearest unit, a1, has been cut down in melee. It is now our Tactical phase."""
    goals = (Goal(1, "priority-target", 1, "a1"), Goal(1, "symbolic-victory", 1))
    ours = [victim, hero(4, 44, skills=skills, points=40)]
    battle = Battle(
        ours, unit(24, 21.2 if victim[0].profile.is_character else 19.5), "melee", goals=goals, declared=RAISE
    )
    return wait_until(battle.roll(6, 6, 6, 6), 2, "tactical")


@pytest.mark.proves("redeployed-units", "second-muster")
def test_a_redeployed_squad_counts_only_for_they_have_fallen_and_symbolic_victory():
    battle = fallen(unit(has=1, weapons=(), points=60), "second-muster")
    kept = {"they-have-fallen": 1, "symbolic-victory": 1}
    assert their_vp(battle) == {"destruction": 6, "priority-target": 1, **kept}
    use(battle, "a2", "second-muster", "a1").roll(5).roll(3)
    assert not battle.allows("place:a1", pose=Pose(24, 30))
    battle.do("place:a1", pose=Pose(24, 42))
    assert (battle["a1"].wounds, their_vp(battle)) == (24, kept)


@pytest.mark.proves("redeployed-units")
def test_a_redeployed_character_no_longer_counts_for_disorganization_or_cut_the_head():
    battle = fallen(hero(has=1, weapons=(), points=60), "raise")
    assert set(their_vp(battle)) == set(LOSSES)
    use(battle, "a2", "raise", "a1").roll(3).do("place:a1", pose=Pose(24, 42))
    assert their_vp(battle) == {"they-have-fallen": 1}


@pytest.mark.proves("redeployed-units", "second-muster")
def test_a_squad_that_is_destroyed_twice_gives_two_banners():
    battle = fallen(unit(wounds=1, weapons=(), points=60), "second-muster")
    use(battle, "a2", "second-muster", "a1").roll(5).roll(3).do("place:a1", pose=Pose(24, 38.1, 270))
    wait_until(battle, 2, "movement").hold().pick("b1").do("move", (24, 25.5))
    wait_until(battle, 3, "movement").hold().pick("b1").do("move", (24, 31))
    wait_until(battle, 4, "movement").hold().pick("b1").do("charge:a1")
    wait_until(battle, 4, "melee").roll(6, 6, 6, 6)
    assert battle.state.banners == (0, 2)
    assert wait_until(battle, 5, "movement").events("second-muster")[1:] == []


@pytest.mark.proves("redeployed-units", "feigned-flight")
def test_a_squad_that_is_redeployed_from_the_table_was_never_lost():
    ours = [unit(has=20), hero(30, 24, skills=["feigned-flight"]), unit(24, 30)]
    battle = Battle(ours, [unit(24, 34.5), unit(10, 4)], "tactical").pick("a2")
    assert offered(battle, "skill") == {"a1"}, "the other is engaged"
    battle.do("skill:feigned-flight:a1").roll(3).roll(3)
    assert not battle.allows("place:a1", pose=Pose(10, 16.9))
    assert (battle.do("place:a1", pose=Pose(10, 17.1))["a1"].wounds, their_vp(battle)) == (20, {})


def summoned(arrival=3):
    witch = hero(24, 30, skills=["call-the-fen"], summons=SQUAD, weapons=())
    battle = Battle(
        witch,
        unit(24, 14, weapons=(BOWS, *sword(6))),
        "tactical",
        goals=(Goal(1, "symbolic-victory", 1), Goal(1, "instill-fear", 1)),
    )
    return use(battle, "a1", "call-the-fen").roll(5).roll(arrival)


@pytest.mark.proves("summoned-units", "call-the-fen")
def test_a_summoned_unit_is_a_new_one_placed_within_the_skills_range():
    battle, furthest = summoned(), 30 - SMALL / 2 - 6 - 2
    assert not battle.allows("place:u1", pose=Pose(24, furthest - 0.1))
    battle.do("place:u1", pose=Pose(24, furthest + 0.01))
    assert (battle["u1"].wounds, battle.match.game.faults(battle.play)) == (24, [])
    assert wait_until(battle, 2, "movement").state.held == (False, False)
    assert len(battle.events("call-the-fen")) == 1


@pytest.mark.proves("summoned-units")
def test_a_summoned_unit_that_fails_to_arrive_is_a_reserve():
    battle = wait_until(summoned(arrival=1), 2, "tactical")
    assert offered(battle.pick("u1"), "arrive") == {"1"}


@pytest.mark.proves("summoned-units")
@pytest.mark.parametrize(("hits", "fate"), [(24, "destroyed"), (18, "fled")])
def test_destroying_a_summoned_unit_counts_for_no_objective(hits, fate):
    battle = summoned().do("place:u1", pose=Pose(24, 22, 270))
    wait_until(battle, 1, "movement").hold().pick("b1").do("charge:u1")
    wait_until(battle, 1, "melee").roll(1, 1, 1, 1).roll(*[6] * hits, *[1] * (24 - hits))
    if fate == "fled":
        battle.roll(6, 6, 6)
    assert (battle["u1"].where, their_vp(battle)) == (fate, {})


def struck_down():
    ours = [unit(wounds=1, weapons=(), rules={"undying": 4}, points=60), unit(4, 44, points=40)]
    return Battle(ours, unit(24, 19.5), "melee").roll(6, 6, 6, 6)


@pytest.mark.proves("returning-units", "undying")
def test_a_unit_that_returns_at_once_is_no_loss_until_it_is_removed_for_good():
    battle = struck_down().roll(4)
    assert (battle["a1"].at, battle["a1"].wounds, their_vp(battle), battle.state.banners) == (
        (24, 24),
        2,
        {},
        (0, 0),
    )
    wait_until(battle, 2, "melee").roll(6, 6, 6, 6)
    assert their_vp(battle) == {"destruction": 6, "they-have-fallen": 1}


@pytest.mark.proves("undying")
def test_an_undying_unit_that_fails_its_roll_is_removed():
    assert struck_down().roll(3)["a1"].where == "destroyed"
