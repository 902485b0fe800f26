import json
from itertools import product
from math import sqrt
from random import Random

import pytest
from msgspec import convert

import wartable
from tests.games.wh40k.attacking import Firing, gun, model
from wartable import InputError
from wartable.games.wh40k.attacks import situations
from wartable.games.wh40k.odds.queries import SituationQuery, situation_of


def w(count, attacks, skill, strength, ap, damage, *abilities):
    return {
        "count": count,
        "attacks": attacks,
        "skill": skill,
        "strength": strength,
        "ap": ap,
        "damage": damage,
        "abilities": abilities,
    }


def m(count, toughness, save, wounds, **more):
    return {"count": count, "toughness": toughness, "save": save, "wounds": wounds} | more


def odds(weapons, models, keywords=(), **situation):
    query = {
        "game": "wh40k",
        "weapons": weapons,
        "target": {"models": models, "keywords": keywords},
        "situation": situation,
    }
    return wartable.odds(json.loads(json.dumps(query)))


MARINES = [m(10, 4, 3, 2)]
SAINT = [
    m(2, 3, 2, 2, invulnerable=4),
    m(5, 3, 3, 1, invulnerable=5),
    m(1, 3, 2, 5, invulnerable=4, character=True),
]
LORD = m(1, 7, 2, 6, invulnerable=4, character=True)
PAINLESS = [m(10, 4, 3, 2, feel_no_pain=5)]


# The chances of none and of one slain, and the mean wounds lost, from an independent calculation.
@pytest.mark.parametrize(
    ("weapons", "models", "situation", "expected"),
    [
        (
            [w(1, 6, 2, 9, -2, 3, "LETHAL HITS")],
            MARINES,
            {},
            (0.019435048516, 0.108280984592, 5.777777777778),
        ),
        (
            [w(1, 12, 2, 6, -1, 1, "LETHAL HITS")],
            [m(20, 3, 5, 1)],
            {},
            (1.5868519e-05, 0.000287847557, 7.222222222222),
        ),
        ([w(1, 1, 3, 12, -3, 6)], [m(10, 3, 5, 1)], {}, (4 / 9, 5 / 9, 5 / 9)),
        (
            [w(6, 1, 3, 4, 0, 3, "DEVASTATING WOUNDS")],
            [m(10, 4, 2, 2)],
            {},
            (0.382106504956, 0.398719831258, 16 / 9),
        ),
        (
            [w(5, 2, 3, 4, -1, 1)],
            MARINES,
            {"cover": True, "hit_modifier": -2},
            (0.799725604143, 0.193558145041, 5 / 6),
        ),
        (
            [w(4, 2, 3, 7, -2, "D3")],
            [m(5, 6, 3, 2)],
            {"damage_modifier": -1},
            (0.19517112572, 0.444575773206, 2.923955032758),
        ),
        ([w(2, 3, 3, 5, -1, 2)], SAINT, {}, (0.382106504956, 0.398719831258, 1.797684128162)),
        (
            [w(4, "D6", None, 5, -1, 1, "TORRENT"), w(3, 1, 3, 9, -4, "D6", "MELTA 2")],
            [m(4, 4, 7, 1, feel_no_pain=5), LORD],
            {"half_range": True},
            (0.000151921461, 0.001563464906, 6.5367730417),
        ),
        (
            [w(1, 6, 2, 8, -2, 2, "PRECISION", "DEVASTATING WOUNDS")],
            [m(3, 7, 2, 4, invulnerable=4), LORD | {"feel_no_pain": 4}],
            {},
            (0.974407686246, 0.025030161381, 2.084925582698),
        ),
        (
            [w(5, 3, 3, 4, 0, 1, "LETHAL HITS", "SUSTAINED HITS 1")],
            MARINES,
            {"critical_hit": 5, "reroll_hits": "failed", "reroll_wounds": "ones"},
            (0.036910555351, 0.234251586383, 4.814814814672),
        ),
        (
            [w(2, "D6+1", 4, 6, -1, 1, "BLAST 2", "TWIN-LINKED")],
            [m(12, 4, 4, 1)],
            {},
            (0.003601407242, 0.022884303888, 5.036495173634),
        ),
        (
            [w(3, 2, 3, 4, -1, 2, "ANTI-VEHICLE 4+", "DEVASTATING WOUNDS", "RAPID FIRE 1")],
            [m(1, 10, 3, 12)],
            {"half_range": True, "keywords": ["vehicle"]},
            (0.95757760504, 0.04242239496, 5.981405273586),
        ),
        (
            [w(20, 1, 3, 5, -1, "D3", "SUSTAINED HITS 1")],
            PAINLESS,
            {},
            (0.026387783415, 0.136018921669, 6.205376656229),
        ),
        ([w(120, 1, 3, 5, -1, "D3", "SUSTAINED HITS 1")], PAINLESS, {}, (2e-12, 2.09e-10, 19.991509945533)),
    ],
)
def test_known_answers(weapons, models, situation, expected):
    answer = odds(weapons, models, **situation)
    assert (*answer.slain[:2], answer.mean_wounds_lost) == pytest.approx(expected, abs=1e-9)
    assert len(answer.slain) == 1 + sum(each["count"] for each in models)


def test_extra_hits_do_not_wound_automatically():
    assert odds([w(36, 1, 6, 1, 0, 1, "LETHAL HITS", "SUSTAINED HITS 1")], MARINES).stages[
        "wounds"
    ] == pytest.approx(7)


def test_re_rolling_all_but_criticals_re_rolls_hits_too():
    answer = odds([w(36, 1, 3, 8, 0, 1, "LETHAL HITS")], [m(1, 9, 3, 50)], reroll_hits="non-critical")
    assert answer.stages["wounds"] == pytest.approx(16)


def test_devastating_damage_does_not_spill():
    answer = odds([w(6, 1, 2, 4, 0, 2, "SUSTAINED HITS 1", "DEVASTATING WOUNDS")], [m(20, 4, 2, 1)])
    assert answer.mean_slain == pytest.approx(4 / 3)


def test_feel_no_pain_is_rolled_for_all_the_damage():
    felt = (0 + (2 / 3) ** 2 + (1 - (1 / 3) ** 3 - 3 * (2 / 3) * (1 / 3) ** 2)) / 3
    assert odds(
        [w(1, 1, None, 8, 0, "D3", "TORRENT")], [m(1, 4, 7, 2, feel_no_pain=5)]
    ).wiped == pytest.approx(5 / 6 * felt)


def test_one_more_damage_on_a_d6_is_d6_plus_one():
    lost = odds([w(1, 1, None, 8, 0, "D6", "TORRENT")], [m(1, 4, 7, 9)], damage_modifier=1).wounds_lost
    assert lost == pytest.approx([1 / 6, 0, *[5 / 36] * 6, 0, 0])


def test_wasted_damage_is_shown():
    answer = odds([w(6, 1, 3, 5, 0, "D6")], [m(10, 4, 7, 2)])
    assert answer.mean_slain == pytest.approx(2.26556, abs=1e-5)
    assert answer.mean_damage_wasted == pytest.approx(6 * 4 / 9 * 3.5 - answer.mean_wounds_lost)


@pytest.mark.parametrize(("reroll", "chance"), [("ones", 7 / 12), ("failed", 3 / 4), ("one", 3 / 4)])
def test_a_die_is_re_rolled_once(reroll, chance):
    assert odds([w(1, 1, 4, 4, 0, 1)], MARINES, reroll_hits=reroll).stages["hits"] == pytest.approx(chance)


def test_a_single_re_roll_of_attacks_or_damage_goes_to_a_low_die():
    rolls = list(product(range(1, 7), repeat=2))
    lowest = sum(sum(dice) + max(0, 3.5 - min(dice)) for dice in rolls) / 36
    assert odds([w(2, "D6", 3, 4, 0, 1)], MARINES, reroll_attacks="one").stages["attacks"] == pytest.approx(
        lowest
    )
    first = sum(sum(dice) + next((3.5 - die for die in dice if die < 4), 0) for dice in rolls) / 36
    answer = odds([w(2, 1, None, 8, 0, "D6", "TORRENT")], [m(1, 4, 7, 20)], reroll_damage="one")
    assert answer.mean_wounds_lost == pytest.approx(25 / 36 * first + 10 / 36 * 4.25)


def test_a_better_save_never_lets_more_through():
    answers = [
        odds([w(10, 2, 3, 5, -1, "D3", "DEVASTATING WOUNDS")], [m(5, 4, save, 2), LORD])
        for save in range(2, 8)
    ]
    means = [each.mean_wounds_lost for each in answers]
    assert means == sorted(means)
    assert all(chance >= 0 for each in answers for chance in each.wounds_lost)


def test_five_hundred_attacks_are_answered():
    answer = odds([w(500, 1, 3, 4, 0, "D3", "SUSTAINED HITS 1", "DEVASTATING WOUNDS")], SAINT)
    assert (sum(answer.slain), answer.wiped, answer.leader_slain) == pytest.approx((1, 1, 1))


def test_real_units_name_what_is_not_applied():
    query = {
        "game": "wh40k",
        "attacker": {"unit": "typhus"},
        "target": {"unit": "Intercessor Squad", "count": 10},
    }
    answer = wartable.odds(query)
    assert answer.mean_slain == pytest.approx(22 / 9)
    assert "Intercessor Squad: Objective Secured" in answer.not_applied
    query["attacker"]["weapons"] = ["Lakrimae - sweep"]
    assert wartable.odds(query).stages["attacks"] == 12


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weapons": []}, 'needs "weapons"'),
        ({"weapons": [w(2000, "D6", 3, 4, 0, 1)]}, "limit of 2,000 attacks"),
        ({"weapons": [w(1, "D7", 3, 4, 0, 1)]}, "weapons #1: attacks: Write"),
        ({"weapons": [w(1, 1, None, 4, 0, 1)]}, 'needs a "skill"'),
        ({"weapons": [w(1, 1, 3, 4, 0, "99D6")]}, "damage"),
        ({"weapons": [w(1, 1, 3, 4, 0, 1, "SUSTAINED HIT 1")]}, "Did you mean"),
        ({"weapons": [w(2000, 1, 2, 4, 0, 1, "SUSTAINED HITS 20", "DEVASTATING WOUNDS")]}, "too much"),
        ({"target": {"models": [m(100, 4, 3, 100)]}}, "400 wounds"),
        ({"target": {}}, '"models" or a "unit"'),
        ({"target": {"unit": "Chaos Rhino"}}, 'needs a "faction"'),
        ({"target": {"unit": "Tyfus"}}, 'Did you mean "Typhus"'),
        ({"situation": {"reroll_hits": "all"}}, "reroll_hits"),
        ({"situation": {"covered": True}}, 'Did you mean "cover"'),
    ],
)
def test_a_bad_query_says_why(change, message):
    query = {"game": "wh40k", "weapons": [w(1, 1, 3, 4, 0, 1)], "target": {"models": MARINES}} | change
    with pytest.raises(InputError, match=message):
        wartable.odds(json.loads(json.dumps(query)))


ABILITIES = (
    "LETHAL HITS",
    "SUSTAINED HITS D3",
    "DEVASTATING WOUNDS",
    "TWIN-LINKED",
    "PRECISION",
    "BLAST",
    "MELTA 2",
    "RAPID FIRE D3",
    "ANTI-CHARACTER 4+",
)
TRIALS = 1200


@pytest.mark.parametrize("seed", range(16))
def test_the_odds_agree_with_seeded_play(seed, monkeypatch):
    pick = Random(seed)
    # Unequal strengths keep the pools apart, as a query has them.
    weapons = [
        w(
            pick.randint(1, 3),
            pick.choice([2, "D3", "D6"]),
            pick.randint(2, 5),
            s,
            -pick.randint(0, 3),
            pick.choice([1, 2, "D3", "D6"]),
            *pick.sample(ABILITIES, 3),
        )
        for s in pick.sample(range(3, 10), 2)
    ]
    kinds = [
        m(
            count,
            pick.randint(3, 7),
            pick.randint(2, 6),
            wounds,
            invulnerable=pick.choice([4, 7]),
            feel_no_pain=pick.choice([5, 7]),
            character=count == 1,
        )
        for count, wounds in ((2, 3), (3, pick.randint(1, 2)), (1, 4), (1, 3))
    ]
    modes = ["none", "one", "ones", "failed"]
    situation = {f"reroll_{key}": pick.choice(modes) for key in ("hits", "wounds", "damage", "attacks")}
    situation |= {
        "reroll_saves": pick.choice(["none", "ones", "failed"]),
        "half_range": True,
        "critical_hit": pick.choice([5, 6]),
        "damage_modifier": pick.choice([0, -1]),
    }
    expected = odds(weapons, kinds, **situation)

    def made(kind):
        has = "CHARACTER" if kind["character"] else "INFANTRY"
        return model(
            t=kind["toughness"],
            sv=kind["save"],
            w=kind["wounds"],
            inv=kind["invulnerable"],
            feel_no_pain=kind["feel_no_pain"],
            has=has,
        )

    given = situation_of(convert(situation, SituationQuery))
    monkeypatch.setattr(situations, "changes_for", lambda *_: given.changes)
    guns = [
        gun(*x["abilities"], a=x["attacks"], skill=x["skill"], s=x["strength"], ap=x["ap"], d=x["damage"])
        for x in weapons
        for _ in range(x["count"])
    ]
    squad = [made(kind) for kind in reversed(kinds[:2]) for _ in range(kind["count"])]
    firing = Firing([model(*guns)], squad, *map(made, kinds[2:]), facts=given.facts)
    total = sum(kind["count"] * kind["wounds"] for kind in kinds)
    played = [(total - sum(firing.run(pick).wounds()), firing.slain) for _ in range(TRIALS)]
    for n, chances in enumerate((expected.wounds_lost, expected.slain)):
        mean = sum(k * chance for k, chance in enumerate(chances))
        spread = sqrt(sum((k - mean) ** 2 * chance for k, chance in enumerate(chances)) / TRIALS)
        assert sum(each[n] for each in played) / TRIALS == pytest.approx(mean, abs=4 * spread)
