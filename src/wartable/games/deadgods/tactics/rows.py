"""Models as records, for the kernels. Their sums are too small for numpy to pay, and too many for Python."""

from functools import cache
from math import sqrt
from struct import Struct
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.games.deadgods.situation import AURAS
from wartable.table.compiling import leaf

Row: TypeAlias = Any  # in a kernel, a record's fields are attributes
Rows = NDArray[np.void]

_STANCE: Final = [("number", "i8"), ("activated", "i8"), ("x", "f8"), ("y", "f8"), ("z", "f8")]
# The rest of a row changes seldom, so a `Value` keeps it ready.
VALUE: Final = np.dtype(
    [
        ("move", "f8"),
        ("stride", "f8"),
        ("momentum", "i8"),
        ("carries", "i8"),
        ("is_archer", "i8"),
        ("unsaved", "f8"),
        ("stake", "f8"),
        ("once", "f8"),
        ("twice", "f8"),
        ("survives", "f8"),
        ("actions", "f8"),
        ("endurance", "f8"),
        ("attack", "f8"),
        ("bears", "i8", (len(AURAS),)),
        ("aura_worths", "f8", (len(AURAS),)),
    ]
)
MODEL: Final = np.dtype([*_STANCE, *VALUE.descr])


def rows_of(fields: list[object]) -> Rows:
    """`fields` holds each model's stance, and then its packed `VALUE`."""
    models = len(fields) // (len(_STANCE) + 1)
    return np.ndarray(models, MODEL, bytearray(_layout(models).pack(*fields)))


@cache
def _layout(models: int) -> Struct:
    return Struct(f"qqddd{VALUE.itemsize}s" * models)


def pack_value(**fields: object) -> bytes:
    return np.array(tuple([fields[name] for name in VALUE.names or ()]), VALUE).tobytes()


@leaf
def apart(ax: float, ay: float, bx: float, by: float) -> float:
    return sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by))
