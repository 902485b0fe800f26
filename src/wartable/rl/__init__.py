"""Any game as a PettingZoo environment. Only `environment` needs the `rl` extra."""

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wartable.engine.api import Source, new_match

if TYPE_CHECKING:
    from wartable.rl.environment import Environment


def env(
    game: str,
    armies: Sequence[Source] | None = None,
    scenario: Source | None = None,
    *,
    house_rules: Source | None = None,
    max_units: int = 64,
    max_candidates: int = 128,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment, whose actions number the candidate answers."""
    if not find_spec("pettingzoo"):
        raise ModuleNotFoundError(
            "wartable.env needs PettingZoo. Install the rl extra: run pip install '.[rl]' in the checkout.",
            name="pettingzoo",
        )
    from wartable.rl.environment import Environment

    start = partial(new_match, game, armies, scenario, house_rules=house_rules)
    return Environment(start, max_units, max_candidates, render_mode)
