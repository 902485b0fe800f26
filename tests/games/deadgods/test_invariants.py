"""A record whose state could not have come from play is refused as it loads."""

import json
from pathlib import Path

import pytest

from wartable import InputError
from wartable.engine import record

SAMPLE = Path(__file__).parents[2] / "samples/unfinished.json"


def load_with(change):
    saved = json.loads(SAMPLE.read_bytes())
    change(saved["position"]["state"])
    return record.resume(record.decode(json.dumps(saved).encode(), "record"), "record")


@pytest.mark.parametrize(
    "outline",
    [[[5, 5], [6, 6], [7, 7]], [[5, 5], [5, 5], [6, 5], [6, 6]], [[5, 5], [9, 9], [9, 5], [5, 9]]],
    ids=["flat", "a corner twice", "crossed"],
)
def test_terrain_must_be_convex(outline):
    with pytest.raises(InputError, match="impossible shape"):
        load_with(lambda state: state["terrain"][0]["parts"][0].update(outline=outline))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda state: state["models"].pop(), "not those of the two warcults"),
        (lambda state: state["models"][0].update(x=-5), "on the table"),
        (lambda state: state["models"][0].update(z=9), "not standing on the ground"),
        (lambda state: state["models"][0].update(where="reserve"), "do not fit the phase"),
        (lambda state: state["models"][0].update(relic="a-sixth"), "too many relics"),
        (lambda state: state.update(turn=None), "nobody's turn"),
        (lambda state: state.update(homes=None), "no home edges"),
    ],
)
def test_an_impossible_state_is_named(change, message):
    with pytest.raises(InputError, match=f"damaged: .*{message}"):
        load_with(change)
