"""The odds page's fields for the ground that the units stand on, and the light that they fight in."""

from typing import Final

from msgspec import structs

from wartable.engine.drafts import Sheet
from wartable.engine.forms import Pick
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.content import RULES
from wartable.games.damocles.odds.sides import Side
from wartable.games.damocles.profiles import Profile
from wartable.games.damocles.sites import AREAS, COVERS, POSITIONS

OPEN: Final = "open"
_HIGHER: Final = {
    "neither": "Neither has it",
    "attacker": "The attacker has it",
    "defender": "The defender has it",
}


def read_terrain(sheet: Sheet, profile: Profile) -> tuple[str, list[str]]:
    """The kind that one unit is in, and the facts that come of it. Terrain does nothing for a titan."""
    if profile.category == "titan":
        return OPEN, []
    picks = [Pick(OPEN, "Open ground"), *(Pick(id, RULES[id].name, rule=id) for id in (*AREAS, *POSITIONS))]
    kind, facts = sheet.select("terrain", "It is in", picks), []
    if kind in COVERS:
        facts.append(v.IN_COVER)
        facts += [v.HIDING] * sheet.toggle("hiding", "It is hiding", "hiding")
        facts += [v.ENTRENCHED] * sheet.toggle("entrenched", "It is Entrenched", "entrenched")
    if kind != OPEN and sheet.toggle("affinity", "It has an affinity with this terrain", "affinity"):
        facts.append(v.AT_HOME)
    elif kind in AREAS:
        facts.append(v.DISORGANIZED)
    return kind, facts


def read_field(sheet: Sheet, attacker: Side, defender: Side) -> tuple[Side, Side]:
    """Adds what terrain and night do to the attacks of each."""
    melee, titans = v.MELEE in attacker.facts, "titan" in (attacker.category, defender.category)
    shared = attacker.terrain == defender.terrain and attacker.terrain in POSITIONS
    together = shared and sheet.toggle("together", "Both are in the same Position", "enemy-in-the-compound")
    higher = "neither"
    if not titans:
        picks = [Pick(who, label) for who, label in _HIGHER.items()]
        higher = sheet.select("high_ground", "High ground", picks, "high-ground")
    night = not melee and sheet.toggle("night", "It is night", "night")

    def seen_from(who: str, side: Side, enemy: Side) -> Side:
        sheltered = enemy.terrain != OPEN and not (titans and enemy.terrain in POSITIONS)
        through_a_door = (side.in_position or enemy.in_position) and not together
        facts = (
            (enemy.terrain, sheltered),
            (v.SAME_COVER, together and enemy.terrain in COVERS),
            (v.NARROW_PASS, melee and through_a_door),
            (v.HIGH_GROUND, higher == who),
        )
        side = structs.replace(side, facts=side.facts.union(fact for fact, holds in facts if holds))
        return side.also(v.NIGHT) if night else side

    return seen_from("attacker", attacker, defender), seen_from("defender", defender, attacker)
