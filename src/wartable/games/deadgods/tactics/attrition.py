"""A rough model of a fight to the end, to judge whether a relic is worth the model that carries it off."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from wartable.games.deadgods.state import RELICS_TO_WIN
from wartable.games.deadgods.victory import outlasts


class Combatant(NamedTuple):
    endurance: float
    attack: float


Band = tuple[Combatant, ...]  # hardiest first


class Ending(NamedTuple):
    """For each side, the chance that it is left alone on the table with each number of models."""

    ours: dict[int, float]
    theirs: dict[int, float]

    def chance_to_win(self, survivor_always_wins: bool, scored: int, against: int) -> float:
        if scored >= RELICS_TO_WIN or against >= RELICS_TO_WIN:
            return 0.5 if scored == against else float(scored > against)
        total = 0.0
        for left, chance in self.ours.items():
            if survivor_always_wins or outlasts(left, scored, against):
                total += chance
        for left, chance in self.theirs.items():
            if not (survivor_always_wins or outlasts(left, against, scored)):
                total += chance
        return total


def band(combatants: Iterable[Combatant]) -> Band:
    return tuple(sorted(combatants, reverse=True))


@lru_cache(maxsize=4096)
def chances_to_win(own: Band, theirs: Band, against: int, survivor_always_wins: bool) -> tuple[float, ...]:
    """Item n is the chance with n relics scored."""
    ending = fight(own, theirs)
    return tuple([ending.chance_to_win(survivor_always_wins, n, against) for n in range(RELICS_TO_WIN + 1)])


def fight(own: Band, theirs: Band) -> Ending:
    """Each side loses its frailest model next, at a rate set by the other side's attacks."""
    if not own or not theirs:
        return Ending({len(own): 1.0}, {}) if own else Ending({}, {len(theirs): 1.0})
    our_attacks = list(accumulate(model.attack for model in own))
    their_attacks = list(accumulate(model.attack for model in theirs))
    # reached[b] is the chance that the fight comes to `a` of our models against b of theirs.
    reached, ours = [0.0] * len(theirs) + [1.0], {}
    for a in range(len(own), 0, -1):
        for b in range(len(theirs), 0, -1):
            kill = our_attacks[a - 1] / theirs[b - 1].endurance
            lose = their_attacks[b - 1] / own[a - 1].endurance
            killed = reached[b] * kill / (kill + lose)
            reached[b - 1] += killed
            reached[b] -= killed
        ours[a], reached[0] = reached[0], 0.0
    return Ending(ours, dict(enumerate(reached[1:], 1)))
