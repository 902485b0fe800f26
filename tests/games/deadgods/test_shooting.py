import pytest

from tests.games.deadgods.arrange import Table, box, duel, model, platform, wall


@pytest.mark.proves("shooting", "defence")
def test_a_roll_under_fire_hits_and_a_failed_defence_wounds_without_a_push():
    assert duel().do("focused-shot:b1").roll(3).asking == (0, "actions")
    table = duel().do("focused-shot:b1").roll(2).roll(3)
    assert (table["b1"].wounds, table["b1"].at) == (1, (21, 18))


@pytest.mark.proves("focused-shot", "full-fire", "measuring")
@pytest.mark.parametrize(("kind", "reach"), [("focused-shot", 6), ("full-fire", 12)])
def test_range_is_the_gap_between_bases_and_includes_its_limit(kind, reach):
    assert duel(gap=reach).allows(f"{kind}:b1")
    assert duel(gap=reach + 0.1).refusal(f"{kind}:b1") == kind
    assert duel(gap=16).refusal(f"{kind}:b1") == kind


@pytest.mark.proves("measuring")
@pytest.mark.parametrize(("gap", "allowed"), [(4.8, True), (4.9, False)])
def test_range_is_measured_in_three_dimensions(gap, allowed):
    table = duel(gap=gap, terrain=[platform(3.6)])  # 3.6, 4.8 and 6 make a right triangle
    assert table.allows("focused-shot:b1") == allowed


@pytest.mark.proves("shooting")
@pytest.mark.parametrize("profile", ["Champion", "Ghost Warrior"])
def test_a_model_with_no_fire_stat_cannot_shoot(profile):
    assert duel(profile).refusal("focused-shot:b1") == duel(profile).refusal("full-fire:b1") == "shooting"


@pytest.mark.proves("shooting")
def test_shooting_into_or_out_of_contact_is_an_ordinary_shot():
    assert duel(gap=0).highest("focused-shot:b1") == 2
    assert duel([model("Peasant"), model("Peasant", 21, 19)]).highest("focused-shot:b1") == 2


@pytest.mark.proves("focused-shot", "moving-fire")
def test_moving_first_puts_full_fire_at_plus_one_and_not_a_focused_shot():
    table = duel().do("move", (17, 18))
    assert (table.highest("full-fire:b1"), table.highest("focused-shot:b1")) == (1, 2)
    assert table.do("full-fire:b1").roll(2).asking == (1, "activation")


@pytest.mark.proves("moving-fire")
def test_a_model_that_fires_first_takes_the_penalty_then_or_gives_up_moving():
    assert duel().do("full-fire:b1").roll(6).refusal("move", (17, 18)) == "moving-fire"
    assert duel().highest("full-fire:b1+move") == 1
    assert duel().do("full-fire:b1+move").roll(2).allows("move", (17, 18))


@pytest.mark.proves("moving-fire", "focused-shot")
def test_full_fire_then_a_charge_or_a_focused_shot_then_a_move_has_no_penalty():
    assert duel().highest("full-fire:b1") == 2
    assert duel().do("full-fire:b1").roll(6).highest("charge:b1") == 2
    assert duel().do("focused-shot:b1").roll(6).allows("move", (17, 18))


@pytest.mark.proves("second-shot")
@pytest.mark.parametrize("first", ["focused-shot:b1", "full-fire:b1"])
@pytest.mark.parametrize("second", ["focused-shot:b1", "full-fire:b1", "focused-shot:b2"])
def test_a_second_shot_of_either_kind_at_any_target_is_at_plus_one(first, second):
    table = duel(theirs=[model("Peasant", 21, 18), model("Peasant", 18, 21)]).do(first).roll(6)
    assert table.highest(second) == 1


@pytest.mark.proves("second-shot")
def test_a_shot_in_the_round_before_brings_no_penalty():
    table = duel(theirs=model("Peasant", 21, 18, activated=True)).do("focused-shot:b1").roll(6).do("end")
    assert table.activate().highest("focused-shot:b1") == 2


@pytest.mark.proves("sight")
def test_a_target_wholly_hidden_by_terrain_cannot_be_shot():
    assert duel(gap=4, terrain=[wall(20, 3)]).refusal("full-fire:b1") == "sight"


@pytest.mark.proves("sight")
def test_a_model_sees_all_round_and_models_neither_block_nor_conceal():
    theirs = [model("Peasant", 13, 18), model("Golem", 15, 18)]
    assert duel([model("Peasant"), model("Golem", 16.5, 18)], theirs).highest("focused-shot:b1") == 2


@pytest.mark.proves("sight", "concealment")
def test_the_piece_that_the_shooter_stands_on_neither_blocks_nor_conceals():
    table = duel(model("Peasant", 15, 18), model("Peasant", 21, 18), terrain=[platform(3)])
    assert table.highest("full-fire:b1") == 2


@pytest.mark.proves("concealment")
@pytest.mark.parametrize(
    ("terrain", "penalty"),
    [
        ([wall(22, 0.75)], 1),
        ([wall(22, 3, top=18)], 1),
        ([box(20, 16, 22, 20, screens=True, height=2.5)], 1),
        ([wall(21, 1), wall(22, 1)], 2),
        ([(wall(21, 1), wall(22, 1))], 1),
        ([wall(25, 3)], 0),
        ([wall(22, 3, top=20)], 0),
    ],
    ids=["low", "half across", "thicket", "two pieces", "two parts of one", "behind", "beside"],
)
def test_each_piece_that_hides_part_of_the_target_gives_plus_one(terrain, penalty):
    assert duel("Bowmaster", gap=5, terrain=terrain).highest("focused-shot:b1") == 4 - penalty


@pytest.mark.proves("roll-under")
def test_modifiers_stack_and_each_names_its_rule():
    table = Table(model("Bowmaster"), model("Assassin", 24, 18)).activate().do("move", (17, 18))
    modifiers = table.options["full-fire:b1"].working[0].modifiers
    assert {m.rule: m.value for m in modifiers} == {"moving-fire": 1, "sniper": -1, "stealthy": 1}
    assert table.highest("full-fire:b1") == 3
