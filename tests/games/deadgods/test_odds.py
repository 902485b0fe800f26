"""The probability tables of the rulings, worked out by hand, against the odds that players are shown."""

from fractions import Fraction
from math import sqrt

import pytest
from icepool import d6

import wartable
from tests.games.deadgods.arrange import Table, box, duel, model
from wartable import Answer, InputError

# Profile, wounds and Leader: two actions, one action, Unruly.
ACTIVATION = {
    ("Peasant", 0, False): "1/4 1/2 1/4",
    ("Peasant", 1, False): "1/9 4/9 4/9",
    ("Peasant", 2, False): "1/36 5/18 25/36",
    ("Peasant", 0, True): "4/9 4/9 1/9",
    ("Peasant", 1, True): "1/4 1/2 1/4",
    ("Peasant", 2, True): "1/9 4/9 4/9",
    ("Knight", 0, False): "4/9 4/9 1/9",
    ("Knight", 1, False): "1/4 1/2 1/4",
    ("Knight", 2, False): "1/9 4/9 4/9",
    ("Knight", 0, True): "25/36 5/18 1/36",
    ("Knight", 1, True): "4/9 4/9 1/9",
    ("Knight", 2, True): "1/4 1/2 1/4",
}
# The chance of a hit: the chance of a wound against D3, D4 and D5.
WOUNDS = {
    "0": "0 0 0",
    "1/6": "1/9 1/12 1/18",
    "1/3": "2/9 1/6 1/9",
    "1/2": "1/3 1/4 1/6",
    "2/3": "4/9 1/3 2/9",
    "5/6": "5/9 5/12 5/18",
}
MELEE = {
    "1/3": ["Bowmaster", "Peasant", "Wytch"],
    "1/2": ["Ghost Warrior", "Golem", "High Priest", "Relic Hunter", "Skirmisher"],
    "2/3": ["Assassin", "Champion", "Knight"],
}
# The chance of a hit at +0, +1 and so on.
SHOOTING = {
    "1/3 1/6 0": ["Golem", "High Priest", "Knight", "Peasant", "Relic Hunter", "Wytch"],
    "1/2 1/3 1/6 0": ["Assassin", "Skirmisher"],
    "2/3 1/2 1/3 1/6 0": ["Bowmaster"],
}


def fractions(row):
    return [Fraction(cell) for cell in row.split()]


def assert_row(hit, option, arrange):
    d3, d4, d5 = fractions(WOUNDS[hit])
    for target, chance in (("Peasant", d3), ("Knight", d4), ("Champion", d5), ("Golem", d5)):
        table = arrange(model(target, 24, 18))
        assert Fraction(table.highest(option), 6) == Fraction(hit)
        assert table.options[option].chance == pytest.approx(chance)


@pytest.mark.parametrize(("case", "row"), ACTIVATION.items())
def test_the_activation_table(case, row):
    profile, wounds, leader = case
    two, one, unruly = fractions(row)
    table = Table([model(profile, wounds=wounds, leader=leader, momentum=0), model("Peasant", 5, 5)])
    option = table.options["activate:a1"]
    assert option.chance == pytest.approx(two + one)
    assert f"{float(two):.0%}" in option.detail
    assert (f"{float(unruly):.0%}" in option.warning) == bool(wounds)
    table.do("activate:a1")
    played = [Table.of(table.match.fork()).roll(a, b).state.actions for a in range(1, 7) for b in range(1, 7)]
    assert [Fraction(played.count(n), 36) for n in (2, 1, 0)] == [two, one, unruly]


@pytest.mark.parametrize(("hit", "profile"), [(hit, p) for hit, profiles in MELEE.items() for p in profiles])
def test_the_melee_table(hit, profile):
    assert_row(hit, "charge:b1", lambda target: duel(profile, target).do("move", (20, 18)))


def test_the_melee_table_with_mighty_or_a_relic_to_guard():
    assert_row("5/6", "charge:b1", lambda target: duel("Champion", target))
    assert_row("5/6", "charge:b1", lambda target: duel("Knight", target, relics=[(23, 20)]))


def test_a_relic_hunter_with_a_relic_defends_as_d5():
    table = duel(theirs=model("Relic Hunter", 21, 18, carrying=True))
    assert table.options["charge:b1"].chance == pytest.approx(1 / 9)


@pytest.mark.parametrize(("row", "profile"), [(r, p) for r, profiles in SHOOTING.items() for p in profiles])
def test_the_shooting_table(row, profile):
    for penalty, hit in enumerate(row.split()):
        hedges = [box(19 + n, 16, 19.5 + n, 20, screens=True, height=2) for n in range(penalty)]
        assert_row(hit, "focused-shot:b1", lambda target, t=hedges: duel(profile, target, terrain=t))


def test_the_shooting_table_with_sniper():
    assert_row("5/6", "full-fire:b1", lambda target: duel("Bowmaster", target))


@pytest.mark.parametrize(("roll", "once", "twice"), [("claim", "1/2", "3/4"), ("unliving", "1/6", "11/36")])
def test_claims_and_unliving_with_and_without_a_second_try(roll, once, twice):
    table = Table([model("Ghost Warrior", wounds=1), model("Peasant", 5, 5)], relics=[(18, 18)])
    table = table.activate().do("claim:relic-1") if roll == "claim" else table.activate("a1", (6, 6))

    def succeeds(first, second=None):
        twin = Table.of(table.match.fork()).roll(first, keep=not second)
        if second:
            assert twin.options["reroll:1"].chance == pytest.approx(Fraction(once))
            twin.do("reroll:1").roll(second)
        return bool(twin["a1"].relic) if roll == "claim" else twin["a1"].where == "table"

    faces = range(1, 7)
    assert Fraction(sum(map(succeeds, faces)), 6) == Fraction(once)
    assert Fraction(sum(succeeds(a) or succeeds(a, b) for a in faces for b in faces), 36) == Fraction(twice)


@pytest.mark.parametrize(
    ("ours", "theirs", "option"),
    [
        ("Champion", "Peasant", "charge:b1"),
        ("Bowmaster", "Golem", "full-fire:b1"),
        ("Wytch", "Assassin", "focused-shot:b1"),
    ],
)
def test_seeded_attacks_through_the_real_rules_agree_with_the_odds_shown(ours, theirs, option):
    table, trials, wounds = duel(model(ours, momentum=0), model(theirs, 21, 18, momentum=0)), 800, 0
    chance = table.options[option].chance
    for seed in range(trials):
        match = table.match.fork(seed)
        match.set_manual(False)
        match.apply(Answer(option))
        wounds += match.run.play.model("b1").wounds
    assert abs(wounds / trials - chance) < 3.5 * sqrt(chance * (1 - chance) / trials)


@pytest.mark.parametrize("stat", [3, 4, 5])
def test_queries_agree_with_icepool(stat):
    for defence in (3, 4, 5):
        for hit, save in ((0, 0), (1, 0), (-1, -1), (4, 0), (-4, 3), (2, -5)):
            wound = ((d6 + hit < stat) & (d6 + save >= defence)).probability(True)
            query = {"stat": stat, "defence": defence, "hit_modifier": hit, "defence_modifier": save}
            answer = wartable.odds({"game": "deadgods", **query})
            assert answer.wounds_lost == pytest.approx([1 - wound, wound])
            assert answer.mean_wounds_lost == pytest.approx(wound)


def test_the_activation_odds_shown_agree_with_icepool_under_holy_hand_and_horrifying():
    ours = [model("High Priest", wounds=2, carrying=True), model("Peasant", 5, 5)]
    option = Table(ours, model("Wytch", 20, 18)).options["activate:a1"]
    assert option.chance == pytest.approx((2 @ (d6 + 2 - 1 + 1 < 5) > 0).probability(True))


def test_a_querys_modifiers_default_to_none():
    assert wartable.odds({"game": "deadgods", "stat": 4, "defence": 3}).mean_wounds_lost == pytest.approx(
        1 / 3
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hit_modifer": 1}, 'Did you mean "hit_modifier"'),
        ({"stat": -1}, "stat: .*at least 0"),
        ({"stat": 4.5}, "stat: .*whole number"),
        ({"stat": True}, "stat: .*whole number"),
        ({"defence": float("nan")}, "defence: .*finite"),
        ({"hit_modifier": 10**30}, "hit_modifier: .*finite"),
        ({"game": "deadgod"}, 'Did you mean "deadgods"'),
    ],
)
def test_a_bad_query_is_refused_with_the_place_and_the_cause(change, message):
    with pytest.raises(InputError, match=message):
        wartable.odds({"game": "deadgods", "stat": 4, "defence": 3, **change})
