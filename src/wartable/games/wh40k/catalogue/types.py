"""What an army can be chosen from."""

from typing import Literal

from msgspec import Struct

from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.profiles import BattleSize, Capacity, Manual, Miniature, Weapon

# The names of one model's wargear, sorted. What it has twice is there twice.
Loadout = tuple[str, ...]


class Swap(Struct, frozen=True):
    """A wargear option: give up `replaces`, and take one of `choices`."""

    replaces: Loadout
    choices: tuple[Loadout, ...]
    kinds: frozenset[str]  # the names of the models that may
    per_model: int = 1
    every: int = 0  # `times` for this many models in the unit
    most: int = 0  # in the unit; 0 is no limit
    times: int = 1
    largest: int = 0  # it is only for a unit of up to so many models
    keeps: str = ""  # an item of which the model must end with one for each time that it takes this

    def allowance(self, models: int) -> int:
        if models > (self.largest or models):
            return 0
        allowed = models // self.every * self.times if self.every else models * self.per_model
        return min(allowed, self.most or allowed)


class Budget(Struct, frozen=True):
    """A limit that several items share: `count` in the unit, or for `every` so many models."""

    items: tuple[str, ...]
    count: int
    every: int = 0

    def allowance(self, models: int) -> int:
        return models * self.count // self.every if self.every else self.count


class Kind(Struct, frozen=True):
    """A line of a unit's composition, such as its champion."""

    name: str
    bare: Miniature
    standards: tuple[Loadout, ...]  # the first model's, the second's… and the last for all the rest
    variants: frozenset[Loadout]  # others that the data lists whole
    weapons: dict[str, Weapon]  # by the name of the wargear that is or brings each


class Price(Struct, frozen=True):
    points: int
    models: tuple[int, int]
    copies: tuple[int, int]  # it is for the army's nth unit of the datasheet, with n in this range
    host: str = ""  # only in an army of this faction


class Gain(Struct, frozen=True):
    """A keyword that a unit has only in some detachment, or in some faction's army."""

    keyword: str
    detachment: str = ""
    faction: str = ""


class Datasheet(Struct, frozen=True, eq=False):
    id: str
    faction: str
    name: str
    keywords: Keywords  # with its faction keywords
    faction_keywords: Keywords
    kinds: tuple[Kind, ...]
    sizes: tuple[tuple[tuple[int, int], ...], ...]  # each gives the least and most of each kind
    wargear: tuple[str, ...]
    swaps: tuple[Swap, ...]
    budgets: tuple[Budget, ...]
    prices: tuple[Price, ...]
    wargear_costs: dict[str, int]
    role: Literal["", "leader", "support"]
    joins: frozenset[str]  # the ids of its bodyguards
    joins_keywords: tuple[str, ...]
    abilities: tuple[Manual, ...]  # one of kind "wargear" goes with the item of its name
    gains: tuple[Gain, ...]
    barred_from: Keywords
    capacity: Capacity | None
    warlord: Literal["may", "must", "never"]
    second_leader: bool  # it may join a unit that already has a Leader
    two_leaders: bool
    aliases: tuple[str, ...]


class Enhancement(Struct, frozen=True):
    name: str
    detachment: str
    points: int
    upgrade: bool
    bearers: tuple[tuple[str, ...], ...]  # a unit needs all the keywords of any one
    barred: tuple[str, ...]
    joins: frozenset[str]  # more bodyguards for its bearer
    rule: Manual


class Offer(Struct, frozen=True):
    """A keyword that a detachment lets up to `most` units with any of `to` take."""

    keyword: str
    to: tuple[str, ...]
    most: int
    barred: tuple[str, ...] = ()


class Places(Struct, frozen=True, forbid_unknown_fields=True):
    """Room in a Boarding Patrol for `most` units that fit any of `units` and none of `barred`."""

    name: str
    units: tuple[str, ...]
    most: int = 1
    copies: int = 1  # of each datasheet
    sizes: tuple[int, ...] = ()  # the numbers of models that each may have, if not any
    barred: tuple[str, ...] = ()
    no_more_than: str = ""  # the name of other places, which must hold at least as many units


class Detachment(Struct, frozen=True, eq=False):
    id: str
    name: str
    points: int
    dispositions: tuple[str, ...]
    tags: frozenset[str]
    needs: tuple[str, ...]  # faction keywords
    enhancements: tuple[Enhancement, ...]
    rules: tuple[Manual, ...]  # with its stratagems
    offers: tuple[Offer, ...]
    minimums: tuple[tuple[str, int], ...]
    places: tuple[Places, ...] = ()  # only one for Boarding Actions has any


class Alliance(Struct, frozen=True, eq=False):
    """Units of another faction that an army may include."""

    name: str
    datasheets: tuple[Datasheet, ...]
    detachments: frozenset[str]  # the army needs one of these, if there are any
    points: dict[BattleSize, int]
    counts: dict[BattleSize, dict[str, int]]  # the most units with each keyword
    enhancements: bool
    warlords: frozenset[str]  # the ids of those of which one must be the Warlord
    battleline_ratio: tuple[str, ...]  # for each keyword, no more other units than BATTLELINE ones


class Faction(Struct, frozen=True, eq=False):
    id: str
    name: str
    keywords: Keywords
    datasheets: tuple[Datasheet, ...]
    detachments: tuple[Detachment, ...]
    alliances: tuple[Alliance, ...]
    rules: tuple[Manual, ...]

    @property
    def with_allies(self) -> tuple[Datasheet, ...]:
        allies = (sheet for alliance in self.alliances for sheet in alliance.datasheets)
        return tuple(dict.fromkeys((*self.datasheets, *allies)))
