"""What a model can do, wherever it stands. Every number comes from the rules' own checks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import numpy as np

from wartable.games.deadgods.checks import (
    Facts,
    Fighter,
    action_chances,
    activation_check,
    battle_check,
    defence_check,
    fighter_of,
    fire_check,
    hidden_by,
)
from wartable.games.deadgods.moments import FIRST_ACTION
from wartable.games.deadgods.shooting import RANGES, shot_facts
from wartable.games.deadgods.situation import AURAS
from wartable.table.kernels import Floats

ROUNDS_AHEAD: Final = 4
FRIENDLY_AURAS: Final = {rule: aura for rule, aura in AURAS.items() if aura.side == "allies"}

# The axes of an attack table: the gap in inches, the pieces in the way plus 1, and what the attacker does.
ONE_ACTION, TWO_ACTIONS, FIRST_SHOT, SECOND_SHOT, MOVED_SHOT, BLOW = range(6)
MOST_CONCEALMENT: Final = 4
FURTHEST: Final = 25
ROUND_A_WALL: Final = 2.0  # the inches added to a Charge at something out of sight
FINDS_A_LINE: Final = 0.7  # the chance that one move leads to a clear shot


@dataclass(frozen=True, slots=True)
class Vigour:
    """What an activation roll is likely to give."""

    acts: float
    once: float
    twice: float
    survives: float
    actions: float
    life: float  # the actions to expect in each of the next few rounds


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """Equal fighters share one of these, which makes it a cheap key for caches."""

    fighter: Fighter
    alone: Vigour
    within: dict[str, Vigour]  # in each aura
    supported: Vigour  # in every friendly aura
    leads: bool  # it bears one
    unsaved: float
    blow: float  # its chances to hit a plain target
    shot: float


@lru_cache(maxsize=4096)
def form_of(fighter: Fighter) -> Form:
    plain = fighter_of(fighter.profile, {})
    return Form(
        fighter,
        alone=vigour_in(fighter, frozenset()),
        within={rule: vigour_in(fighter, frozenset([rule])) for rule in AURAS},
        supported=vigour_in(fighter, frozenset(FRIENDLY_AURAS)),
        leads=any(rule in fighter.rules for rule in FRIENDLY_AURAS),
        unsaved=1 - float(defence_check(fighter).chance),
        blow=float(battle_check(fighter, plain, frozenset([FIRST_ACTION])).chance),
        shot=float(_shots(fighter, plain, moving=False, second=False).max()),
    )


@lru_cache(maxsize=4096)
def with_wounds(form: Form, wounds: int) -> Form:
    own = form.fighter
    return form_of(fighter_of(own.profile, own.rules, wounds, own.carrying, own.modifiers))


@lru_cache(maxsize=2048)
def attack_table(attacker: Form, target: Form, stride: float) -> Floats:
    """The hits to expect, on the axes above. `stride` is the attacker's move.

    Wounds change no attack, so the unhurt forms serve a pair of models all game.
    """
    own, other = attacker.fighter, target.fighter
    first, second = _shots(own, other, False, False), _shots(own, other, False, True)
    moved = _shots(own, other, True, False)
    gaps = np.arange(FURTHEST + 1)
    walks = gaps + ROUND_A_WALL * (np.arange(MOST_CONCEALMENT + 2) == 0)[:, None]
    rush = float(battle_check(own, other, frozenset([FIRST_ACTION])).chance) * (walks <= stride)
    blow = float(battle_check(own, other).chance)
    closer = FINDS_A_LINE * moved[1, np.maximum(gaps - int(stride), 0)]
    one = np.maximum(first, rush)
    standing = first + np.maximum(second, blow * (walks <= stride))
    two = np.maximum(np.maximum(one, standing), np.maximum(blow * (walks <= 2 * stride), closer))
    return np.ascontiguousarray(np.stack([one, two, first, second, moved, np.full_like(one, blow)]).T)


def _shots(shooter: Fighter, target: Fighter, moving: bool, second: bool) -> Floats:
    """The better kind of shot's chance to hit, by concealment and gap. Row 0 is out of sight."""
    chances = np.zeros((MOST_CONCEALMENT + 2, FURTHEST + 1))
    for concealment in range(MOST_CONCEALMENT + 1):
        if shooter.profile.fire and not hidden_by(shooter, target, concealment):
            for kind, reach in RANGES.items():
                check = fire_check(shooter, target, shot_facts(kind, moving, second), concealment)
                in_range = chances[concealment + 1, : int(reach) + 1]
                np.maximum(in_range, float(check.chance), out=in_range)
    return chances


@lru_cache(maxsize=4096)
def vigour_in(fighter: Fighter, auras: Facts) -> Vigour:
    unruly, once, twice = map(float, action_chances(activation_check(fighter, auras)))
    survives, actions = 1 - unruly * (fighter.wounds > 0), once + 2 * twice
    life = actions * sum(survives**n for n in range(ROUNDS_AHEAD)) / ROUNDS_AHEAD
    return Vigour(1 - unruly, once, twice, survives, actions, life)
