"""Damaged files either read or raise InputError, and a record that loads can be played on."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.playing import play
from wartable import InputError
from wartable.engine import files, record
from wartable.engine.api import check_army
from wartable.engine.game import load_game

SAMPLES = Path(__file__).parents[1] / "samples"
ODD_VALUES = (
    *(None, True, False, 0, 1, 2, -1, 3, 40, 999, 10**9, 10**30, 0.5, -1e9, float("nan"), float("inf")),
    *("", " ", "x", "1", "nan", "a1", "\0", "\ud800", "{}", "{0.x}", "é" * 300),
    *([], [[]], [0, 0], [None], {}, {"": {}}, [{}]),
)


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


def damage(data, random):
    """Drops, repeats or replaces one value, which may take that of another."""
    everywhere = list(places(data))
    (holder, key), (other, other_key) = random.choice(everywhere), random.choice(everywhere)
    kind = random.random()
    if kind < 0.2:
        del holder[key]
    elif kind < 0.3 and isinstance(holder, list):
        holder.append(holder[key])
    else:
        holder[key] = json.loads(json.dumps(other[other_key] if kind < 0.4 else random.choice(ODD_VALUES)))


def outcomes(attempt, times):
    """Whether each seeded attempt was refused. Any other error escapes, with its seed."""
    seen = set()
    for seed in range(times):
        try:
            attempt(Random(seed))
            seen.add("read")
        except InputError as error:
            str(error).encode()  # a message that cannot be printed is no use
            seen.add("refused")
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    return seen


def use_army(document):
    check = check_army(document)
    load_game(check.game).form("army", document.data)
    play(wartable.new_match(check.game, (document, document), seed=1), 1)


def use_house_rules(document):
    game = tomllib.loads((SAMPLES / "house-rules.toml").read_text("utf-8"))["game"]
    load_game(game).form("house", document.data)
    play(wartable.new_match(game, seed=1, house_rules=document), 25, "quick")


READERS = [("army.toml", use_army), ("house-rules.toml", use_house_rules), ("query.toml", wartable.odds)]


@pytest.mark.parametrize(("name", "use"), READERS)
def test_damaged_values(name, use):
    def attempt(random):
        data = tomllib.loads((SAMPLES / name).read_text("utf-8"))
        damage(data, random)
        use(files.Document(data, name))

    assert outcomes(attempt, 300) == {"read", "refused"}


@pytest.mark.parametrize(("name", "use"), READERS)
def test_damaged_bytes(name, use):
    def attempt(random):
        raw = (SAMPLES / name).read_bytes()
        at = random.randrange(len(raw))
        noise = random.choice(
            [random.randbytes(random.randrange(6)), b"[", b'"', b"\n", b"=", b"-", b"1979-05-27"]
        )
        use(files.parse(raw[:at] + noise + raw[at + random.choice((0, 1, 8, 999)) :], name))

    assert outcomes(attempt, 150) == {"read", "refused"}


@pytest.mark.parametrize("part", ["setup", "state", "unfinished", "inputs", "anywhere"])
def test_damaged_records(part):
    text = (SAMPLES / "unfinished.json").read_text("utf-8")

    def attempt(random):
        saved = json.loads(text)
        parts = {
            "setup": saved["setup"],
            "state": saved["position"]["state"],
            "unfinished": saved["position"]["unfinished"]["inputs"],
            "inputs": random.choice([step["inputs"] for step in saved["steps"] if step["inputs"]]),
            "anywhere": saved,
        }
        damage(parts[part], random)
        read = record.decode(json.dumps(saved).encode(), "record")
        match = record.resume(read, "record")
        record.encode(record.record_of(play(match, 12, "quick")))
        record.verify(read, "record")

    assert outcomes(attempt, 80) == {"read", "refused"}
