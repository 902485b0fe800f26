import pytest

from tests.games.deadgods.arrange import Table, duel, model
from wartable import Answer
from wartable.engine.orders import default_orders, standing_answer
from wartable.games.deadgods import GAME


def rolled(dice, **fields):
    return Table(model("Knight", **fields), relics=[(18, 18)]).activate("a1", dice, keep=False)


WINDOWS = {
    "reroll-fatal": lambda: rolled((6, 6), wounds=1),
    "reroll-activation": lambda: rolled((1, 6), wounds=1),
    "reroll-success": lambda: rolled((1, 1)),
    "reroll-attack": lambda: duel("Knight").do("charge:b1").roll(6, keep=False),
    "reroll-defence": lambda: duel(theirs="Knight").do("charge:b1").roll(1).roll(6, keep=False),
    "reroll-claim": lambda: rolled((1, 1)).do("pass").do("claim:relic-1").roll(6, keep=False),
    "self-flagellation": lambda: Table(model("High Priest", momentum=0)).activate().do("end"),
    "drop": lambda: Table(model("Peasant", carrying=True)).activate(dice=(1, 6)).do("move", (19, 18)),
}


@pytest.mark.parametrize("window", [window.id for window in GAME.windows])
def test_an_order_answers_its_own_window_and_no_other(window):
    view = WINDOWS[window]().match.view()
    assert view.decision.window == window
    assert standing_answer(view, {window: "never"}) == Answer("pass")
    always = standing_answer(view, {window: "always"})
    assert always.option != "pass"
    assert view.check(always) is None
    assert standing_answer(view, dict.fromkeys(WINDOWS, "never") | {window: "ask"}) is None


def test_always_rerolls_the_failed_die():
    assert standing_answer(rolled((1, 6)).match.view(), {"reroll-activation": "always"}) == Answer("reroll:2")


def test_advised_asks_only_when_the_tactics_would_take_the_window():
    advised = dict.fromkeys(WINDOWS, "advised")
    assert standing_answer(WINDOWS["reroll-fatal"]().match.view(), advised) is None
    assert standing_answer(WINDOWS["reroll-success"]().match.view(), advised) == Answer("pass")


def test_by_default_a_player_is_asked_before_losing_a_model_and_not_after_a_success():
    assert standing_answer(rolled((6, 6), wounds=1).match.view(), default_orders(GAME)) is None
    assert standing_answer(rolled((1, 1)).match.view(), default_orders(GAME)) == Answer("pass")


def test_orders_never_answer_an_action_or_a_roll():
    for table in (duel(), duel().do("charge:b1")):
        assert standing_answer(table.match.view(), dict.fromkeys(WINDOWS, "never")) is None
