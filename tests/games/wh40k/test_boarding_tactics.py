"""How `quick` plays aboard a ship."""

import wartable
from tests.games.wh40k.attacking import blade, model
from tests.games.wh40k.battles import unit
from tests.games.wh40k.decks import DOOR, EAST, WEST, A, Aboard
from tests.playing import play

MISSION = {"mission": "take-the-guns"}


def advice(battle):
    return wartable.bot("quick").answer(battle.match.view()).option


def test_it_walks_to_a_hatchway_opens_it_and_takes_the_marker_beyond():
    battle = Aboard(unit(model(), (3, 6.75)), unit(None, (30, 16)), round=1, **MISSION)
    while battle.state.round < 4:
        play(battle.match, 1, "quick")
    assert (DOOR in battle.state.opened, battle.play.objective(A).holder) == (True, 0)


def test_it_holds_a_hatchway_against_the_enemy():
    battle = Aboard(unit(model(), WEST), unit(model(), EAST), "movement-hatchways", **MISSION)
    assert advice(battle.do(f"open:{DOOR}:a1")) == "unit:b1"


def test_it_opens_a_hatchway_on_a_weaker_foe_and_not_on_a_stronger():
    def facing(ours, theirs):
        return advice(Aboard(unit(ours, WEST), unit(theirs, EAST), "movement-hatchways", **MISSION))

    brute, weakling = model(blade(a=12, s=8, d=3), w=12), model(blade(), w=3, sv=6)
    assert (facing(brute, weakling), facing(weakling, brute)) == (f"open:{DOOR}:a1", "pass")
