"""What is settled before deployment: dispositions, the battlefield, secondaries and twists."""

from itertools import combinations, product
from random import Random

import pytest
import shapely
from msgspec.structs import replace

import wartable
from tests.games.wh40k.attacking import gun, model
from tests.games.wh40k.battles import Battle, area, unit, wall
from tests.games.wh40k.mission_tables import act, actions, mission
from wartable import InputError, Match
from wartable.dice import DiceStream
from wartable.engine.record import record_of
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.catalogue.source import records
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.missions.choosing import primary_for
from wartable.games.wh40k.missions.primaries import PRIMARIES
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.state import Setup, Terms

PAIR = ("take-and-hold", "purge-the-foe")


class Opening(Battle):
    """A battle from its very start, between armies that may take any disposition."""

    def __init__(self, listed=("", ""), **terms):
        armies = tuple(
            replace(a, disposition=d) for a, d in zip(Battle().play.setup.armies, listed, strict=True)
        )
        setup = Setup(scenario="strike-force", sides=("Ours", "Theirs"), armies=armies, terms=Terms(**terms))
        self.match = Match(GAME, GAME.begin(setup), DiceStream.seeded(0), manual=True)

    @property
    def primaries(self):
        return [side.primary for side in self.state.sides]

    @property
    def public(self):
        return self.state, GAME.scene(self.play, None), list(record_of(self.match).frames()), self.decision


def at_secondaries():
    return Opening(dispositions=PAIR, layout="bm-take-vs-purge-01").roll(6, 1).do("defend")


@pytest.mark.proves("mission-sequence")
def test_the_steps_before_the_battle_come_in_order():
    battle, steps = Opening(), []
    battle.match.set_manual(False)
    while not battle.state.round:
        steps.append(battle.decision.rule)
        battle.match.apply(battle.match.view().suggest(Random(0)).answer)
    order = [
        "force-disposition",
        "attacker-and-defender",
        "secondary-missions",
        "strategic-reserves",
        "deployment",
    ]
    assert [rule for rule in dict.fromkeys(steps) if rule in order] == order


@pytest.mark.proves("force-disposition", "primary-missions")
def test_dispositions_are_secret_until_both_give_the_primaries():
    battle = Opening().do("disruption")
    assert battle.public == Opening().do("reconnaissance").public
    assert battle.do("priority-assets").primaries == ["locate-and-deny", "extract-relic"]


def test_every_mission_of_the_data_is_declared_and_the_index_has_each_clause():
    pairings = product(dispositions().values(), repeat=2)
    assert {primary_for(*pair) for pair in pairings} == set(PRIMARIES)
    assert {card["id"] for card in records("mission_cards")} == {*PRIMARIES, *SECONDARIES}
    tables = PRIMARIES | {id: card.tactical + card.fixed for id, card in SECONDARIES.items()}
    assert [
        c.text for id, clauses in tables.items() for c in clauses if c.text not in RULES[id].summary
    ] == []


@pytest.mark.proves("battlefield")
def test_a_die_picks_the_deployment_and_another_its_layout():
    layouts = [Opening(dispositions=PAIR).roll(face, 2).state.layout for face in (1, 6)]
    assert [each.deployment for each in layouts] == ["Dawn of War", "Search and Destroy"]
    assert {(each.size, len(each.areas)) for each in layouts} == {((60, 44), 16)}


@pytest.mark.proves("attacker-and-defender")
@pytest.mark.parametrize(("role", "defender"), [("defend", 1), ("attack", 0)])
def test_the_winner_of_a_roll_off_picks_the_roles(role, defender):
    battle = Opening(dispositions=PAIR).roll(1, 1).roll(3, 3, 2, 5)
    assert battle.decision.seat == 1
    assert battle.do(role).state.defender == defender


@pytest.mark.proves("secondary-missions")
def test_secondaries_are_secret_until_both_sides_have_chosen():
    battle = at_secondaries()
    assert len(battle.options) == 1 + 6
    assert battle.do("assassination+bring-it-down").public == at_secondaries().do("tactical").public
    fixed, tactical = battle.do("tactical").state.sides
    assert (fixed.fixed, fixed.hand, fixed.deck) == (True, ("assassination", "bring-it-down"), ())
    assert (tactical.fixed, tactical.hand, len(tactical.deck)) == (False, (), 18)


def test_an_event_uses_each_lists_disposition_a_layout_of_the_pairing_and_no_twist():
    battle = Opening(listed=PAIR, event=True)
    assert (battle.primaries, battle.options["dice"].dice) == (
        ["immovable-object", "unstoppable-force"],
        (3,),
    )
    assert battle.roll(2).state.layout.id == "bm-take-vs-purge-02"
    match = wartable.new_match("wh40k", scenario="event", house_rules={"twist": "Ruinscape"})
    assert match.origin.setup.terms == Terms(event=True)


@pytest.mark.proves("mirrored-world")
def test_mirrored_world_shares_a_primary_that_is_rolled_or_agreed():
    assert Opening(dispositions=PAIR, twist="mirrored-world").roll(6, 4).primaries == ["gather-intel"] * 2
    assert (
        Opening(dispositions=PAIR, twist="mirrored-world", mission="sabotage").primaries == ["sabotage"] * 2
    )


@pytest.mark.proves("scrambled-communications")
def test_scrambled_communications_swaps_the_primaries():
    battle = Opening(dispositions=PAIR, twist="scrambled-communications")
    assert battle.primaries == ["unstoppable-force", "immovable-object"]


def ruin(**more):
    return [area("ruin", 19.5, 2, 20.5, 42, wall(20, 2, 42, **more))]


@pytest.mark.proves("ruinscape")
@pytest.mark.parametrize("twist", ["", "ruinscape"])
def test_in_a_ruinscape_a_vehicle_drives_through_walls(twist):
    battle = Battle(unit(model(has="VEHICLE"), (18, 20)), areas=ruin(), terms=Terms(twist=twist))
    assert battle.pick("a1").allows("normal", models=battle.stances((22, 20))) == bool(twist)


def test_a_ruinscape_does_not_let_a_vehicle_charge_through_walls():
    def can_charge(has):
        ours, theirs = unit(model(has=has), (18, 20)), unit(None, (25, 20))
        battle = Battle(ours, theirs, "charge", areas=ruin(), terms=Terms(twist="ruinscape"))
        if "unit:a1" in battle.options and battle.state.phase == "charge":
            battle.pick("a1").roll(44)
        return battle.state.phase == "charge"

    assert (can_charge("INFANTRY"), can_charge("VEHICLE")) == (True, False)


def can_shoot(battle):
    return "unit:a1" in battle.options and battle.state.phase == "shooting"


@pytest.mark.proves("night-fighting")
@pytest.mark.parametrize("abilities", [(), ("INDIRECT FIRE",)])
@pytest.mark.parametrize(
    ("twist", "gap", "can"), [("", 19, True), ("night-fighting", 18, True), ("night-fighting", 19, False)]
)
def test_at_night_nothing_is_shot_from_over_18_inches(abilities, twist, gap, can):
    ours, theirs = unit(model(gun(*abilities)), (10, 20)), unit(None, (11 + gap, 20))
    assert can_shoot(Battle(ours, theirs, "shooting", terms=Terms(twist=twist))) == can


@pytest.mark.proves("nowhere-to-hide")
@pytest.mark.parametrize("twist", ["", "nowhere-to-hide"])
def test_with_nowhere_to_hide_ground_floor_windows_are_open(twist):
    areas = [area("ruin", 19.5, 2, 26, 42, wall(20, 2, 42, windows=True))]
    battle = Battle(
        unit(model(gun()), (14, 20)), unit(None, (23, 20)), "shooting", areas=areas, terms=Terms(twist=twist)
    )
    assert can_shoot(battle) == bool(twist)


@pytest.mark.proves("martial-pride")
@pytest.mark.parametrize(("has", "can"), [("INFANTRY", False), ("INFANTRY, BATTLELINE", True)])
def test_with_martial_pride_battleline_acts_after_advancing_and_shoots_after_acting(has, can):
    def battle(*marks):
        ours = [unit(model(gun(), has=has), (20, 6), marks=marks)]
        return mission("sabotage", ours, [(30, 6)], "shooting", terms=Terms(twist="martial-pride"))

    assert bool(actions(battle("advanced"), "a1")) == can
    assert ("shoot:b1" in act(battle(), "a1", "sabotage", "north").options) == can


def home_made(deployment=2, centrals=1):
    return Opening(dispositions=PAIR, layout="home-made").roll(deployment, centrals).roll(1, 6)


@pytest.mark.proves("home-made-layout")
@pytest.mark.parametrize(("deployment", "centrals"), [(2, 1), (6, 6)])
def test_players_take_turns_to_place_16_areas_and_each_has_a_ready_proposal(deployment, centrals):
    battle, seats = home_made(deployment, centrals), []
    while battle.decision.rule == "home-made-layout":
        seats.append(battle.decision.seat)
        battle.do(next(iter(battle.options)))
    layout = battle.state.layout
    assert seats == [1, 0] * 8
    assert sorted(site.areas for site in layout.sites) == sorted(
        (a.id,) for a in layout.areas[: len(layout.sites)]
    )
    assert not any(
        a.intersects(b) for a, b in combinations((shapely.Polygon(a.outline) for a in layout.areas), 2)
    )


@pytest.mark.parametrize(("face", "centrals"), [(5, [(30, 22)]), (6, [(30, 16), (30, 28)])])
def test_on_a_six_a_home_made_table_has_two_central_objectives(face, centrals):
    sites = home_made(2, face).state.layout.sites
    assert [site.at for site in sites if site.role == "central"] == centrals
    assert [(site.at, site.home) for site in sites if site.role == "home"] == [((10, 22), 0), ((50, 22), 1)]


def test_objective_points_are_covered_first_by_areas_on_the_table_that_do_not_overlap():
    battle = home_made()
    first, second = list(battle.options)[:2]
    assert not any(battle.allows(first, pose=wartable.Pose(*at)) for at in ((18, 10), (30, 2)))
    battle.put(first, 30, 22)
    assert [battle.allows(second, pose=wartable.Pose(*at)) for at in ((30, 22), (10, 22))] == [False, True]


def test_the_house_form_has_the_terms_and_leaves_points_alone():
    draft = {"units": {"Typhus": 1}, "Twist": "Mirrored World", "second_disposition": "Disruption"}
    form = GAME.form("house", draft)
    values = {field.key: field.value for field in form.fields}
    assert (values["twist"], values["mission"], values["second_disposition"]) == (
        "mirrored-world",
        "",
        "disruption",
    )
    assert form.draft["units"] == {"Typhus": 1}
    house = form.draft | {"layout": "home-made", "first_painted": False}
    assert wartable.new_match("wh40k", house_rules=house).origin.setup.terms == Terms(
        twist="mirrored-world", layout="home-made", dispositions=("", "disruption"), painted=(False, True)
    )
    with pytest.raises(InputError, match="Night Fighting"):
        GAME.form("house", {"twist": "Night Fightin"})
