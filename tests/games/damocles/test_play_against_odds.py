"""Seeded attacks, played through the real rules, against the exact odds."""

from collections import Counter
from math import sqrt

import pytest

import wartable
from tests.games.damocles.arrange import Battle, arms, unit
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.odds import Side, melee
from wartable.games.damocles.situation import fighter

TRIALS = 600
SPARES = (unit(44, 44, points=200), unit(4, 4, points=200))  # so that nobody is Glorious


def trials(battle):
    """The battle played on from its pending roll to the next real choice, with each seed."""
    for seed in range(TRIALS):
        match = battle.match.fork(seed)
        match.set_manual(False)
        yield Battle.of(match)


def agrees(seen, chance):
    """To within four standard deviations, and one trial."""
    return abs(seen - TRIALS * chance) <= 4 * sqrt(TRIALS * chance * (1 - chance)) + 1


def disagreements(units, full, wounds_lost, routed):
    """Running totals are compared, as they show a small shift that single counts would hide."""
    lost = Counter(full - unit.wounds for unit in units)
    found = [
        f"{n} W or fewer"
        for n in range(full)
        if not agrees(sum(lost[k] for k in range(n + 1)), min(1, sum(wounds_lost[: n + 1])))
    ]
    return found + ["routed"] * (not agrees(sum(unit.where == "fled" for unit in units), routed))


def printed(rules):
    return [id if x is None else f"{id} {x}" for id, x in rules.items()]


def held(rules):
    return {id: x or 1 for id, x in rules.items()}


@pytest.mark.parametrize(
    ("attacks", "weapon", "defence", "save", "target", "reroll"),
    [
        (12.5, {}, 4, 0, {}, "none"),
        (24, {"heavy-wound": None}, 8, 0, {}, "failed"),
        (8, {"devastating": 3, "venom": 1, "piercing": 1}, 5, 5, {"ward": 6}, "none"),
        (20, {"terrifying": 2}, 3, 0, {}, "successful"),
        (60, {"crushing": 4}, 13, 0, {"armored": None}, "none"),
    ],
)
def test_a_shot_comes_out_as_the_odds_say(attacks, weapon, defence, save, target, reroll):
    stats = {"dodge": defence - 1, "toughness": defence, "bravery": 7, "save": save}
    odds = wartable.odds(
        {
            "game": "damocles",
            "weapon": {"attacks": attacks, "rules": printed(weapon)},
            "target": {**stats, "wounds": 24, "rules": printed(target)},
            "situation": {"reroll": reroll},
        }
    )
    ours = unit(weapons=arms(attacks, range=12, rules=held(weapon)))
    battle = Battle(ours, [unit(24, 16, rules=held(target), **stats), SPARES[1]], "shooting")
    if reroll != "none":
        battle.overrule("reroll", "a1" if reroll == "failed" else "b1", name=reroll, until="battle")
    ends = [end["b1"] for end in trials(battle.shoot("a1", "b1"))]
    assert disagreements(ends, 24, odds.wounds_lost, odds.routed) == []


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (unit(weapons=arms(16), bravery=6), unit(24, 20, weapons=arms(16), bravery=7)),
        (
            unit(weapons=arms(14, rank=1)),
            unit(24, 20, weapons=arms(20), category="monster", models=2, wounds=12),
        ),
    ],
)
def test_a_melee_comes_out_as_the_odds_say(ours, theirs):
    battle = Battle([ours, SPARES[0]], [theirs, SPARES[1]], "melee")
    play, ends = battle.play, list(trials(battle))
    sides = (
        Side(fighter(play, battle[id]), play.profile(battle[id]).weapons, frozenset([v.MELEE]))
        for id in ("a1", "b1")
    )
    for id, odds in zip(("a1", "b1"), melee(play.book, *sides), strict=True):
        assert disagreements([end[id] for end in ends], 24, odds.wounds_lost, odds.routed) == []
