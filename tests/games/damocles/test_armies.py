"""Army files, and the restrictions on recruiting."""

import re
from pathlib import Path

import pytest

from wartable.engine import files
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.games.damocles.armies import BUILT_IN, check, muster
from wartable.games.damocles.house import read_house

HOUSE = read_house(None)
SAMPLE = Path(__file__).parents[2] / "samples" / "damocles-army.toml"
STATS = {"move": 5, "dodge": 5, "toughness": 5, "wounds": 3, "bravery": 8}


def weapon(name, **keys):
    return {"name": name, "attacks": 1, **keys}


def profile(name, points=100, **keys):
    usual = {"faction": "Reds", "category": "infantry", "models": 5, "weapons": [weapon("Sword")]}
    return {"name": name, "points": points, **usual, **STATS, **keys}


def hero(name, points=50, *keywords, **keys):
    return profile(name, points, models=1, keywords=["character", *keywords], **keys)


OPTIONS = [
    {"name": "Axes", "kind": "melee", "points": 10, "replaces": True, "weapons": [weapon("Axe")]},
    {"name": "Picks", "kind": "melee", "points": 5, "weapons": [weapon("Pick")]},
    {"name": "Bows", "kind": "ranged", "points": 7, "replaces": True, "weapons": [weapon("Bow", range=18)]},
    {"name": "Mail", "kind": "armour", "points": 3, "save": 2, "toughness": 1, "move": -1},
    {"name": "Plate", "kind": "armour", "points": 9, "save": 3},
    {"name": "Fury", "kind": "rule", "points": 2, "rules": ["Rage"]},
    {"name": "Masks", "kind": "rule", "points": 4, "rules": ["Terrifying 2"]},
]
ARMS = [weapon("Sword"), weapon("Dirk", secondary=True), weapon("Darts", range=6)]
PROFILES = [
    profile("Troop", options=OPTIONS, weapons=ARMS, far_toughness=7),
    profile("Few", limit=2),
    profile("Guard", keywords=["elite"]),
    profile("Marvel", keywords=["rare"]),
    profile("Horse", category="rider"),
    profile("Gun", category="artillery", models=1),
    profile("Beast", category="monster", models=1),
    profile("Ally", faction="Blues"),
    hero("Envoy", 50, faction="Blues"),
    hero("Khan", 50, "faction-leader", faction="Blues"),
    hero("Chief", 50, "leader"),
    hero("Lord", 100, "leader"),
    hero("Champion", 200),
    hero("Cadet", 50, "leader", "rookie"),
    hero("King", 50, "faction-leader"),
    hero("Ajax", 50, "named"),
]


def army(*units, **keys):
    rows = [{"profile": unit} if isinstance(unit, str) else unit for unit in units]
    return Document({"game": "damocles", "units": rows, "profiles": PROFILES, **keys}, "army.toml")


def unit(name, /, *options, **keys):
    return {"profile": name, "options": list(options), **keys}


def broken(*units, house=HOUSE, **keys):
    """The rule that each problem names."""
    return [re.search(r"\(rule: (.+)\)$", text)[1] for text in check(army(*units, **keys), house).problems]


def force(*units, **keys):
    return muster((army(*units, **keys),) * 2, HOUSE, lenient=True)[0][0]


def generals(*units):
    return [recruit.profile.name for recruit in force(*units).recruits if recruit.general]


@pytest.mark.proves("recruitment")
def test_an_entity_may_be_bought_again_up_to_its_entrys_limit_which_counts_groups():
    assert broken("Chief", unit("Troop", count=9)) == []
    assert broken("Chief", unit("Few", groups=2)) == []
    assert broken("Chief", unit("Few", groups=2), "Few") == ["recruitment"]


@pytest.mark.proves("recruitment")
def test_a_points_limit_is_optional_and_includes_its_own_value():
    assert [broken("Chief", "Troop", points_limit=n) for n in (0, 150, 149)] == [[], [], ["recruitment"]]


def test_an_empty_army_is_refused_even_when_lenient():
    assert broken() == ["recruitment"]
    with pytest.raises(InputError, match="no units"):
        force()


@pytest.mark.proves("squad")
def test_a_squad_is_one_or_two_like_groups_of_up_to_ten_models():
    (row,) = check(army(unit("Troop", groups=2)), HOUSE).units
    assert (row.models, row.points) == (10, 200)
    for wrong, cause in (
        (army(unit("Troop", groups=3)), "from 1 to 2, not 3"),
        (army(unit("Beast", groups=2)), "Beast is a single model"),
        (army(profiles=[profile("Mob", models=11)]), "from 1 to 10, not 11"),
    ):
        with pytest.raises(InputError, match=cause):
            check(wrong, HOUSE)


@pytest.mark.proves("options")
def test_each_group_pays_for_an_option():
    assert [r.points for r in force(unit("Troop", "Axes"), unit("Troop", "Axes", groups=2)).recruits] == [
        110,
        220,
    ]


@pytest.mark.proves("options")
def test_one_option_of_each_kind_of_equipment_and_any_different_special_rules():
    assert broken("Chief", unit("Troop", "Axes", "Bows", "Mail", "Fury", "Masks")) == []
    for clash in (("Axes", "Picks"), ("Mail", "Plate"), ("Fury", "fury")):
        assert broken("Chief", unit("Troop", *clash)) == ["options"]


@pytest.mark.proves("options")
@pytest.mark.parametrize(
    ("option", "carried"),
    [("Picks", "Sword Dirk Darts Pick"), ("Axes", "Darts Axe"), ("Bows", "Sword Dirk Bow")],
)
def test_an_option_adds_a_weapon_or_replaces_all_of_its_kind(option, carried):
    assert [w.name for w in force(unit("Troop", option)).recruits[0].profile.weapons] == carried.split()


def test_an_option_adds_to_both_values_of_a_stat_and_gives_its_rules():
    made = force(unit("Troop", "Mail", "Fury", "Masks")).recruits[0].profile
    assert (made.move, made.toughness, made.far_toughness, made.far_dodge, made.save) == (4, 6, 8, None, 2)
    assert made.rules == {"rage": 1, "terrifying": 2}


@pytest.mark.proves("options")
def test_a_mount_option_replaces_the_mount_and_other_options_stay_with_the_rider():
    def mount(name, move, **keys):
        return {"name": name, "kind": "mount", "points": 20, "rider": STATS | {"move": move}, **keys}

    options = [*OPTIONS, mount("Pony", 8), mount("Wolf", 10, mount=STATS)]
    own = [hero("Chief", 50, "leader", options=options)]
    (wolf,) = force(unit("Chief", "Axes", "Wolf"), profiles=own).recruits
    assert (wolf.profile.category, wolf.profile.move, wolf.on_foot.move, wolf.points) == ("rider", 10, 5, 80)
    assert set(wolf.profile.keywords) == {"monster", "character", "leader"}
    assert [w.name for w in (*wolf.profile.weapons, *wolf.on_foot.weapons)] == ["Axe", "Axe"]
    assert (wolf.mount.category, wolf.mount.keywords) == ("monster", ())
    assert broken(unit("Chief", "Pony", "Wolf"), profiles=own) == ["options"]


@pytest.mark.proves("factions")
def test_the_main_faction_has_more_than_half_of_the_points():
    assert broken("Chief", "Troop", "Envoy", "Ally") == ["factions"]
    allied = ("Envoy", "Ally", "Chief", unit("Troop", "Fury"))
    assert (broken(*allied), force(*allied).main_faction) == ([], "Reds")


def test_a_faction_is_one_whatever_its_letter_case():
    own = [profile("Sappers", faction="brasswall league")]
    assert broken("Sappers", "League Captain", profiles=own) == []


@pytest.mark.proves("character")
def test_no_more_characters_than_squads_unless_all_are_single_models():
    assert broken("Chief", "Lord", "Troop", "Troop") == []
    assert broken("Chief", "Lord", unit("Troop", groups=2), "Beast") == ["character"]
    assert broken("Chief", "Lord", "Beast") == []


@pytest.mark.proves("general")
def test_every_faction_needs_a_character_as_its_general():
    assert broken("Troop") == ["general"]
    assert check(army("Lord", "Troop", "Ally"), HOUSE).problems == (
        "Blues needs a Character as its general. (rule: general)",
    )
    assert broken("Chief", unit("Troop", general=True)) == ["general"]
    assert broken(unit("Chief", general=True), unit("Lord", general=True)) == ["general"]


@pytest.mark.proves("general")
def test_the_general_is_by_default_the_dearest_leader():
    assert generals("Chief", "Champion", "Lord", "Envoy") == ["Lord", "Envoy"]
    assert generals(unit("Chief", general=True, count=2), "Lord") == ["Chief"]
    assert generals("Ajax", "Champion") == ["Champion"]
    assert [row.leader for row in check(army("Chief", "Lord"), HOUSE).units] == [False, True]


@pytest.mark.proves("faction-leader")
def test_a_faction_leader_is_a_leader_alone_in_the_army_and_its_factions_general():
    assert "leader" in force("King").recruits[0].profile.keywords
    assert (generals("Lord", "King"), broken("Lord", "King")) == (["King"], [])
    assert broken(unit("Lord", general=True), "King") == ["faction-leader"]
    assert broken("King", "Beast", "Khan") == ["faction-leader"]


@pytest.mark.proves("named")
def test_a_named_entity_is_bought_once():
    assert [broken(unit("Ajax", count=n)) for n in (1, 2)] == [[], ["named"]]


@pytest.mark.proves("rookie")
def test_a_rookie_cannot_be_a_general():
    assert broken("Cadet", "Troop") == ["rookie"]
    assert broken(unit("Cadet", general=True), "Chief") == ["rookie"]
    assert generals("Cadet", "Ajax") == ["Ajax"]


@pytest.mark.proves("elite")
def test_elites_are_half_of_the_points_at_most():
    assert [broken(leader, "Guard") for leader in ("Lord", "Chief")] == [[], ["elite"]]
    assert broken("Chief", "Guard", house=read_house(Document({"elite_share": 70}, "house"))) == []


@pytest.mark.proves("rare")
def test_rare_entities_are_a_quarter_of_the_points_at_most():
    assert [broken(leader, "Marvel", "Troop", "Troop") for leader in ("Lord", "Chief")] == [[], ["rare"]]


@pytest.mark.proves("artillery")
def test_each_artillery_unit_needs_two_groups_of_infantry():
    assert broken("Chief", "Gun", unit("Troop", groups=2)) == []
    assert broken("Chief", "Gun", "Troop", "Horse") == ["artillery"]
    assert broken("Chief", "Gun", "Gun", unit("Troop", count=3)) == ["artillery"]


def test_an_illegal_army_is_mustered_only_when_lenient():
    with pytest.raises(InputError, match=r"army.toml is not a legal army. Reds needs a Character"):
        muster((BUILT_IN["cairn-small"], army("Troop")), HOUSE)
    assert [recruit.general for recruit in force("Troop").recruits] == [False]


def test_a_players_profile_hides_a_built_in_one_of_the_same_name():
    (recruit,) = force("Pike Company", profiles=[profile("pike company", 7)]).recruits
    assert (recruit.faction, recruit.points) == ("Reds", 7)


def test_two_armies_share_a_rule_that_they_agree_on_and_keep_their_own_otherwise():
    def declaring(by):
        rules = [
            {"name": "Boon", "grants": "Zeal"},
            {"name": "Zeal", "modifies": "attack", "by": by},
            {"name": "Oath", "text": "By hand."},
        ]
        return army("Monk", profiles=[hero("Monk", rules=["Zeal", "Boon", "Oath"])], rules=rules)

    forces, declared = muster((declaring(1), declaring(2)), HOUSE)
    by_id = {rule.id: rule for rule in declared}
    assert len(by_id) == len(declared) == 5
    for side, by in zip(forces, (1, 2), strict=True):
        zeal, boon, oath = (by_id[id] for id in side.recruits[0].profile.rules)
        assert (zeal.by, boon.grants, oath.is_manual) == (by, zeal.id, True)


@pytest.mark.parametrize("text", ["Venom 2", "venom2", "VENOM (2)", " Venom 2+ "])
def test_a_rules_number_is_read_however_it_is_printed(text):
    assert force("A", profiles=[profile("A", rules=[text])]).recruits[0].profile.rules == {"venom": 2}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"units": [unit("Pike Compny")]},
            'units #1, profile: There is no profile "Pike Compny". Did you mean "Pike',
        ),
        (
            {"units": [unit("Troop", "Axs")]},
            'units #1, options: There is no option "Axs". Did you mean "Axes"?',
        ),
        ({"units": [{}]}, "units #1, profile: The profile is missing."),
        ({"units": [unit("Troop", count=60)] * 2}, "It has 120 units; the limit is 100."),
        ({"units": [unit("Troop", grups=2)]}, 'Did you mean "groups"?'),
        ({"units": [unit("Troop", groups="two")]}, "units #1, groups: Expected a whole number"),
        ({"game": "deadgods"}, 'This is an army for "deadgods"'),
        ({"name": "x" * 61}, "name: It is longer than the limit of 60 characters."),
        ({"profiles": [profile("A"), profile("a")]}, 'profiles #2, name: Two profiles are called "a".'),
        ({"profiles": [{"name": "A"}]}, "profiles #1, move: Movement (M) is missing."),
        ({"profiles": [profile("A", category="infantri")]}, 'Did you mean "infantry"?'),
        ({"profiles": [profile("A", keywords=["elit"])]}, 'Did you mean "elite"?'),
        ({"profiles": [profile("A", keywords=["character"])]}, "A Character is a single model."),
        ({"profiles": [profile("A", rules=["Raeg"])]}, 'Did you mean "Rage"?'),
        ({"profiles": [profile("A", rules=["Ward"])]}, "Ward needs its number"),
        ({"profiles": [profile("A", rules=["Ward 21"])]}, "from 1 to 20, not 21"),
        ({"profiles": [profile("A", base=40, base_length=30)]}, "An oval faces along its length"),
        ({"profiles": [profile("A", on_foot=STATS)]}, "Only riders have a profile on foot"),
        ({"profiles": [profile("A", category="rider", mount=STATS)]}, "need a profile on foot too"),
        ({"profiles": [profile("A", weapons=[weapon("B", attacks=0)])]}, "weapons #1, attacks: Give its A"),
        ({"profiles": [profile("A", weapons=[weapon("B", rules=["Smoke Bombs"])])]}, "is a skill"),
        ({"profiles": [profile("A", options=[OPTIONS[2] | {"kind": "melee"}])]}, "melee weapons only"),
        (
            {"rules": [{"name": "A", "modifies": "defense"}]},
            "rules #1, modifies: There is no value to modify",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cause(keys, message):
    for read in (check, lambda document, house: muster((document, document), house, lenient=True)):
        with pytest.raises(InputError, match=rf"^army.toml: .*{re.escape(message)}"):
            read(army(**keys), HOUSE)


def test_an_unfinished_army_lists_its_mistakes_but_cannot_fight():
    unfinished = army("Chief", "Trop", unfinished=True)
    checked = check(unfinished, HOUSE)
    assert (checked.legal, checked.points) == (False, 50)
    assert checked.problems == ('units #2, profile: There is no profile "Trop". Did you mean "Troop"?',)
    with pytest.raises(InputError, match="Trop"):
        muster((unfinished, unfinished), HOUSE, lenient=True)


def test_names_stay_as_text_on_one_line():
    checked = check(army(unit("Chief", name="<b>{0}</b>\n\x1b[2J"), name="[red]%s\tHost"), HOUSE)
    assert (checked.name, checked.units[0].name) == ("[red]%s Host", "<b>{0}</b>")
    assert check(army(name="👨\u200d🎨"), HOUSE).name == "👨\u200d🎨"


def test_the_sample_army_opens_with_its_own_profiles_and_rules():
    document = files.read(SAMPLE)
    checked = check(document, HOUSE)
    assert (checked.problems, [row.points for row in checked.units[:3]]) == ((), [80, 226, 120])
    (own, _), declared = muster((document, document), HOUSE)
    warden, lamps, moths, captain, _ = own.recruits
    assert (own.main_faction, warden.general, captain.general) == ("Lantern March", True, True)
    assert (warden.name, warden.profile.base, warden.on_foot.move) == ("Warden Ilse", (25, 50), 5)
    assert [(w.name, w.attacks) for w in lamps.profile.weapons] == [("Lamp poles", 1), ("Fire pots", 0.5)]
    assert (moths.on_foot.name, moths.mount.name, moths.mount.models) == (
        "Moth Riders on foot",
        "Great Moths",
        3,
    )
    assert [(rule.name, rule.is_skill, rule.is_manual) for rule in declared] == [
        ("Dazzle", False, False),
        ("Flare", True, False),
        ("Night Watch", False, True),
    ]
