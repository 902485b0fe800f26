"""Reading and editing the special rules that players declare, in any game's vocabulary."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Final

from msgspec import Meta, Struct, structs

from wartable.engine.declarations import Declared, Vocabulary, checked, index_entry, misfits
from wartable.engine.errors import InputError
from wartable.engine.forms import (
    Addition,
    Draft,
    Field,
    Group,
    Number,
    Pick,
    Row,
    Rows,
    Select,
    Several,
    Text,
)
from wartable.engine.names import fold, quote
from wartable.engine.rules import Rule

MOST_RULES: Final = 50
# The name's field has a key of its own, so that a game can see both names and update what cites the old one.
NEW_NAME: Final = "new_name"

_DOES: Final = "does"
_EFFECTS: Final = ("modifies", "rerolls", "grants")
_RANGES: Final = {"by": (-20, 20), "uses": (0, 20), "skill_roll": (0, 11), "within": (1, 120)}
_LENGTHS: Final = {"name": 40, "text": 1000}
_MOST_CONDITIONS: Final = 8


class Wording(Struct, frozen=True, omit_defaults=True):
    """A `Declared` as a player wrote it, perhaps unfinished or mistaken."""

    name: str = ""
    text: str = ""
    modifies: str = ""
    by: int = 1
    rerolls: str = ""
    grants: str = ""
    when: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    duration: str = ""
    uses: int = 0
    skill_roll: int = 0
    target: str = ""
    within: int = 12


class Reading(Struct, frozen=True):
    """What could be made of a wording. `problems` is by key, and `rule` leaves out what is wrong."""

    wording: Wording
    rule: Declared
    problems: dict[str, str]


class Declarations:
    """One player's rules, beside the game's `printed` ones.

    A rule that differs from the opponent's of the same name, in `taken`, gets an id of its own.
    """

    def __init__(
        self,
        wordings: Sequence[Wording],
        words: Vocabulary,
        printed: Mapping[str, Declared],
        taken: Mapping[str, Declared] | None = None,
    ) -> None:
        self._words, self._taken = words, taken or {}
        self._grantable = {id: rule for id, rule in printed.items() if not rule.is_skill}
        names = [fold(wording.name) for wording in wordings]
        read: dict[int, Reading] = {}
        # Those that grant come last, as they may grant any of the others.
        for n, wording in sorted(enumerate(wordings), key=lambda pair: bool(pair[1].grants)):
            read[n] = self._read(wording, repeated=names[n] in names[:n])
            rule = read[n].rule
            if (rule.modifies or rule.rerolls) and not rule.is_skill and "name" not in read[n].problems:
                self._grantable[rule.id] = rule
        self.readings = tuple(read[n] for n in range(len(wordings)))
        self.own = {r.rule.id: r.rule for r in self.readings if "name" not in r.problems}
        self.rules = {**printed, **self.own}

    def index(self) -> tuple[Rule, ...]:
        return tuple(index_entry(rule, self._words, self.rules) for rule in self.own.values())

    def field(self, key: str, label: str) -> Rows:
        """The editor. Pass each of its rows through `settled` when the draft comes back."""
        names = {fold(reading.wording.name) for reading in self.readings}
        name = next(n for n in (f"New rule {i}" for i in range(1, len(names) + 2)) if fold(n) not in names)
        add = Addition(None, {"name": name}, title="A new special rule")
        rows = tuple(Row(None, tuple(self._fields(r)), r.wording.name or "Unnamed") for r in self.readings)
        return Rows(key=key, label=label, rows=rows, additions=(add,) * (len(rows) < MOST_RULES))

    def _read(self, wording: Wording, repeated: bool) -> Reading:
        problems = dict(_out_of_bounds(wording))
        if not fold(wording.name):
            problems["name"] = "A rule needs a name, with a letter or a digit."
        elif repeated:
            problems["name"] = f"Two rules are called {quote(wording.name)}."
        sound: dict[str, Any] = {"name": "Unnamed"}
        # Adding one key at a time puts each problem on the key that caused it.
        for key, value in structs.asdict(wording).items():
            if key not in problems:
                try:
                    checked(Declared(**sound | {key: value}), self._words, self._grantable)
                    sound[key] = value
                except InputError as error:
                    problems[key] = str(error)
        rule = checked(Declared(**sound), self._words, self._grantable)
        if not rule.is_skill and "duration" not in problems:
            for key in ("uses", "skill_roll"):
                if getattr(wording, key):
                    problems[key] = "Only a skill has this. Give the rule a duration, or make this 0."
        if problems.keys().isdisjoint((*_EFFECTS, "duration")):
            problems = dict(misfits(rule, self._words)) | problems
        if self._taken.get(rule.id, rule) != rule:
            rule = structs.replace(rule, id=f"{rule.id}:2")
        return Reading(wording, rule, problems)

    def _fields(self, reading: Reading) -> Iterator[Field]:
        wording, rule = reading.wording, reading.rule
        term = self._words.values.get(rule.modifies)

        def wrong(*keys: str) -> tuple[str, ...]:
            return tuple(reading.problems[key] for key in keys if key in reading.problems)

        def number(key: str, label: str, note: str) -> Number:
            low, high = _RANGES[key]
            value = getattr(wording, key)
            return Number(
                key=key, label=label, value=value, low=low, high=high, note=note, problems=wrong(key)
            )

        def details() -> Iterator[Field]:
            yield self._effect(reading, wrong(*_EFFECTS))
            if (term.counted if term else wording.modifies) or wrong("by"):
                yield number("by", "By", "")
            yield self._conditions(wording, wrong("when"))
            picks = tuple(Pick(word, sentence(label)) for word, label in self._words.durations.items())
            lasts = wording.duration if wording.duration and wrong("duration") else rule.duration
            yield select("duration", "Lasts", lasts, picks, wrong("duration"))
            if rule.is_skill or wording.uses or wording.skill_roll:
                yield number("uses", "Uses in a battle", "0 is no limit")
                yield number("skill_roll", "Skill roll", "0 needs no roll")
            if (rule.is_skill and len(self._words.targets) > 1) or wrong("target"):
                labels = {
                    word: label.format(within=rule.within) for word, label in self._words.targets.items()
                }
                picks = tuple(Pick(word, sentence(label)) for word, label in labels.items())
                target = wording.target if wrong("target") else rule.target
                yield select("target", "Used", target, picks, wrong("target"))
            if "{within}" in self._words.targets[rule.target] or (term and term.reaches) or wrong("within"):
                yield number("within", "Within", "Inches")
            yield Text(
                key="text",
                label="Text",
                value=wording.text,
                max_length=_LENGTHS["text"],
                multiline=True,
                problems=wrong("text"),
            )

        yield Text(
            key=NEW_NAME,
            label="Name",
            value=wording.name,
            max_length=_LENGTHS["name"],
            problems=wrong("name"),
        )
        written = (not rule.is_manual or bool(wording.text)) and not reading.problems
        yield Group(key="", label="What it does", fields=tuple(details()), folded=written)

    def _effect(self, reading: Reading, problems: tuple[str, ...]) -> Select:
        words, rule = self._words, reading.rule
        picks = (
            Pick("", "Apply its text by hand"),
            *(Pick(f"modifies:{word}", term.label, "Modifies") for word, term in words.values.items()),
            *(Pick(f"rerolls:{word}", term.label, "Re-rolls") for word, term in words.rerolls.items()),
            *(
                Pick(f"grants:{name}", name, "Grants", id)
                for name, id in {r.name: id for id, r in self._grantable.items() if id != rule.id}.items()
            ),
        )
        spelt = structs.replace(rule, grants=rule.grants and self.rules[rule.grants].name)
        shown = reading.wording if problems else spelt
        value = next((f"{key}:{getattr(shown, key)}" for key in _EFFECTS if getattr(shown, key)), "")
        return select(_DOES, "Effect", value, picks, problems)

    def _conditions(self, wording: Wording, problems: tuple[str, ...]) -> Several:
        picks = [Pick(word, sentence(label)) for word, label in self._words.conditions.items()]
        return several("when", "Conditions", wording.when, picks, problems)


def settled(draft: Draft) -> Draft:
    """A rule's draft, with what the editor's own keys said put under a file's keys."""
    draft = dict(draft)
    if NEW_NAME in draft:
        draft["name"] = draft.pop(NEW_NAME)
    if _DOES in draft:
        effect, _, word = str(draft.pop(_DOES)).partition(":")
        draft = {key: value for key, value in draft.items() if key not in _EFFECTS}
        draft |= {effect: word} if effect in _EFFECTS else {}
    return draft


def several(
    key: str, label: str, typed: tuple[str, ...], picks: Sequence[Pick], problems: tuple[str, ...] = ()
) -> Several:
    """Picks take the draft's spelling, and an unknown word is offered too, so that each can be unticked."""
    spellings = {fold(word): word for word in typed}
    offered = [structs.replace(pick, value=spellings.get(fold(pick.value), pick.value)) for pick in picks]
    known = {pick.value for pick in offered}
    offered += [Pick(word, word) for word in dict.fromkeys(typed) if word not in known]
    return Several(key=key, label=label, value=typed, picks=tuple(offered), problems=problems)


def select(key: str, label: str, value: str, picks: tuple[Pick, ...], problems: tuple[str, ...]) -> Select:
    """An unknown value is offered too, so that it stays until it is mended."""
    unknown = (Pick(value, value),) * all(pick.value != value for pick in picks)
    return Select(key=key, label=label, value=value, picks=picks + unknown, problems=problems)


def _out_of_bounds(wording: Wording) -> Iterator[tuple[str, str]]:
    for key, (low, high) in _RANGES.items():
        if not low <= getattr(wording, key) <= high:
            yield key, f"It must be from {low} to {high}, not {getattr(wording, key)}."
    for key, most in _LENGTHS.items():
        if len(getattr(wording, key)) > most:
            yield key, f"It is longer than the limit of {most} characters."
    if not wording.name.isprintable():
        yield "name", "A name must be one line of plain text."
    if len(wording.when) > _MOST_CONDITIONS:
        yield "when", f"A rule has {_MOST_CONDITIONS} conditions at most."


def sentence(label: str) -> str:
    return label[:1].upper() + label[1:]
