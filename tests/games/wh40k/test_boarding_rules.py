"""Walls, hatchways, Entry Zones, markers and Tactical Manoeuvres."""

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import real, unit
from tests.games.wh40k.decks import DOOR, EAST, ON_A, WEST, A, Aboard, waiting
from tests.games.wh40k.plagued import FIGHTING, GIFT, attack, dummy, is_afflicted, needed, roll_out, trooper

OPEN = f"open:{DOOR}:a1"
HATCHWAYS, ARRIVALS, MANOEUVRES = "movement-hatchways", "movement-arrivals", "shooting-manoeuvres"


def may_end(battle, *place):
    return battle.allows("normal", models=battle.stances(place))


@pytest.mark.proves("walls")
def test_a_model_passes_only_an_open_hatchway_and_cannot_stop_in_it():
    shut, ajar = (Aboard(unit(model(), (7, 6.75)), opened=opened).pick("a1") for opened in ([], [DOOR]))
    assert (may_end(shut, 11, 6.75), may_end(ajar, 11, 6.75)) == (False, True)
    assert not may_end(ajar, 9, 6.75)
    assert not may_end(ajar, 10, 1.6)  # 6″ away as the crow flies


@pytest.mark.proves("walls")
def test_a_friend_in_a_doorway_bars_it():
    ours = [unit(model(), (7, 6.75)), unit(model(base=1.9), (10.2, 6.75))]
    assert not may_end(Aboard(ours, opened=[DOOR]).pick("a1"), 12.5, 6.75)


@pytest.mark.proves("walls")
def test_distance_and_contagion_go_round_walls():
    shut, ajar = (
        Aboard(real("Tallyman", (7.5, 6.75)), dummy((11, 6.75)), rules=GIFT, opened=o) for o in ([], [DOOR])
    )
    assert (shut.gap(), ajar.gap()) == (float("inf"), pytest.approx(2.21, abs=0.01))
    assert (is_afflicted(shut, "b1"), is_afflicted(ajar, "b1")) == (False, True)
    round_the_end = Aboard(unit(model(), (8, 12)), unit(model(), (10, 12)), opened=[DOOR])
    # The wall ends at y = 8.15 and is 0.4″ thick: 4.13″ to its corner, 0.4″ across and 4.13″ back.
    assert round_the_end.gap() == pytest.approx(4.13 + 0.4 + 4.13 - 1, abs=0.05)


@pytest.mark.proves("walls")
def test_a_unit_is_not_coherent_through_a_wall():
    battle = Aboard(unit([model(m=12)] * 2, (7, 6), (7, 7.5)), opened=[DOOR]).pick("a1")
    assert battle.refusal("normal", models=battle.stances((8.2, 2), (9.8, 2))) == "coherency"


@pytest.mark.proves("boarding-sight")
def test_walls_and_models_block_sight():
    def targets(*others, opened=(DOOR,)):
        battle = Aboard([unit(trooper(), (5, 6.75)), *others], dummy((14, 6.75)), "shooting", opened=opened)
        return "unit:a1" in battle.options and battle.state.stage == "shooting"

    assert (targets(), targets(opened=()), targets(unit(model(base=1.5), (12, 6.75)))) == (True, False, False)


@pytest.mark.proves("boarding-sight")
@pytest.mark.parametrize(("y", "needs"), [(6.75, "3+"), (9.8, "4+")])
def test_a_model_that_is_partly_hidden_has_cover(y, needs):
    battle = Aboard(unit(trooper(), (5, 6.75)), dummy((14, y)), "shooting", opened=[DOOR])
    attack(battle)
    assert needed(battle) == needs


def half_seen(weapon, **more):
    """One of five is in sight, through the hatchway."""
    theirs = unit([model(sv=7)] * 5, (10, 6.75), (10, 4.6), (10, 3.4), (10, 2.2), (10, 1))
    return Aboard(unit(model(weapon), (3, 6.75)), theirs, "shooting", opened=[DOOR], **more)


@pytest.mark.proves("unseen-models")
def test_blast_counts_and_shots_hurt_only_the_models_in_sight():
    battle = half_seen(gun("BLAST", a=3))
    assert attack(battle, save_rolls=1)["hit-rolls"] == 3
    assert battle.wounds("b1") == [0, 1, 1, 1, 1]


@pytest.mark.proves("explosive-clearance")
def test_explosive_clearance_reaches_the_unseen():
    battle = half_seen(gun("BLAST", a=3), cp=(1, 0)).pick("a1").use("explosive-clearance")
    assert attack(battle, save_rolls=1)["hit-rolls"] == 4
    assert sum(battle.wounds("b1")) == 1
    assert not half_seen(gun(a=3), cp=(1, 0)).pick("a1").offers("explosive-clearance")


@pytest.mark.proves("boarding-melee")
@pytest.mark.parametrize(("y", "may"), [(6.75, True), (2, False)])
def test_only_a_visible_unit_is_charged(y, may):
    battle = Aboard(unit(trooper(), (6, 6.75)), dummy((10, y)), "charge", opened=[DOOR])
    assert battle.gap() < 12
    assert (battle.asking == (0, "charge")) == may


@pytest.mark.proves("boarding-melee")
def test_nobody_consolidates_towards_a_marker():
    battle = Aboard(unit(trooper(), (12, 6.75), marks=("may-consolidate",)), stage="consolidation")
    assert battle.state.active == 1


@pytest.mark.proves("operating-a-hatchway")
def test_a_unit_tries_one_hatchway_within_an_inch():
    battle = Aboard(unit(model(), WEST), stage=HATCHWAYS)
    assert battle.options[OPEN].target == DOOR
    assert battle.do(OPEN).state.opened == (DOOR,)
    assert battle.state.stage != HATCHWAYS
    (door,) = (each for each in battle.match.scene().terrain if each.id == DOOR)
    assert (door.traits[0].text, door.parts[0].solid) == ("Open", False)
    assert OPEN not in Aboard(unit(model(), (7.2, 6.75)), stage=HATCHWAYS).options


@pytest.mark.proves("operating-a-hatchway")
def test_a_hatchway_is_not_closed_on_a_unit_or_by_an_engaged_one():
    def may_close(ours, theirs=None):
        return f"close:{DOOR}:a1" in Aboard(ours, theirs, HATCHWAYS, opened=[DOOR]).options

    assert may_close(unit(model(), WEST))
    assert not may_close(unit([model()] * 2, WEST, EAST))
    assert not may_close(unit(model(), WEST), unit(model(), EAST))


@pytest.mark.proves("resisting-a-hatchway")
@pytest.mark.parametrize(("face", "opened"), [(4, (DOOR,)), (3, ())])
def test_the_operator_must_beat_whoever_resists(face, opened):
    battle = Aboard(unit(model(t=5), WEST), unit(model(t=4), EAST), HATCHWAYS)
    assert battle.options[OPEN].chance == pytest.approx(21 / 36)
    assert battle.do(OPEN).pick("b1").roll(face, 4).state.opened == opened


@pytest.mark.proves("operating-a-hatchway")
def test_units_that_an_opening_engages_fight_without_having_charged():
    battle = Aboard(unit(model(blade()), WEST), dummy(EAST), HATCHWAYS).do(OPEN).do("pass").skip_to("fight")
    attack(battle, save_rolls=1)
    assert (battle.wounds("b1"), battle.events("charge-move")) == ([98], [])


@pytest.mark.proves("entry-zones")
def test_each_entry_zone_takes_one_unit_at_deployment():
    battle = Aboard([waiting(unit())] * 3, [waiting(unit())], "deployment", round=0)
    battle.pick("a1").do("enter:d1").do("enter:a2").pick("a2")
    assert list(battle.options) == ["enter:d2"]
    assert battle.refusal("enter:d2", models=battle.stances((6, 11))) == "entry-zones"
    battle.do("enter:d2")
    assert (battle.state.stage, battle["a3"].place) == ("first-turn", "waiting")


@pytest.mark.proves("entry-zones")
def test_an_empty_entry_zone_admits_a_unit_from_the_first_round():
    battle = Aboard([unit(model(), (2, 2)), waiting(unit()), waiting(unit())], stage=ARRIVALS, round=1).pick(
        "a2"
    )
    assert list(battle.options) == ["enter:d2", "pass"]
    battle.do("enter:d2")
    assert (battle["a2"].place, battle["a3"].place) == ("table", "waiting")
    assert battle.state.stage != ARRIVALS


@pytest.mark.proves("boarding-deep-strike")
def test_half_may_deep_strike_one_a_round_and_the_last_are_lost():
    strikers = [waiting(unit(model(deep_strike=True)))] * 3
    battle = Aboard([*strikers, unit(model(), (2, 16))], unit(model(), (10, 12)), "formations", round=0)
    battle.pick("a1").pick("a2")
    assert battle.asking == (0, "entry-zones")  # a third may not
    battle.do("enter:d1").roll(6, 1).skip_to(ARRIVALS)
    assert battle.state.round == 2
    battle.pick("a1")
    assert not battle.allows("ingress", models=battle.stances((7, 12)))  # through the wall
    battle.do("ingress", models=battle.stances((25, 3)))
    assert battle.state.stage != ARRIVALS
    while battle.state.round < 4:
        battle.do("pass")
    assert (battle["a1"].place, battle["a2"].place) == ("table", "gone")


@pytest.mark.proves("boarding-markers")
@pytest.mark.parametrize(("x", "holder"), [(15.75, 0), (13.5, 0), (13.4, None)])
def test_a_marker_reaches_one_inch(x, holder):
    assert Aboard(unit(model(), (x, 6.75)), stage="command-end").marker == (holder, False)


@pytest.mark.proves("secured-markers")
def test_a_secured_marker_falls_only_as_a_turn_ends():
    battle = Aboard(unit(model(), (2, 2)), unit(model(), ON_A), "movement-end", active=1, secured={A: 0})
    assert (battle.state.phase, battle.marker) == ("shooting", (0, True))
    assert battle.do("pass").marker == (1, False)
    assert Aboard(unit(model(), (2, 2)), stage="contest", secured={A: 0}).marker == (0, True)


@pytest.mark.proves("tactical-manoeuvres")
@pytest.mark.parametrize(
    "fields", [{"shocked": True}, *({"marks": (m,)} for m in ("advanced", "fell-back", "set-up"))]
)
def test_an_unsettled_unit_makes_no_manoeuvre(fields):
    battle = Aboard([unit(trooper(), (2, 2), **fields), unit(trooper(), (2, 12))], stage=MANOEUVRES)
    assert list(battle.options) == ["unit:a2", "pass"]


@pytest.mark.proves("tactical-manoeuvres", "set-to-defend")
def test_set_to_defend_gives_up_the_turns_attacks_for_a_better_blow():
    battle = Aboard(unit(trooper(), (12, 3)), dummy((17, 3)), MANOEUVRES).pick("a1").do("set-to-defend")
    assert battle.state.active == 1
    battle.skip_to("charge").pick("b1").roll(66).do("charge:a1").skip_to("fight")
    attack(battle)
    assert needed(battle) == "2+"


@pytest.mark.proves("secure-site")
def test_battleline_seize_a_marker_in_their_next_command_phase():
    def offered(keywords):
        return Aboard(unit(model(has=keywords), ON_A), stage=MANOEUVRES, holders={A: 0}).pick("a1")

    assert f"secure-site:{A}" not in offered("INFANTRY").options
    battle = offered("INFANTRY, BATTLELINE").do(f"secure-site:{A}")
    assert battle.marker == (0, False)
    while battle.state.round == 2:
        battle.do("pass")
    assert battle.marker == (0, True)


@pytest.mark.proves("set-overwatch")
def test_overwatch_fires_once_at_a_unit_that_opens_a_hatchway():
    battle = Aboard(unit(trooper(), (3, 6.75)), dummy(EAST), MANOEUVRES).pick("a1").do("set-overwatch")
    battle.skip_to(HATCHWAYS).do(f"open:{DOOR}:b1").use("set-overwatch")
    roll_out(battle, save_rolls=1)
    assert (needed(battle), battle.wounds("b1")) == ("6+", [98])
    assert not battle.skip_to("charge").pick("b1").offers("set-overwatch")


@pytest.mark.proves("set-overwatch")
def test_overwatch_may_wait_for_a_charge():
    battle = (
        Aboard(unit(trooper(), (12, 3)), unit(model(sv=7), (20, 3)), MANOEUVRES)
        .pick("a1")
        .do("set-overwatch")
    )
    assert battle.pick("b1").do("normal", (18, 3)).offers("set-overwatch")
    roll_out(battle.skip_to("charge").pick("b1").use("set-overwatch"), save_rolls=1)
    assert (battle["b1"].place, battle.events("charge")) == ("gone", [])


@pytest.mark.proves("confined-spaces")
def test_a_unit_regains_one_model_in_a_round():
    battle = Aboard(unit([model()] * 4, (3, 3), wounds=(1, 0, 0, 0)))
    battle.overrule("heal", "a1", value=3)
    assert battle.wounds("a1") == [1, 1, 0, 0]


@pytest.mark.proves("unattached-leaders")
def test_a_leader_alone_has_no_leader_ability():
    battle = Aboard(unit(trooper(), (12, 3), **FIGHTING), real("Typhus", (14, 3), **FIGHTING), "fight")
    attack(battle)
    assert needed(battle) == "3+"


def scores(mission, round, **more):
    """We stand on both markers."""
    ours = [unit(model(), ON_A), unit(model(), (24.75, 15.75))]
    return Aboard(ours, stage="command-end", mission=mission, round=round, **more)


@pytest.mark.proves("take-the-guns", "boarding-actions")
def test_take_the_guns_pays_from_round_two_and_for_each_marker_at_the_end():
    assert [scores("take-the-guns", round).state.sides[0].vp for round in (1, 2, 5)] == [0, 15, 15]
    assert scores("take-the-guns", 5).skip_to("").state.sides[0].vp == 15 + 20 + 10


@pytest.mark.proves("take-the-guns")
def test_whoever_goes_second_scores_the_last_round_as_the_turn_ends():
    battle = scores("take-the-guns", 5, first=1)
    assert (battle.state.sides[0].vp, battle.skip_to("").state.sides[0].vp) == (0, 45)


@pytest.mark.proves("seize-the-reactor")
def test_seize_the_reactor_pays_for_the_centre():
    battle = scores("seize-the-reactor", 5)
    assert (battle.state.sides[0].vp, battle.skip_to("").state.sides[0].vp) == (20, 40)


@pytest.mark.proves("lock-down-the-hold")
def test_lock_down_the_hold_pays_for_secured_markers():
    assert scores("lock-down-the-hold", 2, secured={A: 0}).state.sides[0].vp == 20


def test_a_squads_reach_is_drawn_round_the_walls():
    def reaches(opened):
        battle = Aboard(unit([model()] * 2, (7.5, 6.75), (6, 6.75)), opened=opened).pick("a1")
        return max(x for ring in battle.match.run.question.offers["normal"].region() for x, _ in ring)

    assert (reaches([]) < 9.2, reaches([DOOR]) > 11.5) == (True, True)


def test_a_unit_makes_one_tactical_manoeuvre():
    battle = Aboard([unit(trooper(), (12, 3)), unit(trooper(), (12, 10))], stage="shooting-manoeuvres")
    assert list(battle.pick("a1").do("set-to-defend").options) == ["unit:a2", "pass"]
