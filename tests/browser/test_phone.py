import math

from playwright.sync_api import expect


def test_a_game_is_played_by_touch(phone):
    page = phone.page
    phone.choose_game()
    assert phone.fits()
    phone.sit_down()
    phone.wait()
    phone.point_at(phone.on_screen(18, 34))
    phone.answer(lambda: phone.press("Confirm"))
    assert math.dist(phone.place_of("a1"), (18, 34)) < 0.3
    phone.answer(lambda: phone.press("Set up the rest for me"))

    phone.play_until("activate:")
    id = phone.options("activate:").first.get_attribute("data-option").removeprefix("activate:")
    phone.point_at(phone.piece(id))
    expect(page.locator(".held")).to_be_visible()
    phone.answer(lambda: phone.point_at(phone.piece(id)))

    phone.play_until("move")
    id, (x, y) = phone.active(), phone.piece(phone.active())
    before = phone.place_of(id)
    assert phone.scale() > 15, "a model must be big enough to touch"

    expect(phone.options("end")).to_be_in_viewport(ratio=1)

    def shows_the_path():
        expect(page.locator(".mark.path")).to_be_attached()
        expect(page.locator(".ticker")).to_contain_text("″ of ")

    phone.answer(lambda: phone.drag((x, y), (x, y - 60), shows_the_path))
    assert phone.place_of(id) != before

    phone.press("Models")
    phone.press(page.locator(".roster-line").first)
    phone.press("Relic Guardian")
    expect(page.get_by_role("dialog")).to_contain_text("within 3″ of a relic")
    phone.press("Close")
    phone.press("Log")
    expect(page.get_by_role("region", name="Log")).to_contain_text("moves")
    assert phone.fits()


def test_two_fingers_zoom_and_one_pans(phone):
    phone.start()
    scale = phone.scale()
    phone.fingers("touchStart", (170, 150), (220, 150))
    phone.fingers("touchMove", (120, 150), (270, 150))
    phone.fingers("touchEnd")
    assert phone.scale() > 2 * scale
    corner = phone.on_screen(0, 0)
    phone.drag((30, 300), (130, 300))
    assert phone.on_screen(0, 0)[0] > corner[0] + 50


def test_every_page_fits_the_screen(phone):
    for address in ("/", "/#/armies/deadgods", "/#/armies/deadgods/ashen-hand", "/#/rules/deadgods"):
        phone.page.goto(address)
        expect(phone.page.locator("h2").first).to_be_visible()
        assert phone.fits(), address


def test_the_add_buttons_stay_put_as_an_army_grows(phone):
    phone.page.goto("/#/armies/deadgods/new")
    phone.press("Add to Models")
    add = phone.page.get_by_role("button", name="Add Knight")
    add.scroll_into_view_if_needed()
    before = add.bounding_box()
    for count in range(1, 7):
        phone.press(add)
        expect(phone.page.get_by_role("dialog")).to_contain_text(f"×{count}")
        assert add.bounding_box() == before


def test_the_button_that_makes_a_ruling_needs_no_scrolling(phone):
    phone.start("Two at one screen")
    phone.press("Menu")
    phone.press("Make a table ruling")
    phone.page.get_by_role("combobox", name="Ruling").select_option("Move a model")
    phone.expect_text("Click or tap the table")
    expect(phone.page.get_by_role("button", name="Make the ruling")).to_be_in_viewport(ratio=1)
