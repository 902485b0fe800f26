"""Our own data, which fills the package's gaps and mends its broken records."""

from functools import cache

from msgspec import Struct

from wartable.engine.schema import packaged
from wartable.games.wh40k.catalogue.source import Record
from wartable.games.wh40k.catalogue.types import Budget, Offer, Swap
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.keywords import Keywords, fits
from wartable.games.wh40k.profiles import MM_TO_THE_INCH, Shape


class Facts(Struct, frozen=True, forbid_unknown_fields=True):
    core: tuple[str, ...] = ()  # core abilities that the package lacks
    abilities: tuple[str, ...] = ()  # the names of others that it lacks
    drop: tuple[str, ...] = ()  # abilities that belong to another faction's unit of the same name
    damaged: int = 0
    damaged_oc: int = 0  # what it then loses
    never_warlord: bool = False
    second_leader: bool = False
    two_leaders: bool = False
    capacity: int = 0
    carries: tuple[str, ...] = ()
    bars: tuple[str, ...] = ()
    bulky: dict[str, int] = {}


class Brought(Struct, frozen=True):
    name: str
    range: int
    attacks: str
    skill: int
    strength: int
    ap: int
    damage: str
    abilities: tuple[str, ...] = ()


class Mend(Struct, frozen=True, forbid_unknown_fields=True):
    """To a weapon profile. What is None stays as it is."""

    range: int | None = None
    attacks: str | None = None
    skill: int | None = None
    strength: int | None = None
    ap: int | None = None
    abilities: tuple[str, ...] | None = None


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """All of a datasheet's wargear options, in place of the package's."""

    swaps: tuple[Swap, ...]
    budgets: tuple[Budget, ...] = ()


class Corrections(Struct, frozen=True, forbid_unknown_fields=True):
    silent: frozenset[str]
    all_characters: frozenset[str]
    profiles: dict[str, dict[str, str]]
    tags: dict[str, tuple[str, ...]]
    bearers: dict[str, tuple[str, ...]]
    weapons: dict[str, Brought]
    wounds: dict[str, int]
    standards: dict[str, dict[str, list[list[str]]]]
    renamed: dict[str, dict[str, str]]
    swaps: dict[str, tuple[Swap, ...]]
    warlords: dict[str, frozenset[str]]
    companions: dict[str, str]
    capacities: dict[str, int]
    joins: dict[str, tuple[str, ...]]
    options: dict[str, dict[str, Options]]
    summons: dict[str, dict[str, int]]
    offers: dict[str, tuple[Offer, ...]]


class _Height(Struct, frozen=True):
    fits: str
    inches: float = 0
    widths: float = 0


class _Hull(Struct, frozen=True):
    size: tuple[float, float, float]
    ids: tuple[str, ...]


class _Shapes(Struct, frozen=True):
    heights: tuple[_Height, ...]
    usual_widths: float
    hulls: tuple[_Hull, ...]
    bases: dict[str, tuple[float, float]]


@cache
def corrections() -> Corrections:
    return packaged(PACKAGE, "corrections.toml", Corrections)


@cache
def facts() -> dict[str, dict[str, Facts]]:
    return packaged(PACKAGE, "datasheets.toml", dict[str, dict[str, Facts]])


@cache
def mends() -> dict[str, dict[str, dict[str, Mend]]]:
    return packaged(PACKAGE, "weapons.toml", dict[str, dict[str, dict[str, Mend]]])


@cache
def _shapes() -> _Shapes:
    return packaged(PACKAGE, "shapes.toml", _Shapes)


def shape_of(id: str, base: Record, keywords: Keywords) -> Shape:
    shapes = _shapes()
    if "diameter" in base or "width" in base:
        sides = sorted(base.get(side) or base["diameter"] for side in ("width", "length"))
    elif id in shapes.bases or base.get("size") == "small":
        sides = list(shapes.bases.get(id) or shapes.bases["small-flying-base"])
    else:
        return Shape(*next(hull.size for hull in shapes.hulls if any(word in id for word in hull.ids)), True)
    width, length = (round(side / MM_TO_THE_INCH, 3) for side in sides)
    rule = next(
        (row for row in shapes.heights if fits(keywords, row.fits)), _Height("", 0, shapes.usual_widths)
    )
    return Shape(width, length, round(rule.inches or rule.widths * width, 2))
