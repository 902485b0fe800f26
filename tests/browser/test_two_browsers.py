"""A laptop and a phone, playing each other."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.accessibility import serious_faults
from tests.browser.player import Player


def sit_down_together(laptop, phone, game="Dead Gods"):
    laptop.choose_game("Play a friend", game)
    laptop.press("Start")
    laptop.press("To the table")
    phone.page.goto(laptop.page.get_by_role("textbox", name="The link").input_value())
    phone.press("To the table")
    assert "join" not in phone.page.url
    laptop.expect_text("Your friend has joined.")
    laptop.press("Close")
    for player in (laptop, phone):
        player.set_speed("Instant")
    return laptop, phone


def new_tab(player):
    return Player(player.page.context.new_page(), player.touch)


def asked(players):
    """Whoever is to answer, and the other."""
    for _ in range(1200):
        for player, other in (players, players[::-1]):
            if player.page.locator('.dock[data-serial][aria-busy="false"]').count():
                return player, other
        players[0].page.wait_for_timeout(50)
    pytest.fail("Each is waiting for the other.")


def act(player, deed):
    serial = player.dock.get_attribute("data-serial")
    deed()
    player.page.locator(f'.dock[data-serial="{serial}"]').wait_for(state="detached")


def expect_one_game(player, other):
    expect(other.page.locator(".log")).to_have_attribute("data-events", str(player.events()))


def play(players, answers):
    for _ in range(answers):
        player, other = asked(players)
        act(player, player.follow_suggestion)
        expect_one_game(player, other)


def concede(player, other):
    for button in ("Menu", "Concede", "Concede"):
        player.press(button)
    expect(player.page.locator(".result h2")).to_have_text("Defeat")
    expect(other.page.locator(".result h2")).to_have_text("Victory")


def set_up(players):
    while (player := asked(players)[0]).page.get_by_role("button", name="Set up the rest for me").count():
        act(player, lambda: player.press("Set up the rest for me"))


def test_each_game_goes_on_through_a_reload_a_dropped_connection_and_a_restart(laptop, phone, server):
    """Each game has a tab in both browsers, so that one restart serves for all."""
    tables = {}
    for game in ("Dead Gods", "Damocles Wars", "Warhammer 40,000"):
        players = tables[game] = sit_down_together(new_tab(laptop), new_tab(phone), game)
        play(players, 1)
        set_up(players)
        players[1].page.reload()
        expect_one_game(*players)

        player, other = asked(players)
        other.page.context.set_offline(True)
        other.expect_text("The connection is lost.")
        act(player, player.follow_suggestion)
        other.page.context.set_offline(False)
        expect_one_game(player, other)

    server.kill_and_restart()
    for game, players in tables.items():
        for player in players:
            expect(player.page.get_by_label("Connection")).to_have_count(0, timeout=60_000)
        play(players, 2)
        assert players[1].fits(), game
        assert serious_faults(players[1].page) == [], game
        concede(*players)
        assert [player.faults for player in players] == [[], []], game


def test_friends_chat_point_agree_and_concede_while_a_spectator_watches(laptop, phone, browser, server):
    players = sit_down_together(laptop, phone)
    laptop.press("Menu")
    laptop.press("Links")
    url = laptop.page.get_by_role("textbox", name="The link").input_value()
    assert serious_faults(laptop.page) == []
    laptop.press("Close")
    with browser.new_context(**chromium.LAPTOP) as context:
        spectator = Player(context.new_page())
        spectator.page.goto(url)
        spectator.set_speed("Instant")
        set_up(players)

        phone.press("Chat")
        phone.page.get_by_role("textbox", name="Message").fill("<img src=x> Good luck")
        phone.press("Send")
        laptop.press("Chat, 1 unread")
        expect(laptop.page.get_by_role("log")).to_contain_text("<img src=x> Good luck")
        assert serious_faults(phone.page) == []
        for player in players:
            player.press("Close")
        laptop.press("Point at the table")
        laptop.point_at(laptop.on_screen(18, 18))
        expect(phone.page.locator(".ping")).to_have_count(1)

        player, other = asked(players)
        before = player.events()
        act(player, player.follow_suggestion)  # an activation, which rolls a die
        player.press("Ask to undo")
        other.expect_text("Take back their last answer")
        assert serious_faults(other.page) == []
        other.press("Agree")
        for each in (player, other, spectator):
            expect(each.page.locator(".log")).to_have_attribute("data-events", str(before))
        assert not spectator.options().count()
        spectator.expect_text("You are a spectator")
        expect(player.page).to_have_title("Your turn · Wartable")

        for button in ("Menu", "Let a bot play for me"):
            other.press(button)
        player.expect_text("A bot now plays")
        other.press("Take my seat back")
        player.expect_text("A person now plays")
        expect(other.page).to_have_title("Wartable")

        player.press("Home", role="link")
        player.press(player.page.get_by_role("navigation", name="Your turn").get_by_role("link"))
        for button in ("Menu", "Concede", "Concede"):
            player.press(button)
        expect(other.page.locator(".result h2")).to_have_text("Victory")
        expect(spectator.page.locator(".result")).to_contain_text("concedes")
        assert spectator.faults == []


def test_the_pages_have_no_serious_fault_of_accessibility(phone):
    pages = {
        "": "Your games",
        "new/damocles/friend": "Start",
        "armies/deadgods": "The Ashen Hand",
        "armies/wh40k/death-guard-1000": "Play with it",
        "paste/wh40k": "Paste or drop",
        "odds/deadgods": "%",
        "rules/deadgods": "Table ruling",
        "table/damocles": "Start",
        "table/wh40k/death-guard-1000": "Plague Marines",
        "join/nothing": "leads nowhere",
    }
    faults = {}
    for page, words in pages.items():
        phone.page.goto(f"/#/{page}")
        phone.expect_text(words)
        faults[page] = serious_faults(phone.page)
    assert faults == {page: [] for page in pages}
