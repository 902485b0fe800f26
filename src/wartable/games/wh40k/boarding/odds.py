"""What the odds need to know of a patrol: Set to Defend, and the abilities that a Leader could lend."""

from collections.abc import Iterator
from typing import Final

from wartable.games.wh40k.abilities.declaring import Gives
from wartable.games.wh40k.boarding.enhancements import ENHANCEMENTS
from wartable.games.wh40k.boarding.leaders import LENT, on_loan
from wartable.games.wh40k.boarding.manoeuvres import DEFEND, DEFENDING
from wartable.games.wh40k.catalogue.factions import faction
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.profiles import Recruit

_TOGGLED: Final = (DEFENDING, *on_loan(FACTIONS))
BOARDING: Final = (*ENHANCEMENTS, *_TOGGLED)
BOARDING_GIFTS: Final = tuple(Gives(each.rule, each.rule, "friend") for each in _TOGGLED)


def open_to(recruit: Recruit, brought: frozenset[str]) -> Iterator[str]:
    """The rules that it could come to hold, in a patrol that has brought those."""
    yield DEFEND
    for sheet in faction(recruit.faction).datasheets:
        if recruit.datasheet in sheet.joins or fits_any(recruit.models[0].keywords, sheet.joins_keywords):
            rules = (enforced(sheet.faction, ability.name) for ability in sheet.abilities)
            yield from (LENT + rule for rule in rules if rule and rule in brought)
