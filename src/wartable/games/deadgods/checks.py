"""What each roll needs. These take profiles and named facts, never positions, so play and odds share them."""

from fractions import Fraction
from functools import lru_cache
from typing import Final

from msgspec import Struct

from wartable.dice import successes
from wartable.engine.abilities import Held, Query
from wartable.engine.events import Modifier
from wartable.engine.state import Effect
from wartable.games.deadgods.abilities import ABILITIES
from wartable.games.deadgods.content import Profile
from wartable.games.deadgods.moments import (
    CARRYING,
    CONCEALED,
    FULL_FIRE,
    MOVING,
    SECOND_SHOT,
    ActivationRoll,
    BattleRoll,
    DefenceRoll,
    FireRoll,
    Sighting,
)
from wartable.games.deadgods.rolls import Check

Facts = frozenset[str]

REMEMBERED: Final = 4096  # a game asks for the same few checks thousands of times


class Fighter(Struct, frozen=True, eq=False):
    """A model, without its position. `fighter_of` shares equal ones, so they are cheap keys for caches."""

    profile: Profile
    rules: Held
    wounds: int = 0
    carrying: bool = False
    modifiers: tuple[Effect, ...] = ()

    @property
    def facts(self) -> Facts:
        return frozenset((CARRYING,) if self.carrying else ())


def fighter_of(
    profile: Profile, rules: Held, wounds: int = 0, carrying: bool = False, modifiers: tuple[Effect, ...] = ()
) -> Fighter:
    return _shared(profile, tuple(rules.items()), wounds, carrying, modifiers)


@lru_cache(maxsize=REMEMBERED)
def _shared(
    profile: Profile,
    rules: tuple[tuple[str, int], ...],
    wounds: int,
    carrying: bool,
    modifiers: tuple[Effect, ...],
) -> Fighter:
    return Fighter(profile, dict(rules), wounds, carrying, modifiers)


@lru_cache(maxsize=REMEMBERED)
def activation_check(model: Fighter, auras: Facts = frozenset()) -> Check:
    query = ActivationRoll(model.rules, facts=auras | model.facts)
    return _check(
        model, "activation", "Activation", model.profile.activation, query, {"wounds": model.wounds}
    )


@lru_cache(maxsize=REMEMBERED)
def battle_check(attacker: Fighter, target: Fighter, facts: Facts = frozenset()) -> Check:
    query = BattleRoll(attacker.rules, target.rules, facts)
    return _check(attacker, "melee", "Battle", attacker.profile.battle, query, {})


@lru_cache(maxsize=REMEMBERED)
def fire_check(shooter: Fighter, target: Fighter, facts: Facts = frozenset(), concealment: int = 0) -> Check:
    penalties = {
        "moving-fire": int(FULL_FIRE in facts and MOVING in facts),
        "second-shot": int(SECOND_SHOT in facts),
        "concealment": concealment,
    }
    query = FireRoll(shooter.rules, target.rules, facts)
    return _check(shooter, "shooting", "Fire", shooter.profile.fire, query, penalties)


@lru_cache(maxsize=REMEMBERED)
def defence_check(model: Fighter) -> Check:
    return _check(
        model, "defence", "Defence", model.profile.defence, DefenceRoll(model.rules, {}, model.facts), {}
    )


def claim_check(model: Fighter) -> Check:
    return _check(model, "claim", "", 4, Query(model.rules), {})


@lru_cache(maxsize=REMEMBERED)
def hidden_by(shooter: Fighter, target: Fighter, concealment: int) -> str | None:
    """The special rule, if any, that keeps a target in line of sight from being seen."""
    facts = frozenset((CONCEALED,) if concealment else ())
    return next((m.rule for m in ABILITIES.modifiers(Sighting(shooter.rules, target.rules, facts))), None)


def wound_chance(attack: Check, defence: Check) -> Fraction:
    return attack.chance * (1 - defence.chance)


@lru_cache(maxsize=REMEMBERED)
def shot_chance(shooter: Fighter, target: Fighter, facts: Facts, concealment: int) -> float:
    """To wound."""
    return float(wound_chance(fire_check(shooter, target, facts, concealment), defence_check(target)))


@lru_cache(maxsize=REMEMBERED)
def blow_chance(attacker: Fighter, target: Fighter, facts: Facts) -> float:
    """To wound."""
    return float(wound_chance(battle_check(attacker, target, facts), defence_check(target)))


def action_chances(activation: Check) -> tuple[Fraction, ...]:
    """The chances of being Unruly, of one action and of two."""
    return successes(2, activation.chance)


def _check(model: Fighter, rule: str, stat: str, value: int, query: Query, core: dict[str, int]) -> Check:
    modifiers = [Modifier(source, amount) for source, amount in core.items() if amount]
    modifiers += ABILITIES.modifiers(query)
    modifiers += (Modifier(effect.rule, effect.value) for effect in model.modifiers if effect.name == rule)
    return Check(rule, stat, value, tuple(modifiers))
