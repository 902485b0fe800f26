"""Odds queries."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.events import Modifier
from wartable.engine.files import Document
from wartable.engine.game import Odds
from wartable.engine.schema import convert_file
from wartable.games.deadgods.checks import wound_chance
from wartable.games.deadgods.content import StatValue
from wartable.games.deadgods.rolls import Check

Shift = Annotated[int, Meta(ge=-20, le=20)]


class _Query(Struct):
    game: str
    stat: StatValue
    defence: StatValue
    hit_modifier: Shift = 0
    defence_modifier: Shift = 0


def odds(document: Document) -> Odds:
    query = convert_file(document, _Query)
    attack = Check("roll-under", "", query.stat, (Modifier("roll-under", query.hit_modifier),))
    defence = Check("defence", "", query.defence, (Modifier("roll-under", query.defence_modifier),))
    chance = wound_chance(attack, defence)
    return Odds([float(1 - chance), float(chance)], float(chance))
