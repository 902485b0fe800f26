"""Converts the weapons and wargear of one unit."""

import re
from collections.abc import Iterable
from typing import Final

from msgspec.structs import asdict, replace

from wartable.dice import Dice
from wartable.engine.names import fold
from wartable.games.wh40k.catalogue.corrections import Brought, Mend, corrections, mends
from wartable.games.wh40k.catalogue.source import Record, lookup
from wartable.games.wh40k.catalogue.types import Loadout
from wartable.games.wh40k.content import enforced
from wartable.games.wh40k.keywords import keyword
from wartable.games.wh40k.printed import WEAPON_ABILITIES, weapon_ability
from wartable.games.wh40k.profiles import Ability, Weapon, WeaponProfile

_RULES: Final = {name.lower().replace(" ", "-"): rule for name, (rule, _) in WEAPON_ABILITIES.items()}


def bare_name(name: str) -> str:
    """Without a tag such as (Aura) or (Upgrade), which lists give or leave out as they please."""
    return re.sub(r"(?i)\s*\((?:aura|psychic|upgrade|one per army)\)| upgrade$", "", name).strip()


class Armoury:
    """Lists name wargear and never give ids, so items with one name are one item."""

    def __init__(self, faction: str, unit: str, weapon_ids: Iterable[str]) -> None:
        self._faction, self._unit = faction, unit
        self._names: dict[str, str] = {}
        self._renamed = {fold(old): new for old, new in corrections().renamed.get(unit, {}).items()}
        self._own = list(weapon_ids)
        self.loadout(self._own)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._names.values())

    def name(self, id: str) -> str:
        record = (
            self._weapon(id)
            or lookup("wargear", self._faction, id)
            or lookup("abilities", self._faction, id, "ability_id")
        )
        name = bare_name(record["name"]) if record else id.replace("-", " ")
        name = self._renamed.get(fold(name), name)
        return self._names.setdefault(fold(name), name[0].upper() + name[1:])

    def loadout(self, ids: Iterable[str]) -> Loadout:
        return tuple(sorted(map(self.name, ids)))

    def weapons(self, preferred: Iterable[str]) -> dict[str, Weapon]:
        """A champion's weapon can share a name with the squad's, so the ids that a model names come first."""
        profiles: dict[str, dict[bool, list[WeaponProfile]]] = {}
        for id in (*preferred, *self._own):
            if (record := self._weapon(id)) and fold(record["name"]) not in self._renamed:
                found = [
                    _profile(self._faction, record["name"], profile, len(record["profiles"]) == 1)
                    for profile in record["profiles"]
                ]
                for melee in {profile.is_melee for profile in found}:
                    of_a_kind = [profile for profile in found if profile.is_melee == melee]
                    profiles.setdefault(self.name(id), {}).setdefault(melee, of_a_kind)
        weapons = {
            name: self._mended(Weapon(name, tuple(p for _, some in sorted(kinds.items()) for p in some)))
            for name, kinds in profiles.items()
        }
        brought = ((self._names.get(fold(name)), each) for name, each in corrections().weapons.items())
        return weapons | {name: _brought(each) for name, each in brought if name}

    def _mended(self, weapon: Weapon) -> Weapon:
        own = mends().get(self._faction, {}).get(self._unit, {})
        profiles = (_with(own.get(weapon.titled(profile)), profile) for profile in weapon.profiles)
        return replace(weapon, profiles=tuple(profiles))

    def _weapon(self, id: str) -> Record | None:
        """Where a unit's own copy of a weapon has no record, the faction's stands in."""
        plain = id.removesuffix(f"-{self._unit}")
        return lookup("weapons", self._faction, id) or lookup("weapons", self._faction, plain)


def _with(mend: Mend | None, profile: WeaponProfile) -> WeaponProfile:
    if not mend:
        return profile
    given = {key: value for key, value in asdict(mend).items() if value is not None}
    if mend.attacks:
        given["attacks"] = Dice.parse(mend.attacks)
    if mend.abilities is not None:
        given["abilities"] = tuple(map(weapon_ability, mend.abilities))
    return replace(profile, **given)


def _brought(weapon: Brought) -> Weapon:
    attacks, damage = Dice.parse(weapon.attacks), Dice.parse(weapon.damage)
    abilities = tuple(map(weapon_ability, weapon.abilities))
    profile = WeaponProfile(
        "", weapon.range, attacks, weapon.skill, weapon.strength, weapon.ap, damage, abilities
    )
    return Weapon(weapon.name, (profile,))


def _profile(faction: str, weapon: str, record: Record, alone: bool) -> WeaponProfile:
    stats, tags = record["stats"], record.get("keywords") or ()
    known = [tag for tag in tags if tag["keyword_id"] in _RULES or tag["keyword_id"] == "anti"]
    others = (tag["keyword_id"].replace("-", " ").upper() for tag in tags if tag not in known)
    own_name = re.sub(rf"(?i)^{re.escape(weapon)}\W*", "", record["name"])
    return WeaponProfile(
        name="" if alone or fold(record["name"]) == fold(weapon) else own_name[:1].upper() + own_name[1:],
        range=0 if record["range"] == "Melee" else record["range"],
        attacks=Dice.parse(stats["A"]),
        skill=stats.get("BS") or stats.get("WS") or 0,
        strength=stats["S"],
        ap=stats["AP"],
        damage=Dice.parse(stats["D"]),
        abilities=tuple(dict.fromkeys(map(_ability, known))),
        hunts=tuple(map(keyword, record.get("target_restrictions", {}).get("required_keywords_any", ()))),
        manual=tuple(name for name in others if name != "HUNTER" and not enforced(faction, name)),
    )


def _ability(tag: Record) -> Ability:
    rule, given = _RULES.get(tag["keyword_id"], "anti"), tag.get("parameters") or {}
    if rule == "anti":
        return weapon_ability(f"ANTI-{given['target_keyword']} {given['threshold']}+")
    x = given.get("value", 1 if rule == "blast" else None)
    lacking = given.get("excluded_target_keywords", ())
    against = tuple(map(keyword, lacking or given.get("required_target_keywords_any", ())))
    return Ability(rule, None if x is None else Dice.parse(x), against, bool(lacking))
