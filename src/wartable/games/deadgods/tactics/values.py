"""What each model is worth, wherever it stands. The unit is about one point of a warcult."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from wartable.games.deadgods.play import Play
from wartable.games.deadgods.situation import AURAS, fighter
from wartable.games.deadgods.tactics.attrition import Combatant
from wartable.games.deadgods.tactics.form import Form, Vigour, form_of, with_wounds
from wartable.games.deadgods.travel import allowance

A_BODY: Final = 2.5  # what any model is worth, before its skill
A_SURE_HIT: Final = 5.0
PER_FOLLOWER: Final = 0.7  # for the bearer of a friendly aura
CARRIER_BOUNTY: Final = 10.0
AN_ACTION: Final = 0.7
MOMENTUM_ENDURANCE: Final = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class Value:
    form: Form
    unhurt: Form
    stride: float
    vigour: Vigour  # a guess at its next activation roll
    life: float  # the actions that it can expect in each of the next few rounds
    worth: float  # for each unit of its life
    stake: float  # the worth of one more wound on it
    aura_worths: dict[str, float]  # of making its next activation roll inside each aura
    combatant: Combatant


def values(play: Play) -> dict[str, Value]:
    """For the models on the table, by id. Most decisions change none of them."""
    state = play.state
    condition = tuple([(m.where, m.wounds, m.momentum, m.relic) for m in state.models])
    return play.remembered((condition, state.scored, state.effects), _values, play)


def _values(play: Play) -> dict[str, Value]:
    found = {}
    for seat in (0, 1):
        side = [(model, form_of(fighter(play, model))) for model in play.on_table(seat)]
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
    # The small terms keep both of a combatant's numbers above zero.
    endurance = (life + 0.05) * (1 + MOMENTUM_ENDURANCE * momentum) / max(form.unsaved, 0.1)

    def aura_worth(inside: Vigour) -> float:
        saved = (inside.survives - form.alone.survives) * worth * life
        return saved + (inside.actions - form.alone.actions) * AN_ACTION

    return Value(
        form,
        with_wounds(form, 0),
        stride,
        form.supported if led else form.alone,
        life,
        worth,
        stake=worth * (life - _life(with_wounds(form, form.fighter.wounds + 1), led)),
        aura_worths={rule: aura_worth(form.within[rule]) for rule in AURAS},
        combatant=Combatant(endurance, attack=skill * life + 0.01),
    )


def _life(form: Form, led: bool) -> float:
    if not led:
        return form.alone.life
    # A follower is near its Leader about half the time.
    return form.supported.life if form.leads else (form.alone.life + form.supported.life) / 2
