import shutil
import sqlite3
import tomllib
from pathlib import Path

import pytest
from litestar.testing import TestClient

from tests.server.sitter import MATCHES, Sitter, follow, key_header
from wartable import InputError
from wartable.server import guards
from wartable.server.app import create_app
from wartable.server.site import link
from wartable.server.store import Store

GAME = "/api/internal/games/deadgods"
SAMPLES = Path(__file__).parents[1] / "samples"


def test_odds_are_public(http):
    reply = http.post("/api/v1/odds", json={"game": "deadgods", "stat": 4, "defence": 3, "hit_modifier": 1})
    assert reply.status_code == 200
    assert reply.json()["wounds_lost"] == pytest.approx([7 / 9, 2 / 9])


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"game": "deadgods", "stat": NaN, "defence": 3}', 400, "finite"),
        (b'{"game": "deadgods", "stat": 4, "defense": 3}', 400, 'Did you mean "defence"?'),
        (b"", 400, "empty"),
        (b'{"a":' * 20_000, 400, "nested"),
        (b" " * 300_000, 413, "larger"),
    ],
    ids=["nan", "near miss", "empty", "deep", "huge"],
)
def test_a_bad_query_names_its_cause(http, body, status, cause):
    reply = http.post("/api/v1/odds", content=body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("body", [b'{"a":' * 20_000, b"{", b"[]", b"\xff", b"", b"null"], ids=range(6))
@pytest.mark.parametrize("path", [f"{GAME}/forms/army", f"{GAME}/armies", MATCHES])
def test_a_malformed_body_is_the_clients_fault(http, path, body):
    reply = http.post(path, content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 400
    assert reply.json()["detail"]


@pytest.mark.parametrize("headers", [{"Host": "wartable.example"}, {"Origin": "http://wartable.example"}])
def test_other_sites_are_refused(http, headers):
    assert http.get(MATCHES, headers=headers).status_code == 403


def test_requests_past_the_rate_limit_are_refused(http, monkeypatch):
    monkeypatch.setattr(guards, "REQUESTS_A_SECOND", 3)
    monkeypatch.setattr(guards, "monotonic", lambda: 5.0)
    assert [http.get("/api/v1/health").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_an_army_is_stored_changed_downloaded_and_deleted(http):
    name = 'Ève\'s "Own"; DROP TABLE armies'
    army = http.post(f"{GAME}/armies", json={"name": name, "units": [{"profile": "knight"}]}).json()
    assert not army["check"]["legal"]
    path, units = (
        f"{GAME}/armies/{army['id']}",
        [{"profile": "Knight", "leader": True}, {"profile": "Peasant", "count": 3}],
    )
    assert http.put(path, json={"name": name, "units": units}).json()["check"]["legal"]
    file = http.get(f"{path}/file")
    assert file.headers["content-disposition"] == 'attachment; filename="ve-s-own-drop-table-armies.toml"'
    assert tomllib.loads(file.text)["name"] == name
    assert http.post(f"{GAME}/files/army", content=file.content).json()["totals"][0]["value"] == 18
    http.delete(path)
    assert all(army["built_in"] for army in http.get(f"{GAME}/armies").json())


def test_a_built_in_army_cannot_be_changed(http):
    assert http.put(f"{GAME}/armies/ashen-hand", json={}).status_code == 404


def test_a_version_1_database_opens_whole(tmp_path):
    shutil.copy(SAMPLES / "database-1.sqlite3", tmp_path / "wartable.sqlite3")
    store = Store(tmp_path)
    with TestClient(create_app(store), base_url="http://127.0.0.1") as http:
        http.headers.update(key_header())
        assert http.get(MATCHES).json() == []
        follow(http, link("", store.access.issue(store.access.unheld()))).raise_for_status()
        assert store.access.unheld() == {}
        (summary,) = http.get(MATCHES).json()
        sitter = Sitter(http, table=http.get(f"{MATCHES}/{summary['id']}").json())
        assert "move" in sitter.options()
        sitter.step()
        assert http.get(f"{GAME}/armies").json()[0]["check"]["name"] == "Kept"


def test_a_file_that_is_no_database_is_left_untouched(tmp_path):
    (file := tmp_path / "wartable.sqlite3").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="cannot be opened"):
        Store(tmp_path)
    assert file.read_bytes() == b"not a database" * 100


def test_a_newer_database_is_refused(tmp_path):
    db = sqlite3.connect(tmp_path / "wartable.sqlite3")
    db.execute("PRAGMA user_version = 99")
    db.close()
    with pytest.raises(InputError, match="newer Wartable"):
        Store(tmp_path)
