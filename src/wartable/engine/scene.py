"""What there is to see. A client draws any game from these items, and knows no rules."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from wartable.table import Outline, Part, Path, Point

Tone = Literal["plain", "good", "bad", "warn"]


class Label(Struct, frozen=True, omit_defaults=True):
    """A short text that can show an icon from the game's art, and open a rule."""

    text: str
    rule: str | None = None
    icon: str | None = None
    tone: Tone = "plain"
    count: int | None = None  # shown with the icon where the text will not fit


class Stat(Struct, frozen=True, omit_defaults=True):
    label: str
    value: str
    rule: str | None = None


class Ring(Struct, frozen=True):
    """A range worth drawing round a piece, from its centre."""

    radius: float
    label: str


class Gauge(Struct, frozen=True):
    value: int
    limit: int
    tone: Tone


class Line(Struct, frozen=True, omit_defaults=True):
    """A row of a card with stats of its own, such as a weapon."""

    name: str
    stats: tuple[Stat, ...]
    rules: tuple[Label, ...] = ()


class Floor(Struct, frozen=True):
    """The ids of the pieces in each of a floor's rooms."""

    name: str
    rooms: tuple[tuple[str, ...], ...]


class Mark(Struct, frozen=True, omit_defaults=True):
    """A line drawn on the table to explain something."""

    kind: Literal["path", "sight", "threat"]
    points: Path
    label: str = ""
    tone: Tone = "plain"


class _Item(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    id: str


class Piece(_Item, frozen=True):
    """A model on the table, or a tray of them."""

    seat: int
    name: str
    icon: str
    x: float
    y: float
    z: float
    radius: float
    badges: tuple[Label, ...] = ()
    rings: tuple[Ring, ...] = ()
    spent: bool = False
    active: bool = False
    facing: float | None = None  # degrees clockwise from east, where it matters
    arcs: bool = False  # a line through its centre parts its front from its rear
    stretch: float = 0.0  # an oval is this much longer at each end than it is wide
    figures: tuple[Point, ...] = ()  # the models on a tray, with x towards its front
    gauge: Gauge | None = None
    squad: str | None = None  # options, cards and cues then name the squad, and not its models


class Squad(_Item, frozen=True):
    """Models that act as one. `x` and `y` are their middle."""

    seat: int
    name: str
    x: float
    y: float
    badges: tuple[Label, ...] = ()
    spent: bool = False
    auras: tuple[Ring, ...] = ()  # each reaches this far from the edge of every model's base


class Feature(_Item, frozen=True):
    """A piece of terrain."""

    name: str
    parts: tuple[Part, ...]
    traits: tuple[Label, ...] = ()
    floors: tuple[Floor, ...] = ()  # from the ground up
    gauge: Gauge | None = None


class Zone(_Item, frozen=True):
    kind: Literal["area", "edge", "ground", "objective"]
    outline: Outline
    label: Label
    seat: int | None = None


class Marker(_Item, frozen=True):
    label: Label
    x: float
    y: float
    z: float
    radius: float
    letter: str = ""  # drawn in place of its icon


class Card(_Item, frozen=True):
    """A profile and its condition. `piece` is the id that its model has, or would have, on the table."""

    name: str
    icon: str
    subtitle: str
    stats: tuple[Stat, ...]
    rules: tuple[Label, ...] = ()
    status: tuple[Label, ...] = ()
    piece: str | None = None
    seat: int | None = None
    gone: bool = False
    lines: tuple[Line, ...] = ()


class Track(_Item, frozen=True):
    """A count, such as the round or a score. With an icon it is drawn as `limit` pips. 0 is no limit."""

    label: Label
    value: int
    limit: int
    seat: int | None = None
    details: tuple[Label, ...] = ()  # how it comes about


class Notice(_Item, frozen=True):
    """A warning over the table, the phase, a tutorial's advice, or one of the scenario's terms.

    A goal is what a side is playing for, and a reminder is a manual rule that it could use now.
    """

    label: Label
    kind: Literal["warning", "phase", "advice", "briefing", "goal", "reminder"] = "warning"
    seat: int | None = None


class Bout(_Item, frozen=True):
    """A fight between two pieces. The events while it is in the scene are shown together, blow by blow."""

    label: Label
    pieces: tuple[str, str]


Item = Piece | Squad | Feature | Zone | Marker | Card | Track | Notice | Bout
K = TypeVar("K", bound=Item)


class Change(Struct, frozen=True, omit_defaults=True):
    """Items that are new or different, and the ids of those that have gone."""

    put: tuple[Item, ...] = ()
    drop: tuple[str, ...] = ()


class Scene(Struct, frozen=True):
    """Items are in order of id, so that equal tables give equal scenes."""

    size: Point
    items: tuple[Item, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "items", tuple(sorted(self.items, key=lambda item: item.id)))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self._all(Piece)

    @property
    def terrain(self) -> tuple[Feature, ...]:
        return self._all(Feature)

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self._all(Zone)

    @property
    def markers(self) -> tuple[Marker, ...]:
        return self._all(Marker)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._all(Card)

    @property
    def tracks(self) -> tuple[Track, ...]:
        return self._all(Track)

    def change_to(self, later: "Scene") -> Change:
        before = {item.id: item for item in self.items}
        put = tuple(item for item in later.items if before.pop(item.id, None) != item)
        return Change(put, tuple(before))

    def after(self, change: Change) -> "Scene":
        items = {item.id: item for item in (*self.items, *change.put) if item.id not in change.drop}
        return Scene(self.size, tuple(items.values()))

    def _all(self, kind: type[K]) -> tuple[K, ...]:
        return tuple(item for item in self.items if isinstance(item, kind))
