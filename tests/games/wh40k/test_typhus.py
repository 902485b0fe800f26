"""Typhus, and Nurgle's Gift."""

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, listed, real, unit

GUARD = listed("Typhus")


@pytest.mark.proves("eater-plague")
@pytest.mark.parametrize(("rolls", "ours", "theirs"), [((1, 6), 3, 20), ((2, 4), 6, 16), ((6, 6), 6, 14)])
def test_eater_plague_hurts_its_target_or_on_a_one_his_own_unit(rolls, ours, theirs):
    battle = Battle(real("Typhus", (10, 20)), unit(model(w=20), (28, 20)), "shooting").pick("a1")
    battle.do("use:eater-plague:a1").roll(*rolls)
    assert (battle.wounds("a1"), battle.wounds("b1")) == ([ours], [theirs])


@pytest.mark.proves("nurgles-gift", "afflicted")
@pytest.mark.parametrize(
    ("round", "gap", "needs"), [(1, 3, 3), (1, 4, 4), (2, 6, 3), (2, 7, 4), (3, 9, 3), (5, 10, 4)]
)
def test_an_enemy_in_contagion_range_loses_a_point_of_toughness(round, gap, needs):
    carrier = unit(model(gun(), has="INFANTRY, DEATH GUARD"), (10, 20))
    battle = Battle(carrier, unit(model(), (11 + gap, 20)), "shooting", rules=(GUARD, ()), round=round)
    battle.pick("a1").do("shoot:b1").roll(6, 1)
    assert battle.events("wound-rolls")[0].working.needs == f"{needs}+"
