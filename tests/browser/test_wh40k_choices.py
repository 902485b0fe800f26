"""The Warhammer 40,000 decisions that a usual battle seldom asks for."""

import pytest
from playwright.sync_api import expect

from tests.browser.openings import open_table
from tests.games.wh40k.battles import Battle, real


def rule(player, kind):
    player.press("Menu")
    player.press("Make a table ruling")
    player.press(player.page.get_by_text("Give a modifier"))
    player.page.get_by_label("Search").fill(kind)
    player.press(player.page.get_by_text(kind).last)
    player.page.get_by_label("Theirs agrees").check()
    player.press("Make the ruling")
    player.wait()


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_squad_charges_four_units_that_are_picked_one_by_one(device, request, tmp_path):
    player = request.getfixturevalue(device)
    ours = real("Plague Marines", *((20, 16 + 2 * n) for n in range(5)))
    theirs = [real("Tallyman", (24, 17 + 2 * n)) for n in range(4)]
    open_table(player, tmp_path, Battle(ours, theirs, "charge"))
    player.choose("unit:a1")
    player.press(player.dock.get_by_text("More options"))
    player.choose("several")
    for id in ("b1", "b2", "b3", "b4"):
        player.choose(f"unit:{id}")
    player.choose("done")
    expect(player.page.locator(".held")).to_contain_text("Tallyman 4")
    player.answer(lambda: player.press("Confirm"))
    player.open_tab("Log")
    player.expect_text("Plague Marines charges")
    assert player.fits()


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_ruling_splits_a_squad(device, request, tmp_path):
    player = request.getfixturevalue(device)
    ours = [
        real({"profile": "Plague Marines", "count": 10}, place="waiting"),
        real("Typhus", place="waiting"),
    ]
    open_table(player, tmp_path, Battle(ours, None, "deployment", round=0))
    rule(player, "Split a unit")
    player.answer(lambda: player.press("Split the unit"))
    expect(player.options("unit:")).to_have_count(3)
    assert player.fits()


def test_a_ruling_replaces_a_model(laptop, tmp_path):
    ours = [real("Plague Marines", (20, 20)), real("Typhus")]
    open_table(laptop, tmp_path, Battle(ours))
    rule(laptop, "Replace a model")
    place = laptop.place_of("a1.3")
    laptop.answer(lambda: laptop.point_at(laptop.piece("a1.3")))
    expect(laptop.page.locator('[data-piece="a1.3"]')).to_have_count(0)
    assert laptop.place_of("a2.1") == pytest.approx(place, abs=1.5)


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_returned_model_is_put_where_its_player_taps(device, request, tmp_path):
    player = request.getfixturevalue(device)
    open_table(player, tmp_path, Battle(real("Plague Marines", (20, 20), wounds=[2, 2, 2, 2, 0])))
    rule(player, "Return models")
    player.expect_text("Plague Marines regains 1 model.")
    player.point_at(player.on_screen(23, 21))
    player.answer(lambda: player.press("Confirm"))
    assert player.place_of("a1.5") == pytest.approx((23, 21), abs=0.5)
    assert player.fits()
