"""What the client and the server say to each other. The client's types are generated from these."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from wartable.engine.decisions import Answer, Decision, Preview
from wartable.engine.events import Frame
from wartable.engine.forms import Draft
from wartable.engine.game import ArmyCheck, Credit, Order, Scenario, Window
from wartable.engine.lists import Reading
from wartable.engine.rules import Rule
from wartable.engine.scene import Label, Scene
from wartable.engine.state import Outcome
from wartable.table import Outline, Point, Pose

MAX_WAYPOINTS: Final = 8


class Problem(Struct):
    detail: str
    rule: str | None = None


class GameInfo(Struct):
    id: str
    name: str
    summary: str
    primer: list[Label]
    art: dict[str, str]
    scenarios: list[Scenario]
    course: list[str]
    windows: list[Window]
    rules: list[Rule]
    bots: list[str]
    credits: list[Credit]
    list_makers: str


class Army(Struct):
    id: str
    built_in: bool
    check: ArmyCheck
    draft: Draft


class Pasted(Struct):
    reading: Reading
    check: ArmyCheck


class Exported(Struct):
    text: str


class Seat(Struct, frozen=True):
    """Who plays a side, and how. `bot` is None for a person."""

    bot: str | None = None
    orders: dict[str, Order] = {}
    own_dice: bool = False


class NewMatch(Struct):
    game: str
    scenario: str | Draft  # a built-in id, or the keys of a scenario file
    armies: tuple[str, str]
    seats: tuple[Seat, Seat]
    house_rules: Draft = {}
    seed: int | None = None


class Summary(Struct):
    id: str
    game: str
    sides: tuple[str, str]
    bots: tuple[str | None, str | None]
    outcome: Outcome | None
    updated: float


class Update(Struct):
    """The client keeps its first `keep` frames and adds `frames`."""

    serial: int
    keep: int
    frames: list[Frame]
    seats: tuple[Seat, Seat]
    decision: Decision | None  # None while a bot is due to answer, and at the end
    bot_due: int | None
    outcome: Outcome | None
    can_undo: bool


class Table(Struct):
    id: str
    game: str
    scenario: str
    sides: tuple[str, str]
    opening: Scene
    scene: Scene  # as the frames leave it, unless they were played under other rules
    now: Update
    notice: str | None
    own_rules: tuple[Rule, ...]


class Turn(Struct):
    """`serial` is that of the update being acted on, so a stale or repeated request has no effect."""

    serial: int


class Answering(Turn):
    answer: Answer


class Delegating(Turn):
    stage_only: bool = False


class Overruling(Turn):
    draft: Draft


class Seating(Turn):
    seats: tuple[Seat, Seat]


class Drag(Turn):
    """Where the pointer is. The first of `options` that it could mean is tried."""

    options: Annotated[list[str], Meta(max_length=64)]
    at: Pose
    via: Annotated[list[Point], Meta(max_length=MAX_WAYPOINTS)] = []
    nudging: tuple[Answer, str] | None = None  # a squad's proposal, and the one model of it that is dragged


class Suggesting(Turn):
    placed: bool = False  # a move or a placing is wanted, even if the advice is to pass


class Asking(Turn):
    option: str


class Reach(Struct):
    rings: tuple[Outline, ...]


class Proposal(Struct):
    """An answer that has not been given yet. It is legal unless it has a `refusal`."""

    answer: Answer
    preview: Preview
    refusal: Label | None = None
    reason: str = ""
