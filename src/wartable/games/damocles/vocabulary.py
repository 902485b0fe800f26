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
HIGH_GROUND: Final = "high-ground"  # the attacker has it
SAME_COVER: Final = "same-cover"
NARROW_PASS: Final = "narrow-pass"
# The kind of terrain that shelters the target is a fact too, such as "light-cover".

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
DISORGANIZED: Final = "disorganized"
IN_COVER: Final = "in-cover"
HIDING: Final = "hiding"
ENTRENCHED: Final = "entrenched"
AT_HOME: Final = "at-home"  # in terrain of an element that it has an affinity with
LED: Final = "led"
SERGEANT_NEAR: Final = "sergeant-near"  # it is led by a Sergeant
NIGHT: Final = "night"
SURPRISED: Final = "surprised"
CONFUSED: Final = "confused"
FAR_FROM_WARLORD: Final = "far-from-warlord"
WARLORD_ENGAGED: Final = "warlord-engaged"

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


class GroupAttacks(Query, frozen=True):
    pass


class Affinity(Query, frozen=True):
    pass


class Infiltration(Query, frozen=True):
    pass


class Undying(Query, frozen=True):
    pass


class Summoning(Query, frozen=True):
    pass


class Redeployment(Query, frozen=True):
    pass


class RerollFailures(Query, frozen=True):
    pass


class RerollSuccesses(Query, frozen=True):
    pass


FALLEN: Final = ("fallen", "fallen-character")
_FRIENDLY: Final = ("self", "squad", "friend")
_TACTICAL: Final = ("round", "battle", "temporary")  # the durations of skills that are used in that phase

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
        "recovery": Term(
            "Wounds that the skill's target recovers", Recovery, durations=_TACTICAL, targets=_FRIENDLY
        ),
        "blast": Term("Inches that its wreck endangers", Blast),
        "armour": Term("A 6 and a 6 is no sure success against it", Armour, counted=False),
        "thrown": Term("Its advance adds to its range", Thrown, counted=False),
        "group-attacks": Term("Attacks for each group", GroupAttacks),
        "affinity": Term("It has an affinity with the terrain", Affinity, counted=False),
        "infiltration": Term("It may arrive from reserve anywhere", Infiltration, counted=False),
        "undying": Term("Once, it returns as it is destroyed, on this score or more", Undying),
        "summoning": Term(
            "The skill summons the unit that its entry names",
            Summoning,
            counted=False,
            reaches=True,
            durations=_TACTICAL,
            targets=("self",),
        ),
        "redeployment": Term(
            "The skill redeploys its target",
            Redeployment,
            counted=False,
            durations=_TACTICAL,
            targets=(*_FRIENDLY, *FALLEN),
        ),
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
        IN_COVER: "while it is in a Cover",
        HIGH_GROUND: "when the attacker has the high ground",
        NIGHT: "at night",
        "water": "in Water terrain",
        "wood": "in Wood terrain",
        "stone": "in Stone terrain",
        "urban": "in Urban terrain",
    },
    durations={
        "always": "always",
        "round": "used in the Tactical phase, for that round",
        "battle": "used in the Tactical phase, for the rest of the battle",
        "temporary": "used in the Tactical phase, until it uses another skill or loses its target",
        "anticipatory": "used before deployment, for the whole battle",
    },
    targets={
        "self": "on itself",
        "squad": "on its squad",
        "friend": "on a friendly squad within {within}″",
        "enemy": "on an enemy within {within}″",
        "fallen": "on a friendly squad that has been lost",
        "fallen-character": "on a friendly Character that has been lost",
    },
    rare_targets=FALLEN,
)
