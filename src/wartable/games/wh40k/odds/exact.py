"""Carries a unit's state through pool after pool."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial, reduce

import numpy as np
from msgspec import Struct

from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.attacks.numbers import MODELS_TO_A_BLAST, attack_of, gathering_of
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.odds import rolls
from wartable.games.wh40k.odds.kernels import Floats
from wartable.games.wh40k.odds.targets import NO_MARK, Standing, Target
from wartable.games.wh40k.odds.wounding import Hitting, Wounding
from wartable.games.wh40k.profiles import WeaponProfile


class Pool(Struct, frozen=True):
    """`count` of one weapon. `lethal` and `precise` say whether the attacker uses those abilities."""

    profile: WeaponProfile
    count: int
    situation: Situation = Situation()
    lethal: bool = True
    precise: bool = True

    def holds(self, rule: str) -> bool:
        return self.profile.has(rule) or any(
            c.ability and c.ability.rule == rule for c in self.situation.changes
        )


# One unit's pools. They all count the target's models at the same moment, for BLAST and CLEAVE.
Volley = Sequence[Pool]


class Stages(Struct):
    """The expected count at each stage, as though every die were rolled even after the unit is destroyed."""

    attacks: float = 0
    hits: float = 0
    wounds: float = 0
    unsaved: float = 0
    damage: float = 0  # after Feel No Pain
    wasted: float = 0


@dataclass
class Outcome:
    target: Target
    state: Floats
    stages: list[Stages] = field(default_factory=list)  # for each pool

    @classmethod
    def before(cls, models: Sequence[Defence], volleys: Sequence[Volley]) -> "Outcome":
        target = Target(
            models, any(pool.precise and pool.holds("precision") for pools in volleys for pool in pools)
        )
        return cls(target, target.unhurt())

    @property
    def wounds_lost(self) -> Floats:
        return np.bincount(self.target.wounds_lost, self.state).astype(float)

    @property
    def slain(self) -> Floats:
        return np.bincount(self.target.slain, self.state).astype(float)

    @property
    def mean_wounds_lost(self) -> float:
        return float(self.state @ self.target.wounds_lost)

    @property
    def mean_slain(self) -> float:
        return float(self.state @ self.target.slain)

    @property
    def wiped(self) -> float:
        return float(self.state[-1])

    def after(self, volley: Volley) -> "Outcome":
        counts = any(pool.holds("blast") or pool.holds("cleave") for pool in volley)
        stages, total = [Stages() for _ in volley], np.zeros(len(self.state))
        crowds = self.target.parts(self.state, _crowd) if counts else [(0, self.state)]
        for models, state in crowds:
            for pool, tally in zip(volley, stages, strict=True):
                parts = self.target.parts(state, partial(_facing, pool))
                resolved = (_resolve(self.target, part, pool, faced, models, tally) for faced, part in parts)
                state = reduce(np.add, resolved)
            total += state
        return Outcome(self.target, total, [*self.stages, *stages])


def outcome(models: Sequence[Defence], volleys: Sequence[Volley]) -> Outcome:
    found = Outcome.before(models, volleys)
    for volley in volleys:
        found = found.after(volley)
    return found


class _Facing(Struct, frozen=True):
    toughness: int
    keywords: Keywords
    mark: int
    first: Defence | None


def _crowd(standing: Standing) -> int:
    return standing.models - standing.models % MODELS_TO_A_BLAST


def _facing(pool: Pool, standing: Standing) -> _Facing:
    """Only what this pool cares about, so that as few parts as possible are worked out."""
    rerolls_saves = any(c.what == "save-roll" and c.how == "reroll" for c in pool.situation.changes)
    mark = standing.character if pool.precise and pool.holds("precision") else NO_MARK
    first = standing.first if mark == NO_MARK else standing.marked
    return _Facing(standing.toughness, standing.keywords, mark, first if rerolls_saves else None)


def _resolve(
    target: Target, state: Floats, pool: Pool, facing: _Facing, models: int, tally: Stages
) -> Floats:
    attack = attack_of(pool.profile, pool.situation, facing.keywords)
    counts = rolls.attack_dice(
        gathering_of(pool.profile, pool.situation, facing.keywords, models), pool.count
    )
    check = attack.wound(facing.toughness)
    hit, wound = rolls.outcomes(attack.hit), rolls.outcomes(check)
    extra = rolls.chances(attack.sustained) if attack.sustained else np.ones(1)
    lethal, one_hit = attack.lethal and pool.lethal, bool(attack.hit and attack.hit.reroll == "one")
    mark = facing.mark if attack.precision else NO_MARK
    hitting = Hitting(counts, hit, extra, lethal, one_hit)
    after, some_failed = Wounding(target, mark, facing.first, check, wound).resolve(state, attack, hitting)

    share, sizes = float(state.sum()), np.arange(len(counts))
    attacks = float(counts @ sizes)
    dice = attacks + (1 - float(counts @ (1 - hit[0]) ** sizes) if one_hit else 0)
    hits = dice * (hit[1] + hit[2] * (1 + (attack.sustained.mean if attack.sustained else 0)))
    automatic = dice * hit[2] * lethal
    tally.attacks += share * attacks
    tally.hits += share * float(hits)
    tally.wounds += share * float(automatic + (hits - automatic + some_failed) * (1 - wound[0]))
    unsaved, damage, wasted = after[len(state) :].tolist()
    tally.unsaved, tally.damage, tally.wasted = (
        tally.unsaved + unsaved,
        tally.damage + damage,
        tally.wasted + wasted,
    )
    return after[: len(state)]
