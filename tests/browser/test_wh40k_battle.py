"""Warhammer 40,000 at the table."""

import math

from playwright.sync_api import expect

import wartable
from tests.browser.openings import start_lesson
from tests.browser.squads import Commander
from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, listed, real, unit
from wartable.dice import DiceStream

GAME = "Warhammer 40,000"
MOST_INPUTS_A_TURN = 60


def test_a_thousand_points_with_typhus_are_played_to_the_final_score(laptop):
    laptop.choose_game(game=GAME)
    laptop.expect_text("Manual rules:")
    laptop.sit_down()
    commander = Commander(laptop)
    commander.play_to_the_end()
    assert commander.hidden_cards == set()
    expect(laptop.page.locator(".result")).to_contain_text("VP")
    laptop.expect_text("Typhus and Deathshroud Terminators")
    assert commander.drags >= 8
    assert {"Deploy", "Shoot everything", "Fight"} <= commander.taken
    print("Clicks and drags in each round:", commander.inputs)
    assert max(commander.inputs[round] for round in range(1, 6)) < MOST_INPUTS_A_TURN


def test_the_first_battle_brings_in_one_phase_a_round(phone):
    commander = start_lesson(phone)
    phone.expect_text("This round has only movement.")
    commander.play_to_the_end()
    assert commander.phases[1] == {"Movement"}
    assert commander.phases[2] == {"Movement", "Shooting"}
    assert phone.fits()
    phone.expect_text("That is the whole turn.")


def test_a_squad_is_proposed_as_ghosts_and_one_model_is_adjusted(laptop):
    commander = start_lesson(laptop)
    laptop.choose("unit:a3")
    board = laptop.page.locator(".board").bounding_box()
    assert laptop.on_screen(*commander.size())[0] <= board["x"] + board["width"], "the whole table shows"
    x, y = commander.middle("a3")
    laptop.point_at(laptop.on_screen(x + 3, y))
    expect(laptop.page.locator("[data-ghost]")).to_have_count(5)
    start = laptop.centre('[data-ghost="a3.1"] .base')
    rear = laptop.on_screen(x + 0.5, y)
    laptop.drag(start, rear)
    laptop.page.wait_for_function("() => !document.querySelector('.held .primary').disabled")
    expect(laptop.page.locator(".held")).to_be_visible()
    while math.dist(laptop.centre('[data-ghost="a3.1"] .base'), rear) > 3:
        laptop.page.wait_for_timeout(20)
    laptop.answer(lambda: laptop.press("Confirm"))
    assert math.dist(laptop.place_of("a3.1"), (x + 0.5, y)) < 0.2
    assert commander.middle("a3")[0] > x + 2


def test_a_detachment_stratagem_is_used_in_the_enemys_turn(laptop, tmp_path):
    laptop.open_record(_as_they_shoot(tmp_path))
    laptop.expect_text("Use Disgustingly Resilient?")
    laptop.press(laptop.options("use:disgustingly-resilient"))
    laptop.expect_text("uses Disgustingly Resilient, for 2 CP.")
    laptop.expect_text("Shooting")


def test_a_stratagem_does_not_crowd_the_targets_off_a_phone(phone, tmp_path):
    match, bot = wartable.new_match("wh40k", seed=1), wartable.bot("quick")
    while not {"shoot", "use"} <= {option.id.partition(":")[0] for option in match.decision.options}:
        match.apply(bot.answer(match.view()))
    match.save(tmp_path / "battle.json")
    phone.open_record(tmp_path / "battle.json")
    expect(phone.options("use:").first).to_be_attached()
    expect(phone.page.locator(".pinned [data-option]")).to_have_text(["Hold fire"])


def _as_they_shoot(folder):
    """A record in which a squad has just been picked out by guns that make it worth using."""
    vectorium = listed("Plague Marines", detachment="Virulent Vectorium")
    ours = real({"profile": "Plague Marines", "count": 10}, (20, 20))
    theirs = unit([model(gun(a=4, s=8, ap=-3, d=2))] * 5, (32, 20))
    table = Battle(ours, theirs, "shooting", active=1, cp=(6, 0), rules=(vectorium, ())).match
    match = wartable.Match(table.game, table.origin, DiceStream.seeded(2))
    while "use:disgustingly-resilient:a1" not in [option.id for option in match.decision.options]:
        match.apply(wartable.bot("quick").answer(match.view()))
    match.save(folder / "battle.json")
    return folder / "battle.json"


def test_a_manual_rule_is_applied_from_its_card_and_again_in_two_taps(laptop):
    start_lesson(laptop)
    page = laptop.page
    for first_time in (True, False):
        laptop.press(page.locator(".roster-line", has_text="Assault Intercessor"))
        laptop.press(laptop.dock.locator(".chip.manual").first)
        laptop.press("Apply it with a table ruling")
        if first_time:
            laptop.press(page.get_by_label("Ruling", exact=True))
            laptop.press("Give a re-roll")
        expect(page.get_by_label("Ruling", exact=True)).to_have_text("Give a re-roll")
        laptop.press("Make the ruling")
        expect(page.locator(".log li", has_text="The Watch Patrol uses")).to_have_count(
            1 if first_time else 2
        )


def test_a_home_made_terrain_area_is_seen_before_it_is_placed(laptop):
    page = laptop.page
    laptop.choose_game(game=GAME)
    laptop.press(page.get_by_text("Optional rules, house rules and dice"))
    laptop.press("Terrain layout")
    laptop.press(page.get_by_role("dialog").get_by_role("button", name="Home-made"))
    expect(page.get_by_role("button", name="Terrain layout", exact=True)).to_have_text("Home-made")
    laptop.sit_down()
    laptop.play_until("area:")
    laptop.press("Suggest")
    expect(page.locator("[data-ghost] .zone.ground")).to_be_visible()
    expect(page.locator("[data-ghost] .zone.edge").first).to_be_attached()


def test_one_skip_ends_the_whole_of_the_bots_turn(laptop):
    start_lesson(laptop)
    laptop.set_speed("Slow")
    laptop.press("End the Movement phase")
    laptop.press("Skip")
    watch = """() => new Promise((done) => {
        const look = () => {
            if (document.querySelector(".cue")) done("played out");
            else if (document.querySelector(".asked")) done("asked");
            else requestAnimationFrame(look);
        };
        look();
    })"""
    assert laptop.page.evaluate(watch) == "asked"
