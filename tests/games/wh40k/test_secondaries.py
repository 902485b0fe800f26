"""The 18 secondary missions, and how their cards are drawn, scored and discarded."""

from random import Random

import pytest

from tests.games.wh40k.attacking import hero, model
from tests.games.wh40k.battles import unit
from tests.games.wh40k.mission_tables import act, actions, end_turn, holding, slain, vp
from wartable.engine.orders import default_orders, standing_answer
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.state import Score, Terms, Token


def scored(cards, ours="", theirs="", **fields):
    battle = holding(cards, ours, theirs, **fields)
    while not battle.match.over and battle.decision.window == "scoring":
        battle.do("pass")
    return vp(battle, round=fields.get("round", 2))


def drawing(deck, ours="", theirs="", hand="", **fields):
    return holding(hand, ours, theirs, "command-start", deck=deck, **fields)


def cards(battle):
    side = battle.state.sides[0]
    return " ".join(side.hand), " ".join(side.deck)


@pytest.mark.proves("tactical-missions")
def test_two_more_cards_are_drawn_each_by_a_die_with_a_side_for_each_card_left():
    battle = drawing("centre-ground cleanse no-prisoners outflank", hand="assassination display-of-might")
    assert battle.options["dice"].dice == (4,)
    assert "3 No Prisoners" in battle.decision.prompt
    assert battle.roll(3).options["dice"].dice == (3,)
    assert cards(battle.roll(3)) == (
        "assassination display-of-might no-prisoners outflank",
        "centre-ground cleanse",
    )


def test_the_last_card_of_a_deck_needs_no_roll():
    assert cards(drawing("outflank")) == ("outflank", "")


@pytest.mark.parametrize(("answer", "points", "hand"), [("pass", 2, ""), ("keep", 0, "no-prisoners")])
def test_scoring_a_card_is_optional_and_discards_it(answer, points, hand):
    battle = holding("no-prisoners", "", [slain()]).do(answer)
    assert (vp(battle), cards(battle)[0]) == (points, hand)


def test_the_player_whose_turn_it_is_scores_first():
    battle = holding("no-prisoners", "", [slain(), "centre"], active=1, enemy={"hand": ("centre-ground",)})
    assert battle.asking == (1, "centre-ground")
    assert battle.do("pass").asking == (0, "no-prisoners")


@pytest.mark.proves("discarding-cards")
def test_discarding_any_number_of_cards_gains_one_cp():
    battle = holding("outflank cleanse plunder").do("outflank").do("plunder")
    assert (battle.state.sides[0].cp, cards(battle)[0]) == (1, "cleanse")
    assert holding("outflank", active=1).decision.window != "discard"


@pytest.mark.proves("event")
@pytest.mark.parametrize(("event", "cp"), [(False, 1), (True, 0)])
def test_at_an_event_the_discard_counts_against_the_cap_on_cp(event, cp):
    battle = holding("outflank cleanse", side={"gained": 1}, terms=Terms(event=event)).do("outflank")
    assert battle.state.sides[0].cp == cp


@pytest.mark.proves("swapping-a-card")
def test_one_card_may_be_swapped_once_for_a_cp():
    def swapping(**fields):
        return holding("outflank", "", "", "command-end", deck="cleanse plunder", **fields)

    battle = swapping(cp=(2, 0)).do("outflank").roll(2)
    side = battle.state.sides[0]
    assert (cards(battle), side.cp) == (("plunder", "cleanse"), 1)
    assert swapping(cp=(2, 0), side={"spent": side.spent}).state.stage == "movement"
    assert swapping(cp=(0, 0)).state.stage == "movement"


@pytest.mark.parametrize("card", ["behind-enemy-lines", "forward-position"])
def test_some_cards_may_go_back_in_the_deck_in_round_one(card):
    deck = f"{card} no-prisoners outflank"
    assert cards(drawing(deck, round=1).roll(1, 1).do("redraw")) == ("no-prisoners outflank", card)
    assert drawing(deck, round=2).roll(1, 1).decision.window != "redraw"


def test_defend_stronghold_must_go_back_in_round_one():
    battle = drawing("defend-stronghold no-prisoners outflank", round=1).roll(1, 1)
    assert cards(battle) == ("no-prisoners outflank", "defend-stronghold")


def test_cleanse_and_plunder_may_be_exchanged_when_both_are_held():
    battle = drawing("cleanse outflank plunder").roll(1, 2)
    assert cards(battle.do("pass").do("redraw")) == ("cleanse outflank", "plunder")


@pytest.mark.parametrize(
    ("card", "prey"), [("bring-it-down", [model(w=10)]), ("a-grievous-blow", [model()] * 13)]
)
def test_a_card_with_no_prey_on_the_table_may_be_discarded_for_another(card, prey):
    deck = f"{card} no-prisoners outflank"
    assert cards(drawing(deck, "", [unit(prey)]).roll(1, 1).do("redraw")) == ("no-prisoners outflank", "")
    assert drawing(deck, "", [unit(prey, (44, 14))]).roll(1, 1).decision.window != "redraw"


@pytest.mark.proves("fixed-missions")
def test_a_fixed_card_scores_by_itself_stays_and_stops_at_twenty():
    earlier = (Score("bring-it-down", "secondary", 1, 14),)
    dead = [slain(models=[model(w=10)] * 2)]
    battle = holding("bring-it-down assassination", "", dead, fixed=True, side={"scores": earlier})
    assert (vp(battle), cards(battle)[0], battle.state.active) == (20, "bring-it-down assassination", 1)


@pytest.mark.proves("assassination")
def test_assassination_pays_for_characters():
    alive = unit(hero(), (44, 14))
    dead = [slain(models=[hero(w=4), hero(w=3), model()]), alive]
    assert [scored("assassination", "", dead, fixed=fixed) for fixed in (False, True)] == [5, 7]
    assert scored("assassination", "", [slain(), alive]) == 0
    assert scored("assassination", "", [unit([hero(), model()], (44, 14), wounds=(0, 1))]) == 5


@pytest.mark.proves("bring-it-down", "a-grievous-blow")
@pytest.mark.parametrize(
    ("card", "big", "small"),
    [("bring-it-down", [model(w=10)], [model(w=9)]), ("a-grievous-blow", [model()] * 13, [model()] * 12)],
)
def test_big_models_and_big_units_pay_once_or_if_fixed_each(card, big, small):
    def dead(models):
        return unit(models, (50, 2), wounds=(0,) * len(models), place="gone")

    assert [scored(card, "", [dead(big), dead(big)], fixed=fixed) for fixed in (False, True)] == [5, 8]
    assert scored(card, "", [dead(small)]) == 0


@pytest.mark.proves("engage-on-all-fronts")
def test_engage_on_all_fronts_counts_only_fit_units():
    three = ["north", "near", "far"]
    shaken, flier = unit(None, (40, 38), shocked=True), unit(model(has="AIRCRAFT"), (40, 38))
    assert [scored("engage-on-all-fronts", [*three, last]) for last in ("south", shaken, flier)] == [5, 3, 3]
    assert [scored("engage-on-all-fronts", [*three, "south"][:n], fixed=True) for n in (2, 3, 4)] == [0, 2, 4]


@pytest.mark.proves("no-prisoners", "overwhelming-force")
def test_kills_pay_in_either_turn_up_to_five():
    assert [scored("no-prisoners", "", [slain()] * n, active=1) for n in (1, 2, 3)] == [2, 4, 5]
    assert [scored("overwhelming-force", "", [slain("south")] * n + [slain()]) for n in (0, 1, 2)] == [
        0,
        3,
        5,
    ]


@pytest.mark.proves("behind-enemy-lines")
@pytest.mark.parametrize(("ours", "points"), [([(48.2, 5)], 0), ([(49, 5)], 3), ([(49, 5), (49, 9)], 5)])
def test_behind_enemy_lines_pays_for_units_wholly_in_the_enemy_zone(ours, points):
    assert scored("behind-enemy-lines", ours) == points


@pytest.mark.proves("forward-position")
def test_forward_position_needs_the_enemys_home_or_every_expansion():
    assert [
        scored("forward-position", o) for o in ("south", "north south", "theirs", "north south theirs")
    ] == [0, 5, 5, 5]


@pytest.mark.proves("secure-no-mans-land")
def test_secure_no_mans_land_needs_two_objectives_there():
    assert [scored("secure-no-mans-land", ours) for ours in ("home north theirs", "north centre")] == [0, 5]


@pytest.mark.proves("a-tempting-target")
@pytest.mark.parametrize(("named", "points"), [("north", 5), ("south", 0)])
def test_the_enemy_names_the_tempting_target(named, points):
    battle = drawing("a-tempting-target", "north")
    assert (battle.decision.seat, set(battle.options)) == (1, {"place:north", "place:centre", "place:south"})
    assert vp(end_turn(battle.do(f"place:{named}"))) == points


@pytest.mark.proves("centre-ground")
@pytest.mark.parametrize(("ours", "theirs", "points"), [(27, 37, 5), (27, 36, 3), (27, 33, 0), (26, 37, 0)])
def test_centre_ground_pays_more_the_further_off_the_enemy_is(ours, theirs, points):
    assert scored("centre-ground", [(ours, 22)], [(theirs, 22)]) == points


@pytest.mark.proves("outflank")
@pytest.mark.parametrize(
    ("ours", "points"),
    [([(40, 7)], 0), ([(20, 6), (20, 38)], 0), ([(40, 6)], 3), ([(40, 6), (20, 38)], 5), ([(55, 12)], 5)],
)
def test_outflank_needs_an_edge_abroad_and_pays_more_for_the_opposite_one(ours, points):
    assert scored("outflank", ours) == points  # our last unit is by the west edge


@pytest.mark.proves("display-of-might")
def test_display_of_might_pays_more_in_the_enemys_turn():
    assert [scored("display-of-might", "north near", "south", active=seat) for seat in (0, 1)] == [2, 5]
    assert scored("display-of-might", ["north", (12.2, 10)], "south") == 0


@pytest.mark.proves("cleanse")
@pytest.mark.parametrize(("places", "points"), [(["north"], 2), (["north", "south"], 5)])
def test_cleanse_pays_for_one_objective_or_two(places, points):
    battle = holding("cleanse", "north south home", "", "shooting")
    assert actions(battle, "a3") == []
    for n, place in enumerate(places, 1):
        act(battle, f"a{n}", "cleanse", place)
    assert vp(end_turn(battle)) == points


@pytest.mark.proves("plunder")
def test_plunder_needs_an_area_with_no_part_in_your_territory():
    battle = holding("plunder", "far near centre south", "", "shooting")
    assert [actions(battle, id) for id in ("a2", "a3")] == [[], []]
    assert actions(act(battle, "a1", "plunder", "FAR"), "a4") == []
    assert vp(end_turn(battle)) == 5


@pytest.mark.proves("beacon")
@pytest.mark.parametrize(("x", "points"), [(12.2, 0), (20, 3), (31, 5)])
def test_the_beacon_scores_after_the_enemys_turn(x, points):
    battle = drawing("beacon", [(x, 12), "south", unit()])
    assert "unit:a3" not in battle.options
    assert vp(end_turn(battle.pick("a1"))) == 0
    assert vp(end_turn(battle)) == points


def test_the_second_player_scores_the_enemys_turn_cards_as_the_last_round_ends():
    beacon = (Token("beacon", 0, "a1"),)
    assert [scored("beacon", "south", tokens=beacon, round=5, first=first) for first in (0, 1)] == [0, 5]


@pytest.mark.proves("burden-of-trust")
def test_burden_of_trust_pays_for_objectives_whose_own_guard_is_there():
    battle = drawing("burden-of-trust", "home north south").do("by-hand")
    battle.pick("a1").pick("a2").do("pass").pick("a1").do("pass")
    assert vp(end_turn(end_turn(battle))) == 4
    assert vp(end_turn(end_turn(drawing("burden-of-trust", "home north south").do("pass")))) == 5


def test_a_guard_must_be_on_the_table():
    battle = drawing("burden-of-trust", ["home", unit()]).do("by-hand")
    assert set(battle.options) == {"unit:a1", "unit:a3", "pass"}


def test_guards_are_named_again_as_each_turn_starts():
    old = (Token("burden-of-trust", 0, "a1", "theirs"),)
    battle = holding("burden-of-trust", "north", "", "turn", tokens=old).do("pass")
    assert [token.note for token in battle.state.tokens if token.on == "a1"] == ["north"]


@pytest.mark.proves("defend-stronghold")
@pytest.mark.parametrize(
    ("ours", "theirs", "points"), [("home", "", 5), ("home", [(12.2, 5)], 3), ("", "", 0)]
)
def test_defend_stronghold_pays_for_home_and_a_clear_zone(ours, theirs, points):
    assert scored("defend-stronghold", ours, theirs, active=1) == points
    assert scored("defend-stronghold", ours, theirs, active=0) == 0


def test_standing_orders_score_a_card_but_ask_when_waiting_would_pay_more():
    def answer(card):
        return standing_answer(holding(card, "north centre").match.view(), default_orders(GAME))

    assert (answer("secure-no-mans-land").option, answer("display-of-might")) == ("pass", None)


@pytest.mark.parametrize(("ours", "advised"), [([(44, 12)], "pass"), ("home", "behind-enemy-lines")])
def test_advice_is_to_discard_only_a_card_that_is_out_of_reach(ours, advised):
    view = holding("behind-enemy-lines", ours).match.view()
    assert view.suggest(Random(0)).answer.option == advised
