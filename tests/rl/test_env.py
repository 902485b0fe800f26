import json
import re
import sys
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import wartable
from tests.playing import position
from wartable.cli import main
from wartable.engine.game import game_ids, load_game
from wartable.rl import mapping

PAGE = (Path(__file__).parents[2] / "docs" / "bot-authors.md").read_text(encoding="utf-8")
BOT, LOOP = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def started(game="deadgods", steps=0, **options):
    """After that many of `quick`'s answers."""
    env = wartable.env(game, **options)
    env.reset(seed=1)
    for _ in range(steps):
        env.step(env.infos[env.agent_selection]["quick"])
    return env


def play_until(env, holds):
    while not holds(env.match):
        env.step(env.infos[env.agent_selection]["quick"])


# PettingZoo gives this advice to every masked environment but its own.
@pytest.mark.filterwarnings(
    "ignore:Observation space for each agent", "ignore:Action mask numpy array is all"
)
@pytest.mark.parametrize("game", game_ids())
def test_pettingzoo_accepts_every_game(game):
    api_test(wartable.env(game), num_cycles=40)
    seed_test(lambda: wartable.env(game), num_cycles=15)


@pytest.mark.filterwarnings(
    "ignore:Observation space for each agent", "ignore:Action mask numpy array is all"
)
def test_pettingzoo_accepts_the_end_of_a_game():
    env = wartable.env("deadgods", house_rules={"round_limit": 1})
    api_test(env, num_cycles=200)


def test_the_documented_loop_ends_with_a_reward_each_way(capsys):
    names = {}
    exec(LOOP, names)
    rewards = dict(line.split() for line in capsys.readouterr().out.splitlines())
    winner = names["env"].match.winner
    assert rewards == {f"player_{winner}": "1.0", f"player_{1 - winner}": "-1.0"}


def test_the_documented_bot_runs_by_the_documented_command_and_beats_random(tmp_path, monkeypatch, capsys):
    (tmp_path / "hunter.py").write_text(BOT, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "argv", [*re.search(r"```sh\n(.*)\n", PAGE)[1].split(), "--json"])
    with pytest.raises(SystemExit) as stopped:
        main()
    result = json.loads(capsys.readouterr().out)
    assert (stopped.value.code or 0, result["errors"]) == (0, 0)
    assert result["wins"][0] >= 8


def test_a_seed_gives_the_match_of_that_seed_and_settles_later_ones():
    first, second = started(), started()
    assert position(first.match) == position(wartable.new_match("deadgods", seed=1))
    first.reset()
    second.reset()
    assert first.match.scene() == second.match.scene() != started().match.scene()


def test_the_mask_covers_the_candidates_of_the_seat_asked_and_no_other():
    env = started(steps=30)
    asked = env.agent_selection
    (other,) = set(env.agents) - {asked}
    assert set(env.candidates) == set(env.match.view().candidates())
    assert np.flatnonzero(env.observe(asked)["action_mask"]).tolist() == list(range(len(env.candidates)))
    waiting = env.observe(other)
    assert not waiting["action_mask"].any() and not waiting["observation"]["candidates"].any()
    assert not waiting["observation"]["decision"][3:].any()


def test_quicks_answer_has_no_fixed_number_and_is_never_left_out():
    env, numbers = started(steps=14, max_candidates=3), set()
    for _ in range(20):
        info, found = env.infos[env.agent_selection], env.match.view().candidates()
        assert env.candidates[info["quick"]] == found[0]
        assert info["left_out"] == max(len(found) - 3, 0)
        numbers.add(info["quick"])
        env.step(info["quick"])
    assert len(numbers) > 1


def test_a_model_is_in_the_documented_columns_from_both_sides():
    env = started(steps=14)
    knight = next(piece for piece in env.match.scene().pieces if piece.id == "a1")
    own, enemy = (env.observe(agent)["observation"] for agent in env.agents)
    row = own["units"][0]
    assert row[:12] == pytest.approx([1, 1, knight.x, knight.y, knight.z, 0.5, 0, 0, 1, 1, 0, 0])
    assert row[12:20].tolist() == [5, 6, 5, 3, 4, 1, 0, 0]
    assert row[20 + crc32(b"leader") % 32] >= 1
    assert enemy["units"][64].tolist() == row.tolist()
    cell = (int(knight.y / 36 * 32), int(knight.x / 36 * 32))
    assert own["map"][mapping.OWN_MODELS][cell] == enemy["map"][mapping.ENEMY_MODELS][cell] >= 1
    assert own["map"][mapping.MARKERS].sum() == 5
    tallest = max(part.height for feature in env.match.scene().terrain for part in feature.parts)
    assert own["map"][mapping.HEIGHT].max() == tallest
    assert own["tracks"].tolist() == [[0, 0, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0]]


def test_an_attack_is_in_the_documented_columns():
    env = started()
    play_until(env, lambda match: any(option.target and option.chance for option in match.decision.options))
    option = next(option for option in env.match.decision.options if option.target and option.chance)
    seen = env.observe(env.agent_selection)["observation"]
    rule, unit, target, chance = seen["candidates"][[a.option for a in env.candidates].index(option.id), :4]
    assert (env.rules[int(rule) - 1], chance) == (option.rule, pytest.approx(option.chance))
    places = {piece.id: (piece.x, piece.y) for piece in env.match.scene().pieces}
    assert seen["units"][int(unit), 2:4] == pytest.approx(places[option.piece])
    assert seen["units"][int(target), 2:4] == pytest.approx(places[option.target])
    assert unit == seen["decision"][5] < 64 <= target


@pytest.mark.parametrize("game", game_ids())
def test_every_model_on_the_table_is_in_a_row_and_on_the_map(game):
    env = started(game)
    play_until(env, lambda match: len(match.scene().pieces) > 5)
    models = sum(len(piece.figures) or 1 for piece in env.match.scene().pieces)
    seen = env.observe("player_0")["observation"]
    assert seen["units"][:, 8].sum() == seen["map"][mapping.OWN_MODELS :].sum() == models
    assert len(env.rules) == len(list(load_game(game).rules))


@pytest.mark.parametrize("action", [None, -1, 127, 0.5, "0", [0], True])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = started()
    before = position(env.match)
    with pytest.raises(wartable.IllegalAnswer, match="whole number from 0 to"):
        env.step(action)
    assert position(env.match) == before


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: wartable.env("chess"), "chess"),
        (lambda: wartable.env("deadgods", ("ashen-hand", "nobody")), "nobody"),
        (lambda: wartable.env("deadgods", max_candidates=0), "max_candidates"),
        (lambda: wartable.env("deadgods", render_mode="human"), "render_mode"),
        (lambda: wartable.env("deadgods").step(0), "reset"),
        (lambda: started(max_units=2).last(), "larger max_units"),
    ],
)
def test_misuse_names_its_cause(misuse, cause):
    with pytest.raises(wartable.InputError, match=cause):
        misuse()


def test_rendering_lists_the_actions():
    env = started(render_mode="ansi")
    lines = env.render().splitlines()
    assert lines[0] == f"{env.agent_selection}: {env.match.decision.prompt}"
    assert [int(line.split()[0]) for line in lines[1:]] == list(range(len(env.candidates)))


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"pip install '\.\[rl\]'"):
        wartable.env("deadgods")
