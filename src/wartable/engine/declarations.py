"""Special rules as data, so that players can declare their own in any game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from wartable.engine.abilities import Abilities, Modifies, Query
from wartable.engine.errors import InputError
from wartable.engine.names import find, fold, quote
from wartable.engine.rules import Rule


class Declared(Struct, frozen=True, omit_defaults=True):
    """A special rule. It does one of `modifies`, `rerolls` and `grants`, or none if it is applied by hand.

    With a duration other than "always" it is a skill: it works only after its bearer uses it.
    """

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    text: Annotated[str, Meta(max_length=1000)] = ""
    modifies: str = ""
    by: Annotated[int, Meta(ge=-20, le=20)] = 1  # times the X that a bearer has
    rerolls: str = ""
    grants: str = ""
    when: Annotated[tuple[str, ...], Meta(max_length=8)] = ()
    duration: str = "always"
    uses: Annotated[int, Meta(ge=0, le=20)] = 0  # in a battle; 0 is no limit
    skill_roll: Annotated[int, Meta(ge=0, le=11)] = 0  # 0 needs no roll
    target: str = "self"  # whom a skill acts on
    within: Annotated[int, Meta(ge=1, le=120)] = 12  # inches, for a target that is chosen
    id: str = ""

    @property
    def is_manual(self) -> bool:
        return not (self.modifies or self.rerolls or self.grants)

    @property
    def is_skill(self) -> bool:
        return self.duration != "always"


class Term(Struct, frozen=True):
    """Something that a declaration can change."""

    label: str
    query: type[Query]
    counted: bool = True  # `by` matters to it
    reaches: bool = False  # `within` matters to it, whatever its target
    # The only ones that it works with, if it does not work with all.
    durations: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()


class Vocabulary(Struct, frozen=True):
    """The words that one game's declarations may use. All but terms map to their labels."""

    values: Mapping[str, Term]
    rerolls: Mapping[str, Term]
    conditions: Mapping[str, str]
    durations: Mapping[str, str]
    # A label may use {within}.
    targets: Mapping[str, str] = field(default_factory=lambda: {"self": "on itself"})
    rare_targets: tuple[str, ...] = ()  # these suit only a term that lists them


def in_use(rule: str) -> str:
    """The fact that holds while a skill lasts."""
    return f"using:{rule}"


def checked(declared: Declared, words: Vocabulary, grantable: Mapping[str, Declared]) -> Declared:
    """A player's declaration, with its id and its words as the game spells them. Raises `InputError`."""

    def spelt(word: str, among: Iterable[str], what: str) -> str:
        return word and find(word, {known: known for known in among}, what)

    if sum(map(bool, (declared.modifies, declared.rerolls, declared.grants))) > 1:
        raise InputError("A rule does one thing: give only one of modifies, rerolls and grants.")
    target = spelt(declared.target or "self", words.targets, "target")
    if target != "self" and fold(declared.duration) in ("", "always"):
        raise InputError("Only a skill has a target: give the rule a duration.")
    if not fold(declared.name):
        raise InputError("A rule's name needs a letter or a digit.")
    by_name = {rule.name: id for id, rule in grantable.items() if not rule.is_skill}
    return structs.replace(
        declared,
        id=f"own:{fold(declared.name)}",
        modifies=spelt(declared.modifies, words.values, "value to modify"),
        rerolls=spelt(declared.rerolls, words.rerolls, "re-roll"),
        grants=declared.grants and find(declared.grants, by_name, "rule to grant"),
        when=tuple(spelt(word, words.conditions, "condition") for word in declared.when if word),
        duration=spelt(declared.duration or "always", words.durations, "duration"),
        target=target,
    )


def misfits(rule: Declared, words: Vocabulary) -> Iterator[tuple[str, str]]:
    """The keys of a checked rule whose words are sound, but would do nothing with its effect."""
    term = words.values.get(rule.modifies)
    durations = (term and term.durations) or tuple(words.durations)
    targets = (term and term.targets) or tuple(t for t in words.targets if t not in words.rare_targets)
    for key, allowed in (("duration", durations), ("target", targets)):
        if (word := getattr(rule, key)) not in allowed:
            yield key, f"This effect cannot have the {key} {quote(word)}. Choose from: {', '.join(allowed)}."


def compiled(rules: Mapping[str, Declared], words: Vocabulary) -> Abilities:
    def abilities(rule: Declared) -> Iterator[Modifies]:
        when = (*rule.when, *[in_use(rule.id)] * rule.is_skill)
        if rule.grants:
            granted = abilities(structs.replace(rules[rule.grants], grants=""))
            yield from (structs.replace(a, rule=rule.id, when=(*a.when, *when)) for a in granted)
        elif not rule.is_manual:
            term = words.values[rule.modifies] if rule.modifies else words.rerolls[rule.rerolls]
            yield Modifies(rule.id, term.query, rule.by if rule.modifies else 1, when)

    return Abilities(ability for rule in rules.values() for ability in abilities(rule))


def index_entry(rule: Declared, words: Vocabulary, rules: Mapping[str, Declared]) -> Rule:
    """Says what the referee does with a player's rule, beside the player's own text."""
    if rule.is_manual:
        return Rule(
            rule.id, rule.name, "Your own rules", rule.text or "No text was given.", "house", "manual"
        )
    if rule.modifies:
        term = words.values[rule.modifies]
        does = term.label + f": {rule.by:+}" * term.counted + f", within {rule.within}″" * term.reaches
    else:
        does = words.rerolls[rule.rerolls].label if rule.rerolls else f"Grants {rules[rule.grants].name}"
    parts = [does, *(words.conditions[fact] for fact in rule.when)]
    if rule.is_skill:
        parts += [
            words.targets[rule.target].format(within=rule.within),
            words.durations[rule.duration],
            *[f"on a skill roll of {rule.skill_roll}+"] * bool(rule.skill_roll),
        ]
        parts += [f"{rule.uses} a battle"] * bool(rule.uses)
    return Rule(rule.id, rule.name, "Your own rules", f"{', '.join(parts)}. {rule.text}".strip(), "house")
