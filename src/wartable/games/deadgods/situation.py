"""Reads the facts that checks take off the table."""

from math import dist
from typing import Final

from wartable.engine.abilities import Aura
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.checks import Facts, Fighter, fighter_of
from wartable.games.deadgods.moments import ActivationRoll
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, RELIC_RADIUS, Model, Relic
from wartable.table import TOLERANCE, Body

NEAR: Final = 3.0
AURAS: Final = dict(ABILITIES.auras(ActivationRoll))


def fighter(play: Play, model: Model) -> Fighter:
    key = (model.id, model.wounds, model.relic, play.state.effects)
    return play.remembered(key, _fighter, play, model)


def _fighter(play: Play, model: Model) -> Fighter:
    modifiers = tuple(play.effects(model.id, "modifier"))
    return fighter_of(play.profile(model), play.rules(model), model.wounds, bool(model.relic), modifiers)


def auras(play: Play, model: Model) -> Facts:
    """The auras that reach a model as it activates."""
    bearers = play.cached("aura bearers", _bearers, play)[model.seat]
    return frozenset(
        [rule for rule, bearer, reach in bearers if play.space.within(bearer, model.body, reach)]
    )


def _bearers(play: Play) -> list[list[tuple[str, Body, float]]]:
    """For each seat, the auras that could reach its models: the rule, the bearer and the range."""
    found: list[list[tuple[str, Body, float]]] = [[], []]
    for number, rule, aura in play.remembered(("auras", play.state.effects), _borne, play):
        if (model := play.state.models[number]).where == "table":
            seat = model.seat if aura.side == "allies" else 1 - model.seat
            found[seat].append((rule, model.body, aura.within))
    return found


def _borne(play: Play) -> list[tuple[int, str, Aura]]:
    models = enumerate(play.state.models)
    return [(n, rule, AURAS[rule]) for n, model in models for rule in play.rules(model) if rule in AURAS]


def near_relic(play: Play, body: Body) -> bool:
    at, most = body.at, NEAR + body.radius + max(BASE_RADIUS, RELIC_RADIUS) + 2 * TOLERANCE
    bearers: list[Relic | Model] = [m for m in play.state.models if m.relic and m.where == "table"]
    bearers += play.state.relics
    close = [each for each in bearers if dist(at, (each.x, each.y)) < most]
    return any(play.space.within(body, each.body, NEAR) for each in close)
