"""Warbands and players' own skills, in army files and in the builder."""

import tomllib
from itertools import combinations_with_replacement

import pytest

import wartable
from tests.games.damocles.test_armies import HOUSE, PROFILES, army, broken, force, hero, profile, unit
from tests.games.damocles.test_armies_builder import Builder
from wartable import Answer
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.games.damocles.armies import BUILT_IN, check, muster
from wartable.games.damocles.armies.factions import SAMPLES
from wartable.games.damocles.game import battlefield_size


def band(number, models, chief="Chief"):
    """Every model has 3 W."""
    return unit(chief, warband=number), unit("Troop", count=models - 1, warband=number)


@pytest.mark.proves("warband")
def test_soldiers_are_recruited_as_individual_models():
    _, *troops = force("Chief", unit("Troop", "Axes", count=2), mode="skirmish").recruits
    # A fifth of a group's 100 points, and of the option's 10.
    assert [(r.profile.models, r.points, r.base_points, r.warband) for r in troops] == [(1, 22, 20, 1)] * 2


@pytest.mark.proves("warband")
@pytest.mark.parametrize(
    ("sizes", "legal"), [((20,), True), ((21,), False), ((2,), True), ((10, 2), True), ((9, 9), False)]
)
def test_a_warband_has_sixty_wounds_at_most_and_thirty_before_another_is_begun(sizes, legal):
    units = (row for number, size in enumerate(sizes, 1) for row in band(number, size))
    assert broken(*units, mode="skirmish") == ["warband"] * (not legal)


@pytest.mark.proves("warlord", "rookie")
@pytest.mark.parametrize(("chief", "legal"), [("Chief", True), ("Champion", False), ("Cadet", False)])
def test_each_warband_needs_a_leader_character_as_its_warlord(chief, legal):
    assert broken(*band(1, 10), *band(2, 2, chief), mode="skirmish") == ["warlord"] * (not legal)


@pytest.mark.proves("warlord")
def test_the_warlord_is_the_one_designated_or_else_the_dearest_leader():
    def warlords(*units):
        return [r.profile.name for r in force(*units, mode="skirmish").recruits if r.warlord]

    assert warlords("Chief", "Lord", "Champion") == ["Lord"]
    assert warlords(unit("Chief", warlord=True), "Lord") == ["Chief"]
    assert broken(unit("Chief", warlord=True), unit("Lord", warlord=True), mode="skirmish") == ["warlord"]


@pytest.mark.proves("sergeant")
def test_a_sergeant_is_a_leader_character_promoted_from_a_group():
    (sergeant,) = force(unit("Troop", "Axes", sergeant=True), mode="skirmish").recruits
    assert (sergeant.profile.keywords, sergeant.points, sergeant.sergeant_of) == (
        ("character", "leader"),
        27,
        20,
    )


@pytest.mark.parametrize(
    ("row", "mode", "message"),
    [
        (unit("Troop", groups=2), "skirmish", "Skirmish Mode has no groups"),
        (unit("Chief", sergeant=True), "skirmish", "A Sergeant comes from a group"),
        (unit("Troop", warband=0), "skirmish", "must be from 1 to"),
        (unit("Troop", warband=2), "battle", 'Only an army with mode = "skirmish" has warbands'),
        (unit("Troop"), "skirmsh", 'Did you mean "skirmish"'),
    ],
)
def test_a_mistake_in_a_warband_is_refused_with_its_cause(row, mode, message):
    with pytest.raises(InputError, match=message):
        check(army(row, mode=mode), HOUSE)


@pytest.mark.parametrize(("suffix", "size"), [("", 1), ("-medium", 2), ("-large", 3)])
def test_each_faction_has_ready_warbands_that_are_legal_and_even_for_each_battlefield(suffix, size):
    armies = [BUILT_IN[f"{faction}-warband{suffix}"] for faction in SAMPLES]
    checks = [check(document, HOUSE) for document in armies]
    assert [(c.problems, c.mode) for c in checks] == [((), "Skirmish Mode")] * 4
    assert max(c.points for c in checks) <= 1.05 * min(c.points for c in checks)
    for pair in combinations_with_replacement(armies, 2):
        assert battlefield_size(muster(pair, HOUSE)[0], HOUSE) == size


def test_warbands_are_built_in_the_builder():
    builder = Builder()
    builder.pick("Mode", "Skirmish")
    builder.add("Units", "Pike Company")
    assert {problem.rule for problem in builder.form.problems} == {"general", "warlord"}
    builder.add("Units", "League Captain")
    assert builder.field("Warlord, by default", "units", 1).value
    pikeman, captain = (r.profile.wounds for r in muster((builder.saved,) * 2, HOUSE)[0][0].recruits)
    most = (60 - captain) // pikeman
    builder.change(("units", 0), "count", lambda _: most)
    builder.add("Units", "Pike Company")
    assert builder.totals["Warband 1 W"] == (captain + most * pikeman, 60)
    assert builder.totals["Warband 2 W"] == (pikeman, 60), "a model that does not fit begins the next"
    assert [problem.rule for problem in builder.form.problems] == ["warlord"]
    builder.set("Sergeant (+5)", True, "units", 2)
    recruits = muster((builder.saved,) * 2, HOUSE)[0][0].recruits
    assert [(r.warband, bool(r.sergeant_of)) for r in recruits if r.warlord] == [(1, False), (2, True)]


def test_a_change_of_mode_drops_the_keys_of_the_other():
    builder = Builder({"units": [{"profile": "Pike Company", "groups": 2}]})
    builder.pick("Mode", "Skirmish")
    builder.set("Sergeant (+5)", True, "units", 0)
    assert builder.saved.data["units"] == [{"profile": "Pike Company", "sergeant": True}]
    builder.pick("Mode", "Battle")
    assert builder.saved.data["units"] == [{"profile": "Pike Company"}]


COVEN = """
game = "damocles"
units = [{ profile = "Seer" }, { profile = "Pike Company" }]

[[profiles]]
name = "Seer"
faction = "Brasswall League"
category = "infantry"
move = 5
dodge = 5
toughness = 5
wounds = 8
bravery = 9
keywords = ["character"]
rules = ["Evil Eye", "Call to Arms"]
summons = "Town Levy"

[[rules]]
name = "Evil Eye"
modifies = "attack"
by = -1
duration = "temporary"
target = "enemy"
within = 60

[[rules]]
name = "Call to Arms"
modifies = "summoning"
duration = "round"
within = 4
uses = 1
"""


def first_use(document, skill):
    """Plays a battle until a skill is on offer, and uses it."""
    match = wartable.new_match("damocles", scenario="a1", armies=(document.data,) * 2, seed=1)
    while not (found := [o.id for o in match.decision.options if o.id.startswith(f"skill:own:{skill}:")]):
        options = [option.id for option in match.decision.options]
        match.apply(Answer("unit:a1" if "unit:a1" in options else options[0]))
    match.apply(Answer(found[0]))
    return match.run.play


def test_skills_declared_in_a_file_work_in_battle():
    document = Document(tomllib.loads(COVEN), "coven.toml")
    hexed = [unit.id for unit in first_use(document, "evileye").state.units if unit.boons]
    assert hexed in (["a2"], ["b2"])
    assert first_use(document, "calltoarms").state.units[-1].name == "Town Levy 1"


def test_skills_declared_in_the_builder_work_in_battle():
    builder, own, rule = Builder(), ("profiles", 0), ("rules", 0)
    builder.add("Your own special rules", "A new special rule")
    builder.set("Name", "Call to Arms", *rule)
    builder.pick("Effect", "The skill summons", *rule)
    assert "Choose from: round, battle, temporary" in builder.field("Lasts", *rule).problems[0]
    builder.pick("Lasts", "Used in the Tactical phase, for that round", *rule)
    builder.set("Within", 4, *rule)
    builder.set("Uses in a battle", 1, *rule)
    builder.add("Your own profiles", "A new profile")
    builder.set("Models", 1, *own)
    builder.pick("Keywords", "Character", *own)
    plain = builder.field("Your own profiles").rows[0].card
    builder.pick("Special rules", "Call to Arms", *own)
    assert "name the profile that it brings" in builder.field("It summons", *own).problems[0]
    builder.pick("It summons", "Town Levy", *own)
    builder.add("Units", "New profile")
    assert builder.form.problems == () and builder.field("Your own profiles").rows[0].card != plain
    assert "within 4″" in builder.form.own_rules[0].summary
    assert first_use(builder.saved, "calltoarms").state.units[-1].name == "Town Levy 1"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"modifies": "recovery"}, 'cannot have the duration "always"'),
        ({"modifies": "redeployment", "duration": "anticipatory"}, 'cannot have the duration "anticipatory"'),
        (
            {"modifies": "redeployment", "duration": "round", "target": "enemy"},
            'cannot have the target "enemy"',
        ),
        ({"modifies": "summoning", "duration": "round", "target": "friend"}, "Choose from: self."),
        ({"modifies": "move", "duration": "round", "target": "fallen"}, 'cannot have the target "fallen"'),
        ({"modifies": "move", "target": "squad"}, "Only a skill has a target"),
    ],
)
def test_a_skill_that_could_never_act_is_refused(rule, message):
    with pytest.raises(InputError, match=message):
        check(army("Chief", rules=[{"name": "Odd", **rule}]), HOUSE)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rules": ["Call the Fen"], "summons": "Chief"}, "only troops can be summoned"),
        ({"summons": "Troop"}, "no skill that summons"),
        ({"rules": ["Call the Fen"]}, "name the profile that it brings"),
    ],
)
def test_a_summoner_needs_both_the_skill_and_troops_to_summon(keys, message):
    with pytest.raises(InputError, match=message):
        check(army("Mage", profiles=[*PROFILES, hero("Mage", **keys)]), HOUSE)


def test_the_suggested_cost_counts_skills_and_what_they_summon():
    def cost(**keys):
        troops = {key: value for key, value in profile("Imps").items() if key != "points"}
        mage = {key: value for key, value in hero("Mage", **keys).items() if key != "points"}
        return [row.points for row in check(army("Mage", "Imps", profiles=[mage, troops]), HOUSE).units]

    plain, imps = cost()
    assert cost(rules=["War Cry", "Take Aim", "Fine Powder"])[0] == plain + 10 + 5 + 10
    assert cost(rules=["Call the Fen"], summons="Imps")[0] == pytest.approx(plain + 10 + imps / 2, abs=1)
