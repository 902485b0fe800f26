"""The book's sixteen scenarios, each set up on every size of battlefield."""

import pytest

import wartable
from wartable import Answer
from wartable.games.damocles.game import GAME
from wartable.games.damocles.state import SETUP_PHASES
from wartable.games.damocles.victory.objectives import STANDARD, scores

# Left and right as shares of the frontage, and then inches from the first army's edge.
SOUTH, NORTH, FLANKS = [(0, 1, 0, 12)], [(0, 1, 36, 48)], [(0, 1, 42, 48), (0, 1, 0, 6)]
ZONES = {
    "a2": ([(0, 0.75, 0, 12)], [(0.25, 1, 36, 48)]),
    "a5": ([(0, 1, 0, 15)], [(0, 1, 33, 48)]),
    "a6": ([(0, 1, 0, 18)], NORTH),
    "a7": ([(0, 1, 0, 9)], [(0, 1, 39, 48)]),
    "a11": ([(0, 1, 18, 30)], FLANKS),
    "b2": ([(0, 0.75, 0, 12)], [*NORTH, (None, 1, 24, 36)]),  # the last 6″
    "c1": ([(0, 1, 0, 18)], NORTH),
    "c2": ([(0, 0.5, 16, 32)], FLANKS),
    "c3": ([(0, 0.75, 18, 30)], FLANKS),
}
# The scenery points of each purchase on the three battlefields, from the book. A5's dice are all 2s.
TERRAIN = {
    "a1": [("no-mans-land", 2, 4, 6)],
    "a2": [("random", 4, 8, 12)],
    "a3": [("random", 5, 10, 15)],
    "a4": [("disputed-land", 7, 14, 21)],
    "a5": [("no-mans-land", 2, 4, 6)],
    "a6": [("defensive", 10, 20, 30)],
    "a7": [("disputed-land", 7, 14, 21)],
    "a8": [("defensive", 12, 24, 36)],
    "a9": [("no-mans-land", 4, 8, 12)],
    "a10": [("no-mans-land", 2, 4, 6)],
    "a11": [("random", 8, 8, 8), ("defensive", 12, 12, 12)],
    "b1": [("defensive", 4, 8, 12), ("random", 4, 8, 12)],
    "b2": [("random", 3, 6, 9), ("defensive", 6, 12, 18)],
    "c1": [("defensive", 10, 20, 30)],
    "c2": [("offensive", 10, 20, 30)],
    "c3": [("offensive", 16, 32, 48)],
}
DEPLOYMENT = dict.fromkeys(["a6", "a8", "b2", "c1"], "attack-defense") | dict.fromkeys(
    ["a11", "c2", "c3"], "defender-first"
)
REINFORCEMENT = {"a3": (3, (70, 70)), "a4": (3, (50, 50)), "a6": (5, (50, 100))}
OBJECTIVES = {
    "a1": {"land-domination": 3, "symbolic-victory": 1},
    "a2": {"cut-retreat": 3, "instill-fear": 1},
    "a3": {"disorganization": 3},
    "a4": {"land-domination": 3, "they-have-fallen": 0},
    "a5": {"destruction": 3, "priority-target": 1},
    "a6": {"instill-fear": 3, "they-have-fallen": 3},
    "a7": {"home-field-advantage": 3, "strategic-position": 3},
    "a8": {"home-field-advantage": 3},
    "a9": {"cut-retreat": 3, "destruction": 0},
    "a10": {"strategic-position": 3},
    "b1": {"cut-retreat": 3, "strategic-position": 1},
    "b2": {"cut-the-head": 3, "priority-target": 1},
    "c1": {"strategic-position": 1, "priority-target": 1},
    "c3": {"instill-fear": 3, "they-have-fallen": 3, "bringer-of-hope": 1},
}
SWITCHES = {
    "stand_firm": {"a6", "a8", "b1", "b2", "c1", "c3"},
    "surprise": {"a6", "a11", "c2", "c3"},
    "desperation": {"a6", "b2", "c3"},
    "confusion": {"a6"},
}
HOOKS = {
    "a5": "vengeance",
    "a8": "profanation",
    "a9": "treasure-hunt",
    "a10": "fortification",
    "a11": "assassination",
    "c2": "convoy",
    "c3": "ambush",
}


def set_up(id, size):
    """Places a few pieces at most, to be quick. Gives the battle, and each purchase's opening budgets."""
    armies = [f"{faction}-{('small', 'medium', 'large')[size - 1]}" for faction in ("brasswall", "cairn")]
    match, budgets = wartable.new_match("damocles", armies, id, seed=size, dice="manual"), {}
    while (state := match.run.play.state).phase in SETUP_PHASES:
        options = [option.id for option in match.decision.options]
        if any(state.scenery):
            budgets.setdefault(state.purchase, state.scenery)
        if match.decision.rule == "no-mans-land" and "dice" in options:
            match.apply(Answer("dice", dice=(2,) * size))
        elif "dice" in options:  # the first army wins roll-offs, and terrain is the dearest
            match.apply(Answer("dice", dice=(match.decision.options[0].dice[0] - match.decision.seat,)))
        else:
            match.apply(Answer("pass" if "pass" in options else options[0]))
    return match.run.play, list(budgets.values())


@pytest.mark.proves("random", "defensive", "offensive", "victory-points")
@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("id", TERRAIN)
def test_a_scenario_has_its_zones_terrain_and_objectives_on_every_battlefield(id, size):
    (play, budgets), front = set_up(id, size), 24 * size
    assert (play.table.right, play.table.bottom, GAME.faults(play)) == (front, 48, [])

    for seat, zone in enumerate(ZONES.get(id, (SOUTH, NORTH))):
        boxes = [(front - 6 if a is None else a * front, b * front, low, high) for a, b, low, high in zone]
        assert [(box.left, box.right, 48 - box.bottom, 48 - box.top) for box in play.zones[seat]] == boxes
        assert play.present(seat)

    bought = [(method, points[size - 1]) for method, *points in TERRAIN[id]]
    assert [purchase.method for purchase in play.terms.terrain] == [method for method, _ in bought]
    assert budgets == [(n * (method != "offensive"), n * (method != "defensive")) for method, n in bought]

    fixed = [(site.kind, site.at, site.rooms) for site in play.state.sites if site.seat is None]
    assert fixed == {
        "a9": [("basic-cover", (x, 24), (1,)) for x in (12, 36, 60)[:size]],
        "a10": [("fortified-cover", (front / 2, 24), (2,) * size)],
    }.get(id, [])
    assert (play.river and (play.river.top, play.river.bottom)) == ((22, 26) if id == "b1" else None)

    # The fort is the only Strategic Position that is sure to exist.
    asked = dict.fromkeys(STANDARD, 1) | OBJECTIVES.get(id, {}) if id != "c2" else {}
    wanted, unsure = (
        {name for name, times in asked.items() if times},
        {"home-field-advantage", "strategic-position"},
    )
    assert {label.rule for label in scores(play, 0)} - unsure - {
        "stand-firm",
        "fortification",
    } == wanted - unsure
    assert all(goal.times == asked.get(goal.objective, 1) for goal in play.state.goals)


@pytest.mark.parametrize("id", TERRAIN)
def test_a_scenario_has_its_own_rules_and_no_others(id):
    terms = wartable.new_match("damocles", scenario=id, dice="manual").run.play.terms
    coming = terms.reinforcement and (terms.reinforcement.round, terms.reinforcement.deployed)
    assert (terms.deployment, coming) == (DEPLOYMENT.get(id, "alternating"), REINFORCEMENT.get(id))
    assert (terms.objectives, terms.hook) == (OBJECTIVES.get(id, {}), HOOKS.get(id, ""))
    assert {name for name in SWITCHES if getattr(terms, name)} == {
        n for n, ids in SWITCHES.items() if id in ids
    }
    assert (terms.night, terms.panic_from) == ("rolled" if id == "a11" else "never", 10 if id == "a5" else 7)
