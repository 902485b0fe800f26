"""The dice worked out a second way, with icepool and fractions, for the odds to be checked against."""

from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
from icepool import d6

from wartable.engine.declarations import compiled
from wartable.games.damocles.content import SPECIAL
from wartable.games.damocles.fighters import Book, Fighter
from wartable.games.damocles.house import read_house
from wartable.games.damocles.profiles import Profile
from wartable.games.damocles.vocabulary import WORDS

BOOK = Book(read_house(None), compiled(SPECIAL, WORDS))


def fighter(
    models=8, each=3, left=None, defence=5, bravery=7, save=0, facts=(), rules=(), category="infantry"
):
    profile = Profile("Unit", category, 5, defence, defence, each, bravery, models, save=save)
    return Fighter(profile, dict(rules), left or models * each, facts=frozenset(facts))


def share(die, test):
    return die.map(lambda outcome: bool(test(outcome))).probability(True)


@cache
def attack_die(needed, reroll="none"):
    """0 for a failure, 1 for a success, and 2 for a 6 and then a 6."""

    def result(first, second):
        if first == second == 6:
            return 2
        return int(first > 1 and (first >= needed or (first == 6 and second + 5 >= needed)))

    die = icepool.map(result, d6, d6)
    again = {"none": [], "failed": [0], "successful": [1, 2]}[reroll]
    return die.map(lambda outcome: die if outcome in again else outcome)


def unsaved(save):
    scores = [4] * (save // 3) + [[], [6], [5]][save % 3]
    through = icepool.Die([1])
    for score in scores:
        through *= d6 < score
    return through


def saved(wounds, save):
    return wounds @ unsaved(save)


def steps_lost(left, most):
    return 3 if left == 1 < most else sum(4 * left <= quarters * most for quarters in (1, 2, 3))


@cache
def wounded(models, each, wounds, save):
    """Each way that `models`, a tuple of their W, can take `wounds` one at a time."""
    if not wounds or not models:
        return {models: Fraction(1)}
    *others, fittest = models
    rolls = next((n for n in (1, 2, 3) if 4 * (fittest - 1) <= (4 - n) * each < 4 * fittest), 0)
    lives = (1 - unsaved(save).mean() / 6) ** (rolls * (each >= 12)) * (fittest > 1)
    ways = Counter()
    for left, chance in ((sorted([*others, fittest - 1]), lives), (others, 1 - lives)):
        if chance:
            for end, further in wounded(tuple(left), each, wounds - 1, save).items():
                ways[end] += chance * further
    return ways


def exchange(sides):
    """The chance of each end: the W that both have left, and which fled. It knows no special rules."""
    units = [side.fighter for side in sides]
    ringed = ["encircled" in unit.facts for unit in units]
    ranks = [[(max(w.rank, 3 * ringed[n]), w) for w in side.weapons] for n, side in enumerate(sides)]

    def steps(n, models):
        return steps_lost(sum(models), units[n].most_wounds)

    def struck(n, rank, state, despair):
        own, enemy = (min(3, steps(k, state[k]) + ringed[k]) for k in (n, 1 - n))
        profile, total = units[n].profile, icepool.Die([0])
        for weapon in (weapon for at, weapon in ranks[1 - n] if at == rank):
            dice = Fraction(weapon.attacks) * units[1 - n].profile.models / (2 if enemy >= 2 else 1)
            halves = int(2 * dice * (Fraction(3, 2) if despair[1 - n] else 1) + Fraction(1, 2))
            needed = profile.dodge + weapon.precision - (enemy < own and not ringed[1 - n])
            total += (halves // 2) @ (attack_die(needed) > 0) + (halves % 2) @ (attack_die(needed + 2) > 0)
        ways, total = Counter(), saved(total, profile.save)
        for wounds in total.outcomes():
            for end, chance in wounded(state[n], profile.wounds, wounds, profile.save).items():
                ways[end] += chance * total.probability(wounds)
        return ways

    @cache
    def holds(n, step, owed):
        dice, bravery = min(3, step + ringed[n]), units[n].profile.bravery
        once = share(dice @ d6, lambda total: total < bravery or total == dice)
        return once ** (min(owed, 1) if ringed[n] else owed)

    margin = (d6 + units[0].profile.bravery - d6 - units[1].profile.bravery).map(
        lambda difference: difference or icepool.Reroll
    )
    start = tuple(
        tuple(sorted(filter(None, ((u.wounds + n) // u.profile.models for n in range(u.profile.models)))))
        for u in units
    )
    fighting, ends = {(start, (False, False)): Fraction(1)}, Counter()
    for rank in sorted({rank for side in ranks for rank, _ in side}):
        following = Counter()
        for (state, despair), chance in fighting.items():
            firsts, seconds = (struck(n, rank, state, despair) for n in (0, 1))
            for after, joint in (
                ((a, b), chance * p * q) for a, p in firsts.items() for b, q in seconds.items()
            ):
                left = tuple(map(sum, after))
                if not all(left):
                    ends[left, None] += joint
                    continue
                owed = [(steps(n, after[n]) - steps(n, state[n])) * (not despair[n]) for n in (0, 1)]
                keys = [(-owed[n], left[n]) for n in (0, 1)]
                leads = margin.probability("<", 0) if keys[0] == keys[1] else int(keys[0] < keys[1])
                for order, still in (((0, 1), joint * leads), ((1, 0), joint * (1 - leads))):
                    for n in order:
                        stays = holds(n, steps(n, after[n]), owed[n])
                        ends[left, n] += still * (1 - stays)
                        still *= stays
                    following[after, tuple(despair[n] or (ringed[n] and owed[n] > 0) for n in (0, 1))] += (
                        still
                    )
        fighting = following
    for (state, _), chance in fighting.items():
        ends[tuple(map(sum, state)), None] += chance
    return ends
