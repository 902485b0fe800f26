"""Abilities attach to typed queries and moments, so that the core rules never name one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, TypeVar

from msgspec import Struct

from wartable.engine.events import Modifier
from wartable.engine.flow import Flow

# A model's abilities: each rule id with its X, which is 1 where the rule has none.
Held = Mapping[str, int]


class Query(Struct, frozen=True):
    """A number that abilities may change. It holds rules and named facts, never positions.

    An aura that reaches the subject is a fact, named by the aura's rule.
    """

    own: Held
    opposing: Held = {}
    facts: frozenset[str] = frozenset()


class Moment(Struct, frozen=True):
    """Something that has happened to a model, which its abilities may act on."""


class Aura(Struct, frozen=True):
    """Whom an ability reaches. Allies include its bearer, and several bearers count as one."""

    side: Literal["allies", "enemies"]
    within: float


class Modifies(Struct, frozen=True):
    """`rule` changes `query` by X times `by`, if all the facts in `when` hold.

    It acts `on` its bearer's own queries, on those made against its bearer, or on an aura's.
    """

    rule: str
    query: type[Query]
    by: int
    when: tuple[str, ...] = ()
    on: Literal["own", "opposing"] | Aura = "own"


class Triggers(Struct, frozen=True):
    rule: str
    moment: type[Moment]
    run: Callable[[Any, Any], Flow[None]]


Ability = Modifies | Triggers
M = TypeVar("M", bound=Moment)
P = TypeVar("P")


def trigger(rule: str, moment: type[M]) -> Callable[[Callable[[P, M], Flow[None]]], Triggers]:
    """Declares a procedure that runs when `moment` happens to a model with `rule`."""
    return lambda run: Triggers(rule, moment, run)


class Abilities:
    """A game's abilities, indexed by what they attach to. They apply in the order declared."""

    def __init__(self, declared: Iterable[Ability]) -> None:
        self._declared = tuple(declared)
        self.rules = tuple(dict.fromkeys(ability.rule for ability in self._declared))
        self._modifying: dict[type[Query], list[Modifies]] = defaultdict(list)
        self._rules_by_query: dict[type[Query], set[str]] = defaultdict(set)
        self._triggered: dict[type[Moment], list[Triggers]] = defaultdict(list)
        self._queries_by_rule: dict[str, set[type[Query]]] = defaultdict(set)
        self._rules_by_fact: dict[str, set[str]] = defaultdict(set)
        for ability in self._declared:
            if isinstance(ability, Modifies):
                for fact in ability.when:
                    self._rules_by_fact[fact].add(ability.rule)
                self._queries_by_rule[ability.rule].add(ability.query)
                self._modifying[ability.query].append(ability)
                self._rules_by_query[ability.query].add(ability.rule)
            else:
                self._triggered[ability.moment].append(ability)

    def may_modify(self, query: type[Query], held: Held) -> bool:
        """Whether any of these rules could. If not, the query need not be built."""
        return not self._rules_by_query[query].isdisjoint(held)

    def queries_of(self, *held: Held) -> set[type[Query]]:
        """Every query that `may_modify` allows for any of these, for a caller that has many to make."""
        return {query for rules in held for rule in rules for query in self._queries_by_rule.get(rule, ())}

    def reads(self, fact: str, held: Held) -> bool:
        """Whether any of these rules depends on a fact. If not, the fact need not be found out."""
        return not self._rules_by_fact[fact].isdisjoint(held)

    def modifiers(self, query: Query) -> list[Modifier]:
        found = []
        for ability in self._modifying[type(query)]:
            if isinstance(ability.on, Aura):
                x = int(ability.rule in query.facts)
            else:
                x = (query.own if ability.on == "own" else query.opposing).get(ability.rule, 0)
            if x and query.facts.issuperset(ability.when):
                found.append(Modifier(ability.rule, ability.by * x))
        return found

    def value(self, base: float, query: Query) -> float:
        return base + sum(modifier.value for modifier in self.modifiers(query))

    def auras(self, query: type[Query]) -> Iterator[tuple[str, Aura]]:
        return ((a.rule, a.on) for a in self._modifying[query] if isinstance(a.on, Aura))

    def announce(self, play: object, moment: Moment, held: Held) -> Flow[None]:
        for ability in self._triggered[type(moment)]:
            if ability.rule in held:
                yield from ability.run(play, moment)
