"""A unit's wounds, and which of its models have fallen."""

from collections import Counter
from functools import partial
from itertools import groupby

from wartable.engine.companion_panels import Filling
from wartable.engine.names import count
from wartable.engine.scene import Label
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.state import Model, Unit


def fill(panel: Filling, play: Play, unit: Unit) -> None:
    for place, group in groupby(map(play.model, unit.models), key=lambda model: model.recruit):
        models = list(group)
        _wounds(panel, play, unit, place, models)
        _loadouts(panel, play, unit, place, models)


def _wounds(panel: Filling, play: Play, unit: Unit, place: int, models: list[Model]) -> None:
    """One dial for each unit that was bought. The commonest models fall first, and a champion last."""
    alike = Counter(map(play.miniature, models))
    models = sorted(models, key=lambda model: (model.number > 0, alike[play.miniature(model)]))
    models.sort(key=lambda model: (not model.wounds, play.is_hurt(model)))  # the fallen stay so
    living = [model for model in models if model.life == "alive"]
    most = sum(play.miniature(model).characteristics.wounds for model in models)
    note = f"of {most}"
    if len(models) > 1:
        note = f"{len(living)} of {count(len(models), 'model')}"
        if living and play.is_hurt(living[-1]):
            note += f", one on {living[-1].wounds} W"
    name = play.setup.armies[unit.seat].recruits[place].name if play.is_attached(unit) else "Wounds"
    left = living[-1].wounds if living else 0
    panel.dial(
        f"wounds-{place}",
        Label(name, "inflict-damage", "wound"),
        sum(model.wounds for model in models),
        (0, most),
        partial(_share_out, play, unit, models),
        note=note,
        leap=min(left, 3) if len(models) == 1 else left,
    )


def _share_out(play: Play, unit: Unit, models: list[Model], wounds: int) -> None:
    for model in models:
        model.wounds = min(wounds, play.miniature(model).characteristics.wounds)
        wounds -= model.wounds
    _bury(play, unit)


def _loadouts(panel: Filling, play: Play, unit: Unit, place: int, models: list[Model]) -> None:
    """In a mixed squad, a count of each kind of model, for when they fall in another order."""
    kinds = list(dict.fromkeys(map(play.miniature, models)))
    for number, kind in enumerate(kinds if len(kinds) > 1 else ()):
        alike = [model for model in models if play.miniature(model) == kind]
        own = (weapon.name for weapon in kind.weapons if any(weapon not in other.weapons for other in kinds))
        panel.dial(
            f"models-{place}-{number}",
            Label(kind.name, "destroyed"),
            sum(model.life == "alive" for model in alike),
            (0, len(alike)),
            partial(_keep, play, unit, alike),
            note=", ".join(dict.fromkeys((*own, *kind.wargear))),
            minor=True,
        )


def _keep(play: Play, unit: Unit, alike: list[Model], living: int) -> None:
    """A wounded model falls first, and one that comes back is whole."""
    for n, model in enumerate(sorted(alike, key=lambda model: -model.wounds)):
        model.wounds = (model.wounds or play.miniature(model).characteristics.wounds) * (n < living)
    _bury(play, unit)


def _bury(play: Play, unit: Unit) -> None:
    for model in map(play.model, unit.models):
        model.life = "alive" if model.wounds else "dead"
    unit.place = "table" if play.living(unit) else "gone"
    if unit.place == "gone":
        play.report("destroyed", "{} is destroyed.", unit, seat=unit.seat, tone="bad")
