from random import Random

import pytest
from msgspec.structs import replace

import wartable
from tests.games.wh40k.battles import Battle, listed, real
from wartable.engine.errors import InputError
from wartable.games.wh40k.abilities.declaring import Gives
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.catalogue import faction
from wartable.games.wh40k.content import RULES, enforced
from wartable.games.wh40k.factions.death_guard.gift import CHOSEN, PLAGUES
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.odds.contests import Contest
from wartable.games.wh40k.odds.exact import Pool, outcome
from wartable.games.wh40k.odds.parties import party_of
from wartable.games.wh40k.odds.queries import SituationQuery, UnitQuery
from wartable.games.wh40k.odds.rulebook import RULEBOOK
from wartable.games.wh40k.odds.sides import Attacker, Defender, all_pools

MARINES = {"unit": "Intercessor Squad", "faction": "Adeptus Astartes"}
BOLTERS = [{"count": 10, "skill": 3, "strength": 4}]


def guard(unit, *detachments, **more):
    return {"unit": unit, "faction": "Death Guard", "detachments": detachments, **more}


def ask(attacker, target=MARINES, **situation):
    side = {"weapons": attacker} if isinstance(attacker, list) else {"attacker": attacker}
    return wartable.odds({"game": "wh40k", **side, "target": target, "situation": situation})


def test_a_rule_that_a_unit_always_holds_applies_by_itself():
    blades = [BOLTERS[0] | {"melee": True}]
    led = ask(blades, guard("Poxwalkers", leaders=["Typhus"]))
    assert led.applied == [RULES["destroyer-hive"].name]
    assert led.stages["hits"] == pytest.approx(5)
    assert "Typhus: Eater Plague" in led.not_applied
    assert ask(blades, guard("Typhus")).applied == []


def test_an_enhancement_changes_only_its_bearers_attacks():
    squad = guard("Plague Marines", "Virulent Vectorium", leaders=["Lord of Poxes"], melee=True)
    plain, enhanced = ask(squad), ask(squad | {"enhancement": "Furnace of Plagues"})
    assert enhanced.stages["attacks"] == pytest.approx(plain.stages["attacks"] + 1)


def test_only_the_toggles_that_could_matter_are_offered():
    typhus = guard("Typhus", "Virulent Vectorium", melee=True)
    assert ask(typhus).toggles == {"attacker": [], "target": ["Afflicted"]}
    assert ask(typhus, MARINES | {"active": ["afflicted"]}).toggles["target"] == [
        "Afflicted",
        "Rattlejoint Ague",
    ]
    assert "Creeping Blight" in ask(guard("Plague Marines", "Virulent Vectorium")).toggles["attacker"]
    assert "Creeping Blight" not in ask(guard("Defiler", "Virulent Vectorium")).toggles["attacker"]
    assert "Creeping Blight" not in ask(guard("Plague Marines")).toggles["attacker"]
    assert "Overwhelming Generosity" in ask(guard("Defiler", "Virulent Vectorium")).toggles["target"]
    assert (
        "Overwhelming Generosity" not in ask(guard("Plague Marines", "Virulent Vectorium")).toggles["target"]
    )
    assert "Smokescreen" in ask(BOLTERS, guard("Chaos Rhino")).toggles["target"]
    assert "Smokescreen" not in ask(BOLTERS, guard("Poxwalkers")).toggles["target"]
    assert "Gnawing Hunger" in ask(guard("Poxwalkers", "Shamblerot Vectorium")).toggles["attacker"]


def test_a_typed_target_can_be_afflicted():
    typed = {"models": [{"count": 20, "toughness": 5, "save": 4}]}
    sick = typed | {"active": ["Afflicted", "Rattlejoint Ague"]}
    worse = {"models": [{"count": 20, "toughness": 4, "save": 5}]}
    assert ask(guard("Poxwalkers"), sick).slain == pytest.approx(ask(guard("Poxwalkers"), worse).slain)


def test_disgustingly_resilient_spares_nothing_of_a_devastating_wound():
    shot = [{"skill": 3, "strength": 6, "ap": -5, "damage": 2, "abilities": ["DEVASTATING WOUNDS"]}]
    marines = guard("Plague Marines", "Virulent Vectorium", active=["Disgustingly Resilient"])
    assert ask(shot, marines).wounds_lost[1:3] == pytest.approx([4 / 6 * 2 / 6, 4 / 6 * 1 / 6])


def test_epic_challenge_is_for_one_character():
    squad = guard("Poxwalkers", leaders=["Typhus"], melee=True, active=["Epic Challenge"])
    target = MARINES | {"count": 10, "leaders": ["Captain"]}
    pox = next(iter(all_pools(party_of(UnitQuery(unit="Poxwalkers")), True)))
    assert ask(squad, target).leader_slain > 0.2
    assert ask(squad | {"weapons": [pox]}, target).leader_slain < 0.001


def test_a_rule_for_its_own_shooting_phase_is_off_in_overwatch():
    haulers, rhino = guard("Myphitic Blight-haulers"), guard("Chaos Rhino")
    assert ask(haulers, rhino).applied == ["Tank Hunters"]
    assert ask(haulers, rhino, snap_shooting=True).applied == []


def test_every_rule_that_changes_an_attack_can_be_held():
    armies = [faction("death-guard"), faction("chaos-daemons"), faction("chaos-knights")]
    printed = set()
    for army in armies:
        rules = [*army.rules, *(rule for sheet in army.datasheets for rule in sheet.abilities)]
        for each in army.detachments:
            rules += (*each.rules, *(enhancement.rule for enhancement in each.enhancements))
        printed |= {enforced(army.id, rule.name) for rule in rules}
    given = {rule for rule, ways in RULEBOOK.ways.items() if ways}
    assert RULEBOOK.altering - printed - given == set()


def test_hazardous_harm_to_the_attacker_is_given():
    plasma = [BOLTERS[0] | {"count": 3, "abilities": ["HAZARDOUS"]}]
    assert ask(plasma, {"models": [{"toughness": 4}]}).mean_hazard_wounds == pytest.approx(1)
    assert ask(BOLTERS).mean_hazard_wounds == 0


@pytest.mark.parametrize(
    ("abilities", "situation", "hits"),
    [
        ([], "engaged", 5),
        ([], "both_engaged", 5),
        ([], "point_blank", 5),
        (["PISTOL"], "point_blank", 20 / 3),
    ],
)
def test_shooting_while_engaged(abilities, situation, hits):
    answer = ask([BOLTERS[0] | {"abilities": abilities}], **{situation: True})
    assert answer.stages["hits"] == pytest.approx(hits)


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        (guard("Poxwalkers", leaders=["Mortarion"]), "Mortarion: it is no Leader"),
        (guard("Plague Marines", leaders=["Typhus"]), "cannot join Plague Marines"),
        (guard("Typhus", count=9), "Typhus has 1 model at most"),
        (guard("Typhus", "Virulent Vectorum"), "Virulent Vectorium"),
        (guard("Typhus", "Virulent Vectorium", enhancement="Furnace of Plagues"), "EPIC HERO"),
        (guard("Lord of Poxes", enhancement="Furnace of Plagues"), "needs the detachment"),
        (guard("Typhus", active=["Grim Reapers"]), 'no toggle for this attack called "Grim Reapers"'),
    ],
)
def test_a_unit_that_cannot_be_is_refused(unit, message):
    with pytest.raises(InputError, match=message):
        ask(unit)


SQUADS = [
    ("Plague Marines", "Biologus Putrifier"),
    ("Plague Marines", "Malignant Plaguecaster"),
    ("Plague Marines", "Lord of Poxes"),
    ("Blightlord Terminators", "Lord of Virulence"),
    ("Deathshroud Terminators", "Lord of Contagion"),
    ("Poxwalkers", "Typhus"),
    ("Helbrute",),
    ("Myphitic Blight-haulers",),
    ("Plagueburst Crawler",),
]
# Enhancements whose conditions need no more of the table than this test lays out.
DETACHMENTS = {
    "Virulent Vectorium": ["Furnace of Plagues", "Daemon Weapon of Nurgle", "Revolting Regeneration"],
    "Champions of Contagion": [],
    "Death Lord's Chosen": [],
    "Paragons of Putrescence": ["Rejuvenating Swarm"],
    "Contagion Engines": [],
}


def _drawn(random):
    (unit, *leaders), detachment = random.choice(SQUADS), random.choice(list(DETACHMENTS))
    query = UnitQuery(unit=unit, faction="Death Guard", leaders=tuple(leaders), detachments=(detachment,))
    try:
        return party_of(
            replace(query, enhancement=random.choice(DETACHMENTS[detachment] or [""]))
        ), detachment
    except InputError:
        return party_of(query), detachment


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_are_those_of_the_battles_own_numbers(seed):
    """In the battle the two stand close, so that each is Afflicted by the other's Contagion Range."""
    random = Random(seed)
    (ours, own), (theirs, other) = _drawn(random), _drawn(random)
    melee, plagues = random.random() < 0.5, [random.choice(PLAGUES) for _ in range(2)]
    attacker, defender = Attacker("", 0, ours, given=all_pools(ours, melee)), Defender("", 0, theirs)
    active = [["Afflicted", RULES[plague].name] for plague in reversed(plagues)]
    query = SituationQuery(cover=random.random() < 0.5, charged=True)
    first = Contest([attacker], [defender], query, active)
    first.pools(attacker, defender)

    placed = [real("Typhus", (x, 20)) for x in (20, 28)]
    for each, party in zip(placed, (ours, theirs), strict=True):
        each.recruits = party.recruits
    armies = [listed("Typhus", detachment=name) for name in (own, other)]
    sides = [{"rules": (CHOSEN + plague,)} for plague in plagues]
    match = Battle(*placed, "fight" if melee else "shooting", rules=armies, sides=sides, round=3).match
    play = match.origin.at(match.origin.state.copy())
    unit, target = play.state.units
    assert holds(play, target, "afflicted")
    for holder, offered, names in zip((unit, target), first.switches.offered, active, strict=True):
        for switch in offered.values():
            is_grantable = switch.name == RULES[switch.rule].name and switch.rule not in (
                "afflicted",
                *PLAGUES,
            )
            is_plain = not any(
                isinstance(w, Gives) and (w.bearer or w.out_of_phase) for w in RULEBOOK.ways[switch.rule]
            )
            if is_grantable and is_plain and random.random() < 0.6:
                names.append(switch.name)
                play.grant(switch.rule, holder)

    contest = Contest([attacker], [defender], query, active)
    pools = list(contest.pools(attacker, defender).values())
    facts = frozenset(("charged", "cover") if query.cover else ("charged",))
    shots = [
        Shot(model, n, profile, target, facts)
        for model in play.models(unit)
        for n, weapon in enumerate(play.miniature(model).weapons)
        for profile in weapon.profiles
        if profile.is_melee == melee
    ]
    models = [defence(play, m) for m in sorted(play.models(target), key=lambda m: (m.recruit, -m.number))]
    assert contest.models[defender] == models

    def each_alone(volley):
        return sorted(
            outcome(models, [[replace(pool, count=1)]]).mean_wounds_lost
            for pool in volley
            for _ in range(pool.count)
        )

    assert each_alone(pools) == pytest.approx(
        each_alone(Pool(s.profile, 1, s.situation(play)) for s in shots)
    )


def test_the_page_offers_toggles_and_names_what_it_applies():
    row = {"unit": "Lord of Poxes", "detachment": "Virulent Vectorium", "phase": "Melee"}
    plain = GAME.form("odds", {"attackers": [row]})
    draft = {"attackers": [row | {"enhancement": "Furnace of Plagues"}], "target_rules": {"afflicted": True}}
    form = GAME.form("odds", draft)
    assert form.draft["target_rules"] == {"afflicted": True, "rattlejointague": False}
    assert {note.text for note in form.notes if note.tone == "good"} == {
        "Applied: Afflicted",
        "Applied: Furnace of Plagues",
    }
    assert form.grids[0].rows[0][1][0].value == plain.grids[0].rows[0][1][0].value + 1


def test_a_patrol_may_be_set_to_defend_or_borrow_a_leaders_ability():
    hive, defend = "The Destroyer Hive, by Battlefield Command", "Set to Defend"

    def fight(detachment, striking=(), struck=(), target="Poxwalkers"):
        attacker = guard("Poxwalkers", detachment, melee=True, active=striking)
        return ask(attacker, guard(target, detachment, active=struck))

    plain = fight("Unclean Uprising")
    assert defend in plain.toggles["attacker"] and hive in plain.toggles["target"]
    hits = [fight("Unclean Uprising", *on).stages["hits"] for on in (((defend,), ()), ((), (hive,)))]
    assert hits == pytest.approx([plain.stages["hits"] * n / 2 for n in (3, 1)])
    assert hive not in fight("Unclean Uprising", target="Plague Marines").toggles["target"]
    assert not {hive, defend} & {name for some in fight("Flyblown Host").toggles.values() for name in some}


@pytest.mark.parametrize(
    ("attacker", "situation", "toggle", "offered"),
    [
        (guard("Plague Marines"), {}, "Corroded", True),
        (guard("Plague Marines"), {"snap_shooting": True}, "Corroded", False),
        (guard("Plague Marines"), {}, "Bombarded", True),
        (guard("Plague Marines", active=["Inflamed Reprisal"]), {}, "Bombarded", False),
        (guard("Plague Marines"), {}, "Under Fire", True),
        (guard("Plague Marines", melee=True), {}, "Under Fire", False),
        (guard("Plague Drones", "Tallyband Summoners", melee=True), {}, "Festering", True),
        (guard("Plague Drones", "Tallyband Summoners"), {}, "Festering", False),
    ],
)
def test_a_state_that_lasts_for_one_phase_is_offered_only_in_it(attacker, situation, toggle, offered):
    assert (toggle in ask(attacker, **situation).toggles["target"]) == offered


@pytest.mark.parametrize(
    ("strength", "situation"),
    [(7, {}), (6, {"strength_modifier": 1}), (6, {"toughness_modifier": -1}), (7, {"toughness_modifier": 1})],
)
def test_rejuvenating_swarm_counts_a_querys_modifiers(strength, situation):
    hits = [{"count": 24, "strength": strength, "abilities": ["TORRENT"]}]
    swarm = guard("Lord of Poxes", "Paragons of Putrescence", enhancement="Rejuvenating Swarm")
    assert ask(hits, swarm, **situation).stages["wounds"] == pytest.approx(12)


@pytest.mark.parametrize(("lord", "offered"), [("Lord of Virulence", False), ("Tallyman", True)])
def test_a_torrent_weapon_is_no_trademark(lord, offered):
    detachment = "Vectors of Decay"
    toggles = ask(guard(lord, detachment, enhancement="Trademark Weapon")).toggles["attacker"]
    assert ("It is the Trademark Weapon" in toggles) == offered
