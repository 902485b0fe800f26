import pytest

from tests.games.deadgods.arrange import Table, actions_from, model


def two_a_side(**first):
    ours = [model("Peasant", 5, 30, **first), model("Peasant", 15, 30)]
    return Table(ours, [model("Peasant", 5, 5), model("Peasant", 15, 5)])


@pytest.mark.proves("activation", "roll-under", "unruly")
@pytest.mark.parametrize(("dice", "actions"), [((3, 3), 2), ((3, 4), 1), ((6, 1), 1), ((4, 4), 0)])
def test_each_die_strictly_under_activation_gives_an_action(dice, actions):
    assert actions_from(dice, model("Peasant")) == actions


@pytest.mark.proves("roll-under")
def test_a_natural_one_can_fail_and_a_natural_six_can_succeed():
    assert actions_from((1, 1), [model("Peasant", wounds=3), model("Peasant", 5, 5)]) == 0
    assert actions_from((6, 6), model("High Priest", leader=True, carrying=True)) == 2


@pytest.mark.proves("turn")
@pytest.mark.parametrize("dice", [(1, 1), (1, 6)])
def test_a_player_keeps_the_turn_after_a_model_acts(dice):
    assert two_a_side().activate("a1", dice).do("end").asking == (0, "activation")


@pytest.mark.proves("unruly", "turn")
def test_an_unruly_model_passes_play_and_stays_on_the_table():
    table = two_a_side().activate("a1", (6, 6))
    assert table.asking == (1, "turn")
    assert table["a1"].where == "table"


@pytest.mark.proves("turn")
def test_play_stays_after_an_unruly_model_if_the_opponent_has_none_left():
    table = Table([model("Peasant"), model("Peasant", 5, 5)], model("Peasant", 30, 5, activated=True))
    table.activate("a1", (6, 6))
    assert (table.decision.piece, table.state.round) == ("a2", 1)


@pytest.mark.proves("unruly")
def test_an_unruly_model_has_no_second_attempt_that_round():
    ours = [model("Peasant", x, 30) for x in (5, 10, 15)]
    table = Table(ours).activate("a1", (6, 6)).activate("b1", (6, 6))
    assert table.refusal("activate:a1") == "turn"


@pytest.mark.proves("turn")
def test_play_passes_when_a_player_has_no_model_left_to_activate():
    assert two_a_side().activate("a1").do("end").activate("a2").do("end").asking == (1, "turn")


@pytest.mark.proves("turn")
def test_a_player_can_neither_pass_nor_activate_an_enemy():
    assert set(two_a_side().options) == {"activate:a1", "activate:a2"}


@pytest.mark.proves("round")
def test_the_last_player_to_activate_starts_the_next_round_with_every_model_ready():
    table = two_a_side()
    for id in ("a1", "a2", "b1", "b2"):
        assert table.state.round == 1
        table.activate(id).do("end")
    assert (table.state.round, table.asking) == (2, (1, "turn"))
    assert not any(m.activated for m in table.state.models)


@pytest.mark.proves("round")
def test_an_unruly_attempt_counts_as_activating_last():
    table = Table().activate().do("end").activate("b1", (6, 6))
    assert (table.state.round, table.decision.seat) == (2, 1)


@pytest.mark.proves("actions")
def test_an_action_may_be_taken_twice_and_then_the_activation_is_over():
    table = Table().activate().do("move", (18, 12)).do("move", (18, 6))
    assert (table["a1"].at, table.decision.seat) == ((18, 6), 1)


@pytest.mark.proves("actions")
def test_a_model_with_one_action_stops_after_it():
    assert Table().activate(dice=(1, 6)).do("move", (18, 12)).decision.seat == 1


@pytest.mark.proves("actions")
def test_there_are_five_kinds_of_action():
    table = Table(model("Peasant"), model("Peasant", 21, 18), relics=[(18, 19)]).activate()
    kinds = {id.split(":")[0] for id in table.options}
    assert kinds == {"move", "charge", "focused-shot", "full-fire", "claim", "end"}
