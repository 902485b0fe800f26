"""A stream of dice that is cheap to copy and to wind back."""

import secrets
from hashlib import blake2b
from typing import Self

from msgspec import Struct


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
        return tuple(derive(self.key, n) % sides + 1 for n in range(position, position + count))
