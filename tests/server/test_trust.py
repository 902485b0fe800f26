"""Who may see and do what."""

import pytest

from tests.server.sitter import MATCHES, PERSON, Browser, Sitter, follow, friends
from wartable.server import access
from wartable.server.keys import KEY_HEADER

ARMIES = "/api/internal/games/deadgods/armies"
CHANGES = {
    "answer": {"answer": {"option": "deploy:a1"}},
    "bots": {},
    "finish-setup": {},
    "undo": {},
    "seats": {"seat": 0, "settings": {"bot": "quick"}},
    "ruling": {"draft": {"kind": "remove"}},
    "reply": {"agreed": True},
    "concede": {"seat": 0},
}


def routes_under(http, prefix):
    paths = http.get("/api/internal/schema/openapi.json").json()["paths"]
    return [(method, path) for path in paths if path.startswith(prefix) for method in paths[path]]


def test_a_stranger_finds_nothing_at_any_route_of_a_match(http):
    owner, stranger = Sitter(http), Browser(http)
    before = owner.stored()
    routes = routes_under(http, f"{MATCHES}/{{id}}")
    assert len(routes) > 15
    for method, path in routes:
        reply = stranger.request(method, path.replace(f"{MATCHES}/{{id}}", owner.path), json={"serial": 1})
        assert reply.status_code == 404, path
    assert stranger.get(MATCHES).json() == []
    assert owner.stored() == before


def test_a_stranger_finds_nothing_at_any_route_of_an_army(http):
    id, stranger = http.post(ARMIES, json={"name": "Mine"}).json()["id"], Browser(http)
    routes = routes_under(http, "/api/internal/games/{game}/armies/{id}")
    assert len(routes) >= 5
    for method, path in routes:
        assert stranger.request(method, path.format(game="deadgods", id=id), json={}).status_code == 404, path
    assert all(army["built_in"] for army in stranger.get(ARMIES).json())
    assert http.get(ARMIES).json()[0]["check"]["name"] == "Mine"


@pytest.mark.parametrize("key", ["", "short", "x" * 200, "a b" * 20])
def test_a_key_that_could_be_guessed_is_refused(http, key):
    reply = http.get(MATCHES, headers={KEY_HEADER: key})
    assert reply.status_code == 401
    assert KEY_HEADER in reply.json()["detail"]


def test_an_army_is_shared_by_its_link_and_lasts_while_anyone_holds_it(http, store):
    path, friend = f"{ARMIES}/{http.post(ARMIES, json={'name': 'Mine'}).json()['id']}", Browser(http)
    assert follow(friend, http.post(f"{path}/links").json()["url"]).json()["army"][0] == "deadgods"
    http.delete(path)
    assert friend.put(path, json={"name": "Ours"}).json()["check"]["name"] == "Ours"
    friend.delete(path)
    assert store.every_army("deadgods") == {}


def test_only_the_seat_that_is_asked_gets_the_decision_and_may_answer(http):
    seats = friends(http)
    asked = seats[seats[0].now["asked"]]
    other = seats[1 - seats[0].now["asked"]]
    assert other.now["decision"] is None
    option = asked.options()[0]
    for what, body in {
        "answer": {"answer": {"option": option}},
        "finish-setup": {},
        "suggestion": {},
        "reach": {"option": option},
        "seats": {"seat": asked.now["asked"], "settings": {"bot": "quick"}},
        "concede": {"seat": asked.now["asked"]},
    }.items():
        assert other.post(what, **body).status_code == 403, what
    asked.send("answer", answer={"option": option})


def test_a_spectator_sees_the_game_and_can_change_nothing(http):
    host, _ = friends(http)
    spectator = host.invite("spectators", Browser(http))
    assert (spectator.frames, spectator.now["decision"]) == (host.frames, None)
    for what, body in (CHANGES | {"links": {"to": "own"}, "suggestion": {}}).items():
        assert spectator.post(what, **body).status_code == 403, what
    spectator.http.delete(spectator.path)
    assert (spectator.http.get(MATCHES).json(), host.stored()) == ([], host.now)


def test_an_invitation_seats_the_first_friend_to_follow_it_and_nobody_after(http):
    host = Sitter(http, (PERSON, PERSON), own_seat=0)
    sent, spare = host.link("friend"), host.link("friend")
    friend = Browser(http)
    for browser, seats in ((http, [0]), (friend, [1]), (friend, [1])):
        assert follow(browser, sent).status_code == 200
        assert browser.get(host.path).json()["yours"] == seats
    for url in (sent, spare):
        assert "has been taken" in follow(Browser(http), url).json()["detail"]
    assert host.post("links", to="friend").status_code == 403


def test_a_seat_moves_to_another_device_by_its_own_link(http):
    _, guest = friends(http)
    phone = guest.invite("own", Browser(http))
    assert phone.http.get(phone.path).json()["yours"] == [1]


def test_a_spectators_link_does_not_unseat_a_player(http):
    host, guest = friends(http)
    follow(guest.http, host.link("spectators"))
    assert guest.http.get(guest.path).json()["yours"] == [1]


def test_the_oldest_link_is_retired_at_the_limit(http, monkeypatch):
    monkeypatch.setattr(access, "MAX_LINKS", 2)
    host = Sitter(http)
    urls = [host.link("spectators") for _ in range(3)]
    assert [follow(Browser(http), url).status_code for url in urls] == [404, 200, 200]


def test_keys_and_tokens_are_never_stored(http, store):
    host, guest = friends(http)
    token = host.link("spectators").partition("#/join/")[2]
    stored = b"".join(file.read_bytes() for file in store.path.parent.iterdir())
    assert host.path.rsplit("/")[-1].encode() in stored
    for secret in (token, http.headers[KEY_HEADER], guest.http.headers[KEY_HEADER]):
        assert len(secret) >= 32
        assert secret.encode() not in stored


def test_a_seed_does_not_tell_the_dice_of_a_match_with_a_friend(http, store):
    ids = [Sitter(http, (PERSON, PERSON), own_seat=0).path.rsplit("/")[-1] for _ in range(2)]
    first, second = (store.load_match(id)[0].position.dice for id in ids)
    assert first != second


def test_standing_orders_are_private(http):
    host, guest = friends(http)
    host.send("seats", seat=0, settings={"orders": {"reroll-fatal": "never"}})
    assert host.now["seats"][0]["orders"]["reroll-fatal"] == "never"
    assert guest.stored() == guest.now
    assert guest.now["seats"][0]["orders"] == {}


def test_leaving_concedes_and_the_match_goes_with_its_last_player(http, store):
    host, guest = friends(http)
    http.delete(host.path)
    assert http.get(host.path).status_code == 404
    assert guest.stored()["outcome"]["winner"] == 1
    guest.http.delete(guest.path)
    assert store.every_summary() == []
