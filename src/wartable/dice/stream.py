"""A stream of dice that is cheap to copy and to wind back."""

import secrets
from functools import lru_cache
from hashlib import blake2b
from typing import Final, Self

from msgspec import Struct

BLOCK: Final = 32  # dice are far cheaper to hash together than as each is needed


def derive(*parts: object) -> int:
    """A 64-bit number that depends only on `parts`, on any machine and under any hash seed."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest())


class DiceStream(Struct, frozen=True):
    """Die n is a hash of the key and n, so the dice seen say nothing of the dice to come."""

    key: str

    @classmethod
    def seeded(cls, seed: int | None) -> Self:
        return cls(secrets.token_hex(16) if seed is None else f"{derive('dice', seed):016x}")

    def faces(self, position: int, count: int, sides: int) -> tuple[int, ...]:
        block, first = divmod(position, BLOCK)
        faces = _faces(self.key, block, sides)[first : first + count]
        while len(faces) < count:
            block += 1
            faces += _faces(self.key, block, sides)[: count - len(faces)]
        return faces


@lru_cache(maxsize=1024)
def _faces(key: str, block: int, sides: int) -> tuple[int, ...]:
    return tuple([number % sides + 1 for number in _block(key, block)])


@lru_cache(maxsize=1024)
def _block(key: str, block: int) -> tuple[int, ...]:
    """`derive(key, n)` for each die of a block."""
    begun, numbers = blake2b(f"({key!r}, ".encode(), digest_size=8), []
    for n in range(block * BLOCK, (block + 1) * BLOCK):
        hashed = begun.copy()
        hashed.update(b"%d)" % n)
        numbers.append(int.from_bytes(hashed.digest()))
    return tuple(numbers)
