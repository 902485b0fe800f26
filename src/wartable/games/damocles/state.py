"""A battle of Damocles Wars, as plain data."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from wartable.engine.declarations import Declared
from wartable.engine.events import Modifier
from wartable.engine.state import BaseSetup, BaseState, Seat
from wartable.games.damocles.house import House
from wartable.games.damocles.profiles import Force
from wartable.games.damocles.sites import Site
from wartable.games.damocles.terms import Objective, Terms
from wartable.table import Body, Point

NEVER: Final = -9  # as a round

Tally = Annotated[int, Meta(ge=0, le=100_000)]
Pair = tuple[int, int]
Formation = Literal["", "line", "column", "square", "triangle"]
Form = Literal["profile", "on_foot", "mount", "summons"]  # which of its recruit's profiles a unit has
Where = Literal["waiting", "reserve", "marching", "table", "destroyed", "fled", "retreated", "merged"]
Phase = Literal[
    "landmarks",
    "terrain",
    "anticipation",
    "objectives",
    "muster",
    "deployment",
    "initiative",
    "reinforcement",
    "tactical",
    "bombardment",
    "movement",
    "shooting",
    "melee",
    "consolidation",
    "objective",
    "retreat",
]

SETUP_PHASES: Final = ("landmarks", "terrain", "anticipation", "objectives", "muster", "deployment")
LOST: Final = ("destroyed", "fled", "retreated")


class Setup(BaseSetup, frozen=True, kw_only=True):
    terms: Terms
    size: Literal[1, 2, 3]
    house: House
    forces: tuple[Force, Force]
    declared: tuple[Declared, ...] = ()


class Harm(Struct, frozen=True):
    """What one enemy has done to a unit this round."""

    by: str
    wounds: int
    melee: bool
    terror: tuple[Modifier, ...] = ()
    criticals: tuple[Modifier, ...] = ()


class Boon(Struct, frozen=True):
    """A skill at work on a unit, for better or worse."""

    rule: str
    x: int
    source: str


class Unit(Struct, gc=False, omit_defaults=True):
    """`body` is its own base. In a Position that is at the centre, and a Character's is at its squad's."""

    id: str
    seat: Seat
    name: str
    recruit: Tally
    form: Form
    groups: Annotated[int, Meta(ge=1, le=2)]
    points: float
    wounds: Tally
    body: Body
    where: Where = "waiting"
    site: str | None = None
    floor: Tally = 0
    room: Tally = 0
    squad: str | None = None  # the one that this Character has joined
    formation: Formation = ""
    # A large model's W, and the thresholds that it has rolled for.
    large: tuple[tuple[Tally, Tally], ...] = ()
    beyond_healing: Tally = 0  # models that critical damage has killed
    routs: Tally = 0  # the steps of condition that have caused a rout roll
    shots: tuple[str, ...] = ()  # a weapon's name for each use of it
    loaded: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()  # a rule's id for each use of it
    boons: tuple[Boon, ...] = ()
    exalted: tuple[int, ...] = ()  # in these rounds
    always_exalted: bool = False
    despairing: bool = False
    entrenched: bool = False
    hidden: bool = False  # in its squad
    immobilised: bool = False
    dismounted: Pair | None = None  # its W before and after, while it can remount
    falls: Tally = 0  # the times that it has been removed
    edges: tuple[int, ...] = ()  # the table edges that it left by
    stumbled: tuple[str, int] | None = None  # the Position that it failed to enter or leave, and when
    # Rounds.
    due: int = 2  # from reserve
    last_active: int = NEVER
    entered: int = NEVER
    leads_from: int = NEVER
    rallied: int = NEVER
    # This round. `refresh` clears these.
    activations: Tally = 0  # in this phase
    activated: bool = False
    idle: bool = False  # it may only react
    busy: bool = False  # it may not even do that
    start: Point = (0.0, 0.0)
    moved: bool = False
    moved_last_round: bool = False
    charged: tuple[str, ...] = ()
    cannot_charge: bool = False  # it began the round engaged, or swapped
    began_engaged: bool = False
    was_engaged: bool = False
    slowed: tuple[Modifier, ...] = ()
    unsettled: bool = False  # it needs a Hard control roll to move
    crossed: tuple[str, ...] = ()  # the Areas that its centre has been over
    imperilled: bool = False  # it has rolled for dangerous ground
    fresh: bool = True
    exhausted: bool = False
    fought: bool = False
    harm: tuple[Harm, ...] = ()
    fallen_foes: tuple[Point, ...] = ()

    @property
    def at(self) -> Point:
        return (self.body.x, self.body.y)

    def refresh(self, engaged: bool) -> None:
        self.moved_last_round, self.start, self.fresh = self.moved, self.at, True
        self.began_engaged = self.was_engaged = self.cannot_charge = engaged
        self.activated = self.idle = self.busy = self.moved = False
        self.unsettled = self.exhausted = self.fought = self.imperilled = False
        self.charged = self.slowed = self.crossed = self.harm = self.fallen_foes = ()

    def __str__(self) -> str:
        return self.name


class Goal(Struct, frozen=True):
    """A secondary objective that one side can score, and what it has named for it."""

    seat: Seat
    objective: Objective
    times: int
    target: str = ""
    chosen: bool = False  # by the player, and not by the scenario


class Treasure(Struct, frozen=True):
    carrier: str | None
    at: Point  # where it lies, if nobody carries it


class Sequel(Struct, frozen=True):
    """Something that a removal sets off, once the attacks made at the same moment are over."""

    kind: Literal["headless", "glorious"]
    unit: str


class State(BaseState, kw_only=True):
    phase: Phase
    units: Annotated[list[Unit], Meta(max_length=600)]
    sites: Annotated[tuple[Site, ...], Meta(max_length=200)] = ()
    round: Annotated[int, Meta(ge=-1, le=101)] = -1
    first: Seat = 0
    turn: Seat | None = None  # None until the phase has opened
    held: tuple[bool, bool] = (False, False)
    sole: Seat | None = None  # the side that activates all its units first, and draws no reaction
    next_id: Tally = 1
    purchase: Tally = 0  # which of the scenario's is under way
    scenery: Pair = (0, 0)  # points left
    batch: Pair = (1, 1)  # the size of the batch being deployed, and how much of it is left
    night_until: int = NEVER
    goals: tuple[Goal, ...] = ()
    treasure: Treasure | None = None
    streak: Pair = (0, 0)  # rounds in a row as the sole occupier of the objective
    sequels: tuple[Sequel, ...] = ()
    duel: tuple[str, str] | None = None  # the two Characters, while one is being fought
    glorious: tuple[bool, bool] = (False, False)
    banners: Pair = (0, 0)
    routed: Pair = (0, 0)  # enemy units
    warbands: tuple[tuple[Seat, int, int], ...] = ()  # each step of condition that a warband has rolled for
    ruled_vp: Pair = (0, 0)
    vp: Pair = (0, 0)  # at the last count
    steadied: Pair = (0, 0)  # the hardest panic roll passed


def with_seat(pair: Pair, seat: int, value: int) -> Pair:
    return (pair[0], value) if seat else (value, pair[1])
