"""The odds page."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from tests.forms import assert_sound, edited_at_random
from tests.games.deadgods.arrange import Table, model
from wartable.games.deadgods import GAME
from wartable.games.deadgods.content import PROFILES

fill = partial(GAME.form, "odds")


def page(kind, attacker, target, carrying=False, **situation):
    attacker, target = ({"profile": who} if isinstance(who, str) else who for who in (attacker, target))
    target = target | {"carrying": carrying}
    return fill({"kind": kind, "attacker": attacker, "target": target, "situation": situation})


def wounds(form):
    return form.charts[0].bars[-1].chance


def test_an_empty_draft_shows_a_miss_a_defence_and_a_wound():
    (chart,) = fill({}).charts
    assert [bar.chance for bar in chart.bars] == pytest.approx([1 / 3, 2 / 9, 4 / 9])
    assert [working.needs for working in chart.working] == ["needs 1–4", "needs 1–2"]


@pytest.mark.proves("mighty", "relic-guardian", "holy-shield", "sniper", "moving-fire", "second-shot")
@pytest.mark.parametrize(
    ("kind", "attacker", "target", "toggles", "chance"),
    [
        ("melee", "champion", "peasant", {}, "5/9"),
        ("melee", "champion", "peasant", {"first_action": False}, "4/9"),
        ("melee", "knight", "peasant", {"near_relic": True}, "5/9"),
        ("melee", "knight", "relic-hunter", {}, "1/3"),
        ("melee", "knight", "relic-hunter", {"carrying": True}, "2/9"),
        ("focused-shot", "bowmaster", "peasant", {"moving": True}, "4/9"),
        ("full-fire", "bowmaster", "peasant", {}, "5/9"),
        ("full-fire", "bowmaster", "peasant", {"moving": True, "second_shot": True}, "1/3"),
        ("focused-shot", "bowmaster", "peasant", {"concealment": 2}, "2/9"),
    ],
)
def test_toggles_change_the_odds(kind, attacker, target, toggles, chance):
    assert wounds(page(kind, attacker, target, **toggles)) == pytest.approx(Fraction(chance))


def test_numbers_and_special_rules_can_be_typed():
    attacker = {"profile": "typed", "battle": 3, "rules": ["mighty"], "mighty_x": 2}
    target = {"profile": "typed", "defence": 2, "rules": ["brute"]}
    assert wounds(page("melee", attacker, target)) == pytest.approx(4 / 9)


@pytest.mark.parametrize("target", PROFILES)
def test_the_page_agrees_with_the_options_in_play(target):
    table = Table([model("Bowmaster", 20, 18)], [model(PROFILES[target].name, 24, 18)]).activate("a1")
    for kind, option in (("melee", "charge"), ("focused-shot",) * 2, ("full-fire",) * 2):
        assert wounds(page(kind, "bowmaster", target)) == table.options[f"{option}:b1"].chance


def test_an_impossible_shot_is_a_problem():
    assert [p.rule for p in page("full-fire", "champion", "peasant").problems] == ["shooting"]
    assert [p.rule for p in page("full-fire", "knight", "wytch", concealment=1).problems] == ["shadowy"]


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_always_give_a_sound_page(seed):
    random, form = Random(seed), page("full-fire", "typed", "typed")
    for _ in range(60):
        form = fill(edited_at_random(form, random))
        assert_sound(form, fill, GAME.rules)
