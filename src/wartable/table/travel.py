"""How a model gets about, and what a path takes it through."""

from enum import IntEnum

from msgspec import Struct


class Gait(Struct, frozen=True, cache_hash=True):
    """What the ground costs one model, per inch."""

    rough: float = 1.0
    climb: float = 1.0
    free_drop: float = 0.0  # it jumps down anything less than this, at no cost
    clearance: float = 0.0  # the gap that it must leave to enemies where it stops
    haste: float = 1.0  # above 1, a route is found sooner and may cost this many times the least


class Trek(Struct, frozen=True):
    """A path, measured."""

    length: float
    rough: float
    climbed: float
    drops: tuple[float, ...]
    meets_enemy: bool
    meets_sheer: bool


class Footing(IntEnum):
    """Why a model cannot stop somewhere. The kernels return these in place of a height."""

    OFF_TABLE = -1
    ON_A_WALL = -2
    ON_A_MODEL = -3
    NEAR_ENEMY = -4
