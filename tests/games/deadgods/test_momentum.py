import pytest

from tests.games.deadgods.arrange import Table, duel, model


def rolled(profile, dice, **fields):
    return Table([model(profile, **fields), model("Peasant", 5, 5)]).activate("a1", dice, keep=False)


@pytest.mark.proves("reroll", "momentum")
def test_one_momentum_rerolls_one_activation_die_after_it_is_seen():
    table = rolled("Knight", (6, 5)).do("reroll:1").roll(1)
    assert (table.state.actions, table["a1"].momentum) == (1, 0)


@pytest.mark.proves("reroll")
def test_each_die_is_rerolled_only_once():
    table = rolled("Champion", (6, 6)).do("reroll:1").roll(6, keep=False)
    assert set(table.options) == {"reroll:2", "pass"}
    assert table.do("reroll:2").roll(1).state.actions == 1
    missed = duel("Champion").do("charge:b1").roll(6, keep=False).do("reroll:1").roll(6, keep=False)
    assert (missed.asking, missed["a1"].momentum) == ((1, "activation"), 1)


@pytest.mark.proves("reroll")
def test_the_new_result_stands_even_if_it_is_worse():
    assert rolled("Knight", (1, 1)).do("reroll:1").roll(6).state.actions == 1


@pytest.mark.proves("reroll")
@pytest.mark.parametrize("attack", ["charge:b1", "focused-shot:b1", "full-fire:b1"])
def test_a_miss_may_be_rerolled_before_it_has_any_effect(attack):
    table = duel("Knight").do(attack).roll(6, keep=False)
    assert table["b1"].at == (21, 18)
    assert table.do("reroll:1").roll(1).asking == (1, "defence")


@pytest.mark.proves("reroll")
def test_a_defence_roll_may_be_rerolled_in_the_opponents_turn():
    table = duel(theirs="Knight").do("focused-shot:b1").roll(1).roll(6, keep=False)
    assert table.asking == (1, "reroll")
    table.do("reroll:1").roll(1)
    assert (table["b1"].wounds, table["b1"].momentum, table.asking) == (0, 0, (0, "actions"))


@pytest.mark.proves("reroll")
def test_a_claim_may_be_rerolled():
    table = Table(model("Knight"), relics=[(18, 18)]).activate().do("claim:relic-1").roll(6, keep=False)
    assert table.do("reroll:1").roll(3)["a1"].relic == "relic-1"


@pytest.mark.proves("reroll", "unliving")
def test_an_unliving_roll_may_be_rerolled():
    table = rolled("Ghost Warrior", (6, 6), wounds=1).do("pass").roll(6, keep=False)
    assert table.do("reroll:1").roll(1)["a1"].where == "table"


@pytest.mark.proves("momentum")
def test_a_model_cannot_spend_a_friends_momentum():
    table = Table([model("Peasant"), model("Champion", 19, 18)]).activate("a1", (6, 6), keep=False)
    assert table.asking == (1, "activation")


@pytest.mark.proves("momentum")
def test_a_new_round_does_not_refill_momentum():
    table = Table(model("Knight")).activate().do("move+momentum", (18, 26)).do("end").activate("b1", (6, 6))
    assert (table.state.round, table["a1"].momentum) == (2, 0)


@pytest.mark.proves("extra-move")
def test_an_unruly_model_cannot_buy_a_move():
    assert rolled("Champion", (6, 6)).do("pass").decision.seat == 1


@pytest.mark.proves("reroll")
def test_equal_faces_are_one_option():
    assert list(rolled("Champion", (6, 6)).options) == ["reroll:1", "pass"]
    assert list(rolled("Champion", (5, 6)).options) == ["reroll:2", "reroll:1", "pass"]


@pytest.mark.proves("reroll")
def test_no_reroll_is_offered_where_every_face_does_the_same():
    assert rolled("Knight", (1, 1), wounds=4)["a1"].where == "fallen"
    assert rolled("Knight", (6, 6), wounds=3).decision.rule == "reroll"
    sure = duel("Knight", house={"profiles": {"Knight": {"battle": 7}}})
    assert sure.do("charge:b1").roll(6, keep=False).asking == (1, "defence")
