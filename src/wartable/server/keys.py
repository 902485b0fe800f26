"""There are no accounts: a browser is known by a random key, and is given things by links."""

import re
import secrets
from hashlib import sha256
from typing import Final

from msgspec import Struct

KEY_HEADER: Final = "Wartable-Key"
_KEY: Final = re.compile(r"[\w-]{32,128}", re.ASCII)

Seats = tuple[int, ...]
BOTH: Final[Seats] = (0, 1)
SPECTATOR: Final[Seats] = ()


class NoKey(Exception):
    pass


class Forbidden(Exception):
    """The caller may see the match, and may not do this to it."""


class Rights(Struct, frozen=True):
    """What one browser holds of one match."""

    match: str
    holder: str
    seats: Seats


def new_id() -> str:
    """Never starts with a dash, as the host types it on the command line."""
    return secrets.token_hex(8)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    """Keys and tokens are stored only as this. They are random, so a slow hash would add nothing."""
    return sha256(token.encode()).hexdigest()


def holder_of(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise NoKey(f"This needs a {KEY_HEADER} header of 32 to 128 random letters and digits.")
    return digest(key)
