"""Forms, which let one client edit any game's armies, house rules, odds and table rulings.

A draft is plain JSON. The client sends it back after each edit, and draws the form that it gets.
"""

from typing import Any, Literal

from msgspec import Struct

from wartable.engine.events import Working
from wartable.engine.rules import Rule
from wartable.engine.scene import Card, Label
from wartable.table import Point

Draft = dict[str, Any]
FormKind = Literal["army", "house", "odds"]


class _Field(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    key: str  # where its value goes in the draft
    label: str
    rule: str | None = None
    problems: tuple[str, ...] = ()


class Text(_Field, frozen=True, kw_only=True):
    value: str
    max_length: int
    multiline: bool = False


class Number(_Field, frozen=True, kw_only=True):
    value: int | float
    low: int
    high: int
    step: float = 1
    note: str = ""


class Toggle(_Field, frozen=True, kw_only=True):
    value: bool
    exclusive: bool = False  # turning it on turns it off in the other rows of its list


class Pick(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    heading: str = ""  # picks with the same one are listed together
    rule: str | None = None


class Select(_Field, frozen=True, kw_only=True):
    value: str
    picks: tuple[Pick, ...]


class Several(_Field, frozen=True, kw_only=True):
    """Any number of picks."""

    value: tuple[str, ...]
    picks: tuple[Pick, ...]


class Spot(_Field, frozen=True, kw_only=True):
    """A place, chosen on the table."""

    value: Point | None


Simple = Text | Number | Toggle | Select | Several | Spot


class Group(_Field, frozen=True, kw_only=True):
    """Fields under a heading. Their values go in a table at `key`, or in the outer one if that is empty."""

    fields: tuple["Field", ...]
    folded: bool = False


class Row(Struct, frozen=True, omit_defaults=True):
    """An item of a list. It is shown as its card if it has one, and otherwise under its title."""

    card: Card | None
    fields: tuple["Field", ...]
    title: str = ""


class Addition(Struct, frozen=True, omit_defaults=True):
    """A row to add, shown as a card or else by its title. `barred` says what limit it would break."""

    card: Card | None
    draft: Draft
    barred: str = ""
    title: str = ""
    heading: str = ""  # additions with the same one are listed together


class Rows(_Field, frozen=True, kw_only=True):
    rows: tuple[Row, ...]
    additions: tuple[Addition, ...]


Field = Simple | Group | Rows


class Total(Struct, frozen=True):
    label: Label
    value: int
    limit: int | None


class Bar(Struct, frozen=True):
    label: str
    chance: float


class Chart(Struct, frozen=True):
    title: str
    bars: tuple[Bar, ...]
    notes: tuple[Label, ...] = ()
    working: tuple[Working, ...] = ()


class Cell(Struct, frozen=True, omit_defaults=True):
    value: float
    text: str
    heat: float | None = None  # from 0 to 1, in a heat map


class Grid(Struct, frozen=True, omit_defaults=True):
    """A table of results. `corner` heads the rows' names."""

    title: str
    corner: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Cell, ...]], ...]
    notes: tuple[Label, ...] = ()


class Form(Struct, frozen=True):
    """`draft` is the one that was sent, tidied and with its defaults filled in."""

    draft: Draft
    fields: tuple[Field, ...]
    totals: tuple[Total, ...] = ()
    problems: tuple[Label, ...] = ()
    charts: tuple[Chart, ...] = ()
    own_rules: tuple[Rule, ...] = ()  # declared in the draft, and cited by its cards
    grids: tuple[Grid, ...] = ()
    notes: tuple[Label, ...] = ()  # worth knowing, and no fault
    lenient: bool = False  # an army may be played in spite of its problems
