"""Damaged lists, armies and records of every game are read or refused, and are never a server error."""

import json
from random import Random

import pytest

import wartable
from tests.engine.test_fuzzing import damage
from tests.playing import play
from tests.server.sitter import MATCHES
from wartable.engine import record
from wartable.engine.game import game_ids, load_game
from wartable.server import guards

GAMES = "/api/internal/games"
NOISE = ("", "\n", "999999999999", "-1", "x", "•", "(", "]", ": ", "\0", "é" * 200, "0x ", "NaN")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    for limit in ("REQUESTS_A_SECOND", "OPENINGS_A_MINUTE"):
        monkeypatch.setattr(guards, limit, 10**6)


def verdicts(send, times):
    """Which of read and refused came up."""
    seen = set()
    for seed in range(times):
        reply = send(Random(seed))
        assert reply.status_code in (200, 201, 400), f"seed {seed}: {reply.text}"
        seen.add(reply.is_success)
    return seen


def first_army(game):
    rules = load_game(game)
    return rules.armies[rules.scenarios[0].armies[0]]


def test_damaged_lists(http):
    text = load_game("wh40k").write_list(first_army("wh40k"))

    def send(random):
        damaged = text
        for _ in range(random.randint(1, 6)):
            at = random.randrange(len(damaged) + 1)
            damaged = damaged[:at] + random.choice(NOISE) + damaged[at + random.choice((0, 1, 8, 200)) :]
        return http.post(f"{GAMES}/wh40k/lists", content=damaged)

    assert verdicts(send, 40) == {True, False}


@pytest.mark.parametrize("game", game_ids())
def test_damaged_armies(http, game):
    text = json.dumps(first_army(game).data)

    def send(random):
        damage(army := json.loads(text), random)
        return http.post(
            f"{GAMES}/{game}/{random.choice(['files/army', 'armies'])}", content=json.dumps(army)
        )

    assert verdicts(send, 40) == {True, False}


@pytest.mark.parametrize("game", game_ids())
def test_damaged_records(http, game):
    text = record.encode(record.record_of(play(wartable.new_match(game, seed=1), 12, "quick")))

    def send(random):
        saved = json.loads(text)
        damage(random.choice([saved["setup"], saved["position"]["state"], saved["position"]]), random)
        return http.post(f"{MATCHES}/upload", content=json.dumps(saved))

    assert verdicts(send, 30) == {True, False}
