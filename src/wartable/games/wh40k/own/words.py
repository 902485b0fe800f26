"""The words in which players declare rules. Reading them needs no table."""

import re
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from wartable.dice import Dice
from wartable.engine.errors import InputError
from wartable.engine.names import find, fold, quote, unknown
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Role, may, moves_by, needs, plus, rerolls
from wartable.games.wh40k.attacks.changes import Change, Threshold, What
from wartable.games.wh40k.keywords import keyword
from wartable.games.wh40k.printed import CORE_ABILITIES, WEAPON_ABILITIES, printed, weapon_ability
from wartable.games.wh40k.profiles import Ability, Clause

ARMY: Final = "army"
STRATAGEM: Final = "stratagem"
MARKED: Final = "marked target"


class Term(Struct, frozen=True):
    label: str
    role: Role
    change: Change


def _values(role: Role, label: str, suffix: str, names: dict[What, str]) -> dict[str, Term]:
    return {f"{what}{suffix}": Term(label.format(name), role, plus(what, 1)) for what, name in names.items()}


_OF_AN_ATTACK: Final[dict[What, str]] = {
    "hit": "Hit rolls",
    "wound": "Wound rolls",
    "strength": "Strength",
    "ap": "AP",
    "damage": "Damage",
}
VALUES: Final = {
    **_values("attacking", "{} of its attacks", "", _OF_AN_ATTACK),
    **_values(
        "attacking", "{} of its weapons", "", {"attacks": "Attacks", "skill": "BS or WS", "range": "Range"}
    ),
    "ap on critical hits": Term("AP of its critical hits", "attacking", plus("critical-hit-ap", 1)),
    "damage on critical hits": Term(
        "Damage of its critical hits", "attacking", plus("critical-hit-damage", 1)
    ),
    "ap on critical wounds": Term("AP of its critical wounds", "attacking", plus("critical-ap", 1)),
    "damage on critical wounds": Term(
        "Damage of its critical wounds", "attacking", plus("critical-damage", 1)
    ),
    "stratagem discount": Term("CP saved by stratagems that target it", "having", plus("discount", 1)),
    **_values("attacked", "{} of attacks against it", " against", _OF_AN_ATTACK),
    **_values(
        "having",
        "Its {}",
        "",
        {
            "move": "Move",
            "toughness": "Toughness",
            "save": "Save",
            "leadership": "Leadership",
            "control": "Objective Control",
            "advance": "advance rolls",
            "charge": "charge rolls",
            "battle-shock": "battle-shock rolls",
        },
    ),
}
REROLLS: Final = {
    "hit": Term("Re-roll hit rolls", "attacking", rerolls("hit")),
    "hit of 1": Term("Re-roll hit rolls of 1", "attacking", rerolls("hit", "ones")),
    "wound": Term("Re-roll wound rolls", "attacking", rerolls("wound")),
    "wound of 1": Term("Re-roll wound rolls of 1", "attacking", rerolls("wound", "ones")),
    "damage": Term("Re-roll damage", "attacking", rerolls("damage")),
    "attacks": Term("Re-roll the number of attacks", "attacking", rerolls("attacks")),
    "save of 1": Term("Re-roll saves of 1", "attacked", rerolls("save-roll", "ones")),
    "advance": Term("Re-roll advance rolls", "having", rerolls("advance")),
    "charge": Term("Re-roll charge rolls", "having", rerolls("charge")),
}

_THRESHOLDS: Final[tuple[tuple[str, Role, Threshold, range], ...]] = (
    ("Invulnerable save {}+", "having", "invulnerable", range(2, 7)),
    ("Feel No Pain {}+", "having", "feel-no-pain", range(2, 7)),
    ("Feel No Pain {}+ against mortal wounds", "having", "mortal-feel-no-pain", range(2, 7)),
    ("Feel No Pain {}+ against psychic attacks", "having", "psychic-feel-no-pain", range(2, 7)),
    ("Critical hits on {}+", "attacking", "critical-hit", range(2, 6)),
    ("Critical wounds on {}+", "attacking", "critical-wound", range(2, 6)),
)
_PLAIN_ABILITIES: Final = ("deep-strike", "fights-first", "infiltrators", "lone-operative", "stealth")
_RANDOM_MOVES: Final = ("D6", "2D6", "3D6", *(f"{dice}+{n}" for dice in ("D6", "2D6") for n in (2, 3, 4, 6)))
_GRANTED: Final = (
    *(Term(name.format(n), role, needs(what, n)) for name, role, what, rolls in _THRESHOLDS for n in rolls),
    *(Term(CORE_ABILITIES[rule], "having", may(rule)) for rule in _PLAIN_ABILITIES),
    *(Term(printed(Ability("scouts", Dice(n))), "having", may("scouts", n)) for n in range(5, 13)),
    *(Term(f"Move {dice}", "having", moves_by(Dice.parse(dice))) for dice in _RANDOM_MOVES),
    *(Term(f"Redeploy {n}", "having", may(permits.REDEPLOY, n)) for n in range(1, 4)),
    Term("Split before the battle", "having", may(permits.SPLIT)),
    Term("Cover", "attacked", plus("cover", 0)),
    Term("Act while battle-shocked", "having", may(permits.ACT_WHILE_SHOCKED)),
    Term("Charge after advancing", "having", may(permits.CHARGE_AFTER_ADVANCING)),
    Term("Charge after falling back", "having", may(permits.CHARGE_AFTER_FALLING_BACK)),
    Term("Shoot after falling back", "having", may(permits.SHOOT_AFTER_FALLING_BACK)),
)
# Beside any weapon ability, as it is printed.
GRANTS: Final = {term.label: term for term in _GRANTED}
# The rules read these from a weapon's own profile, so granting one would do nothing.
_UNGRANTABLE: Final = ("extra-attacks", "indirect-fire", "one-shot")


class Condition(Struct, frozen=True):
    label: str
    roles: tuple[Role, ...] = ("attacking", "attacked")


_ANY_ROLE: Final[tuple[Role, ...]] = ("attacking", "attacked", "having")
CONDITIONS: Final = {
    "melee": Condition("in melee"),
    "ranged": Condition("for ranged attacks"),
    "half range": Condition("within half range"),
    "charged": Condition("in melee after the attacker has charged"),
    "leading": Condition("in an attached unit", _ANY_ROLE),
    "on an objective": Condition("while it is in range of an objective", _ANY_ROLE),
    "weakened": Condition("while it is below its starting strength", _ANY_ROLE),
    "target on an objective": Condition("if the target is in range of an objective", ("attacking",)),
    "closest target": Condition("against the closest eligible target", ("attacking",)),
    "target weakened": Condition("if the target is below its starting strength", ("attacking",)),
    "target below half": Condition("if the target is below half-strength", ("attacking",)),
    MARKED: Condition("against the enemy that you mark in your Command phase", ("attacking",)),
    "stronger": Condition("if the attack's S is greater than its T", ("attacked",)),
}
# Each is followed by keywords, with a slash between alternatives.
KEYWORD_TESTS: Final = {
    "against": Condition("against {}"),
    "not against": Condition("except against {}"),
    "is": Condition("if it is {}", _ANY_ROLE),
}
_KEYWORD_TEST: Final = re.compile(rf"(?i)\s*({'|'.join(KEYWORD_TESTS)})\s+(\S.*)")


class Timing(Struct, frozen=True):
    label: str
    duration: str = "phase"  # the usual one


TIMINGS: Final = {
    "selected to shoot": Timing("When the unit is selected to shoot"),
    "selected to fight": Timing("When the unit is selected to fight"),
    "selected to attack": Timing("When the unit is selected to shoot or fight"),
    "targeted by guns": Timing("When an enemy targets the unit in its Shooting phase"),
    "targeted in melee": Timing("When an enemy targets the unit in melee"),
    "targeted": Timing("When an enemy targets the unit, shooting or in melee"),
    "your command": Timing("In your Command phase", "next turn"),
    "selected to move": Timing("When the unit is selected to move", "turn"),
    "start of charge": Timing("As your Charge phase starts"),
    "after charging": Timing("When the unit has charged", "turn"),
    "start of fight": Timing("As the Fight phase starts"),
}
DURATIONS: Final = {
    "phase": "until the phase ends",
    "turn": "until the turn ends",
    "round": "until the battle round ends",
    "next turn": "until your next turn",
    "battle": "for the rest of the battle",
}


def spelt(word: str, among: Iterable[str], what: str) -> str:
    return find(word, {known: known for known in among}, what)


def term_of(clause: Clause) -> tuple[str, Term]:
    """What it does, with its word as it is properly spelt. Raises `InputError`."""
    if sum(map(bool, (clause.modifies, clause.rerolls, clause.grants))) != 1:
        raise InputError("An effect does one thing: it modifies, re-rolls or grants.")
    if clause.modifies:
        word = spelt(clause.modifies, VALUES, "value to modify called")
        term = VALUES[word]
        return word, Term(f"{term.label}: {clause.by:+}", term.role, plus(term.change.what, clause.by))
    if clause.rerolls:
        word = spelt(clause.rerolls, REROLLS, "re-roll called")
        return word, REROLLS[word]
    return _granted(clause.grants)


def _granted(word: str) -> tuple[str, Term]:
    if name := next((name for name in GRANTS if fold(name) == fold(word)), None):
        return name, GRANTS[name]
    if not fold(word).startswith(tuple(map(fold, ("ANTI", *WEAPON_ABILITIES)))):
        raise InputError(unknown(word, (*GRANTS, *WEAPON_ABILITIES), "ability to grant called"))
    ability = weapon_ability(word)
    name = printed(ability)
    if ability.rule in _UNGRANTABLE:
        raise InputError(f"{name} cannot be granted.")
    return name, Term(f"Its weapons have {name}", "attacking", Change("", "ability", ability=ability))


def condition_of(written: str) -> tuple[str, tuple[str, ...], Condition]:
    """Its word, any keywords that follow that, and what it is. Raises `InputError`."""
    if found := _KEYWORD_TEST.fullmatch(written):
        word, phrases = found[1].lower(), tuple(filter(None, map(keyword, found[2].split("/"))))
        if not phrases:
            raise InputError(f"{quote(written)} needs a keyword.")
        test = KEYWORD_TESTS[word]
        return word, phrases, Condition(test.label.format(" or ".join(phrases)), test.roles)
    word = spelt(written, CONDITIONS, "condition")
    return word, (), CONDITIONS[word]
