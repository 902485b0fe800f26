"""Real units, as the odds see them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from wartable.games.wh40k.attacks.changes import Change, Situation
from wartable.games.wh40k.attacks.defences import Defence, defence_of
from wartable.games.wh40k.attacks.estimates import chosen_weapons
from wartable.games.wh40k.odds.exact import Pool
from wartable.games.wh40k.profiles import Army, Miniature, Recruit, WeaponProfile


class Party(Struct, frozen=True):
    """A unit and those attached to it. The bodyguard comes first."""

    recruits: tuple[Recruit, ...]

    @property
    def name(self) -> str:
        return " and ".join(recruit.name for recruit in (*self.recruits[1:], self.recruits[0]))

    @property
    def points(self) -> int:
        return sum(recruit.points for recruit in self.recruits)

    @property
    def models(self) -> list[Miniature]:
        return [model for recruit in self.recruits for model in recruit.models]

    def defences(self) -> list[Defence]:
        """A champion, who is listed first, is the last of its squad to fall."""
        return [
            defence_of(m, not n) for n, recruit in enumerate(self.recruits) for m in reversed(recruit.models)
        ]

    def cover(self) -> tuple[Change, ...]:
        is_stealthy = all(any(a.rule == "stealth" for a in model.abilities) for model in self.models)
        return (Change("stealth", "cover"),) * is_stealthy

    def not_applied(self) -> Iterator[str]:
        for recruit in self.recruits:
            yield from (f"{recruit.name}: {rule.name}" for rule in recruit.manual)

    def pools(self, melee: bool, situation: Situation, target: Sequence[Defence]) -> dict[str, Pool]:
        """Each model's best weapons and profiles against this target, by name."""
        used = Counter[tuple[str, WeaponProfile]]()
        for model, n in Counter(self.models).items():
            for weapon, profile in chosen_weapons(model, melee, situation, target):
                used[model.weapons[weapon].titled(profile), profile] += n
        return named_pools(used, situation)


def named_pools(used: Counter[tuple[str, WeaponProfile]], situation: Situation) -> dict[str, Pool]:
    pools: dict[str, Pool] = {}
    for (name, profile), n in used.items():
        pools[f"{name} ({profile.skill}+)" if name in pools else name] = Pool(profile, n, situation)
    return pools


def parties_of(army: Army) -> list[Party]:
    return [
        Party((recruit, *(other for other in army.recruits if other.attached_to == n)))
        for n, recruit in enumerate(army.recruits)
        if recruit.attached_to is None and not recruit.summoned
    ]
