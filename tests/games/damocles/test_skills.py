"""Characters' skills: whom they reach, how long they last, and those used before deployment."""

import pytest

from tests.games.damocles.arrange import BOWS, Battle, unit
from tests.games.damocles.heroes import SMALL, boons, hero, numbers, offered, sword, use, wait_until
from wartable.games.damocles.profiles import Weapon

FAR = unit(44, 4)
WAITING = {"where": "waiting"}


@pytest.mark.proves("skill-targeting")
@pytest.mark.parametrize(
    ("category", "targets"),
    [
        ("infantry", {"a2"}),
        ("rider", {"a2", "a3"}),
        ("monster", {"a2", "a4", "a5"}),
        ("vehicle", {"a2", "a5"}),
    ],
)
def test_a_skill_targets_only_infantry_or_the_characters_own_category(category, targets):
    ours = [hero(category=category, skills=["take-aim"]), unit(18, 24), unit(30, 24, category="rider")]
    ours += [unit(24, 30, category="monster"), unit(24, 18, models=1), hero(20, 18)]
    assert offered(Battle(ours, FAR, "tactical").pick("a1"), "skill") == targets


@pytest.mark.proves("skill-targeting")
@pytest.mark.parametrize("category", ["monster", "vehicle", "artillery"])
def test_a_lone_monster_vehicle_or_gun_uses_its_squad_skill_within_six_inches(category):
    reach = SMALL / 2 + 6 + 2
    ours = [hero(category=category, skills=["war-cry"]), unit(24 - reach, 24), unit(24.1 + reach, 24)]
    ours.append(unit(24, 20, category=category, models=1))
    assert offered(Battle(ours, FAR, "tactical").pick("a1"), "skill") == {"a2", "a4"}


@pytest.mark.proves("skill-targeting")
def test_any_other_character_uses_a_squad_skill_only_on_the_squad_that_it_has_joined():
    ours = [unit(), hero(joins="a1", skills=["war-cry"]), unit(29, 24), hero(24, 19, skills=["war-cry"])]
    battle = Battle(ours, FAR, "tactical")
    assert offered(battle, "unit") == {"a2"}
    assert offered(battle.pick("a2"), "skill") == {"a1"}


def test_a_squad_with_a_squad_skill_uses_it_on_itself():
    assert boons(use(Battle(unit(rules={"war-cry": 1}), FAR, "tactical"), "a1", "war-cry"), "a1") == {
        "war-cry"
    }


def led(*skills, enemy=FAR, **changes):
    return Battle([unit(), hero(joins="a1", skills=skills, **changes)], enemy, "tactical")


@pytest.mark.proves("temporary-bonus", "skill-targeting")
def test_a_bonus_stays_on_the_same_unit_from_round_to_round_until_another_is_picked():
    battle = wait_until(use(led("dust-screen", "war-cry"), "a2", "dust-screen", "a1"), 3, "tactical")
    assert boons(battle, "a1") == {"dust-screen"}
    assert offered(battle, "unit") == {"a2"}, "the target of a skill cannot pass it on"
    assert boons(use(battle, "a2", "war-cry", "a1"), "a1") == {"war-cry"}
    assert boons(wait_until(battle, 4, "tactical"), "a1") == set()


@pytest.mark.proves("temporary-bonus")
def test_a_temporary_bonus_is_lost_as_soon_as_its_character_is_removed():
    ours = [unit(weapons=()), hero(joins="a1", skills=["hold-the-line"], wounds=1, weapons=())]
    theirs = [unit(24, 19.5), hero(joins="b1", weapons=sword(1, rank=1))]
    battle = wait_until(use(Battle(ours, theirs, "tactical"), "a2", "hold-the-line", "a1"), 1, "melee")
    assert numbers(battle, "b1", "a1").guard.needed == 5
    battle.do("strike:a2").roll(6)
    while "dice" not in battle.options:
        battle.do(next(iter(battle.options)))
    assert (battle["a2"].where, battle.roll(4, 4, 1, 1)["a1"].wounds) == ("destroyed", 22)


@pytest.mark.proves("temporary-bonus", "sucking-mud")
@pytest.mark.parametrize(("to", "kept"), [(5.6, True), (3, False)])
def test_a_temporary_effect_is_lost_when_its_conditions_are_no_longer_met(to, kept):
    battle = Battle(hero(24, 26, skills=["sucking-mud"]), unit(24, 6, 270), "tactical")
    use(battle, "a1", "sucking-mud", "b1").roll(3).hold().pick("b1")
    assert (battle.allows("move", (24, 2.01)), battle.allows("move", (28.1, 5.9))) == (True, False)
    assert boons(battle.do("move", (24, to)), "b1") == ({"sucking-mud"} if kept else set())


@pytest.mark.proves("skill")
@pytest.mark.parametrize(("face", "works"), [(3, False), (4, True)])
def test_a_skill_roll_must_reach_its_score_and_spends_the_activation_either_way(face, works):
    battle = use(led("blood-frenzy"), "a2", "blood-frenzy", "a1").roll(face)
    assert (bool(boons(battle, "a1")), battle.state.phase) == (works, "movement")


def before_deployment(ours, theirs):
    def side(y, points):
        troops = [unit(x, y, now=WAITING, weapons=(BOWS,)) for x in (6, 12)]
        chiefs = [hero(x, y, skills=["fine-powder"], now=WAITING, points=points) for x in (20, 24)]
        return troops + chiefs

    return Battle(side(40, ours), side(8, theirs), "anticipation", turn=None, round=-1)


@pytest.mark.proves("anticipatory-skills")
@pytest.mark.parametrize(("ours", "theirs", "order"), [(101, 100, "abab"), (100, 101, "baba")])
def test_players_alternate_their_anticipatory_skills_from_the_owner_of_the_dearest_unit(ours, theirs, order):
    battle = before_deployment(ours, theirs)
    for side, number in zip(order, (1, 1, 2, 2), strict=True):
        assert battle.asking == ("ab".index(side), "anticipatory-skills")
        battle.pick(f"{side}{number + 2}")
        if number == 1:  # the second has only one target left
            battle.do(f"skill:fine-powder:{side}1")
    assert [boons(battle, id) for id in ("a1", "a2", "b1", "b2")] == [{"fine-powder"}] * 4


@pytest.mark.proves("anticipatory-skills")
def test_a_pass_is_final_and_the_opponent_then_uses_all_its_remaining_skills():
    battle = use(before_deployment(101, 100).hold(), "b3", "fine-powder", "b1")
    assert battle.asking == (1, "anticipatory-skills")
    assert battle.pick("b4").asking[1] == "character-deployment"


@pytest.mark.proves("anticipatory-skills")
def test_an_anticipatory_skill_cannot_be_used_during_the_battle():
    gunner = hero(30, 24, skills=["fine-powder"], weapons=(Weapon("Gun", 1, range=6),))
    assert Battle([unit(), gunner], FAR, "tactical").state.phase == "movement"
