"""The host's commands, on a database that a server has open."""

import json
import sys

import pytest

from tests.server.sitter import MATCHES, Browser, Sitter, follow, friends, serving
from wartable.cli import main

ARMIES = "/api/internal/games/deadgods/armies"


@pytest.fixture
def http(tmp_path):
    with serving(tmp_path / "data") as client:
        yield client


@pytest.fixture
def host(monkeypatch, capsys, tmp_path):
    def run(*words, data=tmp_path / "data"):
        monkeypatch.setattr(sys, "argv", ["wartable", *map(str, words), f"--data={data}"])
        with pytest.raises(SystemExit) as stopped:
            main()
        said = capsys.readouterr()
        return stopped.value.code, (said.out + said.err).strip()

    return run


def test_a_player_who_has_lost_their_key_gets_their_seat_back(http, host):
    _, guest = friends(http)
    (match,) = json.loads(host("matches", "--json")[1])["matches"]
    assert match["id"] in host("matches")[1]
    assert host("link", match["id"])[0] == 2
    url = host("link", match["id"], "--seat=2", "--url=https://games.example")[1]
    assert url.startswith("https://games.example/#/join/")
    follow(cleared := Browser(http), url)
    assert cleared.get(guest.path).json()["yours"] == [1]


def test_one_link_brings_back_every_army_and_solo_game_and_no_seat_of_a_friend(http, host):
    solo = Sitter(http)
    friends(http)
    http.post(ARMIES, json={"name": "Mine"})
    follow(cleared := Browser(http), host("link", "--all")[1])
    assert [f"{MATCHES}/{match['id']}" for match in cleared.get(MATCHES).json()] == [solo.path]
    assert cleared.get(ARMIES).json()[0]["check"]["name"] == "Mine"


def test_a_backup_holds_the_latest_answer_and_replaces_no_file(http, host, tmp_path):
    sitter = Sitter(http)
    sitter.step()
    (copy := tmp_path / "copy").mkdir()
    assert host("backup", copy / "wartable.sqlite3")[0] == 0
    assert [file.name for file in copy.iterdir()] == ["wartable.sqlite3"]
    assert host("backup", copy / "wartable.sqlite3")[0] == 2
    with serving(copy) as restored:
        restored.headers.update(http.headers)
        assert restored.get(sitter.path).json()["now"] == sitter.stored()


@pytest.mark.parametrize("words", [["matches"], ["link", "--all"], ["backup", "copy"]])
def test_a_folder_with_no_database_is_named_and_left_alone(host, tmp_path, words):
    status, said = host(*words, data=tmp_path / "typo")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "holds no games" in said


def test_a_damaged_database_gives_no_backup(host, tmp_path):
    (tmp_path / "wartable.sqlite3").write_bytes(b"not a database" * 100)
    status, said = host("backup", tmp_path / "copy", data=tmp_path)
    assert (status, (tmp_path / "copy").exists()) == (2, False)
    assert "not a database" in said
