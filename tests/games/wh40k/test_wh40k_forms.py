import pytest

from wartable.engine.files import Document
from wartable.engine.forms import Rows
from wartable.games.wh40k.game import GAME


def field(fields, label):
    return next(each for each in fields if each.label.startswith(label))


def add(form, name):
    wanted = next(each for each in field(form.fields, "Units").additions if each.card.name == name)
    return GAME.form("army", form.draft | {"units": [*form.draft.get("units", []), wanted.draft]})


def edit(form, unit, group=None, **values):
    row = form.draft["units"][unit]
    (row if group is None else row["models"][group]).update(values)
    return GAME.form("army", form.draft)


def unit_fields(form, unit):
    return field(form.fields, "Units").rows[unit].fields


def option(form, unit, group, label, choice):
    controls = field(unit_fields(form, unit), "Wargear").rows[group].fields
    key, value = next(
        (c.key, p.value) for c in controls if c.label.startswith(label) for p in c.picks if p.label == choice
    )
    return edit(form, unit, group, **{key: value})


def test_a_legal_list_is_built_from_nothing():
    form = GAME.form("army", {})
    form = GAME.form("army", form.draft | {"detachments": ["Virulent Vectorium"]})
    form = add(add(form, "Lord of Poxes"), "Plague Marines")
    form = edit(
        form,
        0,
        attached_to=field(unit_fields(form, 0), "Attached to").picks[1].value,
        enhancement="Arch Contaminator",
    )
    form = edit(form, 1, **{field(unit_fields(form, 1), "Models").key: 10})
    form = option(form, 1, 0, "Replace Plague knives", "Power fist")
    form.draft["units"][1]["models"].append(field(unit_fields(form, 1), "Wargear").additions[0].draft)
    form = option(GAME.form("army", form.draft), 1, 2, "Replace Boltgun", "Meltagun")
    form = option(form, 1, 2, "Replace Boltgun", "Blight launcher")
    assert form.draft["units"][1]["models"] == [
        {"name": "Plague Champion", "wargear": ["Boltgun", "Power fist"]},
        {"name": "Plague Marine", "count": 8, "wargear": ["Boltgun", "Plague knives"]},
        {"name": "Plague Marine", "wargear": ["Blight launcher", "Plague knives"]},
    ]
    assert (form.problems, form.totals[0].value) == ((), 270)


def test_removing_a_bodyguard_leaves_its_leader_alone_and_others_attached():
    draft = GAME.form("army", GAME.armies["death-guard-1000"].data).draft
    del draft["units"][1]
    check = GAME.check_army(Document(GAME.form("army", draft).draft, "army"), None)
    assert [row.attached_to for row in check.units[:2]] == [None, 2]


def test_an_unknown_unit_is_kept_and_offered_datasheets():
    form = GAME.form("army", {"faction": "Death Guard", "units": [{"profile": "Tyfus", "points": 100}]})
    assert field(unit_fields(form, 0), "Datasheet").picks[1].value == "Typhus"
    assert form.draft["units"][0]["points"] == 100


def test_pasted_wording_is_shown_for_a_manual_rule():
    form = add(GAME.form("army", {"faction": "Necrons"}), "Necron Warriors")
    control = field(unit_fields(form, 0), "Wording").fields[0]
    form = edit(form, 0, **{control.key: "They get up."})
    assert [rule.summary for rule in form.own_rules if rule.name == control.label] == ["They get up."]


@pytest.mark.parametrize("id", GAME.armies)
def test_the_tidy_draft_is_stable(id):
    form = GAME.form("army", GAME.armies[id].data)
    assert GAME.form("army", form.draft) == form
    assert isinstance(field(form.fields, "Units"), Rows)


def odds(**draft):
    form = GAME.form("odds", draft)
    assert form.problems == ()
    return form


def typed(*weapons):
    return {"from": "numbers", "weapons": list(weapons)}


def test_the_odds_page_starts_with_typhus_and_names_what_it_leaves_out():
    form = odds()
    assert [chart.title for chart in form.charts] == ["Models slain", "Wounds lost"]
    assert form.grids[0].rows[0][0] == "1 × Lakrimae – strike"
    assert any("Not applied" in note.text for note in form.notes)


def test_the_best_order_puts_big_damage_before_the_damage_that_would_waste_it():
    small, big = (
        {"count": 3, "attacks": "1", "damage": "1"},
        {"count": 3, "attacks": "1", "damage": "2", "strength": 8},
    )
    form = odds(attackers=[typed(small, big)], targets=[{"from": "numbers"}], best_order=True)
    assert form.grids[0].rows[0][0] == "3 × Weapon 2"


def test_sides_are_compared_for_their_points():
    dear, cheap = (typed({}) | {"points": points} for points in (200, 50))
    grid = odds(attackers=[dear, cheap], targets=[{"from": "numbers"}]).grids[-1]
    assert grid.rows[1][1][0].value == pytest.approx(4 * grid.rows[0][1][0].value)


def test_a_heat_map_has_a_cell_for_each_pair_of_different_units():
    (grid,) = odds(view="lists", attacking="list:death-guard-1000", defending="list:necrons-1000").grids
    assert (len(grid.rows), len(grid.columns)) == (7, 8)
    assert max(cell.heat for _, cells in grid.rows for cell in cells) == 1


def test_a_bad_number_of_dice_is_a_problem_and_stays_to_be_mended():
    form = GAME.form("odds", {"attackers": [typed({"damage": "D7"})]})
    assert "Damage" in form.problems[0].text
    assert form.draft["attackers"][0]["weapons"][0]["damage"] == "D7"
