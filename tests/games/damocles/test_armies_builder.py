"""The army builder, edited as the client edits it."""

import copy
import tomllib
from pathlib import Path
from random import Random

import msgspec
import pytest
import tomli_w

from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.forms import Group, Number, Rows, Select, Several, Text, Toggle
from wartable.games.damocles.armies import BUILT_IN, army_form, check, muster
from wartable.games.damocles.house import read_house

HOUSE = read_house(None)
SAMPLE = tomllib.loads((Path(__file__).parents[2] / "samples" / "damocles-army.toml").read_text("utf-8"))


def walk(fields, place=()):
    """Every field, with the place of its table in the draft."""
    for field in fields:
        yield place, field
        if isinstance(field, Group):
            yield from walk(field.fields, (*place, field.key) if field.key else place)
        elif isinstance(field, Rows):
            for n, row in enumerate(field.rows):
                yield from walk(row.fields, (*place, field.key, n))


class Builder:
    def __init__(self, draft=None):
        self.form = army_form(draft or {})

    def field(self, label, *place):
        shown = walk(self.form.fields)
        return next(f for at, f in shown if at == place and f.label == label and not isinstance(f, Group))

    def change(self, place, key, how):
        table = draft = copy.deepcopy(self.form.draft)
        for step in place:
            table = table[step]
        table[key] = how(table.get(key, []))
        self.form = army_form(msgspec.json.decode(msgspec.json.encode(draft)))

    def set(self, label, value, *place):
        self.change(place, self.field(label, *place).key, lambda _: value)

    def pick(self, label, text, *place):
        field = self.field(label, *place)
        value = next(pick.value for pick in field.picks if pick.label.startswith(text))
        self.set(label, [*field.value, value] if isinstance(field, Several) else value, *place)

    def addition(self, label, name, *place):
        return next(
            a for a in self.field(label, *place).additions if (a.card.name if a.card else a.title) == name
        )

    def add(self, label, name, *place):
        row = self.addition(label, name, *place).draft
        self.change(place, self.field(label, *place).key, lambda rows: [*rows, row])

    def card(self, n):
        return self.field("Units").rows[n].card

    @property
    def totals(self):
        return {total.label.text: (total.value, total.limit) for total in self.form.totals}

    @property
    def saved(self):
        return Document(tomllib.loads(tomli_w.dumps(self.form.draft)), "saved.toml")


def test_a_legal_army_is_built_from_nothing():
    builder = Builder()
    builder.set("Name", "The Watch")
    builder.set("Points limit", 300)
    builder.add("Units", "Pike Company")
    assert [problem.rule for problem in builder.form.problems] == ["general"]
    builder.add("Units", "League Captain")
    builder.set("Groups", 2, "units", 0)
    builder.pick("Options", "Halberds instead (+17)", "units", 0)
    assert builder.form.problems == ()
    assert builder.totals == {"Points": (2 * (92 + 17) + 77, 300), "Size": (2, None)}
    assert [line.name for line in builder.card(0).lines] == ["Halberds"]
    assert builder.field("General, by default", "units", 1).value
    assert builder.saved.data == {
        "game": "damocles",
        "name": "The Watch",
        "points_limit": 300,
        "units": [
            {"profile": "Pike Company", "groups": 2, "options": ["Halberds"]},
            {"profile": "League Captain"},
        ],
    }


def test_additions_are_marked_unofficial_and_say_what_bars_them():
    builder = Builder({"points_limit": 200, "units": [{"profile": "Hrodvar the Unmoved"}]})
    assert builder.field("Units").additions[0].heading == "Cairn Wardens (unofficial)"
    assert [
        builder.addition("Units", name).barred for name in ("Hrodvar the Unmoved", "Oathsworn", "Unblooded")
    ] == [
        "An army may have only 1",
        "Not enough points left",
        "",
    ]


def test_a_broken_restriction_is_shown_on_the_field_to_blame():
    builder = Builder({"units": [{"profile": "Pavise Guard", "general": True}]})
    assert "no Character" in builder.field("General", "units", 0).problems[0]


def test_a_copied_profile_is_repriced_as_it_changes_until_the_player_gives_a_cost():
    builder, own = Builder(), ("profiles", 0)
    builder.add("Your own profiles", "Copy of Pike Company")
    assert builder.field("Points", *own).value == 92
    builder.set("Wounds (W)", 12, *own)
    assert builder.field("Points", *own).value == 185  # four times the defence
    builder.set("Points", 150, *own)
    builder.add("Units", "Pike Company (copy)")
    assert builder.totals["Points"] == (150, None)
    assert "suggests 185. It ignores range" in builder.field("Points", *own).note
    builder.set("Go back to the suggested cost", True, *own)
    assert builder.totals["Points"] == (185, None)


def test_a_faction_is_entered_with_its_weapons_and_rules_and_goes_to_battle():
    builder, own, rule = Builder(), ("profiles", 0), ("rules", 0)
    builder.add("Your own special rules", "A new special rule")
    builder.set("Name", "Keen", *rule)
    builder.pick("Effect", "Its attack rolls", *rule)
    builder.pick("Conditions", "For shots", *rule)
    builder.add("Your own profiles", "A new profile")
    builder.set("Faction", "Nekhtou", *own)
    builder.set("Models", 1, *own)
    builder.pick("Category", "Rider", *own)
    builder.set("Has a profile on foot", True, *own)
    builder.set("Movement (M)", 4, *own, "on_foot")
    builder.pick("Keywords", "Character", *own)
    builder.add("Weapons", "Ranged weapon", *own)
    for name in ("Keen", "Venom"):
        builder.pick("Special rules", name, *own, "weapons", 1)
    builder.set("Venom X", 3, *own, "weapons", 1)
    builder.add("Units", "New profile")
    assert builder.addition("Your own profiles", "Copy of Dragoons").draft["faction"] == "Nekhtou"
    assert [(r.id, r.summary) for r in builder.form.own_rules] == [
        ("own:keen", "Its attack rolls: +1, for shots.")
    ]
    (force, _), (keen,) = muster((builder.saved, builder.saved), HOUSE)
    (rider,) = force.recruits
    assert (force.main_faction, rider.profile.move, rider.on_foot.move) == ("Nekhtou", 5, 4)
    assert rider.profile.weapons[1].rules == {keen.id: 1, "venom": 3}


def test_what_cites_a_profile_an_option_or_a_rule_follows_it_to_a_new_name():
    builder = Builder(SAMPLE)
    builder.set("Name", "", "profiles", 0)
    builder.set("Name", "Wicks", "profiles", 0)
    builder.set("Name", "Capes", "profiles", 0, "options", 1)
    builder.set("Name", "Glare", "rules", 0)
    assert builder.form.problems == ()
    assert builder.form.draft["units"][1] == {
        "profile": "Wicks",
        "groups": 2,
        "options": ["Fire pots", "Capes"],
    }
    assert builder.form.draft["profiles"][0]["rules"] == ["Glare", "Night Watch"]


def test_a_name_that_is_taken_does_not_turn_one_unit_into_another():
    builder = Builder(SAMPLE)
    builder.set("Name", "Moth Riders", "profiles", 0)
    assert [unit["profile"] for unit in builder.form.draft["units"][1:3]] == ["Lamplighters", "Moth Riders"]
    builder.set("Name", "Lamplighters", "profiles", 0)
    assert builder.form.problems == ()


def test_a_half_finished_draft_keeps_what_was_typed_and_shows_problems_on_its_fields():
    draft = {
        "units": [{"profile": "Gone", "options": ["Kept"], "name": "Old Guard"}],
        "profiles": [{"name": "Half", "move": 99, "rules": ["Raeg"], "weapons": [{"range": 12}]}],
        "rules": [{"text": "Some day.", "when": ["rain"]}],
    }
    builder = Builder(draft | {"summary": None})
    assert builder.saved.data == {"game": "damocles", "name": "", "unfinished": True, **draft}
    for label, *place in (
        ("Profile", "units", 0),
        ("Movement (M)", "profiles", 0),
        ("Category", "profiles", 0),
        ("Special rules", "profiles", 0),
        ("Name", "profiles", 0, "weapons", 0),
        ("Conditions", "rules", 0),
    ):
        assert builder.field(label, *place).problems, label
    assert not check(builder.saved, HOUSE).legal


def test_a_mended_draft_is_no_longer_unfinished():
    builder = Builder({"units": [{"profile": "Gone"}]})
    builder.pick("Profile", "Fen Witch", "units", 0)
    assert "unfinished" not in builder.form.draft


@pytest.mark.parametrize(
    "draft", [{"unit": []}, {"units": 3}, {"profiles": [7]}, {"rules": [{"by": "lots"}]}]
)
def test_what_is_no_army_file_is_refused(draft):
    with pytest.raises(InputError, match=r"^The army: "):
        army_form(draft)


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_ready_army_passes_through_the_builder_unchanged(id):
    assert Builder(BUILT_IN[id].data).saved.data == BUILT_IN[id].data


def any_edit(builder, random):
    place, field = random.choice(
        [pair for pair in walk(builder.form.fields) if not isinstance(pair[1], Group)]
    )
    match field:
        case Rows(rows=rows, additions=additions) if additions and (not rows or random.random() < 0.8):
            return builder.change(place, field.key, lambda old: [*old, random.choice(additions).draft])
        case Rows():
            return builder.change(place, field.key, lambda old: old[1:])
        case Text():
            value = random.choice(["", "Rage", "Oilskins", "Dazzle 2", "<i>\n", "x" * 70, "Moth Riders"])
        case Number(low=low, high=high):
            value = random.choice([low, high, random.randint(low, min(high, low + 20)), high + 1])
        case Toggle():
            value = not field.value
        case Select(picks=picks):
            value = random.choice(picks).value
        case Several(picks=picks):
            value = sorted({*field.value} ^ {random.choice(picks).value})
    return builder.change(place, field.key, lambda _: value)


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_give_a_draft_that_saves_and_whose_mistakes_can_be_reached(seed):
    builder, random = Builder(SAMPLE), Random(seed)
    for _ in range(40):
        any_edit(builder, random)
        form, saved = builder.form, builder.saved
        assert check(saved, HOUSE).legal == (not form.problems)
        if form.draft.get("unfinished"):
            assert any(field.problems for _, field in walk(form.fields))
        elif form.draft.get("units"):
            mustered = muster((saved, saved), HOUSE, lenient=True)[0][0]
            assert msgspec.json.decode(msgspec.json.encode(mustered), type=type(mustered)) == mustered
    assert army_form(builder.form.draft) == builder.form
