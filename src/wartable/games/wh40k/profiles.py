"""Models, weapons and armies as the rules see them: with every option applied, and no need of the data."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from wartable.dice import Dice
from wartable.games.wh40k.keywords import Keywords

MM_TO_THE_INCH: Final = 25.4
NO_SAVE: Final = 7
MOST_EFFECTS: Final = 6

Word = Annotated[str, Meta(max_length=200)]
Turn = Literal["own", "enemy", "either"]
BattleSize = Literal["incursion", "strike-force", "onslaught", "boarding-patrol"]


class Ability(Struct, frozen=True, omit_defaults=True):
    """A weapon ability or a core ability. `rule` is its id in the rules index."""

    rule: str
    x: Dice | None = None  # the X of SUSTAINED HITS X, the Y+ of ANTI-X Y+, the inches of Scouts
    against: tuple[str, ...] = ()  # it works only on a target with any of these keywords
    lacking: bool = False  # or with none of them, as in ANTI-NON-VEHICLE


class WeaponProfile(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str  # such as "Strike", and empty for a weapon's only profile
    range: int  # 0 for melee
    attacks: Dice
    skill: int  # BS or WS; 0 where it is N/A
    strength: int
    ap: int  # zero or negative
    damage: Dice
    abilities: tuple[Ability, ...] = ()
    hunts: tuple[str, ...] = ()  # a Hunter profile can only target units with any of these keywords
    manual: tuple[str, ...] = ()  # the names of its abilities that the referee does not apply

    @property
    def is_melee(self) -> bool:
        return not self.range

    def has(self, rule: str) -> bool:
        return any(ability.rule == rule for ability in self.abilities)


class Weapon(Struct, frozen=True):
    name: str
    profiles: Annotated[tuple[WeaponProfile, ...], Meta(min_length=1)]

    def titled(self, profile: WeaponProfile) -> str:
        return f"{self.name} – {profile.name.lower()}" if profile.name else self.name


class Characteristics(Struct, frozen=True, omit_defaults=True):
    move: int  # 0 for "-"
    toughness: int
    save: int
    wounds: int
    leadership: int
    control: int  # OC
    invulnerable_ranged: int = NO_SAVE
    invulnerable_melee: int = NO_SAVE


class Shape(Struct, frozen=True):
    """A model as an upright prism, in inches. A hull stands for a model with no base."""

    width: float
    length: float
    height: float
    hull: bool = False


class Miniature(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One model as it was bought. A weapon that it has twice is listed twice."""

    name: str
    characteristics: Characteristics
    shape: Shape
    keywords: Keywords  # with its faction keywords and its datasheet's name
    weapons: tuple[Weapon, ...] = ()
    wargear: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # those of its wargear that the referee applies
    abilities: tuple[Ability, ...] = ()


class Manual(Struct, frozen=True, omit_defaults=True):
    """A rule that the data names and the referee does not apply. `text` is what the player has pasted."""

    id: str
    name: str
    kind: Literal["ability", "wargear", "enhancement", "army", "detachment", "stratagem"]
    text: str = ""
    phases: tuple[str, ...] = ()
    cost: int = 0  # CP
    turn: Turn = "either"


class Clause(Struct, frozen=True, omit_defaults=True):
    """One effect of a player's own rule. It does one of `modifies`, `rerolls` and `grants`."""

    modifies: Word = ""
    by: int = 1
    rerolls: Word = ""
    grants: Word = ""
    when: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()
    bearer: bool = False  # it is for the model that has the rule, and not for its whole unit


class Wording(Struct, frozen=True, omit_defaults=True):
    """A player's own rule. The last four are for a stratagem."""

    name: Word
    effects: Annotated[tuple[Clause, ...], Meta(max_length=MOST_EFFECTS)] = ()
    held_by: Word = ""  # for a rule that the data lacks: "army", "stratagem" or a datasheet
    timing: Word = ""
    cost: int | None = None
    duration: Word = ""
    target: Word = ""  # the keywords that it needs


class OwnRule(Struct, frozen=True):
    """A `wording` that has been checked, and is spelt as the vocabulary has it."""

    id: str
    wording: Wording
    text: str = ""

    @property
    def name(self) -> str:
        return self.wording.name


class Capacity(Struct, frozen=True, omit_defaults=True):
    """What a TRANSPORT can carry: models that fit any of `needs` and none of `bars`."""

    models: int
    needs: tuple[str, ...] = ()
    bars: tuple[str, ...] = ()
    bulky: tuple[tuple[str, int], ...] = ()  # keywords whose models each take more than one place


class Recruit(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One unit bought. A Leader or Support unit is one of its own, `attached_to` its bodyguard's index."""

    faction: str
    datasheet: str  # its id among that faction's
    name: str
    points: int
    models: Annotated[tuple[Miniature, ...], Meta(min_length=1, max_length=60)]
    attached_to: int | None = None
    warlord: bool = False
    enhancement: str = ""
    rules: tuple[str, ...] = ()  # the ids of its abilities and enhancement that the referee applies
    manual: tuple[Manual, ...] = ()
    declared: tuple[OwnRule, ...] = ()  # those of its rules, and its models', that the player has declared
    capacity: Capacity | None = None
    icon: str = ""
    summoned: bool = False  # not in the army until a rule adds a unit of it


class Army(Struct, frozen=True, omit_defaults=True):
    name: str
    faction: str  # its id in the data
    size: BattleSize
    recruits: Annotated[tuple[Recruit, ...], Meta(min_length=1, max_length=100)]
    detachments: tuple[str, ...] = ()
    dispositions: tuple[str, ...] = ()  # the ids of those that it may pick
    disposition: str = ""  # the one that its list names
    rules: tuple[str, ...] = ()  # army rules, detachment rules and stratagems
    manual: tuple[Manual, ...] = ()
    declared: tuple[OwnRule, ...] = ()  # those of `rules` that the player has declared
    data_version: str = ""

    @property
    def all_declared(self) -> tuple[OwnRule, ...]:
        return (*self.declared, *(rule for recruit in self.recruits for rule in recruit.declared))
