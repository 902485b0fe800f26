"""Choosing a scenario, and a siege in which two people at one screen type every die."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

GAME = "Damocles Wars"
SIEGE = Path(__file__).parent / "siege"
CASTELLAN, GARRISON, PICKET, CHAMPION, STORMERS = "a1", "a2", "a3", "b1", "b2"
MOST_ANSWERS = 80


def start_the_siege(player):
    page = player.page
    for army in ("defender", "attacker"):
        page.goto("/#/armies/damocles")
        page.get_by_label("Open a file").set_input_files(SIEGE / f"{army}.toml")
        page.get_by_role("button", name="Play with it").wait_for()
    player.choose_game("Two at one screen", GAME)
    page.get_by_label("Open a scenario file").set_input_files(SIEGE / "scenario.toml")
    page.get_by_role("region", name="Defender").get_by_label("Army").select_option("Keepers")
    page.get_by_role("region", name="Attacker").get_by_label("Army").select_option("Besiegers")
    player.press(page.get_by_text("Optional rules, house rules and dice"))
    page.get_by_label("Open a house-rules file").set_input_files(SIEGE / "house.toml")
    page.get_by_label("Roll real dice").check()
    player.expect_text("At most 2 rounds")
    expect(page.get_by_role("img", name="The map").locator(".feature")).to_have_count(1)
    player.sit_down()
    player.wait()


def deploy(player, unit, x, y):
    player.press(player.options(f"place:{unit}"))
    player.point_at(player.on_screen(x, y))
    player.answer(lambda: player.press("Confirm"))


def play_on(player, until):
    """The besiegers roll 6s. The keepers roll 1s, but keep their nerve. Nobody does more than they must."""
    for _ in range(MOST_ANSWERS):
        if not player.wait():
            return
        prompt, offered = player.prompt(), player.offered()
        besieging = "Besiegers" in player.dock.locator(".asked > small").inner_text()
        if until(prompt, offered, besieging):
            return
        if "roll" in offered:
            face = 6 if besieging or "panic" in prompt else 1
            player.answer(lambda face=face: player.type_dice(face))
        else:
            player.choose("pass" if "pass" in offered else offered[0])
    pytest.fail(f"still being asked: {player.prompt()}")


def expect_on_floor(player, floor, names):
    player.open_tab("Models")
    plan = player.page.get_by_role("region", name="Models").get_by_role("article", name="Heavy Cover 1")
    expect(plan.locator(f'[data-floor="{floor}"]').get_by_role("button")).to_have_text(names)
    expect(plan.get_by_role("button")).to_have_count(len(names))
    player.open_tab("Play")


def besiegers_move(prompt, offered, besieging):
    return besieging and "to move" in prompt


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_keep_is_stormed_and_a_duel_is_fought(request, server, device):
    player = request.getfixturevalue(device)
    page = player.page
    start_the_siege(player)
    player.answer(lambda: player.press(player.options().filter(has_text="Garrison")))
    deploy(player, GARRISON, 24, 29)
    player.choose("floor:0")
    deploy(player, PICKET, 5, 34)
    deploy(player, STORMERS, 24, 19)
    expect_on_floor(player, "Ground floor", ["Garrison", "Castellan"])

    play_on(player, besiegers_move)
    player.choose(f"unit:{STORMERS}")
    player.answer(lambda: player.drop(player.piece(STORMERS), player.piece(GARRISON)))
    play_on(player, lambda prompt, *_: "Whom does" in prompt)
    player.choose(f"strike:{CHAMPION if 'Castellan' in player.prompt() else CASTELLAN}")
    player.choose("duel")

    duel = page.get_by_role("region", name="Duel")
    expect(duel.locator(".meter")).to_have_text(["2 of 2", "2 of 2"])
    play_on(player, lambda *_: "loses 1 W" in duel.inner_text())
    expect(duel.locator(".meter")).to_have_text(["1 of 2", "2 of 2"])
    play_on(player, lambda *_: "has won its duel" in duel.inner_text())
    expect(duel.locator(".fighters")).to_contain_text("Wiped out")
    expect(duel.locator("li.right .die.success").last).to_be_attached()
    assert player.fits()

    play_on(player, lambda prompt, _, besieging: besieging and "consolidate" in prompt)
    player.choose(f"unit:{STORMERS}")
    expect(duel).to_have_count(0)
    player.choose("infiltrate:t1:0")
    expect_on_floor(player, "Ground floor", ["Stormers", "Champion"])
    player.press(page.locator(".side.seat-1 .track"))
    score = page.get_by_role("dialog").get_by_role("region", name="Besiegers")
    expect(score).to_contain_text("1 Positions held, against 0")
    player.press("Close")

    play_on(player, besiegers_move)
    player.choose(f"unit:{STORMERS}")
    player.choose("enter:t1:1")
    expect_on_floor(player, "First floor", ["Stormers", "Champion"])
    play_on(player, lambda *_: False)
    expect(page.locator(".result h2")).to_have_text("Besiegers wins")


def test_a_scenario_shows_its_map_and_terms_and_a_bad_file_says_why(phone, tmp_path):
    page = phone.page
    phone.choose_game("Play a bot", GAME)
    page.get_by_label("Scenario", exact=True).select_option("A11 Assassination")
    expect(page.get_by_role("img", name="The map").locator(".zone.seat-1")).to_have_count(2)
    phone.press("Night")
    expect(page.get_by_role("dialog", name="Night")).to_be_visible()
    phone.press("Close")
    assert phone.fits()

    file = tmp_path / "ford.toml"
    file.write_text('name = "The Ford"\nriver = [26, 22]')
    page.get_by_label("Open a scenario file").set_input_files(file)
    phone.expect_text("river: Give the lower number first")
    file.write_text('name = "The Ford"\nriver = [22, 26]')
    page.get_by_label("Open a scenario file").set_input_files(file)
    expect(page.get_by_role("img", name="The map").locator(".water")).to_have_count(1)
    page.reload()
    expect(page.get_by_label("Scenario", exact=True)).to_contain_text("The Ford")


def test_warbands_skirmish_on_terrain_that_one_button_lays_out(laptop):
    page = laptop.page
    laptop.choose_game("Two at one screen", GAME)
    first, second = (page.get_by_role("region", name=side) for side in ("First side", "Second side"))
    first.get_by_label("Army").select_option("cairn-medium")
    page.get_by_label("Scenario", exact=True).select_option("Skirmish")
    first.get_by_label("Army").select_option("cairn-warband-medium")
    expect(second.get_by_label("Army")).to_have_value("mirebrood-warband-medium")
    laptop.sit_down()
    laptop.answer(lambda: laptop.press("Set up the terrain for me"))
    expect(page.locator("[data-feature]").first).to_be_visible()
    expect(page.locator("[data-piece]")).to_have_count(0)
    laptop.press("Menu")
    laptop.press("This scenario")
    expect(page.get_by_role("dialog", name="Skirmish")).to_contain_text("Skirmish Mode")


def test_the_reference_finds_a_rule_by_name_and_can_keep_to_house_rulings(laptop):
    page = laptop.page
    laptop.choose_game("Rules", GAME)
    page.get_by_label("Search the rules").fill("duel")
    expect(page.get_by_role("article").first.get_by_role("heading", level=3)).to_contain_text("Duel")
    page.get_by_label("Search the rules").fill("")
    plain = page.get_by_role("article").filter(has_not_text="House rul")
    expect(plain.first).to_be_visible()
    page.get_by_label("House rulings only").check()
    expect(plain).to_have_count(0)
    expect(page.get_by_role("article").first).to_be_visible()
