"""Boarding Actions at the table."""

import pytest
from playwright.sync_api import expect

from tests.games.wh40k.battles import real
from tests.games.wh40k.decks import DOOR, Aboard
from wartable import Match
from wartable.dice import DiceStream
from wartable.games.wh40k.game import GAME


def at_the_hatchway(folder):
    """With these dice the Deathshroud win the struggle."""
    ours = real("Deathshroud Terminators", (7.9, 6.75), (6.6, 5.5), (6.6, 8))
    places = [(10, 6.75), (11.4, 6), (11.4, 7.5), (12.8, 6), (12.8, 7.5)]
    theirs = real("Intercessor Squad", *places, faction="Adeptus Astartes")
    origin = Aboard(ours, theirs, "movement-hatchways").match.origin
    Match(GAME, origin, DiceStream.seeded(2)).save(folder / "ship.json")
    return folder / "ship.json"


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_hatchway_is_opened_and_fought_through(device, request, tmp_path):
    player = request.getfixturevalue(device)
    player.open_record(at_the_hatchway(tmp_path))
    player.wait()
    player.set_speed("Instant")
    door = player.page.locator(f'[data-feature="{DOOR}"] .door')
    expect(door).to_contain_class("closed")
    expect(player.options("open:")).to_contain_text("Intercessor Squad may resist.")
    player.choose(f"open:{DOOR}:a1")
    player.expect_text("Who resists?")
    player.choose("unit:b1")
    expect(door).to_contain_class("open")
    player.play_until("fight:")
    foes = player.page.locator('[data-squad="b1"]')
    standing = foes.count()
    player.choose("fight:b1")
    while player.page.locator(".clock .chip").first.inner_text() == "Fight":
        player.answer(player.follow_suggestion)
    assert foes.count() < standing
    assert player.fits()
    player.open_tab("Log")
    player.expect_text("Deathshroud Terminators overpowers Intercessor Squad")
    expect(player.page.locator(".log li", has_text="Manreaper").first).to_be_attached()


def test_a_board_brings_its_own_patrols_and_they_come_aboard(laptop):
    laptop.choose_game(game=GAME.name)
    laptop.press(laptop.page.get_by_text("Boarding Action: Reactor"))
    laptop.expect_text("Death Guard, as Arch-Contaminators.")
    laptop.press("Start")
    laptop.expect_text("Each Entry Zone takes one unit.")
    laptop.press("To the table")
    laptop.set_speed("Instant")
    laptop.play_until("enter:")
    expect(laptop.options("enter:")).to_have_text(["Entry Zone 1", "Entry Zone 2"])
    expect(laptop.page.locator(".door.closed")).to_have_count(6)


def test_the_companion_offers_no_boarding_action_or_patrol(laptop):
    laptop.choose_game("At a real table", GAME.name)
    expect(laptop.page.locator("option", has_text="Strike Force")).to_have_count(1)
    expect(laptop.page.locator('[value*="boarding"]')).to_have_count(0)
