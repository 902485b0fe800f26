"""The table companion on two phones, and the installed app with no connection."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.accessibility import serious_faults
from tests.browser.player import Player
from wartable.server.app import STATIC


@pytest.fixture
def second_phone(browser, server):
    context = browser.new_context(base_url=server.url, **chromium.PHONE)
    player = Player(context.new_page(), touch=True)
    yield player
    context.close()
    assert player.faults == []


def tab(player, name):
    player.press(player.page.get_by_role("navigation").get_by_role("button", name=name))


def wounds(player):
    return player.page.get_by_role("status", name="Wounds").first


def wound(player):
    player.press(player.page.get_by_role("button", name="Wounds +1").first)


def test_taps_made_with_no_connection_show_at_once_and_count_once(phone, second_phone):
    phone.choose_game("At a real table")
    phone.press("Start")
    expect(phone.page.get_by_role("img", name="The map")).to_be_visible()
    phone.press("Begin")
    tab(phone, "More")
    phone.press("Opponent's phone")
    second_phone.page.goto(phone.page.get_by_role("textbox", name="The link").input_value())
    phone.press("Close")
    tab(phone, "Armies")
    second_phone.press(second_phone.page.locator(".sides button").first)
    wound(phone)
    expect(wounds(second_phone)).to_have_text("1")

    # The server takes this tap, and the phone never hears that it did.
    second_phone.page.evaluate("""() => {
        const real = fetch;
        window.fetch = (...sent) => real(...sent).then(() => Promise.reject(new TypeError("Lost")));
    }""")
    wound(second_phone)
    expect(wounds(phone)).to_have_text("2")
    second_phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    second_phone.page.context.set_offline(True)
    wound(second_phone)
    wound(phone)
    tab(second_phone, "Score")
    second_phone.press("Relics +1")
    second_phone.page.reload()
    second_phone.press(second_phone.page.locator(".sides button").first)
    expect(second_phone.page.get_by_text("No connection. 3 to send")).to_be_visible()
    expect(wounds(second_phone)).to_have_text("3")
    expect(second_phone.page.get_by_role("button", name="Next round")).to_be_disabled()

    second_phone.page.context.set_offline(False)
    for player in (phone, second_phone):
        expect(wounds(player)).to_have_text("4")
        expect(player.page.locator(".sides button").first).to_contain_text("1 Relics")
        expect(player.page.get_by_text("+4 to each die")).to_be_visible()
    phone.press("Undo the last tap")
    expect(second_phone.page.locator(".sides button").first).to_contain_text("0 Relics")


def test_the_installed_app_shows_armies_and_rules_with_no_connection(phone):
    page = phone.page
    page.goto("/")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert manifest["display"] == "standalone"
    assert all((STATIC / "assets" / icon["src"]).exists() for icon in manifest["icons"])
    page.evaluate("() => caches.open('wartable-an-older-release').then(() => null)")
    page.goto("/#/table/deadgods")
    phone.press(page.get_by_text("Install it"))
    phone.press("Keep them on this device")
    expect(page.get_by_role("button", name="Kept on this device")).to_be_visible(timeout=60_000)
    assert "wartable-an-older-release" not in page.evaluate("() => caches.keys()")

    page.context.set_offline(True)
    unkept = "fetch('/api/internal/games/deadgods/armies/none/cards').then(() => 'reached', () => 'cut off')"
    assert page.evaluate(unkept) == "cut off"  # the worker has no connection either
    page.goto("/#/armies/deadgods")
    page.reload()
    phone.press(page.get_by_role("link", name="Cards").first)
    phone.press(page.get_by_role("article").get_by_role("button", name="Leader"))
    expect(page.get_by_role("dialog")).to_contain_text("4″")
    phone.press("Close")
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    page.goto("/#/rules/wh40k")
    expect(page.get_by_role("heading", name="Afflicted").first).to_be_visible()


def test_two_phones_choose_in_secret_and_no_tab_has_a_serious_fault_of_accessibility(phone, second_phone):
    page = phone.page
    phone.choose_game("At a real table", "Warhammer 40,000")
    expect(page.get_by_role("button", name="Start")).to_be_visible(timeout=60_000)
    assert serious_faults(page) == []
    phone.press("Start")
    phone.press("Draw a battlefield")
    tab(phone, "More")
    phone.press("Opponent's phone")
    second_phone.page.goto(page.get_by_role("textbox", name="The link").input_value())
    phone.press("Close")
    tab(phone, "Set-up")

    def secondaries(player):
        return player.page.get_by_role("combobox", name="Secondaries, in secret")

    secondaries(second_phone).select_option("a-grievous-blow+assassination")
    phone.expect_text("chosen, and hidden")
    assert serious_faults(page) == []
    secondaries(phone).select_option("tactical")
    phone.press("Begin")
    phone.press("Rattlejoint Ague")
    phone.press("Later")
    tab(second_phone, "Turn")
    second_phone.expect_text("A Grievous Blow")
    tabs = {"Turn": "Worldblight", "Armies": "Typhus", "Attack": "Dice needed", "Score": "room for 15"}
    for name, text in (tabs | {"More": "reveals Tactical"}).items():
        tab(phone, name)
        page.get_by_text(text).first.wait_for()
        assert (name, serious_faults(page), phone.fits()) == (name, [], True)
