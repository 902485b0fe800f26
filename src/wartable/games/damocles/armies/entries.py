"""An entry of a faction's list, and what its options make of it."""

from collections.abc import Iterable
from typing import Any, Final, Literal

from msgspec import Struct, structs

from wartable.games.damocles.armies.dials import MAIN_STATS
from wartable.games.damocles.profiles import Keyword, Profile, Weapon

Kind = Literal["mount", "melee", "ranged", "armour", "rule"]

KINDS: Final[dict[Kind, str]] = {
    "melee": "Melee weapons",
    "ranged": "Ranged weapons",
    "armour": "Armour",
    "mount": "Mounts",
    "rule": "Special rules",
}
_SERGEANT: Final[tuple[Keyword, ...]] = ("character", "leader")
_SECOND: Final = {"dodge": "far_dodge", "toughness": "far_toughness", "bravery": "control"}


class Entity(Struct, frozen=True):
    """A group or a single model, with the profiles that it takes if it dismounts, and what it summons."""

    profile: Profile
    on_foot: Profile | None = None
    mount: Profile | None = None
    summons: Profile | None = None


class Option(Struct, frozen=True):
    name: str
    kind: Kind
    points: int = 0
    replaces: bool = False
    weapons: tuple[Weapon, ...] = ()
    rules: dict[str, int] = {}
    changes: dict[str, int] = {}
    mounted: Entity | None = None  # what a mount option turns the entity into


class Entry(Struct, frozen=True):
    entity: Entity
    faction: str
    points: int  # for each entity
    limit: int = 0  # entities in an army; 0 is no limit
    options: tuple[Option, ...] = ()

    @property
    def name(self) -> str:
        return self.entity.profile.name

    def share(self, points: int) -> int:
        """One model's part of what a whole entity pays, to the nearest point."""
        models = self.entity.profile.models
        nearest = (2 * points + models) // (2 * models)
        return max(nearest, 1) if points > 0 else nearest


def equipped(entity: Entity, options: Iterable[Option]) -> Entity:
    """The mount comes first, as it brings a new profile. Riders keep their other options on foot."""
    for option in sorted(options, key=lambda option: option.kind != "mount"):
        summons, entity = entity.summons, option.mounted or entity
        on_foot = entity.on_foot and _with(entity.on_foot, option)
        entity = Entity(_with(entity.profile, option), on_foot, entity.mount, summons)
    return entity


def one_model(entity: Entity) -> Entity:
    """What Skirmish Mode recruits from it. What it summons is one model too."""
    parts = (entity.on_foot, entity.mount, entity.summons)
    return Entity(
        structs.replace(entity.profile, models=1), *(p and structs.replace(p, models=1) for p in parts)
    )


def promoted(entity: Entity) -> Entity:
    """A Sergeant is a Character and a Leader, mounted or not."""

    def leader(profile: Profile) -> Profile:
        return structs.replace(profile, keywords=tuple(dict.fromkeys((*profile.keywords, *_SERGEANT))))

    return structs.replace(
        entity, profile=leader(entity.profile), on_foot=entity.on_foot and leader(entity.on_foot)
    )


def _with(profile: Profile, option: Option) -> Profile:
    stats: dict[str, Any] = {}
    for dial in MAIN_STATS:
        for key in (dial.key, _SECOND.get(dial.key)):
            if key and getattr(profile, key) is not None:
                stats[key] = dial.clamp(getattr(profile, key) + option.changes.get(dial.key, 0))
    ranged = option.kind == "ranged"
    kept = tuple(w for w in profile.weapons if not (option.replaces and bool(w.range) == ranged))
    rules = profile.rules | {id: max(x, profile.rules.get(id, 0)) for id, x in option.rules.items()}
    return structs.replace(profile, weapons=kept + option.weapons, rules=rules, **stats)
