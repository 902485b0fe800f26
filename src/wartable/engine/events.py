"""What happened, in words and numbers that the log can open."""

from typing import Literal

from msgspec import Struct

from wartable.engine.scene import Change, Tone
from wartable.engine.state import Seat
from wartable.table import Path


class Modifier(Struct, frozen=True, gc=False):
    """A change to a number, and the rule that it comes from."""

    rule: str
    value: int


class Working(Struct, frozen=True, omit_defaults=True):
    """How a roll's target came about: "Battle 5", its modifiers, and "4 or less"."""

    rule: str
    base: str
    modifiers: tuple[Modifier, ...]
    needs: str


class Die(Struct, frozen=True, omit_defaults=True):
    face: int
    success: bool | None = None
    was: int | None = None  # its face before a re-roll
    seat: Seat | None = None


class Cue(Struct, frozen=True, omit_defaults=True):
    """What to animate. `path` starts where the piece was."""

    kind: Literal["move", "shot", "strike", "pulse"]
    piece: str
    path: Path = ()


class Event(Struct, frozen=True, omit_defaults=True):
    rule: str
    text: str
    seat: Seat | None = None
    tone: Tone = "plain"
    heading: bool = False
    dice: tuple[Die, ...] = ()
    working: Working | None = None
    cue: Cue | None = None


class Frame(Struct, frozen=True, omit_defaults=True):
    """An event and what it did to the scene. The last frame of a step may hold a change alone."""

    event: Event | None = None
    change: Change = Change()
