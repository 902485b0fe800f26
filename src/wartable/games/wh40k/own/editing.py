"""The builder's controls for declaring rules. They stand beside the boxes for each rule's text."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Final

from msgspec import to_builtins
from msgspec.structs import replace

from wartable.engine.declaring import MOST_RULES, select, sentence, settled, several
from wartable.engine.forms import Draft, Field, Group, Number, Pick, Text, Toggle
from wartable.engine.schema import convert
from wartable.games.wh40k.armies.edits import EDIT, TEXT, as_draft
from wartable.games.wh40k.armies.lists import ArmyFile
from wartable.games.wh40k.armies.naming import key
from wartable.games.wh40k.own import words
from wartable.games.wh40k.own.reading import MOST_BY, MOST_CP, OwnRules, Reading, does
from wartable.games.wh40k.own.words import ARMY, STRATAGEM
from wartable.games.wh40k.profiles import MOST_EFFECTS, Clause, Manual, Wording

_DECLARE: Final = EDIT + "declare-"  # then the rule's name
_RULE: Final = EDIT + "rule-"  # then its place in the file
_NEW: Final = EDIT + "new-rule"
_KEEP: Final = "keep"

_WEAPON_ABILITIES: Final = (
    *("ASSAULT", "DEVASTATING WOUNDS", "HAZARDOUS", "HEAVY", "IGNORES COVER", "LANCE", "LETHAL HITS"),
    *("PRECISION", "TWIN-LINKED", "BLAST", "CLEAVE 1", "MELTA 2", "RAPID FIRE 1"),
    *(f"SUSTAINED HITS {x}" for x in (1, 2, "D3")),
    *(f"ANTI-{each} {n}+" for each in ("INFANTRY", "MONSTER", "VEHICLE") for n in (4, 5)),
)
_EFFECTS: Final = (
    *(Pick(f"modifies:{word}", term.label, "Modifiers") for word, term in words.VALUES.items()),
    *(Pick(f"rerolls:{word}", term.label, "Re-rolls") for word, term in words.REROLLS.items()),
    *(Pick(f"grants:{name}", name, "Weapon abilities") for name in _WEAPON_ABILITIES),
    *(Pick(f"grants:{name}", name, "Other abilities") for name in words.GRANTS),
)
_CONDITIONS: Final = (
    *words.CONDITIONS,
    *(f"against {each}" for each in ("INFANTRY", "CHARACTER", "MONSTER/VEHICLE", "FLY", "PSYKER")),
    "not against MONSTER/VEHICLE",
    *(f"is {each}" for each in ("INFANTRY", "CHARACTER", "MONSTER", "VEHICLE", "BATTLELINE")),
)


def edited(file: ArmyFile, draft: Draft) -> ArmyFile:
    """With what the controls in a draft have asked for."""
    units = draft.get("units")
    rows = (draft, *(units if isinstance(units, list) else ()))
    sent = {name: value for row in rows for name, value in row.items()}
    changed = (_changed(rule, sent.get(f"{_RULE}{n}")) for n, rule in enumerate(file.rules))
    rules = [rule for rule in changed if rule]
    for control, is_on in sent.items():
        if control.startswith(_DECLARE):
            name = control.removeprefix(_DECLARE)
            if not is_on:
                rules = [rule for rule in rules if key(rule.name) != key(name)]
            elif all(key(rule.name) != key(name) for rule in rules):
                rules.append(Wording(name))
    if sent.get(_NEW):
        taken = {rule.name for rule in rules}
        rules.append(
            Wording(next(name for n in count(1) if (name := f"New rule {n}") not in taken), held_by=ARMY)
        )
    return (
        convert(as_draft(replace(file, rules=tuple(rules))), ArmyFile, "The army")
        if rules
        else replace(file, rules=())
    )


def _changed(rule: Wording, sent: object) -> Wording | None:
    if not isinstance(sent, dict):
        return rule
    if sent.get(_KEEP) is False:
        return None
    effects = []
    for n, clause in enumerate((*rule.effects, Clause())):
        own = {name.removesuffix(f"-{n}"): value for name, value in sent.items() if name.endswith(f"-{n}")}
        effect: dict[str, Any] = settled(to_builtins(clause) | own)
        if "modifies" not in effect:
            effect.pop("by", None)
        if not effect.keys().isdisjoint(("modifies", "rerolls", "grants")):
            effects.append(effect)
    plain = to_builtins(rule) | {
        name: value for name, value in sent.items() if "-" not in name and name != _KEEP
    }
    if sent.get("held_by", STRATAGEM) != STRATAGEM:
        plain = {name: plain[name] for name in ("name", "held_by")}
    return convert(plain | {"effects": effects}, Wording, "The rule")


def rule_fields(rules: Iterable[Manual], own: OwnRules) -> tuple[Field, ...]:
    """For rules that the data names: each one's text, and what the referee is to do with it."""
    places = {key(each.name): n for n, each in reversed(list(enumerate(own.readings)))}
    fields: list[Field] = []
    for name, text in {rule.name: rule.text for rule in rules}.items():
        place = places.get(key(name))
        fields.append(Text(key=TEXT + name, label=name, value=text, max_length=2000, multiline=True))
        if place is not None or len(own.readings) < MOST_RULES:
            fields.append(
                Toggle(key=_DECLARE + name, label=f"Have the referee apply {name}", value=place is not None)
            )
        if place is not None:
            details = tuple(_details(own.readings[place]))
            fields.append(Group(key=f"{_RULE}{place}", label=f"What {name} does", fields=details))
    return tuple(fields)


def other_rules(own: OwnRules, shown: Iterable[Manual], units: Iterable[str]) -> Group:
    """For those that have no box: the data lacks them, or their units have left the list."""
    boxed = {key(rule.name) for rule in shown}
    holders = (
        Pick(ARMY, "The army"),
        Pick(STRATAGEM, "A stratagem"),
        *(Pick(name, name, "Units") for name in units),
    )
    fields: list[Field] = []
    for n, each in enumerate(own.readings):
        is_first = all(key(other.name) != key(each.name) for other in own.readings[:n])
        if is_first and key(each.name) in boxed:
            continue
        details: list[Field] = [
            Text(key="name", label="Name", value=each.name, max_length=200, problems=_wrong(each, "name"))
        ]
        if not each.printed:
            details.append(select("held_by", "Whose it is", each.held_by, holders, _wrong(each, "held_by")))
        details += (*_details(each), Toggle(key=_KEEP, label="Keep this rule", value=True))
        fields.append(Group(key=f"{_RULE}{n}", label=each.name or "Unnamed", fields=tuple(details)))
    if len(own.readings) < MOST_RULES:
        fields.append(Toggle(key=_NEW, label="Add a rule", value=False))
    return Group(key="", label="Rules that the data lacks", fields=tuple(fields), folded=True)


def _wrong(reading: Reading, *keys: str) -> tuple[str, ...]:
    return tuple(reading.problems[key] for key in keys if key in reading.problems)


def _details(reading: Reading) -> Iterator[Field]:
    if reading.is_stratagem:
        yield from _stratagem(reading)
    effects = reading.wording.effects
    for n, clause in enumerate(effects):
        yield from _effect(reading, clause, n)
    if len(effects) < MOST_EFFECTS:
        picks = (Pick("", "Nothing more" if effects else "Choose"), *_EFFECTS)
        label, key = "And" if effects else "Effect", f"does-{len(effects)}"
        yield select(key, label, "", picks, _wrong(reading, key))


def _stratagem(reading: Reading) -> Iterator[Field]:
    wording = reading.wording
    timings = (Pick("", "Choose"), *(Pick(word, each.label) for word, each in words.TIMINGS.items()))
    yield select("timing", "Used", wording.timing, timings, _wrong(reading, "timing"))
    durations = tuple(Pick(word, sentence(label)) for word, label in words.DURATIONS.items())
    yield select("duration", "Lasts", wording.duration, durations, _wrong(reading, "duration"))
    yield Number(
        key="cost", label="CP", value=wording.cost or 0, low=0, high=MOST_CP, problems=_wrong(reading, "cost")
    )
    yield Text(
        key="target",
        label="Keywords of its target",
        value=wording.target,
        max_length=200,
        problems=_wrong(reading, "target"),
    )


def _effect(reading: Reading, clause: Clause, n: int) -> Iterator[Field]:
    picks = (Pick("", "Remove this effect"), *_EFFECTS)
    value = ":".join(does(clause))
    yield select(f"does-{n}", "And" if n else "Effect", value, picks, _wrong(reading, f"does-{n}"))
    if clause.modifies:
        yield Number(
            key=f"by-{n}",
            label="By",
            value=clause.by,
            low=-MOST_BY,
            high=MOST_BY,
            note="Plus improves it",
            problems=_wrong(reading, f"by-{n}"),
        )
    role = None if _wrong(reading, f"does-{n}") else words.term_of(clause)[1].role
    conditions = {word: words.condition_of(word)[2] for word in _CONDITIONS}
    suited = [Pick(word, sentence(each.label)) for word, each in conditions.items() if role in each.roles]
    yield several(f"when-{n}", "Only", clause.when, suited, _wrong(reading, f"when-{n}"))
    is_borne = (
        reading.printed.kind in ("ability", "wargear", "enhancement")
        if reading.printed
        else reading.held_by not in (ARMY, STRATAGEM)
    )
    if clause.bearer or (is_borne and role != "attacked"):
        label = "Only for the model that has it"
        yield Toggle(
            key=f"bearer-{n}", label=label, value=clause.bearer, problems=_wrong(reading, f"bearer-{n}")
        )
