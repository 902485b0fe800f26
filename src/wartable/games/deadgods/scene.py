"""The whole table, as a scene. Dead Gods has no secrets, so every seat sees the same."""

from collections.abc import Iterator
from copy import copy
from functools import partial

from msgspec import structs

from wartable.engine.rulings import TABLE_RULING
from wartable.engine.scene import Card, Item, Label, Notice, Scene, Track, Zone
from wartable.games.deadgods.cards import profile_card, rule_labels
from wartable.games.deadgods.deployment import DEPTH
from wartable.games.deadgods.features import conditions, feature, piece, relic_marker
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rulings import KINDS, describe_effect
from wartable.games.deadgods.state import RELICS_TO_WIN, Model


def scene(play: Play) -> Scene:
    size = float(play.setup.size)
    return Scene((size, size), tuple(_items(play)))


def _items(play: Play) -> Iterator[Item]:
    state = play.state
    yield from play.recalled("terrain", state.terrain, lambda: tuple(map(feature, state.terrain)))
    yield from map(relic_marker, state.relics)
    for model in state.models:
        basis = (copy(model), model.id == state.active, state.effects)
        yield from play.recalled(("model", model.id), basis, partial(_model, play, model))
    if state.round:
        yield Track("round", Label("Round", "round"), state.round, play.house.round_limit)
    for seat in (0, 1):
        relics = Label("Relics carried off", "victory", "relic")
        yield Track(f"score-{seat}", relics, state.scored[seat], RELICS_TO_WIN, seat)
        if state.homes:
            home = play.home(seat)
            yield Zone(f"edge-{seat}", "edge", home.edge, Label(play.side(seat), "home-edge"), seat)
            if state.phase == "deployment":
                yield Zone(f"zone-{seat}", "area", home.zone(DEPTH), Label("Deployment", "deployment"), seat)
    for number, ruling in enumerate(state.waiting):
        text = f"Waiting for this activation to end: {KINDS[ruling.kind].describe(play, ruling)}"
        yield Notice(f"waiting-{number}", Label(text, TABLE_RULING, tone="warn"))


def _model(play: Play, model: Model) -> tuple[Item, ...]:
    return (_card(play, model), piece(play, model)) if model.where == "table" else (_card(play, model),)


def _card(play: Play, model: Model) -> Card:
    if model.where == "fallen":
        status = [Label("Out of Action", "out-of-action", "fallen", "bad")]
    elif model.where == "scored":
        status = [Label("Carried a relic off", "carry-off", "relic", "good")]
    else:
        status = [Label(f"{model.momentum} Momentum", "momentum", "momentum", count=model.momentum)]
        status += conditions(model)
        status += [Label("Activated", "turn")] * (model.activated and model.id != play.state.active)
        effects = (effect for effect in play.state.effects if effect.target == model.id)
        status += (Label(describe_effect(effect), effect.rule, tone="warn") for effect in effects)
    return structs.replace(
        profile_card(f"card-{model.id}", model.member, play.house),
        name=model.name,
        rules=rule_labels(play.rules(model)),
        status=tuple(status),
        piece=model.id,
        seat=model.seat,
        gone=model.where in ("fallen", "scored"),
    )
