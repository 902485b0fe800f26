import pytest

from wartable import InputError, new_match
from wartable.engine.api import check_army
from wartable.games.wh40k.game import GAME


def u(profile, **more):
    return {"profile": profile} | more


LORD = u("Lord of Poxes", warlord=True)


def army(*units, faction="Death Guard", detachments=("Virulent Vectorium",), size="Strike Force", **more):
    return {
        "game": "wh40k",
        "faction": faction,
        "size": size,
        "detachments": list(detachments),
        "units": list(units),
    } | more


def problems(*units, **more):
    return " ".join(check_army(army(*units, **more)).problems)


def marines(*wargear, count=5):
    special = [{"name": "Plague Marine", "wargear": [each, "Plague knives"]} for each in wargear]
    return u(
        "Plague Marines",
        models=[
            {"name": "Plague Champion"},
            {"name": "Plague Marine", "count": count - 1 - len(special)},
            *special,
        ],
    )


@pytest.mark.proves("muster")
@pytest.mark.parametrize("id", [id for id in GAME.armies if not id.startswith("tutorial")])
def test_each_built_in_army_is_legal_and_nearly_full(id):
    check = check_army(id)
    assert (check.problems, check.unread) == ((), ())
    assert not id[-1].isdigit() or 0 <= int(id[-4:]) - check.points <= 20


@pytest.mark.proves("battle-size")
def test_a_list_a_little_over_a_limit_is_not_taken_for_the_next_size():
    def told(*more):
        full = GAME.armies["death-guard-2000"].data
        return " ".join(check_army(full | {"size": "", "units": [*full["units"], *map(u, more)]}).problems)

    assert "limit for Strike Force" in told("Tallyman")
    assert "limit for" not in told("Chaos Land Raider")


@pytest.mark.proves("battle-size")
def test_both_armies_play_at_the_larger_ones_size():
    match = new_match("wh40k", ("death-guard-1000", "necrons-2000"), seed=1)
    assert [each.size for each in match.origin.setup.armies] == ["strike-force"] * 2


@pytest.mark.proves("battle-size")
def test_the_battle_size_limits_the_points():
    big = [u("Mortarion", warlord=True), u("Defiler"), u("Defiler"), u("Chaos Land Raider")]
    assert problems(*big) == ""
    assert "the limit for Incursion is 1,000" in problems(*big, size="incursion")


@pytest.mark.proves("points")
def test_cost_follows_size_later_copies_and_wargear():
    check = check_army(army(marines(count=6), marines(count=8), *[u("Chaos Rhino")] * 4))
    assert [row.points for row in check.units] == [125, 180, 75, 75, 75, 85]
    armed = u("Immolator", models=[{"wargear": ["Twin multi-melta", "Heavy bolter", "Armoured tracks"]}])
    plain, dear = check_army(army(u("Immolator"), armed, faction="Adepta Sororitas")).units
    assert dear.points == plain.points + 15


@pytest.mark.proves("points")
def test_a_points_file_overrides_units_enhancements_and_detachments_and_is_named():
    points = {
        "name": "Club points",
        "units": {"lord of poxes": 70, "Plague Marines": {"5": 95, "10": 200}},
        "enhancements": {"Arch Contaminator": 5},
        "detachments": {"Virulent Vectorium": 2},
    }
    mine = army(
        LORD | {"enhancement": "Arch Contaminator", "points": 90},
        marines(count=7),
        detachments=["Virulent Vectorium", "Flyblown Host"],
    )
    check = check_army(mine, house_rules=points)
    assert (check.legal, check.points, check.priced_by) == (True, 275, "Club points, over wh40kdc 1.4.5")
    assert check.notes == ("Lord of Poxes: 90 points in the list, and 75 here.",)
    with pytest.raises(InputError, match='Did you mean "Typhus"'):
        check_army(mine, house_rules={"units": {"Tyfus": 1}})


@pytest.mark.proves("detachments", "force-disposition")
@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"detachments": []}, "needs a detachment"),
        ({"detachments": ["Virulent Vectorium", "Flyblown Host"]}, "4 Detachment Points"),
        ({"detachments": ["Champions of Contagion", "Flyblown Host"]}, "share the tag FLYBLOWN"),
        ({"detachments": ["Flyblown Host"] * 2}, "twice"),
        ({"detachments": ["Mortarion's Hammer", "Flyblown Host"], "size": "Incursion"}, "Incursion has 2"),
        ({"detachments": ["Mortarion's Hammer", "Flyblown Host"], "disposition": "Reconnaissance"}, ""),
        ({"size": "Incursion"}, ""),
        ({"disposition": "Disruption"}, "gives the Force Disposition Disruption"),
    ],
)
def test_detachments(more, message):
    found = problems(LORD, **more)
    assert message in found if message else not found


@pytest.mark.proves("copies")
@pytest.mark.parametrize(
    ("name", "most", "more"),
    [
        ("Poxwalkers", 3, {}),
        ("Poxwalkers", 2, {"size": "Incursion"}),
        ("Plague Marines", 6, {}),
        ("Chaos Rhino", 6, {}),
        ("Typhus", 1, {}),
        ("Poxwalkers", 6, {"detachments": ["Shamblerot Vectorium"]}),
    ],
)
def test_copies(name, most, more):
    assert problems(LORD, *[u(name)] * most, **more) == ""
    assert f"may have {most}" in problems(LORD, *[u(name)] * (most + 1), **more)


@pytest.mark.proves("warlord")
def test_the_warlord():
    assert "needs a Warlord" in problems(u("Typhus"))
    assert "2 Warlords" in problems(LORD, u("Typhus", warlord=True))
    assert "must be a CHARACTER" in problems(u("Poxwalkers", warlord=True))
    assert "Mortarion must be" in problems(LORD, u("Mortarion"))
    assert "never" in problems(
        u("Deathleaper", warlord=True), faction="Tyranids", detachments=["Invasion Fleet"]
    )


@pytest.mark.proves("unit-size", "wargear")
def test_sizes_and_wargear():
    assert "needs 5 to 10" in problems(LORD, marines(count=11))
    assert "1 Plague Champion" in problems(
        LORD, u("Plague Marines", models=[{"name": "Plague Marine", "count": 5}])
    )
    assert problems(LORD, marines("Blight launcher", "Meltagun")) == ""
    assert "may take that 1 time" in problems(LORD, marines("Blight launcher", "Blight launcher"))
    assert problems(LORD, marines("Blight launcher", "Blight launcher", count=10)) == ""
    assert "may take that 1 time" in problems(LORD, marines("Meltagun", "Plasma gun"))
    assert "Power fist in place of Boltgun" in problems(LORD, marines("Power fist"))


@pytest.mark.proves("attached-units")
def test_attachments():
    def led(*names, squad="Plague Marines", **more):
        first, *others = (u(name, attached_to=squad) for name in names)
        return problems(first | {"warlord": True}, *others, u(squad), **more)

    assert led("Typhus") == "Typhus: it cannot join Plague Marines."
    assert led("Lord of Poxes", "Tallyman") == ""
    assert "together" in led("Lord of Poxes", "Malignant Plaguecaster")
    assert "together" in led("Tallyman", "Tallyman")
    imperial = {
        "squad": "Intercessor Squad",
        "faction": "Space Marines",
        "detachments": ["Gladius Task Force"],
    }
    assert led("Captain", "Lieutenant", **imperial) == ""
    assert "only one Support" in led("Apothecary", "Lieutenant", **imperial)
    assert "must be attached" in problems(
        u("Lieutenant", warlord=True), faction="Space Marines", detachments=["Gladius Task Force"]
    )


FOUR = ("Daemon Weapon of Nurgle", "Furnace of Plagues", "Arch Contaminator", "Revolting Regeneration")


@pytest.mark.proves("enhancements")
def test_enhancements():
    bearers = [
        u(name, enhancement=each)
        for name, each in zip(
            ("Tallyman", "Icon Bearer", "Plague Surgeon", "Foul Blightspawn"), FOUR, strict=True
        )
    ]
    assert problems(LORD, *bearers) == ""
    assert "Incursion allows 2" in problems(LORD, *bearers, size="Incursion")
    assert "2 times" in problems(LORD | {"enhancement": FOUR[0]}, bearers[0])
    assert "EPIC HERO" in problems(LORD, u("Typhus", enhancement=FOUR[0]))
    assert "only a CHARACTER" in problems(LORD, u("Poxwalkers", enhancement=FOUR[0]))
    assert "needs the detachment" in problems(LORD | {"enhancement": "Face of Death"})
    assert "TERMINATOR" in problems(
        LORD | {"enhancement": "Face of Death"}, detachments=["Death Lord's Chosen"]
    )
    together = [each | {"attached_to": "Plague Marines"} for each in bearers[:2]]
    assert "only one enhancement" in problems(LORD, *together, u("Plague Marines"))


@pytest.mark.proves("upgrades")
def test_three_copies_of_an_upgrade_share_one_slot():
    veiled, more = (
        u("Plague Marines", enhancement="Plagueveil"),
        {"detachments": ["Flyblown Host"], "size": "Incursion"},
    )
    assert problems(LORD, *[veiled] * 3, **more) == ""
    assert "may have 3" in problems(LORD, *[veiled] * 4, **more)


def test_an_epic_hero_may_join_a_unit_that_has_an_enhancement():
    hero = u("Roboute Guilliman", warlord=True)
    led = [u(name, attached_to="Intercessor Squad") for name in ("Uriel Ventris", "Lieutenant")]
    led[1]["enhancement"] = "Artificer Armour"
    more = {"faction": "Ultramarines", "detachments": ["Gladius Task Force"]}
    assert problems(hero, u("Intercessor Squad"), *led, **more) == ""


def test_a_unit_with_a_leader_may_take_an_upgrade():
    veiled, leader = u("Plague Marines", enhancement="Plagueveil"), LORD | {"attached_to": "Plague Marines"}
    assert problems(leader, veiled, detachments=["Flyblown Host"]) == ""


@pytest.mark.proves("allies", "army-faction")
def test_allies_and_chapters():
    summoners = {"detachments": ["Tallyband Summoners"]}
    assert problems(LORD, u("Plaguebearers"), **summoners) == ""
    assert "needs the detachment Tallyband Summoners" in problems(LORD, u("Plaguebearers"))
    assert "the limit is 500" in problems(
        LORD, u("Rotigus"), u("Great Unclean One"), size="Incursion", **summoners
    )
    assert "ally cannot be the Warlord" in problems(u("Rotigus", warlord=True), **summoners)
    assert "may have 3" in problems(LORD, *[u("War Dog Karnivore")] * 2, *[u("War Dog Stalker")] * 2)
    assert "not in the data" in problems(LORD, u("Boyz"))
    mixed = (u("Ragnar Blackmane", warlord=True), u("Azrael"))
    assert "mixes" in problems(*mixed, faction="Space Marines", detachments=["Gladius Task Force"])


@pytest.mark.proves("enhancements")
def test_an_ally_takes_an_enhancement_that_only_allies_could():
    given = {"faction": "Aeldari", "detachments": ["Ghosts of the Webway"]}
    seer = u("Farseer", warlord=True)
    assert problems(seer, u("Troupe Master", enhancement="Cegorach’s Coil"), **given) == ""
    daemon = u("Great Unclean One", enhancement="Entropic Knell")
    assert "Knell" not in (found := problems(LORD, daemon, detachments=["Tallyband Summoners"]))
    assert "enhancement" not in found


@pytest.mark.proves("warlord")
def test_the_devoted_of_ynnead_are_led_by_an_ally():
    given = {"faction": "Aeldari", "detachments": ["Devoted of Ynnead"]}
    assert problems(u("Yvraine", warlord=True), **given) == ""
    assert "Yvraine must be the Warlord" in problems(u("Farseer", warlord=True), u("Yvraine"), **given)


def test_a_detachment_makes_some_tanks_characters():
    given = {"faction": "Space Marines", "detachments": ["Headhunter Task Force"]}
    ace = {"warlord": True, "keywords": ["Character"], "enhancement": "Gunnery Honours"}
    assert problems(u("Vindicator", **ace), **given) == ""
    assert "keyword CHARACTER" in problems(u("Redemptor Dreadnought", **ace), **given)
