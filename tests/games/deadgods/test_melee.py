import pytest

from tests.games.deadgods.arrange import Table, duel, mire, model, platform, wall


@pytest.mark.proves("charge")
def test_a_charge_reaches_an_enemy_up_to_a_move_away():
    assert duel(gap=6).do("charge:b1")["a1"].at == pytest.approx((24, 18))
    assert duel(gap=6.1).refusal("charge:b1") == "charge"


@pytest.mark.proves("charge")
def test_a_charge_must_end_in_base_contact():
    assert duel(gap=3).refusal("charge:b1", (20.5, 18)) == "charge"


@pytest.mark.proves("charge", "actions")
def test_a_charge_ends_the_activation():
    assert duel().do("charge:b1").roll(6).asking == (1, "activation")


@pytest.mark.proves("charge")
def test_a_charge_may_follow_another_action_or_cover_no_distance():
    assert duel(gap=12).do("move", (24, 18)).do("charge:b1").asking == (0, "melee")
    assert duel(gap=0).do("charge:b1")["a1"].at == (18, 18)


@pytest.mark.proves("charge")
def test_a_charge_needs_a_path_and_not_sight():
    table = duel(gap=2, terrain=[wall(19.25, 5, 17, 19)])
    assert table.refusal("focused-shot:b1") == "sight"
    assert table.do("charge:b1").asking == (0, "melee")
    assert duel(gap=2, terrain=[wall(19.25, 5)]).refusal("charge:b1") == "charge"


@pytest.mark.proves("charge", "rough", "carrying")
def test_rough_terrain_and_a_relic_shorten_a_charge():
    assert duel(gap=3, terrain=[mire(10, 30)]).allows("charge:b1")
    assert not duel(gap=3.1, terrain=[mire(10, 30)]).allows("charge:b1")
    assert duel(model("Peasant", carrying=True), gap=3).allows("charge:b1")
    assert not duel(model("Peasant", carrying=True), gap=3.1).allows("charge:b1")


@pytest.mark.proves("extra-move")
def test_one_momentum_adds_three_inches_to_a_charge():
    assert duel("Knight", gap=9).do("charge:b1+momentum")["a1"].momentum == 0
    assert not duel("Knight", gap=9).allows("charge:b1")
    assert not duel("Knight", gap=9.1).allows("charge:b1+momentum")


@pytest.mark.proves("melee")
def test_a_roll_under_battle_hits_and_the_target_does_not_strike_back():
    assert duel().do("charge:b1").roll(2).asking == (1, "defence")
    assert duel().do("charge:b1").roll(3).asking == (1, "activation")


@pytest.mark.proves("defence", "wounds")
@pytest.mark.parametrize(("face", "wounds"), [(2, 0), (3, 1), (6, 1)])
def test_a_defence_roll_at_or_above_the_stat_is_a_wound(face, wounds):
    assert duel().do("charge:b1").roll(1).roll(face)["b1"].wounds == wounds


@pytest.mark.proves("push")
@pytest.mark.parametrize("face", [1, 6])
def test_the_target_is_pushed_an_inch_straight_back_on_a_hit_or_a_miss(face):
    table = duel(theirs=model("Peasant", 21, 22)).do("charge:b1").roll(face)
    assert table["b1"].at == pytest.approx((21.6, 22.8))


@pytest.mark.proves("push")
def test_a_push_ignores_rough_terrain_and_carrying():
    table = duel(theirs=model("Peasant", 21, 18, carrying=True), terrain=[mire(20.5, 30)])
    assert table.do("charge:b1").roll(6)["b1"].at == pytest.approx((22, 18))


@pytest.mark.proves("push")
@pytest.mark.parametrize(
    ("ours", "theirs", "terrain"),
    [
        ([model("Peasant")], [model("Peasant", 21, 18), model("Peasant", 22.9, 18)], []),
        ([model("Peasant"), model("Peasant", 22.9, 18)], [model("Peasant", 21, 18)], []),
        ([model("Peasant")], [model("Peasant", 21, 18)], [wall(22.4, 0.75)]),
        ([model("Peasant", 32, 18)], [model("Peasant", 34.6, 18)], []),
    ],
    ids=["its friend", "its enemy", "a wall", "the edge"],
)
def test_a_target_that_cannot_go_the_full_inch_stays_and_is_marked(ours, theirs, terrain):
    table = Table(ours, theirs, terrain=terrain).activate()
    before = table["b1"].at
    table.do("charge:b1").roll(6)
    assert (table["b1"].at, table["b1"].pushed_by) == (before, "a1")


@pytest.mark.proves("push")
def test_the_push_marker_lasts_until_either_model_moves():
    def marked():
        return duel(terrain=[wall(21.6, 1)]).do("charge:b1").roll(6).activate("b1")

    assert marked().do("move", (21, 22))["b1"].pushed_by is None
    table = marked().do("end").activate("b1").do("end").activate("a1")
    assert table["b1"].pushed_by == "a1"
    assert table.do("move", (16, 18))["b1"].pushed_by is None


@pytest.mark.proves("push", "carry-off")
def test_a_push_never_carries_a_relic_off():
    table = duel(model("Peasant", 18, 3), model("Peasant", 18, 0.5, carrying=True)).do("charge:b1").roll(6)
    assert (table["b1"].where, table.state.scored) == ("table", (0, 0))


@pytest.mark.proves("push", "falling")
def test_a_target_pushed_over_a_ledge_defends_against_the_hit_and_then_the_fall():
    table = duel(model("Peasant", 16, 18), model("Peasant", 19.5, 18), terrain=[platform(3)])
    table.do("charge:b1").roll(1)
    assert (table["b1"].z, table.events("falling")) == (0, [])
    assert table.roll(6).roll(6)["b1"].wounds == 2
