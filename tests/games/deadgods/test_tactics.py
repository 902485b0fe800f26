"""What `quick` does, and the reasons that it gives."""

from random import Random

import numpy as np
import pytest

import wartable
from tests.games.deadgods.arrange import Table, duel, model, wall
from wartable.engine.play import BasePlay
from wartable.games.deadgods.checks import fighter_of
from wartable.games.deadgods.content import PROFILES
from wartable.games.deadgods.tactics.attrition import fight
from wartable.games.deadgods.tactics.form import attack_table, form_of


def suggestion(table):
    return table.match.view().suggest(Random(0))


def option(table):
    return suggestion(table).answer.option


def play_out(match):
    bot = wartable.bot("quick", seed=1)
    while not match.over:
        match.apply(bot.answer(match.view()))
    return match


def knights(count, y=2):
    return [model("Knight", 10 + 2 * n, y) for n in range(count)]


def test_takes_the_winning_relic_off():
    table = Table(model("Peasant", 18, 34, carrying=True), model("Peasant", 20, 34), scored=(2, 0)).activate()
    assert "wins the game" in suggestion(table).reason
    table.match.apply(suggestion(table).answer)
    assert table.match.winner == 0


def test_the_carrier_that_can_win_goes_first():
    ours = [model("Knight", 18, 10), model("Peasant", 18, 34, carrying=True, wounds=1)]
    assert option(Table(ours, model("Peasant", 20, 10), scored=(2, 0))) == "activate:a2"


def test_takes_a_relic_off_when_the_fight_is_won_without_the_carrier():
    ours = [model("Knight", 18, 34, carrying=True), *knights(3, y=18)]
    assert option(Table(ours, model("Peasant", 10, 14)).activate()) == "carry-off"


def test_a_carrier_that_can_leave_at_once_does_not_fear_the_enemies_round_it():
    ours = [model("Peasant", 18, 34, carrying=True, wounds=1), *knights(3, y=18)]
    assert option(Table(ours, knights(3, y=31)).activate()) == "carry-off"


def test_spends_momentum_to_reach_the_edge():
    table = Table(model("Knight", 18, 30, carrying=True), scored=(2, 0)).activate(dice=(1, 6))
    assert option(table) == "carry-off+momentum"


def test_does_not_leave_with_its_last_model_to_lose():
    table = Table(model("Knight", 18, 34, carrying=True), knights(3)).activate()
    assert "carry-off" in table.options
    assert option(table) == "drop"


def test_leaves_with_its_last_model_when_too_few_enemies_are_left():
    table = Table(model("Knight", 18, 34, carrying=True), knights(2)).activate()
    assert option(table) == "carry-off"


def test_fetches_a_relic_when_winning_the_fight_would_lose_the_game():
    ours = [model("Knight", 18, 25), model("Knight", 30, 8)]
    table = Table(ours, relics=[(18, 26)], scored=(0, 1)).activate()
    assert option(table) == "claim:relic-1"


def test_reaches_a_relic_that_an_enemy_stands_on():
    ours = [model("Knight", 18, 31), model("Knight", 30, 8)]
    table = Table(ours, model("Peasant", 18, 27), relics=[(18, 27)], scored=(0, 1)).activate()
    table.match.apply(suggestion(table).answer)
    assert option(table) == "claim:relic-1"


def test_fights_on_when_it_is_winning_the_fight():
    table = Table(knights(4, y=18), model("Peasant", 10, 14), relics=[(10, 19)]).activate(dice=(1, 6))
    assert option(table) == "charge:b1"


@pytest.mark.parametrize("carrier", ["b1", "b2"])
def test_prefers_a_carrier(carrier):
    theirs = [model("Peasant", x, 18, carrying=id == carrier) for id, x in (("b1", 14), ("b2", 22))]
    table = Table(model("Champion"), theirs).activate()
    assert option(table) == f"charge:{carrier}"
    assert "carries a relic" in suggestion(table).reason


def test_shoots_before_a_charge_ends_the_activation():
    assert option(duel("Assassin")).startswith(("focused-shot", "full-fire"))


def test_moves_to_charge_with_its_second_action():
    table = duel(model("Ghost Warrior", momentum=0), gap=9)
    assert "can charge Peasant" in suggestion(table).reason
    table.match.apply(suggestion(table).answer)
    assert option(table) == "charge:b1"


def test_goes_round_a_wall_too_high_for_one_move():
    ours, theirs = model("Golem", 17.4, 18, momentum=0), model("Peasant", 33, 18)
    table = Table(ours, theirs, terrain=[wall(18, 2.5)], round=20).activate()
    assert abs(suggestion(table).answer.path[-1][1] - 18) > 3


def test_the_leader_waits_for_friends_in_its_aura():
    table = Table([model("Knight", leader=True), model("Peasant", 20, 18)])
    assert option(table) == "activate:a2"


def test_rerolls_to_keep_a_wounded_model():
    table = Table(model("Knight", wounds=1)).activate(dice=(6, 6), keep=False)
    assert option(table).startswith("reroll")


def test_a_fight_ends_with_one_side_left():
    side = np.array([(2.0, 1.0), (1.0, 1.0)])
    assert [chances.sum() for chances in fight(side, side)] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("stat", ["move", "activation", "battle", "defence"])
def test_finishes_a_game_with_a_stat_of_zero(stat):
    house = {"round_limit": 6, "profiles": {name: {stat: 0} for name in ("Knight", "Ghost Warrior")}}
    assert play_out(wartable.new_match("deadgods", scenario="small", seed=1, house_rules=house)).over


def test_plays_the_same_game_with_caches_off(monkeypatch):
    cached = list(play_out(wartable.new_match("deadgods", scenario="small", seed=2)).inputs())
    monkeypatch.setattr(BasePlay, "caching", False)
    assert list(play_out(wartable.new_match("deadgods", scenario="small", seed=2)).inputs()) == cached


def test_no_attack_gains_from_terrain_in_the_way():
    """Weighing places relies on this to pass over a target without finding its sight."""
    forms = [form_of(fighter_of(profile, profile.rules)) for profile in PROFILES.values()]
    for attacker in forms:
        for target in forms:
            table = attack_table(attacker, target, 6.0)
            assert (table <= table[:, 1:2]).all()
