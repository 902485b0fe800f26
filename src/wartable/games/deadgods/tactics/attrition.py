"""A rough model of a fight to the end, to judge whether a relic is worth the model that carries it off."""

from typing import NamedTuple

from wartable.games.deadgods.house import House
from wartable.games.deadgods.victory import survivor_wins


class Combatant(NamedTuple):
    endurance: float
    attack: float


def chance_to_win(
    house: House, own: list[Combatant], theirs: list[Combatant], scored: int, against: int
) -> float:
    """Each side loses its frailest model next, at a rate set by the other side's attacks."""
    own, theirs = sorted(own, reverse=True), sorted(theirs, reverse=True)
    # chances[b] is the chance with the current number of our models left against b of theirs.
    chances = [1.0 - survivor_wins(house, b, against, scored) for b in range(len(theirs) + 1)]
    our_attack = 0.0
    for a, ours in enumerate(own, 1):
        our_attack += ours.attack
        chances[0], their_attack = float(survivor_wins(house, a, scored, against)), 0.0
        for b, enemy in enumerate(theirs, 1):
            their_attack += enemy.attack
            kill, lose = our_attack / enemy.endurance, their_attack / ours.endurance
            chances[b] = (kill * chances[b - 1] + lose * chances[b]) / (kill + lose)
    return chances[-1]
