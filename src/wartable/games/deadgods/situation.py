"""Reads the facts that checks take off the table."""

from math import dist
from typing import Final

from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.checks import Facts, Fighter, fighter_of
from wartable.games.deadgods.moments import ActivationRoll
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model, Relic
from wartable.table import TOLERANCE, Body

NEAR: Final = 3.0
LEEWAY: Final = 1.1  # more than two bases add to a gap
AURAS: Final = dict(ABILITIES.auras(ActivationRoll))
_NO_AURAS: Final[Facts] = frozenset()


def fighter(play: Play, model: Model) -> Fighter:
    """Every check and offer asks for this, too often to go through `remembered`."""
    key = (model.id, model.wounds, model.relic, play.state.effects)
    if (found := play.fighters.get(key)) is None:
        own = (play.profile(model), play.rules(model), model.wounds, bool(model.relic))
        found = fighter_of(*own, tuple(play.effects(model.id, "modifier")))
        if play.caching:
            play.fighters[key] = found
    return found


def auras(play: Play, model: Model) -> Facts:
    """The auras that reach a model as it activates."""
    found, state = _NO_AURAS, play.state
    for number, aura, reach in play.remembered(("auras", state.effects), _borne, play)[model.seat]:
        bearer = state.models[number]
        if bearer.where == "table" and is_within(play, bearer, model, reach):
            found |= aura
    return found


def is_within(play: Play, a: Model, b: Model, reach: float) -> bool:
    """The distance between their centres settles most cases, and is far cheaper than the gap."""
    apart = dist((a.x, a.y), (b.x, b.y))
    if apart > reach + LEEWAY:
        return False
    return (apart <= reach and a.z == b.z) or play.space.gap_between(a, b) <= reach + TOLERANCE


def _borne(play: Play) -> list[list[tuple[int, Facts, float]]]:
    """For each seat, the auras that could reach its models: the bearer's number, the aura and its range."""
    found: list[list[tuple[int, Facts, float]]] = [[], []]
    for number, model in enumerate(play.state.models):
        for rule in play.rules(model):
            if aura := AURAS.get(rule):
                seat = model.seat if aura.side == "allies" else 1 - model.seat
                found[seat].append((number, frozenset([rule]), aura.within))
    return found


def near_relic(play: Play, body: Body) -> bool:
    at = (body.x, body.y)
    carriers = [model for model in play.on_table() if model.relic]
    bearers: list[Relic | Model] = [*play.state.relics, *carriers]
    for each in bearers:
        if dist(at, (each.x, each.y)) < NEAR + LEEWAY and play.space.within(body, each.body, NEAR):
            return True
    return False
