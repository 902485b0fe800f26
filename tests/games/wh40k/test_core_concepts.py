"""Strength, morale, deaths and the order of rules (01, 02, 05.04, 08, 19, 22)."""

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import blade, gun, hero, model
from tests.games.wh40k.battles import Battle, area, box, real, site, unit
from tests.games.wh40k.skirmishing import declare, fighter, foes, gap, offered, pickable, to_hit
from wartable import Answer, Pose
from wartable.engine.events import Modifier
from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.abilities.declaring import (
    Confers,
    Triggers,
    Usable,
    attacked,
    attacking,
    having,
    plus,
    rerolls,
)
from wartable.games.wh40k.abilities.facts import LEADING, TARGET_WEAKENED
from wartable.games.wh40k.abilities.holding import held
from wartable.games.wh40k.attacks.changes import Change
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.morale import battle_shock_roll, is_below_half, leadership_roll
from wartable.games.wh40k.profiles import Capacity
from wartable.games.wh40k.returning import fallen, heal, heal_model, revive

OMEN = {"rules": ("omen",)}


def omen(monkeypatch, moment, run):
    """Has `run` called with each unit that holds the rule "omen"."""
    declare(monkeypatch, Triggers("omen", moment, lambda play, holder, _: run(play, holder.unit), on="each"))


def rolls_for_shock(battle):
    return battle.asking == (0, "battle-shock")


def squad(models, dead, *leaders, **fields):
    return unit([model()] * models, (5, 5), leaders=leaders, wounds=[0] * dead, **fields)


@pytest.mark.proves("command-points")
def test_08_02_both_players_gain_a_command_point_in_every_command_phase():
    battle = Battle(stage="command", cp=(0, 3))
    assert [side.cp for side in battle.state.sides] == [1, 4]
    battle.do("pass")
    assert (battle.state.active, [side.cp for side in battle.state.sides]) == (1, [2, 5])


@pytest.mark.proves("half-strength", "battle-shock")
@pytest.mark.parametrize(
    ("ours", "rolls", "below"),
    [
        (squad(5, 2, hero()), False, False),
        (squad(5, 3, hero()), True, False),
        (squad(5, 4, hero()), True, True),
        (squad(5, 5, hero()), True, True),
        (squad(3, 1), False, False),
        (squad(10, 5), True, False),
        (squad(5, 3), True, True),
        (unit(model(w=11), (5, 5), wounds=[6]), False, False),
        (unit(model(w=11), (5, 5), wounds=[3]), True, True),
        (unit(model(w=6), (5, 5), wounds=[3]), True, False),
        (unit([model(w=4)] * 2, (5, 5), wounds=[1, 1]), False, False),
    ],
)
def test_01_02_01_a_unit_rolls_in_08_03_at_half_strength_or_below(ours, rolls, below):
    battle = Battle(ours, stage="command", cp=(-1, 0))
    assert (rolls_for_shock(battle), is_below_half(battle.play, battle["a1"])) == (rolls, below)


@pytest.mark.parametrize(("dead", "rolls"), [(5, False), (6, True), (10, True)])
def test_01_02_01_typhus_counts_in_the_strength_of_his_poxwalkers(dead, rolls):
    ours = real("Poxwalkers", (5, 5), leaders=["Typhus"], wounds=[0] * dead)
    battle = Battle(ours, stage="command", cp=(-1, 0))
    assert rolls_for_shock(battle) == rolls
    assert not rolls or not battle.roll(33)["a1"].shocked


def test_08_03_only_the_active_players_units_roll():
    assert Battle(theirs=unit(model(), (50, 5), shocked=True), stage="command").state.stage == "movement"


def test_01_02_04_a_unit_in_reserves_still_rolls():
    battle = Battle([unit(None, (2, 2)), unit([model()] * 2, wounds=[0])], stage="command", cp=(-1, 0))
    assert battle.roll(11)["a2"].shocked


@pytest.mark.proves("leadership")
@pytest.mark.parametrize(("dice", "shocked"), [(32, True), (33, False)])
def test_01_06_a_roll_passes_on_the_best_leadership_in_the_unit(dice, shocked):
    ours = unit([model(ld=8)] * 3, (5, 5), leaders=[hero(ld=6)], wounds=[0, 0])
    assert Battle(ours, stage="command", cp=(-1, 0)).roll(dice)["a1"].shocked == shocked


@pytest.mark.proves("battle-shock")
@pytest.mark.parametrize(("dice", "shocked"), [(11, True), (66, False)])
def test_08_03_a_shocked_unit_rolls_at_any_strength_and_a_pass_clears_it(dice, shocked):
    assert Battle(squad(3, 0, shocked=True), stage="command").roll(dice)["a1"].shocked == shocked


@pytest.mark.proves("battle-shock")
def test_01_07_a_pass_at_another_time_leaves_a_unit_shocked(monkeypatch):
    omen(monkeypatch, moments.PhaseBegins, battle_shock_roll)
    assert Battle(squad(3, 0, shocked=True, **OMEN), stage="movement-start").roll(66)["a1"].shocked


def test_01_07_faq_a_unit_that_becomes_shocked_loses_its_action(monkeypatch):
    omen(monkeypatch, moments.PhaseBegins, battle_shock_roll)
    battle = Battle(squad(3, 0, action=("cleanse", "x"), **OMEN), stage="movement-start")
    assert battle.roll(11)["a1"].action is None


@pytest.mark.parametrize(("moment", "again"), [(moments.PhaseBegins, True), (moments.ShockStep, False)])
def test_08_03_01_only_a_roll_forced_within_the_step_replaces_the_steps_own(monkeypatch, moment, again):
    omen(
        monkeypatch,
        moment,
        lambda play, own: battle_shock_roll(play, own) if play.state.phase == "command" else None,
    )
    battle = Battle(squad(2, 1, **OMEN), stage="command-start", cp=(-1, 0)).roll(66)
    assert rolls_for_shock(battle) == again


def test_01_05_02_a_summed_roll_is_re_rolled_whole_and_once(monkeypatch):
    declare(monkeypatch, having("omen", rerolls("battle-shock")))
    battle = Battle(squad(2, 1, **OMEN), stage="command", cp=(-1, 0)).roll(14)
    assert battle.dice == 2
    assert battle.roll(11)["a1"].shocked


def test_01_06_a_penalty_to_battle_shock_rolls_leaves_other_leadership_rolls_alone(monkeypatch):
    def test(play, own):
        yield from leadership_roll(play, own)
        yield from battle_shock_roll(play, own, Modifier("table-ruling", -1))

    omen(monkeypatch, moments.PhaseBegins, test)
    declare(monkeypatch, having("omen", plus("battle-shock", -1)))
    battle = Battle(squad(3, 0, **OMEN), stage="movement-start").roll(33, 34)
    needs = [battle.events(rule)[0].working.needs for rule in ("leadership", "battle-shock")]
    assert (needs, battle["a1"].shocked) == (["6+", "8+"], True)


def bring_back(play, own):
    for each in map(play.model, own.models):
        revive(play, each, "returned-models")


@pytest.mark.proves("returned-models")
def test_01_02_03_a_model_returns_whole_and_coherent_and_engages_no_new_enemy(monkeypatch):
    omen(monkeypatch, moments.PhaseBegins, bring_back)
    ours = unit([model(w=3)] * 4, (10, 20), (30, 5), leaders=[hero()], wounds=[1, 0, 0, 0, 0], **OMEN)
    ring = [unit(None, place) for place in ((13.2, 20), (10, 23.2), (10, 16.8))]
    battle = Battle(ours, ring, "movement-start")
    assert battle.wounds("a1") == [1, 3, 3, 3, 4]
    assert battle.play.survey.is_coherent(battle.play.models(battle["a1"]))
    assert not foes(battle, "a1")


@pytest.mark.proves("returned-models")
def test_01_02_03_the_owner_places_returned_models_beside_those_that_were_there():
    ours = unit([model()] * 3, (10, 20), wounds=[1, 0, 0])
    battle = Battle(ours, unit(None, (10, 25)), asks=["repositioning"]).overrule("return", "a1", value=2)
    assert battle.asking == (0, "returned-models")

    def allows(*places):
        return battle.allows("set-up", models=battle.stances(*places))

    assert allows((10, 20), (13, 20), (7, 20))
    assert not allows((10, 20), (12.5, 20), (15, 20)), "the second is only beside the first"
    assert not allows((11, 20), (13, 20), (9, 20)), "the survivor has moved"
    assert not allows((10, 20), (10, 22.5), (7, 20)), "one is engaged"
    battle.put("set-up", 13, 20)
    assert battle["a1.1"].body.at == (10, 20)
    assert min(battle["a1.2"].body.x, battle["a1.3"].body.x) >= 12


def test_01_02_03_the_proposal_closes_a_gap_in_the_unit():
    places = ((10, 20), (11.2, 20), (10, 21.2), (11.2, 21.2), (17, 20), (30, 30))
    battle = Battle(unit([model()] * 6, *places, wounds=[1, 1, 1, 1, 1, 0])).overrule("return", "a1", value=1)
    assert battle.play.survey.is_coherent(battle.play.models(battle["a1"]))


def test_01_02_03_a_unit_too_broken_to_join_up_still_picks_the_place():
    ours = unit([model()] * 3, (10, 20), (18, 20), (30, 30), wounds=[1, 1, 0])
    battle = Battle(ours, asks=["repositioning"]).overrule("return", "a1", value=1)
    assert battle.put("set-up", 16, 21)["a1.3"].body.at == (16, 21)


def test_01_02_03_only_the_returned_models_are_ghosts_and_they_join_a_unit_upstairs():
    ruin = area("ruin", 16, 16, 26, 26, floors=(box(16, 16, 26, 26),))
    ours = unit([model()] * 2, (20, 20, 3), wounds=[1, 0])
    battle = Battle(ours, areas=[ruin], asks=["repositioning"]).overrule("return", "a1", value=1)
    offer, answer = battle.match.run.question.accept(Answer("set-up"))
    assert [(ghost.id, ghost.z) for ghost in offer.preview(answer).ghosts] == [("a1.2", 3)]
    assert offer.nudge(answer, "a1.1", Pose(22, 22)) == answer


def test_01_02_03_a_returned_model_anchors_others_only_from_the_next_phase():
    battle = Battle(unit([model()] * 3, (10, 20), wounds=[1, 0, 0]), asks=["repositioning"])
    battle.overrule("return", "a1", value=1).put("set-up", 13, 20)
    assert battle.events("table-ruling")[0].text.endswith("regains 1 model.")
    later, chain = battle.match.fork(), ((10, 20), (13, 20), (16, 20))
    assert not battle.overrule("return", "a1", value=1).allows("set-up", models=battle.stances(*chain))
    battle.match = later
    turn = battle.state.turn
    battle.do("pass")
    assert battle.state.turn > turn
    assert battle.overrule("return", "a1", value=1).allows("set-up", models=battle.stances(*chain))


@pytest.mark.parametrize(("room", "wounds"), [(1, [1, 0]), (2, [1, 1])])
def test_01_02_03_a_model_does_not_return_to_a_full_transport(monkeypatch, room, wounds):
    omen(monkeypatch, moments.PhaseBegins, bring_back)
    carrier = unit(model(has="VEHICLE"), (5, 5), capacity=Capacity(room, ("INFANTRY",)))
    riders = unit([model()] * 2, transport="a1", wounds=[1, 0], **OMEN)
    assert Battle([carrier, riders], stage="movement-start").wounds("a2") == wounds


@pytest.mark.proves("healing")
@pytest.mark.parametrize(("healed", "wounds"), [(1, [2, 0, 0]), (3, [3, 1, 0]), (9, [3, 3, 0])])
def test_02_02_04_healing_a_unit_tops_up_and_then_revives_but_never_a_character(monkeypatch, healed, wounds):
    omen(monkeypatch, moments.PhaseBegins, lambda play, own: heal(play, own, healed, "healing"))
    ours = unit([model(w=3)] * 2, (5, 5), leaders=[hero()], wounds=[1, 0, 0], **OMEN)
    assert Battle(ours, stage="movement-start").wounds("a1") == wounds


def test_02_02_04_healing_a_model_never_spills_over(monkeypatch):
    def mend(play, own):
        heal_model(play, play.living(own)[0], 5, "healing")

    omen(monkeypatch, moments.PhaseBegins, mend)
    battle = Battle(unit([model(w=3)] * 2, (5, 5), wounds=[1, 0], **OMEN), stage="movement-start")
    assert (battle.wounds("a1"), len(fallen(battle.play, battle["a1"]))) == ([3, 0], 1)


def both_kinds_of_rule(monkeypatch, moment):
    """Each army has a compulsory rule at that moment, which reports, and each unit an optional one."""

    def must(play, holder, _):
        play.report("simultaneous-rules", "A rule of seat {}.", holder.seat, seat=holder.seat)

    optional = Usable(
        rule="healing",
        cost=None,
        moment=moment,
        targets=lambda play, seat, _: play.on_table(seat),
        effect=lambda *_: None,
        worth=lambda *_: 0,
    )
    declare(monkeypatch, Triggers("omen", moment, must, on="army"), optional)
    return {"rules": (("omen", "healing"),) * 2}


def rules_run(battle):
    return [event.seat for event in battle.events("simultaneous-rules")]


@pytest.mark.proves("simultaneous-rules")
@pytest.mark.parametrize("active", [0, 1])
def test_01_03_01_the_active_players_rules_come_first_and_compulsory_before_optional(monkeypatch, active):
    battle = Battle(
        stage="movement-start", active=active, **both_kinds_of_rule(monkeypatch, moments.PhaseBegins)
    )
    assert (rules_run(battle), battle.asking) == ([active], (active, "healing"))
    battle.do("pass")
    assert (rules_run(battle), battle.asking) == ([active, 1 - active], (1 - active, "healing"))


@pytest.mark.proves("simultaneous-rules")
def test_01_03_02_a_unit_that_attacks_in_the_enemys_turn_makes_its_owner_active(monkeypatch):
    rules = both_kinds_of_rule(monkeypatch, moments.Attacked)
    battle = Battle(fighter((10, 20)), fighter((11, 20), fights_first=True), "pile_in", **rules).roll(1)
    assert (rules_run(battle), battle.asking) == ([1], (1, "healing"))


def test_01_02_02_an_effect_with_no_duration_lasts_for_the_phase(monkeypatch):
    omen(
        monkeypatch,
        moments.PhaseBegins,
        lambda play, own: play.grant("luck", own) if play.state.phase == "movement" else None,
    )
    battle = Battle(unit(model(gun()), (10, 20), **OMEN), unit(None, (20, 20)), "movement-start")
    assert any(battle.play.granted("luck"))
    assert not any(battle.do("pass").play.granted("luck"))


def shoot_at(theirs, *weapons, **more):
    return Battle(unit(model(*weapons), (10, 20), **more), theirs, "shooting").pick("a1").do("shoot:b1")


@pytest.mark.proves("destroyed")
def test_05_04_04_the_slain_are_removed_only_when_their_attacker_has_finished():
    battle = shoot_at(unit([model()] * 2, (20, 20)), gun(), gun(s=5)).roll(6, 6, 1)
    assert sorted(battle[id].life for id in battle["b1"].models) == ["alive", "dying"]
    battle.roll(1)
    assert sorted(battle[id].life for id in battle["b1"].models) == ["alive", "dead"]


@pytest.mark.proves("destroyed")
@pytest.mark.parametrize(("shots", "is_gone"), [(1, False), (2, True)])
def test_19_02_an_attached_unit_is_destroyed_only_with_its_last_model(shots, is_gone):
    battle = shoot_at(unit(model(), (20, 20), leaders=[hero(w=1)]), gun(a=shots))
    battle.roll_all(6).roll_all(6).roll_all(1)
    slayers = [loss.by for loss in battle.state.losses if not loss.model]
    assert (battle["b1"].place == "gone", slayers) == (is_gone, ["a1"] if is_gone else [])


def test_05_04_04_a_unit_that_kills_itself_is_nobodys_kill():
    battle = shoot_at(unit(None, (20, 20)), gun("HAZARDOUS")).roll(1, 1)
    assert [(loss.unit, loss.by) for loss in battle.state.losses if not loss.model] == [("a1", "")]


def test_19_04_a_units_rule_outlasts_its_source_until_the_attacker_has_finished(monkeypatch):
    declare(monkeypatch, attacked("omen", plus("hit", -1), when=LEADING))
    theirs = unit(model(), (20, 20), leaders=[hero()], **OMEN)
    ours = [unit(model(gun(), gun(s=5)), (10, 20)), unit(model(gun()), (10, 25))]
    battle = Battle(ours, theirs, "shooting").pick("a1").do("shoot:b1").roll(6, 6, 1)
    assert to_hit(battle) == 4
    assert to_hit(battle.pick("a2").do("shoot:b1")) == 3


def test_19_04_a_rule_for_one_model_stays_with_it(monkeypatch):
    declare(monkeypatch, attacking("omen", plus("hit", 1), bearer=True))
    ours = unit(model(gun()), (10, 20), leaders=[hero(gun())], **OMEN)
    battle = Battle(ours, unit(None, (20, 20)), "shooting").pick("a1").do("shoot:b1")
    assert [to_hit(battle), to_hit(battle)] == [2, 3]


def test_01_02_01_a_rule_sees_at_once_that_its_target_has_been_hurt(monkeypatch):
    declare(monkeypatch, attacking("omen", plus("hit", 1), when=TARGET_WEAKENED))
    ours = [fighter((10, 20), **OMEN), fighter((12, 20), **OMEN)]
    battle = Battle(ours, unit(model(w=5), (11, 20)), "pile_in")
    assert to_hit(battle.pick("a1").roll(6, 6, 1)) == 2


def test_06_02_a_rules_mortal_wounds_go_to_the_hurt_then_spill_and_reach_a_character_last(monkeypatch):
    omen(monkeypatch, moments.PhaseBegins, lambda play, own: suffer(play, own, 4, "mortal-wounds"))
    ours = unit([model(w=2)] * 2, (5, 5), leaders=[hero()], wounds=[2, 1, 3], **OMEN)
    assert Battle(ours, stage="movement-start").wounds("a1") == [0, 0, 2]


def linger(monkeypatch):
    def stay(play, holder, moment):
        moment.model.life = "lingering"

    declare(monkeypatch, Triggers("omen", moments.Fell, stay))


@pytest.mark.proves("fight-on-death")
def test_05_04_05_a_slain_model_strikes_with_its_unit_at_its_usual_skill_and_then_goes(monkeypatch):
    linger(monkeypatch)
    theirs = unit([model(blade())] * 2, (11, 20), (10, 21), **OMEN)
    battle = Battle(fighter((10, 20)), theirs, "pile_in").roll(6, 6, 1)
    assert (battle.asking, battle.dice, to_hit(battle)) == ((1, "hit-rolls"), 2, 3)
    assert len(battle.play.models(battle["b1"])) == 1


@pytest.mark.proves("fight-on-death")
def test_05_04_05_faq_it_still_engages_takes_no_more_wounds_and_explodes_last(monkeypatch):
    linger(monkeypatch)
    ours = [fighter((10, 20), marks=("charged",)), fighter((12, 20), marks=("charged",))]
    battle = Battle(ours, fighter((11, 20), deadly_demise=1, **OMEN), "pile_in").pick("a1").roll(6, 6, 1)
    assert (foes(battle, "a2"), offered(battle, "fight:")) == ({"b1"}, {"a1", "a2"})
    assert battle.do("fight:a1").roll(1).asking == (1, "deadly-demise")


def test_05_04_05_one_whose_unit_has_fought_goes_as_the_phase_ends(monkeypatch):
    linger(monkeypatch)
    battle = Battle(fighter((10, 20)), fighter((11, 20), fights_first=True, **OMEN), "pile_in")
    assert battle.roll(1, 6, 6, 1)["b1"].place == "gone"


BOMB = model(name="Bomb", has="VEHICLE", deadly_demise="D3")


@pytest.mark.proves("deadly-demise")
@pytest.mark.parametrize(("rolls", "left"), [((5,), [9, 9, 9]), ((6, 6, 1), [6, 8, 9])])
def test_24_08_on_a_six_each_unit_within_six_inches_suffers_its_own_roll(rolls, left):
    theirs = [unit(BOMB, (17, 20)), unit(model(w=9), (24, 20)), unit(model(w=9), (17, 27.1))]
    battle = Battle(unit(model(gun(), w=9), (10, 20)), theirs, "shooting").pick("a1").do("shoot:b1")
    battle.roll(6, 6, 1, *rolls)
    assert [battle.wounds(id)[0] for id in ("a1", "b2", "b3")] == left


@pytest.mark.proves("deadly-demise")
def test_24_08_one_explosion_sets_off_the_next():
    battle = shoot_at([unit(BOMB, (20, 20)), unit(BOMB, (25, 20)), unit(model(w=9), (30, 20))], gun())
    assert battle.roll(6, 6, 1, 6, 1, 6, 6).wounds("b3") == [6]


@pytest.mark.proves("deadly-demise")
def test_24_08_the_shooter_finishes_and_passengers_get_out_before_a_transport_explodes():
    carrier = unit(BOMB, (20, 20), capacity=Capacity(5, ("INFANTRY",)))
    battle = shoot_at(
        [carrier, unit(model(w=9), transport="b1")],
        gun("HAZARDOUS"),
    ).roll(6, 6, 1)
    assert battle.asking == (0, "hazard-rolls")
    assert battle.roll(6).asking == (1, "hazard-rolls")
    assert battle.roll(6).asking == (1, "deadly-demise")
    assert (battle["b2"].place, gap(battle, "b1", "b2") <= 6) == ("table", True)
    assert (battle.roll(6, 6).wounds("b2"), battle["b1"].place) == ([6], "gone")


def test_02_a_model_with_no_move_cannot_charge():
    assert not pickable(Battle(fighter((10, 20), m=0), unit(None, (15, 20)), "charge"), "charge")


def test_22_01_an_aura_reaches_its_source_and_counts_once_however_many_reach(monkeypatch):
    def near_a_bearer(play, seat, other):
        return any("omen" in held(play, each) for each in play.survey.near(other, 6, seat))

    declare(monkeypatch, Confers("omen", "luck", near_a_bearer), attacking("luck", plus("attacks", 1)))
    ours = [unit(model(gun()), (10, y), **fields) for y, fields in ((20, OMEN), (22, OMEN), (30, {}))]
    dice = [
        Battle(ours, unit(None, (20, 20)), "shooting").pick(id).do("shoot:b1").dice for id in ("a1", "a3")
    ]
    assert dice == [2, 1]


@pytest.mark.parametrize(("wounds", "dice"), [([1, 1, 1], 4), ([0, 1, 1], 2)])
def test_22_04_a_wargear_ability_ends_with_its_bearer(monkeypatch, wounds, dice):
    declare(monkeypatch, attacking("omen", plus("attacks", 1)))
    ours = unit([replace(model(), rules=("omen",)), model(gun()), model(gun())], (10, 20), wounds=wounds)
    assert Battle(ours, unit(None, (20, 20)), "shooting").pick("a1").do("shoot:b1").dice == dice


def test_02_02_01_faq_damage_that_is_set_to_zero_comes_after_the_save_and_is_final(monkeypatch):
    declare(monkeypatch, having("omen", Change("", "damage", 0, "set")))
    battle = shoot_at(unit(None, (20, 20), **OMEN), gun("MELTA 2")).roll(6, 6)
    assert battle.asking == (1, "save-rolls")
    assert battle.roll(1).wounds("b1") == [1]


def test_19_04_a_units_rule_comes_back_with_its_source(monkeypatch):
    omen(monkeypatch, moments.PhaseBegins, bring_back)
    declare(monkeypatch, attacking("luck", plus("attacks", 1)))
    leader = replace(hero(), rules=("luck",))
    ours = unit(model(gun()), (10, 20), leaders=[leader], wounds=[1, 0], **OMEN)
    for stage, dice in (("shooting", 1), ("shooting-start", 2)):
        assert Battle(ours, unit(None, (20, 20)), stage).pick("a1").do("shoot:b1").dice == dice


def test_height_that_is_flown_does_not_count_towards_heavy():
    ruin = area("ruin", 16, 16, 26, 26, floors=(box(16, 16, 26, 26),))
    battle = Battle(unit(model(has="FLY, INFANTRY"), (20, 20)), areas=[ruin]).pick("a1").do("skies")
    events = battle.do("normal", models=battle.stances((21, 20, 3))).events("normal-move")
    assert events[0].text.endswith("moves 1″.")


def test_03_03_a_model_lost_for_coherency_counts_among_the_losses():
    battle = Battle(unit([model()] * 3, (10, 20), (11.2, 20), (30, 30)), stage="movement")
    assert battle.state.losses == ()
    assert [loss.model for loss in battle.do("pass").state.losses] == ["a1.3"]


@pytest.mark.parametrize(("until", "holder"), [("turn", 0), ("phase", None)])
def test_01_02_02_what_lasts_until_the_end_of_the_turn_still_counts_as_it_ends(until, holder):
    battle = Battle(unit(None, (27.5, 20)), unit(None, (32.5, 20)), sites=[site("centre", 30, 20)])
    battle.overrule("modifier", "a1", name="control", value=1, until=until)
    while battle.state.active == 0:
        battle.do("pass")
    assert battle.play.objective("centre").began == holder
