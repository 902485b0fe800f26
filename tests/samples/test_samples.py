"""Files of each released format, as users have them. They must go on opening, so never regenerate them."""

import shutil
from pathlib import Path

import pytest
from litestar.testing import TestClient

import wartable
from tests.playing import play
from tests.server.sitter import MATCHES, Browser, Sitter, follow
from wartable.engine import record
from wartable.engine.api import check_army
from wartable.server.app import create_app
from wartable.server.keys import KEY_HEADER
from wartable.server.store import Store

HERE = Path(__file__).parent


def test_the_army_is_legal_and_the_house_rules_reprice_it():
    printed = check_army(HERE / "army.toml")
    housed = check_army(HERE / "army.toml", house_rules=HERE / "house-rules.toml")
    assert (printed.legal, printed.points, len(printed.units)) == (True, 29, 6)
    assert (housed.legal, housed.points) == (True, 30)


def test_the_40k_army_is_legal_and_the_points_file_reprices_it():
    printed = check_army(HERE / "wh40k-army.toml")
    housed = check_army(HERE / "wh40k-army.toml", house_rules=HERE / "wh40k-points.toml")
    assert (printed.legal, len(printed.units), housed.legal, housed.points) == (True, 3, True, 330)


def test_the_study_runs():
    report = wartable.study(HERE / "study.toml", jobs=1)
    assert (report.games, report.errors, "effect" in report.tables) == (4, 0, True)


def test_the_query_is_answered():
    assert wartable.odds(HERE / "query.toml").wounds_lost == pytest.approx([7 / 9, 2 / 9])


@pytest.mark.parametrize(
    "name", ["finished.json", "unfinished.json", "damocles-unfinished.json", "wh40k-unfinished.json"]
)
def test_a_record_verifies_and_its_frames_reach_its_last_position(name):
    saved = record.read(HERE / name)
    assert saved.format == 1
    assert not record.same_rules(saved) or record.verify(saved, name) is None
    scene = saved.opening
    for frame in saved.frames():
        scene = scene.after(frame.change)
    loaded = wartable.load(HERE / name).scene()
    assert [(p.id, p.x, p.y) for p in scene.pieces] == [(p.id, p.x, p.y) for p in loaded.pieces]


def test_the_finished_record_has_its_result():
    match = wartable.load(HERE / "finished.json")
    assert (match.over, match.winner, match.outcome.rule) == (True, None, "round-limit")


def test_the_unfinished_record_resumes_in_mid_activation_and_plays_to_its_own_round_limit():
    match = wartable.load(HERE / "unfinished.json")
    assert (match.notice, match.decision.rule, match.decision.piece) == (None, "actions", "b4")
    assert play(match, bot="quick").run.start.round == 2


def test_the_40k_record_resumes_as_a_unit_picks_its_targets_and_plays_on():
    match = wartable.load(HERE / "wh40k-unfinished.json")
    assert (match.notice, match.decision.rule, match.decision.piece) == (None, "select-targets", "b3")
    assert play(match, bot="quick").over


def test_a_version_2_database_keeps_its_seats_links_chat_and_request(tmp_path):
    shutil.copy(HERE / "database-2.sqlite3", tmp_path / "wartable.sqlite3")
    with TestClient(create_app(Store(tmp_path)), base_url="http://127.0.0.1") as http:
        host, friend, spectator = (Browser(http) for _ in range(3))
        host.headers, friend.headers = ({KEY_HEADER: letter * 32} for letter in "ab")
        assert host.get("/api/internal/games/deadgods/armies").json()[0]["check"]["name"] == "Kept"
        (summary,) = friend.get(MATCHES).json()
        assert (summary["yours"], summary["awaited"]) == ([1], 1)
        sitter = Sitter(friend, table=friend.get(f"{MATCHES}/{summary['id']}").json())
        sitter.send("reply", agreed=True)
        assert sitter.now["granted"]
        follow(spectator, "/#/join/oxUQ3MjVgqwfgvJCzOP-B66DAL4mHB2t").raise_for_status()
        assert [line["text"] for line in spectator.get(f"{sitter.path}/chat").json()] == ["Good luck"]


def test_a_version_3_database_keeps_its_study_with_its_report_and_games(tmp_path):
    shutil.copy(HERE / "database-3.sqlite3", tmp_path / "wartable.sqlite3")
    with TestClient(create_app(Store(tmp_path)), base_url="http://127.0.0.1") as http:
        http.headers[KEY_HEADER] = "a" * 32
        (standing,) = http.get("/api/internal/games/deadgods/studies").json()
        (folder := tmp_path / "studies" / standing["id"]).mkdir(parents=True)
        shutil.copy(HERE / "study-games.sqlite3", folder / "games.sqlite3")
        path = f"/api/internal/studies/{standing['id']}"
        assert (standing["state"], http.get(path).json()["report"]["games"]) == ("done", 4)
        assert [row["number"] for row in http.get(f"{path}/pages/1").json()] == [1, 2, 3, 4]
        assert http.get(f"{path}/tables/wins").text.count("\n") == 4
