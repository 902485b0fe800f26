import pytest

from tests.server.sitter import MATCHES, Browser, Sitter, follow

API = "/api/internal"
WANTED = {"game": "deadgods", "scenario": "small", "army": "ashen-hand", "opponent": "hollow-choir"}


@pytest.fixture
def id(http):
    return http.post(f"{API}/companions", json=WANTED).raise_for_status().json()["id"]


def joined(http, id, to):
    browser = Browser(http)
    follow(browser, http.post(f"{MATCHES}/{id}/links", json={"to": to}).json()["url"]).raise_for_status()
    return browser


def tap(browser, id, *taps):
    sent = [{"id": name, "key": key, "amount": amount} for name, key, amount in taps]
    return browser.post(f"{API}/companions/{id}/taps", json={"taps": sent})


def wounds(reply):
    controls = (each for panel in reply.json()["panels"] for each in panel["controls"])
    return next(each["value"] for each in controls if each["key"] == "a1/wounds")


def test_both_seats_tap_and_a_batch_sent_twice_counts_once(http, id):
    friend, batch = (
        joined(http, id, "friend"),
        (("x", "a1/wounds", 2), ("y", "nothing/here", 1), ("z", "a1/wounds", 1)),
    )
    tap(http, id, ("w", "a1/wounds", 1))
    tap(friend, id, *batch)
    reply = tap(friend, id, *batch)
    assert (wounds(reply), list(reply.json()["refused"])) == (4, ["y"])
    assert wounds(http.post(f"{API}/companions/{id}/undo", json={"tap": "z"})) == 3
    assert wounds(tap(friend, id, *batch)) == 3


def test_a_spectator_only_reads_and_a_stranger_does_not_even_that(http, id):
    spectator = joined(http, id, "spectators")
    assert spectator.get(f"{API}/companions/{id}").json()["yours"] == []
    assert tap(spectator, id, ("x", "a1/wounds", 1)).status_code == 403
    assert Browser(http).get(f"{API}/companions/{id}").status_code == 404


def test_a_secret_choice_reaches_no_other_phone_until_both_are_made(http):
    def seen_after(cards):
        wanted = {"game": "wh40k", "scenario": "tutorial", "army": "tutorial-death-guard"}
        id = http.post(f"{API}/companions", json=wanted).json()["id"]
        friend, spectator = joined(http, id, "friend"), joined(http, id, "spectators")
        assert "own phone" in tap(http, id, ("w", "mission-1/secondaries=tactical", 1)).json()["refused"]["w"]
        assert not tap(http, id, ("x", f"mission-0/secondaries={cards}", 1)).json()["refused"]
        paths = (f"{API}/companions/{id}", f"{MATCHES}/{id}", f"{MATCHES}/{id}/record")
        seen = [each.get(path).text.replace(id, "") for each in (friend, spectator) for path in paths]
        return seen, tap(friend, id, ("y", "mission-1/secondaries=tactical", 1)).json()["log"]

    (tactical, _), (fixed, log) = seen_after("tactical"), seen_after("a-grievous-blow+assassination")
    assert tactical == fixed
    assert log[-2]["text"].endswith("reveals A Grievous Blow and Assassination.")


def test_a_game_on_the_board_takes_no_taps(http):
    id = Sitter(http).path.rpartition("/")[2]
    for reply in (
        tap(http, id, ("x", "a1/wounds", 1)),
        http.post(f"{API}/companions/{id}/undo", json={"tap": "x"}),
    ):
        assert "played on the board" in reply.json()["detail"]


def test_its_record_can_be_opened_again(http, id):
    tap(http, id, ("x", "a1/wounds", 2))
    copy = http.post(f"{MATCHES}/upload", content=http.get(f"{MATCHES}/{id}/record").content).json()["id"]
    assert wounds(tap(http, copy, ("x", "a1/wounds", 2))) == 2


@pytest.mark.parametrize(
    ("game", "army"), [("deadgods", "ashen-hand"), ("damocles", None), ("wh40k", "tutorial-death-guard")]
)
def test_an_army_has_a_card_for_each_unit(http, game, army):
    army = army or http.get(f"{API}/games/{game}/armies").json()[0]["id"]
    deck = http.get(f"{API}/games/{game}/armies/{army}/cards").json()
    assert {unit["name"] for unit in deck["check"]["units"]} <= {card["name"] for card in deck["cards"]}
    assert game != "wh40k" or "Command Re-roll, 1 CP" in str(deck["cards"][-1])
    assert game == "deadgods" or all(card["lines"] for card in deck["cards"])
