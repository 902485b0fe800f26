"""Picking weapons and targets, and the types of shooting (04, 10, 17.03, 22.05, 24)."""

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import gun, hero, model
from tests.games.wh40k.battles import Battle, area, box, real, unit, wall
from tests.games.wh40k.skirmishing import declare, offered, pickable, to_hit
from wartable.games.wh40k.abilities import moments, permits
from wartable.games.wh40k.abilities.declaring import Triggers, attacking, having, may, plus, rerolls
from wartable.games.wh40k.phases.shooting import shoot
from wartable.games.wh40k.profiles import Capacity, Weapon

RUIN = area("ruin", 14, 15, 16, 25, wall(15, 15, 25))  # between (10, 20) and (20, 20)
PISTOL, MORTAR = gun("PISTOL", name="Pistol", a=2), gun("INDIRECT FIRE", name="Mortar", range=48)


def gunner(*weapons, at=(10, 20), has="INFANTRY", **fields):
    return unit(model(*weapons or [gun()], has=has), at, **fields)


def at(*place, **numbers):
    return unit(model(**numbers), place)


def shooting(ours, theirs=None, **more):
    return Battle(ours, theirs or at(20, 20), "shooting", **more)


def targets(battle, id="a1"):
    return offered(battle.pick(id), "shoot:") if id in pickable(battle, "shooting-phase") else set()


def fire(battle, target="b1", id="a1"):
    return battle.pick(id).do(f"shoot:{target}")


@pytest.mark.proves("shooting-phase", "normal-shooting")
def test_10_02_each_unit_shoots_once():
    battle = fire(shooting([gunner(), gunner(at=(10, 25))])).roll(1)
    assert pickable(battle, "shooting-phase") == {"a2"}


@pytest.mark.proves("shooting-phase")
@pytest.mark.parametrize(
    ("mark", "has", "able"),
    [("fell-back", "INFANTRY", False), ("acted", "INFANTRY", False), ("acted", "TITANIC", True)],
)
def test_10_02_falling_back_or_starting_an_action_forfeits_shooting(mark, has, able):
    assert bool(targets(shooting(gunner(gun("ASSAULT"), has=has, marks=(mark,))))) == able


def test_04_03_04_a_unit_that_holds_its_fire_has_not_shot():
    battle = shooting([gunner(), gunner(at=(10, 25))]).pick("a1").do("pass")
    assert not battle["a1"].has("shot")
    assert battle["a1"].last_shot < 0


@pytest.mark.proves("select-targets")
def test_04_02_a_target_is_in_range_visible_and_unengaged():
    theirs = [at(10, 43), at(20, 20), at(5, 10), at(35.1, 2)]
    battle = shooting([gunner(gun(range=22)), at(5, 8)], theirs, areas=[RUIN])
    assert targets(battle) == {"b1"}
    assert [battle.refusal(f"shoot:{id}") for id in ("b2", "b3")] == ["visibility", "select-targets"]


@pytest.mark.parametrize(("x", "found"), [(35, {"b1"}), (35.1, set())])
def test_01_04_range_is_measured_between_the_nearest_edges_of_bases(x, found):
    assert targets(shooting(gunner(), at(x, 20))) == found


def test_04_02_faq_the_model_that_is_seen_need_not_be_the_one_in_range():
    corner = area("ruin", 14, 19, 16, 21, wall(15, 19, 21))
    theirs = unit([model()] * 3, (20, 20), (20.5, 22), (21, 24))
    assert targets(shooting(gunner(gun(range=9)), theirs, areas=[corner])) == {"b1"}


@pytest.mark.proves("select-targets")
def test_04_02_weapons_that_cannot_reach_take_another_target_before_any_dice():
    battle = fire(shooting(gunner(gun(), gun(range=6, a=3)), [at(30, 20), at(10, 25)]))
    assert offered(battle, "shoot:") == {"b2"}
    assert [battle.do("shoot:b2").dice, battle.roll(1).dice] == [1, 3]


def test_04_01_weapons_can_be_shared_among_targets_or_left_unused():
    battle = shooting(unit([model(gun())] * 4, (10, 20)), [at(20, 20), at(20, 25)]).pick("a1").do("by-hand")
    battle.do("assign", shares=(("b1", 2), ("b2", 1), ("hold", 1)))
    assert [battle.dice, battle.roll(11).dice] == [2, 1]


@pytest.mark.parametrize(("has", "dice"), [("INFANTRY", 1), ("VEHICLE", 5)])
def test_04_01_a_weapon_uses_one_profile_and_a_hunter_profile_only_on_its_prey(has, dice):
    hunter = replace(gun(a=5).profiles[0], name="Hunter", hunts=("VEHICLE",))
    assert fire(shooting(gunner(Weapon("Gun", (*gun().profiles, hunter))), at(20, 20, has=has))).dice == dice


def test_04_03_03_a_weapon_whose_target_stops_being_legal_picks_another(monkeypatch):
    def vanish(play, holder, moment):
        if holder.unit in moment.targets:
            play.grant("gone", holder.unit)

    declare(
        monkeypatch,
        Triggers("omen", moments.Targeted, vanish, on="each"),
        having("gone", may(permits.SHOT_ONLY_WITHIN, 6)),
    )
    battle = fire(shooting(gunner(), [unit(None, (20, 20), rules=("omen",)), at(20, 25)]))
    assert (offered(battle, "shoot:"), battle.refusal("shoot:b1")) == ({"b2"}, "select-targets")
    assert battle.do("shoot:b2").roll(6, 6, 1)["b2"].place == "gone"


def test_04_03_01_faq_attackers_that_face_cover_are_pooled_apart():
    ours = unit([model(gun())] * 2, (10, 21), (10, 23))
    low = area("crates", 14, 19, 16, 20.5, wall(15, 19, 20.5, height=1, dense=False))
    battle = fire(shooting(ours, areas=[low]))
    needs = []
    while battle.decision.rule == "hit-rolls":
        needs.append(to_hit(battle))
    assert sorted(needs) == [3, 4]


@pytest.mark.parametrize(("leaders", "dice"), [((), 2), ((hero(),), 1)])
def test_04_03_01_faq_precision_splits_a_pool_only_against_a_character(leaders, dice):
    assert fire(shooting(gunner(gun(), gun("PRECISION")), unit(None, (20, 20), leaders=leaders))).dice == dice


@pytest.mark.parametrize(("y", "asked"), [(24, True), (20, False)])
def test_24_28_precision_needs_sight_of_the_character(y, asked):
    corner = area("ruin", 14, 19, 16, 21, wall(15, 19, 21))
    theirs = unit([model()] * 2, (20, 22), (20, 44 - y), (20, y), leaders=[hero()])
    battle = fire(shooting(gunner(gun("PRECISION")), theirs, areas=[corner])).roll(6, 6)
    assert (battle.decision.rule == "precision") == asked


@pytest.mark.proves("assault-shooting", "assault")
def test_10_05_a_unit_that_advanced_fires_only_its_assault_weapons():
    assert not targets(shooting(gunner(marks=("advanced",))))
    assert fire(shooting(gunner(gun(), gun("ASSAULT", a=3), marks=("advanced",)))).dice == 3


@pytest.mark.parametrize(
    ("has", "attacks", "dice"), [("INFANTRY", 1, 2), ("INFANTRY", 3, 3), ("MONSTER", 3, 5)]
)
def test_24_07_only_a_monster_or_vehicle_fires_close_quarters_and_other_weapons_together(has, attacks, dice):
    assert fire(shooting(gunner(gun(a=attacks), PISTOL, has=has))).dice == dice


@pytest.mark.proves("close-quarters-shooting")
def test_10_06_engaged_infantry_fire_only_close_quarters_weapons_and_only_at_their_foes():
    battle = shooting(gunner(gun(a=5), PISTOL), [at(12, 20), at(10, 30)])
    assert (targets(battle), battle.refusal("shoot:b2")) == ({"b1"}, "close-quarters-shooting")
    assert (battle.do("shoot:b1").dice, to_hit(battle)) == (2, 3)


def test_10_06_an_engaged_unit_that_advanced_does_not_shoot():
    assert not targets(shooting(gunner(gun("PISTOL", "ASSAULT"), marks=("advanced",)), at(12, 20)))


def around_a_vehicle(shooter, weapon):
    """The vehicle V is engaged with the infantry B, whose ally A is not engaged."""
    arms = {shooter: [weapon]}
    v = unit(model(*arms.get("V", ()), has="VEHICLE"), (10, 20))
    others = [unit(model(*arms.get("A", ())), (10, 30)), unit(model(*arms.get("B", ())), (12, 20))]
    return Battle(v, others, "shooting", active=int(shooter != "V"))


@pytest.mark.proves("close-quarters-shooting", "engaged-monsters")
@pytest.mark.parametrize(
    ("shooter", "target", "abilities", "needs"),
    [
        ("V", "A", (), 4),
        ("V", "A", ("PISTOL",), 4),
        ("V", "A", ("BLAST",), 4),
        ("V", "B", (), 4),
        ("V", "B", ("PISTOL",), 3),
        ("V", "B", ("BLAST",), None),
        ("A", "V", (), 4),
        ("A", "V", ("PISTOL",), 4),
        ("A", "V", ("BLAST",), None),
        ("B", "V", (), None),
        ("B", "V", ("PISTOL",), 3),
        ("B", "V", ("PISTOL", "BLAST"), None),
    ],
)
def test_10_06_and_17_03_shooting_around_an_engaged_vehicle(shooter, target, abilities, needs):
    ids, battle = {"V": "a1", "A": "b1", "B": "b2"}, around_a_vehicle(shooter, gun(*abilities))
    is_legal = battle.state.turn == 3 + (shooter != "V") and ids[target] in targets(battle, ids[shooter])
    assert (to_hit(battle.do(f"shoot:{ids[target]}")) if is_legal else None) == needs


@pytest.mark.parametrize(("has", "needs"), [("INFANTRY", 3), ("VEHICLE", 4)])
def test_17_03_two_engaged_vehicles_have_both_penalties_before_the_limit(monkeypatch, has, needs):
    declare(monkeypatch, attacking("omen", plus("hit", 1)))
    assert to_hit(fire(shooting(gunner(has="VEHICLE", rules=("omen",)), at(12, 20, has=has)))) == needs


@pytest.mark.proves("indirect-shooting", "indirect-fire")
@pytest.mark.parametrize(
    ("marks", "spotter", "skill", "needs"),
    [((), 20, 3, 6), (("stationary",), 5, 3, 6), (("stationary",), 20, 2, 4), (("stationary",), 20, 4, 5)],
)
def test_10_07_an_indirect_shot_needs_a_six_unless_it_is_stationary_and_spotted(marks, spotter, skill, needs):
    ours = [gunner(gun("INDIRECT FIRE", skill=skill), marks=marks), at(spotter, 20 + spotter // 2)]
    battle = shooting(ours, areas=[RUIN]).pick("a1")
    assert not offered(battle, "shoot:")
    assert to_hit(battle.do("lob:b1")) == needs


def test_10_07_indirect_hits_are_never_re_rolled(monkeypatch):
    declare(monkeypatch, attacking("omen", rerolls("hit")))
    battle = shooting([gunner(MORTAR, rules=("omen",)), gunner(at=(20, 30))], areas=[RUIN], cp=(1, 0))
    assert battle.pick("a1").do("lob:b1").roll(1).decision.rule == "shooting-phase"


def test_10_07_a_visible_target_is_shot_normally():
    battle = shooting(gunner(MORTAR)).pick("a1")
    assert (offered(battle, "lob:"), to_hit(battle.do("shoot:b1"))) == (set(), 3)


@pytest.mark.parametrize(
    "ours", [gunner(MORTAR, marks=("advanced",)), gunner(gun("INDIRECT FIRE", "TORRENT"))]
)
def test_10_07_and_24_37_01_there_is_no_indirect_shooting_after_advancing_or_with_a_torrent(ours):
    assert not pickable(shooting(ours, areas=[RUIN]), "shooting-phase")


@pytest.mark.parametrize("answers", [("lob:b1", "shoot:b2"), ("by-hand:lob", "assign", "assign")])
def test_10_07_the_units_other_weapons_fire_as_usual(answers):
    ours = unit([model(MORTAR), model(MORTAR), model(gun(a=3))], (10, 19))
    battle = shooting(ours, [at(20, 20), at(10, 30)], areas=[RUIN]).pick("a1").do(answers[0])
    if answers[1] == "assign":
        battle.do("assign", shares=(("b1", 2),))
    battle.do(answers[-1])
    assert [(battle.dice, to_hit(battle)) for _ in range(2)] == [(2, 6), (3, 3)]


@pytest.mark.proves("heavy")
@pytest.mark.parametrize(
    ("fields", "needs"), [({"travelled": 3.0}, 2), ({"travelled": 3.1}, 3), ({"marks": ("set-up",)}, 3)]
)
def test_24_16_heavy_helps_a_unit_that_has_moved_three_inches_at_most(fields, needs):
    assert to_hit(fire(shooting(gunner(gun("HEAVY"), **fields)))) == needs


def test_24_16_heavy_does_not_help_an_engaged_unit():
    assert to_hit(fire(shooting(gunner(gun("HEAVY", "PISTOL")), at(12, 20)))) == 3


@pytest.mark.proves("rapid-fire", "melta")
@pytest.mark.parametrize(("x", "dice", "left"), [(23, 2, 6), (23.1, 1, 8)])
def test_24_25_and_24_30_half_range_is_measured_for_each_model(x, dice, left):
    battle = fire(shooting(gunner(gun("RAPID FIRE 1", "MELTA 2")), at(x, 20, w=9)))
    assert battle.dice == dice
    assert battle.roll("61"[:dice], 6, 1).wounds("b1") == [left]


@pytest.mark.proves("stealth", "ignores-cover", "cover")
@pytest.mark.parametrize(("abilities", "needs"), [((), 4), (("IGNORES COVER",), 3), (("PSYCHIC",), 3)])
def test_24_33_stealth_and_terrain_give_cover_once(abilities, needs):
    battle = shooting(
        gunner(gun(*abilities)), at(20, 20, stealth=True), areas=[area("crater", 18, 18, 22, 22)]
    )
    assert to_hit(fire(battle)) == needs


@pytest.mark.proves("damaged")
@pytest.mark.parametrize(("left", "needs"), [(5, 3), (4, 4)])
def test_24_39_a_damaged_model_is_at_minus_one_to_hit(left, needs):
    assert to_hit(fire(shooting(unit(model(gun(), w=12, damaged=4), (10, 20), wounds=[left])))) == needs


@pytest.mark.proves("plunging-fire")
@pytest.mark.parametrize(
    ("place", "has", "target", "needs"),
    [
        ((10, 20, 3), "INFANTRY", at(30, 20), 2),
        ((10, 20, 3), "INFANTRY", at(10, 26, 3), 3),
        ((10, 20, 3), "INFANTRY", at(30, 20, has="AIRCRAFT"), 3),
        ((17, 20), "TOWERING", at(30, 20), 2),
        ((16.9, 20), "TOWERING", at(30, 20), 3),
    ],
)
def test_22_05_plunging_fire_needs_height_and_a_target_on_the_ground(place, has, target, needs):
    gantry = area("gantry", 8, 18, 12, 28, floors=(box(8, 18, 12, 28),))
    assert (
        to_hit(fire(shooting(gunner(gun("IGNORES COVER"), at=place, has=has), target, areas=[gantry])))
        == needs
    )


@pytest.mark.proves("one-shot")
def test_24_26_a_one_shot_weapon_is_flagged_and_is_not_there_next_turn():
    battle = shooting(gunner(gun(), gun("ONE SHOT", a=2)), at(30, 20)).pick("a1")
    assert (battle.options["shoot:b1"].warning, battle.do("shoot:b1").dice) == ("ONE SHOT", 3)
    assert fire(battle.roll_all(1).skip_to("shooting")).dice == 1


def wagon(deck, *passengers, **fields):
    hull = unit(model(has="VEHICLE", firing_deck=deck), (10, 20), capacity=Capacity(9, ("INFANTRY",)))
    return [hull, unit(list(passengers), transport="a1", **fields), gunner(at=(10, 30))]


@pytest.mark.proves("firing-deck")
@pytest.mark.parametrize(("deck", "dice"), [(1, 3), (2, 6), (5, 7)])
def test_24_14_a_firing_deck_borrows_one_weapon_each_from_up_to_x_passengers(deck, dice):
    veteran = model(PISTOL, gun(a=3), gun("ONE SHOT", a=9))
    battle = fire(shooting(wagon(deck, model(gun()), veteran, veteran)))
    assert battle.dice == dice
    assert battle.roll_all(1)["a2"].has("shot")


@pytest.mark.proves("firing-deck")
def test_24_14_it_borrows_from_those_whose_guns_reach():
    melta, launcher = model(gun(a=9, range=1, name="Melta")), model(gun(a=2, name="Launcher"))
    assert fire(shooting(wagon(2, melta, melta, launcher, launcher, launcher))).dice == 4


def test_24_14_weapons_chosen_by_hand_keep_to_the_deck():
    riders = [model(gun(a=3, name="Rifle")), *[model(gun(name="Carbine"))] * 3]
    battle = shooting(wagon(2, *riders)).pick("a1").do("by-hand")
    while "assign" in battle.options:
        battle.do("assign")
    assert battle.dice == 4


def test_24_14_passengers_that_have_shot_lend_nothing():
    assert not targets(shooting(wagon(2, model(gun()), marks=("shot",))))


def test_24_14_faq_passengers_rules_do_not_come_with_their_weapons(monkeypatch):
    declare(monkeypatch, attacking("omen", plus("hit", 1)))
    assert to_hit(fire(shooting(wagon(2, model(gun()), rules=("omen",))))) == 3


def firing_back(monkeypatch, theirs):
    """Our second unit shoots b1, which may then shoot at that unit alone."""

    def reprisal(play, holder, moment):
        return shoot(play, holder.unit, only=moment.unit) if moment.unit.seat != holder.seat else None

    declare(monkeypatch, Triggers("omen", moments.Attacked, reprisal, on="each"))
    return fire(shooting([gunner(at=(10, 30)), gunner()], theirs), id="a2").roll(1)


def test_07_02_01_a_unit_that_shoots_back_has_one_target_and_no_help_from_heavy(monkeypatch):
    battle = firing_back(monkeypatch, gunner(gun("HEAVY"), at=(20, 20), rules=("omen",)))
    assert (battle.decision.seat, offered(battle, "shoot:")) == (1, {"a2"})
    assert to_hit(battle.do("shoot:a2")) == 3
    assert not battle["b1"].has("shot")


def test_04_01_sharing_weapons_out_begins_with_the_rifle_and_not_the_pistol():
    ours = real("Intercessor Squad", (10, 20), faction="Space Marines")
    battle = Battle(ours, unit(None, (18, 20)), "shooting").pick("a1").do("by-hand")
    assert "Bolt Rifle" in battle.decision.prompt
