from random import Random

import msgspec
import pytest
from msgspec import structs

import wartable
from tests.games.wh40k.attacking import model
from tests.games.wh40k.battles import Battle, Placed, unit
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.games.wh40k.abilities.holding import all_have, move_of
from wartable.games.wh40k.armies.recruiting import army_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.own import words
from wartable.games.wh40k.own.compiling import compiled
from wartable.games.wh40k.own.reading import index_entry

OATH = {"name": "oath of moment", "effects": [{"rerolls": "hit", "when": ["marked target"]}]}
CONTEMPT = {
    "name": "Armour of Contempt",
    "timing": "targeted",
    "effects": [{"modifies": "ap against", "by": -1}],
}
STORM = {
    "name": "Storm of Fire",
    "timing": "selected to shoot",
    "target": "infantry",
    "effects": [{"modifies": "attacks", "by": 4, "when": ["ranged"]}],
}
ARMOUR = {"name": "Artificer Armour", "effects": [{"grants": "feel no pain 5+", "bearer": True}]}
ELIMINATION = {
    "name": "Target Elimination",
    "effects": [{"modifies": "attacks", "by": 2, "when": ["ranged"]}],
}
SWIFT = {"name": "Swift", "held_by": "captain", "effects": [{"modifies": "move"}, {"grants": "Stealth"}]}


def file(*rules):
    captain = {"profile": "Captain", "warlord": True, "enhancement": "Artificer Armour", "attached_to": "it"}
    return {
        "game": "wh40k",
        "faction": "Adeptus Astartes",
        "detachments": ["Gladius Task Force"],
        "rules": list(rules),
        "units": [{"profile": "Intercessor Squad", "id": "it"}, captain],
    }


def army(*rules):
    return army_of(Roster.read(Document(file(*rules), "army")))


def battle(stage, *rules, theirs=None, **more):
    ours = army(*rules)
    theirs = theirs or unit([model(w=3)] * 10, (22, 20))
    fought = Battle(Placed(ours.recruits, ((10, 20),), {}), theirs, stage, rules=(ours, ()), **more)
    play = fought.match.origin
    play.setup = fought.play.setup = structs.replace(
        play.setup, own_rules=tuple(map(index_entry, ours.all_declared))
    )
    return fought


def rules_on(play, attacker, target):
    shooter = play.model(attacker)
    weapons = enumerate(play.miniature(shooter).weapons)
    place, profile = next((n, p) for n, weapon in weapons for p in weapon.profiles if p.range)
    changes = Shot(shooter, place, profile, play.unit(target)).situation(play).changes
    return [(change.what, change.value or change.reroll) for change in changes]


def test_a_declared_rule_is_no_longer_manual():
    def manual(*rules):
        return set(GAME.check_army(Document(file(*rules), "army"), None).manual)

    assert manual() - manual(OATH, CONTEMPT, ARMOUR, ELIMINATION) == {
        "Oath of Moment",
        "Armour Of Contempt",
        "Captain: Artificer Armour",
        "Intercessor Squad: Target Elimination",
    }


def test_a_units_own_rules_hold_in_a_match_and_are_on_its_card():
    fought = battle("movement", ARMOUR, ELIMINATION, SWIFT)
    play = fought.play
    assert [defence(play, each).feel_no_pain for each in play.models(fought["a1"])] == [7] * 5 + [5]
    assert rules_on(play, "a1.1", "b1") == [("attacks", 2)]
    assert move_of(play, fought["a1.1"]) == 7
    assert all_have(play, fought["a1"], "stealth")
    assert "'Artificer Armour', rule='own-" in repr(GAME.scene(play, 0))


def test_a_mark_is_picked_in_the_command_phase():
    fought = battle("command", OATH, theirs=[unit(None, (22, 20)), unit(None, (22, 30))])
    assert fought.decision.prompt == "Mark a unit for Oath of Moment."
    fought.pick("b2")
    assert rules_on(fought.play, "a1.1", "b1") == []
    assert rules_on(fought.play, "a1.1", "b2") == [("hit", "failed")]


def test_a_declared_stratagem_costs_its_cp_and_the_bot_uses_it():
    fought = battle("shooting", STORM, cp=(1, 0))
    if "unit:a1" in fought.options:
        fought.pick("a1")
    use = fought.match.view().suggest(Random(0)).answer.option
    assert fought.options[use].label == "Storm Of Fire (1 CP)"
    assert rules_on(fought.play, "a1.1", "b1") == []
    fought.do(use)
    assert fought.state.sides[0].cp == 0
    assert rules_on(fought.play, "a1.1", "b1") == [("attacks", 4)]
    assert "text='Storm Of Fire'" in repr(GAME.scene(fought.play, 0))


@pytest.mark.parametrize("change", [{"target": "VEHICLE"}, {"cost": 2}, {"timing": "selected to fight"}])
def test_a_declared_stratagem_is_offered_only_as_declared(change):
    fought = battle("shooting", STORM | change, cp=(1, 0))
    if "unit:a1" in fought.options:
        fought.pick("a1")
    assert not [id for id in fought.options if id.startswith("use:own-")]


def test_a_record_needs_no_army_file():
    armies = [
        Document(file(OATH, CONTEMPT), "a"),
        Document(file(OATH | {"effects": [{"modifies": "hit"}]}), "b"),
    ]
    setup = GAME.set_up(GAME.scenarios[0], tuple(armies), None, 0)
    read = msgspec.json.decode(msgspec.json.encode(setup), type=GAME.setup_type)
    oaths = [rule for rule in read.own_rules if rule.name == "Oath of Moment"]
    assert [(rule.status, rule.summary[:16]) for rule in oaths] == [
        ("enforced", "Re-roll hit roll"),
        ("enforced", "Hit rolls of its"),
    ]
    assert {rule.id for rule in oaths} <= set(GAME.begin(read).book.alters["attacking"])


def test_every_word_can_be_declared():
    effects = [{"modifies": word} for word in words.VALUES] + [{"rerolls": word} for word in words.REROLLS]
    effects += [{"grants": word} for word in (*words.GRANTS, "Anti-vehicle 4+")]
    roles = {"attacking": "hit", "attacked": "hit against"}
    effects += [{"modifies": roles[each.roles[0]], "when": [word]} for word, each in words.CONDITIONS.items()]
    for effect in effects:
        assert compiled(army(OATH | {"effects": [effect]}).declared)
    for timing in words.TIMINGS:
        for duration in words.DURATIONS:
            assert len(compiled(army(CONTEMPT | {"timing": timing, "duration": duration}).declared)) > 1


def test_declared_rules_are_in_the_odds():
    marines = {
        "unit": "Intercessor Squad",
        "faction": "Adeptus Astartes",
        "detachments": ["Gladius Task Force"],
    }

    def ask(active=(), defending=()):
        attacker = marines | {"rules": [OATH], "active": active}
        target = marines | {"rules": [CONTEMPT], "active": defending}
        return wartable.odds({"game": "wh40k", "attacker": attacker, "target": target})

    plain, mark = ask(), "The target is marked for Oath of Moment"
    assert plain.toggles == {"attacker": [mark], "target": ["Armour Of Contempt"]}
    assert ask([mark]).stages["hits"] == pytest.approx(plain.stages["hits"] * 4 / 3)
    assert ask([mark]).applied == ["Oath of Moment"]
    assert ask(defending=["Armour of Contempt"]).mean_wounds_lost < plain.mean_wounds_lost


def doing(**effect):
    return OATH | {"effects": [effect]}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (OATH | {"name": "Oath of Momant"}, 'Did you mean "Oath of Moment"'),
        (OATH | {"held_by": "army"}, 'takes no "held_by"'),
        (SWIFT | {"held_by": "Captian"}, "Captain"),
        (OATH | {"effects": []}, "needs an effect"),
        (OATH | {"timing": "targeted"}, "Only a stratagem has a timing"),
        (CONTEMPT | {"timing": ""}, "needs a timing"),
        (CONTEMPT | {"timing": "targetted"}, 'Did you mean "targeted"'),
        (CONTEMPT | {"duration": "week"}, 'no duration "week"'),
        (CONTEMPT | {"cost": 9}, "from 0 to 5 CP"),
        (CONTEMPT | {"target": "INFANTREE"}, 'No unit has the keywords "INFANTREE"'),
        (doing(modifies="hit", rerolls="hit"), "does one thing"),
        (doing(modifies="strenght"), 'Did you mean "strength"'),
        (doing(modifies="hit", by=0), "not 0"),
        (doing(rerolls="hit", by=2), "Only a modifier"),
        (doing(grants="SUSTAINED HITS"), "needs a number"),
        (doing(grants="Steath"), 'Did you mean "Stealth"'),
        (doing(grants="ONE SHOT"), "cannot be granted"),
        (doing(grants="Stealth", when=["melee"]), "does not go with"),
        (doing(rerolls="hit", when=["melee", "ranged"]), "both ranged and melee"),
        (doing(rerolls="hit", when=["against VEHICEL"]), "No unit has"),
        (doing(modifies="hit against", bearer=True), "whole unit"),
    ],
)
def test_a_bad_declaration_is_an_error_that_names_its_rule_and_cause(rule, message):
    with pytest.raises(InputError, match=f'The rule ".*{message}'):
        GAME.set_up(GAME.scenarios[0], (Document(file(rule), "army"),) * 2, None, 0)
    assert any(message in problem for problem in GAME.check_army(Document(file(rule), "army"), None).problems)
    form = GAME.form("army", file(rule))
    assert any(message in problem.text for problem in form.problems)
    assert not form.lenient


def test_a_rule_cannot_be_declared_twice_or_over_an_enforced_one():
    def problems(army):
        return " ".join(GAME.check_army(Document(army, "army"), None).problems)

    assert "declared twice" in problems(file(OATH, OATH))
    assert "already applies" in problems(
        {"faction": "Death Guard", "rules": [OATH | {"name": "Eater Plague"}]}
    )


def test_the_builder_declares_a_rule_a_step_at_a_time():
    draft = GAME.form("army", file()).draft

    def edit(changes, row=None):
        nonlocal draft
        (draft if row is None else draft["units"][row]).update(changes)
        form = GAME.form("army", draft)
        draft = form.draft
        return form

    assert "needs an effect" in edit({"edit-declare-Target Elimination": True}, 0).problems[-1].text
    edit({"edit-rule-0": {"does-0": "modifies:attacks"}}, 0)
    form = edit({"edit-rule-0": {"by-0": 2, "when-0": ["ranged"]}}, 0)
    assert draft["rules"] == [ELIMINATION]
    cited = next(
        each.rule for each in form.fields[-1].rows[0].card.rules if each.text == "Target Elimination"
    )
    assert next(rule for rule in form.own_rules if rule.id == cited).status == "enforced"
    edit({"edit-new-rule": True})
    edit({"edit-rule-1": {"name": "Swift", "held_by": "Captain", "does-0": "grants:Stealth"}})
    edit({"edit-declare-Target Elimination": False}, 0)
    assert draft["rules"] == [{"name": "Swift", "held_by": "Captain", "effects": [{"grants": "Stealth"}]}]
    edit({"edit-rule-0": {"keep": False}})
    assert "rules" not in draft
