import math
import re

from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults

MOST_ANSWERS = 1200


def take_a_turn(player, done):
    """Fights with the mouse: clicks a model, drags it into or towards an enemy, or picks a shot."""
    page = player.page
    if player.options("activate:").count():
        id = player.options("activate:").first.get_attribute("data-option").removeprefix("activate:")
        done.add("click")
        return player.point_at(player.piece(id))
    if not player.options("end").count():
        return player.follow_suggestion()
    charges = page.locator('[data-option^="charge:"]:not([data-option$="momentum"])')
    shots = page.locator('[data-option^="focused-shot:"], [data-option^="full-fire:"]')
    if charges.count():
        done.add("charge")
        target = charges.first.get_attribute("data-option").removeprefix("charge:")
        return player.drop(player.piece(player.active()), player.piece(target))
    if shots.count():
        done.add("shot")
        return player.press(shots.first)
    if not player.options("move").count():
        return player.press(player.options("end"))
    done.add("move")
    start, enemy = player.piece(player.active()), player.centre('[data-piece^="b"] .base')
    share = max(0.0, 1 - 1.6 * player.scale() / math.dist(start, enemy))
    end = [a + (b - a) * share for a, b in zip(start, enemy, strict=True)]
    return player.drop(start, end) if math.dist(start, end) > 20 else player.follow_suggestion()


def test_a_whole_game_against_quick_from_the_home_page_to_the_result_and_its_replay(laptop):
    page, done = laptop.page, set()
    laptop.choose_game()
    laptop.sit_down()
    for n in range(5):
        laptop.answer(lambda n=n: laptop.point_at(laptop.on_screen(14 + 2 * n, 34)))
    assert math.dist(laptop.place_of("a1"), (14, 34)) < 0.2
    for _ in range(MOST_ANSWERS):
        if not laptop.answer(lambda: take_a_turn(laptop, done)):
            break
    expect(page.locator(".result h2")).to_have_text(re.compile("Victory|Defeat|A draw"))
    assert {"click", "move"} < done

    log = page.get_by_role("region", name="Log")
    events = int(log.get_attribute("data-events"))
    laptop.press("Previous step")
    expect(log).to_have_attribute("data-events", str(events - 1))
    page.get_by_label("Position in the game").fill("0")
    expect(page.locator("[data-piece]")).to_have_count(0)
    laptop.press("Next step")
    expect(log).to_have_attribute("data-events", "1")
    laptop.press("Watch the replay")
    expect(log).to_have_attribute("data-events", str(events))

    laptop.press("Review the game")
    review = page.get_by_role("region", name="Review")
    expect(review).to_contain_text("Decisions", timeout=60_000)
    assert not serious_faults(page)
    review.get_by_role("button").first.click()
    assert 0 < int(log.get_attribute("data-events")) <= events
    expect(review.get_by_role("button").first).to_have_attribute("aria-pressed", "true")

    laptop.press("Home", role="link")
    expect(page.locator(".saved li")).to_contain_text(["The Ashen Hand"])
    expect(page.locator(".saved li")).not_to_contain_text("In play")


def test_suggest_goes_on_to_offer_the_best_few_answers_and_one_can_be_taken(laptop):
    page = laptop.page
    laptop.start()
    laptop.play_until("charge:")
    laptop.press("Suggest")
    choices = page.locator(".choices button")
    expect(choices).to_have_count(3, timeout=30_000)
    choices.last.click()
    expect(page.locator(".held")).to_contain_text(choices.last.locator("small").inner_text())
    assert laptop.answer(lambda: laptop.press("Confirm"))


def test_two_bots_can_be_watched_to_the_end(laptop):
    laptop.choose_game("Watch two bots")
    laptop.sit_down(primer=False)
    laptop.page.locator(".result").wait_for()
    expect(laptop.page.get_by_role("button", name="Undo")).to_be_disabled()
