import pytest
from playwright.sync_api import expect

from tests.games.wh40k.test_list_import import APP

GAME = "Warhammer 40,000"


def open_page(player, link):
    player.page.goto("/")
    player.press(player.page.get_by_role("region", name=GAME).get_by_role("link", name=link))


def choose(player, scope, label, choice):
    box = scope.get_by_label(label, exact=True)
    if box.evaluate("box => box.tagName") == "SELECT":
        box.select_option(label=choice)
    else:
        player.press(box)
        player.press(player.page.get_by_role("dialog").get_by_role("button", name=choice, exact=True))


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_pasted_list_is_mended_and_gives_typhus_a_target(device, request):
    player = request.getfixturevalue(device)
    page = player.page
    open_page(player, "Paste a list")
    page.get_by_label("Your list").fill(APP.replace("Chaos Rhino", "Chaos Rino"))
    doubt = page.get_by_role("group", name="Line 41")
    expect(doubt).to_contain_text('There is no Death Guard datasheet "Chaos Rino"')
    player.press(doubt.get_by_role("button", name="Chaos Rhino"))
    expect(page.get_by_text("Every line was understood")).to_be_visible()
    player.press("Keep this army")
    expect(page.get_by_text("Legal", exact=True)).to_be_visible()

    open_page(player, "Odds")
    target = page.get_by_role("region", name="Targets")
    choose(player, target, "From", "Rot")
    expect(target.get_by_role("heading", name="Lord of Poxes and Plague Marines")).to_be_visible()
    choose(player, target, "Unit", "Plague Marines")
    # 6 attacks: one lethal hit, and four more that wound on 3+. A 3+ save at AP -2 fails four times in six.
    expect(page.get_by_role("figure", name="Models slain")).to_contain_text("Mean: 2.44")
    expect(page.get_by_role("link", name="Powered by 40kdc-data")).to_be_attached()


def test_a_link_reopens_a_heat_map_and_its_csv_has_every_cell(laptop):
    page = laptop.page
    open_page(laptop, "Odds")
    choose(laptop, page, "Compare", "Whole lists")
    heat = page.get_by_role("figure", name="Share of wounds lost")
    cells = heat.get_by_role("cell")
    expect(cells.first).to_be_visible()
    shown = cells.all_inner_texts()
    laptop.press("Share a link")
    link = page.get_by_role("textbox", name="A link to these odds").input_value()
    page.goto("/")
    page.goto(link)
    expect(cells).to_have_text(shown)
    with page.expect_download() as saved:
        laptop.press("CSV")
    rows = saved.value.path().read_text("utf-8-sig").splitlines()
    assert sum(row.count(",") for row in rows[1:]) == len(shown)


def test_text_that_is_no_list_says_so(laptop):
    open_page(laptop, "Paste a list")
    laptop.page.get_by_label("Your list").fill("Eggs, milk")
    expect(laptop.page.get_by_text("no line of it names a known unit")).to_be_visible()


def test_a_manual_rule_is_declared_on_a_phone(phone):
    page = phone.page
    open_page(phone, "Build an army")
    phone.press("New army", "link")
    choose(phone, page, "Faction", "Adeptus Astartes")
    phone.press("Wording of army rules and stratagems")
    phone.press(page.get_by_label("Have the referee apply Oath of Moment"))
    rule = page.get_by_role("region", name="What Oath of Moment does")
    expect(rule).to_contain_text("It needs an effect")
    choose(phone, rule, "Effect", "Re-roll hit rolls")
    expect(rule.get_by_label("And", exact=True)).to_be_visible()
    expect(page.get_by_text("It needs an effect")).to_have_count(0)
