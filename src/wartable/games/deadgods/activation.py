"""Rounds, and one model's activation."""

from collections.abc import Iterator
from functools import partial
from math import dist
from typing import Final

from wartable.engine.decisions import PASS, Barred, Option
from wartable.engine.errors import Refusal
from wartable.engine.flow import Ask, Choice, Flow, Offer, ask
from wartable.engine.names import count
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.actions import Action, Activation
from wartable.games.deadgods.checks import action_chances, activation_check
from wartable.games.deadgods.melee import Charge, barred_charge, charges_at
from wartable.games.deadgods.moments import ActivationEnded
from wartable.games.deadgods.movement import barred_moves, moves
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.relics import Drop, claim_on
from wartable.games.deadgods.rolls import Check, roll_under
from wartable.games.deadgods.shooting import RANGES, barred_shots, shots_at
from wartable.games.deadgods.situation import LEEWAY, auras, fighter
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.travel import EXTRA_MOVE, allowance
from wartable.games.deadgods.victory import end_at_round_limit, settle
from wartable.games.deadgods.wounds import go_out_of_action

END: Final = "end"
_END: Final = Choice(END, "End activation", "actions")


def battle_step(play: Play) -> Flow[None]:
    state = play.state
    assert state.turn is not None
    seat = state.turn
    if not (ready := eligible(play, seat)):
        seat = 1 - seat
        if not (ready := eligible(play, seat)):
            return next_round(play)
    chosen, _ = yield from ask(
        seat,
        "turn",
        lambda: "Choose a model to activate.",
        lambda: [Activate(play, model) for model in ready],
        remote=lambda: _activated(play, seat),
    )
    acted = yield from activate(play, chosen.model)
    state.last_to_activate = seat
    state.turn = seat if acted else 1 - seat
    settle(play)
    if not state.outcome and not (acted and eligible(play, seat)) and eligible(play, 1 - seat):
        state.turn = 1 - seat
        play.report("turn", "Play passes to {}.", play.side(1 - seat), seat=1 - seat)
    return None


def next_round(play: Play) -> None:
    state = play.state
    if state.round >= play.house.round_limit:
        end_at_round_limit(play)
        return
    play.expire("round")
    state.round += 1
    state.turn = state.last_to_activate
    for model in state.models:
        model.activated = False
    play.report("round", "Round {}: {} goes first.", state.round, play.side(state.turn), heading=True)


def eligible(play: Play, seat: int) -> list[Model]:
    return [model for model in play.sides[seat] if not model.activated]


def activate(play: Play, model: Model) -> Flow[bool]:
    """Returns False if the model is Unruly."""
    state, seat = play.state, model.seat
    state.active, model.activated = model.id, True
    actions = yield from roll_under(
        play, model, lambda: needs(play, model), "to activate", 2, fatal=model.wounds > 0
    )
    if actions:
        state.actions = actions
        play.report("actions", "{} has {}.", model, count(actions, "action"), seat=seat)
        yield from take_actions(Activation(play, model))
        if model.where == "table":
            yield from ABILITIES.announce(play, ActivationEnded(model), play.rules(model))
    elif model.wounds:
        yield from go_out_of_action(play, model)
    else:
        play.report("unruly", "{} is Unruly, and does nothing.", model, seat=seat, tone="warn")
    state.active, state.actions = None, 0
    play.expire("activation", model.id)
    return actions > 0


def take_actions(activation: Activation) -> Flow[None]:
    play, model = activation.play, activation.model

    def prompt() -> str:
        return f"{model} has {count(play.state.actions, 'action')}{' left' * bool(activation.taken)}."

    offers, barred = partial(_actions, activation), partial(_barred, activation)
    question = Ask(model.seat, "actions", prompt, offers, model.id, remote=barred)
    while play.state.actions:
        action, answer = yield question
        if not isinstance(action, Action):
            return
        yield from action.perform(answer)
        if isinstance(action, Charge):
            return
    if model.relic:
        choices = (Drop(activation), Choice(PASS, "Keep it", "drop"))
        text = f"{model} has finished. Does it drop the relic?"
        last, answer = yield from ask(
            model.seat, "drop", lambda: text, lambda: choices, piece=model.id, window="drop"
        )
        if isinstance(last, Drop):
            yield from last.perform(answer)


def needs(play: Play, model: Model) -> Check:
    return activation_check(fighter(play, model), auras(play, model))


class Activate(Offer):
    group = "activate"

    def __init__(self, play: Play, model: Model) -> None:
        self.id, self.play, self.model = f"activate:{model.id}", play, model

    def describe(self) -> Option:
        check = needs(self.play, self.model)
        unruly, _, twice = map(float, action_chances(check))
        return Option(
            self.id,
            self.model.name,
            "activation",
            piece=self.model.id,
            chance=1 - unruly,
            chance_of="to act",
            detail=f"Two actions {twice:.0%}",
            warning=f"{unruly:.0%} to go Out of Action" if self.model.wounds and unruly else "",
            icon=self.model.member.profile,
            working=(check.working(),),
        )


def _activated(play: Play, seat: int) -> Iterator[Barred]:
    for model in play.on_table(seat):
        if model.activated:
            refusal = Refusal("turn", f"{model} has already activated this round.")
            yield Barred(f"activate:{model.id}", "Activate", refusal, model.id)


def _actions(activation: Activation) -> list[Offer]:
    play, model = activation.play, activation.model
    at, stride = (model.x, model.y), allowance(play, model)
    offers: list[Offer] = [*moves(activation, stride)]
    charge = stride + EXTRA_MOVE * (model.momentum > 0) + LEEWAY
    shot = RANGES["full-fire"] + LEEWAY if play.profile(model).fire else 0.0
    for enemy in play.sides[1 - model.seat]:
        apart = dist(at, (enemy.x, enemy.y))
        if apart < charge:
            offers += charges_at(activation, enemy, stride)
        if apart < shot:
            offers += shots_at(activation, enemy)
    for relic in play.state.relics:
        if dist(at, (relic.x, relic.y)) < LEEWAY and isinstance(claim := claim_on(activation, relic), Offer):
            offers.append(claim)
    if model.relic:
        offers.append(Drop(activation))
    offers.append(_END)
    return offers


def _barred(activation: Activation) -> Iterator[Offer | Barred]:
    play, model = activation.play, activation.model
    yield from barred_moves(activation)
    for enemy in play.sides[1 - model.seat]:
        yield from barred_charge(play, model, enemy)
        yield from barred_shots(activation, enemy)
    yield from (claim_on(activation, relic) for relic in play.state.relics)
