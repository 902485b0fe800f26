"""Warbands, and Skirmish Mode. The table is 48″ by 24″, and every base is just under 1″ across."""

import pytest

import wartable
from tests.games.damocles.arrange import BOWS, Battle, site
from tests.games.damocles.heroes import (
    SMALL,
    barred,
    boons,
    bravery,
    hero,
    leader,
    model,
    numbers,
    offered,
    sword,
    use,
    warlord,
)
from wartable import Pose
from wartable.engine.errors import InputError
from wartable.games.damocles.combat.aiming import shots_left
from wartable.games.damocles.profiles import Weapon

FAR = model(46, 2)


def apart(gap):
    """The distance between the centres of two models."""
    return SMALL + gap


@pytest.mark.proves("skirmish-mode")
def test_the_battlefield_is_halved_in_length_but_not_in_width():
    battle = Battle(model(24, 20), FAR)
    assert battle.match.scene().size == (48, 24)
    assert [(box.top, box.bottom) for (box,) in battle.play.zones] == [(18, 24), (0, 6)]


@pytest.mark.proves("skirmish-mode")
@pytest.mark.parametrize(("gap", "charges"), [(4, {"b1"}), (4.6, set())])
def test_movement_and_a_charges_bonus_and_reach_are_halved(gap, charges):
    battle = Battle(model(24, 20), model(24, 20 - apart(gap))).pick("a1")
    assert (battle.allows("move", (24, 17)), battle.allows("move", (24, 16.9))) == (True, False)
    assert offered(battle, "charge") == charges


@pytest.mark.proves("skirmish-mode")
@pytest.mark.parametrize(("gap", "fights"), [(0.5, True), (0.6, False)])
def test_models_are_engaged_within_half_an_inch(gap, fights):
    battle = Battle(model(24, 12), model(24, 12 - apart(gap)), "melee")
    assert (battle.asking == (0, "attack-roll")) == fights


@pytest.mark.proves("skirmish-mode")
def test_ranges_and_range_bands_are_halved():
    theirs = [model(24, 12 - apart(3)), model(24 + apart(9), 12), model(24 - apart(9.1), 12)]
    battle = Battle(model(24, 12, weapons=(BOWS,)), theirs, "shooting").pick("a1")
    assert offered(battle, "shoot") == {"b1", "b2"}
    assert (battle.needs("shoot:1:b1"), battle.needs("shoot:1:b2")) == ("4+", "5+")


@pytest.mark.proves("skirmish-mode")
def test_a_model_carries_as_many_shots_as_its_weapons_halved_range():
    battle = Battle(model(24, 12, weapons=(BOWS,)), model(24, 8), "shooting")
    assert shots_left(battle.play, battle["a1"], BOWS) == 9
    assert shots_left(battle.pick("a1").do("shoot:1:b1").roll(1).play, battle["a1"], BOWS) == 8


@pytest.mark.proves("skirmish-mode")
@pytest.mark.parametrize(("gap", "refusal"), [(3.6, "indistinguishable"), (3.5, None)])
def test_a_character_in_a_warband_is_targeted_as_an_individual_model(gap, refusal):
    theirs = [warlord(24, 12 - apart(gap)), model(24 + apart(4), 12)]
    battle = Battle(model(24, 12, weapons=(BOWS,)), theirs, "shooting").pick("a1")
    assert (barred(battle).get("shoot:1:b1"), "shoot:1:b1" in battle.options) == (refusal, not refusal)


@pytest.mark.proves("skirmish-mode")
@pytest.mark.parametrize(
    ("scenario", "armies", "message"),
    [
        ("skirmish", ("cairn-small", "saltwind-small"), "must be made of warbands"),
        ("a1", ("cairn-warband", "saltwind-small"), "can only fight another such army"),
    ],
)
def test_a_skirmish_scenario_is_played_only_by_warbands_and_warbands_fight_only_each_other(
    scenario, armies, message
):
    with pytest.raises(InputError, match=message):
        wartable.new_match("damocles", scenario=scenario, armies=armies)


@pytest.mark.parametrize(
    ("scenario", "armies", "size"),
    [
        ("skirmish", ("brasswall-warband", "mirebrood-warband"), (24, 24)),
        ("skirmish", ("saltwind-warband-medium", "cairn-warband-medium"), (48, 24)),
        ("a1", ("mirebrood-warband", "saltwind-warband"), (24, 24)),
    ],
)
def test_ready_warbands_play_to_the_end_with_no_fault(scenario, armies, size):
    match, bot = (
        wartable.new_match("damocles", scenario=scenario, armies=armies, seed=1),
        wartable.bot("random", 1),
    )
    while not match.over:
        match.apply(bot.answer(match.view()))
    assert (match.scene().size, match.game.faults(match.run.play)) == (size, [])


@pytest.mark.proves("warlord")
@pytest.mark.parametrize(("gap", "soldier"), [(6, {"leader": 1}), (6.1, {"warlord": -2})])
def test_a_soldier_over_twelve_halved_inches_from_its_warlord_has_two_less_bravery(gap, soldier):
    ours = [
        warlord(24, 12),
        model(24 + apart(gap), 12),
        hero(24 - apart(gap), 12, warband=1),
        hero(24, 14, warband=1),
    ]
    battle = Battle(ours, FAR)
    assert [bravery(battle, id) for id in ("a2", "a3", "a4")] == [soldier, {}, {}]


@pytest.mark.proves("warlord")
def test_a_warlord_within_an_inch_of_an_enemy_gives_its_entire_warband_two_bravery():
    ours = [warlord(24, 12), model(26, 12), hero(4, 20, warband=1), warlord(28, 16, warband=2)]
    battle = Battle(ours, model(24, 12 - apart(0.5)))
    wanted = [{"warlord": 2}, {"leader": 1, "warlord": 2}, {"warlord": 2}, {}]
    assert [bravery(battle, f"a{n}") for n in (1, 2, 3, 4)] == wanted


@pytest.mark.proves("sergeant")
@pytest.mark.parametrize(
    ("cost", "bonus"),
    [
        ({"points": 9}, {"sergeant": 1}),
        ({"points": 10}, {}),
        ({"points": 12, "base_points": 9}, {"sergeant": 1}),
    ],
)
def test_a_sergeant_leads_only_models_whose_base_cost_is_lower_than_its_own_types(cost, bonus):
    sergeant = leader(24, 12, warband=1, points=15, sergeant_of=10)
    assert bravery(Battle([sergeant, model(26, 12, **cost)], FAR), "a2") == bonus


def shot(*others, hits=1, deals=6, rules=(), victim=None):
    """Our model shoots theirs, b1, which has 6 W."""
    gun = Weapon("Gun", hits, range=12, rules={"crushing": deals, **dict(rules)})
    theirs = [victim or model(24, 8), *others]
    battle = Battle([model(24, 11, weapons=(gun,)), model(4, 20, points=500)], theirs, "shooting")
    return battle.pick("a1").do("shoot:1:b1").roll(*[6] * hits)


def soldiers(*braveries, **changes):
    return [model(4 + 2 * n, 2, bravery=b, **changes) for n, b in enumerate(braveries)]


def fled(battle):
    return {unit.id for unit in battle.state.units if unit.where == "fled"}


@pytest.mark.proves("warband-morale")
def test_all_models_compare_one_roll_with_their_own_bravery_when_the_warband_degrades():
    # 18 of its 24 W are left, and the other warband counts for nothing.
    battle = shot(
        *soldiers(4, wounds=2),
        model(8, 2, bravery=5, wounds=8),
        hero(10, 2, warband=1),
        model(12, 2, warband=2, bravery=1),
    )
    assert (battle.asking, battle.dice) == ((0, "warband-morale"), 1)
    assert (fled(battle.roll(4)), len(battle.events("warband-morale"))) == ({"b2"}, 2)


@pytest.mark.proves("warband-morale")
def test_a_model_takes_its_own_rout_roll_though_its_warband_has_not_degraded():
    battle = shot(*soldiers(8, 8, 8), deals=2)
    assert (battle.asking, battle.dice) == ((0, "rout-roll"), 1)
    assert battle.roll(6).events("warband-morale") == []


@pytest.mark.proves("warband-morale")
def test_the_roll_is_a_single_one_with_the_dice_of_the_warbands_new_condition():
    battle = shot(*soldiers(8))
    assert (battle.asking, battle.dice) == ((0, "warband-morale"), 2)
    assert len(battle.roll(3, 4).events("warband-morale")) == 1
    assert battle.asking[1] != "warband-morale"


@pytest.mark.proves("warband-morale")
def test_models_that_flee_can_degrade_their_warband_again():
    battle = shot(*soldiers(4, 8, 8)).roll(4)
    assert (fled(battle), battle.asking, battle.dice) == ({"b2"}, (0, "warband-morale"), 2)


@pytest.mark.proves("mismatched-condition")
def test_a_model_in_a_worse_condition_than_its_warband_has_two_less_bravery():
    # The warband falls from 34 to 28 of its 42 W, so is Shaken. So is b2, and b3 is Destabilized.
    hurt = [model(4, 2, bravery=6, wounds=8, has=5), model(6, 2, bravery=6, wounds=8, has=3)]
    battle = shot(*hurt, model(8, 2, wounds=10), model(10, 2, wounds=10)).roll(4)
    assert fled(battle) == {"b3"}


@pytest.mark.proves("warband-morale")
@pytest.mark.parametrize(("rules", "broken"), [({}, set()), ({"terrifying": 2}, {"b2"})])
def test_the_fear_of_the_attack_that_triggers_the_roll_applies_to_the_entire_warband(rules, broken):
    assert fled(shot(*soldiers(6, 8, 8), rules=rules).roll(4)) == broken


@pytest.mark.proves("loss-of-the-warlord")
def test_with_its_warlord_out_of_action_a_warband_has_two_less_bravery_on_shared_rolls_only():
    battle = shot(*soldiers(6, 7, 7), victim=warlord(24, 8, wounds=6)).roll(4)
    assert (fled(battle), bravery(battle, "b3")) == ({"b2"}, {})


def warband(*skills, enemies=FAR, **soldier):
    """a2 and a3 are its eligible soldiers."""
    ours = [warlord(24, 12, skills=skills), model(26, 12, **soldier), model(24 - apart(6), 12, **soldier)]
    ours += [
        model(24, 12 + apart(6.1), **soldier),
        hero(22, 12, warband=1),
        model(26, 14, warband=2, **soldier),
    ]
    return Battle([*ours, model(22, 14, category="rider", **soldier)], enemies, "tactical")


def blessed(battle):
    return {unit.id for unit in battle.state.units if unit.boons}


@pytest.mark.proves("warband-skills")
@pytest.mark.parametrize("skill", ["dust-screen", "take-aim"])
def test_a_squads_bonus_goes_to_the_eligible_soldiers_of_the_warband_within_twelve_halved_inches(skill):
    assert blessed(use(warband(skill), "a1", skill)) == {"a2", "a3"}


@pytest.mark.proves("warband-skills", "temporary-bonus")
def test_a_soldier_that_strays_loses_a_temporary_bonus():
    battle = use(warband("dust-screen"), "a1", "dust-screen").pick("a3").do("move", (16, 12))
    assert blessed(battle) == {"a2"}


@pytest.mark.proves("warband-skills")
@pytest.mark.parametrize(("shares", "dice"), [((1, 1), [2, 2]), ((2, 0), [3, 1])])
def test_one_attack_for_each_group_gives_a_warband_two_to_share(shares, dice):
    battle = use(warband("war-cry"), "a1", "war-cry")
    assert not battle.allows("share", shares=(("a2", 2), ("a3", 1)))
    battle.do("share", shares=tuple(zip(("a2", "a3"), shares, strict=True)))
    assert [numbers(battle, id, "b1").halves / 2 for id in ("a2", "a3")] == dice


@pytest.mark.proves("warband-skills")
def test_the_wounds_that_a_squad_would_recover_are_shared_among_the_warband():
    battle = use(warband("leechcraft", has=3), "a1", "leechcraft").roll(3)
    battle.do("share", shares=(("a2", 1), ("a3", 2)))
    assert [battle[id].wounds for id in ("a2", "a3", "a4")] == [4, 5, 3]


@pytest.mark.proves("warband-skills")
def test_a_hostile_skill_targets_an_entire_warband_with_its_characters():
    theirs = [model(24, 8), warlord(46, 2), model(26, 8, warband=2), model(4, 2, warband=3)]
    battle = warband("dread-howl", enemies=theirs).pick("a1")
    assert offered(battle, "skill") == {"b1", "b3"}
    assert blessed(battle.do("skill:dread-howl:b1")) == {"b1", "b2"}


@pytest.mark.proves("warband-skills")
def test_the_player_picks_which_soldiers_are_redeployed():
    battle = use(warband("feigned-flight"), "a1", "feigned-flight").roll(3)
    assert set(battle.options) == {"unit:a2", "unit:a3"}
    battle.pick("a3").roll(3).do("place:a3", pose=Pose(4, 4))
    assert set(battle.options) == {"unit:a2", "pass"}
    assert (battle.hold()["a2"].at, battle["a3"].at) == ((26, 12), (4, 4))


@pytest.mark.proves("warband-skills")
def test_only_the_fallen_of_its_own_warband_are_brought_back():
    lost = {"where": "destroyed"}
    ours = [
        warlord(24, 12, skills=["second-muster"]),
        model(26, 12, now=lost),
        model(28, 12, warband=2, now=lost),
    ]
    assert offered(Battle(ours, FAR, "tactical").pick("a1"), "skill") == {"a2"}


@pytest.mark.proves("anticipatory-skills", "warband-skills")
def test_an_anticipatory_skill_reaches_the_whole_warband():
    ours = [warlord(24, 12, skills=["fine-powder"]), model(4, 20), model(26, 12, warband=2)]
    battle = Battle(ours, FAR, "anticipation").pick("a1")
    assert (boons(battle, "a2"), boons(battle, "a3")) == ({"fine-powder"}, set())


@pytest.mark.proves("skirmish-melee")
@pytest.mark.parametrize(("first", "victim"), [(0, "b1"), (1, "a1")])
def test_models_of_one_rank_strike_in_turn_from_the_first_player_and_the_dead_do_not_strike(first, victim):
    battle = Battle(model(24, 12, wounds=1), model(24, 11, wounds=1), "melee", first=first)
    assert battle.asking == (first, "attack-roll")
    assert (battle.roll(4)[victim].where, len(battle.events("attack-roll"))) == ("destroyed", 1)


@pytest.mark.proves("skirmish-melee")
def test_players_activate_their_living_models_in_turn_and_each_then_chooses_its_target():
    ours = [model(23.5, 12), model(24.5, 12)]
    theirs = [model(23.5, 11, wounds=1), model(24.5, 11, wounds=9, points=20)]
    battle = Battle(ours, theirs, "melee").pick("a2").do("strike:b1").roll(4)
    assert battle.asking == (1, "melee")
    assert battle.do("strike:a1").roll(1).roll(4)["b2"].wounds == 8


@pytest.mark.proves("vacant-positions")
@pytest.mark.parametrize(("inside", "enters"), [(4, True), (5, False)])
def test_a_model_may_enter_a_room_that_is_less_than_half_occupied(inside, enters):
    theirs = [model(0, 0, inside="t1")] * inside
    battle = Battle(model(24, 15.2), theirs, "consolidation", sites=[site("light-cover", 24, 12)])
    assert (battle.state.phase == "consolidation") == enters
    if enters:
        assert battle.pick("a1").do("infiltrate:t1:0")["a1"].site == "t1"


@pytest.mark.proves("vacant-positions")
@pytest.mark.parametrize(("phase", "kind"), [("melee", "strike"), ("shooting", "shoot")])
def test_enemies_in_the_same_room_must_target_each_other(phase, kind):
    theirs = [model(0, 0, inside="t1", now={"room": room}) for room in (0, 0, 1)]
    ours = model(0, 0, inside="t1", weapons=(*sword(1), BOWS), now={"room": 0})
    battle = Battle(ours, theirs, phase, sites=[site("light-cover", 24, 12, rooms=(2,))])
    assert offered(battle.pick("a1") if kind == "shoot" else battle, kind) == {"b1", "b2"}


def test_a_card_shows_the_halved_m_and_rg():
    card = next(c for c in Battle(model(24, 20, weapons=(BOWS,)), FAR).match.scene().cards if c.piece == "a1")
    assert (card.stats[0].value, card.lines[0].stats[0].value) == ("3″", "9″")
