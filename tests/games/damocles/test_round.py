"""Initiative, the phases, holding, reactions and reactivation."""

import pytest

from tests.games.damocles.arrange import BOWS, HERO, POST, SWORDS, Battle, arms, unit

PHASES = ["tactical", "movement", "shooting", "melee", "consolidation"]


def archers(x, y, **more):
    return unit(x, y, weapons=(BOWS,), **more)


def firefight(phase="shooting", **fields):
    return Battle([archers(24, 24), archers(32, 24)], [archers(24, 16), archers(32, 16)], phase, **fields)


@pytest.mark.proves("initiative")
@pytest.mark.parametrize(("ending", "first"), [(0, 1), (5, 1), (6, 0)])
def test_the_side_without_the_dearest_unit_goes_first_until_from_round_7_the_one_with_fewer_vp(ending, first):
    theirs = [unit(8, 8, points=140), unit(24, 8, points=140)]
    battle = Battle(unit(24, 40, points=150), theirs, "initiative", round=ending, vp=(1, 2))
    assert (battle.state.first, battle.asking) == (first, (first, "move"))


@pytest.mark.proves("initiative")
def test_a_tie_for_the_initiative_is_rolled_off_again_each_round():
    battle = Battle(unit(24, 40), unit(24, 8), "initiative").roll(2).roll(5)
    assert battle.asking == (1, "move")
    assert battle.hold().hold().roll(5).roll(2).asking == (0, "move")


@pytest.mark.proves("round")
def test_the_phases_come_in_order_and_the_first_player_opens_each():
    ours = [archers(8, 40, groups=2), unit(36, 24), unit(44, 36, weapons=arms(4, rank=1))]
    theirs = [archers(8, 28, groups=2), unit(36, 20), unit(44, 32, has=1)]
    battle, opened = Battle(ours, theirs, "tactical", asks=True, first=1, turn=1), {}
    while battle.state.round == 1:
        opened.setdefault(battle.state.phase, battle.asking[0])
        options = battle.options
        battle.hit(1) if "dice" in options else battle.do(
            "pass" if "pass" in options else next(iter(options))
        )
    assert list(opened.items())[:5] == list(zip(PHASES, [1, 1, 1, 1, 0], strict=True))


@pytest.mark.proves("round")
def test_round_0_has_shooting_and_no_movement():
    battle = firefight("tactical", round=0)
    assert battle.state.phase == "shooting"
    assert battle.hold().hold().state.round == 1


@pytest.mark.proves("round")
def test_the_players_activate_one_unit_each_in_turn_and_no_unit_twice():
    battle = firefight("movement").pick("a1").do("move", (24, 26))
    assert battle.asking[0] == 1
    assert set(battle.pick("b2").do("stay").options) == {"unit:a2", "pass"}


@pytest.mark.proves("tactical-phase")
def test_a_pass_in_the_tactical_phase_is_final_and_the_opponent_activates_all_that_it_likes():
    battle = Battle(unit(24, 40, groups=2), [unit(8, 8, groups=2), unit(24, 8, groups=2)], "tactical").hold()
    battle.pick("b2").do("formation:column").pick("b1").do("formation:square")
    assert battle.state.phase == "movement"


@pytest.mark.proves("hold")
@pytest.mark.parametrize("picked", [False, True])
def test_holding_with_one_unit_ends_that_players_phase(picked):
    battle = firefight("movement")
    (battle.pick("a1") if picked else battle).hold().pick("b1").do("stay").pick("b2").do("stay")
    assert battle.state.phase == "shooting"


@pytest.mark.proves("hold", "reaction")
@pytest.mark.parametrize(("action", "reacts"), [("pass", True), ("stay", False)])
def test_a_unit_can_react_only_if_it_has_done_nothing_but_hold_this_round(action, reacts):
    battle = firefight("movement", held=(True, False)).pick("b1").do(action).skip_to(1, "shooting")
    assert (battle.shoot("a1", "b1").asking == (1, "exchange-of-fire")) == reacts


@pytest.mark.proves("reaction")
def test_after_a_reaction_the_active_player_goes_again_and_the_reacting_unit_is_spent():
    battle = firefight().shoot("a1", "b1").do("shoot:1:a1").roll(6).miss().miss()
    assert battle.asking == (0, "shooting")
    assert set(battle.hold().options) == {"unit:b2", "pass"}


@pytest.mark.proves("reaction")
def test_a_unit_that_fails_its_control_roll_does_not_react():
    battle = (
        Battle(archers(24, 24), archers(24, 16, control=4), "shooting").shoot("a1", "b1").do("shoot:1:a1")
    )
    assert battle.roll(4).miss().asking == (1, "shooting")


@pytest.mark.proves("reaction")
@pytest.mark.parametrize("theirs", [unit(24, 16), archers(24, 16, facing=270)])
def test_a_unit_that_could_not_shoot_back_has_no_reaction_to_a_shot(theirs):
    assert Battle(archers(24, 24), theirs, "shooting").shoot("a1", "b1").asking == (0, "attack-roll")


@pytest.mark.proves("exchange-of-fire")
def test_a_squad_shot_at_by_a_character_shoots_back_at_the_characters_squad():
    ours = [unit(), unit(like=HERO, joins="a1", weapons=(SWORDS, BOWS))]
    battle = Battle(ours, archers(24, 16), "shooting").pick("a2").do("shoot:2:b1")
    assert set(battle.options) == {"shoot:1:a1", "pass"}


@pytest.mark.proves("reactivation")
def test_no_unit_is_activated_more_than_twice_in_a_phase_and_the_second_time_it_is_not_fresh():
    declared = {
        "rapid": {"modifies": "extra-shots", "by": 5},
        "cool": {"modifies": "attack", "when": ("fresh",)},
    }
    ours = archers(24, 24, rules={"rapid": 1, "cool": 1})
    battle = Battle(ours, unit(24, 16, like=POST), "shooting", declared=declared)
    assert [battle.shoot("a1", "b1").miss().needed() for _ in range(2)] == ["3+", "4+"]
    assert (battle.state.round, len(battle.events("reactivation"))) == (2, 1)


@pytest.mark.parametrize(
    ("phase", "ours", "rule"),
    [
        ("movement", unit(groups=2, now={"formation": "square"}), "square"),
        ("movement", unit(now={"idle": True}), "arrival-roll"),
        ("shooting", archers(24, 24, category="artillery", models=1, now={"moved": True}), "artillery"),
        ("shooting", archers(24, 24, now={"shots": ("Bows",) * 9}), "munitions"),
        ("shooting", archers(24, 24, facing=90), "arcs"),
    ],
)
def test_picking_a_unit_that_cannot_act_names_the_rule_that_stops_it(phase, ours, rule):
    assert Battle([ours, archers(32, 24)], unit(24, 14), phase).refusal("unit:a1") == rule
