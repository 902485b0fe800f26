"""The odds page, filled in as a player would."""

from fractions import Fraction as F
from random import Random
from time import process_time

import pytest

from tests.forms import assert_sound, edited_at_random, fields_of
from wartable.games.damocles.content import RULES
from wartable.games.damocles.odds import odds_form
from wartable.games.damocles.odds.profiles import samples


def typed(weapon=(), rules=(), **more):
    stats = {"category": "infantry", "models": 8, "wounds": 3, "dodge": 5, "toughness": 5, "bravery": 7}
    stats |= {"save": 0, "double": False, "keywords": [], "rules": list(rules), **more.pop("stats", {})}
    arms = {
        "attacks": 1,
        "precision": 0,
        "strength": 0,
        "rank": 3,
        "double": False,
        "rules": [],
        **dict(weapon),
    }
    return {"profile": "typed", "stats": stats, "ranged": arms, "melee": arms, "secondary": [], **more}


def page(kind, attacker=None, defender=None, **situation):
    units = {"attacker": attacker or typed(), "defender": defender or typed()}
    return odds_form({"kind": kind, **units, "situation": situation})


def chart(form, title):
    return next(chart for chart in form.charts if chart.title == title)


def needs(form, who="defender"):
    (working,) = chart(form, f"The {who}: W lost").working
    return working.needs, [modifier.rule for modifier in working.modifiers]


def test_an_empty_draft_gives_a_whole_page():
    form = odds_form({})
    assert not form.problems
    assert len(form.charts) == 2
    assert_sound(form, odds_form, RULES)


@pytest.mark.proves("range", "into-melee", "indirect-shot", "rear-attack", "harassment")
@pytest.mark.parametrize(
    ("situation", "score", "rules"),
    [
        ({"range": "touching"}, "5+", []),
        ({}, "6+", []),
        ({"range": "medium"}, "a 6, then 2+", ["range"]),
        ({"range": "long"}, "a 6, then 3+", ["range"]),
        ({"range": "touching", "into-melee": True}, "a 6, then 2+", ["into-melee"]),
        ({"indirect": True, "backwards": True}, "a 6, then 3+", ["indirect-shot", "harassment"]),
        ({"rear": True}, "4+", ["rear-attack"]),
    ],
)
def test_a_shots_toggles_change_the_score_needed(situation, score, rules):
    target = typed(stats={"double": True, "far_dodge": 6, "far_toughness": 6})
    assert needs(page("shot", defender=target, **situation)) == (f"needs {score}", rules)


@pytest.mark.proves("smoke-bombs")
def test_a_skill_counts_only_while_in_use():
    assert needs(page("shot", defender=typed(rules=["smoke-bombs"])))[0] == "needs 5+"
    smoking = typed(rules=["smoke-bombs"], state={"smoke-bombs": True})
    assert needs(page("shot", defender=smoking)) == ("needs a 6, then 4+", ["smoke-bombs"])


def test_the_bars_are_the_exact_chances():
    form = page("shot", typed(stats={"models": 2}), typed(stats={"models": 2, "wounds": 2}))
    lost, ends = ({bar.label: bar.chance for bar in shown.bars} for shown in form.charts)
    assert lost == pytest.approx({"0": F(4, 9), "1": F(4, 9), "2": F(1, 9)})
    holds = F(5, 12) ** 2
    assert list(ends) == ["Stable", "Shaken", "Destabilized", "Destroyed", "Routed", "No W left"]
    assert list(ends.values()) == pytest.approx([F(4, 9), F(4, 9), holds / 9, 0, (1 - holds) / 9, 0])


@pytest.mark.proves("charging", "rage", "triangle", "fierce-charge", "opportunity-attack")
def test_a_melees_toggles_reach_both_sides():
    riders = typed(rules=["rage"], stats={"category": "rider"}, two_groups=True, formation="triangle")
    charge = page("melee", riders, attacker_charging=True)
    notes = chart(charge, "The defender: W lost").notes
    assert "32 A" in notes[1].text
    assert {"rage", "fierce-charge"} <= {note.rule for note in notes}
    assert (needs(charge), needs(charge, "attacker")) == (("needs 4+", ["triangle"]), ("needs 5+", []))
    assert needs(page("melee", riders), "attacker") == ("needs 4+", ["triangle"])
    assert needs(page("melee", attacker_in_rear=True)) == ("needs 3+", ["rear-attack", "better-condition"])
    parting = page("melee", opportunity=True)
    assert needs(parting) == ("needs 6+", ["opportunity-attack"])
    assert [bar.label for bar in chart(parting, "The attacker: W lost").bars] == ["0"]


@pytest.mark.parametrize(
    ("defender", "situation", "score", "rules"),
    [
        ({"terrain": "rough-area"}, {}, "6+", ["rough-area"]),
        ({"terrain": "rough-area", "affinity": True}, {}, "a 6, then 2+", ["rough-area", "affinity"]),
        ({"terrain": "heavy-cover"}, {"rear": True}, "a 6, then 2+", ["heavy-cover"]),
        ({"terrain": "light-cover", "entrenched": True}, {}, "a 6, then 2+", ["light-cover", "entrenched"]),
        (
            {"terrain": "light-cover", "entrenched": True, "hiding": True},
            {},
            "a 6, then 3+",
            ["light-cover", "hiding"],
        ),
        (
            {"terrain": "light-cover", "stats": {"keywords": ["skirmisher"]}},
            {},
            "a 6, then 2+",
            ["concealment", "light-cover"],
        ),
        ({"terrain": "light-cover", "stats": {"category": "titan"}}, {"high_ground": "attacker"}, "5+", []),
        ({}, {"high_ground": "attacker"}, "4+", ["high-ground"]),
        ({}, {"high_ground": "defender"}, "5+", []),
        ({}, {"night": True}, "a 6, then 2+", ["night"]),
        ({"stats": {"dodge": 2}}, {"night": True}, "5+", []),
    ],
)
def test_terrain_and_night_change_the_score_that_a_shot_needs(defender, situation, score, rules):
    assert needs(page("shot", defender=typed(**defender), **situation)) == (f"needs {score}", rules)


def dice(form, who="defender"):
    return chart(form, f"The {who}: W lost").notes[1].text.partition(": ")[2].partition(", and")[0]


def test_a_position_shelters_only_the_side_that_is_in_it_and_narrows_the_fight_at_its_door():
    garrison = typed(terrain="fortified-cover")
    storm = page("melee", typed(two_groups=True), garrison, high_ground="defender")
    assert needs(storm) == ("needs a 6, then 2+", ["fortified-cover"])
    assert (needs(storm, "attacker"), dice(storm)) == (("needs 4+", ["high-ground"]), "Rk 3, 8 A")
    inside = page("melee", typed(two_groups=True, terrain="fortified-cover"), garrison, together=True)
    assert (needs(inside), dice(inside)) == (("needs 6+", ["enemy-in-the-compound"]), "Rk 3, 16 A")


@pytest.mark.parametrize(
    ("state", "rank", "score"),
    [
        ({}, 1, "3+"),
        ({"state": {"disorganized": True}}, 3, "5+"),
        ({"terrain": "rough-area"}, 3, "5+"),
        ({"terrain": "rough-area", "affinity": True}, 1, "3+"),
    ],
)
def test_a_disorganized_unit_strikes_late_and_without_its_charge(state, rank, score):
    lancers = typed({"rank": 1, "precision": -2, "double": True, "impact": -2}, **state)
    form = page("melee", lancers, attacker_charging=True)
    assert (dice(form), needs(form)[0]) == (f"Rk {rank}, 8 A", f"needs {score}")


def bar(form, title, label):
    return next(bar.chance for bar in chart(form, title).bars if bar.label == label)


@pytest.mark.parametrize(
    ("kind", "squad", "routed"),
    [
        # With B 7 + 1 it passes a roll of two dice 7 times in 12, and it owes two rolls.
        ("shot", {}, 1 - (1 - F(5, 12) ** 2) ** 2),
        ("melee", {}, 1 - (1 - F(5, 12) ** 2) ** 2),
        # Encircled, it takes one roll of three dice, and no second.
        ("shot", {"state": {"led": True, "encircled": True}}, 1 - F(35, 216)),
    ],
)
def test_a_leader_adds_to_bravery_and_gives_a_second_rout_roll(kind, squad, routed):
    # One die, which takes half of the squad's W if it succeeds.
    attacker = typed(rules=["crushing"], stats={"models": 1, "crushing_x": 12})
    defender = typed({"attacks": 0}, **{"state": {"led": True}} | squad)
    form = page(kind, attacker, defender)
    wounded = bar(form, "The defender: W lost", "12")
    assert bar(form, "The defender: how it ends", "Routed") == pytest.approx(wounded * routed)
    assert sum(bar.chance for bar in chart(form, "The defender: how it ends").bars) == pytest.approx(1)


@pytest.mark.parametrize(
    ("terrain", "strikes"), [("open", F(7, 12) ** 2), ("smooth-hill", (1 - F(5, 12) ** 2) ** 2)]
)
def test_a_squad_that_rallies_falls_back_before_it_strikes_unless_it_is_in_a_position(terrain, strikes):
    attacker = typed({"rank": 1}, ["crushing"], stats={"models": 1, "crushing_x": 12, "bravery": 30})
    form = page("melee", attacker, typed({"attacks": 0.25}, state={"led": True}, terrain=terrain))
    # Unhurt, it has two dice that need 5+. Hurt, it has one.
    wounded = F(2, 3) * F(5, 9) + F(1, 3) * strikes * F(1, 3)
    assert 1 - bar(form, "The attacker: W lost", "0") == pytest.approx(wounded)


def test_a_character_adds_a_critical_damage_roll():
    def killed(*keywords):
        attacker = typed(rules=["crushing"], stats={"models": 1, "crushing_x": 3, "keywords": list(keywords)})
        form = page("shot", attacker, typed(stats={"models": 1, "wounds": 12}))
        return bar(form, "The defender: how it ends", "No W left")

    assert (killed(), killed("character")) == pytest.approx((F(1, 3) * F(1, 6), F(1, 3) * F(11, 36)))


def test_w_left_is_kept_until_the_units_full_w_changes():
    draft = page("melee", typed(wounds=12)).draft
    assert odds_form(draft).draft["attacker"]["wounds"] == 12
    draft["attacker"]["two_groups"] = True
    assert odds_form(draft).draft["attacker"]["wounds"] == 48


@pytest.mark.parametrize("key", samples())
def test_typing_starts_from_the_last_sample_and_gives_its_odds(key):
    picked = odds_form({"kind": "melee", "attacker": {"profile": key}, "defender": {"profile": key}})
    assert not picked.problems
    retyped = odds_form(picked.draft | {"defender": picked.draft["defender"] | {"profile": "typed"}})
    for ours, theirs in zip(picked.charts, retyped.charts, strict=True):
        assert [bar.chance for bar in ours.bars] == pytest.approx([bar.chance for bar in theirs.bars])
    for two_groups in (False, True):
        assert odds_form({"defender": {"profile": key, "two_groups": two_groups}}).charts


@pytest.mark.parametrize(
    ("defender", "problem"),
    [
        (typed(wounds=25), "W left: Give a whole number from 1 to 24."),
        (typed(stats={"dodge": float("nan")}), "Dodge (G): Give a whole number from 0 to 30."),
        (typed(rules=["armoured"]), 'Special rules: There is no choice "armoured". Did you mean "armored"?'),
        (typed(stats={"models": 10, "wounds": 200}), "The odds go up to 160 W for a squad of large models."),
        (typed(two_groups="maybe"), "Two groups: Give true or false."),
    ],
)
def test_a_bad_value_is_a_problem_and_hides_the_charts(defender, problem):
    form = page("shot", defender=defender)
    assert [label.text.endswith(problem) for label in form.problems] == [True]
    assert not form.charts


def test_a_profile_with_no_ranged_weapon_cannot_shoot():
    key, profile = next((k, p) for k, (_, p) in samples().items() if not any(w.range for w in p.weapons))
    form = odds_form({"attacker": {"profile": key}})
    assert [label.text for label in form.problems] == [f"{profile.name} has no ranged weapon."]


def test_every_toggle_cites_a_rule():
    for kind in ("shot", "melee"):
        assert all(field.rule for field, _ in fields_of(page(kind)) if type(field).__name__ == "Toggle")


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_always_give_a_sound_page(seed):
    random, form = Random(seed), page(("shot", "melee")[seed % 2])
    for _ in range(25):
        form = odds_form(edited_at_random(form, random))
        assert_sound(form, odds_form, RULES)


def test_the_largest_melee_is_quick():
    weapons = [{"attacks": 3, "rank": rank, "rules": ["devastating"]} for rank in (4, 5, 6)]
    giants = typed({"attacks": 3}, stats={"models": 10, "wounds": 16, "bravery": 12}, secondary=weapons)
    began = process_time()
    assert page("melee", giants, giants, attacker_in_rear=True, defender_in_rear=True).charts
    assert process_time() - began < 10


def test_a_rule_with_a_number_is_noted_with_it():
    notes = {note.text for note in odds_form({}).charts[0].notes}
    assert {"Crushing 2", "Piercing 2"} <= notes
