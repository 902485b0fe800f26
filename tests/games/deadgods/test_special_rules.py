import pytest

from tests.games.deadgods.arrange import Table, actions_from, duel, model, wall

FRIEND = model("Peasant", 5, 30)


def defends_on(target):
    return duel(theirs=target).highest("charge:b1", roll=1)


def priest(**fields):
    return Table(model("High Priest", **fields))


def fallen_ghost(**fields):
    return Table([model("Ghost Warrior", **{"wounds": 1, **fields}), FRIEND]).activate("a1", (6, 6))


@pytest.mark.proves("brute")
def test_brute_takes_x_off_defence_rolls_and_the_golems_is_one():
    assert defends_on("Golem") == 4
    house = {"profiles": {"Golem": {"rules": {"Brute": 2}}}}
    assert duel(theirs="Golem", house=house).highest("charge:b1", roll=1) == 5


@pytest.mark.proves("holy-hand")
def test_holy_hand_takes_one_off_activation_dice_only_while_carrying():
    assert actions_from((4, 5), model("Relic Hunter", carrying=True)) == 1
    assert actions_from((4, 4), model("Relic Hunter"), relics=[(18, 18)]) == 0
    assert actions_from((4, 4), model("Peasant", carrying=True)) == 0


@pytest.mark.proves("holy-shield")
def test_holy_shield_takes_one_off_defence_rolls_only_while_carrying():
    assert defends_on(model("Relic Hunter", 21, 18, carrying=True)) == 4
    assert defends_on("Relic Hunter") == 3


@pytest.mark.proves("horrifying")
@pytest.mark.parametrize(("x", "actions"), [(22, 1), (22.1, 2)])
def test_horrifying_adds_one_to_the_dice_of_enemies_within_three_inches(x, actions):
    assert actions_from((2, 3), model("Peasant"), model("Wytch", x, 18)) == actions


@pytest.mark.proves("horrifying")
def test_horrifying_does_not_stack_or_trouble_friends():
    assert actions_from((2, 3), model("Peasant"), [model("Wytch", 20, 18), model("Wytch", 16, 18)]) == 1
    assert actions_from((3, 3), [model("Wytch"), model("Wytch", 20, 18)]) == 2


@pytest.mark.proves("leader")
@pytest.mark.parametrize(("x", "actions"), [(23, 1), (23.1, 0)])
def test_a_leader_takes_one_off_the_dice_of_allies_within_four_inches(x, actions):
    assert actions_from((4, 5), [model("Peasant"), model("Peasant", x, 18, leader=True)]) == actions


@pytest.mark.proves("leader")
def test_a_leader_helps_itself_but_not_enemies_and_not_once_it_is_gone():
    assert actions_from((4, 4), model("Peasant", leader=True)) == 2
    assert actions_from((4, 4), model("Peasant"), model("Peasant", 20, 18, leader=True)) == 0
    assert (
        actions_from((4, 4), [model("Peasant"), model("Peasant", 20, 18, leader=True, where="fallen")]) == 0
    )


@pytest.mark.proves("leader", "horrifying", "activation")
def test_auras_need_no_sight():
    terrain = [wall(19, 5)]
    assert (
        actions_from((4, 4), [model("Peasant"), model("Peasant", 21, 18, leader=True)], terrain=terrain) == 2
    )
    assert actions_from((3, 3), model("Peasant"), model("Wytch", 21, 18), terrain=terrain) == 0


@pytest.mark.proves("mighty")
def test_mighty_helps_only_a_charge_that_is_the_first_action():
    assert duel("Champion").do("charge:b1").roll(5).asking == (1, "defence")
    assert duel("Champion").do("move", (17, 18)).do("charge:b1").roll(5).asking == (1, "activation")


@pytest.mark.proves("mighty")
def test_spending_momentum_or_dropping_a_relic_does_not_spoil_mighty():
    assert duel("Champion", gap=8).do("charge:b1+momentum").roll(5).asking == (1, "defence")
    assert duel(model("Champion", carrying=True)).do("drop").highest("charge:b1") == 5


@pytest.mark.proves("relic-guardian")
@pytest.mark.parametrize(
    ("relics", "highest"), [([(24, 22)], 5), ([(24, 22.1)], 4), ([(18, 18)], 4), ([(24, 20), (24, 16)], 5)]
)
def test_relic_guardian_is_minus_one_within_three_inches_of_where_the_charge_ends(relics, highest):
    assert duel("Knight", gap=6, relics=relics).highest("charge:b1") == highest
    for face, follows in ((highest, "defence"), (highest + 1, "activation")):
        assert duel("Knight", gap=6, relics=relics).do("charge:b1").roll(face).asking == (1, follows)


@pytest.mark.proves("relic-guardian")
def test_relic_guardian_counts_a_relic_carried_by_anyone():
    assert duel(model("Knight", carrying=True)).highest("charge:b1") == 5
    assert duel("Knight", model("Peasant", 21, 18, carrying=True)).highest("charge:b1") == 5
    assert duel([model("Knight"), model("Peasant", 20, 20, carrying=True)]).highest("charge:b1") == 5


@pytest.mark.proves("self-flagellation")
def test_self_flagellation_trades_a_wound_for_a_momentum_once_after_an_activation():
    table = priest(momentum=0).activate().do("end").do("flagellate")
    assert (table["a1"].wounds, table["a1"].momentum, table.decision.seat) == (1, 1, 1)


@pytest.mark.proves("self-flagellation")
def test_self_flagellation_may_be_declined():
    table = priest(momentum=0).activate().do("end").do("pass")
    assert (table["a1"].wounds, table["a1"].momentum) == (0, 0)


@pytest.mark.proves("self-flagellation")
def test_self_flagellation_is_not_offered_at_full_momentum_or_after_being_unruly():
    assert priest().activate().do("end").decision.seat == 1
    assert priest(momentum=0).activate(dice=(6, 6)).decision.seat == 1


@pytest.mark.proves("shadowy")
def test_a_concealed_shadowy_model_cannot_be_shot_but_can_be_charged():
    table = duel(theirs="Wytch", gap=4, terrain=[wall(21, 0.75)])
    assert table.refusal("focused-shot:b1") == table.refusal("full-fire:b1") == "shadowy"
    assert table.allows("charge:b1")
    assert duel(theirs="Wytch").highest("focused-shot:b1") == 2


@pytest.mark.proves("sniper")
@pytest.mark.parametrize("gap", [1, 6])
def test_sniper_helps_full_fire_at_any_range_and_never_a_focused_shot(gap):
    table = duel("Bowmaster", gap=gap)
    assert (table.highest("full-fire:b1"), table.highest("focused-shot:b1")) == (5, 4)


@pytest.mark.proves("stealthy")
def test_stealthy_adds_one_to_shots_at_it_and_to_nothing_else():
    table = duel(theirs="Assassin")
    assert [table.highest(f"{kind}:b1") for kind in ("focused-shot", "full-fire", "charge")] == [1, 1, 2]
    assert duel("Assassin").highest("focused-shot:b1") == 3


@pytest.mark.proves("unliving")
@pytest.mark.parametrize("wounds", [1, 5])
def test_on_a_one_unliving_returns_in_place_with_two_wounds_spent_and_without_its_relic(wounds):
    table = fallen_ghost(wounds=wounds, carrying=True).roll(1)
    ghost = table["a1"]
    assert (ghost.where, ghost.at, ghost.wounds, ghost.activated) == ("table", (18, 18), 2, True)
    assert (ghost.relic, len(table.state.relics), table.decision.seat) == (None, 1, 1)


@pytest.mark.proves("unliving")
def test_unliving_rolls_every_time_it_falls_and_stays_down_on_a_two():
    table = fallen_ghost().roll(1).activate("b1").do("end").activate("a2").do("end")
    assert table.activate("a1", (6, 6)).roll(2)["a1"].where == "fallen"


@pytest.mark.proves("unliving")
def test_unliving_rolls_after_carrying_a_relic_off_only_by_a_house_rule():
    def scored(**house):
        ours = [model("Ghost Warrior", 18, 34, carrying=True), FRIEND]
        return Table(ours, house=house).activate().do("carry-off")

    assert scored().asking == (0, "activation")
    table = scored(unliving_after_scoring=True).roll(1)
    assert (table["a1"].where, table["a1"].wounds, table.state.scored) == ("table", 2, (1, 0))
