"""Scenarios that players write."""

import json
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import wartable
from tests.playing import play
from wartable.cli.commands import app
from wartable.engine.errors import InputError
from wartable.games.damocles.game import GAME

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "tests" / "samples" / "damocles-scenario.toml"


@pytest.fixture
def start(tmp_path):
    def start(text, name='name = "Mine"'):
        path = tmp_path / "mine.toml"
        path.write_text(f"{text}\n" if name is None else f"{name}\n{text}\n", "utf-8")
        return wartable.new_match("damocles", scenario=path, dice="manual")

    return start


def test_the_sample_sets_up_as_it_says_and_is_saved_with_the_match(tmp_path):
    match = play(wartable.new_match("damocles", scenario=SAMPLE, seed=1), decisions=60)
    match.save(tmp_path / "match.json")
    loaded = wartable.load(tmp_path / "match.json").run.play
    tower = loaded.state.sites[0]
    assert (tower.kind, tower.at, tower.rooms, tower.role) == ("heavy-cover", (12, 29), (2,), "objective")
    assert [(box.left, box.top, box.right, box.bottom) for box in loaded.zones[1]] == [
        (0, 0, 24, 10),
        (0, 10, 6, 18),
    ]
    assert {(goal.objective, goal.times) for goal in loaded.state.goals} == {
        ("strategic-position", 3),
        ("instill-fear", 1),
    }
    assert (loaded.terms, GAME.faults(loaded)) == (match.run.play.terms, [])


def test_the_manual_shows_the_sample():
    manual = (ROOT / "docs" / "damocles-scenarios.md").read_text("utf-8")
    shown = [tomllib.loads(block.partition("```")[0]) for block in manual.split("```toml")[1:]]
    assert tomllib.loads(SAMPLE.read_text("utf-8")) in shown


def test_a_scenario_file_can_be_simulated(tmp_path):
    (tmp_path / "short.toml").write_text("round_limit = 1")
    arguments = ["simulate", "damocles", "cairn-small", "saltwind-small", "--scenario", str(SAMPLE), "--json"]
    result = CliRunner().invoke(
        app, [*arguments, "--games", "1", "--house-rules", str(tmp_path / "short.toml")]
    )
    report = json.loads(result.stdout)
    assert (report["errors"], report["rules_used"]["river"]) == (0, 1)


def test_names_may_be_typed_as_the_book_prints_them(start):
    terms = start("""
        Armies = ["Cairn Small", "Saltwind Small"]
        Terrain = [{ Method = "No Man’s Land" }]
        landmarks = [{ kind = "Basic Cover", role = "Hiding place" }]
        objectives = { "Land Domination" = 3, priority_threat = 1 }
        hook = "Treasure Hunt"
        night = true
    """).run.play.terms
    assert (terms.armies, terms.terrain[0].method) == (("cairn-small", "saltwind-small"), "no-mans-land")
    assert (terms.landmarks[0].kind, terms.hook, terms.night) == ("basic-cover", "treasure-hunt", "always")
    assert terms.objectives == {"land-domination": 3, "priority-target": 1}


def test_a_name_loses_its_odd_spaces_and_terminal_escapes(start):
    assert start("", name='name = "Toll\u00a0Tower\\u001b[31m"').run.play.terms.name == "Toll Tower"


def test_a_zone_of_the_least_size_is_allowed(start):
    zone = start("first_zone = [{ x = [0.8, 1], y = [0.1, 4.1] }]").run.play.zones[0]
    assert zone[0].right - zone[0].left == pytest.approx(4.8)


def test_a_skirmish_is_played_by_warbands_unless_it_names_others(start):
    assert start("skirmish = true").run.play.skirmish


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("first_zone = [{ y = [nan, 12] }]", "first_zone #1, y #1: must be a finite number"),
        (
            'first_zone = [{ y = ["nan", 12] }]',
            "first_zone #1, y #1: Expected a decimal number of at least 0",
        ),
        ("river = [1, 1e300]", "river #2: must be a finite number"),
        ("panic_from = 99999", "panic_from: Expected a whole number of at most 100"),
        ("second_zone = [{ y = [40, 60] }]", "second_zone #1, y #2: Expected a decimal number of at most 48"),
        ("first_zone = [{ y = [0, 12], x = [0, 24] }]", "first_zone #1, x #2: x is a share of the frontage"),
        ("first_zone = [{ y = [0, 3] }]", "first_zone #1, y: Give the lower number first, and at least 4″"),
        ("first_zone = [{ y = [12, 0] }]", "first_zone #1, y: Give the lower number first"),
        ("first_zone = [{ y = [0, 12], x = [0, 0.1] }]", "first_zone #1, x: Give the lower number first"),
        ("first_zone = [{ y = [0, 12], width = 1 }]", "first_zone #1, width: It must be at least 4″"),
        ("first_zone = [{ x = [0, 1] }]", 'first_zone #1: Missing the key "y"'),
        ("river = [26, 22]", "river: Give the lower number first"),
        ("suprise = true", 'There is no key "suprise". Did you mean "surprise"?'),
        (
            'terrain = [{ method = "random", point = 3 }]',
            'terrain #1: There is no key "point". Did you mean "points"?',
        ),
        (
            'terrain = [{ method = "disputed" }]',
            'terrain #1, method: There is no way to buy terrain "disputed". Did',
        ),
        ('deployment = "attack-defence"', 'Did you mean "attack-defense"?'),
        ('hook = "?"', 'hook: There is no hook "?". Choose from: vengeance'),
        ("objectives = { destructon = 3 }", 'objectives: There is no objective "destructon". Did you mean'),
        (
            "objectives = { cut-retreat = 3, cut_retreat = 1 }",
            'objectives: The objective "cut_retreat" appears twice',
        ),
        ("objectives = { destruction = 11 }", "objectives, destruction: Give a whole number from 0 to 10"),
        (
            'armies = ["cairn-smal", "army.toml"]',
            'armies #1: There is no built-in army "cairn-smal". Did you mean',
        ),
        (
            'landmarks = [{ kind = "light-cover", rooms = 3 }]',
            "landmarks #1, rooms: A Light Cover has 1 or 2",
        ),
        (
            'landmarks = [{ kind = "steep-hill", tall = true }]',
            "landmarks #1, tall: A Steep Hill has no floors",
        ),
        (
            'landmarks = [{ kind = "rough-area", role = "hiding-place" }]',
            "landmarks #1, role: No unit can occupy",
        ),
        (
            'landmarks = [{ kind = "steep-hill", role = "objective" }]',
            "landmarks #1, x: The objective needs one",
        ),
        (
            'landmarks = [{ kind = "light-cover", or_kind = "low-blocker" }]',
            "landmarks #1, or_kind: The choice must be between",
        ),
        (
            'landmarks = [{ kind = "heavy-cover", or_kind = "light-cover", tall = true }]',
            "landmarks #1, tall: A Light Cover has no floors",
        ),
        ('hook = "fortification"', 'hook: It needs a landmark with the role "objective"'),
        ('hook = "profanation"', 'hook: It needs terrain with the method "defensive"'),
        (
            'hook = "convoy"\nfirst_zone = [{ x = [0.5, 1], y = [0, 12] }]',
            "hook: The carrier starts at the left edge",
        ),
        ('game = "deadgods"', "deadgods"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(start, text, message):
    with pytest.raises(InputError, match=r"mine\.toml") as refused:
        start(text)
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("surprise = true", 'Missing the key "name"'),
        ('name = " - "', "name: It needs a letter or a digit"),
        ('surprise: true\nname = "Mine"', 'line 1: Put "=" after the key "surprise"'),
    ],
)
def test_a_file_with_a_bad_first_line_is_refused(start, text, message):
    with pytest.raises(InputError, match=message):
        start(text, name=None)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("first_zone = [{ y = [0, 40] }]", "first_zone #1", "it overlaps second_zone #1"),
        ('landmarks = [{ kind = "steep-hill", x = 0.05 }]', "landmarks #1", "wholly on the table"),
        ('landmarks = [{ kind = "steep-hill" }, { kind = "rough-area", y = 26 }]', "landmarks #2", "overlap"),
    ],
)
def test_a_map_that_does_not_fit_this_battlefield_is_refused(start, text, place, cause):
    with pytest.raises(InputError, match=f"Mine: {place}: On this 24″ by 48″ table, .*{cause}"):
        start(text)
