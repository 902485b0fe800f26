"""Reads a draft and builds its form in one pass, for forms whose fields depend on earlier answers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from msgspec.structs import replace

from wartable.engine.forms import (
    Addition,
    Chart,
    Draft,
    Field,
    Form,
    Group,
    Number,
    Pick,
    Row,
    Rows,
    Select,
    Several,
    Text,
    Toggle,
)
from wartable.engine.names import one_line, unknown
from wartable.engine.scene import Label

MOST_TYPED: Final = 20


class Sheet:
    """Each method adds a field and returns its value. An unusable value is a problem, and gives the default.

    The tidied draft holds only what was asked for.
    """

    def __init__(self, sent: object, problems: list[Label] | None = None) -> None:
        self.sent: Draft = sent if isinstance(sent, dict) else {}
        self.problems: list[Label] = [] if problems is None else problems
        self.draft: Draft = {}
        self.fields: list[Field] = []

    def form(self, charts: Callable[[], Sequence[Chart]]) -> Form:
        """`charts` is called only if there are no problems."""
        shown = () if self.problems else tuple(charts())
        return Form(self.draft, tuple(self.fields), problems=tuple(self.problems), charts=shown)

    def complain(self, text: str, rule: str | None = None) -> None:
        self.problems.append(Label(text, rule))

    def retitle(self, key: str, titles: Sequence[str]) -> None:
        """Names the rows of a list by what they turned out to hold."""
        place, field = next((n, field) for n, field in enumerate(self.fields) if field.key == key)
        assert isinstance(field, Rows)
        rows = tuple(replace(row, title=title) for row, title in zip(field.rows, titles, strict=True))
        self.fields[place] = replace(field, rows=rows)

    def forget(self, key: str) -> None:
        """Drops a value that an edit elsewhere has put out of date."""
        self.sent = {other: value for other, value in self.sent.items() if other != key}

    def toggle(self, key: str, label: str, rule: str | None = None, default: bool = False) -> bool:
        sent = self._sent(key, default)
        value, fault = (sent, "") if isinstance(sent, bool) else (default, "Give true or false.")
        self._add(Toggle(key=key, label=label, rule=rule, value=value, problems=_some(fault)), value)
        return value

    def text(
        self, key: str, label: str, default: str, check: Callable[[str], str], rule: str | None = None
    ) -> str:
        """`check` says what is wrong with it, if anything. What was typed stays, to be mended."""
        typed = one_line(str(self._sent(key, default)))[:MOST_TYPED]
        fault = check(typed)
        self._add(
            Text(key=key, label=label, rule=rule, value=typed, max_length=MOST_TYPED, problems=_some(fault)),
            typed,
        )
        return default if fault else typed

    def whole(
        self, key: str, label: str, rule: str | None, default: int, low: int, high: int, note: str = ""
    ) -> int:
        return int(self.number(key, label, rule, default, low, high, 1, note))

    def number(
        self,
        key: str,
        label: str,
        rule: str | None,
        default: float,
        low: int,
        high: int,
        step: float,
        note: str = "",
    ) -> float:
        value = min(max(default, low), high)
        sent, fault = self._sent(key, value), ""
        is_number = isinstance(sent, int | float) and not isinstance(sent, bool)
        if (
            isinstance(sent, int | float)
            and is_number
            and low <= sent <= high
            and (step != 1 or not sent % 1)
        ):
            value = sent if sent % 1 else int(sent)
        else:
            fault = f"Give a {'whole ' * (step == 1)}number from {low} to {high}."
        field = Number(
            key=key,
            label=label,
            rule=rule,
            value=value,
            low=low,
            high=high,
            step=step,
            note=note,
            problems=_some(fault),
        )
        self._add(field, value)
        return value

    def select(
        self, key: str, label: str, picks: Sequence[Pick], rule: str | None = None, default: str = ""
    ) -> str:
        """With no `default`, it is the first pick."""
        known = [pick.value for pick in picks]
        default = default if default in known else known[0]
        sent = str(self._sent(key, default))
        value, fault = (sent, "") if sent in known else (default, unknown(sent, known, "choice"))
        field = Select(
            key=key, label=label, rule=rule, value=value, picks=tuple(picks), problems=_some(fault)
        )
        self._add(field, value)
        return value

    def several(
        self, key: str, label: str, picks: Sequence[Pick], default: Sequence[str] = ()
    ) -> tuple[str, ...]:
        known = [pick.value for pick in picks]
        sent = self._sent(key, [value for value in default if value in known])
        names = [str(name) for name in sent] if isinstance(sent, list | tuple) else [str(sent)]
        value = tuple(name for name in known if name in names)
        fault = next((unknown(name, known, "choice") for name in names if name not in known), "")
        self._add(
            Several(key=key, label=label, value=value, picks=tuple(picks), problems=_some(fault)), [*value]
        )
        return value

    @contextmanager
    def group(self, key: str, label: str, folded: bool = False) -> Iterator["Sheet"]:
        inner = Sheet(self.sent.get(key), self.problems)
        yield inner
        self._add(Group(key=key, label=label, fields=tuple(inner.fields), folded=folded), inner.draft)

    @contextmanager
    def rows(
        self, key: str, label: str, title: str, most: int, rule: str | None = None, default: int = 0
    ) -> Iterator[list["Sheet"]]:
        """A list of up to `most` rows, each called `title`. It starts with `default` of them."""
        sent = self._sent(key, [{}] * min(default, most))
        items = sent if isinstance(sent, list) else []
        sheets = [Sheet(item, self.problems) for item in items[:most]]
        yield sheets
        full = f"There is room for {most} at most."
        field = Rows(
            key=key,
            label=label,
            rule=rule,
            rows=tuple(Row(None, tuple(s.fields), f"{title} {n}") for n, s in enumerate(sheets, 1)),
            additions=(Addition(None, {}, full * (len(sheets) == most), title),),
            problems=_some(full * (len(items) > most)),
        )
        self._add(field, [sheet.draft for sheet in sheets])

    def _sent(self, key: str, default: object) -> object:
        value = self.sent.get(key)
        return default if value is None else value

    def _add(self, field: Field, value: object) -> None:
        self.fields.append(field)
        self.draft[field.key] = value
        for problem in field.problems:
            self.complain(f"{field.label}: {problem}", field.rule)


def _some(fault: str) -> tuple[str, ...]:
    return (fault,) if fault else ()
