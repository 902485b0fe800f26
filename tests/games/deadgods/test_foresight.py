"""What `search` sees and does in Dead Gods."""

from random import Random

import pytest

from tests.games.deadgods.arrange import Table, duel, model
from wartable import Answer
from wartable.bots.search import SearchBot
from wartable.games.deadgods.foresight import FORESIGHT


def measures(*ours, theirs=None, **fields):
    return FORESIGHT.measures(Table(list(ours), theirs, **fields).match.origin)


@pytest.mark.parametrize(("shooter", "hits"), [("Peasant", 2 / 6), ("Skirmisher", 3 / 6)])
def test_a_shot_is_weighed_by_its_exact_odds(shooter, hits):
    def aiming():
        return Table(model(shooter), model("Peasant", 22, 18)).activate(dice=(1, 6))

    def after(*rolls):
        table = aiming().do("focused-shot:b1")
        for face in rolls:
            table.roll(face)
        return FORESIGHT.chance(table.match.origin.at(table.match.run.start))

    wounds = hits * 4 / 6
    ahead = aiming().match.view().lookahead(Random(0))
    found = ahead.chance([Answer("focused-shot:b1")], future=0)
    assert after(1, 6) > after(6)
    assert found == pytest.approx(wounds * after(1, 6) + (1 - wounds) * after(6))
    assert not ahead.rolled


def test_more_effort_weighs_more_answers():
    view = duel("Knight", [model("Peasant", 23, y) for y in (14, 18, 22)]).match.view()
    counts = [len(SearchBot(0, effort).lines(view)) for effort in (0, 0.4, 1, 4)]
    assert counts[:3] == [1, 3, 7]
    assert counts[3] > 7


@pytest.mark.parametrize(("x", "is_lost"), [(21, 9 / 36), (28, 16 / 36)])
def test_a_wounded_model_is_safer_near_its_leader(x, is_lost):
    ours, _ = measures(model("Knight", leader=True), model("Peasant", x, 18, wounds=1))
    assert ours["losses here"] / ours["losses to come"] == pytest.approx(is_lost / (9 / 36))


def test_a_threat_counts_at_once_only_for_the_side_that_acts_next():
    ours, theirs = measures(model("Knight"), theirs=model("Knight", 22, 18), turn=1)
    assert ours["threat this round"] == theirs["threat this round"] == theirs["threat at once"] > 0
    assert ours["threat at once"] == 0
