"""Reads the facts that checks take off the table."""

from typing import Final

from wartable.engine.abilities import Aura
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.checks import Facts, Fighter
from wartable.games.deadgods.moments import ActivationRoll
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model
from wartable.table import Body

NEAR: Final = 3.0
AURAS: Final = dict(ABILITIES.auras(ActivationRoll))


def fighter(play: Play, model: Model) -> Fighter:
    modifiers = tuple(play.effects(model.id, "modifier")) if play.state.effects else ()
    return Fighter(play.profile(model), play.rules(model), model.wounds, model.relic is not None, modifiers)


def auras(play: Play, model: Model) -> Facts:
    """The auras that reach a model as it activates."""
    return frozenset(
        rule
        for bearer, rule, aura in play.cached("aura bearers", lambda: _bearers(play))
        if (aura.side == "allies") == (bearer.seat == model.seat)
        and play.space.within(bearer.body, model.body, aura.within)
    )


def _bearers(play: Play) -> list[tuple[Model, str, Aura]]:
    return [(m, rule, AURAS[rule]) for m in play.on_table() for rule in play.rules(m) if rule in AURAS]


def near_relic(play: Play, body: Body) -> bool:
    relics = [relic.body for relic in play.state.relics] + [m.body for m in play.on_table() if m.relic]
    return any(play.space.within(body, relic, NEAR) for relic in relics)
