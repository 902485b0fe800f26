"""Warcult files, house-rules files, and the forms that edit them."""

from itertools import combinations_with_replacement

import pytest

import wartable
from wartable import InputError
from wartable.engine.api import check_army
from wartable.games.deadgods import GAME

# Points, then A, M, B, F, D and Mm, then special rules.
PROFILES = {
    "Assassin": (6, "4 6″ 5 4 3 1", {"Stealthy", "Shadowy"}),
    "Bowmaster": (6, "4 6″ 3 5 3 1", {"Sniper 1"}),
    "Champion": (8, "5 6″ 5 – 5 2", {"Mighty 1"}),
    "Ghost Warrior": (5, "4 6″ 4 – 4 1", {"Unliving"}),
    "Golem": (7, "4 4″ 4 3 4 2", {"Brute 1"}),
    "High Priest": (8, "5 6″ 4 3 3 2", {"Self-Flagellation", "Holy Hand"}),
    "Knight": (7, "5 6″ 5 3 4 1", {"Relic Guardian"}),
    "Peasant": (3, "4 6″ 3 3 3 0", set()),
    "Relic Hunter": (6, "4 6″ 4 3 4 1", {"Holy Shield", "Holy Hand"}),
    "Skirmisher": (7, "4 8″ 4 4 3 0", {"Scout", "Graceful"}),
    "Wytch": (6, "4 6″ 3 3 3 2", {"Horrifying", "Shadowy"}),
}


def warcult(*profiles, leaders=1, **keys):
    units = [{"profile": profile, "leader": n < leaders} for n, profile in enumerate(profiles)]
    return {"game": "deadgods", "units": units, **keys}


def rows(form):
    return next(field for field in form.fields if field.key == "units")


def test_the_eleven_profiles_are_as_printed():
    cards = [addition.card for addition in rows(GAME.form("army", {})).additions]
    shown = {
        c.name: (int(c.subtitle.split()[0]), " ".join(s.value for s in c.stats), {r.text for r in c.rules})
        for c in cards
    }
    assert shown == PROFILES


@pytest.mark.proves("warcult")
def test_a_warcult_has_four_to_six_models_which_may_repeat():
    assert [n for n in range(1, 9) if check_army(warcult(*["Peasant"] * n)).legal] == [4, 5, 6]


@pytest.mark.proves("warcult")
@pytest.mark.parametrize("leaders", [0, 2])
def test_a_warcult_has_exactly_one_leader(leaders):
    (problem,) = check_army(warcult(*["Peasant"] * 4, leaders=leaders)).problems
    assert "Leader" in problem


@pytest.mark.proves("points")
def test_the_leaders_two_points_count_inside_the_limit_of_thirty():
    exact, over = (
        check_army(warcult(first, "Knight", "Knight", "Knight")) for first in ("Knight", "Champion")
    )
    assert (exact.legal, exact.points, [unit.points for unit in exact.units]) == (True, 30, [9, 7, 7, 7])
    assert (over.legal, over.points) == (False, 31)


@pytest.mark.proves("warcult", "points")
def test_there_are_1637_rosters_at_thirty_points():
    rosters = (r for size in (4, 5, 6) for r in combinations_with_replacement(PROFILES, size))
    near = [roster for roster in rosters if sum(PROFILES[name][0] for name in roster) <= 29]
    legal = [roster for roster in near if check_army(warcult(*roster)).legal]
    assert (len(legal), sum(len(set(roster)) for roster in legal)) == (1637, 5412)


@pytest.mark.proves("points")
def test_both_sides_share_one_limit():
    big = warcult(*["Champion"] * 4, points_limit=40)
    assert len(wartable.new_match("deadgods", (big, big)).scene().cards) == 8
    with pytest.raises(InputError, match="34 points; the limit is 30"):
        wartable.new_match("deadgods", (big, "ashen-hand"))


def test_there_are_at_least_four_built_in_warcults():
    assert sum(check_army(id).legal for id in GAME.armies) == len(GAME.armies) >= 4


def test_a_count_repeats_a_unit_and_its_models_are_numbered():
    units = [{"profile": "high priest", "leader": True, "name": "Mother"}, {"profile": "PEASANT", "count": 3}]
    scene = wartable.new_match("deadgods", ({"units": units},) * 2).scene()
    assert [c.name for c in scene.cards if c.seat == 0] == ["Mother", "Peasant 1", "Peasant 2", "Peasant 3"]


def test_stated_points_are_reported_beside_the_real_total():
    check = check_army(warcult(*["Peasant"] * 4, points=30))
    assert (check.points, check.stated_points) == (14, 30)


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"profile": "Witch"}, 'units #2, profile: .*Did you mean "Wytch"'),
        ({"profile": "Golem", "cuont": 2}, 'units #2: .*Did you mean "count"'),
        ({"profile": "Golem", "count": 0}, "units #2, count: .*at least 1"),
        ({"count": 2}, 'units #2: Missing the key "profile"'),
    ],
)
def test_a_bad_unit_is_refused_with_its_place(unit, message):
    with pytest.raises(InputError, match=message):
        check_army({"game": "deadgods", "units": [{"profile": "Knight"}, unit]})


def test_house_rules_override_limits_and_single_stats_and_leave_the_defaults_alone():
    house = {"Points_Limit": 12, "leader_points": 0, "min_models": 2, "profiles": {"wytch": {"Points": 7}}}
    check = check_army(warcult("Wytch", "Wytch"), house_rules=house)
    assert check.problems == ("It costs 14 points; the limit is 12. The house rules set it.",)
    assert check_army(warcult("Wytch")).points == 8


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"round_limt": 5}, 'Did you mean "round_limit"'),
        ({"round_limit": 0}, "round_limit: .*at least 1"),
        ({"min_models": 7}, "min_models is more than max_models"),
        ({"profiles": {"Witch": {}}}, 'Did you mean "Wytch"'),
        ({"profiles": {"Wytch": 7}}, "Wytch: Expected a table"),
        ({"profiles": {"Wytch": {"rules": {"Snipper": 1}}}}, 'Did you mean "Sniper"'),
        ({"game": "chess"}, 'is for the game "chess"'),
    ],
)
def test_bad_house_rules_are_refused_with_the_cause(house, message):
    with pytest.raises(InputError, match=message):
        wartable.new_match("deadgods", house_rules=house)


def test_adding_whatever_the_builder_allows_gives_a_legal_warcult():
    form = GAME.form("army", {})
    assert {problem.rule for problem in form.problems} == {"warcult"}
    while allowed := [addition for addition in rows(form).additions if not addition.barred]:
        form = GAME.form("army", {**form.draft, "units": [*form.draft["units"], allowed[0].draft]})
    assert (form.problems, [(t.value, t.limit) for t in form.totals]) == ((), [(29, 30), (5, 6)])
    assert check_army(form.draft).legal


def test_the_builder_bars_a_seventh_model():
    assert all(addition.barred for addition in rows(GAME.form("army", warcult(*["Peasant"] * 6))).additions)


def test_the_house_rules_form_shows_defaults_and_changes():
    fields = GAME.form("house", {"round_limit": 8}).fields
    assert {field.key: field.value for field in fields} == {
        "round_limit": 8,
        "survivor_always_wins": False,
        "unliving_after_scoring": False,
        "points_limit": 30,
    }


def test_an_uploaded_house_rules_file_can_be_edited_whatever_the_case_of_its_keys():
    form = GAME.form("house", {"Round Limit": 8, "points_limit": 40})
    edited = GAME.form("house", {**form.draft, "round_limit": 9})
    assert (edited.fields[0].value, edited.draft["points_limit"]) == (9, 40)


@pytest.mark.proves("points")
def test_a_limit_in_the_house_rules_replaces_the_warcults_own():
    big, house = warcult(*["Champion"] * 4, points_limit=30), {"Points Limit": 40}
    assert check_army(big, house_rules=house).legal
    assert len(wartable.new_match("deadgods", (big, big), house_rules=house).scene().cards) == 8
    lower = check_army(big | {"points_limit": 40}, house_rules={"points_limit": 30})
    assert lower.problems == ("It costs 34 points; the limit is 30. The house rules set it.",)


@pytest.mark.proves("points")
@pytest.mark.parametrize(
    ("ours", "theirs", "origin"),
    [
        (None, None, "30. That is the usual limit, as this warcult's list states none."),
        (32, 40, "32. That is the limit that this warcult's list states."),
        (40, 20, "20. That is the limit that the other warcult's list states."),
        (40, None, "30. That is the usual limit, as the other warcult's list states none."),
    ],
)
def test_a_warcult_over_the_limit_is_told_where_the_limit_came_from(ours, theirs, origin):
    armies = (warcult(*["Champion"] * 4, points_limit=ours), warcult(*["Peasant"] * 4, points_limit=theirs))
    with pytest.raises(InputError) as refused:
        wartable.new_match("deadgods", armies)
    assert str(refused.value) == f"The army is not a legal warcult. It costs 34 points; the limit is {origin}"


def test_the_house_rules_form_sets_no_points_limit_until_it_is_edited():
    assert "points_limit" not in GAME.form("house", {"round_limit": 8}).draft


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Kin 👨\u200d👩\u200d👧 ❤\ufe0f", "Kin 👨\u200d👩\u200d👧 ❤\ufe0f"),
        ("🏴\U000e0067\U000e0062\U000e007f", "🏴\U000e0067\U000e0062\U000e007f"),
        ("\x1b[1;31mRed\x1b[0m\nHand\x1b(B", "Red Hand"),
        ("\x1b]8;;link\x1b\\Red\x1b]0;title\x07 \u200d \u202eHand", "Red Hand"),
    ],
)
def test_a_name_keeps_its_emoji_and_loses_its_terminal_escapes(typed, name):
    assert check_army(warcult("Peasant", name=typed)).name == name
