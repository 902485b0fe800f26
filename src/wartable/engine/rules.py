"""The rules index, which decisions, refusals, modifiers and events cite by id."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Literal

from msgspec import Struct

from wartable.engine.names import fold
from wartable.engine.schema import packaged


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    chapter: str
    summary: str
    basis: Literal["book", "derived", "house"]
    status: Literal["enforced", "manual"] = "enforced"
    ruling: str = ""  # what we decided where the book is silent
    aliases: tuple[str, ...] = ()  # retired ids, which old records cite


class _RulesFile(Struct):
    rules: tuple[Rule, ...]


class RulesIndex:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = tuple(rules)
        self._by_id = {id: rule for rule in self._rules for id in (rule.id, *rule.aliases)}

    @classmethod
    def of(cls, package: str) -> "RulesIndex":
        """From a game's data/rules.toml, or from a file for each chapter in data/rules/."""
        folder = files(package) / "data" / "rules"
        names = (
            sorted(f"rules/{file.name}" for file in folder.iterdir()) if folder.is_dir() else ["rules.toml"]
        )
        return cls(rule for name in names for rule in packaged(package, name, _RulesFile).rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    def __getitem__(self, id: str) -> Rule:
        return self._by_id[id]

    def search(self, words: str) -> list[Rule]:
        """The rules that hold every word, with those named by the words first."""
        wanted = [fold(word) for word in words.split()]

        def holds(*texts: str) -> bool:
            return all(any(word in fold(text) for text in texts) for word in wanted)

        found = (rule for rule in self if holds(rule.id, rule.name, rule.chapter, rule.summary, rule.ruling))
        return sorted(found, key=lambda rule: not holds(rule.id, rule.name))
