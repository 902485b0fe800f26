"""Questions and answers, as players, bots and clients see them."""

from typing import Final, Literal

from msgspec import Struct

from wartable.engine.errors import Refusal
from wartable.engine.events import Working
from wartable.engine.scene import Item, Label, Mark
from wartable.table import Path, Pose

# The option that declines an optional window.
PASS: Final = "pass"


class Stance(Struct, frozen=True, array_like=True):
    """Where one model of a squad ends."""

    model: str
    x: float
    y: float
    z: float = 0.0
    facing: float = 0.0


class Answer(Struct, frozen=True, omit_defaults=True):
    """Names an option. The option's kind says which of the other fields it takes."""

    option: str
    path: Path = ()
    pose: Pose | None = None
    dice: tuple[int, ...] = ()
    facing: float | None = None  # at the end of a move
    shares: tuple[tuple[str, int], ...] = ()  # how many go to each bin
    models: tuple[
        Stance, ...
    ] = ()  # for a squad; without them the referee forms it up at the path's end or the pose


class Bin(Struct, frozen=True):
    """Takes from `low` to `high` of an assignment's pool. `usual` is what the referee would give it."""

    id: str
    label: str
    low: int
    high: int
    usual: int


class Option(Struct, frozen=True, omit_defaults=True):
    """One way to answer. It is `ready` if naming it is enough: the referee then picks any path or place."""

    id: str
    label: str
    rule: str
    kind: Literal["choose", "move", "place", "roll", "assign"] = "choose"
    ready: bool = True
    piece: str | None = None
    target: str | None = None
    chance: float | None = None
    chance_of: str = ""  # such as "to wound"
    detail: str = ""
    warning: str = ""
    icon: str | None = None
    minor: bool = False  # legal, but seldom what a player wants
    spends: bool = False  # it costs a resource, so a drag that means it waits to be confirmed
    turns: bool = False  # the facing of its move or pose matters
    squad: bool = False  # its answer gives a place to each of several models
    facing: float | None = None  # the facing to start from
    pool: int = 0  # how many to share out among `bins`
    bins: tuple[Bin, ...] = ()
    dice: tuple[int, ...] = ()  # the sides of each die to roll
    working: tuple[Working, ...] = ()
    marks: tuple[Mark, ...] = ()


class Barred(Struct, frozen=True, omit_defaults=True, gc=False):
    """An option that a player might look for, and why it is not there."""

    id: str
    label: str
    refusal: Refusal
    target: str | None = None


class Decision(Struct, frozen=True, omit_defaults=True):
    seat: int
    rule: str
    prompt: str
    options: tuple[Option, ...]
    barred: tuple[Barred, ...] = ()
    piece: str | None = None
    window: str | None = None  # set where a standing order may answer
    setup: bool = False
    stage: str = ""  # a part of set-up that can be handed over by itself, such as "the terrain"


class Preview(Struct, frozen=True, omit_defaults=True):
    """What an answer would do, to show before it is given."""

    labels: tuple[Label, ...] = ()
    marks: tuple[Mark, ...] = ()
    ghosts: tuple[Item, ...] = ()


class Suggestion(Struct, frozen=True):
    answer: Answer
    reason: str
