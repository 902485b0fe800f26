"""What scores VP, and how a battle ends."""

import pytest

from tests.games.damocles.arrange import HERO, Battle, site, unit
from tests.games.damocles.probes import DEAD, FAR, WAITING, archers, idle
from wartable.games.damocles.state import Goal
from wartable.games.damocles.victory.objectives import STANDARD

HOME, AWAY = unit(44, 44), FAR
NONE = dict.fromkeys(STANDARD, 0)


def counted(objective, ours, theirs, times=1, round=6, terms=None, **more):
    """Each side's VP at the end of a round, with every other objective disabled."""
    terms = {"objectives": NONE | {objective: times}, "panic_from": 99} | (terms or {})
    return Battle(ours, theirs, "objective", terms=terms, round=round, **more).state.vp


def for_both(objective):
    return tuple(Goal(seat, objective, 1) for seat in (0, 1))


def hero(points=100, x=10, **more):
    return unit(x, 10, like=HERO, points=points, **more)


@pytest.mark.proves("destruction")
@pytest.mark.parametrize(("lost", "vp"), [(99, 0), (100, 1), (299, 2), (700, 7)])
def test_destruction_pays_for_every_full_tenth_of_the_enemys_points(lost, vp):
    theirs = [unit(4, 4, points=1000 - lost, has=1), unit(points=lost, now=DEAD)]
    assert counted("destruction", HOME, theirs) == (vp, 0)


@pytest.mark.proves("they-have-fallen")
@pytest.mark.parametrize(("points", "vp"), [(99, 0), (100, 1), (101, 1)])
def test_they_have_fallen_pays_for_the_enemys_dearest_unit(points, vp):
    assert counted("they-have-fallen", HOME, [AWAY, unit(points=points, now=DEAD)]) == (vp, 0)


@pytest.mark.proves("land-domination")
@pytest.mark.parametrize(("y", "wounds", "vp"), [(24, 24, 1), (25, 8, 0), (25, 7, 1)])
def test_land_domination_pays_if_no_enemy_of_8_w_is_nearer_your_zone_than_its_own(y, wounds, vp):
    assert counted("land-domination", HOME, unit(24, y, has=wounds)) == (vp, 1)


@pytest.mark.proves("cut-retreat")
@pytest.mark.parametrize(
    ("ours", "vp"),
    [(unit(36, 13), 0), (unit(36, 11, has=7), 0), (unit(36, 11, has=8), 3), (unit(inside="t1"), 6)],
)
def test_cut_retreat_pays_for_8_w_in_the_enemys_zone_and_double_in_a_position_there(ours, vp):
    assert counted("cut-retreat", ours, AWAY, 3, sites=[site("smooth-hill", 24, 6)]) == (vp, 0)


@pytest.mark.proves("home-field-advantage")
@pytest.mark.parametrize(("wounds", "vp"), [(8, (0, 0)), (7, (1, 0))])
def test_home_field_advantage_pays_for_more_positions_held_by_units_of_8_w(wounds, vp):
    sites = [site("smooth-hill", 10, 24), site("basic-cover", 30, 24)]
    assert (
        counted("home-field-advantage", unit(inside="t1"), unit(inside="t2", has=wounds), sites=sites) == vp
    )


@pytest.mark.proves("disorganization")
@pytest.mark.parametrize(("ours", "vp"), [({}, (1, 0)), (DEAD, (0, 0))])
def test_disorganization_pays_if_the_enemy_has_lost_more_characters(ours, vp):
    assert counted("disorganization", [HOME, hero(x=30, now=ours)], [AWAY, hero(now=DEAD)]) == vp


@pytest.mark.proves("cut-the-head")
@pytest.mark.parametrize(("points", "vp"), [(40, 0), (60, 1)])
def test_cut_the_head_pays_for_the_enemys_dearest_character(points, vp):
    assert counted("cut-the-head", HOME, [AWAY, hero(50, 20), hero(points, now=DEAD)]) == (vp, 0)


@pytest.mark.proves("instill-fear", "symbolic-victory")
@pytest.mark.parametrize(
    ("how", "wounds", "fear", "banners"),
    [("melee", 4, 0, 1), ("melee", 20, 1, 1), ("shooting", 4, 0, 0), ("shooting", 20, 1, 0)],
)
def test_routs_instill_fear_and_a_squad_beaten_in_melee_yields_a_banner(how, wounds, fear, banners):
    def vp(objective):
        theirs = [unit(24, 24 if how == "melee" else 20, has=wounds, bravery=3, weapons=(), points=50), AWAY]
        terms = {"objectives": NONE}
        battle = Battle(archers(24, 28), theirs, how, terms=terms, round=6, goals=for_both(objective))
        if how == "shooting":
            battle.pick("a1").do("shoot:1:b1")
        while battle.decision.rule in ("attack-roll", "rout-roll"):
            battle.roll(*[5] * battle.dice)
        return idle(battle, 7, "movement").state.vp

    assert (vp("instill-fear"), vp("symbolic-victory")) == ((fear, 0), (banners, 0))


@pytest.mark.proves("priority-target", "bringer-of-hope")
@pytest.mark.parametrize("objective", ["priority-target", "bringer-of-hope"])
@pytest.mark.parametrize(("where", "vp"), [("table", 0), ("destroyed", 1), ("fled", 1), ("retreated", 0)])
def test_a_named_target_pays_when_it_is_out_of_action_unless_it_retreated(objective, where, vp):
    theirs, goals = [AWAY, hero(now={"where": where})], (Goal(0, objective, 1, "b2"),)
    assert counted(objective, HOME, theirs, goals=goals) == (vp, 0)


@pytest.mark.proves("strategic-position")
@pytest.mark.parametrize(("inside", "vp"), [("t1", 1), ("t2", 0)])
def test_strategic_position_pays_while_you_occupy_the_one_that_you_named(inside, vp):
    sites, goals = [site("smooth-hill"), site("smooth-hill", 36)], (Goal(0, "strategic-position", 1, "t1"),)
    assert counted("strategic-position", unit(inside=inside), AWAY, sites=sites, goals=goals) == (vp, 0)


def naming(objectives, **house):
    ours, theirs = (
        [unit(4, y, now=WAITING), unit(10, y, now=WAITING), unit(20, y, like=HERO, now=WAITING)]
        for y in (44, 4)
    )
    sites = [site("smooth-hill", 30, y) for y in (6, 24, 42)] + [site("rough-area", 10, 24)]
    terms = {"objectives": objectives}
    return Battle(ours, theirs, "objectives", terms=terms, house=house, sites=sites, round=-1, turn=None)


@pytest.mark.proves("priority-target", "strategic-position")
@pytest.mark.parametrize(
    ("objective", "ours", "theirs"),
    [
        ("priority-target", {"b1", "b2", "b3"}, {"a1", "a2", "a3"}),
        ("strategic-position", {"t1", "t2"}, {"t2", "t3"}),
    ],
)
def test_both_armies_name_a_target_for_an_additional_objective(objective, ours, theirs):
    battle = naming({objective: 1})
    for seat, targets in enumerate((ours, theirs)):
        assert (battle.decision.seat, {id.split(":")[2] for id in battle.options}) == (seat, targets)
        battle.do(next(iter(battle.options)))


@pytest.mark.proves("bringer-of-hope")
def test_the_bringer_of_hope_is_an_enemy_character():
    assert [goal.target for goal in naming({"bringer-of-hope": 1}).state.goals] == ["b3", "a3"]


@pytest.mark.proves("personalization")
def test_players_pick_their_own_secondary_objectives_in_turn_and_a_repeat_needs_a_new_target():
    battle = naming({}, secondary_objectives=2)
    battle.do("objective:priority-target").do("name:priority-target:b1").do("objective:instill-fear")
    assert set(battle.do("objective:priority-target").options) == {
        f"name:priority-target:b{n}" for n in (2, 3)
    }
    assert "objective:instill-fear" not in battle.do("name:priority-target:b2").options
    assert [goal.seat for goal in battle.do("objective:symbolic-victory").state.goals] == [0, 1, 0, 1]


@pytest.mark.proves("personalization")
def test_a_picked_objective_pays_only_whoever_picked_it():
    goals = (Goal(1, "instill-fear", 1, chosen=True),)
    assert counted("instill-fear", HOME, AWAY, 0, goals=goals, routed=(1, 0)) == (0, 0)
    assert counted("instill-fear", HOME, AWAY, 0, goals=goals, routed=(0, 1)) == (0, 1)


@pytest.mark.proves("victory-points")
@pytest.mark.parametrize(
    ("objectives", "vp"),
    [({}, 7), ({"they-have-fallen": 3}, 9), ({"destruction": 3}, 17), ({"destruction": 0}, 2)],
)
def test_standard_objectives_stay_on_a_primary_one_is_tripled_and_a_disabled_one_pays_nothing(objectives, vp):
    """Half their points, their dearest unit and Land Domination come to 5, 1 and 1."""
    battle = Battle(HOME, [AWAY, unit(now=DEAD)], "objective", terms={"objectives": objectives}, round=6)
    assert battle.state.vp == (vp, 1)


@pytest.mark.proves("stand-firm")
@pytest.mark.parametrize(("round", "vp"), [(9, 0), (10, 1), (11, 2), (12, 3)])
def test_the_defender_gains_1_vp_in_round_10_and_1_more_each_round(round, vp):
    assert counted("destruction", HOME, AWAY, round=round, terms={"stand_firm": True}) == (vp, 0)


@pytest.mark.proves("end-of-battle")
def test_an_army_with_no_unit_left_loses_at_once():
    battle = (
        Battle(archers(24, 30), unit(24, 22, has=1), "shooting").pick("a1").do("shoot:1:b1").roll(6, 1, 1, 1)
    )
    assert (battle.match.winner, battle.match.outcome.rule) == (0, "end-of-battle")


@pytest.mark.proves("end-of-battle", "reinforcement")
@pytest.mark.parametrize(("ours", "winner"), [({}, 0), ({"where": "reserve"}, None)])
def test_an_army_with_no_unit_on_the_table_at_the_end_of_a_round_loses(ours, winner):
    battle = Battle(unit(44, 44, now=ours), unit(4, 4, now={"where": "marching"}), "objective")
    assert (battle.match.over, battle.match.winner) == (True, winner)


@pytest.mark.proves("end-of-battle")
@pytest.mark.parametrize(
    ("round", "y", "ending"), [(19, 20, (False, None)), (20, 20, (True, 0)), (20, 30, (True, None))]
)
def test_after_round_20_the_side_with_more_vp_wins(round, y, ending):
    match = Battle(unit(24, y), AWAY, "objective", round=round).match
    assert (match.over, match.winner) == ending
