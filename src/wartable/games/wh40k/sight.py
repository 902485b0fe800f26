"""Who sees whom: visibility, cover, Hidden and Lone Operative (06.01, 13.08 to 13.11, 24.24)."""

from math import inf
from typing import Final

import numpy as np

from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import all_have, number, own_changes
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table.kernels import Floats

UNSEEN, IN_COVER, EXPOSED = range(3)
NIMBLE: Final = ("INFANTRY", "BEAST", "SWARM")
DETECTION: Final = 15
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


def detection_range(play: Play, model: Model) -> int:
    return min(
        MOST_RANGE, max(LEAST_RANGE, DETECTION + net(on("detection", own_changes(play, model, "detection"))))
    )


def seen_only_within(play: Play, unit: Unit) -> float:
    """This bars indirect shots too."""

    def work_out() -> float:
        models = play.models(unit)
        limits = [number(play, models[0], permits.SEEN_ONLY_WITHIN) or inf]
        if all_have(play, unit, "lone-operative"):
            limits.append(max(number(play, model, "lone-operative", LONE_OPERATIVE) for model in models))
        return min(limits)

    return play.cached(("lone", unit.id), work_out)


def _traits(play: Play, unit: Unit, models: list[Model]) -> Floats:
    limit, rows = seen_only_within(play, unit), []
    for model in models:
        hidden = is_hidden(play, model)
        sheltered = is_nimble(play, model) and bool(play.space.areas_of(model.body))
        rows.append((min(limit, detection_range(play, model)) if hidden else limit, hidden, sheltered))
    return np.array(rows, np.float64).reshape(-1, 3)


def views(play: Play, unit: Unit, target: Unit) -> list[int]:
    """How each model of a unit sees a target: UNSEEN, IN_COVER or EXPOSED."""

    def work_out() -> list[int]:
        survey = play.survey
        traits = play.cached(("traits", target.id), lambda: _traits(play, target, play.models(target)))
        return survey.look(survey.of(unit), survey.of(target), traits)

    if unit.place != "table" or target.place != "table":
        return [UNSEEN] * len(play.models(unit))
    return play.cached(("views", unit.id, target.id), work_out)


def sees(play: Play, who: Unit | Model, target: Unit | Model) -> bool:
    if isinstance(who, Unit) and isinstance(target, Unit):
        return who is target or any(views(play, who, target))
    unit = target if isinstance(target, Unit) else play.unit(target.unit)
    models = play.models(unit) if isinstance(target, Unit) else [target]
    survey = play.survey
    return unit.place == "table" and any(
        survey.look(survey.of(who), survey.of(models), _traits(play, unit, models))
    )
