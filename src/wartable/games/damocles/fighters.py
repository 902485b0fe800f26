"""A unit without its position, which is all that the dice need to know."""

from collections.abc import Hashable
from typing import Final

from msgspec import Struct

from wartable.engine.abilities import Abilities, Held, Query
from wartable.engine.events import Modifier
from wartable.engine.lazy import cached_property
from wartable.engine.state import Effect
from wartable.games.damocles.house import House
from wartable.games.damocles.profiles import Profile, Weapon
from wartable.games.damocles.vocabulary import DISORGANIZED, ENCIRCLED, STABLE, WORDS, ExtraCriticals

Facts = frozenset[str]

CONDITIONS: Final = ("Stable", "Shaken", "Destabilized", "Destroyed")
DESTABILIZED: Final = 2

_NAMES: Final = {term.query: name for name, term in (*WORDS.values.items(), *WORDS.rerolls.items())}


def quarters_lost(wounds: int, most: int) -> int:
    return min(3, 4 * (most - wounds) // most)


def condition_at(wounds: int, most: int) -> int:
    """An index into `CONDITIONS`."""
    return 3 if wounds == 1 and most > 1 else quarters_lost(wounds, most)


class Fighter(Struct, frozen=True, dict=True):
    profile: Profile
    rules: Held
    wounds: int
    groups: int = 1
    facts: Facts = frozenset()
    effects: tuple[Effect, ...] = ()

    @property
    def most_wounds(self) -> int:
        return self.profile.wounds * self.profile.models * self.groups

    @cached_property
    def condition(self) -> int:
        """As it counts now: one step worse while encircled."""
        return min(3, condition_at(self.wounds, self.most_wounds) + (ENCIRCLED in self.facts))

    @cached_property
    def key(self) -> Hashable:
        """Equal for fighters of one profile that attack and defend alike."""
        return self.condition, self.groups, self.facts, self.effects, *self.rules.items()


class Book(Struct, frozen=True):
    """The numbers and special rules that one battle is played with."""

    house: House
    abilities: Abilities

    def may_modify(self, query: type[Query], unit: Fighter) -> bool:
        """Whether anything could change a value of its own. If not, its facts need not be found."""
        return bool(unit.effects) or query is ExtraCriticals or self.abilities.may_modify(query, unit.rules)

    def modifiers(
        self,
        query: type[Query],
        unit: Fighter,
        facts: Facts = frozenset(),
        weapon: Weapon | None = None,
    ) -> list[Modifier]:
        """What special rules and lasting effects do to one of a unit's values."""
        held = {**unit.rules, **weapon.rules} if weapon and weapon.rules else unit.rules
        if query is ExtraCriticals and unit.profile.is_character:
            held = {"dragon-slayer": 1, **held}  # the book gives it to every Character
        if not (held or unit.effects):
            return []
        found = []
        if self.abilities.may_modify(query, held):
            stable = not unit.condition and DISORGANIZED not in unit.facts
            facts = facts | unit.facts | {STABLE} if stable else facts | unit.facts
            found = self.abilities.modifiers(query(held, {}, facts))
        if unit.effects:
            found += (Modifier(e.rule, e.value) for e in unit.effects if e.name == _NAMES[query])
        return found

    def value(
        self, query: type[Query], unit: Fighter, facts: Facts = frozenset(), weapon: Weapon | None = None
    ) -> int:
        found = self.modifiers(query, unit, facts, weapon)
        return sum(modifier.value for modifier in found) if found else 0
