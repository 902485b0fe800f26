"""Files of format 1, as users have them. They must go on opening, so never regenerate them."""

from pathlib import Path

import pytest

import wartable
from tests.playing import play
from wartable.engine import record
from wartable.engine.api import check_army

HERE = Path(__file__).parent


def test_the_army_is_legal_and_the_house_rules_reprice_it():
    printed = check_army(HERE / "army.toml")
    housed = check_army(HERE / "army.toml", house_rules=HERE / "house-rules.toml")
    assert (printed.legal, printed.points, len(printed.units)) == (True, 29, 6)
    assert (housed.legal, housed.points) == (True, 30)


def test_the_query_is_answered():
    assert wartable.odds(HERE / "query.toml").wounds_lost == pytest.approx([7 / 9, 2 / 9])


@pytest.mark.parametrize("name", ["finished.json", "unfinished.json", "damocles-unfinished.json"])
def test_a_record_verifies_and_its_frames_reach_its_last_position(name):
    saved = record.read(HERE / name)
    assert saved.format == 1
    assert not record.same_rules(saved) or record.verify(saved, name) is None
    scene = saved.opening
    for frame in saved.frames():
        scene = scene.after(frame.change)
    loaded = wartable.load(HERE / name).scene()
    assert [(p.id, p.x, p.y) for p in scene.pieces] == [(p.id, p.x, p.y) for p in loaded.pieces]


def test_the_finished_record_has_its_result():
    match = wartable.load(HERE / "finished.json")
    assert (match.over, match.winner, match.outcome.rule) == (True, None, "round-limit")


def test_the_unfinished_record_resumes_in_mid_activation_and_plays_to_its_own_round_limit():
    match = wartable.load(HERE / "unfinished.json")
    assert (match.notice, match.decision.rule, match.decision.piece) == (None, "actions", "b4")
    assert play(match, bot="quick").run.start.round == 2
