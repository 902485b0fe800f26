"""Compiled distance, sight, paths and formations.

numba compiles a kernel again for each constant that it is passed, unless that is wrapped in `int`, and again
for the rows of `for row in array`, which it does not know to be contiguous.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Final, TypeVar, cast
from zlib import crc32

import numba

from wartable.games.wh40k.ground.kernels.rows import UNIT
from wartable.games.wh40k.ground.terrain import STOREY
from wartable.table import TOLERANCE

__all__ = ["UNIT", "kernel", "leaf"]

F = TypeVar("F", bound=Callable[..., object])
_SOURCES: Final = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION: Final = crc32(_SOURCES + repr((STOREY, TOLERANCE)).encode())


def kernel(function: F) -> F:
    return _compiled(function, counts_references=True)


def leaf(function: F) -> F:
    """A kernel that makes no array, and is returned none. Counting references would be most of its work."""
    return _compiled(function, counts_references=False)


def _compiled(function: F, counts_references: bool) -> F:
    # numba's cache misses an edit to a callee in another file. It files by name, so the name covers them all.
    function.__qualname__ += f"_{_VERSION:08x}"
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=counts_references)(function))
