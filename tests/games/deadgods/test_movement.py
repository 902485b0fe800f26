import pytest

from tests.games.deadgods.arrange import Table, box, duel, mire, model, platform, wall


def mover(profile="Peasant", x=18, *terrain, **fields):
    return Table(model(profile, x, 18, **fields), terrain=terrain).activate()


def reaches(table, x, option="move"):
    """Whether a model heading east gets exactly as far as `x`."""
    return table.allows(option, (x, 18)) and not table.allows(option, (x + 0.1, 18))


@pytest.mark.proves("full-movement", "measuring")
@pytest.mark.parametrize(("profile", "move"), [("Golem", 4), ("Peasant", 6), ("Skirmisher", 8)])
def test_a_model_moves_up_to_and_including_its_move(profile, move):
    assert reaches(mover(profile), 18 + move)


@pytest.mark.proves("full-movement")
def test_a_path_is_measured_along_its_legs_and_a_refusal_gives_the_numbers():
    table = mover()
    assert table.allows("move", (21, 18), (21, 21))
    assert table.refusal("move", (21, 18), (21, 21.4)) == "full-movement"
    with pytest.raises(ValueError, match=r"6\.4″.* 6″"):
        table.do("move", (21, 18), (21, 21.4))


@pytest.mark.proves("other-models")
def test_a_model_passes_through_a_friend_but_cannot_stop_on_it():
    table = Table([model("Peasant"), model("Peasant", 20, 18)]).activate()
    assert table.allows("move", (23, 18))
    assert table.allows("move", (19, 18))
    assert table.refusal("move", (19.2, 18)) == "other-models"


@pytest.mark.proves("other-models")
def test_a_model_goes_round_an_enemy_and_not_through_it():
    table = duel(gap=1)
    assert table.refusal("move", (22, 18)) == "other-models"
    assert table.allows("move", (20, 19.5), (22, 18))


@pytest.mark.proves("other-models")
def test_only_a_charge_ends_touching_an_enemy():
    table = duel(gap=2)
    assert table.refusal("move", (20, 18)) == "other-models"
    assert table.allows("move", (19.9, 18))
    assert table.allows("charge:b1", (20, 18))


@pytest.mark.proves("other-models")
def test_a_model_leaves_contact_freely():
    table = duel(gap=0).do("move", (12, 18))
    assert (table["a1"].at, table["a1"].wounds, table.asking) == ((12, 18), 0, (0, "actions"))


@pytest.mark.proves("rough")
def test_each_inch_with_the_centre_in_rough_terrain_costs_two():
    assert reaches(mover("Peasant", 18, mire(10, 30)), 21)
    assert reaches(mover("Peasant", 18, mire(20, 30)), 22)
    assert reaches(mover("Peasant", 18, mire(19, 20)), 23)


@pytest.mark.proves("rough")
def test_overlapping_rough_terrain_is_doubled_only_once():
    assert reaches(mover("Peasant", 18, mire(10, 30), mire(12, 28)), 21)


@pytest.mark.proves("rough", "carrying")
def test_rough_terrain_and_carrying_combine():
    assert reaches(mover("Peasant", 18, mire(10, 30), carrying=True), 19.5)


@pytest.mark.proves("climbing")
def test_each_inch_climbed_costs_two():
    table = mover("Peasant", 9, platform(1.5))
    assert reaches(table, 12)
    assert table.do("move", (12, 18))["a1"].z == 1.5


@pytest.mark.proves("climbing")
def test_a_move_cannot_end_in_mid_climb_or_on_a_wall():
    assert mover("Peasant", 9, platform(1.5)).refusal("move", (9.8, 18)) == "climbing"
    assert mover("Peasant", 18, wall(19, 1)).refusal("move", (19.25, 18)) == "climbing"


@pytest.mark.proves("climbing")
def test_a_low_wall_costs_the_climb_up_and_nothing_to_jump_off():
    assert reaches(mover("Peasant", 18, wall(19, 1)), 22)


@pytest.mark.proves("climbing")
def test_sheer_terrain_cannot_be_climbed():
    idol = box(19, 17, 20, 19, solid=True, sheer=True, height=0.5)
    assert mover("Peasant", 18, idol).refusal("move", (21, 18)) == "climbing"


@pytest.mark.proves("falling")
def test_a_drop_of_under_three_inches_is_free_and_safe():
    table = mover("Peasant", 19, platform(2.9)).do("move", (25, 18))
    assert (table["a1"].z, table.asking) == (0, (0, "actions"))


@pytest.mark.proves("falling")
@pytest.mark.parametrize(
    ("height", "dice", "wounds"),
    [(3, (2,), 0), (3, (3,), 1), (5.9, (6,), 1), (6, (3, 2), 1), (6, (3, 6), 2), (9, (4, 5, 6), 3)],
)
def test_a_fall_takes_a_defence_roll_for_each_full_three_inches(height, dice, wounds):
    table = mover("Peasant", 19, platform(height)).do("move", (25, 18)).roll(*dice)
    assert (table["a1"].wounds, table["a1"].z) == (wounds, 0)


@pytest.mark.proves("falling", "climbing")
def test_a_model_with_movement_to_spare_climbs_down_safely():
    table = mover("Skirmisher", 19, platform(3))
    assert table.do("move", (21, 18)).asking == (0, "actions")
    assert mover("Skirmisher", 19, platform(3)).do("move", (21.1, 18)).asking == (0, "defence")


@pytest.mark.proves("falling", "brute", "holy-shield")
@pytest.mark.parametrize("profile", ["Golem", "Relic Hunter"])
def test_a_falling_model_has_its_defence_modifiers_and_keeps_its_relic(profile):
    table = mover(profile, 19, platform(6), carrying=True).do("move", (21, 18)).roll(4, 5)
    assert (table["a1"].wounds, table["a1"].relic) == (1, "relic-of-a1")


@pytest.mark.proves("momentum", "extra-move")
def test_one_momentum_adds_three_inches_to_a_move():
    table = mover("Knight")
    assert reaches(table, 27, "move+momentum")
    assert table.do("move+momentum", (27, 18))["a1"].momentum == 0
    assert table.refusal("move+momentum", (18, 18)) == "extra-move"


@pytest.mark.proves("extra-move")
def test_the_extra_move_is_once_per_action_however_much_momentum_is_left():
    table = mover("Champion", 5)
    assert reaches(table, 14, "move+momentum")
    table.do("move+momentum", (14, 18)).do("move+momentum", (23, 18))
    assert (table["a1"].x, table["a1"].momentum) == (23, 0)


@pytest.mark.proves("extra-move")
def test_the_extra_move_is_added_after_halving_and_pays_for_terrain():
    assert reaches(mover("Knight", carrying=True), 24, "move+momentum")
    assert reaches(mover("Knight", 18, mire(10, 30)), 22.5, "move+momentum")


@pytest.mark.proves("graceful")
def test_graceful_ignores_rough_terrain_but_not_climbing():
    assert reaches(mover("Skirmisher", 18, mire(10, 30)), 26)
    assert reaches(mover("Skirmisher", 9, platform(1.5)), 14)
