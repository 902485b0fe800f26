import pytest

from tests.games.deadgods.arrange import Table, actions_from, duel, model

FRIEND = model("Peasant", 5, 30)


@pytest.mark.proves("wounds")
@pytest.mark.parametrize(("wounds", "dice", "actions"), [(1, (2, 2), 2), (1, (2, 3), 1), (2, (1, 2), 1)])
def test_each_wound_adds_one_to_both_activation_dice(wounds, dice, actions):
    assert actions_from(dice, model("Peasant", wounds=wounds)) == actions


@pytest.mark.proves("wounds")
def test_wounds_have_no_cap_and_never_remove_a_model_by_themselves():
    table = duel(theirs=model("Peasant", 21, 18, wounds=9)).do("focused-shot:b1").roll(1).roll(6)
    assert (table["b1"].wounds, table["b1"].where) == (10, "table")


@pytest.mark.proves("wounds")
def test_wounds_do_not_heal_between_rounds():
    table = Table(model("Peasant", wounds=1)).activate().do("end").activate("b1").do("end")
    assert (table.state.round, table["a1"].wounds) == (2, 1)


@pytest.mark.proves("out-of-action", "unruly")
def test_a_wounded_model_that_is_unruly_is_removed_and_play_passes():
    table = Table([model("Peasant", wounds=1), FRIEND]).activate("a1", (3, 3))
    assert "a1" not in {piece.id for piece in table.match.scene().pieces}
    assert table.decision.seat == 1


@pytest.mark.proves("out-of-action")
def test_a_model_that_goes_out_of_action_drops_its_relic_where_it_stood():
    table = Table([model("Peasant", wounds=1, carrying=True), FRIEND]).activate("a1", (6, 6))
    assert [relic.at for relic in table.state.relics] == [(18, 18)]
