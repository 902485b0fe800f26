"""Who sees whom: visibility, cover, Hidden and Lone Operative (06.01, 13.08 to 13.11, 24.24)."""

from math import inf
from typing import Final

import numpy as np

from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import all_have, number, own_changes
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.ground.kernels import sight
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table.kernels import Floats

UNSEEN: Final = sight.UNSEEN
IN_COVER: Final = sight.IN_COVER
EXPOSED: Final = sight.EXPOSED
NIMBLE: Final = ("INFANTRY", "BEAST", "SWARM")
DETECTION: Final = 15
GONE_TO_GROUND: Final = 3
LONE_OPERATIVE: Final = 12
LEAST_RANGE, MOST_RANGE = 9, 30


def is_nimble(play: Play, model: Model) -> bool:
    """INFANTRY, BEASTS or SWARM."""
    keywords = play.miniature(model).keywords
    return "INFANTRY" in keywords or fits_any(keywords, NIMBLE)


def is_hidden(play: Play, model: Model) -> bool:
    has_fired = play.unit(model.unit).last_shot >= play.state.turn - 1
    return (
        not has_fired
        and is_nimble(play, model)
        and bool(play.space.areas_of(model.body) & play.space.obscuring)
    )


def _limited(inches: int) -> int:
    """02.02.01."""
    return min(MOST_RANGE, max(LEAST_RANGE, inches))


def detection_range(play: Play, model: Model, gone_to_ground: bool = False) -> int:
    changes = own_changes(play, model, "detection")
    own = DETECTION + net(on("detection", changes)) if changes else DETECTION
    return _limited(own - GONE_TO_GROUND if gone_to_ground else own)


def seen_only_within(play: Play, unit: Unit) -> float:
    """This bars indirect shots too."""

    def work_out() -> float:
        models = play.models(unit)
        limit = number(play, models[0], permits.SEEN_ONLY_WITHIN) or inf
        if all_have(play, unit, "lone-operative"):
            furthest = max(number(play, model, "lone-operative", LONE_OPERATIVE) for model in models)
            return min(limit, _limited(furthest))
        return limit

    return play.cached(("lone", unit.id), work_out)


def _traits(play: Play, target: Unit | Model, from_enemy: bool) -> Floats:
    """A row for each of its models: DETECTED, GONE_TO_GROUND and SHELTERED."""
    traits: list[tuple[float, int, bool]] = []
    for model in play.models(target) if isinstance(target, Unit) else [target]:
        is_sheltered = is_nimble(play, model) and bool(play.space.areas_of(model.body))
        if is_sheltered and from_enemy and is_hidden(play, model):
            usual = detection_range(play, model)
            traits.append((usual, usual - detection_range(play, model, gone_to_ground=True), True))
        else:
            traits.append((inf, 0, is_sheltered))
    return np.array(traits, np.float64).reshape(-1, 3)


def _look(play: Play, who: Unit | Model, target: Unit | Model) -> list[int]:
    return glimpses(play, play.survey.of(who), target, who.seat != target.seat)


def glimpses(play: Play, eyes: Floats, target: Unit | Model, is_enemy: bool = True) -> list[int]:
    """How each of these rows sees a target. Nobody hides from their own side."""
    unit = target if isinstance(target, Unit) else play.unit(target.unit)
    survey = play.survey
    traits = play.cached(("traits", target.id, is_enemy), _traits, play, target, is_enemy)
    limit = seen_only_within(play, unit) if is_enemy else inf
    return survey.look(eyes, survey.of(target), traits, limit)


def views(play: Play, unit: Unit, target: Unit) -> list[int]:
    """How each model of a unit sees a target: UNSEEN, IN_COVER or EXPOSED."""
    if unit.place != "table" or target.place != "table":
        return [UNSEEN] * len(play.models(unit))
    return play.cached(("views", unit.id, target.id), lambda: _look(play, unit, target))


def sees(play: Play, who: Unit | Model, target: Unit | Model) -> bool:
    """Off the table, a unit sees only itself (01.02.04)."""
    own, other = (each if isinstance(each, Unit) else play.unit(each.unit) for each in (who, target))
    if own is target:
        return True
    if isinstance(who, Unit) and isinstance(target, Unit):
        return any(views(play, who, target))
    return other.place == "table" and any(_look(play, who, target))
