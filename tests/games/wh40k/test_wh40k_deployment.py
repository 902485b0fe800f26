"""Steps 7 to 11 of the mission sequence, with Infiltrators and Scouts."""

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, area, box, unit
from tests.games.wh40k.moving import carrier, refused, send, squad, tank

DEDICATED = "VEHICLE, TRANSPORT, DEDICATED TRANSPORT"


def waiting(models=None):
    """It costs 100 points."""
    return unit(models, place="waiting")


def before(stage, ours, theirs=None, **more):
    return Battle(ours, theirs or waiting(), stage, round=0, **more)


def offered(battle):
    return {id.removeprefix("unit:") for id in battle.options} - {"pass"}


@pytest.mark.proves("strategic-reserves")
def test_20_01_half_the_points_limit_may_wait_with_passengers_counted_and_no_fortification():
    ours = [carrier(place="waiting"), *(waiting() for _ in range(10)), waiting(tank(has="FORTIFICATION"))]
    battle = before("formations", ours).pick("a2").do("pass")
    assert offered(battle) == {"a1", *(f"a{n}" for n in range(3, 12))}
    for n in range(3, 12):
        battle.pick(f"a{n}")
    assert battle.asking == (1, "strategic-reserves")  # 100 points are left, and the transport comes to 200


def test_step_7_formations_are_revealed_only_when_both_sides_have_chosen():
    battle = before("formations", [carrier(place="waiting"), waiting(), waiting()]).pick("a2").do("pass")
    battle.pick("a3").do("pass")
    assert battle.asking == (1, "strategic-reserves")
    assert {each.place for each in battle.state.units} == {"waiting"}
    assert not battle.events("embark") + battle.events("strategic-reserves")
    assert [each.place for each in battle.do("pass").state.units[:3]] == ["waiting", "embarked", "reserves"]


@pytest.mark.proves("transports", "aircraft")
def test_18_01_an_empty_dedicated_transport_is_lost_and_23_an_aircraft_starts_in_reserves():
    hull = tank(has=DEDICATED, deadly_demise=1)
    battle = before("formations", [carrier(hull=hull, place="waiting"), waiting(tank(has="AIRCRAFT"))]).do(
        "pass"
    )
    assert (battle["a1"].place, battle["a2"].place) == ("gone", "reserves")
    assert not battle.events("deadly-demise")


@pytest.mark.proves("deployment")
@pytest.mark.parametrize(
    ("has", "seats"), [("VEHICLE", [1, 0, 1, 0, 1, 0]), ("VEHICLE, TITANIC", [1, 0, 0, 1, 0, 1])]
)
def test_step_8_sides_alternate_from_the_defender_and_a_titanic_unit_costs_a_placing(has, seats):
    theirs = [waiting(tank(has=has)), waiting(), waiting()]
    battle, order = (
        before("formations", [waiting() for _ in range(3)], theirs, defender=1).do("pass").do("pass"),
        [],
    )
    while battle.state.stage == "deployment":
        if "deploy" in battle.options:
            order.append(battle.decision.seat)
        battle.do(next(iter(battle.options)))
    assert order == seats


@pytest.mark.proves("deployment", "set-up")
def test_03_02_a_unit_deploys_wholly_in_its_zone_coherent_and_unengaged():
    battle = before("deployment", waiting(squad(2)), unit(None, (14, 30)))
    assert not refused(battle, "deploy", (11.5, 20), (11.5, 22))
    assert refused(battle, "deploy", (11.6, 20), (11.5, 22)) == "deployment"
    assert refused(battle, "deploy", (11.5, 20), (11.5, 24)) == "coherency"
    assert refused(battle, "deploy", (11.5, 28), (11.5, 30)) == "deployment"


def test_step_8_a_drop_far_outside_the_zone_lands_at_its_nearest_part():
    body = before("deployment", waiting()).put("deploy", 35, 20)["a1.1"].body
    assert body.at == pytest.approx((11.5, 20), abs=0.6)


def test_13_06_infantry_may_deploy_upstairs():
    tower = area("tower", 4, 16, 10, 24, floors=(box(4, 16, 10, 24),))
    battle = before("deployment", waiting(squad(3)), areas=[tower]).put("upstairs", 7, 20)
    assert [each.body.z for each in battle.play.models(battle["a1"])] == [3, 3, 3]


@pytest.mark.proves("oversized")
def test_03_02_02_a_base_too_big_for_its_zone_touches_the_edge_and_loses_its_first_turn():
    giant = tank(gun(range=72), base=14)
    battle = before("deployment", waiting(replace(giant, name="Giant")), unit(None, (58, 42)))
    assert refused(battle, "oversized", (8, 20)) == "deployment"
    send(battle, "oversized", (7, 20)).roll(6, 1)
    assert (battle.state.round, battle.state.active) == (1, 1)
    while battle.state.round == 1:
        battle.do("pass")
    assert "unit:a1" in battle.options


@pytest.mark.proves("infiltrators")
def test_24_20_infiltrators_deploy_over_eight_inches_from_enemies_and_their_zone():
    battle = before("deployment", waiting(model(infiltrators=True)), unit(None, (30, 5)))
    assert not refused(battle, "infiltrate", (39.4, 30))
    assert (
        refused(battle, "infiltrate", (39.5, 30)) == refused(battle, "infiltrate", (30, 14)) == "deployment"
    )
    assert "infiltrate" not in before("deployment", waiting([model(infiltrators=True), model()])).options


@pytest.mark.proves("first-turn")
def test_step_10_the_winner_of_the_roll_off_goes_first_with_no_choice():
    battle = before("first-turn", unit(None, (5, 5)), unit(None, (55, 5))).roll(3, 3, 2, 5)
    assert (battle.state.first, battle.asking) == (1, (1, "movement-phase"))


@pytest.mark.proves("scouts")
def test_24_32_a_scout_move_ends_over_eight_inches_from_enemies_and_is_not_that_turns_move():
    battle = before("scouts", unit(model(scouts=7), (11, 20)), unit(None, (26, 20)))
    assert refused(battle, "scout", (17, 20)) == refused(battle, "scout", (11, 27.1)) == "scouts"
    send(battle, "scout", (11, 27))
    assert (battle["a1"].travelled, "unit:a1" in battle.options) == (0, True)


def test_24_02_scouts_go_as_far_as_every_model_can():
    six, eight = model(scouts=6), model(scouts=8)
    both = replace(six, abilities=six.abilities + eight.abilities)
    labels = [
        before("scouts", unit(models, (5, 20)), unit(None, (55, 5))).options["scout"].label
        for models in ([both, both], [six, eight])
    ]
    assert labels == ["Scout up to 8″", "Scout up to 6″"]


@pytest.mark.parametrize(("models", "x"), [([model(scouts=6), model()], 5), ([model(scouts=6)], 11.6)])
def test_24_31_scouting_needs_every_model_and_a_start_wholly_in_the_zone(models, x):
    assert before("scouts", unit(models, (x, 20)), unit(None, (55, 5))).state.round == 1


@pytest.mark.proves("scouts")
def test_24_31_scouts_may_leave_reserves_or_lend_their_move_to_a_dedicated_transport():
    battle = before("scouts", unit(model(scouts=6)), unit(None, (55, 5)))
    assert refused(battle, "deploy", (13, 20))
    assert battle.put("deploy", 5, 20)["a1"].place == "table"
    for has, x in ((DEDICATED, 11), ("VEHICLE, TRANSPORT", 5)):
        ours = [carrier((5, 20), has=has), unit(model(scouts=6), transport="a1")]
        battle = before("scouts", ours, unit(None, (55, 5)))
        if "scout" in battle.options:
            battle.do("scout", (30, 20))
        assert battle["a1.1"].body.x == x


def test_step_11_scouts_alternate_from_the_first_player_who_picks_their_order():
    ours, theirs = ([unit(model(scouts=6), (x, y)) for y in (10, 30)] for x in (5, 55))
    battle, order = before("first-turn", ours, theirs).roll(1, 6), []
    while not battle.state.round:
        if "scout" not in battle.options:
            battle.pick("ab"[battle.decision.seat] + "2")
        order.append(battle.decision.piece)
        battle.do("pass")
    assert order == ["b2", "a2", "b1", "a1"]
