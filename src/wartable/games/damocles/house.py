"""House numbers: ours, with a user's file laid over them."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from wartable.engine.files import Document
from wartable.engine.names import fold
from wartable.engine.schema import convert, overlaid, packaged
from wartable.games.damocles.content import PACKAGE

Dice = Annotated[int, Meta(ge=0, le=10)]
Small = Annotated[int, Meta(ge=-10, le=10)]
Count = Annotated[int, Meta(ge=0, le=200)]
SaveRolls = Annotated[tuple[Annotated[int, Meta(ge=2, le=6)], ...], Meta(max_length=6)]
Tray = Annotated[float, Meta(ge=1, le=8)]
Arrival = Literal["stays", "idle", "ready"]

DEFAULTS: Final = packaged(PACKAGE, "house.toml", dict[str, Any])


class Modifiers(Struct, frozen=True, rename="kebab"):
    medium_range: Small
    long_range: Small
    into_melee: Small
    indirect: Small
    rear: Small
    better_condition: Small
    titanic_strikes: Small


class Glorious(Struct, frozen=True):
    attack: Small
    defence: Small
    bravery: Small


class VictoryPoints(Struct, frozen=True, rename="kebab"):
    destruction: Dice
    they_have_fallen: Dice
    land_domination: Dice
    cut_retreat: Dice
    disorganization: Dice
    cut_the_head: Dice


class House(Struct, frozen=True):
    """data/house.toml says what each is."""

    munitions: bool
    round_limit: Annotated[int, Meta(ge=1, le=100)]
    control_dice: tuple[Dice, Dice, Dice, Dice]
    rout_dice: tuple[Dice, Dice, Dice, Dice]
    hard_control_dice: Dice
    saves: Annotated[tuple[SaveRolls, ...], Meta(min_length=9, max_length=9)]
    arrival: tuple[Arrival, Arrival, Arrival]
    bombardment: tuple[tuple[Count, Dice], ...]
    velocity: tuple[tuple[Count, Dice], ...]
    trays: tuple[Tray, Tray]
    battlefields: tuple[Count, Count]
    zone_depth: Annotated[int, Meta(ge=8, le=22)]
    elite_share: Count
    rare_share: Count
    modifiers: Modifiers
    glorious: Glorious
    victory_points: VictoryPoints
    game: str = ""


def read_house(document: Document | None) -> House:
    tables = {fold(key): value for key, value in DEFAULTS.items() if isinstance(value, dict)}
    changes = {
        key: overlaid(tables[fold(key)], value) if fold(key) in tables and isinstance(value, dict) else value
        for key, value in (document.data if document else {}).items()
    }
    return convert(overlaid(DEFAULTS, changes), House, document.source if document else "The house rules")


def look_up(table: tuple[tuple[int, int], ...], value: float) -> int:
    """What goes with the highest threshold that `value` reaches, or 0."""
    return max((row for row in table if row[0] <= value), default=(0, 0))[1]
