"""Checks the rules that an army file declares, and finds who holds each."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Final
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from wartable.engine.errors import InputError
from wartable.engine.names import fold, nearest, one_line, quote
from wartable.engine.rules import Rule
from wartable.games.wh40k.armies import naming
from wartable.games.wh40k.armies.naming import key
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.catalogue import Faction
from wartable.games.wh40k.catalogue.source import records
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.keywords import Keywords, fits, keyword, keywords
from wartable.games.wh40k.own import words
from wartable.games.wh40k.own.words import ARMY, STRATAGEM
from wartable.games.wh40k.profiles import Clause, Manual, OwnRule, Wording

MOST_BY: Final = 12
MOST_CP: Final = 5
_FOR_STRATAGEMS: Final = ("timing", "cost", "duration", "target")


class Reading:
    """What could be made of a wording. `problems` is by key, and an effect's keys end with its place."""

    def __init__(self, wording: Wording, roster: Roster, is_repeated: bool) -> None:
        self.written, self.problems = wording, dict[str, str]()
        self._roster = roster
        # The data's rule of that name, if it has one.
        found = _printed(roster.faction).get(key(wording.name))
        self.printed: Manual | None = found[0] if found else None
        self.name = self.printed.name if self.printed else one_line(wording.name)
        with self._checking("name"):
            self._check_name(is_repeated, is_enforced=bool(found and found[1]))
        self.held_by = wording.held_by
        with self._checking("held_by"):
            self.held_by = self._holder()
        self.is_stratagem = (self.printed.kind if self.printed else self.held_by) == STRATAGEM
        effects = tuple(self._clause(clause, n) for n, clause in enumerate(wording.effects))
        if not effects:
            self.problems["does-0"] = "It needs an effect."
        self.wording = self._timed(replace(wording, name=self.name, held_by=self.held_by, effects=effects))

    def rule(self) -> OwnRule:
        """Its id depends on what it does, as two armies may declare one rule in different ways."""
        text = next(
            (text for name, text in self._roster.file.texts.items() if key(name) == key(self.name)), ""
        )
        return OwnRule(f"own-{fold(self.name)}-{crc32(json.encode(self.wording)):08x}", self.wording, text)

    @contextmanager
    def _checking(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems[key] = str(error)

    def _check_name(self, is_repeated: bool, is_enforced: bool) -> None:
        if not fold(self.name):
            raise InputError("A rule needs a name, with a letter or a digit.")
        if is_repeated:
            raise InputError("It is declared twice. Give one rule all of its effects.")
        if is_enforced:
            raise InputError("The referee already applies it.")

    def _holder(self) -> str:
        written, faction = self.written.held_by, self._roster.faction
        if self.printed:
            if written:
                raise InputError('The data has this rule and says who holds it, so it takes no "held_by".')
            return ""
        if not written:
            near = nearest(self.name, [rule.name for rule, _ in _printed(faction).values()])
            hint = f"Did you mean {quote(near)}? " if near else ""
            raise InputError(
                f"The data has no {faction.name} rule of that name. {hint}"
                f'For a new one, give "held_by": "{ARMY}", "{STRATAGEM}" or a datasheet.'
            )
        if fold(written) in (ARMY, STRATAGEM):
            return fold(written)
        sheets = naming.datasheets(faction)
        if not (sheet := sheets.get(written)):
            raise InputError(sheets.unknown_with_hint(written))
        return sheet.name

    def _clause(self, clause: Clause, n: int) -> Clause:
        term = None
        with self._checking(f"does-{n}"):
            word, term = words.term_of(clause)
            clause = replace(clause, **{does(clause)[0]: word})
        with self._checking(f"by-{n}"):
            if clause.modifies and not 0 < abs(clause.by) <= MOST_BY:
                raise InputError(f'"by" must be from -{MOST_BY} to {MOST_BY}, and not 0.')
            if not clause.modifies and clause.by != 1:
                raise InputError('Only a modifier takes "by".')
        with self._checking(f"when-{n}"):
            clause = replace(clause, when=tuple(self._condition(each, term) for each in clause.when))
            if "ranged" in clause.when and not {"melee", "charged"}.isdisjoint(clause.when):
                raise InputError("Every condition must hold, and no attack is both ranged and melee.")
        if clause.bearer and term and term.role == "attacked":
            self.problems[f"bearer-{n}"] = (
                "Attacks are made against a whole unit, so it cannot be for the bearer only."
            )
        return clause

    def _condition(self, written: str, term: words.Term | None) -> str:
        word, phrases, condition = words.condition_of(written)
        if term and term.role not in condition.roles:
            raise InputError(f"The condition {quote(written)} does not go with {quote(term.label)}.")
        for phrase in phrases:
            self._check_keywords(phrase)
        return f"{word} {'/'.join(phrases)}".strip()

    def _check_keywords(self, phrase: str) -> None:
        if not (
            fits(_all_keywords(), phrase) or any(fits(unit.keywords, phrase) for unit in self._roster.units)
        ):
            raise InputError(f"No unit has the keywords {quote(phrase)}.")

    def _timed(self, wording: Wording) -> Wording:
        if not self.is_stratagem:
            for each in _FOR_STRATAGEMS:
                if getattr(wording, each) not in ("", None):
                    self.problems[each] = f"Only a stratagem has a {each}."
            return wording
        with self._checking("timing"):
            if not wording.timing:
                raise InputError('A stratagem needs a timing, such as "selected to shoot".')
            timing = words.spelt(wording.timing, words.TIMINGS, "timing")
            wording = replace(
                wording, timing=timing, duration=wording.duration or words.TIMINGS[timing].duration
            )
        with self._checking("duration"):
            wording = replace(
                wording, duration=words.spelt(wording.duration or "phase", words.DURATIONS, "duration")
            )
        with self._checking("target"):
            phrases = [each for each in map(keyword, wording.target.split("/")) if each]
            for phrase in phrases:
                self._check_keywords(phrase)
            wording = replace(wording, target="/".join(phrases))
        usual = self.printed.cost if self.printed else 1
        cost = usual if wording.cost is None else wording.cost
        if not 0 <= cost <= MOST_CP:
            self.problems["cost"] = f"Its cost must be from 0 to {MOST_CP} CP, not {cost}."
        return replace(wording, cost=cost)


def does(clause: Clause) -> tuple[str, str]:
    """The key of its effect, and that key's word."""
    return next(
        ((k, word) for k in ("modifies", "rerolls", "grants") if (word := getattr(clause, k))), ("", "")
    )


class OwnRules:
    """An army's declarations. One with a problem is left out, so its rule stays manual."""

    def __init__(self, roster: Roster) -> None:
        names = [key(wording.name) for wording in roster.file.rules]
        self.readings = [
            Reading(wording, roster, names[n] in names[:n]) for n, wording in enumerate(roster.file.rules)
        ]
        self._sound = {key(each.name): each.rule() for each in self.readings if not each.problems}

    def problems(self) -> list[str]:
        return [
            f"The rule {quote(each.name)}: {text}"
            for each in self.readings
            for text in each.problems.values()
        ]

    def require_sound(self) -> None:
        if problems := self.problems():
            raise InputError(problems[0])

    def in_place_of(self, rule: Manual) -> OwnRule | None:
        found = self._sound.get(key(rule.name)) if self._sound else None
        return found if found and bool(found.wording.timing) == (rule.kind == STRATAGEM) else None

    def held_by(self, *holders: str) -> list[OwnRule]:
        """Of those that the data lacks."""
        return [rule for rule in self._sound.values() if rule.wording.held_by in holders]


def index_entry(rule: OwnRule) -> Rule:
    """Says what the referee does with it, beside the player's own text."""
    wording, sentences = rule.wording, []
    if wording.timing:
        target = f", for a unit that is {wording.target}" if wording.target else ""
        lasts = words.DURATIONS[wording.duration]
        sentences.append(f"{wording.cost} CP. {words.TIMINGS[wording.timing].label}{target}, {lasts}.")
    for clause in wording.effects:
        parts = [words.term_of(clause)[1].label, *(words.condition_of(each)[2].label for each in clause.when)]
        if clause.bearer:
            parts.append("for the bearer only")
        sentences.append(f"{', '.join(parts)}.")
    return Rule(rule.id, rule.name, "Your own rules", " ".join((*sentences, rule.text)).strip(), "house")


@lru_cache(maxsize=50)
def _printed(faction: Faction) -> dict[str, tuple[Manual, bool]]:
    """Every rule that its armies could have, with whether it is enforced. Its own come before its allies'."""
    own = [
        *faction.rules,
        *(rule for each in faction.detachments for rule in each.rules),
        *(enhancement.rule for each in faction.detachments for enhancement in each.enhancements),
    ]
    rules = [(faction.id, rule) for rule in own]
    for sheet in faction.with_allies:
        weapons = {name for kind in sheet.kinds for name in kind.weapons}
        gear = (Manual(fold(item), item, "wargear") for item in sheet.wargear if item not in weapons)
        rules += ((sheet.faction, rule) for rule in (*sheet.abilities, *gear))
    return {key(rule.name): (rule, bool(enforced(owner, rule.name))) for owner, rule in reversed(rules)}


@cache
def _all_keywords() -> Keywords:
    units = records("units")
    return keywords(
        each
        for unit in units
        for each in (unit["name"], *unit.get("keywords", ()), *unit.get("faction_keywords", ()))
    )
