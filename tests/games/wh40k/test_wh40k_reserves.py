"""Reserves, flight, surges and aircraft (20, 21, 23), with the abilities that change them."""

from functools import partial
from random import Random

import pytest

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, listed, real, unit
from tests.games.wh40k.moving import IDLE, barrier, carrier, granted, moving, refused, send, squad, tank
from tests.games.wh40k.plagued import dummy
from wartable.games.wh40k.ground.formations import Terms
from wartable.games.wh40k.phases.move_types import surge
from wartable.games.wh40k.reserves import arrive

JET = tank(gun(), has="VEHICLE, FLY, AIRCRAFT")
SURGE = partial(surge, inches_allowed=4)


@pytest.mark.proves("strategic-reserves")
@pytest.mark.parametrize("arrived", [False, True])
def test_20_03_nothing_arrives_in_the_first_round(arrived):
    assert "unit:a1" not in Battle([unit(arrived=arrived), unit(None, (5, 5))], round=1).options


@pytest.mark.proves("ingress", "set-up")
@pytest.mark.parametrize(
    ("place", "round", "is_legal"),
    [
        ((20, 5.5), 2, True),
        ((20, 5.6), 2, False),
        ((20.9, 3), 2, True),
        ((21, 3), 2, False),
        ((47.6, 40), 2, False),
        ((50, 40), 3, True),
    ],
)
def test_20_04_an_ingress_is_by_an_edge_over_eight_inches_from_foes_and_at_first_out_of_their_zone(
    place, round, is_legal
):
    battle = moving(unit(), unit(None, (30, 3)), round=round)
    assert refused(battle, "ingress", place) == (None if is_legal else "ingress")


def test_20_04_a_unit_that_arrives_moves_no_more_but_shoots_and_charges():
    battle = send(moving(unit(model(gun())), unit(None, (30, 3))), "ingress", (20, 3))
    assert (battle.state.stage, "unit:a1" in battle.options) == ("shooting", True)
    assert "unit:a1" in battle.skip_to("charge").options


def test_20_04_no_rule_moves_a_unit_between_its_arrival_and_the_charge_phase():
    battle = send(moving(unit(model(gun())), unit(None, (30, 3))), "ingress", (20, 3))
    battle.overrule("surge", "a1", value=4).pick("a1").do("pass")
    assert len(battle.events("surge")) == 1
    assert (battle.state.stage, battle["a1.1"].body.at) == ("charge", (20, 3))


@pytest.mark.proves("deep-strike")
@pytest.mark.parametrize(("second", "rule"), [(model(deep_strike=True), None), (model(), "ingress")])
def test_24_09_if_all_have_deep_strike_they_land_anywhere_over_eight_inches_from_foes(second, rule):
    battle = moving(unit([model(deep_strike=True), second]), unit(None, (40, 20)))
    assert refused(battle, "ingress", (50, 20), (50, 22)) == rule
    assert refused(battle, "ingress", (49, 20), (50, 22)) == "ingress"


@pytest.mark.parametrize(("dice", "may_charge"), [(44, False), (45, True)])
def test_24_09_typhus_lands_just_over_eight_inches_away_and_needs_a_nine(dice, may_charge):
    battle = moving(real("Typhus"), unit(None, (30, 20)))
    send(battle, "ingress", (29.5 - 8.1 - battle["a1.1"].body.radius, 20)).skip_to("charge").pick("a1").roll(
        dice
    )
    assert ("charge:b1" in battle.options) == may_charge


@pytest.mark.proves("oversized")
def test_03_02_02_a_base_too_big_for_an_ingress_touches_the_edge_and_does_no_more():
    battle = moving(unit(tank(gun(), base=7)), unit(None, (20, 18)))
    assert refused(battle, "ingress", (20, 4.5)) == "ingress"
    assert send(battle, "ingress", (20, 3.5)).state.active == 1


def test_03_02_01_a_unit_with_no_room_stays_in_reserves():
    pickets = [unit(tank(base=8), (x, y)) for x in (8, 24, 40) for y in (6, 22, 38)]
    battle = Battle([unit(), unit(model(), (59, 22))], pickets).pick("a1")
    assert (battle["a1"].place, set(battle.options)) == ("reserves", {"unit:a2", "pass"})


@pytest.mark.proves("strategic-reserves")
def test_20_03_round_three_ends_those_that_never_arrived_and_the_battle_ends_the_rest():
    ours = [unit(None, (5, 5)), carrier(), unit(transport="a2"), unit(arrived=True)]
    places = {
        round: [each.place for each in Battle(ours, None, "round-end", round=round).state.units[1:4]]
        for round in (2, 3, 5)
    }
    assert places == {
        2: ["reserves", "embarked", "reserves"],
        3: ["gone", "gone", "reserves"],
        5: ["gone"] * 3,
    }


def test_20_02_a_unit_that_a_rule_sets_up_again_keeps_its_shock_and_its_history():
    rule = partial(arrive, rule="ingress", terms=Terms(), gap=3)
    battle = granted(
        rule, [unit(None, (5, 5), shocked=True, marks=("advanced",)), unit()], unit(None, (30, 20))
    )
    assert refused(battle, "ingress", (26, 20)) == "ingress"
    send(battle, "ingress", (25.9, 20))
    assert battle["a1"].shocked
    assert battle["a1"].has("advanced")


@pytest.mark.proves("flying")
def test_21_03_an_advance_of_sixteen_flies_fourteen_over_walls_and_vehicles():
    battle = moving(
        [unit(tank(has="VEHICLE, FLY"), (10, 20)), IDLE], unit(tank(), (16, 20)), areas=[barrier()]
    )
    assert refused(battle, "normal", (22, 20))
    battle.do("skies").do("advance").roll(6)
    assert refused(battle, "advance", (24.1, 20)) == "advance"
    assert send(battle, "advance", (24, 20))["a1"].travelled == 14


def test_21_03_only_the_models_that_fly_are_carried_over_a_wall():
    pair = [model(has="MOUNTED, FLY", m=10), model(has="MOUNTED", m=10)]
    battle = moving(unit(pair, (18, 20)), areas=[barrier()]).do("skies")
    assert refused(battle, "normal", (21, 20), (21, 21.2))
    assert not refused(battle, "normal", (21, 20), (19, 21.2))


@pytest.mark.proves("hover")
def test_24_17_hover_flies_for_nothing():
    battle = moving(unit(tank(has="VEHICLE, FLY", hover=True), (15, 20)), areas=[barrier()])
    assert battle.do("normal", (40, 20))["a1.1"].body.at == (25, 20)


@pytest.mark.proves("super-heavy-walker")
@pytest.mark.parametrize(
    ("has", "height", "crosses"),
    [("VEHICLE", 4, True), ("VEHICLE", 4.5, False), ("VEHICLE, TITANIC", 4, False)],
)
def test_24_35_a_walker_steps_over_all_but_titanic_models_and_tall_terrain(has, height, crosses):
    ours = [unit(tank(super_heavy_walker=True, m=12), (12, 20)), unit(tank(has=has), (16, 20))]
    assert (refused(moving(ours, areas=[barrier(height)]), "normal", (24, 20)) is None) == crosses


@pytest.mark.proves("super-heavy-walker")
@pytest.mark.parametrize(("die", "is_shocked"), [(1, True), (2, False)])
def test_24_35_a_walker_that_smashes_through_rolls_after_its_move(die, is_shocked):
    battle = moving(unit(tank(super_heavy_walker=True), (15, 20)), areas=[barrier()]).do("stride")
    assert send(battle, "normal", (25, 20)).roll(die)["a1"].shocked == is_shocked
    assert not battle.state.effects


@pytest.mark.proves("surge")
def test_21_02_a_surge_engages_the_closest_unit_if_it_can_and_moves_no_more():
    battle = granted(SURGE, [unit(None, (20, 20)), unit()], [unit(None, (10, 20)), unit(None, (26, 20))])
    assert refused(battle, "surge", (22, 20)) == refused(battle, "surge", (20, 20)) == "surge"
    assert battle.do("surge").play.survey.foes(battle["a1"]) == [battle["b2"]]
    assert "unit:a1" not in battle.options


def test_21_02_a_surge_that_cannot_engage_goes_as_near_as_it_can():
    battle = granted(SURGE, unit(None, (20, 20)), unit(None, (40, 20)))
    assert refused(battle, "surge", (22, 20)) == "surge"
    assert battle.do("surge")["a1.1"].body.at == (24, 20)


def test_01_04_02_the_player_picks_among_the_closest_and_23_ignores_aircraft():
    theirs = [unit(None, (10, 20)), unit(None, (30, 20)), unit(JET, (20, 26))]
    options = granted(SURGE, unit(None, (20, 20)), theirs).decision.options
    assert {option.target for option in options} == {"b1", "b2", None}


@pytest.mark.parametrize(("x", "fields"), [(22, {}), (30, {"shocked": True}), (30, {"marks": ("moved",)})])
def test_21_02_no_unit_surges_if_it_is_engaged_or_shocked_or_has_moved(x, fields):
    assert (
        "surge" not in granted(SURGE, [unit(None, (20, 20), **fields), unit()], unit(None, (x, 20))).options
    )


@pytest.mark.proves("aircraft")
def test_23_an_aircraft_only_arrives_never_charges_and_leaves_as_the_enemy_turn_ends():
    battle = send(moving(unit(JET), unit(None, (20, 14))), "ingress", (20, 3)).do("pass")
    assert (battle.state.active, battle["a1"].place) == (1, "table")
    while battle.state.active == 1:
        battle.do("pass")
    assert battle["a1"].place == "reserves"
    assert "unit:a1" not in Battle([unit(JET, (20, 20)), unit()]).options


@pytest.mark.proves("aircraft")
def test_23_a_unit_engaged_only_with_an_aircraft_walks_away_or_through_it():
    battle = moving(unit(squad(1, m=8), (17, 20)), unit(JET, (20, 20)))
    assert refused(battle, "normal", (17, 21)) == "normal-move"
    assert not refused(battle, "normal", (25, 20))


@pytest.mark.proves("gnawing-hunger", "territorial-infection")
@pytest.mark.parametrize(
    ("detachment", "rule"),
    [("Shamblerot Vectorium", "gnawing-hunger"), ("Paragons of Putrescence", "territorial-infection")],
)
def test_a_command_phase_stratagem_reaches_a_unit_in_reserves(detachment, rule):
    ours, army = (
        [unit(None, (5, 5)), real("Poxwalkers", leaders=["Typhus"])],
        listed("Typhus", detachment=detachment),
    )
    battle = Battle(ours, dummy((50, 20)), "command-start", cp=(3, 0), rules=(army, ()))
    assert battle.match.view().suggest(Random(0)).answer.option == "pass"
    battle.do(f"use:{rule}:a2")
    assert [effect.target for effect in battle.play.granted(rule)] == ["a2"]
