"""A profile, as a card."""

from collections.abc import Mapping

from wartable.engine.abilities import Held
from wartable.engine.declarations import Declared
from wartable.engine.scene import Card, Label, Line, Stat
from wartable.games.damocles.content import WITH_X
from wartable.games.damocles.profiles import Profile, Weapon
from wartable.table import inches


def profile_card(
    id: str,
    profile: Profile,
    subtitle: str,
    special: Mapping[str, Declared],
    groups: int = 1,
    scale: float = 1,
) -> Card:
    models = profile.models * groups
    stats = (
        Stat("M", inches(profile.move * scale), "move"),
        Stat("G", _double(profile.dodge, profile.far_dodge), "dodge-or-block"),
        Stat("T", _double(profile.toughness, profile.far_toughness), "dodge-or-block"),
        Stat("W", str(profile.wounds * models), "wounds"),
        Stat("B", _double(profile.bravery, profile.control), "rout-roll"),
        Stat("Sv", str(profile.save or "–"), "save-roll"),
    )
    words = [
        Label(word.replace("-", " ").capitalize(), word) for word in (profile.category, *profile.keywords)
    ]
    lines = tuple(weapon_line(weapon, models, special, scale) for weapon in profile.weapons)
    labels = (*words, *rule_labels(profile.rules, special))
    return Card(id, profile.name, icon_of(profile), subtitle, stats, labels, lines=lines)


def icon_of(profile: Profile) -> str:
    return profile.icon or profile.category


def weapon_line(weapon: Weapon, models: int, special: Mapping[str, Declared], scale: float = 1) -> Line:
    reach = (
        Stat("Rg", inches(weapon.range * scale), "shooting")
        if weapon.range
        else Stat("Rk", str(weapon.rank), "melee")
    )
    stats = (
        reach,
        Stat("A", f"{weapon.attacks * models:g}", "attack-roll"),
        Stat("P", str(weapon.precision), "precision"),
        Stat("S", _double(weapon.strength, weapon.impact), "strength"),
    )
    secondary = [Label("Secondary", "melee-weapons")] * weapon.secondary
    return Line(weapon.name, stats, (*secondary, *rule_labels(weapon.rules, special)))


def rule_labels(held: Held, special: Mapping[str, Declared]) -> tuple[Label, ...]:
    def label(rule: Declared, x: int) -> Label:
        name = f"{rule.name} {x}" if rule.id in WITH_X or x > 1 else rule.name
        return Label(f"{name} (manual)", rule.id, tone="warn") if rule.is_manual else Label(name, rule.id)

    return tuple(label(special[id], x) for id, x in held.items())


def _double(first: int, second: int | None) -> str:
    return str(first) if second in (None, first) else f"{first}/{second}"
