"""The arithmetic of one pool, compiled.

A table of chances t[n, m] is a polynomial: n wounds that need a save, and m devastating ones. Adding one
attack's
results to another's is multiplying their polynomials.

A unit's state is a vector with a chance for each amount of harm. Its last `TALLIES` items are running
expectations.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from wartable.table.compiling import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Far below what a float can add to a total of 1.
NEGLIGIBLE: Final = 1e-22
TALLIES: Final = 3  # attacks that got through, damage after Feel No Pain, and damage wasted


@kernel
def _times(a: Floats, b: Floats) -> Floats:
    out = np.zeros((a.shape[0] + b.shape[0] - 1, a.shape[1] + b.shape[1] - 1))
    for k in range(b.shape[0]):
        for m in range(b.shape[1]):
            share = b[k, m]
            if share != 0:
                for i in range(a.shape[0]):
                    for j in range(a.shape[1]):
                        out[i + k, j + m] += a[i, j] * share
    rows = columns = 1
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            if abs(out[i, j]) >= NEGLIGIBLE:
                rows, columns = i + 1, max(columns, j + 1)
    return out if rows * columns == out.size else out[:rows, :columns].copy()


@kernel
def _plus(a: Floats, b: Floats, share: float) -> Floats:
    out = np.zeros((max(a.shape[0], b.shape[0]), max(a.shape[1], b.shape[1])))
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            out[i, j] = a[i, j]
    for i in range(b.shape[0]):
        for j in range(b.shape[1]):
            out[i, j] += b[i, j] * share
    return out


@kernel
def _repeated(each: Floats, counts: Floats) -> Floats:
    """The total of a random number of independent results."""
    total = np.zeros((1, 1))
    for n in range(len(counts) - 1, -1, -1):
        total = _times(total, each)
        total[0, 0] += counts[n]
    return total


@kernel
def _hits(
    counts: Floats, hit: Floats, extra: Floats, lethal: bool, one_again: bool, wound: Floats, risk: float
) -> Floats:
    automatic = np.zeros((2, 1))
    automatic[0, 0], automatic[1, 0] = 1 - risk, risk
    critical = _times(automatic if lethal else wound, _repeated(wound, extra))
    hitting = _plus(_plus(np.zeros((1, 1)), wound, hit[1]), critical, hit[2])
    attack = _plus(hitting, np.ones((1, 1)), hit[0])
    total = _repeated(attack, counts)
    if not one_again:
        return total
    unfailing = _repeated(hitting, counts)
    return _plus(unfailing, _times(_plus(total, unfailing, -1.0), attack), 1.0)


@kernel
def hits_made(counts: Floats, hit: Floats, extra: Floats, one_again: bool) -> Floats:
    """The chance of each number of critical hits, by row, with each number of other hits."""
    plain = np.zeros((1, 2))
    plain[0, 1] = 1.0
    return _hits(counts, hit, extra, True, one_again, plain, 1.0)


@kernel
def wounds_made(
    counts: Floats, hit: Floats, extra: Floats, wound: Floats, flags: Ints, risk: float
) -> tuple[Floats, float]:
    """The table of wounds whose save die is low enough to matter, and the chance that some wound roll fails.

    `hit` and `wound` are the chances to fail, pass and be critical. `risk` is the chance of such a low die.
    `flags` says: lethal, devastating, one hit re-rolled, one wound re-rolled.
    """
    lethal, one_hit = flags[0] == 1, flags[2] == 1
    saved = wound[1] + (0.0 if flags[1] else wound[2])
    passing = np.zeros((2, 2 if flags[1] else 1))
    passing[0, 0], passing[1, 0] = saved * (1 - risk), saved * risk
    if flags[1]:
        passing[0, 1] = wound[2]
    roll = _plus(passing, np.ones((1, 1)), wound[0])
    total = _hits(counts, hit, extra, lethal, one_hit, roll, risk)
    if not flags[3]:
        return total, 0.0
    unfailing = _hits(counts, hit, extra, lethal, one_hit, passing, risk)
    return _plus(unfailing, _times(_plus(total, unfailing, -1.0), roll), 1.0), 1 - unfailing.sum()


@kernel
def _add(total: Floats, part: Floats, share: float) -> None:
    for at in range(len(part)):
        total[at] += share * part[at]


@kernel
def _losses(damage: Floats, felt: Floats) -> Floats:
    """The chances of each number of wounds lost, once Feel No Pain has been rolled for all the damage."""
    out = np.zeros(damage.shape)
    for kind in range(damage.shape[0]):
        for case in range(damage.shape[1]):
            ways = np.zeros(damage.shape[2])
            ways[0] = 1.0
            for dealt in range(damage.shape[2]):
                for lost in range(dealt + 1):
                    out[kind, case, lost] += damage[kind, case, dealt] * ways[lost]
                for lost in range(min(dealt + 1, len(ways) - 1), -1, -1):
                    ways[lost] = ways[lost] * (1 - felt[kind]) + (
                        ways[lost - 1] * felt[kind] if lost else 0.0
                    )
    return out


@kernel
def _strike(before: Floats, after: Floats, face: int, line: Ints, needs: Ints, losses: Floats) -> None:
    """One wound whose save die shows `face`.

    `line` gives each state's current model: its kind, its wounds left, and the stride of a wound in the
    vector.
    With three cases of `losses`, the vector's second half is the states that still hold their one damage
    re-roll.
    """
    states = line.shape[1]
    end = len(before) - TALLIES
    for at in range(len(before)):
        after[at] = before[at] if at >= end else 0.0
    for at in range(end):
        chance = before[at]
        if chance < NEGLIGIBLE:
            continue
        state = at if at < states else at - states
        kind, room, stride = line[0, state], line[1, state], line[2, state]
        if face >= needs[kind]:
            after[at] += chance
            continue
        after[end] += chance
        for case in range(1) if at < states else range(1, 3):
            base = at if case == 1 else state
            for lost in range(losses.shape[2]):
                share = chance * losses[kind, case, lost]
                if share != 0:
                    after[base + min(lost, room) * stride] += share
                    after[end + 1] += share * lost
                    after[end + 2] += share * max(0, lost - room)


@kernel
def _saves(start: Floats, most: int, faces: Floats, line: Ints, needs: Ints, losses: Floats) -> Floats:
    """The state after each number of dice, taken lowest first (05.04). `faces[f]` is the chance of an f."""
    states = np.zeros((most + 1, len(start)))
    now, later = np.zeros(len(start)), np.zeros(len(start))
    _add(states[0], start, 1.0)
    below = 0.0
    for face in range(1, 7):
        if faces[face] == 0:
            continue
        # Of n dice that are no higher than this face, a binomial number show it.
        share = faces[face] / (below + faces[face])
        mixed = np.zeros(states.shape)
        for lower in range(most + 1 if below else 1):
            now = states[lower].copy()
            log_weight = lower * np.log(1 - share) if lower else 0.0
            for showing in range(most + 1 - lower):
                if showing:
                    log_weight += np.log(share * (lower + showing) / showing)
                    _strike(now, later, face, line, needs, losses)
                    now, later = later, now
                weight = np.exp(log_weight)
                if weight < NEGLIGIBLE and showing > share * (lower + showing):
                    break
                _add(mixed[lower + showing], now, weight)
        states, below = mixed, below + faces[face]
    return states


@kernel
def inflict(
    start: Floats, wounds: Floats, faces: Floats, line: Ints, needs: Ints, damage: Floats, felt: Floats
) -> Floats:
    """The state, and its tallies, after a table of wounds.

    `damage` and `felt` each have one item for saves and one for mortal wounds.
    """
    states, halves = len(start), 1 if damage.shape[2] == 1 else 2
    vector = np.zeros(states * halves + TALLIES)
    _add(vector[states * (halves - 1) :], start, 1.0)
    saved = _saves(vector, wounds.shape[0] - 1, faces, line, needs, _losses(damage[0], felt[0]))
    mortal = _losses(damage[1], felt[1])
    total, later = np.zeros(len(vector)), np.zeros(len(vector))
    for devastating in range(wounds.shape[1] - 1, -1, -1):  # they come after all the normal damage (24.10)
        _strike(total, later, 0, line, needs, mortal)
        total, later = later, total
        for n in range(wounds.shape[0]):
            _add(total, saved[n], max(0.0, wounds[n, devastating]))
    out = np.zeros(states + TALLIES)
    for at in range(states * halves):
        out[at % states] += total[at]
    _add(out[states:], total[states * halves :], 1.0)
    return out
