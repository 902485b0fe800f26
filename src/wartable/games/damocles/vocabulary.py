"""The queries and facts that special rules attach to, and their names in a declaration."""

from typing import Final

from wartable.engine.abilities import Query
from wartable.engine.declarations import Term, Vocabulary

# Facts about an attack.
MELEE: Final = "melee"
SHOOTING: Final = "shooting"
CHARGING: Final = "charging"  # the attacker is
REAR: Final = "rear"
DISTANT: Final = "distant"  # from beyond 1″
MEDIUM_RANGE: Final = "medium-range"
LONG_RANGE: Final = "long-range"
INTO_MELEE: Final = "into-melee"
INDIRECT: Final = "indirect"
BACKWARDS: Final = "backwards"
OPPORTUNITY: Final = "opportunity"
MAX_RANGE: Final = "max-range"
LOADED: Final = "loaded"
AGAINST_LARGE: Final = "against-large"

# Facts about a unit.
STABLE: Final = "stable"
FRESH: Final = "fresh"
MOVED: Final = "moved"
STILL: Final = "still"
ENGAGED: Final = "engaged"
ENCIRCLED: Final = "encircled"
EXALTED: Final = "exalted"
IN_LINE: Final = "in-line"  # with two other lines within 1″
SQUARE: Final = "square"
TRIANGLE: Final = "triangle"
ON_THE_CHARGE: Final = "on-the-charge"  # it is charging something

# Facts about a Bravery roll.
ROUT: Final = "rout"
CONTROL: Final = "control"


class AttackBonus(Query, frozen=True):
    pass


class Defence(Query, frozen=True):
    pass


class Dodge(Query, frozen=True):
    pass


class Toughness(Query, frozen=True):
    pass


class Attacks(Query, frozen=True):
    pass


class Range(Query, frozen=True):
    pass


class Move(Query, frozen=True):
    pass


class Bravery(Query, frozen=True):
    pass


class Save(Query, frozen=True):
    pass


class Piercing(Query, frozen=True):
    pass


class Ward(Query, frozen=True):
    pass


class Multiplier(Query, frozen=True):
    pass


class PerfectMultiplier(Query, frozen=True):
    pass


class WoundDie(Query, frozen=True):
    pass


class ExtraWounds(Query, frozen=True):
    pass


class Terror(Query, frozen=True):
    pass


class ExtraCriticals(Query, frozen=True):
    pass


class ExtraShots(Query, frozen=True):
    pass


class Recovery(Query, frozen=True):
    pass


class Blast(Query, frozen=True):
    pass


class Armour(Query, frozen=True):
    pass


class Thrown(Query, frozen=True):
    pass


class RerollFailures(Query, frozen=True):
    pass


class RerollSuccesses(Query, frozen=True):
    pass


WORDS: Final = Vocabulary(
    values={
        "attack": Term("Its attack rolls", AttackBonus),
        "defence": Term("Its defence", Defence),
        "dodge": Term("Its Dodge", Dodge),
        "toughness": Term("Its Toughness", Toughness),
        "attacks": Term("Attacks for each model", Attacks),
        "range": Term("Its weapons' range", Range),
        "move": Term("Its Movement", Move),
        "bravery": Term("Its Bravery", Bravery),
        "save": Term("Its Sv", Save),
        "piercing": Term("Sv taken from its target", Piercing),
        "ward": Term("A last save, on this score or more", Ward),
        "multiplier": Term("Wounds for each success, multiplied by", Multiplier),
        "perfect-multiplier": Term("Wounds for a 6 and a 6, multiplied by", PerfectMultiplier),
        "wound-die": Term("Wounds for each success, on a die with this many sides", WoundDie),
        "extra-wounds": Term("Wounds added to each success", ExtraWounds),
        "terror": Term("Bravery taken from its target's rout rolls", Terror),
        "extra-criticals": Term("More critical damage rolls for its target", ExtraCriticals),
        "extra-shots": Term("More activations in the Shooting phase", ExtraShots),
        "recovery": Term("Wounds that it recovers when it uses this skill", Recovery),
        "blast": Term("Inches that its wreck endangers", Blast),
        "armour": Term("A 6 and a 6 is no sure success against it", Armour),
        "thrown": Term("Its advance adds to its range", Thrown),
    },
    rerolls={
        "failed": Term("Re-rolls its failed attack rolls", RerollFailures),
        "successful": Term("Attackers re-roll their successes", RerollSuccesses),
    },
    conditions={
        MELEE: "in melee",
        SHOOTING: "for shots",
        CHARGING: "when the attacker is charging",
        REAR: "for attacks from the rear",
        DISTANT: "beyond 1″",
        MEDIUM_RANGE: "beyond 6″",
        OPPORTUNITY: "for opportunity attacks",
        AGAINST_LARGE: "when the target's models have 12 W or more",
        STABLE: "while it is Stable",
        FRESH: "while it is Fresh",
        MOVED: "if it has moved this round",
        STILL: "if it has not moved this round",
        ENGAGED: "while it is engaged",
        ENCIRCLED: "while it is encircled",
        EXALTED: "while it is Exalted",
        ROUT: "for rout rolls",
        CONTROL: "for control rolls",
    },
    durations={
        "always": "always",
        "round": "used in the Tactical phase, for that round",
        "battle": "used in the Tactical phase, for the rest of the battle",
    },
)
