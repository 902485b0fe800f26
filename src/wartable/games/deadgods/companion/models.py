"""Each model's card, with its wounds, Momentum and relic, and what it needs to activate."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec import structs

from wartable.engine.companion import setting
from wartable.engine.companion_panels import Feed, Filling, Pad
from wartable.engine.scene import Label
from wartable.games.deadgods.cards import profile_card
from wartable.games.deadgods.checks import action_chances, activation_check
from wartable.games.deadgods.companion.state import Play
from wartable.games.deadgods.content import RULES
from wartable.games.deadgods.situation import AURAS, fighter
from wartable.games.deadgods.state import RELICS, Model
from wartable.games.deadgods.victory import set_score
from wartable.table import inches

MOST_WOUNDS: Final = 20
A_RELIC: Final = "relic"  # it does not matter which


def fill(pad: Pad, play: Play) -> None:
    for model in play.state.models:
        panel = pad.panel("army", model.id, model.name, model.seat)
        card = profile_card(f"card-{model.id}", model.member, play.house)
        panel.panel.card = structs.replace(
            card, name=model.name, piece=model.id, seat=model.seat, gone=model.where != "table"
        )
        _controls(panel, play, model)
        if model.where == "table":
            panel.note(*_activation(play, model))
            if model.relic:
                panel.note(Label(f"Moves {inches(play.profile(model).move / 2)}", "carrying", tone="warn"))
        elif model.where == "scored":
            panel.note(Label("Carried a relic off", "carry-off", "relic", "good"))
        may_rise = model.where == "fallen" or (model.where == "scored" and play.house.unliving_after_scoring)
        if may_rise and "unliving" in play.rules(model):
            panel.press("rise", Label("Rolled a 1: it rises", "unliving"), partial(_rise, play, model))


def _controls(panel: Filling, play: Play, model: Model) -> None:
    wounds, momentum = Label("Wounds", "wounds", "wound"), Label("Momentum", "momentum", "momentum")
    panel.dial("wounds", wounds, model.wounds, (0, MOST_WOUNDS), setting(model, "wounds"))
    if most := play.profile(model).momentum:
        panel.dial("momentum", momentum, model.momentum, (0, most), setting(model, "momentum"))
    panel.tick("activated", Label("Activated", "turn"), model.activated, partial(_activate, play, model))
    panel.tick("relic", Label("Relic", "carrying", "relic"), bool(model.relic), partial(_carry, model))
    panel.tick(
        "out", Label("Out of Action", "out-of-action"), model.where != "table", partial(_lift, play, model)
    )
    if "self-flagellation" in play.rules(model) and model.where == "table" and model.momentum < most:
        label = Label("Take a wound for 1 Momentum", "self-flagellation")
        panel.press("flagellate", label, partial(_flagellate, model))
    if model.relic:
        panel.press(
            "score",
            Label("Carry it off", "carry-off", "relic"),
            partial(_carry_off, play, model),
            feed=Feed(f"side-{model.seat}/relics", 1),
        )


def _activation(play: Play, model: Model) -> Iterator[Label]:
    """What each die needs, and then the same within each aura that could reach it."""
    own = frozenset(rule for rule in play.rules(model) if rule in AURAS and AURAS[rule].side == "allies")
    check = activation_check(fighter(play, model), own)
    yield Label(f"Activation {check.needs}", "activation")
    if model.wounds:
        unruly = float(action_chances(check)[0])
        yield Label(f"+{model.wounds} to each die: {unruly:.0%} Out of Action", "wounds", tone="bad")
    for rule, aura in AURAS.items():
        seat = model.seat if aura.side == "allies" else 1 - model.seat
        if rule not in own and any(rule in play.rules(other) for other in play.on_table(seat)):
            near = activation_check(fighter(play, model), own | {rule})
            yield Label(f"{RULES[rule].name} within {aura.within:g}″: {near.needs}", rule)


def _activate(play: Play, model: Model, activated: bool) -> None:
    model.activated = activated
    if activated:
        play.state.last_to_activate = model.seat


def _carry(model: Model, carries: bool) -> None:
    model.relic = A_RELIC if carries else None


def _lift(play: Play, model: Model, is_out: bool) -> None:
    """Only its own activation can put a model Out of Action."""
    if is_out:
        _activate(play, model, True)
    play.send(model, "fallen" if is_out else "table")
    model.relic = None


def _carry_off(play: Play, model: Model) -> None:
    _activate(play, model, True)
    play.send(model, "scored")
    model.relic = None
    set_score(play, model.seat, min(RELICS, play.state.scored[model.seat] + 1))


def _flagellate(model: Model) -> None:
    model.wounds = min(MOST_WOUNDS, model.wounds + 1)
    model.momentum += 1


def _rise(play: Play, model: Model) -> None:
    play.send(model, "table")
    model.wounds = 2
