"""Table rulings: the players overrule the referee."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Generic, TypeVar

import msgspec
from msgspec import Struct

from wartable.engine.errors import IllegalAnswer, InputError, Refusal
from wartable.engine.files import check_limits
from wartable.engine.forms import Draft, Form, Number, Pick, Select, Simple, Spot
from wartable.engine.names import quote, unknown
from wartable.engine.play import AnyPlay
from wartable.engine.scene import Label
from wartable.engine.schema import convert, explain
from wartable.engine.state import Ruling

# Every game's rules index has this entry.
TABLE_RULING: Final = "table-ruling"

P = TypeVar("P", bound=AnyPlay)


class Grounds(Struct, Generic[P], frozen=True):
    """The manual rules that a ruling may apply, by id, and how one is paid for."""

    labels: Callable[[P], Mapping[str, str]]
    why_not: Callable[[P, Ruling], str | None]
    pay: Callable[[P, Ruling], None]


class RulingKind(Struct, Generic[P], frozen=True, kw_only=True):
    """One kind of ruling. `targets`, `names` and `untils` map each allowed value to its label.

    One that `waits` applies when the step ends, so that no procedure loses its footing.
    """

    id: str
    label: str
    text: str  # may use {target}, {name}, {value}, its plural {s}, and {until}
    targets: Callable[[P], Mapping[str, str]]
    apply: Callable[[P, Ruling], None]
    waits: bool = False
    names: Mapping[str, str] = {}
    untils: Mapping[str, str] = {}
    values: tuple[int, int, int] | None = None  # lowest, default, highest
    why_not_at: Callable[[P, Ruling], str | None] | None = None  # set if it needs a place
    grounds: Grounds[P] | None = None

    def describe(self, play: P, ruling: Ruling) -> str:
        return self.text.format(
            target=self.targets(play).get(ruling.target, "a model"),
            name=self.names.get(ruling.name),
            value=ruling.value,
            s="s" * (ruling.value != 1),
            until=self.untils.get(ruling.until),
        )

    def why_not(self, play: P, ruling: Ruling) -> str | None:
        if not (targets := self.targets(play)):
            return "There is nothing that this ruling could apply to now."
        for what, value, allowed in (
            ("target", ruling.target, targets),
            ("choice", ruling.name, self.names),
            ("duration", ruling.until, self.untils),
        ):
            if allowed and value not in allowed:
                return unknown(value, allowed, what)
        if self.values and not self.values[0] <= ruling.value <= self.values[2]:
            return f"The amount must be from {self.values[0]} to {self.values[2]}."
        if ruling.ground:
            if not self.grounds or ruling.ground not in self.grounds.labels(play):
                return f"No army on the table has the manual rule {quote(ruling.ground)}."
            if reason := self.grounds.why_not(play, ruling):
                return reason
        if self.why_not_at:
            return self.why_not_at(play, ruling) if ruling.at else "Pick a place on the table."
        return None


Kinds = Mapping[str, RulingKind[Any]]


def well_formed(ruling: Ruling) -> Ruling:
    """Constructors check no types, and a ruling that is logged must read back. Raises `IllegalAnswer`."""
    try:
        plain = msgspec.to_builtins(ruling)
        check_limits(plain, "The ruling")
        return msgspec.convert(plain, Ruling)
    except msgspec.ValidationError as error:
        reason = explain(error)
    except (InputError, TypeError) as error:
        reason = str(error)
    raise IllegalAnswer(Refusal(TABLE_RULING, reason))


def check(kinds: Kinds, play: AnyPlay, ruling: Ruling) -> Refusal | None:
    kind = kinds.get(ruling.kind)
    reason = kind.why_not(play, ruling) if kind else unknown(ruling.kind, kinds, "kind of ruling")
    return Refusal(TABLE_RULING, reason) if reason else None


def make(kinds: Kinds, play: AnyPlay, ruling: Ruling, *, between_steps: bool) -> None:
    kind = kinds[ruling.kind]
    text = kind.describe(play, ruling)
    if ruling.ground and kind.grounds:
        kind.grounds.pay(play, ruling)
    if kind.waits and not between_steps:
        play.state.waiting += (msgspec.structs.replace(ruling, ground=""),)  # so it is not paid for again
        play.report(TABLE_RULING, "Table ruling, waiting for the end of this step: {}", text, tone="warn")
    else:
        kind.apply(play, ruling)
        play.changed()
        play.report(TABLE_RULING, "Table ruling: {}", text, tone="warn")


def make_waiting(kinds: Kinds, play: AnyPlay) -> None:
    while play.state.waiting:
        ruling, play.state.waiting = play.state.waiting[0], play.state.waiting[1:]
        if play.state.outcome or check(kinds, play, ruling):
            label = kinds[ruling.kind].label
            play.report(
                TABLE_RULING, "A table ruling can no longer apply, and lapses: {}.", label, tone="warn"
            )
        else:
            make(kinds, play, ruling, between_steps=True)


def form(kinds: Kinds, play: AnyPlay, draft: Draft) -> Form:
    sent = convert({"kind": "", **draft}, Ruling, "The ruling")
    kind = kinds.get(sent.kind) or next(iter(kinds.values()))
    fields: list[Simple] = [_select("kind", "Ruling", kind.id, {k.id: k.label for k in kinds.values()})]
    if kind.grounds and (grounds := kind.grounds.labels(play)):
        fields.insert(0, _select("ground", "Manual rule", sent.ground, {"": "None", **grounds}))
    for key, label, allowed in (
        ("target", "Applies to", kind.targets(play)),
        ("name", "Which", kind.names),
        ("until", "Lasts", kind.untils),
    ):
        if allowed:
            fields.append(_select(key, label, getattr(sent, key), allowed))
    if kind.values:
        low, default, high = kind.values
        value = sent.value if "value" in draft and low <= sent.value <= high else default
        fields.append(Number(key="value", label="Amount", value=value, low=low, high=high))
    if kind.why_not_at:
        fields.append(Spot(key="at", label="Place", value=sent.at))
    tidy = msgspec.to_builtins({field.key: field.value for field in fields})
    refusal = check(kinds, play, msgspec.convert(tidy, Ruling))
    return Form(tidy, tuple(fields), problems=(Label(refusal.reason),) if refusal else ())


def _select(key: str, label: str, value: str, allowed: Mapping[str, str]) -> Select:
    picks = tuple(Pick(*pair) for pair in allowed.items())
    return Select(key=key, label=label, value=value if value in allowed else picks[0].value, picks=picks)
