"""The odds page's fields for one unit as it stands."""

from typing import Final

from wartable.engine.declarations import in_use
from wartable.engine.drafts import Sheet
from wartable.engine.forms import Pick
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.fighters import CONDITIONS, Fighter, condition_at
from wartable.games.damocles.odds.profiles import read_profile, read_weapons
from wartable.games.damocles.odds.sides import Side
from wartable.games.damocles.odds.special import ATTACKERS, DEFENDERS, ruled
from wartable.games.damocles.odds.terrain import read_terrain
from wartable.games.damocles.profiles import Profile

MOST_WOUNDS: Final = 400
MOST_LARGE_SQUAD: Final = 160  # W. Its critical damage rolls give it many more states than it has W.

_FORMATIONS: Final = {
    "line": ("Line", ()),
    "supported": ("Line, beside two other lines", (v.IN_LINE,)),
    "column": ("Column", (v.ENCIRCLED,)),
    "square": ("Square", (v.SQUARE,)),
    "triangle": ("Triangle", (v.TRIANGLE,)),
}
_FORMS_UP_IN: Final = {"infantry": "square", "rider": "triangle"}


def read_unit(sheet: Sheet, name: str, default: str, shooting: bool, attacks: bool) -> Side:
    """`default` is a sample's key. A unit that `attacks` is asked for its weapons."""
    profile, typed = read_profile(sheet, default, name)
    weapons = read_weapons(sheet, profile, typed, shooting) if attacks else ()
    groups = 1 + (profile.is_group and sheet.toggle("two_groups", "Two groups", "squad"))
    wounds = _read_wounds(sheet, profile, groups)
    facts = _read_formation(sheet, profile) if groups == 2 else []
    defends = not (shooting and attacks)
    terrain, sheltered = read_terrain(sheet, profile)
    facts += sheltered
    with sheet.group("state", "State", folded=True) as state:
        moved = attacks and state.toggle("moved", "It has moved this round", "move")
        facts.append(v.MOVED if moved else v.STILL)
        facts += [v.ENCIRCLED] * state.toggle("encircled", "Encircled", "encircled")
        facts += [v.DISORGANIZED] * state.toggle("disorganized", "Disorganized", "disorganized")
        facts += [v.LED] * (
            defends and profile.is_group and state.toggle("led", "A Leader is with it", "leader")
        )
        facts += [v.EXALTED] * (attacks and state.toggle("exalted", "Exalted", "exalted"))
        for id, rule in ((ATTACKERS if attacks else {}) | (DEFENDERS if defends else {})).items():
            if rule.is_skill and id in profile.rules and state.toggle(id, f"{rule.name} in use", id):
                facts.append(in_use(id))
        changes: dict[str, int] = {}
        if attacks:
            changes["failed"] = state.toggle("reroll_failed", "It re-rolls failed attacks", "reroll")
        saves_once = False
        if defends:
            changes["successful"] = state.toggle("reroll_successful", "Attackers re-roll successes", "reroll")
            changes["defence"] = state.whole(
                "defence", "Other changes to its defence", "dodge-or-block", 0, -12, 12
            )
            saves_once = state.toggle("saves_once", "It saves once against each success", "save-timing")
    fighter = Fighter(profile, profile.rules, wounds, groups, frozenset(facts), ruled(**changes))
    return Side(fighter, weapons, saves_once=saves_once, terrain=terrain)


def _read_wounds(sheet: Sheet, profile: Profile, groups: int) -> int:
    most = profile.wounds * profile.models * groups
    is_large_squad = profile.is_large and profile.is_group
    if most > (limit := MOST_LARGE_SQUAD if is_large_squad else MOST_WOUNDS):
        kind = "a squad of large models" if is_large_squad else "a unit"
        sheet.complain(f"{profile.name} has {most} W. The odds go up to {limit} W for {kind}.", "wounds")
    # A unit whose full W has just changed starts unhurt.
    if sheet.sent.get("full_wounds", most) != most:
        sheet.forget("wounds")
    sheet.draft["full_wounds"] = most
    sent = sheet.sent.get("wounds")
    left = sent if isinstance(sent, int) and 1 <= sent <= most else most
    note = f"of {most}: {CONDITIONS[condition_at(left, most)]}"
    return sheet.whole("wounds", "W left", "condition", most, 1, most, note)


def _read_formation(sheet: Sheet, profile: Profile) -> list[str]:
    if profile.category not in _FORMS_UP_IN or "skirmisher" in profile.keywords:
        return []
    ids = ("line", "supported", "column", _FORMS_UP_IN[profile.category])
    if sheet.sent.get("formation") in _FORMS_UP_IN.values() and sheet.sent["formation"] not in ids:
        sheet.forget("formation")
    picks = [Pick(id, _FORMATIONS[id][0], rule="line" if id == "supported" else id) for id in ids]
    return list(_FORMATIONS[sheet.select("formation", "Formation", picks, "formation")][1])
