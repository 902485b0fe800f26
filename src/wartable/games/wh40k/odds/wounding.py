"""What one pool's hits do to a target's state, through wound rolls, saves and damage."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.attacks.numbers import Attack, Check
from wartable.games.wh40k.odds import kernels, rolls
from wartable.games.wh40k.odds.kernels import Floats
from wartable.games.wh40k.odds.targets import Target

_PLAIN: Final = np.array([0.0, 1.0, 0.0])
_CRITICAL: Final = np.array([0.0, 0.0, 1.0])


class Hitting(NamedTuple):
    counts: Floats  # the chance of each number of attacks
    hit: Floats  # the chances to miss, to hit and to be critical
    extra: Floats = np.ones(1)  # the chance of each number of hits that a critical adds
    lethal: bool = False
    one_again: bool = False


class Wounding(NamedTuple):
    """Each result is a state with its tallies. Attacks that a roll has changed come last (05.03.02)."""

    target: Target
    mark: int  # the CHARACTER that PRECISION has picked
    first: Defence | None  # who takes the first save, if that matters to a re-roll
    check: Check
    wound: Floats  # the chances to fail, to pass and to be critical

    def resolve(self, state: Floats, attack: Attack, hitting: Hitting) -> tuple[Floats, float]:
        """With it comes the chance that a wound roll fails, where one may be rolled again."""
        if not attack.on_critical_hit:
            return self._wound(state, attack, hitting)
        total, some_failed = np.zeros(len(state) + kernels.TALLIES), 0.0
        table = kernels.hits_made(hitting.counts, hitting.hit, hitting.extra, hitting.one_again)
        for criticals, row in enumerate(table):
            if (chance := float(row.sum())) > kernels.NEGLIGIBLE:
                first, failed = self._wound(state * chance, attack, Hitting(row / chance, _PLAIN))
                changed = Hitting(np.eye(1, criticals + 1, criticals)[0], _CRITICAL, lethal=hitting.lethal)
                later, failed_later = self._wound(first[: len(state)], attack.on_critical_hit, changed)
                total += _after(first, later)
                some_failed += chance * (failed + failed_later)
        return total, some_failed

    def _wound(self, state: Floats, attack: Attack, hitting: Hitting) -> tuple[Floats, float]:
        saves, apart = _Saves(self, attack), bool(attack.devastating or attack.on_critical_wound)
        flags = np.array(
            [hitting.lethal, apart, hitting.one_again, self.check.reroll == "one"], dtype=np.int64
        )
        wounds, some_failed = kernels.wounds_made(
            hitting.counts, hitting.hit, hitting.extra, self.wound, flags, saves.risk
        )
        if not attack.on_critical_wound:
            return saves.inflict(state, wounds), some_failed
        changed = _Saves(self, attack.on_critical_wound)
        total, thinned = np.zeros(len(state) + kernels.TALLIES), np.ones(1)
        for criticals, column in enumerate(wounds.T):
            first = saves.inflict(state, column[:, None].copy())
            later = np.eye(1, criticals + 1, criticals) if attack.devastating else thinned[:, None].copy()
            total += _after(first, changed.inflict(first[: len(state)], later))
            thinned = np.convolve(thinned, [1 - changed.risk, changed.risk])
        return total, some_failed


def _after(first: Floats, later: Floats) -> Floats:
    """The later state, with the tallies of both."""
    later[-kernels.TALLIES :] += first[-kernels.TALLIES :]
    return later


class _Saves:
    """`risk` is the chance of a save die low enough to matter."""

    def __init__(self, wounding: Wounding, attack: Attack) -> None:
        kinds = wounding.target.kinds
        needs = [attack.save_needs(kind) for kind in kinds]
        faces = _save_dice(attack, needs, wounding.first)
        felt = [[kind.felt(mortal, attack.psychic) for kind in kinds] for mortal in (False, True)]
        line = wounding.target.line(wounding.mark)
        self.risk = float(faces.sum())
        self._tables = (faces, line, np.array(needs), _damage(attack, kinds), np.array(felt, np.float64))

    def inflict(self, state: Floats, wounds: Floats) -> Floats:
        return kernels.inflict(state, wounds, *self._tables)


def _save_dice(attack: Attack, needs: list[int], first: Defence | None) -> Floats:
    """The chance of each face that some model fails on.

    Faces that every model treats alike count as the lowest.
    """
    check = Check(attack.save_needs(first), 7, attack.reroll("save-roll"), 0, ()) if first else None
    again = sum(map(check.rerolls, range(1, 7))) / 6 if check else 0
    faces, lowest = np.zeros(7), 1
    for face in range(1, max(needs)):
        lowest = face if face in needs else lowest
        faces[lowest] += (again + (not (check and check.rerolls(face)))) / 6
    return faces


def _damage(attack: Attack, kinds: Sequence[Defence]) -> Floats:
    """For normal and then mortal wounds, and for each kind of model: the damage dealt and, with one re-roll
    for the pool, its kept and re-rolled parts.
    """
    cases = [rolls.chances(attack.damage)]
    if attack.damage.count and (reroll := attack.reroll("damage")) != "none":
        parts = rolls.kept_and_rerolled(attack.damage, reroll)
        cases = [*cases, *parts] if reroll == "one" else [np.add(*parts)]
    ways = (False, True) if attack.devastating else (False,)
    changes = [attack.damage_changes(kind, mortal) for mortal in ways for kind in kinds]
    found = [[rolls.changed(case, each) for case in cases] for each in changes]
    table = np.zeros((2 * len(kinds), len(cases), max(len(each[0]) for each in found)))
    for n, each in enumerate(found):
        table[n, :, : len(each[0])] = each
    return table.reshape(2, len(kinds), len(cases), -1)
