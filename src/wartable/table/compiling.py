"""Compiles kernels with numba, and keeps its cache honest."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Define it after the kernels that it calls."""
    # Unless told, it would inherit the lack of reference counts from a leaf that calls it first.
    return cast(F, _compiled(function, nogil=True, _nrt=True))


def leaf(function: F) -> F:
    """A short kernel that makes no array. A call, reference counts or the GIL can cost more than its work."""
    return cast(F, _compiled(function, forceinline=True, _nrt=False))


def _compiled(function: Any, **options: bool) -> object:
    # The cache misses a change to a callee or a constant in another file. It files by name, so the name
    # covers those.
    used = [options, *(_identity(function.__globals__.get(name)) for name in function.__code__.co_names)]
    function.__qualname__ += f"_{crc32(repr(used).encode(), _checksum(inspect.getfile(function))):08x}"
    return numba.njit(cache=True, error_model="numpy", **options)(function)


def _identity(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.tolist()
    return value if isinstance(value, int | float | np.dtype) else getattr(value, "__qualname__", None)


@cache
def _checksum(file: str) -> int:
    return crc32(Path(file).read_bytes())
