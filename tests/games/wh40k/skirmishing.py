"""Made-up rules, and short ways to read a battle, for the tests of the core's combat rules."""

from msgspec.structs import replace

from tests.games.wh40k.attacking import blade, model
from tests.games.wh40k.battles import unit
from wartable.games.wh40k import battle as table
from wartable.games.wh40k.content import RULES


def declare(monkeypatch, *declarations):
    """Battles begun after this know these rules, which work for the units and armies that list their ids."""
    monkeypatch.setattr(table, "LASTING", (*table.LASTING, *declarations))
    for rule in {each.rule for each in declarations if each.rule not in RULES}:
        monkeypatch.setitem(RULES._by_id, rule, replace(RULES["table-ruling"], id=rule, name=rule))


def fighter(*places, name="Fighter", marks=(), rules=(), shocked=False, **numbers):
    """One model with one attack."""
    return unit(model(blade(), name=name, **numbers), *places, marks=marks, rules=rules, shocked=shocked)


def offered(battle, prefix):
    """The rest of the id of each pending option that starts so."""
    return {id.removeprefix(prefix) for id in battle.options if id.startswith(prefix)}


def pickable(battle, rule):
    """The units on offer, if the battle is waiting on that rule."""
    return offered(battle, "unit:") if battle.decision.rule == rule else set()


def to_hit(battle):
    """What the pending hit roll needs. All its dice miss."""
    assert battle.decision.rule == "hit-rolls"
    return int(battle.roll_all(1).events("hit-rolls")[-1].working.needs[0])


def gap(battle, one, other):
    return round(battle.play.survey.gap(battle[one], battle[other]), 2)


def foes(battle, id):
    return {foe.id for foe in battle.play.survey.foes(battle[id])}
