"""House numbers: ours, with a user's file laid over them."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from wartable.engine.files import Document
from wartable.engine.names import fold
from wartable.engine.schema import convert, overlaid, packaged, refuse_skipped_keys
from wartable.games.damocles.content import PACKAGE
from wartable.games.damocles.sites import Kind

Dice = Annotated[int, Meta(ge=0, le=10)]
Small = Annotated[int, Meta(ge=-10, le=10)]
Count = Annotated[int, Meta(ge=0, le=200)]
SaveRolls = Annotated[tuple[Annotated[int, Meta(ge=2, le=6)], ...], Meta(max_length=6)]
Tray = Annotated[float, Meta(ge=1, le=8)]
Width = Annotated[float, Meta(ge=3, le=12)]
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
    home_field_advantage: Dice
    instill_fear: Dice
    symbolic_victory: Dice
    priority_target: Dice
    bringer_of_hope: Dice
    strategic_position: Dice


class Ground(Struct, frozen=True, rename="kebab", omit_defaults=True):
    """One kind of terrain."""

    cost: Annotated[int, Meta(ge=1, le=20)]
    upper_cost: Dice = 0
    high_ground: Dice = 0
    height: Count = 0
    shots: Small = 0
    melee: Small = 0
    toughness: Count = 0
    wounds: Count = 0
    shield: Dice = 0


class House(Struct, frozen=True):
    """data/house.toml says what each is."""

    munitions: bool
    beginners_terrain: bool
    secondary_objectives: Annotated[int, Meta(ge=0, le=5)]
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
    terrain_widths: tuple[Width, Width, Width, Width]
    capacity: tuple[tuple[Annotated[int, Meta(ge=0, le=250)], Annotated[int, Meta(ge=1, le=400)]], ...]
    destruction: tuple[Dice, Dice, Dice, Dice, Dice, Dice]
    terrain: dict[Kind, Ground]
    modifiers: Modifiers
    glorious: Glorious
    victory_points: VictoryPoints
    game: str = ""

    def __post_init__(self) -> None:
        # A squad that reforms, or a Cover that is replaced, must fit where it stood.
        for key in ("trays", "battlefields", "terrain_widths"):
            if list(sizes := getattr(self, key)) != sorted(sizes):
                raise ValueError(f"{key} must go from the smallest to the largest")


def read_house(document: Document | None) -> House:
    if document:
        refuse_skipped_keys(document, House)
    merged = _merged(DEFAULTS, document.data if document else {})
    return convert(merged, House, document.source if document else "The house rules")


def _merged(defaults: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    tables = {fold(key): key for key, value in defaults.items() if isinstance(value, dict)}
    deeper = {}
    for key, value in changes.items():
        table = tables.get(fold(str(key))) if isinstance(value, dict) else None
        deeper[table or key] = _merged(defaults[table], value) if table else value
    return overlaid(defaults, deeper)


def look_up(table: tuple[tuple[int, int], ...], value: float) -> int:
    """What goes with the highest threshold that `value` reaches, or 0."""
    return max((row for row in table if row[0] <= value), default=(0, 0))[1]
