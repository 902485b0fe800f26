"""An audit of every record, as the package has broken ones."""

import pytest

from wartable.games.wh40k.armies import loadouts
from wartable.games.wh40k.armies.lists import Entry
from wartable.games.wh40k.armies.recruiting import recruit_of
from wartable.games.wh40k.armies.rosters import Selection
from wartable.games.wh40k.catalogue import DATA_VERSION, faction, faction_titles
from wartable.games.wh40k.catalogue.corrections import facts, mends
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.printed import printed

# The package has no cost for these, so a list or a points file must give one.
UNPRICED = {"captain-on-bike", "kaius-konorius", "nazdreg", "runtherd", "sir-hekhtur"}
UNARMED = {
    "aegis-defence-line",
    "cyclops-demolition-vehicle",
    "drop-pod",
    "feculent-gnarlmaw",
    "mucolid-spores",
    "skull-altar",
    "spore-mines",
    "tidewall-shieldline",
}


@pytest.fixture(scope="module")
def sheets():
    return list(dict.fromkeys(sheet for id in faction_titles() for sheet in faction(id).with_allies))


def standard(sheet, models=0):
    return recruit_of(Selection(Entry(sheet.name), sheet, loadouts.standard_unit(sheet, models)))


def test_the_version_is_the_one_installed():
    from importlib.metadata import version

    assert f"wh40kdc {version('wh40kdc')}" == DATA_VERSION


def test_every_unit_has_a_cost_weapons_and_a_legal_standard_at_every_size(sheets):
    assert len(sheets) == 998
    assert {sheet.id for sheet in sheets if not sheet.prices} == UNPRICED
    assert {
        sheet.id for sheet in sheets if not all(model.weapons for model in standard(sheet).models)
    } == UNARMED
    faults = [
        (s.id, f)
        for s in sheets
        for n in loadouts.size_range(s)
        for f in loadouts.faults(s, loadouts.standard_unit(s, n))
    ]
    assert faults == []


def test_every_model_has_a_shape_and_a_sane_profile(sheets):
    for model in (kind.bare for sheet in sheets for kind in sheet.kinds):
        shape, own = model.shape, model.characteristics
        assert 0.9 < shape.width <= shape.length <= 34 and 0.7 < shape.height <= 24, model.name
        assert own.toughness > 0 and own.wounds > 0 and 2 <= own.save <= 7, model.name


def test_every_weapon_hits_somehow_and_its_abilities_are_in_the_rules_index(sheets):
    kinds = [kind for sheet in sheets for kind in sheet.kinds]
    profiles = {profile for kind in kinds for weapon in kind.weapons.values() for profile in weapon.profiles}
    assert all(profile.skill or profile.has("torrent") for profile in profiles)
    abilities = {a for profile in profiles for a in profile.abilities} | {
        a for kind in kinds for a in kind.bare.abilities
    }
    assert all(ability.rule in RULES and "None" not in printed(ability) for ability in abilities)


def test_every_leader_has_a_bodyguard_and_every_transport_a_capacity(sheets):
    assert [sheet.id for sheet in sheets if sheet.role and not (sheet.joins or sheet.joins_keywords)] == []
    assert [sheet.id for sheet in sheets if "TRANSPORT" in sheet.keywords and not sheet.capacity] == []


def test_every_correction_names_a_datasheet():
    assert all(datasheet(owner, id) for owner, some in facts().items() for id in some)


def test_a_unit_has_its_own_factions_abilities_and_bodyguards():
    rhino = datasheet("death-guard", "chaos-rhino")
    assert "Self Repair" not in [each.name for each in rhino.abilities]
    assert (rhino.capacity.models, rhino.capacity.bars, rhino.kinds[0].bare.shape.hull) == (
        12,
        ("TERMINATOR",),
        True,
    )
    assert datasheet("world-eaters", "master-of-executions").joins == {"khorne-berzerkers"}


def test_a_model_has_its_own_profile_and_keywords():
    assert [model.characteristics.wounds for model in standard(datasheet("orks", "boyz")).models[:2]] == [
        3,
        1,
    ]
    saint = standard(datasheet("adepta-sororitas", "saint-celestine"))
    assert ["CHARACTER" in model.keywords for model in saint.models] == [True, False, False]


def test_typhus():
    (typhus,) = standard(datasheet("death-guard", "typhus")).models
    assert (
        typhus.characteristics.toughness,
        typhus.characteristics.invulnerable_melee,
        typhus.shape.width,
    ) == (7, 4, 1.969)
    profiles = {
        p.name: (str(p.attacks), p.strength, p.ap, str(p.damage), p.has("lethal-hits"))
        for p in typhus.weapons[0].profiles
    }
    assert profiles == {"Strike": ("6", 9, -2, "3", True), "Sweep": ("12", 6, -1, "1", True)}


def test_every_weapon_can_be_had_and_every_option_taken(sheets):
    def is_sound(sheet):
        held = {item for kind in sheet.kinds for some in (*kind.standards, *kind.variants) for item in some}
        held |= {item for swap in sheet.swaps for choice in swap.choices for item in choice}
        return {*sheet.kinds[0].weapons, *(item for swap in sheet.swaps for item in swap.replaces)} <= held

    # No source says what these have as standard.
    assert {sheet.id for sheet in sheets if not is_sound(sheet)} == {
        "aquila-kill-team",
        "gladiator-lancer",
        "outrider-squad",
        "vanguard-veteran-squad-with-jump-packs",
    }


def test_terminators_have_their_guns():
    assert {
        group.loadout for group in loadouts.standard_unit(datasheet("adeptus-astartes", "terminator-squad"))
    } == {("Power Fist", "Storm Bolter")}


def test_every_detachment_has_enhancements_in_every_chapter():
    assert all(each.enhancements for id in faction_titles() for each in faction(id).detachments)


def test_each_mended_weapon_is_on_its_datasheet_and_the_death_guards_defiler_has_its_own():
    def profiles(faction_id, id):
        weapons = datasheet(faction_id, id).kinds[0].weapons.values()
        return {weapon.titled(profile): profile for weapon in weapons for profile in weapon.profiles}

    for faction_id, sheets in mends().items():
        for id, titles in sheets.items():
            assert titles.keys() <= profiles(faction_id, id).keys()
    cannon = profiles("death-guard", "defiler")["Hades battle cannon"]
    assert (cannon.skill, cannon.has("lethal-hits"), cannon.has("rapid-fire")) == (3, True, False)
