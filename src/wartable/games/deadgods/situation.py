"""Reads the facts that checks take off the table."""

from typing import Final

from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.checks import Facts, Fighter, fighter_of
from wartable.games.deadgods.moments import ActivationRoll
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model
from wartable.table import Body

NEAR: Final = 3.0
AURAS: Final = dict(ABILITIES.auras(ActivationRoll))


def fighter(play: Play, model: Model) -> Fighter:
    def build() -> Fighter:
        modifiers = tuple(play.effects(model.id, "modifier"))
        return fighter_of(play.profile(model), play.rules(model), model.wounds, bool(model.relic), modifiers)

    return play.remembered((model.id, model.wounds, model.relic, play.state.effects), build)


def auras(play: Play, model: Model) -> Facts:
    """The auras that reach a model as it activates."""
    body, within = model.body, play.space.within
    bearers = play.cached("aura bearers", lambda: _bearers(play))[model.seat]
    return frozenset([rule for rule, bearer, reach in bearers if within(bearer, body, reach)])


def _bearers(play: Play) -> list[list[tuple[str, Body, float]]]:
    """For each seat, the auras that could reach its models: the rule, the bearer and the range."""
    found: list[list[tuple[str, Body, float]]] = [[], []]
    for model in play.on_table():
        for rule in play.rules(model):
            if aura := AURAS.get(rule):
                seat = model.seat if aura.side == "allies" else 1 - model.seat
                found[seat].append((rule, model.body, aura.within))
    return found


def near_relic(play: Play, body: Body) -> bool:
    relics = [relic.body for relic in play.state.relics] + [m.body for m in play.on_table() if m.relic]
    return any(play.space.within(body, relic, NEAR) for relic in relics)
