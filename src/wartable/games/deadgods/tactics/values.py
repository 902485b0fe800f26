"""What each model is worth, wherever it stands. The unit is about one point of a warcult."""

from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Final

import numpy as np

from wartable.games.deadgods.play import Play
from wartable.games.deadgods.situation import AURAS, fighter
from wartable.games.deadgods.tactics.form import (
    BLOW,
    FURTHEST,
    MOST_CONCEALMENT,
    Form,
    Vigour,
    attack_table,
    form_of,
    with_wounds,
)
from wartable.games.deadgods.tactics.rows import pack_value
from wartable.games.deadgods.travel import allowance
from wartable.table.kernels import Floats

A_BODY: Final = 2.5  # what any model is worth, before its skill
A_SURE_HIT: Final = 5.0
PER_FOLLOWER: Final = 0.7  # for the bearer of a friendly aura
CARRIER_BOUNTY: Final = 10.0
AN_ACTION: Final = 0.7
MOMENTUM_ENDURANCE: Final = 0.25

_relic: Final = attrgetter("relic")


@dataclass(frozen=True, slots=True, eq=False)
class Value:
    form: Form
    vigour: Vigour  # a guess at its next activation roll
    life: float  # the actions that it can expect in each of the next few rounds
    worth: float  # for each unit of its life
    stake: float  # the worth of one more wound on it
    aura_worths: dict[str, float]  # of making its next activation roll inside each aura
    row: bytes  # a `rows.VALUE`


def values(play: Play) -> dict[str, Value]:
    """For the models on the table, by id. Most decisions change none of them."""
    state = play.state
    condition: list[object] = [state.scored, state.effects]
    for model in play.on_table():
        condition += (model.id, model.wounds, model.momentum, model.relic)
    return play.remembered(tuple(condition), _values, play)


def attack_tables(play: Play) -> Floats:
    """An attack table for each pair of enemies, by their numbers."""
    state = play.state
    return play.remembered(("attack tables", *map(_relic, state.models), state.effects), _attack_tables, play)


def _attack_tables(play: Play) -> Floats:
    models = play.state.models
    return _paired(
        tuple([(m.seat, with_wounds(form_of(fighter(play, m)), 0), allowance(play, m)) for m in models])
    )


@lru_cache(maxsize=32)
def _paired(models: tuple[tuple[int, Form, float], ...]) -> Floats:
    tables = np.zeros((len(models), len(models), FURTHEST + 1, MOST_CONCEALMENT + 2, BLOW + 1))
    for a, (seat, attacker, stride) in enumerate(models):
        for b, (other_seat, target, _) in enumerate(models):
            if seat != other_seat:
                tables[a, b] = attack_table(attacker, target, stride)
    return tables


def _values(play: Play) -> dict[str, Value]:
    found = {}
    for seat in (0, 1):
        side = [(model, form_of(fighter(play, model))) for model in play.sides[seat]]
        led = any(form.leads for _, form in side)
        for model, form in side:
            followers = (len(side) - 1) * form.leads
            bounties = 1 + play.state.scored[seat] if model.relic else 0
            found[model.id] = _value(form, led, followers, bounties, model.momentum, allowance(play, model))
    return found


@lru_cache(maxsize=4096)
def _value(form: Form, led: bool, followers: int, bounties: int, momentum: int, stride: float) -> Value:
    skill, life = max(form.blow, form.shot), _life(form, led)
    worth = A_BODY + A_SURE_HIT * skill + PER_FOLLOWER * followers + CARRIER_BOUNTY * bounties

    def aura_worth(inside: Vigour) -> float:
        saved = (inside.survives - form.alone.survives) * worth * life
        return saved + (inside.actions - form.alone.actions) * AN_ACTION

    vigour = form.supported if led else form.alone
    aura_worths = {rule: aura_worth(form.within[rule]) for rule in AURAS}
    stake = worth * (life - _life(with_wounds(form, form.fighter.wounds + 1), led))
    row = pack_value(
        move=form.fighter.profile.move,
        stride=stride,
        momentum=momentum,
        carries=form.fighter.carrying,
        is_archer=form.shot > form.blow,
        unsaved=form.unsaved,
        stake=stake,
        once=vigour.once,
        twice=vigour.twice,
        survives=vigour.survives,
        actions=vigour.actions,
        # The small terms keep these two above zero.
        endurance=(life + 0.05) * (1 + MOMENTUM_ENDURANCE * momentum) / max(form.unsaved, 0.1),
        attack=skill * life + 0.01,
        bears=[rule in form.fighter.rules for rule in AURAS],
        aura_worths=list(aura_worths.values()),
    )
    return Value(form, vigour, life, worth, stake, aura_worths, row)


def _life(form: Form, led: bool) -> float:
    if not led:
        return form.alone.life
    # A follower is near its Leader about half the time.
    return form.supported.life if form.leads else (form.alone.life + form.supported.life) / 2
