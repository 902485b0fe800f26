"""A suggested cost, from the book's formula and our own scores for attack and defence."""

from collections.abc import Mapping
from functools import cached_property
from math import sqrt
from statistics import fmean
from typing import Final

from wartable.engine.declarations import Declared, compiled
from wartable.games.damocles.attacks import attack
from wartable.games.damocles.fighters import Book, Fighter
from wartable.games.damocles.house import read_house
from wartable.games.damocles.profiles import Profile, Weapon
from wartable.games.damocles.vocabulary import FALLEN, MELEE, SHOOTING, WORDS, Infiltration, Undying

SCALE: Final = 8  # puts the tutorial's squads near their 100 points
SKILL: Final = 10  # points
SECOND_LIFE: Final = 40  # points for each unit that a skill brings back
USUAL_USES: Final = 3  # of a skill that has no limit
INFILTRATION: Final = 1.1
IGNORED: Final = (
    "It ignores range, Rk, Bravery, second values, charges, keywords, a squad's skills on itself, "
    "rules applied by hand, and most rules that have a condition."
)

_TARGETS: Final = tuple(
    Fighter(Profile("Target", "infantry", 6, dodge, toughness, 1, 8), {}, 1)
    for dodge, toughness in ((5, 5), (4, 7), (7, 4))
)
_BLOWS: Final = tuple(Weapon("Blow", 1, *edges) for edges in ((0, 0), (-1, -2), (-2, -1)))


def worth(attack_score: float, defence_score: float) -> float:
    return sqrt(attack_score * defence_score)


class Valuer:
    def __init__(self, rules: Mapping[str, Declared]) -> None:
        self._rules = rules

    @cached_property
    def _book(self) -> Book:
        # House rules play no part, so that an army costs the same in the builder and in every battle.
        return Book(read_house(None), compiled(self._rules, WORDS))

    def cost(self, profile: Profile, summons: Profile | None = None) -> int:
        speed = sqrt(max(profile.move, 3) / 6)
        speed *= INFILTRATION if self._book.modifiers(Infiltration, _unhurt(profile)) else 1
        body = SCALE * speed * worth(self.attack(profile), self.defence(profile))
        return max(1, round(body + self.skills(profile, summons)))

    def skills(self, profile: Profile, summons: Profile | None = None) -> float:
        """A unit uses one skill in a round, so each after its first costs half. New troops cost extra."""
        held = (self._rules[id] for id in profile.rules)
        skills = [rule for rule in held if rule.is_skill and not rule.is_manual]
        priced = [rule for rule in skills if profile.is_character or rule.target != "self"]
        early = sum(rule.duration == "anticipatory" for rule in priced)
        tactical = len(priced) - early
        total = SKILL * (early + (tactical + 1) / 2 * bool(tactical))
        for rule in skills:
            if rule.modifies == "summoning" and summons:
                total += (rule.uses or USUAL_USES) * self.cost(summons) / 2
            elif rule.target in FALLEN:
                total += (rule.uses or USUAL_USES) * SECOND_LIFE
        return total

    def attack(self, profile: Profile) -> float:
        """Mean wounds in a round: melee or shooting in full, whichever is better, and half of the other."""
        unit = _unhurt(profile)
        main, secondary, ranged = [0.0], [0.0], [0.0]
        for weapon in profile.weapons:
            facts = frozenset([SHOOTING if weapon.range else MELEE])
            wounds = fmean(
                attack(self._book, unit, weapon, target, facts).mean_wounds() for target in _TARGETS
            )
            (ranged if weapon.range else secondary if weapon.secondary else main).append(wounds)
        lesser, better = sorted((max(main) + sum(secondary), max(ranged)))
        return better + lesser / 2

    def defence(self, profile: Profile) -> float:
        """The attack dice that it takes to remove it."""
        unit, facts = _unhurt(profile), frozenset([MELEE])
        each = fmean(attack(self._book, _TARGETS[0], blow, unit, facts).mean_wounds() for blow in _BLOWS)
        returns = sum(min(max(7 - rule.value, 0), 6) / 6 for rule in self._book.modifiers(Undying, unit))
        return unit.wounds * (1 + returns / 2) / each


def _unhurt(profile: Profile) -> Fighter:
    return Fighter(profile, profile.rules, profile.wounds * profile.models)
