"""What the table and the cards show."""

import pytest

import wartable
from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import Battle, listed, real, unit
from wartable.engine.record import record_of


def shown(battle, id):
    (item,) = (each for each in battle.match.scene().items if each.id == id)
    return item


def test_the_first_battle_opens_on_a_table_of_its_own_size():
    match = wartable.new_match("wh40k", scenario="tutorial", seed=0)
    assert record_of(match).opening.size == match.scene().size != (60, 44)


def test_a_card_has_the_characteristics_of_the_moment_and_notes_the_printed_ones():
    plague = ({"rules": ("chosen:rattlejoint-ague",)}, {})
    ours, theirs = real("Typhus", (10, 20)), unit(model(t=4, sv=3), (15, 20))
    card = shown(Battle(ours, theirs, rules=(listed("Typhus"), ()), sides=plague), "card-b1")
    assert {("T", "3"), ("Sv", "4+")} <= {(stat.label, stat.value) for stat in card.stats}
    assert card.status[-1].text == "Printed: T 4, Sv 3+"


@pytest.mark.parametrize(
    ("kind", "name", "text"),
    [
        ("modifier", "against:hit", "+2 to hit rolls against it"),
        ("reroll", "charge", "Re-roll charge rolls"),
        ("quarry", "against:wound:ones", "Re-roll wound rolls of 1 against it"),
        ("ability", "stealth", "Has Stealth"),
        ("ward", "feel-no-pain", "Has Feel No Pain 2+"),
    ],
)
def test_a_card_says_what_a_ruling_does(kind, name, text):
    battle = Battle().overrule(kind, "a1", name=name, value=2, until="turn")
    assert shown(battle, "card-a1").status[1].text == text


@pytest.mark.parametrize("active", [0, 1])
def test_the_phase_shows_whose_turn_it_is(active):
    assert shown(Battle(active=active), "phase").seat == active
