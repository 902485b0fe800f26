"""The core rules that only declared rules and table rulings call on."""

from random import Random

import pytest

from tests.games.wh40k.attacking import gun, hero, model
from tests.games.wh40k.battles import Battle, real, unit
from tests.games.wh40k.moving import IDLE
from tests.games.wh40k.plagued import attack, roll_out
from tests.games.wh40k.skirmishing import declare, gap, offered
from wartable.dice import Dice, DiceStream
from wartable.engine.match import Match
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import attacking, having, may, moves_by, needs, plus
from wartable.games.wh40k.abilities.facts import is_a
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import SELECTED_TO_MOVE
from wartable.games.wh40k.actions import can_act
from wartable.games.wh40k.attacks.volleys import harm_of
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.morale import shock

SQUAD = [model(name="Sergeant"), *[model(gun())] * 7, *[model(gun(name="Big gun"), name="Gunner")] * 2]


def mustering(squad=SQUAD, stage="splitting", **more):
    ours = unit(squad, place="waiting", **more)
    return Battle(ours, unit(None, place="waiting"), stage, round=0)


def names(battle, id):
    return sorted(battle.play.miniature(each).name for each in battle.play.models(battle[id]))


@pytest.mark.proves("splitting")
def test_a_squad_splits_once_into_even_parts_with_strengths_and_costs_of_their_own(monkeypatch):
    declare(monkeypatch, having("squads", may(permits.SPLIT)))
    battle = mustering(rules=("squads",), leaders=[hero()]).pick("a1").do("split")
    assert names(battle, "a1") == ["Gunner", "Hero", "Sergeant", "Trooper", "Trooper", "Trooper"]
    assert names(battle, "a3") == ["Gunner", *["Trooper"] * 4]
    play = battle.play
    assert [(play.strength(u), play.points(u)) for u in play.units(0)] == [((6, 6), 100), ((5, 5), 50)]
    assert battle.state.stage == "formations"


def test_a_player_picks_who_leaves_but_not_how_many(monkeypatch):
    declare(monkeypatch, having("squads", may(permits.SPLIT)))
    battle = mustering(rules=("squads",)).pick("a1")
    assert battle.refusal("split", shares=(("a1.2", 4),)) == "splitting"
    battle.do("split", shares=(("a1.2", 3), ("a1.9", 2)))
    assert names(battle, "a2") == ["Gunner", "Gunner", "Trooper", "Trooper", "Trooper"]


def test_a_squad_may_stay_whole(monkeypatch):
    declare(monkeypatch, having("squads", may(permits.SPLIT)))
    battle = mustering(rules=("squads",)).do("pass")
    assert (battle.state.stage, len(battle.play.units(0))) == ("formations", 1)


def test_a_ruling_splits_a_unit_that_has_not_deployed_and_bots_play_on_with_both_parts():
    battle = mustering([model(gun())] * 7, "deployment").overrule("split", "a1")
    while len(battle.play.units(0)) == 1:
        battle.match.apply(battle.match.view().suggest(Random(0)).answer)
    assert [len(each.models) for each in battle.play.units(0)] == [4, 3]
    assert not GAME.rulings["split"].targets(battle.play)
    match = Match(GAME, battle.play.at(battle.match.run.start.copy()), DiceStream.seeded(1))
    while match.run.start.round < 2:
        match.apply(match.view().suggest(Random(0)).answer)
    assert GAME.faults(match.run.play) == []


@pytest.mark.proves("redeploying")
def test_sides_take_turns_to_redeploy_from_the_attacker(monkeypatch):
    declare(monkeypatch, having("feint", may(permits.REDEPLOY, 2)))
    ours = [unit(None, (2, y), rules=("feint",) * (y == 2)) for y in (2, 10, 20)]
    battle = Battle(ours, unit(None, (58, 2), rules=("feint",)), "redeployment", round=0)
    assert battle.asking == (1, "redeploying")
    battle.do("pass").pick("a2").do("deploy").put("deploy", 6, 40)
    assert offered(battle, "unit:") == {"a1", "a3"}
    battle.pick("a3").do("reserves")
    assert battle["a2.1"].body.at == (6, 40)
    assert (battle["a3"].place, battle["a3"].arrived, battle.state.stage) == ("reserves", False, "first-turn")


def test_an_armys_leave_to_redeploy_is_used_once_and_only_for_the_units_that_it_reaches(monkeypatch):
    declare(monkeypatch, having("feint", may(permits.REDEPLOY, 1), when=is_a("INFANTRY")))
    ours = [unit(None, (2, 2)), unit(None, (2, 10)), unit(model(has="VEHICLE"), (2, 20))]
    battle = Battle(ours, None, "redeployment", round=0, rules=(("feint",), ()))
    assert offered(battle, "unit:") == {"a1", "a2"}
    assert battle.pick("a1").do("reserves").state.stage == "first-turn"


@pytest.mark.proves("replacement-models")
def test_a_replacement_takes_the_centre_of_a_model_that_is_not_destroyed():
    battle = Battle([unit(None, (20, 20)), unit(model(name="Beast", base=3)), IDLE])
    battle.overrule("replace", "a1")
    assert (battle["a2"].place, battle["a2.1"].body.at) == ("table", (20, 20))
    assert (battle["a1"].place, battle.state.losses) == ("gone", ())


def test_a_replacement_that_does_not_fit_takes_the_nearest_place_and_may_stay_engaged():
    battle = Battle([unit(None, (20, 20)), unit(model(base=3)), IDLE], unit(None, (21.2, 20)))
    battle.overrule("replace", "a1")
    assert 0 <= gap(battle, "a2", "b1") < 0.5
    assert abs(battle["a2.1"].body.x - 20) < 1.5


def test_a_units_dead_model_replaces_a_living_one():
    ours = unit([model(name="Big"), model(name="Big"), model(name="Small", w=2)], (20, 20), wounds=[1, 1, 0])
    battle = Battle([ours, IDLE])
    place = battle["a1.2"].body.at
    battle.overrule("replace", "a1").do("a1.2")
    assert (battle.wounds("a1"), battle["a1.3"].body.at) == ([1, 0, 2], place)


@pytest.mark.proves("random-move")
@pytest.mark.parametrize(("dice", "inches"), [(12, 4), (66, 13)])
def test_a_random_move_is_rolled_once_for_the_unit_and_then_modified(monkeypatch, dice, inches):
    declare(monkeypatch, having("lurching", moves_by(Dice.parse("2D6")), plus("move", 1)))
    battle = Battle(unit([model()] * 3, (10, 20), rules=("lurching",))).pick("a1").roll(dice)
    assert battle.options["normal"].label == f"Move up to {inches}″"
    assert battle.do("advance").roll(4).options["advance"].label == f"Advance up to {inches + 4}″"


def test_a_random_move_that_a_stratagem_gives_is_rolled_and_shows_on_the_card(monkeypatch):
    surge = stratagem("surge-on", 1, SELECTED_TO_MOVE)
    declare(monkeypatch, *surge, having("surge-on", moves_by(Dice.parse("3D6"))))
    battle = (
        Battle(unit(None, (10, 20)), rules=(("surge-on",), ()), cp=(1, 0)).pick("a1").do("use:surge-on:a1")
    )
    assert "label='M', value='3D6″'" in repr(battle.match.scene())
    assert battle.roll(112).options["normal"].label == "Move up to 4″"


@pytest.mark.proves("set-dice")
def test_a_die_that_is_treated_as_a_six_is_critical_and_is_used_once():
    ours = unit(model(gun("SUSTAINED HITS 1", a=2)), (10, 20))
    battle = Battle(ours, unit(model(w=9), (20, 20)), "shooting")
    battle.overrule("die", "a1", name="set:hit-rolls", value=6, until="battle").pick("a1")
    assert "A 6 in its next hit roll" in repr(battle.match.scene())
    assert battle.do("shoot:b1").roll(31).dice == 3
    assert battle.state.effects == ()


@pytest.mark.parametrize("rules", [("grim",), ()])
def test_a_rule_may_let_a_battle_shocked_unit_act(monkeypatch, rules):
    declare(monkeypatch, having("grim", may(permits.ACT_WHILE_SHOCKED)))
    battle = Battle(unit(None, (10, 20), rules=rules, action=("cleanse", "here")))
    play = battle.play.at(battle.state.copy())
    shock(play, play.unit("a1"))
    assert bool(play.unit("a1").action) == can_act(play, play.unit("a1")) == bool(rules)


ON_WOUND = (plus("critical-ap", 3), plus("critical-damage", 1))
ON_HIT = (plus("critical-hit-ap", 2), plus("critical-hit-damage", 2))


def rending(monkeypatch, *abilities, target=None, changes=ON_WOUND, **more):
    declare(monkeypatch, attacking("rending", *changes))
    ours = unit(model(gun(*abilities, a=3)), (10, 20), rules=("rending",))
    return Battle(ours, unit(target or model(w=9), (20, 20)), "shooting", **more).pick("a1")


@pytest.mark.proves("changed-attacks")
@pytest.mark.parametrize(
    ("answer", "saves", "needed"), [("pass", (22, 5), ["3+", "6+"]), ("critical", (5, 22), ["6+", "3+"])]
)
def test_critical_wounds_that_differ_are_a_pool_of_their_own_in_the_attackers_order(
    monkeypatch, answer, saves, needed
):
    battle = rending(monkeypatch, asks=["pool-order"]).do("shoot:b1").roll(333, 456).do(answer).roll(*saves)
    assert [event.working.needs for event in battle.events("save-rolls")] == needed
    assert battle.wounds("b1") == [9 - 1 - 1 - 2]


def test_critical_hits_that_differ_are_a_pool_of_their_own_and_extra_hits_are_plain(monkeypatch):
    battle = rending(monkeypatch, "SUSTAINED HITS 1", changes=ON_HIT).do("shoot:b1").roll(136, 44, 26, 4, 4)
    assert [event.working.needs for event in battle.events("save-rolls")] == ["3+", "5+"]
    assert battle.wounds("b1") == [9 - 1 - 3]


@pytest.mark.parametrize(
    ("abilities", "changes"),
    [
        (("DEVASTATING WOUNDS",), ON_WOUND),
        (("LETHAL HITS", "SUSTAINED HITS 1"), ON_HIT),
        (("SUSTAINED HITS 1",), (*ON_HIT, *ON_WOUND)),
    ],
)
def test_the_odds_of_changed_attacks_are_those_of_play(monkeypatch, abilities, changes):
    battle = rending(monkeypatch, *abilities, target=[model(w=2)] * 3, changes=changes)
    found, _ = battle.match.run.question.offers["shoot:b1"].odds
    lost, trials = [0] * 7, 800
    for seed in range(trials):
        match = Match(GAME, battle.match.origin, DiceStream.seeded(seed))
        while match.run.start.turn == battle.state.turn and not match.run.start.units[0].has("shot"):
            match.apply(match.view().suggest(Random(0)).answer)
        lost[6 - sum(each.wounds for each in match.run.start.models[1:])] += 1 / trials
    assert found.wounds_lost.sum() == pytest.approx(1)
    assert list(found.wounds_lost) == pytest.approx(lost, abs=0.04)


def test_the_odds_of_one_changed_attack_are_exact(monkeypatch):
    found, _ = rending(monkeypatch).match.run.question.offers["shoot:b1"].odds
    assert found.mean_wounds_lost == pytest.approx(3 * 2 / 3 * (2 / 6 * 2 / 6 + 1 / 6 * 5 / 6 * 2))


@pytest.mark.parametrize("lethal", [(), ("LETHAL HITS",)])
def test_the_odds_and_the_estimate_of_changed_hits_are_exact(monkeypatch, lethal):
    battle = rending(monkeypatch, *lethal, changes=ON_HIT)
    volley = battle.match.run.question.offers["shoot:b1"]
    mean = 3 * (3 / 6 / 2 * 2 / 6 + 1 / 6 * (1 if lethal else 1 / 2) * 4 / 6 * 3)
    assert volley.odds[0].mean_wounds_lost == pytest.approx(mean)
    assert volley.odds[0].stages[0].damage == pytest.approx(mean)
    assert harm_of(battle.play, volley.shots[0]) == pytest.approx(mean)


def warded(monkeypatch, place):
    declare(monkeypatch, having("null", needs("psychic-feel-no-pain", 2)))
    return unit(model(w=9, sv=7), place, rules=("null",))


@pytest.mark.proves("psychic-abilities")
def test_the_wounds_of_a_psychic_ability_count_as_a_psychic_attacks(monkeypatch):
    battle = Battle(real("Typhus", (10, 20)), warded(monkeypatch, (20, 20)), "shooting-end")
    assert "feel-no-pain" in roll_out(battle.do("use:eater-plague:a1"))
    assert battle.wounds("b1") == [9]


@pytest.mark.parametrize(("kind", "left"), [("psychic-wounds", 9), ("mortal-wounds", 7)])
def test_a_ruling_says_whether_its_wounds_are_psychic(monkeypatch, kind, left):
    battle = Battle(None, warded(monkeypatch, (20, 20))).overrule(kind, "b1", value=2)
    roll_out(battle)
    assert battle.wounds("b1") == [left]


@pytest.mark.parametrize(("abilities", "felt"), [(("PSYCHIC",), 1 / 6), ((), 1)])
def test_only_a_psychic_weapon_meets_a_ward_against_psychic_attacks(monkeypatch, abilities, felt):
    battle = Battle(unit(model(gun(*abilities)), (10, 20)), warded(monkeypatch, (20, 20)), "shooting")
    found, _ = battle.pick("a1").match.run.question.offers["shoot:b1"].odds
    assert found.mean_wounds_lost == pytest.approx(2 / 3 / 2 * felt)
    assert ("feel-no-pain" in attack(battle)) == bool(abilities)


@pytest.mark.parametrize(("value", "left"), [(1, 8), (2, 7), (3, 6), (6, 6)])
def test_a_d3_is_set_to_its_own_number(value, left):
    ours = unit(model(gun("TORRENT", d="D3", ap=-5)), (10, 20))
    battle = Battle(ours, unit(model(w=9), (20, 20)), "shooting")
    battle.overrule("die", "a1", name="set:inflict-damage", value=value, until="phase")
    assert battle.pick("a1").do("shoot:b1").roll(6, 1, 3).wounds("b1") == [left]


def test_a_set_die_is_kept_when_the_charge_is_rolled_again():
    battle = Battle(unit(None, (10, 20)), unit(None, (21, 20)), "charge")
    battle.overrule("reroll", "a1", name="charge", until="phase")
    battle.overrule("die", "a1", name="set:charge", value=6, until="phase").pick("a1").roll(11, 5)
    assert [die.face for die in battle.events("charge")[0].dice] == [6, 5]
