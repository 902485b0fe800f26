"""The odds pages, and the deepest of the builders."""

from playwright.sync_api import expect


def test_the_odds_follow_the_fields(laptop):
    page = laptop.page
    laptop.choose_game("Odds")
    wounds = page.get_by_role("region", name="Odds").get_by_role("listitem").filter(has_text="Wounds")
    page.get_by_role("region", name="Attacker").get_by_label("Profile", exact=True).select_option("Knight")
    target = page.get_by_role("region", name="Target").get_by_label("Profile", exact=True)
    target.select_option("Peasant")
    expect(wounds).to_contain_text("44%")  # under Battle 5, then not under Defence 3: 4/6 × 4/6
    target.select_option("Knight")
    expect(wounds).to_contain_text("33%")  # 4/6 × 3/6


def test_a_phone_keeps_the_chart_in_sight(phone):
    page = phone.page
    phone.choose_game("Odds", "Damocles Wars")
    chart = page.get_by_role("figure")
    before = chart.inner_text()
    phone.press(page.get_by_role("region", name="Attacker").get_by_label("Profile", exact=True))
    page.get_by_label("Search").fill("bombard")
    phone.press("Great Bombard")
    expect(chart).not_to_have_text(before, use_inner_text=True)
    page.locator(".field").last.scroll_into_view_if_needed()
    expect(chart.get_by_role("list")).to_be_in_viewport(ratio=1)
    phone.press(page.get_by_role("button", name="how it ends"))
    expect(chart).to_contain_text("Routed")
    assert phone.fits()


def test_a_profile_with_a_rule_of_the_players_own_is_made_on_a_phone(phone):
    page, words = phone.page, "<i>Sings</i> before the battle."
    page.goto("/#/armies/damocles/new")
    phone.press("Your own factions, profiles and rules")
    phone.press("A new special rule")
    rules = page.get_by_role("region", name="Your own special rules")
    rules.get_by_label("Name", exact=True).fill("War song")
    rules.get_by_label("Text", exact=True).fill(words)

    phone.press("Add to Your own profiles")
    phone.press(page.get_by_role("dialog").get_by_role("button", name="Add").first)
    phone.press("Done")
    profiles = page.get_by_role("region", name="Your own profiles")
    profiles.get_by_label("Name", exact=True).fill("Choir")
    phone.press("Stats")
    for _ in range(2):
        phone.press(profiles.get_by_role("button", name="Raise Move"))
    phone.press("Keywords and special rules")
    phone.press("Choose: Special rules")
    page.get_by_label("Search").fill("song")
    phone.press(page.get_by_role("dialog").get_by_role("button", name="War song"))
    phone.press("Done")
    assert phone.fits()

    phone.press("Add to Units")
    phone.press("Add Choir")
    expect(page.get_by_role("dialog")).to_contain_text("×1")
    page.reload()
    card = page.get_by_role("region", name="Units").get_by_role("article", name="Choir")
    expect(card.get_by_role("button", name="M 7″")).to_be_visible()
    phone.press(card.get_by_role("button", name="War song").filter(has_text="manual"))
    expect(page.get_by_role("dialog")).to_contain_text(words)
