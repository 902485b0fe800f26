"""Turns a written profile into an entry. The sample factions and players' own go through the same code."""

import re
from collections.abc import Mapping
from typing import Any, Final, get_args

from msgspec import structs

from wartable.engine.declarations import Declared
from wartable.engine.names import fold, quote, unknown
from wartable.engine.schema import packaged
from wartable.games.damocles.armies import dials
from wartable.games.damocles.armies.costs import Valuer
from wartable.games.damocles.armies.entries import KINDS, Entity, Entry, Kind, Option, equipped
from wartable.games.damocles.armies.mistakes import Mistakes
from wartable.games.damocles.armies.sheets import (
    NAME_LENGTH,
    OptionSheet,
    ProfileSheet,
    Statline,
    WeaponSheet,
)
from wartable.games.damocles.content import PACKAGE, WITH_X
from wartable.games.damocles.profiles import Category, Keyword, Profile, Weapon

ART: Final[Mapping[str, str]] = packaged(PACKAGE, "art.toml", dict[str, str])
CATEGORIES: Final[dict[str, Category]] = {word: word for word in get_args(Category)}
KEYWORDS: Final[dict[str, Keyword]] = {word: word for word in get_args(Keyword)}

_NAME_AND_X: Final = re.compile(r"(.*?)[\s(]*+(\d{1,9})\+?\)?")  # "Venom 2", "Venom (2)", "Ward 5+"


class Reader:
    """Reads profiles that may cite `rules`. Of two rules with one name, the later is meant."""

    def __init__(self, rules: Mapping[str, Declared]) -> None:
        self.by_name = {fold(rule.name): rule for rule in rules.values()}
        self.rules, self.valuer = rules, Valuer(rules)

    def cited(self, text: str) -> tuple[Declared, int | None] | None:
        """The rule and X in a text such as "Crushing 2"."""
        if fold(text) in self.by_name:
            return self.by_name[fold(text)], None
        name, x = name_and_x(text)
        return (self.by_name[fold(name)], x) if fold(name) in self.by_name else None

    def entry(self, sheet: ProfileSheet, wrong: Mistakes) -> Entry:
        name = wrong.name("name", sheet.name, "A profile")
        faction = wrong.name("faction", sheet.faction, "Its faction")
        category = wrong.word("category", sheet.category, CATEGORIES, "category") or "infantry"
        models = wrong.number(sheet, dials.MODELS)
        profile = self._profile(sheet, wrong, name, category, models, ("monster",) if sheet.mount else ())
        if "character" in profile.keywords and models > 1:
            wrong.add("models", "A Character is a single model.")
        if "skirmisher" in profile.keywords and category not in ("infantry", "rider"):
            wrong.add("keywords", "Only infantry and riders can be skirmishers.")
        if category != "rider" and (sheet.on_foot or sheet.mount):
            wrong.add("category", "Only riders have a profile on foot or a mount.")
        if sheet.mount and not sheet.on_foot:
            wrong.add("on_foot", "Riders with a monstrous mount need a profile on foot too.")
        on_foot = self._part(sheet.on_foot, wrong / "on_foot", profile, "infantry", _personal(profile))
        mount = self._part(sheet.mount, wrong / "mount", profile, "monster", ())
        entity = Entity(profile, on_foot, mount)
        options = tuple(self._option(o, wrong / "options" / n, entity) for n, o in enumerate(sheet.options))
        note_repeats([option.name for option in sheet.options], wrong / "options", "options")
        points = self.suggested(entity) if sheet.points is None else wrong.number(sheet, dials.POINTS)
        return Entry(entity, faction, points, wrong.number(sheet, dials.LIMIT), options)

    def summoning(
        self, sheet: ProfileSheet, entry: Entry, among: Mapping[str, Entry], wrong: Mistakes
    ) -> Entry:
        """The entry with what it summons, which can be looked up only once all have been read."""
        skill = self.summoning_skill(entry)
        if not sheet.summons:
            if skill:
                wrong.add("summons", f"{skill.name} summons a unit, so name the profile that it brings.")
            return entry
        if not (called := wrong.word("summons", sheet.summons, among, "profile")):
            return entry
        if called.entity.profile.is_character:
            wrong.add("summons", f"{called.name} is a Character, and only troops can be summoned.")
        elif not skill:
            wrong.add("summons", f"It has no skill that summons, so it cannot bring {called.name}.")
        entity = structs.replace(entry.entity, summons=called.entity.profile)
        options = tuple(
            structs.replace(option, points=self.suggested(entity, option)) if own.points is None else option
            for own, option in zip(sheet.options, entry.options, strict=True)
        )
        points = self.suggested(entity) if sheet.points is None else entry.points
        return structs.replace(entry, entity=entity, points=points, options=options)

    def summoning_skill(self, entry: Entry) -> Declared | None:
        """One that it has in any form, or can buy."""
        entities = (entry.entity, *(equipped(entry.entity, [option]) for option in entry.options))
        profiles = (p for entity in entities for p in (entity.profile, entity.on_foot, entity.mount) if p)
        held = (self.rules[id] for profile in profiles for id in profile.rules)
        return next((rule for rule in held if rule.modifies == "summoning"), None)

    def suggested(self, entity: Entity, option: Option | None = None) -> int:
        """An entity's cost, or what an option adds to it."""
        plain = self.valuer.cost(entity.profile, entity.summons)
        if option is None:
            return dials.POINTS.clamp(plain)
        armed = self.valuer.cost(equipped(entity, [option]).profile, entity.summons)
        return dials.OPTION_POINTS.clamp(armed - plain)

    def _part(
        self,
        sheet: Statline | None,
        wrong: Mistakes,
        whole: Profile,
        category: Category,
        kept: tuple[Keyword, ...],
    ) -> Profile | None:
        """One of the other profiles that an entity can take. It has the same number of models."""
        if sheet is None:
            return None
        suffix = {"infantry": " on foot", "monster": " (mount)"}.get(category, "")
        name = wrong.text("name", sheet.name) or whole.name[: NAME_LENGTH - len(suffix)] + suffix
        return self._profile(sheet, wrong, name, category, whole.models, kept)

    def _profile(
        self,
        sheet: Statline,
        wrong: Mistakes,
        name: str,
        category: Category,
        models: int,
        implied: tuple[Keyword, ...],
    ) -> Profile:
        stats: dict[str, Any] = {dial.key: wrong.number(sheet, dial) for dial in dials.MAIN_STATS}
        stats |= {dial.key: wrong.number(sheet, dial) or None for dial in dials.SECOND_VALUES}
        width = wrong.number(sheet, dials.BASE)
        length = wrong.number(sheet, dials.BASE_LENGTH) or width
        if length < width:
            wrong.add("base_length", f"An oval faces along its length, so that is {width} mm or more.")
        words = {*implied, *(wrong.word("keywords", word, KEYWORDS, "keyword") for word in sheet.keywords)}
        if "faction-leader" in words:
            words |= {"character", "leader"}
        return Profile(
            name,
            category,
            models=models,
            base=(width, max(width, length)),
            keywords=tuple(word for word in KEYWORDS.values() if word in words),
            weapons=self._weapons(sheet.weapons, wrong / "weapons"),
            rules=self._rules(sheet.rules, wrong),
            icon=(sheet.icon and wrong.word("icon", sheet.icon, {icon: icon for icon in ART}, "icon")) or "",
            **stats,
        )

    def _weapons(self, sheets: tuple[WeaponSheet, ...], wrong: Mistakes) -> tuple[Weapon, ...]:
        note_repeats([sheet.name for sheet in sheets], wrong, "weapons")
        return tuple(self._weapon(sheet, wrong / n) for n, sheet in enumerate(sheets))

    def _weapon(self, sheet: WeaponSheet, wrong: Mistakes) -> Weapon:
        name, attacks = wrong.name("name", sheet.name, "A weapon"), sheet.attacks or 0
        if not 0 < attacks <= dials.ATTACKS.high:
            wrong.add("attacks", f"Give its A for each model: more than 0, and {dials.ATTACKS.high} at most.")
            attacks = 1
        if sheet.range and sheet.secondary:
            wrong.add("secondary", "Only a melee weapon can be secondary.")
        return Weapon(
            name,
            attacks,
            precision=wrong.number(sheet, dials.PRECISION),
            strength=wrong.number(sheet, dials.STRENGTH),
            impact=wrong.number(sheet, dials.IMPACT) or None,
            range=wrong.number(sheet, dials.RANGE),
            rank=wrong.number(sheet, dials.RANK),
            secondary=sheet.secondary,
            rules=self._rules(sheet.rules, wrong, on_weapon=True),
        )

    def _rules(self, texts: tuple[str, ...], wrong: Mistakes, on_weapon: bool = False) -> dict[str, int]:
        held: dict[str, int] = {}
        for text in texts:
            if not (found := self.cited(text)):
                wrong.add("rules", unknown(text, (r.name for r in self.by_name.values()), "special rule"))
                continue
            rule, x = found
            if x is None and rule.id in WITH_X:
                wrong.add("rules", f'{rule.name} needs its number, as in "{rule.name} 2".')
            elif x is not None and x != dials.X.clamp(x):
                wrong.add("rules", f"The number of {rule.name} must be from 1 to {dials.X.high}, not {x}.")
            elif rule.id in held:
                wrong.add("rules", f"{rule.name} is given twice.")
            elif on_weapon and rule.is_skill:
                wrong.add("rules", f"{rule.name} is a skill, so give it to the profile and not to a weapon.")
            held[rule.id] = dials.X.clamp(x or 1)
        return held

    def _option(self, sheet: OptionSheet, wrong: Mistakes, entity: Entity) -> Option:
        name = wrong.name("name", sheet.name, "An option")
        kinds: dict[str, Kind] = {kind: kind for kind in KINDS} | {"armor": "armour"}
        kind = wrong.word("kind", sheet.kind, kinds, "kind of option") or "rule"
        weapons = self._weapons(sheet.weapons, wrong / "weapons")
        if kind in ("melee", "ranged"):
            if not weapons:
                wrong.add("weapons", f"A {kind} option needs a weapon.")
            elif any(bool(weapon.range) != (kind == "ranged") for weapon in weapons):
                wrong.add("weapons", f"A {kind} option holds {kind} weapons only.")
        elif weapons or sheet.replaces:
            wrong.add("kind", "Only a melee or ranged option adds or replaces weapons.")
        if kind != "mount" and (sheet.rider or sheet.mount):
            wrong.add("kind", "Only a mount option has a mounted profile.")
        option = Option(
            name,
            kind,
            replaces=sheet.replaces,
            weapons=weapons,
            rules=self._rules(sheet.rules, wrong),
            changes={dial.key: wrong.number(sheet, dial) for dial in dials.CHANGES},
            mounted=self._mounted(sheet, wrong, entity) if kind == "mount" else None,
        )
        given = sheet.points is not None
        points = wrong.number(sheet, dials.OPTION_POINTS) if given else self.suggested(entity, option)
        return structs.replace(option, points=points)

    def _mounted(self, sheet: OptionSheet, wrong: Mistakes, entity: Entity) -> Entity | None:
        profile = entity.profile
        if profile.category not in ("infantry", "rider"):
            wrong.add("kind", "Only infantry and riders can take a mount.")
        kept: tuple[Keyword, ...] = (*_personal(profile), "monster") if sheet.mount else _personal(profile)
        if not (rider := self._part(sheet.rider, wrong / "rider", profile, "rider", kept)):
            wrong.add("rider", "A mount option needs the profile that the entity has when mounted.")
            return None
        on_foot = profile if profile.category == "infantry" else entity.on_foot
        if sheet.mount and not on_foot:
            wrong.add("mount", "Riders with a monstrous mount need a profile on foot too.")
        return Entity(rider, on_foot, self._part(sheet.mount, wrong / "mount", profile, "monster", ()))


def name_and_x(text: str) -> tuple[str, int | None]:
    match = _NAME_AND_X.fullmatch(text) if len(text) <= 2 * NAME_LENGTH else None
    return (match[1], int(match[2])) if match else (text, None)


def _personal(profile: Profile) -> tuple[Keyword, ...]:
    """The keywords that stay with the riders, whatever they ride."""
    return tuple(word for word in profile.keywords if word != "monster")


def note_repeats(names: list[str], wrong: Mistakes, what: str) -> None:
    folded = [fold(name) for name in names]
    for n, name in enumerate(folded):
        if name and name in folded[:n]:
            (wrong / n).add("name", f"Two {what} are called {quote(names[n])}.")
