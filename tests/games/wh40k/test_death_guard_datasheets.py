"""The datasheets that the Death Guard can take leave nothing to the players."""

import pytest

from tests.games.wh40k.battles import listed
from wartable.games.wh40k.boarding.leaders import LENT
from wartable.games.wh40k.catalogue.factions import faction
from wartable.games.wh40k.content import RULES, enforced
from wartable.games.wh40k.factions import FACTIONS

SHEETS = faction("death-guard").with_allies


def test_there_are_thirty_datasheets_six_of_the_plague_legions_and_twenty_knights():
    assert len(SHEETS) == 56


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.id)
def test_no_datasheet_has_a_manual_rule_whatever_it_carries(sheet):
    weapons = {name: weapon for kind in sheet.kinds for name, weapon in kind.weapons.items()}
    gear = [item for item in sheet.wargear if item not in weapons]
    entry = {"profile": sheet.name, "models": [{"name": sheet.kinds[0].name, "wargear": gear}]}
    (recruit,) = listed(entry, detachment="Tallyband Summoners").recruits
    assert recruit.manual == ()
    assert not [name for weapon in weapons.values() for profile in weapon.profiles for name in profile.manual]
    rules = {*recruit.rules, *recruit.models[0].rules}
    assert rules == {enforced(sheet.faction, name) for name in (*gear, *(a.name for a in sheet.abilities))}
    assert rules <= {each.rule for each in FACTIONS}


def test_every_declaration_is_in_the_rules_index():
    assert [each.rule for each in FACTIONS if each.rule.removeprefix(LENT) not in RULES] == []
