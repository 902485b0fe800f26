"""What is on screen can be read, and says one thing."""

import pytest
from playwright.sync_api import expect

from tests.browser.openings import open_table, start_lesson, start_tutorial
from tests.games.wh40k.battles import Battle, real

_OVERLAPS = """(label) => {
    const a = label.getBoundingClientRect();
    return [...document.querySelectorAll(".board .base")]
        .map((base) => base.getBoundingClientRect())
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).length;
}"""


def test_a_name_stands_clear_of_the_models_round_its_unit(laptop, tmp_path):
    rows = [real("Plague Marines", *((16 + 2 * n, y) for n in range(5))) for y in (18.5, 20, 21.5)]
    open_table(laptop, tmp_path, Battle(rows))
    laptop.page.mouse.move(*laptop.piece("a2.3"))
    assert laptop.page.locator(".caption").evaluate(_OVERLAPS) == 0


def test_a_charge_is_offered_once_and_goes_where_it_is_tapped(phone, tmp_path):
    open_table(phone, tmp_path, Battle(real("Typhus", (20, 20)), real("Tallyman", (24, 20)), "charge"))
    phone.choose("unit:a1")
    expect(phone.page.locator(".held")).to_contain_text("Charge Tallyman")
    expect(phone.options("charge:")).to_have_count(0)
    phone.press("Cancel")
    expect(phone.options("charge:")).to_have_count(1)
    phone.press("Suggest")
    expect(phone.page.locator(".held")).to_be_visible()
    phone.point_at(phone.on_screen(24, 23))
    phone.answer(lambda: phone.press("Confirm"))
    assert phone.place_of("a1.1")[1] > 20.3


def test_the_first_option_shows_whole_between_advice_and_the_pinned_row(phone):
    start_tutorial(phone)
    for option in ("move", "shoot:"):
        phone.play_until(option)
        box, pinned = phone.options(option).bounding_box(), phone.page.locator(".pinned").bounding_box()
        assert box["y"] + box["height"] <= pinned["y"]


def test_a_phone_keeps_an_objective_in_view_of_a_squad_that_is_to_move(phone):
    phone.page.set_viewport_size({"width": 390, "height": 844})
    start_lesson(phone)
    phone.choose("unit:a3")
    expect(phone.page.locator(".marker", has_text="Objective B").locator(".disc")).to_be_in_viewport(ratio=1)


def test_a_roll_keeps_its_own_words_in_the_banner(laptop):
    laptop.page.goto("/")
    laptop.press("Learn: Your first battle")
    lines = laptop.page.locator(".latest p")
    expect(lines.last).to_have_text("Obakinos passes.")
    expect(lines.last.locator(".die")).to_have_count(0)
    expect(lines.filter(has=laptop.page.locator(".die"))).to_contain_text("rolls higher")


def test_the_table_grows_as_the_side_panels_fold(laptop):
    start_lesson(laptop)
    scale = laptop.scale()
    laptop.press("Hide the models and the log")
    expect(laptop.page.get_by_role("region", name="Log")).to_be_hidden()
    assert laptop.scale() > 1.2 * scale
    laptop.press("Show the models and the log")
    expect(laptop.page.get_by_role("region", name="Log")).to_be_visible()
    assert laptop.scale() == pytest.approx(scale)
