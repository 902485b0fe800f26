"""Keywords, as the rules compare them (02.05.01)."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# In capitals, and singular or plural as the datasheet has them.
Keywords = frozenset[str]


def keyword(text: str) -> str:
    plain = re.sub("[\u2010-\u2015]", "-", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return " ".join(plain.upper().split())


def keywords(texts: Iterable[str]) -> Keywords:
    return frozenset(map(keyword, texts))


@lru_cache(maxsize=20_000)
def fits(held: Keywords, phrase: str) -> bool:
    """Whether every keyword of a phrase such as DEATH GUARD INFANTRY is held. A plural is its singular."""
    words = keyword(phrase).split()
    for end in range(len(words), 0, -1):
        first = " ".join(words[:end])
        is_held = not held.isdisjoint((first, first + "S", first.removesuffix("S")))
        if is_held and (end == len(words) or fits(held, " ".join(words[end:]))):
            return True
    return False


def fits_any(held: Keywords, phrases: Iterable[str]) -> bool:
    return any(fits(held, phrase) for phrase in phrases)


def is_big(held: Keywords) -> bool:
    return "MONSTER" in held or "VEHICLE" in held
