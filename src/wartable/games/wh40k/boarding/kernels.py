"""Compiled distance and sight for many models at once. `detours` describes a maze."""

from math import inf

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel
from wartable.games.wh40k.ground.kernels.detours import is_clear
from wartable.games.wh40k.ground.kernels.geometry import clearance, length, to_line
from wartable.games.wh40k.ground.kernels.rows import UNIT, WAYS, R, X, Y
from wartable.games.wh40k.ground.kernels.sight import EXPOSED, IN_COVER
from wartable.table.kernels import Floats, Ints

POINTS = 5  # the lines of sight run between so many points across each base


@kernel
def legs(maze: Floats, points: Floats) -> Floats:
    """From each point to each corner that it has a straight line to, and otherwise infinity."""
    out = np.full((len(points), maze.shape[1] - WAYS), inf)
    for i in range(len(points)):
        for n in range(out.shape[1]):
            if is_clear(maze, points[i, X], points[i, Y], maze[n, X], maze[n, Y]):
                out[i, n] = length(maze[n, X] - points[i, X], maze[n, Y] - points[i, Y])
    return out


@kernel
def ways(maze: Floats, starts: Floats, ends: Floats) -> Floats:
    """The length of the shortest way from each of some points to each of some others."""
    first, last = legs(maze, starts), legs(maze, ends)
    out, corners = np.full((len(starts), len(ends)), inf), first.shape[1]
    for i in range(len(starts)):
        onward = np.full(corners, inf)
        for n in range(corners):
            if first[i, n] < inf:
                for k in range(corners):
                    onward[k] = min(onward[k], first[i, n] + maze[n, WAYS + k])
        for j in range(len(ends)):
            if is_clear(maze, starts[i, X], starts[i, Y], ends[j, X], ends[j, Y]):
                out[i, j] = length(ends[j, X] - starts[i, X], ends[j, Y] - starts[i, Y])
            else:
                for k in range(corners):
                    out[i, j] = min(out[i, j], onward[k] + last[j, k])
    return out


@kernel
def gaps(maze: Floats, own: Floats, others: Floats) -> Floats:
    """The same, between the edges of bases."""
    out = ways(maze, own, others)
    for i in range(len(own)):
        for j in range(len(others)):
            straight = length(others[j, X] - own[i, X], others[j, Y] - own[i, Y])
            out[i, j] = max(0.0, clearance(own[i], others[j]) + (out[i, j] - straight))
    return out


@kernel
def _is_masked(rows: Floats, a: Floats, b: Floats, ax: float, ay: float, bx: float, by: float) -> bool:
    """By any model other than the one that looks, and those of its target's unit."""
    for n in range(len(rows)):
        is_looking = rows[n, X] == a[X] and rows[n, Y] == a[Y]
        if rows[n, UNIT] != b[UNIT] and not is_looking and to_line(rows[n], ax, ay, bx, by) < 0:
            return True
    return False


@kernel
def views(maze: Floats, rows: Floats, eyes: Floats, targets: Floats) -> Ints:
    """How each of `eyes` sees each of `targets`: not at all, in part, or fully. `rows` may be in the way."""
    out = np.zeros((len(eyes), len(targets)), np.int64)
    for i in range(len(eyes)):
        for j in range(len(targets)):
            a, b, seen = eyes[i], targets[j], 0
            span = length(b[X] - a[X], b[Y] - a[Y]) + 1e-9
            nx, ny = (a[Y] - b[Y]) / span, (b[X] - a[X]) / span
            for t in range(POINTS):
                across = 0.98 * b[R] * (2 * t / (POINTS - 1) - 1)
                bx, by = b[X] + across * nx, b[Y] + across * ny
                for e in range(POINTS):
                    across = 0.98 * a[R] * (2 * e / (POINTS - 1) - 1)
                    ax, ay = a[X] + across * nx, a[Y] + across * ny
                    if is_clear(maze, ax, ay, bx, by) and not _is_masked(rows, a, b, ax, ay, bx, by):
                        seen += 1
                        break
            if seen:
                out[i, j] = EXPOSED if seen == POINTS else IN_COVER
    return out
