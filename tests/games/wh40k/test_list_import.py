"""One army, as each exporter writes it."""

import base64
import gzip
import json
from random import Random

import pytest

from wartable import InputError
from wartable.engine.api import check_army, parse_army
from wartable.engine.files import Document
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.game import GAME

APP = """Rot (1,005 Points)

Death Guard
Virulent Vectorium (3 Detachment Points)
Force Dispositions: Take and Hold
Strike Force (2,000 Points)

ATTACHED UNITS

Attached unit 1

Lord of Poxes (90 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Great plague blade
  • 1x Plasma pistol
  • Enhancements: Arch Contaminator

Plague Marines (90 Points)
  • Attached as: Bodyguard (Battleline)
  • 1x Plague Champion
     ◦ 1x Plasma gun
     ◦ 1x Power fist
  • 4x Plague Marine
     ◦ 1x Blight launcher
     ◦ 3x Boltgun
     ◦ 4x Plague knives

BATTLELINE

Plague Marines (90 Points)
  • 1x Plague Champion
     ◦ 1x Boltgun
     ◦ 1x Plague knives
  • 4x Plague Marine
     ◦ 4x Boltgun
     ◦ 4x Plague knives

DEDICATED TRANSPORTS

Chaos Rhino (75 Points)
  • 1x Armoured tracks
  • 2x Combi-bolter

Exported with App Version: v2.3.0 (1), Data Version: v912
"""


def translated(words):
    text = APP
    for english, other in words.items():
        text = text.replace(english, other)
    return text


FRENCH = translated(
    {
        "1,005 Points": "1\u202f005 points",
        "Detachment Points": "Points de Détachement",
        "Force Dispositions: Take and Hold": "Dispositions des Forces : Prendre et Tenir",
        "Strike Force": "Force de Frappe",
        "ATTACHED UNITS": "Unités Attachées",
        "Attached unit 1": "Unité 1 Attachée",
        "Attached as: Leader": "Attachée en tant que : Meneur",
        "Attached as: Bodyguard": "Attachée en tant que : Gardes du Corps",
        "Warlord": "Seigneur de Guerre",
        "Enhancements:": "Optimisation :",
        "BATTLELINE": "LIGNE",
    }
)
GERMAN = translated(
    {
        "3 Detachment Points": "3 Kontingentspunkte",
        "1,005": "1.005",
        "Points": "Punkte",
        "Force Dispositions: Take and Hold": "Einnehmen und halten",
        "Strike Force": "Einsatzverband",
        "Warlord": "Kriegsherr",
        "Enhancements": "Verbesserungen",
        "BATTLELINE": "LINIENTRUPPEN",
    }
)
WTC = """++++++++++++++++++++
+ FACTION KEYWORD: Chaos - Death Guard
+ DETACHMENT: Virulent Vectorium (Worldblight)
+ FORCE DISPOSITION: Take and Hold
+ TOTAL ARMY POINTS: 1005pts
+
+ WARLORD: Char1: Lord of Poxes
+ ENHANCEMENT: Arch Contaminator (on Char1: Lord of Poxes)
+ NUMBER OF UNITS: 4
+ SECONDARY: - Assassination: 1 Characters
++++++++++++++++++++

Char1: 1x Lord of Poxes (90 pts): Great plague blade, Plasma pistol
Enhancement: Arch Contaminator (+25 pts)
Leading Plague Marines[1]

5x Plague Marines (90 pts)
• 1x Plague Champion: Plasma gun, Power fist
• 4x Plague Marine
    3 with Boltgun, Plague knives
    1 with Blight launcher, Plague knives
  Attached to Lord of Poxes
5x Plague Marines (90 pts)
• 1x Plague Champion: Boltgun, Plague knives
• 4x Plague Marine: 4 with Boltgun, Plague knives
1x Chaos Rhino (75 pts): Combi-bolter, Armoured tracks, Combi-bolter
"""
PLAIN = """Chaos - Death Guard - Rot - [1005 pts]

# ++ Army Roster ++ [1005 pts]
## Configuration
Battle Size: Strike Force (2000 Point limit)
Detachment: Virulent Vectorium
Force Disposition: Take and Hold

## Character [90 pts]
Lord of Poxes [90 pts]: Warlord, Arch Contaminator [25 pts], Great plague blade, Plasma pistol
Leading Plague Marines[1]

## Battleline [180 pts]
Plague Marines [90 pts]:
• 1x Plague Champion: Plasma gun, Power fist
• 3x Plague Marine w/ boltgun: Boltgun, Plague knives
• 1x Plague Marine w/ blight launcher: Blight launcher, Plague knives
Plague Marines [90 pts]:
• 1x Plague Champion: Boltgun, Plague knives
• 4x Plague Marine w/ boltgun: Boltgun, Plague knives
Chaos Rhino [75 pts]: Armoured tracks, 2x Combi-bolter
"""
WARORGAN = """Rot [1005 points]
Death Guard
Battle Size: Strike Force (2000 point limit)

Detachments: Virulent Vectorium (3/3 Detachment Points)
Force Disposition: Take And Hold

Sour Little Gathering

  Lord Of Poxes (90 points)
    • Warlord
    • Great plague blade, Plasma pistol and Arch contaminator [+25 points]

  Plague Marines (90 points)
    • 1 Plague Champion with Plasma gun and Power fist
    • 3 Plague Marines with Boltgun and Plague knives
    • 1 Plague Marines with Blight launcher and Plague knives

Other

  Plague Marines (90 points)
    • 1 Plague Champion with Boltgun and Plague knives
    • 4 Plague Marines with Boltgun and Plague knives

  Chaos Rhino (75 points)
    • Armoured tracks and 2 Combi-bolters

Created with WarOrgan (https://warorgan.com)
"""
LISTFORGE = """Rot - Death Guard - Take and Hold - Virulent Vectorium (1005 Points)

Attached Units:
Lord of Poxes + Plague Marines (180 pts)
  Lord of Poxes (90 pts)
    • Warlord
    • E: Arch Contaminator
    • Great plague blade
    • Plasma pistol
  Plague Marines (90 pts)
    • Plague Champion
      • Plasma gun
      • Power fist
    • 4x Plague Marine
      • 3x Boltgun
      • Blight launcher
      • 4x Plague knives

Battleline:
Plague Marines (90 pts)
  • Plague Champion
    • Boltgun
    • Plague knives
  • 4x Plague Marine
    • 4x Boltgun
    • 4x Plague knives

Dedicated Transport:
Chaos Rhino (75 pts)
  • Armoured tracks
  • 2x Combi-bolter
"""


def node(name, *children, kind="upgrade", number=1, points=0, **more):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": "pts", "value": points}],
        "selections": children,
    } | more


def trooper(name, number, *wargear):
    return node(name, *(node(each, number=number) for each in wargear), kind="model", number=number)


def roster_json(system="Warhammer 40,000 11th Edition"):
    wording = [
        {"name": "Gift of Poxes", "typeName": "Abilities", "characteristics": [{"$text": "It **spreads**."}]}
    ]
    lord = (
        node("Warlord"),
        node("Arch Contaminator", group="Enhancements", points=25),
        node("Great plague blade"),
        node("Plasma pistol"),
    )
    first = (
        trooper("Plague Champion", 1, "Plasma gun", "Power fist"),
        trooper("Plague Marine w/ boltgun", 3, "Boltgun", "Plague knives"),
        trooper("Plague Marine w/ blight launcher", 1, "Blight launcher", "Plague knives"),
    )
    second = (
        trooper("Plague Champion", 1, "Boltgun", "Plague knives"),
        trooper("Plague Marine", 4, "Boltgun", "Plague knives"),
    )
    selections = [
        node("Detachment", node("Virulent Vectorium")),
        node("Force Disposition", node("Take and Hold")),
        node("Lord of Poxes", *lord, kind="model", points=65, profiles=wording, associations=[{"to": "one"}]),
        node("Plague Marines", *first, kind="unit", points=90, id="one"),
        node("Plague Marines", *second, kind="unit", points=90, id="two"),
        node("Chaos Rhino", node("Armoured tracks"), node("Combi-bolter", number=2), kind="model", points=75),
    ]
    forces = [{"catalogueName": "Chaos - Death Guard", "selections": selections}]
    return json.dumps(
        {
            "roster": {
                "name": "Rot",
                "gameSystemName": system,
                "costs": [{"name": "pts", "value": 1005}],
                "forces": forces,
            }
        },
        indent=1,
    )


LINK = "https://example.test/#/listforge/" + base64.b64encode(gzip.compress(roster_json().encode())).decode()
FORMATS = {
    "app": APP,
    "French": FRENCH,
    "German": GERMAN,
    "WTC": WTC,
    "plain": PLAIN,
    "WarOrgan": WARORGAN,
    "ListForge": LISTFORGE,
    "JSON": roster_json(),
    "link": LINK,
}

KNIVES = "Plague knives"
EXPECTED = [
    (
        "Lord of Poxes",
        1,
        True,
        "Arch Contaminator",
        {("Lord of Poxes", 1, ("Great plague blade", "Plasma pistol"))},
    ),
    (
        "Plague Marines",
        None,
        False,
        "",
        {
            ("Plague Champion", 1, ("Plasma gun", "Power fist")),
            ("Plague Marine", 3, ("Boltgun", KNIVES)),
            ("Plague Marine", 1, ("Blight launcher", KNIVES)),
        },
    ),
    (
        "Plague Marines",
        None,
        False,
        "",
        {("Plague Champion", 1, ("Boltgun", KNIVES)), ("Plague Marine", 4, ("Boltgun", KNIVES))},
    ),
    (
        "Chaos Rhino",
        None,
        False,
        "",
        {("Chaos Rhino", 1, ("Armoured tracks", "Combi-bolter", "Combi-bolter"))},
    ),
]


def read(text, encoding="utf-8"):
    return parse_army(text.encode(encoding), "list.txt", [GAME])


def units(document):
    roster = Roster.read(document)
    return [
        (
            u.name,
            roster.units.index(u.bodyguard) if u.bodyguard else None,
            u.entry.warlord,
            u.entry.enhancement,
            {(g.kind.name, g.count, g.loadout) for g in u.groups},
        )
        for u in roster.units
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_each_model_its_weapons_and_the_leader_its_squad(name):
    document = read(FORMATS[name])
    check = GAME.check_army(document, None)
    assert units(document) == EXPECTED
    assert (check.legal, check.points, check.stated_points, check.unread, check.notes) == (
        True,
        345,
        1005,
        (),
        (),
    )
    assert document.data["disposition"] == "Take and Hold"


@pytest.mark.parametrize("name", list(FORMATS)[:-2])
@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "Round 2 against Orks\n\n" + text,
        lambda text: "Orks\n\n\n\nGame notes\nmore notes\nstill more\n\n" + text,
        lambda text: f"```\n{text}```\n",
        lambda text: text.replace("•", "*").replace("◦", "-"),
    ],
)
def test_a_list_as_people_really_save_it_reads_like_the_clean_one(name, mangle):
    document = read(mangle(FORMATS[name]), "utf-16")
    check = GAME.check_army(document, None)
    assert (units(document), check.stated_points, check.unread) == (EXPECTED, 1005, ())


def test_a_list_that_has_lost_its_indents_still_reads():
    assert units(read("\n".join(line.strip().replace("◦", "•") for line in APP.split("\n")))) == EXPECTED


def test_the_second_of_two_like_squads_can_be_the_bodyguard():
    text = WTC.replace("Marines[1]", "Marines[2]").replace("  Attached to Lord of Poxes\n", "")
    assert units(read(text))[0][1] == 2


@pytest.mark.parametrize("id", [*(id for id in GAME.armies if not id.startswith("tutorial")), "pasted"])
def test_the_exported_text_reads_back(id):
    army = GAME.armies.get(id) or read(APP)
    before, after = (GAME.check_army(each, None) for each in (army, read(GAME.write_list(army))))
    assert (after.points, after.problems, after.unread, after.notes) == (before.points, (), (), ())
    assert sorted(
        str((name, sorted(groups))) for name, *_, groups in units(read(GAME.write_list(army)))
    ) == sorted(str((name, sorted(groups))) for name, *_, groups in units(army))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Chaos Rhino", "Chaos Rino"),
        ("Power fist", "Powr fist"),
        ("Virulent Vectorium", "Virulant Vectorium"),
        ("Arch Contaminator", "Arch Contaminater"),
        ("Take and Hold", "Tale and Hold"),
    ],
)
def test_a_misspelt_name_is_reported_and_its_fix_mends_the_line(right, wrong):
    reading = GAME.read_list(APP.replace(right, wrong), "list")
    check = GAME.check_army(Document(reading.draft, "list"), None)
    assert len(check.units) == 4
    assert wrong.split()[0] in " ".join(check.unread)
    fixes = [(doubt.line, fix.text) for doubt in reading.doubts for fix in doubt.fixes]
    assert any(APP.split("\n")[line - 1] == text for line, text in fixes)


def test_an_unknown_heading_is_reported_and_every_unit_is_read():
    check = GAME.check_army(read(APP.replace("BATTLELINE", "THE LADS")), None)
    assert (len(check.units), check.unread) == (4, ('"THE LADS"',))


def test_a_unit_that_the_data_lacks_keeps_its_models_and_points():
    check = GAME.check_army(read(APP.replace("Plague Marines", "Rot Wardens")), None)
    assert [(row.name, row.models, row.points) for row in check.units][1] == ("Rot Wardens", 5, 90)
    assert (check.legal, check.units[0].attached_to) == (False, 1)


def test_a_drone_brings_its_gun_once():
    text = (
        "T'au Empire\nCommander in Coldstar Battlesuit (95 pts): Gun drone with twin pulse carbine and"
        " shield drone, Battlesuit fists, High-output burst cannon"
    )
    (unit,) = Roster.read(read(text)).units
    (group,) = unit.groups
    assert (unit.unknown, len(group.loadout)) == ([], 4)
    assert [
        group.kind.weapons[item].name
        for item in group.loadout
        if "drone" in item.lower() and item in group.kind.weapons
    ] == ["Twin pulse carbine"]


def test_json_brings_the_wording_of_rules():
    assert read(roster_json()).data["texts"] == {"Gift of Poxes": "It spreads."}


def test_a_file_needs_no_game_named(tmp_path):
    (tmp_path / "list.txt").write_text(APP, "utf-8")
    assert check_army(tmp_path / "list.txt").game == "wh40k"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear Sir,\nthank you for your letter.", "no line of it names a known unit"),
        (" \n", "is empty"),
        (APP.replace("v2.3.0", "v1.29.0"), "10th-edition"),
        (roster_json("Warhammer 40,000 10th Edition"), "10th-edition"),
        (roster_json()[:-40], "cut short"),
        (LINK[:-40] + "!" + LINK[-39:], "no line of it|damaged"),
        ("Chaos Rhino (75 points)", "names no faction"),
        (APP + "\n" * 4000, "3,000 lines"),
        (APP * 400, "256 KB"),
        ("x" * 5_000_000, "4,096 KB"),
        (APP.replace("4x Plague Marine", "9999x Plague Marine"), "limit of 60 models"),
        ("Death Guard\n" + "Typhus (100 points)\n" * 101, "100 units"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_list_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("seed", range(12))
def test_a_scrambled_list_is_read_or_refused_and_never_crashes(seed):
    pick, read_some = Random(seed), False
    for _ in range(25):
        lines = pick.choice(list(FORMATS.values())[:-2]).split("\n")
        for _ in range(pick.randint(1, 6)):
            n, other = pick.randrange(len(lines)), pick.choice(lines)
            cut = pick.randint(0, len(lines[n]))
            lines[n] = pick.choice(
                [
                    other,
                    "",
                    lines[n][:cut],
                    lines[n][cut:],
                    lines[n][:cut] + pick.choice(["0", "99", "(", ": ", " with ", other]) + lines[n][cut:],
                ]
            )
        try:
            document = read("\n".join(lines))
            GAME.check_army(document, None)
            GAME.form("army", document.data)
            GAME.write_list(document)
            read_some = True
        except InputError:
            continue
    assert read_some


def test_a_chapter_named_on_its_parents_line_is_the_faction():
    text = "+ FACTION KEYWORD: Imperium - Adeptus Astartes - Blood Angels\n\n1x Land Raider (220 pts)"
    assert read(text).data["faction"] == "Blood Angels"


def test_notes_between_the_title_and_the_faction_are_no_part_of_the_army():
    text = APP.replace("Death Guard\n", "- mind the auras\n" * 10 + "Death Guard\n") + "Exported from a site"
    check = GAME.check_army(read(text), None)
    assert (units(read(text)), check.unread, len(check.notes)) == (EXPECTED, (), 10)


def test_the_apps_own_complaints_are_passed_on():
    text = APP.replace("ATTACHED UNITS", "ERRORS\n• Pick a **WARLORD**.\n\nATTACHED UNITS")
    check = GAME.check_army(read(text), None)
    assert (check.unread, check.notes) == ((), ("The app says: Pick a WARLORD.",))


def test_french_numbers_an_attached_unit_in_either_order():
    assert units(read(FRENCH.replace("Unité 1 Attachée", "Unité Attachée 1"))) == EXPECTED


def test_detachments_that_cost_otherwise_when_the_list_was_made_are_noted():
    check = GAME.check_army(read(APP.replace("3 Detachment", "2 Detachment")), None)
    assert check.notes == ("Detachment Points: 2 in the list, and 3 in the data.",)


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("Necrons\nGhost Ark [Old Bones] (9 points)\n  • 2 Gauss flayer arrays and Armoured bulk", 1),
        (
            "Chaos Daemons\nSkull Cannon (9 points)\n• 1x Attendants’ hellblades\n• 1x Biting maw\n"
            "• 1x Skull cannon",
            1,
        ),
        (
            "Astra Militarum\nCatachan Jungle Fighters (9 points)\n• 1x Jungle Fighter Sergeant\n"
            "• 1x Close combat weapon\n1x Laspistol\n"
            "• 9x Jungle Fighter\n• 9x Close combat weapon\n9x Lasgun",
            10,
        ),
        (
            "Chaos Space Marines\nHavocs (9 points)\n• 1x Havoc Champion\n• 1x Astartes chainsword\n"
            "1x Flamer\n"
            "• 4x Havoc\n• 4x Close combat weapon\n4x Havoc autocannon",
            5,
        ),
        (
            "Imperial Knights\n2x Canis Rex (9 pts)\n"
            "• 1x Canis Rex: Freedom's Hand, Las-impulsor, Questoris multi-laser\n"
            "• 1x Sir Hekhtur\n  ◦ 1x Close combat weapon\n  ◦ 1x Hekhtur's pistol",
            1,
        ),
        (
            "Chaos Daemons\nDetachment: Blood Legion\n"
            "1x Daemon Prince of Chaos (9 pts): Khorne, Hellforged weapons,"
            " Infernal cannon\nEnhancement: Brazenmaw (+15 pts)",
            1,
        ),
    ],
    ids=["nickname", "gun as model", "model as ability", "gun as datasheet", "pilot", "allegiance"],
)
def test_a_name_that_could_be_two_things_is_read_as_the_right_one(text, models):
    check = GAME.check_army(read(text), None)
    (row,) = check.units
    assert (row.models, check.unread, [p for p in check.problems if ": " in p]) == (models, (), [])


def test_unknown_wargear_that_has_lost_its_indent_is_no_model():
    text = (
        "Death Guard\nPlague Marines (90 points)\n• 1x Plague Champion\n• 1x Boltgun\n1x Big stick\n"
        "• 4x Plague Marine"
    )
    check = GAME.check_army(read(text), None)
    assert (check.units[0].models, check.unread) == (5, ('There is no Plague Marines wargear "Big stick".',))


def test_a_unit_with_no_role_is_outside_the_attached_unit_above_it():
    assert units(read(APP.replace("BATTLELINE\n", ""))) == EXPECTED


def test_json_drops_nothing_that_costs_points():
    roster = json.loads(roster_json())
    roster["roster"]["forces"][0]["selections"].append(node("Poxwalkers", points=65))
    assert units(read(json.dumps(roster)))[-1][0] == "Poxwalkers"


def test_a_list_of_choices_alone_has_the_wargear_that_is_no_choice():
    rhino = "Death Guard\n1x Chaos Rhino (75 pts): Combi-bolter\n"
    assert units(read(rhino))[0][-1] == {("Chaos Rhino", 1, ("Combi-bolter",))}
    assert units(read(rhino + "1x Typhus (100 pts)"))[0][-1] == {
        ("Chaos Rhino", 1, ("Armoured tracks", "Combi-bolter"))
    }


@pytest.mark.parametrize(
    "text",
    [
        "Space Marines\nLieutenant (9 pts): Bolt pistol, Close combat weapon, Master-crafted power weapon",
        "Space Marines\nIntercessor Squad (9 pts)\n"
        "• 1x Intercessor Sergeant: Bolt pistol, Bolt rifle, Power fist\n• 4x Intercessor",
        "Space Marines\nScout Squad (9 pts)\n• 1x Scout Sergeant: Bolt pistol, Chainsword, Shotgun\n"
        "• 4x Scout",
        "Chaos Space Marines\nHavocs (9 pts)\n• 1x Havoc Champion\n"
        "• 4x Havoc: Close combat weapon, Havoc lascannon",
    ],
)
def test_an_option_that_the_package_garbles_is_legal(text):
    check = GAME.check_army(read(text), None)
    assert (check.unread, [problem for problem in check.problems if "wargear" in problem]) == ((), [])
