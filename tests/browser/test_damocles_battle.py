import math
import re

from playwright.sync_api import expect

from tests.browser.openings import start_tutorial

GAME = "Damocles Wars"
MOST_ANSWERS = 600
RESULT = re.compile("Victory|Defeat|A draw")


def facing(player, within):
    style = player.page.locator(f"{within} .token .turning").first.get_attribute("style")
    return float(re.search(r"rotate: (-?[\d.]+)deg", style)[1]) % 360


def move_and_turn(player, id, step):
    """Drags a unit that has not been picked yet, and turns its ghost by the handle to face north-east."""
    page, (x, y) = player.page, player.place_of(id)
    player.drag(player.piece(id), player.on_screen(x, y + step), page.locator(".ghost").wait_for)
    expect(page.locator(".held")).to_contain_text("Move")
    assert player.place_of(id) == (x, y), "a move that turns waits for Confirm"
    middle = player.centre(".ghost .base")
    player.drag(player.centre(".turn-handle .knob"), (middle[0] + 60, middle[1] - 60))
    expect(page.locator(".ghost .token .turning").first).to_have_attribute(
        "style", re.compile(r" 31[2-8]deg")
    )
    player.answer(lambda: player.press("Confirm"))


def fight(player, shots):
    """Charges and shoots by hand whenever it can, and leaves the rest to Suggest."""
    offered = player.offered()
    charge = next((id for id in offered if id.startswith("charge:")), None)
    shot = next((id for id in offered if id.startswith("shoot:")), None)
    if charge:
        player.drop(player.piece(player.active()), player.piece(charge.rpartition(":")[2]))
    elif shot and not shots:
        shots.append(shot)
        player.point_at(player.piece(shot.rpartition(":")[2]))
        expect(player.dock.get_by_role("button", name="All options")).to_be_visible()
        player.press(player.options("shoot:").first)
    else:
        player.follow_suggestion()


def play_to_the_end(player):
    """Returns the shots that were aimed by hand."""
    shots = []
    for _ in range(MOST_ANSWERS):
        if not player.answer(lambda: fight(player, shots)):
            break
    expect(player.page.locator(".result h2")).to_have_text(RESULT)
    return shots


def play_until_a_unit_may_move(player):
    while "to move" not in player.prompt():
        assert player.answer(player.follow_suggestion)


def build_a_patrol(player):
    player.choose_game("Build an army", GAME)
    player.press("New army", role="link")
    player.page.get_by_label("Name", exact=True).fill("Patrol")
    for profile in ("League Captain", "Handgunners"):
        player.press(f"Add {profile}")
    expect(player.page.get_by_role("region", name="Units").get_by_role("article")).to_have_count(2)
    player.press("Play with it")
    player.page.get_by_role("button", name="Start").wait_for()


def test_a_newcomer_builds_an_army_finishes_the_tutorial_and_fights_the_bot(laptop):
    page = laptop.page
    build_a_patrol(laptop)

    start_tutorial(laptop)
    advice = page.get_by_role("complementary", name="Advice")
    expect(advice).to_contain_text("Drag your squad")
    play_until_a_unit_may_move(laptop)
    move_and_turn(laptop, "a1", -4)
    assert play_to_the_end(laptop), "a javelin is thrown by pointing at its target"
    expect(advice).to_contain_text("That is the heart of the game")

    laptop.press("Next: A5 Vengeance", role="link")
    expect(page.get_by_label("Scenario", exact=True)).to_have_value("a5")
    for side in ("First side", "Second side"):
        page.get_by_role("region", name=side).get_by_label("Army").select_option("Patrol")
    laptop.press(page.get_by_text("Optional rules, house rules and dice"))
    page.get_by_label("Ranged weapons run out of munitions").uncheck()
    page.get_by_label("Last round", exact=True).fill("4")
    page.keyboard.press("Enter")
    laptop.expect_text("At most 4 rounds")
    laptop.sit_down()
    laptop.answer(lambda: laptop.press("Set up the rest for me"))
    play_to_the_end(laptop)
    page.goto("/")
    expect(page.get_by_text(re.compile("Won by|Drawn"))).to_have_count(2)


def test_a_unit_is_picked_moved_and_turned_by_touch(phone):
    start_tutorial(phone)
    play_until_a_unit_may_move(phone)
    expect(phone.page.get_by_role("complementary", name="Advice")).to_be_in_viewport()
    before = phone.place_of("a1")
    phone.answer(lambda: phone.point_at(phone.piece("a1")))
    assert phone.active() == "a1"
    phone.answer(lambda: phone.press("Undo"))
    move_and_turn(phone, "a1", -4)
    assert math.dist(phone.place_of("a1"), (before[0], before[1] - 4)) < 0.5
    assert abs(facing(phone, '[data-piece="a1"]') - 315) <= 3
    assert phone.fits()


def test_a_squads_wounds_are_shared_out_when_it_splits(laptop):
    page = laptop.page
    laptop.choose_game("Two at one screen", GAME)
    laptop.sit_down()
    laptop.answer(lambda: laptop.press("Set up the rest for me"))
    splitter = laptop.options("unit:").filter(has_text="Split").first
    while not splitter.count():
        assert laptop.answer(laptop.follow_suggestion)
    unit = splitter.locator("b").inner_text()
    laptop.press("Menu")
    laptop.press("Make a table ruling")
    page.get_by_role("combobox", name="Ruling").select_option("Wound or heal")
    page.get_by_label("Amount", exact=True).fill("-4")
    laptop.press(page.get_by_label("Applies to"))
    laptop.press(page.get_by_role("dialog").get_by_role("button", name=unit).first)
    page.get_by_label("agrees").check()
    laptop.press("Make the ruling")

    laptop.answer(lambda: laptop.press(splitter))
    laptop.press("More options")
    laptop.answer(lambda: laptop.press(laptop.options("split")))
    shares = page.get_by_role("group", name="Share out its W")
    usual = int(shares.locator("output").first.inner_text())
    laptop.press(f"Fewer: {unit} A")
    expect(shares).to_contain_text(f"1 of {2 * usual} left")
    expect(laptop.options("wounds")).to_be_disabled()
    laptop.press(f"More: {unit} B")
    laptop.answer(lambda: laptop.press(laptop.options("wounds")))
    expect(page.locator(".roster-line", has_text=f"{unit} B")).to_contain_text(str(usual + 1))


def test_a_pool_of_real_dice_is_typed_as_counts(laptop):
    page = laptop.page
    start_tutorial(laptop)
    laptop.press("Menu")
    laptop.press("Players, dice and standing orders")
    laptop.answer(page.get_by_label("Roll real dice").click)
    laptop.press("Close")
    counts = page.get_by_role("form", name="How many dice show each face")
    while not counts.count():
        assert laptop.answer(laptop.follow_suggestion)
    pool = int(re.search(r"(\d+)d6", laptop.prompt())[1])
    counts.get_by_label("Dice that show 6").fill(str(pool - 1))
    expect(counts.get_by_role("button", name="Use my dice")).to_be_disabled()
    laptop.press(counts.locator('[data-key="1"]'))
    laptop.answer(lambda: laptop.press("Use my dice"))
    expect(page.locator(".log .heaped").filter(has_text=f"×{pool - 1}").first).to_be_visible()
