"""The ways to deploy, the rules that scenarios share, and each scenario's own."""

import pytest
from msgspec import structs

from tests.games.damocles.arrange import HERO, Battle, site, unit
from tests.games.damocles.probes import FAR, WAITING, archers, idle, shot
from wartable.engine.files import Document
from wartable.games.damocles.scenarios import BUILT_IN, read_terms
from wartable.games.damocles.state import Goal, Treasure
from wartable.games.damocles.terms import Area, Reinforcement
from wartable.table import Pose

HOME = unit(44, 44)
BEFORE = {"round": -1, "turn": None}


def terms_of(id):
    scenario = next(scenario for scenario in BUILT_IN if scenario.id == id)
    return structs.asdict(read_terms(Document(scenario.terms, id)))


def waiting(*points, y=44):
    return [unit(4 + 6 * n, y, points=each, now=WAITING) for n, each in enumerate(points)]


def deploy_all(battle):
    """Each side places the first unit that it may. Gives the seats, in order."""
    seats = []
    while battle.state.phase == "deployment":
        seats.append(battle.decision.seat)
        battle.do(next(iter(battle.options)))
    return seats


@pytest.mark.proves("attack-defense")
@pytest.mark.parametrize("deployment", ["attack-defense", "defender-first"])
def test_the_defender_deploys_everything_first(deployment):
    armies = (waiting(1, 1, 1), waiting(1, 1, y=4))
    assert deploy_all(Battle(*armies, "deployment", terms={"deployment": deployment}, **BEFORE)) == [
        0,
        0,
        0,
        1,
        1,
    ]


def besieged(phase, round):
    """The defender is asked what it wants, in a round whose initiative is its own."""
    ours, theirs = [archers(20, 30), archers(30, 30)], [archers(20, 20), archers(30, 20)]
    return Battle(ours, theirs, phase, terms={"deployment": "attack-defense"}, round=round, turn=None)


@pytest.mark.proves("attack-defense")
def test_in_round_1_the_defender_may_make_the_attacker_move_everything_first_and_cannot_react():
    battle = besieged("movement", 1).do("first").pick("b1").do("charge:a1")
    assert (battle.asking, set(battle.options)) == ((1, "move"), {"unit:b2", "pass"})
    assert besieged("movement", 1).hold().asking == (0, "move")
    assert idle(besieged("movement", 1), 2, "movement").asking == (0, "move")


@pytest.mark.proves("attack-defense")
@pytest.mark.parametrize("round", [0, 1])
def test_in_rounds_0_and_1_the_defender_may_shoot_with_everything_first_and_draws_no_reaction(round):
    battle = besieged("shooting", round).do("first").pick("a1").do("shoot:1:b1").roll(1, 1, 1, 1)
    assert (battle.asking, set(battle.options)) == ((0, "shooting"), {"unit:a2", "pass"})


@pytest.mark.proves("reinforcement")
def test_only_the_scenarios_share_of_an_armys_points_starts_the_battle():
    terms = {"reinforcement": Reinforcement(3, (70, 50)), "deployment": "defender-first"}
    battle = Battle(waiting(40, 30, 30), waiting(40, 30, 30, y=4), "deployment", terms=terms, **BEFORE)
    assert deploy_all(battle) == [0, 0, 1]
    assert [u.id for u in battle.state.units if u.where == "marching"] == ["a3", "b2", "b3"]


def expecting(round):
    ours, theirs = ([home, unit(20, y, now={"where": "marching"})] for home, y in ((HOME, 44), (FAR, 4)))
    terms = {"reinforcement": Reinforcement(3, (50, 50))}
    return Battle(ours, theirs, "reinforcement", terms=terms, round=round, turn=None)


@pytest.mark.proves("reinforcement")
@pytest.mark.parametrize(("round", "needed"), [(3, 6), (4, 5), (5, 4), (7, 2)])
def test_each_armys_reinforcements_come_on_a_6_in_their_round_and_1_more_easily_each_round(round, needed):
    battle = expecting(round).roll(needed).roll(needed - 1)
    assert battle.refusal("place:a2", pose=Pose(20, 30)) == "reinforcement"
    battle.do("place:a2", pose=Pose(20, 42))
    assert (battle["a2"].where, battle["b2"].where, battle.state.phase) == ("table", "marching", "movement")


@pytest.mark.proves("reinforcement")
def test_no_reinforcements_come_before_their_round_and_the_sixth_attempt_needs_no_roll():
    assert (expecting(2).state.phase, set(expecting(8).options)) == ("movement", {"place:a2"})


def surprised(phase, round):
    return Battle(archers(24, 30), archers(24, 20), phase, terms={"surprise": True}, round=round)


@pytest.mark.proves("surprise")
@pytest.mark.parametrize(
    ("phase", "round", "first"),
    [("shooting", 0, 1), ("movement", 1, 1), ("shooting", 1, 1), ("movement", 2, 0), ("shooting", 2, 0)],
)
def test_a_surprised_defender_neither_moves_nor_shoots_until_round_2(phase, round, first):
    assert surprised(phase, round).decision.seat == first


@pytest.mark.proves("surprise")
def test_a_surprised_defender_reacts_only_to_shots_in_round_1_and_with_a_die_more():
    assert surprised("shooting", 0).pick("b1").do("shoot:1:a1").asking == (1, "attack-roll")
    assert surprised("movement", 1).pick("b1").do("charge:a1")["b1"].moved
    assert surprised("shooting", 1).pick("b1").do("shoot:1:a1").do("shoot:1:b1").dice == 2


@pytest.mark.proves("surprise")
@pytest.mark.parametrize(("round", "dice"), [(1, 2), (2, 1)])
def test_rout_rolls_have_a_die_more_while_the_surprise_lasts(round, dice):
    battle = Battle(unit(24, 28), unit(has=19, weapons=()), "melee", terms={"surprise": True}, round=round)
    assert (battle.roll(6, 1, 1, 1).asking, battle.dice) == ((0, "rout-roll"), dice)


@pytest.mark.proves("surprise")
@pytest.mark.parametrize(("round", "may"), [(1, False), (2, True)])
def test_a_surprised_defender_cannot_retreat(round, may):
    battle = Battle(unit(2.5, 30), unit(), "retreat", terms={"surprise": True}, round=round, asks=True)
    assert (battle.asking == (0, "retreat")) == may


@pytest.mark.proves("night", "confusion")
@pytest.mark.parametrize(
    ("more", "dice"), [({"night_until": 0}, 1), ({"night_until": 1}, 2), ({"terms": {"confusion": True}}, 2)]
)
def test_control_rolls_have_a_die_more_at_night_and_in_a_raid(more, dice):
    battle = Battle(archers(24, 30), archers(24, 20), "shooting", **more)
    assert battle.pick("a1").do("shoot:1:b1").do("shoot:1:a1").dice == dice


@pytest.mark.proves("night")
@pytest.mark.parametrize(("dodge", "toughness", "needs"), [(4, 2, "6+"), (2, 5, "5+")])
def test_night_makes_shots_2_harder_to_hit_with_but_no_harder_to_wound_with(dodge, toughness, needs):
    assert shot(archers(24, 30), unit(24, 20, dodge=dodge, toughness=toughness), night_until=1) == needs


def shaken(seat, wounds, terms):
    """The unit of `seat` loses 1 W in melee, and holds on a rout roll of all 1s."""
    pair = [unit(24, 28), unit(24, 24)]
    pair[seat] = unit(24, (28, 24)[seat], has=wounds, weapons=())
    battle = Battle(*pair, "melee", terms=terms, round=2).roll(6, 1, 1, 1)
    return battle.roll(*[1] * battle.dice)[("a1", "b1")[seat]]


@pytest.mark.proves("desperation")
@pytest.mark.parametrize(("seat", "wounds", "exalted"), [(0, 13, True), (0, 19, False), (1, 13, False)])
def test_a_defender_that_survives_a_rout_roll_of_two_dice_is_exalted_for_good(seat, wounds, exalted):
    assert shaken(seat, wounds, {"desperation": True}).always_exalted == exalted


@pytest.mark.proves("vengeance")
@pytest.mark.parametrize(("round", "panics"), [(9, False), (10, True)])
def test_in_vengeance_nobody_panics_before_round_10(round, panics):
    theirs = [FAR, unit(now={"where": "destroyed", "falls": 1})]
    battle = Battle(HOME, theirs, "objective", terms=terms_of("a5"), round=round, vp=(9, 0))
    assert (battle.asking == (1, "panic")) == panics


@pytest.mark.proves("vengeance")
@pytest.mark.parametrize(
    ("round", "theirs", "first"),
    [
        (2, unit(10, 17, points=50), 0),
        (2, unit(10, 19, points=200), 1),
        (2, unit(10, 18, has=18, points=50), 0),
        (2, unit(10, 18), None),
        (1, unit(10, 17, points=50), 1),
    ],
)
def test_in_vengeance_the_boldest_side_has_the_initiative_from_round_2(round, theirs, first):
    battle = Battle(unit(30, 30), theirs, "initiative", terms=terms_of("a5"), round=round - 1)
    assert battle.asking == ((0, "initiative") if first is None else (first, "move"))


@pytest.mark.proves("vengeance")
@pytest.mark.parametrize(("named", "exalted"), [("b1", True), ("b2", False)])
def test_in_vengeance_the_unit_that_removes_the_named_target_is_exalted_for_good(named, exalted):
    theirs, goals = [unit(has=1, weapons=(), points=50), FAR], (Goal(0, "priority-target", 1, named),)
    battle = Battle(unit(24, 28), theirs, "melee", terms=terms_of("a5"), goals=goals).roll(6, 1, 1, 1)
    assert battle["a1"].always_exalted == exalted


SHRINE = [site("heavy-cover", 24, 28, (2,), role="objective", seat=0)]


@pytest.mark.proves("profanation")
def test_in_profanation_the_defender_first_places_a_position_outside_its_zone_and_nothing_within_6_inches():
    battle = Battle(waiting(1), waiting(1, y=4), "terrain", terms=terms_of("a8"), **BEFORE)
    assert not {"pass", "kind:rough-area"} & set(battle.options)
    assert battle.do("kind:smooth-hill").refusal("build:smooth-hill:1", pose=Pose(24, 40)) == "profanation"
    battle.do("build:smooth-hill:1", pose=Pose(24, 30)).hold().do("kind:rough-area")
    assert battle.refusal("build:rough-area:1", pose=Pose(34.9, 30)) == "profanation"
    assert battle.allows("build:rough-area:1", pose=Pose(35, 30))


@pytest.mark.proves("profanation")
def test_in_profanation_only_the_defender_may_deploy_in_the_objective():
    battle = Battle(waiting(1), waiting(1, y=4), "deployment", terms=terms_of("a8"), sites=SHRINE, **BEFORE)
    assert battle.do("place:a1", pose=Pose(24, 28))["a1"].site == "t1"
    assert not battle.allows("place:b1", pose=Pose(24, 28))


@pytest.mark.proves("profanation")
def test_in_profanation_the_objective_counts_for_no_home_field_advantage():
    battle = Battle(unit(inside="t1"), FAR, "objective", terms=terms_of("a8"), sites=SHRINE, round=6)
    assert battle.state.vp == (1, 1)  # Land Domination, each


@pytest.mark.proves("profanation", "absolute-objectives")
def test_in_profanation_the_attacker_wins_as_soon_as_it_occupies_the_objective():
    more = {"terms": terms_of("a8"), "sites": SHRINE, "round": 2, "turn": 1}
    assert Battle(HOME, unit(24, 21), **more).pick("b1").do("enter:t1:0").match.winner == 1
    battle = Battle(unit(inside="t1"), unit(24, 22.5), "consolidation", **more)
    assert battle.pick("b1").do("infiltrate:t1:0").match.winner == 1


RUINS = [site("basic-cover", rooms=(2,), role="hiding-place")]


def hunt(ours, theirs=FAR, phase="movement", **more):
    return Battle(ours, theirs, phase, terms=terms_of("a9"), sites=RUINS, **more)


@pytest.mark.proves("treasure-hunt")
def test_a_search_finds_the_treasure_if_a_die_and_the_units_earlier_searches_make_6():
    battle = hunt([archers(inside="t1"), unit(inside="t1")], unit(24, 8)).pick("a1").do("search").roll(5)
    assert battle.state.treasure is None
    assert battle.hold().hold().state.round == 2  # it could not shoot
    idle(battle, 2, "movement").pick("a1").do("search").roll(5)
    assert battle.state.treasure.carrier == "a1"
    assert "search" not in battle.hold().pick("a2").options


@pytest.mark.proves("treasure-hunt")
def test_only_a_squad_in_one_of_the_scenarios_covers_may_search():
    assert "search" not in hunt(unit(like=HERO, inside="t1")).pick("a1").options
    assert "search" not in hunt(unit(24, 31)).pick("a1").options


@pytest.mark.proves("treasure-hunt")
@pytest.mark.parametrize(("round", "allowed"), [(1, False), (2, True)])
def test_nobody_deploys_in_those_covers_before_round_2(round, allowed):
    ours = [unit(rules={"ambushers": 1}, now={"where": "reserve", "due": 1}), HOME]
    battle = hunt(ours, phase="tactical", round=round).pick("a1").do("arrive:1").roll(3)
    assert battle.allows("place:a1", pose=Pose(24, 24)) == allowed


CARRIED = {"treasure": Treasure("a1", (0, 0))}


@pytest.mark.proves("treasure-hunt", "absolute-objectives")
def test_the_carrier_has_m_4_and_wins_by_reaching_its_zone():
    battle = hunt(unit(10, 32.5, 90), **CARRIED).pick("a1")
    assert not battle.allows("move", (10, 37))
    assert battle.do("move", (10, 36.5)).match.winner == 0


@pytest.mark.proves("treasure-hunt")
@pytest.mark.parametrize(("more", "panics"), [(CARRIED, False), ({}, True)])
def test_the_army_with_the_treasure_passes_its_panic_rolls(more, panics):
    battle = hunt(unit(10, 30), unit(30, 42), "objective", round=7, vp=(0, 4), **more)
    assert (battle.asking == (0, "panic")) == panics


@pytest.mark.proves("treasure-hunt", "convoy")
@pytest.mark.parametrize("id", ["a9", "c2"])
def test_whoever_beats_the_carrier_in_melee_takes_the_treasure(id):
    ours, theirs = [unit(10, 28, has=4, weapons=(), points=50), HOME], [unit(10, 24), archers(20, 26, 180)]
    battle = Battle(ours, theirs, "shooting", terms=terms_of(id), round=2, turn=1, **CARRIED)
    battle.pick("b2").do("shoot:1:a1").roll(6, 6, 6, 1).roll(6, 6, 6)  # the archers wound it more
    assert battle.roll(6, 1, 1, 1).state.treasure.carrier == "b1"


@pytest.mark.proves("treasure-hunt", "convoy")
@pytest.mark.parametrize("id", ["a9", "c2"])
def test_a_carrier_that_is_shot_down_drops_the_treasure_for_the_first_unit_that_reaches_it(id):
    ours, theirs = [unit(10, 28, has=1, points=50), HOME], archers(10, 20)
    battle = Battle(ours, theirs, "shooting", terms=terms_of(id), round=2, turn=1, **CARRIED)
    assert battle.pick("b1").do("shoot:1:a1").roll(6, 1, 1, 1).state.treasure == Treasure(None, (10, 28))
    idle(battle, 3, "movement").hold().pick("b1")
    assert battle.do("move", (10, 25.5)).state.treasure.carrier == "b1"


@pytest.mark.proves("treasure-hunt", "convoy")
@pytest.mark.parametrize(("more", "may"), [(CARRIED, False), ({}, True)])
def test_the_carrier_cannot_be_taken_off_the_table(more, may):
    battle = Battle(unit(2.5, 30, has=12), FAR, "retreat", terms=terms_of("c2"), round=2, asks=True, **more)
    assert (battle.asking == (0, "retreat")) == may


@pytest.mark.proves("fortification")
def test_the_fort_is_both_sides_strategic_position_and_pays_for_each_round_in_a_row_held_alone():
    def vp(theirs, streak):
        fort, terms = [site("fortified-cover", rooms=(2, 2, 2), role="objective")], terms_of("a10")
        named = Battle(
            waiting(1), waiting(1, y=4), "objectives", terms=terms, sites=fort, **BEFORE
        ).state.goals
        more = {"terms": terms, "sites": fort, "goals": named, "streak": (streak, 0), "round": 6}
        return Battle(unit(inside="t1"), theirs, "objective", **more).state.vp

    # Land Domination pays each side 1, the fort pays 3, and holding it alone is a Home Field Advantage.
    assert (vp(FAR, 0), vp(FAR, 2), vp(unit(inside=("t1", 2)), 2)) == ((6, 1), (8, 1), (4, 4))


MARKED = {"goals": (Goal(1, "bringer-of-hope", 1, "a1"),)}


@pytest.mark.proves("assassination", "night")
def test_in_assassination_night_lasts_a_die_of_rounds_and_the_attacker_names_a_character():
    ours = [*waiting(1), *(unit(x, 24, like=HERO, now=WAITING) for x in (20, 30))]
    battle = Battle(ours, waiting(1, y=4), "landmarks", terms=terms_of("a11") | {"terrain": ()}, **BEFORE)
    assert (battle.roll(4).state.night_until, battle.asking) == (4, (1, "bringer-of-hope"))
    assert set(battle.options) == {"name:bringer-of-hope:a2", "name:bringer-of-hope:a3"}


@pytest.mark.proves("assassination")
def test_the_named_unit_deploys_first_and_9_inches_from_every_edge_if_there_is_room():
    def deploying(**zones):
        armies, terms = (
            ([unit(like=HERO, now=WAITING), *waiting(1)], waiting(1, y=4)),
            terms_of("a11") | zones,
        )
        return Battle(*armies, "deployment", terms=terms, **MARKED, **BEFORE)

    battle = deploying()
    assert (set(battle.options), battle.refusal("place:a1", pose=Pose(9, 24))) == (
        {"place:a1"},
        "assassination",
    )
    assert battle.do("place:a1", pose=Pose(9.5, 24)).allows("place:a2", pose=Pose(2, 24))
    assert deploying(first_zone=(Area((10, 30), (0, 0.2)),)).allows("place:a1", pose=Pose(2, 24))


@pytest.mark.proves("assassination", "absolute-objectives")
def test_the_attacker_wins_as_the_named_character_falls_even_if_its_own_general_falls_too():
    ours, theirs = (
        [unit(like=HERO, has=1, points=50), HOME],
        [unit(24, 23, like=HERO, has=1, points=50, general=True), FAR],
    )
    battle = Battle(ours, theirs, "melee", terms=terms_of("a11"), round=2, **MARKED)
    while not battle.match.over:
        battle.hold() if "pass" in battle.options else battle.roll(
            *[1 if battle.decision.rule == "panic" else 5] * battle.dice
        )
    assert (battle["b1"].where, battle.match.winner, battle.match.outcome.rule) == (
        "destroyed",
        1,
        "assassination",
    )


@pytest.mark.proves("assassination")
@pytest.mark.parametrize(("round", "winner"), [(9, None), (10, 0)])
def test_the_defender_wins_at_the_end_of_round_10(round, winner):
    battle = Battle(unit(like=HERO), FAR, "objective", terms=terms_of("a11"), round=round, **MARKED)
    assert battle.match.winner == winner


@pytest.mark.proves("absolute-objectives")
def test_the_defender_wins_at_once_if_the_named_character_withdraws_from_a_table_edge():
    ours = [unit(1, 24, like=HERO), unit(24, 24)]
    battle = Battle(ours, FAR, "retreat", terms=terms_of("a11"), round=3, asks=True, **MARKED)
    assert battle.pick("a1").do("withdraw").match.winner == 0


@pytest.mark.proves("assassination")
@pytest.mark.parametrize(("named", "exalted"), [("a1", True), ("a2", False)])
def test_only_the_named_unit_fights_with_desperation(named, exalted):
    ours, goals = [unit(24, 28, has=13, weapons=()), HOME], (Goal(1, "priority-target", 1, named),)
    battle = Battle(ours, unit(), "melee", terms=terms_of("a11"), round=2, goals=goals)
    assert battle.roll(6, 1, 1, 1).roll(1, 1)["a1"].always_exalted == exalted


@pytest.mark.proves("convoy")
def test_the_carrier_of_the_convoy_starts_within_1_inch_of_the_left_edge():
    battle = Battle(waiting(1, 1), waiting(1, y=4), "deployment", terms=terms_of("c2"), **BEFORE)
    assert battle.refusal("place:a2", pose=Pose(3.1, 24)) == "convoy"
    assert battle.do("place:a2", pose=Pose(3, 24)).state.treasure.carrier == "a2"
    assert battle.allows("place:a1", pose=Pose(12, 24))


@pytest.mark.proves("convoy")
def test_the_carrier_of_the_convoy_has_m_6_and_the_other_side_has_the_initiative():
    battle = Battle(unit(24, 30, move=9, points=50), FAR, "initiative", terms=terms_of("c2"), **CARRIED)
    assert battle.asking == (1, "move")
    assert [battle.hold().pick("a1").allows("move", (24, 24)), battle.allows("move", (24, 23.5))] == [
        True,
        False,
    ]


@pytest.mark.proves("convoy", "absolute-objectives")
@pytest.mark.parametrize(
    ("carrier", "at", "winner"),
    [
        ("a1", (45, 24), 0),
        ("a1", (44.5, 24), None),
        ("a1", (24, 45), None),
        ("b1", (24, 45), 1),
        ("b1", (24, 3), 1),
        ("b1", (45, 24), None),
    ],
)
def test_the_convoy_is_won_by_ending_a_round_with_the_treasure_at_your_own_edge(carrier, at, winner):
    ours, theirs = (unit(*at), unit(10, 10))[:: 1 if carrier == "a1" else -1]
    battle = Battle(ours, theirs, terms=terms_of("c2"), round=2, treasure=Treasure(carrier, at))
    assert not battle.match.over
    assert battle.hold().hold().match.winner == winner


@pytest.mark.proves("convoy")
def test_the_convoy_has_no_vp_and_no_panic():
    ours = [unit(), unit(30, 30, points=900, now={"where": "destroyed", "falls": 1})]
    battle = Battle(ours, FAR, "objective", terms=terms_of("c2"), round=8, **CARRIED)
    assert (battle.state.vp, battle.state.round) == ((0, 0), 9)


@pytest.mark.proves("ambush")
def test_ambushed_defenders_start_facing_the_middle_of_the_right_edge():
    battle = Battle(waiting(1), waiting(1, y=4), "deployment", terms=terms_of("c3"), **BEFORE)
    battle.do("place:a1", pose=Pose(28, 20, 180)).do("place:b1", pose=Pose(24, 3, 135))
    assert (battle["a1"].body.facing, battle["b1"].body.facing) == (pytest.approx(11.31, abs=0.01), 135)


def test_the_sides_take_turns_to_make_the_hiding_places_basic_or_light():
    battle = Battle(waiting(1), waiting(1, y=4), "landmarks", terms=terms_of("a9"), **BEFORE)
    assert len(battle.state.sites) == 2, "a preview of the map is the table at the first decision"
    for seat, kind in enumerate(("light-cover", "basic-cover")):
        assert (battle.decision.seat, list(battle.options)) == (
            seat,
            ["kind:basic-cover", "kind:light-cover"],
        )
        battle.do(f"kind:{kind}")
    assert [(cover.kind, cover.wounds, cover.role) for cover in battle.state.sites] == [
        ("light-cover", 6, "hiding-place"),
        ("basic-cover", 12, "hiding-place"),
    ]
