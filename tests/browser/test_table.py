import json
import math

from playwright.sync_api import expect


def test_a_drag_draws_reach_and_cost_and_can_be_undone(laptop):
    laptop.start()
    laptop.play_until("move")
    id = laptop.active()
    before, (x, y) = laptop.place_of(id), laptop.piece(id)

    def shows_everything():
        expect(laptop.page.locator(".reach")).to_be_attached()
        expect(laptop.page.locator(".ghost .tag")).to_contain_text("″ of ")

    laptop.answer(lambda: laptop.drag((x, y), (x, y - 70), shows_everything))
    assert laptop.place_of(id) != before
    laptop.answer(lambda: laptop.press("Undo"))
    assert laptop.place_of(id) == before


def test_a_model_is_moved_by_keyboard(laptop):
    laptop.start()
    laptop.play_until("move")
    id = laptop.active()
    before = laptop.place_of(id)
    for _ in range(5):
        laptop.page.keyboard.press("ArrowUp")
    laptop.answer(lambda: laptop.page.keyboard.press("Enter"))
    assert 0 < math.dist(before, laptop.place_of(id)) <= 6.01


def test_killing_the_server_and_reloading_loses_nothing(laptop, server):
    laptop.start()
    laptop.play_until("move")
    before = (laptop.prompt(), laptop.events(), laptop.place_of(laptop.active()))
    server.kill_and_restart()
    laptop.page.reload()
    laptop.wait()
    assert (laptop.prompt(), laptop.events(), laptop.place_of(laptop.active())) == before


def test_typed_dice_are_used_and_the_log_explains_the_roll(laptop):
    page = laptop.page
    laptop.choose_game("Two at one screen")
    laptop.press(page.get_by_text("Optional rules, house rules and dice"))
    page.get_by_label("Roll real dice").check()
    laptop.sit_down()
    for face in "61":
        laptop.answer(lambda face=face: page.keyboard.press(face))
    laptop.answer(lambda: laptop.press("Set up the rest for me"))
    for face in "61":
        laptop.answer(lambda face=face: laptop.press(page.locator(f'[data-key="{face}"]')))
    laptop.answer(lambda: laptop.press(laptop.options("activate:a1")))
    page.keyboard.press("5")
    laptop.answer(lambda: page.keyboard.press("2"))
    assert laptop.prompt() == "Knight has 2 actions."
    log = page.get_by_role("region", name="Log")
    laptop.press(log.get_by_role("button", name="Knight rolls to activate"))
    laptop.press(log.get_by_role("button", name="−1 Leader"))
    expect(page.get_by_role("dialog")).to_contain_text("allies within 4″")


def test_a_table_is_laid_out_by_hand(laptop):
    page = laptop.page
    laptop.choose_game("Two at one screen")
    page.get_by_label("3′ table, by hand").check()
    laptop.sit_down()
    laptop.wait()
    laptop.point_at(laptop.on_screen(1, 1))
    laptop.expect_text("Solid terrain stays 3″ from the edges.")
    for at in ((12, 12), (24, 24)):
        laptop.point_at(laptop.on_screen(*at))
        laptop.press("Turn right (R)")
        laptop.answer(lambda: laptop.press("Confirm"))
    for _ in range(2):
        laptop.answer(lambda: laptop.press(laptop.options("pass")))
    for at in ((8, 28), (28, 8), (8, 19), (28, 17)):
        laptop.answer(lambda at=at: laptop.point_at(laptop.on_screen(*at)))
    laptop.answer(lambda: laptop.press(laptop.options("side:west")))
    expect(page.locator(".feature")).to_have_count(2)
    expect(page.locator(".marker")).to_have_count(5)
    assert laptop.prompt() == "Deploy a model in your zone."


def test_a_table_ruling_between_people_needs_both_to_agree(laptop):
    page = laptop.page
    laptop.start("Two at one screen")
    laptop.press("Menu")
    laptop.press("Make a table ruling")
    page.get_by_role("combobox", name="Ruling").select_option("Move a model")
    laptop.expect_text("Click or tap the table")
    page.get_by_label("Applies to").select_option("a1")
    laptop.point_at(laptop.on_screen(1, 34))
    expect(page.locator("output")).to_contain_text("34.0″")
    expect(page.get_by_role("button", name="Make the ruling")).to_be_disabled()
    page.get_by_label("agrees").check()
    expect(page.get_by_role("button", name="Make the ruling")).to_be_in_viewport()
    laptop.press("Make the ruling")
    laptop.expect_text("is moved.")
    assert math.dist(laptop.place_of("a1"), (1, 34)) < 0.2


def test_a_record_downloads_and_uploads(laptop, tmp_path):
    page = laptop.page
    laptop.start()
    before = laptop.events()
    laptop.press("Menu")
    with page.expect_download() as download:
        laptop.press("Download the record")
    path = download.value.path()
    assert json.loads(path.read_bytes())["position"]["dice"] is None

    page.goto("/")
    (broken := tmp_path / "broken.json").write_bytes(path.read_bytes()[:500])
    page.get_by_label("Open a record").set_input_files(broken)
    laptop.expect_text("is not valid JSON")
    page.get_by_label("Open a record").set_input_files(path)
    laptop.wait()
    assert not page.locator(".toast").count()
    assert laptop.events() == before


def test_a_warcult_is_built_and_played_and_its_name_stays_text(laptop):
    page, name = laptop.page, "<b>Tom</b> & Co"
    page.goto("/")
    laptop.press(page.get_by_role("region", name="Dead Gods").get_by_role("link", name="Build an army"))
    laptop.press("New army", role="link")
    page.get_by_label("Name", exact=True).fill(name)
    for profile in ("Champion", "Champion", "Knight", "Knight"):
        laptop.press(f"Add {profile}")
    laptop.expect_text("It costs 32 points; the limit is 30.")
    expect(page.get_by_role("button", name="Play with it")).to_be_disabled()
    laptop.press("Remove Knight")
    laptop.press("Add Peasant")
    page.get_by_label("Leader (+2)").nth(2).check()
    expect(page.get_by_label("Leader (+2)").first).not_to_be_checked()
    page.reload()
    expect(page.locator(".totals")).to_contain_text("28 / 30")
    laptop.press("Play with it")
    laptop.sit_down()
    expect(page.locator(".side-name").first).to_have_text(name)
