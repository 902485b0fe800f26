"""Ways to get a player to a table."""

from tests.browser.squads import Commander
from wartable import Match
from wartable.dice import DiceStream
from wartable.games.wh40k.game import GAME


def start_tutorial(player):
    player.page.goto("/")
    player.press(player.page.get_by_role("region", name="Damocles Wars").get_by_role("button", name="Learn"))
    player.set_speed("Instant")
    player.wait()


def start_lesson(player):
    player.page.goto("/")
    player.press("Learn: First battle")
    player.wait()
    player.set_speed("Instant")
    player.choose("rattlejoint-ague")
    return Commander(player)


def open_table(player, folder, battle):
    Match(GAME, battle.match.origin, DiceStream.seeded(2)).save(folder / "table.json")
    player.open_record(folder / "table.json")
    player.wait()
    player.set_speed("Instant")
