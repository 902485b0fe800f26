"""Editing a form as the client does, and what every odds page must keep true."""

from copy import deepcopy

import msgspec
import pytest

from wartable.engine.forms import Group, Number, Rows, Select, Several, Toggle

JUNK = (None, "", "junk", -1, 10**400, 2.5, float("nan"), True, [], [[1]], {}, {"a": 1})


def fields_of(form):
    """Each field, with the table of the draft that holds its value."""

    def walk(fields, table):
        for field in fields:
            yield field, table
            if isinstance(field, Group):
                yield from walk(field.fields, table[field.key])
            elif isinstance(field, Rows):
                for row, item in zip(field.rows, table[field.key], strict=True):
                    yield from walk(row.fields, item)

    return list(walk(form.fields, form.draft))


def edited_at_random(form, random):
    form = deepcopy(form)
    field, table = random.choice(fields_of(form))
    match field:
        case _ if random.random() < 0.2:
            table[field.key] = random.choice(JUNK)
        case Toggle():
            table[field.key] = not field.value
        case Number():
            table[field.key] = random.randint(field.low, min(field.high, 14))
        case Select():
            table[field.key] = random.choice(field.picks).value
        case Several():
            table[field.key] = [pick.value for pick in field.picks if random.random() < 0.3]
        case Rows():
            table[field.key].append(field.additions[0].draft)
    return form.draft


def assert_sound(form, fill, rules):
    assert bool(form.charts) != bool(form.problems)
    fields = [field for field, _ in fields_of(form)]
    citing = [*fields, *form.problems, *(pick for field in fields for pick in getattr(field, "picks", ()))]
    for chart in form.charts:
        assert sum(bar.chance for bar in chart.bars) == pytest.approx(1)
        assert all(bar.chance >= 0 for bar in chart.bars)
        citing += [*chart.notes, *chart.working, *(m for working in chart.working for m in working.modifiers)]
    assert [item.rule for item in citing if item.rule and item.rule not in rules] == []
    again = fill(msgspec.json.decode(msgspec.json.encode(form))["draft"])
    assert again.draft == form.draft
    assert form.problems or again == form
