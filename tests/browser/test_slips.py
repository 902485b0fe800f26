"""Slips of the hand, and pages that are out of date, must cost a player nothing."""

import math

from playwright.sync_api import expect


def test_a_double_click_answers_once(laptop):
    page, answers = laptop.page, []
    laptop.choose_game("Two at one screen")
    laptop.sit_down()
    laptop.wait()
    laptop.settle()
    page.on("request", lambda request: request.url.endswith("/answer") and answers.append(request))
    page.mouse.click(*laptop.on_screen(18, 34))
    page.locator(".shield").wait_for()
    page.mouse.click(*laptop.on_screen(18, 34))
    laptop.settle()
    assert len(answers) == 1

    laptop.answer(lambda: laptop.press("Set up the rest for me"))
    laptop.play_until("end")
    answers.clear()
    laptop.answer(lambda: laptop.options("end").dblclick(delay=60))
    laptop.settle()
    assert len(answers) == 1


def test_enter_presses_the_button_that_has_the_focus(laptop):
    page = laptop.page
    laptop.start()
    before = laptop.events()
    laptop.press("Suggest")
    expect(page.get_by_role("button", name="Confirm")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".held")).to_have_count(0)
    assert laptop.events() == before


def test_a_small_laptop_shows_both_sides(laptop):
    laptop.page.set_viewport_size({"width": 1280, "height": 720})
    laptop.start()
    laptop.play_until("move")
    for piece in laptop.page.locator("[data-piece] .base").all():
        expect(piece).to_be_in_viewport(ratio=1)


def test_a_tab_whose_socket_is_silent_catches_up_when_it_is_used(laptop):
    page = laptop.page
    page.route_web_socket("**/live", lambda socket: None)
    laptop.start("Two at one screen")
    laptop.play_until("move")

    def play_elsewhere():
        page.request.post(
            page.url.replace("#/match", "api/internal/matches") + "/seats",
            data={"serial": int(laptop.dock.get_attribute("data-serial")), "seat": 0, "settings": {}},
            headers={"Wartable-Key": page.evaluate("JSON.parse(localStorage['wartable.key'])")},
            fail_on_status_code=True,
        )

    x, y = laptop.piece(laptop.active())
    for act in (lambda: laptop.press("Suggest"), lambda: laptop.drag((x, y), (x + 40, y))):
        play_elsewhere()
        assert laptop.answer(act)
        laptop.press(page.get_by_role("button", name="moved on elsewhere"))


def test_a_drag_that_fails_says_why(laptop, server):
    laptop.start()
    laptop.play_until("move")
    x, y = laptop.piece(laptop.active())
    server.process.kill()
    server.process.wait()
    laptop.drag((x, y), (x + 40, y))
    expect(laptop.page.locator(".toast")).to_contain_text("cannot be reached")


def test_a_drag_that_spends_something_waits_for_confirm(laptop):
    laptop.start()
    laptop.play_until("move+momentum")
    id = laptop.active()
    before, (x, y) = laptop.place_of(id), laptop.piece(id)
    laptop.press(laptop.options("move+momentum"))
    laptop.drag((x, y), (x, y - 70))
    expect(laptop.page.locator(".held")).to_contain_text("Costs 1 Momentum")
    assert laptop.place_of(id) == before
    laptop.answer(lambda: laptop.press("Confirm"))
    assert math.dist(laptop.place_of(id), before) > 1


def test_house_rules_that_bar_an_army_say_so_beside_start(laptop, tmp_path):
    page = laptop.page
    laptop.choose_game()
    (house := tmp_path / "house.toml").write_text("leader_points = 20")
    laptop.press(page.get_by_text("Optional rules, house rules and dice"))
    page.get_by_label("Open a house-rules file").set_input_files(house)
    expect(page.locator(".start-bar")).to_contain_text("The Ashen Hand")
