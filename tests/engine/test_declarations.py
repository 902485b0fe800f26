"""Special rules that players declare, in a vocabulary that belongs to no game."""

import pytest
from msgspec import structs

from wartable.engine.abilities import Query
from wartable.engine.declarations import Declared, Term, Vocabulary, checked, compiled, in_use, index_entry
from wartable.engine.declaring import MOST_RULES, Declarations, Wording, settled
from wartable.engine.errors import InputError
from wartable.engine.forms import Group


class Aim(Query, frozen=True):
    pass


class Again(Query, frozen=True):
    pass


WORDS = Vocabulary(
    values={"aim": Term("Its aim", Aim)},
    rerolls={"misses": Term("Re-rolls misses", Again)},
    conditions={"night": "at night", "up-high": "from a height"},
    durations={"always": "always", "turn": "for a turn"},
    targets={"self": "on itself", "friend": "on a friend within {within}″"},
)
PRINTED = {
    "owl": Declared("Owl Eyes", modifies="aim", by=2, when=("night",), id="owl"),
    "focus": Declared("Focus", rerolls="misses", duration="turn", id="focus"),
}


def own(name="Mine", **keys):
    return checked(Declared(name, **keys), WORDS, PRINTED)


def total(rule, query, *facts, x=1):
    return compiled(PRINTED | {rule.id: rule}, WORDS).value(0, query({rule.id: x}, {}, frozenset(facts)))


def fields(*wordings):
    """The last rule's fields, by label."""
    row = Declarations(wordings, WORDS, PRINTED).field("rules", "Rules").rows[-1]
    flat = [
        inner for field in row.fields for inner in (field.fields if isinstance(field, Group) else [field])
    ]
    return {field.label: field for field in flat}


def test_a_declaration_gets_an_id_and_the_games_spelling():
    rule = own("Hawk's Eye", modifies="AIM", when=("Up High",), duration="Turn")
    assert (rule.id, rule.modifies, rule.when, rule.duration) == ("own:hawkseye", "aim", ("up-high",), "turn")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"modifies": "aim", "rerolls": "misses"}, "does one thing"),
        ({"name": "!!"}, "needs a letter or a digit"),
        ({"when": ("nigt",)}, 'Did you mean "night"'),
        ({"duration": "week"}, "Choose from: always, turn"),
        ({"grants": "Focus"}, "no rule to grant"),
    ],
)
def test_a_wrong_declaration_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        own(**keys)


def test_a_modifier_needs_all_of_its_conditions_and_grows_with_x():
    rule = own(modifies="aim", by=-2, when=("night", "up-high"))
    assert (total(rule, Aim, "night"), total(rule, Aim, "night", "up-high", x=3)) == (0, -6)


def test_a_skill_works_only_while_it_is_in_use():
    rule = own(rerolls="misses", duration="turn")
    assert (total(rule, Again), total(rule, Again, in_use(rule.id))) == (0, 1)


def test_a_granted_rule_needs_its_own_conditions_and_the_granters():
    rule = own(grants="owl eyes", when=("up-high",))
    assert [total(rule, Aim, *facts) for facts in (["night"], ["up-high"], ["night", "up-high"])] == [0, 0, 2]


def test_plain_text_changes_nothing_and_is_indexed_as_manual():
    rule = own(text="<b>Ask the umpire.</b>")
    entry = index_entry(rule, WORDS, PRINTED)
    assert (total(rule, Aim), entry.status, entry.summary) == (0, "manual", "<b>Ask the umpire.</b>")


def test_the_index_says_what_the_referee_does():
    rule = own(grants="Owl Eyes", when=("up-high",), duration="turn", uses=2, skill_roll=4)
    summary = index_entry(rule, WORDS, PRINTED).summary
    for part in ("Grants Owl Eyes", "from a height", "for a turn", "skill roll of 4+", "2 a battle"):
        assert part in summary


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        ({"name": ""}, "Name"),
        ({"name": "x" * 41}, "Name"),
        ({"name": "first"}, "Name"),
        ({"modifies": "luck"}, "Effect"),
        ({"modifies": "aim", "grants": "Owl Eyes"}, "Effect"),
        ({"modifies": "aim", "by": 21}, "By"),
        ({"when": ("rain",)}, "Conditions"),
        ({"duration": "week"}, "Lasts"),
        ({"uses": 1}, "Uses in a battle"),
        ({"target": "friend"}, "Used"),
    ],
)
def test_each_problem_is_shown_on_its_own_field(keys, label):
    shown = fields(Wording("First"), structs.replace(Wording("Second"), **keys))
    assert [name for name, field in shown.items() if field.problems] == [label]


def test_the_form_offers_the_vocabulary_and_only_the_fields_that_matter():
    plain = fields(Wording("Plain"))
    assert list(plain) == ["Name", "Effect", "Conditions", "Lasts", "Text"]
    assert [pick.label for pick in plain["Effect"].picks[1:]] == ["Its aim", "Re-rolls misses", "Owl Eyes"]
    skill = fields(Wording("Skill", modifies="Aim", duration="turn", target="friend", within=6))
    assert set(skill) - set(plain) == {"By", "Uses in a battle", "Skill roll", "Used", "Within"}
    assert (skill["Effect"].value, skill["Used"].picks[1].label) == ("modifies:aim", "On a friend within 6″")


def test_a_mistaken_word_stays_on_offer_so_that_it_can_be_taken_back():
    only = fields(Wording("Mine", when=("NIGHT", "rain")))["Conditions"]
    assert [pick.value for pick in only.picks] == ["NIGHT", "up-high", "rain"]


def test_choosing_an_effect_replaces_the_last_and_keeps_the_rest():
    shown, draft = fields(Wording("Mine")), {"name": "Mine", "modifies": "aim", "text": "Kept"}
    by_hand, *_, grant = (pick.value for pick in shown["Effect"].picks)
    key = shown["Effect"].key
    assert settled(draft | {key: grant}) == {"name": "Mine", "grants": "Owl Eyes", "text": "Kept"}
    assert settled(draft | {key: by_hand, shown["Name"].key: "Ours"}) == {"name": "Ours", "text": "Kept"}


def test_a_rule_may_grant_a_later_one_but_not_one_that_grants():
    wordings = (Wording("A", grants="B"), Wording("B", modifies="aim"), Wording("C", grants="A"))
    first, _, third = Declarations(wordings, WORDS, PRINTED).readings
    assert (first.rule.grants, first.problems, list(third.problems)) == ("own:b", {}, ["grants"])


def test_a_rule_gets_another_id_only_if_the_opponents_differs():
    theirs = Declarations([Wording("Zeal", modifies="aim")], WORDS, PRINTED).own
    same, other = (
        Declarations([Wording("Zeal", modifies="aim", by=by)], WORDS, PRINTED, theirs) for by in (1, 2)
    )
    assert same.own == theirs
    assert set(other.own).isdisjoint(theirs)


def test_a_new_rule_has_a_name_of_its_own_until_the_list_is_full():
    wordings = []
    while additions := Declarations(wordings, WORDS, PRINTED).field("rules", "Rules").additions:
        wordings.append(Wording(**additions[0].draft))
    assert len({wording.name for wording in wordings}) == MOST_RULES
