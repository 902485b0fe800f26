"""The daemons that Tallyband Summoners may take."""

import pytest

from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import Battle, listed, site, unit
from tests.games.wh40k.plagued import (
    FIGHTING,
    attack,
    badges,
    carrying,
    close_in,
    daemon,
    dummy,
    needed,
    nerve,
    reach,
    roll_out,
    trooper,
)
from wartable.games.wh40k import objectives

DAEMON = "INFANTRY, NURGLE, LEGIONES DAEMONICA"
FIELD = site("field", 18, 20)
UNCLEAN_ONE = daemon("Great Unclean One", (10, 20))


@pytest.mark.proves("greater-daemon-of-nurgle", "in-the-shadow")
@pytest.mark.parametrize(
    ("army", "x", "marked"),
    [
        (listed("Rotigus", faction="Chaos Daemons"), 19, True),
        (listed("Rotigus", faction="Chaos Daemons"), 20, False),
        (listed("Typhus"), 19, False),
    ],
)
def test_a_greater_daemon_casts_the_shadow_only_in_an_army_that_has_one(army, x, marked):
    battle = Battle([UNCLEAN_ONE, dummy((x, 20), has=DAEMON)], rules=(army, ()))
    assert ("in-the-shadow" in badges(battle, "a2")) == marked


@pytest.mark.proves("daemon-lord-of-nurgle")
@pytest.mark.parametrize(
    ("x", "has", "needs"), [(19, DAEMON, "5+"), (20, DAEMON, "4+"), (19, "INFANTRY", "4+")]
)
def test_a_great_unclean_one_toughens_daemons_within_six_inches(x, has, needs):
    battle = Battle([UNCLEAN_ONE, dummy((x, 20), has=has)], unit(trooper(), (30, 20)), "shooting", active=1)
    attack(battle, "b1", "a2")
    assert needed(battle, "wound-rolls") == needs


@pytest.mark.proves("nurgles-rot", "rotting")
@pytest.mark.parametrize(("x", "needs"), [(25, "3+"), (26, "4+")])
def test_nurgles_rot_weakens_an_enemy_within_twelve_inches(x, needs):
    battle = Battle([UNCLEAN_ONE, unit(trooper(), (20, 30))], dummy((x, 20)), "movement-end")
    attack(battle, "a2")
    assert needed(battle, "wound-rolls") == needs


@pytest.mark.proves("virulent-blessing", "festering")
@pytest.mark.parametrize(("has", "left"), [(DAEMON, 97), ("INFANTRY", 98)])
def test_rotigus_adds_to_the_damage_that_daemons_do_to_one_enemy(has, left):
    ours = [daemon("Rotigus", (10, 20)), unit(trooper(has=has), (31, 20))]
    battle = close_in(Battle(ours, dummy((30, 20)), "fight-start"))
    attack(battle, "a2")
    assert battle.wounds("b1") == [left]


@pytest.mark.proves("deluge-of-nurgle", "deluged")
@pytest.mark.parametrize(("x", "move", "control"), [(19, 4, 1), (20, 6, 2)])
def test_rotigus_slows_enemies_within_six_inches_and_loosens_their_grip(x, move, control):
    battle = Battle(daemon("Rotigus", (10, 20)), dummy((x, 20), oc=2), sites=[FIELD], active=1)
    assert objectives.control(battle.play, 1, FIELD) == control
    assert reach(battle, "b1") == f"Move up to {move}″"


@pytest.mark.proves("grotesque-regeneration")
def test_a_beast_of_nurgle_regains_every_wound_as_a_phase_ends():
    battle = Battle(daemon("Beasts of Nurgle", (10, 20), wounds=[1]), active=1)
    assert battle.wounds("a1") == [1]
    assert battle.do("pass").wounds("a1") == [7]


@pytest.mark.proves("mischief-makers", "pestered")
@pytest.mark.parametrize(
    ("y", "has", "needs"), [(22, "INFANTRY", "4+"), (24, "INFANTRY", "3+"), (22, "TITANIC", "3+")]
)
def test_nurglings_spoil_the_blows_of_their_foes_whoever_is_struck(y, has, needs):
    ours = [dummy((10, 20)), daemon("Nurglings", (12, y))]
    battle = Battle(ours, unit(trooper(has=has), (12, 20), **FIGHTING), "fight", active=1)
    attack(battle, "b1", "a1", 1)
    assert needed(battle) == needs


@pytest.mark.proves("infected-outbreak")
@pytest.mark.parametrize(("active", "secured"), [(0, True), (1, False)])
def test_plaguebearers_secure_an_objective_as_their_command_phase_ends(active, secured):
    battle = Battle(daemon("Plaguebearers", (18, 20)), None, "command-end", sites=[FIELD], active=active)
    assert battle.play.objective("field").secured == secured


@pytest.mark.proves("daemonic-icon")
@pytest.mark.parametrize(
    ("entry", "needs"), [(carrying("Plaguebearers", "Daemonic Icon"), "6+"), ("Plaguebearers", "7+")]
)
def test_a_daemonic_icon_gives_leadership_six(entry, needs):
    assert nerve(None, daemon(entry, (40, 20))) == needs


@pytest.mark.proves("instrument-of-chaos")
@pytest.mark.parametrize(
    ("entry", "reaches"), [(carrying("Plaguebearers", "Instrument of Chaos"), True), ("Plaguebearers", False)]
)
def test_an_instrument_of_chaos_adds_one_to_charge_rolls(entry, reaches):
    battle = Battle(daemon(entry, (20, 20)), dummy((12, 20)), "charge").pick("a1").roll(33)
    assert (battle.state.stage == "charge") == reaches


@pytest.mark.proves("reverberating-summons")
@pytest.mark.parametrize(
    ("weapon", "y", "living"), [("Doomsday bell", 30, 7), ("Doomsday bell", 37, 6), ("Bilesword", 30, 6)]
)
def test_each_model_that_the_doomsday_bell_slays_returns_a_plaguebearer(weapon, y, living):
    ours = [
        daemon(carrying("Great Unclean One", weapon, "Plague flail", "Putrid vomit"), (10, 20), **FIGHTING),
        daemon("Plaguebearers", (10, y), wounds=[2] * 6 + [0] * 4),
    ]
    battle = Battle(ours, [dummy((14, 20), w=1), dummy((58, 42))], "fight")
    attack(battle)
    assert len(battle.play.living(battle["a2"])) == living


@pytest.mark.proves("plague-drone-deaths-heads", "spattered")
@pytest.mark.parametrize(("has", "rerolls"), [(DAEMON, True), ("INFANTRY", False)])
def test_daemons_reroll_wounds_against_what_plague_drones_hit(has, rerolls):
    battle = Battle(
        [daemon("Plague Drones", (10, 20)), unit(trooper(has=has), (24, 10))], dummy((20, 20)), "shooting"
    )
    attack(battle, face=1, hit_rolls=5)
    assert ("re-rolls" in attack(battle, "a2", face=1, hit_rolls=5)) == rerolls


@pytest.mark.proves("deluged", "scabrous-soulrot")
def test_the_deluge_takes_the_last_point_of_control_and_soulrot_does_not():
    deluged = Battle(daemon("Rotigus", (10, 20)), dummy((19, 20), oc=1), sites=[FIELD], active=1)
    rotting = Battle(None, unit(model(oc=1), (19, 20), rules=("scabrous-soulrot",)), sites=[FIELD], active=1)
    assert [objectives.control(each.play, 1, FIELD) for each in (deluged, rotting)] == [0, 1]


@pytest.mark.proves("mischief-makers")
def test_a_unit_that_overruns_into_nurglings_is_not_pestered():
    ours = [daemon("Nurglings", (10, 20)), dummy((2, 2))]
    battle = Battle(ours, unit(trooper(), (14.5, 20), **FIGHTING), "fight", active=1)
    while "dice" not in battle.options:
        battle.do(next(id for id in battle.options if id != "pass"))
    roll_out(battle, 1)
    assert needed(battle) == "3+"
