"""What the client and the server say to each other. The client's types are generated from these."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from wartable.engine import state
from wartable.engine.decisions import Answer, Decision, Preview
from wartable.engine.events import Frame
from wartable.engine.forms import Draft
from wartable.engine.game import ArmyCheck, Credit, Order, Scenario, Window
from wartable.engine.lists import Reading
from wartable.engine.question import MAX_COORDINATE
from wartable.engine.rules import Rule
from wartable.engine.scene import Label, Scene
from wartable.engine.state import Outcome, Ruling
from wartable.table import Outline, Point, Pose

MAX_WAYPOINTS: Final = 8
MAX_REMARK: Final = 500

SeatNumber = state.Seat
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
# With "consent", undo becomes a plea.
Undoing = Literal["none", "free", "consent"]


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
    lab_bots: list[str]  # these have no time cap, so their games can be played again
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
    seed: int | None = None  # against a friend it settles only the terrain
    own_seat: SeatNumber | None = None  # to leave the other for a friend


class Summary(Struct):
    id: str
    game: str
    sides: tuple[str, str]
    bots: tuple[str | None, str | None]
    outcome: Outcome | None
    updated: float
    shared: bool = False
    awaited: int | None = None  # the seat whose player must act next
    yours: tuple[int, ...] = ()


class Plea(Struct, frozen=True):
    """An undo or a table ruling that waits for the other seat to agree."""

    seat: int
    text: str
    ruling: Ruling | None = None


class Update(Struct):
    """The client keeps its first `keep` frames and adds `frames`."""

    serial: int
    keep: int
    frames: list[Frame]
    seats: tuple[Seat, Seat]
    decision: Decision | None  # only for the person who is asked
    asked: int | None
    in_secret: bool
    bot_due: int | None
    outcome: Outcome | None
    undo: Undoing
    plea: Plea | None
    granted: bool  # this change is one that a plea asked for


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
    yours: tuple[int, ...]  # no seat, for a spectator
    shared: bool
    vacant: tuple[int, ...]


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
    seat: SeatNumber
    settings: Seat


class Conceding(Turn):
    seat: SeatNumber


class Replying(Turn):
    agreed: bool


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


class Inviting(Struct):
    to: Literal["friend", "spectators", "own"]  # "own" is the caller's seats, on another device


class Link(Struct):
    url: str
    qr_code: str  # a data URL
    is_local: bool  # no other device can reach the server


class Claiming(Struct):
    token: Annotated[str, Meta(max_length=128)]


class Claimed(Struct):
    """Where a link leads. One from the host may give many things, and then leads home."""

    match: str | None = None
    army: tuple[str, str] | None = None  # its game and its id


class Saying(Struct):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_REMARK)]


class Pinging(Struct):
    x: Coordinate
    y: Coordinate


# What a socket carries.


class Moved(Struct, tag="moved"):
    """It follows on from the serial number before its own."""

    update: Update


class Pulse(Struct, tag="pulse"):
    serial: int


class Presence(Struct, tag="presence"):
    seats: tuple[int, ...]


class Said(Struct, tag="said"):
    number: int
    seat: int | None
    text: str


class Pinged(Struct, tag="pinged"):
    seat: int | None
    x: float
    y: float
