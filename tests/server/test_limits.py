"""The server's names, its limits, and a database in trouble."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from litestar.testing import TestClient

from tests.server.sitter import BOT, MATCHES, PERSON, Sitter, key_header, new_match
from wartable import InputError
from wartable.server import guards, serving, site
from wartable.server import store as storing
from wartable.server.app import create_app
from wartable.server.sitting import Sitting

PROXIED = site.Site("https://games.example")
HOME = site.Site("http://192.168.1.9:8040", ("den.local",))


@pytest.mark.parametrize(
    ("served", "headers", "status"),
    [
        (site.Site(), {"Host": "192.168.1.9:8040"}, 403),
        (site.Site(), {"Origin": "null"}, 403),
        (HOME, {"Host": "192.168.1.9:8040", "Origin": "http://192.168.1.9:8040"}, 200),
        (HOME, {"Host": "den.local:8040"}, 200),
        (HOME, {"Host": "rebound.example:8040", "Origin": "http://rebound.example:8040"}, 403),
        (PROXIED, {"Host": "games.example", "Origin": "https://games.example"}, 200),
        (PROXIED, {"Host": "127.0.0.1:8040", "Origin": "https://games.example"}, 200),
        (PROXIED, {"Host": "games.example", "Origin": "https://other.example"}, 403),
    ],
)
def test_host_and_origin(store, served, headers, status):
    with TestClient(create_app(store, served), base_url="http://127.0.0.1") as http:
        assert http.get("/api/v1/health", headers=headers).status_code == status


def test_the_hosts_own_browser_makes_links_that_other_devices_can_follow(store, monkeypatch):
    monkeypatch.setattr(serving, "network_addresses", lambda: ["192.168.1.9"])
    app = create_app(store, serving.site_of("0.0.0.0", 8040, None))
    with TestClient(app, base_url="http://127.0.0.1") as http:
        http.headers.update(key_header())
        assert Sitter(http).link("spectators").startswith("http://192.168.1.9:8040/#/join/")


def test_an_address_is_tidied_or_refused():
    assert site.checked_address("HTTPS://Games.Example:443/") == "https://games.example"
    for url in ("games.example", "https://games.example/wartable", "https://games.example:x", "ftp://a"):
        with pytest.raises(InputError, match="--url must be like"):
            site.checked_address(url)


def test_pages_may_load_nothing_from_elsewhere_and_replies_are_not_cached(http):
    assert "default-src 'self'" in http.get("/").headers["content-security-policy"]
    assert http.get(MATCHES).headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("module", "limit", "status", "words"),
    [
        (storing, "MAX_MATCHES", 400, "limit of 1 stored games"),
        (storing, "MAX_EACH", 400, "One browser may keep 1"),
        (guards, "OPENINGS_A_MINUTE", 429, "1 new games and armies a minute"),
    ],
)
def test_a_match_too_many_is_refused_with_the_limit(http, monkeypatch, module, limit, status, words):
    monkeypatch.setattr(module, limit, 1)
    monkeypatch.setattr(guards, "monotonic", lambda: 5.0)
    first = Sitter(http)
    refused = http.post(MATCHES, json=new_match())
    assert refused.status_code == status
    assert words in refused.json()["detail"]
    first.step()


def test_costly_work_is_rationed_and_answers_go_on_meanwhile(http, monkeypatch):
    watched, played = Sitter(http, (BOT, BOT)), Sitter(http, (PERSON, PERSON))
    thinking, released = threading.Event(), threading.Event()
    monkeypatch.setattr(guards, "COSTLY_FROM_ONE_ADDRESS", 1)
    monkeypatch.setattr(Sitting, "let_bots_play", lambda _: (thinking.set(), released.wait(30)))
    watcher = threading.Thread(target=watched.step)
    watcher.start()
    assert thinking.wait(30)
    query = {"game": "deadgods", "stat": 4, "defence": 3}
    try:
        assert http.post("/api/v1/odds", json=query).status_code == 429
        played.send("answer", answer={"option": played.options()[0]})
    finally:
        released.set()
        watcher.join()
    assert http.post("/api/v1/odds", json=query).status_code == 200


def test_a_deep_draft_is_refused_wherever_it_is_sent(http):
    deep = {}
    for _ in range(100):
        deep = {"name": deep}
    sitter = Sitter(http, (PERSON, PERSON))
    replies = [
        http.post(MATCHES, json=new_match(house_rules=deep)),
        http.post("/api/internal/games/deadgods/armies", json=deep),
        sitter.post("ruling", draft=deep),
    ]
    assert [reply.status_code for reply in replies] == [400] * 3
    assert all("nested" in reply.json()["detail"] for reply in replies)


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(http, store):
    sitter, other = Sitter(http, (PERSON, PERSON)), Sitter(http)

    def allow(pages):
        with store.database.transaction() as db:
            db.execute(f"PRAGMA max_page_count = {pages}")

    allow(1)  # no more than it has
    while (reply := sitter.post("answer", answer=sitter.post("suggestion").json()["answer"])).is_success:
        sitter.take(reply.json())
    assert reply.status_code == 503
    assert "disk is full" in reply.json()["detail"]
    assert (sitter.stored()["serial"], sitter.stored()["frames"]) == (sitter.now["serial"], sitter.frames)
    assert other.stored() == other.now
    allow(10**6)
    sitter.step()


def test_writes_that_wait_together_share_a_commit_and_one_that_fails_takes_no_other_with_it(store):
    database, statements = store.database, []

    def write_at_once(*ids):
        def add(id):
            database.write(
                lambda db: db.execute("INSERT INTO armies VALUES (?, '', 0, '{}')", (id,))
            ).result()

        statements.clear()
        gate = threading.Event()
        database._writer.submit(int).result()  # or a job left from the last batch would take these early
        database._writer.submit(gate.wait)
        with ThreadPoolExecutor(len(ids)) as pool:
            writes = [pool.submit(add, id) for id in ids]
            while len(database._waiting) < len(ids):
                gate.wait(0.01)
            gate.set()
        return [id for id, write in zip(ids, writes, strict=True) if write.exception()]

    with database.transaction() as db:
        db.set_trace_callback(statements.append)
    assert write_at_once("a", "b", "c") == []
    assert statements.count("COMMIT") == 1
    assert write_at_once("d", "a", "e") == ["a"]
    assert sorted(store.every_army("")) == ["a", "b", "c", "d", "e"]


def test_a_damaged_army_hides_no_other(http, store):
    armies = "/api/internal/games/deadgods/armies"
    damaged, sound = (http.post(armies, json={"name": name}).json()["id"] for name in "AB")
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE armies SET draft = x'ff00' WHERE id = ?", (damaged,))
    assert [army["id"] for army in http.get(armies).json() if not army["built_in"]] == [sound]
