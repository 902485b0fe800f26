"""Attacks made at one moment: all are rolled, and only then does anything come of them."""

from collections.abc import Iterable
from typing import Final

from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.state import Effect
from wartable.games.damocles.combat.blows import Blow, strike
from wartable.games.damocles.combat.removal import clear_the_dead
from wartable.games.damocles.combat.routs import (
    LEFT_ALONE_DICE,
    exalt_victor,
    rout_rolls,
    stands,
    warband_rolls,
)
from wartable.games.damocles.combat.wounds import Loss, hazard, note_harm, wound
from wartable.games.damocles.ground import adjacent
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import Unit
from wartable.games.damocles.victory.panic import headless

_GLORIES: Final = {"attack": "on its attack rolls", "defence": "to its defence", "bravery": "to its Bravery"}


def resolve(play: Play, blows: Iterable[Blow]) -> Flow[None]:
    dealt = []
    for blow in blows:
        dealt.append((blow, (yield from strike(play, blow))))
    totals: dict[str, tuple[int, bool]] = {}
    for blow, wounds in dealt:
        note_harm(play, blow, wounds)
        totals[blow.target.id] = (totals.get(blow.target.id, (0, False))[0] + wounds, blow.melee)
    losses = []
    for id, (wounds, melee) in totals.items():
        losses.append((yield from wound(play, play.unit(id), wounds, melee)))
    yield from aftermath(play, losses)


def aftermath(play: Play, losses: list[Loss]) -> Flow[None]:
    beside = {loss.unit.id: adjacent(play, loss.unit) for loss in losses if loss.melee and loss.routs}
    alone = yield from clear_the_dead(play, losses)
    for loss in losses:
        if loss.melee and loss.excess and loss.unit.where != "table":
            yield from exalt_victor(play, loss.unit)
    yield from rout_rolls(play, losses, beside)
    for character in alone:
        if character.where == "table":
            yield from stands(play, character, any(loss.melee for loss in losses), LEFT_ALONE_DICE)
    if play.skirmish:
        yield from warband_rolls(play, losses)
    yield from sequels(play)


def endanger(play: Play, unit: Unit) -> Flow[None]:
    yield from aftermath(play, (yield from hazard(play, unit)))


def sequels(play: Play) -> Flow[None]:
    state = play.state
    while state.sequels:
        sequel, state.sequels = state.sequels[0], state.sequels[1:]
        if not state.outcome:
            yield from (headless if sequel.kind == "headless" else _glorious)(play, play.unit(sequel.unit))


def _glorious(play: Play, unit: Unit) -> Flow[None]:
    state = play.state
    if state.glorious[unit.seat]:
        return
    state.glorious = (True, state.glorious[1]) if unit.seat == 0 else (state.glorious[0], True)
    if unit.where != "table" or not play.bases(1 - unit.seat):
        return
    sizes = {name: getattr(play.house.glorious, name) for name in _GLORIES}
    offers = [Choice(name, f"{sizes[name]:+} {to}", "glorious") for name, to in _GLORIES.items()]
    prompt = f"{unit} has knocked out the enemy's dearest unit. What does it gain?"
    taken, _ = yield from ask(unit.seat, "glorious", lambda: prompt, lambda: offers, piece=unit.id)
    state.effects += (Effect("glorious", unit.id, "modifier", taken.id, sizes[taken.id], "battle"),)
    play.changed()
    play.report(
        "glorious",
        "{} is Glorious: {:+} {}.",
        unit,
        sizes[taken.id],
        _GLORIES[taken.id],
        seat=unit.seat,
        tone="good",
    )
