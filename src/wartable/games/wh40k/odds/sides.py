"""The two sides of an attack: real units, or typed numbers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from wartable.games.wh40k.abilities.book import rules_of
from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.attacks.defences import Defence, defence_of
from wartable.games.wh40k.attacks.estimates import chosen_weapons
from wartable.games.wh40k.boarding.odds import open_to
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.odds.exact import Pool
from wartable.games.wh40k.profiles import (
    NO_SAVE,
    Army,
    Characteristics,
    Manual,
    Miniature,
    OwnRule,
    Recruit,
    Shape,
    WeaponProfile,
)


class Party(Struct, frozen=True):
    """A unit and those attached to it, with what it has from its army. The bodyguard comes first."""

    recruits: tuple[Recruit, ...]
    army: str = ""
    rules: tuple[str, ...] = ()
    manual: tuple[Manual, ...] = ()
    brought: frozenset[str] = frozenset()  # the rules that are anywhere in its army
    declared: tuple[OwnRule, ...] = ()

    @property
    def name(self) -> str:
        return " and ".join(recruit.name for recruit in (*self.recruits[1:], self.recruits[0]))

    @property
    def points(self) -> int:
        return sum(recruit.points for recruit in self.recruits)

    @property
    def models(self) -> list[Miniature]:
        return [model for recruit in self.recruits for model in recruit.models]


def parties_of(army: Army, besides: frozenset[str] = frozenset()) -> list[Party]:
    """`besides` are rules that the army may have on units that it does not list."""
    brought, is_patrol = rules_of(army) | besides, army.size == "boarding-patrol"
    return [
        Party(
            (recruit, *(other for other in army.recruits if other.attached_to == n)),
            army.name,
            army.rules,
            army.manual,
            brought.union(open_to(recruit, brought)) if is_patrol else brought,
            army.all_declared,
        )
        for n, recruit in enumerate(army.recruits)
        if recruit.attached_to is None and not recruit.summoned
    ]


def _stand_in(keywords: Keywords) -> Party:
    """Typed numbers, as the other side's rules see them."""
    model = Miniature("", Characteristics(0, 1, NO_SAVE, 1, 7, 0), Shape(1, 1, 1), keywords)
    return Party((Recruit("", "", "", 0, (model,)),))


@dataclass(eq=False)
class Attacker:
    name: str
    points: int
    party: Party | None = None
    melee: bool = False
    given: dict[str, Pool] | None = None  # where the player has picked or typed the weapons

    @property
    def kinds(self) -> set[bool]:
        """Whether its attacks are melee ones. Named weapons may be of both kinds."""
        return {pool.profile.is_melee for pool in self.given.values()} if self.given else {self.melee}

    def as_party(self) -> Party:
        return self.party or _stand_in(frozenset())


@dataclass(eq=False)
class Defender:
    name: str
    points: int
    party: Party | None = None
    typed: Sequence[Defence] = ()

    def as_party(self) -> Party:
        return self.party or _stand_in(frozenset().union(*(model.keywords for model in self.typed)))


def all_pools(party: Party, melee: bool | None) -> dict[str, Pool]:
    """Every profile that the unit has, with all the weapons that have it."""
    profiles = Counter[tuple[str, WeaponProfile]](
        (weapon.titled(profile), profile)
        for model in party.models
        for weapon in model.weapons
        for profile in weapon.profiles
        if melee in (None, profile.is_melee)
    )
    pools: dict[str, Pool] = {}
    for (name, profile), n in profiles.items():
        pools[f"{name} ({profile.skill}+)" if name in pools else name] = Pool(profile, n)
    return pools


def usual_counts(party: Party, melee: bool) -> dict[str, int]:
    """How many of each of `all_pools` it would use against a unit like itself."""
    target = [defence_of(model, True) for model in party.models]
    used = Counter(
        (model.weapons[place].name, profile)
        for model in party.models
        for place, profile in chosen_weapons(model, melee, Situation(), target)
    )
    return {
        name: sum(
            n for (weapon, profile), n in used.items() if profile == pool.profile and name.startswith(weapon)
        )
        for name, pool in all_pools(party, melee).items()
    }


def other_pools(party: Party, melee: bool) -> dict[str, Pool]:
    """One of each weapon that its datasheets allow, and that it does not carry."""
    carried = all_pools(party, melee)
    kinds = (
        kind for recruit in party.recruits for kind in datasheet(recruit.faction, recruit.datasheet).kinds
    )
    profiles = (
        (w.titled(p), p)
        for kind in kinds
        for w in kind.weapons.values()
        for p in w.profiles
        if p.is_melee == melee
    )
    return {name: Pool(profile, 1) for name, profile in profiles if name not in carried}
