import pytest

from tests.games.deadgods.arrange import Table, duel, model, platform

FRIEND = model("Peasant", 12, 12)


def by_a_relic(ours=None, theirs=None, y=19):
    return Table(ours, theirs, relics=[(18, y)]).activate()


def carrier(x, y, profile="Peasant", **table):
    return Table([model(profile, x, y, carrying=True), FRIEND], **table).activate()


@pytest.mark.proves("claim")
@pytest.mark.parametrize("face", range(1, 7))
def test_a_claim_takes_an_action_and_succeeds_on_one_to_three(face):
    table = by_a_relic().do("claim:relic-1").roll(face)
    assert (bool(table["a1"].relic), bool(table.state.relics)) == (face <= 3, face > 3)
    assert table.state.actions == 1


@pytest.mark.proves("claim")
def test_a_model_must_touch_a_relic_to_claim_it():
    assert by_a_relic(y=19.05).refusal("claim:relic-1") == "claim"
    below = Table(model("Peasant", 20.5, 18), terrain=[platform(1)], relics=[(19.5, 18)]).activate()
    assert below.refusal("claim:relic-1") == "claim"


@pytest.mark.proves("claim")
def test_a_model_carries_only_one_relic():
    assert by_a_relic(model("Peasant", carrying=True)).refusal("claim:relic-1") == "claim"


@pytest.mark.proves("claim")
def test_wounds_leaders_and_nearby_enemies_do_not_change_a_claim():
    table = by_a_relic(model("Relic Hunter", wounds=2, leader=True), model("Wytch", 19, 18))
    assert table.options["claim:relic-1"].chance == 0.5


@pytest.mark.proves("claim")
def test_a_carried_relic_cannot_be_claimed():
    table = duel(theirs=model("Peasant", 19, 18, carrying=True))
    assert not [id for id in table.options if id.startswith("claim")]


@pytest.mark.proves("carrying")
@pytest.mark.parametrize(("profile", "move"), [("Golem", 2), ("Peasant", 3), ("Skirmisher", 4)])
def test_a_carrier_has_half_its_move(profile, move):
    table = carrier(18, 18, profile)
    assert table.allows("move", (18 + move, 18))
    assert table.refusal("move", (18.1 + move, 18)) == "carrying"


@pytest.mark.proves("carrying")
def test_the_move_is_halved_as_soon_as_the_relic_is_claimed():
    assert by_a_relic().do("claim:relic-1").roll(1).refusal("move", (22, 18)) == "carrying"


@pytest.mark.proves("drop")
def test_dropping_is_free_leaves_the_relic_at_the_base_and_restores_the_move():
    table = carrier(18, 18).do("drop")
    assert (table.state.actions, table.state.relics[0].at) == (2, (18, 18))
    assert table.allows("move", (24, 18))
    assert table.do("claim:relic-of-a1").roll(4)["a1"].relic is None


@pytest.mark.proves("drop")
def test_a_relic_may_be_dropped_after_the_last_action():
    table = carrier(18, 18).do("move", (21, 18)).do("move", (24, 18)).do("drop")
    assert [relic.at for relic in table.state.relics] == [(24, 18)]


@pytest.mark.proves("carry-off")
def test_a_carrier_that_reaches_its_home_edge_scores_and_leaves_with_the_relic():
    table = carrier(18, 32.5).do("carry-off")
    assert (table.state.scored, table["a1"].where, table.state.relics) == ((1, 0), "scored", ())
    assert table.decision.piece == "a2"


@pytest.mark.proves("carry-off", "home-edge")
@pytest.mark.parametrize("at", [(18, 32.4), (18, 1), (1, 18), (35, 18)])
def test_a_carrier_cannot_leave_from_further_away_or_by_another_edge(at):
    assert carrier(*at).refusal("carry-off") == "carry-off"


@pytest.mark.proves("carry-off")
def test_a_path_that_stops_short_of_the_edge_does_not_score():
    assert carrier(18, 33).refusal("carry-off", (18, 35)) == "carry-off"


@pytest.mark.proves("carry-off", "extra-move")
def test_momentum_can_take_a_carrier_to_the_edge():
    table = carrier(18, 29.5, "Knight").do("carry-off+momentum")
    assert (table.state.scored, table["a1"].momentum) == ((1, 0), 0)


@pytest.mark.proves("carry-off")
def test_a_carrier_may_stand_at_its_edge_without_leaving():
    assert carrier(18, 33).do("move", (18, 35.5))["a1"].where == "table"


@pytest.mark.proves("carry-off")
def test_nobody_without_a_relic_may_leave():
    table = Table(model("Peasant", 18, 35)).activate()
    assert not table.allows("carry-off")
    assert table.refusal("move", (18, 37)) == table.refusal("move", (18, 37), (18, 35)) == "carry-off"


@pytest.mark.proves("home-edge")
@pytest.mark.parametrize(
    ("at", "leaves"), [((11, 22), True), ((2, 13), True), ((17, 23), False), ((1, 7), False)]
)
def test_on_the_small_table_home_is_twelve_inches_of_each_edge_by_the_corner(at, leaves):
    assert carrier(*at, size=24).allows("carry-off") == leaves


@pytest.mark.proves("carry-off")
def test_a_last_model_is_warned_only_if_leaving_would_lose():
    def warning(scored):
        table = Table(model("Peasant", 18, 34, carrying=True), scored=scored).activate()
        return table.options["carry-off"].warning

    assert "loses" in warning((0, 1))
    assert warning((2, 1)) == warning((0, 0)) == ""


@pytest.mark.proves("claim")
@pytest.mark.parametrize("drop", [(18, 18), (18, 18.9), (18.4, 17.8)])
def test_an_enemy_standing_right_on_a_relic_does_not_keep_it(drop):
    table = Table(model("Peasant", 18, 22), model("Peasant"), relics=[(18, 18)]).activate()
    assert table.refusal("move", (18, 19)) == "other-models"
    table.match.apply(table.drag("move", *drop)[0])
    assert table.do("claim:relic-1").roll(1)["a1"].relic == "relic-1"


@pytest.mark.proves("claim")
def test_a_twentieth_of_an_inch_counts_as_touching():
    assert [by_a_relic(y=y).allows("claim:relic-1") for y in (19.04, 19.06)] == [True, False]
