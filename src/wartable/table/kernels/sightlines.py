"""What one model sees of another."""

import numpy as np

from wartable.table.compiling import kernel, leaf
from wartable.table.kernels.footprints import covers, span
from wartable.table.kernels.rows import (
    CORNERS,
    COUNT,
    CX,
    CY,
    PIECE,
    SCREENS,
    SOLID,
    SPAN,
    TOP,
    Floats,
    Ints,
    Prism,
    R,
    X,
    Y,
    Z,
)
from wartable.table.shapes import TOLERANCE

SIGHT_LINES = 33
ALL_LINES = (1 << SIGHT_LINES) - 1
ANKLE = 0.1  # terrain lower than this hides nothing


@leaf
def _is_clear_of(
    parts: Floats, i: int, eye: Prism, target: Prism, ux: float, uy: float, length: float
) -> bool:
    """Whether a part lies wholly outside one face of the wedge that holds every line from eye to target."""
    x, y, z, flare = eye[0], eye[1], eye[2] + eye[4], target[3] - TOLERANCE
    headroom, dip = z - parts[i, TOP] - 1e-9, z - target[2] - min(target[4], ANKLE)
    left = right = behind = beyond = below = True
    for a in range(CORNERS, CORNERS + 4 * int(parts[i, COUNT]), 4):
        dx, dy = parts[i, a] - x, parts[i, a + 1] - y
        along, aside = dx * ux + dy * uy, (dx * uy - dy * ux) * length
        left &= aside > along * flare
        right &= aside < -along * flare
        behind &= along < 0
        beyond &= along > length
        below &= along * dip < headroom * length
    return left or right or behind or beyond or below


@leaf
def _screening(parts: Floats, i: int, eye: Prism, target: Prism, line: int) -> tuple[bool, bool]:
    """Whether a part stands in the way of one line to the target's top, and of that line to its ankle."""
    ex, ey, ez, tx, ty = eye[0], eye[1], eye[2] + eye[4], target[0], target[1]
    aside = (target[3] - TOLERANCE) * (2 * line / (SIGHT_LINES - 1) - 1) / span(ex, ey, tx, ty)
    px, py = tx - (ty - ey) * aside, ty + (tx - ex) * aside
    enter, leave = 0.0, 1.0
    for a in range(CORNERS, CORNERS + 4 * int(parts[i, COUNT]), 4):  # clips the line to each edge in turn
        outside = (ex - parts[i, a]) * parts[i, a + 2] + (ey - parts[i, a + 1]) * parts[i, a + 3]
        outwards = (px - ex) * parts[i, a + 2] + (py - ey) * parts[i, a + 3]
        if outwards < 0:
            enter = max(enter, -outside / outwards)
        elif outwards > 0:
            leave = min(leave, -outside / outwards)
        elif outside >= 0:
            return False, False
    if enter >= leave:
        return False, False
    head, ankle, top = target[2] + target[4] - ez, target[2] + ANKLE - ez, parts[i, TOP]
    return ez + min(head * enter, head * leave) < top, ez + min(ankle * enter, ankle * leave) < top


@leaf
def _shadow(parts: Floats, i: int, eye: Prism, target: Prism) -> tuple[int, bool]:
    """The lines that a part blocks, as bits, and whether it hides any of the target."""
    may_block = parts[i, SOLID] and parts[i, TOP] > min(eye[2] + eye[4], target[2] + target[4])
    last = SIGHT_LINES - 1
    first_blocked, first_hides = _screening(parts, i, eye, target, 0)
    last_blocked, last_hides = _screening(parts, i, eye, target, last)
    hides = first_hides or last_hides
    if may_block and (first_blocked or last_blocked):
        # The part is convex, so it blocks a run of lines. This finds the run's other end.
        if first_blocked and last_blocked:
            return ALL_LINES, hides
        low, high = 0, last
        while high - low > 1:
            middle = (low + high) // 2
            if _screening(parts, i, eye, target, middle)[0] == first_blocked:
                low = middle
            else:
                high = middle
        before = (1 << high) - 1
        return before if first_blocked else ALL_LINES ^ before, hides
    blocked = 0
    for line in range(1, last):
        if hides and not may_block:
            break
        blocks, screens = _screening(parts, i, eye, target, line)
        hides |= screens
        if may_block and blocks:
            blocked |= 1 << line
    return blocked, hides


@leaf
def sight(parts: Floats, eye: Prism, target: Prism) -> int:
    """How many pieces hide part of a target, or -1 if all of it is hidden.

    Prisms rise from the table, so a line to the top of the target settles whether it is seen, and a line to
    its ankle whether it is partly hidden.
    """
    ex, ey, tx, ty, radius = eye[0], eye[1], target[0], target[1], target[3] - TOLERANCE
    apart = span(ex, ey, tx, ty)
    if apart < TOLERANCE:
        return 0
    ux, uy = (tx - ex) / apart, (ty - ey) / apart
    blocked = hiding = 0  # `blocked` has a bit for each line
    counted = -1.0
    for i in range(len(parts)):
        dx, dy, near = parts[i, CX] - ex, parts[i, CY] - ey, parts[i, SPAN] + radius
        along = dx * ux + dy * uy
        if (abs(dx * uy - dy * ux) > near) | (along < -near) | (along > apart + near):
            continue
        if not (parts[i, SOLID] or (parts[i, SCREENS] and counted != parts[i, PIECE])):
            continue
        if _is_clear_of(parts, i, eye, target, ux, uy, apart):
            continue
        if covers(parts, i, ex, ey):  # what the model stands on or in
            continue
        lines, hides = _shadow(parts, i, eye, target)
        blocked |= lines
        if blocked == ALL_LINES:
            return -1
        if hides and counted != parts[i, PIECE]:  # a piece's parts are neighbouring rows
            hiding, counted = hiding + 1, parts[i, PIECE]
    return hiding


@leaf
def sight_within(parts: Floats, eye: Prism, target: Prism, within: float) -> int:
    """As `sight`, but a target whose base is further away than `within` counts as hidden."""
    flat = span(eye[X], eye[Y], target[X], target[Y]) - eye[R] - target[R]
    near = span(max(flat, 0.0), eye[Z], 0.0, target[Z]) <= within + TOLERANCE
    return sight(parts, eye, target) if near else -1


@leaf
def _prism(rows: Floats, n: int) -> Prism:
    return rows[n, 0], rows[n, 1], rows[n, 2], rows[n, 3], rows[n, 4]


@kernel
def sights(parts: Floats, eyes: Floats, targets: Floats, within: float) -> Ints:
    seen = np.empty((len(eyes), len(targets)), np.int64)
    for a in range(len(eyes)):
        for b in range(len(targets)):
            seen[a, b] = sight_within(parts, _prism(eyes, a), _prism(targets, b), within)
    return seen
