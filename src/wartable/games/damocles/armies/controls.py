"""The builder's simple fields, each carrying the mistakes found at its key."""

from collections.abc import Sequence

from msgspec import structs

from wartable.engine.forms import Field, Group, Number, Pick, Select, Text
from wartable.engine.names import fold
from wartable.games.damocles.armies.dials import Dial
from wartable.games.damocles.armies.mistakes import Mistakes
from wartable.games.damocles.armies.sheets import NAME_LENGTH


def number(sheet: object, dial: Dial, wrong: Mistakes) -> Number:
    return Number(
        key=dial.key,
        label=dial.label,
        rule=dial.rule,
        value=getattr(sheet, dial.key) or 0,
        low=dial.low,
        high=dial.high,
        note=dial.note,
        problems=wrong.at(dial.key),
    )


def text(sheet: object, key: str, label: str, wrong: Mistakes, most: int = NAME_LENGTH) -> Text:
    return Text(key=key, label=label, value=getattr(sheet, key), max_length=most, problems=wrong.at(key))


def select(sheet: object, key: str, label: str, picks: Sequence[Pick], wrong: Mistakes) -> Select:
    """What was typed stays on offer if it is none of the picks."""
    typed = getattr(sheet, key)
    same = next((pick for pick in picks if fold(pick.value) == fold(typed)), None)
    offered = (*picks,) if same else (Pick(typed, typed or "Choose"), *picks)
    return Select(
        key=key, label=label, value=same.value if same else typed, picks=offered, problems=wrong.at(key)
    )


def folded(label: str, fields: Sequence[Field], key: str = "") -> Group:
    return Group(key=key, label=label, fields=tuple(fields), folded=True)


def with_problems(field: Field, problems: Sequence[str]) -> Field:
    return structs.replace(field, problems=(*field.problems, *problems))


def fresh_name(wanted: str, taken: Sequence[str]) -> str:
    used = {fold(name) for name in taken}
    names = (wanted, *(f"{wanted} {n}" for n in range(2, len(taken) + 2)))
    return next(name for name in names if fold(name) not in used)
