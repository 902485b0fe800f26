import pytest

from tests.games.deadgods.arrange import Table, model


def peasants(count, y):
    return [model("Peasant", 3 + 2 * n, y) for n in range(count)]


def wiped_out(survivors, scored, **house):
    """Our last model falls."""
    table = Table(model("Peasant", wounds=1), peasants(survivors, 3), scored=scored, house=house)
    return table.activate("a1", (6, 6)).match


def after_round(number, ours, theirs, scored=(0, 0), **house):
    ours, theirs = model(*ours, activated=True), model(theirs[0], 5, 5, leader=theirs[1], activated=True)
    return Table(ours, theirs, scored=scored, round=number, house=house).match


@pytest.mark.proves("victory")
@pytest.mark.parametrize("friends", [0, 1])
def test_the_third_relic_wins_even_if_the_last_model_carries_it(friends):
    ours = [model("Peasant", 18, 34, carrying=True), *peasants(friends, 30)]
    match = Table(ours, peasants(3, 3), scored=(2, 2)).activate().do("carry-off").match
    assert (match.winner, match.outcome.rule, match.decision) == (0, "victory", None)


@pytest.mark.proves("victory", "wiped-out")
def test_play_goes_on_after_two_relics_or_when_three_are_out_of_reach():
    ours = [model("Peasant", 18, 34, carrying=True), *peasants(1, 30)]
    assert not Table(ours, scored=(1, 0)).activate().do("carry-off").match.over


@pytest.mark.proves("wiped-out")
@pytest.mark.parametrize(
    ("survivors", "scored", "winner"),
    [(3, (2, 0), 1), (2, (2, 1), 1), (1, (0, 0), 1), (1, (1, 1), 1), (2, (1, 0), 0), (1, (2, 1), 0)],
)
def test_a_survivor_wins_if_it_could_reach_three_or_has_scored_as_many(survivors, scored, winner):
    match = wiped_out(survivors, scored)
    assert (match.winner, match.outcome.rule) == (winner, "wiped-out")


@pytest.mark.proves("wiped-out")
def test_a_house_rule_makes_the_survivor_always_win():
    assert wiped_out(1, (2, 0), survivor_always_wins=True).winner == 1


@pytest.mark.proves("wiped-out", "unliving")
@pytest.mark.parametrize(("face", "over"), [(1, False), (2, True)])
def test_a_side_is_wiped_out_only_after_its_unliving_roll(face, over):
    assert Table(model("Ghost Warrior", wounds=1)).activate("a1", (6, 6)).roll(face).match.over == over


@pytest.mark.proves("round-limit")
def test_round_thirty_is_the_last_unless_a_house_rule_says_otherwise():
    sides = (("Peasant",), ("Peasant", False))
    assert [after_round(n, *sides).over for n in (29, 30)] == [False, True]
    assert [after_round(n, *sides, round_limit=5).over for n in (4, 5)] == [False, True]


@pytest.mark.proves("round-limit")
@pytest.mark.parametrize(
    ("theirs", "scored", "winner"),
    [
        (("Champion", False), (1, 0), 0),
        (("Champion", False), (1, 1), 1),
        (("Peasant", True), (0, 0), 1),
        (("Peasant", False), (2, 2), None),
    ],
)
def test_at_the_limit_relics_decide_then_points_on_the_table_or_it_is_a_draw(theirs, scored, winner):
    match = after_round(30, ("Peasant",), theirs, scored)
    assert (match.outcome.rule, match.winner) == ("round-limit", winner)


@pytest.mark.proves("wiped-out")
@pytest.mark.parametrize("attack", ["charge:b1", "focused-shot:b1", "full-fire:b1"])
@pytest.mark.parametrize(
    ("friends", "enemies", "scored", "house", "warned"),
    [
        (1, 0, (0, 1), {}, True),
        (2, 0, (0, 1), {}, False),
        (1, 1, (0, 1), {}, False),
        (0, 0, (1, 1), {}, False),
        (1, 0, (0, 1), {"survivor_always_wins": True}, False),
    ],
)
def test_an_attack_warns_if_felling_the_last_enemy_would_lose(
    attack, friends, enemies, scored, house, warned
):
    ours, theirs = (
        [model("Peasant"), *peasants(friends, 33)],
        [model("Peasant", 21, 18), *peasants(enemies, 3)],
    )
    option = Table(ours, theirs, scored=scored, house=house).activate().options[attack]
    assert ("you lose on relics" in option.warning) == bool(option.warning) == warned
