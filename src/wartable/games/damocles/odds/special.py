"""Which special rules the odds read, and whose they are."""

from typing import Final

from wartable.engine.declarations import Declared
from wartable.engine.state import Effect
from wartable.games.damocles.content import SPECIAL
from wartable.games.damocles.vocabulary import WORDS

MOST_X: Final = 20

_ATTACKING: Final = (
    *("attack", "attacks", "piercing", "multiplier", "perfect-multiplier", "wound-die", "extra-wounds"),
    *("group-attacks", "terror", "extra-criticals", "failed"),
)
_DEFENDING: Final = ("defence", "dodge", "toughness", "bravery", "save", "ward", "armour", "successful")


def _changes(rule: Declared) -> str:
    return _changes(SPECIAL[rule.grants]) if rule.grants else rule.modifies or rule.rerolls


ATTACKERS: Final = {id: rule for id, rule in SPECIAL.items() if _changes(rule) in _ATTACKING}
DEFENDERS: Final = {id: rule for id, rule in SPECIAL.items() if _changes(rule) in _DEFENDING}


def ruled(**changes: int) -> tuple[Effect, ...]:
    """Changes that a player typed in, by their names in a declaration. They work as table rulings do."""
    return tuple(
        Effect(
            rule="table-ruling",
            target="",
            kind="reroll" if name in WORDS.rerolls else "modifier",
            name=name,
            value=int(by),
            until="round",
        )
        for name, by in changes.items()
        if by
    )
