"""The wargear options that replace the data package's."""

from collections import Counter
from itertools import product

import pytest

from wartable.games.wh40k.armies import edits, loadouts
from wartable.games.wh40k.armies.loadouts import Group
from wartable.games.wh40k.catalogue.datasheets import datasheet

BLIGHTLORDS, MARINES, FIST = "blightlord-terminators", "plague-marines", "Helbrute fist"


def legal_loadouts(id):
    sheet = datasheet("death-guard", id)
    (kind,) = sheet.kinds
    found = loadouts.reachable(sheet, kind, Counter(dict.fromkeys(sheet.wargear, 4)))
    return {each for each in found if not any(loadouts.faults(sheet, [Group(kind, 1, each)]))}


def sorted_out(loadouts):
    return {tuple(sorted(each)) for each in loadouts}


@pytest.mark.parametrize(
    ("id", "models", "wargear", "most"),
    [
        (BLIGHTLORDS, 3, "Close combat weapon, Plague spewer", 1),
        (BLIGHTLORDS, 5, "Close combat weapon, Plague spewer", 0),
        (BLIGHTLORDS, 3, "Bubotic blade, Combi-weapon", 0),
        (BLIGHTLORDS, 9, "Bubotic blade, Combi-weapon", 3),
        (BLIGHTLORDS, 10, "Bubotic blade, Combi-weapon", 6),
        (MARINES, 8, "Heavy plague weapon, Plague knives", 2),
        (MARINES, 9, "Bubotic weapons, Plague knives", 2),
        (MARINES, 10, "Bubotic weapons, Plague knives", 4),
        (MARINES, 10, "Boltgun, Icon of Despair, Plague knives", 1),
        (MARINES, 10, "Icon of Despair, Plague knives, Plasma gun", 0),
    ],
)
def test_a_squad_takes_an_option_only_so_often(id, models, wargear, most):
    sheet = datasheet("death-guard", id)
    champion, trooper = sheet.kinds

    def faults(count):
        special = [Group(trooper, count, tuple(wargear.split(", ")))] if count else []
        rest = [*loadouts.standard(champion, 1), *loadouts.standard(trooper, models - 1 - count)]
        return list(loadouts.faults(sheet, [*special, *rest]))

    assert faults(most) == []
    assert faults(most + 1) != []


def test_a_helbrute_has_two_arms_and_a_gun_for_each_fist_at_most():
    guns = ["Multi-melta", "Plasma cannon", "Twin autocannon", "Twin lascannon", "Twin heavy bolter", FIST]
    clubs = ["Helbrute hammer", "Power scourge"]
    arms = [*product(guns, [FIST, "Missile launcher", *clubs]), *product(["Missile launcher"], clubs)]
    assert legal_loadouts("helbrute") == sorted_out(
        ("Close combat weapon", *pair, *filter(None, fitted))
        for pair in arms
        for fitted in product([None, "Combi-bolter", "Heavy flamer"], repeat=pair.count(FIST))
    )


def test_a_rhino_has_one_havoc_launcher_and_a_defiler_one_electroscourge():
    firsts = [("Combi-bolter",), ("Combi-bolter", "Havoc launcher"), ("Havoc launcher",)]
    seconds = [(), ("Combi-bolter",), ("Combi-weapon",)]
    assert legal_loadouts("chaos-rhino") == sorted_out(
        ("Armoured tracks", *first, *second) for first, second in product(firsts, seconds)
    )
    assert {each.count("Electroscourge") for each in legal_loadouts("defiler")} == {0, 1}


def test_the_builder_takes_an_icon_from_a_model_that_gives_up_its_boltgun():
    sheet = datasheet("death-guard", MARINES)
    kind, bearer = sheet.kinds[1], ("Boltgun", "Icon of Despair", "Plague knives")
    (way,) = loadouts.ways(sheet, kind, bearer)
    spewer = next(iter(edits.option_slots(sheet, kind, way)))
    assert edits._with_option(sheet, kind, bearer, way, spewer, "0") == ("Plague knives", "Plague spewer")
