"""Putting one model in the place of another (01.02.12)."""

from math import inf
from typing import Final

from wartable.engine.decisions import Option
from wartable.engine.flow import Flow, Offer, ask
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.moves import ENGAGEMENT, bystanders, mover, put
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit
from wartable.table import Body

RULE: Final = "replacement-models"


def stand_ins(play: Play, unit: Unit) -> list[Model]:
    """One of each kind among its dead, and its side's lone models in reserves."""
    dead = {play.miniature(m): m for m in map(play.model, unit.models) if m.life == "dead"}
    waiting = (each for each in play.units(unit.seat) if each.place == "reserves" and len(each.models) == 1)
    return [*dead.values(), *(play.model(each.models[0]) for each in waiting)]


def can_be_replaced(play: Play, unit: Unit) -> bool:
    return unit.place == "table" and not play.passengers(unit) and bool(stand_ins(play, unit))


def replace_in(play: Play, unit: Unit) -> Flow[None]:
    """Its player picks both models."""
    old = yield from _pick(play, unit.seat, f"Which model of {unit} is replaced?", play.living(unit))
    new = yield from _pick(play, unit.seat, "Which model takes its place?", stand_ins(play, unit))
    replace_model(play, old, new)


class _Which(Offer):
    group = "model"

    def __init__(self, play: Play, model: Model) -> None:
        self.id, self.play, self.model = model.id, play, model

    def describe(self) -> Option:
        model, miniature = self.model, self.play.miniature(self.model)
        is_standing = model.life == "alive" and self.play.unit(model.unit).place == "table"
        weapons = ", ".join(dict.fromkeys(weapon.name for weapon in miniature.weapons))
        return Option(self.id, miniature.name, RULE, piece=model.id if is_standing else None, detail=weapons)


def _pick(play: Play, seat: int, prompt: str, models: list[Model]) -> Flow[Model]:
    taken, _ = yield from ask(seat, RULE, prompt.__str__, lambda: (_Which(play, model) for model in models))
    return taken.model


def replace_model(play: Play, old: Model, new: Model) -> None:
    """The old one leaves the battle without being destroyed. With no room for the new one, it stays."""
    unit, joined, foes = play.unit(old.unit), play.unit(new.unit), play.survey.foes(play.unit(old.unit))
    names = (play.miniature(new).name, play.miniature(old).name)
    old.life = "dead"
    unit.place = "table" if play.models(unit) else "gone"
    play.changed()
    if not (body := _nearest_place(play, old, new, foes)):
        old.life, unit.place = "alive", "table"
        play.changed()
        play.report(RULE, "{} has no room to replace {}.", *names, seat=unit.seat, tone="warn")
        return
    old.wounds = 0
    if new.life == "dead":
        new.life, new.slayer, new.wounds = "alive", "", play.miniature(new).characteristics.wounds
    joined.mark(*unit.marks)  # it gains no second go
    put(play, joined, [new], [body])
    play.report(RULE, "{} replaces {}.", *names, seat=unit.seat)


def _nearest_place(play: Play, old: Model, new: Model, foes: list[Unit]) -> Body | None:
    unit = play.unit(new.unit)
    mates = play.models(unit) if unit.place == "table" else []
    others = bystanders(play, unit, "deploy", lambda enemy: 0 if enemy in foes else ENGAGEMENT)
    movers = [mover(play, model, "deploy", inf) for model in (*mates, new)]
    return Formation(play.space, movers, others, Terms()).joining(old.body.at)
