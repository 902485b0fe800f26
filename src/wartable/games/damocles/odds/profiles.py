"""The odds page's fields for a profile and its weapons, picked from the samples or typed in."""

from functools import cache
from typing import Final, cast, get_args

from msgspec import structs

from wartable.engine.drafts import Sheet
from wartable.engine.forms import Pick
from wartable.games.damocles.armies import catalogue
from wartable.games.damocles.content import SPECIAL, WITH_X
from wartable.games.damocles.odds.special import ATTACKERS, DEFENDERS, MOST_X
from wartable.games.damocles.profiles import Category, Keyword, Profile, Rules, Weapon

TYPED: Final = "typed"
MOST_SECONDARY: Final = 3

_PLAIN: Final = Weapon("Weapon", 1)
# Those that change an attack.
_KEYWORDS: Final = [
    Pick(word, word.capitalize(), rule=word) for word in ("character", "skirmisher", "monster", "drone")
]


@cache
def samples() -> dict[str, tuple[str, Profile]]:
    """Each sample profile, with its faction."""
    return {
        f"{faction}: {name}": (faction, profile)
        for faction, entries in catalogue().items()
        for name, profile in entries.items()
    }


def read_profile(sheet: Sheet, default: str, name: str) -> tuple[Profile, bool]:
    """The profile, and whether it was typed. Typing starts from the last sample that was picked."""
    picks = [Pick(key, profile.name, faction) for key, (faction, profile) in samples().items()]
    picked = sheet.select("profile", "Profile", [Pick(TYPED, "Type the numbers"), *picks], default=default)
    last = str(sheet.sent.get("sample")) if picked == TYPED else picked
    sheet.draft["sample"] = last = last if last in samples() else default
    sample = samples()[last][1]
    if picked != TYPED:
        return sample, False
    with sheet.group("stats", "Stats") as stats:
        return _typed_profile(stats, sample, name), True


def read_weapons(sheet: Sheet, profile: Profile, typed: bool, shooting: bool) -> tuple[Weapon, ...]:
    """The main weapon, if there is one, and then in melee the secondary ones."""
    usable = [weapon for weapon in profile.weapons if bool(weapon.range) == shooting]
    secondary = [weapon for weapon in usable if weapon.secondary and not shooting]
    main = [weapon for weapon in usable if weapon not in secondary]
    if typed:
        return _typed_weapons(sheet, main[0] if main else _PLAIN, secondary, shooting)
    if not main:
        if shooting:
            sheet.complain(f"{profile.name} has no ranged weapon.", "shooting")
        return tuple(secondary)
    by_name = {weapon.name: weapon for weapon in main}
    if str(sheet.sent.get("weapon")) not in by_name:
        sheet.forget("weapon")
    picks = [Pick(name, name) for name in by_name]
    picked = sheet.select("weapon", "Weapon", picks, "shooting" if shooting else "melee-weapons")
    return (by_name[picked], *secondary)


def _typed_profile(sheet: Sheet, sample: Profile, name: str) -> Profile:
    categories = [Pick(word, word.capitalize(), rule=word) for word in get_args(Category)]
    category = sheet.select("category", "Category", categories, default=sample.category)
    models = sheet.whole("models", "Models in a group", "squad", sample.models, 1, 10)
    wounds = sheet.whole("wounds", "W for each model", "wounds", sample.wounds, 1, 200)
    dodge = sheet.whole("dodge", "Dodge (G)", "dodge-or-block", sample.dodge, 0, 30)
    toughness = sheet.whole("toughness", "Toughness (T)", "dodge-or-block", sample.toughness, 0, 30)
    far_dodge = far_toughness = None
    has_two = (sample.far_dodge, sample.far_toughness) != (None, None)
    if sheet.toggle("double", "Other values beyond 1″", "dodge-or-block", has_two):
        far_dodge = sheet.whole(
            "far_dodge", "G beyond 1″", "dodge-or-block", sample.far_dodge or dodge, 0, 30
        )
        far_toughness = sheet.whole(
            "far_toughness", "T beyond 1″", "dodge-or-block", sample.far_toughness or toughness, 0, 30
        )
    return structs.replace(
        sample,
        name=name,
        category=cast(Category, category),
        models=models,
        wounds=wounds,
        dodge=dodge,
        toughness=toughness,
        far_dodge=far_dodge,
        far_toughness=far_toughness,
        bravery=sheet.whole("bravery", "Bravery (B)", "rout-roll", sample.bravery, 0, 30),
        save=sheet.whole("save", "Save (Sv)", "save-roll", sample.save, 0, 9),
        keywords=cast(tuple[Keyword, ...], sheet.several("keywords", "Keywords", _KEYWORDS, sample.keywords)),
        rules=_typed_rules(sheet, [*DEFENDERS, *ATTACKERS], sample.rules),
    )


def _typed_weapons(sheet: Sheet, main: Weapon, secondary: list[Weapon], shooting: bool) -> tuple[Weapon, ...]:
    with sheet.group("ranged" if shooting else "melee", "Weapon") as fields:
        weapons = [_typed_weapon(fields, main, "Weapon", shooting)]
    if not shooting:
        title = "Secondary weapon"
        with sheet.rows(
            "secondary", f"{title}s", title, MOST_SECONDARY, "melee-weapons", len(secondary)
        ) as rows:
            for number, row in enumerate(rows):
                sample = secondary[number] if number < len(secondary) else _PLAIN
                weapon = _typed_weapon(row, sample, f"{title} {number + 1}", shooting)
                weapons.append(structs.replace(weapon, secondary=True))
    return tuple(weapons)


def _typed_weapon(sheet: Sheet, sample: Weapon, name: str, shooting: bool) -> Weapon:
    attacks = sheet.number("attacks", "A for each model", "attack-roll", sample.attacks, 0, 60, 0.5)
    precision = sheet.whole("precision", "Precision (P)", "precision", sample.precision, -12, 12)
    strength = sheet.whole("strength", "Strength (S)", "strength", sample.strength, -12, 12)
    rank, impact = sample.rank, None
    if not shooting:
        rank = sheet.whole("rank", "Rank (Rk)", "melee", rank, 0, 9)
        if sheet.toggle("double", "Another S while charging", "strength", sample.impact is not None):
            impact = sheet.whole("impact", "S while charging", "strength", sample.impact or strength, -12, 12)
    rules = _typed_rules(sheet, [id for id, rule in ATTACKERS.items() if not rule.is_skill], sample.rules)
    return Weapon(name, attacks, precision, strength, impact, rank=rank, rules=rules)


def _typed_rules(sheet: Sheet, ids: list[str], sample: Rules) -> Rules:
    picks = [Pick(id, SPECIAL[id].name + " X" * (id in WITH_X), rule=id) for id in ids]
    held = dict.fromkeys(sheet.several("rules", "Special rules", picks, list(sample)), 1)
    for id in held:
        if id in WITH_X:
            held[id] = sheet.whole(f"{id}_x", f"{SPECIAL[id].name} X", id, sample.get(id, 2), 1, MOST_X)
    return held
