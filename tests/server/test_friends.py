"""Two people in two browsers."""

import pytest
from litestar.exceptions import WebSocketDisconnect

from tests.server.sitter import MATCHES, PERSON, Browser, Sitter, friends, listening, next_news
from wartable.engine import record
from wartable.server import gallery, guards, store


def asked(seats):
    """The seat that is asked and the other, both up to date."""
    turn = seats[0].catch_up().now["asked"]
    seats[1].catch_up()
    return seats[turn], seats[1 - turn]


def play_until(seats, prefix):
    while not any(id.startswith(prefix) for id in asked(seats)[0].options()):
        player = asked(seats)[0]
        player.send("finish-setup") if player.now["decision"].get("setup") else player.step()
    return asked(seats)


def ruling(sitter):
    return sitter.post("ruling-form", draft={}).json()["draft"]


def test_a_move_reaches_the_opponent_and_a_spectator_on_their_sockets(http):
    seats = friends(http)
    player, other = asked(seats)
    spectator = player.invite("spectators", Browser(http))
    with listening(other) as first, listening(spectator) as second:
        assert next_news(first, "pulse")["serial"] == other.now["serial"]
        player.step()
        assert next_news(first, "moved")["update"]["decision"] == other.stored()["decision"]
        heard = next_news(second, "moved")["update"]
    assert (heard["serial"], heard["frames"]) == (spectator.now["serial"] + 1, player.now["frames"])
    assert heard["decision"] is None


def test_a_socket_says_who_comes_and_goes(http):
    host, guest = friends(http)
    with listening(host) as socket:
        with listening(guest):
            pass
        assert [next_news(socket, "presence")["seats"] for _ in range(3)] == [[0], [0, 1], [0]]


def test_a_socket_is_refused_to_a_stranger_another_site_and_a_crowd(http, monkeypatch):
    host, guest = friends(http)
    stranger = Sitter(Browser(http), table=http.get(host.path).json())
    monkeypatch.setattr(gallery, "MAX_PER_SEAT", 1)
    with listening(host):
        for sitter, headers in (
            (stranger, {}),
            (guest, {"Origin": "http://wartable.example"}),
            (guest, {"Host": "wartable.example"}),
            (host, {}),
        ):
            with pytest.raises(WebSocketDisconnect), listening(sitter, headers):
                pass
        with listening(guest) as socket:
            assert next_news(socket, "pulse")


def test_chat_and_pings_are_passed_on_and_chat_is_kept_up_to_its_limits(http, monkeypatch):
    host, guest = friends(http)
    monkeypatch.setattr(store, "MAX_CHAT", 2)
    monkeypatch.setattr(guards, "REMARKS_IN_TEN_SECONDS", 4)
    monkeypatch.setattr(guards, "monotonic", lambda: 5.0)
    with listening(guest) as socket:
        host.post("ping", x=3, y=4)
        assert next_news(socket, "pinged") == {"type": "pinged", "seat": 0, "x": 3, "y": 4}
        assert host.post("chat", text="x" * 501).status_code == 400
        assert [host.post("chat", text=text).status_code for text in "abcd"] == [201, 201, 201, 429]
        assert next_news(socket, "said")["text"] == "a"
    assert [line["text"] for line in guest.http.get(f"{guest.path}/chat").json()] == ["b", "c"]


def test_the_list_says_whose_turn_it_is(http):
    seats = friends(http)
    for _ in range(2):
        player, _ = asked(seats)
        for number, seat in enumerate(seats):
            (summary,) = seat.http.get(MATCHES).json()
            assert (summary["awaited"], summary["yours"]) == (player.now["asked"], [number])
        player.send("finish-setup")


def test_handing_over_set_up_answers_for_one_seat_alone(http):
    seats = friends(http)
    player, other = asked(seats)
    player.send("finish-setup")
    answers = 0
    while other.catch_up().now["decision"] and other.now["decision"].get("setup"):
        other.step()
        answers += 1
    assert answers >= 4
    assert not asked(seats)[0].now["decision"].get("setup")


def test_taking_back_is_free_until_the_opponent_has_answered(http):
    seats = friends(http)
    player, other = asked(seats)
    before = player.scene()
    player.step()
    assert (player.now["undo"], other.stored()["undo"]) == ("free", "none")
    player.send("undo")
    assert other.scene() == before
    while player.now["decision"]:
        player.step()
    other.catch_up().step()
    assert player.stored()["undo"] == "consent"
    player.catch_up().send("undo")
    assert "all that followed it, with 1 answer of The" in other.stored()["plea"]["text"]


def test_undoing_dice_needs_consent_and_every_client_ends_in_the_same_place(http):
    seats = friends(http)
    player, other = play_until(seats, "activate:")
    before = (player.now["decision"], list(player.frames))
    for agreed in (False, True):
        if not agreed:
            player.send("answer", answer={"option": player.options()[0]})
        rolled = list(player.frames)
        player.catch_up().send("undo")
        assert player.frames == rolled
        assert player.post("reply", agreed=True).status_code == 403
        assert other.http.get(MATCHES).json()[0]["awaited"] == 1 - player.now["plea"]["seat"]
        other.catch_up().send("reply", agreed=agreed)
        assert (other.now["plea"], other.now["granted"]) == (None, agreed)
        assert other.frames == (before[1] if agreed else rolled)
    assert (player.catch_up().now["decision"], player.frames) == before


def test_moving_twice_and_undoing_twice_leaves_every_socket_with_the_same_frames(http):
    seats = friends(http)
    player, other = asked(seats)
    spectator = player.invite("spectators", Browser(http))
    before = list(player.frames)

    def ask_to_undo(one, another):
        one.catch_up().send("undo")
        if one.now["plea"]:
            another.catch_up().send("reply", agreed=True)

    with listening(spectator) as socket:
        player.step()
        second, first = asked(seats)
        second.step()
        ask_to_undo(second, first)
        ask_to_undo(player, other)
        while spectator.now["serial"] < spectator.stored()["serial"]:
            spectator.take(next_news(socket, "moved")["update"])
    assert spectator.frames == player.catch_up().frames == other.catch_up().frames == before


def test_a_ruling_waits_for_consent_and_lapses_if_play_goes_on(http):
    seats = friends(http)
    player, other = play_until(seats, "activate:")
    other.send("ruling", draft=ruling(other))
    assert other.now["plea"]["text"].startswith("Table ruling")
    assert other.frames == player.frames
    player.catch_up().step()
    assert player.now["plea"] is None

    other.catch_up().send("ruling", draft=ruling(other))
    player.catch_up().send("reply", agreed=True)
    assert any(frame.get("event", {}).get("rule") == "table-ruling" for frame in player.now["frames"])
    assert other.stored()["undo"] == "consent"


def test_a_seat_is_handed_to_a_bot_which_the_opponents_page_drives(http):
    player, other = asked(friends(http))
    seat = player.now["asked"]
    player.send("seats", seat=seat, settings={"bot": "quick"})
    assert other.http.get(MATCHES).json()[0]["awaited"] == 1 - seat
    other.catch_up().send("bots")
    assert other.now["decision"]["seat"] == 1 - seat


@pytest.mark.parametrize("game", ["deadgods", "damocles", "wh40k"])
def test_a_concession_in_mid_step_is_an_outcome_that_the_record_keeps(http, game):
    scenario = {game["id"]: game for game in http.get("/api/internal/games").json()}[game]["scenarios"][0]
    sitter = Sitter(http, (PERSON, PERSON), game=game, scenario=scenario["id"], armies=scenario["armies"])
    for _ in range(3):
        sitter.step()
    before = sitter.now["decision"]
    sitter.send("concede", seat=0)
    assert sitter.now["outcome"]["winner"] == 1
    assert sitter.post("concede", seat=1).status_code == 422
    saved = record.decode(http.get(f"{sitter.path}/record").content, "it")
    assert record.verify(saved, "it") is None
    assert record.resume(saved, "it").outcome.text.endswith("concedes.")
    sitter.send("undo")
    assert sitter.now["decision"] == before
