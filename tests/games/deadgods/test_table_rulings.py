import pytest

from tests.games.deadgods.arrange import Table, duel, model, platform
from wartable import IllegalAnswer
from wartable.engine import rulings
from wartable.games.deadgods import GAME

pytestmark = pytest.mark.proves("table-ruling")


def pairs(**table):
    ours = [model("Peasant"), model("Peasant", 5, 30, carrying=True)]
    return Table(ours, [model("Peasant", 21, 18), model("Peasant", 30, 5, where="fallen")], **table)


def test_a_modifier_applies_at_once_and_the_pending_decision_shows_it():
    table = duel().overrule("modifier", "a1", name="shooting", value=-2, until="round")
    assert (table.highest("focused-shot:b1"), table.highest("charge:b1")) == (4, 2)


def test_a_modifier_reaches_a_roll_that_is_already_waiting():
    table = duel().do("focused-shot:b1").overrule("modifier", "a1", name="shooting", value=-2, until="round")
    assert table.roll(4).asking == (1, "defence")


@pytest.mark.parametrize(("until", "left"), [("activation", [0, 0]), ("round", [1, 0]), ("game", [1, 1])])
def test_an_effect_lasts_as_long_as_it_was_granted_for(until, left):
    table = duel().overrule("modifier", "a1", name="melee", value=1, until=until).do("end")
    assert [len(table.state.effects), len(table.activate("b1").do("end").state.effects)] == left


def test_a_granted_reroll_is_free_and_only_for_its_kind_of_roll():
    table = duel().overrule("reroll", "a1", name="shooting", until="game")
    table.do("focused-shot:b1").roll(6, keep=False).do("reroll:1").roll(1).roll(1)
    assert table["a1"].momentum == 0
    assert table.do("charge:b1").roll(6, keep=False).asking == (1, "activation")


def test_a_granted_special_rule_works_like_a_printed_one():
    assert duel().overrule("ability", "b1", name="stealthy", until="game").highest("focused-shot:b1") == 1


def test_momentum_changes_at_once():
    assert duel().overrule("momentum", "a1", value=1).allows("move+momentum", (9, 18))


def test_taking_momentum_away_closes_an_open_reroll():
    table = duel("Knight").do("focused-shot:b1").roll(6, keep=False).overrule("momentum", "a1", value=0)
    assert table.asking == (0, "actions")


def test_restoring_momentum_closes_an_open_offer_of_self_flagellation():
    table = Table(model("High Priest", momentum=0)).activate().do("end").overrule("momentum", "a1", value=5)
    assert (table.decision.seat, table["a1"].momentum) == (1, 5)


def test_a_score_changes_at_once_and_a_third_relic_wins():
    assert duel().overrule("score", "1", value=2).state.scored == (0, 2)
    assert pairs().overrule("score", "1", value=3).match.winner == 1
    assert duel().overrule("score", "1", value=3).do("end").match.winner == 1


@pytest.mark.parametrize(
    ("kind", "target", "fields", "field", "value"),
    [
        ("wounds", "b1", {"value": 2}, "wounds", 2),
        ("status", "b1", {"name": "activated"}, "activated", True),
        ("move", "b1", {"at": (30, 30)}, "at", (30, 30)),
        ("remove", "a2", {}, "where", "fallen"),
        ("return", "b2", {"at": (30, 30)}, "where", "table"),
    ],
)
def test_a_ruling_on_a_model_waits_visibly_for_the_activation_to_end(kind, target, fields, field, value):
    table = pairs().activate().overrule(kind, target, **fields)
    assert getattr(table[target], field) != value
    assert any(item.id.startswith("waiting") for item in table.match.scene().items)
    assert getattr(table.do("end")[target], field) == value
    assert getattr(pairs().overrule(kind, target, **fields)[target], field) == value


def test_a_removed_model_drops_its_relic_and_removing_the_last_ends_the_game():
    assert [relic.at for relic in pairs().overrule("remove", "a2").state.relics] == [(5, 30)]
    assert pairs().overrule("remove", "b1").match.winner == 0


def test_a_moved_model_stands_on_the_terrain():
    assert pairs(terrain=[platform(2)]).overrule("move", "b1", at=(12, 18))["b1"].z == 2


def test_a_waiting_ruling_that_no_longer_fits_lapses():
    table = pairs().activate().overrule("move", "b1", at=(15, 18)).do("move", (15, 18)).do("end")
    assert table["b1"].at == (21, 18)
    assert "lapses" in table.events("table-ruling")[-1].text


@pytest.mark.parametrize(
    ("kind", "target", "fields"),
    [
        ("smite", "a1", {}),
        ("wounds", "z9", {"value": 1}),
        ("wounds", "b2", {"value": 1}),
        ("wounds", "a1", {"value": -1}),
        ("wounds", "a1", {"value": 1.5}),
        ("wounds", "a1", {"value": "2"}),
        ("wounds", "a1", {"value": 1, "at": (float("inf"), 0)}),
        ("modifier", "a1", {"name": "luck", "until": "round"}),
        ("modifier", "a1", {"name": "melee", "until": "dawn"}),
        ("move", "a1", {}),
        ("move", "a1", {"at": (21, 18)}),
        ("move", "a1", {"at": (float("nan"), 18)}),
        ("move", "a1", {"at": (1, 2, 3)}),
        ("return", "a1", {"at": (9, 9)}),
    ],
)
def test_an_impossible_ruling_is_refused_and_changes_nothing(kind, target, fields):
    table = pairs()
    before = table.match.scene()
    with pytest.raises(IllegalAnswer, match="table-ruling"):
        table.overrule(kind, target, **fields)
    assert (table.match.scene(), list(table.match.inputs())) == (before, [])


def test_a_ruling_can_be_undone():
    table = pairs().overrule("remove", "a2")
    table.match.undo()
    assert table.match.scene() == pairs().match.scene()


@pytest.mark.parametrize("kind", GAME.rulings)
def test_the_form_fills_in_a_ruling_that_can_be_made(kind):
    table = pairs()
    form = rulings.form(GAME.rulings, table.match.run.play, {"kind": kind, "at": [9, 9]})
    assert form.problems == ()
    assert len(table.overrule(**form.draft).events("table-ruling")) == 1


def test_a_score_of_three_wins_when_the_activation_ends_as_the_rule_says():
    table = pairs().activate().overrule("score", "1", value=3)
    assert not table.match.over
    assert table.do("end").match.winner == 1
    assert "wins only when that activation ends" in GAME.rules["table-ruling"].summary
