"""What several stratagems need."""

from wartable.games.wh40k.abilities.moments import OfUnit
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit


def itself(play: Play, seat: int, moment: OfUnit) -> list[Unit]:
    """The `targets` of a rule that is used on the moment's own unit."""
    return [moment.unit]


def worth_of_a_wound(play: Play, unit: Unit) -> float:
    """In points."""
    living = play.living(unit)
    return wound_worth(play, living[0]) if living else 0.0
