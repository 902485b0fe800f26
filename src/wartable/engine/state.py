"""What every game's state and set-up hold."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, structs

from wartable.engine.rules import Rule
from wartable.table import Point

Seat = Annotated[int, Meta(ge=0, le=1)]


class Outcome(Struct, frozen=True):
    winner: Seat | None
    rule: str
    text: str


class Effect(Struct, frozen=True):
    """Something that lasts: `rule` made it, and it is on `target` until the game announces `until`.

    A modifier or re-roll names a kind of roll, and a granted ability names its rule.
    """

    rule: str
    target: str
    kind: Literal["modifier", "reroll", "ability"]
    name: str
    value: int
    until: str


class Ruling(Struct, frozen=True, omit_defaults=True):
    """The players overrule the referee. The game's `RulingKind` says which fields count."""

    kind: str
    target: str = ""
    name: str = ""
    value: int = 0
    until: str = ""
    at: Point | None = None
    ground: str = ""  # the manual rule that it applies, which may have a cost


class BaseState(Struct, kw_only=True):
    """A field holds an immutable value, or a list of Structs whose own fields are immutable."""

    outcome: Outcome | None = None
    effects: tuple[Effect, ...] = ()
    waiting: tuple[Ruling, ...] = ()  # table rulings that apply when the step ends

    def is_secret(self) -> bool:
        """Whether the questions of the step that starts here are answered in secret (see secrecy.py)."""
        return False

    def copy(self) -> Self:
        twin = structs.replace(self)
        for field in self.__struct_fields__:
            if type(items := getattr(self, field)) is list:
                setattr(twin, field, [item.__copy__() for item in items])
        return twin


class BaseSetup(Struct, frozen=True, kw_only=True):
    """Everything settled before the first step, resolved so that a record needs no other file."""

    scenario: str
    sides: tuple[str, str]
    own_rules: tuple[Rule, ...] = ()  # those that the players declared, as entries for the rules index
