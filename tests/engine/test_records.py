import json

import msgspec
import pytest

import wartable
from tests.playing import play, position
from wartable import InputError
from wartable.engine import record


@pytest.fixture(scope="module")
def match():
    """Stopped in the middle of a step that has rolled dice."""
    match = play(wartable.new_match("deadgods", seed=1), 40, "quick")
    while not any(entry.dice for entry in match.run.inputs):
        play(match, 1, "quick")
    return match


@pytest.fixture
def saved(match):
    return json.loads(record.encode(record.record_of(match)))


def decoded(saved):
    return record.decode(json.dumps(saved).encode(), "saved.json")


def resumed(saved):
    return record.resume(decoded(saved), "saved.json")


def verdict(saved):
    return record.verify(decoded(saved), "saved.json")


def change_a_die(inputs):
    dice = next(entry["dice"] for entry in inputs if "dice" in entry)
    dice[0] = dice[0] % 6 + 1


def test_an_untouched_record_verifies(saved):
    assert verdict(saved) is None


def test_a_changed_die_fails_verification_at_its_step(saved):
    change_a_die(saved["steps"][0]["inputs"])
    assert verdict(saved).startswith("step 1:")


def test_a_changed_event_in_the_unfinished_step_fails_verification(saved):
    saved["position"]["unfinished"]["frames"][0]["event"]["dice"] = [{"face": 7}]
    assert "unfinished" in verdict(saved)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda saved: saved["steps"].pop(3),
        lambda saved: saved["steps"].pop(),
        lambda saved: saved["steps"][3]["inputs"].clear(),
        lambda saved: saved["steps"][3]["inputs"][0]["answer"].update(option="other"),
        lambda saved: saved["steps"][3]["frames"].clear(),
        lambda saved: saved["position"].update(outcome={"winner": 0, "rule": "table-ruling", "text": "Won."}),
    ],
    ids=["a step cut", "the last step cut", "inputs cut", "another answer", "events cut", "a false result"],
)
def test_a_record_that_was_tampered_with_fails_verification(saved, tamper):
    tamper(saved)
    assert verdict(saved)


def test_a_model_shown_in_the_wrong_place_fails_verification(saved):
    changes = (frame.get("change", {}) for step in saved["steps"] for frame in step["frames"])
    next(item for change in changes for item in change.get("put", ()) if item["type"] == "piece")["x"] += 1
    assert "not where" in verdict(saved)


def test_an_event_may_be_reworded(saved):
    saved["steps"][0]["frames"][0]["event"]["text"] = "Other words."
    assert verdict(saved) is None


@pytest.mark.parametrize("change", [{"rule": "retired"}, {"seat": 7}, {"dice": [1] * 9}, {"dice": [0, 0]}])
def test_an_unfinished_step_that_no_longer_fits_starts_again_with_a_notice(match, saved, change):
    next(entry for entry in saved["position"]["unfinished"]["inputs"] if "dice" in entry).update(change)
    loaded = resumed(saved)
    assert "starts again" in loaded.notice
    assert (loaded.run.start, len(loaded.steps)) == (match.run.start, len(match.steps))
    assert play(loaded, bot="quick").over


def test_a_record_made_under_other_rules_resumes_but_its_past_cannot_be_undone(match, saved):
    saved["versions"]["rules"] -= 1
    saved["steps"][0]["inputs"][0]["rule"] = "retired"
    assert not record.same_rules(decoded(saved))
    loaded = resumed(saved)
    assert loaded.decision == match.decision
    with pytest.raises(InputError, match="other rules"):
        for _ in range(match.decisions):
            loaded.undo()
    assert len(loaded.steps) == len(match.steps)


def test_undo_after_loading_goes_all_the_way_back(match, saved):
    loaded, original = resumed(saved), match.fork()
    for _ in range(match.decisions):
        loaded.undo()
        original.undo()
        assert position(loaded) == position(original)
    assert loaded.decisions == 0


def test_a_loaded_match_saves_the_same_record(match, saved):
    loaded = resumed(saved)
    assert record.record_of(loaded) == record.record_of(match)


def test_a_download_holds_no_dice_to_come_and_still_resumes(match):
    download = msgspec.structs.replace(record.record_of(match), position=record.shown_position(match))
    assert match.dice.key.encode() not in record.encode(download)
    assert record.resume(download, "download").decision == match.decision


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda saved: saved.pop("format"), "not a Wartable record"),
        (lambda saved: saved.update(format=0), "not a Wartable record"),
        (lambda saved: saved.update(format=99), "needs a newer Wartable"),
        (lambda saved: saved["versions"].update(state=99), "newer Wartable"),
        (lambda saved: saved.update(game="chess"), 'no game "chess"'),
        (lambda saved: saved.pop("position"), 'damaged: Missing the key "position"'),
        (lambda saved: saved["position"].update(state={}), "damaged"),
        (lambda saved: saved["steps"][1].update(inputs=3), "damaged: steps #2, inputs"),
    ],
)
def test_a_record_that_cannot_be_read_gives_the_cause_and_is_left_untouched(saved, tmp_path, tamper, message):
    tamper(saved)
    path = tmp_path / "saved.json"
    path.write_text(json.dumps(saved))
    with pytest.raises(InputError, match=f"saved.json:? .*{message}"):
        wartable.load(path)
    assert json.loads(path.read_text()) == saved


def test_a_match_resumed_from_other_rules_still_says_so_when_saved_again(tmp_path):
    path = tmp_path / "old.json"
    play(wartable.new_match("deadgods", seed=1), 20).save(path)
    data = json.loads(path.read_bytes())
    data["versions"]["rules"] = 0
    path.write_text(json.dumps(data))
    play(wartable.load(path), 5).save(path)
    assert not record.same_rules(record.read(path))
