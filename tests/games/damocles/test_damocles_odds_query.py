"""Odds queries, against the tables of the rulings and against icepool."""

from fractions import Fraction
from random import Random
from time import process_time

import icepool
import pytest
from icepool import d6

from tests.games.damocles.odds_oracle import BOOK, attack_die, fighter, saved, share
from wartable import InputError
from wartable.engine.files import Document
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.nerves import control
from wartable.games.damocles.odds import odds

# The score needed, and Armored: plain, re-rolling failures, re-rolling successes, and two re-rolls.
ATTACKS = {
    (2, False): "5/6 35/36 25/36 215/216",
    (3, False): "2/3 8/9 4/9 107/108",
    (4, False): "1/2 3/4 1/4 17/18",
    (5, False): "1/3 5/9 1/9 5/6",
    (6, False): "1/6 11/36 1/36 17/27",
    (7, False): "5/36 335/1296 25/1296 521/1296",
    (8, False): "1/9 17/81 1/81 497/1458",
    (9, False): "1/12 23/144 1/144 67/243",
    (10, False): "1/18 35/324 1/324 535/2592",
    (11, False): "1/36 71/1296 1/1296 1549/11664",
    (12, False): "1/36 71/1296 1/1296 3781/46656",
    (12, True): "5/216 2135/46656 25/46656 21461/279936",
    (13, True): "1/54 107/2916 1/2916 159811/2519424",
    (14, True): "1/72 143/5184 1/5184 10513/209952",
    (15, True): "1/108 215/11664 1/11664 20485/559872",
    (16, True): "1/216 431/46656 1/46656 57889/2519424",
    (17, True): "1/216 431/46656 1/46656 139321/10077696",
}
# B: passing a control roll on 1 to 5 dice, and fleeing on 1 to 3.
NERVES = {
    5: ("2/3 1/6 1/54 1/1296 0", "1/3 5/6 53/54"),
    6: ("5/6 5/18 5/108 5/1296 1/7776", "1/6 13/18 103/108"),
    7: ("1 5/12 5/54 5/432 1/1296", "0 7/12 49/54"),
    8: ("1 7/12 35/216 35/1296 7/2592", "0 5/12 181/216"),
    9: ("1 13/18 7/27 35/648 7/972", "0 5/18 20/27"),
    10: ("1 5/6 3/8 7/72 7/432", "0 1/6 5/8"),
    11: ("1 11/12 1/2 103/648 7/216", "0 1/12 1/2"),
}
UNSAVED = "5/6 2/3 1/2 5/12 1/3 1/4 5/24 1/6 1/8"


def cells(row):
    return [Fraction(cell) for cell in row.split()]


def exactly(value):
    return pytest.approx(value, rel=1e-11, abs=1e-14)


def ask(weapon=(), target=(), **situation):
    query = {
        "game": "damocles",
        "weapon": {"attacks": 1, **dict(weapon)},
        "target": {"dodge": 0, "toughness": 0, "wounds": 24, "bravery": 8, **dict(target)},
        "situation": situation,
    }
    return odds(Document(query, "q"))


@pytest.mark.proves("attack-roll", "improved-roll", "reroll", "armored")
@pytest.mark.parametrize(("case", "row"), ATTACKS.items())
def test_the_attack_table(case, row):
    needed, armored = case
    ways = (("none", []), ("failed", []), ("successful", []), ("failed", ["Drilled"]))
    target = {"dodge": needed, "rules": ["Armored"] * armored}
    found = [ask({"rules": rules}, target, reroll=reroll).wounds_lost[1] for reroll, rules in ways]
    assert found == exactly(cells(row))


@pytest.mark.proves("attack-roll", "improved-roll")
@pytest.mark.parametrize(("needed", "armored", "chance"), [(0, 0, "5/6"), (30, 0, "1/36"), (30, 1, "1/216")])
def test_scores_beyond_the_table_keep_its_end_rows(needed, armored, chance):
    found = ask(target={"dodge": needed, "rules": ["Armored"] * armored})
    assert found.mean_wounds_lost == exactly(Fraction(chance))


@pytest.mark.proves("heavy-wound")
@pytest.mark.parametrize("needed", range(2, 13))
def test_heavy_wound_adds_a_thirty_sixth_of_a_wound(needed):
    plain = cells(ATTACKS[needed, False])[0]
    found = ask({"rules": ["heavy wound"]}, {"dodge": needed})
    assert found.mean_wounds_lost == exactly(plain + Fraction(1, 36))


@pytest.mark.proves("control-roll")
@pytest.mark.parametrize(("bravery", "rows"), NERVES.items())
def test_the_control_table(bravery, rows):
    cases = ((24, False), (18, False), (12, False), (6, False), (6, True))
    found = [control(BOOK, fighter(left=left, bravery=bravery), hard).chance for left, hard in cases]
    assert found == cells(rows[0])
    assert control(BOOK, fighter(bravery=bravery, facts=[v.ENCIRCLED])).chance == found[1]


@pytest.mark.proves("rout-roll", "condition", "crushing")
@pytest.mark.parametrize(("bravery", "rows"), NERVES.items())
def test_the_rout_table_with_a_roll_for_each_step_lost(bravery, rows):
    for steps, flees in enumerate(cells(rows[1]), 1):
        found = ask({"rules": [f"Crushing {6 * steps}"]}, {"bravery": bravery})
        assert found.routed == exactly(Fraction(5, 6) * (1 - (1 - flees) ** steps))


@pytest.mark.proves("save-roll")
def test_the_share_of_wounds_that_each_save_lets_through():
    found = [ask(target={"dodge": 4, "save": save}).mean_wounds_lost * 2 for save in range(1, 11)]
    assert found == exactly([*cells(UNSAVED), Fraction(1, 8)])


@pytest.mark.proves("dodge-or-block", "precision", "strength")
@pytest.mark.parametrize(("precision", "strength", "chance"), [(-1, -2, "1/3"), (0, -4, "1/2")])
def test_the_nekhtou_take_the_better_defence(precision, strength, chance):
    found = ask({"precision": precision, "strength": strength}, {"dodge": 4, "toughness": 7})
    assert found.wounds_lost[1] == exactly(Fraction(chance))


@pytest.mark.proves("half-attack")
def test_half_an_attack_needs_two_more():
    assert ask({"attacks": 2.5}, {"dodge": 3}).mean_wounds_lost == exactly(Fraction(5, 3))


@pytest.mark.proves("reroll", "elusive")
def test_opposite_rerolls_cancel():
    assert ask(target={"dodge": 4, "rules": ["Elusive"]}, reroll="failed").mean_wounds_lost == exactly(0.5)


@pytest.mark.proves("piercing", "shielded", "ward")
def test_sv_is_capped_before_it_is_pierced_and_a_ward_comes_last():
    found = ask({"rules": ["Piercing 3"]}, {"dodge": 4, "save": 8, "rules": ["Shielded 4", "Ward 5+"]})
    assert found.mean_wounds_lost == exactly(Fraction(1, 2) * Fraction(1, 4) * Fraction(2, 3))


@pytest.mark.proves("terrifying")
def test_terror_lowers_bravery():
    found = ask({"rules": ["Crushing 6", "Terrifying 3"]}, {"bravery": 8})
    assert found.routed == exactly(Fraction(5, 6) * Fraction(1, 3))


@pytest.mark.proves("wound-multiplier", "devastating", "venom", "save-timing", "wounds")
@pytest.mark.parametrize("seed", range(60))
def test_whole_distributions_agree_with_icepool(seed):
    random = Random(seed)
    halves, wounds, bravery = random.randint(1, 16), random.randint(1, 30), random.randint(1, 12)
    dodge, toughness, save = random.randint(2, 9), random.randint(2, 9), random.choice((0, 0, 2, 4, 9))
    precision, strength, shift = -random.randint(0, 3), -random.randint(0, 3), random.randint(-2, 4)
    reroll, heavy = random.choice(("none", "failed", "successful")), random.random() < 0.5
    times, sides, more = random.choice((1, 2)), random.choice((1, 3)), random.choice((0, 1))
    rules = [f"Crushing {times}", f"Devastating D{sides}", *["Heavy Wound"] * heavy, *["Venom 1"] * more]

    def wounds_of(needed):
        def dealt(result, face):
            return result and face * times * (result if heavy else 1) + more

        return saved(icepool.map(dealt, attack_die(needed, reroll), icepool.d(sides)), save)

    needed = max(dodge + precision, toughness + strength) + shift
    lost = ((halves // 2) @ wounds_of(needed) + (halves % 2) @ wounds_of(needed + 2)).clip(0, wounds)

    def flees(left):
        steps = 3 if left == 1 < wounds else sum(4 * left <= n * wounds for n in (1, 2, 3))
        return 1 - (1 - share(steps @ d6, lambda total: total >= bravery and total > steps)) ** steps

    found = ask(
        {"attacks": halves / 2, "precision": precision, "strength": strength, "rules": rules},
        {"dodge": dodge, "toughness": toughness, "wounds": wounds, "bravery": bravery, "save": save},
        defense_modifier=shift,
        reroll=reroll,
    )
    assert found.wounds_lost == exactly([lost.probability(n) for n in range(wounds + 1)])
    assert found.mean_wounds_lost == exactly(lost.mean())
    assert found.routed == exactly(sum(lost.probability(n) * flees(wounds - n) for n in range(wounds)))


def test_the_largest_query_is_quick():
    began = process_time()
    rules = ["Crushing 20", "Devastating 20", "Venom 20", "Heavy Wound"]
    found = ask({"attacks": 1000, "rules": rules}, {"dodge": 30, "wounds": 1000, "save": 9})
    assert sum(found.wounds_lost) == exactly(1)
    assert process_time() - began < 2


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"weapon": {"attacks": 10**6}}, "weapon, attacks: .* at most 1000"),
        ({"target": {"wounds": 10**6}}, "target, wounds: .* at most 1000"),
        ({"target": {"wounds": 0}}, "target, wounds: .* at least 1"),
        ({"weapon": {"attacks": float("nan")}}, "weapon, attacks: must be a finite number"),
        ({"weapon": {"strenght": -1}}, 'weapon: .* Did you mean "strength"'),
        ({"defence_modifier": 1}, 'situation: .* Did you mean "defense_modifier"'),
        ({"reroll": "fails"}, 'situation, reroll: .* Did you mean "failed"'),
        ({"weapon": {"rules": ["Heavy Wund"]}}, 'weapon, rules #1: .* Did you mean "Heavy Wound"'),
        ({"weapon": {"rules": ["Armored"]}}, "Armored is one of the target's rules"),
        ({"target": {"rules": ["Rage"]}}, "Rage is one of the weapon's rules"),
        ({"weapon": {"rules": ["Crushing"]}}, "Crushing needs a number from 1 to 20"),
        ({"weapon": {"rules": ["Crushing 21"]}}, "Crushing needs a number from 1 to 20"),
        ({"weapon": {"rules": ["Crushing -2"]}}, "Crushing needs a number from 1 to 20"),
        ({"weapon": {"rules": ["Crushing 2.5"]}}, "Crushing needs a number from 1 to 20"),
        ({"weapon": {"rules": ["Rage 2"]}}, "Rage takes no number"),
        ({"weapon": {"rules": ["Rage", "RAGE"]}}, "rules #2: Rage appears twice"),
    ],
)
def test_a_bad_query_is_refused_with_its_place_and_cause(query, message):
    with pytest.raises(InputError, match=f"^q: .*{message}"):
        ask(**query)
