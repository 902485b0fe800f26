"""Modifiers (02.02), and the named facts that attacks depend on."""

from collections.abc import Iterable
from math import prod
from typing import Final, Literal

from msgspec import Struct

from wartable.games.wh40k.profiles import Ability

Characteristic = Literal[
    "attacks",
    "skill",
    "strength",
    "ap",
    "damage",
    "critical-hit-ap",  # of an attack that scores a critical hit
    "critical-hit-damage",
    "critical-ap",  # of an attack that scores a critical wound
    "critical-damage",
    "range",
    "move",
    "toughness",
    "save",
    "leadership",
    "control",
]
RollKind = Literal[
    "attacks",
    "hit",
    "wound",
    "save-roll",
    "damage",
    "advance",
    "charge",
    "battle-shock",
    "leadership-roll",
    "hazard",
    "escape",
]
# The best of several counts: each is a roll needed, such as the 5 of Feel No Pain 5+.
Threshold = Literal[
    "critical-hit",
    "critical-if-hit",  # unlike the last, it makes no miss a hit
    "critical-wound",
    "invulnerable",
    "feel-no-pain",
    "mortal-feel-no-pain",
    "psychic-feel-no-pain",
]
What = (
    Characteristic
    | RollKind
    | Threshold
    | Literal["cover", "ability", "detection", "contagion", "discount", "pile-in", "consolidate"]
)

# What each of these changes, once an attack has scored such a result.
ON_CRITICAL_HIT: Final[dict[What, What]] = {"critical-hit-ap": "ap", "critical-hit-damage": "damage"}
ON_CRITICAL_WOUND: Final[dict[What, What]] = {"critical-ap": "ap", "critical-damage": "damage"}

# From least to most. For damage and a number of attacks, a failure is a roll below the average.
Reroll = Literal["none", "one", "ones", "failed", "non-critical"]
REROLLS: Final[tuple[Reroll, ...]] = ("none", "one", "ones", "failed", "non-critical")

COVER: Final = "cover"
HALF_RANGE: Final = "half-range"
STATIONARY: Final = "stationary"  # as HEAVY needs
CHARGED: Final = "charged"
PLUNGING: Final = "plunging-fire"
SNAP: Final = "snap-shooting"
OUT_OF_PHASE: Final = "out-of-phase"  # it is not the shooter's own Shooting phase
INDIRECT: Final = "indirect-shooting"
SPOTTED: Final = "spotted"  # the indirect shooter stayed still, and a friend sees the target
ENGAGED: Final = "engaged"  # the shooter or the target is an engaged MONSTER or VEHICLE
BOTH_ENGAGED: Final = "both-engaged"  # each of them is, so both penalties apply
POINT_BLANK: Final = "point-blank"  # the shooter is engaged with the target
DAMAGED: Final = "damaged"
SPLIT: Final = "split"  # the weapon's attacks go to several units


class Change(Struct, frozen=True, gc=False):
    """What a rule does to a number. Adding is always an improvement, so +1 AP turns -1 into -2."""

    rule: str
    what: What
    value: int = 0
    how: Literal["add", "set", "multiply", "divide", "reroll", "ignore"] = "add"
    reroll: Reroll = "none"
    ability: Ability | None = None
    least: int = 0  # a penalty to OC that stops at this
    allocated: bool = False  # it waits until the attack is allocated, which a devastating wound never is


class Situation(Struct, frozen=True):
    facts: frozenset[str] = frozenset()
    changes: tuple[Change, ...] = ()


def on(what: What, changes: Iterable[Change]) -> list[Change]:
    """Those that change the number. A rule that ignores modifiers drops only the bad ones (02.02.02)."""
    found = [change for change in changes if change.what == what and change.how != "reroll"]
    if found and any(change.how == "ignore" for change in found):
        return [c for c in found if c.how not in ("ignore", "divide") and (c.how != "add" or c.value > 0)]
    return found


def modified(value: int, changes: Iterable[Change], least: int = 1) -> int:
    """Set, multiply, add, divide, subtract, and then round up."""
    changes = list(changes)
    if not changes:
        return value
    for change in changes:
        if change.how == "set" and not (value := change.value):
            return 0
    total = value * prod(c.value for c in changes if c.how == "multiply")
    total += sum(c.value for c in changes if c.how == "add" and c.value > 0)
    share = -(-total // prod(c.value for c in changes if c.how == "divide"))
    return max(least, share + sum(c.value for c in changes if c.how == "add" and c.value < 0))


def net(changes: Iterable[Change]) -> int:
    return sum(change.value for change in changes if change.how == "add")


def best(what: Threshold, needs: int, changes: Iterable[Change]) -> int:
    return min((needs, *(change.value for change in changes if change.what == what)))


def reroll_of(what: RollKind, changes: Iterable[Change]) -> Change | None:
    """A die is re-rolled once at most, so only the widest permission counts."""
    found = (change for change in changes if change.what == what and change.how == "reroll")
    return max(found, key=lambda change: REROLLS.index(change.reroll), default=None)
