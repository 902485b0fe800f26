"""What the reasons for suggestions share."""

from functools import lru_cache


@lru_cache(maxsize=256)
def percent(chance: float) -> str:
    """Dice give few different chances, and formatting a float is slow."""
    return f"{chance:.0%}"
