"""Army lists as other programs export them, for a game that can read those."""

from typing import Final

from msgspec import Struct

from wartable.engine.forms import Draft

# An exported roster can carry every rule's text, so it may be far larger than an army file.
MAX_LIST_BYTES: Final = 4 * 1024 * 1024


class Fix(Struct, frozen=True):
    label: str
    text: str  # the whole line, mended


class Doubt(Struct, frozen=True):
    """A line that was not understood, wholly or in part."""

    line: int
    text: str
    reason: str
    fixes: tuple[Fix, ...] = ()


class Reading(Struct, frozen=True):
    """`text` is the list as its doubts number it, and `draft` is the army file that it makes."""

    text: str
    draft: Draft
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()
