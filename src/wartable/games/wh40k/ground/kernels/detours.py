"""Measuring round walls, where a variant does so, and the coherency (03.03) that depends on it.

A `maze` has a row for each corner that a way may turn at, and then one for each wall. From WAYS on, a
corner's row has the length of the way to each other corner. On open ground it has no rows.
"""

from math import inf

import numpy as np

from wartable.games.wh40k.ground.kernels import kernel, leaf
from wartable.games.wh40k.ground.kernels.geometry import between, clearance, length
from wartable.games.wh40k.ground.kernels.rows import (
    AX,
    AY,
    BX,
    BY,
    COHERENT_HEIGHT,
    HALF,
    NEIGHBOUR,
    SPREAD,
    WAYS,
    X,
    Y,
    Z,
)
from wartable.table.kernels import Floats
from wartable.table.shapes import TOLERANCE


@leaf
def is_clear(maze: Floats, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether a straight line meets no wall."""
    left, right, low, high = min(ax, bx), max(ax, bx), min(ay, by), max(ay, by)
    for n in range(maze.shape[1] - WAYS, len(maze)):
        cx, cy, dx, dy, half = maze[n, AX], maze[n, AY], maze[n, BX], maze[n, BY], maze[n, HALF]
        if min(cx, dx) - half > right or max(cx, dx) + half < left:
            continue
        if min(cy, dy) - half > high or max(cy, dy) + half < low:
            continue
        if between(ax, ay, bx, by, cx, cy, dx, dy) < half:
            return False
    return True


@kernel
def detour(maze: Floats, a: Floats, b: Floats, most: float) -> float:
    """What walls add to the way between two centres, or infinity if that is more than `most`."""
    if is_clear(maze, a[X], a[Y], b[X], b[Y]):
        return 0.0
    corners, straight = maze.shape[1] - WAYS, length(a[X] - b[X], a[Y] - b[Y])
    legs = np.full((2, corners), inf)
    for n in range(corners):
        x, y = maze[n, X], maze[n, Y]
        first, last = length(x - a[X], y - a[Y]), length(x - b[X], y - b[Y])
        if first + last <= straight + most:
            if is_clear(maze, a[X], a[Y], x, y):
                legs[0, n] = first
            if is_clear(maze, b[X], b[Y], x, y):
                legs[1, n] = last
    found = inf
    for i in range(corners):
        if legs[0, i] < found:
            for j in range(corners):
                found = min(found, legs[0, i] + maze[i, WAYS + j] + legs[1, j])
    return found - straight if found - straight <= most else inf


@leaf
def is_within(maze: Floats, a: Floats, b: Floats, inches: float) -> bool:
    """For two bases that are so near in a straight line: whether they still are, round the walls."""
    return detour(maze, a, b, inches - clearance(a, b)) < inf


@kernel
def coherent(maze: Floats, rows: Floats) -> bool:
    """One connected group, with no two too far apart."""
    if len(rows) < 2:
        return True
    joined, queue = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.int64)
    joined[0] = size = 1
    for n in range(len(rows)):
        if n == size:
            return False
        i = queue[n]
        for j in range(len(rows)):
            flat = clearance(rows[i], rows[j])
            if len(maze):
                flat += detour(maze, rows[i], rows[j], SPREAD + TOLERANCE - flat)
            if flat > SPREAD + TOLERANCE or abs(rows[i, Z] - rows[j, Z]) > COHERENT_HEIGHT:
                return False
            if not joined[j] and flat <= NEIGHBOUR + TOLERANCE:
                joined[j] = 1
                queue[size] = j
                size += 1
    return True
