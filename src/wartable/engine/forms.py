"""Forms, which let one client edit any game's armies, house rules and table rulings.

A draft is plain JSON. The client sends it back after each edit, and draws the form that it gets.
"""

from typing import Any

from msgspec import Struct

from wartable.engine.scene import Card, Label
from wartable.table import Point

Draft = dict[str, Any]


class _Field(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    key: str  # where its value goes in the draft
    label: str
    rule: str | None = None
    problems: tuple[str, ...] = ()


class Text(_Field, frozen=True, kw_only=True):
    value: str
    max_length: int


class Number(_Field, frozen=True, kw_only=True):
    value: int
    low: int
    high: int


class Toggle(_Field, frozen=True, kw_only=True):
    value: bool
    exclusive: bool = False  # turning it on turns it off in the other rows of its list


class Pick(Struct, frozen=True):
    value: str
    label: str


class Select(_Field, frozen=True, kw_only=True):
    value: str
    picks: tuple[Pick, ...]


class Spot(_Field, frozen=True, kw_only=True):
    """A place, chosen on the table."""

    value: Point | None


Simple = Text | Number | Toggle | Select | Spot


class Row(Struct, frozen=True):
    card: Card
    fields: tuple[Simple, ...]


class Addition(Struct, frozen=True):
    """A row that can be added to a list. `barred` says why it would break a limit."""

    card: Card
    draft: Draft
    barred: str = ""


class Rows(_Field, frozen=True, kw_only=True):
    rows: tuple[Row, ...]
    additions: tuple[Addition, ...]


class Total(Struct, frozen=True):
    label: Label
    value: int
    limit: int


class Form(Struct, frozen=True):
    """`draft` is the one that was sent, tidied and with its defaults filled in."""

    draft: Draft
    fields: tuple[Simple | Rows, ...]
    totals: tuple[Total, ...] = ()
    problems: tuple[Label, ...] = ()
