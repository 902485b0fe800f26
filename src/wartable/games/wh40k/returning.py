"""Healing models, and bringing dead ones back (01.02.03, 02.02.04)."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import inf
from typing import Final

from wartable.engine.errors import Refusal
from wartable.engine.flow import Flow
from wartable.engine.names import count
from wartable.games.wh40k import transports
from wartable.games.wh40k.ground.formations import Bystander, Formation, Terms
from wartable.games.wh40k.ground.kernels.rows import NEIGHBOUR
from wartable.games.wh40k.moves import ENGAGEMENT, bystanders, middle, mover
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.repositioning import Repositioning, reposition
from wartable.games.wh40k.state import Model, Unit
from wartable.table import TOLERANCE, Body, Point, clearance, toward

RULE: Final = "returned-models"
_BESIDE: Final = NEIGHBOUR + TOLERANCE


def bring_back(play: Play, unit: Unit, models: Iterable[Model], rule: str) -> Flow[None]:
    yield from set_up_returned(play, unit, [model for model in models if revive(play, model, rule)])


def revive(play: Play, model: Model, rule: str, wounds: int = 0) -> bool:
    """Returns a model beside its unit, with all its wounds unless told, if there is room."""
    unit = play.unit(model.unit)
    if unit.place == "gone" or model.life != "dead":
        return False
    if unit.place == "embarked" and transports.room(play, play.unit(unit.transport), [model]) < 0:
        return False
    if unit.place == "table":
        if not (body := _place_for(play, unit, model)):
            return False
        model.body = body
    model.life, model.slayer = "alive", ""
    unit.last_return, unit.returned = play.state.round, (*unit.returned, model.id)
    model.wounds = wounds or play.miniature(model).characteristics.wounds
    play.changed()
    play.cited.append(RULE)
    play.report(rule, "A {} returns to {}.", play.miniature(model).name, unit, seat=unit.seat, tone="good")
    return True


def _anchors(play: Play, unit: Unit) -> list[Model]:
    """A model returns beside one that was there as the phase began."""
    return [model for model in play.models(unit) if model.id not in unit.returned]


def _others(play: Play, unit: Unit) -> list[Bystander]:
    foes = play.survey.foes(unit)
    return bystanders(play, unit, "deploy", lambda enemy: 0 if enemy in foes else ENGAGEMENT)


def _place_for(play: Play, unit: Unit, model: Model) -> Body | None:
    if not (anchors := _anchors(play, unit)):
        return None
    others, goal = _others(play, unit), _gap_in(play, unit) or middle(play, unit)
    others += (Bystander(play.survey.of(each)) for each in play.models(unit) if each not in anchors)
    movers = [mover(play, each, "deploy", inf) for each in (*anchors, model)]
    return Formation(play.space, movers, others, _terms(anchors)).joining(goal)


def _terms(anchors: list[Model]) -> Terms:
    return Terms(upstairs=all(model.body.z for model in anchors))


def _gap_in(play: Play, unit: Unit) -> Point | None:
    """The middle of the narrowest gap that breaks its coherency."""
    rest = [model.body for model in play.models(unit)]
    joined = [rest.pop()]
    while rest:
        near, far = min(product(joined, rest), key=lambda pair: clearance(*pair))
        if (apart := clearance(near, far)) > _BESIDE:
            return toward(near.at, far.at, near.radius + apart / 2)
        rest.remove(far)
        joined.append(far)
    return None


def set_up_returned(play: Play, unit: Unit, returned: Sequence[Model]) -> Flow[None]:
    """Offers other places for the models that have just been revived."""
    if not returned or unit.place != "table":
        return
    models, anchors = play.models(unit), _anchors(play, unit)

    def strays(bodies: list[Body]) -> Refusal | None:
        places = (body for model, body in zip(models, bodies, strict=True) if model in returned)
        if max(min(clearance(body, each.body) for each in anchors) for body in places) > _BESIDE:
            return Refusal(RULE, "Each must be within 2″ of a model that was there as the phase began.")
        return None

    offer = Repositioning(play, unit, RULE, models, returned, _others(play, unit), _terms(anchors), strays)
    yield from reposition(offer, f"{unit} regains {count(len(returned), 'model')}. Where?")


def heal_model(play: Play, model: Model, wounds: int, rule: str) -> int:
    healed = (
        min(wounds, play.miniature(model).characteristics.wounds - model.wounds)
        if model.life == "alive"
        else 0
    )
    if healed:
        model.wounds += healed
        play.changed()
        play.cited.append("healing")
        play.report(
            rule,
            "{} regains {}.",
            play.miniature(model).name,
            count(healed, "wound"),
            seat=model.seat,
            tone="good",
        )
    return healed


def heal(play: Play, unit: Unit, wounds: int, rule: str) -> Flow[None]:
    """02.02.04: hurt models first, and then the dead, other than CHARACTERs, on one wound."""
    returned = []
    while wounds > 0:
        if hurt := next((model for model in play.living(unit) if play.is_hurt(model)), None):
            wounds -= heal_model(play, hurt, wounds, rule)
        elif back := next((model for model in fallen(play, unit) if revive(play, model, rule, 1)), None):
            returned.append(back)
            wounds -= 1
        else:
            break
    yield from set_up_returned(play, unit, returned)


def fallen(play: Play, unit: Unit) -> list[Model]:
    """Those of its dead that a rule could return now."""
    return dead_of(play, unit) if play.variant.may_regain_models(play, unit) else []


def dead_of(play: Play, unit: Unit) -> list[Model]:
    """Its dead, other than CHARACTERs."""
    dead = (model for model in map(play.model, unit.models) if model.life == "dead")
    return [model for model in dead if "CHARACTER" not in play.miniature(model).keywords]
