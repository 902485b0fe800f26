"""Players choose the order of their rules and moves, and any set of targets."""

import pytest
from msgspec.structs import replace

from tests.games.wh40k.attacking import hero, model
from tests.games.wh40k.battles import Battle, real, unit
from tests.games.wh40k.plagued import attack
from tests.games.wh40k.skirmishing import declare, fighter, foes, offered
from wartable.engine.flow import roll
from wartable.games.wh40k.abilities.declaring import Triggers, having, plus, triggered
from wartable.games.wh40k.abilities.effects import shake
from wartable.games.wh40k.abilities.moments import PhaseBegins
from wartable.games.wh40k.abilities.moments import Tested as HasTested


def rolling(rule, moment=PhaseBegins, on="each"):
    return triggered(rule, moment, lambda play, unit, _: roll(unit.seat, rule, rule), on=on)


def rolls_asked(battle):
    asked = []
    while "dice" in battle.options:
        asked.append(battle.asking[1])
        battle.roll_all(6)
    return asked


@pytest.mark.proves("simultaneous-rules")
@pytest.mark.parametrize(("answer", "order"), [("pass", ["one", "two"]), ("next:1", ["two", "one"])])
def test_a_player_orders_their_compulsory_rules(monkeypatch, answer, order):
    declare(monkeypatch, rolling("one"), rolling("two"))
    battle = Battle(fighter((10, 20), rules=("one", "two")), None, "movement-start", asks=["order"])
    assert battle.asking == (0, "simultaneous-rules")
    assert rolls_asked(battle.do(answer)) == order


def test_a_rule_that_another_sets_off_waits_for_both_players_rules(monkeypatch):
    dread = triggered("dread", PhaseBegins, lambda play, unit, _: shake(play, unit, "dread"), on="each")
    declare(monkeypatch, dread, rolling("later", HasTested, "self"), rolling("theirs"))
    ours, theirs = fighter((10, 20), rules=("dread", "later")), fighter((50, 20), rules=("theirs",))
    assert rolls_asked(Battle(ours, theirs, "movement-start")) == ["battle-shock", "theirs", "later"]


def test_a_player_orders_their_battle_shock_rolls():
    ours = [fighter((10, y), shocked=True) for y in (10, 20)]
    battle = Battle(ours, None, "command", asks=["order"]).do("next:1").roll(66, 11)
    assert [battle[id].shocked for id in ("a1", "a2")] == [True, False]


@pytest.mark.proves("pile-in", "consolidation")
@pytest.mark.parametrize(("stage", "marks"), [("pile_in", ()), ("consolidation", ("may-consolidate",))])
@pytest.mark.parametrize(("answer", "first"), [("pass", "a1"), ("next:1", "a2")])
def test_a_player_orders_their_pile_ins_and_consolidations(stage, marks, answer, first):
    ours = [fighter((10, y), marks=marks) for y in (10, 30)]
    battle = Battle(ours, [fighter((12.5, y)) for y in (10, 30)], stage, asks=["order"])
    assert battle.do(answer).decision.piece == first


def test_the_usual_order_of_pile_ins_is_asked_for_once():
    ours = [fighter((10, y)) for y in (10, 20, 30)]
    battle = Battle(ours, [fighter((12.5, y)) for y in (10, 20, 30)], "pile_in", asks=["order"])
    assert [battle.do("pass").decision.piece for _ in range(3)] == ["a1", "a2", "a3"]


def test_nobody_is_asked_to_order_a_rule_that_has_nothing_to_do():
    ours = [real("Poxwalkers", (10, 20), marks=("was-engaged",)), real("Chaos Spawn", (2, 40))]
    battle = Battle(ours, fighter((8, 20), w=50), "fight", asks=["order"])
    attack(battle, face=1)
    assert battle.decision.rule != "simultaneous-rules"


def test_what_a_mission_does_by_itself_comes_before_the_active_players_rules(monkeypatch):
    order = []
    declare(
        monkeypatch,
        triggered("ours", PhaseBegins, lambda *_: order.append("ours"), on="each", phases=("movement",)),
        Triggers("punishment", PhaseBegins, lambda *_: order.append("mission"), "mission", ("movement",)),
    )
    Battle(fighter((10, 20), rules=("ours",)), None, "movement-start", sides=({}, {"primary": "punishment"}))
    assert order == ["mission", "ours"]


def line_of(count, x):
    return [fighter((x, 16 + 2 * n)) for n in range(count)]


@pytest.mark.proves("charge-move")
def test_a_charge_takes_any_number_of_targets():
    battle = Battle(unit([model()] * 5, *((10, 16 + 2 * n) for n in range(5))), line_of(5, 16), "charge")
    battle.pick("a1").roll(66).do("several")
    for id in ("b1", "b2", "b3", "b4", "b5"):
        battle.pick(id)
    assert foes(battle.do("done").do("charge:b1+b2+b3+b4+b5"), "a1") == {"b1", "b2", "b3", "b4", "b5"}


def test_targets_that_cannot_be_charged_together_are_refused_with_the_reason():
    theirs = [fighter(place) for place in ((20, 14), (20, 26), (14, 20), (26, 20))]
    battle = Battle(fighter((20, 20)), theirs, "charge").pick("a1").roll(66).do("several")
    assert "done" in battle.pick("b1").options
    assert "done" not in battle.pick("b2").options
    assert "has no legal move to just these" in battle.decision.prompt
    assert offered(battle.do("pass"), "charge:") == {"b1", "b2", "b3", "b4"}


def test_a_unit_consolidates_into_some_of_the_enemies_in_reach():
    ours = unit([model()] * 2, (20, 19), (20, 21), marks=("may-consolidate",))
    theirs = [fighter((23.8, 18)), fighter((23.8, 22)), fighter((16.2, 20))]
    battle = Battle(ours, theirs, "consolidation").do("several").pick("b1").pick("b2").do("done")
    assert foes(battle.do("consolidate:picked"), "a1") == {"b1", "b2"}


@pytest.mark.proves("stratagems")
@pytest.mark.parametrize(
    ("changes", "cp", "left"),
    [((-1,), 2, 0), ((-1, -2), 3, 1), ((-1,), 1, None), ((-1, 1), 1, 0), ((2,), 1, 1)],
)
def test_a_stratagem_costs_from_nothing_to_one_more_than_is_printed(monkeypatch, changes, cp, left):
    declare(monkeypatch, having("toll", *(plus("discount", by) for by in changes)))
    battle = Battle(fighter((10, 20), rules=("toll",)), cp=(cp, 0)).pick("a1").do("advance").roll(1)
    use = "use:command-re-roll:a1"
    assert (battle.do(use).state.sides[0].cp if use in battle.options else None) == left


def test_a_leaders_own_discount_counts_for_its_unit(monkeypatch):
    declare(monkeypatch, having("thrift", plus("discount", 1), bearer=True))
    ours = unit(None, (10, 20), leaders=[replace(hero(), rules=("thrift",))])
    assert "use:command-re-roll:a1" in Battle(ours).pick("a1").do("advance").roll(1).options
