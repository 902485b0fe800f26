"""Mustering for Boarding Actions, and beginning one."""

import pytest

import wartable
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.armies.legality import most_copies
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.catalogue import faction
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.game import GAME

DETACHMENTS = [each for each in faction("death-guard").detachments if each.places]
TYPHUS = {"profile": "Typhus", "warlord": True}
MARINES = "space-marines-boarding-party"


def army(*units, detachment="Vectors of Decay", faction="Death Guard", **more):
    entries = [{"profile": each} if isinstance(each, str) else each for each in units]
    return {"game": "wh40k", "faction": faction, "detachments": [detachment], "units": entries, **more}


def check(*units, **more):
    return GAME.check_army(Document(army(*units, **more), "army"), None)


@pytest.mark.proves("boarding-patrol")
@pytest.mark.parametrize(
    ("units", "more", "problem"),
    [
        (["Plague Marines"], {}, ""),
        ([{"profile": "Plague Marines", "warlord": True}], {}, ""),
        ([TYPHUS, "Tallyman", "Plague Marines", "Poxwalkers"], {}, ""),
        (["Tallyman"], {}, "needs a Warlord"),
        ([TYPHUS, "Lord of Contagion"], {}, "Of lords and Plaguecasters it has 2"),
        ([TYPHUS, "Lord of Contagion"], {"detachment": "Arch-Contaminators"}, ""),
        ([TYPHUS, "Typhus"], {"detachment": "Arch-Contaminators"}, "2 units of Typhus"),
        (["Plague Marines"], {"detachment": "Unclean Uprising"}, "no place for Plague Marines"),
        (["Poxwalkers"], {}, "more units of Poxwalkers than of Plague Marines"),
        ([{"profile": "Plague Marines", "count": 6}], {}, "5 or 7 or 10"),
        ([{"profile": "Plague Marines", "count": 10}] * 3, {}, "limit for Boarding Patrol is 500"),
        ([TYPHUS | {"enhancement": "Expert Breacher"}], {}, "EPIC HERO"),
        (
            [TYPHUS | {"attached_to": "Deathshroud Terminators"}, "Deathshroud Terminators"],
            {},
            "nobody is attached",
        ),
        ([TYPHUS], {"size": "Incursion"}, "only for a Boarding Patrol"),
        ([TYPHUS], {"size": "Boarding Patrol", "detachment": "Virulent Vectorium"}, "needs one detachment"),
    ],
)
def test_a_patrol_keeps_to_its_detachments_places(units, more, problem):
    problems = check(*units, **more).problems
    assert [problem in each for each in problems] == ([True] if problem else [])


@pytest.mark.proves("boarding-party")
def test_another_faction_musters_a_boarding_party_of_infantry():
    party = {"faction": "Adeptus Astartes", "detachment": "Boarding Party"}
    assert check({"profile": "Lieutenant", "warlord": True}, "Intercessor Squad", **party).legal
    assert check("Impulsor", **party).problems == ("Boarding Party has no place for Impulsor.",)


@pytest.mark.parametrize("detachment", DETACHMENTS, ids=lambda each: each.id)
def test_no_legal_death_guard_patrol_has_a_manual_rule(detachment):
    roster = Roster.read(GAME.armies[f"death-guard-{detachment.id}"])
    sheets = [sheet for sheet in roster.faction.with_allies if most_copies(roster, sheet)]
    assert len(sheets) >= 6
    units = [{"profile": "Lord of Contagion", "enhancement": each.name} for each in detachment.enhancements]
    units += ({"profile": sheet.name, "models": [{"wargear": sheet.wargear}]} for sheet in sheets)
    found = check(*units, detachment=detachment.name)
    assert (found.manual, found.unread) == ((), ())
    printed = {enforced("death-guard", rule.name): rule.cost for rule in detachment.rules if rule.cost}
    assert {e.rule: e.cost for e in FACTIONS if isinstance(e, Usable) and e.rule in printed} == printed


def test_the_builder_offers_the_detachments():
    form = GAME.form("army", {"faction": "Death Guard", "size": "Boarding Patrol"})
    (field,) = (each for each in form.fields if each.key == "detachments")
    assert {each.name for each in DETACHMENTS} <= {pick.value for pick in field.picks}


def test_patrols_and_armies_are_kept_apart():
    assert [GAME.check_army(GAME.armies[id], None).mode for id in (MARINES, "necrons-1000")] == [
        "Boarding Actions",
        "",
    ]
    with pytest.raises(InputError, match="is not one"):
        wartable.new_match("wh40k", [MARINES, "necrons-1000"], "boarding-reactor")
    with pytest.raises(InputError, match="only fight a Boarding Action"):
        wartable.new_match("wh40k", [MARINES, "necrons-1000"], "incursion")


@pytest.mark.proves("underdog")
def test_the_underdog_begins_with_a_cp():
    def cp(*units):
        match = wartable.new_match("wh40k", [army("Plague Marines"), army(*units)], "boarding-reactor", 0)
        return [side.cp for side in match.run.play.state.sides]

    assert (cp(TYPHUS), cp("Deathshroud Terminators")) == ([0, 0], [1, 0])


@pytest.mark.proves("confined-spaces")
def test_nothing_flies_or_races_aboard_a_ship():
    party = army(
        "Assault Intercessors with Jump Packs",
        "Desolation Squad",
        faction="Adeptus Astartes",
        detachment="Boarding Party",
    )
    match = wartable.new_match("wh40k", [party, MARINES], "boarding-reactor", 0)
    jumper, gunner = (each.models[-1] for each in match.origin.setup.armies[0].recruits)
    assert (jumper.characteristics.move, "FLY" in jumper.keywords) == (9, False)
    assert not any(profile.has("indirect-fire") for weapon in gunner.weapons for profile in weapon.profiles)


def test_the_odds_know_a_patrols_enhancements_and_stratagems():
    def ask(**more):
        lord = {"unit": "Lord of Contagion", "faction": "Death Guard", "detachments": ["Vectors of Decay"]}
        target = {"models": [{"toughness": 9, "count": 20}]}
        return wartable.odds({"game": "wh40k", "attacker": lord | {"melee": True} | more, "target": target})

    killer = ask(enhancement="Close-Quarters Killer")
    assert killer.applied == ["Close-Quarters Killer"]
    assert killer.stages["wounds"] > ask().stages["wounds"]
    assert "Chinks in the Armour" in killer.toggles["attacker"]


def test_the_odds_page_takes_a_ready_patrol():
    draft = {
        "view": "lists",
        "attacking": "list:death-guard-arch-contaminators",
        "defending": f"list:{MARINES}",
    }
    form = GAME.form("odds", draft)
    assert form.problems == ()
    assert any("Deathshroud Terminators" in row[0] for row in form.grids[0].rows)
