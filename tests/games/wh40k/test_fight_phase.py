"""Piling in, the order of fights, striking and consolidating (04, 12, 24)."""

import pytest

from tests.games.wh40k.attacking import blade, hero, model
from tests.games.wh40k.battles import Battle, area, real, site, unit, wall
from tests.games.wh40k.skirmishing import declare, fighter, foes, gap, pickable
from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.abilities.declaring import Triggers, having, plus
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.profiles import Capacity

CHARGED = {"marks": ("charged",)}
SPENT = {"marks": ("fought", "may-consolidate")}


def mover(battle, rule):
    """The unit that is being asked about a move, if any."""
    return battle.decision.piece if battle.decision.rule == rule else None


def order_of_fights(battle):
    """Each player picks their first unit, and every blow misses."""
    found = []
    while battle.state.stage == "fight":
        if ready := pickable(battle, "fight-order"):
            battle.pick(min(ready))
        found += (each.id for each in battle.state.units if each.has("fought") and each.id not in found)
        battle.roll_all(1)
    return " ".join(found)


@pytest.mark.proves("pile-in")
def test_12_02_the_player_whose_turn_it_is_piles_in_first_and_either_may_stay():
    battle = Battle(fighter((10, 20)), fighter((12.5, 20)), "pile_in", active=1)
    assert mover(battle, "pile-in") == "b1"
    assert mover(battle.do("pass"), "pile-in") == "a1"
    assert gap(battle.do("pile-in"), "a1", "b1") < 1.5


def test_12_02_a_unit_that_the_second_player_piles_into_has_missed_its_pile_in():
    ours = [fighter((10, 20)), fighter((10, 23.3))]
    battle = Battle(ours, fighter((12.8, 20)), "pile_in").do("pass")
    battle.do("pile-in", models=battle.stances((10.8, 20.8)))
    assert (foes(battle, "a2"), battle.state.stage) == ({"b1"}, "fight")


@pytest.mark.proves("pile-in")
@pytest.mark.parametrize(
    ("places", "legal"),
    [
        ([(10, 20), (9, 21)], True),
        ([(11, 19), (10, 21)], False),  # the first was in base contact
        ([(10, 20), (10.2, 21.2)], False),  # too far
        ([(10, 20), (7.5, 20)], False),  # it could have ended engaged
        ([(10, 20), (7.2, 21.2)], False),  # no nearer
    ],
)
def test_12_03_a_model_goes_up_to_three_inches_nearer_and_engages_if_it_can(places, legal):
    battle = Battle(unit([model(blade())] * 2, (10, 20), (7.1, 20)), fighter((11, 20)), "pile_in")
    assert battle.allows("pile-in", models=battle.stances(*places)) == legal


def test_12_03_a_model_stays_engaged_with_each_unit_that_it_was():
    battle = Battle(fighter((10, 20)), [fighter((12.5, 20)), fighter((7.2, 20))], "pile_in")
    assert battle.refusal("pile-in", models=battle.stances((11.4, 20))) == "pile-in"


@pytest.mark.parametrize(
    ("inches", "fields", "able"), [(4.9, CHARGED, True), (5.1, CHARGED, False), (3, {}, False)]
)
def test_12_03_an_unengaged_unit_piles_in_only_if_it_charged_and_to_an_enemy_within_five_inches(
    inches, fields, able
):
    battle = Battle(fighter((10, 20), **fields), fighter((11 + inches, 20)), "pile_in")
    assert (mover(battle, "pile-in") == "a1") == able


@pytest.mark.parametrize(("inches", "able"), [(5, True), (5.5, False)])
def test_12_03_faq_a_longer_pile_in_picks_targets_no_further_off(monkeypatch, inches, able):
    declare(monkeypatch, having("omen", plus("pile-in", 3)))
    battle = Battle(fighter((10, 20), rules=("omen",), **CHARGED), fighter((11 + inches, 20)), "pile_in")
    assert (mover(battle, "pile-in") == "a1") == able
    assert not able or battle.allows("pile-in:b1", models=battle.stances((15, 20)))


def test_23_a_unit_that_cannot_fly_does_not_pile_in_to_an_aircraft():
    battle = Battle(fighter((10, 20)), fighter((12.5, 20), has="AIRCRAFT, FLY"), "pile_in")
    assert (battle.state.active, battle["a1.1"].body.at) == (1, (10, 20))


def duels(*pairs, **more):
    ours = [fighter((10, 5 + 10 * n), **one) for n, (one, _) in enumerate(pairs)]
    theirs = [fighter((11, 5 + 10 * n), **other) for n, (_, other) in enumerate(pairs)]
    return Battle(ours, theirs, "pile_in", **more)


FIRST = {"fights_first": True}


@pytest.mark.proves("fight-order", "fights-first")
@pytest.mark.parametrize(
    ("pairs", "active", "order"),
    [
        ([({}, {}), ({}, {})], 0, "a1 b1 a2 b2"),
        ([({}, {}), ({}, {})], 1, "b1 a1 b2 a2"),
        ([({}, {}), (CHARGED, FIRST)], 0, "a2 b2 a1 b1"),
        ([(CHARGED, {}), (CHARGED, {}), ({}, {})], 0, "a1 a2 b1 a3 b2 b3"),
        ([({}, {}), ({}, FIRST)], 0, "b2 a1 b1 a2"),
    ],
)
def test_12_04_players_alternate_from_the_one_whose_turn_it_is_with_fights_first_units_first(
    pairs, active, order
):
    assert order_of_fights(duels(*pairs, active=active)) == order


@pytest.mark.proves("fights-first")
@pytest.mark.parametrize(("leader", "order"), [(FIRST, "b1 a1"), ({}, "a1 b1")])
def test_24_13_fights_first_needs_every_model_to_have_it(leader, order):
    theirs = unit(model(blade(), **FIRST), (11, 20), (9, 20), leaders=[hero(blade(), **leader)])
    assert order_of_fights(Battle(fighter((10, 20)), theirs, "pile_in")) == order


def test_12_04_every_eligible_unit_must_fight():
    assert set(duels(({}, {}), ({}, {})).options) == {"unit:a1", "unit:a2"}


def test_12_04_01_a_unit_that_is_far_from_every_enemy_passes():
    battle = Battle([fighter((10, 20)), fighter((30, 5), **CHARGED)], fighter((11, 20)), "pile_in")
    assert order_of_fights(battle) == "a1 b1"


def striking(ours, theirs, **more):
    """Our unit's turn to fight, with no move first."""
    ours.fields["marks"] = ("was-engaged",)
    return Battle(ours, theirs, "fight", **more)


@pytest.mark.proves("fight")
def test_12_05_only_models_within_two_inches_strike():
    assert striking(unit([model(blade())] * 3, (10, 20), (9, 20), (8, 20)), unit(None, (12, 20))).dice == 2


@pytest.mark.proves("fight", "select-weapons")
def test_04_01_a_model_strikes_with_one_weapon_of_its_choice():
    def armed():
        return striking(unit(model(blade(a=2), blade(a=5, name="Flail")), (10, 20)), unit(None, (11, 20)))

    assert armed().do("fight:b1").dice == 5
    assert armed().do("by-hand").do("assign").dice == 5
    assert armed().do("by-hand").do("assign", shares=(("hold", 1),)).dice == 2


@pytest.mark.proves("extra-attacks")
def test_24_11_extra_attacks_come_as_well_with_nothing_to_ask():
    tusks = blade("EXTRA ATTACKS", a=3, name="Tusks")
    assert striking(unit(model(blade(), tusks, tusks), (10, 20)), unit(None, (11, 20))).dice == 7


def test_04_01_both_profiles_of_lakrimae_are_offered_with_their_odds():
    def typhus():
        return striking(real("Typhus", (10, 20)), unit([model()] * 5, (12, 20)))

    assert {typhus().do(id).dice for id in ("fight:b1", "fight:b1:2")} == {6, 12}
    assert "Lakrimae" in typhus().options["fight:b1:2"].label


def test_04_02_a_model_that_is_not_engaged_with_the_chosen_unit_strikes_its_own_foe():
    ours = unit([model(blade()), model(blade(a=2))], (10, 20), (10, 23))
    battle = striking(ours, [unit(None, (11, 19)), unit(None, (11, 24))]).do("fight:b1")
    assert battle.roll(1).dice == 2
    assert battle.roll(61, 6, 1)["b2"].place == "gone"


@pytest.mark.proves("select-targets", "cleave")
@pytest.mark.parametrize(("shares", "dice"), [((("b1", 4),), [5]), ((("b1", 3), ("b2", 1)), [3, 1])])
def test_04_03_02_a_weapon_may_split_its_attacks_and_then_does_not_cleave(shares, dice):
    theirs = [unit([model()] * 5, (11, 20)), unit(None, (9, 20))]
    battle = striking(unit(model(blade("CLEAVE 1", a=4)), (10, 20)), theirs)
    battle.do("by-hand").do("assign").do("split", shares=shares)
    for wanted in dice:
        assert battle.dice == wanted
        battle.roll_all(1)


def test_04_03_03_a_blow_whose_target_is_gone_goes_to_another_foe(monkeypatch):
    def burst(play, holder, moment):
        return suffer(play, holder.unit, 1, "mortal-wounds") if holder.unit in moment.targets else None

    declare(monkeypatch, Triggers("omen", moments.Targeted, burst, on="each"))
    battle = striking(fighter((10, 20)), [unit(None, (11, 20), rules=("omen",)), unit(None, (9, 20))])
    assert battle.do("fight:b1").roll(6, 6, 1)["b2"].place == "gone"


def test_24_28_a_blow_with_precision_needs_sight_of_the_character():
    theirs = unit(model(), (11, 20), (13.5, 20), leaders=[hero()])
    ruin = area("ruin", 12, 15, 12.6, 25, wall(12.3, 15, 25))
    ours = unit(model(blade("PRECISION")), (10, 20))
    assert striking(ours, theirs).roll(6, 6).decision.rule == "precision"
    assert striking(ours, theirs, areas=[ruin]).roll(6, 6).decision.rule == "save-rolls"


@pytest.mark.proves("overrun")
def test_12_06_a_unit_whose_foe_has_gone_piles_in_again_and_its_new_foe_then_may_too():
    ours = [fighter((10, 20), **CHARGED), fighter((12, 20), **CHARGED)]
    battle = Battle(ours, [fighter((11, 20)), fighter((17, 20))], "pile_in").pick("a1").roll(6, 6, 1)
    assert mover(battle, "pile-in") == "a2"
    battle.do("pile-in:b2", models=battle.stances((14.5, 20)))
    assert battle.asking == (0, "hit-rolls")
    assert mover(battle.roll(1), "pile-in") == "b2"
    assert battle.do("pass").asking == (1, "hit-rolls")


def test_12_05_a_unit_that_has_been_engaged_throughout_has_no_second_pile_in():
    assert Battle(fighter((10, 20)), fighter((12.5, 20)), "pile_in").do("pass").do("pass").asking == (
        0,
        "hit-rolls",
    )


def consolidating(theirs, ours=None, **more):
    return Battle(ours or fighter((10, 20), **SPENT), theirs, "consolidation", **more)


MARKER = {"sites": [site("flag", 10, 23.5)]}


@pytest.mark.proves("consolidation")
@pytest.mark.parametrize(
    ("inches", "options"), [(1.5, {"consolidate"}), (3, {"consolidate:b1"}), (3.1, {"onto:flag"})]
)
def test_12_08_the_first_mode_that_fits_is_the_only_one(inches, options):
    assert set(consolidating(fighter((11 + inches, 20)), **MARKER).options) == {*options, "pass"}


@pytest.mark.parametrize("ours", [fighter((10, 10), **SPENT), fighter((10, 20))])
def test_12_08_there_is_no_move_with_nothing_in_reach_or_for_a_unit_that_could_not_fight(ours):
    assert not mover(consolidating(fighter((30, 20)), ours, **MARKER), "consolidation")


@pytest.mark.proves("consolidation")
@pytest.mark.parametrize(("fields", "strikes"), [({}, True), ({"marks": ("fought",)}, False)])
def test_12_08_a_newly_engaged_enemy_fights_at_once_unless_it_has_fought(fields, strikes):
    battle = consolidating(fighter((14, 20), **fields))
    battle.do("consolidate:b1", models=battle.stances((13, 20)))
    assert (battle.asking == (1, "hit-rolls")) == strikes


def test_12_08_their_owner_orders_the_newly_engaged_units():
    battle = consolidating([fighter((13.5, 19)), fighter((13.5, 21))]).do("consolidate:all")
    assert (battle.decision.seat, pickable(battle, "consolidation")) == (1, {"b1", "b2"})


def test_12_07_a_unit_drawn_in_by_the_second_player_has_missed_its_consolidation():
    battle = consolidating(fighter((13.5, 20), **SPENT), fighter((10, 20)))
    battle.do("consolidate:a1", models=battle.stances((12.5, 20))).do("pass").roll(1)
    assert battle.state.active == 1


@pytest.mark.proves("consolidation")
def test_12_08_towards_an_objective_a_unit_ends_in_range_and_unengaged():
    ground = {"areas": [area("yard", 8, 22, 14, 26)], "sites": [site("yard", 11, 24, areas=("yard",))]}
    battle = consolidating(fighter((13.5, 23.5)), **ground)
    assert [
        battle.allows("onto:yard", models=battle.stances(p)) for p in ((10, 21), (11.5, 22), (9, 22))
    ] == [False, False, True]
    assert battle.do("onto:yard").play.objective("yard").holder is None  # each side has one model there
    assert battle["a1.1"].body.y > 21.4


@pytest.mark.proves("fight-order", "overrun", "consolidation")
def test_12_a_whole_phase_in_which_a_transport_falls_and_its_passengers_are_overrun():
    monster = fighter((10, 20), name="Monster", has="MONSTER", **CHARGED)
    squad = unit([model(blade())] * 2, (12, 20), (11, 21), **CHARGED)
    carrier = unit(model(has="VEHICLE"), (11, 20), capacity=Capacity(5, ("INFANTRY",)))
    theirs = [carrier, unit([model(blade())] * 3, transport="b1")]
    battle = Battle([monster, squad], theirs, "pile_in", sites=[site("flag", 7, 20)])
    battle.pick("a1").roll(6, 6, 1, 666)
    assert (battle["b1"].place, foes(battle, "b2"), mover(battle, "pile-in")) == ("gone", set(), "a2")
    battle.do("pile-in:b2").roll_all(6).roll_all(6).roll_all(6)
    if mover(battle, "pile-in"):
        battle.do("pass")
    assert battle.asking == (1, "hit-rolls")
    assert (mover(battle.roll_all(1), "consolidation"), battle["b2"].has("fought")) == ("a1", True)
