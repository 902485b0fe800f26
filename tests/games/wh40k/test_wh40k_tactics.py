"""What `quick` does in plain situations."""

from random import Random

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import Battle, area, site, unit, wall
from wartable.games.wh40k import objectives
from wartable.games.wh40k.profiles import Capacity

DOMINANCE = ({"primary": "battlefield-dominance"},) * 2
FAR = unit(None, (58, 42))


def advice(battle):
    return battle.match.view().suggest(Random(0)).answer


def follow(battle, stage, face=4):
    while battle.state.stage == stage:
        if "dice" in battle.options:
            battle.roll_all(face)
        else:
            battle.match.apply(advice(battle))
    return battle


def on(battle, id):
    play = battle.play
    return [place.id for place in play.layout.sites if objectives.in_range(play, battle[id], place)]


def test_two_units_take_two_objectives():
    squads = [unit([model()] * 3, (20, y)) for y in (18, 23)]
    battle = Battle(squads, FAR, sites=[site("north", 24, 14), site("south", 24, 29)], sides=DOMINANCE)
    follow(battle, "movement")
    assert sorted(on(battle, "a1") + on(battle, "a2")) == ["north", "south"]


def test_it_advances_to_an_objective_when_it_has_nothing_to_shoot():
    battle = Battle(unit(None, (10, 20)), FAR, sites=[site("far", 22, 20)], sides=DOMINANCE)
    assert on(follow(battle, "movement"), "a1") == ["far"]
    assert battle.events("advance")


def test_it_does_not_advance_at_an_objective_that_a_wall_keeps_it_from():
    barrier = area("barrier", 12, 0, 13, 44, wall(12.5, 0, 44))
    tank = unit(model(has="VEHICLE"), (11.7, 20))
    battle = Battle(tank, FAR, areas=[barrier], sites=[site("far", 22, 20)], sides=DOMINANCE).pick("a1")
    assert "advance" in battle.options
    assert advice(battle).option != "advance"


def test_it_goes_where_a_card_sends_it():
    sides = ({"primary": "meatgrinder", "hand": ("centre-ground",)}, {})
    battle = follow(Battle(unit(None, (25, 25)), FAR, sides=sides), "movement")
    assert battle.play.space.to_point(battle["a1.1"].body, (30, 22)) <= 3


def test_it_steps_out_of_sight_of_guns_that_it_cannot_answer():
    ruin = area("ruin", 24, 8, 28, 17, wall(27, 8, 17))
    guns = unit([model(gun(a=4, s=8, ap=-2, range=48))] * 3, (50, 13))
    battle = follow(Battle(unit(None, (21, 20)), guns, areas=[ruin]), "movement")
    assert battle["a1.1"].body.y < 17


@pytest.mark.parametrize(
    ("weapon", "target"), [(gun(a=12, s=4), "shoot:b1"), (gun(a=2, s=14, ap=-4, d=6), "shoot:b2")]
)
def test_it_shoots_the_target_that_its_gun_suits(weapon, target):
    enemies = [
        unit([model(t=3, sv=6)] * 10, (22, 10)),
        unit(model(t=11, sv=2, w=12, has="VEHICLE"), (22, 28)),
    ]
    assert advice(Battle(unit(model(weapon), (10, 20)), enemies, "shooting").pick("a1")).option == target


@pytest.mark.parametrize(("ours", "theirs", "option"), [(8, 1, "unit:a1"), (1, 8, "pass")])
def test_it_charges_only_what_it_should_beat(ours, theirs, option):
    first, second = (model(blade(a=attacks, s=8, ap=-2), w=4) for attacks in (ours, theirs))
    assert advice(Battle(unit(first, (10, 20)), unit(second, (15, 20)), "charge")).option == option


def test_it_falls_back_from_a_fight_that_it_is_losing():
    brute = unit(model(blade(a=8, s=8, ap=-2), w=9, t=9), (12, 20))
    assert follow(Battle(unit(model(gun(), w=5), (10, 20)), brute), "movement").events("fall-back")


def test_passengers_get_out_onto_an_objective_and_reserves_arrive_on_another():
    carrier = unit(
        model(has="VEHICLE, TRANSPORT", oc=0, base=3), (15, 10), capacity=Capacity(6, ("INFANTRY",))
    )
    ours = [carrier, unit([model()] * 3, transport="a1"), unit([model(deep_strike=True)] * 3)]
    battle = Battle(ours, FAR, sites=[site("near", 23, 10), site("far", 35, 30)], sides=DOMINANCE)
    follow(battle, "movement")
    assert (on(battle, "a2"), on(battle, "a3")) == (["near"], ["far"])


@pytest.mark.parametrize(("attacks", "option"), [(12, "use:fire-overwatch:b1"), (1, "pass")])
def test_it_spends_a_cp_only_on_what_is_worth_one(attacks, option):
    flamer = unit(model(gun("TORRENT", a=attacks, s=6, ap=-1)), (20, 20))
    assert advice(Battle(unit([model()] * 10, (10, 20)), flamer, "movement-end", cp=(0, 1))).option == option
