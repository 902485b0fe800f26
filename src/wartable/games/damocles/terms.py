"""The terms of a battle: a scenario, as its file gives it.

The first army is the defender, where there is one. A file measures y in inches from the first army's edge,
and x as a share of the frontage, so that it serves every battlefield size.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from wartable.games.damocles.sites import Kind, Role, Rooms

DEFENDER: Final = 0
ATTACKER: Final = 1
DEPTH: Final = 48
MOST_TIMES: Final = 10  # that an objective can be multiplied by

Share = Annotated[float, Meta(ge=0, le=1)]
Inches = Annotated[float, Meta(ge=0, le=DEPTH)]
Round = Annotated[int, Meta(ge=1, le=100)]
PerCent = Annotated[int, Meta(ge=1, le=100)]

Method = Literal["random", "no-mans-land", "disputed-land", "defensive", "offensive"]
Deployment = Literal["alternating", "attack-defense", "defender-first"]
Night = Literal["never", "always", "rolled"]
Objective = Literal[
    "destruction",
    "they-have-fallen",
    "land-domination",
    "cut-retreat",
    "home-field-advantage",
    "disorganization",
    "cut-the-head",
    "instill-fear",
    "symbolic-victory",
    "priority-target",
    "bringer-of-hope",
    "strategic-position",
]
HookName = Literal[
    "", "vengeance", "profanation", "treasure-hunt", "fortification", "assassination", "convoy", "ambush"
]


class Area(Struct, frozen=True, omit_defaults=True):
    y: tuple[Inches, Inches]
    x: tuple[Share, Share] = (0.0, 1.0)
    width: Inches = 0  # if given, only this many inches at the right-hand end


Areas = Annotated[tuple[Area, ...], Meta(max_length=4)]


class Purchase(Struct, frozen=True, omit_defaults=True):
    """Scenery points for each player who buys, times the battlefield's size if `scaled`."""

    method: Method
    points: Annotated[int, Meta(ge=1, le=30)] = 1
    scaled: bool = True
    rolled: bool = False  # that many dice are rolled, once, for both players


class Landmark(Struct, frozen=True, omit_defaults=True):
    """Terrain that the scenario places. With no `x` there is one for each 24″ of frontage."""

    kind: Kind
    y: Inches = DEPTH / 2
    x: Share | None = None
    rooms: Rooms = 1
    tall: bool = False  # it has a floor for each step of battlefield size
    role: Role = ""
    or_kind: Kind | None = None  # the sides take turns to choose between the two


class Reinforcement(Struct, frozen=True):
    round: Round
    deployed: tuple[PerCent, PerCent]  # the most of each army's points that starts the battle


class Terms(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    summary: Annotated[str, Meta(max_length=400)] = ""
    armies: tuple[str, str] | None = None
    first_zone: Areas = ()  # by default, a band along its own edge
    second_zone: Areas = ()
    landmarks: Annotated[tuple[Landmark, ...], Meta(max_length=8)] = ()
    river: tuple[Inches, Inches] | None = None
    terrain: Annotated[tuple[Purchase, ...], Meta(max_length=4)] = ()
    deployment: Deployment = "alternating"
    reinforcement: Reinforcement | None = None
    objectives: dict[Objective, Annotated[int, Meta(ge=0, le=MOST_TIMES)]] = {}  # what each is multiplied by
    stand_firm: bool = False
    surprise: bool = False
    night: Night = "never"
    confusion: bool = False  # every control roll has one die more
    desperation: bool = False
    panic_from: Round = 7
    skirmish: bool = False  # it is for warbands only
    hook: HookName = ""
    game: str = ""

    @property
    def has_defender(self) -> bool:
        sided = any(purchase.method in ("defensive", "offensive") for purchase in self.terrain)
        sided = sided or self.hook in ("profanation", "assassination", "convoy", "ambush")
        return (
            sided or self.deployment != "alternating" or self.stand_firm or self.surprise or self.desperation
        )
