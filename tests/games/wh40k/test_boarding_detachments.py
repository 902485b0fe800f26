"""The Death Guard's three detachments for Boarding Actions."""

import pytest

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import unit
from tests.games.wh40k.decks import DOOR, EAST, ON_A, WEST, A, Aboard, hero, patrol, waiting
from tests.games.wh40k.plagued import (
    FIGHTING,
    GUARD,
    attack,
    close_in,
    dummy,
    is_afflicted,
    needed,
    roll_out,
    trooper,
)

VECTORS = {"rules": patrol("Vectors of Decay")}
UPRISING = {"rules": patrol("Unclean Uprising")}
ARCH = {"rules": patrol("Arch-Contaminators")}
POX, TERMINATOR = f"{GUARD}, POXWALKERS", f"{GUARD}, TERMINATOR"
ONE_CP = {"cp": (1, 0)}


def guard(*places, has=GUARD, weapons=(), **fields):
    return unit(model(*weapons or (gun(), blade()), has=has), *places, **fields)


@pytest.mark.proves("sevenfold-offerings")
@pytest.mark.parametrize(("slain", "afflicted"), [(6, False), (7, True)])
def test_each_seven_dead_spread_the_contagion(slain, afflicted):
    theirs = [unit([model(sv=7)] * slain, (24, 2)), dummy((12, 11))]
    battle = Aboard(guard((12, 2), weapons=[gun(a=slain)]), theirs, "shooting", **VECTORS)
    attack(battle, save_rolls=1)
    assert (battle["b1"].place, is_afflicted(battle, "b2")) == ("gone", afflicted)


@pytest.mark.proves("chinks-in-the-armour")
@pytest.mark.parametrize(("x", "rolls_to_wound"), [(18, False), (22, True)])
def test_chinks_in_the_armour_are_found_in_contagion_range(x, rolls_to_wound):
    battle = Aboard(
        guard((12, 3), weapons=[gun("LETHAL HITS")]), dummy((x, 3)), "shooting", **VECTORS, **ONE_CP
    )
    battle.pick("a1").use("chinks-in-the-armour")
    assert ("wound-rolls" in attack(battle, face=5)) == rolls_to_wound


def test_chinks_in_the_armour_are_only_for_the_death_guard():
    battle = Aboard(guard((12, 3), has="INFANTRY"), dummy((18, 3)), "shooting", **VECTORS, **ONE_CP)
    assert not battle.pick("a1").offers("chinks-in-the-armour")


@pytest.mark.proves("grotesque-demise")
def test_a_grotesque_demise_shakes_a_unit_that_lost_a_model():
    def shot(has=GUARD, w=1):
        theirs = unit([model(sv=7, w=w)] * 3, (18, 3))
        battle = Aboard(guard((12, 3), has=has), theirs, "shooting", **VECTORS, **ONE_CP)
        attack(battle, save_rolls=1)
        return battle

    assert shot().use("grotesque-demise").roll(11)["b1"].shocked
    assert not shot(POX).offers("grotesque-demise")
    assert not shot(w=2).offers("grotesque-demise")


def overrun(ours):
    return Aboard(ours, unit(model(), ON_A), "contest", active=1, secured={A: 0}, **VECTORS, **ONE_CP)


@pytest.mark.proves("infestation")
def test_an_infested_marker_stays_secured_until_the_end_of_your_next_turn():
    assert overrun(guard((21, 6.75))).use("infestation").roll(4).marker == (1, False)
    battle = overrun(guard((21, 6.75))).use("infestation").roll(5)
    assert (battle.state.active, battle.marker) == (0, (0, True))
    while not battle.state.active:
        battle.do("pass")
    assert battle.marker == (1, False)


def test_infestation_needs_more_than_poxwalkers_in_contagion_range():
    assert not overrun(guard((21, 6.75), has=POX)).offers("infestation")
    assert not overrun(guard((25, 6.75))).offers("infestation")


def heaving(has=GUARD):
    battle = Aboard(guard(WEST, has=has), dummy(EAST), "movement-hatchways", **VECTORS, **ONE_CP)
    return battle.do(f"open:{DOOR}:a1")


@pytest.mark.proves("seeping-corrosion")
@pytest.mark.parametrize(("face", "wounds"), [(1, 0), (2, 1), (4, 1), (5, 2)])
def test_seeping_corrosion_hurts_through_a_hatchway_and_heaves_twice(face, wounds):
    battle = heaving().use("seeping-corrosion").roll(face).pick("b1").roll(1, 3, 4)
    assert (battle.wounds("b1"), battle.state.opened) == ([99 - wounds], (DOOR,))


def test_poxwalkers_seep_no_corrosion():
    assert not heaving(POX).offers("seeping-corrosion")


@pytest.mark.proves("foul-constitution")
def test_a_foul_constitution_takes_less_damage():
    battle = Aboard(
        unit(model(gun(d=3)), (12, 3)), hero("Tallyman", "Foul Constitution", (20, 3)), "shooting"
    )
    attack(battle, save_rolls=1)
    assert battle.wounds("b1") == [2]


@pytest.mark.proves("fountaining-filth")
@pytest.mark.parametrize(("face", "wounds"), [(1, 0), (3, 1), (4, 2), (6, 3)])
def test_fountaining_filth_hurts_the_killer(face, wounds):
    theirs = hero("Tallyman", "Fountaining Filth", (14, 3))
    battle = Aboard(unit(model(blade(d=9), w=9), (12, 3), **FIGHTING), theirs, "fight")
    attack(battle, save_rolls=1, fountaining_filth=face)
    assert battle.wounds("a1") == [9 - wounds]


@pytest.mark.proves("relentless-spread")
def test_relentless_spread_goes_further_and_anywhere():
    def consolidating(theirs=None):
        return Aboard(guard((12, 3), marks=("may-consolidate",)), theirs, "consolidation", **UPRISING).roll(3)

    battle = consolidating()
    assert [battle.allows("roam", models=battle.stances((12, y))) for y in (8, 8.2)] == [True, False]
    assert list(consolidating(dummy((19, 3))).options) == ["consolidate:b1", "pass"]


@pytest.mark.proves("path-of-pestilence")
def test_the_path_of_pestilence_opens_a_hatchway_before_the_move():
    def moving(has=POX, opened=()):
        return Aboard(guard(WEST, has=has), opened=opened, **UPRISING, **ONE_CP).pick("a1")

    battle = moving().use("path-of-pestilence")
    assert battle.allows("normal", models=battle.stances((12, 6.75)))
    assert battle.do("pass").state.phase == "shooting"  # it has had its try
    assert not moving(GUARD).offers("path-of-pestilence")
    assert not moving(opened=[DOOR]).offers("path-of-pestilence")


@pytest.mark.proves("pox-flare")
def test_a_pox_flare_sharpens_poxwalkers():
    def fighting(has):
        return Aboard(
            guard((12, 3), has=has, **FIGHTING), dummy((14, 3), sv=3), "fight", **UPRISING, **ONE_CP
        )

    battle = fighting(POX).use("pox-flare")
    attack(battle)
    assert needed(battle, "save-rolls") == "4+"
    assert not fighting(GUARD).offers("pox-flare")


@pytest.mark.proves("shambling-onslaught")
def test_poxwalkers_shamble_after_a_unit_that_falls_back():
    def retreating(has):
        battle = Aboard(guard((12, 3), has=has), dummy((14, 3)), active=1, **UPRISING, **ONE_CP)
        return battle.pick("b1").do("retreat")

    battle = retreating(POX).use("shambling-onslaught").do("fall-back", (20, 3))
    assert battle.do("normal", (16, 3))["a1.1"].body.at == (16, 3)
    assert not retreating(GUARD).offers("shambling-onslaught")


@pytest.mark.proves("the-dead-rise")
def test_the_dead_rise_by_deep_strike():
    def arriving(has=POX, round=2):
        ours = [waiting(guard(has=has)), waiting(guard(has=has))]
        return Aboard(ours, stage="movement-reinforcements", round=round, cp=(2, 0), **UPRISING)

    battle = arriving().use("the-dead-rise").pick("a1").put("ingress", *ON_A)
    assert battle["a1.1"].body.at == ON_A
    while (battle.state.round, battle.state.stage) != (3, "movement-arrivals"):
        assert not battle.do("pass").offers("the-dead-rise")
    assert not arriving(GUARD).offers("the-dead-rise")
    assert not arriving(round=1).offers("the-dead-rise")


@pytest.mark.proves("pox-bearer")
def test_a_pox_bearer_raises_several_at_once():
    bearer = hero("Tallyman", "Pox-Bearer", (12, 3), detachment="Unclean Uprising")
    ours = [bearer, unit([model(has=POX)] * 8, (17, 3), wounds=(1, *[0] * 7))]
    assert sum(Aboard(ours, stage="movement-end").use("pox-bearer").roll(3).wounds("a2")) == 5


@pytest.mark.proves("hand-of-nurgle")
@pytest.mark.parametrize("face", [1, 2])
def test_the_hand_of_nurgle_secures_on_a_two(face):
    bearer = hero("Plague Surgeon", "Hand of Nurgle", ON_A, detachment="Unclean Uprising")
    assert Aboard(bearer, stage="command", holders={A: 0}).roll(face).marker == (0, face == 2)


@pytest.mark.proves("inescapable-corruption")
@pytest.mark.parametrize(("dice", "may_shoot"), [(11, True), (66, False)])
def test_corruption_may_spoil_an_enemys_manoeuvre(dice, may_shoot):
    battle = Aboard(guard((12, 3)), unit(trooper(), (18, 3)), "shooting-manoeuvres", active=1, **ARCH)
    battle.pick("b1").do("set-to-defend").roll(dice)
    assert (battle.state.stage == "shooting", bool(battle.events("set-to-defend"))) == (
        may_shoot,
        not may_shoot,
    )


@pytest.mark.proves("inescapable-corruption")
@pytest.mark.parametrize(("face", "marker"), [(4, (1, True)), (5, (None, False))])
def test_corruption_may_undo_a_secured_marker(face, marker):
    assert Aboard(guard((21, 6.75)), stage="command", secured={A: 1}, **ARCH).roll(face).marker == marker


@pytest.mark.proves("allies-of-entropy")
def test_allies_of_entropy_fight_before_they_fall():
    theirs = unit(model(blade(), sv=7, w=9), (14, 3), **FIGHTING)
    battle = Aboard(guard((12, 3), **FIGHTING), theirs, "fight", active=1, **ARCH, **ONE_CP)
    roll_out(battle.use("allies-of-entropy"), save_rolls=1, allies_of_entropy=4)
    attack(battle, save_rolls=1)
    assert (battle["a1"].place, battle.wounds("b1")) == ("gone", [8])


@pytest.mark.proves("cloud-of-flies")
def test_a_cloud_of_flies_is_only_against_guns_and_entropy_only_against_blades():
    battle = Aboard(guard((12, 3)), unit(trooper(), (22, 3)), "shooting", active=1, **ARCH, **ONE_CP)
    assert not battle.pick("b1").do("shoot:a1").offers("allies-of-entropy")
    roll_out(battle.use("cloud-of-flies"))
    assert needed(battle) == "4+"
    melee = close_in(Aboard(guard((12, 3)), unit(trooper(), (14, 3)), "pile_in", active=1, **ARCH, **ONE_CP))
    assert (melee.offers("allies-of-entropy"), melee.offers("cloud-of-flies")) == (True, False)


def starting(*places, has=TERMINATOR, **fields):
    return Aboard(guard(*places, has=has, **fields), dummy((25, 3)), "shooting-start", **ARCH, **ONE_CP)


@pytest.mark.proves("corrosive-curse")
def test_a_corrosive_curse_secures_a_marker_from_afar_once():
    battle = starting((21, 6.75)).use("corrosive-curse")
    assert (battle.marker, battle.asking) == ((0, True), (0, "tactical-manoeuvres"))  # it may still make one
    assert battle.do("pass").state.active == 1  # it neither shot nor charged
    assert "corrosive-curse" in battle.state.sides[0].spent
    assert not starting((21, 6.75), has=GUARD).offers("corrosive-curse")
    assert not starting((15.75, 2 + 12.5)).offers("corrosive-curse")  # behind a wall


@pytest.mark.proves("seed-of-corruption")
def test_a_seed_of_corruption_manoeuvres_as_it_arrives():
    assert starting((2, 2), marks=("set-up",)).use("seed-of-corruption").asking == (0, "tactical-manoeuvres")
    assert starting((2, 2), marks=("set-up",)).do("pass").state.active == 1
    assert not starting((2, 2), has=GUARD, marks=("set-up",)).offers("seed-of-corruption")


def lord(enhancement, **fields):
    return hero("Lord of Contagion", enhancement, (12, 3), detachment="Arch-Contaminators", **fields)


@pytest.mark.proves("miasmic-odour")
def test_a_miasmic_odour_reaches_further():
    plain, odorous = (Aboard(lord(each), dummy((22, 3)), **ARCH) for each in ("", "Miasmic Odour"))
    assert (is_afflicted(plain, "b1"), is_afflicted(odorous, "b1")) == (False, True)


@pytest.mark.proves("disgusting-reinvigoration")
def test_kills_heal_two_wounds_at_most():
    bearer = lord("Disgusting Reinvigoration", wounds=(1,), **FIGHTING)
    battle = Aboard(bearer, unit([model(sv=7)] * 4, (14, 3)), "fight")
    assert attack(battle, face=5, save_rolls=1)["disgusting-reinvigoration"] == 4
    assert battle.wounds("a1") == [3]
