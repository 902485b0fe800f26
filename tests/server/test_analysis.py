import pytest

from tests.server.sitter import BOT, PERSON, Browser, Sitter, friends
from wartable.bots.search import Line, SearchBot
from wartable.engine.view import View
from wartable.server.routes import analysis


def at_an_action(http):
    sitter = Sitter(http, (PERSON, PERSON))
    sitter.send("finish-setup")
    while not any(option["id"].startswith("charge:") for option in sitter.now["decision"]["options"]):
        sitter.send("answer", answer=sitter.post("suggestion").json()["answer"])
    return sitter


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(analysis, "SECONDS", 600)


def test_the_best_few_answers_come_in_order_with_reasons_and_can_be_given(http):
    assert Sitter(http, (PERSON, PERSON)).post("choices").json() == []
    sitter = at_an_action(http)
    choices = sitter.post("choices").raise_for_status().json()
    chances = [choice["chance"] for choice in choices]
    assert (len(choices), chances) == (3, sorted(chances, reverse=True))
    assert all(choice["proposal"]["reason"] and 0 < choice["chance"] < 1 for choice in choices)
    sitter.send("answer", answer=choices[-1]["proposal"]["answer"])


def test_a_chance_from_one_lucky_future_stays_near_where_the_game_stands(http, monkeypatch):
    def lines(bot, view):
        found = [Line(each, is_usual=not n) for n, each in enumerate(view.alternatives())]
        for line in found:
            line.chances.append(1.0)
        return found

    monkeypatch.setattr(SearchBot, "lines", lines)
    monkeypatch.setattr(View, "standing", lambda view: 0.5)
    choices = at_an_action(http).post("choices").json()
    assert [choice["chance"] for choice in choices] == pytest.approx([0.6] * 3)


def test_only_the_seat_being_asked_gets_choices(http):
    assert sorted(seat.post("choices").status_code for seat in friends(http)) == [200, 403]


def test_a_review_waits_for_the_end_and_then_a_spectator_may_have_it(http):
    sitter = at_an_action(http)
    assert "once it is over" in sitter.post("review").json()["detail"]
    sitter.send("concede", seat=1)
    watcher = sitter.invite("spectators", Browser(http))
    review = watcher.post("review").raise_for_status().json()
    assert (review["next"], review["passages"][-1]["after"]) == (None, 1)
    assert watcher.post("review", step=review["steps"] + 5).json()["passages"] == []


def test_a_seat_can_be_played_by_search(http):
    sitter = Sitter(http, ({"bot": "search-light"}, BOT))
    for _ in range(8):
        sitter.send("bots")
    assert any("Round 1" in frame["event"]["text"] for frame in sitter.frames if "event" in frame)
