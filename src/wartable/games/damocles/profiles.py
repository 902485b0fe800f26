"""Profiles, weapons and armies, as the rules see them: with every option already applied."""

from collections.abc import Hashable
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

MM_TO_THE_INCH: Final = 25.4
LARGE_MODEL: Final = 12  # W

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Score = Annotated[int, Meta(ge=0, le=30)]
Edge = Annotated[int, Meta(ge=-12, le=12)]
Points = Annotated[int, Meta(ge=0, le=100_000)]
Millimetres = Annotated[int, Meta(ge=10, le=250)]
Rules = dict[str, Annotated[int, Meta(ge=1, le=20)]]  # each rule's id, with its X

Category = Literal["infantry", "rider", "vehicle", "monster", "artillery", "titan"]
Keyword = Literal[
    "skirmisher",
    "monster",
    "drone",
    "character",
    "leader",
    "faction-leader",
    "named",
    "rookie",
    "elite",
    "rare",
]


class Weapon(Struct, frozen=True, omit_defaults=True):
    """`precision` and `strength` are zero or negative, and are added to the target's G and T."""

    name: Name
    attacks: Annotated[float, Meta(gt=0, le=60)]  # for each model
    precision: Edge = 0
    strength: Edge = 0
    impact: Edge | None = None  # its S while charging
    range: Annotated[int, Meta(ge=0, le=120)] = 0  # 0 is a melee weapon
    rank: Annotated[int, Meta(ge=0, le=9)] = 3
    secondary: bool = False  # a melee weapon that strikes as well as the main one
    rules: Rules = {}

    @property
    def key(self) -> Hashable:
        """Equal for weapons whose attacks are alike."""
        return self.attacks, self.precision, self.strength, self.impact, *self.rules.items()


class Profile(Struct, frozen=True, omit_defaults=True):
    """One entity: a group of `models`, or a single model."""

    name: Name
    category: Category
    move: Score
    dodge: Score
    toughness: Score
    wounds: Annotated[int, Meta(ge=1, le=200)]  # for each model
    bravery: Score
    models: Annotated[int, Meta(ge=1, le=10)] = 1
    far_dodge: Score | None = None  # the second values, for attacks from beyond 1″
    far_toughness: Score | None = None
    control: Score | None = None  # the second B, for control rolls
    save: Score = 0
    base: tuple[Millimetres, Millimetres] = (25, 25)  # one model's width and length
    keywords: tuple[Keyword, ...] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=12)] = ()
    rules: Rules = {}
    icon: str = ""

    @property
    def is_group(self) -> bool:
        return self.models > 1

    @property
    def is_character(self) -> bool:
        return "character" in self.keywords

    @property
    def is_leader(self) -> bool:
        return "leader" in self.keywords or "faction-leader" in self.keywords

    @property
    def is_monster(self) -> bool:
        return self.category == "monster" or "monster" in self.keywords

    @property
    def is_large(self) -> bool:
        return self.wounds >= LARGE_MODEL


class Recruit(Struct, frozen=True, omit_defaults=True):
    """One unit of an army. Riders may have a profile `on_foot`, and a monstrous `mount`."""

    profile: Profile
    faction: str
    points: Points  # for the whole unit
    groups: Literal[1, 2] = 1
    general: bool = False  # of its faction
    name: str = ""
    on_foot: Profile | None = None
    mount: Profile | None = None
    summons: Profile | None = None  # what its summoning skill brings
    warband: Annotated[int, Meta(ge=0, le=20)] = 0  # from 1, in Skirmish Mode, where each unit is one model
    warlord: bool = False
    sergeant_of: Points = 0  # the cost of a model of a Sergeant's own type
    base_points: Points = 0  # a warband model's cost before options, where that differs

    @property
    def size(self) -> int:
        """What it adds to the army's size."""
        on_its_own_feet = self.profile.category in ("infantry", "rider")
        return 0 if "character" in self.profile.keywords and on_its_own_feet else self.groups


class Force(Struct, frozen=True):
    name: str
    main_faction: str
    recruits: Annotated[tuple[Recruit, ...], Meta(min_length=1, max_length=100)]
