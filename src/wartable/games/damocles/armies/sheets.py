"""An army file as it is written.

Only keys and types are fixed here. Values are judged later, so that the builder can hold a mistaken one.
"""

from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from wartable.engine.declaring import MOST_RULES, Wording
from wartable.engine.forms import Draft

NAME_LENGTH: Final = 60
SUMMARY_LENGTH: Final = 300
MOST_UNITS: Final = 100
MOST_PROFILES: Final = 60
MOST_WEAPONS: Final = 12
MOST_OPTIONS: Final = 12
WARBAND_KEYS: Final = ("warband", "warlord", "sergeant")  # of a unit

Words = Annotated[tuple[str, ...], Meta(max_length=100)]


class WeaponSheet(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    range: int = 0
    attacks: float | None = None
    precision: int = 0
    strength: int = 0
    impact: int = 0
    rank: int = 3
    secondary: bool = False
    rules: Words = ()


Weapons = Annotated[tuple[WeaponSheet, ...], Meta(max_length=MOST_WEAPONS)]


class Statline(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    move: int | None = None
    dodge: int | None = None
    toughness: int | None = None
    wounds: int | None = None
    bravery: int | None = None
    far_dodge: int = 0
    far_toughness: int = 0
    control: int = 0
    save: int = 0
    base: int = 25
    base_length: int = 0
    icon: str = ""
    keywords: Words = ()
    rules: Words = ()
    weapons: Weapons = ()


class OptionSheet(Struct, frozen=True, omit_defaults=True):
    """Its stats are added to the entity's."""

    name: str = ""
    kind: str = ""
    points: int | None = None
    replaces: bool = False
    move: int = 0
    dodge: int = 0
    toughness: int = 0
    wounds: int = 0
    bravery: int = 0
    save: int = 0
    rules: Words = ()
    weapons: Weapons = ()
    rider: Statline | None = None
    mount: Statline | None = None


class ProfileSheet(Statline, frozen=True, omit_defaults=True):
    faction: str = ""
    category: str = ""
    models: int = 1
    points: int | None = None
    limit: int = 0
    options: Annotated[tuple[OptionSheet, ...], Meta(max_length=MOST_OPTIONS)] = ()
    on_foot: Statline | None = None
    mount: Statline | None = None
    summons: str = ""  # another profile's name


class UnitSheet(Struct, frozen=True, omit_defaults=True):
    profile: str = ""
    name: str = ""
    groups: int = 1
    count: int = 1
    options: Words = ()
    general: bool = False
    warband: int = 1
    warlord: bool = False
    sergeant: bool = False


class ArmySheet(Struct, frozen=True, omit_defaults=True):
    game: str = ""
    name: str = ""
    summary: str = ""
    mode: str = ""
    points_limit: int = 0
    points: int | None = None
    unfinished: bool = False  # the builder saved it with mistakes in it
    units: Annotated[tuple[UnitSheet, ...], Meta(max_length=MOST_UNITS)] = ()
    profiles: Annotated[tuple[ProfileSheet, ...], Meta(max_length=MOST_PROFILES)] = ()
    rules: Annotated[tuple[Wording, ...], Meta(max_length=MOST_RULES)] = ()


def as_draft(sheet: Struct) -> Draft:
    return msgspec.json.decode(msgspec.json.encode(sheet), type=Draft)
