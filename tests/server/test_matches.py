import sqlite3
import threading

import pytest
from litestar.testing import TestClient

import wartable
from tests.server.sitter import BOT, MATCHES, PERSON, Sitter, new_match
from wartable.bots.levels import LEVELS
from wartable.engine import record
from wartable.server.app import create_app
from wartable.server.database import StoreError
from wartable.server.hall import Hall
from wartable.server.keys import BOTH, Rights
from wartable.server.store import Store


def test_updates_add_up_to_the_stored_game_and_its_record_verifies(http):
    sitter = Sitter(http)
    while not sitter.now["outcome"]:
        sitter.step()
    assert sitter.frames == sitter.stored()["frames"]
    assert record.verify(record.decode(http.get(f"{sitter.path}/record").content, "it"), "it") is None
    assert http.get(MATCHES).json()[0]["outcome"] == sitter.now["outcome"]


def test_every_answer_is_in_the_database_by_the_time_it_is_acknowledged(http, tmp_path):
    sitter, other = Sitter(http), Store(tmp_path)
    for _ in range(40):
        sitter.step()
        now = Hall(other).table(Rights(sitter.path.rsplit("/")[-1], "", BOTH)).now
        assert (now.serial, len(now.frames)) == (sitter.now["serial"], len(sitter.frames))
        assert [option.id for option in (now.decision.options if now.decision else ())] == sitter.options()
    other.close()


def test_an_answer_that_cannot_be_saved_is_not_taken(http, store, monkeypatch):
    sitter = Sitter(http, (PERSON, PERSON))
    before = sitter.stored()

    def full(saving):
        raise StoreError("The database failed (disk full).")

    monkeypatch.setattr(store, "save_match", full)
    refused = sitter.post("answer", answer={"option": sitter.options()[0]})
    assert (refused.status_code, sitter.stored()) == (503, before)


def test_an_illegal_answer_is_refused_with_its_rule_and_changes_nothing(http):
    sitter = Sitter(http, (PERSON, PERSON))
    before = sitter.stored()
    refused = sitter.post("answer", answer={"option": sitter.options()[0], "pose": {"x": 12, "y": 9}})
    assert (refused.status_code, refused.json()["rule"], sitter.stored()) == (422, "deployment", before)


def test_a_repeated_answer_has_no_second_effect(http):
    sitter = Sitter(http, (PERSON, PERSON))
    replies = [sitter.post("answer", answer={"option": sitter.options()[0]}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 409]


def test_a_person_cannot_answer_for_the_bot(http):
    assert Sitter(http, (BOT, BOT)).post("answer", answer={"option": "deploy:a1"}).status_code == 400


def test_undo_returns_to_the_persons_last_own_answer_past_the_bots(http):
    sitter = Sitter(http)
    sitter.play_until("activate:")
    before = (sitter.now["decision"], sitter.scene(), list(sitter.frames))
    for _ in range(2):
        sitter.step()
        while sitter.now["bot_due"] is not None:
            sitter.step()
        sitter.send("undo")
        assert (sitter.now["decision"], sitter.scene(), sitter.frames) == before


def test_undoing_a_roll_takes_fresh_dice(http):
    sitter, rolls = Sitter(http), set()
    sitter.play_until("activate:")
    for _ in range(6):
        sitter.send("answer", answer={"option": sitter.options()[0]})
        rolls.add(str(sitter.now["frames"][0]["event"]["dice"]))
        sitter.send("undo")
    assert len(rolls) > 1


def test_one_undo_takes_back_all_of_an_automatic_set_up(http):
    sitter = Sitter(http, (PERSON, PERSON), scenario="small-by-hand")
    before = sitter.scene()
    sitter.send("finish-setup")
    assert sitter.options()[0].startswith("activate:")
    sitter.send("undo")
    assert sitter.scene() == before


def reroll_questions(http, orders):
    sitter, asked = Sitter(http, ({"orders": orders}, BOT)), 0
    while not sitter.now["outcome"]:
        asked += (sitter.now["decision"] or {}).get("rule") == "reroll"
        sitter.step()
    return asked


def test_standing_orders_spare_the_player_most_reroll_questions(http):
    games = {game["id"]: game for game in http.get("/api/internal/games").json()}
    windows = [window["id"] for window in games["deadgods"]["windows"]]
    never, default, always = (
        reroll_questions(http, dict.fromkeys(windows, o) if o else {}) for o in ("never", None, "ask")
    )
    assert never == 0 < default <= 12 < always


def test_only_the_seat_with_its_own_dice_is_asked_to_roll(http):
    sitter, asked = Sitter(http, ({"own_dice": True}, BOT)), set()
    for _ in range(60):
        if "dice" in sitter.options():
            asked.add(sitter.now["decision"]["seat"])
        sitter.step()
    assert asked == {0}


def test_bots_think_off_the_event_loop(http, monkeypatch):
    thinking, released = threading.Event(), threading.Event()

    class Slow(LEVELS["quick"]):
        def answer(self, view):
            thinking.set()
            assert released.wait(30)
            return super().answer(view)

    monkeypatch.setitem(LEVELS, "quick", Slow)
    sitter = Sitter(http, (BOT, BOT))
    player = threading.Thread(target=sitter.step)
    player.start()
    assert thinking.wait(30)
    assert http.get("/api/v1/health").status_code == 200
    released.set()
    player.join()
    assert sitter.now["serial"] == 2


def test_a_record_from_the_python_api_uploads_and_plays_on(http, tmp_path):
    match = wartable.new_match("deadgods", seed=3)
    for _ in range(30):
        match.apply(match.view().candidates()[0])
    match.save(tmp_path / "game.json")
    table = http.post(f"{MATCHES}/upload", content=(tmp_path / "game.json").read_bytes()).json()
    sitter = Sitter(http, table=table)
    sitter.step()
    sitter.send("undo")
    assert sitter.scene() == table["scene"]


def test_a_damaged_match_harms_no_other(http, store, tmp_path):
    damaged, sound = Sitter(http), Sitter(http)
    with sqlite3.connect(store.path) as db:
        db.execute(
            "UPDATE matches SET position = 'x', summary = 'x' WHERE id = ?", (damaged.path.rsplit("/")[-1],)
        )
    db.close()
    with TestClient(create_app(Store(tmp_path)), base_url="http://127.0.0.1") as restarted:
        restarted.headers.update(http.headers)
        assert "damaged" in restarted.get(damaged.path).json()["detail"]
        assert [f"{MATCHES}/{summary['id']}" for summary in restarted.get(MATCHES).json()] == [sound.path]
        Sitter(restarted, table=restarted.get(sound.path).json()).step()
        assert restarted.delete(damaged.path).status_code == 204


def test_a_deleted_match_is_gone(http):
    sitter = Sitter(http)
    http.delete(sitter.path)
    assert (http.get(sitter.path).status_code, http.get(MATCHES).json()) == (404, [])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"armies": ["pyproject.toml", "ashen-hand"]}, "no such army"),
        ({"seats": [{"bot": "random:Random"}, {}]}, "no bot"),
        ({"scenario": "smal"}, 'Did you mean "small"?'),
        ({"house_rules": {"round_limit": 10**30}}, "no larger than"),
        ({"seats": []}, "seats"),
    ],
)
def test_a_bad_new_match_names_its_cause(http, changes, cause):
    refused = http.post(MATCHES, json=new_match() | changes)
    assert refused.status_code in (400, 404)
    assert cause in refused.json()["detail"]


def test_a_drag_beyond_the_limits_is_refused(http):
    sitter = Sitter(http, (PERSON, PERSON))
    assert sitter.post("drag", options=sitter.options(), at={"x": 1e300, "y": 0}).status_code == 400


def test_a_trial_refuses_what_starting_would_and_keeps_nothing(http):
    assert http.post(f"{MATCHES}/trial", json=new_match()).json()["size"] == [24, 24]
    clash = http.post(f"{MATCHES}/trial", json=new_match(house_rules={"leader_points": 20}))
    assert clash.status_code == 400
    assert "The Ashen Hand" in clash.json()["detail"]
    assert http.get(MATCHES).json() == []


DAMOCLES = "/api/internal/games/damocles"


def battle(scenario):
    return new_match(game="damocles", scenario=scenario, armies=["cairn-small", "saltwind-small"])


def test_a_downloaded_scenario_can_be_changed_and_played(http):
    file = http.get(f"{DAMOCLES}/scenarios/b1/file").text.replace("B1 River Crossing", "The Ford")
    scenario = http.post(f"{DAMOCLES}/scenarios", content=file).json()
    assert scenario["name"] == "The Ford"
    table = http.post(MATCHES, json=battle(scenario["terms"])).json()
    assert "river" in [item["id"] for item in table["opening"]["items"]]


@pytest.mark.parametrize(
    ("game", "file", "cause"),
    [
        ("damocles", 'name = "X"\nrivre = [1, 2]', '"river"'),
        ("damocles", 'game = "deadgods"\nname = "X"', 'is for the game "deadgods"'),
        ("deadgods", 'name = "X"', "has no scenario files"),
    ],
)
def test_a_bad_scenario_file_is_refused_with_its_cause(http, game, file, cause):
    reply = http.post(f"/api/internal/games/{game}/scenarios", content=file)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]


def test_a_scenario_is_never_a_path_on_the_server(http, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('name = "Mine"')
    assert http.post(MATCHES, json=battle(str(file))).status_code == 400
