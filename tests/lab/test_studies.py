"""Each kind of study finds a truth that was planted."""

from collections import Counter
from math import exp

import pytest

import wartable
from tests.lab.oracle import Oracle, profiles, run
from wartable import InputError
from wartable.dice import derive
from wartable.engine.api import check_army
from wartable.engine.game import load_game
from wartable.lab.batch import Result
from wartable.lab.showings import Showing
from wartable.lab.studies import fair_costs

TRIO = ["ashen-hand", "iron-tithe", "long-dusk"]
SWAP = {"remove": ["bowmaster"], "add": ["Wytch"]}


def logistic(lead):
    return 1 / (1 + exp(-lead))


class FirstTurnWins(Oracle):
    def result(self, fixture):
        first = int(fixture.number % 4 == 0)
        units = ((Showing(2, 4.5, 1 - first),) * 5, (Showing(0, 0, 0.5),) * 5)
        if fixture.number >= 40:
            return Result("Boom")
        return Result("", first, 1, "victory", first, 3 + 4 * first, units)


def test_a_matchup_adds_up_its_games_and_leaves_out_those_that_fail():
    report = run(FirstTurnWins(None), games=42)
    rows = {name: table.rows for name, table in report.tables.items()}
    assert (report.games, report.errors, [failure.error for failure in report.failures]) == (
        42,
        2,
        ["Boom"] * 2,
    )
    assert [(row["games"], row["share"]) for row in rows["wins"]] == [(30, 0.75), (10, 0.25), (0, 0)]
    assert [(row["games"], row["score"]) for row in rows["first-turn"]] == [(30, 1), (10, 0)]
    assert [(row["rounds"], row["games"]) for row in rows["rounds"] if row["games"]] == [(3, 30), (7, 10)]
    knight = {"unit": "Knight", "points": 9, "wounds": 2, "destroyed": 4.5, "return": 0.5, "survives": 0.75}
    assert rows["units"][0].items() >= knight.items()
    assert "It is the stronger" in report.verdict[0]
    assert "+100.0%" in report.verdict[1]
    assert "4.0 rounds" in report.verdict[2]


def test_a_round_robin_seats_every_pair_both_ways_and_finds_their_ratings():
    truth = {"The Ashen Hand": 1400, "The Iron Tithe": 1650, "The Long Dusk": 1450}

    def chance(fixture):
        one, other = (truth[army.source] for army in fixture.pairing.armies)
        return 1 / (1 + 10 ** ((other - one) / 400))

    report = run(oracle := Oracle(chance), kind="round-robin", armies=TRIO, games=1805)
    seatings = Counter((*(army.source for army in f.pairing.armies), f.swapped) for f in oracle.played)
    assert list(seatings.values()) == [300] * 6
    rows = report.tables["ratings"].rows
    assert [row["name"] for row in rows] == sorted(truth, key=truth.get, reverse=True)
    assert [row["rating"] for row in rows] == pytest.approx([1650, 1450, 1400], abs=25)
    first, second, _ = report.tables["meetings"].rows
    assert first["against The Long Dusk"] + second["against The Iron Tithe"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        (8, "The Ashen Hand is level with The Iron Tithe at the top"),
        (9, "a score of 56.3% (33.2% to 76.9%). Its lead over The Iron Tithe may be chance."),
        (16, "(80.6% to 100.0%). The Iron Tithe is last"),
    ],
)
def test_a_round_robin_claims_no_more_of_its_leader_than_the_games_show(wins, words):
    oracle = Oracle(lambda fixture: fixture.number < wins)
    assert words in " ".join(run(oracle, kind="round-robin", armies=TRIO[:2], games=16).verdict)


def test_bots_meet_in_mirror_matches():
    oracle = Oracle(lambda fixture: fixture.pairing.bots[0] == "quick")
    report = run(oracle, kind="round-robin", armies=TRIO, bots=["random", "quick"], games=12)
    assert all(len({army.source for army in fixture.pairing.armies}) == 1 for fixture in oracle.played)
    assert [(row["name"], row["score"]) for row in report.tables["ratings"].rows] == [
        ("quick", 1),
        ("random", 0),
    ]


@pytest.mark.parametrize(("effect", "words"), [(0.2, "helps"), (-0.2, "hurts"), (0, "less than 3.0%")])
def test_a_what_if_stops_once_its_answer_is_clear(effect, words):
    oracle = Oracle(lambda fixture: 0.5 + effect * ("Wytch" in profiles(fixture.pairing.armies[0])))
    report = run(oracle, kind="what-if", armies=TRIO, change=SWAP, games=100_000)
    (row,) = report.tables["effect"].rows
    assert words in report.verdict[0]
    assert report.verdict[1] == "The Ashen Hand gives up Bowmaster, and takes Wytch."
    assert row["change_low"] < effect < row["change_high"]
    assert report.games == len(oracle.played) == 2 * row["pairs"] < 500
    before, after = ([(f.seed, f.swapped, f.pairing.armies[1]) for f in oracle.played[n::2]] for n in (0, 1))
    assert before == after


@pytest.mark.parametrize("name", ["Poxwalkers", "poxwalkers (10 models)"])
def test_a_what_if_adds_the_smallest_unit_by_its_profile_or_its_size(name):
    change = {"remove": ["Chaos Rhino", "Poxwalkers"], "add": [name]}
    report = run(Oracle(lambda _: 0.5), game="wh40k", kind="what-if", change=change, games=20)
    assert report.verdict[1].endswith("gives up Chaos Rhino.")


def test_a_what_if_removes_the_smallest_unit_of_a_profile():
    squads = [{"profile": "Poxwalkers", "count": count} for count in (10, 20)]
    army = {"faction": "Death Guard", "units": [{"profile": "Typhus", "warlord": True}, *squads]}
    plan = {"kind": "what-if", "armies": [army, "death-guard-1000"], "change": {"remove": ["Poxwalkers"]}}
    report = run(Oracle(lambda _: 0.5), game="wh40k", games=20, **plan)
    assert report.verdict[1].endswith("gives up Poxwalkers (10 models).")


def test_a_what_if_that_runs_out_of_games_claims_nothing():
    report = run(Oracle(lambda _: 0.5), kind="what-if", change=SWAP, games=21)
    assert (report.games, report.verdict[0][:23]) == (20, "These games do not show")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"house_rules": {"round_limit": 5, "survivor_always_wins": True}},
            "The house rules change: round limit to 5, survivor always wins on.",
        ),
        ({"costs": {"Knight": 6}}, "Knight costs 6 points. Every list stays as it is"),
    ],
)
def test_a_what_if_says_what_it_changed(change, words):
    report = run(Oracle(lambda _: 0.5), kind="what-if", armies=TRIO, change=change, games=2)
    assert report.verdict[1].startswith(words)


def test_a_changed_cost_is_felt_by_every_list_that_it_touches():
    change = {"costs": {"knight": 11, "Peasant": 1}, "house_rules": {"round_limit": 5}}
    run(oracle := Oracle(lambda _: 0.5), kind="what-if", armies=TRIO, change=change, games=40)
    old, new = (oracle.played[n::2] for n in (0, 1))
    assert {fixture.pairing.house_rules for fixture in old} == {None}
    house = new[0].pairing.house_rules
    assert (house.data["round_limit"], house.data["profiles"]["Knight"]["points"]) == (5, 11)
    lists = {army.source: army for fixture in new for army in fixture.pairing.armies}
    assert [check_army(army, "deadgods", house).problems for army in lists.values()] == [()] * 3
    assert profiles(lists["The Long Dusk"]).count("Peasant") == 2


def test_a_better_list_is_legal_and_is_confirmed_on_seeds_that_the_search_never_saw():
    oracle = Oracle(lambda fixture: 0.2 + 0.2 * profiles(fixture.pairing.armies[0]).count("Golem"))
    report = run(oracle, kind="better-list", armies=TRIO, games=2000)
    assert "is better" in report.verdict[0]
    assert [row["profile"] for row in report.army["units"]].count("Golem") >= 2
    lists = {fixture.pairing.armies[0].source: fixture.pairing.armies[0] for fixture in oracle.played}
    assert all(check_army(army, "deadgods").legal for army in lists.values())
    assert report.games <= 2000
    assert [row["games"] for row in report.tables["scores"].rows] == [300, 300]
    assert not {f.seed for f in oracle.played[:-600]} & {f.seed for f in oracle.played[-600:]}


def test_a_list_that_only_had_luck_is_not_called_better():
    oracle = Oracle(lambda fixture: derive(fixture.pairing.armies[0], fixture.seed) % 2)
    assert "is not shown to be better" in run(oracle, kind="better-list", games=400).verdict[0]


def test_fair_costs_recover_what_profiles_are_really_worth(monkeypatch):
    monkeypatch.setattr(fair_costs, "MOST_PAIRINGS", 300)
    truth = {
        "Champion": 8,
        "Knight": 9,
        "Golem": 5,
        "Relic Hunter": 6,
        "Bowmaster": 6,
        "Assassin": 6,
        "Peasant": 3,
    }

    def chance(fixture):
        one, other = (sum(map(truth.get, profiles(army))) for army in fixture.pairing.armies)
        return logistic((one - other) / 4)

    report = run(Oracle(chance), kind="fair-costs", armies=TRIO[:2], games=6000)
    assert {row["profile"]: row["fair"] for row in report.tables["costs"].rows} == pytest.approx(
        truth, abs=0.4
    )
    assert report.verdict == ["Too cheap: Knight.", "Too dear: Golem."]


def test_no_cost_is_given_while_points_seem_to_win_nothing():
    report = run(Oracle(lambda _: 0.5), kind="fair-costs", games=30)
    assert (report.tables, "too few" in report.verdict[0]) == ({}, True)


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"kind": "roundrobbin"}, 'Did you mean "round-robin"'),
        ({"gmaes": 3}, 'Did you mean "games"'),
        ({"games": 0}, "games: Expected a whole number of at least 1"),
        ({"armies": TRIO}, "exactly two"),
        ({"armies": ["ashen-hand", 7]}, "must be a file's path or a dict"),
        ({"armies": ["ashen-hand", {"units": []}]}, "not a legal warcult"),
        ({"bots": []}, "at least one bot"),
        ({"bots": ["quick"] * 3}, "takes one bot"),
        ({"change": SWAP}, "no other kind"),
        ({"kind": "what-if"}, "needs a change"),
        ({"kind": "what-if", "change": {}}, "Give an army"),
        ({"kind": "what-if", "change": {"house_rules": {}}}, "Give an army"),
        ({"kind": "what-if", "change": {"remove": ["Golem"]}}, "no unit in The Ashen Hand called"),
        ({"kind": "what-if", "change": {"add": ["Golem"]}}, "would not be legal. It costs 37"),
        ({"kind": "what-if", "change": {"costs": {"Knigt": 3}}}, 'Did you mean "Knight"'),
        ({"kind": "what-if", "change": {"house_rules": {"points_limit": 9}}}, "The change: .* limit is 9"),
        ({"kind": "round-robin", "games": 19}, "at least 20 games"),
        ({"kind": "round-robin", "bots": ["quick", "quick"]}, "different bots"),
        ({"kind": "better-list", "armies": ["ashen-hand"]}, "at least 2 armies"),
        ({"kind": "fair-costs", "bots": ["quick", "random"]}, "takes one bot"),
        ({"game": "damocles", "armies": ["cairn-small", "cairn-warband"]}, "made of warbands"),
    ],
)
def test_a_bad_study_is_refused_before_any_game(plan, message):
    with pytest.raises(InputError, match=message):
        wartable.study({"game": "deadgods", **plan})


def test_failed_games_are_in_no_score_or_rating():
    oracle = Oracle(None)
    oracle.result = lambda fixture: Result("Broken" * ("search" in fixture.pairing.bots), 0)
    searched = run(oracle, kind="better-list", bots=["search"], games=24)
    assert searched.verdict == ["Every game failed, so no list could be judged."]
    assert searched.tables["search"].rows[0]["score"] is None
    ranked = run(oracle, kind="round-robin", bots=["search", "quick", "random"], games=60)
    assert [(row["name"], row["rating"]) for row in ranked.tables["ratings"].rows][-1] == ("search", None)


@pytest.mark.parametrize("kind", ["better-list", "fair-costs"])
def test_a_boarding_patrol_is_varied_within_its_detachment(kind):
    oracle = Oracle(lambda fixture: 0.5)
    run(oracle, game="wh40k", kind=kind, scenario="boarding-reactor", games=60)
    armies = {str(army.data): army for fixture in oracle.played for army in fixture.pairing.armies}
    checks = [load_game("wh40k").check_army(army, None) for army in armies.values()]
    assert len(checks) > 2
    assert {(check.legal, check.mode) for check in checks} == {(True, checks[0].mode)}
