"""Splitting a unit in two before the battle (01.02.06)."""

from typing import Final

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import Bin
from wartable.engine.flow import Flow, ask
from wartable.engine.names import count
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has
from wartable.games.wh40k.mustering import spare_id
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Miniature
from wartable.games.wh40k.state import Model, Unit

RULE: Final = "splitting"


def _squad(play: Play, unit: Unit) -> list[Model]:
    """Its leaders stay with the first part, as an attached unit never comes apart (19.01.01)."""
    return [model for model in play.models(unit) if play.is_bodyguard(model)]


def can_split(play: Play, unit: Unit) -> bool:
    """Once only, so it must have all the models that it was bought with."""
    squad = _squad(play, unit) if unit.place == "waiting" else []
    return len(squad) > 1 and len(squad) == len(play.recruit(squad[0]).models)


def split_step(play: Play) -> Flow[bool]:
    for seat in (0, 1):
        able = [
            unit
            for unit in play.units(seat)
            if not unit.has("picked") and any_has(play, unit, permits.SPLIT) and can_split(play, unit)
        ]
        if not able:
            continue
        prompt = "Split a unit in two?"
        unit = yield from pick_unit(play, seat, RULE, prompt, able.copy, decline="Split no more", setup=True)
        if unit:
            yield from split(play, unit)
        for whole in [] if unit else able:
            whole.mark("picked")
        return True
    for unit in play.state.units:
        unit.unmark("picked")
    return False


def split(play: Play, unit: Unit) -> Flow[None]:
    leaving = yield from _pick_half(play, unit)
    name = play.recruit(leaving[0]).name
    half = Unit(spare_id(play.setup, play.state, unit.seat), unit.seat, "", tuple(m.id for m in leaving))
    half.name = f"Half of {name if play.is_attached(unit) else unit}"
    unit.models = tuple(id for id in unit.models if id not in half.models)
    for model in leaving:
        model.unit = half.id
    play.add(half, [], after=unit)
    play.report(RULE, "{} sends {} to {}.", unit, count(len(leaving), "model"), half, seat=unit.seat)


def _pick_half(play: Play, unit: Unit) -> Flow[list[Model]]:
    """The proposal shares out each kind of model, and leaves a champion in the first part."""
    squad = _squad(play, unit)
    kinds: dict[Miniature, list[Model]] = {}
    for model in squad:
        kinds.setdefault(play.miniature(model), []).append(model)
    usual = {model.id for model in [model for same in kinds.values() for model in same][1::2]}
    bins = tuple(
        Bin(same[0].id, _label(kind), 0, len(same), sum(model.id in usual for model in same))
        for kind, same in kinds.items()
    )
    offers = [Assigning("split", "Split the unit", RULE, bins)]
    prompt = f"Which models leave {unit}?"
    _, answer = yield from ask(unit.seat, RULE, prompt.__str__, offers.copy, setup=True)
    shares = dict(answer.shares)
    leaving = {model.id for same in kinds.values() for model in same[::-1][: shares.get(same[0].id, 0)]}
    return [model for model in squad if model.id in leaving]


def _label(kind: Miniature) -> str:
    return f"{kind.name}: {', '.join(dict.fromkeys(weapon.name for weapon in kind.weapons))}".rstrip(": ")
