import time
from concurrent.futures import Future

import pytest

from tests.lab.oracle import better_list
from tests.server.conftest import http, store  # noqa: F401
from tests.server.sitter import key_header, serving
from wartable.lab.workers import Here
from wartable.server import backups, laboratory, studies

API = "/api/internal"
STUDY = {
    "kind": "matchup",
    "armies": ["ashen-hand", "iron-tithe"],
    "bots": ["quick", "random"],
    "scenario": "small",
    "games": 4,
    "house_rules": {"round_limit": 2},
}


class Rationed(Here):
    """Plays `left` games, and then never answers."""

    left = 0

    def submit(self, task, *arguments):
        if not self.left:
            return Future()
        self.left -= 1
        return super().submit(task, *arguments)


@pytest.fixture(autouse=True)
def workers(monkeypatch):
    rationed = Rationed()
    monkeypatch.setattr(laboratory, "Pool", lambda *_, **__: rationed)
    monkeypatch.setattr(laboratory, "SHOW_EVERY", 0)
    return rationed


@pytest.fixture
def client(request):
    return request.getfixturevalue("http")


def start(client, headers=None, **changes):
    return client.post(f"{API}/games/deadgods/studies", json=STUDY | changes, headers=headers)


def path_of(reply):
    return f"{API}/studies/{reply.json()['standing']['id']}"


def until(client, path, headers=None, **wanted):
    for _ in range(6000):
        study = client.get(path, headers=headers).json()
        if study["standing"].items() >= wanted.items():
            return study
        time.sleep(0.02)
    raise AssertionError(study)


def test_a_study_stops_resumes_exports_and_opens_its_games(client, workers, store):  # noqa: F811
    workers.left = 3
    path = path_of(start(client))
    until(client, path, games=3, state="running")
    stopped = client.post(f"{path}/stop").json()
    assert (stopped["standing"]["state"], stopped["report"]["games"]) == ("stopped", 3)
    workers.left = 1
    client.post(f"{path}/resume")
    assert until(client, path, state="done")["report"]["games"] == 4
    assert [row["number"] for row in client.get(f"{path}/pages/2").json()] == [2, 3, 4]
    assert [client.get(f"{path}/tables/{name}").text.count("\n") for name in ("wins", "games")] == [4, 5]
    assert client.get(f"{path}/tables/other").status_code == 404
    workers.left = 1
    table = client.post(f"{path}/games/2").json()
    assert table["now"]["outcome"]
    assert [seat["bot"] for seat in table["now"]["seats"]] == ["random", "quick"]
    assert client.post(f"{path}/games/5").status_code == 400
    client.delete(path)
    assert client.get(f"{API}/games/deadgods/studies").json() == []
    assert list((store.path.parent / "studies").iterdir()) == []


def test_a_finished_study_is_extended_by_playing_only_the_new_games(client, workers):
    workers.left = 3
    path = path_of(start(client))
    assert client.post(f"{path}/extend").status_code == 400
    until(client, path, games=3)
    client.post(f"{path}/stop")
    workers.left = 1
    client.post(f"{path}/resume")
    until(client, path, state="done", more=4)
    workers.left = 4
    assert client.post(f"{path}/extend").json()["standing"]["planned"] == 8
    extended = until(client, path, state="done", more=8)["report"]
    workers.left = 8
    whole = until(client, path_of(start(client, games=8)), state="done")["report"]
    assert extended["tables"] == whole["tables"]


def test_a_backup_holds_the_games_of_a_study(client, workers, store, tmp_path):  # noqa: F811
    workers.left = 4
    path = path_of(start(client))
    until(client, path, state="done")
    (copy := tmp_path / "copy").mkdir()
    backups.back_up(store.path.parent, copy / store.path.name)
    for _ in range(2):
        with serving(copy) as restored:
            restored.headers.update(client.headers)
            assert restored.get(f"{path}/pages/1").json() == client.get(f"{path}/pages/1").json() != []


def test_every_bot_that_the_lab_offers_can_be_entered(client):
    bots = client.get(f"{API}/games").json()[0]["lab_bots"]
    reply = start(client, kind="round-robin", bots=bots, games=100)
    assert reply.json()["standing"]["title"] == "Round robin of 5 bots"


@pytest.mark.parametrize("game", ["deadgods", "damocles", "wh40k"])
def test_the_list_that_a_search_found_is_kept_as_it_played(client, game):
    report = better_list(game)
    kept = client.post(f"{API}/games/{game}/armies", json=report.army).json()
    assert (kept["check"]["problems"], kept["check"]["name"][-9:]) == ([], ", revised")
    assert [unit["points"] for unit in kept["check"]["units"]] == [
        row["points"] for row in report.tables["list"].rows
    ]


def test_a_study_is_its_owners_alone(client):
    path, stranger = path_of(start(client)), key_header()
    requests = [("GET", ""), ("DELETE", ""), ("POST", "/stop"), ("POST", "/resume"), ("POST", "/extend")]
    requests += [("GET", "/tables/wins"), ("GET", "/pages/1"), ("POST", "/games/1")]
    assert {client.request(how, path + end, headers=stranger).status_code for how, end in requests} == {404}
    assert client.get(f"{API}/games/deadgods/studies", headers=stranger).json() == []
    until(client, path, state="running")


def test_studies_take_turns_in_a_queue_of_limited_length(client, monkeypatch):
    monkeypatch.setattr(laboratory, "MAX_QUEUE", 2)
    first, friend = path_of(start(client)), key_header()
    assert "has a study under way" in start(client).json()["detail"]
    second = path_of(start(client, friend))
    assert start(client, key_header()).status_code == 429
    until(client, second, friend, state="waiting")
    client.delete(first)
    until(client, second, friend, state="running")


def test_a_study_gives_up_its_turn_after_a_time_and_a_browser_keeps_only_so_many(client, monkeypatch):
    monkeypatch.setattr(laboratory, "MAX_MINUTES", 0)
    monkeypatch.setattr(studies, "MAX_STUDIES_EACH", 1)
    assert "Resume it" in until(client, path_of(start(client)), state="stopped")["standing"]["notice"]
    assert start(client).status_code in (400, 429)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bots": ["tests.bots.stubs:Exits"]}, "There is no bot"),
        ({"armies": [__file__, "iron-tithe"]}, "no such army"),
        ({"scenario": __file__}, "There is no scenario"),
        ({"house_rules": __file__}, "not valid"),
        ({"kind": "what-if", "change": {"army": __file__}}, "no such army"),
        ({"kind": "what-if", "change": {"house_rules": __file__}}, "not valid"),
        ({"games": 10_001}, "up to 10,000 games"),
    ],
)
def test_a_request_names_no_class_or_file_and_asks_for_bounded_work(client, changes, message):
    assert message in start(client, **changes).json()["detail"]
