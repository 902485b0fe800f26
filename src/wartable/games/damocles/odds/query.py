"""Odds queries: one weapon against one unhurt squad."""

import re
from collections.abc import Mapping
from typing import Annotated, Final

from msgspec import Meta, Struct, structs

from wartable.engine.declarations import Declared, compiled
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.game import Odds
from wartable.engine.names import find, quote
from wartable.engine.schema import convert_file
from wartable.games.damocles.content import SPECIAL, WITH_X
from wartable.games.damocles.fighters import Book, Fighter
from wartable.games.damocles.house import read_house
from wartable.games.damocles.odds.exchange import shot
from wartable.games.damocles.odds.sides import Side
from wartable.games.damocles.odds.special import ATTACKERS, DEFENDERS, MOST_X, ruled
from wartable.games.damocles.profiles import Edge, Profile, Score, Weapon
from wartable.games.damocles.vocabulary import WORDS

MOST_ATTACKS: Final = 1000
MOST_WOUNDS: Final = 1000

_Rules = Annotated[tuple[Annotated[str, Meta(max_length=60)], ...], Meta(max_length=20)]
_ENDS_IN_X: Final = re.compile(r"(.+?)[\s(]*(?:\b[dD]|[+×])?([-−]?[0-9][0-9.,]*)\+?\)?")
# A query has no table to read conditions from, so a rule that it names is in force.
_IN_FORCE: Final = {id: structs.replace(rule, when=(), duration="always") for id, rule in SPECIAL.items()}
_BOOK: Final = Book(read_house(None), compiled(_IN_FORCE, WORDS))


class RoutOdds(Odds, frozen=True):
    routed: float  # that the squad survives the wounds and then flees


class _Weapon(Struct):
    attacks: Annotated[float, Meta(ge=0, le=MOST_ATTACKS)]
    precision: Edge = 0
    strength: Edge = 0
    rules: _Rules = ()


class _Target(Struct):
    dodge: Score
    toughness: Score
    wounds: Annotated[int, Meta(ge=1, le=MOST_WOUNDS)]
    bravery: Score
    save: Score = 0
    rules: _Rules = ()


class _Situation(Struct, frozen=True):
    defense_modifier: Annotated[int, Meta(ge=-20, le=20)] = 0
    reroll: str = "none"


class _Query(Struct):
    game: str
    weapon: _Weapon
    target: _Target
    situation: _Situation = _Situation()


def odds(document: Document) -> RoutOdds:
    query = convert_file(document, _Query)
    try:
        outcome = shot(_BOOK, *_sides(query))
    except InputError as error:
        raise InputError(f"{document.source}: {error}") from None
    return RoutOdds(list(outcome.wounds_lost), outcome.mean_wounds_lost, outcome.routed)


def _sides(query: _Query) -> tuple[Side, Side]:
    arms, target, situation = query.weapon, query.target, query.situation
    try:
        reroll = find(situation.reroll, {word: word for word in ("none", *WORDS.rerolls)}, "re-roll")
    except InputError as error:
        raise InputError(f"situation, reroll: {error}") from None
    rules = _held(arms.rules, "weapon", DEFENDERS, "target")
    weapon = Weapon("Weapon", arms.attacks, arms.precision, arms.strength, rules=rules)
    attacker = Fighter(
        Profile("Attacker", "infantry", 0, 0, 0, 1, 0), {}, 1, effects=ruled(failed=reroll == "failed")
    )
    # As models of 1 W, the squad has the right pool and takes no critical damage rolls.
    squad = Profile(
        "Target",
        "infantry",
        0,
        target.dodge,
        target.toughness,
        1,
        target.bravery,
        target.wounds,
        save=target.save,
    )
    effects = ruled(defence=situation.defense_modifier, successful=reroll == "successful")
    defender = Fighter(
        squad, _held(target.rules, "target", ATTACKERS, "weapon"), target.wounds, effects=effects
    )
    return Side(attacker, (weapon,)), Side(defender)


def _held(
    printed: tuple[str, ...], owner: str, misplaced: Mapping[str, Declared], other: str
) -> dict[str, int]:
    held: dict[str, int] = {}
    for number, text in enumerate(printed, 1):
        try:
            rule, x = _rule(text)
            if rule.id in misplaced:
                raise InputError(f"{rule.name} is one of the {other}'s rules.")
            if rule.id in held:
                raise InputError(f"{rule.name} appears twice.")
        except InputError as error:
            raise InputError(f"{owner}, rules #{number}: {error}") from None
        held[rule.id] = x
    return held


def _rule(text: str) -> tuple[Declared, int]:
    numbered = _ENDS_IN_X.fullmatch(text)
    rule = find(
        numbered[1] if numbered else text, {rule.name: rule for rule in SPECIAL.values()}, "special rule"
    )
    if rule.id not in WITH_X:
        if numbered:
            raise InputError(f"{rule.name} takes no number.")
        return rule, 1
    if not numbered or not numbered[2].isdigit() or not 1 <= int(numbered[2]) <= MOST_X:
        raise InputError(f"{rule.name} needs a number from 1 to {MOST_X}, as in {quote(f'{rule.name} 2')}.")
    return rule, int(numbered[2])
