import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from wartable.cli import main

ARMY = """
game = "deadgods"
name = "[bold]Hand[/bold]"
units = [{ profile = "Knight", leader = true }, { profile = "Peasant", count = 3 }]
"""
SIMULATE = ("simulate", "deadgods", "ashen-hand", "iron-tithe", "--scenario=small")


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in a scratch folder, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).write_text(text)
        monkeypatch.setattr(sys, "argv", ["wartable", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return stopped.value.code, json.loads(out) if "--json" in arguments and out else out, err

    return run


def test_every_scenario_names_built_in_armies(run):
    armies = {army["id"]: army["points"] for army in run("armies", "deadgods", "--json")[1]}
    assert len(armies) >= 4
    assert all(
        armies[id] <= 30 for each in run("scenarios", "deadgods", "--json")[1] for id in each["armies"]
    )


def test_rules_are_searched_with_the_named_rule_first(run):
    first = run("rules", "deadgods", "holy", "shield", "--json")[1][0]
    assert (first["id"], first["status"], first["basis"]) == ("holy-shield", "enforced", "book")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("armies", "deadgods"), "ashen-hand"),
        (("scenarios", "deadgods"), "standard"),
        (("rules", "deadgods", "push"), "pushed back 1″"),
        (("check", "army.toml"), "[bold]Hand[/bold]: 18 points"),
        (("odds", "query.toml"), "33.33%"),
        ((*SIMULATE, "--games=1"), "The Iron Tithe"),
    ],
)
def test_commands_print_for_people(run, arguments, says):
    query = 'game = "deadgods"\nstat = 4\ndefence = 3'
    status, out, _ = run(*arguments, files={"army.toml": ARMY, "query.toml": query})
    assert status == 0
    assert says in out


def test_check_gives_a_row_for_each_model(run):
    _, result, _ = run("check", "army.toml", "--json", files={"army.toml": ARMY})
    assert [(u["name"], u["models"], u["points"], u["attached_to"]) for u in result["units"]] == [
        ("Knight", 1, 9, None),
        *[("Peasant", 1, 3, None)] * 3,
    ]
    assert [result[key] for key in ("game", "legal", "stated_points", "problems", "unread")] == [
        "deadgods",
        True,
        None,
        [],
        [],
    ]


def test_an_army_that_breaks_a_house_rule_is_a_negative_verdict(run):
    files = {"army.toml": ARMY, "house.toml": "points_limit = 15"}
    status, result, _ = run("check", "army.toml", "--house-rules=house.toml", "--json", files=files)
    assert (status, result["problems"]) == (
        1,
        ["It costs 18 points; the limit is 15. The house rules set it."],
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("armies", "deadgod"), 'Did you mean "deadgods"?'),
        (
            ("check", "typo.toml"),
            'typo.toml: units #1, profile: There is no profile "Knigt". Did you mean "Knight"?',
        ),
        (("check", "missing.toml"), "missing.toml: cannot be read"),
        (("odds", "typo.toml"), "There is no key"),
        (("replay", "typo.toml"), "is not a Wartable record"),
        ((*SIMULATE, "--games=0"), "from 1 to"),
        ((*SIMULATE, "--bots=quik"), 'Did you mean "quick"?'),
        ((*SIMULATE, "--bots=nowhere:Bot"), "cannot be loaded"),
    ],
)
def test_unusable_input_names_its_cause(run, arguments, cause):
    status, out, err = run(*arguments, "--json", files={"typo.toml": ARMY.replace("Knight", "Knigt")})
    assert (status, out) == (2, "")
    assert cause in err


def test_a_simulated_game_replays_and_verifies_until_it_is_tampered_with(run, tmp_path):
    status, result, _ = run(*SIMULATE, "--bots=quick,random", "--games=2", "--records=kept", "--json")
    assert (status, result["wins"], result["errors"]) == (0, [2, 0], 0)
    path = min((tmp_path / "kept").iterdir())
    status, replayed, _ = run("replay", str(path), "--verify", "--json")
    assert (status, replayed["over"], replayed["winner"], replayed["verified"]) == (0, True, 0, True)
    assert "Round 1" in run("replay", str(path))[1]

    data = json.loads(path.read_bytes())
    data["steps"][0]["inputs"][0]["dice"][0] = data["steps"][0]["inputs"][0]["dice"][0] % 6 + 1
    status, out, _ = run("replay", "bad.json", "--verify", files={"bad.json": json.dumps(data)})
    assert status == 1
    assert "does not verify: step 1" in out
    data["versions"]["rules"] = 0
    status, out, _ = run("replay", "old.json", "--verify", files={"old.json": json.dumps(data)})
    assert status == 0
    assert "only its structure" in out


def test_a_bot_in_the_current_folder_plays_and_its_failure_is_counted_with_the_seed(run):
    bot = "class Bot:\n def __init__(self, seed): pass\n def answer(self, view): return 1 / 0"
    status, result, err = run(
        *SIMULATE, "--bots=faulty:Bot,quick", "--games=1", "--json", files={"faulty.py": bot}
    )
    assert (status, result["errors"]) == (1, 1)
    assert f"seed {result['failures'][0]['seed']} failed: ZeroDivisionError" in err


def test_a_port_in_use_is_unusable_input(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve", f"--port={taken.getsockname()[1]}", "--data=data", "--no-browser")
    assert status == 2
    assert "Cannot listen" in err


def test_commands_that_measure_nothing_load_neither_numba_nor_the_server():
    command = [sys.executable, "-X", "importtime", "-m", "wartable", "check", "ashen-hand"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "wartable.games.deadgods" in imports
    assert "numba" not in imports
    assert "litestar" not in imports


@pytest.mark.parametrize(("words", "near"), [("momentun", "momentum"), ("holy sheild", "holy shield")])
def test_words_that_no_rule_holds_get_a_suggestion(run, words, near):
    assert f'Did you mean "{near}"?' in run("rules", "deadgods", *words.split())[1]
    assert run("rules", "deadgods", words, "--json")[1] == []


def test_the_flags_of_serve_work_without_the_command(run, monkeypatch):
    served = []
    monkeypatch.setattr("wartable.server.serving.serve", lambda *given: served.append(given[:5]))
    flags = ("--host=localhost", "--port=0", "--data=here", "--no-browser")
    assert (run(*flags)[0], run("serve", *flags)[0]) == (0, 0)
    assert served == [("localhost", 0, Path("here"), None, False)] * 2
    status, _, err = run("--port=0", "armies", "deadgods")
    assert (status, "go after serve" in err) == (2, True)


def test_a_bot_that_prints_leaves_the_json_whole_and_its_faulty_line_is_named(run):
    bot = "class Bot:\n def __init__(self, seed): print('hello')\n def answer(self, view): return {}['x']"
    _, result, err = run(
        *SIMULATE, "--bots=chatty:Bot,quick", "--games=1", "--json", files={"chatty.py": bot}
    )
    assert result["failures"][0]["error"] == "KeyError: 'x' (at line 3 of chatty.py)"
    assert err.startswith("hello")
    assert '"chatty:Bot"' in run(*SIMULATE, "--bots=./chatty.py:Bot")[2]


def test_a_record_with_a_third_seat_is_refused_and_one_with_swapped_sides_does_not_verify(run, tmp_path):
    run(*SIMULATE, "--games=1", "--records=kept")
    data = json.loads(min((tmp_path / "kept").iterdir()).read_bytes())
    swapped = json.dumps(data | {"sides": data["sides"][::-1]})
    assert run("replay", "swapped.json", "--verify", files={"swapped.json": swapped})[0] == 1
    next(frame for step in data["steps"] for frame in step["frames"] if "event" in frame)["event"]["seat"] = 5
    assert run("replay", "third.json", files={"third.json": json.dumps(data)})[0] == 2


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["check", "ashen-hand", "--house-rules"], "points_limit: 25\nround_limit = 10"),
        (["check", "cairn-small", "--house-rules"], "Munitions: no\nrout_dice = [0, 1, 2, 2]"),
        (["study"], 'bots: random\ngame = "deadgods"\ngames = 2'),
        (["odds"], 'hit_modifier: -2\ngame = "deadgods"\nstat = 4\ndefence = 3'),
        (["study"], '```\ngame = "deadgods"\ngames = 2\n```\nbots = ["random"]'),
    ],
)
def test_a_setting_outside_the_data_is_refused_where_a_title_is_not(run, words, text):
    status, _, err = run(*words, "file.toml", files={"file.toml": text})
    assert (status, " the key " in err) == (2, True)
    titled = "version: 2\nnote: true line of sight\n" + re.sub(r"\w+: .*\n|\nbots.*", "", text)
    assert run(*words, "file.toml", files={"file.toml": titled})[0] == 0
