"""Checks an army, and readies two for battle."""

from typing import Final

from msgspec import structs

from wartable.engine.declarations import Declared
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.game import ArmyCheck, UnitRow
from wartable.games.damocles.armies.lists import (
    ArmyList,
    faction_points,
    generals,
    points,
    read_list,
    warlords,
)
from wartable.games.damocles.armies.restrictions import breaches
from wartable.games.damocles.cards import icon_of
from wartable.games.damocles.content import GAME_ID
from wartable.games.damocles.house import House
from wartable.games.damocles.profiles import Force

UNNAMED: Final = "Unnamed army"
MISTAKES_SHOWN: Final = 5


def check(document: Document, house: House) -> ArmyCheck:
    """A mistake in the file raises `InputError`, unless the builder saved the file as unfinished."""
    army = read_list(document)
    if not army.sheet.unfinished:
        _refuse_mistakes(army, document)
    problems = (*army.mistakes.listed(), *map(str, breaches(army, house)))
    leading = generals(army.units)
    rows = tuple(
        UnitRow(
            unit.name,
            unit.recruit.profile.models * unit.recruit.groups,
            unit.recruit.points,
            icon=icon_of(unit.recruit.profile),
            leader=leading.get(unit.entry.faction) is unit,
        )
        for unit in army.units
    )
    return ArmyCheck(
        game=GAME_ID,
        name=army.name or UNNAMED,
        summary=army.summary,
        legal=not problems,
        points=points(army.units),
        stated_points=army.sheet.points,
        units=rows,
        problems=problems,
        unread=document.unread,
        mode="Skirmish Mode" * army.skirmish,
        manual=tuple(rule.name for rule in army.declarations.own.values() if rule.is_manual),
    )


def muster(
    documents: tuple[Document, Document], house: House, *, lenient: bool = False
) -> tuple[tuple[Force, Force], tuple[Declared, ...]]:
    """Both forces, and the rules that they declare. `lenient` skips the restrictions on recruiting."""
    declared: dict[str, Declared] = {}
    forces = []
    for document in documents:
        army = read_list(document, declared)
        _refuse_mistakes(army, document)
        if (not lenient or not army.units) and (broken := breaches(army, house)):
            raise InputError(f"{document.source} is not a legal army. {' '.join(map(str, broken))}")
        declared = declared | army.declarations.own
        forces.append(_force(army))
    return (forces[0], forces[1]), tuple(declared.values())


def _force(army: ArmyList) -> Force:
    leading, chiefs = generals(army.units), warlords(army.units)
    recruits = tuple(
        structs.replace(
            u.recruit, general=leading.get(u.entry.faction) is u, warlord=chiefs.get(u.recruit.warband) is u
        )
        for u in army.units
    )
    return Force(army.name or UNNAMED, faction_points(army.units).most_common(1)[0][0], recruits)


def _refuse_mistakes(army: ArmyList, document: Document) -> None:
    if found := army.mistakes.listed():
        more = [f"And {len(found) - MISTAKES_SHOWN} more."] * (len(found) > MISTAKES_SHOWN)
        raise InputError(f"{document.source}: {' '.join(found[:MISTAKES_SHOWN] + more)}")
