"""The data files that the rules read."""

from functools import cache
from typing import Final

from wartable.engine.names import fold
from wartable.engine.rules import Rule, RulesIndex
from wartable.engine.state import BaseSetup

GAME_ID: Final = "wh40k"
PACKAGE: Final = "wartable.games.wh40k"

RULES: Final = RulesIndex.of(PACKAGE)

# A faction's rules are those in the chapters whose names start like this.
FACTION_CHAPTERS: Final = {
    "death-guard": "Death Guard",
    "chaos-daemons": "Plague Legions",
    "chaos-knights": "Chaos Knights",
}
SHARED_CHAPTER: Final = "Boarding Actions: enhancements"  # any faction may bring these


def entry(setup: BaseSetup, id: str) -> Rule:
    """From the index, or from the rules that a match's players have declared."""
    return RULES[id] if id in RULES else next(rule for rule in setup.own_rules if rule.id == id)


@cache
def _by_name(faction: str) -> dict[str, str]:
    chapters = (FACTION_CHAPTERS.get(faction, SHARED_CHAPTER), SHARED_CHAPTER)
    own = (rule for rule in RULES if rule.chapter.startswith(chapters))
    return {_key(rule.name): rule.id for rule in own if rule.status == "enforced"}


def _key(name: str) -> str:
    return fold(name.casefold().removeprefix("the "))


def enforced(faction: str, name: str) -> str | None:
    """The id of a faction's rule, if the referee applies it. The data knows rules only by name."""
    return _by_name(faction).get(_key(name))
