"""The odds page: a shot, or a whole melee exchange."""

from typing import Final

from msgspec import structs

from wartable.engine.declarations import compiled
from wartable.engine.drafts import Sheet
from wartable.engine.forms import Draft, Form, Pick
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.content import SPECIAL
from wartable.games.damocles.fighters import Book
from wartable.games.damocles.house import read_house
from wartable.games.damocles.odds.charts import melee_charts, shot_charts
from wartable.games.damocles.odds.profiles import samples
from wartable.games.damocles.odds.sides import Side
from wartable.games.damocles.odds.terrain import read_field
from wartable.games.damocles.odds.units import read_unit

_BOOK: Final = Book(read_house(None), compiled(SPECIAL, v.WORDS))
_KINDS: Final = (Pick("shot", "A shot", rule="shooting"), Pick("melee", "A melee", rule="melee"))
_RANGES: Final = {
    "touching": ("Within 1″", ()),
    "short": ("Up to 6″", (v.DISTANT,)),
    "medium": ("Up to 24″", (v.DISTANT, v.MEDIUM_RANGE)),
    "long": ("Beyond 24″", (v.DISTANT, v.MEDIUM_RANGE, v.LONG_RANGE)),
}
_SHOT_FACTS: Final = (
    (v.INTO_MELEE, "The target is engaged", "into-melee"),
    (v.INDIRECT, "Another unit is in the way", "indirect-shot"),
    (v.BACKWARDS, "Skirmishers shooting to their rear", "harassment"),
    (v.MAX_RANGE, "Reacting at max range", "max-range"),
    (v.LOADED, "It has reloaded", "reload"),
)


def odds_form(draft: Draft) -> Form:
    sheet = Sheet(draft)
    shooting = sheet.select("kind", "Attack", _KINDS) == "shot"
    shooter = next(key for key, (_, p) in samples().items() if any(weapon.range for weapon in p.weapons))
    enemy = next(key for key, (faction, _) in samples().items() if faction != samples()[shooter][0])
    with sheet.group("attacker", "Attacker") as fields:
        attacker = read_unit(fields, "The attacker", shooter, shooting, attacks=True)
    with sheet.group("defender", "Defender") as fields:
        defender = read_unit(fields, "The defender", enemy, shooting, attacks=not shooting)
    with sheet.group("situation", "Situation") as fields:
        attacker, defender = (_read_shot if shooting else _read_melee)(fields, attacker, defender)
        attacker, defender = read_field(fields, attacker, defender)
    return sheet.form(lambda: (shot_charts if shooting else melee_charts)(_BOOK, attacker, defender))


def _read_shot(sheet: Sheet, attacker: Side, target: Side) -> tuple[Side, Side]:
    picks = [Pick(id, label) for id, (label, _) in _RANGES.items()]
    facts = [v.SHOOTING, *_RANGES[sheet.select("range", "Distance", picks, "range", "short")][1]]
    facts += [v.REAR] * _from_the_rear(sheet, "rear", "From the target's rear", target)
    facts += [fact for fact, label, rule in _SHOT_FACTS if sheet.toggle(fact, label, rule)]
    if v.INTO_MELEE in facts:
        target = target.also(v.ENGAGED)
    return structs.replace(attacker, facts=frozenset(facts)), target


def _read_melee(sheet: Sheet, attacker: Side, defender: Side) -> tuple[Side, Side]:
    if sheet.toggle("opportunity", "An opportunity attack: only the attacker strikes", "opportunity-attack"):
        attacker, defender = _read_stance(sheet, "attacker", attacker, defender)
        main = tuple(weapon for weapon in attacker.weapons if not weapon.secondary)
        attacker = structs.replace(attacker, weapons=main, facts=attacker.facts | {v.OPPORTUNITY})
        return attacker, structs.replace(defender.also(v.ENGAGED), weapons=())
    attacker, defender = _read_stance(sheet, "attacker", attacker, defender)
    defender, attacker = _read_stance(sheet, "defender", defender, attacker)
    return attacker, defender


def _read_stance(sheet: Sheet, who: str, side: Side, enemy: Side) -> tuple[Side, Side]:
    facts, side = [v.MELEE], side.also(v.ENGAGED)
    if sheet.toggle(f"{who}_charging", f"The {who} is charging", "charging"):
        facts.append(v.CHARGING)
        side = side.also(v.ON_THE_CHARGE, v.MOVED)
    if _from_the_rear(sheet, f"{who}_in_rear", f"The {who} is in its enemy's rear, and encircles it", enemy):
        facts.append(v.REAR)
        enemy = enemy.also(v.ENCIRCLED)
    exhausted = sheet.toggle(f"{who}_exhausted", f"The {who} is Exhausted, and does not strike", "shooting")
    return structs.replace(side, weapons=() if exhausted else side.weapons, facts=frozenset(facts)), enemy


def _from_the_rear(sheet: Sheet, key: str, label: str, target: Side) -> bool:
    has_arcs = not target.in_position and v.SQUARE not in target.fighter.facts
    return has_arcs and sheet.toggle(key, label, "rear-attack")
